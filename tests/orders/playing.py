"""Plays the boards of `boards/`, on which release 1.0.0 gave orders that no wargamer would."""

import json
from pathlib import Path

import msgspec
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.arena.layout import Layout
from onus_solo.arena.referee import check_turn
from onus_solo.model.cards import Card
from onus_solo.model.requests import Request, Table

BOARDS = Path(__file__).with_name("boards")
TURN_BOARDS = sorted(path.stem for path in BOARDS.glob("*.json") if "." not in path.stem)
ORDERS_FOR_ALL = [{"order": name} for name in ("full_mobilization", *["officers_call"] * 2)]


def body_of(name):
    return json.loads((BOARDS / f"{name}.json").read_bytes())


def request_of(name, shape=Request, **parts):
    return msgspec.convert(body_of(name) | {"include": ["board"]} | parts, shape)


def play(name, **parts):
    return played(request_of(name, **parts))


def played(request):
    answer = engine.play_turn(request)
    assert [str(foul) for foul in check_turn(request, answer)] == []
    return answer


def attack_for(turns, request):
    """The answers of so many turns of Attack, with orders for all, while the player stands."""
    request = replace(request, table=msgspec.convert({"rolls": {"stance": [5]}}, Table))
    hand = msgspec.convert(ORDERS_FOR_ALL, list[Card])
    answers = []
    for _ in range(turns):
        state = replace(request.state, hand=hand, deck=[], discard=[])
        answers.append(played(replace(request, state=state, events="later")))
        request = replace(request, board=answers[-1].board, state=answers[-1].state)
    return answers


def order_of(answer, unit):
    return next((order for order in answer.activations if order.unit == unit), None)


def after(answer, unit):
    return next(each for each in answer.board.units if each.id == unit)


def from_the_enemy(request, board, unit):
    table = Layout(board, request.rules)
    return table.distance_to_enemy(table.pieces[unit])
