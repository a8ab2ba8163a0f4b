"""Advancing: on a target, in line, or beside a friend."""

import math
from typing import Final

from onus_solo.field.charges import Rail
from onus_solo.field.menace import count_attackers, nearest_first
from onus_solo.field.moves import Move, free_run, is_vacant, march
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import bearing, direction, turn_between, turned_towards
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap
from onus_solo.solo.decisions import Deed, Reason
from onus_solo.solo.movement.line import LEVEL_UD, Line
from onus_solo.solo.movement.quarry import Quarry, is_among_foot
from onus_solo.solo.movement.shooters import is_exposed, needs_screen
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.movement.steering import face, steer
from onus_solo.solo.movement.wish import (
    ADVANCE,
    AIMING,
    FOLLOWING,
    KEEPING_PLACE,
    LEAST_STEP,
    LINE_FOOT,
    MOUNTED,
    MOVING,
    OTHER_FOOT,
    SHUFFLING,
    Wish,
)

STAND_OFF: Final = 0.5
ELBOW_ROOM: Final = 0.25
EDGING: Final = 10.0
PLACES_ABREAST: Final = 4
KEEPING_LINE: Final = Reason("move.keep_line")


class Forward(Wish):
    """Any advance. Shooters, worn units and a mounted General stop short of harm."""

    def __init__(
        self, situation: Situation, unit: Unit, target: Unit | None, reason: Reason
    ) -> None:
        super().__init__(reason, ADVANCE, AIMING if unit.is_shooter else MOVING)
        self.situation = situation
        self.unit = unit
        self.target = target
        self.allowance = situation.game.allowance(unit)
        self.is_spared = situation.spares(unit)
        # A mounted General would outrun his army, and be the first thing that the enemy meets.
        self.needs_escort = (
            unit.has_general
            and unit.is_mounted
            and not situation.is_stalemate
            and any(friend.is_unbroken and not friend.is_mounted for friend in situation.field.ai)
        )
        if self.needs_escort:
            self.phase = max(self.phase, FOLLOWING)
        self.held_back_by = ""

    def plan(self, backwards_only: bool) -> Deed | None:
        move = self.move()
        if move is not None and self._is_too_bold(move.end):
            move = self._stopped_short(move)
        if move is None:
            return None
        deed = Deed(
            self.unit, "advance" if move.distance else "face", move, self.target, self.reason
        )
        deed.refused = self.situation.refusals.get(self.unit.id)
        return deed

    def move(self) -> Move | None:
        return None

    def _stopped_short(self, move: Move) -> Move | None:
        heading, distance = move.start.bearing_to(move.end), move.distance
        step = max(distance / 6.0, LEAST_STEP)
        while (distance := distance - step) >= LEAST_STEP:
            field = self.situation.field
            shorter = march(field, self.unit, heading, distance, move.end.facing, self.allowance)
            if shorter is not None and not self._is_too_bold(shorter.end):
                return shorter
        return None

    def _is_too_bold(self, end: Box) -> bool:
        field, unit = self.situation.field, self.unit
        if needs_screen(self.situation, unit) and is_exposed(field, unit, end):
            self.held_back_by = "move.screen_shooters"
            return True
        if self.needs_escort and is_exposed(field, unit, end):
            self.held_back_by = "move.keep_line"
            return True
        if self.is_spared and count_attackers(
            field, unit, end, nearest_first(field, unit, end, 0.0), 1
        ):
            self.held_back_by = "move.withdraw"
            return True
        return False


