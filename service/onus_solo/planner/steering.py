"""One legal move towards a goal, round whatever stands in the way."""

import math
from typing import Final

from onus_solo.game.moves import Move, Mover, turned
from onus_solo.game.numbers import ANGLE_MARGIN
from onus_solo.geometry.angles import (
    RADIANS,
    bearing,
    direction,
    length,
    turn_between,
    turned_towards,
)
from onus_solo.geometry.box import Box
from onus_solo.planner.plan import LEAST_STEP

GOOD_ENOUGH: Final = 0.7
CLEARANCE: Final = 0.2
WIDEST_DETOUR: Final = 8.0
LEAST_TURN: Final = 15.0


def steer(mover: Mover, goal: Box, enemy: Box) -> Move | None:
    """It ends with the goal's facing if it gets there, and else facing the enemy."""
    start = mover.start
    away = start.distance_to(goal)
    if away < LEAST_STEP:
        return None
    facing = start.bearing_to(enemy)
    if math.fabs(turn_between(facing, goal.facing)) < mover.numbers.arc:
        facing = goal.facing  # squared up already, it has the enemy in its arc
    direct = head_for(mover, goal.x, goal.y, facing)
    gain = _gain(direct, goal)
    if direct is not None and away - gain < start.half_width and facing != goal.facing:
        return head_for(mover, goal.x, goal.y, goal.facing) or direct
    if gain >= GOOD_ENOUGH * min(away, mover.allowance):
        return direct
    for x, y in _ways_round(mover, goal):
        detour = head_for(mover, x, y, facing)
        if detour is not None and (gain < 2.0 * LEAST_STEP or _gain(detour, goal) > gain):
            return detour
    return direct if gain >= LEAST_STEP else None


def head_for(mover: Mover, x: float, y: float, facing: float) -> Move | None:
    """Straight there; or, where that is outside the arc, along its edge if that gets nearer."""
    start = mover.start
    heading, away = bearing(x - start.x, y - start.y), length(x - start.x, y - start.y)
    best = mover.march(heading, away, facing)
    edge = turned_towards(start.facing, heading, mover.numbers.arc - ANGLE_MARGIN)
    missed = math.fabs(turn_between(edge, heading))
    if ANGLE_MARGIN < missed < 60.0:
        along = mover.march(edge, away * math.cos(missed * RADIANS), facing)
        goal = start.at(x, y)
        if _gain(along, goal) > _gain(best, goal):
            best = along
    return best if best is not None and best.distance >= LEAST_STEP else None


def face(mover: Mover, facing: float) -> Move | None:
    if math.fabs(turn_between(mover.start.facing, facing)) < LEAST_TURN:
        return None
    return mover.to(turned(mover.start, facing), False)


def _gain(move: Move | None, goal: Box) -> float:
    return 0.0 if move is None else move.start.distance_to(goal) - move.end.distance_to(goal)


def _ways_round(mover: Mover, goal: Box) -> list[tuple[float, float]]:
    """The corners of the wall of cards across the unit's way, the nearer first."""
    start = mover.start
    ux, uy = direction(start.bearing_to(goal))
    look = min(start.distance_to(goal), mover.allowance + 2.0 * start.radius)
    nose, side = start.extent(ux, uy), start.extent(uy, -ux) + CLEARANCE
    wall: list[tuple[float, float, float]] = []
    for other in mover.position.nearby.along(start.x, start.y, ux * look, uy * look, WIDEST_DETOUR):
        box = other.box
        ahead = (box.x - start.x) * ux + (box.y - start.y) * uy
        room = ahead - box.extent(ux, uy) - nose
        if other is not mover.unit and ahead > start.half_depth and room < look - CLEARANCE:
            aside = (box.x - start.x) * uy - (box.y - start.y) * ux
            wall.append((aside, box.extent(uy, -ux) + side, room))
    corners: list[tuple[float, float, float]] = []
    for way in (1.0, -1.0):
        edge, nearest = 0.0, look
        for low, high, room in sorted(
            [(way * at - half, way * at + half, room) for at, half, room in wall]
        ):
            if low + CLEARANCE < edge < high:
                edge, nearest = high, min(nearest, room)
        ahead = max(nearest - CLEARANCE, 0.0)
        x, y = start.x + ux * ahead + uy * edge * way, start.y + uy * ahead - ux * edge * way
        margin = start.half_depth
        is_on_table = (
            margin < x < mover.position.width - margin
            and margin < y < mover.position.depth - margin
        )
        if 0.0 < edge < WIDEST_DETOUR and is_on_table:
            corners.append((edge, x, y))
    return [(x, y) for _, x, y in sorted(corners)]
