"""What is said beside a board, so that a client needs no geometry to read it."""

from msgspec import UNSET, UnsetType

from onus_solo.game import victory
from onus_solo.game.boards import position_of
from onus_solo.game.position import Position
from onus_solo.game.units import edge_name
from onus_solo.model.answers import Answer
from onus_solo.model.base import Language
from onus_solo.model.board import Board
from onus_solo.model.decisions import Outcome
from onus_solo.model.rules import Rules
from onus_solo.model.standing import EngagedPair, Score
from onus_solo.wording import combat as combat_words
from onus_solo.wording.voice import Voice


def outcome_of(board: Board, rules: Rules, lang: Language = "en") -> Outcome | None:
    """How the battle has ended, if it has."""
    return worded_outcome(position_of(board, rules), Voice(lang, board)) or None


def standing_of(board: Board, rules: Rules, lang: Language = "en") -> Answer:
    """Only `outcome`, `engaged`, `destroyed` and `score`, of a board that has been checked."""
    position = position_of(board, rules)
    answer = Answer(outcome=worded_outcome(position, Voice(lang, board)))
    add_standing(answer, position)
    return answer


def worded_outcome(position: Position, voice: Voice) -> Outcome | UnsetType:
    ended = victory.outcome(position)
    return UNSET if ended is None else combat_words.outcome(voice, position, *ended)


def add_standing(answer: Answer, position: Position) -> None:
    answer.engaged = [
        EngagedPair(
            unit=unit.id,
            enemy=contact.enemy.id,
            side=edge_name(contact.side),
            own_side=edge_name(contact.own_side),
        )
        for unit in position.ai
        for contact in sorted(unit.contacts, key=lambda contact: contact.enemy.id)
    ]
    answer.destroyed = sorted(unit.id for unit in position.lost)
    answer.score = Score(
        ai=victory.points(victory.lost_by(position, is_ai=False)),
        player=victory.points(victory.lost_by(position, is_ai=True)),
    )
