"""The orders that the played cards have left to give, and which units may take them."""

from typing import Final

from onus_solo.booklet.decisions import PlayedCard, Reason
from onus_solo.game.units import Unit

NO_ORDER: Final = Reason("move.no_order")
FORBIDDEN: Final = Reason("table.forbid")


class OrdersLeft:
    """Of two cards at most. `suited` has a bit for each card that could order a unit.

    A unit reserves an order on either of its cards, and takes one only when it acts. So a unit
    that both cards suit never takes the place of one that has only the one, and most units act.
    """

    def __init__(self, played: list[PlayedCard]) -> None:
        cards = [card for card in played if card.capacity > 0]
        restricted = [card for card in cards if card.order.only]
        self._cards = restricted + [card for card in cards if not card.order.only]
        self._units = [{unit.id for unit in card.applies_to} for card in self._cards]
        self._left = [*[card.capacity for card in self._cards], 0, 0]
        self._reserved = [0, 0, 0, 0]

    def suited(self, unit: Unit, falls_back: bool) -> int:
        suited = 0
        for at, card in enumerate(self._cards):
            suits = unit.id in self._units[at] and (falls_back or not card.is_backwards_only)
            if suits and self._left[at] > 0:
                suited |= 1 << at
        return suited

    def reserve(self, suited: int) -> bool:
        self._reserved[suited] += 1
        if suited and self._all_fit():
            return True
        self._reserved[suited] -= 1
        return False

    def release(self, suited: int) -> None:
        self._reserved[suited] -= 1

    def free_cards(self, suited: int) -> list[PlayedCard]:
        """Those that could give this order now, and still leave one for each that is reserved.

        A card that has given no order yet comes first, so that both have their share.
        """
        free: list[PlayedCard] = []
        for at, card in enumerate(self._cards):
            if suited & 1 << at and self.reserve(1 << at):
                self.release(1 << at)
                free.append(card)
        return free[::-1] if len(free) == 2 and free[0].units and not free[1].units else free

    def cards(self, suited: int) -> list[PlayedCard]:
        return [card for at, card in enumerate(self._cards) if suited & 1 << at]

    def spend(self, card: PlayedCard) -> None:
        self._left[self._cards.index(card)] -= 1

    def close(self, card: PlayedCard) -> None:
        """It gives no more orders."""
        if card in self._cards:
            self._left[self._cards.index(card)] = 0

    def any_left(self) -> bool:
        return self.left() > 0

    def left(self) -> int:
        return max(self._left[0], 0) + max(self._left[1], 0)

    def any_free(self) -> bool:
        return sum(self._reserved) < self._left[0] + self._left[1]

    def _all_fit(self) -> bool:
        reserved, left = self._reserved, self._left
        return (
            reserved[1] <= left[0] and reserved[2] <= left[1] and sum(reserved) <= left[0] + left[1]
        )
