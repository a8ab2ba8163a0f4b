"""Moves, fights and resolved turns in a stored game, and the two routes that only read."""

import json

import pytest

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

CHARGE = {"move": {"unit": "p6", "charge": "a6"}}
STEP = {"move": {"unit": "p6", "to": {"x": 17, "y": 4, "facing": 355}}}
TOO_FAR = {"move": {"unit": "p6", "charge": "a1"}}
FIGHT = {"combat": COMBAT}
WRITES = [("/move", CHARGE), ("/fight", FIGHT), ("/turn", {"resolve": True})]
EACH_WRITE = pytest.mark.parametrize(("route", "body"), WRITES)


def kinds(game):
    return [step["kind"] for step in game.history()]


@pytest.mark.parametrize(
    ("route", "body", "revision"),
    [
        ("/options", {"unit": "p6"}, 1),
        ("/options", {"unit": "p6", "include": ["board"]}, 1),
        ("/odds", FIGHT, 1),
        ("/move", TOO_FAR, 1),
        ("/move", TOO_FAR | {"include": ["board"]}, 1),
        ("/turn", {}, 2),
        *[(route, body | {"lang": "es"}, 2) for route, body in WRITES],
    ],
)
def test_an_answer_is_the_stateless_one_less_the_state(client, game, route, body, revision):
    whole = {"board": CLASH, "state": {"seed": "trebia"}} | body
    stateless, reply = ok(client.post(f"/v1{route}", json=whole)), game.post(route, body)
    assert ok(reply) == less(stateless, "state") | {"revision": revision}
    assert reply.headers["etag"] == f'"{revision}"'
    assert len(game.history()) == game.view()["revision"] == revision


@EACH_WRITE
def test_a_write_is_one_step_whose_board_is_the_views(game, route, body):
    before, answer, after = game.view(), ok(game.post(route, body)), game.view()
    assert {name: after[name] for name in WITH_A_BOARD} == {
        name: answer[name] for name in WITH_A_BOARD
    }
    assert after["board"]["units"] != before["board"]["units"]
    moving = ("revision", "can_redo")
    assert less(ok(game.post("/undo")), *moving) == less(before, *moving)
    assert less(ok(game.post("/redo")), *moving) == less(after, *moving)
    ok(game.post("/undo"))
    assert less(ok(game.post(route, body)), "revision") == less(answer, "revision")


@EACH_WRITE
def test_a_write_keeps_to_its_key_and_revision(game, route, body):
    assert refusal(game.post(route, body, If_Match='"7"')) == (412, "stale-revision")
    assert refusal(game.post(route, body | {"board": CLASH})) == (428, "revision-required")
    first = game.post(route, body, Idempotency_Key="k", If_Match='"1"')
    again = game.post(route, body, Idempotency_Key="k", If_Match='"1"')
    assert (ok(again), again.headers["idempotent-replayed"]) == (ok(first), "true")
    other = game.post(route, body | {"lang": "es"}, Idempotency_Key="k")
    assert refusal(other) == (422, "key-reused")
    assert game.view()["revision"] == 2


def test_what_is_illegal_or_refused_writes_nothing_and_spares_its_key(game):
    ok(game.post("/move", STEP))
    ok(game.post("/undo"))
    before = game.export()
    assert not ok(game.post("/move", TOO_FAR, Idempotency_Key="k"))["legal"]
    assert pointers(game.post("/move", {"move": {"unit": "x", "flee": True}})) == ["#/move/unit"]
    assert pointers(game.post("/fight", {"combat": COMBAT | {"unit": "a1"}})) == ["#/combat"]
    assert pointers(game.post("/fight", {})) == ["#/combat"]
    assert pointers(game.post("/options", {"unit": "x"})) == ["#/unit"]
    assert game.export() == before
    assert ok(game.post("/move", CHARGE, Idempotency_Key="k"))["legal"]


def test_two_fights_in_a_row_roll_other_dice(client):
    game = Game.start(client, {"units": [unit | {"life": 99} for unit in CLASH["units"]]})
    answers = [ok(game.post("/fight", FIGHT | {"events": "later"})) for _ in range(3)]
    assert len({str([s["hit_rolls"] for s in answer["strikes"]]) for answer in answers}) == 3


