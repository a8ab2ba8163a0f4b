"""How two boxes at rest stand to each other."""

import math

from onus_solo.geometry.angles import length
from onus_solo.geometry.box import Box


def separation(a: Box, b: Box) -> float:
    """The widest gap along any edge's normal: at most `gap`, and minus the depth of an overlap."""
    cos = math.fabs(a.fx * b.fx + a.fy * b.fy)
    sin = math.fabs(a.fx * b.fy - a.fy * b.fx)
    return max(_beyond(a, b, cos, sin), _beyond(b, a, cos, sin))


def _beyond(a: Box, b: Box, cos: float, sin: float) -> float:
    ahead = math.fabs(a.ahead(b.x, b.y)) - a.half_depth - b.half_depth * cos - b.half_width * sin
    aside = math.fabs(a.rightward(b.x, b.y)) - a.half_width
    return max(ahead, aside - b.half_width * cos - b.half_depth * sin)


def gap(a: Box, b: Box) -> float:
    """Between the nearest edges, as a ruler measures. 0 when they touch or overlap."""
    if a.distance_to(b) <= a.radius + b.radius and separation(a, b) <= 0.0:
        return 0.0
    return math.sqrt(min(_to_nearest_corner(a, b), _to_nearest_corner(b, a)))


def is_within(a: Box, b: Box, distance: float) -> bool:
    apart = a.distance_to(b)
    return apart <= distance or (apart <= distance + a.radius + b.radius and gap(a, b) <= distance)


def _to_nearest_corner(a: Box, b: Box) -> float:
    """The squared distance from `a` to the nearest corner of `b`, worked in the frame of `a`."""
    x, y = a.rightward(b.x, b.y), a.ahead(b.x, b.y)
    cos, sin = a.fx * b.fx + a.fy * b.fy, b.fx * a.fy - b.fy * a.fx
    wx, wy = b.half_width * cos, -b.half_width * sin
    dx, dy = b.half_depth * sin, b.half_depth * cos
    return min(
        min(_outside(a, x + wx + dx, y + wy + dy), _outside(a, x + wx - dx, y + wy - dy)),
        min(_outside(a, x - wx + dx, y - wy + dy), _outside(a, x - wx - dx, y - wy - dy)),
    )


def _outside(box: Box, x: float, y: float) -> float:
    across = max(math.fabs(x) - box.half_width, 0.0)
    along = max(math.fabs(y) - box.half_depth, 0.0)
    return across * across + along * along


def side_touched(box: Box, by: Box) -> int:
    return box.side_towards(by.x, by.y, by.extent(box.fy, -box.fx), by.extent(box.fx, box.fy))


def edge_within(box: Box, other: Box, distance: float) -> float:
    """The length of the side of `box` that has `other` no more than `distance` out from it."""
    side = side_touched(box, other)
    nx, ny = box.normal(side)
    limit = box.out_to(side) + distance
    low, high = math.inf, -math.inf
    last_out = last_along = 0.0
    for corner in range(5):
        x, y = other.point(
            other.half_width if corner % 4 < 2 else -other.half_width,
            other.half_depth if (corner + 1) % 4 < 2 else -other.half_depth,
        )
        out = (x - box.x) * nx + (y - box.y) * ny - limit
        along = (x - box.x) * ny - (y - box.y) * nx
        if out <= 0.0:
            low, high = min(low, along), max(high, along)
        if corner and (out <= 0.0) != (last_out <= 0.0):
            crossing = last_along + (along - last_along) * last_out / (last_out - out)
            low, high = min(low, crossing), max(high, crossing)
        last_out, last_along = out, along
    half = box.half_side(side)
    return max(min(high, half) - max(low, -half), 0.0)


def distance_to_segment(x: float, y: float, dx: float, dy: float) -> float:
    """From (x, y) to the segment that runs from the origin to (dx, dy)."""
    along, squared = x * dx + y * dy, dx * dx + dy * dy
    if along <= 0.0:
        return length(x, y)
    if along >= squared:
        return length(x - dx, y - dy)
    return math.fabs(x * dy - y * dx) / math.sqrt(squared)
