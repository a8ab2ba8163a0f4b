"""The cards on a table as the referee sees them: who touches whom, what fits, who can be shot."""

from collections.abc import Iterator
from math import atan2, degrees, hypot
from typing import Final, Literal

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.arena import ruler
from onus_solo.arena.ground import Ground, edges_of_view
from onus_solo.arena.ruler import Point, Rect
from onus_solo.model.base import Side
from onus_solo.model.board import Board, Place, Unit
from onus_solo.model.rules import Rules
from onus_solo.model.terrain import Location, Objective

# Answers round positions to 0.001 UD. Within this of a threshold, either verdict is accepted.
DOUBT: Final = 0.003
# Less than this is the noise of floats.
HAIR: Final = 1e-9

ShotFault = Literal["shot_engaged", "shot_range", "shot_arc", "shot_sight", "shot_screened"]


class Piece:
    """A unit card on the table. `unit` is its own copy, in which wounds and status are kept."""

    __slots__ = ("id", "rect", "side", "unit")

    def __init__(self, unit: Unit, rect: Rect) -> None:
        self.id, self.side = unit.id, unit.side
        self.unit = unit
        self.rect = rect

    @property
    def attack(self) -> int:
        return self.unit.melee.hit + self.unit.melee.wound

    @property
    def is_steady(self) -> bool:
        return self.unit.status == "steady"

    @property
    def is_fleeing(self) -> bool:
        return self.unit.status == "fleeing"

    @property
    def is_worn(self) -> bool:
        return self.unit.wounds > 0 and self.unit.life - self.unit.wounds <= 3

    @property
    def is_shooter(self) -> bool:
        ranged = self.unit.ranged
        return ranged is not UNSET and (self.unit.skirmisher or not ranged.javelin)


