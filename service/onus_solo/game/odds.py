"""The chance to wound, and Attack against Armor. Traits count in both, and terrain in the first."""

import math
from typing import Final

from onus_solo.game.combat import Combat
from onus_solo.game.gains import ATTACKER, DEFENDER, MELEE, SHOOTING, gains_of, of_the_ground
from onus_solo.game.morale import nerve_under
from onus_solo.game.numbers import Numbers
from onus_solo.game.strikes import Fighter, Strike, side_penalty
from onus_solo.game.units import Missile, Unit
from onus_solo.geometry.box import FRONT

WAYS: Final = 216  # of a roll to hit, its reroll, and a roll to wound


def margin(numbers: Numbers, unit: Unit, enemy: Unit, side: int) -> int:
    """The unit's Attack less the Armor of an enemy that it meets on this side."""
    own, theirs = gains_of(unit, enemy, ATTACKER, MELEE), gains_of(enemy, unit, DEFENDER, MELEE)
    lost = side_penalty(numbers, own, theirs, side)
    armor = enemy.armor + theirs.armor - lost
    if numbers.adds_defense:
        armor += enemy.defense + theirs.defense - lost
    return unit.attack + own.hit + own.wound - armor


def melee_odds(numbers: Numbers, unit: Unit, target: Unit, side: int) -> int:
    """Out of WAYS, the chance that one die wounds."""
    return ways_to_wound(_one_die(numbers, unit, target, side, None, False))


def shooting_odds(numbers: Numbers, unit: Unit, target: Unit, is_long: bool) -> int:
    if unit.missile is None:
        return 0
    return ways_to_wound(_one_die(numbers, unit, target, FRONT, unit.missile, is_long))


def ways_to_wound(strike: Strike) -> int:
    hits = (7 - strike.hit_on) * (7 if strike.striker.gains.rerolls_ones else 6)  # out of 36
    return hits * (7 - strike.wound_on)


def chances(strike: Strike) -> list[float]:
    """Of each count of wounds, from none to one a die."""
    every_way: int = WAYS**strike.dice
    return [ways / every_way for ways in _ways_by_wounds(strike)]


def chance_to_destroy(strike: Strike) -> float:
    every_way: int = WAYS**strike.dice
    return sum(_ways_by_wounds(strike)[strike.target.unit.life_left :]) / every_way


def chance_made(combat: Combat, strike: Strike) -> float:
    """The second strike is lost if the first destroys its unit, or puts it to flight."""
    first, unit = combat.strikes[0], strike.striker.unit
    if strike is first or combat.at_once:
        return 1.0
    ways = _ways_by_wounds(first)
    stands = 36 if unit.is_unbroken else nerve_under(first).ways_to_pass()
    every_way: int = 36 * WAYS**first.dice
    return (36 * ways[0] + stands * sum(ways[1 : unit.life_left])) / every_way


def _ways_by_wounds(strike: Strike) -> list[int]:
    """In whole numbers, so that each chance is rounded only once."""
    dice, wounding = strike.dice, ways_to_wound(strike)
    ways = [0] * (dice + 1)
    for count in range(dice + 1):
        taken = max(count - strike.target.gains.ignores_wounds, 0)
        ways[taken] += (
            math.comb(dice, count) * wounding**count * (WAYS - wounding) ** (dice - count)
        )
    return ways


def _one_die(
    numbers: Numbers, unit: Unit, target: Unit, side: int, missile: Missile | None, is_long: bool
) -> Strike:
    kind = MELEE if missile is None else SHOOTING
    striker = Fighter(unit, gains_of(unit, target, ATTACKER, kind))
    gains = gains_of(target, unit, DEFENDER, kind)
    if target.footing.worth:
        gains = gains.plus(of_the_ground(numbers, target.footing, unit.footing, kind))
    return Strike(numbers, striker, Fighter(target, gains), 1, side, missile, is_long)
