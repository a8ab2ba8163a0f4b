"""How one unit is likely to fare: its wounds as a mean and a spread, and its nerve as chances."""

import math
from typing import Final

from onus_solo.game.units import Unit
from onus_solo.search.harm import Harm
from onus_solo.search.weights import WEIGHTS

# It makes `_alive` about as steep as a bell curve would. Square roots are the same on every
# machine, which exponentials are not.
STEEPNESS: Final = 1.3
SURE: Final = 1e-6


class Prospect:
    """`unit` is on the position that is being looked at."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.worth = 0.0
        self.at_last_gasp = 0.0  # the share of its worth that does not go with its wounds
        self.life_left = 0.0
        self.variance = 0.0
        self.steady = 0.0
        self.broken = 0.0
        self.alive = 0.0
        self.value = 0.0
        self.free = 0.0  # the chance that it is in no melee
        self.charged = 0.0  # the chance that it has been, in the turn in hand

    def start(self, steady: float, broken: float) -> None:
        self.life_left, self.variance = float(self.unit.life_left), 0.0
        self.steady, self.broken, self.alive = steady, broken, 1.0
        self.value = self._value(self.life_left, 1.0, 0.0, steady, broken)

    def stands(self) -> float:
        """The chance that it is there to fight."""
        return self.alive * (self.steady + self.broken)

    def take(self, harm: Harm, chance: float) -> None:
        wounds, shakes = chance * harm.wounds, chance * harm.shakes
        self.life_left -= wounds
        self.variance += chance * harm.wounds_squared - wounds * wounds
        self.broken += (self.steady - self.broken) * shakes
        self.steady -= self.steady * shakes
        self.alive = _alive(self.life_left, self.variance)
        self.value = self._value(
            self.life_left, self.alive, self.variance, self.steady, self.broken
        )

    def loss_from(self, harm: Harm) -> float:
        """What `take` would cost, were the strike sure to come."""
        left = self.life_left - harm.wounds
        variance = self.variance + harm.wounds_squared - harm.wounds * harm.wounds
        steady = self.steady - self.steady * harm.shakes
        broken = self.broken + (self.steady - self.broken) * harm.shakes
        return self.value - self._value(left, _alive(left, variance), variance, steady, broken)

    def _value(
        self, left: float, alive: float, variance: float, steady: float, broken: float
    ) -> float:
        life = max(left * alive + math.sqrt(variance + SURE) * alive * (1.0 - alive) * 2.0, 0.0)
        body = self.at_last_gasp * alive + (1.0 - self.at_last_gasp) * life / self.unit.life
        nerve = steady + WEIGHTS.broken * broken + WEIGHTS.fleeing * (1.0 - steady - broken)
        return self.worth * body * nerve


def _alive(left: float, variance: float) -> float:
    """The chance that a point of life is left."""
    spare = left - 0.5
    return 0.5 + 0.5 * spare / math.sqrt(spare * spare + STEEPNESS * variance + SURE)
