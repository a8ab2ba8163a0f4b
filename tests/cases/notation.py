"""Boards, pools and cards in the short notation that README.md describes."""

import re
from copy import deepcopy

FOOT = {
    "kind": "infantry",
    "melee": {"hit": 3, "wound": 3},
    "defense": 6,
    "armor": 5,
    "life": 6,
    "move": 3,
}
BOW = {"hit": 3, "wound": 3, "short": 3, "long": 6}
TROOPS = {
    "foot": FOOT,
    "horse": FOOT | {"kind": "cavalry", "move": 6},
    "elephant": FOOT | {"kind": "elephant", "move": 4},
    "bows": FOOT | {"ranged": BOW},
    "javelins": FOOT | {"ranged": BOW | {"short": 1, "long": 2, "javelin": True}},
}
STATUSES = ("steady", "broken", "fleeing", "gone")
ROW_STEP = 1.76 + 0.5
ON_THE_TABLE = {"t": "terrain", "o": "objectives"}


def value_of(text):
    if text in ("true", "false"):
        return text == "true"
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return float(text) if "." in text else int(text)
    return text


def board_of(text):
    board, units = {}, {}
    for ids, *words in _lines(text):
        if ids == "table":
            board |= {key: value_of(value) for key, value in (w.split("=") for w in words)}
            continue
        if ids[0] in ON_THE_TABLE:
            _lay_out(board.setdefault(ON_THE_TABLE[ids[0]], []), ids, words)
            continue
        for place, unit_id in enumerate(_row(ids)):
            side = "ai" if unit_id.startswith("a") else "player"
            unit = units.setdefault(unit_id, {"id": unit_id, "side": side})
            for word in words:
                _apply(unit, word, place)
    return board | {"units": list(units.values())}


def pool_of(text):
    pool = {}
    for name, *words in _lines(text):
        for word in words:
            _apply(pool.setdefault(name, {"name": name}), word)
    return list(pool.values())


def cards_of(text):
    return [dict(zip(("order", "event"), card.split("/"), strict=False)) for card in text.split()]


def _lines(text):
    return [line.split() for line in text.splitlines() if line.strip()]


def _row(ids):
    if row := re.fullmatch(r"([a-z])(\d+)\.\.\1(\d+)", ids):
        return [f"{row[1]}{n}" for n in range(int(row[2]), int(row[3]) + 1)]
    return [ids]


def _lay_out(things, name, words):
    if not any(thing["id"] == name for thing in things):
        things.append({"id": name} | ({"radius": 2, "points": 100} if name[0] == "o" else {}))
    thing = next(thing for thing in things if thing["id"] == name)
    for word in words:
        key, _, value = word.partition("=")
        if key == "closed_to":
            thing[key] = value.split("+") if value != "none" else []
        elif value:
            thing[key] = value_of(value)
        elif ".." in word:
            (x1, y1), (x2, y2) = (_point(corner).values() for corner in word.split(".."))
            corners = (x1, y1), (x2, y1), (x2, y2), (x1, y2)
            thing["outline"] = [{"x": x, "y": y} for x, y in corners]
        elif "," in word:
            thing["at"] = _point(word)
        else:
            thing["kind"] = word


def _point(word):
    return dict(zip("xy", map(float, word.split(",")), strict=True))


def _order(text):
    do, what, until = re.fullmatch(r"([a-z]+)(?::([^<]+))?(?:<(\d+))?", text).groups()
    order = {"do": do} | ({"until": int(until)} if until else {})
    if do == "go":
        order["to"] = _point(what) if "," in what else what
    elif what:
        order["targets"] = what.split("+")
    return order


def _apply(unit, word, place=0):
    if word in TROOPS:
        unit.pop("ranged", None)
        unit |= deepcopy(TROOPS[word])
    elif word in STATUSES:
        unit["status"] = word
    elif "," in word and "=" not in word:
        x, y = map(float, word.split(","))
        at = unit.setdefault("at", {"facing": 180 if unit["side"] == "ai" else 0})
        at |= {"x": round(x + place * ROW_STEP, 3), "y": y}
    else:
        key, _, value = word.partition("=")
        _set(unit, key, value or "true")


def _set(unit, key, value):
    match key:
        case "facing":
            unit["at"]["facing"] = float(value)
        case "attack":
            unit["melee"] = {"hit": 3, "wound": int(value) - 3}
        case "shoots":
            unit["ranged"] |= {"hit": 3, "wound": int(value) - 3}
        case "range":
            short, long = map(float, value.split("/"))
            unit["ranged"] = unit.get("ranged", BOW) | {"short": short, "long": long}
        case "size":
            width, depth = map(float, value.split("x"))
            unit["size"] = {"width": width, "depth": depth}
        case "traits":
            unit["traits"] = value.split("+") if value != "none" else []
        case "orders":
            unit["standing_orders"] = [_order(each) for each in value.split("/") if each != "none"]
        case "engaged":
            enemy, _, side = value.partition("/")
            unit.setdefault("engaged_with", []).append({"unit": enemy, "side": side or "front"})
        case _:
            unit[key] = value_of(value)
