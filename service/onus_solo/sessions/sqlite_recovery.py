"""Copies every game that can be read from a damaged SQLite file into a fresh one.

It goes by the tables alone, so a damaged index loses nothing, and trusts only a row whose checksum
holds. The `sqlite3` shell's `.recover` knows nothing of those checksums, or of whole games.
"""

import os
import shutil
import sqlite3
import stat
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from msgspec.structs import replace

from onus_solo.errors import OnusError
from onus_solo.messages import say
from onus_solo.sessions.codec import pack, unpack
from onus_solo.sessions.errors import GameDamaged
from onus_solo.sessions.game import Game
from onus_solo.sessions.sqlite import COLUMNS, TABLES
from onus_solo.sessions.sqlite_database import trouble_of
from onus_solo.sessions.sqlite_files import FILE_NAME, files_of, prepare
from onus_solo.sessions.trouble import Trouble

MAX_ROWID: Final = 2**32  # more writes than any store has seen


class NotRecovered(OnusError):
    """The store is as it was."""


class Recovered(NamedTuple):
    whole: int
    without_history: int
    lost: int
    old: Path


def recover(folder: Path) -> Recovered:
    """Puts the fresh file in place of the old, which it keeps under another name."""
    path = folder / FILE_NAME
    if not path.is_file():
        raise NotRecovered(say("recovery.no_file", file=path))
    fresh = path.with_suffix(".fresh")
    old = path.with_stem(f"games-before-{time.strftime('%Y%m%d-%H%M%S')}")
    try:
        # The lock on the old file is held for as long as any copying goes on.
        with closing(sqlite3.connect(path, timeout=1, isolation_level=None)) as source:
            _lock(source)
            fresh.unlink(missing_ok=True)
            with closing(sqlite3.connect(prepare(folder, fresh.name))) as target:
                whole, without_history, lost = _copy(source, target)
        if lost and not (whole or without_history):
            fresh.unlink()
            raise NotRecovered(say("recovery.unreadable", file=path))
        _hand_over(fresh, path.stat())
        for file, aside in zip(files_of(path), files_of(old), strict=True):
            with suppress(FileNotFoundError):
                file.rename(aside)
        fresh.rename(path)
    except (sqlite3.Error, OSError) as error:
        trouble = trouble_of(error)
        if trouble is Trouble.HUNG:
            raise NotRecovered(say("recovery.in_use", file=path)) from error
        with suppress(OSError):
            fresh.unlink()
        if trouble is Trouble.DAMAGED:
            raise NotRecovered(say("recovery.unreadable", file=path)) from error
        raise NotRecovered(say("recovery.failed", file=path, cause=error)) from error
    return Recovered(whole, without_history, lost, old)


def _hand_over(fresh: Path, old: os.stat_result) -> None:
    """Made under sudo, it would be closed to the service's own user."""
    fresh.chmod(stat.S_IMODE(old.st_mode))
    if fresh.stat().st_uid != old.st_uid:
        shutil.chown(fresh, old.st_uid, old.st_gid)


def _lock(source: sqlite3.Connection) -> None:
    source.text_factory = lambda data: data.decode(errors="replace")
    source.executescript("""
        PRAGMA writable_schema = ON; -- or SQLite reads nothing of a file that is cut short
        PRAGMA locking_mode = EXCLUSIVE;
        BEGIN EXCLUSIVE;
        ROLLBACK;
    """)
    source.execute("SELECT * FROM games LIMIT 0")


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> tuple[int, int, int]:
    target.executescript(f"PRAGMA journal_mode = OFF; {TABLES}")
    unwanted, kept = set(_ids(source, "discarded")), set()
    known = set(_ids(source, "games"))
    for row in _rows(source, "games"):
        game_id, _, expires_at, head = row
        known.add(game_id)
        if isinstance(expires_at, int | float) and expires_at <= time.time():
            unwanted.add(game_id)
        elif game_id not in unwanted and _is_sound(head):
            target.execute("INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?)", row)
            kept.add(game_id)
    for table in ("steps", "receipts"):
        for row in _rows(source, table):
            known.add(row[0])
            if row[0] in kept and _is_sound(row[2]):
                target.execute(f"REPLACE INTO {table} VALUES (?, ?, ?)", row)
    mended = sum(_drop_a_broken_history(target, game_id) for game_id in kept)
    target.commit()
    return len(kept) - mended, mended, len(known - kept - unwanted)


def _ids(source: sqlite3.Connection, table: str) -> Iterator[str]:
    """As many as can be read. Release 1.0.0 made no table `discarded`."""
    with suppress(sqlite3.DatabaseError):
        for (game_id,) in source.execute(f"SELECT id FROM {table}"):
            yield game_id


def _rows(source: sqlite3.Connection, table: str) -> Iterator[list[Any]]:
    """Feels its way past damage: rowid by rowid at first, then in ever longer strides."""
    query = f"SELECT rowid, {COLUMNS[table]} FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1"
    after, stride, gap = -MAX_ROWID, 1, 0
    while after < MAX_ROWID:
        try:
            found = source.execute(query, (after,)).fetchone()
        except sqlite3.DatabaseError as error:
            if trouble_of(error) is not Trouble.DAMAGED and not _is_a_bad_sector(error):
                raise
            stride = 1 + gap // 1000
            after, gap = 0 if after == -MAX_ROWID else after + stride, gap + stride
            continue
        if stride > 1:
            after -= stride  # it may have passed some sound rows
        elif found is None:
            return
        else:
            after = max(found[0], after + 1)
            yield list(found[1:])
        stride, gap = 1, 0


def _is_a_bad_sector(error: sqlite3.DatabaseError) -> bool:
    return error.sqlite_errorcode == sqlite3.SQLITE_IOERR_READ


def _is_sound(stored: object) -> bool:
    """By the checksum alone, so that what a later release wrote is kept too."""
    try:
        return isinstance(stored, bytes) and bool(zlib.decompress(stored[1:]))
    except zlib.error:
        return False


def _drop_a_broken_history(target: sqlite3.Connection, game_id: str) -> bool:
    """A game that lacks a step can't be exported. With none it can, and plays on as it stood."""
    head, steps = target.execute(
        "SELECT head, (SELECT count(*) FROM steps WHERE game = id) FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    try:
        game = unpack(head, Game)
    except GameDamaged:
        return False  # a later release's
    if steps == game.length:
        return False
    head = pack(replace(game, done=0, undone=0, done_bytes=0), compress=False)
    target.execute("UPDATE games SET head = ? WHERE id = ?", (head, game_id))
    target.execute("DELETE FROM steps WHERE game = ?", (game_id,))
    return True
