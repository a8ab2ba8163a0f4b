"""What a unit's route must go round."""

from typing import Final

from onus_solo.game.units import Unit
from onus_solo.geometry.angles import length
from onus_solo.geometry.outline import Outline
from onus_solo.geometry.routes import Obstacles
from onus_solo.planner.planning import Ruler

# So that a card may leave a rank in which it touches both of its neighbours.
SQUEEZE: Final = 0.05
ABOUT_TURN: Final = 1.5  # what it costs, in moves
# A leg's look at the cards stands for the search's own bookkeeping too.
TESTS_A_LEG: Final = 30
TESTS_A_CARD: Final = 4


class Cards(Obstacles):
    """Every other card, but for the friends that are `marching` and that it can follow."""

    def __init__(self, ruler: Ruler, unit: Unit, marching: set[str]) -> None:
        position = ruler.position
        super().__init__(position.width, position.depth, max(unit.box.half_width - SQUEEZE, 0.0))
        self._ruler = ruler
        self._unit = unit
        self._marching = marching

    def near(self, x: float, y: float, dx: float, dy: float) -> list[Outline]:
        ruler, nearby = self._ruler, self._ruler.position.nearby
        cards = nearby.along(x, y, dx, dy, self.clearance)
        nearby.count_tests(TESTS_A_LEG + TESTS_A_CARD * len(cards))
        return [ruler.outline(other.box) for other in cards if not self._is_passing(other)]

    def setting_out(self, dx: float, dy: float) -> float:
        """Turning about loses moves. It also keeps a unit to the way that it has taken."""
        box, leg = self._unit.box, length(dx, dy)
        ahead = (dx * box.fx + dy * box.fy) / leg if leg > 0.0 else 1.0
        return ABOUT_TURN * self._unit.move * (1.0 - ahead) / 2.0

    def _is_passing(self, other: Unit) -> bool:
        if other is self._unit:
            return True
        return other.id in self._marching and (other.is_mounted or not self._unit.is_mounted)
