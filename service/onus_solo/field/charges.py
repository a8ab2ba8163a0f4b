"""Where a unit can end a charge. Bans are the booklet's business, not the table's."""

import math
from collections.abc import Callable
from typing import Final

from onus_solo.field.field import EXACT_TEST, Field
from onus_solo.field.moves import (
    FULL,
    REDUCED,
    Move,
    blocks_a_shot,
    gets_through,
    is_on_table,
    is_within_arc,
    obstacles_to,
    spot,
)
from onus_solo.field.numbers import ANGLE_MARGIN, MARGIN
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import clamp, direction
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import is_within
from onus_solo.geometry.sweeps import NEVER, entry

STEPS_ALONG_A_SIDE: Final = 5
CHARGE_EFFORT: Final = 100
FLUSH: Final = 0.01


class Rail:
    """The places at which a card stands squared up against one side of another."""

    def __init__(self, card: Box, target: Box, side: int) -> None:
        self.card = card
        self.nx, self.ny = target.normal(side)
        out = target.out_to(side) + card.half_depth
        self.x = target.x + self.nx * out
        self.y = target.y + self.ny * out
        self.facing = (target.facing + 90.0 * side + 180.0) % 360.0

    def at(self, offset: float, out: float = 0.0) -> Box:
        x = self.x + self.ny * offset + self.nx * out
        return spot(self.card, x, self.y - self.nx * offset + self.ny * out, self.facing)

    def offset_of(self, x: float, y: float) -> float:
        return (x - self.x) * self.ny - (y - self.y) * self.nx

    def distance_of(self, x: float, y: float) -> float:
        return (x - self.x) * self.nx + (y - self.y) * self.ny


