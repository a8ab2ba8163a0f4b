"""The AI's hand, the deck and the discards. No card is lost or copied."""

from collections.abc import Callable
from typing import Final

from msgspec import UNSET, UnsetType

from onus_solo.booklet.dice import Dice
from onus_solo.booklet.memo import Memo
from onus_solo.booklet.overrides import Caveat, Overrides, Question
from onus_solo.catalog.cards import Catalog
from onus_solo.model.cards import Card, OrderCard
from onus_solo.model.requests import State, TurnedCard

HAND_SIZE: Final = 3


class Deck:
    """The service's own deck. Cards that the player turns over are fetched out of it."""

    def __init__(
        self, state: State, catalog: Catalog, overrides: Overrides, dice: Dice, memo: Memo
    ) -> None:
        self.catalog = catalog
        self.overrides = overrides
        self.dice = dice
        self.memo = memo
        self.hand: list[Card] = list(state.hand)
        self.discards: list[Card] = list(state.discard)
        self.fates: list[tuple[str, str]] = []
        self._given: list[Card] | UnsetType = state.deck
        self._pile: list[Card] | None = None

    def order_of(self, card: Card) -> OrderCard:
        return self.catalog.orders[card.order]

    def pile(self) -> list[Card]:
        """Top first. Made when first needed, as some decisions draw nothing."""
        if self._pile is None:
            self._pile = self._fresh_pile() if self._given is UNSET else list(self._given)
        return self._pile

    def top_up(self) -> None:
        self.pile()
        while len(self.hand) < HAND_SIZE:
            card = self._draw("hand", HAND_SIZE - len(self.hand))
            if card is None:
                return
            self.hand.append(card)

    def search(self, wanted: Callable[[OrderCard], bool]) -> Card | None:
        """One pass through the deck, and one through the reshuffled discards."""
        found = self._pass(len(self.pile()), wanted)
        if found is None and self.discards:
            count = len(self.discards)
            self._reshuffle()
            found = self._pass(count, wanted)
        return found

    def put_under(self, card: Card) -> None:
        self.fates.append((card.order, "under"))
        self.pile().append(card)

    def discard(self, card: Card, fate: str) -> None:
        self.fates.append((card.order, fate))
        self.discards.append(card)

    def take_back(self, card: Card, fate: str) -> None:
        """A card that was laid out to be played is kept, discarded or put under instead."""
        self.fates.remove((card.order, "play"))
        self.discards.pop(max([at for at, each in enumerate(self.discards) if each is card]))
        if fate == "keep":
            self.hand.append(card)
        elif fate == "under":
            self.put_under(card)
        else:
            self.discard(card, fate)

    def draw_events(self, count: int, combat: list[str]) -> list[TurnedCard]:
        """Turns cards over for their events, and discards them."""
        seen: list[TurnedCard] = []
        cards: list[Card] = []
        for _ in range(count):
            turned = self.overrides.next_card()
            card = None if turned is None else self._fetch(turned)
            if card is None:
                card = self._top()
            if card is None:
                break
            cards.append(card)
            seen.append(
                TurnedCard(order=card.order, event=card.event) if turned is None else turned
            )
        self.discards += cards
        return seen

    def _pass(self, count: int, wanted: Callable[[OrderCard], bool]) -> Card | None:
        for _ in range(count):
            card = self._draw("search", 1)
            if card is None or wanted(self.order_of(card)):
                return card
            self.put_under(card)
        return None

    def _draw(self, purpose: str, count: int) -> Card | None:
        while (turned := self._next_order()) is not None:
            card = self._fetch(turned)
            if card is not None:
                return card
            self.overrides.set_card_aside("no_such_card")
        return self._top()

    def _next_order(self) -> TurnedCard | None:
        while (turned := self.overrides.next_card()) is not None and turned.order is UNSET:
            self.overrides.set_card_aside("card_without_order")
        return turned

    def _fetch(self, turned: TurnedCard) -> Card | None:
        if turned.order is UNSET and turned.event is UNSET:
            return None
        for cards in (self.pile(), self.discards):
            for at, card in enumerate(cards):
                if turned.order == card.order if turned.order else turned.event == card.event:
                    return cards.pop(at)
        return None

    def _top(self) -> Card | None:
        pile = self.pile()
        if not pile and self.discards:
            self._reshuffle()
        return pile.pop(0) if pile else None

    def _reshuffle(self) -> None:
        self.memo.reshuffles += 1
        self.pile()[:0] = self.dice.reshuffle(self.memo.reshuffles).shuffled(self.discards)
        self.discards = []

    def _fresh_pile(self) -> list[Card]:
        """The full deck less the hand and the discards, which learn their events on the way."""
        rest = list(self.catalog.deck)
        unmatched: list[tuple[str, list[Card], int]] = []
        for place, cards in (("hand", self.hand), ("discard", self.discards)):
            for at, card in enumerate(cards):
                if card in rest:
                    rest.remove(card)
                else:
                    unmatched.append((place, cards, at))
        for place, cards, at in unmatched:
            card = cards[at]
            copies = [copy for copy in rest if copy.order == card.order]
            if copies:
                rest.remove(copies[0])
                cards[at] = copies[0] if card.event is UNSET else card
            else:
                caveat = Caveat("extra_copy", f"#/state/{place}/{at}", {"id": card.order})
                self.overrides.caveats.append(caveat)
        return self.dice.stream("deck").shuffled(rest)


class RealDeck(Deck):
    """The deck on the table, shared with the player. The service knows only the hand."""

    def pile(self) -> list[Card]:
        return []

    def search(self, wanted: Callable[[OrderCard], bool]) -> Card | None:
        # Nobody should turn over a whole deck for a card that it cannot hold.
        if not any(wanted(order) for order in self.catalog.orders.values()):
            return None
        return self._pass(len(self.catalog.deck), wanted)

    def draw_events(self, count: int, combat: list[str]) -> list[TurnedCard]:
        seen: list[TurnedCard] = []
        while len(seen) < count:
            turned = self.overrides.next_card()
            if turned is None:
                raise Question("event", "usable", [True, False], count - len(seen), combat)
            seen.append(turned)
        return seen

    def _draw(self, purpose: str, count: int) -> Card | None:
        turned = self._next_order()
        if turned is None or turned.order is UNSET:
            raise Question(purpose, "order", list(self.catalog.orders), count, [])
        return Card(order=turned.order, event=turned.event)
