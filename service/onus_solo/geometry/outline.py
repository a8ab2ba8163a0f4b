"""A simple polygon, concave or not, as something to keep clear of."""

import math
from typing import Final

from onus_solo.geometry.angles import length
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import distance_to_segment

HAIR: Final = 1e-6
# A corner sharper than this is passed by two points, since one would lie far out.
SHARP_COSINE: Final = -0.2


class Vertex:
    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y


class Outline:
    """Its vertices run either way round."""

    def __init__(self, vertices: list[Vertex]) -> None:
        self.vertices = vertices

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

    def bars(self, x: float, y: float, dx: float, dy: float, clearance: float) -> bool:
        """Whether a segment crosses it, or passes within `clearance`.

        A segment with an end that is nearer already may keep to that distance.
        """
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

    def corners(self, out: float) -> list[Vertex]:
        """The points from which to pass each corner that juts out, `out` from both of its edges."""
        vertices, winding = self.vertices, math.copysign(1.0, self._twice_the_area())
        found: list[Vertex] = []
        for at in range(len(vertices)):
            before, corner, after = vertices[at - 2], vertices[at - 1], vertices[at]
            ux, uy = _heading(before, corner)
            vx, vy = _heading(corner, after)
            if (ux * vy - uy * vx) * winding <= HAIR:
                continue
            cosine, side = ux * vx + uy * vy, out * winding
            if cosine < SHARP_COSINE:
                x, y = corner.x, corner.y
                found.append(Vertex(x + uy * side + ux * out, y - ux * side + uy * out))
                found.append(Vertex(x + vy * side - vx * out, y - vx * side - vy * out))
            else:
                side /= 1.0 + cosine
                found.append(Vertex(corner.x + (uy + vy) * side, corner.y - (ux + vx) * side))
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
