"""What a unit's route must go round."""

from typing import Final

from onus_solo.game.moves import Mover
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import length
from onus_solo.geometry.box import Box
from onus_solo.geometry.outline import Outline
from onus_solo.geometry.region import Region
from onus_solo.geometry.routes import Obstacles
from onus_solo.planner.planning import Ruler

# So that a card may leave a rank in which it touches both of its neighbours.
SQUEEZE: Final = 0.05
# Closed ground may not even be grazed.
BERTH: Final = 0.02
# Cards that are further off will have moved before the unit comes to them.
SIGHT: Final = 14.0
ABOUT_TURN: Final = 1.5  # what it costs, in moves


class Land(Obstacles):
    """The terrain alone, less any closed ground that the unit already stands in."""

    def __init__(self, mover: Mover) -> None:
        position, unit, barriers = mover.position, mover.unit, mover.barriers()
        super().__init__(position.width, position.depth, max(unit.box.half_width - SQUEEZE, 0.0))
        self._unit = unit
        self._nearby = position.nearby
        self._terrain = position.terrain
        self._closed = [] if barriers is None else barriers.features
        if barriers is not None and barriers.stood_in:
            self._closed = [each for each in self._closed if each not in barriers.stood_in]
        self.has_closed_ground: bool = len(self._closed) > 0
        self.has_slow_ground = len(self._terrain.slow) > 0

    def bars_the_way_to(self, box: Box) -> bool:
        start = self._unit.box
        dx, dy = box.x - start.x, box.y - start.y
        return self.has_closed_ground and self.in_the_way(start.x, start.y, dx, dy) is not None

    def clearance_from(self, outline: Outline) -> float:
        return self._unit.box.half_width + BERTH if isinstance(outline, Region) else self.clearance

    def near(self, x: float, y: float, dx: float, dy: float) -> list[Outline]:
        margin = self._unit.box.half_width + BERTH
        return [each.region for each in self._terrain.along(self._closed, x, y, dx, dy, margin)]

    def delay(self, x: float, y: float, dx: float, dy: float) -> float:
        return self._terrain.delay(x, y, dx, dy) if self.has_slow_ground else 0.0

    def delaying(self, x: float, y: float, dx: float, dy: float) -> list[Outline]:
        near = self._terrain.along(self._terrain.slow, x, y, dx, dy, 0.0)
        return [each.region for each in near if each.region.spans(x, y, dx, dy)]

    def count_tests(self, count: int) -> None:
        self._nearby.count_tests(count)

    def setting_out(self, dx: float, dy: float) -> float:
        """Turning about loses moves. It also keeps a unit to the way that it has taken."""
        box, leg = self._unit.box, length(dx, dy)
        ahead = (dx * box.fx + dy * box.fy) / leg if leg > 0.0 else 1.0
        return ABOUT_TURN * self._unit.move * (1.0 - ahead) / 2.0


class Cards(Land):
    """The terrain, and every other card in sight but the `marching` friends that it can follow."""

    def __init__(self, ruler: Ruler, unit: Unit, marching: set[str]) -> None:
        super().__init__(ruler.mover(unit))
        self._ruler = ruler
        self._marching = marching
        self.waits_for: set[str] | None = None  # friends that it follows even if they are held up

    def near(self, x: float, y: float, dx: float, dy: float) -> list[Outline]:
        ruler, box, leg = self._ruler, self._unit.box, length(dx, dy)
        seen = min((SIGHT + length(x - box.x, y - box.y)) / leg, 1.0) if leg > 0.0 else 1.0
        cards = ruler.position.nearby.along(x, y, dx * seen, dy * seen, self.clearance)
        self.count_tests(len(cards))
        outlines = [
            ruler.outline(other.box)
            for other in cards
            if box.distance_to(other.box) < SIGHT and not self._is_passing(other)
        ]
        return super().near(x, y, dx, dy) + outlines if self.has_closed_ground else outlines

    def _is_passing(self, other: Unit) -> bool:
        if other is self._unit:
            return True
        if self.waits_for is not None and other.id in self.waits_for and not other.is_engaged:
            return True
        return other.id in self._marching and (other.is_mounted or not self._unit.is_mounted)
