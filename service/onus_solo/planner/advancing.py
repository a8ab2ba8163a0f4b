"""Advancing on a target."""

import math
from typing import Final

from onus_solo.booklet.decisions import Activation, Course, Reason
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.moves import Move
from onus_solo.game.nearby import by_distance
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing, turn_between, turned_towards
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap, is_within
from onus_solo.planner.approach import Approach, is_among_foot
from onus_solo.planner.formation import LEVEL_UD, RANK_GAP, SLOW_STEP
from onus_solo.planner.forward import EDGING, WITH_THE_FOOT, AdvanceRank, Forward
from onus_solo.planner.goals import STAND_OFF, find_way
from onus_solo.planner.ground import GOOD_GROUND, on_better_ground
from onus_solo.planner.making_way import AT_A_GAP
from onus_solo.planner.obstacles import Land
from onus_solo.planner.plan import Phase, least_move
from onus_solo.planner.planning import Planning
from onus_solo.planner.steering import Steering, Way, face

GOING_ROUND: Final = Reason("move.go_round")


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
        self.detour = planning.queues.detour(unit)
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
