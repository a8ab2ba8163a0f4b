"""How likely it is that one unit could charge or shoot another in its next turn.

It is an estimate, and quick: the exact rules judge only the orders that are given.
"""

import math
from typing import Final

from onus_solo.game import combat
from onus_solo.game.charges import SquaredUp
from onus_solo.game.combat import NO_EXTRAS
from onus_solo.game.moves import free_mover
from onus_solo.game.position import Position
from onus_solo.game.sight import shooting_stride
from onus_solo.game.units import Contact, Unit
from onus_solo.geometry.angles import clamp, length
from onus_solo.geometry.box import FRONT, Box
from onus_solo.geometry.gaps import gap
from onus_solo.search.harm import NO_EXCHANGE, Exchange, exchange_in
from onus_solo.search.prospects import Prospect
from onus_solo.search.weights import WEIGHTS

TESTS_AN_EXCHANGE: Final = 40
TESTS_TO_MEASURE: Final = 2
# The kinds of exchange, after the four sides that a charge may meet.
SHORT_SHOT: Final = 4
LONG_SHOT: Final = 5
SIDESTEP: Final = 0.5  # in UD: a shooter that is hidden by less steps round it
ROUND_TERRAIN: Final = 0.25  # the chance of a way past a feature that bars the straight line


class Threat:
    """A charge or a shot, which goes `far` along (`ux`, `uy`) from the attacker's centre."""

    def __init__(self, pair: "Pair", is_charge: bool) -> None:
        self.pair = pair
        self.is_charge = is_charge
        self.kind = FRONT
        self.ux = self.uy = self.far = 0.0
        self.in_reach = 0.0
        self.past_the_rest = 0.0  # `in_reach`, and past every card but the one that is moving
        self.chance = 0.0
        self.exchange = NO_EXCHANGE

    def aim(self, start: Box, x: float, y: float, kind: int, in_reach: float) -> None:
        self.far = length(x - start.x, y - start.y)
        if self.far > 0.0:
            self.ux, self.uy = (x - start.x) / self.far, (y - start.y) / self.far
        self.kind, self.in_reach = kind, in_reach

    def look_along(self, position: Position, moving: Unit | None) -> None:
        start = self.pair.attacker.unit.box
        dx, dy, chance = self.ux * self.far, self.uy * self.far, self.in_reach
        for other in position.nearby.along(start.x, start.y, dx, dy, start.half_width):
            if other is not moving:
                chance *= self.past(other)
        self.past_the_rest, self.exchange = chance, self.pair.exchange(position, self.kind)

    def past(self, other: Unit) -> float:
        """The chance that this card does not stop it."""
        unit, box = self.pair.attacker.unit, other.box
        if other is unit or other is self.pair.target.unit:
            return 1.0
        dx, dy = box.x - unit.box.x, box.y - unit.box.y
        along, end = dx * self.ux + dy * self.uy, self.far
        if along <= unit.box.half_depth or along >= (
            end + box.half_depth if self.is_charge else end
        ):
            return 1.0
        room = box.extent(self.uy, -self.ux) + (unit.box.half_width if self.is_charge else SIDESTEP)
        covered = clamp(1.5 - 1.5 * math.fabs(dx * self.uy - dy * self.ux) / room, 0.0, 1.0)
        may_move_off = other.is_ai == unit.is_ai and not other.is_engaged
        if self.is_charge:
            bars = WEIGHTS.friend_bars_charge if may_move_off else WEIGHTS.enemy_bars_charge
        else:
            bars = WEIGHTS.friend_bars_shot if may_move_off else WEIGHTS.enemy_bars_shot
        return 1.0 - bars * covered


