"""general.victory: whether the battle is over."""

from onus_solo.game.position import Position
from onus_solo.game.units import Unit


def outcome(position: Position) -> tuple[str, str] | None:
    """The winner and the reason."""
    ai, player = defeat(position, True), defeat(position, False)
    if ai:
        return ("draw" if player else "player"), ai
    return ("ai", player) if player else None


def points(units: list[Unit]) -> int:
    return sum([unit.card.points for unit in units])


def lost_by(position: Position, is_ai: bool) -> list[Unit]:
    return [unit for unit in position.lost if unit.is_ai == is_ai]


def defeat(position: Position, is_ai: bool) -> str:
    """Why that side has lost; empty if it has not."""
    army = position.ai if is_ai else position.player
    victory, lost = position.numbers.rules.victory, lost_by(position, is_ai)
    if not army:
        return "annihilation"
    if "general" in victory and _has_general(lost) and not _has_general(army):
        return "general"
    if "half_points" in victory and points(lost) >= max(points(army), 1):
        return "half_points"
    return ""


def _has_general(units: list[Unit]) -> bool:
    return any(unit.has_general for unit in units)
