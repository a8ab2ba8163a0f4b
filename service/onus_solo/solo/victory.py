"""general.victory: whether the battle is over."""

from collections.abc import Sequence

from onus_solo.model.board import Board, Unit


def outcome(board: Board, victory: Sequence[str]) -> tuple[str, str] | None:
    """The winner and the reason."""
    ai = _defeat([unit for unit in board.units if unit.side == "ai"], victory)
    player = _defeat([unit for unit in board.units if unit.side == "player"], victory)
    if ai:
        return ("draw" if player else "player"), ai
    return ("ai", player) if player else None


def _defeat(army: list[Unit], victory: Sequence[str]) -> str:
    lost = [unit for unit in army if not unit.on_table]
    if len(lost) == len(army):
        return "annihilation"
    has_general = any(unit.general and unit.on_table for unit in army)
    if "general" in victory and not has_general and any(unit.general for unit in lost):
        return "general"
    points = sum([unit.points for unit in army])
    if "half_points" in victory and 0 < points <= 2 * sum([unit.points for unit in lost]):
        return "half_points"
    return ""
