"""Advancing: on a target, in line, or beside a friend."""

import math
from enum import IntEnum
from typing import Final

from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.intents import Urgency
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.charges import SquaredUp
from onus_solo.game.menace import count_attackers
from onus_solo.game.moves import Move
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing, direction, turn_between, turned_towards
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap
from onus_solo.planner.approach import Approach, is_among_foot
from onus_solo.planner.formation import LEVEL_UD, Formation
from onus_solo.planner.plan import LEAST_STEP, Phase, Plan
from onus_solo.planner.planning import Planning
from onus_solo.planner.shooters import is_exposed
from onus_solo.planner.steering import face, steer

STAND_OFF: Final = 0.5
ELBOW_ROOM: Final = 0.25
EDGING: Final = 10.0
PLACES_ABREAST: Final = 4
KEEPING_LINE: Final = Reason("move.keep_line")


class AdvanceRank(IntEnum):
    """Who advances first when orders are short. Cavalry does not ride off alone on the last."""

    LINE_FOOT = 0
    OTHER_FOOT = 1
    MOUNTED = 2
    KEEPING_PLACE = 3
    SHUFFLING = 4


class Forward(Plan):
    """Any advance. Shooters, worn units and a mounted General stop short of harm."""

    def __init__(self, planning: Planning, unit: Unit, target: Unit | None, reason: Reason) -> None:
        super().__init__(
            reason, Urgency.ADVANCE, Phase.AIMING if is_shooter(unit) else Phase.MOVING
        )
        self.planning = planning
        self.unit = unit
        self.target = target
        self.mover = planning.ruler.mover(unit)
        self.is_kept_safe = planning.logic.keeps_safe(unit)
        # A mounted General would outrun his army, and be the first thing that the enemy meets.
        self.needs_escort = (
            unit.has_general
            and unit.is_mounted
            and planning.logic.takes_cover
            and any(friend.is_unbroken and not friend.is_mounted for friend in planning.position.ai)
        )
        if self.needs_escort:
            self.phase = max(self.phase, Phase.FOLLOWING)
        self.held_back: Reason | None = None

    def find(self, backwards_only: bool) -> Activation | None:
        move = self.move()
        if move is not None and self._is_too_bold(move.end):
            move = self._stopped_short(move)
        if move is None:
            return None
        activation = Activation(
            self.unit, "advance" if move.distance else "face", move, self.target, self.reason
        )
        activation.refused = self.planning.refusals.get(self.unit.id)
        return activation

    def move(self) -> Move | None:
        return None

    def _stopped_short(self, move: Move) -> Move | None:
        heading, distance = move.start.bearing_to(move.end), move.distance
        step = max(distance / 6.0, LEAST_STEP)
        while (distance := distance - step) >= LEAST_STEP:
            shorter = self.mover.march(heading, distance, move.end.facing)
            if shorter is not None and not self._is_too_bold(shorter.end):
                return shorter
        return None

    def _is_too_bold(self, end: Box) -> bool:
        position, unit = self.planning.position, self.unit
        if self.planning.situation.needs_screen(unit) and is_exposed(position, unit, end):
            self.held_back = Reason("move.screen_shooters")
            return True
        if self.needs_escort and is_exposed(position, unit, end):
            self.held_back = Reason("move.keep_line")
            return True
        if self.is_kept_safe and count_attackers(
            position, unit, end, self.planning.ruler.threats(unit, end, 0.0), 1
        ):
            self.held_back = Reason("move.withdraw")
            return True
        return False


