"""Armor, and the chance to wound."""

from onus_solo.game.numbers import Numbers
from onus_solo.game.units import Unit
from onus_solo.geometry.box import FRONT, REAR


def armor(numbers: Numbers, unit: Unit, side: int) -> int:
    """What an enemy's Attack is compared with, when it meets this side."""
    lost = _penalty(numbers, side)
    return unit.armor - lost + (unit.defense - lost if numbers.adds_defense else 0)


def melee_odds(numbers: Numbers, unit: Unit, target: Unit, side: int) -> int:
    """In 36ths, the chance that one die hits and wounds."""
    lost = _penalty(numbers, side)
    return _faces(unit.hit, target.defense - lost) * _faces(unit.wound, target.armor - lost)


def shooting_odds(numbers: Numbers, unit: Unit, target: Unit, is_long: bool) -> int:
    missile = unit.missile
    if missile is None:
        return 0
    hit = missile.hit - (numbers.long_range_penalty if is_long else 0)
    return _faces(hit, target.defense) * _faces(missile.wound, target.armor)


def _penalty(numbers: Numbers, side: int) -> int:
    return 0 if side == FRONT else numbers.rear_penalty if side == REAR else numbers.flank_penalty


def _faces(bonus: int, number: int) -> int:
    """A 1 always fails and a 6 always succeeds."""
    return min(max(7 - (number - bonus), 1), 5)
