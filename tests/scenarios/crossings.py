"""Seeded boards on which one unit must find a ford, or leave a bay, to reach an enemy that stands.

`python -m tests.scenarios.crossings COUNT` plays so many of each, and lists the seeds that fail.
"""

import math
import sys
from random import Random

import msgspec
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.arena.referee import check_turn
from onus_solo.model.cards import Card
from onus_solo.model.requests import Request
from tests.cases.notation import TROOPS

SIZE = 40
SPARE = 0.5
CARDS = [(1.76, 1.26)] * 4 + [(1.26, 1.76), (2, 2), (3.5, 1.26), (0.8, 0.6)]
MOST_TURNS = 60
HAND = [Card(order=name) for name in ("full_mobilization", *["officers_call"] * 2)]


def _turned(dice):
    """Puts points given from the middle of the table on to it, at one random angle."""
    angle = dice.choice((0, 0, dice.uniform(0, 2 * math.pi)))
    cos, sin = math.cos(angle), math.sin(angle)
    return lambda x, y: {"x": SIZE / 2 + x * cos - y * sin, "y": SIZE / 2 + x * sin + y * cos}


def _bank(dice, tip, side, half):
    """Half of a river, which ends at `tip`: square, in a point, or round."""
    angles = [n * math.pi / 12 for n in range(13)]
    end = dice.choice(
        (
            [(0, half), (0, -half)],
            [(half, half), (0, dice.uniform(-half, half) / 2), (half, -half)],
            [(half - half * math.sin(angle), half * math.cos(angle)) for angle in angles],
        )
    )
    waves = [(x, dice.uniform(-0.6, 0.6)) for x in range(6, 60, 3)]
    edge = [(x, y + half) for x, y in reversed(waves)] + end + [(x, y - half) for x, y in waves]
    return [(tip + side * x, y) for x, y in edge]


def ford(dice, width):
    at, half = dice.uniform(-11, 11), dice.uniform(0.4, 3)
    banks = [_bank(dice, at + side * (width + SPARE) / 2, side, half) for side in (-1, 1)]
    start, enemy = ((dice.uniform(-11, 11), s * dice.uniform(half + 2.6, 12)) for s in (1, -1))
    return banks, start, enemy


def bay(dice, width):
    """Its mouth is away from the enemy, and may be as narrow as a ford."""
    inner, mouth = dice.uniform(max(width, 2.5) + 0.5, 6), dice.choice((width + SPARE, 99))
    outer, lip = inner + dice.uniform(0.3, 3), min(mouth / 2, inner * 0.8)
    if dice.random() < 0.5:
        half = [(lip, outer), (outer, outer), (outer, -outer)]
        inside = [(inner, -inner), (inner, inner), (lip, inner)]
    else:
        half, inside = (_arc(radius, lip) for radius in (outer, inner))
        inside.reverse()
    shore = [*half, *[(-x, y) for x, y in reversed(half)]]
    shore += [*[(-x, y) for x, y in reversed(inside)], *inside]
    room = max(inner * 0.7 - width * 0.75, 0)
    start = dice.uniform(-room, room), dice.uniform(-room, room)
    return [shore], start, (dice.uniform(-6, 6), -outer - dice.uniform(2.6, 7))


def _arc(radius, lip):
    first = math.asin(lip / radius)
    angles = [first + (math.pi - first) * n / 14 for n in range(14)]
    return [(radius * math.sin(angle), radius * math.cos(angle)) for angle in angles]


def request_for(shape, seed):
    dice = Random(f"{shape.__name__}/{seed}")
    (width, depth), place = dice.choice(CARDS), _turned(dice)
    outlines, start, enemy = shape(dice, width)
    own = TROOPS[dice.choice(("foot", "horse"))] | {"move": dice.randint(2, 6)}
    own["size"] = {"width": width, "depth": depth}
    cards = (("a1", "ai", own, start), ("p1", "player", TROOPS["foot"], enemy))
    units = [
        card | {"id": name, "side": side, "at": place(*at) | {"facing": dice.uniform(0, 360)}}
        for name, side, card, at in cards
    ]
    terrain = [
        {"id": f"t{n}", "kind": "water", "outline": [place(*corner) for corner in outline]}
        for n, outline in enumerate(outlines)
    ]
    board = {"width": SIZE, "depth": SIZE, "units": units, "terrain": terrain}
    body = {"board": board, "state": {"seed": seed, "turn": 2}, "table": {"rolls": {"stance": [5]}}}
    return msgspec.convert(body | {"events": "later", "include": ["board"]}, Request)


def turns_to_charge(request):
    """Each under the Attack stance, and refereed. None if it never charges."""
    for turn in range(1, MOST_TURNS + 1):
        request.state = replace(request.state, hand=HAND, deck=[], discard=[])
        answer = engine.play_turn(request)
        assert not check_turn(request, answer)
        if answer.charges:
            return turn
        request = replace(request, board=answer.board, state=answer.state)
    return None


if __name__ == "__main__":
    for each in (ford, bay):
        turns = [turns_to_charge(request_for(each, seed)) for seed in range(int(sys.argv[1]))]
        failed = [seed for seed, count in enumerate(turns) if count is None]
        print(f"{each.__name__}: {len(turns) - len(failed)} of {len(turns)} charged; not {failed}")
