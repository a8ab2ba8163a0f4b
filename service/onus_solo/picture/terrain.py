"""Terrain. Each kind has a pattern of its own, and an edge or a shade for where that has no room.

A pattern is stamped sign by sign, since SVG's own patterns need ids.
"""

import math
from collections.abc import Iterator
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from onus_solo.game.features import Feature
from onus_solo.picture.markup import Point, element, points, shortened, worded
from onus_solo.picture.overlay import LONGEST_NAME, Overlay, label_width
from onus_solo.picture.words import Words

SPACING: Final = 19.0
HALF_STAMP: Final = 6.0
MOST_STAMPS: Final = 3000  # beyond this the patterns thin out, to keep the picture small
MOST_SPOTS: Final = 40  # that are tried for a name


class Look(NamedTuple):
    ground: str
    ink: str
    stamp: str  # a path from its own middle, within HALF_STAMP of it
    edge: float  # its width
    dashes: str = "none"
    caps: str = "butt"


_TREE: Final = "m0 6v-3h-4.5l4.5-9l4.5 9h-4.5"
_STONES: Final = "m-5 1a1.5 1.5 0 1 0 0-.1m7-3a1.5 1.5 0 1 0 0-.1"
# From the bottom up. What bars the way comes last, so that nothing hides it.
LOOKS: Final = {
    "hill": Look("#e0c794", "#86652c", "m-6 3q6-11 12 0", edge=6, dashes="1.2 4"),
    "rough": Look("#d3cbb0", "#5f5638", "m-4-2l2 5m2-7v7m4-5l-2 5", edge=2, dashes="1.4 3.5"),
    "wood": Look("#a3bf8a", "#2f5426", _TREE, edge=4.5, dashes="0.1 5", caps="round"),
    "ford": Look("#dcecf4", "#34678c", _STONES, edge=1.4, dashes="6 4"),
    "water": Look("#5f97c4", "#f2f8fc", "m-6 0q3-5 6 0t6 0", edge=0),
    "impassable": Look("#4d4944", "#d8d2c6", "m-4-4l8 8m0-8l-8 8", edge=0),
}


class _Shape(NamedTuple):
    feature: Feature
    look: str
    corners: list[Point]
    left: float  # these four bound the part that is in view
    top: float
    right: float
    bottom: float

    def transposed(self) -> "_Shape":
        corners = [(y, x) for x, y in self.corners]
        return _Shape(
            self.feature, self.look, corners, self.top, self.left, self.bottom, self.right
        )

    def spans(self, y: float) -> list[tuple[float, float]]:
        """The parts of a level line that are inside it."""
        edges = zip(self.corners, [*self.corners[1:], self.corners[0]], strict=True)
        crossings = sorted(
            ax + (bx - ax) * (y - ay) / (by - ay)
            for (ax, ay), (bx, by) in edges
            if (ay > y) != (by > y)
        )
        pairs = zip(crossings[::2], crossings[1::2], strict=True)
        return [
            (max(a, self.left), min(b, self.right))
            for a, b in pairs
            if a < self.right and b > self.left
        ]


def lay(overlay: Overlay, features: list[Feature], words: Words) -> None:
    shapes = [_shape(overlay, feature) for feature in features]
    shapes = [each for each in shapes if each.left < each.right and each.top < each.bottom]
    shapes.sort(key=lambda shape: list(LOOKS).index(shape.look))
    area = sum((each.right - each.left) * (each.bottom - each.top) for each in shapes)
    spacing = max(SPACING, math.sqrt(area / MOST_STAMPS))
    for shape in shapes:
        name = (shape.feature.sent.name or "").strip()
        drawn = _patch(LOOKS[shape.look], shape.corners, list(_stamps(shape, spacing)))
        drawn.insert(0, worded("title", " · ".join(filter(None, [name, words[shape.look]]))))
        drawn.attrib |= {"data-feature": shape.feature.sent.id, "data-look": shape.look}
        overlay.terrain.append(drawn)
        overlay.signs.add(shape.look)
        if name:
            _name(overlay, shape, shortened(name, LONGEST_NAME))


def swatch(look: str) -> Element:
    return _patch(LOOKS[look], [(-16, -11), (16, -11), (16, 11), (-16, 11)], [(-7, 2), (7, -2)])


def _shape(overlay: Overlay, feature: Feature) -> _Shape:
    look = "ford" if feature.is_ford else feature.sent.kind
    corners = [overlay.point(corner.x, corner.y) for corner in feature.region.vertices]
    xs, ys = zip(*corners, strict=True)
    right, bottom = min(max(xs), overlay.width), min(max(ys), overlay.height)
    return _Shape(feature, look, corners, max(min(xs), 0), max(min(ys), 0), right, bottom)


def _patch(look: Look, corners: list[Point], stamps: list[Point]) -> Element:
    """The ground is not quite opaque, so that the grid and any feature beneath show through."""
    ground = element("polygon", points=points(corners), fill=look.ground, fill_opacity=0.85)
    ground.attrib |= {
        "stroke-width": f"{look.edge:g}",
        "stroke-dasharray": look.dashes,
        "stroke-linecap": look.caps,
    }
    path = "".join(f"M{x:.0f} {y:.0f}{look.stamp}" for x, y in stamps)
    pattern = element("path", d=path, fill="none", stroke_width=1.3, stroke_linecap="round")
    return element("g", ground, pattern, stroke=look.ink)


def _stamps(shape: _Shape, spacing: float) -> Iterator[Point]:
    """In staggered rows, where there is room for the whole sign."""
    pitch = 0.7 * spacing
    for row in range(math.ceil(shape.top / pitch), math.ceil(shape.bottom / pitch)):
        y, step = row * pitch, 1.4 * spacing
        lines = [shape.spans(y + rise) for rise in (0, -0.6 * HALF_STAMP, 0.6 * HALF_STAMP)]
        for column in range(int(shape.left / step), math.ceil(shape.right / step)):
            x = (column + row % 2 / 2) * step
            if all(any(a + HALF_STAMP <= x <= b - HALF_STAMP for a, b in line) for line in lines):
                yield x, y


def _name(overlay: Overlay, shape: _Shape, name: str) -> None:
    """Across the feature, or along one that is tall and too narrow for that."""
    width, across = label_width(name), shape.right - shape.left
    is_upright = across < width and 2 * across < shape.bottom - shape.top
    spots = _spots(shape.transposed() if is_upright else shape, width)
    if spots:
        overlay.label(name, [(y, x) for x, y in spots] if is_upright else spots, None, is_upright)


def _spots(shape: _Shape, width: float) -> list[Point]:
    """For the middle of a name: first where most of it is inside, then nearest the middle."""
    middle = (shape.left + shape.right) / 2, (shape.top + shape.bottom) / 2
    ranked = []
    for row in range(1, 8):
        y = shape.top + (shape.bottom - shape.top) * row / 8
        for start, end in shape.spans(y):
            slack = max(end - start - width, 0)
            for share in (0, -0.5, -0.25, 0.25, 0.5) if slack else (0,):
                spot = (start + end) / 2 + share * slack, y
                ranked.append((-min(end - start, width), math.dist(spot, middle), spot))
    return [spot for _, _, spot in sorted(ranked)[:MOST_SPOTS]]
