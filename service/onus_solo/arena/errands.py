"""What a scenario asks of the AI's units, as far as the measures can tell from the table."""

from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.referee.outcome import holders
from onus_solo.arena.referee.standing_orders import THERE_UD, must_hold
from onus_solo.arena.ruler import Point
from onus_solo.model.terrain import Location, Objective


def places_for(layout: Layout, piece: Piece) -> dict[Point, float]:
    """Each place that it may be sent to, and its radius."""
    points = [order.to for order in piece.unit.standing_orders or []]
    return {layout.point(at): THERE_UD for at in points if isinstance(at, Location)} | {
        layout.point(each.at): each.radius / layout.per_ud for each in _objectives(layout, piece)
    }


def is_at_its_post(layout: Layout, piece: Piece, turn: int, rule: str) -> bool:
    """It is told to hold, or stands in an objective; and its `rule` says that this is why."""
    if rule == "scenario.hold":
        return any(order.do == "hold" for order in piece.unit.standing_orders or [])
    if rule in ("scenario.objective", "scenario.go"):
        return any(layout.beyond(each, piece.rect) <= DOUBT for each in _objectives(layout, piece))
    return must_hold(layout, piece, turn)


def leads_on_objectives(layout: Layout) -> bool:
    lead = 0
    for objective in layout.objectives:
        sides = holders(layout, objective)
        lead += objective.points * (("ai" in sides) - ("player" in sides))
    return lead > 0


def _objectives(layout: Layout, piece: Piece) -> list[Objective]:
    named = [order.to for order in piece.unit.standing_orders or []]
    return [each for each in layout.objectives if each.points or each.id in named]
