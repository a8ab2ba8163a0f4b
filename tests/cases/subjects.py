"""An answer as the subjects that a case's `then` talks about: each a record or a list."""

import msgspec

from onus_solo.arena import ruler
from onus_solo.arena.layout import Layout

UNORDERED = ("hand", "deck", "discard", "army", "acted", "effects", "fates", "modifiers", "units")


def subjects_of(request, answer):
    plain = msgspec.to_builtins(answer)
    found = {name: plain.get(name) for name in ("stance", "outcome", "event", "line", "score")}
    found["warnings"] = {"count": len(answer.warnings)}
    if "threats" in plain:
        return found | dict(_options(plain))
    for part in (_cards, _stance, _units, _briefing, _combats, _board, _move, _dice):
        found |= part(plain)
    if "line" in plain:
        found |= _setup(plain)
    if "activations" in plain:
        _add_gaps(found, Layout(answer.board, request.rules))
    return found


def cited_by(plain):
    """Every rule id in an answer, its trace included."""
    if isinstance(plain, list):
        return set().union(*map(cited_by, plain))
    if isinstance(plain, dict):
        here = {plain[key] for key in ("rule", "displaced") if key in plain}
        return here | set(plain.get("also", [])) | cited_by(list(plain.values()))
    return set()


def _cards(plain):
    orders = plain.get("orders", [])
    effects = [effect for order in orders for effect in order["effects"]]
    yield "cards", [order["order"] for order in orders]
    for number, order in enumerate(orders, 1):
        yield f"card {number}", order | {"units": len(order["units"])}
        yield f"units {number}", order["units"]
    yield "effects", [f"{e['kind']}/{e['unit']}" if "unit" in e else e["kind"] for e in effects]
    for effect in effects:
        yield f"effect {effect['kind']}", effect
    yield "fates", [f"{card['order']}/{card['fate']}" for card in plain.get("cards", [])]
    for pile in ("hand", "deck", "discard"):
        yield pile, [card["order"] for card in plain.get("state", {}).get(pile, [])]
    yield "top", [card["order"] for card in plain.get("state", {}).get("deck", [])[:1]]


def _stance(plain):
    if stance := plain.get("stance"):
        yield "rolls", stance["rolls"]
        yield "modifiers", [modifier["rule"] for modifier in stance["modifiers"]]
    for odds in plain.get("odds", []):
        yield f"faces {odds['name']}", odds["faces"]


def _units(plain):
    acted = plain.get("activations", [])
    yield "acted", [activation["unit"] for activation in acted]
    yield "sequence", [activation["unit"] for activation in acted]
    for activation in acted:
        yield (
            activation["unit"],
            activation | activation["to"] | {"distance": activation["distance_ud"]},
        )
    for waiting in plain.get("waiting", []):
        yield waiting["unit"], waiting | {"action": "waits", "distance": 0}


def _briefing(plain):
    for entry in plain.get("briefing", []):
        yield entry["unit"], entry
        for part in ("targets", "flank_only", "forbidden"):
            yield f"{part} {entry['unit']}", entry[part]
    yield "briefed", [entry["unit"] for entry in plain.get("briefing", [])]


def _combats(plain):
    for kind in ("charge", "shot"):
        for entry in plain.get(f"{kind}s", []):
            yield f"{entry['unit']} {kind}", entry
    melees = {f"{fight['unit']}/{fight['target']}": fight for fight in plain.get("melees", [])}
    yield "melees", list(melees)
    for pair, fight in melees.items():
        yield f"melee {pair}", fight
        yield f"event {pair}", fight.get("event")


def _options(plain):
    yield "threats", plain["threats"]
    for kind in ("charge", "shot", "move"):
        yield f"{kind}s", [entry["target"] for entry in plain[f"{kind}s"]]
        for entry in plain[f"{kind}s"]:
            yield f"{kind} {entry['target']}", entry | entry.get("to", {})


def _move(plain):
    if "legal" in plain:
        yield "move", plain | plain.get("to", {})


def _dice(plain):
    fights = plain.get("fights", [plain])
    strikes = [strike for fight in fights for strike in fight.get("strikes", [])]
    tests = plain.get("morale_tests", []) + [s["morale"] for s in strikes if "morale" in s]
    runs = plain.get("flights", []) + [f["follow_up"] for f in fights if "follow_up" in f]
    yield "strikes", [strike["unit"] for strike in strikes]
    for strike in strikes:
        yield f"strike {strike['unit']}", strike
        changes = [f"{m['unit']}/{m['changes']}{m['value']:+}" for m in strike["modifiers"]]
        yield f"modifiers {strike['unit']}", changes
    yield from ((f"morale {test['unit']}", test) for test in tests)
    yield from ((f"run {run['unit']}", run | run.get("to", {})) for run in runs)


def _board(plain):
    yield "engaged", [f"{pair['unit']}/{pair['enemy']}" for pair in plain.get("engaged", [])]
    yield "held", [f"{h['objective']}/{h['by']}" for h in plain.get("score", {}).get("held", [])]
    for arrival in plain.get("arrivals", []):
        yield f"{arrival['unit']} arrival", arrival | arrival.get("to", {})
    yield "destroyed", plain.get("destroyed", [])
    for unit in plain.get("board", {}).get("units", []):
        yield f"{unit['id']} after", unit | unit.get("at", {})


def _setup(plain):
    army = {unit["id"]: unit for unit in plain["board"]["units"] if unit["side"] == "ai"}
    yield "army", [unit.get("name", unit["id"]) for unit in army.values()]
    yield "first_player", [plain["first_player"]]
    yield "ranks", [len(rank) for rank in plain["line"]["ranks"]]
    for number, rank in enumerate(plain["line"]["ranks"], 1):
        if places := [army[unit]["at"] for unit in rank if "at" in army[unit]]:
            yield f"rank {number}", places[0] | {"left": places[0]["x"], "right": places[-1]["x"]}
    if general := plain.get("general"):
        unit = army[general["unit"]]
        yield "general", general | unit | unit.get("at", {})
        yield "rolls", general["rolls"]


def _add_gaps(found, table):
    """From each of the AI's units to each enemy, after the turn, by the referee's ruler."""
    for own in table.side("ai"):
        if record := found.get(own.id):
            record |= {f"gap({e.id})": ruler.gap(own.rect, e.rect) for e in table.enemies(own)}
