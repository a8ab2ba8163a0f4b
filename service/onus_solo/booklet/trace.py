"""Every die, tie and refusal, for a client that asks how the AI decided."""

from collections.abc import Iterator
from contextlib import contextmanager


class Note:
    def __init__(self, kind: str, rule: str, unit: str, options: list[str], chosen: str) -> None:
        self.kind = kind
        self.rule = rule
        self.unit = unit
        self.options = options
        self.chosen = chosen


class Trace:
    def __init__(self, wanted: bool, explains: bool = False, hides_cards: bool = False) -> None:
        self.wanted = wanted
        self.explains = explains  # each decision is to carry its `why`
        self.hides_cards = hides_cards  # the client may learn only of those that are played
        self.notes: list[Note] = []
        self._seen: set[str] = set()
        self._refusals: dict[str, Note] = {}

    @contextmanager
    def weighing_cards(self) -> Iterator[None]:
        """What is measured or refused for a card's sake would show that the AI holds that card."""
        wanted, self.wanted = self.wanted, self.wanted and not self.hides_cards
        yield
        self.wanted = wanted

    def add(
        self, kind: str, rule: str, options: list[str], chosen: str = "", unit: str = ""
    ) -> None:
        if self.wanted:
            self.notes.append(Note(kind, rule, unit, options, chosen))

    def once(
        self, kind: str, rule: str, options: list[str], chosen: str = "", unit: str = ""
    ) -> None:
        """A unit is weighed more than once in a turn, and meets the same tie each time."""
        if self.wanted:
            key = " ".join([kind, rule, unit, chosen, *options])
            if key not in self._seen:
                self._seen.add(key)
                self.add(kind, rule, options, chosen, unit)

    def refusal(self, rule: str, unit: str, target: str) -> None:
        if self.wanted:
            note = self._refusals.get(f"{rule} {unit}")
            if note is None:
                self.add("refusal", rule, [target], "", unit)
                self._refusals[f"{rule} {unit}"] = self.notes[-1]
            elif target not in note.options:
                note.options.append(target)
