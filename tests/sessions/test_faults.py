"""A store that is down, hung, full or damaged. Each outage is a real one."""

import contextlib
import resource
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.sessions.relay import Relay
from tests.sessions.support import CLASH, Game, Redis, ok, refusal
from tests.support.server import running_server

UNAVAILABLE = (503, "store-unavailable")


@pytest.fixture(scope="module")
def server(backend):
    """With the rate limiter, as deployed: it waits for Redis too."""
    with running_server(**backend.settings, ONUS_RATE_LIMIT="100000/minute") as running:
        yield running


@contextlib.contextmanager
def full_disk(server):
    """The server's workers may write to no file."""
    if sys.platform != "linux":
        pytest.skip("needs prlimit")
    tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    children = [int(pid) for task in tasks for pid in task.read_text().split()]
    workers = [server.process.pid, *children]
    _, hard = usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for pid in workers:
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
    try:
        yield
    finally:
        for pid in workers:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, usual)


def outages(backend, server):
    """Each fault, whether games can still be read, and the cause that health gives."""
    if isinstance(backend, Redis):
        return [
            (backend.stopped(), False, "unreachable"),
            (backend.hung(), False, "hung"),
            (backend.full(), True, "full"),
        ]
    return [(backend.hung(), True, "hung"), (full_disk(server), True, "failed")]


def test_an_outage_stops_only_the_sessions_and_ends_by_itself(backend, server, client, game):
    for n, (outage, readable, cause) in enumerate(outages(backend, server)):
        export = game.export()
        with outage, ThreadPoolExecutor(12) as pool:
            # A queue for one game: none may wait out the timeouts of those before it.
            writes = [pool.submit(game.post, "/turn", Idempotency_Key=str(n)) for _ in range(8)]
            writes += [pool.submit(client.post, "/v1/sessions", json={"board": CLASH})]
            read = pool.submit(game.send, "GET")
            assert ok(client.post("/v1/turn", json={"board": CLASH}))["orders"]
            for reply in (future.result() for future in writes):
                assert refusal(reply) == UNAVAILABLE
                assert reply.headers["Retry-After"].isdigit()
                assert reply.elapsed.total_seconds() < 2
            assert read.result().status_code == (200 if readable else 503)
            ready = ok(client.get("/health/ready"))
            assert (ready["store"], ready["cause"]) == ("degraded", cause)
            assert not readable or game.export() == export
        assert ok(client.get("/health/ready")) == {"status": "ok", "store": "ok"}
        assert ok(game.post("/turn", Idempotency_Key=str(n)))["revision"] == export["revision"] + 1
    assert "store is unavailable" in server.log()
    assert '"cause":"hung"' in server.log()  # a full disk takes no log either
    assert game.id not in server.log()


@pytest.mark.parametrize("backend", ["redis"], indirect=True)
def test_a_restart_between_two_requests_goes_unnoticed(backend, game):
    first = ok(game.post("/turn", Idempotency_Key="tap"))
    with backend.stopped():
        pass
    assert ok(game.post("/turn", Idempotency_Key="tap")) == first
    assert ok(game.post("/turn"))["revision"] == 3


@pytest.mark.parametrize("backend", ["redis"], indirect=True)
def test_a_full_redis_lets_a_game_be_deleted(backend, game):
    with backend.full():
        assert game.send("DELETE").status_code == 204


@pytest.fixture(scope="module")
def relayed(backend):
    with (
        Relay(backend.port) as relay,
        running_server(ONUS_REDIS_URL=relay.url) as server,
        server.client() as client,
    ):
        yield relay, client


@pytest.mark.parametrize("backend", ["redis"], indirect=True)
def test_a_commit_whose_reply_is_lost_is_not_made_twice(relayed):
    relay, client = relayed
    game = Game.start(client)
    relay.lose_commit = True
    assert refusal(game.post("/turn")) == UNAVAILABLE
    assert game.view()["revision"] == 2


@pytest.mark.parametrize("backend", ["redis"], indirect=True)
def test_a_turn_is_two_commands_that_do_not_grow_with_the_game(relayed):
    relay, client = relayed
    game, sizes = Game.start(client), []
    for n in range(60):
        relay.sent = b""
        ok(game.post("/turn", {"board": CLASH}, If_Match="*", Idempotency_Key=str(n)))
        sizes.append(len(relay.sent))
    assert relay.sent.count(b"\r\nEVALSHA\r\n") == 2
    assert max(sizes[40:]) < 1.3 * max(sizes[:20])


DAMAGE = {
    "cut short": lambda old: old[:-9],
    "one bit": lambda old: old[:99] + bytes([old[99] ^ 1]) + old[100:],
    "emptied": lambda old: b"",
    "a later format": lambda old: b"\x02" + old[1:],
    "text": lambda old: "{}",
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_spoils_no_other(backend, client, game, damage):
    other = Game.start(client)
    backend.rewrite(game.id, "head", DAMAGE[damage])
    for reply in (game.send("GET"), game.post("/turn"), game.send("GET", "/export")):
        assert refusal(reply) == (500, "game-damaged")
    ok(other.post("/turn"))
    assert ok(client.get("/health/ready"))["store"] == "ok"
    assert game.send("DELETE").status_code == 204


def test_a_game_with_a_damaged_step_plays_on(backend, game):
    ok(game.post("/turn"))
    backend.rewrite(game.id, "step", DAMAGE["cut short"])
    assert refusal(game.post("/undo")) == (500, "game-damaged")
    assert ok(game.post("/turn"))["turn"] == 2
    assert ok(game.post("/undo"))["turn"] == 2


def test_sigterm_finishes_a_write_that_waits_for_the_store(backend, client, game):
    with running_server(**backend.settings) as leaving, leaving.client() as other:
        same = Game(other, game.id)
        same.view()
        with ThreadPoolExecutor(1) as pool:
            with backend.hung():
                reply = pool.submit(same.post, "/turn")
                time.sleep(0.3)
                leaving.process.terminate()
                time.sleep(0.3)
            assert ok(reply.result())["revision"] == 2
        assert leaving.process.wait(30) == 0
    assert game.view()["revision"] == 2
