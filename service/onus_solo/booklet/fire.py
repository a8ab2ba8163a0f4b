"""How the AI stands to the enemy's bows and slings."""

from typing import Final

from onus_solo.booklet.terms import is_line_troops, is_shooter
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap, is_within

SEVERAL: Final = 2


class Fire:
    """As the turn begins. With no positions, nobody is known to be in range."""

    def __init__(self, position: Position) -> None:
        self.shooters = [enemy for enemy in position.player if is_free_shooter(enemy)]
        self.bows = [
            (enemy, enemy.missile.long)
            for enemy in self.shooters
            if enemy.missile is not None and not enemy.missile.javelin
        ]
        tolerance = position.numbers.tolerance
        measured = self.bows if position.has_positions else []
        self._ranges = [(enemy.box, reach + tolerance) for enemy, reach in measured]
        self._terrain = position.terrain
        self._reaches_all = False
        began_in_melee = any(unit.is_engaged for unit in position.ai)
        # Several bows, and no melee yet to take their targets from them.
        self.is_heavy: bool = len(self._ranges) >= SEVERAL and not began_in_melee
        # Some of the line foot are in range, or in melee, so the rest can't hang back.
        self.is_joined: bool = began_in_melee or any(
            is_line_troops(unit) and not unit.is_mounted and self.reaches(unit.box)
            for unit in position.ai
        )

    def join(self) -> None:
        """On the player's word that the line is under heavy fire."""
        self.is_heavy = self.is_joined = self._reaches_all = True

    def beyond_range(self, box: Box, most: float) -> float:
        """How far a card is outside their range, counted up to `most`; less than 0 inside it."""
        for bows, reach in self._ranges:
            if bows.distance_to(box) - bows.radius - box.radius - reach < most:
                most = min(most, gap(bows, box) - reach)
        return most

    def reaches(self, box: Box) -> bool:
        for bows, reach in self._ranges:
            if is_within(bows, box, reach) and not self._is_hidden(bows, box):
                return True
        return self._reaches_all

    def _is_hidden(self, bows: Box, box: Box) -> bool:
        terrain, dx, dy = self._terrain, box.x - bows.x, box.y - bows.y
        return (
            bool(terrain.screens) and terrain.screen(bows.x, bows.y, dx, dy, bows, box) is not None
        )


def is_free_shooter(unit: Unit) -> bool:
    return is_shooter(unit) and not (unit.is_engaged or unit.is_fleeing)
