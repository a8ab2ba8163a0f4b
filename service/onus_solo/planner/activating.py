"""Who gets the orders, and in what sequence they are carried out.

Orders are reserved for the most urgent plans. Each of those units is then planned afresh on the
board that the earlier ones leave, so every order is legal when its time comes. An order that comes
to less than was planned goes back on offer.
"""

from collections.abc import Iterator

from onus_solo.booklet.bonds import Bond, bonds_of
from onus_solo.booklet.decisions import Activation, PlayedCard, Reason
from onus_solo.booklet.dice import Option
from onus_solo.booklet.orders_left import FORBIDDEN, NO_ORDER, OrdersLeft
from onus_solo.game.legality import make_move
from onus_solo.game.units import Unit
from onus_solo.geometry.sweeps import NEVER, entry
from onus_solo.planner.formation import LEVEL_UD
from onus_solo.planner.forward import KEEPING_LINE
from onus_solo.planner.measuring import Plans
from onus_solo.planner.plan import Phase, Plan, Stay
from onus_solo.planner.planning import Planning
from onus_solo.planner.reasons import why_ordered, why_waiting


def activate(planning: Planning) -> None:
    """Gives the turn its activations, and the reason why each other unit waits."""
    giver, turn, army = OrderGiver(planning), planning.situation.turn, planning.position.ai
    giver.give_orders(army)
    # The first moves may have made room, or a group, for units that had to stay.
    has_changed = turn.activations or planning.queues.held_up
    if has_changed and giver.orders.any_free() and not planning.ruler.budget.cuts_short():
        giver.give_orders([unit for unit in army if giver.may_yet_act(unit)])
    turn.waiting = [(unit, giver.waiting[unit.id]) for unit in army if unit.id in giver.waiting]
    if giver.ai.trace.explains:
        turn.why_waiting = {u.id: why_waiting(giver.plans, u, reason) for u, reason in turn.waiting}
    planning.situation.remember(giver.bonds)


class Candidate:
    """A unit that wants an order, from one of the `suited` cards."""

    def __init__(self, unit: Unit, plan: Plan, suited: int) -> None:
        self.unit = unit
        self.plan = plan
        self.suited = suited
        self.phase: int = int(plan.phase)
        self.depth = 0.0  # behind the front


