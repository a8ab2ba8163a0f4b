"""Whether a request's deck, and the cards that it names, could be those of a game."""

from collections import Counter
from collections.abc import Collection
from typing import Final

from msgspec import UNSET

from onus_solo.catalog.cards import BUILT_IN
from onus_solo.messages import say
from onus_solo.model.base import MAX_CARDS
from onus_solo.model.cards import CardSet
from onus_solo.model.problems import Fault
from onus_solo.model.requests import Request
from onus_solo.reading.faults import listed, quoted, suggestion
from onus_solo.reading.keywords import card_ids, piles
from onus_solo.reading.references import Faults, fault_at, repeats

FEET_EFFECTS: Final = ("activate", "forced_march", "stampede")


def own_deck_faults(cards: CardSet) -> Faults:
    halves = {"order": [o.id for o in cards.orders], "event": [e.id for e in cards.events]}
    for half, ids in halves.items():
        for index, first in repeats(ids):
            key = "deck.same_order" if half == "order" else "deck.same_event"
            detail = say(key, index=first, id=quoted(ids[index]))
            yield fault_at(f"rules/cards/{half}s/{index}/id", detail)
    size = sum(order.copies for order in cards.orders)
    if not 1 <= size <= MAX_CARDS:
        yield fault_at("rules/cards/orders", say("deck.size", count=size, most=MAX_CARDS))
    events = set(halves["event"])
    for index, order in enumerate(cards.orders):
        place = f"rules/cards/orders/{index}"
        if (order.icon == "feet") != (order.effect in FEET_EFFECTS):
            feet = listed(FEET_EFFECTS, "and")
            detail = say(
                "deck.icon", id=quoted(order.id), icon=order.icon, effect=order.effect, effects=feet
            )
            yield fault_at(f"{place}/icon", detail)
        for n, event in enumerate(order.events):
            if event not in events:
                yield unknown_card(f"{place}/events/{n}", "event", event, events)


def unknown_card(place: str, half: str, name: str, known: Collection[str]) -> Fault:
    key = "deck.no_order" if half == "order" else "deck.no_event"
    return fault_at(place, say(key, id=quoted(name)) + suggestion(name, known))


def held_card_faults(request: Request) -> Faults:
    orders, events = card_ids(request.rules)
    state = request.state
    held = len(state.hand) + _deck_size(request) + len(state.discard)
    if held > MAX_CARDS:
        yield fault_at("state", say("deck.held", count=held, most=MAX_CARDS))
    for (part, name), pile in piles(request).items():
        for n, card in enumerate(pile):
            if card.order not in orders and card.order is not UNSET:
                yield unknown_card(f"{part}/{name}/{n}/order", "order", card.order, orders)
            if card.event not in events and card.event is not UNSET:
                yield unknown_card(f"{part}/{name}/{n}/event", "event", card.event, events)


def _deck_size(request: Request) -> int:
    """Left out, the deck is every copy that is neither in the hand nor discarded."""
    state = request.state
    if state.deck is not UNSET:
        return len(state.deck)
    cards = request.rules.cards or BUILT_IN.card_set
    copies = Counter({order.id: order.copies for order in cards.orders})
    if copies.total() > MAX_CARDS:
        return 0  # a fault of its own
    return (copies - Counter(card.order for card in (*state.hand, *state.discard))).total()
