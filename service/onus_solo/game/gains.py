"""What a unit gains in one combat: from its traits, its footing, an event, or the player's word."""

from typing import Final

from msgspec import UNSET

from onus_solo.game.features import Footing
from onus_solo.game.numbers import Numbers
from onus_solo.game.units import Unit
from onus_solo.model.traits import Bonuses, Trait

ATTACKER: Final = "attacker"
DEFENDER: Final = "defender"
MELEE: Final = "melee"
SHOOTING: Final = "shooting"


class Source:
    """Some bonuses, the rule by which they count, and the trait or event that gives them."""

    def __init__(self, rule: str, name: str, bonuses: Bonuses) -> None:
        self.rule = rule
        self.name = name
        self.bonuses = bonuses


class Gains:
    """The sources, added up."""

    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources
        self.hit = self.wound = self.defense = self.armor = self.morale = 0
        self.sections = self.ignores_wounds = 0
        self.rerolls_ones = self.fells_officer = self.flanks = False
        self.no_flanks = self.strikes_first = False
        self.follow_up = 0.0
        for source in sources:
            self._add(source.bonuses)

    def _add(self, more: Bonuses) -> None:
        self.hit += more.hit
        self.wound += more.wound
        self.defense += more.defense
        self.armor += more.armor
        self.morale += more.morale
        self.sections += more.sections
        self.ignores_wounds += more.ignores_wounds
        self.rerolls_ones = self.rerolls_ones or more.rerolls_ones
        self.fells_officer = self.fells_officer or more.fells_officer
        self.flanks = self.flanks or more.flanks
        if isinstance(more, Trait):
            self.no_flanks = self.no_flanks or more.no_flanks
            self.strikes_first = self.strikes_first or more.strikes_first
            self.follow_up = max(self.follow_up, more.follow_up)

    def plus(self, sources: list[Source]) -> "Gains":
        return Gains(self.sources + sources) if sources else self


NO_GAINS: Final = Gains([])


def gains_of(unit: Unit, enemy: Unit, role: str, kind: str) -> Gains:
    """combat.trait: those of the unit's traits whose conditions hold."""
    if not unit.traits:
        return NO_GAINS
    conditions = (role, kind, enemy.kind)
    gains: Gains | None = unit.printed.gains.get(conditions)
    if gains is None:
        sources = [
            Source("combat.trait", trait.name, trait)
            for trait in unit.traits
            if trait.role in (UNSET, role)
            and trait.combat in (UNSET, kind)
            and (not trait.enemy_kinds or enemy.kind in trait.enemy_kinds)
        ]
        gains = unit.printed.gains[conditions] = Gains(sources)
    return gains


def of_the_ground(numbers: Numbers, own: Footing, enemys: Footing, kind: str) -> list[Source]:
    sources: list[Source] = []
    if own.cover:
        sources.append(Source("terrain.cover", "", Bonuses(defense=own.cover)))
    if own.is_high and not enemys.is_high and kind == MELEE:
        bonus = numbers.rules.high_ground_bonus
        sources.append(Source("terrain.high_ground", "", Bonuses(defense=bonus)))
    return sources
