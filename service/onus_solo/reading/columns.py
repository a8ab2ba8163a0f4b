"""A roster's columns: what people call them, and how they write in them."""

import re
import unicodedata
from typing import Final, get_args

from onus_solo.catalog.rosters import template_headings
from onus_solo.messages import language, say
from onus_solo.model.base import Language
from onus_solo.reading.exact import HEADINGS
from onus_solo.reading.faults import listed, nearest, quoted

# Each column's place in a pool card, then its other headings: English, and Spanish after the bar.
_COLUMNS: Final = {
    "name": ("name", "unit, unit name | nombre, unidad"),
    "kind": ("kind", "type, unit type | tipo, clase"),
    "hit": ("melee.hit", "melee hit, to hit | impactar, impacto, golpear, golpe"),
    "wound": ("melee.wound", "melee wound, to wound | herir, herida, daño"),
    "defense": ("defense", "defence, def | defensa"),
    "armor": ("armor", "armour | armadura"),
    "life": ("life", "life points, hp | vida, vidas, puntos de vida"),
    "move": ("move", "movement | movimiento, mover, mov"),
    "morale": ("morale", "| moral"),
    "points": ("points", "cost, pts | puntos, coste, costo"),
    "copies": ("copies", "count, quantity, qty | copias, cantidad"),
    "ranged_hit": (
        "ranged.hit",
        "range hit, shooting hit, missile hit | impactar a distancia, impacto a distancia,"
        " disparo impactar, disparo impacto, impactar disparo, impacto disparo",
    ),
    "ranged_wound": (
        "ranged.wound",
        "range wound, shooting wound, missile wound | herir a distancia, herida a distancia,"
        " daño a distancia, disparo herir, disparo herida, herir disparo, herida disparo",
    ),
    "short": (
        "ranged.short",
        "short range, range short, ranged short | corto, corta, alcance corto",
    ),
    "long": ("ranged.long", "long range, range long, ranged long | largo, larga, alcance largo"),
    "javelin": ("ranged.javelin", "javelins, ranged javelin | jabalina, jabalinas"),
    "skirmisher": ("skirmisher", "skirmishers | hostigador, hostigadores, escaramuzador"),
    "mercenary": ("mercenary", "mercenaries | mercenario, mercenaria, mercenarios"),
    "traits": (
        "traits",
        "trait, abilities, ability, skills, special, specials, special rules, special abilities"
        " | rasgos, rasgo, habilidades, habilidad, especial, especiales, reglas especiales,"
        " habilidades especiales",
    ),
}
REQUIRED: Final = ("name", "kind", "hit", "wound", "defense", "armor", "life", "move")
RANGED: Final = ("ranged_hit", "ranged_wound", "short", "long")
DISTANCES: Final = ("move", "short", "long")
FLAGS: Final = ("javelin", "skirmisher", "mercenary")
PLACES: Final = {column: tuple(place.split(".")) for column, (place, _) in _COLUMNS.items()}
_IN_TEMPLATE: Final = {
    lang: dict(zip(PLACES, template_headings(lang), strict=True)) for lang in get_args(Language)
}

_KIND_WORDS: Final = {
    "infantry": "inf, foot | infantería",
    "cavalry": "cav, horse | caballería",
    "elephant": "elephants | elefante, elefantes",
}
_YES: Final = frozenset(("yes", "y", "true", "1", "1.0", "x", "✓", "✔", "si", "s", "verdadero"))
_NO: Final = frozenset(("no", "n", "false", "0", "0.0", "falso"))
NOTHING: Final = frozenset(("", "-", "–", "—", "n/a", "na", "none", "null"))

_MAX_VALUE: Final = 40
_NUMBER: Final = re.compile(r"([+-]?) ?([0-9]+([.,][0-9]*)?|[.,][0-9]+)(e[+-]?[0-9]{1,3})?")
_SPACED_THOUSANDS: Final = re.compile(r"[0-9]{1,3} [0-9]{3}")
_MARKED_THOUSANDS: Final = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_DATE: Final = re.compile(r"[0-9]{1,4}[-/]\w{1,4}([-/][0-9]{2,4})?")
_OTHER_LENGTH_UNIT: Final = re.compile(r'(?<![a-z])(cm|mm|in|inch|inches|pulgadas)\W*$|"\W*$')
_WORDS: Final = frozenset(("name", "kind", *FLAGS))


class BadCell(Exception):
    """`str()` of it is the rest of a sentence about the cell."""