class OrderGiver:
    def __init__(self, planning: Planning) -> None:
        self.planning = planning
        self.ai = planning.situation.ai
        self.turn = planning.situation.turn
        self.position = planning.position
        self.plans = Plans(planning)
        self.orders = OrdersLeft(self.turn.cards)
        self.waiting: dict[str, Reason] = {}
        self.bonds: list[Bond] = []
        self._weighed_at: dict[str, int] = {}
        self._queue: list[Candidate] = []
        self._chosen: list[Candidate] = []

    def may_yet_act(self, unit: Unit) -> bool:
        reason = self.waiting.get(unit.id)
        is_stale = self._weighed_at[unit.id] != self.position.moves_made
        is_stale = is_stale or len(self.planning.queues.held_up) > 0
        return reason is not None and reason is not FORBIDDEN and is_stale

    def give_orders(self, units: list[Unit]) -> None:
        options: list[Option[Candidate]] = []
        for unit in units:
            for plan, suited in self._servable(unit):
                if not plan.marches:
                    self.planning.marching.discard(unit.id)
                key = (int(plan.urgency), *plan.key)
                options.append(
                    Option(self._candidate(unit, plan, suited), unit.id, key, plan.distance)
                )
                break
        self._queue = self.ai.dice.ranked(options, "activation")
        self._reserve_orders()
        while self._chosen:
            candidate = self._next()
            self.orders.release(candidate.suited)
            if not self._carry_out(candidate):
                self._halt(candidate.unit)
                self._reserve_orders()

    def _halt(self, unit: Unit) -> None:
        """One that stands for want of an order, or for the line's sake, will go on later."""
        reason = self.waiting[unit.id]
        if reason is not NO_ORDER and reason.rule not in (KEEPING_LINE.rule, "logic.go_in"):
            self.planning.marching.discard(unit.id)
            self.planning.queues.hold_up(unit)

    def _servable(self, unit: Unit) -> Iterator[tuple[Plan, int]]:
        """Each plan that some card suits, with those cards. Run out, it leaves the reason."""
        self._weighed_at[unit.id] = self.position.moves_made
        self.waiting[unit.id] = NO_ORDER
        is_denied = False
        for plan in self.plans.of(unit):
            if isinstance(plan, Stay):
                self.waiting[unit.id] = NO_ORDER if is_denied else plan.reason
                return
            suited = self.orders.suited(unit, plan.falls_back)
            if suited:
                yield plan, suited
            elif not self.orders.suited(unit, True):
                return
            # A card that only moves backwards serves no other plan, but is an order all the same.
            is_denied = suited > 0 and not self.orders.free_cards(suited)

    def _candidate(self, unit: Unit, plan: Plan, suited: int) -> Candidate:
        candidate, formation = Candidate(unit, plan, suited), self.plans.formations.get(unit.id)
        if formation is None:
            candidate.depth = self.planning.from_enemy[unit.id] + plan.detour
        else:
            candidate.depth = formation.behind_the_front(unit)
        if Phase.FOLLOWING <= plan.phase <= Phase.AIMING and self._is_in_a_friends_way(unit):
            candidate.phase = int(Phase.MOVING)
        return candidate

    def _is_in_a_friends_way(self, unit: Unit) -> bool:
        for friend in self.position.nearby.around(unit.box, unit.box.radius + 1.0):
            box, slack = friend.box, self.position.numbers.overlap
            dx, dy = box.fx * friend.move, box.fy * friend.move
            if friend.is_ai and friend is not unit and entry(box, dx, dy, unit.box, slack) != NEVER:
                return True
        return False

    def _reserve_orders(self) -> None:
        queue: list[Candidate] = []
        for candidate in self._queue:
            (self._chosen if self.orders.reserve(candidate.suited) else queue).append(candidate)
        self._queue = queue

    def _next(self) -> Candidate:
        """Phase by phase, those in front first; and among those level, the more urgent."""
        first = 0
        for at, other in enumerate(self._chosen):
            best = self._chosen[first]
            if other.phase < best.phase or (
                other.phase == best.phase and other.depth < best.depth - 1e-4
            ):
                first = at
        return self._chosen.pop(first)

    def _carry_out(self, candidate: Candidate) -> bool:
        unit, overrides = candidate.unit, self.ai.overrides
        ruled_out = self.planning.ruled_out[unit.id]
        # A forbid is looked at only as its order comes up, so that it changes nothing before it.
        while (found := self._find(candidate)) is not None:
            plan, activation, card = found
            target = activation.target
            is_new = target is None or target.id not in ruled_out
            if target is not None and is_new and overrides.forbids(unit.id, target.id):
                ruled_out.add(target.id)
                self.ai.trace.refusal("table.forbid", unit.id, target.id)
                self._let_the_cards_stand(card)
            elif not is_new or overrides.forbids(unit.id, ""):
                self.waiting[unit.id] = FORBIDDEN
                self._let_the_cards_stand(card)
                return False
            else:
                self._record(plan, activation, card)
                return True
        if ruled_out and self.waiting[unit.id] is not NO_ORDER:
            self.waiting[unit.id] = FORBIDDEN
        return False

    def _let_the_cards_stand(self, refused: PlayedCard) -> None:
        """The player has seen them: this one is played, and one that was put back stays so."""
        refused.was_refused = True
        for at in self.turn.idle or []:
            card = self.turn.cards[at]
            self.orders.close(card)
            if card.order.effect == "forced_march":
                self.turn.march_bonus = 0.0

    def _find(self, candidate: Candidate) -> tuple[Plan, Activation, PlayedCard] | None:
        for plan, suited in self._servable(candidate.unit):
            if self._gives_way(candidate, plan, suited):
                return None
            for card in self.orders.free_cards(suited):
                activation = plan.find(card.is_backwards_only)
                if activation is not None:
                    return plan, activation, card
                if not card.is_backwards_only:
                    break
        return None

    def _gives_way(self, candidate: Candidate, plan: Plan, suited: int) -> bool:
        """A unit chosen for more than it can now do queues again, with what it can."""
        if plan.urgency <= candidate.plan.urgency:
            return False
        ahead = [other for other in self._queue if other.plan.urgency < plan.urgency]
        if not ahead and plan.phase <= candidate.phase:
            return False
        self._queue.insert(len(ahead), self._candidate(candidate.unit, plan, suited))
        return True

    def _record(self, plan: Plan, activation: Activation, card: PlayedCard) -> None:
        activation.order = card.order.id
        card.units.append(activation.unit)
        self.orders.spend(card)
        if self.ai.trace.explains:
            activation.why = why_ordered(self.plans, activation)
        self.bonds += bonds_of(activation)
        course = activation.course
        has_arrived = course is not None and course.left < LEVEL_UD
        if not plan.marches or activation.action == "face" or has_arrived:
            self.planning.marching.discard(activation.unit.id)
        charged = activation.target if activation.action == "charge" else None
        make_move(self.position, activation.unit, activation.move, charged)
        if course is not None:
            self.planning.queues.note_move(activation.unit)
        if activation.line is not None:
            self.planning.ruler.promised.append(activation.line)
        self.turn.activations.append(activation)
        del self.waiting[activation.unit.id]
