"""move.keep_line: until the enemy is near, foot units advance abreast, and rank behind rank."""

import math
from typing import Final

from onus_solo.game.moves import Move
from onus_solo.game.numbers import ANGLE_MARGIN, DAYLIGHT
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import (
    bearing,
    compass_point,
    direction,
    length,
    turn_between,
    turned_towards,
)
from onus_solo.geometry.sweeps import NEVER, entry
from onus_solo.planner.approach import Approach
from onus_solo.planner.plan import least_move
from onus_solo.planner.planning import Planning

MOVES_FROM_ENEMY: Final = 2.0
LEVEL_UD: Final = 0.5
RANK_GAP: Final = 1.0  # a rank closes up on the one before it, if they are further apart
SLOW_STEP: Final = 1.0
PACES_AHEAD: Final = 2.0
LEAST_SLANT: Final = 10.0
STRAGGLERS: Final = 3  # it goes on without one unit in so many
ORDERS_TO_GO_IN: Final = 3


class Formation:
    """Foot units that stand together, with their common facing, heading and pace.

    A unit with another in its file before it follows that one. The rest are the front rank.
    """

    def __init__(
        self, planning: Planning, units: list[Unit], goals: list[tuple[Unit, Unit]]
    ) -> None:
        position, turn = planning.position, planning.ruler.turn
        self.ruler = planning.ruler
        self.units = units
        faces_fire = any(planning.faces_fire(unit) for unit in units)
        moves = sorted([turn.allowance(unit) for unit in units])
        usual = moves[len(moves) // 2]
        # One cart does not set an army's pace.
        self.pace = min([move for move in moves if move >= usual / 2.0])
        orders = sum([card.capacity for card in turn.cards])
        self.has_orders_for_all: bool = orders >= len(units)
        aim, arc = _towards(goals), position.numbers.arc - ANGLE_MARGIN
        self.facing = _common_facing(units)
        if math.fabs(turn_between(self.facing, aim)) > arc:
            self.facing = compass_point(aim)
        self.ux, self.uy = direction(self.facing)
        members = {unit.id for unit in units} | planning.marching
        self.room = {unit.id: self._room_in_file(unit, members) for unit in units}
        front = [unit for unit in units if not self.follows(unit)] or units
        # It dresses on its rear, but does not wait for a few stragglers.
        self.level = sorted([self.progress(unit) for unit in front])[(len(front) - 1) // STRAGGLERS]
        self.halt = math.inf
        self.waits_for_orders = False
        if faces_fire and planning.fire.is_heavy and not planning.fire.is_joined:
            self.halt = self._gathers_at(planning, usual, orders)
        is_going_in = planning.fire.is_joined or (planning.fire.is_heavy and self.halt == math.inf)
        self.is_under_fire: bool = faces_fire and is_going_in
        if self.is_under_fire:  # it does not wait for its slowest troops
            self.pace = usual
        # Slanting in shifts would pull the line apart, so it slants only all at once.
        is_level = all(math.fabs(self.lead(unit)) < LEVEL_UD for unit in front)
        is_askew = math.fabs(turn_between(self.facing, aim)) >= LEAST_SLANT
        slants = is_level and is_askew and self.has_orders_for_all
        self.heading = turned_towards(self.facing, aim, arc) if slants else self.facing
        self.hx, self.hy = direction(self.heading)
        nearest = min([planning.from_enemy[unit.id] for unit in units])
        self.front = nearest + max([self._on(unit) for unit in units])

    def follows(self, unit: Unit) -> bool:
        return self.room[unit.id] < math.inf

    def progress(self, unit: Unit) -> float:
        return unit.box.x * self.ux + unit.box.y * self.uy

    def lead(self, unit: Unit) -> float:
        """How far the unit is ahead of its place."""
        if self.follows(unit):
            return min(RANK_GAP - self.room[unit.id], 0.0)
        return self.progress(unit) - self.level

    def stride(self, unit: Unit) -> float:
        lead = self.lead(unit)
        if math.fabs(lead) < LEVEL_UD or (self.is_under_fire and lead > 0.0):
            stride = self.pace
        elif self.has_orders_for_all and lead < PACES_AHEAD * self.pace:
            stride = max(self.pace - lead, min(max(self.pace / 2.0, SLOW_STEP), self.pace))
        else:
            stride = self.pace - lead
        return min(stride, self.halt - self.progress(unit))

    def turn_for_an_order(self, unit: Unit) -> int:
        """The rearmost catch up first. Under fire, the front goes on instead."""
        if self.is_under_fire:
            return int(max(self.level - self.progress(unit), 0.0) / self.pace + 0.5)
        is_closed_up = self.follows(unit) and self.lead(unit) > -LEVEL_UD
        if is_closed_up:
            return 1 + int(self.level - self.progress(unit))
        return int(self.lead(unit) / LEVEL_UD)

    def behind_the_front(self, unit: Unit) -> float:
        """Orders the moves, so that no card runs into the one that it follows."""
        return self.front - self._on(unit)

    def move(self, unit: Unit) -> Move | None:
        """On the line's heading; or straight ahead, where a neighbour bars the slant."""
        mover = self.ruler.mover(unit)
        distance = min(self.stride(unit), mover.allowance)
        move = mover.march(self.heading, distance, self.facing)
        gone = 0.0 if move is None else move.distance
        if gone < distance - LEVEL_UD and self.heading != self.facing:
            ahead = mover.march(self.facing, distance, self.facing)
            if ahead is not None and ahead.distance > gone + LEVEL_UD:
                move, gone = ahead, ahead.distance
        return move if gone >= least_move(mover) else None

    def _gathers_at(self, planning: Planning, usual: float, orders: int) -> float:
        """Just out of range, unless it is there already and can go in together."""
        units, look = self.units, PACES_AHEAD * usual
        edge = min([self.progress(u) + planning.fire.beyond_range(u.box, look) for u in units])
        lagging = len([unit for unit in units if self.lead(unit) < -self.pace])
        is_gathered = self.level >= edge - SLOW_STEP and STRAGGLERS * lagging <= len(units)
        lacks_orders = planning.logic.spares_units and orders < min(len(units), ORDERS_TO_GO_IN)
        self.waits_for_orders = is_gathered and lacks_orders
        return math.inf if is_gathered and not lacks_orders else edge - DAYLIGHT

    def _on(self, unit: Unit) -> float:
        return unit.box.x * self.hx + unit.box.y * self.hy

    def _room_in_file(self, unit: Unit, members: set[str]) -> float:
        """Up to the next of the formation's cards, if that is within two paces."""
        position, box, look = self.ruler.position, unit.box, PACES_AHEAD * self.pace
        dx, dy, room = self.ux * look, self.uy * look, math.inf
        for other in position.nearby.along(box.x, box.y, dx, dy, box.radius):
            if other.id in members and self.progress(other) > self.progress(unit) + box.half_depth:
                share = entry(box, dx, dy, other.box, position.numbers.overlap)
                if share != NEVER:
                    room = min(room, share * look)
        return room


def is_in_line(planning: Planning, unit: Unit) -> bool:
    if unit.is_mounted or unit.is_engaged or not unit.is_unbroken or unit.move <= 0.0:
        return False
    # Fast troops would leave the line before it has gathered out of range.
    is_gathering = planning.fire.is_heavy and not planning.fire.is_joined
    moves = 1.0 if is_gathering and not planning.fire.reaches(unit.box) else MOVES_FROM_ENEMY
    is_far = planning.from_enemy[unit.id] > moves * unit.move + planning.position.numbers.tolerance
    advances = planning.situation.stance_of(unit).advances
    return is_far and advances and not planning.logic.keeps_safe(unit)


def _has_room(planning: Planning, unit: Unit) -> bool:
    """terrain.closed: not if it must turn aside, now or soon, for a river, a bay or a gap."""
    barriers, queues = planning.ruler.mover(unit).barriers(), planning.queues
    path = queues.paths.get(unit.id)
    if barriers is None or path is None:
        return barriers is None
    if barriers.stood_in or queues.has_queued(unit) or queues.is_in_the_exit(unit):
        return False
    bend, start = path.points[1], unit.box
    slant = math.fabs(turn_between(start.facing, bearing(bend.x - start.x, bend.y - start.y)))
    return not path.bends or (path.marks[1] > PACES_AHEAD * unit.move and slant < 2.0 * LEAST_SLANT)


def form_up(planning: Planning, approaches: dict[str, Approach]) -> dict[str, Formation]:
    """Each unit's formation. Units within two moves of each other belong to the same one."""
    position = planning.position
    loose = {
        unit.id: unit
        for unit in position.ai
        if is_in_line(planning, unit) and _has_room(planning, unit)
    }
    formations: dict[str, Formation] = {}
    while loose:
        units = [loose.pop(next(iter(loose)))]
        at = 0
        while at < len(units) and loose:
            for other in position.nearby.around(units[at].box, PACES_AHEAD * units[at].move):
                if other.id in loose:
                    units.append(loose.pop(other.id))
            at += 1
        goals = [(unit, approaches[unit.id].enemy) for unit in units if unit.id in approaches]
        if len(units) > 1 and goals:
            formation = Formation(planning, units, goals)
            for unit in units:
                formations[unit.id] = formation
    return formations


def _common_facing(units: list[Unit]) -> float:
    first = units[0].box.facing
    if all(unit.box.facing == first for unit in units):
        return first
    return compass_point(bearing(sum([u.box.fx for u in units]), sum([u.box.fy for u in units])))


def _towards(goals: list[tuple[Unit, Unit]]) -> float:
    """The mean bearing of the units' targets; the first one's, where they cancel out."""
    dx = sum([enemy.box.x - unit.box.x for unit, enemy in goals]) / len(goals)
    dy = sum([enemy.box.y - unit.box.y for unit, enemy in goals]) / len(goals)
    unit, enemy = goals[0]
    if length(dx, dy) < unit.move:
        return unit.box.bearing_to(enemy.box)
    return bearing(dx, dy)
