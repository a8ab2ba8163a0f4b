"""What a turn does: moves, charges, shots and melees, and each activation's number."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, Literal
from xml.etree.ElementTree import Element

from onus_solo.geometry.angles import bearing
from onus_solo.geometry.box import Box
from onus_solo.model.answers import TurnAnswer
from onus_solo.picture.cards import scale_of
from onus_solo.picture.markup import BLUE, INK, PAPER, RED, Point, element, on_table, points, text
from onus_solo.picture.scene import Piece, View, centre
from onus_solo.picture.symbols import symbol

Stroke = Literal["move", "charge", "shot"]

COLOURS: Final[dict[Stroke, str]] = {"move": INK, "charge": RED, "shot": BLUE}
BADGE: Final = 12.0


def arrow(stroke: Stroke, length: float) -> Element:
    """An arrow from the origin along x. The three differ in shape as well as in colour."""
    colour = COLOURS[stroke]
    if stroke == "shot":
        dots = element("path", d=f"M0 0H{max(length - 8, 0):.1f}", stroke_dasharray="0.1 7")
        dots.set("stroke-width", "4")
        ring = element("circle", cx=length, r=6.5, fill=PAPER, stroke_width=2.2)
        eye = element("circle", cx=length, r=1.4, fill=colour, stroke_width=2)
        return element("g", dots, ring, eye, stroke=colour, stroke_linecap="round")
    shaft, wing, head = (4.5, 12.0, 17.0) if stroke == "charge" else (1.5, 7.0, 13.0)
    neck = length - min(head, length * 0.7)
    half = [(0.0, shaft), (neck, shaft), (neck, wing)]
    outline = [*half, (length, 0.0), *((x, -y) for x, y in reversed(half))]
    return element("polygon", points=points(outline), fill=colour, stroke=PAPER, stroke_width=0.8)


def badge(number: int, stroke: Stroke) -> Element:
    return element(
        "g",
        element("circle", r=BADGE, fill=COLOURS[stroke], stroke=PAPER, stroke_width=1.5),
        text(str(number), 0, 0, 17 if number < 10 else 15 if number < 100 else 11, fill=PAPER),
        text_anchor="middle",
        font_weight="bold",
        data_step=str(number),
    )


def strokes_of(turn: TurnAnswer) -> list[Stroke]:
    """What each activation comes to, which colours its number."""
    chargers = {charge.unit for charge in turn.charges}
    shooters = {shot.unit for shot in turn.shots}
    return [
        "charge" if done.unit in chargers else "shot" if done.unit in shooters else "move"
        for done in turn.activations
    ]


class Marks:
    """A turn's marks on the table. `pen` is the length, in UD, of one unit of their artwork."""

    def __init__(self, turn: TurnAnswer, pieces: dict[str, Piece], view: View, pen: float) -> None:
        self.under_cards: list[Element] = []
        self.over_cards: list[Element] = []
        self.drawn: set[str] = set()
        self._pen = pen
        self._room = _Room((piece.box for piece in pieces.values()), view, BADGE * pen)
        strokes = strokes_of(turn)
        paths = {
            done.unit: self._move(pieces[done.unit], stroke)
            for done, stroke in zip(turn.activations, strokes, strict=True)
        }
        for shot in turn.shots:
            flight = self._shot(pieces[shot.unit].box, pieces[shot.target].box)
            paths[shot.unit] = paths.get(shot.unit) or flight
        for fight in turn.melees:
            self._melee(pieces[fight.unit].box, pieces[fight.target].box)
        for number, (done, stroke) in enumerate(zip(turn.activations, strokes, strict=True), 1):
            spot = self._room.claim(self._spots(pieces[done.unit].box, paths[done.unit]))
            self.over_cards.append(on_table(spot, badge(number, stroke), scale=pen))

    def _move(self, piece: Piece, stroke: Stroke) -> tuple[Point, Point] | None:
        """From where the card was to its edge now, so that the arrow covers none of it."""
        if piece.origin is None or piece.origin.distance_to(piece.box) < 0.05:
            return None
        start, middle = centre(piece.origin), centre(piece.box)
        end = _rim(piece.box, start)
        reach = math.dist(end, middle)
        shortest = reach + 34 * self._pen  # room for a number and a head
        if math.dist(start, middle) < shortest:
            start = _along(middle, end, shortest / reach)
        self.under_cards.append(self._arrow("charge" if stroke == "charge" else "move", start, end))
        return start, end

    def _shot(self, shooter: Box, target: Box) -> tuple[Point, Point]:
        start = shooter.point(0, shooter.half_depth)
        end = _rim(target, start)
        self.over_cards.append(self._arrow("shot", start, end))
        self._room.claim([end])
        return start, end

    def _melee(self, unit: Box, enemy: Box) -> None:
        spot = _along(unit.nearest_point(*centre(enemy)), enemy.nearest_point(*centre(unit)), 0.5)
        mark = on_table(self._room.claim([spot]), symbol("melee"), scale=scale_of(unit))
        self.over_cards.append(mark)
        self.drawn.add("melee")

    def _arrow(self, stroke: Stroke, start: Point, end: Point) -> Element:
        self.drawn.add(stroke)
        angle = bearing(end[0] - start[0], end[1] - start[1]) - 90
        shape = arrow(stroke, math.dist(start, end) / self._pen)
        shape.set("data-arrow", stroke)
        return on_table(start, shape, angle=angle, scale=self._pen)

    def _spots(self, box: Box, path: tuple[Point, Point] | None) -> Iterator[Point]:
        """Places for a number, best first: on its arrow, beside its card, on a rear corner."""
        radius = BADGE * self._pen
        if path and (length := math.dist(*path)) > 2.5 * radius:
            last = 1 - 2.4 * radius / length
            yield from (_along(*path, last * step / 5) for step in range(6))
        w, d = box.half_width, box.half_depth
        yield from (box.point(0, -d - radius), box.point(w + radius, 0), box.point(-w - radius, 0))
        yield from (box.point(w - radius, -d), box.point(radius - w, -d))


class _Room:
    """Finds the spot where a number hides least."""

    def __init__(self, cards: Iterable[Box], view: View, radius: float) -> None:
        self._radius = radius
        self._view = view
        self._taken: list[Point] = []
        self._cards: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in cards:
            reach = box.radius + radius
            left, near = _cell((box.x - reach, box.y - reach))
            right, far = _cell((box.x + reach, box.y + reach))
            for column in range(left, right + 1):
                for row in range(near, far + 1):
                    self._cards[column, row].append(box)

    def claim(self, spots: Iterable[Point]) -> Point:
        self._taken.append(min(spots, key=self._harm))
        return self._taken[-1]

    def _harm(self, spot: Point) -> float:
        radius = self._radius
        near = self._cards[_cell(spot)]
        cards = (radius - math.dist(spot, box.nearest_point(*spot)) for box in near)
        marks = (2 * radius - math.dist(spot, other) for other in self._taken)
        harm = sum(max(0, depth) for depth in cards) + 3 * sum(max(0, depth) for depth in marks)
        return round(harm / radius, 1) + 10 * (not self._view.holds(spot))


def _cell(point: Point) -> tuple[int, int]:
    return math.floor(point[0] / 2), math.floor(point[1] / 2)


def _rim(box: Box, towards: Point) -> Point:
    """Where the ray from a card's centre through a point leaves the card."""
    across, along = abs(box.rightward(*towards)), abs(box.ahead(*towards))
    return _along(
        centre(box), towards, 1 / max(across / box.half_width, along / box.half_depth, 1e-9)
    )


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
