"""Whether the base game allows a move, a charge or a shot, for either side. A refusal says why.

The searches keep a margin inside every limit. These judge a player's own move to the letter.
"""

import math
from typing import Final

from onus_solo.game.charges import Charges, SquaredUp, may_reach
from onus_solo.game.combat import awaits_the_charge
from onus_solo.game.moves import FULL, NO_LINES, NONE, REDUCED, Move, Mover, stay
from onus_solo.game.numbers import EPSILON, MARGIN
from onus_solo.game.position import Position
from onus_solo.game.sight import is_long_range, line_of_fire
from onus_solo.game.units import Contact, Missile, Unit
from onus_solo.geometry.angles import clamp, turn_between
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap, separation

# Facings that differ by no more than this are the same.
DEGREES_ALIKE: Final = 0.1


class Illegal(Exception):
    """`why` names the sentence, which may speak of an `other` unit, a `measure` and its `limit`."""

    def __init__(
        self,
        rule: str,
        why: str,
        other: Unit | None = None,
        measure: float = 0.0,
        limit: float = 0.0,
    ) -> None:
        super().__init__(rule, why)
        self.rule = rule
        self.why = why
        self.other = other
        self.measure = measure
        self.limit = limit


def check_move(position: Position, unit: Unit, end: Box, allowance: float) -> Move:
    """A move that is no charge, as the least kind of move that gets there."""
    _check_not_fleeing(unit)
    start = unit.box
    if start.distance_to(end) <= MARGIN and _turn(start, end) <= DEGREES_ALIKE:
        return stay(unit)
    mover = _to_the_letter(position, unit, allowance)
    kind = REDUCED if mover.is_within(end, mover.reduced) else FULL
    if kind == FULL:
        _check_full_move(mover, end)
        if _turn(start, end) > position.numbers.arc + DEGREES_ALIKE:
            raise Illegal("base.arc", "turn", None, _turn(start, end), mover.reduced)
    _check_room(mover, end, None)
    for enemy in position.enemies_touching(unit, end):
        raise Illegal("base.contact", "contact", enemy)
    return Move(start, end, kind)


def check_charge(position: Position, unit: Unit, target: Unit, end: Box, allowance: float) -> Move:
    """A charge to a given spot. It is a full move where it can be."""
    _check_may_charge(unit)
    _check_squared_up(position, unit, target, end)
    mover = _to_the_letter(position, unit, allowance)
    is_full = mover.is_within(end, allowance) and mover.is_within_arc(end.x, end.y)
    if not is_full and not mover.is_within(end, mover.reduced):
        _check_full_move(mover, end)
    _check_room(mover, end, target)
    return Move(unit.box, end, FULL if is_full else REDUCED)


def find_charge(position: Position, unit: Unit, target: Unit, allowance: float) -> Move:
    """The charge that shares the most edge. With none, the refusal is that of the nearest spot."""
    _check_may_charge(unit)
    charges = Charges(Mover(position, unit, allowance, NO_LINES), target, target.box)
    move = charges.take() if may_reach(position, unit, target.box, allowance) else None
    if move is not None:
        return move
    level = charges.squared.offset_of(unit.box.x, unit.box.y)
    nearest = charges.squared.at(clamp(level, -charges.limit, charges.limit))
    return check_charge(position, unit, target, nearest, allowance)


def make_move(position: Position, unit: Unit, move: Move, charged: Unit | None) -> None:
    """Carries out a move that has been checked, or that a search has found."""
    if move.kind != NONE:
        position.place(unit, move.end)
    if charged is not None and move.kind == FULL and awaits_the_charge(unit, charged):
        unit.charged = charged.id


def check_flight(unit: Unit) -> None:
    if not unit.is_fleeing:
        raise Illegal("base.flight", "not_fleeing")


def check_melee(unit: Unit, enemy: Unit) -> Contact:
    contact = unit.contact_with(enemy)
    if contact is None:
        raise Illegal("combat.melee", "not_engaged", enemy)
    return contact