def test_own_dice_are_asked_for_without_a_write_or_the_seed(client):
    game = Game.start(client, UNPLACED)
    ok(game.patch("p2", {"engaged_with": [{"unit": "a3"}]}))
    rolls = []
    body = FIGHT | {"events": "later", "table": {"ask": ["rolls"], "rolls": {"combat": rolls}}}
    while (reply := game.post("/fight", body)).status_code == 409:
        assert ("seed" in reply.json(), game.view()["revision"]) == (False, 2)
        rolls += [6] * reply.json()["need"]["count"]
    assert ok(reply)["destroyed"] == game.view()["destroyed"] == ["a3"]


def test_to_a_client_of_the_first_release_an_act_is_a_correction(game):
    ok(game.post("/turn"))
    played = game.view()
    pair = less(played["engaged"][0], "side", "own_side")
    ok(game.post("/fight", {"combat": COMBAT | pair}))
    assert (game.view()["decisions"], game.view()["can_replace"]) == (played["decisions"], False)
    assert refusal(game.post("/turn", {"replace": True})) == (409, "nothing-to-replace")
    assert ok(game.post("/undo"))["can_replace"]


def test_the_history_has_each_act_and_the_units_that_it_changed(game):
    moved, fought = ok(game.post("/move", CHARGE)), ok(game.post("/fight", FIGHT))
    turn = ok(game.post("/turn", {"resolve": True, "include": ["picture"]}))
    for _ in range(2):
        ok(game.post("/undo"))
    _, move, fight, played = game.history()
    assert (move["act"]["move"]["charge"], move["act"]["verdict"]) == (
        "a6",
        less(moved, *WITH_A_BOARD),
    )
    assert [unit["id"] for unit in move["units"]] == ["p6"]
    assert (fight["undone"], fight["act"]["fight"]) == (True, less(fought, *WITH_A_BOARD))
    hurt = {strike["target"] for strike in fought["strikes"] if strike["wounds"]}
    assert {unit["id"] for unit in fight["units"]} == hurt
    assert played["decision"]["turn"] == less(turn, "picture", *WITH_A_BOARD)


def test_a_fight_is_replaced_with_more_of_the_table(game):
    first = FIGHT | {"events": "later", "lang": "es", "table": {"rolls": {"combat": [6, 6, 1, 1]}}}
    ok(game.post("/fight", first))
    again = ok(game.post("/fight", {"replace": True, "table": {"rolls": {"combat": [6, 1]}}}))
    strike = again["strikes"][0]
    assert (strike["hit_rolls"], strike["wound_rolls"]) == ([6, 6, 1, 1], [6, 1])
    assert (kinds(game), again["revision"]) == (["start", "fight"], 3)
    whole = first | {"table": {"rolls": {"combat": [6, 6, 1, 1, 6, 1]}}}
    assert ok(Game.start(game.client).post("/fight", whole)) == again | {"revision": 2}


def test_a_fight_that_came_with_a_board_is_replaced_on_that_board(game):
    board = {"units": [unit | {"life": 99} for unit in CLASH["units"]]}
    first = ok(game.post("/fight", FIGHT | {"board": board}, If_Match="*"))
    assert ok(game.post("/fight", {"replace": True})) == first | {"revision": 3}


def test_a_move_is_replaced_from_where_the_unit_stood(game):
    assert refusal(game.post("/move", STEP | {"replace": True})) == (409, "nothing-to-replace")
    ok(game.post("/move", STEP))
    assert not ok(game.post("/move", CHARGE))["legal"]
    assert ok(game.post("/move", TOO_FAR | {"replace": True}))["revision"] == 2
    assert game.unit("p6")["at"] == STEP["move"]["to"]
    assert ok(game.post("/move", CHARGE | {"replace": True}))["legal"]
    assert kinds(game) == ["start", "move"]
    assert refusal(game.post("/fight", FIGHT | {"replace": True})) == (409, "nothing-to-replace")


