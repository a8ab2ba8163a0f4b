"""The questions that the rules put to the table.

Each is settled by the player's word if there is one, else by what the list of units makes obvious,
else by measuring. With no positions to measure, the player is asked.
"""

from collections.abc import Callable

from onus_solo.booklet.overrides import Overrides, Question
from onus_solo.booklet.terms import is_in_danger, is_worn
from onus_solo.booklet.trace import Trace
from onus_solo.game import menace
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.gaps import is_within


class Facts:
    """Each is settled once, so that the rules of one turn agree."""

    def __init__(self, position: Position, overrides: Overrides, trace: Trace) -> None:
        self._position = position
        self._overrides = overrides
        self._trace = trace
        self._truths: dict[str, bool] = {}
        self._lists: dict[str, list[Unit]] = {}
        self._asked: dict[str, list[Unit]] = {}
        self._presumed: dict[str, bool] = {}

    def presume(self, name: str, value: bool) -> None:
        """What follows from another answer, so that it is not asked. For a list: all, or none."""
        self._presumed[name] = value

    def general_in_danger(self) -> bool:
        position, general = self._position, self._position.ai_general
        if general is None:
            return False
        is_open = _has_free_unbroken(position.player) and not general.is_engaged
        obvious = None if is_open else general.is_engaged
        return self.truth("general_in_danger", obvious, lambda: is_in_danger(position, general))

    def is_known_in_danger(self) -> bool:
        """Never asks: for a rule that a briefing can state both ways."""
        general = self._position.ai_general
        is_known = self._knows_of_danger() or (general is not None and general.is_engaged)
        return is_known and self.general_in_danger()

    def may_be_in_danger(self) -> bool:
        """Never asks either: true unless the General is known to be safe."""
        if self._knows_of_danger():
            return self.general_in_danger()
        return self._position.ai_general is not None

    def measure_danger_again(self) -> None:
        if self._position.has_positions:
            self._truths.pop("general_in_danger", None)

    def cavalry_advantage(self) -> bool:
        """More unbroken mounted units than the player that are engaged, or could attack."""
        position = self._position
        ours, theirs = _unbroken_mounted(position.ai), _unbroken_mounted(position.player)
        obvious = None
        if len(ours) <= len([unit for unit in theirs if unit.is_engaged]):
            obvious = False
        elif len([unit for unit in ours if unit.is_engaged]) > len(theirs):
            obvious = True

        return self.truth(
            "cavalry_advantage", obvious, lambda: menace.have_more_able(position, ours, theirs)
        )

    def worn_and_menaced(self) -> list[Unit]:
        position = self._position
        worn = [unit for unit in position.ai if is_worn(unit) and not unit.is_fleeing]
        held = [unit for unit in worn if menace.is_held_by_unbroken(unit)]
        unsure = [unit for unit in worn if unit not in held]
        if not _has_free_unbroken(position.player):
            return held
        return held + self._which("menaced_units", unsure, lambda u: menace.is_menaced(position, u))

    def is_menaced(self, unit: Unit, among: list[Unit] | None = None) -> bool:
        """For a worn unit about to act, on the board as it now stands."""
        told = self._overrides.fact("menaced_units")
        if told is not None and isinstance(told.value, list):
            return unit.id in told.value
        return menace.is_menaced(self._position, unit, among)

    def near_general(self, general: Unit, units: list[Unit]) -> list[Unit]:
        numbers = self._position.numbers
        reach = numbers.rules.general_reach + numbers.tolerance
        return self._which(
            "units_near_general", units, lambda unit: is_within(general.box, unit.box, reach)
        )

    def in_place(self, units: list[Unit]) -> list[Unit]:
        """With no positions: those that have reached the place that they were sent to."""
        return self._which("units_in_place", units, lambda unit: False)

    def presume_in_place(self, units: list[Unit]) -> None:
        self._lists["units_in_place"] = units

    def stampede_units(self) -> list[Unit]:
        """The units from which a stampede would catch more enemy than friendly animals."""
        position = self._position
        if not any(_is_animal(enemy) for enemy in position.player):
            return []
        units = [unit for unit in position.ai if not unit.is_fleeing]
        return self._which("stampede_units", units, lambda unit: self.stampede_gain(unit) > 0)

    def stampede_gain(self, unit: Unit) -> int:
        return sum([-1 if animal.is_ai else 1 for animal in self.scared_by(unit)])

    def scared_by(self, unit: Unit) -> list[Unit]:
        position = self._position
        if not position.has_positions:
            return []
        reach = position.numbers.rules.stampede_range + position.numbers.tolerance
        return [
            other
            for other in position.nearby.around(unit.box, reach)
            if other is not unit and _is_animal(other) and is_within(unit.box, other.box, reach)
        ]

    def known_of(self, name: str) -> list[tuple[Unit, bool]]:
        """For a question about several units: each that it has been put for, with the answer."""
        return [(unit, unit in self._lists[name]) for unit in self._asked.get(name, [])]

    def told(self, name: str) -> bool | None:
        fact = self._overrides.fact(name)
        return None if fact is None else fact.value is True

    def truth(self, name: str, obvious: bool | None, measure: Callable[[], bool]) -> bool:
        if name not in self._truths:
            value = self.told(name)
            if value is None:
                value = obvious
            if value is None:
                value = self._presumed.get(name)
            if value is None:
                if not self._position.has_positions:
                    raise Question(name, "boolean", [True, False], 1, [])
                value = measure()
            self._truths[name] = value
            self._trace.once("fact", "table.fact", [name, "true" if value else "false"])
        return self._truths[name]

    def _knows_of_danger(self) -> bool:
        is_said = (
            "general_in_danger" in self._presumed or self.told("general_in_danger") is not None
        )
        return self._position.has_positions or is_said

    def _which(self, name: str, units: list[Unit], holds: Callable[[Unit], bool]) -> list[Unit]:
        if not units:
            return []
        if name not in self._lists:
            fact = self._overrides.fact(name)
            if fact is not None and isinstance(fact.value, list):
                found = [unit for unit in units if unit.id in fact.value]
            elif name in self._presumed:
                found = units if self._presumed[name] else []
            elif self._position.has_positions:
                found = [unit for unit in units if holds(unit)]
            else:
                raise Question(name, "units", [unit.id for unit in units], 1, [])
            self._lists[name], self._asked[name] = found, units
            self._trace.once("fact", "table.fact", [name, *[unit.id for unit in found]])
        return self._lists[name]


def _is_animal(unit: Unit) -> bool:
    return unit.is_mounted and not unit.is_fleeing


def _unbroken_mounted(army: list[Unit]) -> list[Unit]:
    return [unit for unit in army if unit.is_mounted and unit.is_unbroken]


def _has_free_unbroken(army: list[Unit]) -> bool:
    return any(unit.is_unbroken and not unit.is_engaged for unit in army)
