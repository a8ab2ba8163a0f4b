import asyncio

import pytest

from onus_solo.api.guards.access import OWN_PAGE, Guards
from onus_solo.api.http.problems import Refused
from onus_solo.api.settings import read_settings
from tests.api.bodies import clash, problem
from tests.support.server import running_server

FOUNDRY = "http://localhost:30000"
KEY = {"Authorization": "Bearer second-key"}


@pytest.fixture(scope="module")
def guarded():
    settings = {
        "ONUS_API_KEYS": "first-key,second-key",
        "ONUS_CORS_ORIGINS": FOUNDRY,
        "ONUS_ALLOWED_HOSTS": "onus.test",
        "ONUS_SESSIONS": "off",
    }
    with running_server(**settings) as server, server.client() as client:
        yield client


@pytest.mark.parametrize(
    "host", ["localhost", "LOCALHOST:1", "127.0.0.2:80", "[::1]", "[::1]:8000", "a.localhost"]
)
def test_loopback_names_are_served(client, host):
    assert client.get("/v1/cards", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test:80", "127.0.0.1.other.test", "192.0.2.1"]
)
def test_another_name_is_refused_on_loopback(client, host):
    assert problem(client.get("/", headers={"Host": host})) == (403, "unknown-host")


@pytest.mark.parametrize(
    "host",
    [
        *("localhost:80@evil.test", "evil.test@localhost", "evil.test#.localhost", "localhost:x"),
        *("evil.test, a.localhost", "localhost:80:80", "[127.0.0.1]", "[[::1]]", "[::1]x"),
    ],
)
def test_a_host_that_is_more_than_a_name_and_a_port_is_refused(client, host):
    assert problem(client.get("/", headers={"Host": host})) == (403, "unknown-host")


def test_a_listed_name_is_served(guarded):
    assert guarded.get("/health/live", headers={"Host": "onus.test:443"}).status_code == 200


def test_off_loopback_names_are_checked_only_once_some_are_listed():
    def admits(host, **environ):
        guards = Guards(read_settings({"ONUS_HOST": "0.0.0.0", **environ}), None)
        try:
            asyncio.run(guards.check("GET", "/", {"host": host}, ""))
        except Refused:
            return False
        return True

    assert admits("other.test")
    assert not admits("localhost:80@evil.test")
    assert not admits("other.test", ONUS_ALLOWED_HOSTS="onus.test")
    assert admits("192.0.2.1:8000", ONUS_ALLOWED_HOSTS="onus.test")


@pytest.mark.parametrize(
    "headers", [KEY, {"Authorization": "bearer first-key"}, {"X-API-Key": "first-key"}]
)
def test_any_listed_key_opens(guarded, headers):
    assert guarded.post("/v1/turn", json=clash(), headers=headers).status_code == 200


@pytest.mark.parametrize(
    "authorization",
    [
        b"",
        b"Bearer",
        b"Bearer first-ke",
        b"Bearer first-key,second-key",
        b"Basic first-key",
        b"Bearer \xf1",
    ],
)
def test_no_other_key_opens(guarded, authorization):
    response = guarded.get("/v1/cards", headers={b"Authorization": authorization})
    assert problem(response) == (401, "unauthorized")
    assert response.headers["www-authenticate"] == "Bearer"


@pytest.mark.parametrize(
    "path", ["//v1//cards", "/v1/cards/", "/%761/cards", "/metrics", "/metrics/"]
)
def test_a_key_is_needed_however_the_path_is_spelt(guarded, path):
    url = str(guarded.base_url) + path
    assert guarded.get(url).status_code == 401
    assert guarded.get(url, headers=KEY).status_code == 200


@pytest.mark.parametrize("path", ["/health/live", "/health/ready", "/openapi.json", "/docs", "/"])
def test_probes_and_pages_need_no_key(guarded, path):
    assert guarded.get(path).status_code == 200


def preflight(client, origin):
    asked = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    return client.options("/v1/turn", headers=asked)


def test_a_listed_origin_passes_the_preflight_without_a_key(guarded):
    response = preflight(guarded, FOUNDRY)
    assert response.status_code == 204
    assert response.headers["access-control-allow-origin"] == FOUNDRY
    allowed = set(response.headers["access-control-allow-headers"].split(", "))
    assert {"Idempotency-Key", "If-Match", "Prefer", "Authorization", "Content-Type"} <= allowed


@pytest.mark.parametrize(
    ("path", "body", "key", "status"),
    [
        ("/v1/turn", clash(), KEY, 200),
        ("/v1/turn", {}, KEY, 422),
        ("/v1/turn", {}, {}, 401),
        ("/x", {}, {}, 404),
    ],
)
def test_a_listed_origin_can_read_errors_too(guarded, path, body, key, status):
    response = guarded.post(path, json=body, headers={"Origin": FOUNDRY, **key})
    assert response.status_code == status
    assert response.headers["access-control-allow-origin"] == FOUNDRY
    assert "Origin" in response.headers["vary"]
    exposed = set(response.headers["access-control-expose-headers"].split(", "))
    assert {"ETag", "Location", "Retry-After"} <= exposed


@pytest.mark.parametrize(
    "origin", ["http://other.test", "null", "http://localhost:30001", FOUNDRY + "0"]
)
def test_a_foreign_origin_can_neither_write_nor_read(guarded, client, origin):
    for service in (guarded, client):
        headers = {"Origin": origin, **KEY}
        write = service.post("/v1/turn", json=clash(), headers=headers)
        assert problem(write) == problem(preflight(service, origin)) == (403, "foreign-origin")
        assert (
            "access-control-allow-origin" not in service.get("/v1/cards", headers=headers).headers
        )


def test_the_services_own_page_may_write(client, server):
    assert client.post("/v1/turn", json=clash(), headers={"Origin": server.url}).status_code == 200
    proxied = {"Origin": "https://onus.test", "Sec-Fetch-Site": "same-origin"}
    assert client.post("/v1/turn", json=clash(), headers=proxied).status_code == 200


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://onus.test", 200),
        ("http://192.0.2.1:8080", 200),
        ("http://localhost:8080", 200),
        ("http://pointed-at-the-proxy.test", 403),
        ("null", 403),
    ],
)
def test_behind_a_proxy_that_rewrites_host_it_may_under_a_known_name(guarded, origin, status):
    def write(**headers):
        return guarded.post("/v1/turn", json=clash(), headers={"Origin": origin, **KEY, **headers})

    assert write(**{OWN_PAGE: "1"}).status_code == status
    assert write().status_code == preflight(guarded, origin).status_code == 403
    assert (
        OWN_PAGE not in preflight(guarded, FOUNDRY).headers["access-control-allow-headers"].lower()
    )


def test_a_public_script_is_allowed_once(guarded):
    response = guarded.get("/plugins/tabletop.js", headers={"Origin": FOUNDRY})
    assert response.headers["access-control-allow-origin"] == "*"


def test_with_sessions_off_there_is_no_store(guarded):
    assert guarded.get("/health/ready").json() == {"status": "ok", "store": "off"}
    assert not any("sessions" in path for path in guarded.get("/openapi.json").json()["paths"])
