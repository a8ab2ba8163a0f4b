"""A session's moves and fights. Each is kept in its step, and never among the `decisions`.

A client of 1.0.0 takes any decision that is no event for the AI's turn. To such a client an act is
a correction: the board has changed, and the last decision can no longer be replaced.
"""

from typing import Final

from msgspec.structs import asdict, replace

from onus_solo import engine
from onus_solo.model.answers import FightAnswer, MoveAnswer
from onus_solo.model.requests import EventRequest, MoveRequest, Request
from onus_solo.model.sessions import (
    Act,
    Battle,
    KeptFight,
    SessionAnswer,
    SessionFight,
    SessionMove,
    SessionMoveRequest,
    SessionRequest,
)
from onus_solo.sessions.decisions import Play, for_keeping, without_secrets
from onus_solo.sessions.game import Game
from onus_solo.sessions.progress import has_fought
from onus_solo.wording.voice import Voice

MOVE: Final = Play("move", engine.check_move, SessionMove)
FIGHT: Final = Play("fight", engine.roll_fight, SessionFight)


def settled(battle: Battle, answer: MoveAnswer | FightAnswer) -> Battle | None:
    """The battle afterwards, or None after an illegal move."""
    if isinstance(answer, FightAnswer):
        return replace(battle, board=answer.board, state=answer.state, corrected=True)
    return replace(battle, board=answer.board, corrected=True) if answer.legal else None


def act_of(asked: SessionRequest, request: Request, shown: SessionAnswer) -> Act:
    lang, kept = request.lang or "en", asdict(for_keeping(shown))
    act = Act(table=request.table, events=request.events, lang=lang, board_before=asked.board)
    if isinstance(request, MoveRequest):
        act.move, act.verdict = request.move, SessionMove(**kept)
    elif isinstance(request, EventRequest):
        act.combat, act.fight = request.combat, KeptFight(**kept)
    return act


def too_late(game: Game, asked: SessionRequest) -> SessionMove | None:
    """The verdict on moving a unit again from the turn's start, once it has fought."""
    if not (isinstance(asked, SessionMoveRequest) and asked.from_start):
        return None
    if not has_fought(game.battle, asked.move.unit):
        return None
    voice = Voice(asked.lang or "en", game.battle.board)
    text = voice.say("guide.combat.fought", unit=voice.name(asked.move.unit))
    verdict = MoveAnswer(legal=False, rule="base.move", text=text)
    return without_secrets(verdict, SessionMove, game.revision)
