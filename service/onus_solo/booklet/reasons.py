"""The facts behind each decision that needs no ruler, for a client that asks `why`."""

from onus_solo.booklet import widths
from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.bans import excess_armor
from onus_solo.booklet.decisions import PlayedCard, Reason, StanceRoll, Turn, Why
from onus_solo.booklet.effects import WOUNDS_TO_HEAL
from onus_solo.booklet.levels import EASY
from onus_solo.booklet.terms import is_worn
from onus_solo.game.position import Position
from onus_solo.game.units import Unit


def why_played(ai: AiPlayer, card: PlayedCard, first: PlayedCard) -> list[Why]:
    was_searched_for = card.rule == "orders.search" or "orders.search" in card.also
    why = [Why("orders.search")] if was_searched_for else []
    if card.rule == "orders.replace":
        why.append(Why("orders.replace"))
    why.append(
        _priority(ai, card.also[0] if card.rule == "orders.replace" else card.rule, card, first)
    )
    if EASY in card.also:
        why.append(Why(EASY, count=widths.capacity(ai, card.order), given=card.capacity))
    return [*why, Why("orders.single")] if "orders.single" in card.also else why


def why_stance(roll: StanceRoll) -> list[Why]:
    bonus = roll.total - roll.rolls[-1]
    faces = [
        Why("face.modified" if bonus else "face.natural", face=face, total=face + bonus)
        for face in roll.rolls
    ]
    why = [Why(f"reroll.{name}", face=faces[at]) for at, name in enumerate(roll.refused)]
    rolled = roll.displaced or roll.rule
    name = "rolled.no_general" if roll.total > 5 and rolled == "stance.attack" else "rolled"
    why.append(Why(name, face=faces[-1], stance=Why(rolled)))
    return [*why, Why(roll.rule)] if roll.displaced else why


def why_modified(position: Position, rule: str) -> Why:
    general = (
        position.ai_general if rule == "modifier.own_general_weak" else position.player_general
    )
    if rule.endswith("_general_weak") and general is not None:
        return _life_of(general)
    if rule == "modifier.cavalry":
        return Why(rule)
    ours, theirs = [[u for u in army if u.is_unbroken] for army in (position.ai, position.player)]
    return Why("unbroken", ours=len(ours), theirs=len(theirs))


def why_too_armored(position: Position, unit: Unit, enemy: Unit, side: int) -> Why:
    armor = unit.attack + excess_armor(position, unit, enemy, side)
    return Why("charge.armor_ban", enemy=enemy, armor=armor, attack=unit.attack)


def why_of_rule(turn: Turn, unit: Unit, reason: Reason) -> list[Why]:
    """What the unit itself, and the cards, show of why a rule applies to it."""
    rule = reason.rule
    why: list[Why] = []
    if unit.is_engaged:
        why.append(Why("in_melee", enemies=[contact.enemy for contact in unit.contacts]))
    if {"move.withdraw", "move.disengage", "logic.save_general"} & {rule, reason.displaced}:
        why.append(_life_of(unit))
    if rule == "move.engaged" and is_worn(unit):
        return [*why, _life_of(unit), Why("armor_holds")]
    if rule == "move.no_order":
        return why + [_no_order_from(card, unit) for card in turn.cards if card.capacity > 0] or [
            Why(rule)
        ]
    return (
        why if rule.startswith("charge.") or rule == "logic.enough" else [*why, Why(f"rule.{rule}")]
    )


def _priority(ai: AiPlayer, rule: str, card: PlayedCard, first: PlayedCard) -> Why:
    army = ai.position.ai
    if rule == "orders.heal":
        return Why(rule, units=[unit for unit in army if unit.wounds >= WOUNDS_TO_HEAL])
    if rule == "orders.rally":
        return Why(rule, units=[unit for unit in army if not unit.is_unbroken])
    if rule == "orders.more_units":
        return Why(rule, card=first.order, count=widths.width(ai, first.order))
    if rule in ("orders.scouts", "orders.fallback"):
        return Why(rule)
    if card is not first:
        return Why("orders.first_turn")
    return Why("orders.widest", count=widths.width(ai, card.order))


def _no_order_from(card: PlayedCard, unit: Unit) -> Why:
    if unit not in card.applies_to or card.is_backwards_only:
        return Why("card.not_for_it", card=card.order)
    if not card.units:
        return Why("card.for_others", card=card.order)
    return Why("card.spent", card=card.order, units=list(card.units))


def _life_of(unit: Unit) -> Why:
    return Why("life", unit=unit, left=unit.life_left, life=unit.life)
