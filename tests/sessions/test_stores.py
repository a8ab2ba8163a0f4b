"""One suite for both stores."""

import asyncio
import itertools
import secrets
import time
from functools import partial

import msgspec
import pytest

from onus_solo.api.work.workload import Workload
from onus_solo.model.rules import Rules
from onus_solo.model.sessions import NewSession
from onus_solo.sessions import keeper
from onus_solo.sessions.corrections import put_rules
from onus_solo.sessions.errors import GameFull, StoreUnavailable
from onus_solo.sessions.proof import GOOD_FOR_SECONDS
from onus_solo.sessions.service import Sessions
from onus_solo.sessions.trouble import Trouble
from onus_solo.sessions.views import Viewer
from tests.sessions.support import ALL, BACKENDS, CLASH, LATER, Redis, created, soon, write

pytestmark = pytest.mark.anyio


@pytest.fixture
async def store(backend):
    opened = backend.store()
    yield opened
    await opened.close()


async def test_a_game_comes_back_byte_for_byte(store):
    game = await created(store, b"\x00\xff\r\n", b"second")
    record = await store.load(game, until=LATER, steps=ALL)
    assert (record.revision, record.head, record.expires_at) == (1, b"head", LATER)
    assert (record.steps, record.receipt) == ([b"\x00\xff\r\n", b"second"], None)


async def test_only_the_steps_asked_for_are_read_and_in_order(store):
    steps = [b"%d" % n for n in range(5000)]
    game = await created(store, *steps)
    assert (await store.load(game, until=LATER)).steps == []
    assert (await store.load(game, until=LATER, steps=range(9, 11))).steps == [b"9", b"10"]
    assert (await store.load(game, until=LATER, steps=ALL)).steps == steps


async def test_an_unknown_game_is_not_made_by_any_call(store):
    assert not await store.commit("nobody", 1, write())
    assert not await store.delete("nobody")
    assert await store.load("nobody", until=LATER) is None


async def test_a_commit_sets_one_step_and_drops_those_past_the_length(store):
    game = await created(store, b"a", b"b", b"c", b"d")
    assert await store.commit(game, 1, write(position=1, length=3, receipt=("key", b"answer")))
    record = await store.load(game, until=LATER, steps=ALL, key="key")
    assert (record.revision, record.head, record.receipt) == (2, b"new", b"answer")
    assert record.steps == [b"a", b"new", b"c"]


async def test_a_stale_commit_writes_nothing(store):
    game = await created(store, b"a", b"b")
    before = await store.load(game, until=LATER, steps=ALL, key="key")
    assert not await store.commit(game, 2, write(receipt=("key", b"answer")))
    assert await store.load(game, until=LATER, steps=ALL, key="key") == before


async def test_a_receipt_belongs_to_one_game(store):
    first, second = await created(store), await created(store)
    await store.commit(first, 1, write(receipt=("key", b"answer")))
    assert (await store.load(second, until=LATER, key="key")).receipt is None


async def test_of_many_commits_on_one_revision_one_wins(backend, store):
    game, other = await created(store), backend.store()
    marks = [b"%d" % n for n in range(50)]  # more than a pool has connections
    won = await asyncio.gather(
        *((store, other)[int(mark) % 2].commit(game, 1, write(mark=mark)) for mark in marks)
    )
    await other.close()
    record = await store.load(game, until=LATER, steps=ALL)
    assert sum(won) == 1
    assert (record.revision, [record.head]) == (2, record.steps)
    assert record.head == marks[won.index(True)]


async def test_delete_may_name_a_revision(store):
    game = await created(store, b"a")
    assert not await store.delete(game, 2)
    assert await store.delete(game, 1)
    assert await store.load(game, until=LATER) is None


async def test_reading_renews_a_game_and_an_unused_one_makes_room(backend, tmp_path):
    with type(backend)(tmp_path) as empty:
        store, end = empty.store(), int(time.time()) + 2
        used, unused = [await created(store, b"a", until=end, cap=2) for _ in range(2)]
        assert (await store.load(used, until=LATER)).expires_at == LATER
        assert not await created(store, cap=2)
        await asyncio.sleep(end + 0.05 - time.time())
        assert await store.load(unused, until=LATER) is None
        assert await created(store, cap=2)
        assert not await created(store, cap=2)
        assert await store.delete(used)
        assert await created(store, cap=2)
        await store.close()


