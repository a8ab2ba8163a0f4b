"""An action deck, indexed for play."""

from typing import Final

from msgspec import UNSET

from onus_solo.catalog.files import load
from onus_solo.model.cards import Card, CardSet, OrderCard
from onus_solo.model.rules import Rules


class Catalog:
    """The orders and events that exist, and the full deck that they make."""

    def __init__(self, card_set: CardSet) -> None:
        self.card_set = card_set
        self.orders = {order.id: order for order in card_set.orders}
        self.events = {event.id: event for event in card_set.events}
        self.deck = [_copy(order, n) for order in card_set.orders for n in range(order.copies)]

    def has_numbers(self, event_id: str) -> bool:
        """Whether the deck says what an event does to the dice."""
        event = self.events.get(event_id)
        return event is not None and not (event.own is UNSET and event.enemy is UNSET)


def _copy(order: OrderCard, n: int) -> Card:
    event = order.events[n % len(order.events)] if order.events else UNSET
    return Card(order=order.id, event=event)


BUILT_IN: Final = Catalog(load("cards.toml", CardSet))


def catalog_for(rules: Rules) -> Catalog:
    return BUILT_IN if rules.cards is UNSET else Catalog(rules.cards)
