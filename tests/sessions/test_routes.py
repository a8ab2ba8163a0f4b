"""The session routes, on a real server over each store."""

import re
import time
from datetime import datetime

import msgspec
import pytest

from onus_solo.model import answers, sessions
from onus_solo.reading.faults import quoted
from tests.sessions.support import (
    CLASH,
    COMBAT,
    RESERVE,
    UNPLACED,
    WITH_A_BOARD,
    Game,
    less,
    ok,
    pointers,
    refusal,
)
from tests.support.server import running_server

ATTACK = {"table": {"rolls": {"stance": [5]}}}
IN_HAND, TURNED = "#/state/hand/0/order", "#/table/cards/0/order"
OWN_CARDS = {"orders": [{"id": "march", "icon": "feet", "effect": "activate", "copies": 9}]}


def test_a_new_game_has_an_address_a_revision_and_an_expiry(client):
    response = client.post("/v1/sessions", json={"board": CLASH})
    view = response.json()
    assert (response.status_code, response.headers["ETag"]) == (201, '"1"')
    assert ok(client.get(response.headers["Location"])) == view
    assert len(bytes.fromhex(view["id"])) == 16
    days = (datetime.fromisoformat(view["expires_at"]).timestamp() - time.time()) / 86_400
    assert 89.99 < days <= 91
    assert [view["can_undo"], view["can_redo"], view["can_replace"]] == [False] * 3


@pytest.mark.parametrize(
    ("route", "body"),
    [("turn", {}), ("briefing", {}), ("event", {"combat": COMBAT}), ("melee", {})],
)
def test_an_answer_is_the_stateless_one_less_its_secrets(client, game, route, body):
    body = body | {"include": ["summary"], "lang": "es"}
    whole = body | {"board": CLASH, "state": {"seed": "trebia"}}
    expected = less(ok(client.post(f"/v1/{route}", json=whole)), "state", "seed")
    assert ok(game.post(f"/{route}", body)) == expected | {"revision": 1 if route == "melee" else 2}


@pytest.mark.parametrize(
    ("stateless", "kept"),
    [
        (answers.TurnAnswer, sessions.SessionTurn),
        (answers.BriefingAnswer, sessions.SessionBriefing),
        (answers.EventAnswer, sessions.SessionEvent),
        (answers.MeleeAnswer, sessions.SessionMelees),
    ],
)
def test_a_twin_has_the_stateless_fields_in_their_order(stateless, kept):
    shown = [name for name in stateless.__struct_fields__ if name not in ("state", "seed")]
    shown.insert(len(answers.Answer.__struct_fields__), "revision")
    assert list(kept.__struct_fields__) == shown


def test_the_view_redraws_a_turn_after_corrections_and_events(game):
    before = game.view()["board"]
    turn = ok(game.post("/turn", ATTACK | {"events": "later", "include": ["board", "picture"]}))
    assert game.view()["board"] == turn["board"] != before
    ok(game.patch("p2", {"wounds": 3}))
    event = ok(game.post("/event", {"combat": COMBAT}))
    view = game.view()
    played, picked = view["decisions"]
    assert (played["turn"], played["board_before"]) == (
        less(turn, "picture", *WITH_A_BOARD),
        before,
    )
    assert (picked["event"], picked["combat"]) == (event, COMBAT | {"kind": "melee"})
    assert (view["turn"], view["revision"]) == (2, 4)
    ok(game.post("/turn"))
    assert len(game.view()["decisions"]) == 1


def test_nothing_but_the_export_shows_the_seed_the_hand_or_the_deck(client):
    def order(name, icon, effect, copies):
        return {"id": name, "icon": icon, "effect": effect, "copies": copies}

    cards = {"orders": [order("march", "feet", "activate", 9), order("unseen", "card", "none", 4)]}
    state = {"seed": "hushhush", "hand": [{"order": o} for o in ("march", "march", "unseen")]}
    game = Game.start(client, state=state, rules={"cards": cards})
    everything = {"include": ["board", "trace", "summary", "picture"], "events": "later"}
    question = game.post("/turn", {"table": {"ask": ["rolls"]}})
    assert refusal(question) == (409, "input-needed")
    shown = [question.json(), ok(game.post("/turn", everything)), game.history()]
    shown += [ok(game.post("/melee", everything)), less(game.view(), "rules")]
    shown += [ok(game.send("PUT", "/rules", {"cards": OWN_CARDS}))["warnings"]]
    for secret in ("hushhush", "unseen", "'seed'", "'hand'", "'deck'"):
        assert secret not in str(shown)
    assert "unseen" in str(game.export())


