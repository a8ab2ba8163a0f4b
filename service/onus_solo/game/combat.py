"""A melee or a shot, before the dice: who strikes, and in what order."""

import math
from typing import Final

from onus_solo.game.features import Footing
from onus_solo.game.gains import (
    ATTACKER,
    DEFENDER,
    MELEE,
    SHOOTING,
    Source,
    gains_of,
    of_the_ground,
)
from onus_solo.game.numbers import Numbers
from onus_solo.game.position import Position
from onus_solo.game.strikes import Fighter, Strike
from onus_solo.game.units import Contact, Missile, Unit
from onus_solo.geometry.box import FRONT
from onus_solo.geometry.gaps import edge_within, side_touched

SECTIONS_ACROSS: Final = 4
SECTIONS_DEEP: Final = 2


class Extras:
    """What counts in one combat besides the traits: for the attacker, and for the defender."""

    def __init__(self, attacker: list[Source], defender: list[Source]) -> None:
        self.attacker = attacker
        self.defender = defender
        # The player's word, in place of what the positions show.
        self.attackers_footing: Footing | None = None
        self.defenders_footing: Footing | None = None


NO_EXTRAS: Final = Extras([], [])


class Combat:
    """`strikes` are in order. Made `at_once`, the second does not wait on the first."""

    def __init__(
        self, kind: str, attacker: Unit, defender: Unit, strikes: list[Strike], at_once: bool
    ) -> None:
        self.kind = kind
        self.attacker = attacker
        self.defender = defender
        self.strikes = strikes
        self.at_once = at_once

    def strike_of(self, unit: Unit) -> Strike | None:
        for strike in self.strikes:
            if strike.striker.unit is unit:
                return strike
        return None


def shot(
    position: Position, unit: Unit, missile: Missile, target: Unit, is_long: bool, extras: Extras
) -> Combat:
    """combat.shot"""
    numbers = position.numbers
    shooter, hit = _fighters(numbers, unit, target, SHOOTING, extras)
    strike = Strike(numbers, shooter, hit, numbers.rules.shooting_dice, FRONT, missile, is_long)
    return Combat(SHOOTING, unit, target, [strike], False)


def melee(
    position: Position, unit: Unit, contact: Contact, extras: Extras, after_charge: bool
) -> Combat:
    """combat.melee: the attacker strikes, and then the defender; after a charge, traits decide."""
    attacker, defender = _fighters(position.numbers, unit, contact.enemy, MELEE, extras)
    strikes = [
        _blow(position, attacker, defender, contact.own_side, contact.side),
        _blow(position, defender, attacker, contact.side, contact.own_side),
    ]
    at_once = False
    if after_charge and defender.gains.strikes_first:
        at_once = attacker.gains.strikes_first
        strikes[0].goes_first, strikes[1].goes_first = at_once, True
        if not at_once:
            strikes.reverse()
    made = [strike for strike in strikes if not strike.striker.unit.is_fleeing]
    return Combat(MELEE, unit, contact.enemy, made, at_once and len(made) == 2)


def awaits_the_charge(unit: Unit, target: Unit) -> bool:
    """Whether a charge changes the order of the melee, so that the board must remember it."""
    return gains_of(target, unit, DEFENDER, MELEE).strikes_first


def _fighters(
    numbers: Numbers, unit: Unit, enemy: Unit, kind: str, extras: Extras
) -> tuple[Fighter, Fighter]:
    own = extras.attackers_footing or unit.footing
    theirs = extras.defenders_footing or enemy.footing
    attackers = of_the_ground(numbers, own, theirs, kind) + extras.attacker
    defenders = of_the_ground(numbers, theirs, own, kind) + extras.defender
    return (
        Fighter(unit, gains_of(unit, enemy, ATTACKER, kind).plus(attackers)),
        Fighter(enemy, gains_of(enemy, unit, DEFENDER, kind).plus(defenders)),
    )


def _blow(
    position: Position, striker: Fighter, target: Fighter, own_side: int, side: int
) -> Strike:
    dice = _sections(position, striker.unit, target.unit, own_side, side)
    return Strike(position.numbers, striker, target, dice, side, None, False)


def _sections(position: Position, unit: Unit, enemy: Unit, own_side: int, side: int) -> int:
    """The edge in contact, in the unit's sections. Cards known only to be engaged lie centred."""
    own, other, numbers = unit.box, enemy.box, position.numbers
    if (
        position.has_positions
        and side_touched(own, other) == own_side
        and position.are_in_contact(own, other)
    ):
        shared = edge_within(own, other, numbers.contact)
    else:
        shared = 2.0 * min(own.half_side(own_side), other.half_side(side))
    section = 2.0 * own.half_side(own_side) / (SECTIONS_DEEP if own_side % 2 else SECTIONS_ACROSS)
    return max(math.ceil((shared - min(numbers.tolerance, section / 2.0)) / section), 1)
