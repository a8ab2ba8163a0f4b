"""Turns written out for the arena to judge."""

import math

import msgspec

from onus_solo.model.answers import TurnAnswer
from onus_solo.model.requests import Request

BOW = {"hit": 2, "wound": 2, "short": 3, "long": 6}
SAID = {"rule": "stance.attack", "text": "."}


def unit(name, x, y, facing=None, **printed):
    ai = name.startswith("a")
    return {
        "id": name,
        "side": "ai" if ai else "player",
        "kind": "infantry",
        "melee": {"hit": 3, "wound": 2},
        "defense": 6,
        "armor": 5,
        "life": 6,
        "move": 3,
        "at": {"x": x, "y": y, "facing": (180 if ai else 0) if facing is None else facing},
    } | printed


def go(x, y, facing=180, movement="full", who="a1", **rest):
    to = {"x": x, "y": y, "facing": facing}
    return {"unit": who, "action": "advance", "movement": movement, "to": to} | SAID | rest


def charge(x, y, facing=180, **rest):
    return go(x, y, facing, action="charge", target="p1", **rest)


def fight(target="p1", margin=0, who="a1", **rest):
    return {"unit": who, "target": target, "margin": margin} | SAID | rest


def needs(dice=4, hit_on=3, wound_on=3):
    """By default, those of two plain units that meet front to front."""
    return {"dice": dice, "hit_on": hit_on, "wound_on": wound_on}


def rolled(wounds=1, nerve=(3, 4), status="steady", follow_up=None, **rest):
    """A melee in which a1 hits and wounds p1 so many times. `rest` overrules its strike."""
    told = {"modifiers": []} | SAID
    strike = {"unit": "a1", "target": "p1", "wounds": wounds, "destroyed": False, "rerolls": []}
    strike |= {"hit_rolls": [6] * wounds + [1] * (4 - wounds), "wound_rolls": [3] * wounds}
    if nerve:
        test = {"unit": "p1", "at_most": 7, "rolls": nerve, "passed": status == "steady"}
        strike["morale"] = test | told | {"status": status, "rule": "combat.morale"}
    strikes = [strike | needs() | told | rest]
    after = {"follow_up": follow_up} if follow_up else {}
    return {"unit": "a1", "target": "p1", "kind": "melee", "strikes": strikes} | after


def run(start, y, facing=0, x=10):
    """With no `x`, it leaves the table."""
    end = {"to": {"x": x, "y": y, "facing": facing}} if x else {"gone": True}
    return {"unit": "a1", "distance_ud": abs(y - start)} | end | SAID


def shot(band="long", **rest):
    return {"unit": "a1", "target": "p1", "range": band} | SAID | rest


def card(order, units=(), *effects):
    described = {"name": order, "icon": "feet", "capacity": 150, "also": []}
    return {"order": order, "units": list(units), "effects": list(effects)} | described | SAID


def turn(units, *moves, on="full_mobilization", second=None, met="front", ask=None, **parts):
    """A request and an answer whose lists agree with the moves, unless `parts` says otherwise."""
    request = {"board": {"units": units}} | (ask or {})
    per_ud = {"cm": 5}.get(request["board"].get("length_unit"), 1)
    starts = {u["id"]: (u["at"]["x"], u["at"]["y"]) for u in units}
    movers = [move["unit"] for move in moves]
    charging = [move for move in moves if move["action"] == "charge"]
    travelled = [math.dist(starts[m["unit"]], (m["to"]["x"], m["to"]["y"])) / per_ud for m in moves]
    answer = {
        "turn": 1,
        "state": {},
        "orders": [card(on, movers), *([second] if second else [])],
        "activations": [
            {"order": on, "distance_ud": far} | move
            for move, far in zip(moves, travelled, strict=True)
        ],
        "charges": [{"unit": m["unit"], "target": "p1", "side": met} | SAID for m in charging],
        "melees": [fight(margin=int(met != "front"), who=m["unit"]) for m in charging],
        "waiting": [{"unit": n} | SAID for n in starts if n.startswith("a") and n not in movers],
    }
    # Unless it says otherwise, a shot is aimed at the target's near left corner.
    x, y = starts.get("p1", (0, 0))
    parts["shots"] = [{"aim": {"x": x - 0.88, "y": y + 0.63}} | s for s in parts.get("shots", ())]
    return msgspec.convert(request, Request), msgspec.convert(answer | parts, TurnAnswer)


def effect(kind, **result):
    return {"kind": kind, "unit": "a1", "applied": True} | result


def patch(kind, left, near, right, far, **own):
    corners = (left, near), (right, near), (right, far), (left, far)
    return feature(kind, *corners, **own)


def feature(kind, *corners, **own):
    return {"id": kind, "kind": kind, "outline": [{"x": x, "y": y} for x, y in corners]} | own


def place(x, y, points=100):
    return {"id": "o1", "at": {"x": x, "y": y}, "radius": 2, "points": points}


A1, FAR, NEAR = unit("a1", 10, 10), unit("p1", 10, 2), unit("p1", 10, 7)
TOUCHING, ARCHER = unit("p1", 10, 8.74), unit("a1", 10, 10, ranged=BOW)
FLEEING = unit("a1", 10, 10, 0, status="fleeing")
STAY, HIT = go(10, 10, movement="none"), charge(10, 8.26)
