"""stance.circumvent: mounted units go for a flank or rear, out of the other enemies' reach."""

from typing import Final

from onus_solo.booklet.bans import excess_armor
from onus_solo.booklet.decisions import Activation, Course, Reason
from onus_solo.booklet.dice import Option
from onus_solo.booklet.intents import Urgency
from onus_solo.booklet.stance_roll import RiderTest
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.charges import SquaredUp
from onus_solo.game.nearby import by_distance
from onus_solo.game.position import Position
from onus_solo.game.sight import FiringMoves
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import clamp
from onus_solo.geometry.box import FRONT, LEFT, REAR, RIGHT, Box
from onus_solo.geometry.gaps import gap
from onus_solo.planner.charging import is_safe, permitted_charge
from onus_solo.planner.goals import over_land
from onus_solo.planner.obstacles import Cards
from onus_solo.planner.plan import LesserAttack, Phase, Plan, Ready
from onus_solo.planner.planning import Ruler
from onus_solo.planner.steering import Goal, Steering, way_to

REASON: Final = Reason("stance.circumvent")
FLANKS_TRIED: Final = 3
RUN_UP: Final = 2.5


def rider_test(ruler: Ruler) -> RiderTest:
    def first_able(riders: list[Unit]) -> Unit | None:
        for unit in riders:
            if not _will_shoot(ruler, unit) and circumvent(ruler, unit, set()) is not None:
                return unit
        return None

    return first_able


def circumvent(ruler: Ruler, unit: Unit, ruled_out: set[str]) -> Plan | None:
    enemies = [enemy for enemy in ruler.position.player if enemy.id not in ruled_out]
    enemies = ruler.bonds.without_those_left(unit, enemies)
    activation = None if is_shooter(unit) else _charge(ruler, unit, enemies)
    if activation is not None:
        return Ready(
            activation, Urgency.ENVELOP if activation.envelops else Urgency.ATTACK, Phase.CHARGING
        )
    activation = _ride(ruler, unit, enemies)
    if activation is None:
        return None
    plan = Ready(activation, Urgency.ATTACK, Phase.MOVING)
    plan.key = (LesserAttack.RIDING,)
    return plan


def _will_shoot(ruler: Ruler, unit: Unit) -> bool:
    if not is_shooter(unit):
        return False
    standing = ruler.mover(unit).on_the_spot()
    enemies = ruler.in_range(unit, 0.0, set())
    return any(FiringMoves(standing, enemy, enemy.box).take() is not None for enemy in enemies)


def _charge(ruler: Ruler, unit: Unit, enemies: list[Unit]) -> Activation | None:
    options: list[Option[Activation]] = []
    for enemy in ruler.in_reach(unit, enemies):
        if enemy.side_facing(unit) != FRONT:
            activation, _ = permitted_charge(ruler, unit, enemy, REASON, True)
            if activation is not None:
                key = (0 if activation.envelops else 1,)
                options.append(Option(activation, enemy.id, key, gap(unit.box, enemy.box)))
    return ruler.dice.best(options, "charge", unit.id) if options else None


def _ride(ruler: Ruler, unit: Unit, enemies: list[Unit]) -> Activation | None:
    """Along the shortest way to an open flank or rear, as far as is safe."""
    position, start, mover = ruler.position, unit.box, ruler.mover(unit)
    goals, may_search = _flanks(ruler, unit, enemies), not ruler.budget.cuts_short()
    if not goals:
        return None
    way = way_to(Cards(ruler, unit, set()), start, goals) if may_search else None
    way = way or over_land(ruler, unit, goals)
    enemy = way.goal.enemy
    move = Steering(mover, way, lambda end: is_safe(position, unit, end, enemy)).move(may_search)
    if move is None:
        return None
    activation = Activation(unit, "flank", move, enemy, REASON)
    left = min(way.route.left_from(move.end.x, move.end.y)[0], way.route.length)
    activation.course = Course(way.goal.side, way.goes_round, left)
    return activation


def _flanks(ruler: Ruler, unit: Unit, enemies: list[Unit]) -> list[Goal]:
    """The spots from which to charge the nearest open flanks and rears, and those of its target."""
    kept = ruler.bonds.target_of(unit)
    standing = [enemy for enemy in enemies if not enemy.is_fleeing]
    goals = _open_sides(ruler, unit, kept) if kept is not None and kept in standing else []
    handicap = unit.move if goals else 0.0
    for enemy in by_distance(unit.box, ruler.budget.shortlist(unit, standing)):
        if len(goals) > FLANKS_TRIED:
            break
        for goal in [] if enemy is kept else _open_sides(ruler, unit, enemy):
            goal.handicap = handicap
            goals.append(goal)
    return goals


def _open_sides(ruler: Ruler, unit: Unit, enemy: Unit) -> list[Goal]:
    position, start, mover = ruler.position, unit.box, ruler.mover(unit)
    near_flank = RIGHT if enemy.box.rightward(start.x, start.y) > 0.0 else LEFT
    far_side = REAR if enemy.box.ahead(start.x, start.y) < 0.0 else RIGHT + LEFT - near_flank
    goals: list[Goal] = []
    for side in (near_flank, far_side):
        squared = SquaredUp(start, enemy.box, side)
        is_banned = not is_shooter(unit) and excess_armor(position, unit, enemy, side) > 0
        if not is_banned and mover.is_vacant(squared.at(0.0)):
            goal = Goal(_on_table(position, squared.at(0.0, min(RUN_UP, mover.reduced))), enemy)
            goal.side = side
            if mover.is_vacant(goal.box):
                goals.append(goal)
    return goals


def _on_table(position: Position, box: Box) -> Box:
    x = clamp(box.x, box.radius, position.width - box.radius)
    return box.at(x, clamp(box.y, box.radius, position.depth - box.radius))
