"""What a player may see of a game. Nothing here reads the seed, the hand or the deck."""

from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.messages import say
from onus_solo.model.base import Language
from onus_solo.model.decisions import Notice
from onus_solo.model.sessions import Battle, History, HistoryEntry, SessionView, Step
from onus_solo.sessions.decisions import in_language
from onus_solo.sessions.game import Game, cross
from onus_solo.sessions.guidance import guidance


class Viewer(NamedTuple):
    lang: Language
    is_guided: bool = False


def view_of(game_id: str, game: Game, expires_at: str, viewer: Viewer) -> SessionView:
    battle, lang = game.battle, viewer.lang
    view = SessionView(
        id=game_id,
        revision=game.revision,
        name=battle.name,
        meta=battle.meta,
        to_play=battle.to_play,
        turn=battle.state.turn,
        board=battle.board,
        rules=battle.rules,
        decisions=[in_language(each, lang) for each in battle.decisions],
        ask=battle.ask,
        can_undo=game.done > 0,
        can_redo=game.undone > 0,
        can_replace=game.can_replace,
        expires_at=expires_at,
    )
    view = with_standing(view, lang)
    # A game that was stored or imported with a heap still opens, so that it can be corrected.
    if heap := engine.heap_among(view.board, view.engaged):
        text = say("impossible.heap_kept", detail=heap.detail)
        view.warnings = [Notice(code="heap", text=text, pointer=heap.pointer)]
    if viewer.is_guided:
        view.guide = guidance(battle, lang, is_over=view.outcome is not UNSET)
    return view


def with_standing(view: SessionView, lang: Language) -> SessionView:
    standing = engine.standing_of(view.board, view.rules, lang)
    return replace(
        view,
        outcome=view.outcome or standing.outcome,
        engaged=standing.engaged,
        destroyed=standing.destroyed,
        score=standing.score,
    )


def history_of(game: Game, steps: list[Step]) -> History:
    # A step says what it made only when seen from before it, so walk back over those done.
    after, done = game.battle, []
    for step in reversed(steps[: game.done]):
        before, onward = cross(after, step)
        done.append(_entry(before, onward, after, undone=False))
        after = before
    before, undone = game.battle, []
    for onward in steps[game.done :]:
        after, _ = cross(before, onward)
        undone.append(_entry(before, onward, after, undone=True))
        before = after
    start = HistoryEntry(revision=1, at=game.started_at, kind="start")
    return History(revision=game.revision, steps=[start, *reversed(done), *undone])


def _entry(before: Battle, onward: Step, after: Battle, *, undone: bool) -> HistoryEntry:
    change = onward.change
    units = change.units if change.board is UNSET else change.board.units
    removed: str | UnsetType = UNSET
    if onward.act or onward.kind in ("add_unit", "remove_unit"):  # it may hold the whole board
        earlier = {unit.id: unit for unit in before.board.units}
        units = [unit for unit in after.board.units if earlier.pop(unit.id, None) != unit]
        removed = next(iter(earlier), UNSET)
    return HistoryEntry(
        revision=onward.revision,
        at=onward.at,
        kind=onward.kind,
        undone=undone,
        units=units if change.corrected else [],
        removed=removed,
        act=onward.act,
        details=after.details if onward.kind == "details" else UNSET,
        decision=replace(change.decisions[-1], translations=UNSET) if change.decisions else UNSET,
    )
