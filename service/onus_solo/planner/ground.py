"""Choosing the ground to end a move on: clear of closed ground, or in cover and on a hill."""

import math
from collections.abc import Callable
from typing import Final

from onus_solo.booklet.decisions import Reason
from onus_solo.booklet.dice import Option, in_order
from onus_solo.game.barriers import Barriers
from onus_solo.game.moves import Move, Mover, spot
from onus_solo.game.numbers import DAYLIGHT
from onus_solo.geometry.angles import bearing, direction
from onus_solo.geometry.box import Box
from onus_solo.geometry.region import Region
from onus_solo.geometry.routes import Route
from onus_solo.planner.plan import least_move

GOOD_GROUND: Final = Reason("terrain.good_ground")
WAYS_ROUND: Final = 8
SHIFTS: Final = [0.5, 1.0]  # a list: mypyc miscompiles constant float tuples
NUDGES: Final = [0.0, 0.25, 0.5, 1.0]


def on_better_ground(
    mover: Mover, move: Move, may_go_full: bool, serves: Callable[[Box], bool]
) -> Move | None:
    """terrain.good_ground: a move to better footing close by, which `serves` as well."""
    terrain, end = mover.terrain, move.end
    if not terrain.along(terrain.good, end.x, end.y, 0.0, 0.0, SHIFTS[-1]):
        return None
    worth = terrain.footing(end).worth
    options: list[Option[Box]] = []
    for shift in SHIFTS:
        for way in range(WAYS_ROUND):
            ux, uy = direction(end.facing + 360.0 * way / WAYS_ROUND)
            box = spot(end, end.x + ux * shift, end.y + uy * shift, end.facing)
            gain = terrain.footing(box).worth - worth
            if gain > 0:
                options.append(Option(box, "", (-gain,), shift))
    for option in in_order(options):
        better = mover.to(option.item, may_go_full)
        if better is not None and serves(better.end):
            return better
    return None


def way_out(mover: Mover, barriers: Barriers, goal: Box) -> Move | None:
    """terrain.closed: clear of it, as near the goal as may be; failing that, towards its edge."""
    start = mover.start
    options: list[Option[Move]] = []
    for way in range(2 * WAYS_ROUND):
        heading = start.facing + 180.0 * way / WAYS_ROUND
        move = mover.march(heading, mover.allowance, start.facing)
        if move is None:
            continue
        if barriers.under(move.end) is None:
            options.append(Option(move, "", (0,), move.end.distance_to(goal)))
        elif _depth(barriers, move.end) < _depth(barriers, start) - DAYLIGHT:
            options.append(Option(move, "", (1,), _depth(barriers, move.end)))
    return in_order(options)[0].item if options else None


def work_free(mover: Mover, route: Route, may_stand: Callable[[Box], bool]) -> Move | None:
    """For a card that is caught on a bank: a short move that lines it up with the way on."""
    start = mover.start
    if not _is_caught(mover, start, route):
        return None
    options: list[Option[Box]] = []
    for nudge in NUDGES:
        for way in range(WAYS_ROUND if nudge else 1):
            ux, uy = direction(start.facing + 360.0 * way / WAYS_ROUND)
            x, y = start.x + ux * nudge, start.y + uy * nudge
            left, point = route.left_from(x, y)[0], route.onward_from(x, y, short_stride(mover))
            if left < math.inf:
                end = spot(start, x, y, bearing(point.x - x, point.y - y))
                options.append(Option(end, "", (), left))
    for option in in_order(options):
        move = mover.to(option.item, False)
        if move is not None and not _is_caught(mover, move.end, route) and may_stand(move.end):
            return move
    return None


def short_stride(mover: Mover) -> float:
    """Just enough to be worth an order."""
    return least_move(mover) + DAYLIGHT


def _is_caught(mover: Mover, box: Box, route: Route) -> bool:
    stride = short_stride(mover) + DAYLIGHT
    point = route.onward_from(box.x, box.y, short_stride(mover))
    dx, dy = point.x - box.x, point.y - box.y
    if isinstance(route.obstacles.in_the_way(box.x, box.y, dx, dy), Region):
        return True
    ux, uy = direction(bearing(dx, dy))
    return mover.terrain.stops(mover.unit.kind, box, ux * stride, uy * stride)


def _depth(barriers: Barriers, box: Box) -> float:
    return max([feature.region.depth_of(box.x, box.y) for feature in barriers.stood_in])
