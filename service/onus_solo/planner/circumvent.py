"""stance.circumvent: mounted units go for a flank or rear, out of the other enemies' reach."""

from typing import Final

from onus_solo.booklet.bans import excess_armor
from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.intents import Urgency
from onus_solo.booklet.stance_roll import RiderTest
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.charges import SquaredUp
from onus_solo.game.moves import spot
from onus_solo.game.nearby import by_distance
from onus_solo.game.numbers import ANGLE_MARGIN
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing, clamp, direction, turned_towards
from onus_solo.geometry.box import FRONT, LEFT, REAR, RIGHT, Box
from onus_solo.geometry.gaps import gap
from onus_solo.planner.charging import is_safe, permitted_charge
from onus_solo.planner.plan import LesserAttack, Phase, Plan, Ready
from onus_solo.planner.planning import Ruler

REASON: Final = Reason("stance.circumvent")
FLANKS_TRIED: Final = 3
LEAST_RIDE: Final = 0.5
RUN_UP: Final = 2.5


def rider_test(ruler: Ruler) -> RiderTest:
    return lambda unit: circumvent(ruler, unit, set()) is not None


def circumvent(ruler: Ruler, unit: Unit, ruled_out: set[str]) -> Plan | None:
    enemies = [enemy for enemy in ruler.position.player if enemy.id not in ruled_out]
    activation = None if is_shooter(unit) else _charge(ruler, unit, enemies)
    if activation is not None:
        return Ready(
            activation, Urgency.ENVELOP if activation.envelops else Urgency.ATTACK, Phase.CHARGING
        )
    for enemy, goal in _flanks(ruler, unit, enemies):
        activation = _ride(ruler, unit, enemy, goal)
        if activation is not None:
            plan = Ready(activation, Urgency.ATTACK, Phase.MOVING)
            plan.key = (LesserAttack.RIDING,)
            return plan
    return None


def _charge(ruler: Ruler, unit: Unit, enemies: list[Unit]) -> Activation | None:
    options: list[Option[Activation]] = []
    for enemy in ruler.in_reach(unit, enemies):
        if enemy.side_facing(unit) != FRONT:
            activation, _ = permitted_charge(ruler, unit, enemy, REASON, True)
            if activation is not None:
                key = (0 if activation.envelops else 1,)
                options.append(Option(activation, enemy.id, key, gap(unit.box, enemy.box)))
    return ruler.dice.best(options, "charge", unit.id) if options else None


def _flanks(ruler: Ruler, unit: Unit, enemies: list[Unit]) -> list[tuple[Unit, Box]]:
    """The nearest open flanks and rears, each with the spot from which to charge it."""
    position, start, mover = ruler.position, unit.box, ruler.mover(unit)
    run_up = min(RUN_UP, mover.allowance / 2.0)
    standing = ruler.budget.shortlist(unit, [enemy for enemy in enemies if not enemy.is_fleeing])
    options: list[Option[tuple[Unit, Box]]] = []
    for enemy in by_distance(start, standing):
        near_flank = RIGHT if enemy.box.rightward(start.x, start.y) > 0.0 else LEFT
        far_side = REAR if enemy.box.ahead(start.x, start.y) < 0.0 else RIGHT + LEFT - near_flank
        for side in (near_flank, far_side):
            squared = SquaredUp(start, enemy.box, side)
            is_banned = not is_shooter(unit) and excess_armor(position, unit, enemy, side) > 0
            if not is_banned and mover.is_vacant(squared.at(0.0)):
                goal = _on_table(position, squared.at(0.0, run_up))
                options.append(
                    Option((enemy, goal), f"{enemy.id}:{side}", (), start.distance_to(goal))
                )
        if len(options) >= FLANKS_TRIED:
            break
    return ruler.dice.ranked(options, "flank", unit.id)


def _on_table(position: Position, box: Box) -> Box:
    x = clamp(box.x, box.radius, position.width - box.radius)
    return box.at(x, clamp(box.y, box.radius, position.depth - box.radius))


def _ride(ruler: Ruler, unit: Unit, enemy: Unit, goal: Box) -> Activation | None:
    """To the safe spot nearest the goal."""
    position, start, mover = ruler.position, unit.box, ruler.mover(unit)
    arc, away = position.numbers.arc - ANGLE_MARGIN, start.distance_to(goal)
    towards, reduced = start.bearing_to(goal), mover.reduced
    ways = [
        (turned_towards(start.facing, towards + veer, arc), mover.allowance)
        for veer in (0.0, -20.0, 20.0, -45.0, 45.0)
    ]
    ways += [(towards + veer, reduced) for veer in (0.0, -35.0, 35.0, -70.0, 70.0)]
    options: list[Option[Box]] = []
    for heading, reach in ways:
        ux, uy = direction(heading)
        for share in (1.0, 0.7, 0.4):
            distance = min(reach, away) * share
            x, y = start.x + ux * distance, start.y + uy * distance
            left = start.at(x, y).distance_to(goal)
            if left <= away - LEAST_RIDE:
                aim = enemy.box if left < RUN_UP else goal
                facing = bearing(aim.x - x, aim.y - y)
                if distance > reduced:
                    facing = turned_towards(start.facing, facing, arc)
                options.append(Option(spot(start, x, y, facing), "", (), left))
    for option in in_order(options):
        move = mover.to(option.item, True)
        if move is not None and is_safe(position, unit, move.end, enemy):
            return Activation(unit, "flank", move, enemy, REASON)
    return None
