"""scenario.arrival: the units whose turn has come are put on the table."""

from typing import Final

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.game.boards import box_of, place_of, position_of, unit_of
from onus_solo.game.moves import spot
from onus_solo.game.numbers import DAYLIGHT, EPSILON, MARGIN
from onus_solo.game.position import Position
from onus_solo.geometry.angles import clamp, direction
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import separation
from onus_solo.model import board as wire
from onus_solo.model.base import Side
from onus_solo.model.rules import Rules

RING: Final = 0.5
RINGS: Final = 6
# From its facing: beside the place before behind it, and behind before in front.
WAYS: Final = [90.0, 270.0, 135.0, 225.0, 180.0, 45.0, 315.0, 0.0]


def players_turn(board: wire.Board, ais_turn: int) -> int:
    """The player's turn that comes just before this one of the AI's."""
    return ais_turn if board.first_player == "player" else ais_turn - 1


def counting_from(board: wire.Board, rules: Rules, first: Side) -> wire.Board:
    """It says who starts, if turns are counted."""
    is_counted = rules.turn_limit > 0 or any(card.arrives is not UNSET for card in board.units)
    return replace(board, first_player=first) if is_counted else board


def due_by(board: wire.Board, ais_turn: int, their_turn: int) -> list[wire.Unit]:
    return [
        card
        for card in board.units
        if card.arrives is not UNSET
        and card.arrives <= (ais_turn if card.side == "ai" else their_turn)
        and not card.is_lost
    ]


def bring_on(
    board: wire.Board, rules: Rules, ais_turn: int, their_turn: int
) -> tuple[wire.Board, list[wire.Unit]]:
    """The board once each side has begun the turn given (0 for none), and who has come on."""
    due = due_by(board, ais_turn, their_turn)
    # A side with nobody on the table has lost, or has yet to be set up.
    if not due or len({card.side for card in board.units if card.on_table}) < 2:
        return board, []
    position, arrived = position_of(board, rules), dict[str, wire.Unit]()
    for _, at in sorted([(card.id, at) for at, card in enumerate(due)]):
        card = replace(due[at], arrives=UNSET)
        if position.has_positions:
            box = _free_spot(position, card)
            if box is None:
                continue
            card.at = place_of(box, board.per_ud)
            position.nearby.add(unit_of(card, board.per_ud, rules))
        arrived[card.id] = card
    units = [arrived.get(card.id, card) for card in board.units]
    return replace(board, units=units), list(arrived.values())


def _free_spot(position: Position, card: wire.Unit) -> Box | None:
    wanted = wanted_spot(position, card)
    if _is_free(position, card, wanted):
        return wanted
    across, along = wanted.extent(1.0, 0.0) + MARGIN, wanted.extent(0.0, 1.0) + MARGIN
    for ring in range(1, RINGS + 1):
        for way in WAYS:
            ux, uy = direction(wanted.facing + way)
            x = clamp(wanted.x + ux * RING * ring, across, position.width - across)
            y = clamp(wanted.y + uy * RING * ring, along, position.depth - along)
            box = spot(wanted, x, y, wanted.facing)
            if _is_free(position, card, box) and not _is_cut_off(position, card, wanted, box):
                return box
    return None


def _is_cut_off(position: Position, card: wire.Unit, wanted: Box, box: Box) -> bool:
    """It does not come on across a river from its place."""
    terrain = position.terrain
    if terrain.under(card.kind, wanted, EPSILON):
        return False
    return terrain.stops(card.kind, wanted, box.x - wanted.x, box.y - wanted.y)


def wanted_spot(position: Position, card: wire.Unit) -> Box:
    """Where it comes on, if there is room."""
    box = box_of(card, position.board.per_ud, position.numbers.rules)
    if card.at is not UNSET:
        return box
    inward = box.half_depth + MARGIN
    if card.side == "ai":
        return spot(box, position.width / 2.0, position.depth - inward, 180.0)
    return spot(box, position.width / 2.0, inward, 0.0)


def _is_free(position: Position, card: wire.Unit, box: Box) -> bool:
    if not (0.0 <= box.x <= position.width and 0.0 <= box.y <= position.depth):
        return False
    numbers, terrain = position.numbers, position.terrain
    keep_off = numbers.contact + DAYLIGHT
    for other in position.nearby.around(box, keep_off):
        is_friend = other.is_ai == (card.side == "ai")
        if separation(box, other.box) < (MARGIN - numbers.overlap if is_friend else keep_off):
            return False
    return terrain.overlapped(terrain.closed_to(card.kind), box, 0.0) is None
