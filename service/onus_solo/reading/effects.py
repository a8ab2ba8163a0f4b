"""What stands in the brackets of a trait of one's own, into the fields of a `Trait` and back."""

import re
import unicodedata
from difflib import get_close_matches
from typing import Any, Final, NamedTuple

from onus_solo.messages import language, say
from onus_solo.model.base import Language
from onus_solo.model.traits import Trait
from onus_solo.reading.columns import first_in, heading_of, kind_named, plain
from onus_solo.reading.faults import MAX_MISSPELT, quoted

MAX_PHRASES: Final = 24

# English, and Spanish after the bar. A phrase's number shows how that number is written.
_NUMBERED: Final = {
    "hit": "+1 hit | +1 impactar, +1 impacto",
    "wound": "+1 wound | +1 herir",
    "defense": "+1 defense, +1 defence | +1 defensa",
    "armor": "+1 armor, +1 armour | +1 armadura",
    "morale": "+1 morale | +1 moral",
    "sections": "+1 section, +2 sections, +1 die, +2 dice"
    " | +1 sección, +2 secciones, +1 dado, +2 dados",
    "ignores_wounds": "ignores 1 wound, ignores 2 wounds | ignora 1 herida, ignora 2 heridas",
    "follow_up": "follow-up 50%, follows up 50% | persigue 50%, persecución 50%",
}
_FLAGS: Final = {
    "rerolls_ones": "rerolls ones, rerolls 1s, reroll ones, reroll 1s | repite unos, repite los 1",
    "fells_officer": "fells the officer, kills the officer | abate al oficial, mata al oficial",
    "flanks": "outflanks, flanks | flanquea",
    "strikes_first": "strikes first, strike first, first strike | golpea primero, ataca primero",
    "no_flanks": "no flanks | sin flancos",
}
_CONDITIONS: Final[dict[str, dict[str, Any]]] = {
    "when attacking, attacking, as attacker | al atacar, como atacante": {"role": "attacker"},
    "when defending, defending, as defender | al defender, como defensor": {"role": "defender"},
    "in melee | en cuerpo a cuerpo, cuerpo a cuerpo, en melé": {"combat": "melee"},
    "in shooting | en disparos": {"combat": "shooting"},
    "when shooting | al disparar": {"role": "attacker", "combat": "shooting"},
    "against shooting, when shot at | contra disparos": {"role": "defender", "combat": "shooting"},
    "against infantry | contra infantería": {"enemy_kinds": ["infantry"]},
    "against cavalry | contra caballería": {"enemy_kinds": ["cavalry"]},
    "against elephants | contra elefantes": {"enemy_kinds": ["elephant"]},
}
_FILLERS: Final = frozenset(("to", "the", "a", "al", "de", "la", "los", "para"))

_SEPARATOR: Final = re.compile(r"[,;/&\n]|\s(?:and|y|e)(?=\s)", re.IGNORECASE)
_BEFORE_CONDITION: Final = re.compile(
    r" (?=(?:against|vs|versus|contra|when|as|in|como|en|al (?:atacar|defender|disparar))\b)"
)
_AGAINST: Final = re.compile(r"^(?:against|vs\.?|versus|contra) ")
_OR: Final = re.compile(" (?:or|o) ")
_NUMBER: Final = re.compile(r"(?:([+-]) ?)?([0-9]{1,9}) ?(%?)")


class BadEffect(Exception):
    """`str()` of it says what is wrong. `unknown` holds the words, if they are in no phrase."""

    def __init__(self, problem: str, unknown: str = "") -> None:
        super().__init__(problem)
        self.unknown = unknown


class _Phrase(NamedTuple):
    spelt: str
    numbered: str  # the field that takes its number, if it has one
    values: dict[str, Any]


def _key(words: str) -> str:
    """`re-rolls the ones` and `rerolls_ones` are one phrase."""
    return "".join(word for word in re.split(r"[ _:.-]", words) if word not in _FILLERS)


def _index() -> dict[str, _Phrase]:
    meanings = [
        *((phrases, field, {}) for field, phrases in _NUMBERED.items()),
        *((phrases, "", {field: True}) for field, phrases in _FLAGS.items()),
        *((phrases, "", values) for phrases, values in _CONDITIONS.items()),
    ]
    index = {}
    for phrases, field, values in meanings:
        for spelt in re.split(r", | \| ", phrases):
            words = _NUMBER.sub(" ", plain(spelt)) if field else plain(spelt)
            index[_key(words)] = _Phrase(spelt, field, values)
    return index


_PHRASES: Final = _index()


