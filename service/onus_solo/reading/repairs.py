"""The record of what a lenient reading changed."""

from typing import Final

from msgspec import UNSET

from onus_solo.messages import say
from onus_solo.model.decisions import Notice
from onus_solo.reading.faults import Path, pointer

MAX_OF_A_KIND: Final = 10


class Repairs:
    """A client with a habit repeats it on every unit, so past a few of a kind they are counted."""

    def __init__(self) -> None:
        # Words that are no ids as they stand. `keywords` repairs them, once the cards are known.
        self.put_off: dict[Path, str] = {}
        self._named: list[Notice] = []
        self._counts: dict[str, int] = {}

    def add(self, code: str, text: str, path: Path | None = None) -> None:
        self._counts[code] = self._counts.get(code, 0) + 1
        if self._counts[code] <= MAX_OF_A_KIND:
            place = UNSET if path is None else pointer(path)
            self._named.append(Notice(code=code, text=text, pointer=place))

    def notices(self) -> list[Notice]:
        return self._named + [
            Notice(
                code=code, text=say("word.more_warnings", count=count - MAX_OF_A_KIND, code=code)
            )
            for code, count in self._counts.items()
            if count > MAX_OF_A_KIND
        ]
