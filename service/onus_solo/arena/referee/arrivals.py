"""How cards come on to the table: at the set-up, and on a later turn."""

from collections.abc import Iterator
from typing import Final

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.referee.fouls import Foul
from onus_solo.arena.ruler import Rect
from onus_solo.model.board import Board, Place, Unit
from onus_solo.model.decisions import Arrival
from onus_solo.model.requests import Request
from onus_solo.model.rules import Rules

FURTHEST_UD: Final = 3.0
# Where the referee looks for a free place, as distances to the front, the sides and the rear.
LOOKS_UD: Final = (1.0, 2.0, FURTHEST_UD)
# A place with this much room beyond contact is plainly free.
ELBOW_UD: Final = 0.1


def check_deployment(board: Board, rules: Rules) -> list[Foul]:
    """For the board that a set-up leaves."""
    layout = Layout(board, rules)
    return [
        Foul("closed_ground", piece.id, f"is deployed on {patch.id}")
        for piece in layout.pieces.values()
        if (patch := layout.ground.under(piece.unit.kind, piece.rect))
    ]


def arrival_fouls(layout: Layout, request: Request, arrivals: list[Arrival]) -> Iterator[Foul]:
    """It also puts them on the layout."""
    turn = request.state.turn
    begun = {"ai": turn, "player": turn - (request.board.first_player != "player")}
    due = {name for name, u in layout.to_come.items() if (u.arrives or 0) <= begun[u.side]}
    for arrival in arrivals:
        unit = layout.to_come.get(arrival.unit)
        if unit is None or arrival.to is UNSET:
            yield Foul("arrival", arrival.unit, "is not among those to come, or has no place")
            continue
        if unit.id not in due:
            yield Foul("arrival", unit.id, f"arrives before turn {unit.arrives}")
        wanted = _wanted(layout, unit)
        if fault := _misplaced(layout, layout.bring_on(unit.id, arrival.to), wanted):
            yield Foul("arrival", unit.id, fault)
    for name in sorted(due & layout.to_come.keys()):
        piece = Piece(layout.to_come[name], _wanted(layout, layout.to_come[name]))
        if _nearest_free(layout, piece, piece.rect) is not None:
            yield Foul("arrival", name, "is due and has room, but does not arrive")


def _wanted(layout: Layout, unit: Unit) -> Rect:
    if unit.at is not UNSET:
        return layout.rect_of(unit)
    card = layout.rect_of(replace(unit, at=Place(x=0, y=0, facing=0)))
    if unit.side == "ai":
        return card.at(layout.width / 2, layout.depth - card.depth / 2, 180)
    return card.at(layout.width / 2, card.depth / 2, 0)


def _misplaced(layout: Layout, piece: Piece, wanted: Rect) -> str | None:
    spot, tolerance = piece.rect, layout.rules.overlap_tolerance + DOUBT
    if patch := layout.ground.under(piece.unit.kind, spot):
        return f"arrives on {patch.id}"
    is_on_a_card = any(
        ruler.overlap(spot, o.rect) > tolerance for o in layout.within(piece, spot, 0)
    )
    if is_on_a_card or layout.touched_from(piece, spot, -DOUBT) or layout.centre_is_off(spot):
        return "arrives on a card, in contact, or off the table"
    nearest, away = _nearest_free(layout, piece, wanted), ruler.centres_apart(spot, wanted)
    if away > (FURTHEST_UD if nearest is None else nearest) + layout.slack:
        return f"arrives {away:.3f} UD from its place"
    return "arrives facing another way" if abs(spot.facing - wanted.facing) > DOUBT else None


def _nearest_free(layout: Layout, piece: Piece, wanted: Rect) -> float | None:
    """How far from the wanted place a plainly free one lies."""
    room, kind = layout.rules.contact_distance + ELBOW_UD, piece.unit.kind
    for away in (0.0, *LOOKS_UD):
        for face in wanted.faces():
            spot = wanted.at(wanted.x + face.nx * away, wanted.y + face.ny * away, wanted.facing)
            is_taken = layout.within(piece, spot, room) or max(layout.overhangs(spot)) > DOUBT
            is_barred = layout.ground.barring(kind, wanted, spot)
            if not (is_taken or is_barred or layout.ground.under(kind, spot, -ELBOW_UD)):
                return away
    return None
