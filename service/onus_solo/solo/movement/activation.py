"""Who gets the orders, and in what sequence they are carried out.

The most urgent wishes are booked on the cards. Each booked unit is then planned afresh on the board
that the earlier ones leave, so every order is legal when its time comes. An order that comes to
less than was wished goes back on offer.
"""

from collections.abc import Iterator
from typing import Final

from onus_solo.field.moves import NONE
from onus_solo.field.units import Unit
from onus_solo.geometry.sweeps import NEVER, entry
from onus_solo.solo import breathe
from onus_solo.solo.decisions import Deed, Played, Reason
from onus_solo.solo.dice import Option
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.movement.slots import Slots
from onus_solo.solo.movement.wish import AIMING, MOVING, Stay, Wish
from onus_solo.solo.movement.wishes import Wishes

NO_ORDER: Final = Reason("move.no_order")
FORBIDDEN: Final = Reason("table.forbid")


def activate(situation: Situation) -> tuple[list[Deed], list[tuple[Unit, Reason]]]:
    """The activations, and the reason why each other unit waits."""
    command = Command(situation)
    command.give_orders(situation.field.ai)
    # The first moves may have made room, or a group, for units that had to stay.
    if command.deeds and command.slots.has_room() and not situation.field.is_overworked:
        command.give_orders([unit for unit in situation.field.ai if command.may_yet_act(unit)])
    waiting = command.waiting
    return command.deeds, [
        (unit, waiting[unit.id]) for unit in situation.field.ai if unit.id in waiting
    ]


class Bid:
    """A unit's wish for an order."""

    def __init__(self, unit: Unit, wish: Wish, claim: int) -> None:
        self.unit = unit
        self.wish = wish
        self.claim = claim
        self.phase = wish.phase
        self.depth = 0.0  # behind the front


class Command:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.game = situation.game
        self.field = situation.field
        self.wishes = Wishes(situation)
        self.slots = Slots(self.game.orders)
        self.deeds: list[Deed] = []
        self.waiting: dict[str, Reason] = {}
        self._weighed_at: dict[str, int] = {}
        self._reserve: list[Bid] = []
        self._booked: list[Bid] = []

    def may_yet_act(self, unit: Unit) -> bool:
        reason = self.waiting.get(unit.id)
        is_stale = self._weighed_at[unit.id] != self.field.moves_made
        return reason is not None and reason is not FORBIDDEN and is_stale

    def give_orders(self, units: list[Unit]) -> None:
        bids = [bid for bid in [self._bid(unit) for unit in units] if bid is not None]
        options = [
            Option(b, b.unit.id, (b.wish.urgency, *b.wish.key), b.wish.distance) for b in bids
        ]
        self._reserve = self.game.dice.ranked(options, "activation")
        self._book()
        while self._booked:
            bid = self._next()
            self.slots.release(bid.claim)
            if not self._carry_out(bid):
                self._book()

    def _servable(self, unit: Unit) -> Iterator[tuple[Wish, int]]:
        """The unit's wishes that some card suits, with its claim. Run out, it leaves the reason."""
        breathe()
        self._weighed_at[unit.id] = self.field.moves_made
        self.waiting[unit.id] = NO_ORDER
        is_denied = False
        for wish in self.wishes.of(unit):
            if isinstance(wish, Stay):
                self.waiting[unit.id] = NO_ORDER if is_denied else wish.reason
                return
            claim = self.slots.claim(unit, wish.falls_back)
            if claim:
                yield wish, claim
            elif not self.slots.claim(unit, True):
                return
            # A card that only moves backwards serves no other wish, but is an order all the same.
            is_denied = claim > 0 and not self.slots.offers(claim)

    def _bid(self, unit: Unit) -> Bid | None:
        for wish, claim in self._servable(unit):
            return self._placed(Bid(unit, wish, claim))
        return None

    def _placed(self, bid: Bid) -> Bid:
        unit, line = bid.unit, self.wishes.lines.get(bid.unit.id)
        bid.depth = (
            self.situation.from_enemy[unit.id] if line is None else line.behind_the_front(unit)
        )
        if bid.phase == AIMING and self._is_in_a_friends_way(unit):
            bid.phase = MOVING
        return bid

    def _is_in_a_friends_way(self, unit: Unit) -> bool:
        for friend in self.field.near(unit.box, unit.box.radius + 1.0):
            box, slack = friend.box, self.field.numbers.overlap
            dx, dy = box.fx * friend.move, box.fy * friend.move
            if friend.is_ai and friend is not unit and entry(box, dx, dy, unit.box, slack) != NEVER:
                return True
        return False

    def _book(self) -> None:
        reserve: list[Bid] = []
        for bid in self._reserve:
            (self._booked if self.slots.book(bid.claim) else reserve).append(bid)
        self._reserve = reserve

    def _next(self) -> Bid:
        """Phase by phase, those in front first; and among those level, the more urgent."""
        first = 0
        for at, bid in enumerate(self._booked):
            best = self._booked[first]
            if bid.phase < best.phase or (
                bid.phase == best.phase and bid.depth < best.depth - 1e-4
            ):
                first = at
        return self._booked.pop(first)

    def _carry_out(self, bid: Bid) -> bool:
        unit, table = bid.unit, self.game.table
        ruled_out = self.situation.ruled_out[unit.id]
        # A forbid is looked at only as its order comes up, so that it changes nothing before it.
        while (found := self._plan(bid)) is not None:
            deed, card = found
            target = deed.target
            if (
                target is not None
                and target.id not in ruled_out
                and table.forbids(unit.id, target.id)
            ):
                ruled_out.add(target.id)
                self.game.trace.refusal("table.forbid", unit.id, target.id)
            elif (target is not None and target.id in ruled_out) or table.forbids(unit.id, ""):
                self.waiting[unit.id] = FORBIDDEN
                return False
            else:
                self._record(deed, card)
                return True
        if ruled_out and self.waiting[unit.id] is not NO_ORDER:
            self.waiting[unit.id] = FORBIDDEN
        return False

    def _plan(self, bid: Bid) -> tuple[Deed, Played] | None:
        for wish, claim in self._servable(bid.unit):
            if self._gives_way(bid, wish, claim):
                return None
            for card in self.slots.offers(claim):
                deed = wish.plan(card.is_backwards_only)
                if deed is not None:
                    return deed, card
                if not card.is_backwards_only:
                    break
        return None

    def _gives_way(self, bid: Bid, wish: Wish, claim: int) -> bool:
        """A unit booked for more than it can now do queues again, with what it can."""
        if wish.urgency <= bid.wish.urgency:
            return False
        ahead = [other for other in self._reserve if other.wish.urgency < wish.urgency]
        if not ahead and wish.phase <= bid.phase:
            return False
        self._reserve.insert(len(ahead), self._placed(Bid(bid.unit, wish, claim)))
        return True

    def _record(self, deed: Deed, card: Played) -> None:
        deed.order = card.order.id
        card.units.append(deed.unit)
        self.slots.spend(card)
        if deed.move.kind != NONE:
            self.field.place(deed.unit, deed.move.end)
        if deed.lane is not None:
            self.field.lanes.append(deed.lane)
        self.deeds.append(deed)
        del self.waiting[deed.unit.id]
