"""move.keep_line: advancing in line, or level with those that have a target."""

import math

from onus_solo.booklet.terms import is_shooter
from onus_solo.game.moves import Move
from onus_solo.game.nearby import by_distance
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import turn_between
from onus_solo.geometry.gaps import gap
from onus_solo.planner.formation import SLOW_STEP, Formation
from onus_solo.planner.forward import EDGING, KEEPING_LINE, AdvanceRank, Forward
from onus_solo.planner.goals import STAND_OFF, over_land
from onus_solo.planner.obstacles import Land
from onus_solo.planner.plan import Phase
from onus_solo.planner.planning import Planning
from onus_solo.planner.steering import Goal, Steering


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
