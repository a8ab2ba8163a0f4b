"""The ways round closed ground, by a flood over a coarse grid that knows nothing of the cards."""

from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from math import ceil, floor, hypot, inf
from typing import Final

from onus_solo.arena import ruler
from onus_solo.arena.ground import Ground, Patch
from onus_solo.arena.layout import DOUBT
from onus_solo.arena.ruler import Point, Rect
from onus_solo.model.board import Board
from onus_solo.model.rules import Rules

CELL: Final = 0.5
STEPS: Final = [(dx, dy, hypot(dx, dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
# A cell with too little room costs so many times as much: a card may stand in one, and must leave.
CRAMPED: Final = 20.0

Cell = tuple[int, int]


class Field:
    """For each cell, how far it is from the nearest of some goals."""

    def __init__(self, lengths: dict[Cell, float]) -> None:
        self._lengths = lengths

    def length_from(self, point: Point) -> float:
        return self._lengths.get(_cell(point), inf)

    def way_from(self, point: Point, length: float) -> list[Point]:
        """The first cells of the shortest way."""
        cell, way = _cell(point), []
        for _ in range(ceil(length / CELL)):
            beside = [(cell[0] + dx, cell[1] + dy) for dx, dy, _ in STEPS]
            cell = min(beside, key=lambda each: self._lengths.get(each, inf))
            way.append((cell[0] * CELL, cell[1] * CELL))
        return way


class Ways:
    """For one table. A card needs `room` round its centre; by default, half of its width."""

    def __init__(self, board: Board, rules: Rules, room: float | None = None) -> None:
        self.ground = Ground(board, rules, DOUBT)
        self.room = rules.card_width / 2 if room is None else room
        self._size = board.width_ud, board.depth_ud
        self._taken: dict[str, set[Cell]] = {}
        self._open: dict[str, set[Cell]] = {}
        self._fields: dict[tuple[str, frozenset[Cell]], Field] = {}

    def is_straight(self, kind: str, card: Rect, goal: Point) -> bool:
        """Whether the card, pointing at a goal, could slide to it."""
        dx, dy = goal[0] - card.x, goal[1] - card.y
        sliding = card.at(card.x, card.y, ruler.bearing(dx, dy))
        depth = self.ground.rules.overlap_tolerance
        return not any(p.is_swept(sliding, dx, dy, depth) for p in self.ground.closed_to(kind))

    def field(self, kind: str, goals: Iterable[Point]) -> Field:
        key = kind, frozenset(map(_cell, goals))
        if key not in self._fields:
            self._fields[key] = Field(self._flood(self.open_cells(kind), key[1], CRAMPED))
        return self._fields[key]

    def is_all_one(self, kind: str) -> bool:
        """Whether a card can get from anywhere that it has room to anywhere else."""
        cells = self.open_cells(kind)
        return bool(cells) and cells <= self._flood(cells, [min(cells)], inf).keys()

    def open_cells(self, kind: str) -> set[Cell]:
        if kind not in self._open:
            (width, depth), room = self._size, self.room
            table = set(_cells_in(room, width - room, room, depth - room))
            self._open[kind] = table.difference(*map(self._taken_by, self.ground.closed_to(kind)))
        return self._open[kind]

    def _taken_by(self, patch: Patch) -> set[Cell]:
        if patch.id not in self._taken:
            (width, depth), room = self._size, self.room
            across = max(patch.left - room, 0), min(patch.right + room, width)
            near = _cells_in(*across, max(patch.near - room, 0), min(patch.far + room, depth))
            self._taken[patch.id] = {
                (x, y) for x, y in near if patch.holds((x * CELL, y * CELL), -room)
            }
        return self._taken[patch.id]

    def _flood(self, cells: set[Cell], starts: Iterable[Cell], cramped: float) -> dict[Cell, float]:
        columns, rows = (size / CELL + 0.5 for size in self._size)
        lengths = dict.fromkeys(starts, 0.0)
        queue = sorted((0.0, cell) for cell in lengths)
        while queue:
            length, (x, y) = heappop(queue)
            for dx, dy, step in STEPS if length == lengths[x, y] else ():
                beside = x + dx, y + dy
                further = length + step * CELL * (1.0 if beside in cells else cramped)
                is_on_table = 0 <= beside[0] <= columns and 0 <= beside[1] <= rows
                if is_on_table and further < lengths.get(beside, inf):
                    lengths[beside] = further
                    heappush(queue, (further, beside))
        return lengths


def _cells_in(left: float, right: float, near: float, far: float) -> Iterator[Cell]:
    for x in range(ceil(left / CELL), floor(right / CELL) + 1):
        for y in range(ceil(near / CELL), floor(far / CELL) + 1):
            yield x, y


def _cell(point: Point) -> Cell:
    return round(point[0] / CELL), round(point[1] / CELL)
