"""The connections to the SQLite file, and the watch that is kept on it."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from pathlib import Path
from typing import Final, TypeVar
from urllib.parse import quote

from onus_solo.sessions.errors import GameDamaged, StoreUnavailable
from onus_solo.sessions.proof import Proof
from onus_solo.sessions.sqlite_files import Displaced, OpenFiles, Overwritten, prepare
from onus_solo.sessions.store import TIMEOUT_SECONDS, outage
from onus_solo.sessions.trouble import Trouble

T = TypeVar("T")
Work = Callable[[sqlite3.Connection], T]

LOOK_SECONDS: Final = 0.5
# After a failure a probe writes as much as a large turn: a full disk may have room for one page.
PROBE_BYTES: Final = 128 * 1024
# The rows of the table `probe`. The second tells other workers when damage was last met.
PROBE_ROW, DAMAGE_ROW = 1, 2

SET_UP: Final = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA journal_size_limit = 16777216;
CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, at REAL);
"""

FAILURES: Final = (sqlite3.Error, OSError, Displaced)
_TROUBLES: Final = {
    sqlite3.SQLITE_BUSY: Trouble.HUNG,
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
}


def trouble_of(error: Exception) -> Trouble:
    match error:
        case Displaced():
            return Trouble.MISSING
        case TimeoutError():
            return Trouble.HUNG
        case PermissionError():
            return Trouble.READ_ONLY
    return _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, Trouble.FAILED)


