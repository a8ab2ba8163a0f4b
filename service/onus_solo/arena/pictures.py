"""A battle drawn turn by turn."""

from collections.abc import Iterator

from msgspec import UNSET

from onus_solo.arena.record import BattleRecord
from onus_solo.model.rules import Rules
from onus_solo.picture.svg import draw


def pictures(battle: BattleRecord) -> Iterator[tuple[str, str]]:
    """A name and an SVG for each of the AI's turns, and for the table at the end."""
    for turn in battle.turns:
        if turn.side == "ai" and turn.request is not UNSET:
            answer = None if turn.answer is UNSET else turn.answer
            yield f"turn-{turn.number:02}", draw(turn.request.board, answer, Rules(), "en")
    if battle.turns and (end := battle.turns[-1].after) is not UNSET:
        yield "end", draw(end, None, Rules(), "en")
