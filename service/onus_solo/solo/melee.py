"""Fighting in melee: the order of the fights, and the AI's event for each."""

from typing import Final

from msgspec import UNSET

from onus_solo.field.odds import armor
from onus_solo.field.units import Unit
from onus_solo.model.cards import EventCard
from onus_solo.model.requests import TurnedCard
from onus_solo.solo.decisions import Melee, Pick
from onus_solo.solo.dice import Option
from onus_solo.solo.game import Game

EVENTS_DRAWN: Final = 2


def order_melees(game: Game) -> list[Melee]:
    """melee.order: by Attack less the enemy's Armor, then the enemy with more wounds."""
    options: list[Option[Melee]] = []
    for unit in game.field.ai:
        for contact in unit.contacts:
            enemy = contact.enemy
            margin = unit.attack - armor(game.field.numbers, enemy, contact.side)
            key = (-margin, -enemy.wounds)
            options.append(Option(Melee(unit, enemy, margin), f"{unit.id}:{enemy.id}", key))
    return game.dice.ranked(options, "melee.order")


def pick_event(game: Game, unit: Unit, enemy: Unit, role: str, kind: str) -> Pick:
    """event.pick: of two cards, the one that can be used; a die if both can."""
    game.combat = [unit.id, enemy.id]
    drawn: list[str] = []
    usable: list[str] = []
    for card in game.deck.draw_events(EVENTS_DRAWN):
        event = _event_of(game, card)
        drawn.append(f"card_{len(drawn) + 1}" if event is None else event.id)
        can_be_used = event is not None and _can_be_used(event, unit, enemy, role, kind)
        if can_be_used if card.usable is UNSET else card.usable:
            usable.append(drawn[-1])
    if len(usable) < 2:
        return Pick(drawn, usable[0] if usable else "")
    played = usable[game.dice.stream(f"event|{unit.id}|{enemy.id}|{role}|{kind}").below(2)]
    game.trace.add("die", "event.pick", usable, played, unit.id)
    return Pick(drawn, played)


def _event_of(game: Game, card: TurnedCard) -> EventCard | None:
    catalog = game.deck.catalog
    if card.event is not UNSET:
        return catalog.events[card.event]
    # The player's word on a card is about its real event, not about our pairing.
    if card.order is UNSET or card.usable is not UNSET:
        return None
    paired = catalog.orders[card.order].events
    return catalog.events[paired[0]] if paired else None


def _can_be_used(event: EventCard, unit: Unit, enemy: Unit, role: str, kind: str) -> bool:
    return (
        event.role in (UNSET, role)
        and event.combat in (UNSET, kind)
        and (not event.unit_kinds or unit.card.kind in event.unit_kinds)
        and (not event.enemy_kinds or enemy.card.kind in event.enemy_kinds)
        and (event.general is UNSET or (unit if event.general == "own" else enemy).has_general)
    )
