"""A roster's cells of traits: presets by name, and one's own with their effects in brackets.

A sheet that release 1.0.0 took may hold any text under these headings, so no cell is refused.
What cannot be read is left out, with a warning.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Final

import msgspec

from onus_solo.messages import language, say
from onus_solo.model.base import Language
from onus_solo.model.traits import MAX_TRAITS, Preset, Trait
from onus_solo.reading.columns import NOTHING, plain, unguarded
from onus_solo.reading.conform import conform
from onus_solo.reading.effects import (
    BadEffect,
    field_word,
    nearest_phrase,
    read_effects,
    write_effects,
)
from onus_solo.reading.faults import MAX_MISSPELT, listed, nearest, quoted
from onus_solo.reading.repairs import Repairs

MAX_CHARACTERS: Final = 1000  # of a row's cells of traits, together
MAX_ITEMS: Final = 24  # of a row, counting those that are left out
MAX_JOINS: Final = 3  # words with more of "and" in them are a sentence, and no name
MAX_SPELL_CHECKS: Final = 200

_NAMES: Final[dict[Preset, tuple[str, str]]] = {
    "phalanx": ("Phalanx", "Falange"),
    "shield_wall": ("Shield Wall", "Muro de escudos"),
    "square": ("Square", "Cuadro"),
    "onrush": ("Onrush", "Embestida"),
}
_BLANK: Final = NOTHING | {"0", "no", "ninguno", "ninguna"}

# An item runs to the next separator outside brackets. An unclosed bracket runs to the cell's end.
_ITEM: Final = re.compile(r"(?:[(\[][^)\]]*[)\]]?|[^,;/|\n(\[])+")
_AND: Final = re.compile(r"[(\[][^)\]]*[)\]]?|(\s(?:and|y|e)\s|[&+]|\.\s)", re.IGNORECASE)
_OPENING: Final = re.compile(r"^(?:[-–•*]\s*|(?:and|y|e)\s+)", re.IGNORECASE)
_OWN: Final = re.compile(r"([^()\[\]]*)[(\[]([^()\[\]]*)[)\]]")

Place = Callable[[], str]  # a cell's row and column, worded only if a warning needs them


def _key(name: str) -> str:
    return re.sub("[ _-]", "", plain(name))


_PRESETS: Final = {_key(name): preset for preset, names in _NAMES.items() for name in names}
_SPELT: Final = {_key(name): name for names in _NAMES.values() for name in names}


@dataclass
class _Omission:
    """Some words that were left out, and where they were first met."""

    row: int
    place: Place
    words: str
    problem: str  # empty for words that look like no trait at all
    unknown: str  # the words in its brackets that are in no phrase
    times: int = 1
    meant: str | None = None

    @property
    def is_slip(self) -> bool:
        """Whether it was surely meant as a trait, and is no free text."""
        return bool(self.meant or (self.problem and not self.unknown))


class TraitReader:
    """Reads the rows of one sheet, and keeps what it leaves out for `warn`."""

    def __init__(self) -> None:
        self._omissions: dict[tuple[str, str], _Omission] = {}

    def read_row(
        self, row: int, cells: Iterable[tuple[Place, str]], first: Iterable[Preset | Trait] = ()
    ) -> list[Preset | Trait]:
        """`cells` has each one's place and its text. They add to `first`."""
        traits = list(first)
        characters = items = 0
        for place, cell in cells:
            characters += len(cell)
            if characters > MAX_CHARACTERS:
                problem = say("trait.characters", most=MAX_CHARACTERS)
                self._omit(row, place, cell, problem)
                break
            for item in _items(cell):
                items += 1
                if items > MAX_ITEMS:
                    problem = say("trait.items", most=MAX_ITEMS)
                    self._omit(row, place, item, problem)
                    return traits
                try:
                    _add(traits, _preset(item) or _read_own(item))
                except BadEffect as error:
                    self._omit(row, place, item, str(error), error.unknown)
        return traits

    def _omit(self, row: int, place: Place, words: str, problem: str, unknown: str = "") -> None:
        if known := self._omissions.get((words, problem)):
            known.times += 1
        else:
            self._omissions[words, problem] = _Omission(row, place, words, problem, unknown)

    def warn(self, repairs: Repairs) -> None:
        """Only the first few warnings are spelt out, so likely slips go before free text."""
        omissions = list(self._omissions.values())
        for omission in omissions[:MAX_SPELL_CHECKS]:
            omission.meant = _meant(omission)
        for omission in sorted(omissions, key=lambda one: (not one.is_slip, not one.problem)):
            repairs.add("trait_ignored", _warning(omission), ("rows", omission.row, "traits"))


