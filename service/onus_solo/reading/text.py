"""Bytes into text, in whichever encoding Windows or a spreadsheet saved them."""

import codecs
import re
from typing import Final, NamedTuple

from onus_solo.errors import Unreadable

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
    b"PK\x03\x04": "a workbook or a zip file",
    b"\xd0\xcf\x11\xe0": "an Excel workbook",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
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


def decode_text(data: bytes, wanted: str) -> Text:
    """`wanted` names what the text should be, for the refusal of something else."""
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Unreadable(f"The body is {what}. Send {wanted}.")
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    encoding = _MARKS.get(mark) or _unmarked_encoding(data)
    try:
        content = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != UTF_8:
            raise Unreadable(
                f"The body starts as {encoding}, but breaks at byte {error.start}."
                f" Send {wanted}, in UTF-8."
            ) from None
        # Byte by byte, because a file pieced together in a console may hold both encodings.
        content = data.decode(UTF_8, "surrogateescape").translate(_AS_WINDOWS_1252)
        encoding = WINDOWS_1252
        if _STRAY_BYTE.search(content):
            raise Unreadable(
                f"The body is not UTF-8, UTF-16 or Windows-1252 (see byte {error.start})."
                f" Send {wanted}, in UTF-8."
            ) from None
    return Text(content.lstrip("\ufeff"), encoding, bool(mark))


def _unmarked_encoding(data: bytes) -> str:
    """In UTF-16, every other byte of Latin text is zero."""
    sample = data[:400]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) * 4 <= len(sample):
        return UTF_8
    return "UTF-16BE" if even > odd else "UTF-16LE"
