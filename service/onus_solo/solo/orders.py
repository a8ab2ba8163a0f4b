"""Activating units: which one or two order cards the AI plays."""

from collections.abc import Callable
from typing import Final

from onus_solo.model.cards import Card, OrderCard
from onus_solo.solo import widths
from onus_solo.solo.decisions import Played
from onus_solo.solo.dice import Option
from onus_solo.solo.effects import WOUNDS_TO_HEAL, best_claim, can_do_something, decide_effects
from onus_solo.solo.game import Game

FEW_UNITS: Final = 2


def choose_orders(game: Game) -> None:
    deck = game.deck
    if game.turn > 1:
        _discard_old_hand(game)
    deck.top_up()
    game.trace.add("card", "setup.hand", [card.order for card in deck.hand])
    hand = Hand(game)
    if game.turn == 1:
        _first_turn(game, hand)
    else:
        _later_turn(game, hand)
    hand.tidy_up()
    _discard_old_hand(game)
    for played in hand.played:
        played.capacity = widths.capacity(game, played.order)
        played.applies_to = widths.applies_to(game, played.order)
        decide_effects(game, played)
        if played.order.effect == "forced_march":
            game.march_bonus = game.rules.forced_march_bonus
    game.orders = hand.played


def _discard_old_hand(game: Game) -> None:
    while game.deck.hand and not game.rules.keep_hand:
        game.deck.discard(game.deck.hand.pop(0), "discard")


def _first_turn(game: Game, hand: "Hand") -> None:
    """orders.first_turn: the two widest usable Feet cards, drawing until there are two."""

    def activates(order: OrderCard) -> bool:
        return widths.width(game, order) > 0

    def is_usable(order: OrderCard) -> bool:
        return activates(order) or (order.icon == "feet" and can_do_something(game, order))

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


def _later_turn(game: Game, hand: "Hand") -> None:
    card = hand.widest()
    if card is None and hand.search(lambda order: widths.width(game, order) > 0):
        card = hand.widest()
    if card is not None:
        hand.play(card, "orders.search" if hand.has_searched else "orders.widest")
    if not any(priority(game, hand) for priority in SECOND_CARD):
        game.trace.add("refusal", "orders.single", [])
        for played in hand.played:
            played.also.append("orders.single")


def _heal(game: Game, hand: "Hand") -> bool:
    is_needed = any(unit.wounds >= WOUNDS_TO_HEAL for unit in game.field.ai)
    return is_needed and _play_icon(game, hand, "heart", "orders.heal")


def _rally(game: Game, hand: "Hand") -> bool:
    is_needed = any(not unit.is_unbroken for unit in game.field.ai)
    return is_needed and _play_icon(game, hand, "flag", "orders.rally")


def _more_units(game: Game, hand: "Hand") -> bool:
    first = hand.first()
    is_narrow = first is not None and widths.width(game, first) <= FEW_UNITS
    return is_narrow and _play_feet(game, hand, "orders.more_units")


def _scouts(game: Game, hand: "Hand") -> bool:
    for card in game.deck.hand:
        if game.deck.order_of(card).effect == "scouts":
            hand.play(card, "orders.scouts")
            return True
    return False


def _fallback(game: Game, hand: "Hand") -> bool:
    return _play_feet(game, hand, "orders.fallback")


SECOND_CARD: Final = (_heal, _rally, _more_units, _scouts, _fallback)  # the booklet's order


def _play_icon(game: Game, hand: "Hand", icon: str, rule: str) -> bool:
    def is_usable(order: OrderCard) -> bool:
        return order.icon == icon and can_do_something(game, order)

    usable = [card for card in hand.held(icon) if is_usable(game.deck.order_of(card))]
    card = hand.best([Option(c, c.order, best_claim(game, game.deck.order_of(c))) for c in usable])
    if card is None:
        return hand.replace(icon, is_usable, rule)
    hand.play(card, rule)
    return True


def _play_feet(game: Game, hand: "Hand", rule: str) -> bool:
    first = hand.first()
    is_complete = widths.orders_every_unit(game, first)

    def adds(order: OrderCard) -> int:
        return widths.units_added(game, first, order)

    def is_usable(order: OrderCard) -> bool:
        if order.effect == "activate":
            return not is_complete and adds(order) > 0
        if order.effect == "forced_march":
            return first is not None
        return order.icon == "feet" and can_do_something(game, order)

    card = (None if is_complete else hand.most(adds)) or hand.any_of("feet", is_usable)
    if card is None:
        return not is_complete and hand.replace("feet", is_usable, rule)
    hand.play(card, rule)
    return True


class Hand:
    """The AI's cards while it chooses among them."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.deck = game.deck
        self.played: list[Played] = []
        self.has_searched = False
        self._found: list[Card] = []

    def first(self) -> OrderCard | None:
        return self.played[0].order if self.played else None

    def widest(self) -> Card | None:
        return self.most(lambda order: widths.width(self.game, order))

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
                if widths.width_at_most(self.game, order) >= best and units(order) >= best:
                    best = units(order)
                    options.append(Option(card, card.order, (-best,)))
        return self.best(options)

    def any_of(self, icon: str, is_usable: Callable[[OrderCard], bool]) -> Card | None:
        cards = [card for card in self.held(icon) if is_usable(self.deck.order_of(card))]
        return self.best([Option(card, card.order, ()) for card in cards])

    def play(self, card: Card, rule: str) -> None:
        self.deck.hand.remove(card)
        also = ["orders.search"] if card in self._found and rule == "orders.first_turn" else []
        self.played.append(Played(card, self.deck.order_of(card), rule, also))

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
            self.played.append(Played(card, self.deck.order_of(card), "orders.replace", [priority]))
        return card is not None

    def tidy_up(self) -> None:
        for played in self.played:
            self.deck.discard(played.card, "play")
        while self.has_searched and self.deck.hand:
            self.deck.put_under(self.deck.hand.pop(0))

    def _draw_until(self, wanted: Callable[[OrderCard], bool], rule: str) -> Card | None:
        before = len(self.deck.fates)
        card = self.deck.search(wanted)
        misses = [order for order, _ in self.deck.fates[before:]]
        self.game.trace.add("card", rule, misses, "" if card is None else card.order)
        return card

    def held(self, icon: str) -> list[Card]:
        """One card of each order: two copies are one option."""
        held = {card.order: card for card in reversed(self.deck.hand)}
        return [card for card in held.values() if self.deck.order_of(card).icon == icon]

    def best(self, options: list[Option[Card]]) -> Card | None:
        if not options:
            return None
        return self.game.dice.best(options, f"card {len(self.played)}", "", "card")