@pytest.mark.parametrize("route", ["/turn", "/briefing"])
def test_no_tie_or_search_gives_away_a_card_that_stays_hidden(client, route):
    kinds = [("feet", "activate"), ("feet", "activate"), ("heart", "heal"), ("flag", "rally")] * 6
    orders = [{"id": f"card{n}x", "icon": i, "effect": e} for n, (i, e) in enumerate(kinds)]
    game, played = Game.start(client, rules={"cards": {"orders": orders}}), set()
    for _ in range(6):
        answer = ok(game.post(route, {"include": ["trace", "summary"], "events": "later"}))
        played |= {order["order"] for order in answer["orders"]}
        assert set(re.findall(r"card\d+x", str(answer))) <= played


@pytest.mark.parametrize("event_first", [False, True])
def test_a_change_to_the_real_deck_shows_only_the_cards_reported(client, event_first):
    unseen = {"id": "unseen", "icon": "card", "effect": "none", "copies": 4}
    hand = [{"order": order} for order in ("march", "march", "unseen")]
    rules = {"cards": {"orders": [*OWN_CARDS["orders"], unseen]}}
    game = Game.start(client, state={"seed": "trebia", "hand": hand}, rules=rules)
    ok(game.post("/turn", {"events": "later"}))
    assert [card["order"] for card in game.export()["state"]["hand"]] == ["unseen"]
    if event_first:
        table = {"ask": ["cards"], "cards": [{"usable": False}] * 9}
        ok(game.post("/event", {"combat": COMBAT, "table": table}))

    def turn(cards, *ask):
        table = {"ask": ["cards", *ask], "cards": [{"order": "march"}] * cards}
        return game.post("/turn", {"table": table, "events": "later", "include": ["summary"]})

    assert turn(0).json()["need"]["count"] == 3
    question, answer = turn(3, "rolls").json(), ok(turn(3))
    assert question["so_far"]["cards"] == answer["cards"]
    assert [card["order"] for card in answer["cards"]] == ["march"] * 3
    assert "unseen" not in str([question, answer, game.history(), less(game.view(), "rules")])
    kept = [card for card in answer["cards"] if card["fate"] == "keep"]
    assert turn(0).json()["need"]["count"] == 3 - len(kept) < 3


@pytest.mark.parametrize("route", ["/turn", "/melee"])
@pytest.mark.parametrize("sent", ["LONG_march", " Long March"])
def test_a_card_is_respelled_once_by_the_stored_rules(client, route, sent):
    rules = {"cards": {"orders": [OWN_CARDS["orders"][0] | {"id": "long_march"}]}}
    new = {"board": CLASH, "state": {"hand": [{"order": sent}]}, "rules": rules}
    body, strict = {"table": {"cards": [{"order": sent}]}}, {"Prefer": "handling=strict"}

    def repairs(answer):
        return [(w["pointer"], w["text"]) for w in answer["warnings"] if w["code"] == "keyword"]

    text = f"`order`: {quoted(sent)} was read as {quoted('long_march')}."
    assert pointers(client.post("/v1/sessions", json=new, headers=strict)) == [IN_HAND]
    view = ok(client.post("/v1/sessions", json=new))
    assert repairs(view) == [(IN_HAND, text)]
    game = Game(client, view["id"])
    assert pointers(game.post(route, body, **strict)) == [TURNED]
    assert repairs(ok(game.post(route, body))) == [(TURNED, text)]
    assert sent not in str(game.export())
    unknown = game.post(route, {"table": {"cards": [{"order": "Short March"}]}})
    assert pointers(unknown) == [TURNED]
    assert "Short March" in unknown.json()["detail"]


def test_a_question_writes_nothing_and_its_retries_meet_the_same_cards(client):
    game = Game(client, ok(client.post("/v1/sessions", json={"board": UNPLACED}))["id"])
    table = {"ask": ["rolls"], "rolls": {"stance": []}, "facts": []}
    questions = []
    while not (reply := game.post("/briefing", {"table": table}, Idempotency_Key="k")).is_success:
        assert refusal(reply) == (409, "input-needed")
        assert game.post("/briefing", {"table": table}).json() == reply.json()
        need = reply.json()["need"]
        questions.append(reply.json())
        if need["kind"] == "roll":
            table["rolls"]["stance"].append(5)
        else:
            value = [] if need["reply"] == "units" else False
            table["facts"].append({"name": need["name"], "value": value})
    assert reply.json()["revision"] == 2
    promised = [order["order"] for order in questions[-1]["so_far"]["orders"]]
    assert promised == [order["order"] for order in reply.json()["orders"]]