class Charges:
    """The legal charges of one unit at one target; `take` gives them, most shared edge first."""

    def __init__(self, field: Field, unit: Unit, target: Unit, box: Box, allowance: float) -> None:
        start = unit.box
        self.field = field
        self.unit = unit
        self.target = target
        self.side = box.side_towards(start.x, start.y)
        self.rail = Rail(start, box, self.side)
        self.full = allowance + field.numbers.tolerance
        self.reduced = allowance * field.numbers.reduced + field.numbers.tolerance
        half_side = box.half_side(self.side)
        least = min(field.numbers.section, 2.0 * min(half_side, start.half_width))
        self.limit = max(half_side + start.half_width - least - MARGIN, 0.0)
        self.obstacles: list[Unit] | None = None
        # The centred spot usually serves, so the others are worked out only when it does not.
        self.offsets = [0.0]
        self.widened = False

    def take(self) -> Move | None:
        while self.offsets or self._widen():
            move = self._move(self.offsets.pop())
            if move is not None:
                return move
        return None

    def nearer_the_middle(self, move: Move, is_wanted: Callable[[Move], bool]) -> Move:
        """`take` tries spots a step apart. This finds the last one within the step that serves."""
        good = self.rail.offset_of(move.end.x, move.end.y)
        bad = good - math.copysign(min(self.limit / STEPS_ALONG_A_SIDE, math.fabs(good)), good)
        while math.fabs(good - bad) > FLUSH:
            between = (good + bad) / 2.0
            better = self._move(between)
            if better is not None and is_wanted(better):
                move, good = better, between
            else:
                bad = between
        return move

    def _kind(self, offset: float) -> str:
        rail, start = self.rail, self.unit.box
        x, y = rail.x + rail.ny * offset, rail.y - rail.nx * offset
        return self._kind_to(x, y, start)

    def _kind_to(self, x: float, y: float, start: Box) -> str:
        squared = (x - start.x) * (x - start.x) + (y - start.y) * (y - start.y)
        if squared <= self.full * self.full and is_within_arc(self.field, start, x, y):
            return FULL
        return REDUCED if squared <= self.reduced * self.reduced else ""

    def _move(self, offset: float) -> Move | None:
        if not self._kind(offset):
            return None
        field, start, end = self.field, self.unit.box, self.rail.at(offset)
        kind = self._kind_to(end.x, end.y, start)  # rounding may have tipped it
        if (
            kind
            and is_on_table(field, start, end)
            and gets_through(field, start, end, self._obstacles())
            and not blocks_a_shot(field, self.unit, end)
        ):
            return Move(start, end, kind)
        return None

    def _obstacles(self) -> list[Unit]:
        if self.obstacles is None:
            dx, dy = self.rail.x - self.unit.box.x, self.rail.y - self.unit.box.y
            near = obstacles_to(self.field, self.unit, dx, dy, self.limit)
            self.obstacles = [other for other in near if other is not self.target]
        return self.obstacles

    def _widen(self) -> bool:
        """Adds each spot at which some limit starts to bind, and even steps between the ends."""
        if self.widened or self.field.is_overworked:
            return False
        self.widened = True
        start = self.unit.box
        level = self.rail.offset_of(start.x, start.y)
        offsets = self._at_the_limits_of_the_move(level)
        offsets.append(clamp(level, -self.limit, self.limit))
        for step in range(1, STEPS_ALONG_A_SIDE + 1):
            offsets.append(self.limit * step / STEPS_ALONG_A_SIDE)
            offsets.append(-self.limit * step / STEPS_ALONG_A_SIDE)
        offsets = [offset for offset in offsets if self._is_in_reach(offset)]
        if offsets:
            offsets += [offset for offset in self._beside_obstacles() if self._is_in_reach(offset)]
        lean = MARGIN if level >= 0.0 else -MARGIN  # of two alike, the nearer
        ranked = sorted([(-math.fabs(offset - lean), offset) for offset in offsets])
        self.offsets = [offset for _, offset in ranked]
        return len(self.offsets) > 0

    def _is_in_reach(self, offset: float) -> bool:
        return math.fabs(offset) <= self.limit + MARGIN / 2.0 and self._kind(offset) != ""

    def _at_the_limits_of_the_move(self, level: float) -> list[float]:
        rail, start, numbers = self.rail, self.unit.box, self.field.numbers
        away = rail.distance_of(start.x, start.y)
        offsets: list[float] = []
        for reach in (self.full, self.reduced):
            if reach - numbers.tolerance > math.fabs(away):
                reach -= numbers.tolerance
                half = math.sqrt(reach * reach - away * away)
                offsets += [level - half, level + half]
        for slant in (ANGLE_MARGIN - numbers.arc, numbers.arc - ANGLE_MARGIN):
            ux, uy = direction(start.facing + slant)
            closing = -(ux * rail.nx + uy * rail.ny)
            if closing * away > 0.0:
                offsets.append(level + (ux * rail.ny - uy * rail.nx) * away / closing)
        return offsets

    def _beside_obstacles(self) -> list[float]:
        rail = self.rail
        self.field.effort += 2 * EXACT_TEST * len(self._obstacles())
        offsets: list[float] = []
        for end in (-self.limit, self.limit):
            card = rail.at(end)
            dx, dy = -2.0 * end * rail.ny, 2.0 * end * rail.nx
            for other in self._obstacles():
                share = entry(card, dx, dy, other.box, FLUSH)
                if share not in (0.0, NEVER):
                    offsets.append(end - 2.0 * end * share + math.copysign(FLUSH, end))
        return offsets


def may_reach(field: Field, unit: Unit, box: Box, allowance: float) -> bool:
    """A quick test that every charge passes."""
    start = unit.box
    return start.distance_to(box) <= allowance + field.numbers.tolerance + box.radius + start.radius


def can_charge(field: Field, unit: Unit, target: Unit, box: Box) -> bool:
    """Whether the unit could reach the target, were that standing at `box`."""
    if not may_reach(field, unit, box, unit.move):
        return False
    if field.is_overworked:
        return is_within(unit.box, box, unit.move)
    field.effort += CHARGE_EFFORT
    return Charges(field, unit, target, box, unit.move).take() is not None