class Pair:
    """One unit and one of its enemies. What is measured is kept until either of them moves."""

    def __init__(self, attacker: Prospect, target: Prospect) -> None:
        self.attacker = attacker
        self.target = target
        self.charge = Threat(self, True)
        self.shot = Threat(self, False)
        self.looked_along = -1  # in which look of the forecast's
        self._measured_from: Box | None = None
        self._measured_to: Box | None = None
        self._exchanges: dict[int, Exchange] = {}
        self._melee: Exchange | None = None

    def measure(self, position: Position) -> None:
        unit, enemy = self.attacker.unit, self.target.unit
        if unit.box is self._measured_from and enemy.box is self._measured_to:
            return
        self._measured_from, self._measured_to = unit.box, enemy.box
        self.looked_along, self._melee = -1, None
        self.charge.in_reach = self.shot.in_reach = 0.0
        apart = unit.box.distance_to(enemy.box) - unit.box.radius - enemy.box.radius
        if apart < unit.move + WEIGHTS.margin:
            self._measure_charge(position, unit, enemy)
        if unit.missile is not None and apart < reach_of(position, unit) + WEIGHTS.margin:
            self._measure_shot(position, unit, enemy, unit.missile.short, unit.missile.long)

    def melee(self, position: Position, contact: Contact) -> Exchange:
        """For two that are in contact."""
        self.measure(position)
        if self._melee is None:
            position.nearby.count_tests(TESTS_AN_EXCHANGE)
            unit = self.attacker.unit
            self._melee = exchange_in(combat.melee(position, unit, contact, NO_EXTRAS, True))
        return self._melee

    def exchange(self, position: Position, kind: int) -> Exchange:
        """For a shot, or for a charge that meets a side squarely."""
        unit, enemy = self.attacker.unit, self.target.unit
        key = kind + 8 * (_circumstances(unit) + 1024 * _circumstances(enemy))
        found = self._exchanges.get(key)
        if found is None:
            position.nearby.count_tests(TESTS_AN_EXCHANGE)
            if unit.missile is not None and kind >= SHORT_SHOT:
                fought = combat.shot(
                    position, unit, unit.missile, enemy, kind == LONG_SHOT, NO_EXTRAS
                )
            else:
                fought = combat.melee(position, unit, Contact(enemy, kind, FRONT), NO_EXTRAS, True)
            found = self._exchanges[key] = exchange_in(fought)
        return found

    def _measure_charge(self, position: Position, unit: Unit, enemy: Unit) -> None:
        position.nearby.count_tests(TESTS_TO_MEASURE)
        start, mover, side = unit.box, free_mover(position, unit), enemy.side_facing(unit)
        squared = SquaredUp(start, enemy.box, side)
        widest = squared.widest_offset(position.numbers.section)
        offset = clamp(squared.offset_of(start.x, start.y), -widest, widest)
        end = start.at(squared.x + squared.ny * offset, squared.y - squared.nx * offset)
        stride = mover.allowance if mover.is_within_arc(end.x, end.y) else mover.reduced
        chance = _within(unit, position.terrain.cost(start, end) - stride - mover.stretch)
        if chance and position.terrain.stops(unit.kind, start, end.x - start.x, end.y - start.y):
            chance *= ROUND_TERRAIN
        self.charge.aim(start, end.x, end.y, side, chance)

    def _measure_shot(
        self, position: Position, unit: Unit, enemy: Unit, short: float, long: float
    ) -> None:
        position.nearby.count_tests(TESTS_TO_MEASURE)
        start, seen, terrain = unit.box, enemy.box, position.terrain
        stride = shooting_stride(position, unit, unit.move)
        away = gap(start, seen) - position.numbers.tolerance
        chance = _within(unit, away - stride - long)
        dx, dy = seen.x - start.x, seen.y - start.y
        if chance and terrain.screens and terrain.screen(start.x, start.y, dx, dy, start, seen):
            chance *= ROUND_TERRAIN
        is_long = away - WEIGHTS.closes_range * stride > short
        self.shot.aim(start, seen.x, seen.y, LONG_SHOT if is_long else SHORT_SHOT, chance)


def reach_of(position: Position, unit: Unit) -> float:
    """The furthest that it can strike in one turn."""
    if unit.missile is None:
        return unit.move
    return max(unit.move, shooting_stride(position, unit, unit.move) + unit.missile.long)


def _within(unit: Unit, short_by: float) -> float:
    if short_by <= 0.0:
        return 1.0
    anyway = WEIGHTS.enemy_comes if unit.is_ai else WEIGHTS.stretch
    return anyway * max(1.0 - short_by / WEIGHTS.margin, 0.0)


def _circumstances(unit: Unit) -> int:
    """All about a unit that may change its dice during a search."""
    flags = int(unit.footing.is_high) + 2 * int(unit.is_fleeing) + 4 * int(unit.has_general)
    return flags + 8 * unit.footing.cover
