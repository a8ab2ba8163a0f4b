"""What the schema cannot say: whether a well-formed request could be a battle.

Each check yields its faults, so a sound request builds no sentence and a hopeless one stops early.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain, islice
from typing import Final

from msgspec import UNSET

from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rosters import ROSTERS
from onus_solo.errors import ImpossibleRequest
from onus_solo.messages import say, speaking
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
    State,
    Table,
)
from onus_solo.model.rules import Rules
from onus_solo.reading.faults import (
    MAX_FAULTS,
    listed,
    quoted,
    suggestion,
    unit_label,
)
from onus_solo.reading.keywords import card_ids, piles

MAX_COORDINATE: Final = 10_000
FEET_EFFECTS: Final = ("activate", "forced_march", "stampede")
IN_POWERS_OF_TEN: Final = re.compile(r"-?[0-9]([.,][0-9]+)?[eE]\+[0-9]+")
OWNER: Final[dict[Side, str]] = {"ai": "impossible.the_ais", "player": "impossible.the_players"}

Faults = Iterator[Fault]
Units = dict[str, Unit]


def check_request(request: Request, *, need_positions: bool = False) -> None:
    """Raises `ImpossibleRequest` with all that is wrong, in the request's `lang` if it has one."""
    if next(_request_faults(request, need_positions), None):  # a sound one needs no language
        with speaking(request.lang):
            faults = islice(_request_faults(request, need_positions), MAX_FAULTS)
            raise ImpossibleRequest(list(faults))


def check_board(board: Board, rules: Rules) -> None:
    """The same for a board and its rules alone; pointers are those of a request."""
    check_request(Request(board=board, rules=rules))


def check_state(state: State, rules: Rules) -> None:
    """The same for a state alone, under rules that have been checked."""
    request = Request(board=Board(units=[]), state=state, rules=rules)
    if faults := list(islice(chain(_action_cards(request), _seed(state.seed)), MAX_FAULTS)):
        raise ImpossibleRequest(faults)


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
            key = "impossible.wide_table" if field == "width" else "impossible.deep_table"
            yield _fault(f"board/{field}", say(key, length=length, most=MAX_TABLE_UD))