class Layout:
    """A board in UD, on which pieces are moved one at a time.

    A move or a shot is given the benefit of `doubt`. One below zero refuses the borderline cases.
    """

    def __init__(self, board: Board, rules: Rules, doubt: float = DOUBT) -> None:
        self.rules, self.doubt = rules, doubt
        self.slack = rules.distance_tolerance + doubt
        self.width, self.depth, self.per_ud = board.width_ud, board.depth_ud, board.per_ud
        self.pieces = {u.id: Piece(replace(u), self.rect_of(u)) for u in board.units if u.on_table}
        self.lost = [unit for unit in board.units if unit.is_lost]
        self.to_come = {u.id: u for u in board.units if not (u.on_table or u.is_lost)}
        self.objectives = board.objectives or []
        self.ground = Ground(board, rules, doubt)
        self._declared = {
            frozenset((unit.id, engagement.unit))
            for unit in board.units
            for engagement in unit.engaged_with
        }

    def rect_of(self, unit: Unit) -> Rect:
        if unit.at is UNSET:
            raise ValueError(f"{unit.id} has no position")
        per_ud = self.per_ud
        width, depth = self.rules.card_width, self.rules.card_depth
        if unit.size is not UNSET:
            width, depth = unit.size.width / per_ud, unit.size.depth / per_ud
        return Rect(unit.at.x / per_ud, unit.at.y / per_ud, unit.at.facing, width, depth)

    def spot(self, piece: Piece, position: Place) -> Rect:
        per_ud = self.per_ud
        return piece.rect.at(position.x / per_ud, position.y / per_ud, position.facing)

    def put(self, piece: Piece, spot: Rect) -> None:
        piece.rect = spot
        self._declared = {pair for pair in self._declared if piece.id not in pair}

    def remove(self, piece: Piece) -> None:
        self.lost.append(self.pieces.pop(piece.id).unit)

    def bring_on(self, name: str, at: Place) -> Piece:
        unit = replace(self.to_come.pop(name), at=at, arrives=UNSET)
        self.pieces[name] = piece = Piece(unit, self.rect_of(unit))
        return piece

    def beyond(self, objective: Objective, spot: Rect) -> float:
        """How far a card is from touching an objective; below zero if it does."""
        return spot.distance_to(*self.point(objective.at)) - objective.radius / self.per_ud

    def point(self, at: Location) -> Point:
        return at.x / self.per_ud, at.y / self.per_ud

    def side(self, side: Side) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.side == side]

    def enemies(self, piece: Piece) -> list[Piece]:
        return [other for other in self.pieces.values() if other.side != piece.side]

    def distance_to_enemy(self, piece: Piece) -> float:
        return min(ruler.gap(piece.rect, enemy.rect) for enemy in self.enemies(piece))

    def _around(self, piece: Piece, x: float, y: float, radius: float) -> Iterator[Piece]:
        """The other pieces that may reach into a circle."""
        for other in self.pieces.values():
            rect = other.rect
            if hypot(rect.x - x, rect.y - y) <= radius + rect.radius and other is not piece:
                yield other

    def within(self, piece: Piece, spot: Rect, distance: float) -> list[Piece]:
        """The other pieces, of either side, no further than `distance` from a spot."""
        near = self._around(piece, spot.x, spot.y, spot.radius + distance)
        return [other for other in near if ruler.gap(spot, other.rect) <= distance]

    def touches(self, a: Rect, b: Rect, doubt: float) -> bool:
        """Contact. A positive `doubt` takes in the borderline cases, a negative leaves them out."""
        reach = self.rules.contact_distance
        depth = ruler.overlap(a, b)
        if depth < -reach - doubt:
            return False
        return depth > self.rules.overlap_tolerance - doubt or any(
            ruler.edge_shared(card, face, reach + doubt) > reach - doubt
            for card, other in ((a, b), (b, a))
            for face in other.faces()
        )

    def touched_from(self, piece: Piece, spot: Rect, doubt: float = 0.0) -> list[Piece]:
        """The enemies that a piece would be in contact with at a spot."""
        reach = spot.radius + self.rules.contact_distance + DOUBT
        return [
            other
            for other in self._around(piece, spot.x, spot.y, reach)
            if other.side != piece.side and self.touches(spot, other.rect, doubt)
        ]

    def engaged_with(self, piece: Piece, doubt: float = 0.0) -> list[Piece]:
        touched = self.touched_from(piece, piece.rect, doubt)
        if not self._declared:
            return touched
        return [e for e in self.enemies(piece) if e in touched or self.is_declared(piece, e)]

    def is_declared(self, piece: Piece, enemy: Piece) -> bool:
        """Whether the board says that two pieces are engaged, whatever their positions show."""
        return frozenset((piece.id, enemy.id)) in self._declared

    def _overlap_allowed(self, piece: Piece, other: Piece) -> float:
        already = ruler.overlap(piece.rect, other.rect) + max(self.doubt, HAIR)
        return max(self.rules.overlap_tolerance + self.doubt, already)

    def crowded_by(self, piece: Piece, spot: Rect) -> Piece | None:
        """A card that leaves no room at a spot."""
        for other in self._around(piece, spot.x, spot.y, spot.radius):
            if ruler.overlap(spot, other.rect) > self._overlap_allowed(piece, other):
                return other
        return None

    def blocked_by(self, piece: Piece, spot: Rect, target: Piece | None = None) -> Piece | None:
        """A card in the way, if none of the three facings that a piece may slide in gets by."""
        start = piece.rect
        dx, dy = spot.x - start.x, spot.y - start.y
        length = hypot(dx, dy)
        if length <= max(self.doubt, HAIR):
            return None
        near = self._around(piece, start.x + dx / 2, start.y + dy / 2, start.radius + length / 2)
        obstacles = [(o, self._overlap_allowed(piece, o)) for o in near if o is not target]
        for facing in (spot.facing, ruler.bearing(dx, dy), start.facing):
            sliding = start.at(start.x, start.y, facing)
            met = (o for o, depth in obstacles if ruler.slides_into(sliding, dx, dy, o.rect, depth))
            blocker = next(met, None)
            if blocker is None:
                break
        return blocker

    def overhangs(self, rect: Rect) -> tuple[float, float, float, float]:
        across, along = rect.extent(1, 0), rect.extent(0, 1)
        return (
            across - rect.x,
            rect.x + across - self.width,
            along - rect.y,
            rect.y + along - self.depth,
        )

    def hangs_over(self, piece: Piece, spot: Rect) -> bool:
        """Whether the piece would be further over some edge of the table than it is already."""
        return any(
            after > max(before, 0) + self.slack
            for before, after in zip(self.overhangs(piece.rect), self.overhangs(spot), strict=True)
        )

    def centre_is_off(self, spot: Rect) -> bool:
        return min(spot.x, self.width - spot.x, spot.y, self.depth - spot.y) < -self.doubt

    def shot_fault(self, shooter: Piece, target: Piece) -> ShotFault | None:
        """Why a piece cannot shoot an enemy from where it stands."""
        rules, rect, ranged = self.rules, shooter.rect, shooter.unit.ranged
        slack, doubt = self.slack, self.doubt
        if ranged is UNSET or ruler.gap(rect, target.rect) > ranged.long + slack:
            return "shot_range"
        if self.engaged_with(shooter, -doubt) or self.engaged_with(target, -doubt):
            return "shot_engaged"
        eye = rect.eye
        if not ruler.in_arc(eye, rect.facing, rules.shooting_arc, target.rect, slack):
            return "shot_arc"
        x, y = (eye[0] + target.rect.x) / 2, (eye[1] + target.rect.y) / 2
        between = self._around(shooter, x, y, hypot(x - eye[0], y - eye[1]) + target.rect.radius)
        cards = [other.rect for other in between if other is not target]
        arc = rules.shooting_arc + degrees(atan2(slack, target.rect.distance_to(*eye)))
        screens = self.ground.screens(rect, target.rect)
        marks = edges_of_view(screens, target.rect)
        fault: ShotFault = "shot_sight"
        for point in ruler.points_in_sight(rect, arc, target.rect, cards, doubt, marks):
            if not self.ground.is_hidden(eye, point, screens):
                return None
            fault = "shot_screened"
        return fault
