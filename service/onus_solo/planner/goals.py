"""move.go_round: the place from which a unit will attack, and the way there."""

import math
from typing import Final

from onus_solo.booklet.bans import Bans, excess_armor
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.charges import SquaredUp
from onus_solo.game.moves import Mover, spot
from onus_solo.game.nearby import by_distance
from onus_solo.game.numbers import DAYLIGHT
from onus_solo.game.sight import line_of_fire
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import direction
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap, is_within
from onus_solo.geometry.routes import MOST_LEGS
from onus_solo.planner.approach import Approach
from onus_solo.planner.obstacles import Cards, Land
from onus_solo.planner.planning import Planning, Ruler
from onus_solo.planner.shooters import may_shoot_from
from onus_solo.planner.steering import Goal, Way, straight_to, way_to

STAND_OFF: Final = 0.5
OTHERS_TRIED: Final = 5
SHORT_SEARCH: Final = 30  # legs
SHARES_OF_A_SIDE: Final = [0.0, 0.5, -0.5, 1.0, -1.0]
SPOTS_ON_A_RING: Final = 12


def find_way(planning: Planning, unit: Unit, approach: Approach) -> Way:
    """To its target; or to another, if that saves more than a move. Failing both, over land."""
    enemy, start, claims = approach.enemy, unit.box, planning.situation.claims
    cards = Cards(planning.ruler, unit, planning.marching)
    shoots = is_shooter(unit) and not approach.is_banned
    goals = FiringSpots(planning, unit) if shoots else ChargingSpots(planning, unit, approach)
    plain = goals.plain(enemy)
    if plain is not None and not approach.is_far:
        dx, dy = plain.x - start.x, plain.y - start.y
        if cards.is_open(start.x, start.y, dx, dy):
            return straight_to(start, plain)
    if planning.ruler.budget.cuts_short():
        return _over_land(planning, goals, enemy, plain)
    own = goals.all_round(enemy)
    way = _search(planning, unit, enemy, own)
    to_beat = (math.inf if way is None else way.route.cost) - unit.move
    others: list[Goal] = []
    for other in by_distance(start, approach.others)[: OTHERS_TRIED + 1]:
        is_near = start.distance_to(other.box) - goals.reach(other) < to_beat
        # One that has enough attackers would be given up again next turn.
        if other is not enemy and is_near and (shoots or not claims.is_taken(other, unit)):
            others += goals.all_round(other)
    way = (way_to(cards, start, others, to_beat) if others else None) or way
    way = or_queue(planning, unit, own + others, way)
    return way or _over_land(planning, goals, enemy, plain)


def or_queue(planning: Planning, unit: Unit, goals: list[Goal], way: Way | None) -> Way | None:
    """terrain.gap: behind the friends that are held up ahead, unless going round costs little."""
    if not (planning.queues.has_queued(unit) or (way is not None and way.skirts_terrain())):
        return way
    to_beat = math.inf if way is None else way.route.cost - unit.move
    cards = Cards(planning.ruler, unit, planning.marching)
    cards.waits_for = set(planning.queues.paths)
    same = [goal.afresh() for goal in goals if way is None or goal.enemy is way.goal.enemy]
    queue = way_to(cards, unit.box, same, to_beat)
    if queue is not None:
        queue.is_queue = True
    return queue or way


def over_land(ruler: Ruler, unit: Unit, goals: list[Goal]) -> Way:
    """As if no card were in the way, so that it queues at a ford. With no way, straight on."""
    land = Land(ruler.mover(unit))
    if not land.bars_the_way_to(goals[0].box):
        return straight_to(unit.box, goals[0])
    if ruler.budget.cuts_short():
        land.legs_left = SHORT_SEARCH
    return way_to(land, unit.box, goals) or straight_to(unit.box, goals[0])


def _over_land(planning: Planning, spots: "Spots", enemy: Unit, plain: Goal | None) -> Way:
    """The enemy itself is a goal too, as the spot before it may lie on the wrong bank."""
    itself = Goal(spots.unit.box.at(enemy.box.x, enemy.box.y), enemy)
    goal = plain or spots.last_resort(enemy)
    itself.side, itself.handicap = goal.side, spots.unit.move
    return over_land(planning.ruler, spots.unit, [goal, itself])


def _search(planning: Planning, unit: Unit, enemy: Unit, goals: list[Goal]) -> Way | None:
    """Once a long search has found an enemy walled in, only a unit close by can find a way."""
    cards = Cards(planning.ruler, unit, planning.marching)
    if enemy.id in planning.walled_in:
        cards.legs_left = SHORT_SEARCH
    way = way_to(cards, unit.box, goals)
    if way is None and cards.legs_left < MOST_LEGS - 3 * SHORT_SEARCH:
        planning.walled_in.add(enemy.id)
    return way


class Spots:
    """Those from which one unit could attack."""

    def __init__(self, planning: Planning, unit: Unit) -> None:
        self.planning = planning
        self.position = planning.position
        self.unit = unit
        self.mover: Mover = planning.ruler.mover(unit)

    def plain(self, enemy: Unit) -> Goal | None:
        """The one on the unit's own side of the enemy."""
        return None

    def all_round(self, enemy: Unit) -> list[Goal]:
        return []

    def last_resort(self, enemy: Unit) -> Goal:
        """Where to wait when there is no way to any."""
        return Goal(self.unit.box, enemy)

    def reach(self, enemy: Unit) -> float:
        """How far from the enemy's centre one may lie."""
        return enemy.box.radius + self.unit.box.radius


