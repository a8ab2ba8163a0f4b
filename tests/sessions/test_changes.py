"""The stream of changes, from real servers on real stores."""

import asyncio
import json
import os
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from onus_solo.sessions import watcher
from onus_solo.sessions.store import Write
from tests.api import rigged
from tests.api.rigged import on_each_worker, until
from tests.sessions.support import Game, Redis, ok, refusal
from tests.support.server import ROOT, running_server

on_redis = pytest.mark.parametrize("backend", ["redis"], indirect=True)


@pytest.fixture(scope="module")
def server(backend):
    settings = {"ONUS_WORKERS": 2, **backend.settings}
    with running_server(command=rigged.COMMAND, cwd=ROOT, **settings) as running:
        yield running


@pytest.fixture
def anyio_backend():
    return "asyncio"


def revisions_in(response):
    """Keep-alives would hold off the client's own timeout for ever, so they are counted."""
    quiet = 0
    for line in response.iter_lines():
        if line.startswith("data: "):
            yield json.loads(line.removeprefix("data: "))["revision"]
        quiet += line.startswith(":")
        assert quiet < 5, "waited in vain"


@contextmanager
def following(client, game, **options):
    with client.stream("GET", f"{game.path}/changes", **options) as response:
        assert response.status_code == 200, response.read()
        yield revisions_in(response)


def rename(game):
    return ok(game.send("PATCH", body={"name": "Trebia"}))["revision"]


def expiry(backend, game):
    if isinstance(backend, Redis):
        return backend.client.expiretime(f"onus:game:{game.id}")
    with backend.connect() as db:
        return db.execute("SELECT expires_at FROM games WHERE id = ?", [game.id]).fetchone()[0]


def set_expiry(backend, game, moment):
    if isinstance(backend, Redis):
        backend.client.expireat(f"onus:game:{game.id}", moment)
        backend.client.zadd("onus:games", {game.id: moment})
        return
    with backend.connect() as db:
        db.execute("UPDATE games SET expires_at = ? WHERE id = ?", [moment, game.id])


def test_every_worker_tells_of_every_write_and_of_the_deletion(server, client, game):
    other = Game.start(client)
    with on_each_worker(server) as workers, ExitStack() as stack:
        streams = [stack.enter_context(following(worker, game)) for worker in workers]
        bystander = stack.enter_context(following(client, other))
        assert [next(stream) for stream in (*streams, bystander)] == [1, 1, 1]
        for route in ("/turn", "/undo", "/redo"):
            revision = ok(game.post(route))["revision"]
            assert [next(stream) for stream in streams] == [revision, revision]
        game.send("DELETE")
        assert [list(stream) for stream in streams] == [[], []]
        assert rename(other) == next(bystander) == 2


@on_redis
def test_a_write_reaches_another_replica(backend, game):
    rename(game)
    with (
        running_server(**backend.settings) as replica,
        replica.client() as there,
        following(there, game) as stream,
    ):
        assert next(stream) == 2
        assert rename(game) == next(stream) == 3
        game.send("DELETE")
        assert list(stream) == []


def test_streams_opened_amid_writes_only_rise_and_all_reach_the_last(client, game):
    with ExitStack() as stack, ThreadPoolExecutor(1) as pool:
        writes = pool.map(rename, [game] * 40)
        streams = [stack.enter_context(following(client, game)) for _ in range(20)]
        last = max(writes)
        for stream in streams:
            seen = list(iter(stream.__next__, last))
            assert seen == sorted(set(seen))
            assert all(revision < last for revision in seen)


def test_a_quiet_stream_is_kept_alive_and_no_proxy_may_hold_it(client, game):
    with client.stream("GET", f"{game.path}/changes") as response:
        assert response.headers["content-type"].startswith("text/event-stream")
        assert response.headers["cache-control"] == "no-store"
        assert response.headers["x-accel-buffering"] == "no"
        chunks = response.iter_raw()
        assert next(chunks) == b'data: {"revision":1}\n\n'
        assert next(chunks) == b": keep-alive\n\n"
        rename(game)
        assert next(chunks) == b'data: {"revision":2}\n\n'


@pytest.mark.parametrize("game_id", ["0" * 32, "nobody"])
def test_an_unknown_game_is_refused_before_the_stream(client, game_id):
    assert refusal(Game(client, game_id).send("GET", "/changes")) == (404, "unknown-session")


def test_head_ends_and_leaves_its_connection_free(server, game):
    with server.client(limits=httpx.Limits(max_connections=1)) as client:
        head = client.head(f"{game.path}/changes")
        assert head.headers["content-type"].startswith("text/event-stream")
        assert client.head("/v1/sessions/nobody/changes").status_code == 404


def test_a_stream_renews_nothing_and_ends_when_the_game_expires(backend, client, game):
    in_an_hour = int(time.time()) + 3600
    set_expiry(backend, game, in_an_hour)
    with following(client, game) as stream:
        assert next(stream) == 1
        assert expiry(backend, game) == in_an_hour
        set_expiry(backend, game, int(time.time()) + 2)
        assert list(stream) == []
    assert refusal(game.send("GET")) == (404, "unknown-session")


