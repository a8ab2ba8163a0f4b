"""One language's phrases, with the names and lengths of one board."""

import re
import tomllib
from importlib.resources import files
from typing import Final, get_args

from msgspec import UNSET

from onus_solo.model.base import Language
from onus_solo.model.board import PER_UD, Board
from onus_solo.model.cards import EventCard, OrderCard

PHRASES: Final[dict[str, dict[str, str]]] = {
    lang: tomllib.loads(files("onus_solo.wording").joinpath(f"{lang}.toml").read_text("utf-8"))
    for lang in get_args(Language)
}
SHORT_ID: Final = 6
COLOUR_CODES: Final = re.compile(r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]")
# Unprintable, yet part of a word in Persian, of an emoji, or of a flag.
JOINERS: Final = re.compile(r"[\u200c\u200d\U000e0020-\U000e007f]")


class Voice:
    def __init__(self, lang: Language, board: Board) -> None:
        self.lang = lang
        self.phrases = PHRASES[lang]
        self._unit = self.phrases["unit.in" if board.length_unit == "in" else "unit.cm"]
        self._per_ud: float = PER_UD["in" if board.length_unit == "in" else "cm"]
        self._mark = self.phrases["decimal_mark"]
        self._lengths: dict[float, str] = {}
        self._names = labels(board)

    def say(self, key: str, **values: object) -> str:
        return self.phrases[key].format_map(values)

    def name(self, unit: str) -> str:
        return self._names[unit]

    def names(self, units: list[str]) -> str:
        return self.listed([self._names[unit] for unit in units])

    def listed(self, words: list[str]) -> str:
        if len(words) < 2:
            return "".join(words)
        return self.say("and", first=", ".join(words[:-1]), last=words[-1])

    def length(self, ud: float) -> str:
        """In UD, and in what a ruler shows."""
        if ud not in self._lengths:
            real = self._number(ud * self._per_ud)
            self._lengths[ud] = self.say("length", ud=self._number(ud), real=real, unit=self._unit)
        return self._lengths[ud]

    def dice(self, count: int) -> str:
        return self.say("dice.one" if count == 1 else "dice.many", count=count)

    def card(self, card: OrderCard | EventCard) -> str:
        return plain((card.name_es if self.lang == "es" else "") or card.name or card.id)

    def _number(self, value: float) -> str:
        whole, tenths = divmod(int(value * 10.0 + 0.5), 10)
        return f"{whole}{self._mark}{tenths}" if tenths else str(whole)


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else str(value)


def plain(text: str) -> str:
    """A user's text may not break a line or steer a terminal."""
    if text.isprintable():
        return text
    text = COLOUR_CODES.sub("", text)
    return "".join([each if each.isprintable() or JOINERS.match(each) else " " for each in text])


def labels(board: Board) -> dict[str, str]:
    """What each unit is called. Namesakes get their ids; or numbers, where the ids are long."""
    namesakes: dict[str, list[str]] = {}
    for unit in board.units:
        name = unit.id if unit.name is UNSET else plain(unit.name).strip() or unit.id
        namesakes.setdefault(name, []).append(unit.id)
    names: dict[str, str] = {}
    for name, ids in namesakes.items():
        if len(ids) == 1:
            names[ids[0]] = name
        else:
            for number, each in enumerate(sorted(ids), 1):
                names[each] = f"{name} ({each if len(each) <= SHORT_ID else number})"
    return names
