"""The order to hold, which is the one standing order that forbids something."""

from math import dist
from typing import Final

from msgspec import UNSET

from onus_solo.arena import ruler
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


def breaks_hold(layout: Layout, move: Motion, order: Activation) -> bool:
    """It may turn, give ground or leave a melee; and go where it likes when worn or broken."""
    piece = move.piece
    if move.target is not None:
        return True
    if piece.is_worn or not piece.is_steady or order.action in ("withdraw", "disengage"):
        return False
    gains = (
        dist(piece.rect.centre, enemy.rect.centre) - dist(move.to.centre, enemy.rect.centre)
        for enemy in sorted(layout.enemies(piece), key=lambda e: ruler.gap(piece.rect, e.rect))
    )
    is_marching = order.action in ("advance", "flank") and move.distance > layout.slack
    return is_marching or next(gains, 0.0) > layout.slack


def _is_over(layout: Layout, piece: Piece, order: StandingOrder, turn: int) -> bool:
    if order.until is not UNSET and turn >= order.until:
        return True
    if isinstance(order.to, Location):
        return dist(piece.rect.centre, layout.point(order.to)) <= THERE_UD - DOUBT
    standing = {enemy.id for enemy in layout.enemies(piece) if not enemy.is_fleeing}
    return order.targets is not UNSET and {*standing, *layout.to_come}.isdisjoint(order.targets)
