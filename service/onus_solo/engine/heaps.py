"""Hundreds of cards on one spot are a client's mistake, and would make 22,500 melees."""

from collections import Counter
from typing import Final

from onus_solo.errors import ImpossibleRequest
from onus_solo.game.boards import position_of
from onus_solo.game.position import Position
from onus_solo.messages import say
from onus_solo.model.board import Board
from onus_solo.model.problems import Fault
from onus_solo.model.rules import Rules
from onus_solo.model.standing import EngagedPair

MAX_ENEMIES_ON_A_UNIT: Final = 24


class Heap(ImpossibleRequest):
    """A unit touches more enemies than that. Nothing can be decided on such a board."""


def heap_on(position: Position) -> Fault | None:
    counts = {unit.id: len(unit.contacts) for unit in position.by_id.values()}
    return _first_heap(position.board, counts)


def heap_among(board: Board, engaged: list[EngagedPair]) -> Fault | None:
    """The same, where the board's melees are listed already."""
    return _first_heap(board, Counter(unit for pair in engaged for unit in (pair.unit, pair.enemy)))


def find_heap(board: Board, rules: Rules) -> Fault | None:
    """For a board that has been checked. One too small to hold a heap is not measured."""
    if len(board.units) <= MAX_ENEMIES_ON_A_UNIT:
        return None
    return heap_on(position_of(board, rules, MAX_ENEMIES_ON_A_UNIT))


def refuse_heap(board: Board, rules: Rules) -> None:
    if fault := find_heap(board, rules):
        raise Heap([fault])


def _first_heap(board: Board, enemies: dict[str, int]) -> Fault | None:
    for at, unit in enumerate(board.units):
        if (count := enemies.get(unit.id, 0)) > MAX_ENEMIES_ON_A_UNIT:
            detail = say("impossible.heap", id=unit.id, count=count, most=MAX_ENEMIES_ON_A_UNIT)
            return Fault(pointer=f"#/board/units/{at}/at", detail=detail)
    return None
