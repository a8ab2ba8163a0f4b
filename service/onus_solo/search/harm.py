"""What a shot or a melee does on average. It is worked from the exact odds, with no dice."""

from typing import Final

from onus_solo.game.combat import Combat
from onus_solo.game.morale import nerve_under
from onus_solo.game.odds import chances
from onus_solo.game.strikes import Strike


class Harm:
    """Of one strike; or of none, from a unit that is fleeing."""

    def __init__(self, strike: Strike | None) -> None:
        self.wounds = 0.0
        self.wounds_squared = 0.0
        self.shakes = 0.0  # the chance of a morale test that fails
        if strike is not None:
            by_wounds = chances(strike)
            for count, chance in enumerate(by_wounds):
                self.wounds += chance * count
                self.wounds_squared += chance * count * count
            self.shakes = (1.0 - by_wounds[0]) * (1.0 - nerve_under(strike).ways_to_pass() / 36.0)


class Exchange:
    """The attacker's `blow`, and the defender's `back`."""

    def __init__(self, blow: Strike | None, back: Strike | None) -> None:
        self.blow = Harm(blow)
        self.back = Harm(back)
        self.awaits_the_charge: bool = back is not None and back.goes_first


NO_EXCHANGE: Final = Exchange(None, None)


def exchange_in(combat: Combat) -> Exchange:
    return Exchange(combat.strike_of(combat.attacker), combat.strike_of(combat.defender))
