"""Who can shoot whom: range, arc and a clear line."""

from typing import Final

from onus_solo.game.features import Feature
from onus_solo.game.moves import (
    SIGHT_MARGIN,
    Move,
    Mover,
    SightLine,
    free_mover,
    spot,
    stay,
    turned,
)
from onus_solo.game.numbers import ANGLE_MARGIN, MARGIN
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing, direction, length, turned_towards
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap, is_within, separation
from onus_solo.geometry.sweeps import crosses

# A shot aims just inside a corner, never along the seam between two cards.
INSET: Final = 0.04
TESTS_AN_ATTEMPT: Final = 10
SCREENS_KEPT: Final = 8
SIDESTEPS: Final = [90.0, -90.0, 45.0, -45.0]  # a list: mypyc miscompiles constant float tuples


def is_long_range(position: Position, unit: Unit, box: Box, target: Box) -> bool:
    missile = unit.missile
    return missile is not None and gap(box, target) > missile.short + position.numbers.tolerance


def screen_between(position: Position, unit: Unit, target: Unit) -> Feature | None:
    """The terrain to name as the reason why there is no shot."""
    box, seen = unit.box, target.box
    x, y = box.point(0.0, box.half_depth)
    return position.terrain.screen(x, y, seen.x - x, seen.y - y, box, seen)


def line_of_fire(
    position: Position, unit: Unit, box: Box, target: Unit, target_box: Box
) -> SightLine | None:
    """A clear line from the middle of the front edge to some part of the target, in range."""
    missile = unit.missile
    if missile is None or not is_within(box, target_box, missile.long + position.numbers.tolerance):
        return None
    x, y = box.point(0.0, box.half_depth)
    nearby, terrain = position.nearby, position.terrain
    obstacles: list[Unit] | None = None
    for aim in range(6):
        tx, ty = _aiming_point(target_box, aim, x, y)
        dx, dy = tx - x, ty - y
        if dx * box.fx + dy * box.fy < length(dx, dy) * position.numbers.shooting_cosine:
            continue
        if not _is_clear(x, y, dx, dy, nearby.last_screens, unit, target):
            continue
        if obstacles is None:
            obstacles = nearby.along(x, y, target_box.x - x, target_box.y - y, target_box.radius)
        if not _is_clear(x, y, dx, dy, obstacles, unit, target):
            nearby.last_screens.insert(0, obstacles[0])
            if len(nearby.last_screens) > SCREENS_KEPT:
                nearby.last_screens.pop()
        elif not terrain.screens or terrain.screen(x, y, dx, dy, box, target_box) is None:
            return SightLine(target, x, y, dx, dy)
    return None


def _aiming_point(box: Box, aim: int, x: float, y: float) -> tuple[float, float]:
    if aim == 0:
        return box.x, box.y
    if aim == 1:
        return box.nearest_point(x, y, INSET)
    across, along = box.half_width - INSET, box.half_depth - INSET
    return box.point(across if aim % 2 else -across, along if aim < 4 else -along)


def _is_clear(
    x: float, y: float, dx: float, dy: float, obstacles: list[Unit], unit: Unit, target: Unit
) -> bool:
    for index in range(len(obstacles)):
        other = obstacles[index]
        if other is unit or other is target or not crosses(x, y, dx, dy, other.box, SIGHT_MARGIN):
            continue
        # To the front: what hides one corner most likely hides the next.
        obstacles[0], obstacles[index] = other, obstacles[0]
        return False
    return True


def shooting_stride(position: Position, unit: Unit, allowance: float) -> float:
    """How far a unit may move and still shoot."""
    return allowance if unit.is_skirmisher else allowance * position.numbers.reduced


def may_shoot(
    position: Position, unit: Unit, box: Box, allowance: float, leeway: float = 0.0
) -> bool:
    """A quick test that every shot passes, after any move that allows one."""
    missile = unit.missile
    if missile is None:
        return False
    reach = missile.long + shooting_stride(position, unit, allowance) + position.numbers.tolerance
    return unit.box.distance_to(box) <= reach + leeway + unit.box.radius + box.radius


