"""Headings: degrees clockwise from the y axis."""

import math
from typing import Final

RADIANS: Final = math.pi / 180.0


def direction(heading: float) -> tuple[float, float]:
    return math.sin(heading * RADIANS), math.cos(heading * RADIANS)


def bearing(dx: float, dy: float) -> float:
    return math.atan2(dx, dy) / RADIANS % 360.0


def turn_between(start: float, end: float) -> float:
    """The shorter turn from one heading to another; clockwise is positive."""
    return (end - start + 180.0) % 360.0 - 180.0


def turned_towards(start: float, end: float, most: float) -> float:
    return (start + clamp(turn_between(start, end), -most, most)) % 360.0


def compass_point(heading: float) -> float:
    """The nearest of the eight that a player sets a card to by eye."""
    return 45.0 * math.floor(heading / 45.0 + 0.5) % 360.0


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def length(dx: float, dy: float) -> float:
    return math.sqrt(dx * dx + dy * dy)