class ChargingSpots(Spots):
    def __init__(self, planning: Planning, unit: Unit, approach: Approach) -> None:
        super().__init__(planning, unit)
        self.ignores_bans = approach.is_banned or planning.logic.is_all_out
        # The friends that are coming along will count in its group by the time that it charges.
        self.company = 0
        for friend in self.position.nearby.around(unit.box, unit.move):
            if friend.id in planning.marching and is_within(unit.box, friend.box, unit.move):
                self.company += int(friend is not unit)

    def plain(self, enemy: Unit) -> Goal | None:
        return self._on_side(enemy, enemy.side_facing(self.unit))

    def all_round(self, enemy: Unit) -> list[Goal]:
        goals = [self._on_side(enemy, side) for side in range(4)]
        return [goal for goal in goals if goal is not None]

    def last_resort(self, enemy: Unit) -> Goal:
        side = enemy.side_facing(self.unit)
        squared = SquaredUp(self.unit.box, enemy.box, side)
        goal = Goal(squared.at(0.0, self._stand_offs(enemy, side)[0]), enemy)
        goal.side = side
        return goal

    def _on_side(self, enemy: Unit, side: int) -> Goal | None:
        """Opposite the spot sharing most edge that has room, and that no ban will forbid."""
        position, unit, start = self.position, self.unit, self.unit.box
        if not self.ignores_bans and excess_armor(position, unit, enemy, side) > 0:
            return None
        squared = SquaredUp(start, enemy.box, side)
        widest = max(squared.widest_offset(position.numbers.section) - DAYLIGHT, 0.0)
        nearer = math.copysign(widest, squared.offset_of(start.x, start.y))
        for share in SHARES_OF_A_SIDE:
            end = squared.at(nearer * share)
            if not self.mover.is_vacant(end):
                continue
            for out in self._stand_offs(enemy, side):
                goal = Goal(squared.at(nearer * share, out), enemy)
                goal.side = side
                if self.mover.is_vacant(goal.box) and self._can_close(goal.box, end):
                    if self._will_be_permitted(goal, end):
                        return goal
                    break
        return None

    def _stand_offs(self, enemy: Unit, side: int) -> list[float]:
        """A much faster unit first halts where it can charge and cannot be charged."""
        unit, close = self.unit, self.position.numbers.contact + 2.0 * DAYLIGHT
        near, out_of_reach = min(STAND_OFF, self.mover.reduced), enemy.move + STAND_OFF
        is_faster = unit.move >= out_of_reach + STAND_OFF and self.planning.logic.keeps_formation
        if is_faster and side == enemy.side_facing(unit) and gap(unit.box, enemy.box) > unit.move:
            return [out_of_reach, near, close]
        return [max(near, close), close]

    def _can_close(self, start: Box, end: Box) -> bool:
        """Whether the ground between them allows a charge: a spot may be on the wrong bank."""
        terrain = self.position.terrain
        if terrain.slow and terrain.cost(start, end) > self.unit.move:
            return False
        return not terrain.stops(self.unit.kind, start, end.x - start.x, end.y - start.y)

    def _will_be_permitted(self, goal: Goal, end: Box) -> bool:
        if self.ignores_bans:
            return True
        bans = Bans(self.position, self.unit, goal.enemy, goal.side, goal.box, end)
        goal.is_sure = not (bans.armor if self.planning.logic.may_go_in(self.unit) else bans.rule)
        return goal.is_sure or (not bans.armor and bans.theirs <= 1 + self.company)


class FiringSpots(Spots):
    def __init__(self, planning: Planning, unit: Unit) -> None:
        super().__init__(planning, unit)
        self.short = 0.0 if unit.missile is None else unit.missile.short
        self.long = 0.0 if unit.missile is None else unit.missile.long

    def plain(self, enemy: Unit) -> Goal | None:
        """None in range, where it has no shot because something hides the enemy."""
        start = self.unit.box
        away = gap(start, enemy.box)
        if away <= self.long:
            return None
        heading = start.bearing_to(enemy.box)
        ux, uy = direction(heading)
        far = away - self.short
        return Goal(spot(start, start.x + ux * far, start.y + uy * far, heading), enemy)

    def all_round(self, enemy: Unit) -> list[Goal]:
        unit, box = self.unit, enemy.box
        goals: list[Goal] = []
        for at in range(SPOTS_ON_A_RING):
            heading = box.bearing_to(unit.box) + 360.0 * at / SPOTS_ON_A_RING
            ux, uy = direction(heading)
            for far in (self.long, self.short):
                out = far + box.half_depth
                end = spot(unit.box, box.x + ux * out, box.y + uy * out, heading + 180.0)
                if (
                    self.mover.is_vacant(end)
                    and line_of_fire(self.position, unit, end, enemy, box) is not None
                    and may_shoot_from(self.planning, unit, end)
                ):
                    goals.append(Goal(end, enemy))
                    break
        return goals

    def reach(self, enemy: Unit) -> float:
        return self.long + enemy.box.half_depth
