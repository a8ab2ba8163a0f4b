"""How much looking a turn may do. It is counted, never timed, so every process stops alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from onus_solo.game.nearby import by_distance
from onus_solo.game.position import Position
from onus_solo.game.units import Unit

# A close fight of 150 a side needs under half of this. A heap would need a hundred times as much.
FULL_SEARCH: Final = 2_000_000
SHORTLIST: Final = 3
FAR_OVER: Final = 1_500_000  # and then only the nearest enemy is tried
# To find a melee, rank it, pick its event, word it and draw it.
WORK_OF_A_MELEE: Final = 2_000


class OverBudget(Exception):
    """The caller allowed less work than this turn takes. Nothing is decided."""


class Budget:
    """Past `full_search`, fewer candidates are tried. Each is still judged by the whole rule."""

    def __init__(self, position: Position, full_search: int, most: int | None) -> None:
        self._nearby = position.nearby
        self._full_search = full_search
        self.has_cut_short = False
        self._most = most
        self.spend(WORK_OF_A_MELEE * sum([len(unit.contacts) for unit in position.ai]))

    def spend(self, work: int) -> None:
        """Before work that is no search. It counts against the caller's limit alone."""
        if self._most is not None:
            self._most -= work
            if self._nearby.work > self._most:
                raise OverBudget
            self._nearby.set_alarm(self._most, _give_up)

    def left(self) -> int | None:
        """Of the caller's limit, if it has set one."""
        return None if self._most is None else self._most - self._nearby.work

    def cuts_short(self) -> bool:
        """Whether the search that asks must make do with fewer candidates."""
        self.has_cut_short = self._nearby.work > self._full_search
        return self.has_cut_short

    def is_far_over(self) -> bool:
        return self.cuts_short() and self._nearby.work > self._full_search + FAR_OVER

    @contextmanager
    def aside(self) -> Iterator[None]:
        """For looking that decides nothing, and so must not cut a later search short."""
        work, has_cut_short = self._nearby.work, self.has_cut_short
        yield
        self._nearby.work, self.has_cut_short = work, has_cut_short

    def shortlist(self, unit: Unit, enemies: list[Unit]) -> list[Unit]:
        if len(enemies) > SHORTLIST and self.cuts_short():
            return by_distance(unit.box, enemies)[: 1 if self.is_far_over() else SHORTLIST]
        return enemies


def _give_up() -> None:
    raise OverBudget
