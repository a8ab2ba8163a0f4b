"""A battle drawn turn by turn."""

from collections.abc import Iterator

from msgspec import UNSET

from onus_solo.arena.record import BattleRecord
from onus_solo.game.arrivals import bring_on, players_turn
from onus_solo.picture.svg import draw


def pictures(battle: BattleRecord) -> Iterator[tuple[str, str]]:
    """A name and an SVG for each of the AI's turns, and for the table at the end."""
    rules = battle.pairing.rules
    for turn in battle.turns:
        if turn.side == "ai" and turn.request is not UNSET:
            sent = turn.request.board
            board, _ = bring_on(sent, rules, turn.number, players_turn(sent, turn.number))
            yield f"turn-{turn.number:02}", draw(board, turn.answer or None, rules, "en")
    if battle.turns and (end := battle.turns[-1].after) is not UNSET:
        yield "end", draw(end, None, rules, "en")
