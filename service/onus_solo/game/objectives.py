"""scenario.objective: who holds each place."""

from onus_solo.game.places import Objective
from onus_solo.game.position import Position
from onus_solo.game.units import Unit


def standing_in(position: Position, objective: Objective, is_ai: bool) -> list[Unit]:
    """That side's unbroken units within its radius."""
    return [
        unit
        for unit in position.nearby.along(objective.x, objective.y, 0.0, 0.0, objective.radius)
        if unit.is_ai == is_ai and unit.is_unbroken and objective.is_touched_by(unit.box)
    ]


def holder(position: Position, objective: Objective) -> str:
    """`ai`, `player`, or empty."""
    if not position.has_positions:
        return objective.held_by
    ours, theirs = standing_in(position, objective, True), standing_in(position, objective, False)
    return "" if bool(ours) == bool(theirs) else "ai" if ours else "player"


def points_held(position: Position, is_ai: bool) -> int:
    side = "ai" if is_ai else "player"
    return sum([each.points for each in position.objectives if holder(position, each) == side])
