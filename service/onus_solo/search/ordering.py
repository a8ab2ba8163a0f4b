"""A draft becomes the turn: its orders are given on the real position, each with its rule."""

from contextlib import suppress
from typing import Final

from onus_solo.booklet.bans import Bans
from onus_solo.booklet.bonds import Bond, bonds_of
from onus_solo.booklet.decisions import Activation, PlayedCard, Reason, Shot
from onus_solo.booklet.orders_left import FORBIDDEN, NO_ORDER, OrdersLeft
from onus_solo.game.units import Unit
from onus_solo.planner.planning import Planning
from onus_solo.planner.shooters import permitted_shot
from onus_solo.search.drafts import Draft
from onus_solo.search.effort import OutOfEffort
from onus_solo.search.proposals import OWN, Proposal, does_the_same
from onus_solo.search.reasons import explain

HOLDS: Final = "level.hold"
NOT_BINDING: Final = ("charge.", "stance.")
SAME_SPOT: Final = 0.01


def give_drafted_orders(planning: Planning, draft: Draft) -> None:
    ai, turn = planning.situation.ai, planning.situation.turn
    draft.keep_to(turn)
    giver = DraftGiver(planning, draft)
    giver.give_orders()
    planning.ruler.budget.has_cut_short = draft.trial.budget.has_cut_short
    if ai.trace.explains:
        explain(planning, draft, giver.usual)


class DraftGiver:
    """`usual` has the orders that the booklet would give, with the same cards and stance."""

    def __init__(self, planning: Planning, draft: Draft) -> None:
        self.planning = planning
        self.position = planning.position
        self.turn = planning.situation.turn
        self.draft = draft
        self.usual = {given.unit.id: given for given in draft.trial.turn.activations}
        self._usual_waits = {unit.id: reason for unit, reason in draft.trial.turn.waiting}
        self._left = OrdersLeft(self.turn.cards)
        self._forbidden: set[str] = set()

    def give_orders(self) -> None:
        draft, turn, bonds = self.draft, self.turn, list[Bond]()
        while draft.given < len(draft.orders):
            order, *later = draft.orders[draft.given :]
            card = self._card_for(order, later)
            # An order may have needed the room that a forbidden one would have made.
            if card is None or not order.is_legal(self.position, turn.march_bonus):
                draft.orders.remove(order)
            elif self._heeds_a_forbid(order):
                with suppress(OutOfEffort):
                    draft.improve()
            else:
                given = self._activation(order)
                given.order = card.order.id
                card.units.append(given.unit)
                self._left.spend(card)
                bonds += bonds_of(given)
                order.carry_out(self.position)
                turn.activations.append(given)
                draft.note_given()
        shots = [self._shot(order) for order in draft.orders if order.is_shot]
        turn.shots = [shot for shot in shots if shot is not None]
        ordered = {order.unit for order in draft.orders}
        turn.waiting = [(u, self._wait(u)) for u in self.position.ai if u.id not in ordered]
        self.planning.situation.remember(bonds)

    def _card_for(self, order: Proposal, later: list[Proposal]) -> PlayedCard | None:
        """One that leaves the later orders theirs."""
        left = self._left
        own, *others = [left.suited(each.given.unit, each.falls_back) for each in [order, *later]]
        if not left.reserve(own):
            return None
        reserved = [suited for suited in others if left.reserve(suited)]
        left.release(own)
        card = left.free_cards(own)[0]
        for suited in reserved:
            left.release(suited)
        return card

    def _heeds_a_forbid(self, order: Proposal) -> bool:
        """A forbid is looked at only as its order comes up, so that it changes nothing before."""
        ai = self.planning.situation.ai
        if order.target and ai.overrides.forbids(order.unit, order.target):
            self.draft.rule_out(order, False)
            ai.trace.refusal(FORBIDDEN.rule, order.unit, order.target)
        elif ai.overrides.forbids(order.unit, ""):
            self.draft.rule_out(order, True)
        else:
            return False
        self._forbidden.add(order.unit)
        return True

    def _activation(self, order: Proposal) -> Activation:
        drafted, by_id = order.given, self.position.by_id
        unit, target = by_id[order.unit], by_id.get(order.target)
        usual = self.usual.get(order.unit)
        is_usual = usual is not None and _are_alike(usual, drafted)
        reason = usual.reason if usual and is_usual else Reason(OWN.rule, self._usual_rule(unit))
        if order.is_charge and target is not None:
            ban = Bans(self.position, unit, target, drafted.side, unit.box, drafted.move.end).rule
            if ban and ban != reason.displaced:
                reason = Reason(OWN.rule, ban, target)
        given = Activation(unit, drafted.action, drafted.move, target, reason)
        given.side, given.envelops, given.course = drafted.side, drafted.envelops, drafted.course
        given.place, given.is_progress = drafted.place, drafted.is_progress
        return given

    def _shot(self, order: Proposal) -> Shot | None:
        """One that the player rules out goes by the booklet's priorities instead."""
        planning, shot = self.planning, order.shot(self.position)
        overrides = planning.situation.ai.overrides
        if shot is not None and not overrides.forbids_shot(order.unit, order.target):
            return shot
        unit = self.position.by_id[order.unit]
        return permitted_shot(planning, unit, planning.ruler.in_range(unit, 0.0, set()))

    def _wait(self, unit: Unit) -> Reason:
        if unit.id in self._forbidden:
            return FORBIDDEN
        usual = self._usual_waits.get(unit.id)
        if usual is None:
            return Reason(HOLDS, self._usual_rule(unit))
        is_open = unit.is_unbroken and not unit.is_engaged and self.draft.is_free(unit)
        if not (is_open or usual is NO_ORDER or usual.rule.startswith(NOT_BINDING)):
            return usual
        spared = OrdersLeft(
            [card for card in self.draft.trial.cards if card not in self.turn.cards]
        )
        has_a_card = self._left.suited(unit, False) or spared.suited(unit, False)
        return Reason(HOLDS) if has_a_card else NO_ORDER

    def _usual_rule(self, unit: Unit) -> str:
        usual = self.usual.get(unit.id)
        return (self._usual_waits[unit.id] if usual is None else usual.reason).rule


def _are_alike(one: Activation, other: Activation) -> bool:
    return does_the_same(one, other) and one.move.end.distance_to(other.move.end) < SAME_SPOT
