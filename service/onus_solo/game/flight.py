"""base.flight: a fleeing unit runs for its own table edge."""

from typing import Final

from onus_solo.game.moves import FULL, Move, free_mover, spot, stay
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import direction
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import is_within

STEP: Final = 0.25
VEERS: Final = [0.0, 30.0, -30.0, 60.0, -60.0]  # a list: mypyc miscompiles constant float tuples
SIDEWAYS: Final = [90.0, -90.0]


def flee(position: Position, unit: Unit) -> Move:
    """One that closed ground cuts off is gone too, by a move of `NONE`."""
    for veer in VEERS + SIDEWAYS:
        end = _run(position, unit, veer)
        if end is not None and (veer in VEERS or _has_a_way_on(position, unit, end)):
            move = Move(unit.box, end, FULL)
            break
    else:
        move = stay(unit)
    if move.kind == FULL and 0.0 <= move.end.y <= position.depth:
        position.place(unit, move.end)
    else:
        unit.is_gone = True
        position.remove(unit)
    return move


def _run(position: Position, unit: Unit, veer: float) -> Box | None:
    """Its `move`, through any cards, and on until there is room or it is off the table."""
    mover, start, facing = free_mover(position, unit), unit.box, 0.0 if unit.is_ai else 180.0
    ux, uy = direction(facing + veer)
    run = mover.run(ux, uy, unit.move)
    while True:
        end = spot(start, start.x + ux * run, start.y + uy * run, facing)
        if mover.barrier_to(end) is not None or (veer and not 0.0 <= end.x <= position.width):
            return None
        if not 0.0 <= end.y <= position.depth or _has_room(position, unit, end):
            return end
        run += STEP


def _has_a_way_on(position: Position, unit: Unit, box: Box) -> bool:
    """Or it would run up and down a river bank for ever."""
    for veer in VEERS:
        ux, uy = direction(box.facing + veer)
        if not position.terrain.stops(unit.kind, box, ux * unit.move, uy * unit.move):
            return True
    return False


def _has_room(position: Position, unit: Unit, end: Box) -> bool:
    room = 2.0 * position.numbers.contact
    for other in position.nearby.around(end, room):
        if other is not unit and is_within(end, other.box, room):
            return False
    return True
