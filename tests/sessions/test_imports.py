"""Imports at their limits: large ones read as small ones do, and junk that costs little."""

import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import quote_plus

import msgspec
import pytest

from onus_solo.errors import InvalidRequest, TooLarge, Unreadable
from onus_solo.model.sessions import MAX_FIRST_REVISION, MAX_REVISION, MAX_STEPS
from onus_solo.reading import body
from onus_solo.reading.body import MAX_BODY, Reader
from onus_solo.reading.export import MAX_IMPORT
from onus_solo.sessions.game import MAX_EVENT_BYTES, MAX_EVENTS
from onus_solo.sessions.whole import read_import, write_export
from tests.sessions.support import COMBAT, Game, ok, pointers, refusal
from tests.support.junk import junk
from tests.support.server import running_server

IMPORT = "/v1/sessions/import"
JSON, MSGPACK = "application/json", "application/msgpack"
OLD = (Path(__file__).parent / "fixtures/format-1/export.json").read_bytes()
EVENT = next(
    decision
    for step in json.loads(OLD)["done"]
    for decision in step["change"]["decisions"]
    if "event" in decision
)


@pytest.fixture(scope="module")
def server():
    """With 512 MB for each process, where the system can hold one to it."""
    with running_server() as running:
        if sys.platform == "linux":
            import resource

            resource.prlimit(running.process.pid, resource.RLIMIT_DATA, (512 * 10**6,) * 2)
        yield running


def large():
    """The old export, with one of its steps made many times over."""
    export = json.loads(OLD)
    export["done"][1:1] = json.loads(json.dumps([export["done"][1]] * 2500))
    assert len(msgspec.msgpack.encode(export)) > MAX_BODY
    return export


def read(data, content_type=JSON, strict=False):
    head, steps, repairs = read_import(data, Reader(content_type, strict=strict))
    return write_export(head, steps, False), repairs


@pytest.fixture(scope="module")
def clean():
    return read(json.dumps(large()).encode())[0]


@pytest.mark.parametrize(
    ("save", "content_type", "codes"),
    [
        (lambda export: json.dumps(export, indent=2).encode(), JSON, []),
        (msgspec.msgpack.encode, MSGPACK, []),
        (msgspec.msgpack.encode, JSON, ["content_type"]),
        (lambda export: json.dumps(export).encode(), MSGPACK, ["content_type"]),
        (lambda export: json.dumps(export).encode("utf-8-sig"), JSON, ["bom"]),
        (lambda export: json.dumps(export).encode("utf-16"), JSON, ["encoding"]),
        (lambda export: quote_plus(json.dumps(export)).encode(), JSON, ["percent_encoded"]),
    ],
)
def test_a_large_export_is_read_however_it_was_saved(clean, save, content_type, codes):
    data = save(large())
    again, repairs = read(data, content_type)
    assert (again, [repair.code for repair in repairs]) == (clean, codes)
    if codes:
        with pytest.raises(Unreadable, match="Strict"):
            read(data, content_type, strict=True)


def test_a_large_export_is_repaired_and_the_warning_names_the_step(clean):
    export = large()
    export["done"][700]["revision"] = str(export["done"][700]["revision"])
    again, repairs = read(json.dumps(export).encode())
    assert (again, [repair.pointer for repair in repairs]) == (clean, ["#/done/700/revision"])
    _, repairs = read(json.dumps(export | {"undone": None}).encode())
    assert repairs[0].pointer == "#/undone"


@pytest.mark.parametrize(
    ("change", "pointer", "start"),
    [
        (lambda e: e["done"][9].update(kind="x"), "#/done/9/kind", "This saved battle is damaged"),
        (lambda e: e.update(revision=0), "#/revision", "This saved battle is damaged"),
        (lambda e: e.update(done={"a": e["done"]}), "#/done", "This saved battle is damaged"),
        (lambda e: e.update(done=e["done"] * 2 + [1]), "#/done", "This saved battle is damaged"),
        (lambda e: e.update(fog=1), "#", "This saved battle is damaged"),
        (lambda e: e.update(fog=1, format=2), "#/format", "This battle was saved by a later"),
        (lambda e: e.update(format=2), "#/format", "This battle was saved by a later"),
    ],
)
def test_a_large_export_is_refused_with_its_place_and_its_cause(change, pointer, start):
    change(export := large())
    with pytest.raises(InvalidRequest) as refused:
        read(json.dumps(export).encode())
    assert refused.value.faults[0].pointer == pointer
    assert str(refused.value).startswith(start)


@pytest.mark.parametrize("encode", [msgspec.json.encode, msgspec.msgpack.encode])
def test_a_large_export_that_is_cut_short_is_told_so(encode):
    with pytest.raises(Unreadable, match="cut short"):
        read(encode(large())[:-50])


