"""A CSV file into its header and rows, whatever its encoding, separator or title."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Final

from onus_solo.errors import InvalidRequest, Unreadable
from onus_solo.messages import say
from onus_solo.reading.repairs import Repairs
from onus_solo.reading.rows import (
    MAX_ROWS,
    MIN_HEADINGS,
    Row,
    Score,
    Sheet,
    find_header,
    no_header,
    row_fault,
)
from onus_solo.reading.text import WINDOWS_1252, decode_text

SEPARATORS: Final = ",;\t|"

_SEPARATED_NUMBER: Final = re.compile(f'[{SEPARATORS}] ?"?[+-]?[0-9]')
_BRACKETED: Final = re.compile(r"[(\[][^()\[\]]*[)\]]")
_WANTED: Final = "file.sheet"
_NOT_THE_FILE: Final = {
    r"--.*\s+Content-Disposition": "sheet.form_upload",
    r"@?\S+\.(csv|tsv|txt|xlsx)\s*$": "sheet.file_name",
}
_NOT_CSV: Final = {r'\{\s*"|\[\s*\{': "file.json", r"<(\?xml|!doctype|html|table)": "file.markup"}


def has_header(text: str) -> bool:
    content = text.replace("\r\n", "\n").replace("\r", "\n")
    return _best_header(content)[0].known >= MIN_HEADINGS


def read_csv(data: bytes, repairs: Repairs) -> Sheet:
    text = decode_text(data, _WANTED)
    content = _checked(text.content)
    score, header, separator = _best_header(content)
    if score.known < MIN_HEADINGS:
        raise no_header(say("row.separators"))
    below = (row for row in _rows(content, separator) if row.number > header.number)
    rows = list(islice(below, MAX_ROWS + 1))
    if not rows and "\n" not in content.strip() and re.search(r"[0-9]", "".join(header.cells)):
        raise InvalidRequest([row_fault(header.number, say("row.whole_file"))])
    if is_guessed := text.encoding == WINDOWS_1252:
        repairs.add("encoding", say("sheet.encoding"))
    return Sheet(header, rows, separator, is_guessed)


def _checked(text: str) -> str:
    content = text.rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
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
    return content


def _best_header(content: str) -> tuple[Score, Row, str]:
    # The separator is the one that makes a header of some row. Counting them would be misled by
    # decimal commas and by titles.
    found = [(*find_header(_sound_rows(content, each)), each) for each in SEPARATORS]
    return max(found, key=lambda one: one[0].known)


def _sound_rows(content: str, separator: str) -> Iterator[Row]:
    # Quotes pair up differently under a wrong separator; the right one reports a fault later.
    with suppress(InvalidRequest):
        yield from _rows(content, separator) if separator in content else ()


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
