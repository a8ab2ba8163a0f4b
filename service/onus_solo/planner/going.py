"""scenario.go and scenario.objective: the way to a place."""

from typing import Final

from onus_solo.booklet.decisions import Activation, Course
from onus_solo.booklet.intents import Intent, Urgency
from onus_solo.game.moves import spot
from onus_solo.game.nearby import by_distance
from onus_solo.game.places import Destination, Objective
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing, compass_point, direction, length
from onus_solo.geometry.box import FRONT, Box
from onus_solo.planner.goals import or_queue, over_land
from onus_solo.planner.obstacles import Cards
from onus_solo.planner.plan import Phase, Plan
from onus_solo.planner.planning import Planning
from onus_solo.planner.steering import Goal, Steering, way_to

SPOTS_ON_A_RING: Final = 8
RINGS: Final = [0.5, 0.95]  # as shares of the radius
# A step off the middle costs this many steps of the way, so that it does not stop at the rim.
OFF_THE_MIDDLE: Final = 1.5
STEPS_FOR_GOOD_GROUND: Final = 3.0


class Go(Plan):
    def __init__(self, planning: Planning, unit: Unit, place: Destination, intent: Intent) -> None:
        super().__init__(intent.reason, intent.urgency, Phase.MOVING)
        self.planning = planning
        self.unit = unit
        self.place = place
        self.marches = True
        self.detour = planning.queues.detour(unit)
        # It does not stop in a ford for having touched its objective.
        if planning.queues.has_queued(unit):
            self.urgency = min(self.urgency, Urgency.GO)
        self.distance = place.distance_from(unit.box) / max(unit.move, 0.01)

    def find(self, backwards_only: bool) -> Activation | None:
        ruler, unit, place = self.planning.ruler, self.unit, self.place
        may_search = not ruler.budget.cuts_short()
        enemy = by_distance(unit.box.at(place.x, place.y), self.planning.position.player)[0]
        middle = self._goal(place.x, place.y, enemy)
        goals = self._goals(middle) if may_search else []
        way = way_to(Cards(ruler, unit, self.planning.marching), unit.box, goals)
        way = or_queue(self.planning, unit, goals, way)
        way = way or over_land(ruler, unit, [goal.afresh() for goal in [middle, *goals]])
        move = Steering(ruler.mover(unit), way, self._may_stand).move(may_search)
        if move is None:
            return None
        activation = Activation(unit, "advance", move, None, self.reason)
        left = min(way.route.left_from(move.end.x, move.end.y)[0], way.route.length)
        activation.course = Course(FRONT, way.goes_round, left)
        activation.place, activation.is_progress = place, True
        return activation

    def _may_stand(self, end: Box) -> bool:
        queues, unit = self.planning.queues, self.unit
        if self.urgency is Urgency.TURN:  # it holds the place already, so half a step is no use
            return self.place.distance_from(end) == 0.0 and not queues.is_in_any_lane(unit, end)
        return not queues.is_pushing_in(unit, end)

    def _goals(self, middle: Goal) -> list[Goal]:
        """The spots in the place that have room. In an objective, good ground counts."""
        place, start, mover = self.place, self.unit.box, self.planning.ruler.mover(self.unit)
        towards = bearing(start.x - place.x, start.y - place.y)
        goals = [self._goal(place.x, place.y, middle.enemy)]
        for share in RINGS:
            for at in range(SPOTS_ON_A_RING):
                ux, uy = direction(towards + 360.0 * at / SPOTS_ON_A_RING)
                out = share * place.radius
                goals.append(self._goal(place.x + ux * out, place.y + uy * out, middle.enemy))
        goals = [goal for goal in goals if mover.is_vacant(goal.box)]
        queues = self.planning.queues
        goals = [goal for goal in goals if not queues.is_in_any_lane(self.unit, goal.box)] or goals
        worths = [mover.terrain.footing(goal.box).worth for goal in goals]
        for goal, worth in zip(goals, worths, strict=True):
            goal.is_sure = True
            goal.handicap = OFF_THE_MIDDLE * length(goal.x - middle.x, goal.y - middle.y)
            if isinstance(place, Objective):
                goal.handicap += STEPS_FOR_GOOD_GROUND * (max(worths) - worth)
        return goals

    def _goal(self, x: float, y: float, enemy: Unit) -> Goal:
        box = self.unit.box.at(x, y)
        return Goal(spot(box, x, y, compass_point(box.bearing_to(enemy.box))), enemy)