def plain(text: str) -> str:
    """Lower case, without accents or invisible marks, singly spaced."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = unicodedata.normalize("NFKD", text.casefold())
    visible = (char for char in letters if unicodedata.category(char) not in ("Mn", "Cf"))
    return " ".join("".join(visible).split())


def _key(heading: str) -> str:
    """Just its words: `Short_Range (UD)` and `shortRange` are one heading."""
    words = re.findall(r"[a-z0-9]+", plain(heading[:_MAX_VALUE]))
    return "".join(word for word in words if word not in ("ud", "a", "de"))


def _index(names: dict[str, str]) -> dict[str, str]:
    return {
        _key(word): name
        for name, others in names.items()
        for word in (name, *re.split("[,|]", others))
        if word.strip()
    }


_HEADINGS: Final = _index({column: others for column, (_, others) in _COLUMNS.items()})
_KINDS: Final = _index(_KIND_WORDS)
_EXACT: Final = {_key(heading) for heading in HEADINGS.values()}


def column_named(heading: str) -> str | None:
    key = _key(heading)
    if _HEADINGS.get(key.rstrip("0123456789")) == "traits":
        return "traits"  # it may be spread over "Trait 1" and "Trait 2"
    return _HEADINGS.get(key) or _HEADINGS.get(_key(heading.partition("(")[0]))


def heading_of(column: str) -> str:
    """As the template has it, in the language being spoken."""
    return _IN_TEMPLATE[language()][column]


def nearest_heading(heading: str) -> str | None:
    """One of either template's, since the sheet need not be in the request's language."""
    return nearest(heading, [known for each in _IN_TEMPLATE.values() for known in each.values()])


def is_exact(heading: str) -> bool:
    return _key(heading) in _EXACT


def names_another_length_unit(text: str) -> bool:
    return _OTHER_LENGTH_UNIT.search(plain(text[:_MAX_VALUE])) is not None


def kind_named(cell: str) -> str | None:
    return _KINDS.get(_key(cell))


def first_in(lang: Language, words: str) -> str:
    """The first of that language's, in a list with English before the bar and Spanish after it."""
    return words.split("|")[lang == "es"].split(",")[0].strip()


def kind_word(kind: str, lang: Language) -> str:
    return first_in(lang, f"{kind}, {_KIND_WORDS[kind]}")


def unguarded(cell: str) -> str:
    """`="3"` is how a spreadsheet is told to leave a value alone."""
    return re.sub(r'^="(.*)"$', r"\1", cell)


def read_cell(column: str, cell: str) -> str | float | bool | None:
    """The cell's value, or `None` for a blank."""
    if not cell:
        return None
    if cell.isascii() and cell.isdigit() and len(cell) < 10 and column not in _WORDS:
        return int(cell)  # most cells
    cell = unguarded(cell)
    if column == "name":
        return unicodedata.normalize("NFC", " ".join(cell.split())) or None
    if len(cell) > _MAX_VALUE:
        raise BadCell(say("cell.too_long", text=quoted(cell)))
    word = plain(cell).removeprefix("'")  # as in '+3, which keeps the sign from making a formula
    if word in NOTHING:
        return None
    if column == "kind":
        if not (kind := kind_named(word)):
            kinds = listed(kind_word(kind, language()) for kind in _KIND_WORDS)
            raise BadCell(say("field.mismatch", expected=kinds, sent=quoted(cell)))
        return kind
    if column in FLAGS:
        if word not in _YES | _NO:
            raise BadCell(say("cell.not_a_flag", text=quoted(cell)))
        return word in _YES
    return _read_number(column, word, cell)


def _read_number(column: str, word: str, cell: str) -> float:
    word = re.sub("^[−–]", "-", word)
    if column in DISTANCES:
        word = word.removesuffix("ud").strip()
    # No other column reaches a thousand, so elsewhere 1.500 can only be one and a half.
    if column == "points" and _MARKED_THOUSANDS.fullmatch(word):
        raise BadCell(say("cell.ambiguous", text=quoted(cell)))
    if _SPACED_THOUSANDS.fullmatch(word):
        word = word.replace(" ", "")
    # Not `word` alone: folding would read 2½ and 3² as other numbers.
    if not _NUMBER.fullmatch(word) or any(unicodedata.category(char) == "No" for char in cell):
        problem = say("field.mismatch", expected=say("value.number"), sent=quoted(cell))
        raise BadCell(problem + _number_cause(column, word))
    number = float(word.replace(" ", "").replace(",", "."))
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _number_cause(column: str, word: str) -> str:
    if column in DISTANCES and names_another_length_unit(word):
        return say("cell.in_ud")
    if _DATE.fullmatch(word):
        return say("cell.date")
    if word.endswith("+"):
        return say("cell.plus")
    return ""
