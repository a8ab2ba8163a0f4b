"""Where a unit's centre can get to in one move, for a client to draw."""

import math
from typing import Final

from onus_solo.game.moves import free_mover
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import direction
from onus_solo.geometry.box import Box

RAY_DEGREES: Final = 5.0


def reach(position: Position, unit: Unit, is_full: bool) -> list[Box]:
    """The far end of a slide along each ray, without turning: in its arc, or else all round."""
    if unit.is_fleeing or (is_full and unit.is_engaged):
        return []
    mover, start = free_mover(position, unit), unit.box
    spread = position.numbers.arc if is_full else 180.0
    rays = math.ceil(2.0 * spread / RAY_DEGREES)
    ends = [start] if is_full else []
    for ray in range(rays + 1):
        ux, uy = direction(start.facing - spread + 2.0 * spread * ray / rays)
        stride = mover.allowance if is_full else mover.reduced
        run = mover.free_run(ux, uy, mover.run(ux, uy, stride))
        end = start.at(start.x + ux * run, start.y + uy * run)
        # A slide is not stopped by closed ground that the card stands in already.
        ends.append(end if mover.barrier_to(end) is None else start)
    return ends
