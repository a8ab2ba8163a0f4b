"""What the schema cannot say: whether a well-formed request could be a battle.

Each check yields its faults, so a sound request builds no sentence and a hopeless one stops early.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import Final

from msgspec import UNSET

from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rosters import ROSTERS
from onus_solo.errors import ImpossibleRequest
from onus_solo.model.base import MAX_CARDS, MAX_TABLE_UD, MAX_UNITS_A_SIDE
from onus_solo.model.board import MAX_CARD_UD, MIN_CARD_UD, OTHER_SIDE, Board, Ranged, Side, Unit
from onus_solo.model.cards import CardSet
from onus_solo.model.problems import Fault
from onus_solo.model.requests import (
    UNIT_LIST_FACTS,
    EventRequest,
    Fact,
    Move,
    MoveRequest,
    OptionsRequest,
    PoolCard,
    Request,
    SetupRequest,
    Table,
)
from onus_solo.model.rules import Rules
from onus_solo.reading.faults import (
    MAX_FAULTS,
    ROUNDED_SEED,
    listed,
    quoted,
    suggestion,
    unit_label,
)
from onus_solo.reading.keywords import card_ids, piles

MAX_COORDINATE: Final = 10_000
FEET_EFFECTS: Final = ("activate", "forced_march", "stampede")
IN_POWERS_OF_TEN: Final = re.compile(r"-?[0-9]([.,][0-9]+)?[eE]\+[0-9]+")
OWNER: Final[dict[Side, str]] = {"ai": "the AI's", "player": "the player's"}

Faults = Iterator[Fault]
Units = dict[str, Unit]


def check_request(request: Request, *, need_positions: bool = False) -> None:
    """Raises `ImpossibleRequest` with all that is wrong."""
    if faults := list(islice(_request_faults(request, need_positions), MAX_FAULTS)):
        raise ImpossibleRequest(faults)


def check_board(board: Board, rules: Rules) -> None:
    """The same for a board and its rules alone; pointers are those of a request."""
    check_request(Request(board=board, rules=rules))


def check_pool(pool: list[PoolCard]) -> None:
    """The same for a pool alone."""
    if faults := list(islice(_pool(pool), MAX_FAULTS)):
        raise ImpossibleRequest(faults)


def _fault(place: str, detail: str) -> Fault:
    return Fault(pointer=f"#/{place}", detail=detail)


def _unit_fault(index: int, unit: Unit, field: str, detail: str) -> Fault:
    return _fault(f"board/units/{index}/{field}", f"{unit_label(unit.id, unit.name)}: {detail}")


def _request_faults(request: Request, need_positions: bool) -> Faults:
    board = request.board
    units = {unit.id: unit for unit in board.units}
    yield from _table_size(board)
    yield from _armies(board, units)
    yield from _places(board, need_positions)
    yield from _unit_cards(board, units)
    if request.rules.cards is not UNSET:
        yield from _own_deck(request.rules.cards)
    yield from _action_cards(request)
    yield from _seed(request.state.seed)
    yield from _overrides(request.table, units)
    if isinstance(request, EventRequest):
        yield from _combat(request, units)
    if isinstance(request, OptionsRequest):
        yield from _actor("unit", request.unit, None, units)
    if isinstance(request, MoveRequest):
        yield from _move(request.move, units)
    if isinstance(request, SetupRequest):
        yield from _setup(request)


def _table_size(board: Board) -> Faults:
    for field, length in (("width", board.width_ud), ("depth", board.depth_ud)):
        if length > MAX_TABLE_UD:
            yield _fault(
                f"board/{field}",
                f"The table's {field} is {length:g} UD, and the limit is {MAX_TABLE_UD}.",
            )


def _armies(board: Board, units: Units) -> Faults:
    if len(units) < len(board.units):
        for index, first in _repeats([unit.id for unit in board.units]):
            yield _unit_fault(
                index, board.units[index], "id", f"the unit at index {first} has the same id."
            )
    if len(board.units) > MAX_UNITS_A_SIDE:
        for side, owner in OWNER.items():
            count = sum(unit.side == side for unit in board.units)
            if count > MAX_UNITS_A_SIDE:
                yield _fault(
                    "board/units",
                    f"{count} units are {owner}, and the limit is {MAX_UNITS_A_SIDE} a side.",
                )
    generals: dict[Side, Unit] = {}
    for index, unit in enumerate(board.units):
        if unit.general and unit.on_table and generals.setdefault(unit.side, unit) is not unit:
            other = quoted(generals[unit.side].id)
            yield _unit_fault(
                index, unit, "general", f"{OWNER[unit.side]} General is already with {other}."
            )


def _repeats(ids: list[str]) -> Iterator[tuple[int, int]]:
    """The index of each id seen before, and where it was first seen."""
    first: dict[str, int] = {}
    for index, name in enumerate(ids):
        if first.setdefault(name, index) != index:
            yield index, first[name]


def _places(board: Board, need_positions: bool) -> Faults:
    width = board.width or board.width_ud * board.per_ud
    depth = board.depth or board.depth_ud * board.per_ud
    for index, unit in enumerate(board.units):
        at = unit.at
        if at is UNSET:
            if need_positions and unit.on_table:
                detail = "`at` is missing. To play without positions, use /v1/briefing."
                yield _unit_fault(index, unit, "at", detail)
        elif not (0 <= at.x <= width and 0 <= at.y <= depth) and unit.on_table:
            yield _unit_fault(
                index,
                unit,
                "at",
                f"its centre ({at.x:g}, {at.y:g}) is off the table, which is {width:g} by"
                f" {depth:g} {board.length_unit}. Check the board's size and `length_unit`,"
                ' or give it the `status` "gone".',
            )


def _unit_cards(board: Board, units: Units) -> Faults:
    for index, unit in enumerate(board.units):
        if unit.ranged is not UNSET and unit.ranged.short > unit.ranged.long:
            yield _unit_fault(index, unit, "ranged/short", _crossed(unit.ranged))
        if unit.size is not UNSET:
            for field, length in (("width", unit.size.width), ("depth", unit.size.depth)):
                if not MIN_CARD_UD <= length / board.per_ud <= MAX_CARD_UD:
                    yield _unit_fault(
                        index,
                        unit,
                        f"size/{field}",
                        f"its {field} is {length / board.per_ud:g} UD, and a card measures"
                        f" {MIN_CARD_UD:g} to {MAX_CARD_UD:g} UD.",
                    )
        if unit.engaged_with:
            for n, engagement in enumerate(unit.engaged_with):
                if problem := _misnamed(engagement.unit, OTHER_SIDE[unit.side], units):
                    detail = f"it must be engaged with an enemy, but {problem}"
                    yield _unit_fault(index, unit, f"engaged_with/{n}/unit", detail)
        # One that is off the list passes: a client that drops the dead may not know this field.
        if unit.charged and unit.charged in units and units[unit.charged].side == unit.side:
            detail = f"`charged` must name an enemy, but {quoted(unit.charged)} is on its own side."
            yield _unit_fault(index, unit, "charged", detail)


def _crossed(ranged: Ranged) -> str:
    return f"its short range ({ranged.short:g}) is more than its long range ({ranged.long:g})."


def _misnamed(unit_id: str, side: Side | None, units: Units) -> str | None:
    """Why this id does not name a unit of that side (or of any, for `None`)."""
    unit = units.get(unit_id)
    if unit is None:
        return f"the board has no unit {quoted(unit_id)}."
    if side and unit.side != side:
        return f"{quoted(unit_id)} is {OWNER[unit.side]} unit."
    return None


def _reference(place: str, unit_id: str, side: Side | None, units: Units) -> Faults:
    if problem := _misnamed(unit_id, side, units):
        wanted = f"one of {OWNER[side]} units" if side else "a unit"
        field = re.sub(r"/([0-9]+)", r"[\1]", place).replace("/", ".")
        yield _fault(place, f"`{field}` must name {wanted}, but {problem}")


def _own_deck(cards: CardSet) -> Faults:
    halves = {"order": [o.id for o in cards.orders], "event": [e.id for e in cards.events]}
    for half, ids in halves.items():
        for index, first in _repeats(ids):
            yield _fault(
                f"rules/cards/{half}s/{index}/id",
                f"The {half} at index {first} has the id {quoted(ids[index])} too.",
            )
    size = sum(order.copies for order in cards.orders)
    if not 1 <= size <= MAX_CARDS:
        yield _fault(
            "rules/cards/orders", f"The copies add up to {size}; a deck has 1 to {MAX_CARDS} cards."
        )
    events = set(halves["event"])
    for index, order in enumerate(cards.orders):
        place = f"rules/cards/orders/{index}"
        if (order.icon == "feet") != (order.effect in FEET_EFFECTS):
            yield _fault(
                f"{place}/icon",
                f"Order {quoted(order.id)} has the icon `{order.icon}` and the effect"
                f" `{order.effect}`. The icon is `feet` for {listed(FEET_EFFECTS, 'and')},"
                " and for no other effect.",
            )
        for n, event in enumerate(order.events):
            if event not in events:
                yield _unknown_card(f"{place}/events/{n}", "event", event, events)


def _unknown_card(place: str, half: str, name: str, known: Collection[str]) -> Fault:
    return _fault(place, f"The deck has no {half} {quoted(name)}.{suggestion(name, known)}")


def _action_cards(request: Request) -> Faults:
    orders, events = card_ids(request.rules)
    state = request.state
    held = len(state.hand) + _deck_size(request) + len(state.discard)
    if held > MAX_CARDS:
        yield _fault(
            "state", f"Hand, deck and discard hold {held} cards, and the limit is {MAX_CARDS}."
        )
    for (part, name), pile in piles(request).items():
        for n, card in enumerate(pile):
            if card.order not in orders and card.order is not UNSET:
                yield _unknown_card(f"{part}/{name}/{n}/order", "order", card.order, orders)
            if card.event not in events and card.event is not UNSET:
                yield _unknown_card(f"{part}/{name}/{n}/event", "event", card.event, events)


def _deck_size(request: Request) -> int:
    """Left out, the deck is every copy that is neither in the hand nor discarded."""
    state = request.state
    if state.deck is not UNSET:
        return len(state.deck)
    cards = request.rules.cards or BUILT_IN.card_set
    copies = Counter({order.id: order.copies for order in cards.orders})
    if copies.total() > MAX_CARDS:
        return 0  # a fault of its own
    return (copies - Counter(card.order for card in (*state.hand, *state.discard))).total()


def _seed(seed: object) -> Faults:
    if isinstance(seed, str) and IN_POWERS_OF_TEN.fullmatch(seed):
        yield _fault("state/seed", f"The seed {quoted(seed)} is a rounded number. {ROUNDED_SEED}")


def _overrides(table: Table, units: Units) -> Faults:
    for index, card in enumerate(table.cards):
        if card.order is UNSET and card.event is UNSET and card.usable is UNSET:
            yield _fault(
                f"table/cards/{index}", "A turned card needs `order`, `event` or `usable`."
            )
    for index, fact in enumerate(table.facts):
        yield from _fact(f"table/facts/{index}", fact, units)
    for index, forbid in enumerate(table.forbid):
        yield from _reference(f"table/forbid/{index}/unit", forbid.unit, "ai", units)
        if forbid.target is not UNSET:
            yield from _reference(f"table/forbid/{index}/target", forbid.target, "player", units)


def _fact(place: str, fact: Fact, units: Units) -> Faults:
    wants_units = fact.name in UNIT_LIST_FACTS
    if wants_units != isinstance(fact.value, list):
        wanted = "a list of unit ids" if wants_units else "true or false"
        yield _fault(f"{place}/value", f"The value of `{fact.name}` must be {wanted}.")
    elif isinstance(fact.value, list):
        # A stampede scares the animals of both sides.
        side: Side | None = None if fact.name == "stampede_units" else "ai"
        for n, unit_id in enumerate(fact.value):
            yield from _reference(f"{place}/value/{n}", unit_id, side, units)
    if fact.unit is not UNSET:
        yield from _reference(f"{place}/unit", fact.unit, "ai", units)
    if fact.target is not UNSET:
        yield from _reference(f"{place}/target", fact.target, "player", units)


def _actor(place: str, unit_id: str, side: Side | None, units: Units) -> Faults:
    """A reference to a unit that must be on the table."""
    yield from _reference(place, unit_id, side, units)
    unit = units.get(unit_id)
    if unit and not unit.on_table:
        yield _fault(place, f"{unit_label(unit.id, unit.name)}: it is off the table.")


def _combat(request: EventRequest, units: Units) -> Faults:
    combat = request.combat
    yield from _actor("combat/unit", combat.unit, "ai", units)
    yield from _actor("combat/enemy", combat.enemy, "player", units)
    if combat.range is not UNSET and combat.kind == "melee":
        yield _fault("combat/range", 'Only a shot has a `range`. Give it the `kind` "shooting".')
    events = card_ids(request.rules)[1]
    if combat.event is not UNSET and combat.event not in events:
        yield _unknown_card("combat/event", "event", combat.event, events)


def _move(move: Move, units: Units) -> Faults:
    yield from _actor("move/unit", move.unit, None, units)
    if move.flee == (move.to is not UNSET or move.charge is not UNSET):
        yield _fault(
            "move", "A move has a place to go `to`, an enemy to `charge`, or `flee` alone."
        )
    if move.charge is not UNSET:
        other_side = OTHER_SIDE[units[move.unit].side] if move.unit in units else None
        yield from _actor("move/charge", move.charge, other_side, units)
    if move.to is not UNSET and max(abs(move.to.x), abs(move.to.y)) > MAX_COORDINATE:
        yield _fault("move/to", f"`x` and `y` must be within {MAX_COORDINATE:,} of zero.")


def _setup(request: SetupRequest) -> Faults:
    sides = {unit.side for unit in request.board.units if unit.on_table}
    rosters = listed(f'"{name}"' for name in ROSTERS)
    if "player" not in sides:
        yield _fault("board/units", "The AI's army is matched to the player's: list your units.")
    if request.pool is not UNSET and request.roster is not UNSET:
        yield _fault("roster", "Give `pool` or `roster`, not both.")
    if request.pool is UNSET and request.roster is UNSET and "ai" not in sides:
        yield _fault("pool", f"Give the AI a `pool` of unit cards, or the `roster` {rosters}.")
    if request.roster is not UNSET and request.roster not in ROSTERS:
        yield _fault("roster", f"There is no roster {quoted(request.roster)}: choose {rosters}.")
    yield from _pool(request.pool or [])


def _pool(pool: list[PoolCard]) -> Faults:
    size = sum(card.copies for card in pool)
    if size > MAX_CARDS:
        yield _fault("pool", f"The copies add up to {size}, and the limit is {MAX_CARDS} cards.")
    for index, card in enumerate(pool):
        if card.ranged is not UNSET and card.ranged.short > card.ranged.long:
            label = f"Pool card {quoted(card.name) if card.name else index}"
            yield _fault(f"pool/{index}/ranged/short", f"{label}: {_crossed(card.ranged)}")
