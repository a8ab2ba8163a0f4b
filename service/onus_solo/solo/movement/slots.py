"""The activations that the played cards give, and who may take them."""

from onus_solo.field.units import Unit
from onus_solo.solo.decisions import Played


class Slots:
    """At most two cards. A claim is a bit for each card that a unit could use.

    Claims are only counted until the order is given. So a unit that both cards suit never takes
    the place of one that has only the one, and most units act.
    """

    def __init__(self, orders: list[Played]) -> None:
        cards = [played for played in orders if played.capacity > 0]
        restricted = [played for played in cards if played.order.only]
        self.cards = restricted + [played for played in cards if not played.order.only]
        self._suits = [{unit.id for unit in played.applies_to} for played in self.cards]
        self._room = [*[played.capacity for played in self.cards], 0, 0]
        self._booked = [0, 0, 0, 0]

    def claim(self, unit: Unit, falls_back: bool) -> int:
        claim = 0
        for at, card in enumerate(self.cards):
            suits = unit.id in self._suits[at] and (falls_back or not card.is_backwards_only)
            if suits and self._room[at] > 0:
                claim |= 1 << at
        return claim

    def book(self, claim: int) -> bool:
        self._booked[claim] += 1
        if claim and self._all_fit():
            return True
        self._booked[claim] -= 1
        return False

    def release(self, claim: int) -> None:
        self._booked[claim] -= 1

    def offers(self, claim: int) -> list[Played]:
        """The cards that could be spent on this claim now, and leave room for those booked."""
        offers: list[Played] = []
        for at, card in enumerate(self.cards):
            if claim & 1 << at and self.book(1 << at):
                self.release(1 << at)
                offers.append(card)
        return offers

    def cards_in(self, claim: int) -> list[Played]:
        return [card for at, card in enumerate(self.cards) if claim & 1 << at]

    def spend(self, card: Played) -> None:
        self._room[self.cards.index(card)] -= 1

    def has_room(self) -> bool:
        return sum(self._booked) < self._room[0] + self._room[1]

    def _all_fit(self) -> bool:
        booked, room = self._booked, self._room
        return booked[1] <= room[0] and booked[2] <= room[1] and sum(booked) <= room[0] + room[1]