class Advance(Forward):
    """To a spot from which to charge or shoot its target next turn."""

    def __init__(self, planning: Planning, unit: Unit, approach: Approach, reason: Reason) -> None:
        super().__init__(planning, unit, approach.enemy, reason)
        self.approach = approach
        from_enemy = planning.from_enemy[unit.id]
        # The rearmost foot catch up first.
        self.key = (
            (AdvanceRank.MOUNTED, 0)
            if unit.is_mounted
            else (AdvanceRank.OTHER_FOOT, -int(from_enemy + 0.5))
        )
        self.distance = from_enemy if unit.is_mounted else planning.from_middle(unit)
        ux, uy = direction(unit.box.bearing_to(approach.enemy.box))
        if self.mover.free_run(ux, uy, 2.0 * LEVEL_UD) < LEVEL_UD:
            self.key = (AdvanceRank.SHUFFLING,)
        elif not planning.logic.keeps_formation:
            self.key = ()
            self.distance = (
                max(from_enemy - self.mover.allowance, STAND_OFF) - planning.nearest_yet[unit.id]
            )

    def move(self) -> Move | None:
        position, unit, enemy = self.planning.position, self.unit, self.approach.enemy
        if is_shooter(unit) and not self.approach.is_banned:
            move = steer(self.mover, self._firing_spot(), enemy.box)
        else:
            squared = SquaredUp(unit.box, enemy.box, self.approach.side)
            move = self._in_file(squared) or steer(
                self.mover, self._place_abreast(squared), enemy.box
            )
        towards = unit.box.bearing_to(enemy.box)
        if (
            move is None
            and math.fabs(turn_between(unit.box.facing, towards)) > position.numbers.arc
        ):
            return face(self.mover, towards)
        return move

    def _stand_off(self) -> float:
        """A much faster unit first halts where it can charge and cannot be charged."""
        unit, enemy = self.unit, self.approach.enemy
        out_of_reach = enemy.move + STAND_OFF
        is_faster = unit.move >= out_of_reach + STAND_OFF and self.planning.logic.keeps_formation
        if is_faster and gap(unit.box, enemy.box) > unit.move:
            return out_of_reach
        return STAND_OFF

    def _in_file(self, squared: SquaredUp) -> Move | None:
        """Foot among friends go on in their files, at most edging over, while that leads to battle.

        Each heading straight for its own target would turn the line into a crowd.
        """
        unit, start, position = self.unit, self.unit.box, self.planning.position
        if not self.planning.logic.keeps_formation or not is_among_foot(position, unit):
            return None
        ahead, aside = (
            start.ahead(squared.x, squared.y),
            math.fabs(start.rightward(squared.x, squared.y)),
        )
        if aside > max(ahead, unit.move) or ahead < 0.0:
            return None
        # It halts where the target is still within its arc.
        halt = max(self._stand_off(), min(aside, unit.move / 2.0) + LEAST_STEP)
        distance = min(ahead - halt, self.mover.allowance)
        if distance < LEVEL_UD:
            return None
        is_opposite = math.fabs(turn_between(start.facing, squared.facing)) < position.numbers.arc
        facing = squared.facing if is_opposite else start.facing
        edging = turned_towards(
            start.facing, bearing(squared.x - start.x, squared.y - start.y), EDGING
        )
        for heading in (edging, start.facing) if aside > start.half_width else (start.facing,):
            move = self.mover.march(heading, distance, facing)
            if move is not None and move.distance >= max(distance - LEVEL_UD, distance / 2.0):
                return move
        return None

    def _place_abreast(self, squared: SquaredUp) -> Box:
        """Facing the target's side, or next along from the friends who got there first."""
        unit, out = self.unit, self._stand_off()
        pitch = math.copysign(
            2.0 * unit.box.half_width + ELBOW_ROOM, squared.offset_of(unit.box.x, unit.box.y)
        )
        for place in range(PLACES_ABREAST):
            goal = squared.at(pitch * place, out)
            if self.mover.is_vacant(goal):
                return goal
        return squared.at(0.0, out)

    def _firing_spot(self) -> Box:
        start, target, missile = self.unit.box, self.approach.enemy.box, self.unit.missile
        away = gap(start, target)
        # In range already, it has no clear line: it goes on, round what hides the target.
        keep = missile.short if missile is not None and away > missile.long else 2.0 * STAND_OFF
        heading = start.bearing_to(target)
        ux, uy = direction(heading)
        distance = max(away - keep, 0.0)
        return start.placed(start.x + ux * distance, start.y + uy * distance, heading)


class KeepLine(Forward):
    def __init__(
        self, planning: Planning, unit: Unit, target: Unit | None, formation: Formation
    ) -> None:
        super().__init__(planning, unit, target, KEEPING_LINE)
        self.formation = formation
        self.key = (AdvanceRank.LINE_FOOT, int(formation.lead(unit) / LEVEL_UD))
        self.distance = planning.from_middle(unit)
        if is_shooter(unit) and planning.from_enemy[unit.id] > 3.0 * formation.pace:
            self.phase = Phase.MOVING

    def move(self) -> Move | None:
        return self.formation.move(self.unit, self.formation.stride(self.unit))


class KeepPlace(Forward):
    """A unit with no target of its own comes level with the nearest friend that has one."""

    def __init__(self, planning: Planning, unit: Unit, leader: Unit) -> None:
        super().__init__(planning, unit, None, KEEPING_LINE)
        self.leader = leader
        self.key = (AdvanceRank.KEEPING_PLACE,)
        self.phase = max(self.phase, Phase.FOLLOWING)

    def move(self) -> Move | None:
        position, unit, start, leader = (
            self.planning.position,
            self.unit,
            self.unit.box,
            self.leader.box,
        )
        behind = start.ahead(leader.x, leader.y)
        room = position.distance_to_enemy(unit) - STAND_OFF
        if min(behind, room) < LEVEL_UD:
            return None
        move = self.mover.march(start.facing, min(behind, room), start.facing)
        return move if move is not None and move.distance >= LEAST_STEP else None