def write_traits(traits: list[Preset | Trait], lang: Language) -> str:
    """A cell that is read as just these traits. Empty if there is none such."""
    cell = ", ".join(
        _NAMES[trait][lang == "es"]
        if isinstance(trait, str)
        else f"{trait.name} ({write_effects(trait, lang)})"
        for trait in traits
    )
    return cell if cell.isprintable() and TraitReader().read_row(0, [(str, cell)]) == traits else ""


def _preset(name: str) -> Preset | None:
    return _PRESETS.get(_key(name)) if len(name) <= MAX_MISSPELT else None


def _items(cell: str) -> Iterator[str]:
    cell = unguarded(cell)
    if plain(cell) in _BLANK:
        return
    for run in _ITEM.findall(cell):
        for part in _split_at_and(run) if run.strip(".-–•* ") else ():
            if item := _OPENING.sub("", part.strip(), count=1).rstrip(". "):
                yield item


def _split_at_and(text: str) -> Iterator[str]:
    """Only beside a whole trait: "Sword and Board (+1 armor)" is one, and so is a sentence."""
    start = joins = 0
    for match in _AND.finditer(text):
        if not match[1]:
            continue  # brackets, whose "and" joins effects
        before = _OPENING.sub("", text[start : match.start()].strip(), count=1)
        word_and_preset = " " not in before and _preset(text[match.end() :].rstrip(". "))
        if before.endswith((")", "]")) or _preset(before) or word_and_preset:
            yield before
            start, joins = match.end(), 0
        elif (joins := joins + 1) > MAX_JOINS:
            break
    yield text[start:]


def _read_own(item: str) -> Trait:
    own = _OWN.fullmatch(item)
    if own is None:
        is_open = item.count("(") + item.count("[") > item.count(")") + item.count("]")
        raise BadEffect(say("trait.open_bracket") if is_open else "")
    name = unicodedata.normalize("NFC", " ".join(own[1].split()))
    if _preset(name):
        raise BadEffect(say("trait.preset"))
    fields = {"name": name, **read_effects(own[2])}
    try:
        return msgspec.convert(fields, Trait)
    except msgspec.ValidationError:
        flaw = conform(fields, Trait, None)[1][0]
        raise BadEffect(f"`{field_word(str(flaw.path[0]))}` {flaw.problem}") from None


def _add(traits: list[Preset | Trait], trait: Preset | Trait) -> None:
    if trait in traits:
        return
    if len(traits) == MAX_TRAITS:
        raise BadEffect(say("trait.too_many", most=MAX_TRAITS))
    traits.append(trait)


def _meant(omission: _Omission) -> str | None:
    if omission.unknown:
        return nearest_phrase(omission.unknown)
    return None if omission.problem else _SPELT.get(nearest(_key(omission.words), _SPELT) or "")


def _warning(omission: _Omission) -> str:
    times = say("trait.times", count=omission.times) if omission.times > 1 else ""
    problem = omission.problem or say("trait.unknown")
    if omission.meant:
        problem += say("word.suggestion", word=quoted(omission.meant))
    elif not omission.is_slip:
        presets = (names[language() == "es"] for names in _NAMES.values())
        problem += say("trait.how_to", presets=listed(presets, "and"))
    place, text = omission.place(), quoted(omission.words)
    return say("trait.left_out", place=place, text=text, times=times, problem=problem)
