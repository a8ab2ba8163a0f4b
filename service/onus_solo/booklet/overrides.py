"""The real table: the player's dice, cards and word outrank the service."""

from typing import Final

from msgspec import UNSET

from onus_solo.booklet.dice import Stream
from onus_solo.game.strikes import Strike
from onus_solo.model.requests import Fact, Table, TurnedCard

FACES: Final = (1, 2, 3, 4, 5, 6)


class Question(Exception):
    """A rule reads something that the request does not say. `reply` is the answer's shape."""

    def __init__(
        self, name: str, reply: str, options: list[bool | int | str], count: int, about: list[str]
    ) -> None:
        super().__init__(name)
        self.name = name
        self.reply = reply
        self.options = options
        self.count = count
        self.about = about  # the units in a combat
        self.purpose = ""  # of combat dice
        self.strike: Strike | None = None  # that they are for


class Caveat:
    """A warning: its code, its place in the request, and the values for its sentence."""

    def __init__(self, code: str, pointer: str, values: dict[str, str]) -> None:
        self.code = code
        self.pointer = pointer
        self.values = values


class Overrides:
    """Hands out what `table` holds, and keeps count of what no rule has read."""

    def __init__(self, table: Table) -> None:
        self.asks_for_rolls: bool = "rolls" in table.ask
        self.asks_for_cards: bool = "cards" in table.ask
        self.caveats: list[Caveat] = []
        self._table = table
        rolls = table.rolls
        self._rolls: dict[str, list[int]] = {
            "stance": rolls.stance,
            "line": rolls.line,
            "general": rolls.general,
            "first_player": rolls.first_player,
            "combat": rolls.combat or [],
        }
        self._rolled = dict.fromkeys(self._rolls, 0)
        self._turned = 0
        self._facts_read: set[int] = set()
        self._forbids_read: set[int] = set()
        self._forbids: dict[tuple[str, str, bool], list[int]] = {}
        for at, forbid in enumerate(table.forbid):
            order = (forbid.unit, forbid.target or "", bool(forbid.shot))
            self._forbids.setdefault(order, []).append(at)

    def facts_only(self) -> "Overrides":
        """For a turn that is only tried out. A fact that it reads counts as read."""
        twin = Overrides(Table(facts=self._table.facts))
        twin._facts_read = self._facts_read
        return twin

    def roll(self, name: str, stream: Stream) -> int:
        faces, rolled = self._rolls[name], self._rolled[name]
        if rolled < len(faces):
            self._rolled[name] += 1
            return faces[rolled]
        if self.asks_for_rolls:
            raise Question(name, "face", list(FACES), 1, [])
        return stream.die()

    def combat_rolls(
        self, purpose: str, unit: str, strike: Strike | None, count: int, stream: Stream
    ) -> list[int]:
        """A handful of dice, which the player is asked for all at once."""
        missing = self._rolled["combat"] + count - len(self._rolls["combat"])
        if missing > 0 and self.asks_for_rolls:
            question = Question("combat", "face", list(FACES), missing, [unit])
            question.purpose, question.strike = purpose, strike
            raise question
        if missing > 0 and self._rolls["combat"]:
            given = {"count": str(len(self._rolls["combat"]))}
            self.warn_once(Caveat("too_few_rolls", "#/table/rolls/combat", given))
        return [self.roll("combat", stream) for _ in range(count)]

    def warn_once(self, caveat: Caveat) -> None:
        if all(other.code != caveat.code for other in self.caveats):
            self.caveats.append(caveat)

    def has_rolled(self, name: str) -> bool:
        return self._rolled[name] > 0

    def next_card(self) -> TurnedCard | None:
        if self._turned == len(self._table.cards):
            return None
        self._turned += 1
        return self._table.cards[self._turned - 1]

    def set_card_aside(self, code: str) -> None:
        self.caveats.append(Caveat(code, f"#/table/cards/{self._turned - 1}", {}))

    def fact(self, name: str) -> Fact | None:
        """The player's last word on it."""
        facts = self._table.facts
        for at in range(len(facts) - 1, -1, -1):
            if facts[at].name == name and facts[at].unit is UNSET and facts[at].target is UNSET:
                self._facts_read.add(at)
                return facts[at]
        return None

    def forbids(self, unit: str, target: str) -> bool:
        """Whether this very order is forbidden. An empty target asks about the whole unit."""
        return self._has_forbid(unit, target, False)

    def forbids_shot(self, unit: str, target: str) -> bool:
        entries = ((target, False), (target, True), ("", True))
        return sum([self._has_forbid(unit, at, is_shot) for at, is_shot in entries]) > 0

    def forbids_shooting(self, unit: str) -> bool:
        return self._has_forbid(unit, "", True)

    def _has_forbid(self, unit: str, target: str, is_shot: bool) -> bool:
        found = self._forbids.get((unit, target, is_shot)) if self._forbids else None
        if found is not None:
            self._forbids_read.update(found)
        return found is not None

    def unused(self) -> list[Caveat]:
        table = self._table
        unused = list(self.caveats)
        for name, faces in self._rolls.items():
            if self._rolled[name] < len(faces):
                pointer = f"#/table/rolls/{name}/{self._rolled[name]}"
                left = ", ".join([str(face) for face in faces[self._rolled[name] :]])
                unused.append(Caveat("unused_roll", pointer, {"name": name, "faces": left}))
        if self._turned < len(table.cards):
            count = str(len(table.cards) - self._turned)
            unused.append(Caveat("unused_card", f"#/table/cards/{self._turned}", {"count": count}))
        for at, fact in enumerate(table.facts):
            if at not in self._facts_read:
                unused.append(Caveat("unused_fact", f"#/table/facts/{at}", {"name": fact.name}))
        for at, forbid in enumerate(table.forbid):
            if at not in self._forbids_read:
                unused.append(Caveat("unused_forbid", f"#/table/forbid/{at}", {"id": forbid.unit}))
        return unused
