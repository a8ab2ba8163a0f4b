"""What a turn does: moves, charges, shots and melees, and each activation's number."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from typing import Final, Literal
from xml.etree.ElementTree import Element

from onus_solo.geometry.angles import bearing
from onus_solo.geometry.box import Box
from onus_solo.model.answers import TurnAnswer
from onus_solo.picture.cards import number_spot, scale_of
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
    """A dark disc, a square or a light disc, so that these too differ in greyscale."""
    ground, ink = (PAPER, COLOURS[stroke]) if stroke == "shot" else (COLOURS[stroke], PAPER)
    shape = element("circle", r=BADGE)
    if stroke == "charge":
        shape = element("rect", x=-11, y=-11, width=22, height=22, rx=2)
    shape.attrib |= {"fill": ground, "stroke": ink, "stroke-width": "2"}
    digits = text(str(number), 0, 0, 17 if number < 10 else 15 if number < 100 else 11, fill=ink)
    return element(
        "g", shape, digits, text_anchor="middle", font_weight="bold", data_step=str(number)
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

    def __init__(
        self, turn: TurnAnswer, pieces: dict[str, Piece], view: View, pen: float, per_ud: float
    ) -> None:
        self.under_cards: list[Element] = []
        self.over_cards: list[Element] = []
        self.drawn: set[str] = set()
        self.numbered: set[str] = set()  # the units whose number is on the card itself
        self._pen = pen
        self._room = _Room((piece.box for piece in pieces.values()), view, BADGE * pen)
        steps = list(zip(turn.activations, strokes_of(turn), strict=True))
        spots = {done.unit: self._move(pieces[done.unit], stroke) for done, stroke in steps}
        for shot in turn.shots:
            aim = shot.aim.x / per_ud, shot.aim.y / per_ud
            flight = self._shot(pieces[shot.unit].box, pieces[shot.target].box, aim)
            spots[shot.unit] = spots.get(shot.unit, []) + flight
        for fight in turn.melees:
            self._melee(pieces[fight.unit].box, pieces[fight.target].box)
        for number, (done, stroke) in enumerate(steps, 1):
            self._number(badge(number, stroke), pieces[done.unit], spots[done.unit])

    def _move(self, piece: Piece, stroke: Stroke) -> list[Point]:
        """Draws up to the card's edge, so as to cover none of it. Gives spots for the number."""
        if piece.origin is None or piece.origin.distance_to(piece.box) < 0.05:
            return []
        start, middle = centre(piece.origin), centre(piece.box)
        end = _rim(piece.box, start)
        reach = math.dist(end, middle)
        shortest = reach + 34 * self._pen  # room for a number and a head
        if math.dist(start, middle) < shortest:
            start = _along(middle, end, shortest / reach)
        self.under_cards.append(self._arrow("charge" if stroke == "charge" else "move", start, end))
        return self._room.in_the_open(end, start)[::-1]

    def _shot(self, shooter: Box, target: Box, aim: Point) -> list[Point]:
        start = shooter.point(0, shooter.half_depth)
        end = _entry(target, start, aim)
        self.over_cards.append(self._arrow("shot", start, end))
        self._room.taken.append(end)
        return self._room.in_the_open(start, end)

    def _number(self, number: Element, piece: Piece, spots: list[Point]) -> None:
        """On the unit's arrow where that is in the open; else on its card, so as not to mislead."""
        spot, scale = next(filter(self._room.is_free, spots), None), self._pen
        if spot is None:
            spot, scale = number_spot(piece.box), min(scale, scale_of(piece.box))
            self.numbered.add(piece.unit.id)
        self._room.taken.append(spot)
        self.over_cards.append(on_table(spot, number, scale=scale))

    def _melee(self, unit: Box, enemy: Box) -> None:
        spot = _along(unit.nearest_point(*centre(enemy)), enemy.nearest_point(*centre(unit)), 0.5)
        self.over_cards.append(on_table(spot, symbol("melee"), scale=scale_of(unit)))
        self.drawn.add("melee")

    def _arrow(self, stroke: Stroke, start: Point, end: Point) -> Element:
        self.drawn.add(stroke)
        angle = bearing(end[0] - start[0], end[1] - start[1]) - 90
        shape = arrow(stroke, math.dist(start, end) / self._pen)
        shape.set("data-arrow", stroke)
        return on_table(start, shape, angle=angle, scale=self._pen)


class _Room:
    """Knows where the table is bare, for marks of a given radius."""

    def __init__(self, cards: Iterable[Box], view: View, radius: float) -> None:
        self._radius = radius
        self._view = view
        self.taken: list[Point] = []
        self._cards: defaultdict[tuple[int, int], list[Box]] = defaultdict(list)
        for box in cards:
            reach = box.radius + radius
            left, near = _cell((box.x - reach, box.y - reach))
            right, far = _cell((box.x + reach, box.y + reach))
            for column in range(left, right + 1):
                for row in range(near, far + 1):
                    self._cards[column, row].append(box)

    def is_free(self, spot: Point) -> bool:
        return (
            self._view.holds(spot)
            and self._clearance(spot) > 0.9 * self._radius
            and all(math.dist(spot, other) > 1.9 * self._radius for other in self.taken)
        )

    def in_the_open(self, start: Point, end: Point) -> list[Point]:
        """Spots on a line from a card, up to the first other card. Its very start is left clear."""
        count = min(math.ceil(2 * math.dist(start, end) / self._radius), 40)
        line = (_along(start, end, step / count) for step in range(1, count + 1))
        spots = takewhile(self._clearance, line)
        return [spot for spot in spots if math.dist(start, spot) > 2 * self._radius]

    def _clearance(self, spot: Point) -> float:
        gaps = (math.dist(spot, box.nearest_point(*spot)) for box in self._cards[_cell(spot)])
        return round(min(gaps, default=self._radius), 3)


def _cell(point: Point) -> tuple[int, int]:
    return math.floor(point[0] / 2), math.floor(point[1] / 2)


def _rim(box: Box, towards: Point) -> Point:
    """Where the ray from a card's centre through a point leaves the card."""
    across, along = abs(box.rightward(*towards)), abs(box.ahead(*towards))
    return _along(
        centre(box), towards, 1 / max(across / box.half_width, along / box.half_depth, 1e-9)
    )


def _entry(box: Box, start: Point, aim: Point) -> Point:
    """Where a line to a point on a card first meets that card."""
    share = 0.0
    for measure, half in ((box.rightward, box.half_width), (box.ahead, box.half_depth)):
        outside, inside = measure(*start), measure(*aim)
        if abs(outside) > half and outside != inside:
            share = max(share, (outside - math.copysign(half, outside)) / (outside - inside))
    return _along(start, aim, min(share, 1.0))


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
