"""general.victory: whether the battle is over."""

from onus_solo.game.objectives import points_held
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.model.rules import Rules


def outcome(position: Position) -> tuple[str, str] | None:
    """The winner and the reason."""
    ai, player = defeat(position, True), defeat(position, False)
    if ai:
        return ("draw" if player else "player"), ai
    if player:
        return "ai", player
    if not is_past_the_limit(position.numbers.rules, position.turn):
        return None
    lead = score(position, True) - score(position, False)  # scenario.turn_limit
    return ("ai" if lead > 0 else "player" if lead < 0 else "draw"), "score"


def is_past_the_limit(rules: Rules, turn: int) -> bool:
    return 0 < rules.turn_limit < turn


def score(position: Position, is_ai: bool) -> int:
    return points(lost_by(position, not is_ai)) + points_held(position, is_ai)


def points(units: list[Unit]) -> int:
    return sum([unit.card.points for unit in units])


def lost_by(position: Position, is_ai: bool) -> list[Unit]:
    return [unit for unit in position.lost if unit.is_ai == is_ai]


def left_to(position: Position, is_ai: bool) -> list[Unit]:
    """Those on the table, and those still to come."""
    army = position.ai if is_ai else position.player
    return army + [unit for unit in position.to_come if unit.is_ai == is_ai]


def defeat(position: Position, is_ai: bool) -> str:
    """Why that side has lost; empty if it has not."""
    if not (position.ai if is_ai else position.player):  # any to come are too late
        return "annihilation"
    victory = position.numbers.rules.victory
    army, lost = left_to(position, is_ai), lost_by(position, is_ai)
    if "general" in victory and _has_general(lost) and not _has_general(army):
        return "general"
    if "half_points" in victory and points(lost) >= max(points(army), 1):
        return "half_points"
    return ""


def _has_general(units: list[Unit]) -> bool:
    return any(unit.has_general for unit in units)
