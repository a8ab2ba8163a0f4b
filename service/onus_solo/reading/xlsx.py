"""An .xlsx file's sheets as rows of text, as a spreadsheet program shows them.

This uses openpyxl's readers of each part, not its `load_workbook`. That one makes a cell for every
place in a merged range, or else tells of none, and gives a formula or its result but never both.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Final, NamedTuple
from xml.etree.ElementTree import Element, fromstring, iterparse

from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.utils.datetime import from_excel
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS, SHEET_MAIN_NS

from onus_solo.errors import OnusError, Unreadable
from onus_solo.messages import say
from onus_solo.reading.archive import Archive, check_unpacked, too_large
from onus_solo.reading.body import MAX_BODY
from onus_solo.reading.columns import names_another_length_unit
from onus_solo.reading.rows import MAX_COLUMNS, Row

MAX_SHEETS: Final = 50
SHOWN_DIGITS: Final = 15  # past these, a formula's result is noise: 2.4999999999999996

_NS: Final = f"{{{SHEET_MAIN_NS}}}"
_MAX_FORMAT: Final = 255
_DATE: Final = "date"
# By a part that only they have.
_OTHER_FORMATS: Final = {
    "META-INF/manifest.xml": "workbook.ods",
    "Index/Document.iwa": "workbook.numbers",
    "xl/workbook.bin": "workbook.xlsb",
}


class Merge(NamedTuple):
    top: int
    bottom: int
    column: int  # the first, from 0


class Workbook:
    def __init__(self, data: bytes) -> None:
        with _refusing_the_unsound():
            self.archive = Archive(data)
            for part, kind in _OTHER_FORMATS.items():
                if part in self.archive.namelist():
                    raise _other_format(kind)
            reader = ExcelReader(io.BytesIO(data), keep_links=False)
            reader.archive = self.archive
            reader.read_manifest()
            reader.read_workbook()
            if not reader.parser.sheets:
                raise _other_format("workbook.unsound")
            if len(reader.parser.sheets) > MAX_SHEETS:
                raise too_large(say("workbook.most_sheets", most=MAX_SHEETS))
            listed = list(reader.parser.find_sheets())
            self.epoch = reader.wb.epoch
            self.strings = self._read_strings(reader.package)
            self.marks = self._read_marks()
            views = reader.wb.views
            active = views[0].activeTab if views else 0
            in_order = sorted(enumerate(listed), key=lambda one: one[0] != active)
            # The one that was open comes first.
            self.sheets = [
                Worksheet(self, _unescaped(sheet.name), link.target)
                for _, (sheet, link) in in_order
                if sheet.state in (None, "visible") and link.Type.endswith("/worksheet")
            ]
            self.has_hidden = any(sheet.state not in (None, "visible") for sheet, _ in listed)
        self._characters = 0

    def count_text(self, characters: int) -> None:
        """A shared text is stored once, however many cells show it."""
        self._characters += characters
        if self._characters > MAX_BODY:
            raise too_large(say("workbook.most_text", size=MAX_BODY >> 10))

    def _read_strings(self, manifest: Any) -> list[str]:
        # Not openpyxl's own table, which drops "x005F_" from a text, and so spoils its escapes.
        if (part := manifest.find(SHARED_STRINGS)) is None:
            return []
        items: Iterator[Any] = fromstring(self.archive.read(part.PartName[1:])).iterfind(f"{_NS}si")
        return [text.content if (text := Text.from_tree(item)) else "" for item in items]

    def _read_marks(self) -> dict[int, str]:
        """By style, what it makes of a number. Fonts and fills are many, and are left unread."""
        if ARC_STYLE not in self.archive.namelist():
            return {}
        styles = fromstring(self.archive.read(ARC_STYLE))
        codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        for own in styles.iterfind(f"{_NS}numFmts/{_NS}numFmt"):
            codes[own.attrib["numFmtId"]] = own.get("formatCode", "")[:_MAX_FORMAT]
        marks = {number: _mark(code) for number, code in codes.items()}
        used = styles.iterfind(f"{_NS}cellXfs/{_NS}xf")
        return {n: marks.get(style.get("numFmtId", ""), "") for n, style in enumerate(used)}


class Worksheet:
    def __init__(self, book: Workbook, name: str, part: str) -> None:
        self.name = name
        self.merges: list[Merge] = []  # they are stored after the last row
        self._book, self._part = book, part

    def check_size(self) -> None:
        """Refuses at once a sheet that owns up to being too large to read whole."""
        check_unpacked(self._book.archive.getinfo(self._part).file_size)

    def rows(self) -> Iterator[Row]:
        """Each stored row, up to its last value. The size that a sheet declares is not trusted."""
        with _refusing_the_unsound():
            source = self._book.archive.open(self._part)
            parser = WorkSheetParser(source, self._book.strings, data_only=True)
            element: Any
            for _, element in iterparse(source):
                if element.tag == f"{_NS}row":
                    yield self._row(element, *parser.parse_row(element))
                    element.clear()
                elif element.tag == f"{_NS}mergeCell":
                    first, _, last = element.attrib["ref"].partition(":")
                    top, left = coordinate_to_tuple(first)
                    self.merges.append(Merge(top, coordinate_to_tuple(last or first)[0], left - 1))

    def _row(self, element: Element, number: int, cells: list[Any]) -> Row:
        texts, uncomputed = {}, set()
        for stored, cell in zip(element, cells, strict=True):
            # All that is past the last column allowed is one more column, which is refused.
            n = min(cell["column"] - 1, MAX_COLUMNS)
            if cell["value"] is not None:
                texts[n] = self._shown(cell["value"], self._book.marks.get(cell["style_id"], ""))
            elif (formula := stored.findtext(f"{_NS}f")) is not None and not _has_text(stored):
                texts[n] = f"={formula}"
                uncomputed.add(n)
        width = max((n + 1 for n, text in texts.items() if text), default=0)
        return Row(number, [texts.get(n, "") for n in range(width)], frozenset(uncomputed))

    def _shown(self, value: object, mark: str) -> str:
        if isinstance(value, str):
            self._book.count_text(len(value))
            return _unescaped(value).strip()
        if isinstance(value, bool):
            return str(value).upper()
        if isinstance(value, int | float):
            if mark != _DATE:
                return f"{value:.{SHOWN_DIGITS}g} {mark}".strip()
            try:
                value = from_excel(value, self._book.epoch)
            except (OverflowError, ValueError):
                return "####"
        return str(value.date() if isinstance(value, datetime) else value)


def _has_text(formula_cell: Element) -> bool:
    """Whether its result is saved as a text, which may be empty, as that of `=IF(A1, 3, "")`."""
    return formula_cell.get("t") == "str" and formula_cell.find(f"{_NS}v") is not None


def _mark(number_format: str) -> str:
    """`_DATE`, or a unit such as cm that the format shows after the number, or nothing."""
    if is_date_format(number_format):
        return _DATE
    shown = number_format.replace('"', "").replace("\\", "")
    return shown.lstrip("0#?., ") if names_another_length_unit(shown) else ""


def _unescaped(text: str) -> str:
    """An escape is one UTF-16 unit, so it may be half of a character."""
    if "_x" not in text:
        return text
    return unescape(text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _other_format(kind: str) -> Unreadable:
    return Unreadable(say("workbook.other_format", what=say(kind)))


@contextmanager
def _refusing_the_unsound() -> Iterator[None]:
    try:
        yield
    except OnusError:
        raise
    except Exception as error:  # zipfile, zlib, expat and openpyxl have no error in common
        raise _other_format("workbook.unsound") from error
