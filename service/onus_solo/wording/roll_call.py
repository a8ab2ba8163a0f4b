"""Lists of units in few words. A name with no tag stands for all of its namesakes."""

from onus_solo.game.units import Unit
from onus_solo.model.board import Board
from onus_solo.wording.voice import Voice, names_and_tags


class RollCall:
    """If it `is_terse`, a unit whose tag is its id goes by that alone."""

    def __init__(self, voice: Voice, board: Board, is_terse: bool) -> None:
        self.voice = voice
        self.is_terse = is_terse
        self._called = names_and_tags(board)

    def in_full(self, units: list[Unit]) -> str:
        """In their order."""
        return ", ".join([self.voice.names(run) for run in self._runs(units)])

    def tagged(self, units: list[Unit]) -> str:
        """In their order, and terse if the call is."""
        return ", ".join([self._run(run) for run in self._runs(units)])

    def some(self, units: list[Unit], among: list[Unit]) -> str:
        """Where the order means nothing."""
        wanted = set(units)
        counts: dict[str, int] = {}
        families: dict[str, list[Unit]] = {}
        for unit in among:
            name = self._name(unit)
            counts[name] = counts.get(name, 0) + 1
            if unit in wanted:
                families.setdefault(name, []).append(unit)
        return ", ".join(
            [
                name if len(family) == counts[name] else self.tagged(family)
                for name, family in families.items()
            ]
        )

    def most(self, units: list[Unit], among: list[Unit], opens: bool = False) -> str:
        """As `some`, or by the exceptions where those are shorter. `opens` is of a sentence."""
        everyone = self.voice.say("plan.all")
        everyone = everyone.capitalize() if opens else everyone
        wanted = set(units)
        others = [unit for unit in among if unit not in wanted]
        if not others and len({self._name(unit) for unit in units}) > 1:
            return everyone
        named = self.some(units, among)
        excepted = self.voice.say("plan.all_but", all=everyone, names=self.some(others, among))
        return excepted if others and len(excepted.split()) < len(named.split()) else named

    def _runs(self, units: list[Unit]) -> list[list[str]]:
        runs: list[list[str]] = []
        for unit in units:
            if runs and self._called[runs[-1][0]][0] == self._name(unit):
                runs[-1].append(unit.id)
            else:
                runs.append([unit.id])
        return runs

    def _run(self, ids: list[str]) -> str:
        if self.is_terse and all(self._called[each][1] == each for each in ids):
            return ", ".join(ids)
        return self.voice.names(ids)

    def _name(self, unit: Unit) -> str:
        return self._called[unit.id][0]
