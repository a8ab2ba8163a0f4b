"""Cards are chosen before the stance is rolled, so one may turn out to do nothing."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.cards import FEW_UNITS
from onus_solo.booklet.decisions import Activation, PlayedCard, Turn, Why
from onus_solo.game.moves import FULL
from onus_solo.game.numbers import MARGIN


def is_conditional(card: PlayedCard) -> bool:
    """Forced March and Organized Withdrawal: only the moves show whether they can be used."""
    return card.is_backwards_only or card.order.effect == "forced_march"


def may_be_spared(ai: AiPlayer, card: PlayedCard) -> bool:
    return ai.rules.logic and card.order.effect == "activate"


def take_back_idle_cards(ai: AiPlayer, turn: Turn) -> None:
    """When the orders are known, or `turn.idle` is."""
    if turn.idle is None:
        turn.idle = idle_cards(ai, turn)
    for card in [turn.cards[at] for at in turn.idle]:
        if is_conditional(card):
            _put_back(ai, turn, card)
        else:
            spare(ai, card)


def idle_cards(ai: AiPlayer, turn: Turn) -> list[int]:
    return [at for at, card in enumerate(turn.cards) if _is_idle(ai, turn, card)]


def spare(ai: AiPlayer, card: PlayedCard) -> None:
    """logic.spare_card. A narrow card, if kept, would keep a better one out of the hand."""
    is_narrow = bool(card.order.only) or card.capacity <= FEW_UNITS
    card.fate = "under" if is_narrow else "keep" if ai.rules.keep_hand else "discard"
    if is_narrow and card.rule == "orders.search":  # or it might be all that each search finds
        card.fate = "discard"
    card.also.append("logic.spare_card")
    ai.deck.take_back(card.card, card.fate)
    if ai.trace.explains:
        card.why.append(Why("logic.spare_card"))


def _put_back(ai: AiPlayer, turn: Turn, card: PlayedCard) -> None:
    """orders.unused"""
    ai.deck.take_back(card.card, "under")
    ai.trace.add("card", "orders.unused", [card.order.id])
    turn.cards.remove(card)
    for other in turn.cards:
        other.also.append("orders.unused")
        if ai.trace.explains:
            other.why.append(Why("orders.unused", card=card.order))


def _is_idle(ai: AiPlayer, turn: Turn, card: PlayedCard) -> bool:
    if card.order.effect == "forced_march":
        return not any(is_lengthened(ai, given) for given in turn.activations)
    is_used = len(card.units) > 0 or card.was_refused
    return not is_used and (card.is_backwards_only or may_be_spared(ai, card))


def is_lengthened(ai: AiPlayer, given: Activation) -> bool:
    share = 1.0 if given.move.kind == FULL else ai.position.numbers.reduced
    return (
        ai.position.terrain.cost(given.move.start, given.move.end)
        > given.unit.move * share + MARGIN
    )
