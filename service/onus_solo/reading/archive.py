"""A workbook's zip file, unpacked under limits. Only what is read counts, so pictures are free."""

import io
from typing import IO, Any, Final
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from onus_solo.errors import TooLarge
from onus_solo.messages import say

MAX_UNPACKED: Final = 2 * 1024 * 1024
# The time goes by these. A cell is one to three, and the largest pool has 10,000 cells.
MAX_ELEMENTS: Final = 60_000

_CHUNK: Final = 16 * 1024
_MAX_NAMESPACE: Final = 200


def too_large(limit: str) -> TooLarge:
    return TooLarge(say("workbook.too_large", limit=limit))


def check_unpacked(size: int) -> None:
    if size > MAX_UNPACKED:
        raise too_large(say("workbook.most_bytes", size=MAX_UNPACKED >> 20))


class Archive(ZipFile):
    """The sizes that a zip file declares may be lies, so it counts what comes out, each time."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._bytes = self._elements = 0

    def open(self, name: Any, *_: Any, **__: Any) -> IO[bytes]:
        # No workbook uses another method, and the others can't be unpacked a little at a time.
        if self.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise BadZipFile(name)
        return io.BufferedReader(_Part(super().open(name), self), _CHUNK)

    def count_bytes(self, count: int) -> None:
        self._bytes += count
        check_unpacked(self._bytes)

    def count_element(self, _: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MAX_ELEMENTS:
            raise too_large(say("workbook.most_elements", most=MAX_ELEMENTS))
        for name, value in attributes.items():
            # A parser copies a namespace into the name of every element that is in it.
            if len(value) > _MAX_NAMESPACE and name.startswith("xmlns"):
                raise BadZipFile(name)


class _Part(io.RawIOBase):
    """XML that is counted before any tree is built of it."""

    def __init__(self, packed: IO[bytes], archive: Archive) -> None:
        self._packed, self._archive = packed, archive
        self._counter = expat.ParserCreate()
        self._counter.StartElementHandler = archive.count_element
        self._counter.StartDoctypeDeclHandler = _refuse_doctype

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._packed.read(min(len(buffer), _CHUNK))
        self._archive.count_bytes(len(chunk))
        self._counter.Parse(chunk)
        buffer[: len(chunk)] = chunk
        return len(chunk)


def _refuse_doctype(name: str, *_: object) -> None:
    """Its entities and default attributes multiply text. No parser after this one meets any."""
    raise BadZipFile(name)
