"""The service's own dice. Each purpose has a stream of its own, so one never shifts another."""

from hashlib import blake2b
from typing import Final, Generic, TypeVar

from onus_solo.booklet.trace import Trace

T = TypeVar("T")

WORDS: Final = 1 << 32


class Stream:
    """Hashed rather than `random`, whose shuffle may change with Python's version."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._blocks = 0
        self._block = b""
        self._used = 0

    def below(self, count: int) -> int:
        while True:
            word = self._word()
            if word < WORDS - WORDS % count:
                return word % count

    def die(self) -> int:
        return self.below(6) + 1

    def shuffled(self, items: list[T]) -> list[T]:
        items = list(items)
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
        return items

    def _word(self) -> int:
        if self._used == len(self._block):
            self._block = blake2b(f"{self._key}|{self._blocks}".encode()).digest()
            self._blocks += 1
            self._used = 0
        block, at = self._block, self._used
        self._used += 4
        return block[at] << 24 | block[at + 1] << 16 | block[at + 2] << 8 | block[at + 3]


class Option(Generic[T]):
    """One of several things to choose from. The lowest `key` is best, then the least `distance`."""

    def __init__(self, item: T, name: str, key: tuple[int, ...], distance: float = 0.0) -> None:
        self.item = item
        self.name = name
        self.key = key
        self.distance = distance


def in_order(options: list[Option[T]]) -> list[Option[T]]:
    if len(options) < 2:
        return options
    keys = [(option.key, option.distance, at) for at, option in enumerate(options)]
    return [options[key[2]] for key in sorted(keys)]


class Dice:
    """level.tie: a level that `looks_ahead` settles its ties by its `picks`, and by no seed."""

    def __init__(
        self, seed: str, turn: int, tolerance: float, trace: Trace, looks_ahead: bool = False
    ) -> None:
        self.looks_ahead = looks_ahead
        self.picks: list[str] = []  # the options that win their ties
        self.passed_over: dict[str, None] = {}  # those that have lost one, in order
        self._seed = f"{len(seed)}:{seed}"
        self._turn = turn
        self._tolerance = tolerance
        self._trace = trace

    def stream(self, purpose: str) -> Stream:
        return Stream(f"{self._seed}|{self._turn}|{purpose}")

    def reshuffle(self, count: int) -> Stream:
        """Not keyed by the turn: an event may be drawn with the turn or in a later request."""
        return Stream(f"{self._seed}|reshuffle|{count}")

    def ticket(self, purpose: str, name: str) -> bytes:
        """An option's lot in a tie. It hangs on nothing else, so neither does the tie's result."""
        if self.looks_ahead and f"{purpose}|{name}" in self.picks:
            return b""
        seed = "" if self.looks_ahead else self._seed
        return blake2b(f"{seed}|{self._turn}|tie|{purpose}|{name}".encode()).digest()

    def are_tied(self, best: Option[T], other: Option[T]) -> bool:
        return other.key == best.key and other.distance - best.distance <= self._tolerance

    def best(self, options: list[Option[T]], rule: str, unit: str = "", kind: str = "tie") -> T:
        """general.tie: of the options that are equal on every criterion, a fair die picks one."""
        first = options[0]
        for option in options:
            if (
                option.distance < first.distance
                if option.key == first.key
                else option.key < first.key
            ):
                first = option
        tied = [option for option in options if self.are_tied(first, option)]
        return self._settled(tied, rule, unit, kind)[0].item

    def ranked(self, options: list[Option[T]], rule: str, unit: str = "") -> list[T]:
        """All of the options, best first, with each tie settled."""
        ordered = in_order(options)
        items: list[T] = []
        while len(items) < len(ordered):
            start = end = len(items)
            while end < len(ordered) and self.are_tied(ordered[start], ordered[end]):
                end += 1
            items += [
                option.item for option in self._settled(ordered[start:end], rule, unit, "tie")
            ]
        return items

    def _settled(self, tied: list[Option[T]], rule: str, unit: str, kind: str) -> list[Option[T]]:
        if len(tied) < 2:
            return tied
        purpose = f"{rule}|{unit}"
        lots = sorted([(self.ticket(purpose, option.name), at) for at, option in enumerate(tied)])
        settled = [tied[at] for _, at in lots]
        if self.looks_ahead:
            self.passed_over.update({f"{purpose}|{option.name}": None for option in settled[1:]})
        if self._trace.wanted:
            names = sorted([option.name for option in tied])
            settled_by = "level.tie" if self.looks_ahead else "general.tie"
            self._trace.once(kind, settled_by, names, settled[0].name, unit)
        return settled
