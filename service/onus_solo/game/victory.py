"""general.victory: whether the battle is over."""

from onus_solo.game.position import Position
from onus_solo.game.units import Unit


def outcome(position: Position) -> tuple[str, str] | None:
    """The winner and the reason."""
    ai = _defeat(position, "ai", position.ai)
    player = _defeat(position, "player", position.player)
    if ai:
        return ("draw" if player else "player"), ai
    return ("ai", player) if player else None


def points_left(army: list[Unit]) -> int:
    return sum([unit.card.points for unit in army])


def points_lost(position: Position, side: str) -> int:
    return sum([card.points for card in position.lost if card.side == side])


def _defeat(position: Position, side: str, army: list[Unit]) -> str:
    victory = position.numbers.rules.victory
    if not army:
        return "annihilation"
    if "general" in victory and not any(unit.has_general for unit in army):
        for card in position.lost:
            if card.general and card.side == side:
                return "general"
    if "half_points" in victory:
        lost = points_lost(position, side)
        if lost > 0 and lost >= points_left(army):
            return "half_points"
    return ""