class FiringMoves:
    """The moves after which a unit has a shot at one target; `take` gives them, shortest first."""

    def __init__(self, mover: Mover, target: Unit, box: Box) -> None:
        self.mover = mover
        self.position = mover.position
        self.unit = mover.unit
        self.target = target
        self.box = box
        self.stride = shooting_stride(mover.position, mover.unit, mover.allowance)
        self.tried = 0
        self._towards = 0.0  # the target's bearing, worked out if standing still gives no shot

    def take(self) -> Move | None:
        while self.tried < (3 + 3 * len(SIDESTEPS) if self.stride > 0.0 else 2):
            self.tried += 1
            self.position.nearby.count_tests(TESTS_AN_ATTEMPT)
            move = self._try(self.tried - 1)
            if move is not None:
                return move
        return None

    def shortened(self, move: Move) -> Move:
        """`take` sidesteps by whole strides. This goes the same way, no further than it must."""
        heading, too_short = move.start.bearing_to(move.end), 0.0
        while self.tried > 3 and move.distance - too_short > self.stride / 8.0 + MARGIN:
            between = (move.distance + too_short) / 2.0
            shorter = self._step(heading, between)
            if shorter is None:
                too_short = between
            else:
                move = shorter
        return move

    def _try(self, attempt: int) -> Move | None:
        start = self.unit.box
        if attempt == 0:
            return stay(self.unit) if self._has_shot(start) else None
        if attempt == 1:
            self._towards = start.bearing_to(self.box)
            return self._from(turned(start, self._towards))
        towards = self._towards
        if attempt == 2:
            return self._into_range(towards)
        ring, way = divmod(attempt - 3, len(SIDESTEPS))
        reduced = self.mover.reduced
        if ring < 2:
            return self._step(towards + SIDESTEPS[way], reduced * (ring + 1) / 2.0)
        if self.stride <= reduced:
            return None
        slant = (self.position.numbers.arc - ANGLE_MARGIN) * SIDESTEPS[way] / 90.0
        return self._step(start.facing + slant, self.stride)

    def _into_range(self, towards: float) -> Move | None:
        missile, start = self.unit.missile, self.unit.box
        if missile is None or start.distance_to(self.box) <= missile.long:
            return None
        x, y = start.nearest_point(self.box.x, self.box.y)
        tx, ty = self.box.nearest_point(x, y)
        x, y = start.nearest_point(tx, ty)
        # Along the ruler is the shortest way; turned to the target, the card may need more.
        for heading, facing in ((bearing(tx - x, ty - y), start.facing), (towards, towards)):
            card = start.placed(start.x, start.y, facing)
            ux, uy = direction(heading)
            distance = 0.0
            for _ in range(3):
                moved = card.at(start.x + ux * distance, start.y + uy * distance)
                short_by = gap(moved, self.box) - missile.long
                if short_by <= 0.0:
                    break
                distance += short_by
            if distance > MARGIN:
                distance = min(distance, self.stride)
                move = self._from(
                    spot(start, start.x + ux * distance, start.y + uy * distance, facing)
                )
                if move is not None:
                    return move
        return None

    def _step(self, heading: float, distance: float) -> Move | None:
        start, numbers = self.unit.box, self.position.numbers
        ux, uy = direction(heading)
        is_full = distance > self.mover.reduced
        distance = min(
            distance, self.mover.run(ux, uy, self.stride if is_full else self.mover.reduced)
        )
        x, y = start.x + ux * distance, start.y + uy * distance
        if not self._may_be_in_range(x, y) or self._runs_into_a_neighbour(x, y):
            return None
        facing = bearing(self.box.x - x, self.box.y - y)
        if is_full:
            facing = turned_towards(start.facing, facing, numbers.arc - ANGLE_MARGIN)
        return self._from(spot(start, x, y, facing))

    def _may_be_in_range(self, x: float, y: float) -> bool:
        """With its centre here, however the card is turned."""
        missile = self.unit.missile
        tx, ty = self.box.nearest_point(x, y)
        least = length(tx - x, ty - y) - self.unit.box.radius - MARGIN
        return missile is not None and least <= missile.long + self.position.numbers.tolerance

    def _runs_into_a_neighbour(self, x: float, y: float) -> bool:
        """A quick refusal in close ranks: the centre's own way there goes through a card."""
        start, slack = self.unit.box, self.mover.slack
        margin = min(min(start.half_width, start.half_depth) - slack - 2.0 * MARGIN, 0.0)
        for other in self.position.nearby.neighbours(self.unit):
            if (
                crosses(start.x, start.y, x - start.x, y - start.y, other.box, margin)
                and separation(start, other.box) >= -slack
            ):
                return True
        return False

    def _from(self, end: Box) -> Move | None:
        if not self._has_shot(end):
            return None
        return self.mover.to(end, self.unit.is_skirmisher)

    def _has_shot(self, end: Box) -> bool:
        return line_of_fire(self.position, self.unit, end, self.target, self.box) is not None


def can_shoot(position: Position, unit: Unit, target: Unit, box: Box) -> bool:
    """Whether the unit could move and shoot the target, were that standing free at `box`."""
    if not may_shoot(position, unit, box, unit.move):
        return False
    return FiringMoves(free_mover(position, unit), target, box).take() is not None
