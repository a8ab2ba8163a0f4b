"""Seeded requests to time: mid-battle boards of any size, and the worst that the limits allow."""

import math
from functools import cache
from random import Random

import msgspec

from onus_solo.arena import ruler
from onus_solo.arena.pairings import cards_of
from onus_solo.catalog.cards import BUILT_IN
from onus_solo.engine.heaps import MAX_ENEMIES_ON_A_UNIT
from onus_solo.model.base import MAX_UNITS_A_SIDE
from onus_solo.model.board import MAX_STANDING_ORDERS, Profile
from onus_solo.model.requests import Request
from onus_solo.model.terrain import MAX_CORNERS, MAX_FEATURES, MAX_OBJECTIVES

WIDTH, DEPTH = 1.76, 1.26
ROSTER = {"ai": "carthaginian", "player": "roman"}
FULL = MAX_UNITS_A_SIDE


def encode(body):
    return msgspec.json.encode(body)


def request(body):
    """A body as the engine takes it, for profiling without a server."""
    return msgspec.convert(body, Request)


def _state(seed, dice, *held):
    """A later turn, with the rest of the deck listed as a client would send it back."""
    deck = msgspec.to_builtins(dice.sample(BUILT_IN.deck, len(BUILT_IN.deck)))
    hand = [deck.pop([card["order"] for card in deck].index(order)) for order in held]
    return {"seed": f"bench-{seed}", "turn": 4, "hand": hand, "deck": deck}


def _printed(card):
    fields = msgspec.to_builtins(card).items()
    return {name: value for name, value in fields if name in Profile.__struct_fields__ and value}


def _at(x, y, facing):
    return {"x": round(x, 2), "y": round(y, 2), "facing": round(facing % 360)}


