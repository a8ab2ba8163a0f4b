"""move.keep_line: until the enemy is near, foot units advance abreast."""

import math
from typing import Final

from onus_solo.field.moves import Move, free_run, march
from onus_solo.field.numbers import ANGLE_MARGIN
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import bearing, direction, length, turn_between, turned_towards
from onus_solo.solo.movement.quarry import Quarry
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.movement.wish import LEAST_STEP

MOVES_FROM_ENEMY: Final = 2.0
LEVEL_UD: Final = 0.5


class Line:
    """Foot units that stand together, with their common facing, heading and pace."""

    def __init__(
        self, situation: Situation, units: list[Unit], quarries: list[tuple[Unit, Unit]]
    ) -> None:
        field, game = situation.field, situation.game
        self.field = field
        self.game = game
        self.units = units
        moves = sorted([game.allowance(unit) for unit in units])
        # One cart does not set an army's pace.
        self.pace = min([move for move in moves if move >= moves[len(moves) // 2] / 2.0])
        self.facing = bearing(sum([u.box.fx for u in units]), sum([u.box.fy for u in units]))
        aim = _towards(quarries)
        if math.fabs(turn_between(self.facing, aim)) > field.numbers.arc:
            self.facing = aim
        self.ux, self.uy = direction(self.facing)
        leaders = [unit for unit in units if self._has_room(unit)] or units
        # It dresses on its rear, but does not wait for a few stragglers.
        self.level = sorted([self.progress(unit) for unit in leaders])[(len(leaders) - 1) // 3]
        # Slanting in shifts would pull the line apart, so it slants only all at once.
        is_level = all(math.fabs(self.lead(unit)) < LEVEL_UD for unit in leaders)
        all_at_once = is_level and sum([played.capacity for played in game.orders]) >= len(units)
        arc = field.numbers.arc - ANGLE_MARGIN
        self.heading = turned_towards(self.facing, aim, arc) if all_at_once else self.facing
        self.hx, self.hy = direction(self.heading)
        self.front = min([situation.from_enemy[u.id] for u in units]) + max(
            [self._on(u) for u in units]
        )

    def progress(self, unit: Unit) -> float:
        return unit.box.x * self.ux + unit.box.y * self.uy

    def lead(self, unit: Unit) -> float:
        """How far the unit is ahead of the line."""
        return self.progress(unit) - self.level

    def stride(self, unit: Unit) -> float:
        lead = self.lead(unit)
        return self.pace if math.fabs(lead) < LEVEL_UD else self.pace - lead

    def behind_the_front(self, unit: Unit) -> float:
        """Orders the moves, so that no card runs into the one that it follows."""
        return self.front - self._on(unit)

    def move(self, unit: Unit, distance: float) -> Move | None:
        """On the line's heading; or straight ahead, where a neighbour bars the slant."""
        allowance = self.game.allowance(unit)
        distance = min(distance, allowance)
        move = march(self.field, unit, self.heading, distance, self.facing, allowance)
        gone = 0.0 if move is None else move.distance
        if gone < distance - LEAST_STEP and self.heading != self.facing:
            ahead = march(self.field, unit, self.facing, distance, self.facing, allowance)
            if ahead is not None and ahead.distance > gone + LEAST_STEP:
                move, gone = ahead, ahead.distance
        return move if gone >= min(LEVEL_UD, distance / 2.0) else None

    def _on(self, unit: Unit) -> float:
        return unit.box.x * self.hx + unit.box.y * self.hy

    def _has_room(self, unit: Unit) -> bool:
        return free_run(self.field, unit, self.ux, self.uy, self.pace) > self.pace - LEVEL_UD


def is_in_line(situation: Situation, unit: Unit) -> bool:
    return (
        not unit.is_mounted
        and unit.is_unbroken
        and unit.move > 0.0
        and situation.from_enemy[unit.id]
        > MOVES_FROM_ENEMY * unit.move + situation.field.numbers.tolerance
        and not unit.is_engaged
    )


def form_lines(situation: Situation, quarries: dict[str, Quarry]) -> dict[str, Line]:
    """Each unit's line. Units within a move of each other belong to the same one."""
    field = situation.field
    loose = {unit.id: unit for unit in field.ai if is_in_line(situation, unit)}
    lines: dict[str, Line] = {}
    while loose:
        units = [loose.pop(next(iter(loose)))]
        at = 0
        while at < len(units) and loose:
            for other in field.near(units[at].box, units[at].move):
                if other.id in loose:
                    units.append(loose.pop(other.id))
            at += 1
        hunts = [(unit, quarries[unit.id].enemy) for unit in units if unit.id in quarries]
        if len(units) > 1 and hunts:
            line = Line(situation, units, hunts)
            for unit in units:
                lines[unit.id] = line
    return lines


def _towards(quarries: list[tuple[Unit, Unit]]) -> float:
    """The mean bearing of the units' targets; the first one's, where they cancel out."""
    dx = sum([enemy.box.x - unit.box.x for unit, enemy in quarries]) / len(quarries)
    dy = sum([enemy.box.y - unit.box.y for unit, enemy in quarries]) / len(quarries)
    unit, enemy = quarries[0]
    if length(dx, dy) < unit.move:
        return unit.box.bearing_to(enemy.box)
    return bearing(dx, dy)
