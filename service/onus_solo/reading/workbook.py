"""A workbook into the header and rows of the sheet that has the army."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Final, NamedTuple

from onus_solo.messages import say
from onus_solo.reading.columns import REQUIRED, column_named
from onus_solo.reading.faults import quoted
from onus_solo.reading.repairs import Repairs
from onus_solo.reading.rows import (
    MAX_ROWS,
    MAX_TOP_ROWS,
    MIN_HEADINGS,
    Row,
    Score,
    Sheet,
    find_header,
    no_header,
)
from onus_solo.reading.sheet import has_header
from onus_solo.reading.xlsx import Merge, Workbook, Worksheet

# The stored rows of each sheet, empty ones too, in which its header is looked for.
_LOOKED_AT: Final = 2 * MAX_TOP_ROWS


class _Glance(NamedTuple):
    """The top of a sheet. Only the chosen one is read further, so the others may be large."""

    sheet: Worksheet
    score: Score
    header: Row
    top: list[Row]
    rest: Iterator[Row]

    @property
    def is_like_an_army(self) -> bool:
        """A list of names, kinds and points is not. An army with a heading misspelt is."""
        return self.score.required * 2 > len(REQUIRED)

    @property
    def has_rows(self) -> bool:
        return self.top[-1].number > self.header.number


def read_workbook(data: bytes, repairs: Repairs) -> Sheet:
    book = Workbook(data)
    glances = [_glance(sheet) for sheet in book.sheets]
    headed = [glance for glance in glances if glance.score.known >= MIN_HEADINGS]
    if not headed:
        raise no_header(_why_no_header(book, glances))
    # Of equals, the one that was open: that is the sheet that "Save as CSV" would have saved.
    chosen = max(headed, key=lambda glance: (glance.is_like_an_army, glance.has_rows))
    chosen.sheet.check_size()
    name, header = chosen.sheet.name, chosen.header
    for other in headed:
        if other is not chosen and other.is_like_an_army and other.has_rows:
            text = say("workbook.other_sheet", other=quoted(other.sheet.name), name=quoted(name))
            repairs.add("sheet_ignored", text)
    below = (r for r in chain(chosen.top, chosen.rest) if r.cells and r.number > header.number)
    rows = list(islice(below, MAX_ROWS + 1))
    width = max(len(row.cells) for row in (header, *rows))
    for row in (header, *rows):
        row.cells.extend([""] * (width - len(row.cells)))
    book.count_text(_spread(chosen.sheet.merges, header, rows))
    return Sheet(header, rows, name=name if len(book.sheets) > 1 else "")


def _glance(sheet: Worksheet) -> _Glance:
    rows = sheet.rows()
    top = [row for row in islice(rows, _LOOKED_AT) if row.cells]
    return _Glance(sheet, *find_header(top), top, rows)


def _why_no_header(book: Workbook, glances: list[_Glance]) -> str:
    for glance in glances:
        if has_header("\n".join(row.cells[0] for row in glance.top)):
            return say("row.one_column")  # a CSV file, opened with the wrong separator
    return say("row.hidden_sheets") if book.has_hidden else ""


def _spread(merges: list[Merge], header: Row, rows: list[Row]) -> int:
    """Gives a cell that is merged downwards to each named unit beside it. Returns the text added.

    A row with no name of its own is the rest of the unit above it, and no second unit.
    """
    name = next((n for n, cell in enumerate(header.cells) if column_named(cell) == "name"), 0)
    bottoms = {(merge.top, merge.column): merge.bottom for merge in merges}
    carried: dict[int, tuple[int, str]] = {}  # by column: down to which row, and the text
    added = 0
    for row in rows:
        for column in range(len(row.cells)):
            bottom, text = carried.get(column, (0, ""))
            if row.number <= bottom and row.cells[name] and column != name:
                row.cells[column] = text
                added += len(text)
            elif (row.number, column) in bottoms:
                carried[column] = bottoms[row.number, column], row.cells[column]
    return added
