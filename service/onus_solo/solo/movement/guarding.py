"""What a unit that keeps its place may still do: shield the General, and face a menace."""

import math

from onus_solo.field.field import Field
from onus_solo.field.menace import is_menace, menaces, nearest_first
from onus_solo.field.moves import Move
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import clamp, direction, turn_between
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import distance_to_segment, gap
from onus_solo.geometry.sweeps import crosses
from onus_solo.solo.decisions import Deed, Reason
from onus_solo.solo.dice import Option, in_order
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.movement.steering import face, steer
from onus_solo.solo.movement.wish import (
    ATTACK,
    FOLLOWING,
    LEAST_STEP,
    MOVING,
    STEPPING_BETWEEN,
    TURN,
    Wish,
)


def post_guards(situation: Situation, free: list[Unit], most: int) -> dict[str, Unit]:
    """For each menace to the General that no friend bars, the nearest free unit, by its id."""
    field, general = situation.field, situation.field.general
    if general is None:
        return {}
    guards: dict[str, Unit] = {}
    threats = [Option(e, e.id, (), gap(general.box, e.box)) for e in menaces(field, general)]
    for threat in in_order(threats):
        enemy = threat.item
        if len(guards) == min(most, len(free)):
            break
        if not _is_barred(field, general, enemy):
            options = [
                Option(unit, unit.id, (), _off_the_line(unit.box, general, enemy))
                for unit in free
                if unit.id not in guards
            ]
            guards[situation.game.dice.best(options, "screen", enemy.id).id] = enemy
    return guards


class StepBetween(Wish):
    def __init__(self, situation: Situation, unit: Unit, general: Unit, enemy: Unit) -> None:
        super().__init__(situation.stance.reason, ATTACK, MOVING)
        self.situation = situation
        self.unit = unit
        self.general = general
        self.enemy = enemy
        self.key = (STEPPING_BETWEEN,)

    def plan(self, backwards_only: bool) -> Deed | None:
        field, unit, general, enemy = self.situation.field, self.unit, self.general, self.enemy
        if enemy.is_engaged or _is_barred(field, general, enemy):
            return None
        options: list[Option[Move]] = []
        for goal in _between(unit, general, enemy):
            move = steer(field, unit, goal, enemy.box, self.situation.game.allowance(unit))
            if move is not None:
                options.append(Option(move, "", (), _off_the_line(move.end, general, enemy)))
                if options[-1].distance < LEAST_STEP:
                    break
        if not options:
            return None
        return Deed(unit, "screen", in_order(options)[0].item, enemy, self.reason)


class FaceMenace(Wish):
    def __init__(self, field: Field, unit: Unit, enemy: Unit, reason: Reason) -> None:
        super().__init__(reason, TURN, FOLLOWING)
        self.field = field
        self.unit = unit
        self.enemy = enemy

    def plan(self, backwards_only: bool) -> Deed | None:
        move = face(self.field, self.unit, self.unit.box.bearing_to(self.enemy.box))
        return None if move is None else Deed(self.unit, "face", move, self.enemy, self.reason)


def unfaced_menace(field: Field, unit: Unit) -> Unit | None:
    """The nearest menace, if it is outside the unit's front arc."""
    for enemy in nearest_first(field, unit, unit.box, 0.0):
        if is_menace(field, enemy, unit):
            off = turn_between(unit.box.facing, unit.box.bearing_to(enemy.box))
            return enemy if math.fabs(off) > field.numbers.arc else None
    return None


def _is_barred(field: Field, general: Unit, enemy: Unit) -> bool:
    x, y = general.box.x, general.box.y
    dx, dy = enemy.box.x - x, enemy.box.y - y
    return any(
        friend.is_ai and friend is not general and crosses(x, y, dx, dy, friend.box, 0.0)
        for friend in field.along(x, y, dx, dy, 0.0)
    )


def _off_the_line(box: Box, general: Unit, enemy: Unit) -> float:
    x, y = general.box.x, general.box.y
    return distance_to_segment(box.x - x, box.y - y, enemy.box.x - x, enemy.box.y - y)


def _between(unit: Unit, general: Unit, enemy: Unit) -> list[Box]:
    """Spots on the line from the General to the menace, facing it: the unit's nearest first."""
    start, behind = unit.box, general.box
    heading = behind.bearing_to(enemy.box)
    ux, uy = direction(heading)
    least = behind.extent(ux, uy) + start.half_depth + LEAST_STEP
    room = behind.distance_to(enemy.box) - enemy.box.extent(ux, uy) - start.half_depth - LEAST_STEP
    most = max(least, room)
    level = clamp((start.x - behind.x) * ux + (start.y - behind.y) * uy, least, most)
    return [
        start.placed(behind.x + ux * along, behind.y + uy * along, heading)
        for along in (level, (level + most) / 2.0, most)
    ]
