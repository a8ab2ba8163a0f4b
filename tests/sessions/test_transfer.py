"""Exports and imports: old ones, the longest ones, and those that no game ever made."""

import json
from pathlib import Path

import msgspec
import pytest

from onus_solo.api.http.negotiation import JSON
from onus_solo.api.http.operations import Call
from onus_solo.api.sessions.headers import terms_of
from onus_solo.model.board import Board
from onus_solo.model.rules import Rules
from onus_solo.model.sessions import MAX_STEPS, SessionEventRequest, SessionRequest
from onus_solo.reading.export import MAX_IMPORT
from tests.sessions.support import CLASH, COMBAT, Game, Redis, ok, refusal
from tests.support.server import running_server

FORMAT_1 = Path(__file__).parent / "fixtures/format-1"


def old_export():
    return json.loads((FORMAT_1 / "export.json").read_bytes())


def check_the_old_game(game):
    assert (game.view()["revision"], game.view()["turn"]) == (9, 3)
    kinds = ["start", "turn", "unit", "event", "rules", "board", "briefing", "turn"]
    assert [entry["kind"] for entry in game.history()] == kinds
    assert ok(game.post("/redo"))["turn"] == 4
    assert ok(game.post("/turn"))["turn"] == 4
    for _ in range(6):
        ok(game.post("/undo"))
    assert game.unit("p2")["name"] == "Astados de la legión"
    assert ok(game.post("/turn"))["turn"] == 2


def test_an_export_of_format_1_opens_and_plays_on(client):
    check_the_old_game(Game.restore(client, old_export()))


def test_a_stored_game_of_format_1_opens_and_plays_on(backend, tmp_path):
    with type(backend)(tmp_path) as old:
        if isinstance(old, Redis):
            dump = json.loads((FORMAT_1 / "redis.json").read_text())
            old.restore(dump)
            (game_id,) = [key.rpartition(":")[2] for key in dump]
        else:
            old.restore((FORMAT_1 / "sqlite.sql").read_text())
            with old.connect() as db:
                (game_id,) = db.execute("SELECT id FROM games").fetchone()
        with running_server(**old.settings) as server, server.client() as client:
            game = Game(client, game_id)
            changes = {"wounds": 3, "name": "Astados de la legión"}
            retried = ok(game.patch("p2", changes, Idempotency_Key="kept"))
            assert (retried["revision"], bool(retried["engaged"])) == (3, True)
            check_the_old_game(game)


OWN_DECK = {
    "orders": [{"id": "go", "name": "Go", "icon": "feet", "effect": "activate"}],
    "events": [{"id": "e", "name": "E"}],
}


@pytest.mark.parametrize(
    ("action", "shape", "body", "fingerprint"),
    [
        ("rules", Rules, {"victory": ["general"]}, "17154f00da5fc7c7f6ff5f96a81c03c4"),
        ("rules", Rules, {"cards": OWN_DECK}, "5da61098c0657efb0753681b943cc86d"),
        ("turn", SessionRequest, {}, "7e64304196583fe3ed8bc1b145dfadd6"),
        ("event", SessionEventRequest, {"combat": COMBAT}, "5d47e9a91aa03ef49a6b939ee712439f"),
        ("board", Board, CLASH, "f005feb2f33cdb3c3d31273bc1ad9752"),
    ],
)
def test_a_request_has_the_fingerprint_that_the_first_release_kept(
    action, shape, body, fingerprint
):
    """Else its retry, after an upgrade, would be refused as another request."""
    headers = {"idempotency-key": "k"}
    call = Call(msgspec.convert(body, shape), b"", [], False, {}, {}, headers, JSON, None)
    assert terms_of(call, action).fingerprint == fingerprint


def test_a_later_setting_tells_two_requests_apart(game):
    ok(game.send("PUT", "/rules", {}, Idempotency_Key="k"))
    other = game.send("PUT", "/rules", {"shooting_dice": 5}, Idempotency_Key="k")
    assert refusal(other) == (422, "key-reused")


