"""How many units a Feet card could activate on this board."""

from msgspec import UNSET

from onus_solo.field.units import Unit
from onus_solo.model.cards import OrderCard
from onus_solo.solo import facts, logic
from onus_solo.solo.game import Game


def applies_to(game: Game, order: OrderCard) -> list[Unit]:
    """Fleeing units are among them: one may be regrouped before the orders are given."""
    units, only = game.field.ai, order.only
    if order.effect != "activate":
        return []
    if only == "falling_back":
        return _with_reason_to_fall_back(game)
    if only == "missiles":
        return [unit for unit in units if unit.missile is not None and not unit.missile.javelin]
    if only is UNSET:
        return units
    return [unit for unit in units if unit.is_mounted == (only == "mounted")]


def capacity(game: Game, order: OrderCard) -> int:
    field, activates = game.field, order.activates
    if order.effect != "activate":
        return 0
    if isinstance(activates, int):
        return activates
    if activates == "half":
        return len(field.ai) // 2
    if activates == "leadership":
        leads = field.general is not None and not field.general.is_fleeing
        return field.leadership if leads else game.rules.leaderless_capacity
    return len(applies_to(game, order))


def width(game: Game, order: OrderCard) -> int:
    return min(capacity(game, order), len(_able(applies_to(game, order))))


def width_at_most(game: Game, order: OrderCard) -> int:
    """A bound on `width` that needs no ruler, so that the player is not asked in vain."""
    if order.only != "falling_back":
        return width(game, order)
    return len([unit for unit in _able(game.field.ai) if unit.is_worn or unit.has_general])


def units_added(game: Game, first: OrderCard | None, second: OrderCard) -> int:
    if first is None:
        return width(game, second)
    either = {unit.id for unit in _able(applies_to(game, first) + applies_to(game, second))}
    return min(width(game, second), len(either) - width(game, first))


def orders_every_unit(game: Game, order: OrderCard | None) -> bool:
    return order is not None and width(game, order) == len(_able(game.field.ai))


def _with_reason_to_fall_back(game: Game) -> list[Unit]:
    if logic.is_stalemate(game):
        return []
    units, general = facts.worn_and_menaced(game), game.field.general
    if general is None or general.is_fleeing or general in units:
        return units
    return [*units, general] if facts.general_in_danger(game) else units


def _able(units: list[Unit]) -> list[Unit]:
    return [unit for unit in units if not unit.is_fleeing]
