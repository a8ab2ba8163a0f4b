"""Bytes into text, in whichever encoding Windows or a spreadsheet saved them."""

import codecs
import re
from typing import Final, NamedTuple

from onus_solo.errors import Unreadable
from onus_solo.messages import say

UTF_8: Final = "UTF-8"
WINDOWS_1252: Final = "Windows-1252"

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS: Final = {
    codecs.BOM_UTF32_LE: "UTF-32LE",
    codecs.BOM_UTF32_BE: "UTF-32BE",
    codecs.BOM_UTF16_LE: "UTF-16LE",
    codecs.BOM_UTF16_BE: "UTF-16BE",
    codecs.BOM_UTF8: UTF_8,
}
_NOT_TEXT: Final = {
    rb"PK\x03\x04": "file.zip",
    rb"\xd0\xcf\x11\xe0": "file.excel",
    rb"\x1f\x8b": "file.gzip",
    rb"%PDF": "file.pdf",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "file.picture",
    rb"(?s)RIFF....WEBP|\x00\x00\x00.ftyp(heic|avif)": "file.picture",
}
# The `surrogateescape` handler turns each byte that is not UTF-8 into one of these.
_STRAY_BYTE: Final = re.compile("[\udc80-\udcff]")
_AS_WINDOWS_1252: Final = {
    0xDC00 + byte: char
    for byte in range(0x80, 0x100)
    if (char := bytes([byte]).decode("cp1252", "ignore"))
}


class Text(NamedTuple):
    content: str
    encoding: str
    had_bom: bool


def binary_kind(data: bytes) -> str | None:
    """What the file is, in words, if it starts as a known kind that is not text."""
    return next((say(key) for start, key in _NOT_TEXT.items() if re.match(start, data)), None)


def decode_text(data: bytes, wanted: str) -> Text:
    """`wanted` is the key of what the text should be, for the refusal of something else."""
    if what := binary_kind(data):
        raise Unreadable(say("body.other_file", what=what, wanted=say(wanted)))
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or _unmarked_encoding(data)
    try:
        content = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != UTF_8:
            raise Unreadable(
                say("body.broken_encoding", encoding=encoding, byte=error.start, wanted=say(wanted))
            ) from None
        # Byte by byte, because a file pieced together in a console may hold both encodings.
        content = data.decode(UTF_8, "surrogateescape").translate(_AS_WINDOWS_1252)
        encoding = WINDOWS_1252
        if _STRAY_BYTE.search(content):
            raise Unreadable(
                say("body.unknown_encoding", byte=error.start, wanted=say(wanted))
            ) from None
    return Text(content.lstrip("\ufeff"), encoding, bool(mark))


def _unmarked_encoding(data: bytes) -> str:
    """In UTF-16, every other byte of Latin text is zero."""
    sample = data[:400]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 4 <= len(sample):
        return UTF_8
    return "UTF-16BE" if even > odd else "UTF-16LE"