def test_replace_adds_to_the_table_and_is_one_step(client, game):
    start = game.view()
    forbid = [{"unit": move["unit"]} for move in ok(game.post("/turn", ATTACK))["activations"][:2]]
    assert len(forbid) == 2
    for one in forbid:
        again = ok(game.post("/turn", {"replace": True, "table": {"forbid": [one]}}))
    direct = Game.start(client)
    expected = ok(direct.post("/turn", {"table": ATTACK["table"] | {"forbid": forbid}}))
    assert again == expected | {"revision": 4}
    assert game.export()["state"] == direct.export()["state"]
    assert ok(game.post("/undo"))["board"] == start["board"]


def test_replace_never_drops_a_correction(game):
    assert refusal(game.post("/turn", {"replace": True})) == (409, "nothing-to-replace")
    ok(game.post("/turn"))
    assert refusal(game.post("/briefing", {"replace": True})) == (409, "nothing-to-replace")
    assert not ok(game.patch("p2", {"wounds": 3}))["can_replace"]
    assert refusal(game.post("/turn", {"replace": True})) == (409, "nothing-to-replace")
    assert ok(game.post("/undo"))["can_replace"]
    assert ok(game.post("/turn", {"replace": True}))["turn"] == 1


def test_replace_keeps_the_board_that_came_with_the_turn(game):
    board = {"units": CLASH["units"][1:]}
    first = ok(game.post("/turn", {"board": board}, If_Match="1"))
    assert ok(game.post("/turn", {"replace": True})) == first | {"revision": 3}


def test_replace_keeps_the_language_and_the_combat(game):
    again = {"replace": True}
    turn = ok(game.post("/turn", {"lang": "es"}))
    assert ok(game.post("/turn", again, Accept_Language="en")) == turn | {"revision": 3}
    assert pointers(game.post("/event", {})) == ["#/combat"]
    event = ok(game.post("/event", {"combat": COMBAT, "lang": "es"}))
    assert ok(game.post("/event", again)) == event | {"revision": 5}
    ok(game.post("/event", again | {"lang": "en", "combat": COMBAT | {"unit": "a1"}}))
    last = game.view()["decisions"][-1]
    assert (last["lang"], last["combat"]["unit"]) == ("en", "a1")


def test_no_part_of_a_body_is_ignored_and_no_missing_body_is_made_up(game):
    ok(game.send("PUT", "/rules", {"logic": False}))
    assert refusal(game.send("PUT", "/rules")) == (400, "unreadable")
    assert refusal(game.patch("a1", None)) == (400, "unreadable")
    assert pointers(game.post("/melee", {"replace": True})) == ["#/replace"]
    for route in ("/undo", "/redo"):
        assert pointers(game.post(route, {"steps": 3})) == ["#/steps"]
        assert ok(game.post(route, {}))["warnings"] == []
    view = game.view()
    assert (view["revision"], view["rules"]["logic"]) == (4, False)


def test_tables_that_add_up_past_a_limit_are_refused(game):
    faces = {"table": {"rolls": {"stance": [5] * 60}}}
    ok(game.post("/turn", faces))
    assert pointers(game.post("/turn", faces | {"replace": True})) == ["#/table/rolls/stance"]
    assert game.view()["revision"] == 2


def test_a_patch_merges_and_null_removes(game):
    before = game.unit("a2")
    ok(game.patch("a2", {"at": {"x": 6}, "melee": {"hit": 2}, "ranged": None, "points": None}))
    changed = {"at": before["at"] | {"x": 6}, "melee": {"hit": 2, "wound": 1}, "points": 0}
    assert game.unit("a2") == less(before, "ranged") | changed


