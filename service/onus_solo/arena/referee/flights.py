"""A fleeing unit's run for the AI's table edge."""

from collections.abc import Iterator
from typing import Final

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.referee.fouls import Foul
from onus_solo.arena.ruler import Rect
from onus_solo.model.combat import Run

MOST_VEER: Final = 90.0
HEADINGS: Final = (0.0, 30.0, -30.0, 60.0, -60.0)  # on which it must run, if one is open
STEP: Final = 0.25
# A `distance_ud` has two decimals.
ROUNDING: Final = 0.005 + DOUBT


def flight_fouls(layout: Layout, run: Run) -> Iterator[Foul]:
    piece = layout.pieces.get(run.unit)
    if piece is None or not piece.is_fleeing:
        yield Foul("flight", run.unit, "runs, but is not fleeing")
        return
    flight = _Flight(layout, piece)
    if run.to is UNSET:
        fault = flight.fault_in_leaving(run.distance_ud)
        layout.remove(piece)
    else:
        spot = layout.spot(piece, run.to)
        fault = flight.fault_in_running(spot, run.distance_ud)
        layout.put(piece, spot)
    if fault:
        yield Foul("flight", run.unit, fault)


class _Flight:
    def __init__(self, layout: Layout, piece: Piece) -> None:
        self.layout, self.piece, self.start = layout, piece, piece.rect

    def fault_in_running(self, spot: Rect, said: float) -> str | None:
        layout, start = self.layout, self.start
        far = ruler.centres_apart(start, spot)
        is_straight = abs(spot.x - start.x) <= DOUBT and spot.y >= start.y - DOUBT
        heading = 0.0 if is_straight else ruler.bearing(spot.x - start.x, spot.y - start.y)
        if spot.facing or ruler.off_arc(*start.centre, 0.0, MOST_VEER, spot.centre) > DOUBT:
            return "does not run towards its edge"
        if abs(far - said) > ROUNDING:
            return f"runs {far:.3f}, not {said}"
        if spot.y > layout.depth or layout.within(self.piece, spot, 0):
            return "does not end on a clear spot of the table"
        return self._fault(heading, far)

    def fault_in_leaving(self, far: float) -> str | None:
        if not far:
            return "is gone, though it has a way to run" if self._has_a_way() else None
        leaving = [h for h in HEADINGS if self._at(h, far).y > self.layout.depth - ROUNDING]
        faults = [self._fault(heading, far) for heading in leaving]
        return None if None in faults else next(iter(faults), "is gone, short of its edge")

    def _fault(self, heading: float, far: float) -> str | None:
        stride, slack = self._stride(heading), self.layout.slack
        if patch := self.layout.ground.barring(
            self.piece.unit.kind, self.start, self._at(heading, far)
        ):
            return f"runs through {patch.id}"
        if far < self._stride(heading, at_least=True) - slack:
            return f"runs {far:.3f} UD, and its move takes it {stride:.3f}"
        if far > stride + slack and not self._is_crowded(self._at(heading, stride)):
            return f"runs {far:.3f} UD, though there is room at {stride:.3f}"
        veer = abs(ruler.turn_between(0.0, heading))
        if veer > max(HEADINGS) + 1.0 and (veer < MOST_VEER - 1.0 or self._has_a_way()):
            return "veers too far"
        return "veers, though the way is open" if heading and self._is_open(0.0) else None

    def _at(self, heading: float, far: float) -> Rect:
        dx, dy = ruler.direction(heading)
        return self.start.at(self.start.x + dx * far, self.start.y + dy * far, 0.0)

    def _stride(self, heading: float, *, at_least: bool = False) -> float:
        move = self.piece.unit.move
        return self.layout.ground.run(self.start.centre, heading, move, at_least=at_least)

    def _is_crowded(self, spot: Rect) -> bool:
        room = 2 * self.layout.rules.contact_distance + ROUNDING
        return bool(self.layout.within(self.piece, spot, room))

    def _has_a_way(self) -> bool:
        return any(self._is_open(heading) for heading in HEADINGS)

    def _is_open(self, heading: float) -> bool:
        """Plainly so: the card touches no closed ground on its way to a spot with room."""
        far = self._stride(heading)
        while (end := self._at(heading, far)).y <= self.layout.depth and self._is_crowded(end):
            far += STEP
        sliding, dx, dy = self._at(heading, 0.0), end.x - self.start.x, end.y - self.start.y
        closed = self.layout.ground.closed_to(self.piece.unit.kind)
        return 0 <= end.x <= self.layout.width and not any(
            patch.is_swept(sliding, dx, dy, -ROUNDING) for patch in closed
        )
