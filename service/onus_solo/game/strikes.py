"""One unit's blow or shot, before the dice: how many it rolls, and the faces that it needs."""

from typing import Final

from onus_solo.game.gains import Gains
from onus_solo.game.numbers import Numbers
from onus_solo.game.units import Missile, Unit
from onus_solo.geometry.box import FRONT, REAR

# The fields of a trait that count for the unit that strikes, and for its target.
OF_THE_STRIKER: Final = ("hit", "wound", "sections", "rerolls_ones", "fells_officer")
OF_THE_TARGET: Final = ("defense", "armor", "ignores_wounds")


class Modifier:
    """`changes` is a field of a trait. `name` is its trait or event, or `rear`, or empty."""

    def __init__(self, rule: str, name: str, unit: Unit, changes: str, value: int) -> None:
        self.rule = rule
        self.name = name
        self.unit = unit
        self.changes = changes
        self.value = value


class Fighter:
    """A unit in one combat."""

    def __init__(self, unit: Unit, gains: Gains) -> None:
        self.unit = unit
        self.gains = gains

    def modifiers(self, fields: tuple[str, ...]) -> list[Modifier]:
        found: list[Modifier] = []
        for source in self.gains.sources:
            for field in fields:
                value = int(getattr(source.bonuses, field, 0))
                if value:
                    found.append(Modifier(source.rule, source.name, self.unit, field, value))
        return found


class Strike:
    """`side` is the target's side that is met. A shot has a `missile`, and meets none."""

    def __init__(
        self,
        numbers: Numbers,
        striker: Fighter,
        target: Fighter,
        dice: int,
        side: int,
        missile: Missile | None,
        is_long: bool,
    ) -> None:
        self.numbers = numbers
        self.striker = striker
        self.target = target
        self.side = side
        self.is_shot = missile is not None
        self.is_long = is_long
        self.goes_first = False  # by a trait
        unit, enemy, own, theirs = striker.unit, target.unit, striker.gains, target.gains
        self.is_flanking = missile is None and is_flanking(own, theirs, side)
        self.penalty = side_penalty(numbers, own, theirs, side) if missile is None else 0
        hit = unit.hit if missile is None else missile.hit - range_penalty(numbers, is_long)
        wound = unit.wound if missile is None else missile.wound
        self.dice = max(dice + own.sections, 1)
        self.hit_on = face_needed(hit + own.hit, enemy.defense + theirs.defense - self.penalty)
        self.wound_on = face_needed(wound + own.wound, enemy.armor + theirs.armor - self.penalty)

    def modifiers(self) -> list[Modifier]:
        striker, target = self.striker, self.target
        found = striker.modifiers(("strikes_first",)) if self.goes_first else []
        if self.is_long and self.numbers.long_range_penalty:
            lost = self.numbers.long_range_penalty
            found.append(Modifier("combat.long_range", "", striker.unit, "hit", -lost))
        if not self.is_shot and self.side == FRONT:
            found += striker.modifiers(("flanks",))
        if not self.is_shot and (self.side != FRONT or striker.gains.flanks):
            found += target.modifiers(("no_flanks",))
        if self.penalty:
            name = "rear" if self.side == REAR else ""
            for field in ("defense", "armor"):
                found.append(Modifier("combat.flank", name, target.unit, field, -self.penalty))
        return found + striker.modifiers(OF_THE_STRIKER) + target.modifiers(OF_THE_TARGET)


def face_needed(bonus: int, number: int) -> int:
    """A 1 always fails and a 6 always succeeds."""
    return min(max(number - bonus, 2), 6)


def range_penalty(numbers: Numbers, is_long: bool) -> int:
    return numbers.long_range_penalty if is_long else 0


def is_flanking(striker: Gains, target: Gains, side: int) -> bool:
    return (side != FRONT or striker.flanks) and not target.no_flanks


def side_penalty(numbers: Numbers, striker: Gains, target: Gains, side: int) -> int:
    """combat.flank: what the target loses from its defense, and from its armor."""
    if not is_flanking(striker, target, side):
        return 0
    return numbers.rear_penalty if side == REAR else numbers.flank_penalty