async def test_sqlite_keeps_nothing_of_a_game_that_is_gone(tmp_path):
    backend = BACKENDS["sqlite"](tmp_path / "games")
    store = backend.store()
    deleted = await created(store, *[b"a"] * 500)
    await created(store, *[b"a"] * 500, until=1)
    await store.commit(deleted, 1, write(receipt=("key", b"answer")))
    await store.delete(deleted)
    kept = await created(store)
    await soon(lambda: backend.ids() == {kept})
    await store.close()
    assert {path.stat().st_mode & 0o077 for path in (tmp_path / "games").iterdir()} == {0}


async def test_others_write_between_the_pieces_of_a_long_game(backend, store):
    async def commits_until(is_over):
        made = 0
        while not is_over():
            made += await store.commit(other, next(revisions), write())
        return made

    other, revisions = await created(store), itertools.count(1)
    steps = [secrets.token_bytes(50_000) for _ in range(100)]
    creating = asyncio.create_task(created(store, *steps))
    assert await commits_until(creating.done) >= 10
    game = creating.result()
    assert (await store.load(game, until=LATER, steps=ALL)).steps == steps
    assert await store.delete(game)
    assert await store.load(game, until=LATER) is None
    assert not await store.commit(game, 1, write())
    if not isinstance(backend, Redis):  # which frees it on another thread
        assert await commits_until(lambda: game not in backend.ids()) >= 10


async def test_a_long_game_is_kept_for_as_long_as_a_short_one(backend, store):
    game = await created(store, *[b"a"] * 500)
    if isinstance(backend, Redis):
        assert backend.client.ttl(f"onus:game:{game}") > LATER - time.time() - 60
        assert backend.client.zscore("onus:games", game) == LATER
    else:
        with backend.connect() as db:
            expiry = db.execute("SELECT expires_at FROM games WHERE id = ?", [game])
            assert expiry.fetchone() == (LATER,)


async def test_a_long_game_that_loses_its_start_is_not_acknowledged(store):
    game = secrets.token_hex(16)
    creating = asyncio.create_task(
        store.create(game, 1, b"head", [b"a"] * 5000, until=LATER, cap=10_000)
    )
    while not await store.delete(game):
        assert not creating.done()
    with pytest.raises(StoreUnavailable):
        await creating
    assert await store.load(game, until=LATER) is None


@pytest.mark.parametrize("backend", ["redis"], indirect=True)
async def test_a_long_game_that_fills_the_store_leaves_nothing(backend, store):
    await store.probe()
    before = set(backend.client.keys()), backend.client.zcard("onus:games")
    backend.client.config_set("maxmemory", backend.client.info()["used_memory"] + 3_000_000)
    try:
        with pytest.raises(StoreUnavailable):
            await created(store, *[bytes(50_000)] * 200)
    finally:
        backend.client.config_set("maxmemory", "512mb")
    assert set(backend.client.keys()) - {b"onus:stamp"} <= before[0]
    assert backend.client.zcard("onus:games") <= before[1]


async def test_a_recent_write_spares_a_probe_its_own_but_not_for_long(backend, store):
    await created(store)
    with backend.hung():
        assert await store.probe() is None
        await asyncio.sleep(GOOD_FOR_SECONDS)
        assert await store.probe() is Trouble.HUNG


async def test_at_the_cap_on_receipts_a_write_is_refused_and_the_old_ones_stay(store, monkeypatch):
    sessions = Sessions(
        keeper.Keeper(store, keep_days=1, max_games=10_000), Workload(), max_steps=9
    )
    game = (await sessions.create(msgspec.convert({"board": CLASH}, NewSession), Viewer("en"))).id
    same_rules = partial(put_rules, rules=Rules())
    await sessions.correct(game, keeper.Terms(key="first"), "rules", same_rules, Viewer("en"))
    monkeypatch.setattr(keeper, "MAX_RECEIPT_BYTES", 1500)
    with pytest.raises(GameFull):
        await sessions.correct(game, keeper.Terms(key="second"), "rules", same_rules, Viewer("en"))
    again = await sessions.correct(
        game, keeper.Terms(key="first"), "rules", same_rules, Viewer("en")
    )
    assert again.replayed
    assert (await sessions.view(game, Viewer("en"))).revision == 2
