"""Whom a unit advances on when it has nobody to charge or shoot."""

import math
from typing import Final

from onus_solo.booklet.bans import excess_armor
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.charges import SquaredUp
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.box import FRONT, LEFT, REAR, RIGHT
from onus_solo.planner.planning import Planning

# Nobody crosses the field for a slightly softer target.
HORIZON_MOVES: Final = 2.0
HORIZON_IN_LINE: Final = 0.25
TARGETS_TRIED: Final = 6


class Approach:
    """A target, and the side of it to make for."""

    def __init__(self, enemy: Unit, side: int, is_banned: bool) -> None:
        self.enemy = enemy
        self.side = side
        self.is_banned = is_banned


def choose_approach(planning: Planning, unit: Unit) -> Approach | None:
    """The stance's best target that the armor ban allows. The group ban is ignored."""
    position, stance, dice = planning.position, planning.stance, planning.dice
    targets = planning.targets(unit)
    enemies = [enemy for enemy in targets if _may_attack(position, unit, enemy)]
    is_banned = not enemies and planning.logic.may_break_bans
    if is_banned:
        enemies = targets
    enemies = [enemy for enemy in enemies if not enemy.is_fleeing] or enemies
    if not enemies:
        return None
    enemies = stance.advances_on(enemies)
    if not stance.names_targets:
        enemies = _within_horizon(unit, enemies, _horizon(planning, unit))
    options = in_order(
        [
            Option(e, e.id, stance.rank(unit, e, e.side_facing(unit)), stance.distance(unit, e))
            for e in enemies
        ]
    )
    best: Option[Unit] | None = None
    found: list[Option[Approach]] = []
    for option in options[:TARGETS_TRIED]:
        if best is not None and not dice.are_tied(best, option):
            break
        side = _open_side(planning, unit, option.item, is_banned)
        if side >= 0:
            best = best or option
            # Of cards that a ruler finds as near, the one opposite: else the files would cross.
            apart = unit.box.distance_to(option.item.box)
            found.append(Option(Approach(option.item, side, is_banned), option.name, (), apart))
    if found:
        return dice.best(found, "advance", unit.id)
    enemy = dice.best(options, "advance", unit.id)
    return Approach(enemy, enemy.side_facing(unit), is_banned)


def _may_attack(position: Position, unit: Unit, enemy: Unit) -> bool:
    if is_shooter(unit):
        return not enemy.is_engaged
    return excess_armor(position, unit, enemy, enemy.side_facing(unit)) <= 0


def is_among_foot(position: Position, unit: Unit) -> bool:
    if not unit.is_mounted:
        for other in position.nearby.around(unit.box, unit.move):
            if other.is_ai and other is not unit and not other.is_mounted:
                return True
    return False


def _horizon(planning: Planning, unit: Unit) -> float:
    """In moves beyond the nearest target. Foot in a line cannot file past their friends."""
    if not planning.logic.keeps_formation or is_shooter(unit):
        return 0.0
    return HORIZON_IN_LINE if is_among_foot(planning.position, unit) else HORIZON_MOVES


def _within_horizon(unit: Unit, enemies: list[Unit], moves: float) -> list[Unit]:
    nearest = math.inf
    for enemy in enemies:
        nearest = min(nearest, unit.box.distance_to(enemy.box))
    horizon = nearest + moves * unit.move + unit.box.half_depth
    return [enemy for enemy in enemies if unit.box.distance_to(enemy.box) <= horizon]


def _open_side(planning: Planning, unit: Unit, enemy: Unit, ignores_bans: bool) -> int:
    """Of the two sides that the unit looks at, one with room for it; or -1."""
    position, start, box = planning.position, unit.box, enemy.box
    first = enemy.side_facing(unit)
    if is_shooter(unit):
        return first
    end = FRONT if box.ahead(start.x, start.y) >= 0.0 else REAR
    flank = RIGHT if box.rightward(start.x, start.y) > 0.0 else LEFT
    for side in (first, flank if first == end else end):
        is_permitted = ignores_bans or excess_armor(position, unit, enemy, side) <= 0
        if is_permitted and planning.ruler.mover(unit).is_vacant(
            SquaredUp(start, box, side).at(0.0)
        ):
            return side
    return -1
