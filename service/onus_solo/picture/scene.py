"""Where everything is: the cards before and after the turn, and the part of the table to show."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from operator import attrgetter

from msgspec import UNSET, UnsetType, structs

from onus_solo.game.arrivals import wanted_spot
from onus_solo.game.boards import box_of, card_of, position_of
from onus_solo.game.effects import apply_effect
from onus_solo.game.position import Position
from onus_solo.geometry.box import Box, box_at
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.board import Board, Place, Unit
from onus_solo.model.rules import Rules
from onus_solo.picture.markup import Point
from onus_solo.wording.voice import SHORT_ID, names_and_tags

MARGIN_UD = 0.8
NARROWEST_UD = 9.0
WIDEST_UD = 60.0  # beyond this a card is a speck


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit as the turn leaves it, and where it came from if it moved. Lengths are in UD."""

    unit: Unit
    name: str
    tag: str  # what tells it from its namesakes, as in the sentences
    box: Box
    origin: Box | None = None
    has_just_arrived: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    """The table once the turn's units have moved, and before any dice."""

    position: Position
    pieces: dict[str, Piece]  # each unit that is on the table and has a position, by id
    awaited: list[list[Piece]]  # for each place where units will come on, those units in turn


@dataclass(frozen=True, slots=True)
class View:
    """The rectangle that the picture shows, in UD."""

    left: float
    bottom: float
    width: float
    height: float

    def holds(self, point: Point) -> bool:
        x, y = point
        return 0 <= x - self.left <= self.width and 0 <= y - self.bottom <= self.height


def centre(box: Box) -> Point:
    return box.x, box.y


def scene_of(board: Board, turn: TurnAnswer | None, rules: Rules) -> Scene:
    arrived = {each.unit: each.to for each in turn.arrivals or ()} if turn else {}
    board = _with_arrivals(board, arrived)
    position, called = position_of(board, rules), names_and_tags(board)
    for order in turn.orders if turn else ():
        for effect in order.effects:
            apply_effect(position, effect)
    moved_to = {a.unit: a.to for a in (turn.activations if turn else ()) if a.movement != "none"}
    pieces = {}
    for card in board.units:
        if card.on_table and card.at is not UNSET:
            unit, names = position.by_id[card.id], _names(card, *called[card.id])
            piece = Piece(card_of(position, unit), *names, unit.box, None, card.id in arrived)
            if card.id in moved_to:
                box = box_of(structs.replace(card, at=moved_to[card.id]), board.per_ud, rules)
                piece = replace(piece, box=box, origin=unit.box)
            pieces[card.id] = piece
    for unit_id in moved_to if position.objectives else ():  # their holders are read off it
        position.place(position.by_id[unit_id], pieces[unit_id].box)
    return Scene(position, pieces, _awaited(position, called))


def view_of(board: Board, turn: TurnAnswer | None, pieces: dict[str, Piece]) -> View:
    """The whole table, so that turns can be compared. Of a vast one, where the cards are."""
    if not pieces or max(board.width_ud, board.depth_ud) <= WIDEST_UD:
        table = box_at(board.width_ud / 2, board.depth_ud / 2, 0, board.width_ud, board.depth_ud)
        return _around([table], board)
    everything = _around(_outlines(pieces.values()), board)
    involved = [pieces[unit] for unit in _involved(turn)] if turn else []
    if involved and max(everything.width, everything.height) > WIDEST_UD:
        action = _around(_outlines(involved), board)
        if action.width < everything.width / 2:
            return action
    return everything


def _names(unit: Unit, name: str, tag: str) -> tuple[str, str]:
    shows_id = name != unit.id and len(unit.id) <= SHORT_ID
    return name, tag or (unit.id if shows_id else "")


def _with_arrivals(board: Board, arrived: dict[str, Place | UnsetType]) -> Board:
    units = [
        structs.replace(card, arrives=UNSET, at=arrived[card.id]) if card.id in arrived else card
        for card in board.units
    ]
    return structs.replace(board, units=units)


def _awaited(position: Position, called: dict[str, tuple[str, str]]) -> list[list[Piece]]:
    later = [card for card in position.board.units if card.arrives and not card.is_lost]
    queues: dict[Point, list[Piece]] = {}
    for card in sorted(later, key=attrgetter("arrives", "id")):
        box = wanted_spot(position, structs.replace(card, arrives=UNSET))
        piece = Piece(card, *_names(card, *called[card.id]), box)
        queues.setdefault(centre(box), []).append(piece)
    return list(queues.values())


def _involved(turn: TurnAnswer) -> list[str]:
    units = [activation.unit for activation in turn.activations]
    for fights in (turn.charges, turn.shots, turn.melees):
        units += [unit for fight in fights for unit in (fight.unit, fight.target)]
    return units


def _outlines(pieces: Iterable[Piece]) -> list[Box]:
    return [box for piece in pieces for box in (piece.box, piece.origin) if box]


def _around(boxes: list[Box], board: Board) -> View:
    xs = [box.x + side * box.extent(1, 0) for box in boxes for side in (-1, 1)]
    ys = [box.y + side * box.extent(0, 1) for box in boxes for side in (-1, 1)]
    width = max(xs) - min(xs) + 2 * MARGIN_UD
    height = max(ys) - min(ys) + 2 * MARGIN_UD
    # Neither a slit nor a tower, whatever the shape of the battle.
    width = max(width, NARROWEST_UD, height / 1.3)
    height = max(height, width / 3)
    return View(
        _start(min(xs), max(xs), width, board.width_ud),
        _start(min(ys), max(ys), height, board.depth_ud),
        width,
        height,
    )


def _start(low: float, high: float, span: float, table: float) -> float:
    """Centres the span on the cards, then slides it to show table rather than what lies beyond."""
    first, last = min(low, 0) - MARGIN_UD, max(high, table) + MARGIN_UD - span
    if last < first:
        return (first + last) / 2
    return min(max((low + high - span) / 2, first), last)
