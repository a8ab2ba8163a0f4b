"""Bytes into text, in whichever encoding Windows or a spreadsheet saved them."""

import codecs
import math
import re
from typing import Final, NamedTuple

from onus_solo.errors import Unreadable
from onus_solo.messages import say

UTF_8: Final = "UTF-8"
WINDOWS_1252: Final = "Windows-1252"
ZIP: Final = b"PK\x03\x04"

_NAMES: Final = {
    "utf_8": UTF_8,
    "utf_16": "UTF-16",
    "utf_16_le": "UTF-16LE",
    "utf_16_be": "UTF-16BE",
    "utf_32": "UTF-32",
    "cp1252": WINDOWS_1252,
    # Python's cp1252 lacks five bytes, which a body that is partly UTF-8 has in its Á, Í or ”.
    "latin_1": WINDOWS_1252,
}
_WIDE: Final = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_NARROW: Final = [codec for codec in _NAMES if not codec.endswith(("_le", "_be"))]
_NOT_TEXT: Final = {
    ZIP: "file.zip",
    rb"\xd0\xcf\x11\xe0": "file.excel",
    rb"\x1f\x8b": "file.gzip",
    rb"%PDF": "file.pdf",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "file.picture",
    rb"(?s)RIFF....WEBP|\x00\x00\x00.ftyp(heic|avif)": "file.picture",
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
    from charset_normalizer import from_bytes  # a clean request never needs it

    if what := binary_kind(data):
        raise Unreadable(say("body.other_file", what=what, wanted=say(wanted)))
    # The library ranks encodings by how much like prose a sample looks, and names are no prose.
    # So none is ruled out by its looks, and only UTF-16's byte order is judged by them: with a
    # sample of one character, the first encoding that fits the bytes is taken.
    wide = 0 in data[:32]
    match = from_bytes(
        data.removeprefix(codecs.BOM_UTF8),
        cp_isolation=_WIDE if wide else _NARROW,
        steps=1,
        chunk_size=512 if wide else 1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Unreadable(say("body.unknown_encoding", wanted=say(wanted)))
    had_bom = match.bom or data.startswith(codecs.BOM_UTF8)
    return Text(str(match).lstrip("\ufeff"), _NAMES[match.encoding], had_bom)
