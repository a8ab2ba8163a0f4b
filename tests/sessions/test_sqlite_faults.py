"""An SQLite file that is deleted, replaced or damaged."""

import asyncio
import contextlib
import os
import shutil
import sqlite3
import sys
import time

import pytest

from onus_solo.sessions.errors import GameDamaged, StoreUnavailable
from onus_solo.sessions.sqlite_files import FILE_NAME
from onus_solo.sessions.trouble import Trouble
from tests.api.rigged import until
from tests.sessions.support import (
    ALL,
    CLASH,
    LATER,
    Game,
    Sqlite,
    created,
    ok,
    refusal,
    soon,
    write,
)
from tests.support.server import running_server

pytestmark = pytest.mark.anyio
needs_posix = pytest.mark.skipif(sys.platform == "win32", reason="an open file stays where it is")


@pytest.fixture
def backend(tmp_path):
    return Sqlite(tmp_path / "games")


@pytest.fixture
def file(backend):
    return backend.folder / FILE_NAME


@pytest.fixture
async def opened(backend):
    """Opens a store, as each worker does. `opened.close()` stops them all."""

    class Stores(list):
        def __call__(self):
            self.append(backend.store())
            return self[-1]

        async def close(self):
            while self:
                await self.pop().close()

    stores = Stores()
    yield stores
    await stores.close()


async def refuses_writes(store, game):
    with pytest.raises(StoreUnavailable):
        await store.commit(game, 1, write())
    with pytest.raises(StoreUnavailable):
        await created(store)
    return await store.probe() is Trouble.MISSING


@needs_posix
def test_with_the_folder_deleted_games_can_be_exported_and_not_played(backend):
    with running_server(**backend.settings) as server, server.client() as client:
        game = Game.start(client)
        ok(game.post("/turn"))
        shutil.rmtree(backend.folder)
        until(lambda: "deleted, moved or replaced" in server.log())  # before anybody asks
        for reply in (game.post("/turn"), client.post("/v1/sessions", json={"board": CLASH})):
            assert refusal(reply) == (503, "store-unavailable")
        ready = client.get("/health/ready", headers={"Accept-Language": "es"})
        assert (ok(ready)["status"], ok(ready)["cause"]) == ("degraded", "missing")
        assert "se borró" in ok(ready)["detail"]
        assert str(backend.folder) not in ready.text
        assert game.export()["revision"] == 2
    assert not backend.folder.exists()


@needs_posix
@pytest.mark.parametrize("suffix", ["", "-wal", "-shm"])
async def test_no_worker_writes_once_a_file_is_deleted(opened, file, suffix):
    one, other = opened(), opened()
    game = await created(one, b"step")
    assert await other.probe() is None
    file.with_name(FILE_NAME + suffix).unlink()
    assert await refuses_writes(one, game)
    assert await refuses_writes(other, game)
    assert (await other.load(game, until=LATER + 1, steps=ALL)).steps == [b"step"]


@needs_posix
def test_what_was_in_a_deleted_log_outlives_a_kill(backend, file):
    with running_server(**backend.settings) as server, server.client() as client:
        game = Game.start(client)
        ok(game.post("/turn"))
        assert game.id.encode() not in file.read_bytes()
        file.with_name(FILE_NAME + "-wal").unlink()
        until(lambda: game.id.encode() in file.read_bytes())
        assert refusal(game.post("/turn")) == (503, "store-unavailable")
        server.kill()
    with backend.connect() as db:
        assert db.execute("SELECT id, revision FROM games").fetchall() == [(game.id, 2)]


@needs_posix
async def test_a_file_that_is_moved_back_carries_on(opened, file, tmp_path):
    store = opened()
    game = await created(store)
    file.rename(tmp_path / "away")
    assert await refuses_writes(store, game)
    (tmp_path / "away").rename(file)
    assert await store.probe() is None
    assert await store.commit(game, 1, write())


@needs_posix
async def test_a_backup_moved_in_while_serving_is_not_mixed_with_later_writes(
    backend, opened, file, tmp_path
):
    earlier = await created(opened(), b"step")
    await opened.close()
    shutil.copy(file, tmp_path / "backup")
    store = opened()
    later = await created(store, b"x" * 50_000)
    (tmp_path / "backup").replace(file)
    assert await refuses_writes(store, later)
    await opened.close()
    assert backend.ids() == {earlier}


