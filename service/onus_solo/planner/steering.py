"""One legal move along a route."""

import math
from collections.abc import Callable
from typing import Final

from onus_solo.game.moves import Move, Mover, spot, turned
from onus_solo.game.numbers import ANGLE_MARGIN, DAYLIGHT
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import (
    RADIANS,
    bearing,
    compass_point,
    direction,
    turn_between,
    turned_towards,
)
from onus_solo.geometry.box import Box
from onus_solo.geometry.region import Region
from onus_solo.geometry.routes import Obstacles, Route, Waypoint, find_route
from onus_solo.planner.ground import short_stride, way_out, work_free
from onus_solo.planner.plan import least_move

GOOD_ENOUGH: Final = 0.7
LEAST_TURN: Final = 15.0
FAN: Final = [25.0, -25.0, 55.0, -55.0, 90.0, -90.0]
STEPS_BACK: Final = 6.0


class Goal(Waypoint):
    """A place from which to attack an enemy, and the card as it should stand there."""

    def __init__(self, box: Box, enemy: Unit) -> None:
        super().__init__(box.x, box.y)
        self.box = box
        self.enemy = enemy
        self.side = 0  # of the enemy
        self.is_sure = False  # no ban will stop a charge from there

    def afresh(self) -> "Goal":
        """For another search, since each leaves its marks on the points."""
        goal = Goal(self.box, self.enemy)
        goal.side, goal.is_sure, goal.handicap = self.side, self.is_sure, self.handicap
        return goal


class Way:
    def __init__(self, route: Route, goal: Goal) -> None:
        self.route = route
        self.goal = goal
        self.goes_round: bool = len(route.points) > 1
        self.is_queue = False  # it lies through friends, who must go first

    def skirts_terrain(self) -> bool:
        return any(isinstance(point.outline, Region) for point in self.route.points)


def way_to(
    obstacles: Obstacles, start: Box, goals: list[Goal], to_beat: float = math.inf
) -> Way | None:
    route = find_route(obstacles, start.x, start.y, list(goals), to_beat)
    for goal in goals:
        if route is not None and goal is route.goal:
            return Way(route, goal)
    return None


def straight_to(start: Box, goal: Goal) -> Way:
    """As if the table were empty."""
    return Way(Route(Obstacles(0.0, 0.0, 0.0), start.x, start.y, [goal]), goal)


def anywhere(end: Box) -> bool:
    return True


