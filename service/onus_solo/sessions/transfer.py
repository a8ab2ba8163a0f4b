"""Games coming in, new or imported. An import is checked at every step of its history."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Final, NoReturn

import msgspec
from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from onus_solo.engine import refuse_heap
from onus_solo.errors import ImpossibleRequest, TooLarge
from onus_solo.game.arrivals import counting_from
from onus_solo.guide.notes import read_notes
from onus_solo.messages import say
from onus_solo.model.problems import Fault
from onus_solo.model.progress import Progress
from onus_solo.model.requests import Request
from onus_solo.model.rules import Rules
from onus_solo.model.sessions import (
    MAX_FIRST_REVISION,
    MAX_REVISION,
    MAX_STEPS,
    Asked,
    Battle,
    Decision,
    NewSession,
    SessionAnswer,
    Step,
    Translation,
)
from onus_solo.reading.checks import check_board, check_request, check_state
from onus_solo.reading.export import MAX_IMPORT, Saved
from onus_solo.sessions.codec import pack
from onus_solo.sessions.game import MIB, Game, cross, size_of
from onus_solo.sessions.progress import with_arrivals

_PARTS_OF_AN_ACT: Final = {"move": ["move", "verdict"], "fight": ["combat", "fight"]}


def new_game(new: NewSession, now: str) -> Game:
    # Fixed here, so that a question and its reply, or an undo and a retry, meet the same dice.
    seed = secrets.token_urlsafe(16) if new.state.seed is UNSET else new.state.seed
    state, to_play = replace(new.state, seed=seed), new.to_play or new.board.first_player
    battle = Battle(**asdict(replace(new, state=state, to_play=to_play)))
    _check_whole(battle)
    refuse_heap(battle.board, battle.rules)  # not in an import: a game that was kept must open
    if (to_play, state.turn, battle.board.first_player) == ("player", 1, UNSET):
        battle.board = counting_from(battle.board, battle.rules, "player")
    return Game(revision=1, started_at=now, battle=with_arrivals(battle))


def imported(saved: Saved) -> tuple[Game, list[bytes]]:
    """The game, and its steps as they are stored. Only one step at a time is held decoded."""
    head, count = saved.head, len(saved.done) + len(saved.undone)
    if count > MAX_STEPS:
        _refuse("#/undone", say("transfer.steps", count=count, most=MAX_STEPS))
    battle = Battle(**{name: getattr(head, name) for name in Battle.__struct_fields__})
    _check_whole(battle)
    _check_decisions(battle.decisions)
    _check_progress(battle.progress)
    _check_numbers(battle)
    room, backwards = MAX_IMPORT - size_of(head), reversed(list(enumerate(saved.done)))
    done, done_bytes = _packed(_crossed(battle, "#/done", backwards), room)
    undone, _ = _packed(_crossed(battle, "#/undone", enumerate(saved.undone)), room - done_bytes)
    game = Game(
        revision=min(head.revision, MAX_FIRST_REVISION),
        started_at=head.started_at,
        battle=battle,
        done=len(done),
        undone=len(undone),
        done_bytes=done_bytes,
    )
    return game, [*reversed(done), *undone]


def _packed(steps: Iterable[Step], room: int) -> tuple[list[bytes], int]:
    """The steps as they are stored, and their size in an export."""
    packed, size = [], 0
    for step in steps:
        size += size_of(step)
        if size > room:
            break
        packed.append(pack(step))
    if size > room:
        raise TooLarge(say("transfer.too_large", size=MAX_IMPORT // MIB))
    return packed, size


def _crossed(
    battle: Battle, row: str, steps: Iterable[tuple[int, Callable[[], Step]]]
) -> Iterator[Step]:
    """Crosses each step, so that no undo or redo can lead to a battle that could not be."""
    for index, read in steps:
        step = read()
        with _inside(f"{row}/{index}"):
            if step.revision > MAX_REVISION:
                _refuse("#/revision", say("transfer.huge_number"))
            with _inside("#/act"):
                _check_act(step)
            with _inside("#/change"):
                battle = _beyond(battle, step)
            _check_numbers(step)
        yield step


def _beyond(battle: Battle, step: Step) -> Battle:
    change = step.change
    if change.shared > len(battle.decisions):
        _refuse("#/shared", say("transfer.shared"))
    ids = [unit.id for unit in change.units]
    known = {unit.id for unit in battle.board.units if ids and change.board is UNSET}
    if len(known.intersection(ids)) < len(ids):
        _refuse("#/units", say("transfer.units"))
    _check_decisions(change.decisions, after=change.shared)
    _check_progress(change.progress)
    battle, _ = cross(battle, step)
    # A deck of the player's own may be huge, so it is checked only in the steps that spell it out.
    if change.rules is not UNSET:
        _check_whole(battle)
        return battle
    if change.state is not UNSET:
        _check_seed(battle)
        check_state(battle.state, battle.rules)
    if change.board is not UNSET or change.units:
        check_board(battle.board, Rules())
    return battle


def _check_numbers(part: Battle | Step) -> None:
    """An answer's numbers have no limits of their own, but MessagePack has."""
    try:
        msgspec.msgpack.encode(part)
    except OverflowError:
        _refuse("#", say("transfer.huge_number"))


