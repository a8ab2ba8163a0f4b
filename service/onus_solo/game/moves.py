"""What the table allows a card to do: its stride and arc, other cards, terrain and the edges."""

import math
from typing import Final

from onus_solo.game.barriers import Barriers
from onus_solo.game.features import Feature
from onus_solo.game.numbers import ANGLE_MARGIN, DAYLIGHT, EPSILON, MARGIN, rounded
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing, compass_point, direction, turn_between
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import separation
from onus_solo.geometry.sweeps import NEVER, crosses, entry

FULL: Final = "full"
REDUCED: Final = "reduced"
NONE: Final = "none"

SIGHT_MARGIN: Final = 0.01


class Move:
    def __init__(self, start: Box, end: Box, kind: str) -> None:
        self.start = start
        self.end = end
        self.kind = kind
        self.distance = start.distance_to(end)


class SightLine:
    """From a shooter's front edge at (x, y), along (dx, dy) to its target."""

    def __init__(self, target: Unit, x: float, y: float, dx: float, dy: float) -> None:
        self.target = target
        self.x = x
        self.y = y
        self.dx = dx
        self.dy = dy


NO_LINES: Final[list[SightLine]] = []


class Mover:
    """A unit about to move up to `allowance`, and to end across none of the lines to `keep_clear`.

    As made, it keeps a margin inside every limit, for moves that the service gives.
    """

    def __init__(
        self, position: Position, unit: Unit, allowance: float, keep_clear: list[SightLine]
    ) -> None:
        self.position = position
        self.numbers = position.numbers
        self.unit = unit
        self.start = unit.box
        self.allowance = allowance
        self.reduced = allowance * position.numbers.reduced
        self.keep_clear = keep_clear
        self.slack = position.numbers.overlap - MARGIN  # how deep it may graze another card
        self.leeway = 0.0  # how far it may stray past its arc, or over an edge of the table
        self.stretch = position.numbers.tolerance  # how far a charge may overrun the move
        self.terrain = position.terrain
        self._is_barred_anywhere: bool = len(self.terrain.closed_to(unit.kind)) > 0
        self._barriers: Barriers | None = None

    def barriers(self) -> Barriers | None:
        """None on a table that has none for this unit."""
        if self._barriers is None and self._is_barred_anywhere:
            self._barriers = Barriers(self.position, self.unit)
        return self._barriers

    def barrier_to(self, end: Box) -> Feature | None:
        barriers = self.barriers()
        return None if barriers is None else barriers.in_the_way(end)

    def run(self, ux: float, uy: float, stride: float) -> float:
        """How far so much of its move takes it this way, through any slow ground."""
        return self.terrain.run(self.start, ux, uy, stride)

    def on_the_spot(self) -> "Mover":
        return Mover(self.position, self.unit, 0.0, self.keep_clear)

    def to(self, end: Box, may_go_full: bool) -> Move | None:
        """The move, not a charge, that ends here; if that is legal."""
        if may_go_full and self.is_full_move(end):
            kind = FULL
        elif self.is_within(end, self.reduced):
            kind = REDUCED
        else:
            return None
        if not self.is_on_table(end) or self.blocks_a_shot(end):
            return None
        obstacles = self.obstacles(end.x - self.start.x, end.y - self.start.y, 0.0)
        keep_off = self.numbers.contact + DAYLIGHT
        for other in obstacles:
            if other.is_ai != self.unit.is_ai and separation(end, other.box) < keep_off:
                return None
        is_open = self.in_the_way(end, obstacles) is None and self.barrier_to(end) is None
        return Move(self.start, end, kind) if is_open else None

    def march(self, heading: float, distance: float, facing: float) -> Move | None:
        """As far along a heading as is legal, up to `distance`, turning towards `facing`."""
        start, arc = self.start, self.numbers.arc
        full = not self.unit.is_engaged and math.fabs(turn_between(start.facing, heading)) <= arc
        ux, uy = direction(heading)
        reduced = self.run(ux, uy, self.reduced)
        most = self.run(ux, uy, self.allowance) if full else reduced
        distance = self.free_run(ux, uy, min(distance, most))
        if distance > reduced:
            facing = self.wheeled_towards(facing)
        # A turned card may not fit where the straight one does.
        for short in (0.0, 0.3):
            if distance - short <= DAYLIGHT:
                break
            x, y = start.x + ux * (distance - short), start.y + uy * (distance - short)
            move = self.to(spot(start, x, y, facing), full)
            if move is None and facing != start.facing:
                move = self.to(spot(start, x, y, start.facing), full)
            if move is not None:
                return move
        return None

    def wheeled_towards(self, facing: float) -> float:
        """That facing, if a full move may turn so far; else the last compass point on the way."""
        start, arc = self.start.facing, self.numbers.arc
        turn = turn_between(start, facing)
        if math.fabs(turn) <= arc - ANGLE_MARGIN:
            return facing
        point = compass_point(start + math.copysign(arc - 22.5 + EPSILON, turn))
        return (
            point if 0.0 < turn_between(start, point) / math.copysign(arc, turn) <= 1.0 else start
        )

    def free_run(self, ux: float, uy: float, distance: float) -> float:
        """How far the card slides this way before a card, closed ground or the edge stops it."""
        start = self.start
        distance = min(distance, _room(start.x, ux, start.extent(1.0, 0.0), self.position.width))
        distance = min(distance, _room(start.y, uy, start.extent(0.0, 1.0), self.position.depth))
        stand_back = self.slack + self.numbers.contact + 2.0 * DAYLIGHT
        run = distance + stand_back
        dx, dy = ux * run, uy * run
        for other in self.obstacles(dx, dy, 0.0):
            share = self._entry(start, dx, dy, other.box)
            if share != NEVER:
                distance = min(distance, share * run - stand_back)
        barriers = self.barriers()
        share = NEVER if barriers is None else barriers.share_of(dx, dy)
        if share != NEVER:
            distance = min(distance, share * run - DAYLIGHT)
        return max(distance, 0.0)

    def is_full_move(self, end: Box) -> bool:
        return (
            self.start.distance_to(end) > MARGIN
            and self.is_within_arc(end.x, end.y)
            and math.fabs(turn_between(self.start.facing, end.facing)) <= self.numbers.arc
            and self.is_within(end, self.allowance)
        )

    def is_within(self, end: Box, stride: float) -> bool:
        limit = stride + max(self.leeway, MARGIN)
        if self.start.distance_to(end) > limit:
            return False
        return not self.terrain.slow or self.terrain.cost(self.start, end) <= limit

    def is_within_arc(self, x: float, y: float) -> bool:
        start, cosine, sine = self.start, self.numbers.arc_cosine, self.numbers.arc_sine
        dx, dy, ahead = x - start.x, y - start.y, start.ahead(x, y)
        if ahead >= math.sqrt(dx * dx + dy * dy) * cosine:
            return True
        aside = math.fabs(start.rightward(x, y))
        return ahead * cosine + aside * sine > 0.0 and aside * cosine - ahead * sine < self.leeway

    def is_on_table(self, end: Box) -> bool:
        """An overhang that is already there may stay, but not grow."""
        start, width, depth = self.start, self.position.width, self.position.depth
        across, along = end.extent(1.0, 0.0), end.extent(0.0, 1.0)
        was_across, was_along = start.extent(1.0, 0.0), start.extent(0.0, 1.0)
        leeway = self.leeway + EPSILON
        return (
            0.0 <= end.x <= width
            and 0.0 <= end.y <= depth
            and end.x - across >= min(start.x - was_across, 0.0) - leeway
            and end.y - along >= min(start.y - was_along, 0.0) - leeway
            and end.x + across <= max(start.x + was_across, width) + leeway
            and end.y + along <= max(start.y + was_along, depth) + leeway
        )

    def is_vacant(self, end: Box) -> bool:
        """Whether the unit would fit there, however it got there."""
        for other in self.position.nearby.around(end, 0.0):
            if other is not self.unit and separation(end, other.box) < -self.slack:
                return False
        barriers = self.barriers()
        return self.is_on_table(end) and (barriers is None or barriers.under(end) is None)

    def blocks_a_shot(self, end: Box) -> bool:
        for line in self.keep_clear:
            if crosses(line.x, line.y, line.dx, line.dy, end, SIGHT_MARGIN):
                return True
        return False

    def obstacles(self, dx: float, dy: float, spread: float) -> list[Unit]:
        """The cards that may matter to a slide, which ends within `spread` of (dx, dy) away."""
        start = self.start
        margin = start.radius + spread + self.numbers.contact + DAYLIGHT
        found = self.position.nearby.along(start.x, start.y, dx, dy, margin)
        return [other for other in found if other is not self.unit]

    def in_the_way(self, end: Box, obstacles: list[Unit]) -> Unit | None:
        """A card on the end spot; or on the path, in each of the three ways that it may slide."""
        start = self.start
        self.position.nearby.count_tests(len(obstacles))
        for other in obstacles:
            apart = separation(end, other.box)
            if apart < -self.slack and apart < separation(start, other.box) - EPSILON:
                return other
        dx, dy = end.x - start.x, end.y - start.y
        met = self._met(start, dx, dy, obstacles)
        if met is None or self._met(end.at(start.x, start.y), dx, dy, obstacles) is None:
            return None
        pointing = start.placed(start.x, start.y, bearing(dx, dy))
        return None if self._met(pointing, dx, dy, obstacles) is None else met

    def _met(self, lying: Box, dx: float, dy: float, obstacles: list[Unit]) -> Unit | None:
        for other in obstacles:
            if self._entry(lying, dx, dy, other.box) != NEVER:
                return other
        return None

    def _entry(self, lying: Box, dx: float, dy: float, obstacle: Box) -> float:
        share = entry(lying, dx, dy, obstacle, self.slack)
        # An overlap that is already there may stay, but not grow. A search never slides into one.
        if share == 0.0 or (share != NEVER and self.leeway > 0.0):
            depth = EPSILON - separation(self.start, obstacle)
            if depth > self.slack:
                share = entry(lying, dx, dy, obstacle, depth)
        return share


def free_mover(position: Position, unit: Unit) -> Mover:
    """The unit on an ordinary turn: with its printed move, and no shot to keep clear."""
    return Mover(position, unit, unit.move, NO_LINES)


def stay(unit: Unit) -> Move:
    return Move(unit.box, unit.box, NONE)


def spot(card: Box, x: float, y: float, facing: float) -> Box:
    """The card at a place that an answer can give exactly."""
    return card.placed(rounded(x), rounded(y), _rounded_facing(card, facing))


def turned(card: Box, facing: float) -> Box:
    return card.placed(card.x, card.y, _rounded_facing(card, facing))


def _rounded_facing(card: Box, facing: float) -> float:
    return facing if facing == card.facing else rounded(facing % 360.0, 100.0) % 360.0


def _room(at: float, speed: float, extent: float, size: float) -> float:
    if math.fabs(speed) < EPSILON:
        return math.inf
    return ((size - at if speed > 0.0 else at) - extent - MARGIN) / math.fabs(speed)
