"""What the schema cannot say: whether a well-formed request could be a battle.

Each check yields its faults, so a sound request builds no sentence and a hopeless one stops early.
"""

import re
from itertools import chain, islice
from typing import Final

from msgspec import UNSET

from onus_solo.catalog.rosters import ROSTERS
from onus_solo.errors import ImpossibleRequest
from onus_solo.messages import say, speaking
from onus_solo.model.base import MAX_CARDS, MAX_COORDINATE, Side
from onus_solo.model.board import OTHER_SIDE, Board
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
from onus_solo.reading.board_checks import board_faults, crossed_ranges
from onus_solo.reading.deck_checks import held_card_faults, own_deck_faults, unknown_card
from onus_solo.reading.faults import (
    MAX_FAULTS,
    listed,
    quoted,
    unit_label,
)
from onus_solo.reading.keywords import card_ids
from onus_solo.reading.references import Faults, Units, fault_at, reference_faults

IN_POWERS_OF_TEN: Final = re.compile(r"-?[0-9]([.,][0-9]+)?[eE]\+[0-9]+")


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
    if faults := list(islice(chain(held_card_faults(request), _seed(state.seed)), MAX_FAULTS)):
        raise ImpossibleRequest(faults)


def check_pool(pool: list[PoolCard]) -> None:
    """The same for a pool alone."""
    if faults := list(islice(_pool(pool), MAX_FAULTS)):
        raise ImpossibleRequest(faults)


def _request_faults(request: Request, need_positions: bool) -> Faults:
    board = request.board
    units = {unit.id: unit for unit in board.units}
    yield from board_faults(board, units, need_positions)
    if request.rules.cards is not UNSET:
        yield from own_deck_faults(request.rules.cards)
    yield from held_card_faults(request)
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


def _seed(seed: object) -> Faults:
    if isinstance(seed, str) and IN_POWERS_OF_TEN.fullmatch(seed):
        detail = say("impossible.rounded_seed", seed=quoted(seed))
        yield fault_at("state/seed", f"{detail} {say('habit.rounded_seed')}")


def _overrides(table: Table, units: Units) -> Faults:
    for index, card in enumerate(table.cards):
        if card.order is UNSET and card.event is UNSET and card.usable is UNSET:
            yield fault_at(f"table/cards/{index}", say("deck.blank_card"))
    for index, fact in enumerate(table.facts):
        yield from _fact(f"table/facts/{index}", fact, units)
    for index, forbid in enumerate(table.forbid):
        yield from reference_faults(f"table/forbid/{index}/unit", forbid.unit, "ai", units)
        if forbid.target is not UNSET:
            yield from reference_faults(
                f"table/forbid/{index}/target", forbid.target, "player", units
            )


def _fact(place: str, fact: Fact, units: Units) -> Faults:
    wants_units = fact.name in UNIT_LIST_FACTS
    if wants_units != isinstance(fact.value, list):
        key = "impossible.fact_of_units" if wants_units else "impossible.fact_of_truth"
        yield fault_at(f"{place}/value", say(key, name=fact.name))
    elif isinstance(fact.value, list):
        # A stampede scares the animals of both sides.
        side: Side | None = None if fact.name == "stampede_units" else "ai"
        for n, unit_id in enumerate(fact.value):
            yield from reference_faults(f"{place}/value/{n}", unit_id, side, units)
    if fact.unit is not UNSET:
        yield from reference_faults(f"{place}/unit", fact.unit, "ai", units)
    if fact.target is not UNSET:
        yield from reference_faults(f"{place}/target", fact.target, "player", units)


def _actor(place: str, unit_id: str, side: Side | None, units: Units) -> Faults:
    """A reference to a unit that must be on the table."""
    yield from reference_faults(place, unit_id, side, units)
    unit = units.get(unit_id)
    if unit and not unit.on_table:
        detail = say("of_unit.gone" if unit.is_lost else "of_unit.to_come")
        yield fault_at(place, f"{unit_label(unit.id, unit.name)}: {detail}")


def _combat(request: EventRequest, units: Units) -> Faults:
    combat = request.combat
    yield from _actor("combat/unit", combat.unit, "ai", units)
    yield from _actor("combat/enemy", combat.enemy, "player", units)
    if combat.range is not UNSET and combat.kind == "melee":
        yield fault_at("combat/range", say("impossible.range_in_melee"))
    events = card_ids(request.rules)[1]
    if combat.event is not UNSET and combat.event not in events:
        yield unknown_card("combat/event", "event", combat.event, events)


def _move(move: Move, units: Units) -> Faults:
    yield from _actor("move/unit", move.unit, None, units)
    if move.flee == (move.to is not UNSET or move.charge is not UNSET):
        yield fault_at("move", say("impossible.unclear_move"))
    if move.charge is not UNSET:
        other_side = OTHER_SIDE[units[move.unit].side] if move.unit in units else None
        yield from _actor("move/charge", move.charge, other_side, units)
    if move.to is not UNSET and max(abs(move.to.x), abs(move.to.y)) > MAX_COORDINATE:
        yield fault_at("move/to", say("impossible.far_move", most=MAX_COORDINATE))


def _setup(request: SetupRequest) -> Faults:
    sides = {unit.side for unit in request.board.units if unit.on_table}
    if "player" not in sides:
        yield fault_at("board/units", say("muster.no_player"))
    if request.pool is not UNSET and request.roster is not UNSET:
        yield fault_at("roster", say("muster.both"))
    if request.pool is UNSET and request.roster is UNSET and "ai" not in sides:
        yield fault_at("pool", say("muster.neither", rosters=listed(map(quoted, ROSTERS))))
    if request.roster is not UNSET and request.roster not in ROSTERS:
        rosters = listed(map(quoted, ROSTERS))
        yield fault_at(
            "roster", say("muster.no_roster", id=quoted(request.roster), rosters=rosters)
        )
    yield from _pool(request.pool or [])


def _pool(pool: list[PoolCard]) -> Faults:
    size = sum(card.copies for card in pool)
    if size > MAX_CARDS:
        yield fault_at("pool", say("muster.large_pool", count=size, most=MAX_CARDS))
    for index, card in enumerate(pool):
        if card.ranged is not UNSET and card.ranged.short > card.ranged.long:
            label = say("word.pool_card", name=quoted(card.name) if card.name else index)
            yield fault_at(f"pool/{index}/ranged/short", f"{label}: {crossed_ranges(card.ranged)}")
