"""The terrain as the referee reads it: what slows, bars, hides and covers a card."""

from itertools import pairwise
from math import dist, hypot, inf

from onus_solo.arena import ruler
from onus_solo.arena.ruler import Point, Rect
from onus_solo.arena.shapes import Shape, between
from onus_solo.catalog.terrain import properties_of
from onus_solo.model.board import Board
from onus_solo.model.rules import Rules
from onus_solo.model.terrain import Feature


class Patch(Shape):
    """A feature on the referee's table."""

    def __init__(self, feature: Feature, per_ud: float) -> None:
        super().__init__([(at.x / per_ud, at.y / per_ud) for at in feature.outline])
        self.id = feature.id
        self.properties = properties_of(feature)


class Ground:
    """A move or a shot is given the benefit of `doubt`, as on a `Layout`."""

    def __init__(self, board: Board, rules: Rules, doubt: float) -> None:
        self.rules, self.doubt = rules, doubt
        self.patches = [Patch(feature, board.per_ud) for feature in board.terrain or []]
        self._slow = [patch for patch in self.patches if patch.properties.move_cost > 1]
        # Floods ask about the same points again and again.
        self._costs: dict[Point, float] = {}
        self._room: dict[tuple[str, Point], float] = {}

    def closed_to(self, kind: str) -> list[Patch]:
        return [patch for patch in self.patches if kind in patch.properties.closed_to]

    def cost(self, start: Point, end: Point) -> float:
        """How much of a move it takes to go from one to the other."""
        legs = self._legs(start, end, self.doubt)
        return dist(start, end) * sum(share * cost for share, cost in legs)

    def cost_at(self, point: Point) -> float:
        if point not in self._costs:
            here = (patch for patch in self._slow if patch.holds(point, 0.0))
            self._costs[point] = max((patch.properties.move_cost for patch in here), default=1.0)
        return self._costs[point]

    def room_at(self, kind: str, point: Point) -> float:
        """How far a point is from closed ground; below zero on it."""
        if (kind, point) not in self._room:
            banks = (-patch.inset(point) for patch in self.closed_to(kind))
            self._room[kind, point] = min(banks, default=inf)
        return self._room[kind, point]

    def run(self, start: Point, heading: float, stride: float, *, at_least: bool = False) -> float:
        """How far so much of a move takes a card on a heading: at most, unless `at_least`."""
        dx, dy = ruler.direction(heading)
        end = start[0] + dx * stride, start[1] + dy * stride
        gone, left = 0.0, 1.0
        for share, cost in self._legs(start, end, -self.doubt if at_least else self.doubt):
            step = min(share, left / cost)
            gone, left = gone + step, left - step * cost
        return gone * stride

    def _legs(self, start: Point, end: Point, doubt: float) -> list[tuple[float, float]]:
        """In order, each part's share of a path, and the highest cost of the ground there."""
        slowed = [
            (first, last, patch.properties.move_cost)
            for patch in self._slow
            for first, last in patch.stretches(start, end, doubt)
        ]
        cuts = sorted({0.0, 1.0, *(share for part in slowed for share in part[:2])})
        return [
            (b - a, max((cost for first, last, cost in slowed if first <= a < last), default=1.0))
            for a, b in pairwise(cuts)
        ]

    def under(self, kind: str, card: Rect, depth: float | None = None) -> Patch | None:
        """Closed ground that a card lies on, by more than the table's tolerance or a `depth`."""
        depth = self.rules.overlap_tolerance + self.doubt if depth is None else depth
        return next((patch for patch in self.closed_to(kind) if patch.is_under(card, depth)), None)

    def barring(self, kind: str, start: Rect, end: Rect) -> Patch | None:
        """Closed ground at the end, or on the way in each of the three facings of a slide."""
        closed = self.closed_to(kind)
        # A card on the very brink of standing in a patch may be judged either way.
        readings = {
            tuple(p for p in closed if p.is_under(start, self.rules.overlap_tolerance + doubt))
            for doubt in (self.doubt, -self.doubt)
        }
        met = [
            next((patch for patch in stood_in if self._goes_further_in(patch, start, end)), None)
            or self._in_the_way([patch for patch in closed if patch not in stood_in], start, end)
            for stood_in in sorted(readings, key=len)
        ]
        return (met[0] and met[-1]) if self.doubt >= 0 else (met[0] or met[-1])

    def _in_the_way(self, patches: list[Patch], start: Rect, end: Rect) -> Patch | None:
        depth, dx, dy = self.rules.overlap_tolerance + self.doubt, end.x - start.x, end.y - start.y
        met = next((patch for patch in patches if patch.is_under(end, depth)), None)
        if met or not patches or hypot(dx, dy) <= abs(self.doubt):
            return met
        for facing in (end.facing, ruler.bearing(dx, dy), start.facing):
            sliding = start.at(start.x, start.y, facing)
            met = next((patch for patch in patches if patch.is_swept(sliding, dx, dy, depth)), None)
            if met is None:
                break
        return met

    def _goes_further_in(self, patch: Patch, start: Rect, end: Rect) -> bool:
        """For a card that stands there already."""
        was = patch.inset(start.centre)
        entries = [first for first, _ in patch.stretches(start.centre, end.centre, self.doubt)]
        began_outside, far = was < -self.doubt, dist(start.centre, end.centre)
        if any(began_outside or first * far > abs(self.doubt) for first in entries):
            return True
        is_clear = not patch.is_under(end, self.rules.overlap_tolerance + self.doubt)
        return patch.inset(end.centre) > was + self.doubt and not is_clear

    def screens(self, shooter: Rect, target: Rect) -> list[Patch]:
        """Those that may hide one card from the other: neither stands in them."""
        return [
            patch
            for patch in self.patches
            if patch.properties.blocks_sight
            and patch.may_meet(shooter.eye, target.centre, target.radius)
            and not any(patch.holds(card.centre, -self.doubt) for card in (shooter, target))
        ]

    def is_hidden(self, eye: Point, point: Point, screens: list[Patch]) -> bool:
        return any(patch.stretches(eye, point, self.doubt) for patch in screens)

    def defenses(self, target: Rect, striker: Rect | None) -> set[int]:
        """What the ground may add to a card's `defense`. A shot has no `striker`."""
        return {
            cover + self.rules.high_ground_bonus * (is_high and not is_level)
            for cover, is_high in self._footings(target)
            for _, is_level in (self._footings(striker) if striker else {(0, True)})
        }

    def _footings(self, card: Rect) -> set[tuple[int, bool]]:
        """Its cover, and whether it is on high ground. A centre on an edge may be in or out."""
        found = set()
        for by in (self.doubt, -self.doubt):
            here = [patch.properties for patch in self.patches if patch.holds(card.centre, by)]
            cover = max((each.cover for each in here), default=0)
            found.add((cover, any(each.high_ground for each in here)))
        return found


def edges_of_view(screens: list[Patch], target: Rect) -> list[Point]:
    """The points at which a line to the target may begin or cease to be hidden."""
    sides = list(pairwise([*target.corners(), target.corners()[0]]))
    crossings = [between(*side, at) for s in screens for side in sides for at in s.cuts(*side)]
    return [corner for screen in screens for corner in screen.corners] + crossings
