"""move.keep_line: until the enemy is near, foot units advance abreast."""

import math
from typing import Final

from onus_solo.game.moves import Move
from onus_solo.game.numbers import ANGLE_MARGIN
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing, direction, length, turn_between, turned_towards
from onus_solo.planner.approach import Approach
from onus_solo.planner.plan import LEAST_STEP
from onus_solo.planner.planning import Planning

MOVES_FROM_ENEMY: Final = 2.0
LEVEL_UD: Final = 0.5


class Formation:
    """Foot units that stand together, with their common facing, heading and pace."""

    def __init__(
        self, planning: Planning, units: list[Unit], goals: list[tuple[Unit, Unit]]
    ) -> None:
        position, turn = planning.position, planning.ruler.turn
        self.ruler = planning.ruler
        self.units = units
        moves = sorted([turn.allowance(unit) for unit in units])
        # One cart does not set an army's pace.
        self.pace = min([move for move in moves if move >= moves[len(moves) // 2] / 2.0])
        self.facing = bearing(sum([u.box.fx for u in units]), sum([u.box.fy for u in units]))
        aim = _towards(goals)
        if math.fabs(turn_between(self.facing, aim)) > position.numbers.arc:
            self.facing = aim
        self.ux, self.uy = direction(self.facing)
        leaders = [unit for unit in units if self._has_room(unit)] or units
        # It dresses on its rear, but does not wait for a few stragglers.
        self.level = sorted([self.progress(unit) for unit in leaders])[(len(leaders) - 1) // 3]
        # Slanting in shifts would pull the line apart, so it slants only all at once.
        is_level = all(math.fabs(self.lead(unit)) < LEVEL_UD for unit in leaders)
        all_at_once = is_level and sum([card.capacity for card in turn.cards]) >= len(units)
        arc = position.numbers.arc - ANGLE_MARGIN
        self.heading = turned_towards(self.facing, aim, arc) if all_at_once else self.facing
        self.hx, self.hy = direction(self.heading)
        self.front = min([planning.from_enemy[u.id] for u in units]) + max(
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
        mover = self.ruler.mover(unit)
        distance = min(distance, mover.allowance)
        move = mover.march(self.heading, distance, self.facing)
        gone = 0.0 if move is None else move.distance
        if gone < distance - LEAST_STEP and self.heading != self.facing:
            ahead = mover.march(self.facing, distance, self.facing)
            if ahead is not None and ahead.distance > gone + LEAST_STEP:
                move, gone = ahead, ahead.distance
        return move if gone >= min(LEVEL_UD, distance / 2.0) else None

    def _on(self, unit: Unit) -> float:
        return unit.box.x * self.hx + unit.box.y * self.hy

    def _has_room(self, unit: Unit) -> bool:
        return self.ruler.mover(unit).free_run(self.ux, self.uy, self.pace) > self.pace - LEVEL_UD


def is_in_line(planning: Planning, unit: Unit) -> bool:
    return (
        not unit.is_mounted
        and unit.is_unbroken
        and unit.move > 0.0
        and planning.from_enemy[unit.id]
        > MOVES_FROM_ENEMY * unit.move + planning.position.numbers.tolerance
        and not unit.is_engaged
    )


def form_up(planning: Planning, approaches: dict[str, Approach]) -> dict[str, Formation]:
    """Each unit's formation. Units within a move of each other belong to the same one."""
    position = planning.position
    loose = {unit.id: unit for unit in position.ai if is_in_line(planning, unit)}
    formations: dict[str, Formation] = {}
    while loose:
        units = [loose.pop(next(iter(loose)))]
        at = 0
        while at < len(units) and loose:
            for other in position.nearby.around(units[at].box, units[at].move):
                if other.id in loose:
                    units.append(loose.pop(other.id))
            at += 1
        goals = [(unit, approaches[unit.id].enemy) for unit in units if unit.id in approaches]
        if len(units) > 1 and goals:
            formation = Formation(planning, units, goals)
            for unit in units:
                formations[unit.id] = formation
    return formations


def _towards(goals: list[tuple[Unit, Unit]]) -> float:
    """The mean bearing of the units' targets; the first one's, where they cancel out."""
    dx = sum([enemy.box.x - unit.box.x for unit, enemy in goals]) / len(goals)
    dy = sum([enemy.box.y - unit.box.y for unit, enemy in goals]) / len(goals)
    unit, enemy = goals[0]
    if length(dx, dy) < unit.move:
        return unit.box.bearing_to(enemy.box)
    return bearing(dx, dy)
