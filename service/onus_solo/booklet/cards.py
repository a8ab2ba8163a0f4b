"""Activating units: which one or two order cards the AI plays."""

from collections.abc import Callable
from typing import Final

from onus_solo.booklet import widths
from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import PlayedCard, Turn
from onus_solo.booklet.dice import Option
from onus_solo.booklet.effects import WOUNDS_TO_HEAL, best_claim, can_do_something, decide_effects
from onus_solo.booklet.levels import EASY, is_easy, with_handicap
from onus_solo.booklet.logic import stalemate_rule
from onus_solo.booklet.reasons import why_played
from onus_solo.model.cards import Card, OrderCard

FEW_UNITS: Final = 2


def choose_cards(ai: AiPlayer, turn: Turn) -> None:
    hand = take_up_hand(ai)
    is_single = False
    with ai.trace.weighing_cards():
        if ai.number == 1:
            _first_turn(ai, hand)
        else:
            is_single = not _later_turn(ai, hand)
    if is_single:
        ai.trace.add("refusal", "orders.single", [])
        for played in hand.played:
            played.also.append("orders.single")
    hand.tidy_up()
    for played in hand.played:
        lay_out(ai, played)
        if ai.trace.explains:
            played.why = why_played(ai, played, hand.played[0])
    play_cards(ai, turn, hand.played)


def take_up_hand(ai: AiPlayer) -> "Hand":
    """setup.hand"""
    if ai.number > 1:
        _discard_old_hand(ai)
    ai.deck.top_up()
    ai.trace.add("card", "setup.hand", [card.order for card in ai.deck.hand])
    return Hand(ai)


def lay_out(ai: AiPlayer, played: PlayedCard) -> None:
    """Works out what the card does on this board."""
    orders = widths.capacity(ai, played.order)
    is_handicapped = is_easy(ai.rules) and not stalemate_rule(ai)
    played.capacity = with_handicap(ai.position, orders) if is_handicapped else orders
    if played.capacity < orders:
        played.also.append(EASY)
    played.applies_to = widths.applies_to(ai, played.order)
    decide_effects(ai, played)


def play_cards(ai: AiPlayer, turn: Turn, cards: list[PlayedCard]) -> None:
    is_forced = any(card.order.effect == "forced_march" for card in cards)
    turn.cards, turn.march_bonus = cards, ai.rules.forced_march_bonus if is_forced else 0.0


def _discard_old_hand(ai: AiPlayer) -> None:
    while ai.deck.hand and not ai.rules.keep_hand:
        ai.deck.discard(ai.deck.hand.pop(0), "discard")


def _first_turn(ai: AiPlayer, hand: "Hand") -> None:
    """orders.first_turn: the two widest usable Feet cards, drawing until there are two."""

    def activates(order: OrderCard) -> bool:
        return widths.width(ai, order) > 0

    def is_usable(order: OrderCard) -> bool:
        return activates(order) or (order.icon == "feet" and can_do_something(ai, order))

    while (first := hand.widest()) is None:
        # A card that serves only as the second is kept, if the hand has none like it.
        has_second = hand.any_of("feet", is_usable) is not None
        if not hand.search(activates if has_second else is_usable):
            return
    hand.play(first, "orders.first_turn")
    while (second := hand.widest() or hand.any_of("feet", is_usable)) is None:
        if not hand.search(is_usable):
            return
    hand.play(second, "orders.first_turn")


def _later_turn(ai: AiPlayer, hand: "Hand") -> bool:
    """Whether a priority gave a second card."""
    card = hand.widest_or_search()
    if card is not None:
        hand.play(card, "orders.search" if hand.has_searched else "orders.widest")
    return any(priority(ai, hand) for priority in SECOND_CARD)


def _heal(ai: AiPlayer, hand: "Hand") -> bool:
    is_needed = any(unit.wounds >= WOUNDS_TO_HEAL for unit in ai.position.ai)
    return is_needed and _play_icon(ai, hand, "heart", "orders.heal")


def _rally(ai: AiPlayer, hand: "Hand") -> bool:
    is_needed = any(not unit.is_unbroken for unit in ai.position.ai)
    return is_needed and _play_icon(ai, hand, "flag", "orders.rally")


def _more_units(ai: AiPlayer, hand: "Hand") -> bool:
    first = hand.first()
    is_narrow = first is not None and widths.width(ai, first) <= FEW_UNITS
    return is_narrow and _play_feet(ai, hand, "orders.more_units")


def _scouts(ai: AiPlayer, hand: "Hand") -> bool:
    for card in ai.deck.hand:
        if ai.deck.order_of(card).effect == "scouts":
            hand.play(card, "orders.scouts")
            return True
    return False


def _fallback(ai: AiPlayer, hand: "Hand") -> bool:
    return _play_feet(ai, hand, "orders.fallback")


