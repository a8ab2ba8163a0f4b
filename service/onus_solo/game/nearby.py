"""Which cards lie near a place: the quick look that spares most of the exact tests."""

from collections.abc import Callable
from typing import Final

from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import distance_to_segment, separation

STRIP_WIDTH: Final = 4.0
BESIDE: Final = 0.5
EXACT_TEST: Final = 4  # against a glance at a card, which costs 1
SETTING_OUT: Final = 6  # in exact tests
NO_ALARM: Final = 1 << 60


class Nearby:
    """The cards, in strips across the table. `work` counts the looking that has been done."""

    def __init__(self, width: float, units: list[Unit]) -> None:
        self.work = 0
        # In a crowd the same few cards are in the way time after time, so they are tried first.
        self.last_screens: list[Unit] = []  # of a shot
        self.last_wall: list[Unit] = []  # of a charge
        self.walls: dict[str, list[Unit]] = {}  # of the last charge at each target
        self._neighbours: dict[str, list[Unit]] = {}
        self._alarm: Callable[[], None] | None = None
        self._alarm_at = NO_ALARM
        self._radius = 0.0
        self._strips: list[list[Unit]] = [[] for _ in range(int(width / STRIP_WIDTH) + 1)]
        for unit in units:
            self.add(unit)

    def add(self, unit: Unit) -> None:
        self._radius = max(self._radius, unit.box.radius)
        self._strips[self._strip(unit.box.x)].append(unit)

    def remove(self, unit: Unit) -> None:
        self._strips[self._strip(unit.box.x)].remove(unit)
        self.last_screens, self.last_wall, self.walls, self._neighbours = [], [], {}, {}

    def along(self, x: float, y: float, dx: float, dy: float, margin: float) -> list[Unit]:
        """Every unit that may lie within `margin` of a segment."""
        found: list[Unit] = []
        spread = margin + self._radius
        low, high = y + min(dy, 0.0) - spread, y + max(dy, 0.0) + spread
        first, last = self._strip(x + min(dx, 0.0) - spread), self._strip(x + max(dx, 0.0) + spread)
        for index in range(first, last + 1):
            strip = self._strips[index]
            self.work += len(strip)
            for unit in strip:
                box = unit.box
                if box.y < low or box.y > high:
                    continue
                if distance_to_segment(box.x - x, box.y - y, dx, dy) <= margin + box.radius:
                    found.append(unit)
        self.count_tests(len(found) + SETTING_OUT)
        return found

    def around(self, box: Box, distance: float) -> list[Unit]:
        """Every unit that may lie within `distance` of a box."""
        return self.along(box.x, box.y, 0.0, 0.0, box.radius + distance)

    def neighbours(self, unit: Unit) -> list[Unit]:
        """The cards close beside a unit, and not on top of it. Kept until one is lifted."""
        found = self._neighbours.get(unit.id)
        if found is None:
            near = self.around(unit.box, BESIDE)
            found = [other for other in near if separation(unit.box, other.box) >= 0.0]
            self._neighbours[unit.id] = found
        return found

    def count_tests(self, count: int) -> None:
        self.work += EXACT_TEST * count
        if self.work > self._alarm_at and self._alarm is not None:
            self._alarm()

    def set_alarm(self, work: int, alarm: Callable[[], None]) -> None:
        """It is called at each count past `work`, and may raise to abandon the position."""
        self._alarm, self._alarm_at = alarm, work

    def _strip(self, x: float) -> int:
        return min(max(int(x / STRIP_WIDTH), 0), len(self._strips) - 1)


def by_distance(box: Box, units: list[Unit]) -> list[Unit]:
    """Nearest centre first: the order in which a search ends soonest."""
    if len(units) < 2:
        return units
    ranked = sorted([(box.distance_to(unit.box), at) for at, unit in enumerate(units)])
    return [units[at] for _, at in ranked]
