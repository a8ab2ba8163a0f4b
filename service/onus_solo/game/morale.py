"""Morale tests: after wounds, to rally, and in a stampede."""

from collections.abc import Callable
from typing import Final

from onus_solo.game.gains import NO_GAINS, Gains, Source
from onus_solo.game.numbers import Numbers
from onus_solo.game.strikes import Fighter, Modifier, Strike
from onus_solo.game.units import Unit

# Dice are handed in: given what they are for, whose they are and how many, it gives the faces.
Roll = Callable[[str, Unit, int], list[int]]

MORALE_DICE: Final = 2


class Nerve:
    """What two dice may add up to, for one unit to pass one test."""

    def __init__(self, numbers: Numbers, fighter: Fighter, more: list[Modifier]) -> None:
        unit, rules = fighter.unit, numbers.rules
        self.unit = unit
        self.modifiers = more + fighter.modifiers(("morale",))
        if unit.has_general and rules.general_morale:
            self.modifiers.append(
                Modifier("combat.morale", "", unit, "morale", rules.general_morale)
            )
        self.at_most: int = unit.card.morale + sum([each.value for each in self.modifiers])

    def ways_to_pass(self) -> int:
        """Out of 36."""
        return sum([min(max(self.at_most - first, 0), 6) for first in range(1, 7)])


class MoraleTest:
    def __init__(self, rule: str, nerve: Nerve, roll: Roll) -> None:
        self.rule = rule
        self.nerve = nerve
        self.unit = nerve.unit
        self.rolls = roll("morale", nerve.unit, MORALE_DICE)
        self.passed = sum(self.rolls) <= nerve.at_most
        self.status = nerve.unit.status

    def leaves(self, is_unbroken: bool, is_fleeing: bool) -> None:
        self.unit.is_unbroken, self.unit.is_fleeing = is_unbroken, is_fleeing
        self.status = self.unit.status


def nerve_under(strike: Strike) -> Nerve:
    lost = strike.numbers.rules.flank_morale if strike.is_flanking else 0
    flank = [Modifier("combat.flank", "", strike.target.unit, "morale", -lost)] if lost else []
    return Nerve(strike.numbers, strike.target, flank)


def shake(strike: Strike, roll: Roll) -> MoraleTest:
    """combat.morale: one failure breaks the target, and a second puts it to flight."""
    test = MoraleTest("combat.morale", nerve_under(strike), roll)
    if not test.passed:
        test.leaves(False, not test.unit.is_unbroken)
    return test


def rally(numbers: Numbers, unit: Unit, bonus: int, roll: Roll) -> MoraleTest:
    test = _for_a_card("combat.rally", numbers, unit, bonus, roll)
    if test.passed:
        test.leaves(True, False)
    return test


def scare(numbers: Numbers, unit: Unit, bonus: int, roll: Roll) -> MoraleTest:
    test = _for_a_card("combat.stampede", numbers, unit, bonus, roll)
    if not test.passed:
        test.leaves(False, True)
    return test


def nerve_for_a_card(rule: str, numbers: Numbers, unit: Unit, bonus: int) -> Nerve:
    card = [Modifier(rule, "", unit, "morale", bonus)] if bonus else []
    return Nerve(numbers, Fighter(unit, _lasting_gains(unit)), card)


def _for_a_card(rule: str, numbers: Numbers, unit: Unit, bonus: int, roll: Roll) -> MoraleTest:
    return MoraleTest(rule, nerve_for_a_card(rule, numbers, unit, bonus), roll)


def _lasting_gains(unit: Unit) -> Gains:
    """Outside a combat, only a trait with no condition counts."""
    return NO_GAINS.plus(
        [
            Source("combat.trait", trait.name, trait)
            for trait in unit.traits
            if not (trait.role or trait.combat or trait.enemy_kinds)
        ]
    )
