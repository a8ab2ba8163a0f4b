"""Games in one SQLite file, shared by the workers of one machine.

Many rows go in or come out by one statement: for each, a thread would have to win the GIL from a
busy event loop.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import Context
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Final

import msgspec

from onus_solo.sessions.errors import GameDamaged, StoreUnavailable
from onus_solo.sessions.pieces import PIECE_BYTES, PIECE_STEPS, create_in_pieces
from onus_solo.sessions.sqlite_database import Database, Work
from onus_solo.sessions.store import Record, Write
from onus_solo.sessions.trouble import Trouble

_Rows = Sequence[tuple[object, ...]]
_Insert = Callable[[sqlite3.Connection, str, _Rows], None]

# Each game that comes or goes has some expired or deleted ones cleared away, after its answer.
SWEEP: Final = 10

# A game is gone once it is in `discarded`, which needs none of its own pages to be sound. Its rows
# are then removed a piece at a time.
TABLES: Final = """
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
CREATE TABLE IF NOT EXISTS discarded (id TEXT PRIMARY KEY) WITHOUT ROWID;
"""
COLUMNS: Final = {
    "games": "id, revision, expires_at, head",
    "steps": "game, position, step",
    "receipts": "game, key, receipt",
}
# These read only indexes, so no damaged game stops them.
UNDISCARDED: Final = """
SELECT rowid FROM games INDEXED BY games_by_expiry
WHERE rowid NOT IN (SELECT games.rowid FROM discarded CROSS JOIN games USING (id))
"""
KEPT: Final = f"{UNDISCARDED} AND expires_at > ?"
EXPIRED: Final = f"{UNDISCARDED} AND expires_at <= ?"
# SQLite can't tell that a value's last page was zeroed. No sound value ends like this.
BLANK: Final = bytes(16)
BLANK_END: Final = "a stored value ends in zeros"
BLANK_ENDS: Final = " UNION ALL ".join(
    f"SELECT '{BLANK_END}' FROM {table} WHERE substr({value}, -{len(BLANK)}) = x'{BLANK.hex()}'"
    for table, value in (("games", "head"), ("steps", "step"), ("receipts", "receipt"))
)


class SqliteStore:
    def __init__(self, folder: Path) -> None:
        self._db = Database(folder, TABLES, BLANK_ENDS)
        self._pieces = asyncio.Lock()
        self._sweeping: asyncio.Task[None] | None = None
        self._sweep_due = 0
        self._stuck: set[int | str] = set()  # rowids and ids that damage keeps in the file

    async def create(
        self, game_id: str, revision: int, head: bytes, steps: list[bytes], *, until: int, cap: int
    ) -> bool:
        async def begin(steps: list[bytes], until: int) -> bool:
            def begin(db: sqlite3.Connection, insert: _Insert) -> bool:
                (kept,) = db.execute(f"SELECT count(*) FROM ({KEPT})", (time.time(),)).fetchone()
                if kept >= cap:
                    return False
                insert(db, "games", [(game_id, revision, until, head)])
                insert(db, "steps", [(game_id, *step) for step in enumerate(steps)])
                return True

            return await self._db.write(*_at_either_end(begin))

        async def add(position: int, steps: list[bytes], until: int | None) -> bool:
            def add(db: sqlite3.Connection, insert: _Insert) -> bool:
                if _revision(db, game_id) is None:
                    return False
                insert(db, "steps", [(game_id, *step) for step in enumerate(steps, position)])
                if until:
                    _renew(db, game_id, until)
                return True

            return await self._write_a_piece(*_at_either_end(add))

        try:
            delete = partial(self.delete, game_id)
            return await create_in_pieces(steps, until, begin=begin, add=add, delete=delete)
        finally:
            self._sweep_soon()  # after a failure too: the disk may be full of expired games

    async def load(
        self, game_id: str, *, until: int, steps: range = range(0), key: str = ""
    ) -> Record | None:
        def size(db: sqlite3.Connection) -> float:
            sizes = "SELECT total(length(step)) FROM steps WHERE game = ?"
            return float(db.execute(sizes, (game_id,)).fetchone()[0])

        def load(db: sqlite3.Connection) -> Record | None:
            game = db.execute(
                "SELECT revision, expires_at, CAST(head AS BLOB), CAST(receipt AS BLOB)"
                " FROM games LEFT JOIN receipts ON game = id AND key = ?"
                " WHERE id = ? AND expires_at > ? AND id NOT IN discarded",
                (key, game_id, time.time()),
            ).fetchone()
            if game is None:
                return None
            revision, expires_at, head, receipt = game
            found = _steps(db, game_id, steps) if steps else []
            if any(value and value.endswith(BLANK) for value in (head, receipt, *found)):
                self._db.note_damage(BLANK_END)
            return Record(
                revision=revision, head=head, steps=found, receipt=receipt, expires_at=expires_at
            )

        is_long = len(steps) > 1 and await self._db.read(size) > PIECE_BYTES
        record = await (self._db.read_long if is_long else self._db.read)(load)
        if record and record.expires_at != until:
            with suppress(StoreUnavailable):  # a full disk still lets games be read
                await self._db.write(partial(_renew, game_id=game_id, until=until))
                return replace(record, expires_at=until)
        return record

    async def commit(self, game_id: str, revision: int, write: Write) -> bool:
        def commit(db: sqlite3.Connection, insert: _Insert) -> bool:
            changed = db.execute(
                "UPDATE games SET revision = revision + 1, head = ?"
                " WHERE id = ? AND revision = ? AND id NOT IN discarded",
                (write.head, game_id, revision),
            )
            if not changed.rowcount:
                return False
            insert(db, "steps", [(game_id, write.position, write.step)])
            db.execute(
                "DELETE FROM steps WHERE game = ? AND position >= ?", (game_id, write.length)
            )
            if write.receipt:
                insert(db, "receipts", [(game_id, *write.receipt)])
            return True

        return await self._db.write(*_at_either_end(commit))

    async def delete(self, game_id: str, revision: int | None = None) -> bool:
        def discard(db: sqlite3.Connection) -> bool:
            if revision is not None and _revision(db, game_id) != revision:
                return False
            gone = db.execute(
                f"INSERT INTO discarded SELECT id FROM games WHERE id = ? AND +rowid IN ({KEPT})",
                (game_id, time.time()),
            )
            return gone.rowcount > 0

        if not await self._db.write(discard):
            return False
        self._sweep_soon()
        return True

    async def stamp(self) -> object:
        return await self._db.read(lambda db: db.execute("PRAGMA data_version").fetchone())

    async def revisions(self, game_ids: list[str]) -> dict[str, int]:
        def revisions(db: sqlite3.Connection) -> dict[str, int]:
            (found,) = db.execute(
                "SELECT json_group_object(id, revision) FROM games"
                " WHERE id IN (SELECT value FROM json_each(?))"
                " AND expires_at > ? AND id NOT IN discarded",
                (msgspec.json.encode(game_ids).decode(), time.time()),
            ).fetchone()
            by_id: dict[str, int] = msgspec.json.decode(found)
            return by_id

        return await self._db.read(revisions)

    async def probe(self) -> Trouble | None:
        return await self._db.probe()

    async def close(self) -> None:
        if self._sweeping:
            self._sweeping.cancel()
            await asyncio.wait([self._sweeping])
        await self._db.close()

    async def _write_a_piece(self, *ways: Work[bool]) -> bool:
        """One at a time, with as long a rest after it: other workers only poll for the lock."""
        async with self._pieces:
            began = time.monotonic()
            result = await self._db.write(*ways)
            await asyncio.sleep(time.monotonic() - began)
            return result

    def _sweep_soon(self) -> None:
        self._sweep_due += SWEEP
        if self._sweeping is None or self._sweeping.done():
            self._sweeping = asyncio.create_task(self._sweep(), context=Context())

    async def _sweep(self) -> None:
        """Each game by itself, so that a damaged one keeps no other in the file."""
        with suppress(StoreUnavailable, GameDamaged):
            while most := self._sweep_due:
                self._sweep_due = 0
                for rowid in await self._unstuck(EXPIRED, [time.time()], most):
                    with self._unless_damaged(rowid):
                        await self._write_a_piece(partial(_discard_if_expired, rowid=rowid))
                for game_id in await self._unstuck("SELECT id FROM discarded", [], most):
                    with self._unless_damaged(game_id):
                        while await self._write_a_piece(partial(_remove_a_piece, game_id=game_id)):
                            pass

    async def _unstuck(self, query: str, values: list[float], most: int) -> list[Any]:
        limit = most + len(self._stuck)
        rows = await self._db.read(
            lambda db: db.execute(f"{query} LIMIT ?", (*values, limit)).fetchall()
        )
        return [found for (found,) in rows if found not in self._stuck][:most]

    @contextmanager
    def _unless_damaged(self, game: int | str) -> Iterator[None]:
        try:
            yield
        except StoreUnavailable as error:
            if error.trouble is not Trouble.DAMAGED:
                raise
            self._stuck.add(game)


def _at_either_end(work: Callable[[sqlite3.Connection, _Insert], bool]) -> list[Work[bool]]:
    """New rows go on a table's last page. If that is damaged, they can still go on its first."""
    return [
        lambda db: work(db, partial(_insert, at_the_start=False)),
        lambda db: work(db, partial(_insert, at_the_start=True)),
    ]


