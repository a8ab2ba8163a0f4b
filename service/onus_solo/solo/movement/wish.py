"""Something that a unit would do if it had an order."""

from typing import Final

from onus_solo.solo.decisions import Deed, Reason

# With more wishes than activations, the lowest is served first.
RETREAT: Final = 0
DISENGAGE: Final = 1
SHOOT: Final = 2
ENVELOP: Final = 3
ATTACK: Final = 4
WITHDRAW: Final = 5
ADVANCE: Final = 6
TURN: Final = 7
NOTHING: Final = 8

# Among attacks, after the charges, whose keys are the stance's own ranks:
RIDING: Final = 2
THROWING: Final = 3
STEPPING_BETWEEN: Final = 4

# Among advances. Cavalry does not ride off alone on the last order.
LINE_FOOT: Final = 0
OTHER_FOOT: Final = 1
MOUNTED: Final = 2
KEEPING_PLACE: Final = 3
SHUFFLING: Final = 4

# Chargers leave before their group breaks up, and shooters aim at what the others leave free.
LEAVING: Final = 0
CHARGING: Final = 1
MOVING: Final = 2
FOLLOWING: Final = 3
AIMING: Final = 4
STANDING: Final = 5

# A shorter move is not worth an order.
LEAST_STEP: Final = 0.25


class Wish:
    """Cheap to make. The search for a spot waits in `plan` until the unit has an order."""

    def __init__(self, reason: Reason, urgency: int, phase: int) -> None:
        self.reason = reason
        self.urgency = urgency
        self.phase = phase
        self.key: tuple[int, ...] = ()  # then `distance`: its place among those as urgent
        self.distance = 0.0
        self.falls_back = False

    def plan(self, backwards_only: bool) -> Deed | None:
        return None


class Stay(Wish):
    """The end of every list of wishes: why the unit does nothing."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason, NOTHING, STANDING)


class Ready(Wish):
    """A charge or a shot, which is not known to be possible until it is planned."""

    def __init__(self, deed: Deed, urgency: int, phase: int) -> None:
        super().__init__(deed.reason, urgency, phase)
        self.deed = deed

    def plan(self, backwards_only: bool) -> Deed | None:
        self.deed.reason = self.reason
        return self.deed
