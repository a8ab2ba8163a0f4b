"""What a player may see of a game. Nothing here reads the seed, the hand or the deck."""

from msgspec import UNSET

from onus_solo import engine
from onus_solo.model.base import Language
from onus_solo.model.sessions import History, HistoryEntry, SessionView, Step
from onus_solo.sessions.game import Game, cross


def view_of(game_id: str, game: Game, expires_at: str, lang: Language) -> SessionView:
    battle = game.battle
    return SessionView(
        id=game_id,
        revision=game.revision,
        turn=battle.state.turn,
        board=battle.board,
        rules=battle.rules,
        decisions=battle.decisions,
        outcome=engine.outcome_of(battle.board, battle.rules, lang) or UNSET,
        can_undo=game.done > 0,
        can_redo=game.undone > 0,
        can_replace=game.can_replace,
        expires_at=expires_at,
    )


def history_of(game: Game, steps: list[Step]) -> History:
    # A step says what it made only when seen from before it, so walk back over those done.
    battle, done = game.battle, []
    for step in reversed(steps[: game.done]):
        battle, onward = cross(battle, step)
        done.append(_entry(onward, undone=False))
    start = HistoryEntry(revision=1, at=game.started_at, kind="start")
    undone = [_entry(step, undone=True) for step in steps[game.done :]]
    return History(revision=game.revision, steps=[start, *reversed(done), *undone])


def _entry(onward: Step, *, undone: bool) -> HistoryEntry:
    change = onward.change
    units = change.units if change.board is UNSET else change.board.units
    return HistoryEntry(
        revision=onward.revision,
        at=onward.at,
        kind=onward.kind,
        undone=undone,
        units=units if change.corrected else [],
        decision=change.decisions[-1] if change.decisions else UNSET,
    )
