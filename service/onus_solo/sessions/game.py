"""A game is a battle and a row of steps. Pure functions move it along them.

A step holds what differs on its far side. Crossing it swaps that with the battle's own, so undo and
redo are one operation, and a write touches one step however long the game is.
"""

from typing import Final, NamedTuple

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict, replace

from onus_solo.messages import say
from onus_solo.model.board import Board, Unit
from onus_solo.model.progress import Progress
from onus_solo.model.sessions import Act, Battle, Change, Decision, GameDetails, Step, StepKind
from onus_solo.reading.export import MAX_IMPORT
from onus_solo.sessions.errors import GameFull

MIB: Final = 1024 * 1024
# Counted as the export's JSON, with room to spare, so that every export can be imported.
MAX_GAME_BYTES: Final = MAX_IMPORT - MIB
# Between two turns. Every request reads them all, and the largest battle has half as many combats.
MAX_EVENTS: Final = 1000
MAX_EVENT_BYTES: Final = 2 * MIB

_NO_PROGRESS: Final = Progress(is_kept=False)

_to_json: Final = msgspec.json.Encoder().encode


class Game(Struct, kw_only=True):
    """All of a game but its steps: the first `done` are behind it, and `undone` more lie ahead."""

    revision: int
    started_at: str
    battle: Battle
    done: int = 0
    undone: int = 0
    done_bytes: int = 0
    receipt_bytes: int = 0

    @property
    def length(self) -> int:
        return self.done + self.undone

    @property
    def can_replace(self) -> bool:
        return bool(self.done and self.battle.decisions and not self.battle.corrected)


class Update(NamedTuple):
    """What one write makes: the game, and the one step that it adds or changes."""

    game: Game
    position: int
    step: Step


def advance(
    game: Game,
    battle: Battle,
    kind: StepKind,
    at: str,
    max_steps: int,
    act: Act | UnsetType = UNSET,
) -> Update:
    """A new step, which leads to this battle. Whatever was undone is dropped."""
    revision = game.revision + 1
    step = Step(revision=revision, at=at, kind=kind, change=_way_back(battle, game.battle), act=act)
    done_bytes = game.done_bytes + size_of(step)
    if game.done >= max_steps:
        raise _full(say("game.steps", most=max_steps))
    if kind == "event":
        _check_events([decision for decision in battle.decisions if decision.event])
    if done_bytes + size_of(battle) > MAX_GAME_BYTES:
        raise _full(f"{MAX_GAME_BYTES // MIB} MiB")
    after = replace(
        game, revision=revision, battle=battle, done=game.done + 1, undone=0, done_bytes=done_bytes
    )
    return Update(after, game.done, step)


def undo(game: Game, last: Step) -> Update:
    battle, crossed = cross(game.battle, last)
    after = replace(
        game,
        revision=game.revision + 1,
        battle=battle,
        done=game.done - 1,
        undone=game.undone + 1,
        done_bytes=game.done_bytes - size_of(last),
    )
    return Update(after, after.done, crossed)


def redo(game: Game, following: Step) -> Update:
    battle, crossed = cross(game.battle, following)
    after = replace(
        game,
        revision=game.revision + 1,
        battle=battle,
        done=game.done + 1,
        undone=game.undone - 1,
        done_bytes=game.done_bytes + size_of(crossed),
    )
    return Update(after, game.done, crossed)


def cross(battle: Battle, step: Step) -> tuple[Battle, Step]:
    """The battle on the step's far side, and the step as seen from there."""
    far = step.change
    board = battle.board if far.board is UNSET else far.board
    ids = {unit.id for unit in far.units}
    progress = far.progress or battle.progress
    beyond = Battle(
        **asdict(battle.details if far.details is UNSET else far.details),
        board=with_units(board, far.units) if ids else board,
        state=battle.state if far.state is UNSET else far.state,
        rules=battle.rules if far.rules is UNSET else far.rules,
        decisions=battle.decisions[: far.shared] + far.decisions,
        corrected=far.corrected,
        progress=progress if progress and progress.is_kept else UNSET,
        set_up=battle.set_up,
    )
    near = Change(
        board=UNSET if far.board is UNSET else battle.board,
        units=[unit for unit in battle.board.units if unit.id in ids],
        state=UNSET if far.state is UNSET else battle.state,
        rules=UNSET if far.rules is UNSET else battle.rules,
        details=UNSET if far.details is UNSET else battle.details,
        progress=UNSET if far.progress is UNSET else battle.progress or _NO_PROGRESS,
        shared=far.shared,
        decisions=battle.decisions[far.shared :],
        corrected=battle.corrected,
    )
    return beyond, replace(step, change=near)


def with_units(board: Board, units: list[Unit]) -> Board:
    """The board with these units in place of those that have their ids."""
    by_id = {unit.id: unit for unit in units}
    return replace(board, units=[by_id.get(unit.id, unit) for unit in board.units])


def size_of(part: object) -> int:
    return len(_to_json(part))


def _check_events(events: list[Decision]) -> None:
    if len(events) > MAX_EVENTS or size_of(events) > MAX_EVENT_BYTES:
        raise GameFull(say("game.events", most=MAX_EVENTS, size=MAX_EVENT_BYTES // MIB))


def _way_back(here: Battle, there: Battle) -> Change:
    shared = 0
    for ours, theirs in zip(here.decisions, there.decisions, strict=False):
        if ours is not theirs:
            break
        shared += 1
    change = Change(
        state=UNSET if here.state == there.state else there.state,
        rules=UNSET if here.rules == there.rules else there.rules,
        details=UNSET if _same(here.details, there.details) else there.details,
        progress=UNSET if here.progress == there.progress else there.progress or _NO_PROGRESS,
        shared=shared,
        decisions=there.decisions[shared:],
        corrected=there.corrected,
    )
    if _outline(here.board) != _outline(there.board):
        return replace(change, board=there.board)
    pairs = zip(here.board.units, there.board.units, strict=True)
    return replace(change, units=[theirs for ours, theirs in pairs if not _same(ours, theirs)])


def _same(ours: Unit | GameDetails, theirs: Unit | GameDetails) -> bool:
    """To Python, `1`, `1.0` and `true` are equal, in any order. In a `meta` they are not."""
    return ours == theirs and (ours.meta is theirs.meta or _to_json(ours) == _to_json(theirs))


def _outline(board: Board) -> tuple[Board, list[str]]:
    return replace(board, units=[]), [unit.id for unit in board.units]


def _full(cap: str) -> GameFull:
    return GameFull(say("game.full", cap=cap))
