"""A Redis that fails over, or that can't hold games. Each is a real one."""

import contextlib
import itertools
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from onus_solo.sessions.errors import StoreUnavailable
from onus_solo.sessions.redis import RedisStore
from onus_solo.sessions.trouble import Trouble
from tests.api.rigged import until
from tests.sessions.relay import Relay
from tests.sessions.support import CLASH, LATER, Game, Redis, created, ok, refusal
from tests.support.server import free_port, running_server

PLAYERS = 8


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """A primary, its replica, and the address that leads to the primary."""
    at_once = ("--repl-diskless-sync-delay", "0")
    with (
        Redis(tmp_path_factory.mktemp("one"), *at_once) as one,
        Redis(tmp_path_factory.mktemp("other"), *at_once) as other,
        Relay(one.port) as address,
    ):
        other.client.replicaof("127.0.0.1", one.port)
        yield [one, other], address


@pytest.fixture(scope="module")
def server(pair):
    with running_server(ONUS_REDIS_URL=pair[1].url, ONUS_RATE_LIMIT="100000/hour") as running:
        yield running


def caught_up(primary):
    until(lambda: primary.client.set("mark", 1) and primary.client.wait(1, 100))


@contextlib.contextmanager
def handed_over(old, new):
    """The old primary stays, as a replica, and keeps its connections open."""
    old.client.execute_command("FAILOVER")
    until(lambda: old.client.info()["master_failover_state"] == "no-failover")
    yield


@contextlib.contextmanager
def died_silently(old, new):
    """Its connections are neither answered nor closed."""
    with old.hung():
        new.client.replicaof("NO", "ONE")
        yield
    old.client.replicaof("127.0.0.1", new.port)


@pytest.mark.parametrize("failover", [handed_over, died_silently])
def test_writes_and_the_rate_limit_follow_a_failover(pair, client, failover):
    def play(game, key):
        until(lambda: game.post("/turn", Idempotency_Key=key).status_code != 503)

    def is_limited():
        for key in new.client.keys("onus:rate:*"):
            new.client.set(key, 100_000, keepttl=True)
        return client.get("/v1/cards").status_code == 429

    servers, address = pair
    old, new = servers
    with ThreadPoolExecutor(PLAYERS) as pool:
        games = list(pool.map(lambda _: Game.start(client), range(PLAYERS)))
        list(pool.map(play, games, itertools.repeat("before")))
        caught_up(old)
        with failover(old, new):
            address.port, moved = new.port, time.monotonic()
            servers.reverse()
            list(pool.map(play, games, itertools.repeat("after")))
            resumed = time.monotonic() - moved
            for key in ("before", "after"):
                list(pool.map(play, games, itertools.repeat(key)))
            assert [game.view()["revision"] for game in games] == [3] * PLAYERS
            assert ok(client.get("/health/ready"))["store"] == "ok"
            until(is_limited)
            print(f"writes after {resumed:.2f} s, the limit by {time.monotonic() - moved:.2f} s")
            new.client.delete(*new.client.keys("onus:rate:*"))


@pytest.mark.anyio
async def test_a_replica_is_named_and_is_not_read_from(pair):
    primary, replica = pair[0]
    right, wrong = primary.store(), replica.store()
    game = await created(right)
    caught_up(primary)
    assert await wrong.probe() is Trouble.REPLICA
    with pytest.raises(StoreUnavailable):
        await wrong.load(game, until=LATER)
    with pytest.raises(StoreUnavailable):
        await wrong.revisions([game])
    await right.close()
    await wrong.close()


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("rules", "trouble"),
    [
        ("~onus:* +@all -@dangerous", None),
        ("~onus:* +@all -@scripting", Trouble.DENIED),
        ("~onus:* +@all -zadd", Trouble.DENIED),
        ("~onus:* +@all -unlink", Trouble.DENIED),
        ("~onus:probe +@all", Trouble.DENIED),
        ("~onus:* +@all resetpass >another", Trouble.DENIED),
    ],
)
async def test_a_probe_needs_the_leave_that_a_game_needs(pair, rules, trouble):
    primary = pair[0][0]
    primary.client.execute_command(f"ACL SETUSER onus reset on >secret {rules}")
    store = RedisStore(primary.url.replace("//", "//onus:secret@"))
    assert await store.probe() is trouble
    await store.close()


@pytest.mark.anyio
async def test_a_probe_leaves_no_game_and_wakes_no_stream(pair):
    primary = pair[0][0]
    store = primary.store()
    stamp = await store.stamp()
    assert await store.probe() is None
    assert await store.stamp() == stamp
    assert not primary.client.exists("onus:game:probe")
    assert primary.client.zscore("onus:games", "probe") is None
    await store.close()


def test_health_and_the_log_name_a_cluster(tmp_path):
    options = ("--cluster-enabled", "yes", "--cluster-port", str(free_port()))
    with Redis(tmp_path, *options) as cluster:
        cluster.client.execute_command("CLUSTER ADDSLOTS", *range(16384))
        with running_server(**cluster.settings) as server, server.client() as client:
            until(lambda: "Redis Cluster" in server.log())  # before anybody asks
            until(lambda: cluster.client.cluster("info")["cluster_state"] == "ok")
            ready = ok(client.get("/health/ready"))
            assert (ready["status"], ready["cause"]) == ("degraded", "cluster")
            assert "ONUS_REDIS_URL" in ready["detail"]
            made = client.post("/v1/sessions", json={"board": CLASH})
            assert refusal(made) == (503, "store-unavailable")
            assert '"cause":"cluster","error":"' in server.log()  # and then Redis's own words