def mid_battle(seed, a_side=12):
    """
    Two ragged armies a move or two apart, with 2 UD of a table 18 deep for each unit a side.
    A third of each stands in a second rank, many are wounded, and one in twelve is in a melee.
    Full Mobilization orders every unit, and the die is one that gives an attacking stance.
    """
    dice = Random(f"mid-battle/{a_side}/{seed}")
    files = math.ceil(a_side * 2 / 3)
    pitch = 2 * a_side / files
    apart = [dice.uniform(2.5, 7) for _ in range(files)]
    units = []
    for side, sign, facing in (("ai", 1, 180), ("player", -1, 0)):
        pool = cards_of(ROSTER[side])
        for n in range(a_side):
            file = n if n < files else (n - files) * 2
            x, y = (file + 0.5) * pitch, 9 + sign * (apart[file] / 2 + 2.8 * (n >= files))
            at = _at(
                x + dice.uniform(-0.4, 0.4),
                y + dice.uniform(-0.25, 0.25),
                facing + dice.uniform(-15, 15),
            )
            if n < files and file % 8 == 5:
                at = _at(x, 9 + sign * DEPTH / 2, facing)
            unit = _printed(dice.choice(pool)) | {"id": f"{side[0]}{n + 1}", "side": side, "at": at}
            if dice.random() < 0.4:
                unit["wounds"] = dice.randint(1, 2)
            if dice.random() < 0.05:
                unit["status"] = "broken"
            units.append(unit)
        units[-a_side + files // 2] |= {"general": True, "wounds": 0}
    return {
        "board": {"width": 2 * a_side, "depth": 18, "units": units},
        "state": _state(seed, dice, "full_mobilization", "probe", "reinforce"),
        "table": {"rolls": {"stance": [dice.choice((5, 6))]}},
    }


def _blob(dice, x, y, radius, corners, ragged=0.25):
    """Concave here and there; the more so, the more `ragged`."""
    angles = [2 * math.pi * (n + dice.random() / 2) / corners for n in range(corners)]
    spokes = [(angle, radius * (1 - ragged * dice.random())) for angle in angles]
    return [
        {"x": round(x + out * math.cos(angle), 3), "y": round(y + out * math.sin(angle), 3)}
        for angle, out in spokes
    ]


def with_terrain(body):
    """Eight features of twelve corners among the armies. No card stands on closed ground."""
    dice, board = Random(f"terrain/{body['state']['seed']}"), body["board"]
    places = [(unit["at"]["x"], unit["at"]["y"]) for unit in board["units"]]
    terrain = []
    for kind in ("wood", "wood", "hill", "hill", "rough", "rough", "water", "impassable"):
        is_closed = kind in ("water", "impassable")
        while True:
            x, y = dice.uniform(0, board["width"]), dice.uniform(3, 15)
            radius = dice.uniform(0.8, 2) if is_closed else dice.uniform(1.5, 3)
            if not is_closed or all(math.dist((x, y), at) > radius + 1.1 for at in places):
                break
        outline = _blob(dice, x, y, radius, 12)
        terrain.append({"id": f"t{len(terrain)}", "kind": kind, "outline": outline})
    return body | {"board": board | {"terrain": terrain}}


# A layout is 300 spots (x, y, facing, width, depth), the AI's first, on a table 500 UD square.


def _scatter(dice, side, size):
    """Both armies mixed at random, with no card nearer another than 0.15 UD."""
    placed = []
    while len(placed) < 2 * FULL:
        x, y = (250 + dice.uniform(-side, side) / 2 for _ in "xy")
        card = ruler.Rect(x, y, dice.uniform(0, 360), *size(len(placed)))
        near = (o for o in placed if ruler.centres_apart(card, o) < card.radius + o.radius + 0.2)
        if all(ruler.overlap(card, other) < -0.15 for other in near):
            placed.append(card)
    dice.shuffle(placed)
    return [(card.x, card.y, card.facing, card.width, card.depth) for card in placed]


def _blocks(dice):
    return [
        (235 + n % 15 * 2, 250 + sign * (2 + n // 15 * 1.5), facing, WIDTH, DEPTH)
        for sign, facing in ((1, 180), (-1, 0))
        for n in range(FULL)
    ]


def _chequers(dice):
    squares = sorted(range(2 * FULL), key=lambda n: n % 2)
    return [(230 + n % 17 * 2, 240 + n // 17 * 1.5, n % 2 * 180, WIDTH, DEPTH) for n in squares]


def _piles(dice, apart, size=(WIDTH, DEPTH)):
    return [
        (
            250 + dice.uniform(-0.5, 0.5),
            250 + sign * apart / 2 + dice.uniform(-0.5, 0.5),
            facing + dice.uniform(-40, 40),
            *size,
        )
        for sign, facing in ((1, 180), (-1, 0))
        for _ in range(FULL)
    ]


def _heaps(dice):
    """Each with as many enemies on one spot as a unit may touch."""
    return [
        (x + n % FULL // MAX_ENEMIES_ON_A_UNIT * 4, *rest)
        for n, (x, *rest) in enumerate(_piles(dice, 0))
    ]


LAYOUTS = {
    "blocks": _blocks,
    "chequers": _chequers,
    "crowd": lambda dice: _scatter(dice, 48, lambda n: (WIDTH, DEPTH)),
    "tiny": lambda dice: _scatter(dice, 13, lambda n: (0.2, 0.2)),
    "huge and tiny": lambda dice: _scatter(dice, 60, lambda n: (12, 12) if n < 6 else (0.2, 0.2)),
    "slivers": lambda dice: _scatter(dice, 150, lambda n: (12, 0.2)),
    "two piles": lambda dice: _piles(dice, 6),
    "two huge piles": lambda dice: _piles(dice, 20, (12, 12)),
    "heaps": _heaps,
}

BOW = {"ranged": {"hit": 3, "wound": 3, "short": 15, "long": 30}, "skirmisher": True}
WIDEST_RULES = {
    **dict.fromkeys(("group_distance", "forced_march_bonus", "stampede_range"), 12),
    **dict.fromkeys(("move_arc", "shooting_arc"), 90),
    "reduced_move": 1,
}

# What every unit is, by its side, and what else the request has. All units have a move of 12.
ARMIES = {
    "foot": ({}, {}, {}),
    "horse": ({"kind": "cavalry"}, {"melee": {"hit": 1, "wound": 1}}, {}),
    "shooters": (BOW, BOW, {}),
    "worn": ({"wounds": 4}, BOW, {}),
    "worn shooters": (BOW | {"wounds": 4}, BOW | {"wounds": 4}, {}),
    "armored": ({}, {"armor": 30}, {"facts": [{"name": "stalemate", "value": True}]}),
    "forbids": ({}, {}, {"forbid": [(n // 2, (n * 7) % FULL) for n in range(300)]}),
    "widest rules": ({"kind": "cavalry"}, BOW, {}),
}


@cache
def _spots(layout):
    return LAYOUTS[layout](Random(f"layout/{layout}"))


def worst(layout, army, face=5, a_side=FULL):
    """A board with the longest ids and names, every extra included, and the stance die given."""
    dice = Random(f"worst/{layout}")
    ais, players, table = ARMIES[army]
    plain = {"kind": "infantry", "melee": {"hit": 3, "wound": 3}, "defense": 6, "armor": 5}
    units = [
        plain
        | {"life": 6, "move": 12, "id": f"{n:u>64}", "name": f"{n:ñ>80}", "general": n % FULL == 7}
        | ({"side": "ai"} | ais if n < FULL else {"side": "player"} | players)
        | {"at": _at(x, y, facing), "size": {"width": width, "depth": depth}}
        for n, (x, y, facing, width, depth) in enumerate(_spots(layout))
        if n % FULL < a_side
    ]
    # One fresh unit, or `logic.last_stand` would spare the worn ones their search for safety.
    units[0]["wounds"] = 0
    forbid = [
        {"unit": units[own % a_side]["id"], "target": units[a_side + enemy % a_side]["id"]}
        for own, enemy in table.get("forbid", ())
    ]
    return {
        "board": {"width": 500, "depth": 500, "units": units},
        "state": _state(layout, dice, "full_mobilization", "forced_march", "officers_call"),
        "rules": WIDEST_RULES if army == "widest rules" else {},
        "table": table | {"forbid": forbid, "rolls": {"stance": [face]}},
        "include": ["board", "trace", "summary", "picture"],
    }


def _strewn(dice, radius, ragged):
    return [
        _blob(dice, *(250 + dice.uniform(-22, 22) for _ in "xy"), radius, MAX_CORNERS, ragged)
        for _ in range(MAX_FEATURES)
    ]


def _combs(dice):
    """Long zigzags, one behind another, right across the armies."""
    half = MAX_CORNERS // 2
    combs = []
    for row in range(MAX_FEATURES):
        edge = [(220 + n * 2 + row % 3 / 2, 235 + row / 2 + n % 2 * 3) for n in range(half)]
        corners = edge + [(x, y + 0.05) for x, y in reversed(edge)]
        combs.append([{"x": x, "y": round(y, 2)} for x, y in corners])
    return combs


# The most features, each with the most corners.
GROUNDS = {
    "pebbles": lambda dice: _strewn(dice, 0.3, 0.9),
    "thorns": lambda dice: _strewn(dice, 4, 0.95),
    "stacked": lambda dice: _strewn(dice, 40, 0.95),
    "combs": _combs,
}
EVERY_EFFECT = {"blocks_sight": True, "cover": 1, "high_ground": True}
TERRAINS = {
    "closed": lambda n: {"kind": "impassable"},
    "slow": lambda n: EVERY_EFFECT | {"kind": "rough", "move_cost": 1.1 + n / 100},
    "mixed": lambda n: EVERY_EFFECT | {"kind": "rough" if n % 2 else "impassable"},
}


def worst_terrain(ground, terrain, layout, army, face=5):
    """With the most objectives too, and the most standing orders for every other unit."""
    body, dice = worst(layout, army, face), Random(f"ground/{ground}")
    board = body["board"]
    board["terrain"] = [
        {"id": f"t{n}", "outline": outline} | TERRAINS[terrain](n)
        for n, outline in enumerate(GROUNDS[ground](dice))
    ]
    spots = [{axis: 250 + dice.uniform(-22, 22) for axis in "xy"} for _ in range(MAX_OBJECTIVES)]
    board["objectives"] = [
        {"id": f"o{n}", "at": at, "radius": 3, "points": 100} for n, at in enumerate(spots)
    ]
    for unit in board["units"][:FULL:2]:
        places = dice.sample(spots, MAX_STANDING_ORDERS)
        unit["standing_orders"] = [{"do": "go", "to": place} for place in places]
    return body
