"""What each order card does, other than activating units."""

from typing import Final

from msgspec import UNSET

from onus_solo.field.moves import turned
from onus_solo.field.units import Unit
from onus_solo.model.cards import OrderCard
from onus_solo.model.decisions import Effect
from onus_solo.solo import facts
from onus_solo.solo.decisions import Played
from onus_solo.solo.dice import Option
from onus_solo.solo.game import Game

WOUNDS_TO_HEAL: Final = 2


def can_do_something(game: Game, order: OrderCard) -> bool:
    return order.effect in ("forced_march", "scouts") or len(_candidates(game, order)) > 0


def best_claim(game: Game, order: OrderCard) -> tuple[int, ...]:
    """Ranks usable Hearts: the one that can heal the unit with the best claim comes first."""
    if order.effect != "heal":
        return (2,)
    return min([option.key for option in _candidates(game, order)])


def decide_effects(game: Game, played: Played) -> None:
    """Chooses whom the card helps, on the board as sent."""
    order = played.order
    if order.effect in ("forced_march", "scouts"):
        played.effects = [Effect(kind=order.effect, applied=order.effect == "forced_march")]
    elif order.effect == "rally":
        played.effects = _morale_tests(order, [option.item for option in _candidates(game, order)])
    elif order.effect != "activate":
        played.source = game.dice.best(_candidates(game, order), played.rule)
        played.effects = _effects_on(game, order, played.source)


def apply_effects(game: Game) -> None:
    field = game.field
    for played in game.orders:
        for effect in played.effects:
            if effect.applied and effect.unit is not UNSET:
                _apply(game, field.by_id[effect.unit], effect)
                # What was measured on the board as sent may no longer hold.
                if field.has_positions:
                    game.truths.pop("general_in_danger", None)


def _candidates(game: Game, order: OrderCard) -> list[Option[Unit]]:
    """The units that the card could be played on, each with its claim to it."""
    units, effect = game.field.ai, order.effect
    if effect == "heal":
        return [
            Option(u, u.id, (0 if u.has_general and u.wounds >= WOUNDS_TO_HEAL else 1, -u.wounds))
            for u in units
            if _wounds_healed(order, u) > 0
        ]
    if effect == "move_general":
        return [
            Option(u, u.id, (int(u.is_low_on_life), int(u.is_engaged), -u.attack))
            for u in _new_escorts(game)
        ]
    if effect == "stampede":
        return [
            Option(u, u.id, (-facts.stampede_gain(game, u),)) for u in facts.stampede_units(game)
        ]
    return [Option(u, u.id, (0 if u.has_general else 1,)) for u in units if _needs(u, effect)]


def _needs(unit: Unit, effect: str) -> bool:
    if effect == "recover_officer":
        return unit.no_officer
    if effect == "regroup":
        return unit.is_fleeing
    return effect == "rally" and not unit.is_unbroken


def _wounds_healed(order: OrderCard, unit: Unit) -> int:
    if unit.is_engaged:
        return min(unit.wounds, order.heals_engaged or 0)
    return min(unit.wounds, 1 if order.heals is UNSET else order.heals)


def _new_escorts(game: Game) -> list[Unit]:
    general = game.field.general
    if general is None:
        return []
    units = [
        unit
        for unit in game.field.ai
        if unit is not general and unit.is_unbroken and not unit.is_weaker_than(general)
    ]
    return facts.near_general(game, general, units)


def _effects_on(game: Game, order: OrderCard, unit: Unit) -> list[Effect]:
    kind = order.effect
    if kind == "heal":
        wounds = unit.wounds - _wounds_healed(order, unit)
        return [Effect(kind=kind, unit=unit.id, wounds=wounds, applied=True)]
    if kind == "recover_officer":
        return [Effect(kind=kind, unit=unit.id, no_officer=False, applied=True)]
    if kind == "regroup":
        facing = turned(unit.box, unit.box.facing + 180.0).facing if unit.card.at else UNSET
        return [Effect(kind=kind, unit=unit.id, status="steady", facing=facing, applied=True)]
    if kind == "move_general":
        return [Effect(kind=kind, unit=unit.id, general=True, applied=True)]
    scared = sorted([animal.id for animal in facts.scared_by(game, unit)])
    tests = _morale_tests(order, [game.field.by_id[name] for name in scared])
    return tests or [Effect(kind=kind, morale=order.morale or 0, applied=False)]


def _morale_tests(order: OrderCard, units: list[Unit]) -> list[Effect]:
    morale = order.morale or 0
    return [Effect(kind=order.effect, unit=unit.id, morale=morale, applied=False) for unit in units]


def _apply(game: Game, unit: Unit, effect: Effect) -> None:
    field = game.field
    if effect.wounds is not UNSET:
        unit.wounds = effect.wounds
    elif effect.kind == "recover_officer":
        unit.no_officer = False
    elif effect.kind == "regroup":
        unit.is_unbroken, unit.is_fleeing = True, False
        if effect.facing is not UNSET:
            field.turn_round(unit, turned(unit.box, effect.facing))
    elif field.general is not None:
        field.general.has_general, unit.has_general = False, True
        field.general = unit
