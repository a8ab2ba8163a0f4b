"""A way to carry out an intent, should the unit get an order."""

from enum import IntEnum
from typing import Final

from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.intents import Urgency
from onus_solo.game.moves import Mover
from onus_solo.game.numbers import DAYLIGHT

# A shorter move is not worth an order: 3 cm, or less for a unit that barely moves at all.
LEAST_MOVE: Final = 0.6
LEAST_SHARE: Final = 0.4


def least_move(mover: Mover) -> float:
    least, terrain = min(LEAST_MOVE, LEAST_SHARE * mover.allowance), mover.terrain
    if terrain.slow:
        least /= terrain.dearest_near(mover.start, LEAST_MOVE)
    return max(least, DAYLIGHT)


class Phase(IntEnum):
    """When an order is carried out.

    Chargers leave before their group breaks up, and shooters aim at what the others leave free.
    """

    LEADING = 0
    LEAVING = 1
    CHARGING = 2
    MOVING = 3
    FOLLOWING = 4
    AIMING = 5
    STANDING = 6


class LesserAttack(IntEnum):
    """Their turn for an order, after the charges, whose keys are the stance's own ranks."""

    RIDING = 2
    THROWING = 3
    STEPPING_BETWEEN = 4
    CLOSING = 5


class Plan:
    """Cheap to make. The search for a spot waits in `find` until the unit has an order."""

    def __init__(self, reason: Reason, urgency: Urgency, phase: Phase) -> None:
        self.reason = reason
        self.urgency = urgency
        self.phase = phase
        self.key: tuple[int, ...] = ()  # then `distance`: its place among those as urgent
        self.distance = 0.0
        self.falls_back = False
        self.marches = False
        self.detour = 0.0  # what closed ground adds to its way

    def find(self, backwards_only: bool) -> Activation | None:
        return None


class Stay(Plan):
    """The last of a unit's plans: why it does nothing."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason, Urgency.NOTHING, Phase.STANDING)


class Ready(Plan):
    """A charge or a ride, which is not known to be possible until its spot is found."""

    def __init__(self, activation: Activation, urgency: Urgency, phase: Phase) -> None:
        super().__init__(activation.reason, urgency, phase)
        self.activation = activation

    def find(self, backwards_only: bool) -> Activation | None:
        self.activation.reason = self.reason
        return self.activation
