"""Advancing: on a target, in line, or with no target of its own."""

import math
from enum import IntEnum
from typing import Final

from onus_solo.booklet.decisions import Activation, Course, Reason
from onus_solo.booklet.intents import Urgency
from onus_solo.booklet.terms import is_line_troops, is_shooter
from onus_solo.game.moves import Move
from onus_solo.game.nearby import by_distance
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing, direction, turn_between, turned_towards
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap, is_within
from onus_solo.geometry.sweeps import NEVER, entry
from onus_solo.planner.approach import Approach, is_among_foot
from onus_solo.planner.formation import LEVEL_UD, RANK_GAP, SLOW_STEP, Formation
from onus_solo.planner.goals import STAND_OFF, find_way, over_land
from onus_solo.planner.ground import GOOD_GROUND, on_better_ground
from onus_solo.planner.making_way import AT_A_GAP
from onus_solo.planner.obstacles import Land
from onus_solo.planner.plan import LesserAttack, Phase, Plan, least_move
from onus_solo.planner.planning import Planning
from onus_solo.planner.shooters import is_exposed, is_within_reach
from onus_solo.planner.steering import STEPS_BACK, Goal, Steering, Way, face

EDGING: Final = 10.0
KEEPING_LINE: Final = Reason("move.keep_line")
GOING_ROUND: Final = Reason("move.go_round")
WITH_THE_FOOT: Final = Reason("move.with_the_foot")


class AdvanceRank(IntEnum):
    """Who advances first when orders are short. Cavalry does not ride off alone on the last."""

    CLEARING = 0  # the way out of a gap
    CLOSING = 1  # foot under fire
    QUEUEING = 2
    LINE_FOOT = 3
    OTHER_FOOT = 4
    CLOSED_UP = 5  # foot that can't go on until a friend has
    MOUNTED = 6
    MOVING_UP = 7


class Forward(Plan):
    """Any advance. Shooters, worn units, a mounted General and horse alone stop short of harm."""

    def __init__(self, planning: Planning, unit: Unit, target: Unit | None, reason: Reason) -> None:
        super().__init__(
            reason, Urgency.ADVANCE, Phase.AIMING if is_shooter(unit) else Phase.MOVING
        )
        self.marches = True
        self.planning = planning
        self.unit = unit
        self.target = target
        self.mover = planning.ruler.mover(unit)
        self.is_kept_safe = planning.logic.keeps_safe(unit)
        # A mounted General would outrun his army, and be the first thing that the enemy meets.
        self.needs_escort = (
            unit.has_general
            and unit.is_mounted
            and planning.logic.takes_cover
            and any(friend.is_unbroken and not friend.is_mounted for friend in planning.position.ai)
        )
        self.keeps_out_of_range: bool = planning.logic.keeps_out_of_range(unit) and any(
            friend is not unit and friend.id in planning.marching and is_line_troops(friend)
            for friend in planning.position.ai
        )
        if self.needs_escort:
            self.phase = max(self.phase, Phase.FOLLOWING)
        self.no_nearer = 0.0  # to its target
        self.held_back: Reason | None = None

    def find(self, backwards_only: bool) -> Activation | None:
        move = self.move()
        if move is None:
            return None
        activation = Activation(
            self.unit, "advance" if move.distance else "face", move, self.target, self.reason
        )
        activation.refused = self.planning.refusals.get(self.unit.id)
        return activation

    def hurry(self) -> None:
        """It gets its order straight after the charges, and the sooner the nearer it is."""
        self.key = (LesserAttack.CLOSING,)
        self.distance = self.planning.from_enemy[self.unit.id] / max(self.unit.move, 0.01)

    def move(self) -> Move | None:
        return None

    def is_closed_up(self, heading: float, but_for: list[Unit]) -> bool:
        """Behind advancing foot. Ordered without that friend, it could only step aside."""
        planning, box, away = self.planning, self.unit.box, self.planning.from_enemy
        ux, uy = direction(heading)
        dx, dy, slack = ux * RANK_GAP, uy * RANK_GAP, planning.position.numbers.overlap
        for friend in planning.position.nearby.along(box.x, box.y, dx, dy, box.radius):
            if (
                friend.id in planning.marching
                and not friend.is_mounted
                and away[friend.id] < away[self.unit.id]
                and entry(box, dx, dy, friend.box, slack) != NEVER
                and friend not in but_for
            ):
                return True
        return False

    def short_of_harm(self, move: Move | None) -> Move | None:
        if move is None or self.may_stand(move.end):
            return move
        heading, distance = move.start.bearing_to(move.end), move.distance
        step, least = max(distance, 1.0) / STEPS_BACK, least_move(self.mover)
        while (distance := distance - step) >= least:
            shorter = self.mover.march(heading, distance, move.end.facing)
            if shorter is not None and shorter.distance >= least and self.may_stand(shorter.end):
                return shorter
        return None

    def may_stand(self, end: Box) -> bool:
        planning, unit, target = self.planning, self.unit, self.target
        if planning.situation.needs_screen(unit) and is_exposed(planning, unit, end):
            self.held_back = Reason("move.screen_shooters")
        elif self.needs_escort and is_exposed(planning, unit, end):
            self.held_back = WITH_THE_FOOT
        elif self.keeps_out_of_range and planning.fire.reaches(end):
            self.held_back = Reason("logic.general_last", planning.stance.reason.rule)
        elif target is None and planning.logic.would_leave_range(unit, end):
            self.held_back = planning.stance.reason
        elif self.is_kept_safe and is_within_reach(planning, unit, end):
            self.held_back = Reason("move.withdraw")
        elif self.no_nearer and target is not None and gap(end, target.box) < self.no_nearer:
            self.held_back = WITH_THE_FOOT
        elif planning.queues.is_pushing_in(unit, end):
            self.held_back = AT_A_GAP
        else:
            return True
        return False


