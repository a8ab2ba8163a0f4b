"""terrain.gap: the order in which units pass a ford or a defile, and the lanes to leave them."""

import math
from typing import Final

from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import clamp, length
from onus_solo.geometry.box import Box
from onus_solo.geometry.outline import Vertex, heading
from onus_solo.geometry.routes import Route
from onus_solo.geometry.sweeps import crosses

# In widths of a card. With less room than this, nobody gets by one that stands in the middle.
NARROW: Final = 3.0
LOOK_AHEAD: Final = 8.0  # a unit that is further from a gap is in no queue yet
BEYOND: Final = 2.0  # its lane goes on so far past the gap
STEP: Final = 0.5
CLOSE_BEHIND: Final = 1.0
GRAZE: Final = 0.05


class Path:
    """A unit's way over land, from where it began the turn. Places on it go by their distance."""

    def __init__(self, unit: Unit, route: Route) -> None:
        self.unit = unit
        self.points = [Vertex(unit.box.x, unit.box.y), *[Vertex(p.x, p.y) for p in route.points]]
        self.marks = [0.0]
        for at in range(1, len(self.points)):
            one, other = self.points[at - 1], self.points[at]
            self.marks.append(self.marks[-1] + length(other.x - one.x, other.y - one.y))
        self.bends: bool = len(self.points) > 2
        # What closed ground adds to the way.
        self.detour: float = self.marks[-1] - route.goal.distance_to(unit.box.x, unit.box.y)
        self.gap = math.inf
        self.turn = math.inf  # the lowest passes first
        self.end = 0.0  # of its lane

    def is_crossed_by(self, box: Box, ahead: float) -> bool:
        """Whether a card lies on what is left of its lane, up to so far `ahead` of the unit."""
        own = self.unit.box
        first = self.mark_of(own) + own.half_width
        last = min(first + ahead, self.end)
        for at in range(1, len(self.points)):
            start, end = max(first, self.marks[at - 1]), min(last, self.marks[at])
            if start < end:
                x, y, ux, uy = self.at(start, at)
                far = end - start
                if crosses(x, y, ux * far, uy * far, box, own.half_width - GRAZE):
                    return True
        return False

    def at(self, mark: float, leg: int) -> tuple[float, float, float, float]:
        """The place on a leg, and the way that it leads."""
        start, along = self.points[leg - 1], mark - self.marks[leg - 1]
        ux, uy = heading(start, self.points[leg])
        return start.x + ux * along, start.y + uy * along, ux, uy

    def mark_of(self, box: Box) -> float:
        nearest, found = math.inf, 0.0
        for leg in range(1, len(self.points)):
            before = self.marks[leg - 1]
            x, y, ux, uy = self.at(before, leg)
            along = clamp((box.x - x) * ux + (box.y - y) * uy, 0.0, self.marks[leg] - before)
            apart = length(box.x - x - ux * along, box.y - y - uy * along)
            if apart < nearest:
                nearest, found = apart, before + along
        return found


class Queues:
    """Nobody halts in the lane of a unit that is nearer to a gap, so the foremost can always go."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self.paths: dict[str, Path] = {}
        self.held_up: list[Path] = []  # had an order this turn, and no room to use it
        self._queued: list[Path] = []

    def join(self, unit: Unit, route: Route, goes_last: bool) -> None:
        """One that `goes_last` may halt short of the enemy. If in the gap, it keeps its turn."""
        path = self.paths[unit.id] = Path(unit, route)
        self._find_gap(path)
        if path.gap < math.inf:
            path.turn = path.gap + (LOOK_AHEAD if goes_last and path.gap > CLOSE_BEHIND else 0.0)
            while any(other.turn == path.turn for other in self._queued):
                path.turn += GRAZE
            self._queued.append(path)

    def detour(self, unit: Unit) -> float:
        path = self.paths.get(unit.id)
        return 0.0 if path is None else path.detour

    def has_queued(self, unit: Unit) -> bool:
        path = self.paths.get(unit.id)
        return path is not None and path.gap < math.inf

    def hold_up(self, unit: Unit) -> None:
        """It gives up its turn, and whoever stands right before it is asked to step aside."""
        path = self.paths.get(unit.id)
        if path is not None and path in self._queued:
            self._queued.remove(path)
            self.held_up.append(path)

    def note_move(self, unit: Unit) -> None:
        """One that has only shuffled is held up too."""
        path = self.paths.get(unit.id)
        if path is not None and path.gap < math.inf and path.mark_of(unit.box) < STEP:
            self.hold_up(unit)

    def held_up_by(self, unit: Unit, box: Box) -> Unit | None:
        """A friend that can't go, right behind it there. Of two such, the later gives way."""
        is_held_up = self.paths.get(unit.id) in self.held_up
        for path in self._before(unit, self.held_up) if is_held_up else self.held_up:
            if self._is_crossed([path], box, CLOSE_BEHIND):
                return path.unit
        return None

    def is_in_a_lane(self, unit: Unit, box: Box) -> bool:
        """Of a friend whose turn comes first."""
        if not self._queued:
            return False
        return self._is_crossed(self._before(unit, self._queued), box, math.inf)

    def is_in_any_lane(self, unit: Unit, box: Box) -> bool:
        """Then it is no place to stay for good."""
        others = [path for path in self._queued + self.held_up if path.unit is not unit]
        return self._is_crossed(others, box, math.inf)

    def is_in_the_exit(self, unit: Unit) -> bool:
        return not self.has_queued(unit) and self.is_in_a_lane(unit, unit.box)

    def is_pushing_in(self, unit: Unit, end: Box) -> bool:
        """One that is through the gap, and still in a lane, goes on along it."""
        return self.is_in_a_lane(unit, end) and not self.is_in_the_exit(unit)

    def _before(self, unit: Unit, paths: list[Path]) -> list[Path]:
        own = self.paths.get(unit.id)
        return paths if own is None else [path for path in paths if path.turn < own.turn]

    def _is_crossed(self, paths: list[Path], box: Box, ahead: float) -> bool:
        for path in paths:
            self._position.nearby.count_tests(len(path.points))
            if not path.unit.is_engaged and path.is_crossed_by(box, ahead):
                return True
        return False

    def _find_gap(self, path: Path) -> None:
        terrain, kind = self._position.terrain, path.unit.kind
        room = NARROW * 2.0 * path.unit.box.half_width
        for leg in range(1, len(path.points)):
            mark = path.marks[leg - 1]
            while mark < min(path.marks[leg], max(LOOK_AHEAD, path.end)):
                x, y, ux, uy = path.at(mark, leg)
                left = terrain.clear_run(kind, x, y, -uy * room, ux * room)
                if left < 1.0 and left + terrain.clear_run(kind, x, y, uy * room, -ux * room) < 1.0:
                    path.gap, path.end = min(path.gap, mark), mark + BEYOND
                mark += STEP
