"""The shortest way for a disc, round any outlines, to the best of several goals.

It is A* over the obstacles' corners. An obstacle's corners join the search only once it has barred
some leg, so an open table costs one look, and a far obstacle costs nothing.
"""

import math
from heapq import heappop, heappush
from typing import Final

from onus_solo.geometry.angles import clamp, length
from onus_solo.geometry.outline import HAIR, Outline

# A corner is passed this much wider than the clearance.
WIDE: Final = 0.2
# What a bend costs, as a length: a move is straight, so part of one is lost there.
BEND: Final = 0.75
MOST_OBSTACLES: Final = 48
MOST_LEGS: Final = 600
LEGS_SEEN_AHEAD: Final = 3


class Obstacles:
    """What a centre must keep `clearance` from, on a table of this size."""

    def __init__(self, width: float, depth: float, clearance: float) -> None:
        self.width = width
        self.depth = depth
        self.clearance = clearance

    def near(self, x: float, y: float, dx: float, dy: float) -> list[Outline]:
        """Each that may lie within the clearance of a segment. The same one is the same object."""
        return []

    def setting_out(self, dx: float, dy: float) -> float:
        """What it costs, as a length, to make this the first leg."""
        return 0.0

    def in_the_way(self, x: float, y: float, dx: float, dy: float) -> Outline | None:
        for outline in self.near(x, y, dx, dy):
            if outline.bars(x, y, dx, dy, self.clearance):
                return outline
        return None


class Waypoint:
    """A place on a route. As a goal, it is as good as one that is `handicap` further off."""

    def __init__(self, x: float, y: float, handicap: float = 0.0) -> None:
        self.x = x
        self.y = y
        self.handicap = handicap
        self.is_goal = False
        self.cost = math.inf  # from the start, once it is reached
        self.guess = 0.0  # of the rest
        self.before: Waypoint | None = None

    def distance_to(self, x: float, y: float) -> float:
        return length(x - self.x, y - self.y)


class Route:
    """Its `points` leave out the start, and end with the goal."""

    def __init__(self, obstacles: Obstacles, x: float, y: float, points: list[Waypoint]) -> None:
        self.obstacles = obstacles
        self.points = points
        self.goal = points[-1]
        self._beyond = [0.0] * len(points)
        for at in range(len(points) - 2, -1, -1):
            leg = points[at].distance_to(points[at + 1].x, points[at + 1].y)
            self._beyond[at] = BEND + leg + self._beyond[at + 1]
        self.length: float = points[0].distance_to(x, y) + self._beyond[0]
        self.cost: float = self.length + obstacles.setting_out(points[0].x - x, points[0].y - y)

    def left_from(self, x: float, y: float) -> tuple[float, Waypoint]:
        """How much is left from a place near the start, and the furthest point in its sight."""
        for at in range(min(len(self.points), LEGS_SEEN_AHEAD) - 1, -1, -1):
            point = self.points[at]
            if self.obstacles.in_the_way(x, y, point.x - x, point.y - y) is None:
                return point.distance_to(x, y) + self._beyond[at], point
        return math.inf, self.points[0]


def find_route(obstacles: Obstacles, x: float, y: float, goals: list[Waypoint]) -> Route | None:
    """None if there is no way; or none that a search of limited size finds."""
    point = _Search(obstacles, Waypoint(x, y), goals).best_goal()
    points: list[Waypoint] = []
    while point is not None and point.before is not None:
        points.insert(0, point)
        point = point.before
    return Route(obstacles, x, y, points) if points else None


class _Search:
    def __init__(self, obstacles: Obstacles, start: Waypoint, goals: list[Waypoint]) -> None:
        self.obstacles = obstacles
        self.goals = goals
        self.points = [start]
        self.reached = [0]
        self.met: set[Outline] = set()
        # Each leg that is not yet checked: the least that a route by it costs, and its two ends.
        self.legs: list[tuple[float, int, int]] = []
        start.cost = 0.0
        for goal in goals:
            goal.is_goal, goal.guess = True, goal.handicap
            self._add(goal)

    def best_goal(self) -> Waypoint | None:
        checked = 0
        while self.legs and checked < MOST_LEGS:
            total, one, other = heappop(self.legs)
            start, end = self.points[one], self.points[other]
            if end.cost < math.inf:
                continue
            checked += 1
            obstacle = self.obstacles.in_the_way(start.x, start.y, end.x - start.x, end.y - start.y)
            if obstacle is not None:
                self._meet(obstacle)
                continue
            end.cost, end.before = total - end.guess, start
            if end.is_goal:
                return end
            self.reached.append(other)
            for at in range(len(self.points)):
                if self.points[at].cost == math.inf:
                    self._offer(other, at)
        return None

    def _meet(self, obstacle: Outline) -> None:
        """Adds its corners. One that lies in another obstacle gives way to that one's."""
        obstacles, clearance = self.obstacles, self.obstacles.clearance
        waiting = [obstacle]
        while waiting and len(self.met) < MOST_OBSTACLES:
            outline = waiting.pop(0)
            if outline in self.met:
                continue
            self.met.add(outline)
            for corner in outline.corners(clearance + WIDE):
                x = clamp(corner.x, clearance + WIDE, obstacles.width - clearance - WIDE)
                y = clamp(corner.y, clearance + WIDE, obstacles.depth - clearance - WIDE)
                near = obstacles.near(x, y, 0.0, 0.0)
                covering = [other for other in near if other.distance_to(x, y) < clearance - HAIR]
                waiting += covering
                if not covering:
                    self._add(self._corner(x, y))

    def _corner(self, x: float, y: float) -> Waypoint:
        corner = Waypoint(x, y)
        corner.guess = math.inf
        for goal in self.goals:
            corner.guess = min(corner.guess, goal.distance_to(x, y) + goal.handicap + BEND)
        return corner

    def _add(self, point: Waypoint) -> None:
        self.points.append(point)
        for at in self.reached:
            self._offer(at, len(self.points) - 1)

    def _offer(self, one: int, other: int) -> None:
        start, end = self.points[one], self.points[other]
        bend = BEND if one else self.obstacles.setting_out(end.x - start.x, end.y - start.y)
        total = start.cost + bend + start.distance_to(end.x, end.y) + end.guess
        heappush(self.legs, (total, one, other))