def test_a_replaced_turn_is_resolved_again_unless_it_says_not(game):
    first = ok(game.post("/turn", {"resolve": True}))
    assert ok(game.post("/turn", {"replace": True})) == first | {"revision": 3}
    plain = ok(game.post("/turn", {"replace": True, "resolve": False}))
    assert not {"fights", *WITH_A_BOARD} & plain.keys()


@pytest.mark.parametrize("route", ["/odds", "/fight"])
def test_an_event_is_respelt_by_the_stored_deck(game, route):
    answer = ok(game.post(route, {"combat": COMBAT | {"event": "Shield Wall"}}))
    assert [warning["pointer"] for warning in answer["warnings"]] == ["#/combat/event"]
    assert [each["changes"] for each in answer["strikes"][0]["modifiers"]] == ["armor"]


def test_no_answer_shows_the_seed_or_the_hidden_cards(game):
    asks = [("/options", {"unit": "a1"}), ("/odds", FIGHT), *WRITES]
    everything = {"include": ["board", "trace", "summary", "picture"]}
    answers = [ok(game.post(route, body | everything)) for route, body in asks]
    shown = json.dumps([answers, game.view(), game.history()])
    assert [word for word in ("trebia", '"hand"', '"deck"', '"memo"') if word in shown] == []
    assert "card" not in {entry["kind"] for answer in answers for entry in answer["trace"]}


def test_a_removed_unit_is_no_longer_charged(game):
    ok(game.patch("p2", {"charged": "a3"}))
    ok(game.send("DELETE", "/units/a3"))
    assert "charged" not in game.unit("p2")


@pytest.fixture
def export(game):
    ok(game.post("/move", CHARGE))
    ok(game.post("/fight", FIGHT))
    return game.export()


def test_acts_are_exported_and_imported(client, game, export):
    copy = Game.restore(client, export)
    assert (export["format"], copy.export(), copy.history()) == (1, export, game.history())
    assert ok(copy.post("/fight", {"replace": True})) == ok(game.post("/fight", {"replace": True}))


@pytest.mark.parametrize(
    ("spoil", "pointer"),
    [
        (lambda step: step.pop("act"), "act"),
        (lambda step: step["act"].pop("combat"), "act"),
        (lambda step: step.update(kind="move"), "act"),
        (lambda step: step["act"]["fight"].update(picture="<svg/>"), "act"),
        (
            lambda step: step["act"].update(board_before=CLASH | {"width": 17.1}),
            "act/board_before/units/5/at",
        ),
    ],
)
def test_an_act_that_could_not_be_is_not_imported(client, export, spoil, pointer):
    spoil(export["done"][1])
    assert pointers(client.post("/v1/sessions/import", json=export)) == [f"#/done/1/{pointer}"]


@pytest.mark.parametrize("route", ["/odds", "/fight"])
def test_a_melee_counts_the_event_that_its_turn_drew_and_draws_no_other(game, route):
    melees = ok(game.post("/turn"))["melees"]
    assert {"played" in melee["event"] for melee in melees} == {True, False}
    deck = game.export()["state"]["deck"]
    for melee in melees:
        combat = {"unit": melee["unit"], "enemy": melee["target"], "role": "attacker"}
        answer = ok(game.post(route, {"combat": combat}))
        assert [answer["strikes"][0][key] for key in ("dice", "hit_on", "wound_on")] == [
            melee[key] for key in ("dice", "hit_on", "wound_on")
        ]
        assert game.export()["state"]["deck"] == deck
        if route == "/fight":
            assert answer.get("event", {}).get("played") == melee["event"].get("played")
            ok(game.post("/undo"))  # its enemy may be in the next melee too


def test_a_fight_plays_the_event_that_was_picked_for_it(game):
    picked = ok(game.post("/event", FIGHT | {"table": {"cards": [{"event": "resist"}] * 2}}))
    deck = game.export()["state"]["deck"]
    assert (
        ok(game.post("/fight", FIGHT))["event"]["played"] == picked["event"]["played"] == "resist"
    )
    assert game.export()["state"]["deck"] == deck


def test_a_unit_added_to_a_map_with_no_position_gets_a_warning(game):
    view = game.post("/units", less(RESERVE, "at")).json()
    assert [(each["code"], each["pointer"]) for each in view["warnings"]] == [
        ("no_position", "#/at")
    ]
