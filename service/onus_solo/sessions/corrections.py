"""The player's corrections. Each gives the battle afterwards, or refuses one that can't be."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import UNSET, Struct
from msgspec.structs import asdict, replace

from onus_solo import engine
from onus_solo.catalog.cards import catalog_for
from onus_solo.errors import ImpossibleRequest
from onus_solo.game.boards import disengaged, forgetting
from onus_solo.messages import language, say
from onus_solo.model.board import Board, Unit
from onus_solo.model.decisions import Notice
from onus_solo.model.problems import Fault
from onus_solo.model.rules import Rules
from onus_solo.model.sessions import Battle, GameDetails, Wounds
from onus_solo.reading.checks import check_board
from onus_solo.reading.faults import quoted, suggestion
from onus_solo.sessions.errors import UnknownUnit
from onus_solo.sessions.game import with_units
from onus_solo.sessions.rereading import reread
from onus_solo.wording.voice import Voice

Corrected = tuple[Battle, list[Notice]]


def patch_details(battle: Battle, patch: Struct) -> Corrected:
    merged = _merged(msgspec.to_builtins(battle.details), msgspec.to_builtins(patch))
    return replace(battle, **asdict(reread(merged, GameDetails)), corrected=True), []


def add_unit(battle: Battle, unit: Unit) -> Corrected:
    board = replace(battle.board, units=[*battle.board.units, unit])
    with _body_at(f"#/board/units/{len(battle.board.units)}"):
        check_board(board, battle.rules)
        _refuse_a_new_heap(battle, board, battle.rules)
    spoils_the_map = battle.board.has_positions and not board.has_positions
    warnings = (
        [Notice(code="no_position", text=say("game.no_position"), pointer="#/at")]
        if spoils_the_map and battle.board.units
        else []
    )
    return replace(battle, board=board, corrected=True), warnings


def remove_unit(battle: Battle, unit_id: str) -> Corrected:
    units = [forgetting(unit, unit_id) for unit in battle.board.units]
    del units[_index_of(battle.board, unit_id)]
    return replace(battle, board=replace(battle.board, units=units), corrected=True), []


def patch_unit(battle: Battle, unit_id: str, patch: Struct) -> Corrected:
    index = _index_of(battle.board, unit_id)
    changes = msgspec.to_builtins(patch)
    unit = reread(_merged(msgspec.to_builtins(battle.board.units[index]), changes), Unit)
    if unit.id != unit_id:
        detail = say("game.patched_id")
        raise ImpossibleRequest([Fault(pointer="#/id", detail=detail)])
    units = [
        unit if other.id == unit_id else _following(other, unit, changes)
        for other in battle.board.units
    ]
    board = replace(battle.board, units=units)
    with _body_at(f"#/board/units/{index}"):
        check_board(board, battle.rules)
        if changes.keys() & {"at", "size", "engaged_with"}:  # a casualty is never refused
            _refuse_a_new_heap(battle, board, battle.rules)
    return replace(battle, board=board, corrected=True), []


def add_wounds(battle: Battle, unit_id: str, wounds: Wounds) -> Corrected:
    """It needs no revision: two devices that each add one have added two."""
    unit = battle.board.units[_index_of(battle.board, unit_id)]
    wanted = min(unit.wounds, unit.life) + wounds.add
    wounded = replace(unit, wounds=min(max(wanted, 0), unit.life))
    battle = replace(battle, board=with_units(battle.board, [wounded]), corrected=True)
    if wounded.wounds == wanted:
        return battle, []
    name = Voice(language(), battle.board).name(unit_id)
    text = say("game.wounds_cut", unit=name, wounds=wounded.wounds, life=unit.life)
    return battle, [Notice(code="wounds_cut", text=text, pointer="#/add")]


def patch_rules(battle: Battle, patch: Struct) -> Corrected:
    merged = _merged(msgspec.to_builtins(battle.rules), msgspec.to_builtins(patch))
    return put_rules(battle, reread(merged, Rules))


def put_board(battle: Battle, board: Board) -> Corrected:
    with _body_at("#/board"):
        check_board(board, battle.rules)
        _refuse_a_new_heap(battle, board, battle.rules)
    return replace(battle, board=board, corrected=True), []


def put_rules(battle: Battle, rules: Rules) -> Corrected:
    with _body_at("#/rules"):
        check_board(battle.board, rules)
        _refuse_a_new_heap(battle, battle.board, rules)
    corrected = replace(battle, rules=rules, corrected=True)
    if _keeps_its_deck(battle, rules):
        return corrected, []
    # Refusing the cards that no longer fit would tell the player what the AI holds.
    state = replace(battle.state, hand=[], deck=UNSET, discard=[])
    return replace(corrected, state=state), [
        Notice(code="new_deck", text=say("game.new_deck"), pointer="#/cards")
    ]


def _refuse_a_new_heap(battle: Battle, board: Board, rules: Rules) -> None:
    """A game that has one already takes any correction, since it may need several."""
    heap = engine.find_heap(board, rules)
    if heap and not engine.find_heap(battle.board, battle.rules):
        raise engine.Heap([heap])


def _index_of(board: Board, unit_id: str) -> int:
    ids = [unit.id for unit in board.units]
    if unit_id not in ids:
        raise UnknownUnit(say("game.no_unit", id=quoted(unit_id)) + suggestion(unit_id, ids))
    return ids.index(unit_id)


def _keeps_its_deck(battle: Battle, rules: Rules) -> bool:
    """A card is its two ids: with another name or effect, it is still the one that was dealt."""
    old, new, state = catalog_for(battle.rules), catalog_for(rules), battle.state
    # A card that the player reported may be one of which the deck lists no copy.
    return Counter(old.deck) == Counter(new.deck) and all(
        card.order in new.orders and (card.event is UNSET or card.event in new.events)
        for card in (*state.hand, *(state.deck or []), *state.discard)
    )


def _merged(whole: Any, patch: Any) -> Any:
    """RFC 7396."""
    if not isinstance(patch, dict):
        return patch
    merged = dict(whole) if isinstance(whole, dict) else {}
    for name, value in patch.items():
        if value is None:
            merged.pop(name, None)
        else:
            merged[name] = _merged(merged.get(name), value)
    return merged


def _following(other: Unit, patched: Unit, changes: dict[str, Any]) -> Unit:
    """What a patch means for another unit: engagements end on both, and there is one General."""
    if changes.get("general") and other.side == patched.side:
        other = replace(other, general=False)
    if "engaged_with" in changes and all(e.unit != other.id for e in patched.engaged_with):
        other = disengaged(other, [patched.id])
    return other


@contextmanager
def _body_at(place: str) -> Iterator[None]:
    """The checks point into a whole request, of which the client sent only this part."""
    try:
        yield
    except ImpossibleRequest as error:
        raise ImpossibleRequest([_within(place, fault) for fault in error.faults]) from None


def _within(place: str, fault: Fault) -> Fault:
    inside = fault.pointer.startswith(place + "/")
    return replace(fault, pointer="#" + fault.pointer.removeprefix(place) if inside else "#")
