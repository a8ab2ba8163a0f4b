"""What every spreadsheet comes down to: a header, and the rows below it."""

import re
from collections.abc import Iterable
from itertools import islice, pairwise, zip_longest
from typing import Final, NamedTuple

from onus_solo.errors import InvalidRequest
from onus_solo.messages import say
from onus_solo.model.problems import Fault
from onus_solo.reading.columns import REQUIRED, column_named, heading_of, names_another_length_unit
from onus_solo.reading.faults import pointer

MAX_COLUMNS: Final = 100
MAX_ROWS: Final = 2000
MAX_TITLE_ROWS: Final = 50
MIN_HEADINGS: Final = 3
# The titles, and a header of two rows.
MAX_TOP_ROWS: Final = MAX_TITLE_ROWS + 2

_NUMBER: Final = re.compile(r"\W*[0-9]")


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it, from 1
    cells: list[str]
    uncomputed: frozenset[int] = frozenset()  # the cells that are formulas with no saved result


class Sheet(NamedTuple):
    header: Row
    rows: list[Row]  # those below the header that hold anything
    separator: str = ""  # a CSV file's
    is_guessed: bool = False  # whether its encoding is a guess
    name: str = ""  # in a workbook that has several


class Score(NamedTuple):
    """How many columns a row names."""

    required: int
    known: int


def row_fault(number: int, problem: str) -> Fault:
    detail = say("sheet.row_fault", row=number, problem=problem)
    return Fault(pointer=pointer(("rows", number)), detail=detail)


def no_header(hint: str) -> InvalidRequest:
    problem = say("row.no_header", headings=", ".join(map(heading_of, REQUIRED)), hint=hint)
    return InvalidRequest([row_fault(1, problem)])


def find_header(rows: Iterable[Row]) -> tuple[Score, Row]:
    """The first row with the most required headings, joined with a neighbour that adds to them."""
    best, header = Score(0, 0), Row(1, [])
    for above, row in pairwise([header, *islice(rows, MAX_TOP_ROWS)]):
        # The joined row comes second, so it is taken only if it names more than either half.
        for candidate in (row, _joined(above, row)):
            if candidate and (score := _score(candidate)) > best:
                best, header = score, candidate
        if best.required == len(REQUIRED) and header.number < row.number:
            break
    return best, header


def _score(row: Row) -> Score:
    columns = {column_named(cell) for cell in row.cells[:MAX_COLUMNS] if cell} - {None}
    return Score(len(columns.intersection(REQUIRED)), len(columns))


def _joined(upper: Row, lower: Row) -> Row | None:
    """One header of two rows, as with "Melee" merged over "Hit" and "Wound"."""
    cells = [*upper.cells[:MAX_COLUMNS], *lower.cells[:MAX_COLUMNS]]
    if lower.number != upper.number + 1 or any(map(_NUMBER.match, cells)):
        return None
    if _score(lower).known < 2:
        return None  # a subheading, such as "Skirmishers"
    headings, group = [], ""
    for above, below in islice(zip_longest(upper.cells, lower.cells, fillvalue=""), MAX_COLUMNS):
        group = above or group  # of merged cells, only the first has the text
        headings.append(_heading(above, group, below))
    return Row(lower.number, headings + (lower.cells[MAX_COLUMNS:] or upper.cells[MAX_COLUMNS:]))


def _heading(above: str, group: str, below: str) -> str:
    if not below:
        return above
    for both in (f"{group} {below}".strip(), f"{below} {group}"):
        # With nothing above it, a "Points" that follows "Life" is a column of its own.
        if column_named(both) and (above or column_named(both) != column_named(group)):
            return both
    if column_named(below):
        return f"{below} ({group})" if names_another_length_unit(group) else below
    return f"{above} ({below})" if above else below