class Steering:
    """Finds the move that leaves least of a way, among those that end where it `may_stand`."""

    def __init__(self, mover: Mover, way: Way, may_stand: Callable[[Box], bool]) -> None:
        self.mover = mover
        self.route = way.route
        self.goal = way.goal
        self.may_stand = may_stand
        start, first = mover.start, way.route.points[0]
        self.towards = bearing(first.x - start.x, first.y - start.y)
        self.least = least_move(mover)
        if way.goal.is_sure and way.route.length < self.least:
            self.least = DAYLIGHT  # an inch that makes a charge possible is worth an order
        self.least_gain = self.least if way.is_queue else self.least / 2.0
        self.best: Move | None = None
        self.gain = 0.0

    def move(self, may_search: bool) -> Move | None:
        mover, route, start = self.mover, self.route, self.mover.start
        leg = route.points[0].distance_to(start.x, start.y)
        barriers = mover.barriers()
        if barriers is not None and barriers.stood_in:
            return way_out(mover, barriers, self.goal.box)
        if route.length < self.least:
            return None
        self._head(self.towards, leg)
        if len(route.points) > 1 and leg < mover.allowance:
            self._head(self.towards, mover.allowance)
        edge = turned_towards(start.facing, self.towards, mover.numbers.arc - ANGLE_MARGIN)
        missed = math.fabs(turn_between(edge, self.towards))
        if ANGLE_MARGIN < missed < 60.0 and route.length > mover.reduced:
            self._head(edge, route.length * math.cos(missed * RADIANS))
        stride = mover.allowance if missed <= ANGLE_MARGIN else mover.reduced
        if may_search and self.gain < GOOD_ENOUGH * min(route.length, stride):
            for veer in FAN:
                self._head(self.towards + veer, route.length)
                if len(route.points) > 1:
                    self._head(self.towards + veer, mover.reduced / 2.0)
        if self.best is None and may_search and barriers is not None:
            return self._along_a_bank()
        return self.best

    def _along_a_bank(self) -> Move | None:
        """A gap between cards will open, but one in closed ground has to be taken as it is."""
        start, route, stride = self.mover.start, self.route, short_stride(self.mover)
        point = route.onward_from(start.x, start.y, stride)
        for distance in (self.mover.allowance, stride):
            self._head(bearing(point.x - start.x, point.y - start.y), min(distance, route.length))
        return self.best or work_free(self.mover, route, self.may_stand)

    def _head(self, heading: float, distance: float) -> None:
        """As far that way as it can and may go."""
        mover = self.mover
        is_full = math.fabs(turn_between(mover.start.facing, heading)) <= mover.numbers.arc
        ux, uy = direction(heading)
        reduced = mover.run(ux, uy, mover.reduced)
        distance = min(distance, mover.run(ux, uy, mover.allowance) if is_full else reduced)
        step, has_slid = max(distance, 1.0) / STEPS_BACK, False
        while distance >= max(self.least, self.gain):
            x, y = mover.start.x + ux * distance, mover.start.y + uy * distance
            left, point = self.route.left_from(x, y)
            move = self._to(x, y, heading, self._facing(x, y, left, point), distance > reduced)
            if move is not None and self.route.length - left < self.least_gain:
                return
            if move is not None and self.may_stand(move.end):
                gain = self.route.length - left - self._cost_of_turning(move.end, left, point)
                if self.best is None or gain > self.gain:
                    self.best, self.gain = move, gain
                return
            if move is None and has_slid:
                return
            if move is None:
                run, has_slid = mover.free_run(ux, uy, distance), True
                distance = run if run < distance else distance - step
            else:
                distance -= step

    def _to(self, x: float, y: float, heading: float, wanted: float, is_full: bool) -> Move | None:
        mover, start = self.mover, self.mover.start
        facing = mover.wheeled_towards(wanted) if is_full else wanted
        move = mover.to(spot(start, x, y, facing), True)
        if move is None and facing != start.facing:
            move = mover.to(spot(start, x, y, start.facing), True)
        if move is None and math.fabs(turn_between(start.facing, heading)) > LEAST_TURN:
            move = mover.to(spot(start, x, y, heading), True)
        return move

    def _facing(self, x: float, y: float, left: float, point: Waypoint) -> float:
        """One that needs no protractor: square to the enemy, at it, as it is, or by the compass."""
        goal, start, arc = self.goal, self.mover.start, self.mover.numbers.arc
        onward = bearing(point.x - x, point.y - y)
        if point is goal:
            is_in_arc = math.fabs(turn_between(goal.box.facing, onward)) < arc - LEAST_TURN
            if is_in_arc or left < start.half_width:
                return goal.box.facing
            at_it = bearing(goal.enemy.box.x - x, goal.enemy.box.y - y)
            if math.fabs(turn_between(at_it, onward)) < arc or left <= self.mover.reduced:
                return at_it
        if math.fabs(turn_between(start.facing, onward)) < LEAST_TURN:
            return start.facing
        return compass_point(onward)

    def _cost_of_turning(self, end: Box, left: float, point: Waypoint) -> float:
        """What the next move loses, if it has to be a reduced one."""
        mover, onward = self.mover, bearing(point.x - end.x, point.y - end.y)
        if math.fabs(turn_between(end.facing, onward)) <= mover.numbers.arc:
            return 0.0
        return max(min(left, mover.allowance) - mover.reduced, 0.0)


def face(mover: Mover, facing: float) -> Move | None:
    if math.fabs(turn_between(mover.start.facing, facing)) < LEAST_TURN:
        return None
    return mover.to(turned(mover.start, facing), False)