class Advance(Forward):
    """Along a way to a spot from which to charge or shoot its target."""

    def __init__(self, planning: Planning, unit: Unit, approach: Approach, reason: Reason) -> None:
        super().__init__(planning, unit, approach.enemy, reason)
        self.approach = approach
        self.way: Way | None = None
        self.is_detour = False  # round closed ground
        self.takes_good_ground = False
        from_enemy = planning.from_enemy[unit.id]
        self.keeps_with_the_foot = self._should_keep_with_the_foot()
        if self.keeps_with_the_foot:
            self.phase = max(self.phase, Phase.FOLLOWING)
        path = planning.queues.paths.get(unit.id)
        self.detour = 0.0 if path is None else path.detour
        if not planning.logic.keeps_formation:
            self.distance = (
                max(from_enemy - self.mover.allowance, STAND_OFF) - planning.nearest_yet[unit.id]
            )
        elif planning.queues.is_in_the_exit(unit):
            self.key, self.distance = (AdvanceRank.CLEARING,), from_enemy
        elif planning.queues.has_queued(unit) and path is not None:
            self.key, self.distance = (AdvanceRank.QUEUEING,), path.turn
        elif not is_shooter(unit) and not unit.is_mounted and planning.fire.reaches(unit.box):
            self.key, self.distance = (AdvanceRank.CLOSING,), from_enemy + self.detour
        elif unit.is_mounted:
            self.key, self.distance = (AdvanceRank.MOUNTED,), from_enemy + self.detour
        elif path is not None and path.bends:  # as one that lags in a line
            self.key, self.distance = (AdvanceRank.LINE_FOOT, -1), from_enemy + self.detour
        elif self.is_closed_up(unit.box.bearing_to(approach.enemy.box), []):
            self.key, self.distance = (AdvanceRank.CLOSED_UP,), from_enemy
        else:  # the rearmost catch up first
            self.key = (AdvanceRank.OTHER_FOOT, -int(from_enemy + 0.5))
            self.distance = planning.from_middle(unit)

    def find(self, backwards_only: bool) -> Activation | None:
        activation, way, approach = super().find(backwards_only), self.way, self.approach
        if activation is None or way is None:
            return None
        end = activation.move.end
        left = way.route.left_from(end.x, end.y)[0]
        activation.course = Course(way.goal.side, way.goes_round, min(left, way.route.length))
        if not self.reason.displaced and (way.goes_round or self.held_back is WITH_THE_FOOT):
            activation.reason = GOING_ROUND if way.goes_round else WITH_THE_FOOT
        if not self.reason.displaced and self.takes_good_ground:
            activation.reason = GOOD_GROUND
        activation.is_progress = self.is_detour and activation.move.distance > 0.0
        if approach.left_to_friends is not None and self.target is not approach.left_to_friends:
            activation.left_to_friends = approach.left_to_friends
            if not self.reason.displaced:
                activation.reason = Reason("logic.enough", self.reason.rule)
        return activation

    def move(self) -> Move | None:
        planning, unit = self.planning, self.unit
        self.way = way = find_way(planning, unit, self.approach)
        self.target = enemy = way.goal.enemy
        self.is_detour = way.goes_round and Land(self.mover).bars_the_way_to(way.goal.box)
        if self.keeps_with_the_foot:
            self.no_nearer = self._the_foots_distance()
        move = self.short_of_harm(self._in_file(way))
        if move is None:
            may_search = not planning.ruler.budget.cuts_short()
            move = Steering(self.mover, way, self.may_stand).move(may_search)
        if move is None and way.is_queue:
            self.held_back = self.held_back or AT_A_GAP
            return None
        if move is not None and self._backs_out_of_the_ranks(move):
            return None
        if move is not None and self.mover.terrain.good:
            return self._to_good_ground(move, way)
        towards = unit.box.bearing_to(enemy.box)
        if (
            move is None
            and math.fabs(turn_between(unit.box.facing, towards)) > self.mover.numbers.arc
        ):
            return face(self.mover, towards)
        return move

    def _to_good_ground(self, move: Move, way: Way) -> Move:
        """Where it may be attacked, that is worth up to half of what the move gains."""
        route, end = way.route, move.end
        if not self.planning.ruler.threats(self.unit, end, 0.0):
            return move
        most_left = (route.length + route.left_from(end.x, end.y)[0]) / 2.0

        def serves(box: Box) -> bool:
            is_a_move = self.unit.box.distance_to(box) >= least_move(self.mover)
            return (
                is_a_move and route.left_from(box.x, box.y)[0] <= most_left and self.may_stand(box)
            )

        better = (
            on_better_ground(self.mover, move, True, serves) if most_left < route.length else None
        )
        self.takes_good_ground = better is not None
        return better or move

    def _backs_out_of_the_ranks(self, move: Move) -> bool:
        """Before any melee, the friends that bar its way will have gone on sooner."""
        planning, unit, end = self.planning, self.unit, move.end
        if planning.situation.began_in_melee or unit.is_mounted or self.is_detour:
            return False
        if unit.box.ahead(end.x, end.y) > -LEVEL_UD:
            return False
        return gap(end, self.approach.enemy.box) > planning.from_enemy[unit.id] + LEVEL_UD and any(
            friend is not unit and friend.id in planning.marching
            for friend in planning.position.nearby.around(unit.box, RANK_GAP)
        )

    def _should_keep_with_the_foot(self) -> bool:
        """move.with_the_foot: alone, horse may not charge a line, and is shot down before it."""
        planning, unit, enemy = self.planning, self.unit, self.approach.enemy
        if not unit.is_mounted or is_shooter(unit) or not planning.logic.takes_cover:
            return False
        if planning.queues.has_queued(unit) or planning.queues.is_in_the_exit(unit):
            return False
        if planning.situation.began_in_melee or not planning.faces_fire(unit):
            return False
        reach = planning.position.numbers.group_distance
        return any(
            other.is_unbroken
            and not other.is_ai
            and other is not enemy
            and is_within(enemy.box, other.box, reach)
            for other in planning.position.nearby.around(enemy.box, reach)
        )

    def _the_foots_distance(self) -> float:
        """Of the foremost, from the enemy. 0 if the horse has gone too far ahead to wait."""
        planning, position = self.planning, self.planning.position
        foot = [
            friend
            for friend in position.ai
            if not (friend.is_mounted or is_shooter(friend))
            and (friend.id in planning.marching or friend.is_engaged)
        ]
        if not foot:
            return 0.0
        nearest = min(
            [position.distance_to_enemy(friend) for friend in by_distance(self.unit.box, foot)[:4]]
        )
        is_near_enough = nearest - planning.from_enemy[self.unit.id] < self.unit.move / 2.0
        return max(nearest - SLOW_STEP, 0.0) if is_near_enough else 0.0

    def _in_file(self, way: Way) -> Move | None:
        """Foot among friends go on in their files, at most edging over, while that leads to battle.

        Each heading straight for its own target would turn the line into a crowd.
        """
        planning, unit, start, goal = self.planning, self.unit, self.unit.box, way.goal.box
        if way.goes_round or is_shooter(unit) or not planning.logic.keeps_formation:
            return None
        is_opposite = math.fabs(turn_between(start.facing, goal.facing)) < self.mover.numbers.arc
        ahead, aside = start.ahead(goal.x, goal.y), math.fabs(start.rightward(goal.x, goal.y))
        if (
            not is_opposite
            or aside > max(ahead, unit.move)
            or not is_among_foot(planning.position, unit)
        ):
            return None
        # It halts where the target is still within its arc.
        short = max(min(aside, unit.move / 2.0) - STAND_OFF / 2.0, 0.0)
        distance = min(ahead - short, self.mover.allowance)
        least = max(least_move(self.mover), distance - LEVEL_UD, distance / 2.0)
        if distance < least:
            return None
        edging = turned_towards(start.facing, bearing(goal.x - start.x, goal.y - start.y), EDGING)
        for heading in (edging, start.facing) if aside > start.half_width else (start.facing,):
            move = self.mover.march(heading, distance, goal.facing)
            if move is not None and move.distance >= least:
                return move
        return None