@on_redis
@pytest.mark.parametrize("outage", ["stopped", "hung"])
def test_an_outage_ends_the_stream_and_the_next_one_catches_up(backend, server, game, outage):
    with following(game.client, game) as stream:
        assert next(stream) == 1
        with getattr(backend, outage)():
            assert list(stream) == []
            assert refusal(game.send("GET", "/changes")) == (503, "store-unavailable")
    rename(game)
    with following(game.client, game) as stream:
        assert next(stream) == 2
        assert rename(game) == next(stream) == 3
    assert game.id not in server.log()


@on_redis
def test_a_restart_of_redis_between_two_looks_loses_nothing(backend, client, game):
    with (
        running_server(**backend.settings) as replica,
        replica.client() as there,
        following(there, game) as stream,
    ):
        assert next(stream) == 1
        replica.process.send_signal(signal.SIGSTOP)
        with backend.stopped():
            pass
        rename(game)
        replica.process.send_signal(signal.SIGCONT)
        # It ends instead if the pause fell within a look.
        assert next(stream, "ended") in (2, "ended")


@on_redis
def test_a_write_by_a_release_that_leaves_no_stamp_is_told_too(backend, client, game):
    with following(client, game) as stream:
        assert next(stream) == 1
        assert rename(game) == next(stream)
        backend.client.hincrby(f"onus:game:{game.id}", "revision")
        assert next(stream) == 3


@on_redis
def test_a_damaged_game_ends_no_stream_but_its_own(backend, client, game):
    other = Game.start(client)
    with (
        running_server(**backend.settings) as alone,
        alone.client() as there,
        following(there, game) as damaged,
        following(there, other) as sound,
    ):
        backend.client.set(f"onus:game:{game.id}", "no hash")
        assert (list(damaged), next(sound)) == ([1], 1)
        assert rename(other) == next(sound)


@pytest.mark.parametrize(
    ("workers", "stop"), [(1, signal.SIGTERM), (2, signal.SIGTERM), (1, signal.SIGINT)]
)
def test_a_stop_ends_the_streams_and_does_not_wait_for_them(backend, game, workers, stop):
    settings = {"ONUS_WORKERS": workers, **backend.settings}
    with (
        running_server(command=rigged.COMMAND, cwd=ROOT, **settings) as leaving,
        on_each_worker(leaving, workers) as clients,
        ExitStack() as stack,
    ):
        streams = [stack.enter_context(following(client, game)) for client in clients]
        os.kill(leaving.process.pid, stop)
        # One that was cut off when the server's patience ran out would raise here.
        assert [list(stream) for stream in streams] == [[1]] * workers
        assert leaving.process.wait(60) == 0
        assert '"level":"error"' not in leaving.log()


def test_past_the_limit_a_stream_is_refused_until_another_client_goes(backend, game):
    path = f"{game.path}/changes"
    with (
        running_server(**backend.settings) as alone,
        alone.client(limits=httpx.Limits(max_connections=None)) as client,
        ExitStack() as stack,
    ):
        assert client.head(path).status_code == 200  # and holds no place
        first = stack.enter_context(client.stream("GET", path))
        rest = [
            stack.enter_context(following(client, game)) for _ in range(watcher.MAX_FOLLOWERS - 1)
        ]
        with client.stream("GET", path) as refused:
            assert refused.headers["retry-after"].isdigit()
            refused.read()
        assert refusal(refused) == (503, "too-many-streams")
        assert {next(stream) for stream in rest} == {1}
        assert rename(Game(client, game.id)) == 2
        assert {next(stream) for stream in rest} == {2}
        first.close()
        until(lambda: client.head(path).status_code == 200)
        assert '"level":"error"' not in alone.log()


def test_a_stream_needs_the_key_and_then_sessions():
    settings = {"ONUS_SESSIONS": "off", "ONUS_API_KEYS": "a-long-key"}
    with running_server(**settings) as off, off.client() as client:
        game = Game(client, "0" * 32)
        assert refusal(game.send("GET", "/changes")) == (401, "unauthorized")
        assert refusal(game.send("GET", "/changes", X_API_Key="a-long-key")) == (
            404,
            "sessions-off",
        )


class Counting:
    """A real store, and how often each of its methods was called."""

    def __init__(self, store):
        self.store, self.calls = store, Counter()

    def __getattr__(self, name):
        self.calls[name] += 1
        return getattr(self.store, name)

    async def looks(self, count):
        wanted = self.calls["stamp"] + count
        async with asyncio.timeout(60):
            while self.calls["stamp"] < wanted:  # noqa: ASYNC110
                await asyncio.sleep(0.01)


@pytest.mark.anyio
async def test_one_task_watches_and_reads_revisions_only_after_a_write(backend, game, monkeypatch):
    monkeypatch.setattr(watcher, "SWEEP_SECONDS", 3600)
    counting, elsewhere = Counting(backend.store()), backend.store()
    watching, before = watcher.Watcher(counting), asyncio.all_tasks()
    followers = [await watching.follow(game.id) for _ in range(50)]
    (task,) = asyncio.all_tasks() - before
    await counting.looks(2)
    counting.calls.clear()
    await counting.looks(3)
    assert set(counting.calls) == {"stamp"}

    async with asyncio.timeout(60):
        assert (await followers[0].next()).revision == 1
        await elsewhere.commit(game.id, 1, Write(head=b"new", position=0, step=b"new", length=1))
        assert {(await follower.next()).revision for follower in followers} == {2}
        await elsewhere.delete(game.id)
        assert {await follower.next() for follower in followers} == {None}
        await task  # with nobody left, it ends
    assert counting.calls["revisions"] == 2
    await counting.close()
    await elsewhere.close()
