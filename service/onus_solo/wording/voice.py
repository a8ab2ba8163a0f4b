"""One language's phrases, with the names and lengths of one board."""

import re
import tomllib
from importlib.resources import files
from typing import Final, get_args

from msgspec import UNSET

from onus_solo.catalog.terrain import kind_name
from onus_solo.game.features import Feature
from onus_solo.game.places import Destination
from onus_solo.model.base import Language
from onus_solo.model.board import PER_UD, Board
from onus_solo.model.cards import EventCard, OrderCard

# Before it, the Spanish "y" becomes "e".
SOUND_OF_I: Final = re.compile("h?[ií](?![aeo])", re.IGNORECASE)


def _read(name: str) -> dict[str, str]:
    return tomllib.loads(files("onus_solo.wording").joinpath(name).read_text("utf-8"))


PHRASES: Final[dict[str, dict[str, str]]] = {
    lang: _read(f"{lang}.toml") | _read(f"guide.{lang}.toml") for lang in get_args(Language)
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
        self.withheld: set[str] = set()  # the ids of order cards that may not be named
        self._lengths: dict[float, str] = {}
        self._called = names_and_tags(board)
        self._names = {unit: _label(name, [tag]) for unit, (name, tag) in self._called.items()}

    def say(self, key: str, **values: object) -> str:
        return self.phrases[key].format_map(values)

    def name(self, unit: str) -> str:
        return self._names[unit]

    def names(self, units: list[str]) -> str:
        """Namesakes that follow each other share their name: "Hastati (p3, p4)"."""
        runs: list[tuple[str, list[str]]] = []
        for unit in units:
            name, tag = self._called[unit]
            if tag and runs and runs[-1][0] == name:
                runs[-1][1].append(tag)
            else:
                runs.append((name, [tag]))
        return self.listed([_label(name, tags) for name, tags in runs])

    def listed(self, words: list[str]) -> str:
        if len(words) < 2:
            return "".join(words)
        key = "and.before_i" if SOUND_OF_I.match(words[-1]) else "and"
        return self.say(key, first=", ".join(words[:-1]), last=words[-1])

    def length(self, ud: float) -> str:
        """In UD, and in what a ruler shows."""
        if ud not in self._lengths:
            real = self._number(ud * self._per_ud)
            self._lengths[ud] = self.say("length", ud=self._number(ud), real=real, unit=self._unit)
        return self._lengths[ud]

    def ruler(self, ud: float) -> str:
        """Only in what a ruler shows, and never broken across two lines."""
        return f"{self._number(ud * self._per_ud)}\u00a0{self._unit}"

    def point(self, x: float, y: float) -> str:
        return self.say("point", across=self.ruler(x), along=self.ruler(y))

    def place(self, place: Destination) -> str:
        if place.name:
            return self.say("quoted", name=plain(place.name))
        return self.say("place.point", point=self.point(place.x, place.y))

    def feature(self, feature: Feature) -> str:
        sent = feature.sent
        return self.say(
            "quoted", name=plain(sent.name or "").strip() or kind_name(sent.kind, self.lang)
        )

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


def names_and_tags(board: Board) -> dict[str, tuple[str, str]]:
    """What each unit is called. Only namesakes get a tag: the id, or a number if that is long."""
    namesakes: dict[str, list[str]] = {}
    for unit in board.units:
        name = unit.id if unit.name is UNSET else plain(unit.name).strip() or unit.id
        namesakes.setdefault(name, []).append(unit.id)
    called: dict[str, tuple[str, str]] = {}
    for name, ids in namesakes.items():
        for number, each in enumerate(sorted(ids), 1):
            tag = each if len(each) <= SHORT_ID else str(number)
            called[each] = name, tag if len(ids) > 1 else ""
    return called


def _label(name: str, tags: list[str]) -> str:
    return f"{name} ({', '.join(tags)})" if tags[0] else name
