"""A file of `ONUS_NAME = value` lines. It has no escapes, so a Windows path is written as it is."""

import configparser
import re
from pathlib import Path
from typing import Final, NamedTuple

from onus_solo.errors import Unreadable
from onus_solo.reading.text import decode_text

MAX_FILE: Final = 64 * 1024
# No line of the file can be this one, which has a line break in it.
_SECTION: Final = "all\nlines"
_NO_SETTING: Final = "expected NAME = value, or a comment that starts with #."


class BadSetting(Exception):
    """`str()` of it is the one line that stops the start. It never repeats a secret."""


class Line(NamedTuple):
    place: str
    name: str
    text: str


def read_lines(file: Path) -> list[Line]:
    """No refusal quotes the file: a slip of the hand can put a secret on any line."""
    # Indented, a line would continue the one above.
    lines = [line.strip() for line in _text_of(file).splitlines()]

    def place(number: int) -> str:
        return f"{file}, line {number}"

    parser = configparser.RawConfigParser(delimiters=("=",))
    # The parser wants one section. With that as the only header, any other is a wrong line.
    parser.SECTCRE = re.compile(rf"\[(?P<header>{_SECTION})\]")
    try:
        parser.read_file([f"[{_SECTION}]", *lines])
    except configparser.DuplicateOptionError as error:
        raise BadSetting(f"{place((error.lineno or 0) - 1)}: this name is set twice.") from None
    except configparser.ParsingError as error:
        raise BadSetting(f"{place(error.errors[0][0] - 1)}: {_NO_SETTING}") from None
    numbers = {line.partition("=")[0].strip().lower(): n for n, line in enumerate(lines, 1)}
    return [
        Line(place(numbers[name]), name.upper(), _plain(text))
        for name, text in parser.items(_SECTION)
    ]


def _text_of(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_FILE + 1)
    except OSError as error:
        raise BadSetting(f"can't read the settings in {file}: {error.strerror}.") from None
    if len(data) > MAX_FILE:
        raise BadSetting(f"{file} is over {MAX_FILE // 1024} KiB, the limit for settings.")
    try:
        return decode_text(data, "file.json").content
    except Unreadable:  # whose words are for a request's body
        raise BadSetting(f"{file} is not plain text. Save it as text, in UTF-8.") from None


def _plain(text: str) -> str:
    """Less a comment, and less the quotes round each item, which Windows' "Copy as path" adds."""
    return re.sub(r"""(?:^|(?<=,))\s*(["'])(.*?)\1(?=\s*(,|#|$))|(?:^|\s+)#(\s.*|$)""", r"\2", text)
