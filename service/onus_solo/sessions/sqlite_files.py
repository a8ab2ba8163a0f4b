"""The files of an SQLite store, and whether they are still the ones that were opened."""

import os
import sqlite3
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Final

FILE_NAME: Final = "games.sqlite3"
SUFFIXES: Final = ("", "-wal", "-shm")


class Displaced(Exception):
    """A file is no longer at its path. SQLite would go on writing to it, for nobody to find."""


class Overwritten(Displaced):
    """The file was cut short or copied over, where it lies."""


def prepare(folder: Path, name: str = FILE_NAME) -> Path:
    """Makes the file, for its owner alone as ids are secrets. Raises `OSError` where it can't."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / name
    # Never opened here once it is there: closing a file drops the locks that SQLite holds on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    if not (os.access(folder, os.W_OK) and os.access(path, os.W_OK)):
        raise PermissionError(0, "Permission denied")
    return path


def files_of(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in SUFFIXES]


class OpenFiles:
    """Made while a connection is open, which must stay so: till then SQLite removes none."""

    def __init__(self, path: Path, db: sqlite3.Connection) -> None:
        # Windows lets nobody delete or rename them, and not all its drives keep a file's number.
        files = [] if sys.platform == "win32" else files_of(path)
        self._numbers = {file: file.stat().st_ino for file in files if file.exists()}
        self._path = path
        self._size = 0
        self._schema = _schema_version(db)
        self._is_overwritten = False
        self._lock = threading.Lock()
        self.check(db)

    def check(self, db: sqlite3.Connection | None = None) -> None:
        """Raises `Displaced`. With a connection it looks for `Overwritten` too."""
        for file, number in self._numbers.items():
            try:
                is_there = file.stat().st_ino == number
            except OSError:
                is_there = False
            if not is_there:
                raise Displaced(f"{file} is not the file that was opened")
        if db and not self._is_overwritten and self._has_shrunk():
            self._is_overwritten = not self._was_vacuumed(db)
        if self._is_overwritten:
            raise Overwritten(f"{self._path} was cut short or copied over")

    def _has_shrunk(self) -> bool:
        with self._lock:
            before, self._size = self._size, self._path.stat().st_size
            return self._size < before

    def _was_vacuumed(self, db: sqlite3.Connection) -> bool:
        """Only then does SQLite itself shrink a file."""
        try:
            return _schema_version(db) > self._schema
        except sqlite3.Error:
            return False


def _schema_version(db: sqlite3.Connection) -> int:
    version: int = db.execute("PRAGMA schema_version").fetchone()[0]
    return version
