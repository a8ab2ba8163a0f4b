"""A recent write shows that a store works, so a probe need not queue for one of its own."""

from time import monotonic
from typing import Final

GOOD_FOR_SECONDS: Final = 1.0


class Proof:
    def __init__(self) -> None:
        self.has_failed = False
        self._until = 0.0

    @property
    def holds(self) -> bool:
        return not self.has_failed and monotonic() < self._until

    def wrote(self) -> None:
        self.has_failed, self._until = False, monotonic() + GOOD_FOR_SECONDS

    def failed(self) -> None:
        self.has_failed = True
