"""`deploy/nginx.conf` and `deploy/Caddyfile`, run by the real programs."""

import json

import httpx
import pytest

from tests.api.bodies import clash, problem
from tests.api.rigged import until
from tests.proxies.conftest import RATE
from tests.sessions.support import CLASH, Game, ok
from tests.support import proxies
from tests.support.server import free_port

MIB = 1024 * 1024


@pytest.fixture
def client(proxy):
    with proxy.client() as opened:
        yield opened


def test_both_examples_ask_for_the_same_settings():
    assert len(proxies.SETTINGS) == 3
    assert all(
        f"{name}={value}" in proxies.CADDY_EXAMPLE for name, value in proxies.SETTINGS.items()
    )


def test_links_keep_the_prefix_and_a_problems_type_does_not(client):
    made = client.post("/v1/sessions", json={"board": CLASH})
    assert made.headers["Location"] == f"/onus/v1/sessions/{made.json()['id']}"
    assert ok(client.get(made.url.join(made.headers["Location"])))["id"] == made.json()["id"]
    assert ok(client.get("/openapi.json"))["servers"] == [{"url": "/onus"}]
    assert client.post("/v1/turn", json={}).json()["type"] == "/problems/invalid-request"


@pytest.mark.parametrize("encoding", ["gzip", "zstd"])
def test_the_tag_that_caddy_changed_still_matches(caddy, encoding):
    with caddy.client() as client:
        game = Game.start(client)
        with client.stream("GET", game.path, headers={"Accept-Encoding": encoding}) as seen:
            tag = seen.headers["ETag"]
        assert seen.headers["Content-Encoding"] == encoding
        assert tag in (f'"1-{encoding}"', '"1"')  # an old Caddy leaves it as it is
        assert game.send("GET", If_None_Match=tag).status_code == 304
        assert game.post("/turn", If_Match=tag).status_code == 200
        assert problem(game.post("/turn", If_Match=tag)) == (412, "stale-revision")


def test_the_largest_import_gets_through_and_a_larger_one_is_refused_by_the_service(client):
    export = json.dumps(Game.start(client).export()).encode()
    assert client.post("/v1/sessions/import", content=export.ljust(16 * MIB)).status_code == 201
    refused = client.post("/v1/sessions/import", content=export.ljust(16 * MIB + 1))
    assert problem(refused) == (413, "too-large")


def test_each_event_comes_at_once_and_uncompressed(client):
    game = Game.start(client)
    with client.stream("GET", f"{game.path}/changes", timeout=8) as stream:
        assert "Content-Encoding" not in stream.headers
        events = (line for line in stream.iter_lines() if line.startswith("data:"))
        assert next(events) == 'data: {"revision":1}'
        ok(game.post("/turn"))
        assert next(events) == 'data: {"revision":2}'


def test_each_address_has_its_own_rate_limit_whatever_it_claims(proxy, client, request):
    address = {"nginx": "127.0.0.2", "caddy": "127.0.0.3"}[request.node.callspec.id]
    with proxy.client(transport=httpx.HTTPTransport(local_address=address)) as greedy:
        claims = ({"X-Forwarded-For": f"192.0.2.{n}"} for n in range(RATE + 1))
        statuses = [greedy.get("/v1/nothing", headers=claim).status_code for claim in claims]
    assert statuses == [404] * RATE + [429]
    assert client.get("/v1/cards").status_code == 200


def test_the_log_has_no_game_id_and_no_key(proxy, client):
    game = Game.start(client)
    ok(game.send("GET", X_API_Key="a-secret-key"))
    ok(game.send("GET", "/history"))
    until(lambda: "/sessions/[id]/history" in proxy.log())
    assert game.id not in proxy.log()
    assert "a-secret-key" not in proxy.log()


@pytest.mark.parametrize("start", [proxies.nginx, proxies.caddy])
def test_nor_has_it_while_the_service_is_down(start):
    with start(free_port()) as proxy, proxy.client() as client:
        assert client.get("/v1/sessions/the-id-of-some-game/history").status_code == 502
        until(lambda: "/sessions/[id]/history" in proxy.log())
        assert "the-id-of-some-game" not in proxy.log()


def test_behind_a_bare_nginx_a_page_of_an_unlisted_name_is_told_the_setting(bare_nginx):
    page = {"Host": "other.test", "Origin": "http://other.test", "Onus-Own-Page": "1"}
    with bare_nginx.client() as client:
        refused = client.post("/v1/turn", json=clash(), headers=page)
    assert problem(refused) == (403, "foreign-origin")
    assert "other.test" in refused.json()["detail"]
    assert "ONUS_ALLOWED_HOSTS" in refused.json()["detail"]