def check_missile(unit: Unit) -> Missile:
    if unit.missile is None:
        raise Illegal("base.shot", "no_missile")
    return unit.missile


def check_shot(position: Position, unit: Unit, target: Unit) -> bool:
    """A shot from where the unit stands. True if it is at long range."""
    missile = check_missile(unit)
    if not position.has_positions:
        raise Illegal("base.shot", "no_range")
    _check_not_fleeing(unit)
    if unit.is_engaged:
        raise Illegal("base.shot", "engaged_shooter", unit.contacts[0].enemy)
    if target.is_engaged:
        raise Illegal("base.shot", "engaged_target", target)
    apart = gap(unit.box, target.box)
    if apart > missile.long + position.numbers.tolerance:
        raise Illegal("base.shot", "range", target, apart, missile.long)
    if line_of_fire(position, unit, unit.box, target, target.box) is None:
        raise Illegal("base.shot", "sight", target)
    return is_long_range(position, unit, unit.box, target.box)


def _to_the_letter(position: Position, unit: Unit, allowance: float) -> Mover:
    mover = Mover(position, unit, allowance, NO_LINES)
    mover.slack = position.numbers.overlap + EPSILON
    mover.leeway = position.numbers.tolerance
    return mover


def _turn(start: Box, end: Box) -> float:
    return math.fabs(turn_between(start.facing, end.facing))


def _check_not_fleeing(unit: Unit) -> None:
    if unit.is_fleeing:
        raise Illegal("base.flight", "fleeing")


def _check_may_charge(unit: Unit) -> None:
    _check_not_fleeing(unit)
    if not unit.is_unbroken:
        raise Illegal("base.charge", "broken")
    if unit.is_engaged:
        raise Illegal("base.charge", "engaged", unit.contacts[0].enemy)


def _check_full_move(mover: Mover, end: Box) -> None:
    distance = mover.start.distance_to(end)
    if mover.unit.is_engaged:
        raise Illegal("base.leaving_melee", "leaving_melee", None, distance, mover.reduced)
    if not mover.is_within(end, mover.allowance):
        raise Illegal("base.distance", "distance", None, distance, mover.allowance)
    if not mover.is_within_arc(end.x, end.y):
        slant = math.fabs(turn_between(mover.start.facing, mover.start.bearing_to(end)))
        raise Illegal("base.arc", "slant", None, slant, mover.reduced)


def _check_room(mover: Mover, end: Box, target: Unit | None) -> None:
    if not mover.is_on_table(end):
        raise Illegal("base.table_edge", "table_edge")
    near = mover.obstacles(end.x - mover.start.x, end.y - mover.start.y, 0.0)
    other = mover.in_the_way(end, [other for other in near if other is not target])
    if other is not None:
        raise Illegal("base.obstacle", "obstacle", other)


def _check_squared_up(position: Position, unit: Unit, target: Unit, end: Box) -> None:
    start, numbers = unit.box, position.numbers
    sides = [SquaredUp(start, target.box, side) for side in range(4)]
    furthest = max([squared.distance_of(start.x, start.y) for squared in sides])
    for squared in sides:
        is_flat = math.fabs(turn_between(end.facing, squared.facing)) <= DEGREES_ALIKE
        if not is_flat or math.fabs(squared.distance_of(end.x, end.y)) > numbers.tolerance:
            continue
        if squared.distance_of(start.x, start.y) < furthest - numbers.tolerance:
            raise Illegal("base.squaring_up", "wrong_side", target)
        offset = math.fabs(squared.offset_of(end.x, end.y))
        if offset > squared.widest_offset(numbers.section) + numbers.tolerance:
            raise Illegal("base.squaring_up", "little_edge", target, 0.0, numbers.section)
        is_clear = separation(end, target.box) >= -numbers.overlap - EPSILON
        if is_clear and position.are_in_contact(end, target.box):
            return
    raise Illegal("base.squaring_up", "not_flat", target)
