"""The quickest way for a disc, round any outlines, to the best of several goals.

It is A* over the obstacles' corners. An obstacle's corners join the search only once it has barred
some leg, so an open table costs one look, and a far obstacle costs nothing. Slow ground bars no
leg, but lengthens it, and its corners join once it has lengthened one by enough to go round.
"""

import math
from heapq import heappop, heappush
from typing import Final

from onus_solo.geometry.angles import clamp, length
from onus_solo.geometry.outline import HAIR, Corner, Outline

# A corner is passed this much wider than the clearance.
WIDE: Final = 0.2
# What a bend costs, as a length: a move is straight, so part of one is lost there.
BEND: Final = 0.75
WORTH_SKIRTING: Final = 1.0  # a delay, as a length
CLOSE_BY: Final = 3.0
MOST_OBSTACLES: Final = 48
MOST_SKIRTED: Final = 4
MOST_LEGS: Final = 600
OUTLINES_A_LEG: Final = 8  # round one point: to look at so many is as much work as a leg
LEGS_SEEN_AHEAD: Final = 3
GLANCES_A_TEST: Final = 2  # at known obstacles, most of which a leg misses by far
# How a leg is packed: its cost in steps, and the numbers of its two ends.
POINT_BITS: Final = 10
MOST_POINTS: Final = (1 << POINT_BITS) - 1
STEPS_A_UD: Final = 100.0


