"""A pool as a spreadsheet that `roster` reads back the same. It shares the reader's words."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Final, get_args

from msgspec import UNSET

from onus_solo.catalog.rosters import template, template_headings
from onus_solo.errors import TooLarge
from onus_solo.messages import say
from onus_solo.model.base import Kind, Language
from onus_solo.model.requests import PoolCard
from onus_solo.reading.body import MAX_BODY
from onus_solo.reading.checks import check_pool
from onus_solo.reading.columns import FLAGS, PLACES, RANGED, kind_word, read_cell
from onus_solo.reading.exact import HEADINGS, Exact, name_cell, write_exact
from onus_solo.reading.roster import import_roster
from onus_solo.reading.traits import write_traits

# As Excel expects them where each language is spoken.
_SEPARATOR: Final[dict[Language, str]] = {"en": ",", "es": ";"}
_DECIMAL_MARK: Final[dict[Language, str]] = {"en": ".", "es": ","}
_YES: Final[dict[Language, str]] = {"en": "yes", "es": "sí"}
_TITLE: Final[dict[Language, str]] = {"en": "Army", "es": "Ejército"}
_NEEDS_QUOTES: Final = re.compile(r'[",;]')
_NO_BREAK_SPACE: Final = "\u00a0"


Cell = str | float


def export_csv(pool: list[PoolCard], lang: Language) -> bytes:
    # Without the byte-order mark, Excel would misread every accent.
    data = "".join(_line(row, lang) for row in _rows(pool, lang)).encode("utf-8-sig")
    _check_size(len(data))
    return data


def export_workbook(pool: list[PoolCard], lang: Language) -> bytes:
    from onus_solo.reading.workbook_export import write_workbook  # openpyxl is slow to import

    rows = _rows(pool, lang)
    _check_size(sum(len(str(cell)) for row in rows for cell in row))
    choices = {"kind": [kind_word(kind, lang) for kind in get_args(Kind)]}
    choices |= {flag: [_YES[lang], "no"] for flag in FLAGS}
    data = write_workbook(rows, _TITLE[lang], choices)
    _check_size(len(data))
    return data


@cache
def template_workbook(lang: Language) -> bytes:
    return export_workbook(import_roster(template(lang)).pool, lang)


def _check_size(size: int) -> None:
    if size > MAX_BODY:
        raise TooLarge(say("sheet.too_large", size=MAX_BODY >> 10))


def _rows(pool: list[PoolCard], lang: Language) -> list[list[Cell]]:
    check_pool(pool)
    header: list[Cell] = [*template_headings(lang), HEADINGS[lang]]
    rows = [header, *(_row(card, lang) for card in pool)]
    return rows if any(row[-1] for row in rows[1:]) else [row[:-1] for row in rows]


def _row(card: PoolCard, lang: Language) -> list[Cell]:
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
    cells |= {"name": name, "kind": kind_word(card.kind, lang), "traits": traits}
    return [*cells.values(), write_exact(exact)]


def _field(card: PoolCard, column: str) -> object:
    value: object = card
    for name in PLACES[column]:
        value = getattr(value, name, UNSET)
    return value


def _value(card: PoolCard, column: str, lang: Language) -> Cell:
    value = _field(card, column)
    if column in FLAGS:
        return _YES[lang] if value else "no"
    return value if isinstance(value, int | float) else ""


def _in_csv(cell: Cell, lang: Language) -> str:
    if isinstance(cell, str):
        return _as_text(cell)
    return repr(cell).removesuffix(".0").replace(".", _DECIMAL_MARK[lang])


def _as_text(words: str) -> str:
    """Keeps a program from making a formula, a number or a date of the words.

    Spreadsheets keep a no-break space, and the reader has always dropped it. The usual apostrophe
    would be read as part of a name.
    """
    return words if not words or words[0].isalpha() else _NO_BREAK_SPACE + words


def _line(row: Iterable[Cell], lang: Language) -> str:
    cells = (_in_csv(cell, lang) for cell in row)
    # Not `csv`, which would leave the other language's separator unquoted.
    quoted = ('"' + c.replace('"', '""') + '"' if _NEEDS_QUOTES.search(c) else c for c in cells)
    return _SEPARATOR[lang].join(quoted) + "\r\n"
