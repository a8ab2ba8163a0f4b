"""A CSV file into its header and rows, whatever its encoding, separator or title."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

from onus_solo.errors import InvalidRequest, Unreadable
from onus_solo.messages import say
from onus_solo.model.problems import Fault
from onus_solo.reading.columns import REQUIRED, column_named, heading_of
from onus_solo.reading.faults import pointer
from onus_solo.reading.repairs import Repairs
from onus_solo.reading.text import WINDOWS_1252, decode_text

SEPARATORS: Final = ",;\t|"
MAX_COLUMNS: Final = 100
MAX_ROWS: Final = 2000
MAX_TITLE_ROWS: Final = 50
MIN_HEADINGS: Final = 3

_SEPARATED_NUMBER: Final = re.compile(f'[{SEPARATORS}] ?"?[+-]?[0-9]')
_BRACKETED: Final = re.compile(r"[(\[][^()\[\]]*[)\]]")
_WANTED: Final = "file.csv"
_NOT_THE_FILE: Final = {
    r"--.*\s+Content-Disposition": "sheet.form_upload",
    r"@?\S+\.(csv|tsv|txt)\s*$": "sheet.file_name",
}
_NOT_CSV: Final = {r'\{\s*"|\[\s*\{': "file.json", r"<(\?xml|!doctype|html|table)": "file.markup"}


class Row(NamedTuple):
    number: int  # as the spreadsheet shows it, from 1
    cells: list[str]


class Sheet(NamedTuple):
    header: Row
    rows: list[Row]  # those below the header that hold anything
    separator: str


def row_fault(number: int, problem: str) -> Fault:
    detail = say("sheet.row_fault", row=number, problem=problem)
    return Fault(pointer=pointer(("rows", number)), detail=detail)


def has_header(text: str) -> bool:
    content = text.replace("\r\n", "\n").replace("\r", "\n")
    return any(_find_header(content, separator)[0] >= MIN_HEADINGS for separator in SEPARATORS)


def read_sheet(data: bytes, repairs: Repairs) -> Sheet:
    content = _read_text(data, repairs)
    # The separator is the one that makes a header of some row. Counting them would be misled by
    # decimal commas and by titles.
    found = {separator: _find_header(content, separator) for separator in SEPARATORS}
    separator = max(found, key=lambda separator: found[separator][0])
    headings, header = found[separator]
    if headings < MIN_HEADINGS:
        problem = say("row.no_header", headings=", ".join(map(heading_of, REQUIRED)))
        raise InvalidRequest([row_fault(1, problem)])
    below = (row for row in _rows(content, separator) if row.number > header.number)
    rows = list(islice(below, MAX_ROWS + 1))
    if not rows and "\n" not in content.strip() and re.search(r"[0-9]", "".join(header.cells)):
        raise InvalidRequest([row_fault(header.number, say("row.whole_file"))])
    return Sheet(header, rows, separator)


def _read_text(data: bytes, repairs: Repairs) -> str:
    text = decode_text(data, _WANTED)
    content = text.content.rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    if not content.strip():
        raise Unreadable(say("sheet.empty", wanted=say(_WANTED)))
    if "\x00" in content:
        line = content.count("\n", 0, content.index("\x00")) + 1
        raise Unreadable(say("sheet.not_text", line=line, wanted=say(_WANTED)))
    start = content.lstrip()[:200]
    for pattern, key in _NOT_THE_FILE.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise Unreadable(say(key))
    for pattern, key in _NOT_CSV.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise Unreadable(say("body.other_file", what=say(key), wanted=say(_WANTED)))
    if text.encoding == WINDOWS_1252:
        repairs.add("encoding", say("sheet.encoding"))
    return content


def _find_header(content: str, separator: str) -> tuple[int, Row]:
    """The first row with the most required headings, and how many known ones it has."""
    best, header = (0, 0), Row(1, [])
    if separator not in content:
        return 0, header
    try:
        for row in islice(_rows(content, separator), MAX_TITLE_ROWS + 1):
            columns = {column_named(cell) for cell in row.cells[:MAX_COLUMNS]} - {None}
            score = (len(columns.intersection(REQUIRED)), len(columns))
            if score > best:
                best, header = score, row
            if score[0] == len(REQUIRED):
                break
    except InvalidRequest:
        pass  # Quotes pair up differently under a wrong separator; the right one reports it later.
    return best[1], header


def _rows(content: str, separator: str) -> Iterator[Row]:
    # The reader takes an open quote to run to the end, so a last line of our own shows one up.
    end = "\x00"
    reader = csv.reader(
        io.StringIO(f"{content}\n{end}"), delimiter=separator, skipinitialspace=True
    )
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if not any(cells):
                continue
            if cells == [end]:
                return
            if any(end in cell or _spans_rows(cell) for cell in cells):
                break
            if any(stripped := [cell.strip() for cell in cells]):
                yield Row(number, stripped)
    except csv.Error:
        raise InvalidRequest([row_fault(number + 1, say("row.long_cell"))]) from None
    raise InvalidRequest([row_fault(number, say("row.open_quote"))])


def _spans_rows(cell: str) -> bool:
    """Whether a stray quote has swallowed a unit's row, up to some later quote."""
    return "\n" in cell and holds_a_row(cell)


def holds_a_row(cell: str) -> bool:
    """Whether one cell has the separated numbers of a whole unit. A trait's are in brackets."""
    return len(_SEPARATED_NUMBER.findall(_BRACKETED.sub("()", cell))) >= 5
