"""level.cards: the cards that `master` could play, and what becomes of the rest of its hand."""

from typing import Final

from onus_solo.booklet import widths
from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.cards import lay_out, take_up_hand
from onus_solo.booklet.decisions import PlayedCard
from onus_solo.booklet.deck import HAND_SIZE
from onus_solo.booklet.effects import can_do_something
from onus_solo.model.cards import Card
from onus_solo.search.weights import WEIGHTS

RULE: Final = "level.cards"
CARDS_A_TURN: Final = 2
USUAL_WIDTH: Final = 0.35  # of a card that is drawn, as a share of the army
USUAL_ARMY: Final = 9  # a smaller one has less need of a wide card
LATER_USE: Final = 0.2  # a card that orders nobody is as good to hold as one this wide


class HeldCards:
    """As for the booklet, a hand that could order nobody is added to by a search."""

    def __init__(self, ai: AiPlayer) -> None:
        self._ai = ai
        self._hand = take_up_hand(ai)
        self._usable: list[PlayedCard] = []
        with ai.trace.weighing_cards():
            self._hand.widest_or_search()
            self.all: list[Card] = list(ai.deck.hand)
            # A state may come with any number of cards in hand.
            for card in sorted(self.all, key=lambda card: -self._width(card))[: HAND_SIZE + 1]:
                order = ai.deck.order_of(card)
                if self._width(card) > 0 or can_do_something(ai, order):
                    self._usable.append(PlayedCard(card, order, RULE, []))
                    lay_out(ai, self._usable[-1])

    def choices(self) -> list[list[PlayedCard]]:
        """Each two that differ, of which the first gives orders. The widest come first.

        Never two for their effects, since each was worked out as if the other were not played.
        """
        choices = {
            (first.order.id, second.order.id): [first, second]
            for at, first in enumerate(self._usable)
            for second in self._usable[at + 1 :]
            if first.capacity > 0
        }
        return list(choices.values()) or [[card] for card in self._usable] or [[]]

    def worth_keeping(self, card: Card) -> float:
        """Against the card that would be drawn in its place."""
        ai, order = self._ai, self._ai.deck.order_of(card)
        if self._hand.has_searched or not ai.rules.keep_hand:
            return 0.0
        if order.effect != "activate":
            width = 0.0 if order.effect == "none" else LATER_USE
        else:
            units = len(widths.applies_to(ai, order))
            width = min(widths.capacity(ai, order), units) / len(ai.position.ai)
        return WEIGHTS.hand * (width - USUAL_WIDTH) * min(len(ai.position.ai) / USUAL_ARMY, 1.0)

    def play(self, cards: list[PlayedCard]) -> None:
        """Where it plays fewer than it may, it discards a poor card for each."""
        deck = self._ai.deck
        for played in cards:
            deck.hand.remove(played.card)
        for card in sorted(deck.hand, key=self.worth_keeping)[: CARDS_A_TURN - len(cards)]:
            if self.worth_keeping(card) < 0.0:
                deck.hand.remove(card)
                deck.discard(card, "discard")
        self._hand.played = cards
        self._hand.tidy_up()

    def _width(self, card: Card) -> int:
        return widths.width(self._ai, self._ai.deck.order_of(card))
