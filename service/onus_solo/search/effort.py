"""How much looking ahead a turn may do, in the work that `Nearby` counts."""

from typing import Final

from onus_solo.game.position import Position

# Only a large board comes to these. Then a level tries less, and keeps the best that it has found.
MOST: Final = {"hard": 8_000_000, "master": 16_000_000}
TO_COPY_A_UNIT: Final = 10


class OutOfEffort(Exception):
    pass


class Effort:
    """All looking is done on the copies that this hands out, one at a time."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._spent = 0
        self._in_use: Position | None = None

    def copy(self, position: Position) -> Position:
        """It raises `OutOfEffort`, now or as the copy is measured, when nothing is left."""
        self._spent = self.spent() + TO_COPY_A_UNIT * len(position.by_id)
        self._in_use = twin = position.copy()
        twin.nearby.set_alarm(self._most - self._spent, _give_up)
        twin.nearby.count_tests(0)
        return twin

    def spent(self) -> int:
        return self._spent + (0 if self._in_use is None else self._in_use.nearby.work)

    def has_spent(self, share: float) -> bool:
        return self.spent() > share * self._most


def _give_up() -> None:
    raise OutOfEffort