def _insert(db: sqlite3.Connection, table: str, rows: _Rows, *, at_the_start: bool) -> None:
    if not rows:
        return
    rowids: Sequence[int | None] = [None] * len(rows)
    if at_the_start:
        (least,) = db.execute(f"SELECT coalesce(min(rowid), 1) FROM {table}").fetchone()
        rowids = range(least - len(rows), least)
    marks = ", ".join([f"(?{', ?' * len(rows[0])})"] * len(rows))
    values = [value for rowid, row in zip(rowids, rows, strict=True) for value in (rowid, *row)]
    db.execute(f"REPLACE INTO {table} (rowid, {COLUMNS[table]}) VALUES {marks}", values)


def _revision(db: sqlite3.Connection, game_id: str) -> int | None:
    found = db.execute(
        "SELECT revision FROM games WHERE id = ? AND id NOT IN discarded", (game_id,)
    ).fetchone()
    return found[0] if found else None


def _steps(db: sqlite3.Connection, game_id: str, positions: range) -> list[bytes]:
    (found,) = db.execute(
        "SELECT json_group_object(CAST(position AS TEXT), hex(step)) FROM steps"
        " WHERE game = ? AND position >= ? AND position < ?",
        (game_id, positions.start, positions.stop),
    ).fetchone()
    by_position = msgspec.json.decode(found, type=dict[int, str])
    return [bytes.fromhex(by_position[position]) for position in sorted(by_position)]


