"""A place on the table that a unit may be sent to, in UD."""

from onus_solo.geometry.angles import length
from onus_solo.geometry.box import Box


class Destination:
    """A bare point has no `name`."""

    def __init__(self, x: float, y: float, radius: float, name: str) -> None:
        self.x = x
        self.y = y
        self.radius = radius
        self.name = name

    def distance_from(self, box: Box) -> float:
        """How far a card's centre is from being within it."""
        return max(length(box.x - self.x, box.y - self.y) - self.radius, 0.0)

    def is_touched_by(self, box: Box) -> bool:
        x, y = box.nearest_point(self.x, self.y)
        return length(x - self.x, y - self.y) <= self.radius


class Objective(Destination):
    """`held_by` is the player's word, or empty."""

    def __init__(self, place: Destination, objective_id: str, points: int, held_by: str) -> None:
        super().__init__(place.x, place.y, place.radius, place.name)
        self.id = objective_id
        self.points = points
        self.held_by = held_by
