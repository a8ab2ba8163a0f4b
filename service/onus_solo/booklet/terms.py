"""The words that the booklet uses of a unit. docs/rulings.md lists them under Terms."""

from typing import Final

from onus_solo.booklet.bans import excess_armor
from onus_solo.game.charges import can_charge
from onus_solo.game.menace import chargers_at, is_menaced
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.box import FRONT

LOW_LIFE: Final = 3


def is_low_on_life(unit: Unit) -> bool:
    return unit.life_left <= LOW_LIFE


def is_worn(unit: Unit) -> bool:
    return unit.wounds > 0 and is_low_on_life(unit)


def is_weaker(unit: Unit, other: Unit) -> bool:
    return unit.attack < other.attack


def is_shooter(unit: Unit) -> bool:
    return unit.missile is not None and (unit.is_skirmisher or not unit.missile.javelin)


def is_line_troops(unit: Unit) -> bool:
    return unit.is_unbroken and not is_shooter(unit)


def may_ride(unit: Unit) -> bool:
    return unit.is_mounted and unit.is_unbroken and not unit.is_engaged


def envelops(unit: Unit, enemy: Unit, side: int) -> bool:
    """move.envelop: a charge on a weaker unit's flank or rear."""
    return side != FRONT and is_weaker(enemy, unit)


def would_leave_melee(position: Position, unit: Unit) -> bool:
    """move.disengage: worn, and some enemy on it has an Attack no lower than its Armor."""
    return is_worn(unit) and any(
        excess_armor(position, contact.enemy, unit, contact.own_side) <= 0
        for contact in unit.contacts
    )


def is_in_danger(position: Position, general: Unit) -> bool:
    if general.is_engaged:
        return True
    if is_low_on_life(general):
        return is_menaced(position, general)
    for enemy in chargers_at(position, general, general.box):
        if can_charge(position, enemy, general, general.box):
            return True
    return False