def _renew(db: sqlite3.Connection, game_id: str, until: int) -> None:
    db.execute("UPDATE games SET expires_at = ? WHERE id = ?", (until, game_id))


def _discard_if_expired(db: sqlite3.Connection, rowid: int) -> bool:
    gone = db.execute(
        "REPLACE INTO discarded SELECT id FROM games WHERE rowid = ? AND expires_at <= ?",
        (rowid, time.time()),
    )
    return gone.rowcount > 0


def _remove_a_piece(db: sqlite3.Connection, game_id: str) -> bool:
    """Whether there is more."""
    for table, column in (("steps", "step"), ("receipts", "receipt")):
        db.execute(
            f"""DELETE FROM {table} WHERE rowid IN (
                SELECT row FROM (
                    SELECT row, sum(size) OVER (ORDER BY row) - size AS earlier FROM (
                        SELECT rowid AS row, length({column}) AS size FROM {table}
                        WHERE game = ? LIMIT ?
                    )
                ) WHERE earlier < ?
            )""",
            (game_id, PIECE_STEPS, PIECE_BYTES),
        )
        if db.execute(f"SELECT 1 FROM {table} WHERE game = ? LIMIT 1", (game_id,)).fetchone():
            return True
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))
    db.execute("DELETE FROM discarded WHERE id = ?", (game_id,))
    return False
