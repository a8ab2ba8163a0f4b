"""Games in one SQLite file, shared by the workers of one machine."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, TypeVar

import msgspec

from onus_solo.sessions.errors import GameDamaged
from onus_solo.sessions.store import TIMEOUT_SECONDS, Record, Write, outage

T = TypeVar("T")

FILE_NAME: Final = "games.sqlite3"
# Each new game clears away some expired ones: few enough to be quick, and more than it adds.
SWEEP: Final = 10

SET_UP: Final = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA foreign_keys = ON;
PRAGMA journal_size_limit = 16777216;
CREATE TABLE IF NOT EXISTS games (
    id TEXT PRIMARY KEY, revision INTEGER NOT NULL, expires_at INTEGER NOT NULL, head BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS games_by_expiry ON games (expires_at);
CREATE TABLE IF NOT EXISTS steps (
    game TEXT REFERENCES games ON DELETE CASCADE, position INTEGER, step BLOB NOT NULL,
    PRIMARY KEY (game, position)
);
CREATE TABLE IF NOT EXISTS receipts (
    game TEXT REFERENCES games ON DELETE CASCADE, key TEXT, receipt BLOB NOT NULL,
    PRIMARY KEY (game, key)
);
CREATE TABLE IF NOT EXISTS probe (id INTEGER PRIMARY KEY, at REAL);
"""


def prepare(folder: Path) -> Path:
    """Makes the file, for its owner alone as ids are secrets. Raises `OSError` where it can't."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    path = folder / FILE_NAME
    # Never opened here once it is there: closing a file drops the locks that SQLite holds on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)
    if not (os.access(folder, os.W_OK) and os.access(path, os.W_OK)):
        raise PermissionError(0, "Permission denied")
    return path


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        path = prepare(folder)
        # Reads never queue behind a write that waits for the disk, or for another worker.
        self._reader = _Connection(path)
        self._writer = _Connection(path)

    async def create(
        self, game_id: str, revision: int, head: bytes, steps: list[bytes], *, until: int, cap: int
    ) -> bool:
        def create(db: sqlite3.Connection) -> bool:
            now = time.time()
            expired = "SELECT id FROM games WHERE expires_at <= ? LIMIT ?"
            db.execute(f"DELETE FROM games WHERE id IN ({expired})", (now, SWEEP))
            kept = db.execute("SELECT count(*) FROM games WHERE expires_at > ?", (now,))
            if kept.fetchone()[0] >= cap:
                return False
            db.execute("INSERT INTO games VALUES (?, ?, ?, ?)", (game_id, revision, until, head))
            rows = ((game_id, position, step) for position, step in enumerate(steps))
            db.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)
            return True

        return await self._writer.write(create)

    async def load(
        self, game_id: str, *, until: int, steps: range = range(0), key: str = ""
    ) -> Record | None:
        def load(db: sqlite3.Connection) -> Record | None:
            with _transaction(db, "DEFERRED"):
                game = db.execute(
                    "SELECT revision, expires_at, CAST(head AS BLOB), CAST(receipt AS BLOB)"
                    " FROM games LEFT JOIN receipts ON game = id AND key = ?"
                    " WHERE id = ? AND expires_at > ?",
                    (key, game_id, time.time()),
                ).fetchone()
                rows = db.execute(
                    "SELECT CAST(step AS BLOB) FROM steps"
                    " WHERE game = ? AND position >= ? AND position < ? ORDER BY position",
                    (game_id, steps.start, steps.stop),
                ).fetchall()
            if game is None:
                return None
            revision, expires_at, head, receipt = game
            if expires_at != until:
                with suppress(sqlite3.OperationalError):  # a full disk still lets games be read
                    db.execute("UPDATE games SET expires_at = ? WHERE id = ?", (until, game_id))
                    expires_at = until
            found = [step for (step,) in rows]
            return Record(
                revision=revision, head=head, steps=found, receipt=receipt, expires_at=expires_at
            )

        return await self._reader.run(load)

    async def commit(self, game_id: str, revision: int, write: Write) -> bool:
        def commit(db: sqlite3.Connection) -> bool:
            changed = db.execute(
                "UPDATE games SET revision = revision + 1, head = ? WHERE id = ? AND revision = ?",
                (write.head, game_id, revision),
            )
            if not changed.rowcount:
                return False
            db.execute("REPLACE INTO steps VALUES (?, ?, ?)", (game_id, write.position, write.step))
            db.execute(
                "DELETE FROM steps WHERE game = ? AND position >= ?", (game_id, write.length)
            )
            if write.receipt:
                db.execute("INSERT INTO receipts VALUES (?, ?, ?)", (game_id, *write.receipt))
            return True

        return await self._writer.write(commit)

    async def delete(self, game_id: str, revision: int | None = None) -> bool:
        def delete(db: sqlite3.Connection) -> bool:
            gone = db.execute(
                "DELETE FROM games WHERE id = ? AND revision = coalesce(?, revision)"
                " AND expires_at > ?",
                (game_id, revision, time.time()),
            )
            return gone.rowcount > 0

        return await self._writer.write(delete)

    async def stamp(self) -> object:
        # The count starts again with each new connection.
        return await self._reader.run(lambda db: (db, db.execute("PRAGMA data_version").fetchone()))

    async def revisions(self, game_ids: list[str]) -> dict[str, int]:
        def revisions(db: sqlite3.Connection) -> dict[str, int]:
            # As one row: for each, this thread would have to win the GIL from a busy event loop.
            (found,) = db.execute(
                "SELECT json_group_object(id, revision) FROM games"
                " WHERE id IN (SELECT value FROM json_each(?)) AND expires_at > ?",
                (msgspec.json.encode(game_ids).decode(), time.time()),
            ).fetchone()
            by_id: dict[str, int] = msgspec.json.decode(found)
            return by_id

        return await self._reader.run(revisions)

    async def probe(self) -> None:
        await self._writer.write(
            lambda db: db.execute("REPLACE INTO probe VALUES (1, ?)", (time.time(),)).rowcount
        )

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()


class _Connection:
    """A connection on a thread of its own, so that the disk never holds the event loop up."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._db: sqlite3.Connection | None = None

    async def write(self, work: Callable[[sqlite3.Connection], T]) -> T:
        def atomically(db: sqlite3.Connection) -> T:
            with _transaction(db, "IMMEDIATE"):
                return work(db)

        return await self.run(atomically)

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                return await asyncio.wrap_future(self._thread.submit(self._do, work))
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT:
                raise GameDamaged from error
            raise outage(error) from error

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._disconnect))
        self._thread.shutdown()

    def _do(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return work(self._db or self._connect())
        except sqlite3.Error:
            self._disconnect()  # the next call starts afresh, whatever went wrong
            raise

    def _connect(self) -> sqlite3.Connection:
        deadline = time.monotonic() + TIMEOUT_SECONDS
        self._db = sqlite3.connect(self._path, timeout=TIMEOUT_SECONDS, isolation_level=None)
        while True:
            try:
                self._db.executescript(SET_UP)
                return self._db
            except sqlite3.OperationalError as error:
                # Workers that find a new file all switch it to WAL, and for that none waits.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None


@contextmanager
def _transaction(db: sqlite3.Connection, mode: str) -> Iterator[None]:
    db.execute(f"BEGIN {mode}")
    with db:
        yield
