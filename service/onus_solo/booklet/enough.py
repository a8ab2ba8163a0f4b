"""logic.enough: no more units go for an enemy than it takes to destroy it."""

from typing import Final

from onus_solo.booklet.logic import Logic
from onus_solo.game.odds import WAYS, melee_odds, shooting_odds
from onus_solo.game.position import Position
from onus_solo.game.units import Unit

# The dice of a front, or about: how much of it will touch is not known until it charges.
DICE: Final = 4
# A melee is fought in the turns of both sides, so twice before more help could come.
ROUNDS: Final = 2
WOUNDS_TO_SPARE: Final = 1


class Claims:
    """The wounds that each enemy may expect, in `WAYS`ths, from those sent against it so far.

    Nothing is ever enough for the `prize`, the enemy that the stance sends everybody against.
    """

    def __init__(self, position: Position, logic: Logic, prize: Unit | None) -> None:
        self._numbers = position.numbers
        self._logic = logic
        self._prize = prize
        self._coming: dict[str, int] = {}
        self._shot: dict[str, int] = {}
        self.sent: dict[str, list[Unit]] = {}

    def send(self, unit: Unit, enemy: Unit) -> None:
        wounds = DICE * melee_odds(self._numbers, unit, enemy, enemy.side_facing(unit))
        self._coming[enemy.id] = self._coming.get(enemy.id, 0) + wounds
        self.sent.setdefault(enemy.id, []).append(unit)

    def shoot(self, unit: Unit, enemy: Unit, is_long: bool) -> None:
        odds = shooting_odds(self._numbers, unit, enemy, is_long)
        self._shot[enemy.id] = (
            self._shot.get(enemy.id, 0) + self._numbers.rules.shooting_dice * odds
        )

    def is_doomed(self, enemy: Unit) -> bool:
        """By this turn's dice, so that another charge or shot would be wasted."""
        return self._is_enough(enemy, self._in_melee(enemy) + self._shot.get(enemy.id, 0))

    def is_taken(self, enemy: Unit, unit: Unit) -> bool:
        """By those in melee with it or on their way, so that this unit need not set out."""
        if unit in self.sent.get(enemy.id, []):
            return False
        wounds = self._in_melee(enemy) + self._coming.get(enemy.id, 0)
        return self._is_enough(enemy, ROUNDS * wounds)

    def _is_enough(self, enemy: Unit, wounds: int) -> bool:
        is_enough = wounds >= (enemy.life_left + WOUNDS_TO_SPARE) * WAYS
        return is_enough and self._logic.spares_units and enemy is not self._prize

    def _in_melee(self, enemy: Unit) -> int:
        wounds = 0
        for contact in enemy.contacts:
            unit = contact.enemy
            if unit.is_unbroken and not self._logic.keeps_safe(unit):
                wounds += DICE * melee_odds(self._numbers, unit, enemy, contact.own_side)
        return wounds
