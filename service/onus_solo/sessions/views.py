"""What a player may see of a game. Nothing here reads the seed, the hand or the deck."""

from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.messages import say
from onus_solo.model.base import Language
from onus_solo.model.decisions import Notice
from onus_solo.model.sessions import SessionView
from onus_solo.sessions.decisions import in_language
from onus_solo.sessions.game import Game
from onus_solo.sessions.guidance import guidance
from onus_solo.sessions.progress import turn_under_way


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
        turn_under_way=turn_under_way(battle),
    )
    view = with_standing(view, lang)
    # A game that was stored or imported with a heap still opens, so that it can be corrected.
    if heap := engine.heap_among(view.board, view.engaged):
        text = say("impossible.heap_kept", detail=heap.detail)
        view.warnings.append(Notice(code="heap", text=text, pointer=heap.pointer))
    if viewer.is_guided:
        view.guide = guidance(battle, lang, is_over=view.outcome is not UNSET)
    return view


def with_standing(view: SessionView, lang: Language) -> SessionView:
    standing = engine.standing_of(view.board, view.rules, lang, view.turn_under_way or 0)
    return replace(
        view,
        outcome=view.outcome or standing.outcome,
        engaged=standing.engaged,
        destroyed=standing.destroyed,
        score=standing.score,
        warnings=view.warnings or standing.warnings,
    )
