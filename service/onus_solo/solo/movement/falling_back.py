"""Getting away: the General's retreat, disengaging and withdrawing."""

import math
from typing import Final

from onus_solo.field.field import Field
from onus_solo.field.menace import count_attackers, nearest_first
from onus_solo.field.moves import Move, move_to, spot
from onus_solo.field.numbers import ANGLE_MARGIN
from onus_solo.field.odds import armor
from onus_solo.field.sight import line_of_fire
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import direction, turn_between
from onus_solo.geometry.box import Box
from onus_solo.solo.decisions import Deed, Reason
from onus_solo.solo.dice import Option, in_order
from onus_solo.solo.game import Game
from onus_solo.solo.movement.wish import (
    ADVANCE,
    LEAST_STEP,
    LEAVING,
    MOVING,
    RETREAT,
    WITHDRAW,
    Wish,
)

# Straight back comes first, so it wins among equals.
WAYS_OUT: Final = [180.0, 158.0, 202.0, 136.0, 224.0, 112.0, 248.0, 90.0, 270.0, 60.0, 300.0, 0.0]
BACKWARDS: Final = 135.0


def must_disengage(field: Field, unit: Unit) -> bool:
    """move.disengage: worn, and some enemy on it has an Attack that its Armor does not exceed."""
    return unit.is_worn and any(
        armor(field.numbers, unit, contact.own_side) <= contact.enemy.attack
        for contact in unit.contacts
    )


class FallBack(Wish):
    """To where the fewest enemies can charge or shoot the unit.

    One that leaves a melee and cannot get clear of them all goes furthest, rather than along the
    enemy's line to a spot where one fewer has the angle.
    """

    def __init__(self, game: Game, unit: Unit, reason: Reason, urgency: int) -> None:
        super().__init__(reason, urgency, LEAVING if urgency < WITHDRAW else MOVING)
        self.game = game
        self.unit = unit
        self.key = (unit.life_left,)
        self.falls_back = True

    def plan(self, backwards_only: bool) -> Deed | None:
        field, unit = self.game.field, self.unit
        allowance = self.game.allowance(unit)
        enemies = nearest_first(field, unit, unit.box, allowance)
        fewest = (
            1 if unit.is_engaged else count_attackers(field, unit, unit.box, enemies, len(enemies))
        )
        further = _room(unit.box, field.player) + LEAST_STEP
        best: Move | None = None
        for option in ways_out(field, unit, allowance, backwards_only):
            # Out of a melee any spot is safer, and the General gives ground even to no avail.
            any_will_do = best is None and (
                unit.is_engaged or (self.urgency == RETREAT and -option.distance >= further)
            )
            if fewest == 0 and not any_will_do:
                break
            move = move_to(field, unit, option.item, allowance, not unit.is_engaged)
            if move is not None:
                attackers = count_attackers(field, unit, move.end, enemies, fewest + 1)
                if attackers < fewest or (any_will_do and (unit.is_engaged or attackers == fewest)):
                    best, fewest = move, min(attackers, fewest)
        if best is None:
            return None
        return Deed(unit, "disengage" if unit.is_engaged else "withdraw", best, None, self.reason)


class LeaveRange(FallBack):
    """logic.answer_fire: failing a safer spot, any that these shooters cannot hit as they stand."""

    def __init__(self, game: Game, unit: Unit, reason: Reason, shooters: list[Unit]) -> None:
        super().__init__(game, unit, reason, ADVANCE)
        self.shooters = shooters

    def plan(self, backwards_only: bool) -> Deed | None:
        deed = super().plan(backwards_only)
        if deed is not None:
            return deed
        field, unit, allowance = self.game.field, self.unit, self.game.allowance(self.unit)
        for option in ways_out(field, unit, allowance, backwards_only):
            if all(line_of_fire(field, e, e.box, unit, option.item) is None for e in self.shooters):
                move = move_to(field, unit, option.item, allowance, True)
                if move is not None:
                    return Deed(unit, "withdraw", move, None, self.reason)
        return None


def ways_out(field: Field, unit: Unit, allowance: float, backwards_only: bool) -> list[Option[Box]]:
    """Spots all round the unit, those furthest from the enemy first. It keeps its facing."""
    start = unit.box
    reduced = allowance * field.numbers.reduced
    ways = [(way, reduced * share) for share in (1.0, 0.5) for way in WAYS_OUT]
    if not unit.is_engaged:
        arc = field.numbers.arc - ANGLE_MARGIN
        ways += [(0.0, allowance), (arc, allowance), (-arc, allowance)]
    if field.is_overworked:
        ways = ways[:3]
    within = _room(start, field.player) + 2.0 * allowance
    enemies = [enemy for enemy in field.player if start.distance_to(enemy.box) <= within]
    options: list[Option[Box]] = []
    for way, distance in ways:
        if distance > 0.0 and (
            not backwards_only or math.fabs(turn_between(0.0, way)) >= BACKWARDS
        ):
            ux, uy = direction(start.facing + way)
            end = spot(start, start.x + ux * distance, start.y + uy * distance, start.facing)
            options.append(Option(end, "", (), -_room(end, enemies)))
    return in_order(options)


def _room(box: Box, enemies: list[Unit]) -> float:
    """From the centre to the nearest enemy's."""
    nearest = math.inf
    for enemy in enemies:
        nearest = min(nearest, box.distance_to(enemy.box))
    return nearest
