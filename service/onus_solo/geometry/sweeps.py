"""What a sliding box, or a sight line, runs into. Both are exact: nothing is sampled."""

import math
from typing import Final

from onus_solo.geometry.box import Box

NEVER: Final = 2.0


def entry(box: Box, dx: float, dy: float, obstacle: Box, slack: float) -> float:
    """The share of a slide after which `box` is over `slack` deep in `obstacle`, or NEVER."""
    span = passage(box, dx, dy, obstacle, slack)
    return span[0] if span[0] < span[1] else NEVER


def passage(box: Box, dx: float, dy: float, obstacle: Box, slack: float) -> tuple[float, float]:
    """From what share of a slide to what share `box` is that deep. It may be an empty span."""
    span = _narrow((0.0, 1.0), box, dx, dy, obstacle, slack, box.fx, box.fy)
    span = _narrow(span, box, dx, dy, obstacle, slack, box.fy, -box.fx)
    if span[0] >= span[1]:
        return span
    span = _narrow(span, box, dx, dy, obstacle, slack, obstacle.fx, obstacle.fy)
    return _narrow(span, box, dx, dy, obstacle, slack, obstacle.fy, -obstacle.fx)


def _narrow(
    span: tuple[float, float],
    box: Box,
    dx: float,
    dy: float,
    obstacle: Box,
    slack: float,
    ux: float,
    uy: float,
) -> tuple[float, float]:
    offset = (box.x - obstacle.x) * ux + (box.y - obstacle.y) * uy
    reach = box.extent(ux, uy) + obstacle.extent(ux, uy) - slack
    return _inside(span, offset, dx * ux + dy * uy, reach)


def crosses(x: float, y: float, dx: float, dy: float, box: Box, margin: float) -> bool:
    """Whether the segment from (x, y) along (dx, dy) passes within `margin` of the box's sides."""
    span = _inside((0.0, 1.0), box.ahead(x, y), dx * box.fx + dy * box.fy, box.half_depth + margin)
    span = _inside(span, box.rightward(x, y), dx * box.fy - dy * box.fx, box.half_width + margin)
    return span[0] < span[1]


def _inside(
    span: tuple[float, float], offset: float, speed: float, reach: float
) -> tuple[float, float]:
    """The part of `span` in which `offset + t * speed` is less than `reach` from zero."""
    if reach <= 0.0:
        return NEVER, 0.0
    if math.fabs(speed) < 1e-12:
        return span if math.fabs(offset) < reach else (NEVER, 0.0)
    middle, half = -offset / speed, reach / math.fabs(speed)
    return max(span[0], middle - half), min(span[1], middle + half)