@pytest.mark.parametrize("encode", [msgspec.json.encode, msgspec.msgpack.encode])
def test_a_step_of_too_many_values_is_refused_before_it_is_decoded(encode):
    export = large()
    export["done"][-1]["change"]["details"] = {"meta": {"a": [[]] * 900_000}}
    with pytest.raises(TooLarge, match=f"#/done/{len(export['done']) - 1} "):
        read(encode(export))


def test_an_export_with_a_summary_is_decoded_once(game, monkeypatch):
    ok(game.post("/turn", {"include": ["summary"]}))
    export = game.export()
    export["decisions"][0]["turn"]["summary"] += "\n"
    monkeypatch.delattr(body, "read_document")
    assert json.loads(read(json.dumps(export).encode())[0]) == export


@pytest.mark.parametrize(("path", "size"), [(IMPORT, MAX_IMPORT), ("/v1/turn", MAX_BODY)])
def test_junk_at_the_limit_is_refused_within_the_memory(client, path, size):
    for name, (data, content_type) in junk(size).items():
        reply = client.post(path, content=data, headers={"Content-Type": content_type})
        assert reply.status_code in (400, 413, 422), name
        assert len(reply.content) < 100_000, name


def test_more_large_imports_than_there_is_room_for_wait_their_turn(client, clean):
    with ThreadPoolExecutor(6) as senders:
        made = list(senders.map(lambda _: ok(client.post(IMPORT, content=clean)), range(6)))
    game = Game(client, made[-1]["id"])
    assert game.send("GET", "/export").content == clean
    for route in ("/export", "/history"):
        packed = game.send("GET", route, Accept=MSGPACK)
        assert msgspec.msgpack.decode(packed.content) == ok(game.send("GET", route))
        assert packed.headers["etag"] == '"9"'


def test_a_large_import_is_refused_in_the_language_asked_for(client):
    reply = client.post(IMPORT, json=large() | {"revision": 0}, headers={"Accept-Language": "es"})
    assert reply.json()["detail"].startswith("Esta batalla guardada")


@pytest.mark.parametrize("path", [IMPORT, "/v1/turn"])
def test_a_body_that_is_declared_too_large_is_not_asked_for(server, path):
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000000\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=10) as connection:
        connection.sendall(f"{head}Expect: 100-continue\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_an_export_that_lost_the_step_of_its_new_deck_is_refused(client, game):
    deck = {
        "orders": [{"id": "go", "name": "Go", "icon": "feet", "effect": "activate", "copies": 9}],
        "events": [{"id": "e", "name": "E"}],
    }
    ok(game.post("/turn"))
    ok(game.post("/turn"))
    ok(game.send("PUT", "/rules", {"cards": deck}))
    export = game.export()
    assert export["done"].pop()["kind"] == "rules"
    assert pointers(client.post(IMPORT, json=export))[0].startswith("#/done/1/change/state/hand/")


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        (lambda e: e["done"][4].update(revision=10**30), "#/done/4/revision"),
        (lambda e: e["decisions"][0]["briefing"].update(revision=10**30), "#"),
        (lambda e: e["decisions"].extend([EVENT] * MAX_STEPS), "#/decisions"),
        (
            lambda e: e["done"][1]["change"].update(decisions=[EVENT] * MAX_STEPS),
            "#/done/1/change/decisions",
        ),
    ],
)
def test_an_export_with_numbers_that_no_game_reaches_is_refused(client, change, pointer):
    change(export := json.loads(OLD))
    assert pointers(client.post(IMPORT, json=export)) == [pointer]


def test_a_game_at_the_highest_revision_plays_on_and_moves_again(client):
    game = Game.restore(client, json.loads(OLD) | {"revision": MAX_REVISION})
    assert ok(game.post("/turn"))["revision"] == MAX_FIRST_REVISION + 1
    assert Game.restore(client, game.export()).view()["turn"] == 4


@pytest.mark.parametrize(
    ("count", "text"),
    [(MAX_EVENTS, ""), (100, "x" * (MAX_EVENT_BYTES // 100))],
    ids=["many", "long"],
)
def test_events_have_a_cap_until_the_next_turn(client, game, count, text):
    ok(game.post("/event", {"combat": COMBAT}))
    export = game.export()
    export["decisions"][0]["event"]["summary"] = text
    full = Game.restore(client, export | {"decisions": export["decisions"] * count})
    assert refusal(full.post("/event", {"combat": COMBAT})) == (409, "game-full")
    ok(full.patch("a1", {"wounds": 1}))
    ok(full.post("/turn"))
    ok(full.post("/event", {"combat": COMBAT}))