class KeepLine(Forward):
    def __init__(
        self, planning: Planning, unit: Unit, target: Unit | None, formation: Formation
    ) -> None:
        super().__init__(planning, unit, target, KEEPING_LINE)
        self.formation = formation
        self.key = (AdvanceRank.LINE_FOOT, formation.turn_for_an_order(unit))
        self.distance = planning.from_middle(unit)
        if self.is_closed_up(formation.facing, formation.units):  # behind one that left the line
            self.key, self.distance = (AdvanceRank.CLOSED_UP,), planning.from_enemy[unit.id]
        if is_shooter(unit) and planning.from_enemy[unit.id] > 3.0 * formation.pace:
            self.phase = Phase.MOVING

    def move(self) -> Move | None:
        return self.short_of_harm(self.formation.move(self.unit))


class MoveUp(Forward):
    """A unit with no target of its own comes as near the enemy as its `leader` has.

    With no leader, or with the General, it halts outside the nearest enemy's reach.
    """

    def __init__(self, planning: Planning, unit: Unit, leader: Unit | None) -> None:
        super().__init__(planning, unit, None, KEEPING_LINE)
        self.leader = leader
        self.key = (AdvanceRank.MOVING_UP,)
        self.phase = max(self.phase, Phase.FOLLOWING)

    def move(self) -> Move | None:
        position, unit, start = self.planning.position, self.unit, self.unit.box
        enemy = by_distance(start, position.player)[0]
        halt = enemy.move + STAND_OFF if self.leader is None or unit.has_general else STAND_OFF
        if self.leader is not None:
            halt = max(halt, position.distance_to_enemy(self.leader) - self._lead(self.leader))
        far, heading = position.distance_to_enemy(unit) - halt, start.bearing_to(enemy.box)
        if Land(self.mover).bars_the_way_to(enemy.box):
            return self._round_closed_ground(enemy, halt)
        if math.fabs(turn_between(start.facing, heading)) < self.mover.numbers.arc - EDGING:
            heading = start.facing
        least = min(SLOW_STEP, self.mover.reduced)
        move = None if far < least else self.mover.march(heading, far, heading)
        return self.short_of_harm(move) if move is not None and move.distance >= least else None

    def _lead(self, leader: Unit) -> float:
        """Where closed ground has broken up the line, a front rank goes on before its shooters."""
        path = self.planning.queues.paths.get(leader.id)
        is_broken_up = path is not None and path.bends and is_shooter(leader)
        return 2.0 * self.unit.move if is_broken_up else 0.0

    def _round_closed_ground(self, enemy: Unit, halt: float) -> Move | None:
        """It halts as the crow flies, even across a river."""
        start, ruler = self.unit.box, self.planning.ruler
        if gap(start, enemy.box) - halt < SLOW_STEP:
            return None
        way = over_land(ruler, self.unit, [Goal(start.at(enemy.box.x, enemy.box.y), enemy)])
        steering = Steering(
            self.mover, way, lambda end: gap(end, enemy.box) >= halt and self.may_stand(end)
        )
        return steering.move(not ruler.budget.cuts_short())