@pytest.mark.parametrize(
    ("place", "value", "pointer"),
    [
        ("format", 2, "format"),
        ("revision", 2**63, "revision"),
        ("started_at", "<script>", "started_at"),
        ("state", {}, "state/seed"),
        ("state/hand", [{"order": "joker"}], "state/hand/0/order"),
        ("board/units/1/id", "a1", "board/units/1/id"),
        ("decisions/0/board_before/units/0/at/x", -9, "decisions/0/board_before/units/0/at"),
        ("decisions/0/briefing/picture", "<svg onload='x()'/>", "decisions/0"),
        ("done/1/change/shared", 9, "done/1/change/shared"),
        ("done/1/change/units/0/id", "nobody", "done/1/change/units"),
        ("done/1/change/units/0/general", True, "done/1/change/board/units/9/general"),
        ("done/0/change/state", {}, "done/0/change/state/seed"),
        ("undone/0/change/state/hand", [{"order": "x"}], "undone/0/change/state/hand/0/order"),
    ],
)
def test_an_import_that_could_not_be_is_refused_with_its_place(client, place, value, pointer):
    export = parent = old_export()
    *path, last = (int(step) if step.isdigit() else step for step in place.split("/"))
    for step in path:
        parent = parent[step]
    parent[last] = value
    reply = client.post("/v1/sessions/import", json=export)
    assert reply.status_code == 422
    assert reply.json()["errors"][0]["pointer"] == f"#/{pointer}"


def test_a_long_whole_number_is_read_alike_in_a_body_that_needs_repair(client):
    export = old_export()
    export["done"][1]["change"]["shared"] = 2**64 - 1
    for start in ("", "\ufeff"):
        reply = client.post("/v1/sessions/import", content=start + json.dumps(export))
        assert refusal(reply) == (422, "impossible-request")


def test_an_import_cut_short_or_too_large_is_refused(client):
    whole = (FORMAT_1 / "export.json").read_bytes()
    assert client.post("/v1/sessions/import", content=whole[:-100]).status_code == 400
    assert (
        client.post("/v1/sessions/import", content=whole.ljust(MAX_IMPORT + 1)).status_code == 413
    )


def check_it_moves_whole(client, game):
    export = game.send("GET", "/export").content
    copy = Game(client, ok(client.post("/v1/sessions/import", content=export))["id"])
    assert copy.send("GET", "/export").content == export
    assert refusal(copy.post("/turn", {"include": ["trace"]})) == (409, "game-full")
    assert ok(copy.post("/undo"))["board"] == ok(game.post("/undo"))["board"]
    return export


def test_the_game_with_most_bytes_exports_and_imports(client):
    """Boards of 300 units with long names, in turn, until not even a turn has room."""
    plain = {key: value for key, value in CLASH["units"][2].items() if key != "at"}
    reserve = [
        plain | {"id": f"{n:u>64}", "name": "𝔛" * 80, "side": ("ai", "player")[n % 2], "wounds": 9}
        for n in range(288)
    ]
    boards = [{"units": CLASH["units"] + reserve, "depth": depth} for depth in (18, 19)]
    game = Game.start(client)
    for n in range(MAX_STEPS):
        if game.send("PUT", "/board", boards[n % 2], If_Match="*").is_error:
            break
    while (reply := game.post("/turn", {"include": ["trace"]})).is_success:
        pass
    assert refusal(reply) == (409, "game-full")
    assert len(check_it_moves_whole(client, game)) > 0.9 * MAX_IMPORT


def test_the_game_with_most_steps_exports_and_imports(client, game):
    ok(game.patch("a1", {"wounds": 1}))
    export = game.export()
    export["done"] *= MAX_STEPS - 1
    longest = Game.restore(client, export)
    ok(longest.post("/turn"))
    assert len(longest.history()) == 1 + MAX_STEPS
    check_it_moves_whole(client, longest)
