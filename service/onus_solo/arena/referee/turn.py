"""A whole turn, played out order by order on the referee's own table."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import Final

from msgspec import UNSET

from onus_solo.arena.layout import Layout
from onus_solo.arena.referee import cards, combat
from onus_solo.arena.referee.arrivals import arrival_fouls
from onus_solo.arena.referee.fouls import Foul
from onus_solo.arena.referee.moves import Motion, ban_fouls, face_squared, move_fouls
from onus_solo.arena.referee.outcome import outcome_fouls
from onus_solo.arena.referee.results import result_fouls
from onus_solo.arena.referee.standing_orders import breaks_hold, must_hold
from onus_solo.catalog.cards import catalog_for
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.board import Unit
from onus_solo.model.cards import OrderCard
from onus_solo.model.decisions import Activation
from onus_solo.model.requests import Request

# The logical actions that may lift each ban.
LIFTED_BY: Final = {
    "armor_ban": {"logic.break_stalemate", "logic.end_siege"},
    "group_ban": {"logic.break_stalemate", "logic.end_siege", "logic.go_in"},
}


def check_turn(request: Request, answer: TurnAnswer) -> list[Foul]:
    """Everything illegal in the answer to a request. It does not judge whether a move is wise."""
    return list(_Referee(request, answer).fouls())


class _Referee:
    def __init__(self, request: Request, answer: TurnAnswer) -> None:
        self.request, self.answer = request, answer
        self.layout = Layout(request.board, request.rules)
        self.card_of: dict[str, OrderCard] = {}
        self.bonus = 0.0
        self.holding: set[str] = set()

    def fouls(self) -> Iterator[Foul]:
        layout, answer, turn = self.layout, self.answer, self.request.state.turn
        is_played = answer.outcome is UNSET or bool(answer.activations or answer.waiting)
        if not 0 < layout.rules.turn_limit < turn:
            yield from arrival_fouls(layout, self.request, answer.arrivals or [])
        elif is_played or answer.arrivals:
            yield Foul("outcome", f"turn {turn}", "is played after the last")
        if is_played:
            yield from self._orders()
        yield from outcome_fouls(layout, answer, turn)

    def _orders(self) -> Iterator[Foul]:
        layout, turn = self.layout, self.request.state.turn
        yield from self._listing()
        yield from self._cards()
        self.holding = {piece.id for piece in layout.side("ai") if must_hold(layout, piece, turn)}
        yield from self._forbids()
        yield from self._logic()
        for activation in self.answer.activations:
            yield from self._activation(activation)
        yield from combat.shot_fouls(self.layout, self.answer)
        yield from combat.melee_fouls(self.layout, self.answer)
        yield from result_fouls(self.layout, self.answer)
        yield from self._board()

    def _listing(self) -> Iterator[Foul]:
        answer = self.answer
        listed = Counter([a.unit for a in answer.activations] + [w.unit for w in answer.waiting])
        own = [piece.id for piece in self.layout.side("ai")]
        for unit in dict.fromkeys([*own, *listed]):
            if unit in self.layout.to_come:
                yield Foul("not_arrived", unit, "is listed before it has arrived")
            elif listed[unit] != (unit in own):
                yield Foul("listing", unit, f"is listed {listed[unit]} times")
        charging = Counter((a.unit, a.target) for a in answer.activations if a.action == "charge")
        charges = Counter((charge.unit, charge.target) for charge in answer.charges)
        for unit, target in charging.keys() - charges.keys():
            yield Foul("charge_list", unit, f"charges {target}, but the charge is not listed")
        for unit in {unit for unit, _ in charges} - {unit for unit, _ in charging}:
            yield Foul("charge_list", unit, "is listed as charging, but has no such order")

    def _cards(self) -> Iterator[Foul]:
        known, layout = catalog_for(self.request.rules).orders, self.layout
        for number, order in enumerate(self.answer.orders):
            if order.order not in known or number >= 2:
                yield Foul("card", order.order, "is not in the deck, or is a third card")
        played = [
            (order, known[order.order]) for order in self.answer.orders if order.order in known
        ]
        # Cards are chosen on the board as sent, but a regroup or a heal comes before the moves.
        allowed = [self._allowance(card) for _, card in played]
        for order, card in played:
            yield from cards.apply_effects(layout, order, card)
            if card.effect == "forced_march":
                self.bonus = layout.rules.forced_march_bonus
        activated = {activation.unit for activation in self.answer.activations}
        for (order, card), (most_before, units_before) in zip(played, allowed, strict=True):
            most_after, units_after = self._allowance(card)
            if len(order.units) > min(order.capacity, max(most_before, most_after)):
                yield Foul("capacity", card.id, f"cannot activate {len(order.units)} units")
            for unit in order.units:
                if unit in self.card_of or unit not in activated:
                    yield Foul("listing", unit, "is on two cards, or on one with no activation")
                if unit not in {*units_before, *units_after, *layout.to_come}:
                    yield Foul("not_eligible", unit, f"cannot be activated by {card.id}")
                self.card_of[unit] = card

    def _allowance(self, card: OrderCard) -> tuple[int, set[str]]:
        """How many units a card may activate now, and which."""
        most = cards.capacity(self.layout, card, self.request.board.ai_leadership)
        if self._is_handicapped():
            most = ceil(most / 3)
        return most, {piece.id for piece in self.layout.side("ai") if cards.applies_to(card, piece)}

    def _is_handicapped(self) -> bool:
        """Plainly so. An attack may be a logical action's, which lifts the handicap."""
        stance, units = self.answer.stance, self.request.board.units
        is_forced = stance is not UNSET and self.request.rules.logic and stance.name == "attack"
        is_wounded = any(unit.wounds for unit in units if unit.arrives is UNSET)
        return self.request.rules.level == "easy" and is_wounded and not is_forced

    def _forbids(self) -> Iterator[Foul]:
        answer = self.answer
        activated = {activation.unit for activation in answer.activations}
        charges = {(charge.unit, charge.target) for charge in answer.charges}
        shots = {(shot.unit, shot.target) for shot in answer.shots}
        for forbid in self.request.table.forbid:
            attacks = shots if forbid.shot else shots | charges
            acting = {unit for unit, _ in shots} if forbid.shot else activated
            left_alone = forbid.target is UNSET and forbid.unit in acting
            if left_alone or (forbid.unit, forbid.target) in attacks:
                yield Foul("forbidden", forbid.unit, "is given an order that the player forbade")

    def _logic(self) -> Iterator[Foul]:
        if self.request.rules.logic:
            return
        cited = [(a.unit, a.rule) for a in self.answer.activations]
        cited += [(c.unit, c.rule) for c in self.answer.charges]
        cited += [(w.unit, w.rule) for w in self.answer.waiting]
        for unit, rule in cited:
            if rule.startswith("logic."):
                yield Foul("logic_off", unit, f"cites {rule} with logical actions off")

    def _activation(self, activation: Activation) -> Iterator[Foul]:
        layout = self.layout
        piece, card = layout.pieces.get(activation.unit), self.card_of.get(activation.unit)
        if card is None or card.id != activation.order:
            yield Foul("capacity", activation.unit, f"is not among the units of {activation.order}")
        if piece is None:
            return
        target = None
        if activation.action == "charge":
            target = layout.pieces.get(str(activation.target))
            if target is None or target.side == piece.side:
                yield Foul("charge_list", piece.id, "charges no enemy on the table")
                target = None
        move = Motion(
            piece, layout.spot(piece, activation.to), activation.movement, target, self.bonus
        )
        yield from move_fouls(layout, move)
        yield from self._charge(activation, move)
        slack = layout.slack
        if abs(move.distance - activation.distance_ud) > slack:
            yield move.foul("distance", f"moves {move.distance:.3f}, not {activation.distance_ud}")
        if piece.id in self.holding and breaks_hold(layout, move, activation):
            yield move.foul("hold", "advances against an order to hold")
        forwards = piece.rect.local(move.to.x, move.to.y)[1] > slack
        if card and card.only == "falling_back" and (forwards or target):
            yield move.foul("not_backwards", f"may only move backwards on {card.id}")
        if not move.stays_put():
            layout.put(piece, move.to)

    def _charge(self, activation: Activation, move: Motion) -> Iterator[Foul]:
        if move.target is None:
            return
        charges = [
            charge
            for charge in self.answer.charges
            if (charge.unit, charge.target) == (activation.unit, activation.target)
        ]
        face = face_squared(self.layout, move.to, move.target.rect)
        if face and any(charge.side != face.edge for charge in charges):
            yield move.foul("wrong_side", f"meets the {face.edge}, but the charge says otherwise")
        cited = (activation.rule, *(charge.rule for charge in charges))
        if self.request.rules.level == "master" and activation.rule == "level.order":
            return
        for foul in ban_fouls(self.layout, move, move.target):
            if LIFTED_BY[foul.kind].isdisjoint(cited):
                yield foul

    def _board(self) -> Iterator[Foul]:
        """The included board must be the one that the orders, and then the dice, leave."""
        if self.answer.board is UNSET:
            return
        given = Layout(self.answer.board, self.request.rules).pieces
        for unit in sorted(given.keys() - self.layout.pieces.keys()):
            yield Foul("board", unit, "should be off the table")
        for piece in self.layout.pieces.values():
            shown = given.get(piece.id)
            if shown is None or not Motion(piece, shown.rect, "none").stays_put():
                yield Foul("board", piece.id, "is not where the orders leave it")
            elif _markers(shown.unit) != _markers(piece.unit):
                yield Foul("board", piece.id, "does not have the markers that the turn leaves")


def _markers(unit: Unit) -> tuple[int, str, bool]:
    return unit.wounds, unit.status, unit.general
