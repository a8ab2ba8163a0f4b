"""Turns at a level, each passed by the referee."""

from onus_solo import engine
from onus_solo.arena.referee import check_turn
from tests.solo.battles import battle, request_of

LOOKING = ("hard", "master")
FOR_ALL = ("full_mobilization", "officers_call", "officers_call")


def at(level, body, **parts):
    return request_of(body, rules=body.get("rules", {}) | {"level": level}, **parts)


def played(level, body, **parts):
    request = at(level, body, **parts)
    answer = engine.play_turn(request)
    assert [str(foul) for foul in check_turn(request, answer)] == []
    return answer


def staged(*units, hand=FOR_ALL, rules=None, **board):
    return {
        "board": {"units": list(units), **board},
        "state": {"seed": 1, "turn": 2, "hand": [{"order": name} for name in hand]},
        "rules": rules or {},
        "include": ["why", "board"],
    }


def small_battles(count):
    return [battle(seed, 2 + seed % 5, 2 + seed % 4, seed % 3 == 0) for seed in range(count)]


def order_of(answer, unit):
    return next(each for each in [*answer.activations, *answer.waiting] if each.unit == unit)
