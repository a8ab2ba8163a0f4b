"""Who has won, and the score, counted from the referee's own table."""

from onus_solo.arena.layout import Layout
from onus_solo.model.base import Side
from onus_solo.model.terrain import Objective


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
