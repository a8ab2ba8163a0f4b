"""Getting away: the General's retreat, disengaging and withdrawing."""

import math
from typing import Final

from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.intents import Urgency
from onus_solo.game.menace import count_attackers
from onus_solo.game.moves import Move, spot
from onus_solo.game.numbers import ANGLE_MARGIN
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import direction, turn_between
from onus_solo.geometry.box import Box
from onus_solo.planner.plan import Phase, Plan
from onus_solo.planner.planning import Ruler

# Straight back comes first, so it wins among equals.
WAYS_OUT: Final = [180.0, 158.0, 202.0, 136.0, 224.0, 112.0, 248.0, 90.0, 270.0, 60.0, 300.0, 0.0]
BACKWARDS: Final = 135.0
LEAST_GAIN: Final = 0.25
NOT_COUNTED: Final = -1


class FallBack(Plan):
    """To where the fewest enemies can charge or shoot the unit.

    One that leaves a melee and cannot get clear of them all goes furthest, rather than along the
    enemy's line to a spot where one fewer has the angle.
    """

    def __init__(self, ruler: Ruler, unit: Unit, reason: Reason, urgency: Urgency) -> None:
        super().__init__(
            reason, urgency, Phase.LEAVING if urgency < Urgency.WITHDRAW else Phase.MOVING
        )
        self.ruler = ruler
        self.unit = unit
        self.key = (unit.life_left,)
        self.falls_back = True

    def find(self, backwards_only: bool) -> Activation | None:
        position, unit, mover = self.ruler.position, self.unit, self.ruler.mover(self.unit)
        enemies = self.ruler.threats(unit, unit.box, mover.allowance)
        fewest = 1 if unit.is_engaged else NOT_COUNTED
        further = _room(unit.box, position.player) + LEAST_GAIN
        best: Move | None = None
        for option in ways_out(self.ruler, unit, backwards_only):
            # Out of a melee any spot is safer, and the General gives ground even to no avail.
            any_will_do = best is None and (
                unit.is_engaged or (self.urgency is Urgency.RETREAT and -option.distance >= further)
            )
            if fewest == 0 and not any_will_do:
                break
            move = mover.to(option.item, not unit.is_engaged)
            if move is None:
                continue
            if fewest == NOT_COUNTED:  # a unit that is hemmed in never needs the count
                fewest = count_attackers(position, unit, unit.box, enemies, len(enemies))
            enough = fewest + 1 if any_will_do and not unit.is_engaged else fewest
            attackers = count_attackers(position, unit, move.end, enemies, enough)
            if attackers < fewest or (any_will_do and (unit.is_engaged or attackers == fewest)):
                best, fewest = move, min(attackers, fewest)
        if best is None:
            return None
        return Activation(
            unit, "disengage" if unit.is_engaged else "withdraw", best, None, self.reason
        )


def ways_out(ruler: Ruler, unit: Unit, backwards_only: bool) -> list[Option[Box]]:
    """Spots all round the unit, those furthest from the enemy first. It keeps its facing.

    terrain.good_ground: of those that are no nearer the enemy, any on good ground come first.
    """
    position, start, allowance = ruler.position, unit.box, ruler.turn.allowance(unit)
    reduced = allowance * position.numbers.reduced
    ways = [(way, reduced * share) for share in (1.0, 0.5) for way in WAYS_OUT]
    if not unit.is_engaged:
        arc = position.numbers.arc - ANGLE_MARGIN
        ways += [(0.0, allowance), (arc, allowance), (-arc, allowance)]
    if ruler.budget.cuts_short():
        ways = ways[:3]
    room, terrain = _room(start, position.player), position.terrain
    within = room + 2.0 * allowance
    enemies = [enemy for enemy in position.player if start.distance_to(enemy.box) <= within]
    options: list[Option[Box]] = []
    for way, distance in ways:
        if distance > 0.0 and (
            not backwards_only or math.fabs(turn_between(0.0, way)) >= BACKWARDS
        ):
            ux, uy = direction(start.facing + way)
            run = terrain.run(start, ux, uy, distance)
            end = spot(start, start.x + ux * run, start.y + uy * run, start.facing)
            away = _room(end, enemies)
            key = (-terrain.footing(end).worth if away >= room else 0,) if terrain.good else ()
            options.append(Option(end, "", key, -away))
    return in_order(options)


def is_backwards(move: Move) -> bool:
    """As a card that only moves backwards needs."""
    slant = turn_between(move.start.facing, move.start.bearing_to(move.end))
    return math.fabs(slant) >= BACKWARDS - ANGLE_MARGIN


def _room(box: Box, enemies: list[Unit]) -> float:
    """From the centre to the nearest enemy's."""
    nearest = math.inf
    for enemy in enemies:
        nearest = min(nearest, box.distance_to(enemy.box))
    return nearest
