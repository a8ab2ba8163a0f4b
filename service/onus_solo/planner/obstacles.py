"""What a unit's route must go round."""

from typing import Final

from onus_solo.game.units import Unit
from onus_solo.geometry.angles import length
from onus_solo.geometry.outline import Outline
from onus_solo.geometry.routes import Obstacles
from onus_solo.planner.planning import Ruler

# So that a card may leave a rank in which it touches both of its neighbours.
SQUEEZE: Final = 0.05
# Cards that are further off will have moved before the unit comes to them.
SIGHT: Final = 14.0
ABOUT_TURN: Final = 1.5  # what it costs, in moves


class Cards(Obstacles):
    """Every other card in sight, but for the `marching` friends that it can follow."""

    def __init__(self, ruler: Ruler, unit: Unit, marching: set[str]) -> None:
        position = ruler.position
        super().__init__(position.width, position.depth, max(unit.box.half_width - SQUEEZE, 0.0))
        self._ruler = ruler
        self._unit = unit
        self._marching = marching

    def near(self, x: float, y: float, dx: float, dy: float) -> list[Outline]:
        ruler, box, leg = self._ruler, self._unit.box, length(dx, dy)
        seen = min((SIGHT + length(x - box.x, y - box.y)) / leg, 1.0) if leg > 0.0 else 1.0
        cards = ruler.position.nearby.along(x, y, dx * seen, dy * seen, self.clearance)
        self.count_tests(len(cards))
        return [
            ruler.outline(other.box)
            for other in cards
            if box.distance_to(other.box) < SIGHT and not self._is_passing(other)
        ]

    def count_tests(self, count: int) -> None:
        self._ruler.position.nearby.count_tests(count)

    def setting_out(self, dx: float, dy: float) -> float:
        """Turning about loses moves. It also keeps a unit to the way that it has taken."""
        box, leg = self._unit.box, length(dx, dy)
        ahead = (dx * box.fx + dy * box.fy) / leg if leg > 0.0 else 1.0
        return ABOUT_TURN * self._unit.move * (1.0 - ahead) / 2.0

    def _is_passing(self, other: Unit) -> bool:
        if other is self._unit:
            return True
        return other.id in self._marching and (other.is_mounted or not self._unit.is_mounted)
