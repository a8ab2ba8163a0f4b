"""What the table allows a card to do: arcs, obstacles and edges."""

import math
from typing import Final

from onus_solo.field.field import EXACT_TEST, Field
from onus_solo.field.numbers import ANGLE_MARGIN, EPSILON, MARGIN, rounded
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import bearing, direction, turn_between, turned_towards
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import separation
from onus_solo.geometry.sweeps import NEVER, crosses, entry

FULL: Final = "full"
REDUCED: Final = "reduced"
NONE: Final = "none"

# A card that has not charged stays this much clear of contact, so that no player has to squint.
DAYLIGHT: Final = 0.05
SIGHT_MARGIN: Final = 0.01


class Move:
    def __init__(self, start: Box, end: Box, kind: str) -> None:
        self.start = start
        self.end = end
        self.kind = kind
        self.distance = start.distance_to(end)


def stay(unit: Unit) -> Move:
    return Move(unit.box, unit.box, NONE)


def spot(card: Box, x: float, y: float, facing: float) -> Box:
    """The card at a place that an answer can give exactly."""
    return card.placed(rounded(x), rounded(y), _rounded_facing(card, facing))


def turned(card: Box, facing: float) -> Box:
    return card.placed(card.x, card.y, _rounded_facing(card, facing))


def _rounded_facing(card: Box, facing: float) -> float:
    return facing if facing == card.facing else rounded(facing % 360.0, 100.0) % 360.0


def is_within_arc(field: Field, start: Box, x: float, y: float) -> bool:
    dx, dy = x - start.x, y - start.y
    return start.ahead(x, y) >= math.sqrt(dx * dx + dy * dy) * field.numbers.arc_cosine


def move_to(field: Field, unit: Unit, end: Box, allowance: float, full: bool) -> Move | None:
    """The legal move, not a charge, that ends here: a reduced one unless `full` is allowed."""
    start = unit.box
    distance = start.distance_to(end)
    if (
        full
        and MARGIN < distance <= allowance + MARGIN
        and is_within_arc(field, start, end.x, end.y)
        and math.fabs(turn_between(start.facing, end.facing)) <= field.numbers.arc
    ):
        kind = FULL
    elif distance <= allowance * field.numbers.reduced + MARGIN:
        kind = REDUCED
    else:
        return None
    if not is_on_table(field, start, end) or blocks_a_shot(field, unit, end):
        return None
    obstacles = obstacles_to(field, unit, end.x - start.x, end.y - start.y, 0.0)
    keep_off = field.numbers.contact + DAYLIGHT
    for other in obstacles:
        if other.is_ai != unit.is_ai and separation(end, other.box) < keep_off:
            return None
    return Move(start, end, kind) if gets_through(field, start, end, obstacles) else None


def march(
    field: Field, unit: Unit, heading: float, distance: float, facing: float, allowance: float
) -> Move | None:
    """As far along a heading as is legal, up to `distance`, turning towards `facing`."""
    start, numbers = unit.box, field.numbers
    reduced = allowance * numbers.reduced
    full = not unit.is_engaged and math.fabs(turn_between(start.facing, heading)) <= numbers.arc
    ux, uy = direction(heading)
    distance = free_run(field, unit, ux, uy, min(distance, allowance if full else reduced))
    if distance > reduced:
        facing = turned_towards(start.facing, facing, numbers.arc - ANGLE_MARGIN)
    # A turned card may not fit where the straight one does.
    for short in (0.0, 0.3):
        if distance - short <= DAYLIGHT:
            break
        x, y = start.x + ux * (distance - short), start.y + uy * (distance - short)
        move = move_to(field, unit, spot(start, x, y, facing), allowance, full)
        if move is None and facing != start.facing:
            move = move_to(field, unit, spot(start, x, y, start.facing), allowance, full)
        if move is not None:
            return move
    return None


