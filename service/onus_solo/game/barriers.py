"""terrain.closed: the ground that one card may not cross."""

from onus_solo.game.features import Feature
from onus_solo.game.numbers import EPSILON
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import bearing
from onus_solo.geometry.box import Box
from onus_solo.geometry.sweeps import NEVER


class Barriers:
    """For a unit where it now stands. `graze` is how deep its card may cut into them."""

    def __init__(self, position: Position, unit: Unit) -> None:
        self.terrain = terrain = position.terrain
        self.start = start = unit.box
        self.graze = EPSILON
        self.features = terrain.closed_to(unit.kind)
        self._tolerance = position.numbers.overlap + EPSILON
        self._grazed = terrain.under(unit.kind, start, self.graze)
        # Those that it is deep in, and is judged in by its centre alone.
        self.stood_in = terrain.under(unit.kind, start, self._tolerance)

    def in_the_way(self, end: Box) -> Feature | None:
        """One on the end spot; or on the path, in each of the three ways that a card may slide."""
        start = self.start
        dx, dy = end.x - start.x, end.y - start.y
        near: list[Feature] = []
        for feature in self.terrain.along(self.features, start.x, start.y, dx, dy, start.radius):
            if feature in self.stood_in:
                if self._goes_further_in(feature, end):
                    return feature
            elif feature.region.overlaps(end, self._slack(feature)):
                return feature
            else:
                near.append(feature)
        met = self._met(start, dx, dy, near)
        if met is None or self._met(end.at(start.x, start.y), dx, dy, near) is None:
            return None
        pointing = start.placed(start.x, start.y, bearing(dx, dy))
        return None if self._met(pointing, dx, dy, near) is None else met

    def under(self, end: Box) -> Feature | None:
        """One that the card would lie on there, however it got there."""
        return self.terrain.overlapped(self.features, end, self.graze)

    def share_of(self, dx: float, dy: float) -> float:
        """Of a slide, the share after which the card runs into one; or NEVER."""
        start, soonest = self.start, NEVER
        for feature in self.terrain.along(self.features, start.x, start.y, dx, dy, start.radius):
            if feature not in self.stood_in:
                soonest = min(soonest, feature.region.entry(start, dx, dy, self._slack(feature)))
        return soonest

    def _slack(self, feature: Feature) -> float:
        return max(self.graze, self._tolerance) if feature in self._grazed else self.graze

    def _met(self, lying: Box, dx: float, dy: float, near: list[Feature]) -> Feature | None:
        for feature in near:
            if feature.region.entry(lying, dx, dy, self._slack(feature)) != NEVER:
                return feature
        return None

    def _goes_further_in(self, feature: Feature, end: Box) -> bool:
        start, region = self.start, feature.region
        was = region.depth_of(start.x, start.y)
        spans = region.spans(start.x, start.y, end.x - start.x, end.y - start.y)
        if spans and spans[-2] > 0.0:  # its centre enters, having been outside
            return True
        return region.depth_of(end.x, end.y) > was + EPSILON and region.overlaps(end, self.graze)


def stands_in(position: Position, unit: Unit) -> Feature | None:
    """Closed ground that the card lies on, by more than the table's tolerance."""
    if not (position.terrain.has_closed_ground and unit.card.at):
        return None
    under = position.terrain.under(unit.kind, unit.box, position.numbers.overlap + EPSILON)
    return under[0] if under else None
