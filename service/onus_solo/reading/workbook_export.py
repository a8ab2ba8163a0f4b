"""Rows as a workbook that is pleasant to type in, and in which no text is a formula."""

import io
import re
from collections.abc import Mapping, Sequence
from typing import Final

from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from onus_solo.model.base import MAX_CARDS
from onus_solo.reading.columns import column_named
from onus_solo.reading.xlsx import SHOWN_DIGITS

_TEXT_FORMAT: Final = "@"
_FREE_TEXT: Final = ("name", "traits")
_WIDEST: Final = 50
# What XML can't hold, and the start of anything that would be taken for an escape.
_TO_ESCAPE: Final = re.compile("[\ufffe\uffff]|_(?=x[0-9A-Fa-f]{1,4}[_\ufffe\uffff])")


def write_workbook(
    rows: Sequence[Sequence[str | float]], title: str, choices: Mapping[str, list[str]]
) -> bytes:
    """The first row is the header. `choices` has, by column, the words of a drop-down list."""
    book = Workbook()
    book.properties.creator = "onus-solo"
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = title, "B2"
    for n, values in enumerate(zip(*rows, strict=True), 1):
        letter, column = get_column_letter(n), column_named(str(values[0])) or ""
        for number, value in enumerate(values, 1):
            if value != "":
                _write(sheet[f"{letter}{number}"], value)
        sheet[f"{letter}1"].font = Font(name="Calibri", size=11, bold=True)
        sheet.column_dimensions[letter].width = min(_WIDEST, 3 + max(len(str(v)) for v in values))
        if column in _FREE_TEXT:  # so that what is typed later stays text too
            sheet.column_dimensions[letter].number_format = _TEXT_FORMAT
        if column in choices:
            words, cells = ",".join(choices[column]), f"{letter}2:{letter}{MAX_CARDS + 1}"
            sheet.add_data_validation(
                DataValidation("list", formula1=f'"{words}"', allow_blank=True, sqref=cells)
            )
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _write(cell: Cell, value: str | float) -> None:
    if not isinstance(value, str) and float(f"{value:.{SHOWN_DIGITS}g}") == value:
        cell.value = value
        return
    # A number with more digits than a spreadsheet keeps goes as text too.
    cell.value = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", str(value))
    cell.data_type = "s"  # openpyxl takes =1+1 for a formula, and #N/A for an error
    cell.number_format = _TEXT_FORMAT
