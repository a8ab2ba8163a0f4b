"""What each unit and objective is worth to its side, by how this battle can be won."""

from onus_solo.booklet.terms import is_shooter
from onus_solo.game.places import Objective
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.game.victory import left_to, lost_by, points
from onus_solo.search.weights import WEIGHTS


class Worth:
    def __init__(self, position: Position, caution: float) -> None:
        everybody = [*position.by_id.values(), *position.lost, *position.to_come]
        self._own = 1.0 + (WEIGHTS.own - 1.0) * caution
        self._rules = position.numbers.rules
        self._points: float = points(everybody) / len(everybody)
        self._might: float = sum([_might(unit) for unit in everybody]) / len(everybody)
        self._ours, self._theirs = self._to_lose(position, True), self._to_lose(position, False)

    def of(self, unit: Unit) -> float:
        worth = self._plain([unit]) * (WEIGHTS.shooter if is_shooter(unit) else 1.0)
        if unit.has_general:
            worth += self._of_general(unit.is_ai)
        other = self._theirs if unit.is_ai else self._ours
        stake = 1.0 + WEIGHTS.stakes * (2.0 * other / (self._ours + self._theirs) - 1.0)
        return worth * stake * (self._own if unit.is_ai else 1.0)

    def of_objective(self, objective: Objective) -> float:
        scored = objective.points
        return WEIGHTS.objective * (scored / self._points if self._points else float(scored > 0))

    def _of_general(self, is_ai: bool) -> float:
        if "general" not in self._rules.victory:
            return WEIGHTS.leader
        return WEIGHTS.general * (WEIGHTS.own_general * self._ours if is_ai else self._theirs)

    def _plain(self, units: list[Unit]) -> float:
        might = sum([_might(unit) for unit in units]) / self._might
        if not self._points:
            return might
        return might + WEIGHTS.by_points * (points(units) / self._points - might)

    def _to_lose(self, position: Position, is_ai: bool) -> float:
        """Before that side has lost, and a unit more."""
        left = self._plain(left_to(position, is_ai))
        if "half_points" in self._rules.victory:
            left = (left - self._plain(lost_by(position, is_ai))) / 2.0
        return max(left, 0.0) + 1.0


def _might(unit: Unit) -> int:
    missile = 0 if unit.missile is None else unit.missile.hit + unit.missile.wound
    return unit.life * (max(unit.attack, missile, 1) + max(unit.armor, 0))