def _check_whole(battle: Battle) -> None:
    _check_seed(battle)
    check_request(Request(board=battle.board, state=battle.state, rules=battle.rules))


def _check_seed(battle: Battle) -> None:
    if battle.state.seed is UNSET:
        _refuse("#/state/seed", say("transfer.no_seed"))


def _check_decisions(decisions: list[Decision], after: int = 0) -> None:
    # Each was a step. Not `MAX_EVENTS`, which release 1.0.0 did not have.
    if (count := after + len(decisions)) > MAX_STEPS:
        _refuse("#/decisions", say("transfer.decisions", count=count, most=MAX_STEPS))
    for index, decision in enumerate(decisions):
        with _inside(f"#/decisions/{index}"):
            answers = [a for a in (decision.turn, decision.briefing, decision.event) if a]
            if len(answers) != 1:
                _refuse("#", say("transfer.one_answer"))
            if not (decision.combat if decision.event else decision.board_before):
                _refuse("#", say("transfer.no_start"))
            _check_kept(decision, answers[0])
            for other in (decision.translations or {}).values():
                for name in Translation.__struct_fields__:
                    if bool(answer := getattr(other, name)) != bool(getattr(decision, name)):
                        _refuse("#/translations", say("transfer.one_answer"))
                    if answer:
                        _check_kept(decision, answer)


def _check_progress(progress: Progress | UnsetType) -> None:
    """What a view could not show. All else is checked by the decision that reads it."""
    if progress is UNSET:
        return
    has_notes = progress.notes is UNSET or read_notes(progress.notes) is not None
    if not has_notes or (progress.asking and not progress.asking.questions):
        _refuse("#/progress", say("transfer.progress"))


def _check_act(step: Step) -> None:
    act = step.act
    if act is UNSET:
        if step.kind in ("move", "fight"):
            _refuse("#", say("transfer.no_act", kind=step.kind))
        return
    answer = act.verdict or act.fight
    parts = [name for name in ("move", "verdict", "combat", "fight") if getattr(act, name)]
    if not answer or parts != _PARTS_OF_AN_ACT.get(step.kind):
        _refuse("#", say("transfer.wrong_act"))
    _check_kept(act, answer)


def _check_kept(asked: Asked, answer: SessionAnswer) -> None:
    if answer.picture is not UNSET:
        _refuse("#", say("transfer.picture"))  # a page would trust its markup
    if asked.board_before is not UNSET:
        with _inside("#/board_before", instead_of="#/board"):
            check_board(asked.board_before, Rules())


@contextmanager
def _inside(place: str, instead_of: str = "#") -> Iterator[None]:
    try:
        yield
    except ImpossibleRequest as error:
        faults = [
            replace(fault, pointer=place + fault.pointer.removeprefix(instead_of))
            for fault in error.faults
        ]
        raise ImpossibleRequest(faults) from None


def _refuse(pointer: str, detail: str) -> NoReturn:
    raise ImpossibleRequest([Fault(pointer=pointer, detail=detail)])
