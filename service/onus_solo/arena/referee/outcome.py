"""Who has won, and the score, counted from the referee's own table."""

from collections.abc import Iterator

from msgspec import UNSET

from onus_solo.arena.layout import Layout
from onus_solo.arena.referee.fouls import Foul
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.base import Side
from onus_solo.model.terrain import Objective


def outcome_fouls(layout: Layout, answer: TurnAnswer, turn: int) -> Iterator[Foul]:
    """On the table that the turn leaves. An answer that gives a score must give any outcome."""
    if answer.score is not UNSET:
        said: dict[Side, int] = {"ai": answer.score.ai, "player": answer.score.player}
        for side, points in said.items():
            if points not in (due := scores(layout, side)):
                yield Foul("score", side, f"scores {min(due)}, not {points}")
        held = {each.objective: each.by for each in answer.score.held or []}
        for objective in layout.objectives:
            if held.get(objective.id) not in holders(layout, objective):
                yield Foul("score", objective.id, "has another holder than the answer says")
    winner = None if answer.outcome is UNSET else answer.outcome.winner
    if (winner or answer.score is not UNSET) and winner not in (due_to := winners(layout, turn)):
        yield Foul("outcome", "the winner", f"is {due_to.pop()}, not {winner}")


def winners(layout: Layout, turn: int) -> set[str | None]:
    """Each verdict that the ruler allows as `turn` begins. None is a battle that goes on."""
    ai, player = _has_lost(layout, "ai"), _has_lost(layout, "player")
    if ai or player:
        return {"draw" if ai and player else "ai" if player else "player"}
    if not 0 < layout.rules.turn_limit < turn:
        return {None}
    leads = (ours - theirs for ours in scores(layout, "ai") for theirs in scores(layout, "player"))
    return {"ai" if lead > 0 else "player" if lead < 0 else "draw" for lead in leads}


def scores(layout: Layout, side: Side) -> set[int]:
    """More than one, if a card is on the very rim of an objective."""
    totals = {sum(unit.points for unit in layout.lost if unit.side != side)}
    for objective in layout.objectives:
        gains = {objective.points * (each == side) for each in holders(layout, objective)}
        totals = {total + gain for total in totals for gain in gains}
    return totals


def holders(layout: Layout, objective: Objective) -> set[Side | None]:
    def is_there(side: Side) -> set[bool]:
        steady = [piece for piece in layout.side(side) if piece.is_steady]
        beyond = min((layout.beyond(objective, piece.rect) for piece in steady), default=1.0)
        return {beyond <= layout.doubt, beyond <= -layout.doubt}

    return {
        None if ours == theirs else "ai" if ours else "player"
        for ours in is_there("ai")
        for theirs in is_there("player")
    }


def _has_lost(layout: Layout, side: Side) -> bool:
    left = [piece.unit for piece in layout.side(side)]
    if not left:
        return True
    left += [unit for unit in layout.to_come.values() if unit.side == side]
    lost, victory = [unit for unit in layout.lost if unit.side == side], layout.rules.victory
    is_led, was_led = (any(unit.general for unit in units) for units in (left, lost))
    points_left, points_lost = (sum(unit.points for unit in units) for units in (left, lost))
    return ("general" in victory and was_led and not is_led) or (
        "half_points" in victory and points_lost >= max(points_left, 1)
    )
