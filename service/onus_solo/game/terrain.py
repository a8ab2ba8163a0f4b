"""What the terrain does to a path, a card and a sight line."""

import math
from typing import Final

from onus_solo.errors import ImpossibleRequest
from onus_solo.game.features import IN_THE_OPEN, Feature, Footing
from onus_solo.game.nearby import Nearby
from onus_solo.game.numbers import EPSILON, MARGIN
from onus_solo.geometry.angles import length
from onus_solo.geometry.box import Box
from onus_solo.geometry.sweeps import NEVER
from onus_solo.messages import say
from onus_solo.model.problems import Fault

NO_FEATURES: Final[list[Feature]] = []
PLACES_KEPT: Final = 2000
# A rule must try every enemy, so no shortened search bounds the looks at a tangle of features.
MOST_TESTS: Final = 12_000_000


class Terrain:
    """Each list is empty on most tables, and callers test that first. `nearby` counts the work."""

    def __init__(self, features: list[Feature], nearby: Nearby) -> None:
        self.features = features
        by_cost = sorted([(-feature.move_cost, at) for at, feature in enumerate(features)])
        self.slow = [features[at] for cost, at in by_cost if cost < -1.0]  # the dearest first
        self.screens = [feature for feature in features if feature.blocks_sight]
        self.good = [feature for feature in features if feature.cover > 0 or feature.is_high]
        self._closed: dict[str, list[Feature]] = {}
        for feature in features:
            for kind in dict.fromkeys(feature.closed_to):
                self._closed.setdefault(kind, []).append(feature)
        self.has_closed_ground: bool = len(self._closed) > 0
        self.tests = 0
        self._nearby = nearby
        self._under: dict[tuple[Box, str, float], list[Feature]] = {}
        self._stood_in: dict[Box, list[Feature]] = {}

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
        self._look(tests)
        return found

    def overlapped(self, among: list[Feature], box: Box, slack: float) -> Feature | None:
        """One of these that the card is over `slack` deep in."""
        for feature in self.along(among, box.x, box.y, 0.0, 0.0, box.radius):
            if feature.region.overlaps(box, slack):
                return feature
        return None

    def under(self, kind: str, box: Box, slack: float) -> list[Feature]:
        """The closed ground that a card is over `slack` deep in. It is asked often of one card."""
        found = self._under.get((box, kind, slack))
        if found is None:
            near = self.along(self.closed_to(kind), box.x, box.y, 0.0, 0.0, box.radius)
            found = [feature for feature in near if feature.region.overlaps(box, slack)]
            self._under[box, kind, slack] = found
        return found

    def stops(self, kind: str, box: Box, dx: float, dy: float) -> bool:
        """Whether a card of this kind, sliding as it lies, would run into closed ground."""
        closed = self.closed_to(kind)
        for feature in self.along(closed, box.x, box.y, dx, dy, box.radius) if closed else closed:
            if feature.region.entry(box, dx, dy, EPSILON) != NEVER:
                return True
        return False

    def clear_run(self, kind: str, x: float, y: float, dx: float, dy: float) -> float:
        """The share of a segment that comes before any ground that is closed to this kind."""
        share = 1.0
        for feature in self.along(self.closed_to(kind), x, y, dx, dy, 0.0):
            if spans := feature.region.spans(x, y, dx, dy):
                share = min(share, spans[0])
        return share

    def stood_in(self, box: Box) -> list[Feature]:
        """Those that hold a card's centre."""
        found = self._stood_in.get(box)
        if found is None:
            near = self.along(self.features, box.x, box.y, 0.0, 0.0, 0.0)
            found = [feature for feature in near if feature.region.contains(box.x, box.y)]
            if len(self._stood_in) == PLACES_KEPT:
                self._stood_in = {}
            self._stood_in[box] = found
        return found

    def footing(self, box: Box) -> Footing:
        """terrain.cover, terrain.high_ground"""
        if not self.good:
            return IN_THE_OPEN
        cover, is_high = 0, False
        for feature in self.stood_in(box):
            cover, is_high = max(cover, feature.cover), is_high or feature.is_high
        return Footing(cover, is_high) if cover or is_high else IN_THE_OPEN

    def screen(self, x: float, y: float, dx: float, dy: float, a: Box, b: Box) -> Feature | None:
        """terrain.sight: what hides these two cards from each other, along this line."""
        self._nearby.work += len(self.screens)
        for feature in self.screens:
            region = feature.region
            if not region.is_near(x, y, dx, dy, 0.0):
                continue
            if feature not in self.stood_in(a) and feature not in self.stood_in(b):
                self._look(feature.tests)
                if region.spans(x, y, dx, dy):
                    return feature
        return None

    def delay(self, x: float, y: float, dx: float, dy: float, enough: float = math.inf) -> float:
        """terrain.slow: what it adds to the length of a path. Past `enough`, it stops counting."""
        far = length(dx, dy)
        return _delay(self._slow_parts(x, y, dx, dy, enough / far)) * far if far else 0.0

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
        for part in self._slow_parts(start.x, start.y, ux * stride, uy * stride, math.inf):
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

    def _look(self, tests: int) -> None:
        self._nearby.count_tests(tests)
        self.tests += tests
        if self.tests > MOST_TESTS:
            detail = say("of_terrain.tangled")
            raise ImpossibleRequest([Fault(pointer="#/board/terrain", detail=detail)])

    def _slow_parts(self, x: float, y: float, dx: float, dy: float, enough: float) -> list["Part"]:
        """In order, and none overlapping another."""
        parts: list[Part] = []
        self._nearby.work += len(self.slow)
        for feature in self.slow:
            if not feature.region.is_near(x, y, dx, dy, 0.0):
                continue
            self._look(feature.tests)
            spans = feature.region.spans(x, y, dx, dy)
            if spans:
                self._nearby.work += len(parts) + len(spans)
                parts = _filled_in(parts, spans, feature.move_cost)
                if _is_whole(parts) or _delay(parts) > enough:
                    break
        return parts


class Part:
    """Of a path, from one share of it to another."""

    def __init__(self, start: float, end: float, cost: float) -> None:
        self.start = start
        self.end = end
        self.cost = cost


def _filled_in(parts: list[Part], spans: list[float], cost: float) -> list[Part]:
    """Where two features overlap, the dearer counts, and that has been laid down first."""
    filled: list[Part] = []
    old, done = 0, 0.0  # the next of the parts, and the share that is laid down
    for at in range(1, len(spans), 2):
        start, end = max(spans[at - 1], done), spans[at]
        while old < len(parts) and parts[old].start < end:
            part = parts[old]
            if start < part.start:
                filled.append(Part(start, part.start, cost))
            filled.append(part)
            old, done, start = old + 1, part.end, max(start, part.end)
        if start < end:
            filled.append(Part(start, end, cost))
    return filled + parts[old:]


def _is_whole(parts: list[Part]) -> bool:
    done = 0.0
    for part in parts:
        if part.start > done:
            return False
        done = part.end
    return done == 1.0


def _delay(parts: list[Part]) -> float:
    """As a share of the path's length."""
    delay = 0.0
    for part in parts:
        delay += (part.end - part.start) * (part.cost - 1.0)
    return delay
