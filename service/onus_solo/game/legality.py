"""Whether the base game allows a move, a charge or a shot, for either side. A refusal says why.

The searches keep a margin inside every limit. These judge a player's own move to the letter.
"""

import math
from typing import Final

from onus_solo.game.charges import Charges, SquaredUp, may_reach
from onus_solo.game.combat import awaits_the_charge
from onus_solo.game.features import Feature
from onus_solo.game.moves import FULL, NO_LINES, NONE, REDUCED, SIGHT_MARGIN, Move, Mover, stay
from onus_solo.game.numbers import EPSILON, MARGIN
from onus_solo.game.position import Position
from onus_solo.game.sight import is_long_range, line_of_fire, screen_between
from onus_solo.game.units import Contact, Missile, Unit
from onus_solo.geometry.angles import bearing, clamp, direction, turn_between
from onus_solo.geometry.box import Box, box_at
from onus_solo.geometry.gaps import distance_to_segment, gap, separation
from onus_solo.geometry.sweeps import NEVER, crosses, entry

# Facings that differ by no more than this are the same.
DEGREES_ALIKE: Final = 0.1
# Only in a heap of cards does the search for a narrow opening come to this. It then gives up.
MOST_WORK: Final = 10_000_000


class Illegal(Exception):
    """`why` names the sentence, which may speak of an `other`, a `measure` and its `limit`."""

    def __init__(
        self,
        rule: str,
        why: str,
        other: Unit | Feature | None = None,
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
            _check_not_slowed(mover, end, mover.reduced)
            raise Illegal("base.arc", "turn", None, _turn(start, end), mover.reduced)
    _check_room(mover, end, None)
    for enemy in position.enemies_touching(unit, end):
        raise Illegal("base.contact", "contact", enemy)
    return Move(start, end, kind)


def check_charge(position: Position, unit: Unit, target: Unit, end: Box, allowance: float) -> Move:
    """A charge to a given spot. It is a full move where it can be."""
    _check_may_charge(unit)
    _check_squared_up(position, unit, target, end)
    return _charging_move(_to_the_letter(position, unit, allowance), target, end)


def find_charge(position: Position, unit: Unit, target: Unit, allowance: float) -> Move:
    """The charge that shares the most edge. With none, the refusal is that of the nearest spot."""
    _check_may_charge(unit)
    charges = Charges(Mover(position, unit, allowance, NO_LINES), target, target.box)
    if may_reach(position, unit, target.box, allowance):
        usual = charges.take()
        move = None if usual is None else _charge_to(charges, usual.end)
        if move is None:
            move = _narrow_charge(charges, 0.0, charges.limit, _deepest_overlap(charges))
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


def check_melee(position: Position, unit: Unit, enemy: Unit) -> Contact:
    contact = unit.contact_with(enemy)
    if contact is not None:
        return contact
    if unit.card.at and enemy.card.at:
        for other in position.by_id.values():
            if not other.card.at:
                raise Illegal("combat.melee", "unplaced", other)
    raise Illegal("combat.melee", "not_engaged", enemy)


def check_missile(unit: Unit) -> Missile:
    if unit.missile is None:
        raise Illegal("base.shot", "no_missile")
    _check_not_fleeing(unit)
    return unit.missile


def check_shot(position: Position, unit: Unit, target: Unit) -> bool:
    """A shot from where the unit stands. True if it is at long range."""
    missile = check_missile(unit)
    if not position.has_positions:
        raise Illegal("base.shot", "no_range")
    if unit.is_engaged:
        raise Illegal("base.shot", "engaged_shooter", unit.contacts[0].enemy)
    if target.is_engaged:
        raise Illegal("base.shot", "engaged_target", target)
    apart = gap(unit.box, target.box)
    if apart > missile.long + position.numbers.tolerance:
        raise Illegal("base.shot", "range", target, apart, missile.long)
    has_usual_line = line_of_fire(position, unit, unit.box, target, target.box) is not None
    if not has_usual_line and not _has_narrow_line(position, unit, target):
        screen = screen_between(position, unit, target)
        if screen is not None:
            raise Illegal("terrain.sight", "screened", screen)
        raise Illegal("base.shot", "sight", target)
    return is_long_range(position, unit, unit.box, target.box)


def _to_the_letter(position: Position, unit: Unit, allowance: float) -> Mover:
    mover = Mover(position, unit, allowance, NO_LINES)
    mover.slack = position.numbers.overlap + EPSILON
    mover.leeway = position.numbers.tolerance
    _let_graze(mover, mover.slack)
    return mover


def _let_graze(mover: Mover, depth: float) -> None:
    barriers = mover.barriers()
    if barriers is not None:
        barriers.graze = depth


def _charge_to(charges: Charges, end: Box) -> Move | None:
    mover = charges.mover
    try:
        return check_charge(mover.position, mover.unit, charges.target, end, mover.allowance)
    except Illegal:
        return None


def _deepest_overlap(charges: Charges) -> float:
    """One that is already there may stay."""
    start = charges.mover.start
    return max([0.0, *[-separation(start, other.box) for other in charges.obstacles()]])


def _narrow_charge(charges: Charges, offset: float, spread: float, overlap: float) -> Move | None:
    """One within `spread` of an offset, in a gap that the AI's search steps over.

    A spot that is refused even with every limit eased by `spread` rules out the whole stretch.
    """
    mover, end = charges.mover, charges.squared.at(offset)
    eased = _to_the_letter(mover.position, mover.unit, mover.allowance)
    eased.slack = max(eased.slack, overlap)
    # A card that points along its path swings as the path does.
    swing = end.radius * spread / max(mover.start.distance_to(end) - spread, spread, MARGIN)
    eased.slack, eased.leeway = eased.slack + spread + swing, eased.leeway + spread
    _let_graze(eased, mover.numbers.overlap + spread + swing)
    try:
        _charging_move(eased, charges.target, end)
    except Illegal:
        return None
    move = _charge_to(charges, end)
    if move is not None or spread < MARGIN or mover.position.nearby.work > MOST_WORK:
        return move
    outwards = math.copysign(spread / 2.0, offset)
    move = _narrow_charge(charges, offset - outwards, spread / 2.0, overlap)
    return move or _narrow_charge(charges, offset + outwards, spread / 2.0, overlap)


def _charging_move(mover: Mover, target: Unit, end: Box) -> Move:
    is_full = mover.is_within(end, mover.allowance) and mover.is_within_arc(end.x, end.y)
    if not is_full and not mover.is_within(end, mover.reduced):
        _check_full_move(mover, end)
    _check_room(mover, end, target)
    return Move(mover.start, end, FULL if is_full else REDUCED)


def _has_narrow_line(position: Position, unit: Unit, target: Unit) -> bool:
    """The AI aims at six points. This looks between each two corners that lie within the arc."""
    box, arc = unit.box, position.numbers.rules.shooting_arc
    x, y = box.point(0.0, box.half_depth)
    eye, seen = box_at(x, y, 0.0, 0.0, 0.0), target.box
    near = position.nearby.along(x, y, seen.x - x, seen.y - y, seen.radius)
    screens = [other.box for other in near if other is not unit and other is not target]
    slants = _corner_slants(box, seen, 0.0)
    for screen in screens:
        slants += _corner_slants(box, screen, SIGHT_MARGIN)
    terrain = position.terrain
    for feature in terrain.along(terrain.screens, x, y, seen.x - x, seen.y - y, seen.radius):
        slants += _slants_before(eye, box.facing, seen, feature)
    slants = [-arc, *sorted([slant for slant in slants if -arc < slant < arc]), arc]
    position.nearby.count_tests(len(slants))
    reach = eye.distance_to(seen) + seen.radius
    for index in range(1, len(slants)):
        ux, uy = direction(box.facing + (slants[index - 1] + slants[index]) / 2.0)
        share = entry(eye, ux * reach, uy * reach, seen, 0.0)
        dx, dy = ux * reach * share, uy * reach * share
        if share == NEVER or any(crosses(x, y, dx, dy, s, SIGHT_MARGIN) for s in screens):
            continue
        if terrain.screen(x, y, dx, dy, box, seen) is None:
            return True
    return False


def _slants_before(eye: Box, facing: float, seen: Box, feature: Feature) -> list[float]:
    """Those of the feature's corners that lie between the eye and the card."""
    dx, dy = seen.x - eye.x, seen.y - eye.y
    return [
        turn_between(facing, bearing(corner.x - eye.x, corner.y - eye.y))
        for corner in feature.region.vertices
        if distance_to_segment(corner.x - eye.x, corner.y - eye.y, dx, dy) <= seen.radius
    ]


def _corner_slants(shooter: Box, card: Box, margin: float) -> list[float]:
    """How far off a shooter's facing each corner of a card lies, seen from its front edge."""
    x, y = shooter.point(0.0, shooter.half_depth)
    across, along = card.half_width + margin, card.half_depth + margin
    corners = [card.point(a, b) for a in [-across, across] for b in [-along, along]]
    return [turn_between(shooter.facing, bearing(cx - x, cy - y)) for cx, cy in corners]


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
        _check_not_slowed(mover, end, mover.reduced)
        raise Illegal("base.leaving_melee", "leaving_melee", None, distance, mover.reduced)
    if not mover.is_within(end, mover.allowance):
        _check_not_slowed(mover, end, mover.allowance)
        raise Illegal("base.distance", "distance", None, distance, mover.allowance)
    if not mover.is_within_arc(end.x, end.y):
        _check_not_slowed(mover, end, mover.reduced)
        slant = math.fabs(turn_between(mover.start.facing, mover.start.bearing_to(end)))
        raise Illegal("base.arc", "slant", None, slant, mover.reduced)


def _check_not_slowed(mover: Mover, end: Box, stride: float) -> None:
    """For a move that takes more than `stride`: it names the ground, if only that is to blame."""
    if mover.start.distance_to(end) <= stride + max(mover.leeway, MARGIN):
        _check_not_barred(mover, end)
        raise Illegal("terrain.slow", "slowed", None, mover.terrain.cost(mover.start, end), stride)


def _check_not_barred(mover: Mover, end: Box) -> None:
    barriers = mover.barriers()
    barrier = None if barriers is None else barriers.in_the_way(end)
    if barriers is not None and barrier is not None:
        why = "further_in" if barrier in barriers.stood_in else "closed"
        raise Illegal("terrain.closed", why, barrier)


def _check_room(mover: Mover, end: Box, target: Unit | None) -> None:
    if not mover.is_on_table(end):
        raise Illegal("base.table_edge", "table_edge")
    near = mover.obstacles(end.x - mover.start.x, end.y - mover.start.y, 0.0)
    other = mover.in_the_way(end, [other for other in near if other is not target])
    if other is not None:
        raise Illegal("base.obstacle", "obstacle", other)
    _check_not_barred(mover, end)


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
        if separation(end, target.box) < -numbers.overlap - EPSILON:
            raise Illegal("base.obstacle", "obstacle", target)
        if position.are_in_contact(end, target.box):
            return
    raise Illegal("base.squaring_up", "not_flat", target)
