"""Advancing: on a target, in line, or beside a friend."""

import math
from typing import Final

from onus_solo.field.charges import Rail
from onus_solo.field.menace import count_attackers, nearest_first
from onus_solo.field.moves import Move, is_vacant, march
from onus_solo.field.units import Unit
from onus_solo.geometry.angles import direction, turn_between
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap
from onus_solo.solo.decisions import Deed, Reason
from onus_solo.solo.movement.line import LEVEL_UD, Line
from onus_solo.solo.movement.quarry import Quarry
from onus_solo.solo.movement.shooters import is_exposed, needs_screen
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.movement.steering import face, steer
from onus_solo.solo.movement.wish import ADVANCE, AIMING, FOLLOWING, LEAST_STEP, MOVING, Wish

STAND_OFF: Final = 0.5
ELBOW_ROOM: Final = 0.25
PLACES_ABREAST: Final = 4
KEEPING_LINE: Final = Reason("move.keep_line")


class Forward(Wish):
    """Any advance. Shooters and worn units stop short of harm."""

    def __init__(
        self, situation: Situation, unit: Unit, target: Unit | None, reason: Reason
    ) -> None:
        super().__init__(reason, ADVANCE, AIMING if unit.is_shooter else MOVING)
        self.situation = situation
        self.unit = unit
        self.target = target
        self.allowance = situation.game.allowance(unit)
        self.is_spared = situation.spares(unit)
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
        # The rearmost foot catch up first, and cavalry does not ride off alone on the last order.
        self.key = (2 if unit.is_mounted else 1,)
        self.distance = from_enemy if unit.is_mounted else -from_enemy
        if situation.is_desperate:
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
            goal = self._place_abreast(rail)
            move = self._straight_on(rail) or steer(field, unit, goal, enemy.box, self.allowance)
        bearing = unit.box.bearing_to(enemy.box)
        if move is None and math.fabs(turn_between(unit.box.facing, bearing)) > field.numbers.arc:
            return face(field, unit, bearing)
        return move

    def _stand_off(self) -> float:
        """A much faster unit first halts where it can charge and cannot be charged."""
        unit, enemy = self.unit, self.quarry.enemy
        out_of_reach = enemy.move + STAND_OFF
        is_faster = unit.move >= out_of_reach + STAND_OFF and not self.situation.is_desperate
        if is_faster and gap(unit.box, enemy.box) > unit.move:
            return out_of_reach
        return STAND_OFF

    def _straight_on(self, rail: Rail) -> Move | None:
        """Foot keep their file, and so the line, where that still leaves a charge next turn."""
        unit, start, field = self.unit, self.unit.box, self.situation.field
        if unit.is_mounted or self.situation.is_desperate:
            return None
        ahead, aside = start.ahead(rail.x, rail.y), math.fabs(start.rightward(rail.x, rail.y))
        distance = min(
            ahead - max(aside, self._stand_off()) - LEAST_STEP * min(aside, 1.0), self.allowance
        )
        left = ahead - distance
        if distance < 2.0 * LEAST_STEP or left * left + aside * aside > unit.move * unit.move:
            return None
        move = march(field, unit, start.facing, distance, start.facing, self.allowance)
        return move if move is not None and move.distance > distance - LEAST_STEP else None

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
        self.key = (0,)
        self.distance = line.lead(unit)
        if unit.is_shooter and situation.from_enemy[unit.id] > 3.0 * line.pace:
            self.phase = MOVING

    def move(self) -> Move | None:
        return self.line.move(self.unit, self.line.stride(self.unit))


class KeepPlace(Forward):
    """A unit with no target of its own comes level with the nearest friend that has one."""

    def __init__(self, situation: Situation, unit: Unit, leader: Unit) -> None:
        super().__init__(situation, unit, None, KEEPING_LINE)
        self.leader = leader
        self.key = (3,)
        self.phase = max(self.phase, FOLLOWING)

    def move(self) -> Move | None:
        field, unit, start, leader = self.situation.field, self.unit, self.unit.box, self.leader.box
        behind = start.ahead(leader.x, leader.y)
        room = field.distance_to_enemy(unit, start) - STAND_OFF
        if min(behind, room) < LEVEL_UD:
            return None
        move = march(field, unit, start.facing, min(behind, room), start.facing, self.allowance)
        return move if move is not None and move.distance >= LEAST_STEP else None
