"""A rotated rectangle, and its four sides."""

import math
from typing import Final

from onus_solo.geometry.angles import bearing, clamp, direction, length

FRONT: Final = 0
RIGHT: Final = 1
REAR: Final = 2
LEFT: Final = 3


class Box:
    """Never changed once made. (`fx`, `fy`) points ahead, and (`fy`, `-fx`) to its right."""

    def __init__(
        self,
        x: float,
        y: float,
        facing: float,
        half_width: float,
        half_depth: float,
        fx: float,
        fy: float,
    ) -> None:
        self.x = x
        self.y = y
        self.facing = facing
        self.half_width = half_width
        self.half_depth = half_depth
        self.fx = fx
        self.fy = fy
        self.radius = length(half_width, half_depth)

    def at(self, x: float, y: float) -> "Box":
        return Box(x, y, self.facing, self.half_width, self.half_depth, self.fx, self.fy)

    def placed(self, x: float, y: float, facing: float) -> "Box":
        if facing == self.facing:
            return self.at(x, y)
        fx, fy = direction(facing)
        return Box(x, y, facing, self.half_width, self.half_depth, fx, fy)

    def ahead(self, x: float, y: float) -> float:
        """How far a point lies ahead of the centre."""
        return (x - self.x) * self.fx + (y - self.y) * self.fy

    def rightward(self, x: float, y: float) -> float:
        return (x - self.x) * self.fy - (y - self.y) * self.fx

    def point(self, rightward: float, ahead: float) -> tuple[float, float]:
        return (
            self.x + rightward * self.fy + ahead * self.fx,
            self.y - rightward * self.fx + ahead * self.fy,
        )

    def nearest_point(self, x: float, y: float, inset: float = 0.0) -> tuple[float, float]:
        across, along = self.half_width - inset, self.half_depth - inset
        return self.point(
            clamp(self.rightward(x, y), -across, across), clamp(self.ahead(x, y), -along, along)
        )

    def extent(self, ux: float, uy: float) -> float:
        """Half of its shadow on a unit vector."""
        across = math.fabs(ux * self.fy - uy * self.fx)
        return self.half_width * across + self.half_depth * math.fabs(ux * self.fx + uy * self.fy)

    def distance_to(self, other: "Box") -> float:
        """Between the centres."""
        dx, dy = other.x - self.x, other.y - self.y
        return math.sqrt(dx * dx + dy * dy)

    def bearing_to(self, other: "Box") -> float:
        return bearing(other.x - self.x, other.y - self.y)

    def normal(self, side: int) -> tuple[float, float]:
        """The unit vector that points out of a side."""
        if side == FRONT:
            return self.fx, self.fy
        if side == REAR:
            return -self.fx, -self.fy
        return (self.fy, -self.fx) if side == RIGHT else (-self.fy, self.fx)

    def out_to(self, side: int) -> float:
        return self.half_width if side % 2 else self.half_depth

    def half_side(self, side: int) -> float:
        return self.half_depth if side % 2 else self.half_width

    def side_towards(self, x: float, y: float, across: float = 0.0, along: float = 0.0) -> int:
        """The side that a point lies furthest beyond, with the box grown by the given margins."""
        ahead, rightward = self.ahead(x, y), self.rightward(x, y)
        beyond_end = math.fabs(ahead) - self.half_depth - along
        beyond_flank = math.fabs(rightward) - self.half_width - across
        if beyond_flank > beyond_end + 1e-9:
            return RIGHT if rightward > 0.0 else LEFT
        return FRONT if ahead >= 0.0 else REAR


def box_at(x: float, y: float, facing: float, width: float, depth: float) -> Box:
    fx, fy = direction(facing)
    return Box(x, y, facing, width / 2.0, depth / 2.0, fx, fy)
