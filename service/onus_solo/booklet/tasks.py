"""What the scenario asks of each of the AI's units: its standing order, or an objective."""

from typing import Final

from msgspec import UNSET

from onus_solo.booklet.facts import Facts
from onus_solo.booklet.memo import Memo
from onus_solo.booklet.terms import is_shooter, is_worn
from onus_solo.game.boards import in_ud
from onus_solo.game.objectives import points_held, standing_in
from onus_solo.game.places import Destination, Objective
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.model.board import StandingOrder
from onus_solo.model.terrain import Location

HOLD: Final = "scenario.hold"
GO: Final = "scenario.go"
ATTACK: Final = "scenario.attack"
OBJECTIVE: Final = "scenario.objective"
# A friend that stands on the very point must leave room for another to get there.
NEAR_ENOUGH: Final = 2.0
# In moves: the way round terrain or friends may at first lead away from an objective.
HEAD_START: Final = 2.0


class Task:
    """`targets` is None where any enemy will do."""

    def __init__(self, rule: str, place: Destination | None, targets: list[Unit] | None) -> None:
        self.rule = rule
        self.place = place
        self.targets = targets
        self.is_there = False


class Tasks:
    """Settled once a turn, when they are first asked for."""

    def __init__(self, position: Position, memo: Memo, facts: Facts, turn: int) -> None:
        self._position = position
        self._memo = memo
        self._facts = facts
        self._turn = turn
        self._over: dict[str, int] = {}
        self._sent: dict[str, str] = {}
        self._given: dict[str, Task] | None = None
        self._is_settled = False

    def given(self) -> dict[str, Task]:
        """By unit, before the player is asked who has reached a place."""
        if self._given is None:
            self._given = {}
            for unit in self._position.ai:
                if unit.card.standing_orders:
                    self._take_next_order(self._given, unit, self._orders_over(unit))
            if self._position.objectives:
                self._send_to_objectives(self._given)
        return self._given

    def settled(self) -> dict[str, Task]:
        """It also writes in the memo which points are reached, and who is sent where."""
        tasks = self.given()
        if not self._is_settled:
            for unit in self._in_place(tasks):
                if isinstance(tasks[unit.id].place, Objective):
                    tasks[unit.id].is_there = True
                else:
                    self._take_next_order(tasks, unit, self._over[unit.id] + 1)
            self._remember_points()
            self._memo.remember_sent(self._sent)
            self._is_settled = True
        return tasks

    def is_content(self) -> bool:
        """Whether standing still is what the scenario asks, and so no idling."""
        position, tasks = self._position, self.settled()
        if position.objectives and points_held(position, True) > points_held(position, False):
            return True
        standing = [
            task
            for task in tasks.values()
            if task.targets == [] and (task.is_there or task.place is None)
        ]
        return len(standing) == len(position.ai)

    def _orders_over(self, unit: Unit) -> int:
        """Up to the last point that it has reached. The board shows whether a later one is."""
        over = 0
        for at, way in _ways_of(unit):
            if self._memo.has_reached(way):
                over = at + 1
        return over

    def _remember_points(self) -> None:
        reached: list[str] = []
        for name, over in self._over.items():
            reached += [way for at, way in _ways_of(self._position.by_id[name]) if at < over][-1:]
        self._memo.remember_reached(reached)

    def _in_place(self, tasks: dict[str, Task]) -> list[Unit]:
        position = self._position
        sent = (
            [u for u in position.ai if u.id in tasks and tasks[u.id].place is not None]
            if tasks
            else []
        )
        if position.has_positions:
            return [unit for unit in sent if _is_at(unit, tasks[unit.id].place)]
        reached = self._facts.in_place([unit for unit in sent if unit.is_unbroken])
        return [unit for unit in sent if unit in reached]

    def _take_next_order(self, tasks: dict[str, Task], unit: Unit, over: int) -> None:
        orders = unit.card.standing_orders or []
        tasks.pop(unit.id, None)
        while over < len(orders):
            task = self._task_of(unit, orders[over])
            if task is not None:
                tasks[unit.id] = task
                break
            over += 1
        self._over[unit.id] = over

    def _task_of(self, unit: Unit, order: StandingOrder) -> Task | None:
        """None for an order that is over."""
        position, to = self._position, order.to
        if order.until is not UNSET and self._turn >= order.until:
            return None
        if isinstance(to, str):
            return self._holding(GO, next(each for each in position.objectives if each.id == to))
        if to is not UNSET:
            per_ud = position.board.per_ud
            place = Destination(in_ud(to.x, per_ud), in_ud(to.y, per_ud), NEAR_ENOUGH, "")
            return None if position.has_positions and _is_at(unit, place) else Task(GO, place, None)
        if order.do == "hold":
            return Task(HOLD, None, [])
        if order.targets is UNSET:
            return Task(ATTACK, None, None)
        named = set(order.targets)
        targets = [enemy for enemy in position.player if enemy.id in named and not enemy.is_fleeing]
        are_to_come = any(enemy.id in named for enemy in position.to_come)
        return Task(ATTACK, None, targets) if targets or are_to_come else None

    def _holding(self, rule: str, objective: Objective) -> Task:
        position = self._position
        if position.has_positions:
            return Task(rule, objective, standing_in(position, objective, False))
        return Task(rule, objective, None if objective.held_by == "player" else [])

    def _send_to_objectives(self, tasks: dict[str, Task]) -> None:
        """One to each, the richest first; then a second to each that the player is in."""
        position = self._position
        ranked = sorted([(-each.points, at) for at, each in enumerate(position.objectives)])
        worth = [position.objectives[at] for points, at in ranked if points]
        contested = [each for each in worth if self._holding(OBJECTIVE, each).targets != []]
        spare = max(len(position.ai) // 2, 1)
        for wanted, objectives in ((1, worth), (2, contested)):
            for objective in objectives:
                sent = len([task for task in tasks.values() if task.place is objective])
                unit = self._best_for(objective, tasks) if spare and sent < wanted else None
                if unit is not None:
                    tasks[unit.id] = self._holding(OBJECTIVE, objective)
                    self._sent[unit.id] = objective.id
                    spare -= 1

    def _best_for(self, objective: Objective, tasks: dict[str, Task]) -> Unit | None:
        position = self._position
        keys: list[tuple[bool, bool, bool, float, int]] = []
        for at, unit in enumerate(position.ai):
            if unit.id in tasks or not unit.is_unbroken:
                continue
            if not position.has_positions:
                is_unfit = is_shooter(unit) or is_worn(unit)
                keys.append((True, unit.has_general, is_unfit, float(unit.card.points), at))
                continue
            is_away = not objective.is_touched_by(unit.box)
            if not (is_away and (unit.move == 0.0 or unit.is_engaged)):
                moves = objective.distance_from(unit.box) / max(unit.move, 0.01)
                if self._memo.was_sent(unit.id, objective.id):
                    moves -= HEAD_START
                keys.append((is_away, unit.has_general, is_worn(unit), moves, at))
        return position.ai[min(keys)[4]] if keys else None


def _ways_of(unit: Unit) -> list[tuple[int, str]]:
    """Each order to go to a point, named by the points so far, so that a new order is not over."""
    ways: list[tuple[int, str]] = []
    way = unit.id
    for at, order in enumerate(unit.card.standing_orders or []):
        if isinstance(order.to, Location):
            way += f" {float(order.to.x)},{float(order.to.y)}"
            ways.append((at, way))
    return ways


def _is_at(unit: Unit, place: Destination | None) -> bool:
    return place is not None and place.distance_from(unit.box) == 0.0
