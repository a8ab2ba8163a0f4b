"""A whole turn's orders, improved one unit at a time."""

import math
from typing import Final

from onus_solo.booklet.decisions import PlayedCard, Shot, Turn
from onus_solo.booklet.orders_left import OrdersLeft
from onus_solo.booklet.tasks import ATTACK, GO, HOLD
from onus_solo.game.moves import NONE
from onus_solo.game.position import Position
from onus_solo.game.sight import is_long_range
from onus_solo.game.units import Unit
from onus_solo.search.proposals import Proposal, Proposer
from onus_solo.search.trials import Search, Trial

RUNNERS_UP: Final = 3  # an order may prove to have no place in the sequence
LEAST_GAIN: Final = 0.002


class Draft:
    """It starts as a trial's orders. Each that it adopts is legal, in their sequence.

    `others` are trials of the same cards, whose orders it may borrow.
    """

    def __init__(self, search: Search, trial: Trial, others: list[Trial]) -> None:
        self.search = search
        self.trial = trial
        self.orders = _proposals_of(search, trial)
        self.score = trial.score
        self.given = 0  # how many of the orders have been given, and so must stay as they are
        self._cards: list[PlayedCard] = trial.turn.cards
        self._march_bonus: float = trial.turn.march_bonus
        # general.scenario: what a scenario tells a unit to do binds every level.
        tasks = trial.ai.tasks.settled()
        self._attacks = {name: task for name, task in tasks.items() if task.rule == ATTACK}
        self._settled = {name for name, task in tasks.items() if task.rule in (HOLD, GO)}
        self._ruled_out: set[tuple[str, str]] = set()  # a unit, and a target
        self._booklets = self.orders + [
            each
            for other in others
            for each in _proposals_of(search, other)
            if each.target or each.given.action != "advance"  # those keep with their own friends
        ]
        self._use_of: dict[str, float] = {}  # what each unit's order adds to the score

    def improve(self) -> bool:
        """One pass over the units near the enemy. False if it changed nothing."""
        self._adopt(self.orders, -math.inf)
        before, start = self.score, self.trial.start
        ordered = {order.unit: None for order in self.orders}
        for name in ordered | {unit.id: None for unit in start.ai}:
            if self.is_free(start.by_id[name]):
                self._reconsider(name)
        return self.score > before

    def is_free(self, unit: Unit) -> bool:
        """Whether it weighs other orders for the unit than the booklet's."""
        is_near = self.search.forecast.by_id[unit.id].is_near_the_enemy
        return is_near and not (unit.is_fleeing or unit.id in self._settled)

    def keep_to(self, turn: Turn) -> None:
        """The cards that have been played."""
        self._cards, self._march_bonus = turn.cards, turn.march_bonus

    def note_given(self) -> None:
        self._settled.add(self.orders[self.given].unit)
        self.given += 1

    def rule_out(self, order: Proposal, for_any_target: bool) -> None:
        self.orders.remove(order)
        self._ruled_out.add((order.unit, order.target))
        if for_any_target:
            self._settled.add(order.unit)

    def _reconsider(self, name: str) -> None:
        if not OrdersLeft(self._cards).suited(self.trial.start.by_id[name], True):
            return
        others = [order for order in self.orders if order.unit != name]
        scored = self._weigh(name, others)
        holding = scored[0][0]
        if name in self._attacks:
            scored.pop(0)
        scored.sort(key=lambda pair: -pair[0])
        for score, proposal in scored[:RUNNERS_UP]:
            gain = score - self.score
            if gain < LEAST_GAIN:
                break
            orders = others if proposal is None else self._with(others, proposal, gain)
            if orders is not None and self._adopt(orders, self.score + LEAST_GAIN):
                break
        self._use_of[name] = self.score - holding

    def _weigh(self, name: str, others: list[Proposal]) -> list[tuple[float, Proposal | None]]:
        """Each order that the unit could have beside the others, and first of all none."""
        forecast, position = self.search.forecast, self.search.effort.copy(self.trial.start)
        for order in others:
            order.carry_out(position)
        shots = _shots(position, others)
        unit, earned = position.by_id[name], _earned(others)
        lines = [shot.line for shot in shots]
        proposer = Proposer(position, unit, unit.move + self._march_bonus, lines)
        proposals = proposer.proposals(self.search.eagerness)
        proposals += [each for each in self._booklets if each.unit == name]
        forecast.look_at(position, self.trial.effects, unit)
        scored: list[tuple[float, Proposal | None]] = [(forecast.score(shots) + earned, None)]
        # Those that stand still come first, before the card has been anywhere else.
        for each in sorted(self._allowed(unit, proposals), key=lambda e: e.given.move.kind != NONE):
            each.carry_out(position)
            score = forecast.score(shots + _promised_shot(position, unit, each))
            scored.append((score + earned + each.earns, each))
        return scored

    def _allowed(self, unit: Unit, proposals: list[Proposal]) -> list[Proposal]:
        """Nor does it charge an enemy that it has just got away from."""
        orders = OrdersLeft(self._cards)
        left = [enemy.id for enemy in self.trial.ai.bonds.left_by(unit)]
        return [
            each
            for each in proposals
            if orders.suited(unit, each.falls_back)
            and (unit.id, each.target) not in self._ruled_out
            and not (each.is_charge and each.target in left)
            and self._obeys(each)
        ]

    def _obeys(self, order: Proposal) -> bool:
        """A standing order to attack leaves the choice of how."""
        task = self._attacks.get(order.unit)
        if task is None:
            return True
        named = [order.target] if task.targets is None else [enemy.id for enemy in task.targets]
        return order.given.action in ("charge", "shoot", "advance") and order.target in named

    def _with(self, others: list[Proposal], new: Proposal, gain: float) -> list[Proposal] | None:
        """With no order left for it, the order of least use makes way, if that is less."""
        if fit(self._cards, [*others, new]):
            return [*others, new]
        spares = [order for order in others if order.unit not in self._settled]
        for spare in sorted(spares, key=self._use):
            orders = [*[order for order in others if order is not spare], new]
            if self._use(spare) < gain and fit(self._cards, orders):
                return orders
        return None

    def _use(self, order: Proposal) -> float:
        return self._use_of.get(order.unit, order.earns)

    def _adopt(self, orders: list[Proposal], to_beat: float) -> bool:
        """Those of them that can be carried out, if they score more than `to_beat`."""
        position = self.search.effort.copy(self.trial.start)
        done = self._in_sequence(position, orders)
        shots = _shots(position, done)
        shooting = {shot.unit.id for shot in shots}
        unspoilt = [order for order in done if not order.is_shot or order.unit in shooting]
        if len(unspoilt) < len(done):
            return self._adopt(unspoilt, to_beat)
        kept = [order for order in self.orders if order.unit in self._settled]
        if done[: self.given] != self.orders[: self.given] or any(o not in done for o in kept):
            return False
        self.search.forecast.look_at(position, self.trial.effects, None)
        score = self.search.forecast.score(shots) + _earned(done)
        if score > to_beat:
            self.orders, self.score = done, score
        return score > to_beat

    def _in_sequence(self, position: Position, orders: list[Proposal]) -> list[Proposal]:
        """Carries out the first that is legal, again and again."""
        waiting, done, at = list(orders), list[Proposal](), 0
        while at < len(waiting):
            order = waiting[at]
            if order.is_legal(position, self._march_bonus):
                order.carry_out(position)
                done.append(waiting.pop(at))
                at = 0
            else:
                at += 1
        return done


def fit(cards: list[PlayedCard], orders: list[Proposal]) -> bool:
    """Whether these cards can give them all."""
    left = OrdersLeft(cards)
    return all(left.reserve(left.suited(order.given.unit, order.falls_back)) for order in orders)


def _shots(position: Position, orders: list[Proposal]) -> list[Shot]:
    shots = [order.shot(position) for order in orders if order.is_shot]
    return [shot for shot in shots if shot is not None]


def _promised_shot(position: Position, unit: Unit, order: Proposal) -> list[Shot]:
    line = order.given.line
    if line is None:
        return []
    return [Shot(unit, line, is_long_range(position, unit, unit.box, line.target.box), "")]


def _earned(orders: list[Proposal]) -> float:
    earned = 0.0
    for order in orders:  # `sum` rounds differently from one version of Python to another
        earned += order.earns
    return earned


def _proposals_of(search: Search, trial: Trial) -> list[Proposal]:
    return [Proposal(given, search.earned_by(given)) for given in trial.turn.activations]
