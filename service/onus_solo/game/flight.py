"""base.flight: a fleeing unit runs for its own table edge."""

from typing import Final

from onus_solo.game.moves import FULL, Move, spot
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import is_within

STEP: Final = 0.25


def flee(position: Position, unit: Unit) -> Move:
    """Its `move`, through any cards, and on until there is room or it is off the table."""
    start = unit.box
    facing, towards = (0.0, 1.0) if unit.is_ai else (180.0, -1.0)
    run = unit.move
    while True:
        end = spot(start, start.x, start.y + towards * run, facing)
        if not 0.0 <= end.y <= position.depth:
            unit.is_gone = True
            position.remove(unit)
            return Move(start, end, FULL)
        if _has_room(position, unit, end):
            position.place(unit, end)
            return Move(start, end, FULL)
        run += STEP


def _has_room(position: Position, unit: Unit, end: Box) -> bool:
    room = 2.0 * position.numbers.contact
    for other in position.nearby.around(end, room):
        if other is not unit and is_within(end, other.box, room):
            return False
    return True
