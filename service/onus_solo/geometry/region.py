"""A simple polygon as a piece of ground: what lies in it, and what runs into it. All is exact."""

import math
from typing import Final

from onus_solo.geometry.angles import RADIANS, bearing, length
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import distance_to_segment
from onus_solo.geometry.outline import HAIR, Corner, Outline, Vertex, circle_round, heading
from onus_solo.geometry.sweeps import NEVER, entry

EDGES_A_STRETCH: Final = 8
# A route may cut this much off the points of a curve, and so needs few of them.
CUT: Final = 0.12


class Stretch:
    """Some edges that follow each other, and a circle round them by which to pass them over."""

    def __init__(self, vertices: list[Vertex]) -> None:
        self.vertices = vertices
        self.x, self.y, self.radius = circle_round(vertices)
        self._edges: list[Box] = []

    def edges(self) -> list[Box]:
        """Each as a box with no width."""
        if not self._edges:
            for at in range(1, len(self.vertices)):
                start, end = self.vertices[at - 1], self.vertices[at]
                dx, dy = end.x - start.x, end.y - start.y
                x, y, far = start.x + dx / 2.0, start.y + dy / 2.0, length(dx, dy)
                self._edges.append(Box(x, y, bearing(dx, dy), 0.0, far / 2.0, dx / far, dy / far))
        return self._edges


class Region(Outline):
    def __init__(self, vertices: list[Vertex]) -> None:
        super().__init__(vertices)
        self.sharpest = 60.0 * RADIANS  # so that a corner's points fit in a narrow ford
        ring = [*vertices, vertices[0]]
        self.stretches = [
            Stretch(ring[at : at + EDGES_A_STRETCH + 1])
            for at in range(0, len(vertices), EDGES_A_STRETCH)
        ]

    def contains(self, x: float, y: float) -> bool:
        is_inside = False
        for stretch in self.stretches:
            if math.fabs(stretch.y - y) <= stretch.radius and stretch.x + stretch.radius >= x:
                last = stretch.vertices[0]
                for vertex in stretch.vertices:
                    if (last.y > y) != (vertex.y > y):
                        share = (y - last.y) / (vertex.y - last.y)
                        is_inside = is_inside != (x < last.x + (vertex.x - last.x) * share)
                    last = vertex
        return is_inside

    def depth_of(self, x: float, y: float) -> float:
        """How far a point lies inside the edge; less than 0 outside."""
        nearest, last = math.inf, self.vertices[-1]
        for vertex in self.vertices:
            dx, dy = vertex.x - last.x, vertex.y - last.y
            nearest = min(nearest, distance_to_segment(x - last.x, y - last.y, dx, dy))
            last = vertex
        return nearest if self.contains(x, y) else -nearest

    def spans(self, x: float, y: float, dx: float, dy: float) -> list[float]:
        """The shares of a segment at which it enters and leaves, in pairs and in order."""
        squared = dx * dx + dy * dy
        far = math.sqrt(squared)
        crossings: list[float] = []  # of the whole line, so that they pair up
        for stretch in self.stretches:
            if math.fabs((stretch.x - x) * dy - (stretch.y - y) * dx) > stretch.radius * far:
                continue
            last = stretch.vertices[0]
            was = (last.x - x) * dy - (last.y - y) * dx
            for vertex in stretch.vertices:
                side = (vertex.x - x) * dy - (vertex.y - y) * dx
                if (side > 0.0) != (was > 0.0):
                    share = was / (was - side)
                    cx = last.x + (vertex.x - last.x) * share
                    cy = last.y + (vertex.y - last.y) * share
                    crossings.append(((cx - x) * dx + (cy - y) * dy) / squared)
                last, was = vertex, side
        crossings.sort()
        spans: list[float] = []
        for at in range(1, len(crossings), 2):
            first, final = max(crossings[at - 1], 0.0), min(crossings[at], 1.0)
            if (final - first) * far > HAIR:
                spans += [first, final]
        return spans

    def entry(self, box: Box, dx: float, dy: float, slack: float) -> float:
        """The share of a slide after which an edge is over `slack` deep in the box, or NEVER."""
        soonest = NEVER
        for stretch in self.stretches:
            apart = distance_to_segment(stretch.x - box.x, stretch.y - box.y, dx, dy)
            if apart <= stretch.radius + box.radius:
                for edge in stretch.edges():
                    apart = distance_to_segment(edge.x - box.x, edge.y - box.y, dx, dy)
                    if apart <= edge.radius + box.radius:
                        soonest = min(soonest, entry(box, dx, dy, edge, slack))
                        if soonest == 0.0:
                            return soonest
        return soonest

    def overlaps(self, box: Box, slack: float) -> bool:
        return self.contains(box.x, box.y) or self.entry(box, 0.0, 0.0, slack) != NEVER

    def _find_corners(self, out: float) -> list[Corner]:
        corners = super()._find_corners(out)
        kept: list[Corner] = []
        first = 0
        while first < len(corners):
            last = first + 1
            while last + 1 < len(corners) and _is_gentle(corners, first, last + 1):
                last += 1
            corner = corners[first]
            if last > first + 1:
                beyond = corners[last]
                corner.vx, corner.vy = beyond.ux, beyond.uy = heading(corner, beyond)
            kept.append(corner)
            first = last
        return kept


def _is_gentle(corners: list[Corner], first: int, last: int) -> bool:
    """Whether the corners between these two lie close along the line from one to the other."""
    start, end = corners[first], corners[last]
    dx, dy = end.x - start.x, end.y - start.y
    for at in range(first + 1, last):
        if distance_to_segment(corners[at].x - start.x, corners[at].y - start.y, dx, dy) > CUT:
            return False
    return True


def without_repeats(vertices: list[Vertex]) -> list[Vertex]:
    """An outline is often closed by giving its first corner again."""
    kept: list[Vertex] = []
    last = vertices[-1]
    for vertex in vertices:
        if vertex.x != last.x or vertex.y != last.y:
            kept.append(vertex)
        last = vertex
    return kept


def self_crossing(vertices: list[Vertex]) -> tuple[Vertex, Vertex] | None:
    """The first corners of two edges that cross, touch or double back, if any do."""
    count = len(vertices)
    for one in range(count):
        a, b, after = vertices[one], vertices[(one + 1) % count], vertices[(one + 2) % count]
        if _lies_on(after, a, b) or _lies_on(a, b, after):
            return a, b
        for other in range(one + 2, count - 1 if one == 0 else count):
            c, d = vertices[other], vertices[(other + 1) % count]
            if _meet(a, b, c, d):
                return a, c
    return None


def _meet(a: Vertex, b: Vertex, c: Vertex, d: Vertex) -> bool:
    if min(a.x, b.x) > max(c.x, d.x) or min(c.x, d.x) > max(a.x, b.x):
        return False
    if min(a.y, b.y) > max(c.y, d.y) or min(c.y, d.y) > max(a.y, b.y):
        return False
    return _side(c, a, b) * _side(d, a, b) <= 0.0 and _side(a, c, d) * _side(b, c, d) <= 0.0


def _side(point: Vertex, start: Vertex, end: Vertex) -> float:
    return (point.x - start.x) * (end.y - start.y) - (point.y - start.y) * (end.x - start.x)


def _lies_on(point: Vertex, start: Vertex, end: Vertex) -> bool:
    dx, dy = end.x - start.x, end.y - start.y
    return distance_to_segment(point.x - start.x, point.y - start.y, dx, dy) < HAIR / 2.0
