"""Where a unit can end a charge. Bans are the booklet's business, not the table's."""

import math
from collections.abc import Callable
from typing import Final

from onus_solo.game.moves import FULL, REDUCED, Move, Mover, free_mover, spot
from onus_solo.game.numbers import ANGLE_MARGIN, MARGIN
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import clamp, direction, length
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import separation
from onus_solo.geometry.sweeps import NEVER, entry, passage

STEPS_ALONG_A_SIDE: Final = 5
FLUSH: Final = 0.01
BLOCKERS_KEPT: Final = 6
A_CROWD: Final = 12  # cards near a charge: with fewer, it is quicker to try each spot


class SquaredUp:
    """The places at which a card stands with its front flat against one side of another."""

    def __init__(self, card: Box, target: Box, side: int) -> None:
        self.card = card
        self.nx, self.ny = target.normal(side)
        out = target.out_to(side) + card.half_depth
        self.x = target.x + self.nx * out
        self.y = target.y + self.ny * out
        self.facing = (target.facing + 90.0 * side + 180.0) % 360.0
        self.half_side = target.half_side(side)

    def at(self, offset: float, out: float = 0.0) -> Box:
        x = self.x + self.ny * offset + self.nx * out
        return spot(self.card, x, self.y - self.nx * offset + self.ny * out, self.facing)

    def offset_of(self, x: float, y: float) -> float:
        return (x - self.x) * self.ny - (y - self.y) * self.nx

    def distance_of(self, x: float, y: float) -> float:
        return (x - self.x) * self.nx + (y - self.y) * self.ny

    def widest_offset(self, section: float) -> float:
        """At which the two cards still share a section of edge."""
        least = min(section, 2.0 * min(self.half_side, self.card.half_width))
        return self.half_side + self.card.half_width - least