class Database:
    """Each call is a transaction, or raises `StoreUnavailable` within `TIMEOUT_SECONDS`."""

    def __init__(self, folder: Path, tables: str, signs_of_damage: str) -> None:
        """The last is a query that finds what SQLite's own check does not."""
        self._path = prepare(folder)
        self._tables, self._signs_of_damage = tables, signs_of_damage
        self._files: OpenFiles | None = None
        self._opening = threading.Lock()
        # A read queues behind no write, which may wait for the disk, and behind no long read.
        self._reader, self._long_reader, self._writer = (_Connection(self._open) for _ in range(3))
        self._long_reads = asyncio.Lock()
        self._opened_at = time.time()
        self._proof = Proof()
        self._is_damaged = self._has_told_of_damage = self._is_rescued = False
        self._has_opened = asyncio.Event()
        self._tasks = [
            asyncio.create_task(job(), context=Context()) for job in (self._watch, self._examine)
        ]

    async def read(self, work: Work[T]) -> T:
        """Raises `GameDamaged` if the work meets a damaged page."""
        return await self._read(self._reader, work)

    async def read_long(self, work: Work[T]) -> T:
        async with self._long_reads:
            return await self._read(self._long_reader, work)

    async def write(self, *ways: Work[T]) -> T:
        """Makes the write in the first of these ways that meets no damage."""

        def in_some_way(db: sqlite3.Connection) -> T:
            for work in ways[:-1]:
                try:
                    return _atomically(db, "IMMEDIATE", work)
                except sqlite3.Error as error:
                    if self._note(error) is not Trouble.DAMAGED:
                        raise
            return _atomically(db, "IMMEDIATE", ways[-1])

        def write(db: sqlite3.Connection) -> T:
            self._check_files(db)
            changes = db.total_changes
            result = in_some_way(db)
            if db.total_changes != changes:
                self._proof.wrote()
            return result

        try:
            return await self._writer.run(write)
        except FAILURES as error:
            self._proof.failed()
            raise outage(self._note(error), error) from error

    async def probe(self) -> Trouble | None:
        def look(db: sqlite3.Connection) -> None:
            self._check_files(db)
            told = "SELECT 1 FROM probe WHERE id = ? AND at > ?"
            if db.execute(told, (DAMAGE_ROW, self._opened_at)).fetchone():
                self._is_damaged = self._has_told_of_damage = True

        def write(db: sqlite3.Connection) -> None:
            size = PROBE_BYTES if self._proof.has_failed else 8
            db.execute("REPLACE INTO probe VALUES (?, randomblob(?))", (PROBE_ROW, size))

        try:
            await self.read(look)
            if not self._proof.holds:
                await self.write(write)
        except StoreUnavailable as error:
            return error.trouble
        except GameDamaged:
            return Trouble.DAMAGED
        return Trouble.DAMAGED if self._is_damaged else None

    def note_damage(self, evidence: object) -> None:
        if not self._is_damaged:
            self._is_damaged = True
            Trouble.DAMAGED.report(str(self._path), evidence, logging.ERROR)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        if self._files:
            await self._look_at_the_files()
        for connection in (self._reader, self._long_reader, self._writer):
            await connection.close()

    async def _read(self, connection: "_Connection", work: Work[T]) -> T:
        try:
            return await connection.run(lambda db: _atomically(db, "DEFERRED", work))
        except FAILURES as error:
            trouble = self._note(error)
            if trouble is Trouble.DAMAGED and connection.is_open:
                raise GameDamaged from error
            raise outage(trouble, error) from error

    def _open(self) -> sqlite3.Connection:
        with self._opening:
            self._check_files()  # or this would make a second store beside the first
            path = self._path if self._files else prepare(self._path.parent)
            existing = f"file:{quote(bytes(path), safe='')}?mode=rw"
            db = sqlite3.connect(existing, uri=True, timeout=TIMEOUT_SECONDS, isolation_level=None)
            try:
                _set_up(db, SET_UP + self._tables)
                self._files = self._files or OpenFiles(path, db)
            except BaseException:
                db.close()
                raise
            return db

    def _check_files(self, db: sqlite3.Connection | None = None) -> None:
        if self._files:
            self._files.check(db)

    def _note(self, error: Exception) -> Trouble:
        trouble = trouble_of(error)
        # A file that does not even open says so at every call, and may yet be replaced.
        if trouble is Trouble.DAMAGED and self._files:
            self.note_damage(error)
        return trouble

    async def _watch(self) -> None:
        def tell_of_damage(db: sqlite3.Connection) -> None:
            db.execute("REPLACE INTO probe VALUES (?, ?)", (DAMAGE_ROW, time.time()))

        while True:
            # All are opened now, as a game can then be exported even after its file is deleted.
            for connection in (self._writer, self._reader, self._long_reader):
                if not connection.is_open:
                    with suppress(*FAILURES):
                        await connection.run(lambda db: None)
            if self._files:
                self._has_opened.set()
            await self._look_at_the_files()
            if self._is_damaged and not self._has_told_of_damage:
                self._has_told_of_damage = True
                with suppress(StoreUnavailable):
                    await self.write(tell_of_damage)
            await asyncio.sleep(LOOK_SECONDS)

    async def _look_at_the_files(self) -> None:
        """Once one is displaced, empties the log of latest writes into the file that is open.

        If the log was deleted, that saves those writes. If the file was, it keeps them out of
        whatever file takes its place, which they would ruin.
        """

        def empty_the_log(db: sqlite3.Connection) -> bool:
            return not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

        with suppress(*FAILURES):
            try:
                await self._reader.run(self._check_files)
                self._is_rescued = False
            except Displaced as error:
                if not self._is_rescued:
                    Trouble.MISSING.report(str(self._path), error, logging.ERROR)
                    self._is_rescued = isinstance(error, Overwritten) or await self._writer.run(
                        empty_the_log
                    )

    async def _examine(self) -> None:
        """Reads the whole file, on a connection and a thread that no request waits for."""

        def examine(db: sqlite3.Connection) -> None:
            (finding,) = db.execute("PRAGMA quick_check(1)").fetchone()
            if finding != "ok":
                self.note_damage(" ".join(finding.split()))
            elif sign := db.execute(self._signs_of_damage).fetchone():
                self.note_damage(*sign)

        await self._has_opened.wait()
        examiner = _Connection(self._open)
        try:
            await examiner.run(examine, seconds=None)
        except FAILURES as error:
            self._note(error)
        finally:
            await examiner.close(interrupt=True)


class _Connection:
    """A connection on a thread of its own, so that the disk never holds the event loop up."""

    def __init__(self, open_it: Callable[[], sqlite3.Connection]) -> None:
        self._open_it = open_it
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._db: sqlite3.Connection | None = None

    @property
    def is_open(self) -> bool:
        return self._db is not None

    async def run(self, work: Work[T], seconds: float | None = TIMEOUT_SECONDS) -> T:
        async with asyncio.timeout(seconds):
            return await asyncio.wrap_future(self._thread.submit(self._do, work))

    async def close(self, *, interrupt: bool = False) -> None:
        idle = asyncio.wrap_future(self._thread.submit(lambda: None))
        while interrupt and not idle.done():  # again and again: the work may not have begun
            if self._db:
                self._db.interrupt()
            await asyncio.wait([idle], timeout=0.05)
        await asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown()

    def _do(self, work: Work[T]) -> T:
        self._db = self._db or self._open_it()
        return work(self._db)

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()


def _set_up(db: sqlite3.Connection, script: str) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while True:
        try:
            db.executescript(script)
            return
        except sqlite3.OperationalError as error:
            # Workers that find a new file all switch it to WAL, and for that none waits.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _atomically(db: sqlite3.Connection, mode: str, work: Work[T]) -> T:
    db.execute(f"BEGIN {mode}")
    with db:
        return work(db)