SECOND_CARD: Final = (_heal, _rally, _more_units, _scouts, _fallback)  # the booklet's order


def _play_icon(ai: AiPlayer, hand: "Hand", icon: str, rule: str) -> bool:
    def is_usable(order: OrderCard) -> bool:
        return order.icon == icon and can_do_something(ai, order)

    usable = [card for card in hand.held(icon) if is_usable(ai.deck.order_of(card))]
    card = hand.best([Option(c, c.order, best_claim(ai, ai.deck.order_of(c))) for c in usable])
    if card is None:
        return hand.replace(icon, is_usable, rule)
    hand.play(card, rule)
    return True


def _play_feet(ai: AiPlayer, hand: "Hand", rule: str) -> bool:
    first = hand.first()
    is_complete = widths.orders_every_unit(ai, first)

    def adds(order: OrderCard) -> int:
        return widths.units_added(ai, first, order)

    def is_usable(order: OrderCard) -> bool:
        if order.effect == "activate":
            return not is_complete and adds(order) > 0
        if order.effect == "forced_march":
            return first is not None
        return order.icon == "feet" and can_do_something(ai, order)

    card = (None if is_complete else hand.most(adds)) or hand.any_of("feet", is_usable)
    if card is None:
        return not is_complete and hand.replace("feet", is_usable, rule)
    hand.play(card, rule)
    return True


class Hand:
    """The AI's cards while it chooses among them."""

    def __init__(self, ai: AiPlayer) -> None:
        self.ai = ai
        self.deck = ai.deck
        self.played: list[PlayedCard] = []
        self.has_searched = False
        self._found: list[Card] = []

    def first(self) -> OrderCard | None:
        return self.played[0].order if self.played else None

    def widest(self) -> Card | None:
        return self.most(lambda order: widths.width(self.ai, order))

    def widest_or_search(self) -> Card | None:
        card = self.widest()
        if card is None and self.search(lambda order: widths.width(self.ai, order) > 0):
            card = self.widest()
        return card

    def most(self, units: Callable[[OrderCard], int]) -> Card | None:
        """The held card that gives the most units, if any gives one."""
        best = 1
        options: list[Option[Card]] = []
        # The card that takes a ruler to judge goes last, and only if it could still win.
        for needs_ruler in (False, True):
            for card in self.held("feet"):
                order = self.deck.order_of(card)
                if (order.only == "falling_back") != needs_ruler:
                    continue
                if widths.width_at_most(self.ai, order) >= best and units(order) >= best:
                    best = units(order)
                    options.append(Option(card, card.order, (-best,)))
        return self.best(options)

    def any_of(self, icon: str, is_usable: Callable[[OrderCard], bool]) -> Card | None:
        cards = [card for card in self.held(icon) if is_usable(self.deck.order_of(card))]
        return self.best([Option(card, card.order, ()) for card in cards])

    def play(self, card: Card, rule: str) -> None:
        self.deck.hand.remove(card)
        also = ["orders.search"] if card in self._found and rule == "orders.first_turn" else []
        self.played.append(PlayedCard(card, self.deck.order_of(card), rule, also))

    def search(self, wanted: Callable[[OrderCard], bool]) -> bool:
        """orders.search: the card found joins the hand."""
        self.has_searched = True
        card = self._draw_until(wanted, "orders.search")
        if card is not None:
            self.deck.hand.append(card)
            self._found.append(card)
        return card is not None

    def replace(self, icon: str, is_usable: Callable[[OrderCard], bool], priority: str) -> bool:
        """orders.replace: a held card of the icon can do nothing, so another is drawn for it."""
        useless = self.any_of(icon, lambda _: True)
        if useless is None:
            return False
        self.deck.hand.remove(useless)
        self.deck.put_under(useless)
        card = self._draw_until(is_usable, "orders.replace")
        if card is not None:
            self.played.append(
                PlayedCard(card, self.deck.order_of(card), "orders.replace", [priority])
            )
        return card is not None

    def tidy_up(self) -> None:
        for played in self.played:
            self.deck.discard(played.card, "play")
        while self.has_searched and self.deck.hand:
            self.deck.put_under(self.deck.hand.pop(0))
        _discard_old_hand(self.ai)

    def _draw_until(self, wanted: Callable[[OrderCard], bool], rule: str) -> Card | None:
        before = len(self.deck.fates)
        card = self.deck.search(wanted)
        misses = [order for order, _ in self.deck.fates[before:]]
        self.ai.trace.add("card", rule, misses, "" if card is None else card.order)
        return card

    def held(self, icon: str) -> list[Card]:
        """One card of each order: two copies are one option."""
        held = {card.order: card for card in reversed(self.deck.hand)}
        return [card for card in held.values() if self.deck.order_of(card).icon == icon]

    def best(self, options: list[Option[Card]]) -> Card | None:
        if not options:
            return None
        return self.ai.dice.best(options, f"card {len(self.played)}", "", "card")
