"""The referee's own geometry. It shares nothing with the planner, so their mistakes differ."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import atan2, cos, degrees, hypot, inf, pi, radians, sin

from onus_solo.model.board import Edge

Point = tuple[float, float]


class Face:
    """One side of a card: its middle, its outward normal, and half of its length."""

    __slots__ = ("edge", "half", "nx", "ny", "x", "y")

    def __init__(self, edge: Edge, middle: Point, normal: Point, half: float) -> None:
        self.edge = edge
        self.x, self.y = middle
        self.nx, self.ny = normal
        self.half = half

    def locate(self, x: float, y: float) -> Point:
        """How far a point lies along this side from its middle, and how far beyond it."""
        dx, dy = x - self.x, y - self.y
        return dx * self.ny - dy * self.nx, dx * self.nx + dy * self.ny

    def point(self, along: float, beyond: float) -> Point:
        return (
            self.x + along * self.ny + beyond * self.nx,
            self.y - along * self.nx + beyond * self.ny,
        )

    @property
    def facing_it(self) -> float:
        """The facing of a card that is squared up against this side."""
        return bearing(-self.nx, -self.ny)


class Rect:
    """A card on the table, in UD. (`fx`, `fy`) points ahead and (`fy`, `-fx`) to its right."""

    __slots__ = ("depth", "facing", "fx", "fy", "radius", "width", "x", "y")

    def __init__(self, x: float, y: float, facing: float, width: float, depth: float) -> None:
        self.x, self.y, self.facing = x, y, facing % 360
        self.width, self.depth = width, depth
        self.fx, self.fy = direction(self.facing)
        self.radius = hypot(width, depth) / 2

    def at(self, x: float, y: float, facing: float) -> "Rect":
        return Rect(x, y, facing, self.width, self.depth)

    def local(self, x: float, y: float) -> Point:
        """How far a point lies to the right of the centre, and how far ahead."""
        dx, dy = x - self.x, y - self.y
        return dx * self.fy - dy * self.fx, dx * self.fx + dy * self.fy

    def extent(self, nx: float, ny: float) -> float:
        """How far the card reaches from its centre in one direction."""
        across, ahead = nx * self.fy - ny * self.fx, nx * self.fx + ny * self.fy
        return (abs(across) * self.width + abs(ahead) * self.depth) / 2

    def corners(self) -> list[Point]:
        ax, ay = self.fx * self.depth / 2, self.fy * self.depth / 2
        rx, ry = self.fy * self.width / 2, -self.fx * self.width / 2
        x, y = self.x, self.y
        return [
            (x + ax - rx, y + ay - ry),
            (x + ax + rx, y + ay + ry),
            (x - ax + rx, y - ay + ry),
            (x - ax - rx, y - ay - ry),
        ]

    def faces(self) -> list[Face]:
        """The front comes first."""
        w, d, fx, fy = self.width / 2, self.depth / 2, self.fx, self.fy
        return [
            Face("front", (self.x + fx * d, self.y + fy * d), (fx, fy), w),
            Face("flank", (self.x + fy * w, self.y - fx * w), (fy, -fx), d),
            Face("rear", (self.x - fx * d, self.y - fy * d), (-fx, -fy), w),
            Face("flank", (self.x - fy * w, self.y + fx * w), (-fy, fx), d),
        ]

    @property
    def centre(self) -> Point:
        return self.x, self.y

    @property
    def eye(self) -> Point:
        """The middle of the front edge."""
        return self.x + self.fx * self.depth / 2, self.y + self.fy * self.depth / 2

    def distance_to(self, x: float, y: float) -> float:
        right, ahead = self.local(x, y)
        return hypot(max(abs(right) - self.width / 2, 0), max(abs(ahead) - self.depth / 2, 0))


def direction(facing: float) -> Point:
    return sin(radians(facing)), cos(radians(facing))


def bearing(dx: float, dy: float) -> float:
    return degrees(atan2(dx, dy)) % 360


def turn_between(one: float, other: float) -> float:
    """From one facing to another, clockwise positive, between -180 and 180."""
    return (other - one + 180) % 360 - 180


def centres_apart(a: Rect, b: Rect) -> float:
    return hypot(b.x - a.x, b.y - a.y)


def _axes(a: Rect, b: Rect) -> Iterator[tuple[float, float, float, float]]:
    """Each axis that could part two cards, their joint extent on it, and their offset along it."""
    for nx, ny in ((a.fx, a.fy), (a.fy, -a.fx), (b.fx, b.fy), (b.fy, -b.fx)):
        yield nx, ny, a.extent(nx, ny) + b.extent(nx, ny), (a.x - b.x) * nx + (a.y - b.y) * ny


def overlap(a: Rect, b: Rect) -> float:
    """The shortest push that parts two cards. Below zero, they are at least that far apart."""
    return min(extent - abs(offset) for _, _, extent, offset in _axes(a, b))


def gap(a: Rect, b: Rect) -> float:
    """Between the nearest edges."""
    if centres_apart(a, b) < a.radius + b.radius and overlap(a, b) >= 0:
        return 0.0
    return min(
        *(b.distance_to(x, y) for x, y in a.corners()),
        *(a.distance_to(x, y) for x, y in b.corners()),
    )


def _entry(slabs: Sequence[tuple[float, float, float]], until: float) -> float:
    """When a moving point is first inside every slab (offset, speed, half-width), or never."""
    first, last = 0.0, until
    for offset, speed, half in slabs:
        if half <= 0 or (abs(speed) < 1e-12 and abs(offset) >= half):
            return inf
        if abs(speed) >= 1e-12:
            one, other = (-half - offset) / speed, (half - offset) / speed
            first, last = max(first, min(one, other)), min(last, max(one, other))
    return first if first < last else inf


def slides_into(a: Rect, dx: float, dy: float, b: Rect, depth: float) -> bool:
    """Whether `a`, at any point of its slide, overlaps `b` by more than `depth`."""
    slabs = [(offset, dx * nx + dy * ny, extent - depth) for nx, ny, extent, offset in _axes(a, b)]
    return _entry(slabs, 1.0) < inf


def _clip(polygon: list[Point], keep_below: float, sign: float) -> list[Point]:
    """The part of a polygon in which `sign` times the second coordinate is below a limit."""
    kept = []
    for (u0, v0), (u1, v1) in zip(polygon, polygon[1:] + polygon[:1], strict=True):
        over0, over1 = sign * v0 - keep_below, sign * v1 - keep_below
        if over0 <= 0:
            kept.append((u0, v0))
        if over0 * over1 < 0:
            share = over0 / (over0 - over1)
            kept.append((u0 + (u1 - u0) * share, v0 + (v1 - v0) * share))
    return kept


def edge_shared(card: Rect, face: Face, within: float, sunk: float = 0.0) -> float:
    """The length of `face` that has some of `card` up to `within` beyond it, or `sunk` behind."""
    outline = [face.locate(x, y) for x, y in card.corners()]
    near = [along for along, _ in _clip(_clip(outline, within, 1), sunk, -1)]
    return max(min(max(near), face.half) - max(min(near), -face.half), 0.0) if near else 0.0


def faces_met(card: Rect, target: Rect, slack: float = 0.0) -> list[Face]:
    """The side of `target` that a card's centre is furthest beyond, and any within `slack`."""
    return _furthest(target, lambda face: face.locate(card.x, card.y)[1], slack)


