"""A simple polygon, concave or not, as something to keep clear of."""

import math
from typing import Final

from onus_solo.geometry.angles import length
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import distance_to_segment

HAIR: Final = 1e-6
# A corner sharper than this is passed by two points, since one would lie far out.
SHARP_COSINE: Final = -0.2
GRAZING: Final = 0.2  # at a right angle, some 12 degrees of leeway


class Vertex:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y


class Corner(Vertex):
    """A point from which to pass an outline, which turns there from heading u to heading v."""

    def __init__(self, x: float, y: float, ux: float, uy: float, vx: float, vy: float) -> None:
        super().__init__(x, y)
        self.ux, self.uy = ux, uy
        self.vx, self.vy = vx, vy

    def is_grazed(self, dx: float, dy: float) -> bool:
        """Whether a line through it leaves the outline to one side, as a taut string would."""
        before, after = dx * self.uy - dy * self.ux, dx * self.vy - dy * self.vx
        return before * after <= GRAZING * (dx * dx + dy * dy)


class Outline:
    """Its vertices run either way round."""

    def __init__(self, vertices: list[Vertex]) -> None:
        self.vertices = vertices
        self._corners: list[Corner] = []  # as last asked for
        self._corners_out = -1.0
        self._x = self._y = self._radius = 0.0  # a circle round it
        for vertex in vertices:
            self._x += vertex.x / len(vertices)
            self._y += vertex.y / len(vertices)
        for vertex in vertices:
            self._radius = max(self._radius, length(vertex.x - self._x, vertex.y - self._y))

    def distance_to(self, x: float, y: float) -> float:
        """0 inside."""
        nearest, is_inside, last = math.inf, False, self.vertices[-1]
        for vertex in self.vertices:
            dx, dy = vertex.x - last.x, vertex.y - last.y
            nearest = min(nearest, distance_to_segment(x - last.x, y - last.y, dx, dy))
            if (last.y > y) != (vertex.y > y) and x < last.x + dx * (y - last.y) / dy:
                is_inside = not is_inside
            last = vertex
        return 0.0 if is_inside else nearest

    def is_within(self, x: float, y: float, distance: float) -> bool:
        is_near = length(x - self._x, y - self._y) < self._radius + distance
        return is_near and self.distance_to(x, y) < distance

    def bars(self, x: float, y: float, dx: float, dy: float, clearance: float) -> bool:
        """Whether a segment crosses it, or passes within `clearance`.

        A segment with an end that is nearer already may keep to that distance.
        """
        if distance_to_segment(self._x - x, self._y - y, dx, dy) > self._radius + clearance:
            return False
        nearest, last = math.inf, self.vertices[-1]
        was = (last.x - x) * dy - (last.y - y) * dx
        for vertex in self.vertices:
            side = (vertex.x - x) * dy - (vertex.y - y) * dx
            if (side > 0.0) != (was > 0.0):
                share = was / (was - side)
                cx, cy = last.x + (vertex.x - last.x) * share, last.y + (vertex.y - last.y) * share
                if 0.0 < (cx - x) * dx + (cy - y) * dy < dx * dx + dy * dy:
                    return True
            nearest = min(nearest, distance_to_segment(vertex.x - x, vertex.y - y, dx, dy))
            last, was = vertex, side
        return (
            nearest < clearance
            and nearest < self.distance_to(x, y) - HAIR
            and nearest < self.distance_to(x + dx, y + dy) - HAIR
        )

    def corners(self, out: float) -> list[Corner]:
        """The points from which to pass each corner that juts out, `out` from both of its edges."""
        if out != self._corners_out:
            self._corners, self._corners_out = self._find_corners(out), out
        return self._corners

    def _find_corners(self, out: float) -> list[Corner]:
        vertices, winding = self.vertices, math.copysign(1.0, self._twice_the_area())
        found: list[Corner] = []
        for at in range(len(vertices)):
            before, corner, after = vertices[at - 2], vertices[at - 1], vertices[at]
            ux, uy = _heading(before, corner)
            vx, vy = _heading(corner, after)
            if (ux * vy - uy * vx) * winding <= HAIR:
                continue
            cosine, side = ux * vx + uy * vy, out * winding
            if cosine < SHARP_COSINE:
                x, y = corner.x + uy * side + ux * out, corner.y - ux * side + uy * out
                x2, y2 = corner.x + vy * side - vx * out, corner.y - vx * side - vy * out
                wx, wy = _heading(Vertex(x, y), Vertex(x2, y2))
                found += [Corner(x, y, ux, uy, wx, wy), Corner(x2, y2, wx, wy, vx, vy)]
            else:
                side /= 1.0 + cosine
                x, y = corner.x + (uy + vy) * side, corner.y - (ux + vx) * side
                found.append(Corner(x, y, ux, uy, vx, vy))
        return found

    def _twice_the_area(self) -> float:
        """Above zero if the vertices run anticlockwise."""
        area, last = 0.0, self.vertices[-1]
        for vertex in self.vertices:
            area += last.x * vertex.y - vertex.x * last.y
            last = vertex
        return area


def outline_of(box: Box) -> Outline:
    rx, ry = box.fy * box.half_width, -box.fx * box.half_width
    ax, ay = box.fx * box.half_depth, box.fy * box.half_depth
    return Outline(
        [
            Vertex(box.x + ax + rx, box.y + ay + ry),
            Vertex(box.x + ax - rx, box.y + ay - ry),
            Vertex(box.x - ax - rx, box.y - ay - ry),
            Vertex(box.x - ax + rx, box.y - ay + ry),
        ]
    )


def _heading(start: Vertex, end: Vertex) -> tuple[float, float]:
    dx, dy = end.x - start.x, end.y - start.y
    apart = max(length(dx, dy), HAIR)
    return dx / apart, dy / apart