def test_a_patch_ends_an_engagement_on_both_units_and_moves_the_general(client):
    game = Game.start(client, UNPLACED)
    for own in ("a1", "a2"):
        ok(game.patch(own, {"engaged_with": [{"unit": "p1"}]}))
    ok(game.patch("p1", {"engaged_with": [{"unit": "a2"}], "general": True}))
    assert [(m["unit"], m["target"]) for m in ok(game.post("/melee"))["melees"]] == [("a2", "p1")]
    assert [u["id"] for u in game.view()["board"]["units"] if u["general"]] == ["a4", "p1"]


@pytest.mark.parametrize(
    ("patch", "pointer"),
    [
        ({"wounds": -1}, "#/wounds"),
        ({"wonds": 1}, "#/wonds"),
        ({"id": "a9"}, "#/id"),
        ({"at": {"x": 99}}, "#/at"),
        ({"size": {"width": 2}}, "#/size"),
        ({"engaged_with": [{"unit": "a2"}]}, "#/engaged_with/0/unit"),
    ],
)
def test_a_wrong_patch_names_its_place_and_changes_nothing(game, patch, pointer):
    before = game.view()
    assert pointers(game.patch("a1", patch))[0].startswith(pointer)
    assert game.view() == before


def test_other_cards_give_the_ai_a_fresh_deck(game):
    ok(game.post("/turn"))
    view = ok(game.send("PUT", "/rules", {"cards": OWN_CARDS}))
    assert [warning["code"] for warning in view["warnings"]] == ["new_deck"]
    assert {order["order"] for order in ok(game.post("/turn"))["orders"]} == {"march"}


def test_the_same_cards_under_any_name_keep_the_hand_and_the_deck(client, game):
    ok(game.post("/turn"))
    state, cards = game.export()["state"], ok(client.get("/v1/cards"))
    first, *rest = cards["orders"]
    renamed = cards | {"orders": [*rest, first | {"name": "Renamed"}]}
    for rules in ({"cards": cards}, {"cards": renamed}, {}):
        assert ok(game.send("PUT", "/rules", rules))["warnings"] == []
        assert game.export()["state"] == state
    more = cards | {"orders": [first | {"copies": first["copies"] + 1}, *rest]}
    assert ok(game.send("PUT", "/rules", {"cards": more}))["warnings"][0]["code"] == "new_deck"


def test_a_held_card_that_the_rules_drop_starts_a_fresh_deck(client):
    spare = {"id": "spare", "icon": "card", "effect": "none", "copies": 0}
    rules = {"cards": {"orders": [*OWN_CARDS["orders"], spare]}}
    game = Game.start(client, state={"hand": [{"order": "spare"}]}, rules=rules)
    ok(game.send("PUT", "/rules", {"cards": OWN_CARDS}))
    assert game.export()["state"]["hand"] == []


def test_a_whole_board_needs_the_revision_last_seen(game):
    for send in (
        lambda **headers: game.send("PUT", "/board", CLASH, **headers),
        lambda **headers: game.post("/turn", {"board": CLASH}, **headers),
    ):
        seen = game.send("GET").headers["ETag"]
        assert refusal(send()) == (428, "revision-required")
        ok(send(If_Match=seen))
        assert refusal(send(If_Match=seen)) == (412, "stale-revision")
    assert game.view()["revision"] == 3


@pytest.mark.parametrize("tag", ['"1"', "1", 'W/"1"', '"7", "1"', "*"])
def test_the_forms_of_a_tag(game, tag):
    unchanged = game.send("GET", If_None_Match=tag)
    assert (unchanged.status_code, unchanged.content) == (304, b"")
    assert game.post("/turn", If_Match=tag).headers["ETag"] == '"2"'


WRITES = [
    ("POST", "/turn", {}),
    ("POST", "/event", {"combat": COMBAT}),
    ("PATCH", "/units/a1", {"wounds": 1}),
    ("PATCH", "", {"to_play": "ai"}),
    ("POST", "/units", RESERVE),
    ("DELETE", "/units/a1", None),
    ("PUT", "/board", CLASH),
    ("PUT", "/rules", {"logic": False}),
    ("POST", "/undo", None),
    ("POST", "/redo", None),
]


