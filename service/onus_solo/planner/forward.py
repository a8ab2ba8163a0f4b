"""What every advance shares: its turn for an order, and where it stops short."""

from enum import IntEnum
from typing import Final

from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.intents import Urgency
from onus_solo.booklet.terms import is_line_troops, is_shooter
from onus_solo.game.moves import Move
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import direction
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap
from onus_solo.geometry.sweeps import NEVER, entry
from onus_solo.planner.formation import RANK_GAP
from onus_solo.planner.making_way import AT_A_GAP
from onus_solo.planner.plan import LesserAttack, Phase, Plan, least_move
from onus_solo.planner.planning import Planning
from onus_solo.planner.shooters import is_exposed, is_within_reach
from onus_solo.planner.steering import STEPS_BACK

EDGING: Final = 10.0
KEEPING_LINE: Final = Reason("move.keep_line")
WITH_THE_FOOT: Final = Reason("move.with_the_foot")


class AdvanceRank(IntEnum):
    """Who advances first when orders are short. Cavalry does not ride off alone on the last."""

    CLEARING = 0  # the way out of a gap
    CLOSING = 1  # foot under fire
    QUEUEING = 2
    LINE_FOOT = 3
    OTHER_FOOT = 4
    CLOSED_UP = 5  # foot that can't go on until a friend has
    MOUNTED = 6
    MOVING_UP = 7


class Forward(Plan):
    """Any advance. Shooters, worn units, a mounted General and horse alone stop short of harm."""

    def __init__(self, planning: Planning, unit: Unit, target: Unit | None, reason: Reason) -> None:
        super().__init__(
            reason, Urgency.ADVANCE, Phase.AIMING if is_shooter(unit) else Phase.MOVING
        )
        self.marches = True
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
        self.keeps_out_of_range: bool = planning.logic.keeps_out_of_range(unit) and any(
            friend is not unit and friend.id in planning.marching and is_line_troops(friend)
            for friend in planning.position.ai
        )
        if self.needs_escort:
            self.phase = max(self.phase, Phase.FOLLOWING)
        self.no_nearer = 0.0  # to its target
        self.held_back: Reason | None = None

    def find(self, backwards_only: bool) -> Activation | None:
        move = self.move()
        if move is None:
            return None
        activation = Activation(
            self.unit, "advance" if move.distance else "face", move, self.target, self.reason
        )
        activation.refused = self.planning.refusals.get(self.unit.id)
        return activation

    def hurry(self) -> None:
        """It gets its order straight after the charges, and the sooner the nearer it is."""
        self.key = (LesserAttack.CLOSING,)
        self.distance = self.planning.from_enemy[self.unit.id] / max(self.unit.move, 0.01)

    def move(self) -> Move | None:
        return None

    def is_closed_up(self, heading: float, but_for: list[Unit]) -> bool:
        """Behind advancing foot. Ordered without that friend, it could only step aside."""
        planning, box, away = self.planning, self.unit.box, self.planning.from_enemy
        ux, uy = direction(heading)
        dx, dy, slack = ux * RANK_GAP, uy * RANK_GAP, planning.position.numbers.overlap
        for friend in planning.position.nearby.along(box.x, box.y, dx, dy, box.radius):
            if (
                friend.id in planning.marching
                and not friend.is_mounted
                and away[friend.id] < away[self.unit.id]
                and entry(box, dx, dy, friend.box, slack) != NEVER
                and friend not in but_for
            ):
                return True
        return False

    def short_of_harm(self, move: Move | None) -> Move | None:
        if move is None or self.may_stand(move.end):
            return move
        heading, distance = move.start.bearing_to(move.end), move.distance
        step, least = max(distance, 1.0) / STEPS_BACK, least_move(self.mover)
        while (distance := distance - step) >= least:
            shorter = self.mover.march(heading, distance, move.end.facing)
            if shorter is not None and shorter.distance >= least and self.may_stand(shorter.end):
                return shorter
        return None

    def may_stand(self, end: Box) -> bool:
        planning, unit, target = self.planning, self.unit, self.target
        if planning.situation.needs_screen(unit) and is_exposed(planning, unit, end):
            self.held_back = Reason("move.screen_shooters")
        elif self.needs_escort and is_exposed(planning, unit, end):
            self.held_back = WITH_THE_FOOT
        elif self.keeps_out_of_range and planning.fire.reaches(end):
            self.held_back = Reason("logic.general_last", planning.stance.reason.rule)
        elif target is None and planning.logic.would_leave_range(unit, end):
            self.held_back = planning.stance.reason
        elif self.is_kept_safe and is_within_reach(planning, unit, end):
            self.held_back = Reason("move.withdraw")
        elif self.no_nearer and target is not None and gap(end, target.box) < self.no_nearer:
            self.held_back = WITH_THE_FOOT
        elif planning.queues.is_pushing_in(unit, end):
            self.held_back = AT_A_GAP
        else:
            return True
        return False
