"""The player's part of a session: a name, `meta`, whose turn it is, and units that come and go."""

import json

import msgspec
import pytest

from tests.sessions.support import CLASH, COMBAT, RESERVE, UNPLACED, Game, ok, pointers, refusal

DETAILS = {"name": "Trebia", "meta": {"scene": "river", "fog": None}, "to_play": "ai"}


def details(answer):
    return {name: answer[name] for name in DETAILS if name in answer}


def codes(answer):
    return [warning["code"] for warning in answer["warnings"]]


def ids(view):
    return [unit["id"] for unit in view["board"]["units"]]


def test_a_client_that_gives_no_details_sees_none(game):
    turns = [ok(game.post("/turn")) for _ in range(2)]
    ok(game.patch("p1", {"wounds": 2}))
    assert [codes(turn) for turn in turns] == [[], []]
    shown = json.dumps([game.view(), game.history(), game.export()])
    for field in ("meta", "to_play", "details", "removed"):
        assert f'"{field}"' not in shown


def test_the_details_last_through_every_kind_of_step_and_an_export(client):
    game = Game.start(client, **DETAILS)
    ok(game.post("/event", {"combat": COMBAT}))
    ok(game.send("PUT", "/rules", {"logic": False}))
    ok(game.send("PUT", "/board", CLASH, If_Match="*"))
    ok(game.post("/melee"))
    assert details(game.view()) == details(game.export()) == DETAILS
    ok(game.post("/turn"))
    copy = Game.restore(client, game.export())
    assert details(copy.view()) == DETAILS | {"to_play": "player"}
    assert details(ok(copy.post("/undo"))) == DETAILS


@pytest.mark.parametrize("route", ["/turn", "/briefing"])
def test_the_turn_passes_to_the_player_and_back(client, route):
    game = Game.start(client, to_play="ai")
    assert codes(ok(game.post(route))) == codes(ok(game.post(route, {"replace": True}))) == []
    assert game.view()["to_play"] == "player"
    assert "out_of_turn" not in codes(ok(game.post("/event", {"combat": COMBAT})))
    assert ok(game.send("PATCH", "", {"to_play": "ai"}))["to_play"] == "ai"
    assert refusal(game.post("/event", {"replace": True})) == (409, "nothing-to-replace")
    assert codes(ok(game.post(route))) == []


def test_a_turn_out_of_turn_is_played_with_a_warning_in_its_language(client):
    game = Game.start(client, to_play="player")
    english = ok(game.post("/turn"))
    spanish = ok(game.post("/turn", {"replace": True, "lang": "es"}))
    assert codes(english) == codes(spanish) == ["out_of_turn"]
    assert "jugador" in spanish["warnings"][0]["text"]
    assert english | {"warnings": []} == ok(Game.start(client).post("/turn"))
    assert game.view()["decisions"][0]["turn"] == spanish
    ok(game.send("PATCH", "", {"to_play": None}))
    assert codes(ok(game.post("/turn"))) == []
    assert "to_play" not in game.view()


def test_a_question_does_not_pass_the_turn(client):
    game = Game.start(client, to_play="ai")
    assert refusal(game.post("/turn", {"table": {"ask": ["rolls"]}})) == (409, "input-needed")
    assert game.view()["to_play"] == "ai"


@pytest.mark.parametrize("route", ["", "/units/a1"])
def test_a_patch_merges_into_meta_and_keeps_the_nulls_that_it_does_not_name(client, route):
    meta = {"kept": None, "gone": 1, "text": "ab", "inner": {"a": 1}, "list": [1, 2]}
    board = {"units": [CLASH["units"][0] | {"meta": meta}, *CLASH["units"][1:]]}
    game = Game.start(client, board, meta=meta)

    def patched(change):
        view = ok(game.send("PATCH", route, change))
        return (view["board"]["units"][0] if route else view).get("meta")

    assert patched({"name": "Renamed"}) == meta
    change = {"gone": None, "text": {"now": 1, "no": None}, "inner": {"b": 2}, "list": [None]}
    merged = {"kept": None, "text": {"now": 1}, "inner": {"a": 1, "b": 2}, "list": [None]}
    assert patched({"meta": change}) == merged
    assert patched({"meta": None}) is None


@pytest.mark.parametrize("route", ["", "/units/a1"])
def test_undo_tells_apart_values_that_python_holds_equal(game, route):
    def stored():
        return json.dumps((game.unit("a1") if route else game.view())["meta"]["n"])

    for value in (1, True, 1.0):
        ok(game.send("PATCH", route, {"meta": {"n": value}}))
    for way, expected in (("/undo", "true"), ("/undo", "1"), ("/redo", "true"), ("/redo", "1.0")):
        ok(game.post(way))
        assert stored() == expected


@pytest.mark.parametrize(("route", "limit"), [("", 4096), ("/units/a1", 1024)])
def test_patches_that_add_up_past_the_limit_are_refused(game, route, limit):
    ok(game.send("PATCH", route, {"meta": {"k": "x" * (limit - len('{"k":""}'))}}))
    before = game.view()
    assert pointers(game.send("PATCH", route, {"meta": {"more": 1}})) == ["#/meta"]
    assert game.view() == before


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"name": "N" * 81}, "#/name"),
        ({"to_play": "nobody"}, "#/to_play"),
        ({"meta": {"k": "x" * 4096}}, "#/meta"),
        ({"meta": {"id": 10**30}}, "#/meta/id"),
        ({"turn": 3}, "#/turn"),
    ],
)
def test_wrong_details_name_their_place_and_change_nothing(client, game, body, pointer):
    assert pointers(client.post("/v1/sessions", json={"board": CLASH} | body)) == [pointer]
    assert pointers(game.send("PATCH", "", body)) == [pointer]
    assert game.view()["revision"] == 1


