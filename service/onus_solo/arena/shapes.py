"""The referee's own polygons. Like the ruler, they share nothing with the game's."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from math import dist, hypot

from onus_solo.arena import ruler
from onus_solo.arena.ruler import Point, Rect


class Shape:
    """In UD. It may be concave."""

    def __init__(self, corners: Sequence[Point]) -> None:
        self.corners = corners
        self.edges = [(a, b) for a, b in pairwise([*corners, corners[0]]) if a != b]
        xs, ys = [x for x, _ in corners], [y for _, y in corners]
        self.left, self.right, self.near, self.far = min(xs), max(xs), min(ys), max(ys)

    def may_meet(self, start: Point, end: Point, margin: float) -> bool:
        (x0, y0), (x1, y1) = start, end
        return (
            min(x0, x1) - margin <= self.right
            and max(x0, x1) + margin >= self.left
            and min(y0, y1) - margin <= self.far
            and max(y0, y1) + margin >= self.near
        )

    def inset(self, point: Point) -> float:
        """How far a point lies inside the edge; below zero outside."""
        nearest = min(_distance(point, a, b) for a, b in self.edges)
        return nearest if self._winds_round(point) else -nearest

    def holds(self, point: Point, by: float) -> bool:
        """Whether a point lies more than so far inside."""
        return self.may_meet(point, point, -by) and self.inset(point) > by

    def _winds_round(self, point: Point) -> bool:
        y = point[1]
        turns = sum(
            1 if b[1] > a[1] else -1
            for a, b in self.edges
            if (a[1] <= y) != (b[1] <= y) and (_cross(a, b, point) > 0) == (b[1] > a[1])
        )
        return turns != 0

    def cuts(self, start: Point, end: Point) -> Iterator[float]:
        """The shares of a line at which it meets an edge."""
        for a, b in self.edges:
            before, after = _cross(a, b, start), _cross(a, b, end)
            if before * after < 0 and _cross(start, end, a) * _cross(start, end, b) <= 0:
                yield before / (before - after)

    def stretches(self, start: Point, end: Point, by: float) -> list[tuple[float, float]]:
        """From share to share, the parts of a line whose middles are more than `by` inside."""
        if not self.may_meet(start, end, -by):
            return []
        parts = pairwise(sorted({0.0, 1.0, *self.cuts(start, end)}))
        return [(a, b) for a, b in parts if self.holds(between(start, end, (a + b) / 2), by)]

    def is_swept(self, card: Rect, dx: float, dy: float, depth: float) -> bool:
        """Whether a card, at any point of its slide, cuts into it by more than `depth`."""
        start = card.x, card.y
        return self.may_meet(start, (card.x + dx, card.y + dy), card.radius - min(depth, 0)) and (
            self._winds_round(start)
            or any(ruler.slides_into(card, dx, dy, bank, depth) for bank in self._banks)
        )

    def is_under(self, card: Rect, depth: float) -> bool:
        return self.is_swept(card, 0.0, 0.0, depth)

    @cached_property
    def _banks(self) -> list[Rect]:
        """Each edge as a card with no depth."""
        return [
            Rect(*between(a, b, 0.5), ruler.bearing(a[1] - b[1], b[0] - a[0]), dist(a, b), 0.0)
            for a, b in self.edges
        ]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _cross(a: Point, b: Point, point: Point) -> float:
    """Above zero for a point to the left of the line from `a` to `b`."""
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def _distance(point: Point, a: Point, b: Point) -> float:
    dx, dy, px, py = b[0] - a[0], b[1] - a[1], point[0] - a[0], point[1] - a[1]
    share = min(max((px * dx + py * dy) / (dx * dx + dy * dy), 0.0), 1.0)
    return hypot(px - dx * share, py - dy * share)
