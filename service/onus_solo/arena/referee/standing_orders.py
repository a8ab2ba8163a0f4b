"""The order to hold, which is the one standing order that forbids something."""

from math import dist
from typing import Final

from msgspec import UNSET

from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.referee.moves import Motion
from onus_solo.model.board import StandingOrder
from onus_solo.model.decisions import Activation
from onus_solo.model.terrain import Location

THERE_UD: Final = 2.0


def must_hold(layout: Layout, piece: Piece, turn: int) -> bool:
    """Plainly so. An earlier order may be over for a reason that the table no longer shows."""
    orders = piece.unit.standing_orders or []
    first = next((order for order in orders if not _is_over(layout, piece, order, turn)), None)
    return first is not None and first.do == "hold"


def breaks_hold(move: Motion, order: Activation, slack: float) -> bool:
    """It may turn, fall back or leave a melee; and go where it likes when worn or broken."""
    if move.target is not None:
        return True
    is_excused = move.piece.is_worn or not move.piece.is_steady
    return move.distance > slack and not (is_excused or order.action in ("withdraw", "disengage"))


def _is_over(layout: Layout, piece: Piece, order: StandingOrder, turn: int) -> bool:
    if order.until is not UNSET and turn >= order.until:
        return True
    if isinstance(order.to, Location):
        return dist(piece.rect.centre, layout.point(order.to)) <= THERE_UD - DOUBT
    standing = {enemy.id for enemy in layout.enemies(piece) if not enemy.is_fleeing}
    return order.targets is not UNSET and {*standing, *layout.to_come}.isdisjoint(order.targets)