class Advance(Forward):
    """To a spot from which to charge or shoot the quarry next turn."""

    def __init__(self, situation: Situation, unit: Unit, quarry: Quarry, reason: Reason) -> None:
        super().__init__(situation, unit, quarry.enemy, reason)
        self.quarry = quarry
        from_enemy = situation.from_enemy[unit.id]
        # The rearmost foot catch up first.
        self.key = (MOUNTED, 0) if unit.is_mounted else (OTHER_FOOT, -int(from_enemy + 0.5))
        self.distance = from_enemy if unit.is_mounted else situation.from_middle(unit)
        ux, uy = direction(unit.box.bearing_to(quarry.enemy.box))
        if free_run(situation.field, unit, ux, uy, 2.0 * LEVEL_UD) < LEVEL_UD:
            self.key = (SHUFFLING,)
        elif situation.is_desperate:
            self.key = ()
            self.distance = (
                max(from_enemy - self.allowance, STAND_OFF) - situation.nearest_yet[unit.id]
            )

    def move(self) -> Move | None:
        field, unit, enemy = self.situation.field, self.unit, self.quarry.enemy
        if unit.is_shooter and not self.quarry.is_banned:
            move = steer(field, unit, self._firing_spot(), enemy.box, self.allowance)
        else:
            rail = Rail(unit.box, enemy.box, self.quarry.side)
            move = self._in_file(rail) or steer(
                field, unit, self._place_abreast(rail), enemy.box, self.allowance
            )
        towards = unit.box.bearing_to(enemy.box)
        if move is None and math.fabs(turn_between(unit.box.facing, towards)) > field.numbers.arc:
            return face(field, unit, towards)
        return move

    def _stand_off(self) -> float:
        """A much faster unit first halts where it can charge and cannot be charged."""
        unit, enemy = self.unit, self.quarry.enemy
        out_of_reach = enemy.move + STAND_OFF
        is_faster = unit.move >= out_of_reach + STAND_OFF and not self.situation.is_desperate
        if is_faster and gap(unit.box, enemy.box) > unit.move:
            return out_of_reach
        return STAND_OFF

    def _in_file(self, rail: Rail) -> Move | None:
        """Foot among friends go on in their files, at most edging over, while that leads to battle.

        Each heading straight for its own target would turn the line into a crowd.
        """
        unit, start, field = self.unit, self.unit.box, self.situation.field
        if self.situation.is_desperate or not is_among_foot(field, unit):
            return None
        ahead, aside = start.ahead(rail.x, rail.y), math.fabs(start.rightward(rail.x, rail.y))
        if aside > max(ahead, unit.move) or ahead < 0.0:
            return None
        # It halts where the target is still within its arc.
        halt = max(self._stand_off(), min(aside, unit.move / 2.0) + LEAST_STEP)
        distance = min(ahead - halt, self.allowance)
        if distance < LEVEL_UD:
            return None
        is_opposite = math.fabs(turn_between(start.facing, rail.facing)) < field.numbers.arc
        facing = rail.facing if is_opposite else start.facing
        edging = turned_towards(start.facing, bearing(rail.x - start.x, rail.y - start.y), EDGING)
        for heading in (edging, start.facing) if aside > start.half_width else (start.facing,):
            move = march(field, unit, heading, distance, facing, self.allowance)
            if move is not None and move.distance >= max(distance - LEVEL_UD, distance / 2.0):
                return move
        return None

    def _place_abreast(self, rail: Rail) -> Box:
        """Facing the quarry's side, or next along from the friends who got there first."""
        unit, out = self.unit, self._stand_off()
        pitch = math.copysign(
            2.0 * unit.box.half_width + ELBOW_ROOM, rail.offset_of(unit.box.x, unit.box.y)
        )
        for place in range(PLACES_ABREAST):
            goal = rail.at(pitch * place, out)
            if is_vacant(self.situation.field, unit, goal):
                return goal
        return rail.at(0.0, out)

    def _firing_spot(self) -> Box:
        start, target, missile = self.unit.box, self.quarry.enemy.box, self.unit.missile
        away = gap(start, target)
        # In range already, it has no clear line: it goes on, round what hides the target.
        keep = missile.short if missile is not None and away > missile.long else 2.0 * STAND_OFF
        heading = start.bearing_to(target)
        ux, uy = direction(heading)
        distance = max(away - keep, 0.0)
        return start.placed(start.x + ux * distance, start.y + uy * distance, heading)


class KeepLine(Forward):
    def __init__(self, situation: Situation, unit: Unit, target: Unit | None, line: Line) -> None:
        super().__init__(situation, unit, target, KEEPING_LINE)
        self.line = line
        self.key = (LINE_FOOT, int(line.lead(unit) / LEVEL_UD))
        self.distance = situation.from_middle(unit)
        if unit.is_shooter and situation.from_enemy[unit.id] > 3.0 * line.pace:
            self.phase = MOVING

    def move(self) -> Move | None:
        return self.line.move(self.unit, self.line.stride(self.unit))


class KeepPlace(Forward):
    """A unit with no target of its own comes level with the nearest friend that has one."""

    def __init__(self, situation: Situation, unit: Unit, leader: Unit) -> None:
        super().__init__(situation, unit, None, KEEPING_LINE)
        self.leader = leader
        self.key = (KEEPING_PLACE,)
        self.phase = max(self.phase, FOLLOWING)

    def move(self) -> Move | None:
        field, unit, start, leader = self.situation.field, self.unit, self.unit.box, self.leader.box
        behind = start.ahead(leader.x, leader.y)
        room = field.distance_to_enemy(unit) - STAND_OFF
        if min(behind, room) < LEVEL_UD:
            return None
        move = march(field, unit, start.facing, min(behind, room), start.facing, self.allowance)
        return move if move is not None and move.distance >= LEAST_STEP else None
