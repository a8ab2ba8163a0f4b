"""What each order card does, other than activating units."""

from typing import Final

from msgspec import UNSET, UnsetType

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import PlayedCard, Turn
from onus_solo.booklet.dice import Option
from onus_solo.booklet.terms import is_low_on_life, is_weaker
from onus_solo.game.effects import apply_effect
from onus_solo.game.moves import turned
from onus_solo.game.nearby import by_distance
from onus_solo.game.units import Unit
from onus_solo.model.cards import OrderCard
from onus_solo.model.decisions import Effect

WOUNDS_TO_HEAL: Final = 2


def can_do_something(ai: AiPlayer, order: OrderCard) -> bool:
    return order.effect in ("forced_march", "scouts") or len(_candidates(ai, order)) > 0


def best_claim(ai: AiPlayer, order: OrderCard) -> tuple[int, ...]:
    """Ranks usable Hearts: the one that can heal the unit with the best claim comes first."""
    if order.effect != "heal":
        return (2,)
    return min([option.key for option in _candidates(ai, order)])


def decide_effects(ai: AiPlayer, played: PlayedCard) -> None:
    """Chooses whom the card helps, on the board as sent."""
    order = played.order
    if order.effect in ("forced_march", "scouts"):
        played.effects = [Effect(kind=order.effect, applied=order.effect == "forced_march")]
    elif order.effect == "rally":
        played.effects = _morale_tests(order, [option.item for option in _candidates(ai, order)])
    elif order.effect != "activate":
        played.source = ai.dice.best(_candidates(ai, order), played.rule)
        played.effects = _effects_on(ai, order, played.source)


def apply_effects(ai: AiPlayer, turn: Turn) -> None:
    for card in turn.cards:
        for effect in card.effects:
            if apply_effect(ai.position, effect):
                ai.facts.measure_danger_again()


def _candidates(ai: AiPlayer, order: OrderCard) -> list[Option[Unit]]:
    """The units that the card could be played on, each with its claim to it."""
    units, effect = ai.position.ai, order.effect
    if effect == "heal":
        return [
            Option(u, u.id, (0 if u.has_general and u.wounds >= WOUNDS_TO_HEAL else 1, -u.wounds))
            for u in units
            if _wounds_healed(order, u) > 0
        ]
    if effect == "move_general":
        return [
            Option(u, u.id, (int(is_low_on_life(u)), int(u.is_engaged), -u.attack))
            for u in _new_escorts(ai)
        ]
    if effect == "stampede":
        return [Option(u, u.id, (-ai.facts.stampede_gain(u),)) for u in ai.facts.stampede_units()]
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


def _new_escorts(ai: AiPlayer) -> list[Unit]:
    general = ai.position.ai_general
    if general is None:
        return []
    units = [
        unit
        for unit in ai.position.ai
        if unit is not general and unit.is_unbroken and not is_weaker(unit, general)
    ]
    if ai.rules.logic:
        pointless = [unit for unit in units if not _is_better_escort(unit, general)]
        units = [unit for unit in units if unit not in pointless]
        for unit in pointless:
            ai.trace.refusal("logic.keep_general", general.id, unit.id)
    return ai.facts.near_general(general, units)


def _is_better_escort(unit: Unit, present: Unit) -> bool:
    """logic.keep_general: no worse for him in any way, and better in some."""
    new, old = _worth_as_escort(unit), _worth_as_escort(present)
    return new != old and all(one >= other for one, other in zip(new, old, strict=True))


def _worth_as_escort(unit: Unit) -> list[int]:
    is_sound, is_free = not is_low_on_life(unit), not unit.is_engaged
    return [int(is_sound), int(unit.is_unbroken), int(is_free), unit.attack]


def _facing_the_enemy(ai: AiPlayer, unit: Unit) -> float | UnsetType:
    """A card that has not yet run faces it already."""
    if not unit.card.at:
        return UNSET
    placed = [enemy for enemy in ai.position.player if enemy.card.at]
    if placed:
        nearest = by_distance(unit.box, placed)[0].box
        is_facing = unit.box.ahead(nearest.x, nearest.y) >= 0.0
    else:
        is_facing = unit.box.fy <= 0.0
    return UNSET if is_facing else turned(unit.box, unit.box.facing + 180.0).facing


def _effects_on(ai: AiPlayer, order: OrderCard, unit: Unit) -> list[Effect]:
    kind = order.effect
    if kind == "heal":
        wounds = unit.wounds - _wounds_healed(order, unit)
        return [Effect(kind=kind, unit=unit.id, wounds=wounds, applied=True)]
    if kind == "recover_officer":
        return [Effect(kind=kind, unit=unit.id, no_officer=False, applied=True)]
    if kind == "regroup":
        facing = _facing_the_enemy(ai, unit)
        return [Effect(kind=kind, unit=unit.id, status="steady", facing=facing, applied=True)]
    if kind == "move_general":
        return [Effect(kind=kind, unit=unit.id, general=True, applied=True)]
    scared = sorted([animal.id for animal in ai.facts.scared_by(unit)])
    tests = _morale_tests(order, [ai.position.by_id[name] for name in scared])
    return tests or [Effect(kind=kind, morale=order.morale or 0, applied=False)]


def _morale_tests(order: OrderCard, units: list[Unit]) -> list[Effect]:
    morale = order.morale or 0
    return [Effect(kind=order.effect, unit=unit.id, morale=morale, applied=False) for unit in units]
