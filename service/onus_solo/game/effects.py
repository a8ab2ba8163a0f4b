"""An order card's effect, marked on the unit that it helps."""

from msgspec import UNSET

from onus_solo.game.moves import turned
from onus_solo.game.position import Position
from onus_solo.model.decisions import Effect


def apply_effect(position: Position, effect: Effect) -> bool:
    """False for one that changes no unit: it takes a roll, or lasts only for the turn."""
    if not effect.applied or effect.unit is UNSET:
        return False
    unit = position.by_id[effect.unit]
    if effect.wounds is not UNSET:
        unit.wounds = effect.wounds
    if effect.no_officer is not UNSET:
        unit.no_officer = effect.no_officer
    if effect.status == "steady":
        unit.is_unbroken, unit.is_fleeing = True, False
    if effect.facing is not UNSET:
        position.turn_round(unit, turned(unit.box, effect.facing))
    if effect.general is True:
        position.move_general(unit)
    return True