def read_effects(text: str) -> dict[str, Any]:
    """Every phrase must be understood: a trait that lost a condition would count too often."""
    if not text.isascii() and any(unicodedata.category(char) == "No" for char in text):
        raise BadEffect(say("trait.digits"))  # folding would read +1² as +12
    fields: dict[str, Any] = {}
    last: dict[str, Any] = {}
    effects, joined = 0, ""
    pieces = _SEPARATOR.split(text)
    if len(pieces) > MAX_PHRASES:
        raise BadEffect(say("trait.phrases", most=MAX_PHRASES))
    for piece in pieces:
        if not (words := re.sub("[−–]", "-", plain(piece))):
            continue
        if "enemy_kinds" in last and _kinds(words):
            words = f"against {words}"  # the end of "against cavalry and elephants"
        phrases = _BEFORE_CONDITION.split(words)
        for phrase in phrases:
            last = _read_phrase(phrase)
            _add(fields, last, phrase)
            if last.keys() & {*_NUMBERED, *_FLAGS}:
                effects += 1
                joined = piece.strip() if len(phrases) > 1 else joined
    if not effects:
        raise BadEffect(say("trait.no_effect"))
    if joined and effects > 1:
        raise BadEffect(say("trait.unclear_condition", text=quoted(joined)))
    return fields


def write_effects(trait: Trait, lang: Language) -> str:
    """What `read_effects` reads, as far as there are words for it."""
    phrases = [
        _with_number(number, spellings.split(" | ")[lang == "es"].split(", "))
        for field, spellings in _NUMBERED.items()
        if (number := getattr(trait, field))
    ]
    phrases += [first_in(lang, words) for field, words in _FLAGS.items() if getattr(trait, field)]
    conditions = [{"role": trait.role}, {"combat": trait.combat}]
    for condition in (*conditions, *({"enemy_kinds": [kind]} for kind in trait.enemy_kinds)):
        phrases += [first_in(lang, words) for words, its in _CONDITIONS.items() if its == condition]
    return ", ".join(phrases)


def _with_number(number: float, spellings: list[str]) -> str:
    plurals = [spelt for spelt in spellings if "2" in spelt and abs(number) != 1]
    spelt = (plurals or spellings)[0]
    written = f"{number:.0%}" if "%" in spelt else f"{number:+}" if "+" in spelt else str(number)
    return re.sub(r"\+?[0-9]+%?", written, spelt)


def field_word(field: str) -> str:
    """A trait's name or one of its numbers, in the words of a sheet."""
    if field not in _NUMBERED:
        return heading_of("name")
    return " ".join(_NUMBER.sub("", first_in(language(), _NUMBERED[field])).split())


def nearest_phrase(words: str) -> str | None:
    key = _key(_NUMBER.sub(" ", words))
    near = get_close_matches(key, _PHRASES, n=1, cutoff=0.7) if len(key) <= MAX_MISSPELT else []
    return _PHRASES[near[0]].spelt if near else None


def _read_phrase(words: str) -> dict[str, Any]:
    if against := _AGAINST.match(words):
        if kinds := _kinds(words[against.end() :]):
            return {"enemy_kinds": kinds}
        if phrase := _PHRASES.get(_key(f"against {words[against.end() :]}")):
            return phrase.values
    if (phrase := _PHRASES.get(_key(words))) and not phrase.numbered:
        return phrase.values
    phrase = _PHRASES.get(_key(_NUMBER.sub(" ", words, count=1)))
    if phrase is None or not phrase.numbered:
        raise BadEffect(say("trait.unknown_effect", text=quoted(words)), words)
    return {phrase.numbered: _read_number(words, phrase)}


def _read_number(words: str, phrase: _Phrase) -> float:
    number = _NUMBER.search(words)
    sign, digits, percent = number.groups("") if number else ("", "", "")
    if "%" in phrase.spelt:
        if percent and not sign and int(digits) <= 100:
            return int(digits) / 100
        needed = "trait.needs_share"
    elif "+" in phrase.spelt:
        # With no sign, "armor 7" may be the new value and no bonus.
        if sign and not percent:
            return int(sign + digits)
        needed = "trait.needs_sign"
    elif digits and not sign and not percent:
        return int(digits)
    else:
        needed = "trait.needs_no_sign"
    raise BadEffect(say(needed, text=quoted(words), example=quoted(phrase.spelt)))


def _kinds(words: str) -> list[str]:
    """Empty unless all of the words name kinds."""
    kinds = [kind_named(name) for name in _OR.split(words)]
    return [kind for kind in kinds if kind] if all(kinds) else []


def _add(fields: dict[str, Any], values: dict[str, Any], words: str) -> None:
    for field, value in values.items():
        if field == "enemy_kinds":
            fields[field] = list(dict.fromkeys([*fields.get(field, ()), *value]))
        elif field in fields and (field in _NUMBERED or fields[field] != value):
            raise BadEffect(say("trait.repeated", text=quoted(words)))
        else:
            fields[field] = value