def test_binary_data_in_a_patch_is_refused_rather_than_stored_as_text(client, game):
    headers = {"Content-Type": "application/msgpack", "Idempotency-Key": "k"}
    body = msgspec.msgpack.encode({"meta": {"raw": b"\x00"}})
    for path in (game.path, f"{game.path}/units/a1"):
        assert pointers(client.patch(path, content=body, headers=headers)) == ["#/meta/raw"]


def test_an_import_is_checked_for_a_meta_in_any_step(client):
    game = Game.start(client, meta={})
    ok(game.send("PATCH", "", {"meta": None}))
    export = game.export()
    export["done"][0]["change"]["details"]["meta"]["k"] = "x" * 4096
    reply = client.post("/v1/sessions/import", json=export)
    assert pointers(reply) == ["#/done/0/change/details/meta"]


def test_a_retry_may_give_a_meta_in_another_order(game):
    first = game.send("PATCH", "", {"meta": {"a": 1, "b": 2}}, Idempotency_Key="k")
    again = game.send("PATCH", "", {"meta": {"b": 2, "a": 1}}, Idempotency_Key="k")
    assert (again.content, again.headers["Idempotent-Replayed"]) == (first.content, "true")


def test_an_added_unit_is_last_and_the_ai_reckons_with_it(game):
    view = ok(game.post("/units", RESERVE | {"side": "ai", "meta": {"token": None}}))
    assert ids(view) == [*(unit["id"] for unit in CLASH["units"]), "r1"]
    turn = ok(game.post("/turn"))
    assert "r1" in [entry["unit"] for entry in turn["activations"] + turn["waiting"]]
    assert game.unit("r1")["meta"] == {"token": None}


@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"id": "p1"}, "#/id"),
        ({"general": True}, "#/general"),
        ({"life": 0}, "#/life"),
        ({"at": {"x": 99, "y": 1, "facing": 0}}, "#/at"),
        ({"engaged_with": [{"unit": "p1"}]}, "#/engaged_with/0/unit"),
        ({"meta": {"k": "x" * 1024}}, "#/meta"),
    ],
)
def test_a_unit_that_could_not_be_is_not_added(game, change, pointer):
    before = game.view()
    assert pointers(game.post("/units", RESERVE | change)) == [pointer]
    assert game.view() == before


def test_a_side_has_no_room_for_a_151st_unit(client):
    game = Game.start(client, {"units": [RESERVE | {"id": f"p{n}"} for n in range(150)]})
    assert "150 a side" in game.post("/units", RESERVE).json()["detail"]
    across = RESERVE | {"side": "ai", "at": {"x": 3, "y": 9, "facing": 0}}
    assert len(ids(ok(game.post("/units", across)))) == 151


def test_a_removed_unit_takes_its_engagements_along_and_undo_brings_all_back(client):
    game = Game.start(client, UNPLACED)
    before = ok(game.patch("a1", {"engaged_with": [{"unit": "p1"}, {"unit": "p2"}]}))
    assert "p1" not in ids(ok(game.send("DELETE", "/units/p1")))
    assert [melee["target"] for melee in ok(game.post("/melee"))["melees"]] == ["p2"]
    assert refusal(game.send("DELETE", "/units/p1")) == (404, "unknown-unit")
    assert ok(game.post("/undo"))["board"] == before["board"]


def test_a_decision_that_names_a_removed_unit_stays_and_the_game_goes_on(client, game):
    ok(game.post("/turn"))
    ok(game.post("/event", {"combat": COMBAT}))
    decisions = game.view()["decisions"]
    view = ok(game.send("DELETE", f"/units/{COMBAT['unit']}"))
    assert (view["decisions"], view["can_replace"]) == (decisions, False)
    assert refusal(game.post("/event", {"replace": True})) == (409, "nothing-to-replace")
    assert pointers(game.post("/event", {"combat": COMBAT})) == ["#/combat/unit"]
    copy = Game.restore(client, game.export())
    assert ok(copy.post("/turn")) == ok(game.post("/turn"))


def test_removing_a_sides_last_unit_ends_the_battle(client):
    game = Game.start(client, {"units": [CLASH["units"][0], RESERVE]})
    assert ok(game.send("DELETE", "/units/r1"))["outcome"]["winner"] == "ai"
    assert ids(ok(game.send("DELETE", "/units/a1"))) == []
    assert "outcome" in ok(game.post("/turn"))


def test_the_history_says_what_came_and_went(game):
    ok(game.post("/units", RESERVE | {"engaged_with": [{"unit": "a1"}]}))
    added = game.unit("r1")
    ok(game.send("DELETE", "/units/a1"))
    ok(game.send("PATCH", "", {"name": "Trebia"}))
    whole = game.history()
    assert [(e["kind"], e["units"], e.get("removed"), e.get("details")) for e in whole[1:]] == [
        ("add_unit", [added], None, None),
        ("remove_unit", [added | {"engaged_with": []}], "a1", None),
        ("details", [], None, {"name": "Trebia"}),
    ]
    for _ in range(3):
        ok(game.post("/undo"))
    assert game.history() == whole[:1] + [entry | {"undone": True} for entry in whole[1:]]
