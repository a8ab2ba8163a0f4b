"""What the terrain does to a path, a card and a sight line."""

from typing import Final

from onus_solo.game.features import IN_THE_OPEN, Feature, Footing
from onus_solo.game.nearby import Nearby
from onus_solo.game.numbers import EPSILON, MARGIN
from onus_solo.geometry.angles import length
from onus_solo.geometry.box import Box
from onus_solo.geometry.sweeps import NEVER

NO_FEATURES: Final[list[Feature]] = []


class Terrain:
    """Each list is empty on most tables, and callers test that first. `nearby` counts the work."""

    def __init__(self, features: list[Feature], nearby: Nearby) -> None:
        self.features = features
        self.slow = [feature for feature in features if feature.move_cost > 1.0]
        self.screens = [feature for feature in features if feature.blocks_sight]
        self.good = [feature for feature in features if feature.cover > 0 or feature.is_high]
        self._closed: dict[str, list[Feature]] = {}
        for feature in features:
            for kind in dict.fromkeys(feature.closed_to):
                self._closed.setdefault(kind, []).append(feature)
        self._nearby = nearby

    def closed_to(self, kind: str) -> list[Feature]:
        return self._closed.get(kind, NO_FEATURES) if self._closed else NO_FEATURES

    def along(
        self, among: list[Feature], x: float, y: float, dx: float, dy: float, margin: float
    ) -> list[Feature]:
        """Those that may lie within `margin` of a segment."""
        found: list[Feature] = []
        tests = 0
        for feature in among:
            if feature.region.is_near(x, y, dx, dy, margin):
                found.append(feature)
                tests += feature.tests
        self._nearby.work += len(among)
        self._nearby.count_tests(tests)
        return found

    def overlapped(self, among: list[Feature], box: Box, slack: float) -> Feature | None:
        """One of these that the card is over `slack` deep in."""
        for feature in self.along(among, box.x, box.y, 0.0, 0.0, box.radius):
            if feature.region.overlaps(box, slack):
                return feature
        return None

    def stops(self, kind: str, box: Box, dx: float, dy: float) -> bool:
        """Whether a card of this kind, sliding as it lies, would run into closed ground."""
        closed = self.closed_to(kind)
        for feature in self.along(closed, box.x, box.y, dx, dy, box.radius) if closed else closed:
            if feature.region.entry(box, dx, dy, EPSILON) != NEVER:
                return True
        return False

    def footing(self, box: Box) -> Footing:
        """terrain.cover, terrain.high_ground"""
        if not self.good:
            return IN_THE_OPEN
        cover, is_high = 0, False
        for feature in self.along(self.good, box.x, box.y, 0.0, 0.0, 0.0):
            if feature.region.contains(box.x, box.y):
                cover, is_high = max(cover, feature.cover), is_high or feature.is_high
        return Footing(cover, is_high) if cover or is_high else IN_THE_OPEN

    def screen(self, x: float, y: float, dx: float, dy: float, a: Box, b: Box) -> Feature | None:
        """terrain.sight: what hides these two cards from each other, along this line."""
        for feature in self.along(self.screens, x, y, dx, dy, 0.0):
            region = feature.region
            if region.spans(x, y, dx, dy) and not (
                region.contains(a.x, a.y) or region.contains(b.x, b.y)
            ):
                return feature
        return None

    def delay(self, x: float, y: float, dx: float, dy: float) -> float:
        """terrain.slow: what it adds to the length of a path."""
        delay = 0.0
        for part in self._slow_parts(x, y, dx, dy):
            delay += (part.end - part.start) * (part.cost - 1.0)
        return delay * length(dx, dy)

    def cost(self, start: Box, end: Box) -> float:
        """How much of a move it takes to go from one to the other."""
        far = start.distance_to(end)
        if not self.slow:
            return far
        return far + self.delay(start.x, start.y, end.x - start.x, end.y - start.y)

    def run(self, start: Box, ux: float, uy: float, stride: float) -> float:
        """How far so much of a move takes a card this way."""
        if not self.slow or stride <= 0.0:
            return stride
        # As shares of the stride.
        left, gone = 1.0, 0.0
        for part in self._slow_parts(start.x, start.y, ux * stride, uy * stride):
            if part.start - gone >= left:
                break
            left -= part.start - gone
            inside = min(part.end - part.start, left / part.cost)
            left, gone = left - inside * part.cost, part.start + inside
        share = gone + left
        return stride if share > 1.0 - EPSILON else max(share * stride - MARGIN, 0.0)

    def dearest_near(self, box: Box, reach: float) -> float:
        """The highest `move_cost` of any ground within reach of a card's centre."""
        dearest = 1.0
        for feature in self.along(self.slow, box.x, box.y, 0.0, 0.0, reach):
            if feature.move_cost > dearest and feature.region.is_within(box.x, box.y, reach):
                dearest = feature.move_cost
        return dearest

    def _slow_parts(self, x: float, y: float, dx: float, dy: float) -> list["Part"]:
        """In order, and none overlapping another."""
        parts: list[Part] = []
        for feature in self.along(self.slow, x, y, dx, dy, 0.0):
            spans = feature.region.spans(x, y, dx, dy)
            for at in range(1, len(spans), 2):
                self._nearby.work += len(parts)
                parts = _overlaid(parts, Part(spans[at - 1], spans[at], feature.move_cost))
        return parts


class Part:
    """Of a path, from one share of it to another."""

    def __init__(self, start: float, end: float, cost: float) -> None:
        self.start = start
        self.end = end
        self.cost = cost


def _overlaid(parts: list[Part], new: Part) -> list[Part]:
    """Where two overlap, the dearer counts."""
    merged: list[Part] = []
    start = new.start  # of what is left to lay down
    for old in parts:
        if start < min(old.start, new.end):
            _extend(merged, start, min(old.start, new.end), new.cost)
        first, last = max(old.start, new.start), min(old.end, new.end)
        if first < last and new.cost > old.cost:
            _extend(merged, old.start, first, old.cost)
            _extend(merged, first, last, new.cost)
            _extend(merged, last, old.end, old.cost)
        else:
            _extend(merged, old.start, old.end, old.cost)
        start = max(start, old.end)
    _extend(merged, start, new.end, new.cost)
    return merged


def _extend(parts: list[Part], start: float, end: float, cost: float) -> None:
    if parts and parts[-1].end == start and parts[-1].cost == cost:
        parts[-1].end = max(end, start)
    elif start < end:
        parts.append(Part(start, end, cost))
