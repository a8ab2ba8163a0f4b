"""What lies under the cards: a sheet cut to the table, and the names written on it.

It is measured in the picture's pixels, from its top left corner, so that patterns and lettering
are the same size on any table.
"""

from collections.abc import Iterable
from itertools import product
from typing import Final
from xml.etree.ElementTree import Element

from onus_solo.model.board import Board
from onus_solo.picture.markup import PAPER, Point, element, number, placed, text, width_of
from onus_solo.picture.scene import Piece, View

LETTERING: Final = 13.0
LABEL_HEIGHT: Final = 17.0
LONGEST_NAME: Final = 14.0  # in ems
PAD: Final = 8.0
CELL: Final = 6.0


def label_width(words: str) -> float:
    return 1.05 * width_of(words) * LETTERING + PAD


class Overlay:
    """`pixel` is the length of one in UD. `signs` are those that the key must explain."""

    def __init__(self, board: Board, view: View, pixel: float, cards: list[Piece]) -> None:
        self.pixel = pixel
        self._left, self._far = max(view.left, 0), min(view.bottom + view.height, board.depth_ud)
        corner = min(view.left + view.width, board.width_ud), max(view.bottom, 0)
        self.width, self.height = (max(side, 0) for side in self.point(*corner))
        self.terrain: list[Element] = []
        self.objectives: list[Element] = []
        self.signs: set[str] = set()
        self._labels: list[Element] = []
        self._taken: set[tuple[int, int]] = set()
        for box in (box for card in cards for box in (card.box, card.origin) if box):
            across, down = box.extent(1, 0) / pixel, box.extent(0, 1) / pixel
            self._taken.update(self._cells(self.point(box.x, box.y), across, down))

    def point(self, x: float, y: float) -> Point:
        return (x - self._left) / self.pixel, (self._far - y) / self.pixel

    def label(
        self, words: str, spots: list[Point], sign: Element | None = None, is_upright: bool = False
    ) -> None:
        """At the first of the spots where the least of it is hidden, and wholly on the table."""
        indent = 0 if sign is None else LABEL_HEIGHT
        half = (label_width(words) + indent) / 2, LABEL_HEIGHT / 2
        across, down = half[::-1] if is_upright else half
        inside = [
            (max(min(x, self.width - across), across), max(min(y, self.height - down), down))
            for x, y in spots
        ]
        spot = min(
            inside, key=lambda at: len(self._taken.intersection(self._cells(at, across, down)))
        )
        self._taken.update(self._cells(spot, across, down))
        plate = element("rect", x=-half[0], y=-half[1], width=2 * half[0], height=2 * half[1], rx=4)
        plate.attrib |= {"fill": PAPER, "fill-opacity": "0.85"}
        line = text(words, indent / 2, 0, LETTERING, font_style="italic")
        # So that it fits its plate in whatever font the viewer has.
        line.attrib |= {
            "textLength": number(label_width(words) - PAD),
            "lengthAdjust": "spacingAndGlyphs",
        }
        parts = [plate, line]
        if sign is not None:
            parts.append(placed((indent / 2 + 2 - half[0], 0), sign))
        self._labels.append(placed(spot, *parts, angle=-90 if is_upright else 0))

    def drawn(self) -> Element:
        """A nested `svg` clips it, since a clip path would need an id."""
        return element(
            "svg",
            *self.terrain,
            *self.objectives,
            *self._labels,
            x=self._left,
            y=-self._far,
            width=self.width * self.pixel,
            height=self.height * self.pixel,
            viewBox=f"0 0 {number(self.width)} {number(self.height)}",
        )

    def _cells(self, at: Point, across: float, down: float) -> Iterable[tuple[int, int]]:
        columns, rows = (
            range(int(max(middle - half, 0) / CELL), int(min(middle + half, end) / CELL) + 1)
            for middle, half, end in ((at[0], across, self.width), (at[1], down, self.height))
        )
        return product(columns, rows)
