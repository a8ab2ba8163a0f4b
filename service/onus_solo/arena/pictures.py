"""A battle drawn turn by turn."""

from collections.abc import Iterator

from msgspec import UNSET

from onus_solo.arena.record import BattleRecord
from onus_solo.picture.svg import draw


def pictures(battle: BattleRecord) -> Iterator[tuple[str, str]]:
    """A name and an SVG for each of the AI's turns, and for the table at the end."""
    rules = battle.pairing.rules
    for turn in battle.turns:
        if turn.side == "ai" and turn.request is not UNSET:
            svg = draw(turn.request.board, turn.answer or None, rules, "en")
            yield f"turn-{turn.number:02}", svg
    if battle.turns and (end := battle.turns[-1].after) is not UNSET:
        yield "end", draw(end, None, rules, "en")