async def test_a_file_cut_short_while_serving_stops_the_writes(opened, file):
    game = await created(opened(), b"x" * 100_000)
    await opened.close()
    store = opened()
    await created(store)
    os.truncate(file, file.stat().st_size // 2)
    assert await refuses_writes(store, game)


async def test_a_vacuum_while_serving_is_no_fault(backend, opened, file):
    game = await created(opened(), b"x" * 100_000)
    await opened.close()
    store, size = opened(), file.stat().st_size
    await store.delete(game)
    await soon(lambda: not backend.ids())
    with backend.connect() as db:
        db.execute("VACUUM")
        await soon(lambda: not db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
    assert file.stat().st_size < size
    assert await created(store)
    assert await store.probe() is None


def spread(mark):
    """Three pages and more, with the mark on one that leads to the next."""
    return b"." * 5000 + mark + b"." * 9000


@pytest.mark.parametrize("part", ["head", "step"])
@pytest.mark.parametrize("end", ["expires", "is deleted"])
async def test_a_game_with_a_zeroed_page_keeps_no_other_out_or_in(
    backend, opened, monkeypatch, caplog, part, end
):
    store, parts = opened(), {"head": b"head", "step": b"step"} | {part: spread(b"mark")}
    damaged = await created(store, parts["step"], head=parts["head"], until=LATER - 1)
    expiring = [await created(store, b"step") for _ in range(15)]
    lasting = await created(store, b"step", until=2 * LATER)
    await opened.close()
    backend.zero_the_page_with(b"mark")

    store = opened()
    await soon(lambda: "onus-solo recover" in caplog.text)  # before anybody asks
    assert await store.probe() is Trouble.DAMAGED
    with pytest.raises(GameDamaged):
        await store.load(damaged, until=LATER - 1, steps=ALL)
    if end == "is deleted":
        assert await store.delete(damaged)
        assert not await store.delete(damaged)
        expiring.append(await created(store, cap=17))
    monkeypatch.setattr(time, "time", lambda: LATER + 1)
    new = [await created(store, until=2 * LATER, cap=3) for _ in range(3)]
    assert list(map(bool, new)) == [True, True, False]
    assert all(expiring)
    assert await store.commit(lasting, 1, write())
    await soon(lambda: backend.ids() == {damaged, lasting, *new[:2]})
    assert damaged not in caplog.text


@pytest.mark.parametrize("part", ["head", "step"])
async def test_games_are_made_though_the_last_page_of_a_table_is_zeroed(backend, opened, part):
    store = opened()
    first, *_ = [await created(store, b"s" * 3000, head=b"h" * 3000) for _ in range(8)]
    parts = {"head": b"head", "step": b"step"} | {part: b"mark" * 750}
    await created(store, parts["step"], head=parts["head"])
    await opened.close()
    backend.zero_the_page_with(b"mark")
    store = opened()
    for game in (first, *[await created(store, b"s" * 3000, head=b"h" * 3000) for _ in range(5)]):
        assert await store.commit(game, 1, write(position=1, length=2, mark=b"n" * 3000))
        assert (await store.load(game, until=LATER, steps=ALL)).steps == [b"s" * 3000, b"n" * 3000]


async def test_a_zeroed_page_that_sqlite_does_not_notice_is_found_at_the_start(
    backend, opened, caplog
):
    await created(opened(), b"." * 9000 + b"mark")
    await opened.close()
    backend.zero_the_page_with(b"mark")
    store = opened()
    await soon(lambda: "onus-solo recover" in caplog.text)
    assert await store.probe() is Trouble.DAMAGED


@pytest.mark.parametrize("head", [spread(b"mark"), b"." * 9000 + b"mark"], ids=["middle", "last"])
async def test_damage_that_one_worker_meets_is_told_by_all(backend, opened, head):
    game = await created(opened(), head=head)
    await opened.close()
    one, other = opened(), opened()
    assert await one.probe() is await other.probe() is None
    await asyncio.sleep(0.5)  # their first checks are over
    backend.zero_the_page_with(b"mark")
    with contextlib.suppress(GameDamaged):
        await one.load(game, until=LATER)
    async with asyncio.timeout(30):
        while await other.probe() is not Trouble.DAMAGED:  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def test_a_file_that_is_no_database_is_named_and_left_alone(backend, opened, file):
    backend.folder.mkdir()
    file.write_bytes(b"no database" * 1000)
    store = opened()
    assert await store.probe() is Trouble.DAMAGED
    with pytest.raises(StoreUnavailable):
        await store.load("any", until=LATER)
    assert file.read_bytes() == b"no database" * 1000
    file.unlink()
    assert await store.probe() is None


async def test_a_store_with_room_for_a_page_and_no_game_is_full(opened, monkeypatch):
    def connect(*arguments, connect=sqlite3.connect, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 20")
        return db

    monkeypatch.setattr(sqlite3, "connect", connect)
    store = opened()
    game = await created(store)
    with pytest.raises(StoreUnavailable):
        await store.commit(game, 1, write(mark=b"x" * 50_000))
    assert not await store.delete("nobody")  # which writes nothing, and so proves nothing
    assert await store.probe() is Trouble.FULL
