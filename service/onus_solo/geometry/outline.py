"""A simple polygon, concave or not, as something to keep clear of."""

import math
from typing import Final

from onus_solo.geometry.angles import RADIANS, length
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import distance_to_segment

HAIR: Final = 1e-6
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
        # The most that a route turns at one point. A sharper corner's would lie far out.
        self.sharpest = 100.0 * RADIANS
        self._corners: list[Corner] = []  # as last asked for
        self._corners_out = -1.0
        self.x, self.y, self.radius = circle_round(vertices)

    def is_near(self, x: float, y: float, dx: float, dy: float, margin: float) -> bool:
        """A quick test that every segment within `margin` of it passes."""
        return distance_to_segment(self.x - x, self.y - y, dx, dy) <= self.radius + margin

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
        is_near = length(x - self.x, y - self.y) < self.radius + distance
        return is_near and self.distance_to(x, y) < distance

    def bars(self, x: float, y: float, dx: float, dy: float, clearance: float) -> bool:
        """Whether a segment crosses it, or passes within `clearance`.

        A segment with an end that is nearer already may keep to that distance.
        """
        if not self.is_near(x, y, dx, dy, clearance):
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
        least_cosine = math.cos(self.sharpest)
        for at in range(len(vertices)):
            before, corner, after = vertices[at - 2], vertices[at - 1], vertices[at]
            ux, uy = heading(before, corner)
            vx, vy = heading(corner, after)
            sine, cosine = (ux * vy - uy * vx) * winding, ux * vx + uy * vy
            if sine <= HAIR:
                continue
            steps = 1
            if cosine < least_cosine:
                turn = math.atan2(sine, cosine)
                steps = math.ceil(turn / self.sharpest)
                sine, cosine = math.sin(turn / steps), math.cos(turn / steps)
            sine *= winding
            for _ in range(steps):
                vx, vy = ux * cosine - uy * sine, uy * cosine + ux * sine
                side = out * winding / (1.0 + cosine)
                x, y = corner.x + (uy + vy) * side, corner.y - (ux + vx) * side
                found.append(Corner(x, y, ux, uy, vx, vy))
                ux, uy = vx, vy
        return found

    def _twice_the_area(self) -> float:
        """Above zero if the vertices run anticlockwise."""
        area, last = 0.0, self.vertices[-1]
        for vertex in self.vertices:
            area += last.x * vertex.y - vertex.x * last.y
            last = vertex
        return area


def circle_round(vertices: list[Vertex]) -> tuple[float, float, float]:
    """Its centre and radius."""
    x = y = radius = 0.0
    for vertex in vertices:
        x += vertex.x / len(vertices)
        y += vertex.y / len(vertices)
    for vertex in vertices:
        radius = max(radius, length(vertex.x - x, vertex.y - y))
    return x, y, radius + HAIR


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


def heading(start: Vertex, end: Vertex) -> tuple[float, float]:
    dx, dy = end.x - start.x, end.y - start.y
    apart = max(length(dx, dy), HAIR)
    return dx / apart, dy / apart