class Obstacles:
    """What a centre must keep `clearance` from, on a table of this size."""

    def __init__(self, width: float, depth: float, clearance: float) -> None:
        self.width = width
        self.depth = depth
        self.clearance = clearance
        self.legs_left = MOST_LEGS  # that searches among them may still check
        self.has_slow_ground = False

    def clearance_from(self, outline: Outline) -> float:
        return self.clearance

    def near(self, x: float, y: float, dx: float, dy: float) -> list[Outline]:
        """Each that may lie within the clearance of a segment. The same one is the same object."""
        return []

    def delay(self, x: float, y: float, dx: float, dy: float) -> float:
        """What slow ground adds to a leg, as a length."""
        return 0.0

    def delaying(self, x: float, y: float, dx: float, dy: float) -> list[Outline]:
        return []

    def setting_out(self, dx: float, dy: float) -> float:
        """What it costs, as a length, to make this the first leg."""
        return 0.0

    def count_tests(self, count: int) -> None:
        """Told of the search's own looking, for whoever keeps a budget."""

    def in_the_way(self, x: float, y: float, dx: float, dy: float) -> Outline | None:
        for outline in self.near(x, y, dx, dy):
            if outline.bars(x, y, dx, dy, self.clearance_from(outline)):
                return outline
        return None

    def is_open(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Whether a search could find nothing better than this leg."""
        return self.in_the_way(x, y, dx, dy) is None and self.delay(x, y, dx, dy) < WORTH_SKIRTING

    def length_to(self, x: float, y: float, point: "Waypoint") -> float:
        return point.distance_to(x, y) + self.delay(x, y, point.x - x, point.y - y)


class Waypoint:
    """A place on a route. As a goal, it is as good as one that is `handicap` further off."""

    def __init__(self, x: float, y: float) -> None:
        self.x = x
        self.y = y
        self.handicap = 0.0
        self.is_goal = False
        self.corner: Corner | None = None
        self.outline: Outline | None = None  # that it is a way round
        self.is_clear = False  # known to lie in no obstacle
        self.is_settled = False  # reached, or found to lie in one
        self.cost = 0.0  # from the start
        self.guess = 0.0  # of the rest
        self.before: Waypoint | None = None

    def distance_to(self, x: float, y: float) -> float:
        return length(x - self.x, y - self.y)

    def is_passed_by(self, dx: float, dy: float, other: "Waypoint") -> bool:
        """Whether a shortest route might take this leg, to or from the `other`."""
        if self.corner is None or self.corner.is_grazed(dx, dy):
            return True
        # The start or a goal may lie inside the corners of an obstacle that is close by.
        return other.corner is None and dx * dx + dy * dy < CLOSE_BY * CLOSE_BY


class Route:
    """Its `points` leave out the start, and end with the goal."""

    def __init__(self, obstacles: Obstacles, x: float, y: float, points: list[Waypoint]) -> None:
        self.obstacles = obstacles
        self.points = points
        self.goal = points[-1]
        self._beyond = [0.0] * len(points)
        for at in range(len(points) - 2, -1, -1):
            leg = obstacles.length_to(points[at].x, points[at].y, points[at + 1])
            self._beyond[at] = BEND + leg + self._beyond[at + 1]
        self.length: float = obstacles.length_to(x, y, points[0]) + self._beyond[0]
        self.cost: float = self.length + obstacles.setting_out(points[0].x - x, points[0].y - y)

    def left_from(self, x: float, y: float) -> tuple[float, Waypoint]:
        """How much is left from a place near the start, and the point to make for from there."""
        obstacles, least, best = self.obstacles, math.inf, self.points[0]
        for at in range(min(len(self.points), LEGS_SEEN_AHEAD) - 1, -1, -1):
            point = self.points[at]
            if obstacles.in_the_way(x, y, point.x - x, point.y - y) is None:
                left = obstacles.length_to(x, y, point) + self._beyond[at]
                if left < least:
                    least, best = left, point
                if not obstacles.has_slow_ground:  # then the furthest in sight is the best
                    break
        return least, best

    def onward_from(self, x: float, y: float, stride: float) -> Waypoint:
        """The point to make for, passing over a bend that is less than a stride away."""
        point = self.left_from(x, y)[1]
        if point is self.goal or point.distance_to(x, y) >= stride:
            return point
        return self.points[self.points.index(point) + 1]


def find_route(
    obstacles: Obstacles, x: float, y: float, goals: list[Waypoint], to_beat: float = math.inf
) -> Route | None:
    """None if no way costs less than `to_beat`; or none that a search of limited size finds."""
    point = _Search(obstacles, Waypoint(x, y), goals, to_beat).best_goal()
    points: list[Waypoint] = []
    while point is not None and point.before is not None:
        points.insert(0, point)
        point = point.before
    return Route(obstacles, x, y, points) if points else None


class _Search:
    def __init__(
        self, obstacles: Obstacles, start: Waypoint, goals: list[Waypoint], to_beat: float
    ) -> None:
        self.obstacles = obstacles
        self.goals = goals
        self.to_beat = to_beat
        self.points = [start]
        self.reached = [0]
        self.met: list[Outline] = []
        self.skirted: list[Outline] = []
        self.delays: dict[int, float] = {}  # of the legs that are open, and queue again for that
        # Each leg that is not yet checked: the least that a route by it costs, and its two ends.
        # They are packed in one number, which a heap compares many times faster than a tuple.
        self.legs: list[int] = []
        for goal in goals:
            goal.is_goal, goal.is_clear, goal.guess = True, True, goal.handicap
            self._add(goal)

    def best_goal(self) -> Waypoint | None:
        while self.legs and self.obstacles.legs_left > 0:
            leg: int = heappop(self.legs)
            one, other = leg >> POINT_BITS & MOST_POINTS, leg & MOST_POINTS
            start, end = self.points[one], self.points[other]
            if end.is_settled or not self._is_clear(end):
                continue
            dx, dy = end.x - start.x, end.y - start.y
            delay = self.delays.get(one << POINT_BITS | other, 0.0) if self.delays else 0.0
            if delay == 0.0:
                self.obstacles.legs_left -= 1
                if self._is_barred(start.x, start.y, dx, dy) or self._is_put_off(one, other):
                    continue
            end.cost, end.before, end.is_settled = self._cost(one, dx, dy) + delay, start, True
            if end.is_goal:
                return end
            self.reached.append(other)
            for at in range(1, len(self.points)):
                if not self.points[at].is_settled:
                    self._offer(other, at)
        return None

    def _is_clear(self, point: Waypoint) -> bool:
        """A corner that lies in another obstacle gives way to that one's."""
        if not point.is_clear:
            obstacles = self.obstacles
            near = obstacles.near(point.x, point.y, 0.0, 0.0)
            obstacles.legs_left -= len(near) // OUTLINES_A_LEG
            for outline in near:
                if outline.is_within(point.x, point.y, obstacles.clearance_from(outline) - HAIR):
                    point.is_settled = True
                    self._meet(outline)
            point.is_clear = not point.is_settled
        return point.is_clear

    def _is_barred(self, x: float, y: float, dx: float, dy: float) -> bool:
        """Most legs run into an obstacle that is known, and then no other matters."""
        obstacles = self.obstacles
        obstacles.count_tests(1 + len(self.met) // GLANCES_A_TEST)
        for outline in self.met:
            if outline.bars(x, y, dx, dy, obstacles.clearance_from(outline)):
                return True
        unknown = obstacles.in_the_way(x, y, dx, dy)
        if unknown is not None:
            self._meet(unknown)
        return unknown is not None

    def _is_put_off(self, one: int, other: int) -> bool:
        """A leg through slow ground queues again, at what it is now known to cost."""
        start, end = self.points[one], self.points[other]
        dx, dy = end.x - start.x, end.y - start.y
        delay = self.obstacles.delay(start.x, start.y, dx, dy)
        if delay <= 0.0:
            return False
        self.delays[one << POINT_BITS | other] = delay
        self._queue(one, other, self._cost(one, dx, dy) + delay + end.guess)
        if delay >= WORTH_SKIRTING:
            for outline in self.obstacles.delaying(start.x, start.y, dx, dy):
                if outline not in self.skirted and len(self.skirted) < MOST_SKIRTED:
                    self.skirted.append(outline)
                    self._add_corners(outline, WIDE)
        return True

    def _meet(self, outline: Outline) -> None:
        if outline not in self.met and len(self.met) < MOST_OBSTACLES:
            self.met.append(outline)
            self._add_corners(outline, self.obstacles.clearance_from(outline) + WIDE)

    def _add_corners(self, outline: Outline, out: float) -> None:
        """As far as they are on the table."""
        obstacles, edge = self.obstacles, self.obstacles.clearance + WIDE
        for corner in outline.corners(out):
            x = clamp(corner.x, edge, obstacles.width - edge)
            y = clamp(corner.y, edge, obstacles.depth - edge)
            guess = math.inf
            for goal in self.goals:
                guess = min(guess, goal.distance_to(x, y) + goal.handicap + BEND)
            if self.points[0].distance_to(x, y) + guess < self.to_beat:
                point = Waypoint(x, y)
                point.corner = corner if x == corner.x and y == corner.y else None
                point.outline, point.guess = outline, guess
                self._add(point)

    def _add(self, point: Waypoint) -> None:
        if len(self.points) <= MOST_POINTS:
            self.points.append(point)
            for at in self.reached:
                self._offer(at, len(self.points) - 1)

    def _offer(self, one: int, other: int) -> None:
        start, end = self.points[one], self.points[other]
        dx, dy = end.x - start.x, end.y - start.y
        if not (start.is_passed_by(dx, dy, end) and end.is_passed_by(dx, dy, start)):
            return
        self._queue(one, other, self._cost(one, dx, dy) + end.guess)

    def _queue(self, one: int, other: int, total: float) -> None:
        if total < self.to_beat:
            heappush(self.legs, (int(total * STEPS_A_UD) << POINT_BITS | one) << POINT_BITS | other)

    def _cost(self, one: int, dx: float, dy: float) -> float:
        """From the start, to the end of a leg from this point."""
        bend = BEND if one else self.obstacles.setting_out(dx, dy)
        return self.points[one].cost + bend + length(dx, dy)
