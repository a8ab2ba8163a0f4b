"""A pool as a spreadsheet that `roster` reads back the same. It shares the reader's words."""

import re
from collections.abc import Iterable
from typing import Final

from msgspec import UNSET

from onus_solo.catalog.rosters import template_headings
from onus_solo.errors import TooLarge
from onus_solo.messages import say
from onus_solo.model.base import Language
from onus_solo.model.requests import PoolCard
from onus_solo.reading.body import MAX_BODY
from onus_solo.reading.checks import check_pool
from onus_solo.reading.columns import FLAGS, PLACES, RANGED, kind_word, read_cell
from onus_solo.reading.exact import HEADINGS, Exact, name_cell, write_exact
from onus_solo.reading.traits import write_traits

# As Excel expects them where each language is spoken.
_SEPARATOR: Final[dict[Language, str]] = {"en": ",", "es": ";"}
_DECIMAL_MARK: Final[dict[Language, str]] = {"en": ".", "es": ","}
_YES: Final[dict[Language, str]] = {"en": "yes", "es": "sí"}
_NEEDS_QUOTES: Final = re.compile(r'[",;]')
_NO_BREAK_SPACE: Final = "\u00a0"


def export_roster(pool: list[PoolCard], lang: Language) -> bytes:
    check_pool(pool)
    rows = [[*template_headings(lang), HEADINGS[lang]], *(_row(card, lang) for card in pool)]
    if not any(row[-1] for row in rows[1:]):
        rows = [row[:-1] for row in rows]
    # Without the byte-order mark, Excel would misread every accent.
    data = "".join(_line(row, lang) for row in rows).encode("utf-8-sig")
    if len(data) > MAX_BODY:
        raise TooLarge(say("sheet.too_large", size=MAX_BODY >> 10))
    return data


def _row(card: PoolCard, lang: Language) -> list[str]:
    exact = Exact()
    cells = {column: _value(card, column, lang) for column in PLACES}
    name = name_cell(card.name)
    if read_cell("name", name) != card.name:
        exact.name = None if card.name is UNSET else card.name
    if card.ranged and not any(_field(card, column) for column in (*RANGED, "javelin")):
        exact.ranged = card.ranged  # zeros all through are read as no ranged attack
    traits = write_traits(card.traits or [], lang)
    if not traits:
        exact.traits = card.traits
    cells |= {
        "name": _as_text(name),
        "kind": kind_word(card.kind, lang),
        "traits": _as_text(traits),
    }
    return [*cells.values(), write_exact(exact)]


def _field(card: PoolCard, column: str) -> object:
    value: object = card
    for name in PLACES[column]:
        value = getattr(value, name, UNSET)
    return value


def _value(card: PoolCard, column: str, lang: Language) -> str:
    value = _field(card, column)
    if column in FLAGS:
        return _YES[lang] if value else "no"
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0").replace(".", _DECIMAL_MARK[lang])
    return ""


def _as_text(words: str) -> str:
    """Keeps a program from making a formula, a number or a date of the words.

    Spreadsheets keep a no-break space, and the reader has always dropped it. The usual apostrophe
    would be read as part of a name.
    """
    return words if not words or words[0].isalpha() else _NO_BREAK_SPACE + words


def _line(cells: Iterable[str], lang: Language) -> str:
    # Not `csv`, which would leave the other language's separator unquoted.
    quoted = ('"' + c.replace('"', '""') + '"' if _NEEDS_QUOTES.search(c) else c for c in cells)
    return _SEPARATOR[lang].join(quoted) + "\r\n"
