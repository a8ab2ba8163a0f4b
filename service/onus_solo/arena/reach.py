"""How far a unit is from an attack, by a flood over a grid. It shares nothing with the planner."""

from collections.abc import Iterator
from heapq import heappop, heappush
from math import dist, hypot, inf
from typing import Final

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import Layout, Piece
from onus_solo.arena.referee.moves import Motion, ban_fouls
from onus_solo.arena.ruler import Point, Rect
from onus_solo.arena.ways import STEPS, Cell

CELL: Final = 0.25
RUN_UP: Final = 0.5


class Reach:
    """For one piece, on a table that stands still. `places` are further goals, with their radii."""

    def __init__(
        self,
        layout: Layout,
        piece: Piece,
        targets: list[Piece],
        places: dict[Point, float] | None = None,
    ) -> None:
        self.layout, self.piece = layout, piece
        start = piece.rect
        spots = self._firing_spots if piece.is_shooter else self._charging_spots
        self.goals = {enemy.id: [_cell(spot) for spot in spots(enemy)] for enemy in targets}
        piece.rect = start
        self.goals |= {f"{at}": _cells_round(at, radius) for at, radius in (places or {}).items()}
        self._others = [other.rect for other in layout.pieces.values() if other is not piece]
        self._room: dict[Cell, float] = {}

    def lengths_from(self, start: Rect) -> dict[str, float]:
        """Of the quickest way to an attack on each target that has one."""
        lengths = self._flood(start) if any(self.goals.values()) else {}
        found = {
            name: [lengths[c] for c in cells if c in lengths] for name, cells in self.goals.items()
        }
        return {name: min(ways) for name, ways in found.items() if ways}

    def _flood(self, start: Rect) -> dict[Cell, float]:
        lengths = {_cell(start): 0.0}
        queue = [(0.0, _cell(start))]
        while queue:
            length, cell = heappop(queue)
            if length > lengths[cell]:
                continue
            # A card that stands close to others may draw away from them.
            needed = min(self._room_at(cell), start.width / 2)
            cost = self.layout.ground.cost_at((cell[0] * CELL, cell[1] * CELL))
            for dx, dy, step in STEPS:
                beside, further = (cell[0] + dx, cell[1] + dy), length + step * CELL * cost
                if further < lengths.get(beside, inf) and self._room_at(beside) >= needed:
                    lengths[beside] = further
                    heappush(queue, (further, beside))
        return lengths

    def _room_at(self, cell: Cell) -> float:
        if cell not in self._room:
            x, y, most = cell[0] * CELL, cell[1] * CELL, self.piece.rect.width
            near = (r for r in self._others if hypot(r.x - x, r.y - y) < r.radius + most)
            edges = (x, y, self.layout.width - x, self.layout.depth - y)
            bank = self.layout.ground.room_at(self.piece.unit.kind, (x, y))
            self._room[cell] = min(most, *edges, bank, *(rect.distance_to(x, y) for rect in near))
        return self._room[cell]

    def _fits(self, spot: Rect) -> bool:
        layout, piece = self.layout, self.piece
        is_taken = layout.crowded_by(piece, spot) or layout.ground.under(piece.unit.kind, spot)
        return not (is_taken or layout.hangs_over(piece, spot))

    def _charging_spots(self, enemy: Piece) -> Iterator[Rect]:
        piece, rect = self.piece, self.piece.rect
        for face in enemy.rect.faces():
            for along in (0.0, -face.half, face.half):
                end = rect.at(*face.point(along, rect.depth / 2), face.facing_it)
                piece.rect = rect.at(*face.point(along, rect.depth / 2 + RUN_UP), face.facing_it)
                banned = any(ban_fouls(self.layout, Motion(piece, end, "full", enemy), enemy))
                spot, piece.rect = piece.rect, rect
                if not banned and self._fits(end) and self._fits(spot):
                    yield spot

    def _firing_spots(self, enemy: Piece) -> Iterator[Rect]:
        """Out of every enemy's charge, unless it has only javelins."""
        piece, rect, ranged = self.piece, self.piece.rect, self.piece.unit.ranged
        if ranged is UNSET:
            return
        for heading in range(0, 360, 30):
            dx, dy = ruler.direction(heading)
            out = ranged.long + rect.depth / 2
            piece.rect = rect.at(enemy.rect.x - dx * out, enemy.rect.y - dy * out, heading)
            has_shot = self.layout.shot_fault(piece, enemy) is None
            spot, piece.rect = piece.rect, rect
            is_safe = all(ruler.gap(spot, e.rect) > e.unit.move for e in self.layout.enemies(piece))
            if has_shot and (is_safe or ranged.javelin) and self._fits(spot):
                yield spot


def _cells_round(at: Point, radius: float) -> list[Cell]:
    x, y, most = round(at[0] / CELL), round(at[1] / CELL), int(radius / CELL)
    square = ((x + dx, y + dy) for dx in range(-most, most + 1) for dy in range(-most, most + 1))
    return [cell for cell in square if dist(cell, (x, y)) <= most]


def _cell(rect: Rect) -> Cell:
    return round(rect.x / CELL), round(rect.y / CELL)
