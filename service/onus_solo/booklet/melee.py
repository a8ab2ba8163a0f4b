"""Fighting in melee: the order of the fights, and the AI's event for each."""

from typing import Final

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.bans import excess_armor
from onus_solo.booklet.decisions import EventPick, Melee, Why
from onus_solo.booklet.dice import Option
from onus_solo.booklet.levels import EASY, is_easy
from onus_solo.game.units import Unit
from onus_solo.model.cards import EventCard
from onus_solo.model.requests import TurnedCard

EVENTS_DRAWN: Final = 2


def order_melees(ai: AiPlayer) -> list[Melee]:
    """melee.order: by Attack less the enemy's Armor, then the enemy with more wounds."""
    options: list[Option[Melee]] = []
    for unit in ai.position.ai:
        for contact in unit.contacts:
            enemy = contact.enemy
            margin = -excess_armor(ai.position, unit, enemy, contact.side)
            key = (-margin, -enemy.wounds)
            melee = Melee(unit, enemy, margin)
            if ai.trace.explains:
                armor = unit.attack - margin
                melee.why = [Why("melee", attack=unit.attack, armor=armor, wounds=enemy.wounds)]
            options.append(Option(melee, f"{unit.id}:{enemy.id}", key))
    return ai.dice.ranked(options, "melee.order")


def pick_event(ai: AiPlayer, unit: Unit, enemy: Unit, role: str, kind: str) -> EventPick:
    """event.pick: of two cards, the one that can be used; a die if both can."""
    if is_easy(ai.rules):
        none = EventPick([], "", EASY)
        none.why = [Why("level.easy.event")] if ai.trace.explains else []
        return none
    drawn: list[str] = []
    usable: list[str] = []
    for card in ai.deck.draw_events(EVENTS_DRAWN, [unit.id, enemy.id]):
        event = _event_of(ai, card)
        drawn.append(f"card_{len(drawn) + 1}" if event is None else event.id)
        is_usable = event is not None and can_be_used(event, unit, enemy, role, kind)
        if is_usable if card.usable is UNSET else card.usable:
            usable.append(drawn[-1])
    played = usable[0] if usable else ""
    if len(usable) == EVENTS_DRAWN:
        played = usable[ai.dice.stream(f"event|{unit.id}|{enemy.id}|{role}|{kind}").below(2)]
        ai.trace.add("die", "event.pick", usable, played, unit.id)
    pick = EventPick(drawn, played)
    if ai.trace.explains:
        pick.why = [Why(f"event.{len(usable)}", count=len(drawn))]
    return pick


def _event_of(ai: AiPlayer, card: TurnedCard) -> EventCard | None:
    catalog = ai.deck.catalog
    if card.event is not UNSET:
        return catalog.events[card.event]
    # The player's word on a card is about its real event, not about our pairing.
    if card.order is UNSET or card.usable is not UNSET:
        return None
    paired = catalog.orders[card.order].events
    return catalog.events[paired[0]] if paired else None


def can_be_used(event: EventCard, unit: Unit, enemy: Unit, role: str, kind: str) -> bool:
    return (
        event.role in (UNSET, role)
        and event.combat in (UNSET, kind)
        and (not event.unit_kinds or unit.card.kind in event.unit_kinds)
        and (not event.enemy_kinds or enemy.card.kind in event.enemy_kinds)
        and (event.general is UNSET or (unit if event.general == "own" else enemy).has_general)
    )
