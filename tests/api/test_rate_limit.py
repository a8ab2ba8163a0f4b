import asyncio
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

from onus_solo.api.guards.ratelimit import Limiter, LocalTally, RedisTally
from onus_solo.api.settings import Rate
from tests.api import rigged
from tests.api.bodies import clash, problem
from tests.api.rigged import until
from tests.sessions.relay import Relay
from tests.sessions.support import Redis
from tests.support.server import ROOT, running_server


def test_a_window_closes_and_the_next_opens(monkeypatch):
    limiter = Limiter(Rate(2, 60), LocalTally(None))

    def wait_at(now):
        monkeypatch.setattr("onus_solo.api.guards.ratelimit.monotonic", lambda: now)
        return asyncio.run(limiter.seconds_to_wait("client"))

    times = (100, 110, 120, 159.5, 160, 161, 162)
    assert [wait_at(now) for now in times] == [0, 0, 40, 1, 0, 0, 58]


def test_any_failure_to_count_lets_the_request_through():
    tally = Mock(**{"count.side_effect": TypeError})
    assert asyncio.run(Limiter(Rate(1, 60), tally).seconds_to_wait("client")) == 0


def test_workers_share_one_count_for_each_client():
    settings = {
        "ONUS_RATE_LIMIT": "30/hour",
        "ONUS_WORKERS": 2,
        "ONUS_TRUSTED_PROXIES": "127.0.0.1",
    }
    with (
        running_server(command=rigged.COMMAND, cwd=ROOT, **settings) as server,
        rigged.on_each_worker(server) as clients,
    ):

        def get(forwarded_for, client=clients[0], path="/v1/cards"):
            return client.get(path, headers={"X-Forwarded-For": forwarded_for})

        def flood(client):
            # What a client writes before the proxy's own entry does not make it another client.
            return [get(f"192.0.2.{n}, 198.51.100.7", client).status_code for n in range(25)]

        with ThreadPoolExecutor() as pool:
            one, other = pool.map(flood, clients)
        assert Counter(one + other) == {200: 30, 429: 20}
        refused = get("::ffff:198.51.100.7")
        assert problem(refused) == (429, "rate-limited")
        assert 3000 < int(refused.headers["retry-after"]) <= 3600
        assert get("198.51.100.8").status_code == 200
        assert get("198.51.100.7", path="/health/live").status_code == 200
        subscriber = [get(f"2001:db8::{n}").status_code for n in range(31)]
        assert subscriber == [200] * 30 + [429]


def test_a_flood_is_limited_through_a_distant_redis(tmp_path):
    async def flood(url):
        limiter = Limiter(Rate(5, 3600), RedisTally(url))
        # The limit may take a moment to apply, as the first counts wait for a handshake.
        async with asyncio.timeout(30):
            while not await limiter.seconds_to_wait("another"):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        waits = await asyncio.gather(*(limiter.seconds_to_wait("client") for _ in range(200)))
        await limiter.close()
        return waits.count(0)

    with Redis(tmp_path) as redis, Relay(redis.port, round_trip=0.06) as relay:
        redis.client.execute_command("ACL SETUSER onus on >secret ~onus:* +@all")
        assert asyncio.run(flood(relay.url.replace("//", "//onus:secret@") + "/1")) == 5


def test_replicas_share_the_count_through_redis_and_carry_on_without_it(tmp_path):
    with Redis(tmp_path) as redis:
        settings = {
            "ONUS_RATE_LIMIT": "4/hour",
            "ONUS_REDIS_URL": redis.url,
            "ONUS_API_KEYS": "first-key,second-key",
        }
        key = {"X-API-Key": "first-key"}
        with (
            running_server(**settings) as one,
            running_server(**settings) as other,
            one.client(headers=key) as first,
            other.client(headers=key) as second,
        ):
            statuses = [client.get("/v1/cards").status_code for client in (first, second) * 3]
            assert statuses == [200, 200, 200, 200, 429, 429]
            assert first.get("/v1/cards", headers={"X-API-Key": "second-key"}).status_code == 200
            # Without a key the address counts, and only a trusted proxy may name another.
            guesses = [{"X-API-Key": f"{n}", "X-Forwarded-For": f"192.0.2.{n}"} for n in range(5)]
            statuses = [first.get("/v1/cards", headers=guess).status_code for guess in guesses]
            assert statuses == [401, 401, 401, 401, 429]

            redis.process.send_signal(signal.SIGSTOP)
            assert first.post("/v1/turn", json=clash()).status_code == 200
            until(lambda: first.get("/health/ready").json()["store"] == "degraded")
            assert first.get("/health/ready").status_code == 200
            redis.process.send_signal(signal.SIGCONT)
            until(lambda: first.get("/v1/cards").status_code == 429)
            until(lambda: first.get("/health/ready").json()["store"] == "ok")

            redis.process.kill()
            redis.process.wait()
            assert second.post("/v1/turn", json=clash()).status_code == 200
