"""terrain.gap: joining a queue, and stepping out of a friend's lane."""

import math
from typing import Final

from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.intents import Intent, To, Urgency
from onus_solo.booklet.tasks import HOLD
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.moves import Mover, spot
from onus_solo.game.nearby import by_distance
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import direction
from onus_solo.geometry.box import Box
from onus_solo.planner.approach import Approach
from onus_solo.planner.ground import short_stride
from onus_solo.planner.obstacles import Land
from onus_solo.planner.plan import Phase, Plan
from onus_solo.planner.planning import Planning
from onus_solo.planner.shooters import is_too_risky
from onus_solo.planner.steering import Goal, straight_to, way_to

AT_A_GAP: Final = Reason("terrain.gap")
WAYS_ASIDE: Final = 12
PUT_OFF: Final = [To.SHOOT, To.HOLD]


def look_ahead(planning: Planning, unit: Unit, approach: Approach | None) -> None:
    """Notes the way over land of a unit that is to advance, or to go to a place."""
    stance, land = planning.situation.stance_of(unit), Land(planning.ruler.mover(unit))
    place, start = stance.place, unit.box
    is_going = stance.advances or place is not None
    if not (is_going and land.has_closed_ground) or planning.ruler.budget.cuts_short():
        return
    enemy = approach.enemy if approach else by_distance(start, planning.position.player)[0]
    goal = Goal(start.at(place.x, place.y) if place else start.at(enemy.box.x, enemy.box.y), enemy)
    is_barred = land.bars_the_way_to(goal.box)
    way = way_to(land, start, [goal]) if is_barred else straight_to(start, goal)
    if way is not None:
        goes_last = place is None and (approach is None or is_shooter(unit))
        planning.queues.join(unit, way.route, goes_last)


def make_way(planning: Planning, unit: Unit, before: Intent) -> list[Plan]:
    """For a unit right in front of a friend that is held up, `before` it shoots or stays."""
    if before.to not in PUT_OFF or planning.ruler.budget.cuts_short():
        return []
    if planning.situation.stance_of(unit).reason.rule == HOLD:
        return []
    friend = planning.queues.held_up_by(unit, unit.box)
    return [] if friend is None else [StepAside(planning, unit, friend)]


class StepAside(Plan):
    def __init__(self, planning: Planning, unit: Unit, friend: Unit) -> None:
        super().__init__(AT_A_GAP, Urgency.GO_IN, Phase.LEAVING)
        self.planning = planning
        self.unit = unit
        self.friend = friend

    def find(self, backwards_only: bool) -> Activation | None:
        planning, unit = self.planning, self.unit
        mover = planning.ruler.mover(unit)
        for option in [] if backwards_only else in_order(self._spots(mover)):
            move = mover.to(option.item, False)
            if move is not None and not is_too_risky(planning, unit, move.end):
                return Activation(unit, "advance", move, None, self.reason)
        return None

    def _spots(self, mover: Mover) -> list[Option[Box]]:
        """The least step that frees the friend; or else the one that makes the most room."""
        queues, start = self.planning.queues, self.unit.box
        options: list[Option[Box]] = []
        for way in range(WAYS_ASIDE):
            ux, uy = direction(start.facing + 360.0 * way / WAYS_ASIDE)
            for far in (short_stride(mover), mover.run(ux, uy, mover.reduced)):
                end = spot(start, start.x + ux * far, start.y + uy * far, start.facing)
                if queues.held_up_by(self.unit, end) is None:
                    is_back = start.ahead(end.x, end.y) < -far / 2.0
                    key = 0, int(is_back), int(queues.is_in_any_lane(self.unit, end))
                    options.append(Option(end, "", key, far))
                elif self._room(end) > self._room(start) + far:
                    options.append(Option(end, "", (1,), -self._room(end)))
        return options

    def _room(self, box: Box) -> float:
        behind = self.friend.box
        return behind.distance_to(box) + math.fabs(behind.rightward(box.x, box.y))
