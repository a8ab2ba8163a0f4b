"""How many units a Feet card could activate on this board."""

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.logic import stalemate_rule
from onus_solo.booklet.terms import is_worn
from onus_solo.game.units import Unit
from onus_solo.model.cards import OrderCard


def applies_to(ai: AiPlayer, order: OrderCard) -> list[Unit]:
    """Fleeing units are among them: one may be regrouped before the orders are given."""
    units, only = ai.position.ai, order.only
    if order.effect != "activate":
        return []
    if only == "falling_back":
        return _with_reason_to_fall_back(ai)
    if only == "missiles":
        return [unit for unit in units if unit.missile is not None and not unit.missile.javelin]
    if only is UNSET:
        return units
    return [unit for unit in units if unit.is_mounted == (only == "mounted")]


def capacity(ai: AiPlayer, order: OrderCard) -> int:
    position, activates = ai.position, order.activates
    if order.effect != "activate":
        return 0
    if isinstance(activates, int):
        return activates
    if activates == "half":
        return len(position.ai) // 2
    if activates == "leadership":
        leads = position.ai_general is not None and not position.ai_general.is_fleeing
        return position.board.ai_leadership if leads else ai.rules.leaderless_capacity
    return len(applies_to(ai, order))


def width(ai: AiPlayer, order: OrderCard) -> int:
    """A card that is limited to units held in melee has none, if another card would have some."""
    units = _able(applies_to(ai, order))
    if all(_is_held(unit) for unit in units) and not all(map(_is_held, _able(ai.position.ai))):
        return 0
    return min(capacity(ai, order), len(units))


def width_at_most(ai: AiPlayer, order: OrderCard) -> int:
    """A bound on `width` that needs no ruler, so that the player is not asked in vain."""
    if order.only != "falling_back":
        return width(ai, order)
    return len([unit for unit in _able(ai.position.ai) if is_worn(unit) or unit.has_general])


def units_added(ai: AiPlayer, first: OrderCard | None, second: OrderCard) -> int:
    if first is None:
        return width(ai, second)
    either = {unit.id for unit in _able(applies_to(ai, first) + applies_to(ai, second))}
    return min(width(ai, second), len(either) - width(ai, first))


def orders_every_unit(ai: AiPlayer, order: OrderCard | None) -> bool:
    return order is not None and width(ai, order) == len(_able(ai.position.ai))


def _with_reason_to_fall_back(ai: AiPlayer) -> list[Unit]:
    if stalemate_rule(ai):
        return []
    units, general = ai.facts.worn_and_menaced(), ai.position.ai_general
    if general is None or general.is_fleeing or general in units:
        return units
    return [*units, general] if ai.facts.general_in_danger() else units


def _is_held(unit: Unit) -> bool:
    return unit.is_engaged and not (is_worn(unit) or unit.has_general)


def _able(units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if not unit.is_fleeing]
