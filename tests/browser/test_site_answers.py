"""The site is the same service, and small enough for a phone."""

import gzip
import json

import msgspec

from tests.bench import boards
from tests.recorded.corpus import requests
from tests.support.server import ROOT

ROUTES = {
    "play_turn": "turn",
    "brief": "briefing",
    "preview_orders": "orders",
    "preview_stance": "stance",
    "order_melees": "melee",
    "pick_event": "event",
    "set_up": "setup",
}
JSON = {"Content-Type": "application/json"}
REFERENCE = ("rules", "cards", "rosters", "terrain", "scenarios", "rosters/template.csv", "nothing")
COMPARED = ("content-type", "content-language", "content-disposition")


def asked(client):
    """Every decision and level, terrain, the scenarios, each format, and some refusals."""
    for _, decision, body in requests(84):
        yield "POST", ROUTES[decision], boards.encode(body), JSON
    for seed, level in enumerate(("booklet", "hard", "master", "easy") * 2):
        body = boards.with_terrain(boards.mid_battle(seed)) | {"rules": {"level": level}}
        yield "POST", "turn", boards.encode(body), JSON
    for scenario in client.get("/v1/scenarios").json()["scenarios"]:
        yield "GET", f"scenarios/{scenario['id']}", b"", {}
    for name in REFERENCE:
        for language in ("en", "es"):
            yield "GET", name, b"", {"Accept-Language": language}
    clash = (ROOT / "openapi/examples/clash.json").read_bytes()
    for accepted in ("text/plain", "image/svg+xml", "application/msgpack"):
        yield "POST", "turn", clash, JSON | {"Accept": accepted}
    packed = msgspec.msgpack.encode(json.loads(clash))
    yield "POST", "turn", packed, {"Content-Type": "application/msgpack"}
    for wrong in (clash[:-40], clash.replace(b'"life"', b'"lives"'), b""):
        yield "POST", "turn", wrong, JSON | {"Accept-Language": "es"}
    for file in sorted((ROOT / "tests/reading/files").iterdir()):
        headers = {"Content-Type": "application/octet-stream"}
        yield "POST", "rosters/import", file.read_bytes(), headers


def test_the_site_and_the_server_give_the_same_bytes(visit_site, client):
    engine, statuses, different = visit_site().api, [], []
    for number, (method, route, body, headers) in enumerate(asked(client)):
        served = client.request(method, f"/v1/{route}", content=body, headers=headers)
        own = engine.fetch(method, f"v1/{route}", body, headers)
        statuses.append(own.status)
        if (own.status, own.content, [own.headers.get(name) for name in COMPARED]) != (
            served.status_code,
            served.content,
            [served.headers.get(name) for name in COMPARED],
        ):
            different.append((number, route))
    assert different == []
    assert len(statuses) >= 200
    assert statuses.count(200) >= 170


def test_the_whole_site_is_under_ten_megabytes_compressed(site):
    files = [file for file in site.folder.rglob("*") if file.is_file()]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    print(f"The site is {size:,} bytes, compressed.")
    assert size < 10_000_000
