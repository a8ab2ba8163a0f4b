"""Cards are chosen before the stance is rolled, so one may turn out to do nothing."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.cards import FEW_UNITS
from onus_solo.booklet.decisions import Activation, PlayedCard, Turn, Why
from onus_solo.game.moves import FULL
from onus_solo.game.numbers import MARGIN


def is_conditional(card: PlayedCard) -> bool:
    """Forced March and Organized Withdrawal: only the moves show whether they can be used."""
    return card.is_backwards_only or card.order.effect == "forced_march"


def take_back_idle_cards(ai: AiPlayer, turn: Turn) -> None:
    """When the orders are known."""
    if turn.unused is None:
        turn.unused = [
            c.order.id for c in turn.cards if is_conditional(c) and not _is_used(ai, turn, c)
        ]
    put_back(ai, turn, turn.unused)
    spare(
        ai,
        [
            card
            for card in turn.cards
            if not (card.units or card.was_refused or is_conditional(card))
        ],
    )


def put_back(ai: AiPlayer, turn: Turn, unused: list[str]) -> None:
    """orders.unused"""
    for card in [card for card in turn.cards if card.order.id in unused]:
        ai.deck.take_back(card.card, "under")
        ai.trace.add("card", "orders.unused", [card.order.id])
        turn.cards.remove(card)
        for other in turn.cards:
            other.also.append("orders.unused")
            if ai.trace.explains:
                other.why.append(Why("orders.unused", card=card.order))


def spare(ai: AiPlayer, idle: list[PlayedCard]) -> None:
    """logic.spare_card. A narrow card, if kept, would keep a better one out of the hand."""
    for card in idle:
        if ai.rules.logic and card.order.effect == "activate":
            is_narrow = bool(card.order.only) or card.capacity <= FEW_UNITS
            card.fate = "under" if is_narrow else "keep" if ai.rules.keep_hand else "discard"
            card.also.append("logic.spare_card")
            ai.deck.take_back(card.card, card.fate)
            if ai.trace.explains:
                card.why.append(Why("logic.spare_card"))


def _is_used(ai: AiPlayer, turn: Turn, card: PlayedCard) -> bool:
    if card.is_backwards_only:
        return len(card.units) > 0
    return any(_is_lengthened(ai, given) for given in turn.activations)


def _is_lengthened(ai: AiPlayer, given: Activation) -> bool:
    share = 1.0 if given.move.kind == FULL else ai.position.numbers.reduced
    return given.move.distance > given.unit.move * share + MARGIN