def free_run(field: Field, unit: Unit, ux: float, uy: float, distance: float) -> float:
    """How far the card slides this way before it must stop, short of a card or at the edge."""
    start = unit.box
    distance = min(distance, _room(start.x, ux, start.extent(1.0, 0.0), field.width))
    distance = min(distance, _room(start.y, uy, start.extent(0.0, 1.0), field.depth))
    stand_back = field.numbers.slack + field.numbers.contact + 2.0 * DAYLIGHT
    run = distance + stand_back
    dx, dy = ux * run, uy * run
    for other in obstacles_to(field, unit, dx, dy, 0.0):
        share = _entry(field, start, start, dx, dy, other.box)
        if share != NEVER:
            distance = min(distance, share * run - stand_back)
    return max(distance, 0.0)


def obstacles_to(field: Field, unit: Unit, dx: float, dy: float, leeway: float) -> list[Unit]:
    start = unit.box
    margin = start.radius + leeway + field.numbers.contact + DAYLIGHT
    return [other for other in field.along(start.x, start.y, dx, dy, margin) if other is not unit]


def gets_through(field: Field, start: Box, end: Box, obstacles: list[Unit]) -> bool:
    """The end spot is clear, and the card slides there in one of the three ways that it may lie."""
    slack = field.numbers.slack
    field.effort += EXACT_TEST * len(obstacles)
    for other in obstacles:
        apart = separation(end, other.box)
        if apart < -slack and apart < separation(start, other.box) - EPSILON:
            return False
    dx, dy = end.x - start.x, end.y - start.y
    return (
        _slides(field, start, start, dx, dy, obstacles)
        or _slides(field, start, end.at(start.x, start.y), dx, dy, obstacles)
        or _slides(field, start, start.placed(start.x, start.y, bearing(dx, dy)), dx, dy, obstacles)
    )


def is_on_table(field: Field, start: Box, end: Box) -> bool:
    """An overhang that is already there may stay, but not grow."""
    across, along = end.extent(1.0, 0.0), end.extent(0.0, 1.0)
    was_across, was_along = start.extent(1.0, 0.0), start.extent(0.0, 1.0)
    return (
        0.0 <= end.x <= field.width
        and 0.0 <= end.y <= field.depth
        and end.x - across >= min(start.x - was_across, 0.0) - EPSILON
        and end.y - along >= min(start.y - was_along, 0.0) - EPSILON
        and end.x + across <= max(start.x + was_across, field.width) + EPSILON
        and end.y + along <= max(start.y + was_along, field.depth) + EPSILON
    )


def is_vacant(field: Field, unit: Unit, end: Box) -> bool:
    """Whether the unit would fit there, however it got there."""
    for other in field.near(end, 0.0):
        if other is not unit and separation(end, other.box) < -field.numbers.slack:
            return False
    return is_on_table(field, unit.box, end)


def blocks_a_shot(field: Field, unit: Unit, end: Box) -> bool:
    if unit.is_ai:
        for lane in field.lanes:
            if crosses(lane.x, lane.y, lane.dx, lane.dy, end, SIGHT_MARGIN):
                return True
    return False


def _slides(
    field: Field, start: Box, lying: Box, dx: float, dy: float, obstacles: list[Unit]
) -> bool:
    for other in obstacles:
        if _entry(field, start, lying, dx, dy, other.box) != NEVER:
            return False
    return True


def _entry(field: Field, start: Box, lying: Box, dx: float, dy: float, obstacle: Box) -> float:
    slack = field.numbers.slack
    share = entry(lying, dx, dy, obstacle, slack)
    if share == 0.0:  # an overlap that is already there may stay, but not grow
        share = entry(lying, dx, dy, obstacle, max(slack, EPSILON - separation(start, obstacle)))
    return share


def _room(at: float, speed: float, extent: float, size: float) -> float:
    if math.fabs(speed) < EPSILON:
        return math.inf
    return ((size - at if speed > 0.0 else at) - extent - MARGIN) / math.fabs(speed)