def faces_touched(card: Rect, target: Rect, slack: float) -> list[Face]:
    """The side of `target` that the whole of a card is furthest beyond, and any within `slack`."""
    corners = card.corners()
    return _furthest(target, lambda face: min(face.locate(x, y)[1] for x, y in corners), slack)


def _furthest(target: Rect, measure: Callable[[Face], float], slack: float) -> list[Face]:
    beyond = [(measure(face), face) for face in target.faces()]
    furthest = max(distance for distance, _ in beyond)
    return [face for distance, face in beyond if distance >= furthest - slack]


def off_arc(x: float, y: float, facing: float, arc: float, point: Point) -> float:
    """How far a point lies outside the wedge that opens `arc` degrees to each side of a facing."""
    dx, dy = point[0] - x, point[1] - y
    beyond = abs(turn_between(facing, bearing(dx, dy))) - arc
    return hypot(dx, dy) * sin(radians(min(max(beyond, 0.0), 90.0)))


def _ray(eye: Point, heading: Point, card: Rect, margin: float) -> float:
    """How far a ray goes before it meets a card grown by `margin`; infinite if it misses."""
    right, ahead = card.local(*eye)
    dx, dy = heading
    slabs = (
        (right, dx * card.fy - dy * card.fx, card.width / 2 + margin),
        (ahead, dx * card.fx + dy * card.fy, card.depth / 2 + margin),
    )
    return _entry(slabs, inf)


def crosses(start: Point, end: Point, card: Rect, margin: float) -> bool:
    """Whether the line between two points meets a card that is shrunk by `margin`."""
    return _ray(start, (end[0] - start[0], end[1] - start[1]), card, -margin) < 1


def in_arc(eye: Point, facing: float, arc: float, target: Rect, margin: float) -> bool:
    """Whether any part of the target lies in the wedge: a corner, or a side that crosses it."""
    return any(off_arc(*eye, facing, arc, corner) <= margin for corner in target.corners()) or (
        _ray(eye, direction(facing), target, margin) < inf
    )


def points_in_sight(
    shooter: Rect,
    arc: float,
    target: Rect,
    screens: Sequence[Rect],
    margin: float,
    marks: Sequence[Point] = (),
) -> Iterator[Point]:
    """Where lines within the arc reach the target, with each screen shrunk by `margin`.

    There is one between each two corners, and `marks` count as corners.
    """
    eye = shooter.eye
    straight = atan2(target.x - eye[0], target.y - eye[1])

    def angle(point: Point) -> float:
        return (atan2(point[0] - eye[0], point[1] - eye[1]) - straight + pi) % (2 * pi) - pi

    def angles(card: Rect, grown: float) -> list[float]:
        outline = Rect(card.x, card.y, card.facing, card.width + 2 * grown, card.depth + 2 * grown)
        return [angle(corner) for corner in outline.corners()]

    # What a ray meets first changes only at a corner, so one ray between each two settles it.
    outline = angles(target, margin)
    ahead = radians(turn_between(degrees(straight), shooter.facing))
    left, right = max(min(outline), ahead - radians(arc)), min(max(outline), ahead + radians(arc))
    if left >= right:
        return
    corners = [*(a for screen in screens for a in angles(screen, -margin)), *map(angle, marks)]
    for one, other in pairwise([left, *sorted(a for a in corners if left < a < right), right]):
        middle = straight + (one + other) / 2
        heading = sin(middle), cos(middle)
        reached = _ray(eye, heading, target, margin)
        if all(_ray(eye, heading, screen, -margin) >= reached for screen in screens):
            yield eye[0] + heading[0] * reached, eye[1] + heading[1] * reached
