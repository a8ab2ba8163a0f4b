"""A piece of terrain as the rules see it, and the footing that it gives."""

from typing import Final

from onus_solo.catalog.terrain import properties_of
from onus_solo.geometry.outline import Vertex
from onus_solo.geometry.region import Region
from onus_solo.model import terrain as wire


class Feature:
    """In UD, and never changed."""

    def __init__(self, sent: wire.Feature, corners: list[Vertex]) -> None:
        properties = properties_of(sent)
        self.sent = sent
        self.region = Region(corners)
        self.move_cost: float = properties.move_cost
        self.closed_to: list[str] = list(properties.closed_to)
        self.blocks_sight: bool = properties.blocks_sight
        self.cover: int = properties.cover
        self.is_high: bool = properties.high_ground
        self.is_ford: bool = sent.kind == "water" and not self.closed_to
        self.tests: int = 1 + len(self.region.stretches)  # what one look at it counts as


class Footing:
    """What the ground that it stands on gives a unit."""

    def __init__(self, cover: int, is_high: bool) -> None:
        self.cover = cover
        self.is_high = is_high
        self.worth: int = cover + int(is_high)


IN_THE_OPEN: Final = Footing(0, False)
