"""What one unit of either side may do now, and who may do what to it."""

import math
from typing import Final

from onus_solo.game.charges import may_reach
from onus_solo.game.legality import DEGREES_ALIKE, Illegal, check_move, check_shot, find_charge
from onus_solo.game.moves import NO_LINES, Move, Mover, turned
from onus_solo.game.nearby import by_distance
from onus_solo.game.numbers import DAYLIGHT
from onus_solo.game.position import Position
from onus_solo.game.sight import can_shoot
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import turn_between

ENEMIES_TO_MOVE_ON: Final = 3
VEERS: Final = [0.0, 30.0, -30.0, 60.0, -60.0]  # a list: mypyc miscompiles constant float tuples


class Options:
    """Each list has the nearest enemy first. A shot is True at long range."""

    def __init__(self, position: Position, unit: Unit) -> None:
        self.unit = unit
        self.charges: list[tuple[Unit, Move]] = []
        self.shots: list[tuple[Unit, bool]] = []
        self.moves: list[tuple[Unit, Move]] = []
        self.threats: list[Unit] = []
        enemies = by_distance(unit.box, position.enemies_of(unit))
        for enemy in enemies:
            self._add_attacks(position, enemy)
            if _threatens(position, enemy, unit):
                self.threats.append(enemy)
        if not (unit.is_engaged or unit.is_fleeing):
            for enemy in enemies[:ENEMIES_TO_MOVE_ON]:
                move = move_towards(position, unit, enemy, unit.move)
                if move is not None:
                    # As the lesser kind that gets there, after which the unit may still shoot.
                    self.moves.append((enemy, check_move(position, unit, move.end, unit.move)))

    def _add_attacks(self, position: Position, enemy: Unit) -> None:
        move = _charge(position, self.unit, enemy)
        if move is not None:
            self.charges.append((enemy, move))
        if self.unit.missile is not None:
            try:
                self.shots.append((enemy, check_shot(position, self.unit, enemy)))
            except Illegal:
                return


def move_towards(position: Position, unit: Unit, enemy: Unit, allowance: float) -> Move | None:
    """The march that ends nearest the enemy, straight or veering; else a turn to face it."""
    mover, heading = Mover(position, unit, allowance, NO_LINES), unit.box.bearing_to(enemy.box)
    best: Move | None = None
    nearest = unit.box.distance_to(enemy.box) - DAYLIGHT
    for veer in VEERS:
        move = mover.march(heading + veer, allowance, heading)
        if move is not None and move.end.distance_to(enemy.box) < nearest:
            best, nearest = move, move.end.distance_to(enemy.box)
            if move.distance >= allowance - DAYLIGHT:
                break
    if best is None and math.fabs(turn_between(unit.box.facing, heading)) > DEGREES_ALIKE:
        return mover.to(turned(unit.box, heading), False)
    return best


def _charge(position: Position, unit: Unit, target: Unit) -> Move | None:
    if not may_reach(position, unit, target.box, unit.move):
        return None
    try:
        return find_charge(position, unit, target, unit.move)
    except Illegal:
        return None


def _threatens(position: Position, enemy: Unit, unit: Unit) -> bool:
    if enemy.is_fleeing or enemy.is_engaged:
        return False
    if _charge(position, enemy, unit) is not None:
        return True
    return not unit.is_engaged and can_shoot(position, enemy, unit, unit.box)
