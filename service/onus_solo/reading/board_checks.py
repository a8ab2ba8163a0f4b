"""Whether a board could be a table: its armies, its terrain and its scenario's orders."""

from collections.abc import Iterator

from msgspec import UNSET

from onus_solo.game.boards import corners_of
from onus_solo.geometry.region import self_crossing
from onus_solo.messages import say
from onus_solo.model.base import MAX_TABLE_UD, MAX_UNITS_A_SIDE, Side
from onus_solo.model.board import (
    MAX_CARD_UD,
    MIN_CARD_UD,
    OTHER_SIDE,
    Board,
    Ranged,
    StandingOrder,
    Unit,
)
from onus_solo.model.terrain import Location
from onus_solo.reading.faults import quoted, suggestion
from onus_solo.reading.references import (
    OWNER,
    Faults,
    Units,
    fault_at,
    misnamed,
    repeats,
    unit_fault,
)


def board_faults(board: Board, units: Units, need_positions: bool) -> Faults:
    yield from _table_size(board)
    yield from _armies(board, units)
    yield from _places(board, need_positions)
    yield from _unit_cards(board, units)
    yield from _standing_orders(board, units)
    if board.terrain:
        yield from _terrain(board)
    if board.objectives:
        yield from _objectives(board)


def _table_size(board: Board) -> Faults:
    for field, length in (("width", board.width_ud), ("depth", board.depth_ud)):
        if length > MAX_TABLE_UD:
            key = "impossible.wide_table" if field == "width" else "impossible.deep_table"
            yield fault_at(f"board/{field}", say(key, length=length, most=MAX_TABLE_UD))


def _armies(board: Board, units: Units) -> Faults:
    if len(units) < len(board.units):
        for index, first in repeats([unit.id for unit in board.units]):
            yield unit_fault(index, board.units[index], "id", say("of_unit.same_id", index=first))
    if len(board.units) > MAX_UNITS_A_SIDE:
        for side, owner in OWNER.items():
            count = sum(unit.side == side for unit in board.units)
            if count > MAX_UNITS_A_SIDE:
                yield fault_at(
                    "board/units",
                    say(
                        "impossible.large_army",
                        count=count,
                        owner=say(owner),
                        most=MAX_UNITS_A_SIDE,
                    ),
                )
    generals: dict[Side, Unit] = {}
    for index, unit in enumerate(board.units):
        if unit.general and not unit.is_lost and generals.setdefault(unit.side, unit) is not unit:
            other = quoted(generals[unit.side].id)
            detail = say("of_unit.second_general", owner=say(OWNER[unit.side]), other=other)
            yield unit_fault(index, unit, "general", detail)


def _places(board: Board, need_positions: bool) -> Faults:
    width, depth = board.size
    for index, unit in enumerate(board.units):
        at = unit.at
        if at is UNSET:
            if need_positions and unit.on_table:
                detail = say("of_unit.no_place")
                yield unit_fault(index, unit, "at", detail)
        elif not (0 <= at.x <= width and 0 <= at.y <= depth) and not unit.is_lost:
            detail = say(
                "of_unit.outside", x=at.x, y=at.y, width=width, depth=depth, unit=board.length_unit
            )
            yield unit_fault(index, unit, "at", detail)


def _unit_cards(board: Board, units: Units) -> Faults:
    for index, unit in enumerate(board.units):
        if unit.ranged is not UNSET and unit.ranged.short > unit.ranged.long:
            yield unit_fault(index, unit, "ranged/short", crossed_ranges(unit.ranged))
        if unit.size is not UNSET:
            for field, length in (("width", unit.size.width), ("depth", unit.size.depth)):
                if not MIN_CARD_UD <= length / board.per_ud <= MAX_CARD_UD:
                    key = "of_unit.width" if field == "width" else "of_unit.depth"
                    detail = say(
                        key, length=length / board.per_ud, least=MIN_CARD_UD, most=MAX_CARD_UD
                    )
                    yield unit_fault(index, unit, f"size/{field}", detail)
        if unit.engaged_with:
            for n, engagement in enumerate(unit.engaged_with):
                if problem := misnamed(engagement.unit, OTHER_SIDE[unit.side], units):
                    detail = say("of_unit.engaged", problem=problem)
                    yield unit_fault(index, unit, f"engaged_with/{n}/unit", detail)
        # One that is off the list passes: a client that drops the dead may not know this field.
        if unit.charged and unit.charged in units and units[unit.charged].side == unit.side:
            detail = say("of_unit.charged", id=quoted(unit.charged))
            yield unit_fault(index, unit, "charged", detail)


def crossed_ranges(ranged: Ranged) -> str:
    return say("of_unit.ranges", short=ranged.short, long=ranged.long)


def _terrain(board: Board) -> Faults:
    features, per_ud = board.terrain or [], board.per_ud
    for index, first in repeats([feature.id for feature in features]):
        detail = say("of_terrain.same_id", id=quoted(features[index].id), index=first)
        yield fault_at(f"board/terrain/{index}/id", detail)
    for index, feature in enumerate(features):
        corners, place = corners_of(feature, per_ud), f"board/terrain/{index}/outline"
        if len(corners) < 3:
            yield fault_at(place, say("of_terrain.flat", id=quoted(feature.id)))
        elif crossing := self_crossing(corners):
            one, other = (f"({at.x * per_ud:g}, {at.y * per_ud:g})" for at in crossing)
            yield fault_at(
                place, say("of_terrain.crossed", id=quoted(feature.id), one=one, other=other)
            )


def _objectives(board: Board) -> Faults:
    objectives = board.objectives or []
    for index, first in repeats([objective.id for objective in objectives]):
        detail = say("of_objective.same_id", id=quoted(objectives[index].id), index=first)
        yield fault_at(f"board/objectives/{index}/id", detail)
    for index, objective in enumerate(objectives):
        if problem := _off_the_table(board, objective.at):
            detail = say("of_objective.outside", id=quoted(objective.id), problem=problem)
            yield fault_at(f"board/objectives/{index}/at", detail)


def _off_the_table(board: Board, at: Location) -> str:
    width, depth = board.size
    if 0 <= at.x <= width and 0 <= at.y <= depth:
        return ""
    return say(
        "impossible.off_table", x=at.x, y=at.y, width=width, depth=depth, unit=board.length_unit
    )


def _standing_orders(board: Board, units: Units) -> Faults:
    for index, unit in enumerate(board.units):
        if unit.standing_orders:
            for n, order in enumerate(unit.standing_orders):
                for field, detail in _order_faults(board, unit, order, units):
                    yield unit_fault(index, unit, f"standing_orders/{n}/{field}", detail)


def _order_faults(
    board: Board, unit: Unit, order: StandingOrder, units: Units
) -> Iterator[tuple[str, str]]:
    """Each with its field."""
    if (order.do == "go") == (order.to is UNSET):
        yield "to", say("of_unit.order_to")
    elif isinstance(order.to, Location) and (problem := _off_the_table(board, order.to)):
        yield "to", say("of_unit.order_place", problem=problem)
    elif isinstance(order.to, str):
        known = [objective.id for objective in board.objectives or []]
        if order.to not in known:
            yield (
                "to",
                say("of_unit.no_objective", id=quoted(order.to)) + suggestion(order.to, known),
            )
    if order.targets and order.do != "attack":
        yield "targets", say("of_unit.order_targets")
    for n, target in enumerate(order.targets or []):
        if wrong := misnamed(target, OTHER_SIDE[unit.side], units):
            yield f"targets/{n}", say("of_unit.order_target", problem=wrong)