def _armies(board: Board, units: Units) -> Faults:
    if len(units) < len(board.units):
        for index, first in _repeats([unit.id for unit in board.units]):
            yield _unit_fault(index, board.units[index], "id", say("of_unit.same_id", index=first))
    if len(board.units) > MAX_UNITS_A_SIDE:
        for side, owner in OWNER.items():
            count = sum(unit.side == side for unit in board.units)
            if count > MAX_UNITS_A_SIDE:
                yield _fault(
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
        if unit.general and unit.on_table and generals.setdefault(unit.side, unit) is not unit:
            other = quoted(generals[unit.side].id)
            detail = say("of_unit.second_general", owner=say(OWNER[unit.side]), other=other)
            yield _unit_fault(index, unit, "general", detail)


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
                detail = say("of_unit.no_place")
                yield _unit_fault(index, unit, "at", detail)
        elif not (0 <= at.x <= width and 0 <= at.y <= depth) and unit.on_table:
            detail = say(
                "of_unit.outside", x=at.x, y=at.y, width=width, depth=depth, unit=board.length_unit
            )
            yield _unit_fault(index, unit, "at", detail)


def _unit_cards(board: Board, units: Units) -> Faults:
    for index, unit in enumerate(board.units):
        if unit.ranged is not UNSET and unit.ranged.short > unit.ranged.long:
            yield _unit_fault(index, unit, "ranged/short", _crossed(unit.ranged))
        if unit.size is not UNSET:
            for field, length in (("width", unit.size.width), ("depth", unit.size.depth)):
                if not MIN_CARD_UD <= length / board.per_ud <= MAX_CARD_UD:
                    key = "of_unit.width" if field == "width" else "of_unit.depth"
                    detail = say(
                        key, length=length / board.per_ud, least=MIN_CARD_UD, most=MAX_CARD_UD
                    )
                    yield _unit_fault(index, unit, f"size/{field}", detail)
        if unit.engaged_with:
            for n, engagement in enumerate(unit.engaged_with):
                if problem := _misnamed(engagement.unit, OTHER_SIDE[unit.side], units):
                    detail = say("of_unit.engaged", problem=problem)
                    yield _unit_fault(index, unit, f"engaged_with/{n}/unit", detail)
        # One that is off the list passes: a client that drops the dead may not know this field.
        if unit.charged and unit.charged in units and units[unit.charged].side == unit.side:
            detail = say("of_unit.charged", id=quoted(unit.charged))
            yield _unit_fault(index, unit, "charged", detail)


def _crossed(ranged: Ranged) -> str:
    return say("of_unit.ranges", short=ranged.short, long=ranged.long)


def _misnamed(unit_id: str, side: Side | None, units: Units) -> str | None:
    """Why this id does not name a unit of that side (or of any, for `None`)."""
    unit = units.get(unit_id)
    if unit is None:
        return say("impossible.no_such_unit", id=quoted(unit_id))
    if side and unit.side != side:
        return say("impossible.wrong_side", id=quoted(unit_id), owner=say(OWNER[unit.side]))
    return None


def _reference(place: str, unit_id: str, side: Side | None, units: Units) -> Faults:
    if problem := _misnamed(unit_id, side, units):
        wanted = (
            say("impossible.a_unit_of", owner=say(OWNER[side]))
            if side
            else say("impossible.a_unit")
        )
        field = re.sub(r"/([0-9]+)", r"[\1]", place).replace("/", ".")
        detail = say("impossible.wrong_reference", field=field, wanted=wanted, problem=problem)
        yield _fault(place, detail)


def _own_deck(cards: CardSet) -> Faults:
    halves = {"order": [o.id for o in cards.orders], "event": [e.id for e in cards.events]}
    for half, ids in halves.items():
        for index, first in _repeats(ids):
            key = "deck.same_order" if half == "order" else "deck.same_event"
            detail = say(key, index=first, id=quoted(ids[index]))
            yield _fault(f"rules/cards/{half}s/{index}/id", detail)
    size = sum(order.copies for order in cards.orders)
    if not 1 <= size <= MAX_CARDS:
        yield _fault("rules/cards/orders", say("deck.size", count=size, most=MAX_CARDS))
    events = set(halves["event"])
    for index, order in enumerate(cards.orders):
        place = f"rules/cards/orders/{index}"
        if (order.icon == "feet") != (order.effect in FEET_EFFECTS):
            feet = listed(FEET_EFFECTS, "and")
            detail = say(
                "deck.icon", id=quoted(order.id), icon=order.icon, effect=order.effect, effects=feet
            )
            yield _fault(f"{place}/icon", detail)
        for n, event in enumerate(order.events):
            if event not in events:
                yield _unknown_card(f"{place}/events/{n}", "event", event, events)


def _unknown_card(place: str, half: str, name: str, known: Collection[str]) -> Fault:
    key = "deck.no_order" if half == "order" else "deck.no_event"
    return _fault(place, say(key, id=quoted(name)) + suggestion(name, known))


def _action_cards(request: Request) -> Faults:
    orders, events = card_ids(request.rules)
    state = request.state
    held = len(state.hand) + _deck_size(request) + len(state.discard)
    if held > MAX_CARDS:
        yield _fault("state", say("deck.held", count=held, most=MAX_CARDS))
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
        detail = say("impossible.rounded_seed", seed=quoted(seed))
        yield _fault("state/seed", f"{detail} {say('habit.rounded_seed')}")


def _overrides(table: Table, units: Units) -> Faults:
    for index, card in enumerate(table.cards):
        if card.order is UNSET and card.event is UNSET and card.usable is UNSET:
            yield _fault(f"table/cards/{index}", say("deck.blank_card"))
    for index, fact in enumerate(table.facts):
        yield from _fact(f"table/facts/{index}", fact, units)
    for index, forbid in enumerate(table.forbid):
        yield from _reference(f"table/forbid/{index}/unit", forbid.unit, "ai", units)
        if forbid.target is not UNSET:
            yield from _reference(f"table/forbid/{index}/target", forbid.target, "player", units)


def _fact(place: str, fact: Fact, units: Units) -> Faults:
    wants_units = fact.name in UNIT_LIST_FACTS
    if wants_units != isinstance(fact.value, list):
        key = "impossible.fact_of_units" if wants_units else "impossible.fact_of_truth"
        yield _fault(f"{place}/value", say(key, name=fact.name))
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
        yield _fault(place, f"{unit_label(unit.id, unit.name)}: {say('of_unit.gone')}")


def _combat(request: EventRequest, units: Units) -> Faults:
    combat = request.combat
    yield from _actor("combat/unit", combat.unit, "ai", units)
    yield from _actor("combat/enemy", combat.enemy, "player", units)
    if combat.range is not UNSET and combat.kind == "melee":
        yield _fault("combat/range", say("impossible.range_in_melee"))
    events = card_ids(request.rules)[1]
    if combat.event is not UNSET and combat.event not in events:
        yield _unknown_card("combat/event", "event", combat.event, events)


def _move(move: Move, units: Units) -> Faults:
    yield from _actor("move/unit", move.unit, None, units)
    if move.flee == (move.to is not UNSET or move.charge is not UNSET):
        yield _fault("move", say("impossible.unclear_move"))
    if move.charge is not UNSET:
        other_side = OTHER_SIDE[units[move.unit].side] if move.unit in units else None
        yield from _actor("move/charge", move.charge, other_side, units)
    if move.to is not UNSET and max(abs(move.to.x), abs(move.to.y)) > MAX_COORDINATE:
        yield _fault("move/to", say("impossible.far_move", most=MAX_COORDINATE))


def _setup(request: SetupRequest) -> Faults:
    sides = {unit.side for unit in request.board.units if unit.on_table}
    if "player" not in sides:
        yield _fault("board/units", say("muster.no_player"))
    if request.pool is not UNSET and request.roster is not UNSET:
        yield _fault("roster", say("muster.both"))
    if request.pool is UNSET and request.roster is UNSET and "ai" not in sides:
        yield _fault("pool", say("muster.neither", rosters=listed(map(quoted, ROSTERS))))
    if request.roster is not UNSET and request.roster not in ROSTERS:
        rosters = listed(map(quoted, ROSTERS))
        yield _fault("roster", say("muster.no_roster", id=quoted(request.roster), rosters=rosters))
    yield from _pool(request.pool or [])


def _pool(pool: list[PoolCard]) -> Faults:
    size = sum(card.copies for card in pool)
    if size > MAX_CARDS:
        yield _fault("pool", say("muster.large_pool", count=size, most=MAX_CARDS))
    for index, card in enumerate(pool):
        if card.ranged is not UNSET and card.ranged.short > card.ranged.long:
            label = say("word.pool_card", name=quoted(card.name) if card.name else index)
            yield _fault(f"pool/{index}/ranged/short", f"{label}: {_crossed(card.ranged)}")
