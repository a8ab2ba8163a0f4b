"""What ties one of the AI's units to an enemy from one turn to the next."""

from typing import Final

from onus_solo.booklet.decisions import Activation
from onus_solo.booklet.memo import Memo, tag_of
from onus_solo.booklet.terms import is_worn
from onus_solo.game.position import Position
from onus_solo.game.units import Unit

TARGET: Final = "t"  # it is on its way to that enemy
LEFT: Final = "l"  # it has left a melee with that enemy
STAYS: Final = "s"  # it charged that enemy when already worn


class Bond:
    def __init__(self, kind: str, unit: Unit, enemy: Unit) -> None:
        self.kind = kind
        self.unit = unit
        self.enemy = enemy


class Bonds:
    """Those in the memo whose units are both still on the table."""

    def __init__(self, memo: Memo, position: Position) -> None:
        self.all: list[Bond] = []
        self._by_unit: dict[str, list[Bond]] = {}
        if memo.bonds:
            own = {tag_of(unit.id): unit for unit in position.ai}
            enemies = {tag_of(enemy.id): enemy for enemy in position.player}
            for text in memo.bonds:
                unit, enemy = own.get(text[1:5]), enemies.get(text[5:])
                if unit is not None and enemy is not None:
                    self.all.append(Bond(text[0], unit, enemy))
                    self._by_unit.setdefault(unit.id, []).append(self.all[-1])

    def target_of(self, unit: Unit) -> Unit | None:
        """move.go_round"""
        targets = self._enemies(unit, TARGET)
        return targets[0] if targets else None

    def left_by(self, unit: Unit) -> list[Unit]:
        """move.disengage"""
        return self._enemies(unit, LEFT)

    def without_those_left(self, unit: Unit, enemies: list[Unit]) -> list[Unit]:
        left = self.left_by(unit)
        return [enemy for enemy in enemies if enemy not in left] if left else enemies

    def stays_in_melee(self, unit: Unit) -> bool:
        """logic.last_stand"""
        return any(unit.contact_with(enemy) is not None for enemy in self._enemies(unit, STAYS))

    def _enemies(self, unit: Unit, kind: str) -> list[Unit]:
        bonds = self._by_unit.get(unit.id)
        return [] if bonds is None else [bond.enemy for bond in bonds if bond.kind == kind]


def bonds_of(given: Activation) -> list[Bond]:
    """Those that an order makes. Asked before it is carried out."""
    unit, target = given.unit, given.target
    if unit.is_engaged:
        return [Bond(LEFT, unit, contact.enemy) for contact in unit.contacts]
    if target is not None and given.action == "charge" and is_worn(unit):
        return [Bond(STAYS, unit, target)]
    return [] if target is None or given.course is None else [Bond(TARGET, unit, target)]


def remember_bonds(memo: Memo, bonds: list[Bond]) -> None:
    """Sorted by kind, so that a memo that is too long loses targets, which are found again."""
    memo.bonds = sorted(
        {bond.kind + tag_of(bond.unit.id) + tag_of(bond.enemy.id) for bond in bonds}
    )
