"""Where everything is: the cards before and after the turn, and the part of the table to show."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from msgspec import UNSET, structs

from onus_solo.model.answers import TurnAnswer
from onus_solo.model.board import Board, Position, Unit
from onus_solo.model.decisions import Effect
from onus_solo.model.rules import Rules
from onus_solo.picture.markup import Point

MARGIN_UD = 0.8
NARROWEST_UD = 9.0
WIDEST_UD = 60.0  # beyond this a card is a speck, so distant idlers are left out


@dataclass(frozen=True, slots=True)
class Box:
    """A card's outline, in UD from the table's far left corner: y grows downward, as in SVG."""

    x: float
    y: float
    width: float
    depth: float
    facing: float

    @property
    def centre(self) -> Point:
        return self.x, self.y

    def at(self, right: float, back: float) -> Point:
        """The point so far to the card's right of its centre, and so far to its rear."""
        sin, cos = self._axes()
        return self.x + right * cos - back * sin, self.y + right * sin + back * cos

    def local(self, point: Point) -> Point:
        """The inverse of `at`."""
        sin, cos = self._axes()
        dx, dy = point[0] - self.x, point[1] - self.y
        return dx * cos + dy * sin, dy * cos - dx * sin

    def corners(self) -> list[Point]:
        w, d = self.width / 2, self.depth / 2
        return [self.at(-w, -d), self.at(w, -d), self.at(w, d), self.at(-w, d)]

    def nearest(self, point: Point) -> Point:
        right, back = self.local(point)
        w, d = self.width / 2, self.depth / 2
        return self.at(min(max(right, -w), w), min(max(back, -d), d))

    def rim(self, towards: Point) -> Point:
        """Where the ray from the centre through a point leaves the card."""
        right, back = self.local(towards)
        reach = max(abs(right) / self.width, abs(back) / self.depth) * 2
        return self.at(right / reach, back / reach) if reach > 1e-9 else self.centre

    def _axes(self) -> Point:
        angle = math.radians(self.facing)
        return math.sin(angle), math.cos(angle)


@dataclass(frozen=True, slots=True)
class Piece:
    """A unit as the turn leaves it, and where it came from."""

    unit: Unit
    box: Box
    origin: Box

    @property
    def name(self) -> str:
        return self.unit.name if self.unit.name and self.unit.name.strip() else self.unit.id


@dataclass(frozen=True, slots=True)
class View:
    """The rectangle that the picture shows, measured as a `Box` is."""

    left: float
    top: float
    width: float
    height: float

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] - self.left <= self.width and 0 <= point[1] - self.top <= self.height


def pieces_of(board: Board, turn: TurnAnswer | None, rules: Rules) -> dict[str, Piece]:
    """Each unit that is on the table and has a position, by id."""
    pieces = {}
    for unit in board.units:
        if unit.on_table and unit.at is not UNSET:
            box = _box(unit, unit.at, board, rules)
            pieces[unit.id] = Piece(unit, box, box)
    if turn is None:
        return pieces
    for effect in (effect for order in turn.orders for effect in order.effects):
        if effect.applied and effect.unit is not UNSET and effect.unit in pieces:
            _apply(effect, effect.unit, pieces)
    for activation in turn.activations:
        piece = pieces[activation.unit]
        pieces[activation.unit] = replace(piece, box=_box(piece.unit, activation.to, board, rules))
    return pieces


def view_of(board: Board, turn: TurnAnswer | None, pieces: dict[str, Piece]) -> View:
    """All the cards, as large as they can be; only the turn's own if the rest are far away."""
    if not pieces:
        table = Box(board.width_ud / 2, board.depth_ud / 2, board.width_ud, board.depth_ud, 0)
        return _around([table], board)
    everything = _around(_outlines(pieces.values()), board)
    involved = [pieces[unit] for unit in _involved(turn)] if turn else []
    if involved and max(everything.width, everything.height) > WIDEST_UD:
        action = _around(_outlines(involved), board)
        if action.width < everything.width / 2:
            return action
    return everything


def _box(unit: Unit, at: Position, board: Board, rules: Rules) -> Box:
    per_ud = board.per_ud
    width, depth = rules.card_width, rules.card_depth
    if unit.size is not UNSET:
        width, depth = unit.size.width / per_ud, unit.size.depth / per_ud
    return Box(at.x / per_ud, board.depth_ud - at.y / per_ud, width, depth, at.facing % 360)


def _apply(effect: Effect, unit: str, pieces: dict[str, Piece]) -> None:
    if effect.general:
        for key, other in pieces.items():
            if other.unit.general and other.unit.side == pieces[unit].unit.side:
                pieces[key] = replace(other, unit=structs.replace(other.unit, general=False))
    results = {
        name: value
        for name in ("wounds", "status", "no_officer", "general")
        if (value := getattr(effect, name)) is not UNSET
    }
    piece = pieces[unit]
    box = piece.box if effect.facing is UNSET else replace(piece.box, facing=effect.facing % 360)
    pieces[unit] = Piece(structs.replace(piece.unit, **results), box, box)


def _involved(turn: TurnAnswer) -> list[str]:
    units = [activation.unit for activation in turn.activations]
    for fights in (turn.charges, turn.shots, turn.melees):
        units += [unit for fight in fights for unit in (fight.unit, fight.target)]
    return units


def _outlines(pieces: Iterable[Piece]) -> list[Box]:
    return [box for piece in pieces for box in (piece.box, piece.origin)]


def _around(boxes: list[Box], board: Board) -> View:
    xs, ys = zip(*(corner for box in boxes for corner in box.corners()), strict=True)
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