@pytest.mark.parametrize(("method", "route", "body"), WRITES)
def test_a_retry_gets_the_first_answer_whatever_came_since(game, method, route, body):
    for earlier in ("/turn", "/turn", "/undo"):
        ok(game.post(earlier))
    stale = game.send(method, route, body, Idempotency_Key="k", If_Match="3")
    assert refusal(stale) == (412, "stale-revision")
    first = game.send(method, route, body, Idempotency_Key="k", If_Match="4")
    assert ok(first)["revision"] == 5
    ok(game.patch("p1", {"wounds": 2}))
    again = game.send(method, route, body, Idempotency_Key="k", If_Match="4")
    assert (again.content, again.headers["ETag"]) == (first.content, '"5"')
    assert again.headers["Idempotent-Replayed"] == "true"
    elsewhere = [("PATCH", "/units/a2", {"wounds": 1}), ("DELETE", "/units/a2", None)]
    for other in (*WRITES, *elsewhere, ("POST", "/turn", ATTACK)):
        if other != (method, route, body):
            assert refusal(game.send(*other, Idempotency_Key="k")) == (422, "key-reused")
    assert game.view()["revision"] == 6


def test_the_history_lists_the_steps_and_marks_those_undone(game):
    assert refusal(game.post("/undo")) == (409, "nothing-to-undo")
    turn = ok(game.post("/turn"))
    ok(game.patch("p2", {"wounds": 5}))
    patched = game.unit("p2")
    ok(game.send("PUT", "/rules", {"logic": False}))
    assert refusal(game.post("/redo")) == (409, "nothing-to-redo")
    whole = game.history()
    kinds = [(entry["revision"], entry["kind"]) for entry in whole]
    assert kinds == [(1, "start"), (2, "turn"), (3, "unit"), (4, "rules")]
    assert (whole[1]["decision"]["turn"], whole[2]["units"]) == (turn, [patched])
    for _ in range(3):
        ok(game.post("/undo"))
    assert game.history() == whole[:1] + [entry | {"undone": True} for entry in whole[1:]]


def test_the_view_tells_the_outcome(game):
    ok(game.send("PUT", "/rules", {"victory": ["general"]}))
    assert ok(game.patch("p4", {"wounds": 7}))["outcome"]["winner"] == "ai"
    assert ok(game.post("/turn"))["activations"] == []
    assert game.post("/turn", Accept="image/svg+xml").text.startswith("<svg")


def test_the_last_turn_that_a_state_can_count_leaves_the_game_whole(client):
    game = Game.start(client, state={"turn": 1_000_000})
    assert game.post("/turn").status_code in (200, 422)
    assert Game.restore(client, game.export()).view()["turn"] == 1_000_000


def test_other_media_types(client, game):
    text = game.post("/turn", Accept="text/plain", Idempotency_Key="k")
    assert text.headers["Content-Type"].startswith("text/plain")
    assert game.post("/turn", Accept="text/plain", Idempotency_Key="k").text == text.text
    packed = game.send("GET", "/export", Accept="application/msgpack").content
    assert msgspec.msgpack.decode(packed) == game.export()
    headers = {"Content-Type": "application/msgpack"}
    assert ok(client.post("/v1/sessions/import", content=packed, headers=headers))["revision"] == 2


def test_a_deleted_game_is_gone_and_no_answer_may_be_cached(client, server, game):
    responses = [
        game.send("GET"),
        game.patch("a11", {}),
        game.send("DELETE", If_Match="2"),
        game.send("DELETE", If_Match="1"),
        game.send("DELETE"),
        game.post("/turn"),
        client.get("/v1/sessions/%00'"),
    ]
    assert [response.status_code for response in responses] == [200, 404, 412, 204, 404, 404, 404]
    assert {response.headers["Cache-Control"] for response in responses} == {"no-store"}
    assert refusal(responses[1]) == (404, "unknown-unit")
    assert refusal(responses[-1]) == (404, "unknown-session")
    assert game.id not in server.log()


def test_at_a_cap_nothing_is_lost(backend, tmp_path):
    caps = {"ONUS_MAX_SESSIONS": 1, "ONUS_MAX_HISTORY": 2}
    with (
        type(backend)(tmp_path) as empty,
        running_server(**empty.settings, **caps) as server,
        server.client() as client,
    ):
        game = Game.start(client)
        for _ in range(2):
            ok(game.post("/turn"))
        export = game.export()
        assert refusal(game.post("/turn")) == (409, "game-full")
        assert refusal(client.post("/v1/sessions/import", json=export)) == (507, "too-many-games")
        assert game.export() == export
        ok(game.post("/undo"))
        ok(game.post("/redo"))
        game.send("DELETE")
        onward = Game.start(client, export["board"], state=export["state"], rules=export["rules"])
        assert ok(onward.post("/turn"))["turn"] == 3
