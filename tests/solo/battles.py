"""Generated requests: crowded, rotated boards in the middle of a battle."""

import os
import random

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from onus_solo.arena import ruler
from onus_solo.arena.ruler import Rect
from onus_solo.catalog.cards import BUILT_IN
from onus_solo.model.requests import Request

# ONUS_THOROUGH=20 runs twenty times as many examples.
THOROUGH = int(os.environ.get("ONUS_THOROUGH", "1"))
WIDTH, DEPTH = 22.0, 18.0
RANGED = [
    None,
    None,
    None,
    {"hit": 3, "wound": 2, "short": 3, "long": 6},
    {"hit": 2, "wound": 3, "short": 1, "long": 2.5, "javelin": True},
]
HOUSE_RULES = [
    {},
    {},
    {},
    {"logic": False},
    {"keep_hand": False, "group_distance": 0.3},
    {"move_arc": 30, "shooting_arc": 25, "reduced_move": 0.75, "section": 0.88},
]


def examples(count):
    return settings(
        max_examples=count * THOROUGH,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def battle(seed, ai=7, player=7, scattered=False):
    """A request as plain data. The armies meet at any angle, in ragged lines or all mixed up."""
    rng = random.Random(seed)
    axis = Rect(WIDTH / 2, DEPTH / 2, rng.uniform(0, 360), 1, 1)
    apart = rng.choice([2, 3, 4, 6, 9])
    units, spots = [], []
    for side, count in (("player", player), ("ai", ai)):
        general = rng.randrange(count + 1)
        for n in range(count):
            unit = _profile(rng) | {"id": f"{side[0]}{n + 1}", "side": side}
            enemies = spots[:player] if side == "ai" else []
            spot = _free_spot(rng, unit, spots, enemies, None if scattered else (axis, apart))
            at = {"x": round(spot.x, 3), "y": round(spot.y, 3), "facing": round(spot.facing, 2)}
            units.append(unit | {"at": at, "general": n == general})
            spots.append(spot)
    return {
        "board": {"width": WIDTH, "depth": DEPTH, "units": units},
        "state": {"seed": seed, "turn": rng.choice([1, 2, 3, 7])} | _piles(rng),
        "rules": dict(rng.choice(HOUSE_RULES)),
        "table": {"facts": [{"name": "stalemate", "value": True}] if rng.random() < 0.06 else []},
        "include": ["board"],
    }


battles = st.builds(
    battle, st.integers(0, 2**32 - 1), st.integers(1, 12), st.integers(1, 12), st.booleans()
)


def request_of(body, shape=Request, **parts):
    return msgspec.convert(body | parts, shape)


def _profile(rng):
    kind = rng.choice(["infantry"] * 5 + ["cavalry", "cavalry", "elephant"])
    life = rng.randint(3, 8)
    unit = {
        "kind": kind,
        "melee": {"hit": rng.randint(1, 4), "wound": rng.randint(2, 4)},
        "defense": rng.randint(5, 7),
        "armor": rng.randint(3, 7),
        "life": life,
        "move": rng.choice([2, 2.5, 3, 4] if kind == "infantry" else [4, 5, 6]),
        "wounds": rng.choice([0, 0, rng.randrange(life)]),
        "status": rng.choice(["steady"] * 12 + ["broken", "broken", "fleeing"]),
        "no_officer": rng.random() < 0.1,
    }
    if ranged := rng.choice(RANGED):
        unit |= {"ranged": ranged, "skirmisher": rng.random() < 0.4}
    if rng.random() < 0.1:
        unit["size"] = {"width": rng.choice([1.0, 2.6]), "depth": rng.choice([0.8, 2.0])}
    return unit


def _free_spot(rng, unit, taken, enemies, lines):
    size = unit.get("size", {"width": 1.76, "depth": 1.26})
    # A real table is untidy: now and then a card lies well over its neighbor.
    untidiness = rng.choice([0.05] * 9 + [0.4])
    while True:
        if enemies and rng.random() < 0.2:
            face = rng.choice(rng.choice(enemies).faces())
            x, y = face.point(rng.uniform(-0.8, 0.8), size["depth"] / 2)
            facing = face.facing_it
        elif lines and rng.random() < 0.97:
            x, y, facing = _in_line(rng, *lines, unit["side"])
        else:
            x, y, facing = rng.uniform(3, WIDTH - 3), rng.uniform(0, DEPTH), rng.uniform(-360, 720)
        spot = Rect(x, y, facing, size["width"], size["depth"])
        near = (other for other in taken if ruler.centres_apart(spot, other) < 4)
        is_clear = all(ruler.overlap(spot, other) < untidiness for other in near)
        if is_clear and 0 < x < WIDTH and 0 < y < DEPTH:
            return spot


def _in_line(rng, axis, apart, side):
    along = rng.uniform(-7, 7)
    back = (apart / 2 + rng.choice([0, 0, 1.6]) + rng.uniform(0, 0.5)) * (1 if side == "ai" else -1)
    facing = axis.facing + (180 if side == "ai" else 0) + rng.choice([0, rng.uniform(-25, 25)])
    x, y = axis.x + along * axis.fy + back * axis.fx, axis.y - along * axis.fx + back * axis.fy
    return x, y, facing


def _piles(rng):
    """All 72 cards, dealt among the hand, a deck that may be nearly spent, and the discards."""
    cards = rng.sample(DECK, len(DECK))
    held, left = rng.randint(0, 3), rng.choice([0, 2, 30, 60, 72])
    return {
        "hand": cards[:held],
        "deck": cards[held : held + left],
        "discard": cards[held + left :],
    }


DECK = msgspec.to_builtins(BUILT_IN.deck)