class Charges:
    """The legal charges of one unit at one target; `take` gives them, most shared edge first."""

    def __init__(self, mover: Mover, target: Unit, box: Box) -> None:
        start = mover.start
        self.mover = mover
        self.target = target
        self.side = box.side_towards(start.x, start.y)
        self.squared = SquaredUp(start, box, self.side)
        self.full = mover.allowance + mover.stretch
        self.reduced = mover.reduced + mover.stretch
        self.limit = max(self.squared.widest_offset(mover.numbers.section) - MARGIN, 0.0)
        self._obstacles: list[Unit] | None = None
        self._blockers: list[Unit] = []  # of earlier spots, and so most likely of the next
        # The centred spot usually serves, so the others are worked out only when it does not.
        self._offsets = [0.0]
        self._widened = False
        nearby = mover.position.nearby
        wall = nearby.walls.get(target.id, nearby.last_wall)
        if wall and self._is_walled_off(wall):
            self._offsets, self._widened = [], True

    def take(self) -> Move | None:
        while self._offsets or self._widen():
            move = self._move(self._offsets.pop())
            if move is not None:
                return move
        return None

    def nearer_the_middle(self, move: Move, is_wanted: Callable[[Move], bool]) -> Move:
        """`take` tries spots a step apart. This finds the last one within the step that serves."""
        good = self.squared.offset_of(move.end.x, move.end.y)
        bad = good - math.copysign(min(self.limit / STEPS_ALONG_A_SIDE, math.fabs(good)), good)
        while math.fabs(good - bad) > FLUSH:
            between = (good + bad) / 2.0
            better = self._move(between)
            if better is not None and is_wanted(better):
                move, good = better, between
            else:
                bad = between
        return move

    def to(self, end: Box) -> Move | None:
        """The charge to a spot that is squared up to the target; if that is legal."""
        mover, kind = self.mover, self.kind_to(end.x, end.y)
        if kind and mover.is_on_table(end) and self._is_open(end) and not mover.blocks_a_shot(end):
            return Move(mover.start, end, kind)
        return None

    def kind_to(self, x: float, y: float) -> str:
        """The kind of move that reaches a spot; empty if none does. Squaring up turns freely."""
        mover, start = self.mover, self.mover.start
        dx, dy = x - start.x, y - start.y
        far = length(dx, dy)
        if far <= self.full and mover.terrain.slow:
            far += mover.terrain.delay(start.x, start.y, dx, dy, self.full - far)
        if far <= self.full and mover.is_within_arc(x, y):
            return FULL
        return REDUCED if far <= self.reduced else ""

    def obstacles(self) -> list[Unit]:
        if self._obstacles is None:
            start, squared = self.mover.start, self.squared
            near = self.mover.obstacles(squared.x - start.x, squared.y - start.y, self.limit)
            self._obstacles = [other for other in near if other is not self.target]
        return self._obstacles

    def _kind(self, offset: float) -> str:
        squared = self.squared
        return self.kind_to(squared.x + squared.ny * offset, squared.y - squared.nx * offset)

    def _move(self, offset: float) -> Move | None:
        return self.to(self.squared.at(offset)) if self._kind(offset) else None

    def _is_open(self, end: Box) -> bool:
        if self._blockers and self.mover.in_the_way(end, self._blockers) is not None:
            return False
        blocker = self.mover.in_the_way(end, self.obstacles())
        if blocker is None:
            return self.mover.barrier_to(end) is None
        self._blockers.insert(0, blocker)
        if len(self._blockers) > BLOCKERS_KEPT:
            self._blockers.pop()
        return False

    def _widen(self) -> bool:
        """Adds each spot at which some limit starts to bind, and even steps between the ends."""
        if self._widened:
            return False
        self._widened = True
        start = self.mover.start
        level = self.squared.offset_of(start.x, start.y)
        nearest = clamp(level, -self.limit, self.limit)
        away = length(self.squared.distance_of(start.x, start.y), level - nearest)
        if away > self.full + FLUSH:
            return False
        offsets = self._at_the_limits_of_the_move(level)
        offsets.append(nearest)
        for step in range(1, STEPS_ALONG_A_SIDE + 1):
            offsets.append(self.limit * step / STEPS_ALONG_A_SIDE)
            offsets.append(-self.limit * step / STEPS_ALONG_A_SIDE)
        self.mover.position.nearby.count_tests(len(offsets))
        offsets = [offset for offset in offsets if self._is_in_reach(offset)]
        if not offsets:
            return False
        obstacles = self.obstacles()
        if len(obstacles) > A_CROWD and self._is_walled_off(obstacles):
            return False
        offsets += [offset for offset in self._beside_obstacles() if self._is_in_reach(offset)]
        lean = MARGIN if level >= 0.0 else -MARGIN  # of two alike, the nearer
        ranked = sorted([(-math.fabs(offset - lean), offset) for offset in offsets])
        self._offsets = [offset for _, offset in ranked]
        return True

    def _is_walled_off(self, cards: list[Unit]) -> bool:
        """Whether these take up every spot along the side, by more than rounding could undo."""
        mover, squared, half = self.mover, self.squared, self.limit + FLUSH
        lying = squared.at(-half)
        dx, dy = 2.0 * half * squared.ny, -2.0 * half * squared.nx
        wall: list[Unit] = []
        covered = 0.0
        while covered < 1.0:
            mover.position.nearby.count_tests(len(cards))
            best: Unit | None = None
            reached = covered
            for other in cards:
                if other is mover.unit or other is self.target:
                    continue
                depth = max(mover.slack, -separation(mover.start, other.box)) + FLUSH
                first, last = passage(lying, dx, dy, other.box, depth)
                if first <= covered and last > reached:
                    best, reached = other, last
                    if reached >= 1.0:
                        break
            if best is None:
                return False
            wall.append(best)
            covered = reached
        mover.position.nearby.last_wall = mover.position.nearby.walls[self.target.id] = wall
        return True

    def _is_in_reach(self, offset: float) -> bool:
        return math.fabs(offset) <= self.limit + MARGIN / 2.0 and self._kind(offset) != ""

    def _at_the_limits_of_the_move(self, level: float) -> list[float]:
        squared, start, numbers = self.squared, self.mover.start, self.mover.numbers
        away = squared.distance_of(start.x, start.y)
        offsets: list[float] = []
        for reach in (self.mover.allowance, self.mover.reduced):
            if reach > math.fabs(away):
                half = math.sqrt(reach * reach - away * away)
                offsets += [level - half, level + half]
        for slant in (ANGLE_MARGIN - numbers.arc, numbers.arc - ANGLE_MARGIN):
            ux, uy = direction(start.facing + slant)
            closing = -(ux * squared.nx + uy * squared.ny)
            if closing * away > 0.0:
                offsets.append(level + (ux * squared.ny - uy * squared.nx) * away / closing)
        return offsets

    def _beside_obstacles(self) -> list[float]:
        squared = self.squared
        self.mover.position.nearby.count_tests(2 * len(self.obstacles()))
        offsets: list[float] = []
        for end in (-self.limit, self.limit):
            card = squared.at(end)
            dx, dy = -2.0 * end * squared.ny, 2.0 * end * squared.nx
            for other in self.obstacles():
                share = entry(card, dx, dy, other.box, FLUSH)
                if share not in (0.0, NEVER):
                    offsets.append(end - 2.0 * end * share + math.copysign(FLUSH, end))
        return offsets


def may_reach(position: Position, unit: Unit, box: Box, allowance: float) -> bool:
    """A quick test that every charge passes."""
    start, tolerance = unit.box, position.numbers.tolerance
    return start.distance_to(box) <= allowance + tolerance + box.radius + start.radius


def can_charge(position: Position, unit: Unit, target: Unit, box: Box) -> bool:
    """Whether the unit could reach the target, were that standing at `box`."""
    if not may_reach(position, unit, box, unit.move):
        return False
    return Charges(free_mover(position, unit), target, box).take() is not None
