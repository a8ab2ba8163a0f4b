"""stance.circumvent: mounted units go for a flank or rear, out of the other enemies' reach."""

from typing import Final

from onus_solo.field.charges import Rail
from onus_solo.field.field import Field, by_distance
from onus_solo.field.moves import is_vacant, move_to, spot
from onus_solo.field.numbers import ANGLE_MARGIN
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import bearing, clamp, direction, turned_towards
from onus_solo.geometry.box import FRONT, LEFT, REAR, RIGHT, Box
from onus_solo.geometry.gaps import gap
from onus_solo.solo import facts
from onus_solo.solo.decisions import Deed, Reason
from onus_solo.solo.dice import Option, in_order
from onus_solo.solo.game import Game
from onus_solo.solo.movement.bans import excess_armor
from onus_solo.solo.movement.charging import in_reach, is_safe, permitted_charge
from onus_solo.solo.movement.wish import ATTACK, CHARGING, ENVELOP, MOVING, RIDING, Ready, Wish

REASON: Final = Reason("stance.circumvent")
FLANKS_TRIED: Final = 3
LEAST_RIDE: Final = 0.5
RUN_UP: Final = 2.5


def may_ride(unit: Unit) -> bool:
    return unit.is_mounted and unit.is_unbroken and not unit.is_engaged


def can_circumvent(game: Game) -> bool:
    """Whether some unit that the played cards can activate is able to."""
    riders = [
        unit
        for played in game.orders
        for unit in played.applies_to
        if may_ride(unit) and not played.is_backwards_only
    ]

    def is_able(unit: Unit) -> bool:
        is_withdrawing = unit.is_worn and facts.is_menaced(game, unit)
        return not is_withdrawing and circumvent(game, unit, set()) is not None

    obvious = None if riders else False
    return facts.truth(game, "can_circumvent", obvious, lambda: any(is_able(u) for u in riders))


def circumvent(game: Game, unit: Unit, ruled_out: set[str]) -> Wish | None:
    enemies = [enemy for enemy in game.field.player if enemy.id not in ruled_out]
    deed = None if unit.is_shooter else _charge(game, unit, enemies)
    if deed is not None:
        return Ready(deed, ENVELOP if deed.envelops else ATTACK, CHARGING)
    for enemy, goal in _flanks(game, unit, enemies):
        deed = _ride(game, unit, enemy, goal)
        if deed is not None:
            wish = Ready(deed, ATTACK, MOVING)
            wish.key = (RIDING,)
            return wish
    return None


def _charge(game: Game, unit: Unit, enemies: list[Unit]) -> Deed | None:
    options: list[Option[Deed]] = []
    for enemy in in_reach(game, unit, enemies):
        if enemy.side_facing(unit) != FRONT:
            deed, _ = permitted_charge(game, unit, enemy, REASON, True)
            if deed is not None:
                key = (0 if deed.envelops else 1,)
                options.append(Option(deed, enemy.id, key, gap(unit.box, enemy.box)))
    return game.dice.best(options, "charge", unit.id) if options else None


def _flanks(game: Game, unit: Unit, enemies: list[Unit]) -> list[tuple[Unit, Box]]:
    """The nearest open flanks and rears, each with the spot from which to charge it."""
    field, start = game.field, unit.box
    run_up = min(RUN_UP, game.allowance(unit) / 2.0)
    standing = field.worth_trying(unit, [enemy for enemy in enemies if not enemy.is_fleeing])
    options: list[Option[tuple[Unit, Box]]] = []
    for enemy in by_distance(start, standing):
        near_flank = RIGHT if enemy.box.rightward(start.x, start.y) > 0.0 else LEFT
        far_side = REAR if enemy.box.ahead(start.x, start.y) < 0.0 else RIGHT + LEFT - near_flank
        for side in (near_flank, far_side):
            rail = Rail(start, enemy.box, side)
            is_banned = not unit.is_shooter and excess_armor(field, unit, enemy, side) > 0
            if not is_banned and is_vacant(field, unit, rail.at(0.0)):
                goal = _on_table(field, rail.at(0.0, run_up))
                options.append(
                    Option((enemy, goal), f"{enemy.id}:{side}", (), start.distance_to(goal))
                )
        if len(options) >= FLANKS_TRIED:
            break
    return game.dice.ranked(options, "flank", unit.id)


def _on_table(field: Field, box: Box) -> Box:
    x = clamp(box.x, box.radius, field.width - box.radius)
    return box.at(x, clamp(box.y, box.radius, field.depth - box.radius))


def _ride(game: Game, unit: Unit, enemy: Unit, goal: Box) -> Deed | None:
    """To the safe spot nearest the goal."""
    field, start, allowance = game.field, unit.box, game.allowance(unit)
    arc, away = field.numbers.arc - ANGLE_MARGIN, start.distance_to(goal)
    towards, reduced = start.bearing_to(goal), allowance * field.numbers.reduced
    ways = [
        (turned_towards(start.facing, towards + veer, arc), allowance)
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
        move = move_to(field, unit, option.item, allowance, True)
        if move is not None and is_safe(field, unit, move.end, enemy):
            return Deed(unit, "flank", move, enemy, REASON)
    return None
