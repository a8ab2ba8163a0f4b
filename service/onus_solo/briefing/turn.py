"""A whole turn with no positions: who acts, with which card, and who waits."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.bans import is_banned_all_round
from onus_solo.booklet.bonds import LEFT, Bond
from onus_solo.booklet.decisions import PlayedCard, Reason, Turn
from onus_solo.booklet.dice import Option
from onus_solo.booklet.idling import note_briefing
from onus_solo.booklet.melee import order_melees
from onus_solo.booklet.orders_left import FORBIDDEN, OrdersLeft
from onus_solo.booklet.reasons import why_of_rule, why_too_armored
from onus_solo.booklet.situation import open_turn
from onus_solo.booklet.stance_roll import RiderTest
from onus_solo.booklet.unused import may_be_spared, spare
from onus_solo.briefing.entries import Entry, EntryWriter
from onus_solo.geometry.box import FRONT


def brief_turn(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> list[Entry]:
    """Fills in `turn`, but for its moves and shots. The entries stand for those."""
    ai.keep_to_the_booklet()
    situation = open_turn(ai, turn, can_ride_round)
    orders = OrdersLeft(turn.cards)
    options: list[Option[Entry]] = []
    wanted: list[PlayedCard] = []  # by a forbidden unit too, so that the cards stand
    for unit in ai.position.ai:
        entry = EntryWriter(situation, orders, unit).entry()
        if isinstance(entry, Reason):
            turn.waiting.append((unit, entry))
            continue
        wanted += orders.cards(orders.suited(unit, entry.falls_back))
        if ai.overrides.forbids(unit.id, ""):
            turn.waiting.append((unit, FORBIDDEN))
        else:
            options.append(Option(entry, unit.id, (int(entry.urgency),)))
    entries = ai.dice.ranked(options, "activation")
    _deal_cards(orders, entries)
    leaving = [e.unit for e in entries if e.action == "disengage" and e.is_sure_of_an_order]
    situation.remember([Bond(LEFT, u, contact.enemy) for u in leaving for contact in u.contacts])
    for card in turn.cards:
        if card not in wanted and may_be_spared(ai, card):
            spare(ai, card)
    turn.melees = [melee for melee in order_melees(ai) if melee.unit not in leaving]
    note_briefing(situation, any(entry.action == "shoot" for entry in entries))
    if ai.trace.explains:
        _explain(ai, turn, entries)
    return entries


def _explain(ai: AiPlayer, turn: Turn, entries: list[Entry]) -> None:
    for entry in entries:
        unit, barred = entry.unit, entry.forbidden + entry.flank_only
        entry.why = why_of_rule(turn, unit, entry.reason)
        entry.why += [why_too_armored(ai.position, unit, enemy, FRONT) for enemy in barred]
    for unit, reason in turn.waiting:
        barred = ai.position.player if reason.rule == "charge.armor_ban" else []
        turn.why_waiting[unit.id] = why_of_rule(turn, unit, reason) + [
            why_too_armored(ai.position, unit, enemy, FRONT)
            for enemy in barred
            if is_banned_all_round(ai.position, unit, enemy)
        ]


def _deal_cards(orders: OrdersLeft, entries: list[Entry]) -> None:
    """Each entry's card, were every condition to hold; and the other card, where it suits too."""
    suits = [orders.suited(entry.unit, entry.falls_back) for entry in entries]
    reserved = [orders.reserve(suited) for suited in suits]
    for entry, suited, has_order in zip(entries, suits, reserved, strict=True):
        cards = orders.cards(suited)
        if has_order:
            orders.release(suited)
            card = orders.free_cards(suited)[0]
            orders.spend(card)
            cards = [card, *[other for other in cards if other is not card]]
        entry.orders = [card.order.id for card in cards]
        entry.is_sure_of_an_order = has_order
