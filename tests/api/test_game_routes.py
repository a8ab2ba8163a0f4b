"""Options, moves, odds and fights, and a turn that rolls its own, over HTTP."""

from xml.etree import ElementTree

import msgspec
import pytest

from onus_solo.model.requests import MAX_COMBAT_ROLLS
from tests.api.bodies import armies, clash, problem

MELEE = {"unit": "a3", "enemy": "p2", "role": "defender"}
CHARGE = {"unit": "p6", "charge": "a6"}
ASKS = {
    "options": {"unit": "p6"},
    "move": {"move": CHARGE},
    "odds": {"combat": MELEE},
    "fight": {"combat": MELEE},
}
EACH_ROUTE = pytest.mark.parametrize("route", ASKS)


@pytest.fixture
def ask(client):
    def answer_to(route, **parts):
        response = client.post(f"/v1/{route}", json=clash(**parts))
        assert response.status_code == 200, response.text
        return response.json()

    return answer_to


def unit_of(answer, unit_id):
    return next(unit for unit in answer["board"]["units"] if unit["id"] == unit_id)


def pairs(answer):
    return [(pair["unit"], pair["enemy"]) for pair in answer["engaged"]]


@EACH_ROUTE
def test_each_media_type_and_language_says_the_same_answer(client, ask, route):
    def sent(**headers):
        return client.post(f"/v1/{route}", json=clash(**ASKS[route]), headers=headers)

    whole = ask(route, **ASKS[route], include=["summary", "picture"])
    assert msgspec.msgpack.decode(sent(Accept="application/msgpack").content) == sent().json()
    assert sent(Accept="text/plain").text == whole["summary"]
    assert sent(Accept="image/svg+xml").text.strip() == whole["picture"].strip()
    assert ElementTree.fromstring(whole["picture"]).tag.endswith("svg")
    spanish = sent(**{"Accept-Language": "es"}).json()
    assert spanish == ask(route, **ASKS[route], lang="es") != sent().json()


@pytest.mark.parametrize("unit", ["p6", "a6"])
def test_each_option_of_either_side_is_a_legal_move(ask, unit):
    options = ask("options", unit=unit)
    assert options["charges"]
    assert options["moves"]
    for charge in options["charges"]:
        made = ask("move", move={"unit": unit, "charge": charge["target"]})
        assert (made["legal"], made["to"], made["side"]) == (True, charge["to"], charge["side"])
    for move in options["moves"]:
        made = ask("move", move={"unit": unit, "to": move["to"]})
        assert (made["legal"], unit_of(made, unit)["at"]) == (True, move["to"])


def test_who_is_engaged_is_said_beside_the_board_and_not_on_it(ask):
    made = ask("move", move=CHARGE, include=[])
    assert pairs(made) == [("a3", "p2"), ("a6", "p6")]
    assert unit_of(made, "p6")["engaged_with"] == []
    assert (made["destroyed"], made["score"]) == ([], {"ai": 0, "player": 0})


def test_an_illegal_move_names_its_rule_and_has_no_board(client, ask):
    refused = ask("move", move={"unit": "p6", "charge": "a1"}, include=[])
    assert (refused["legal"], refused["rule"]) == (False, "base.distance")
    assert not {"board", "engaged", "to"} & refused.keys()
    assert f'"{refused["rule"]}"' in client.get("/v1/rules").text


@pytest.mark.parametrize(("length_unit", "per_ud"), [("cm", 5), ("in", 2)])
def test_places_are_in_the_boards_unit_and_distances_in_ud(ask, length_unit, per_ud):
    def scaled(at):
        return at | {"x": at["x"] * per_ud, "y": at["y"] * per_ud}

    units = [unit | {"at": scaled(unit["at"])} for unit in clash()["board"]["units"]]
    board = {"length_unit": length_unit, "units": units}
    in_ud, charge = ask("move", move=CHARGE), ask("options", unit="p6", board=board)["charges"][0]
    assert charge["to"] == pytest.approx(scaled(in_ud["to"]))
    assert charge["distance_ud"] == in_ud["distance_ud"]
    step = scaled({"x": 17, "y": 8.4, "facing": 355})
    made = ask("move", move={"unit": "p6", "to": step}, board=board)
    assert (made["distance_ud"], unit_of(made, "p6")["at"]) == (2, step)


def test_odds_need_no_positions_and_name_what_the_table_adds(ask):
    units = [{k: v for k, v in unit.items() if k != "at"} for unit in clash()["board"]["units"]]
    shot = {"unit": "a2", "enemy": "p1", "role": "attacker", "kind": "shooting", "range": "short"}
    (plain,) = ask("odds", board={"units": units}, combat=shot)["strikes"]
    more = shot | {"unit_bonuses": {"sections": 2}}
    (helped,) = ask("odds", board={"units": units}, combat=more)["strikes"]
    assert (plain["dice"], helped["dice"], len(helped["chances"])) == (4, 6, 7)
    assert sum(helped["chances"]) == pytest.approx(1)
    assert [(m["changes"], m["value"]) for m in helped["modifiers"]] == [("sections", 2)]


def test_a_fight_repeats_with_its_state_and_moves_on_with_the_answers(ask):
    def faces(answer):
        return [strike["hit_rolls"] for strike in answer["strikes"]]

    first = ask("fight", combat=MELEE, events="later")
    assert first == ask("fight", combat=MELEE, events="later")
    assert faces(ask("fight", combat=MELEE, events="later", state=first["state"])) != faces(first)
    assert "event" not in first
    assert ask("fight", combat=MELEE)["event"]["drawn"]


def test_the_players_own_dice_are_asked_for_by_the_handful(client):
    rolls, counts = [], []
    body = clash(combat=MELEE, events="later", table={"ask": ["rolls"], "rolls": {"combat": rolls}})
    while (response := client.post("/v1/fight", json=body)).status_code == 409:
        need = response.json()["need"]
        assert need["pointer"] == "#/table/rolls/combat"
        counts.append(need["count"])
        rolls += [6] * need["count"]
    answer = response.json()
    (strike,) = answer["strikes"]  # four wounds leave nobody to strike back
    assert counts == [4, 4]
    assert (strike["hit_rolls"], strike["wounds"], strike["destroyed"]) == ([6] * 4, 4, True)
    assert (answer["destroyed"], answer["engaged"], answer["warnings"]) == (["a3"], [], [])
    assert answer["score"] == {"ai": 0, "player": unit_of(answer, "a3")["points"]}


def test_a_resolved_turn_gives_the_same_orders_and_the_board_after_its_fights(ask):
    plain, resolved = ask("turn", include=["board"]), ask("turn", resolve=True, include=[])
    assert resolved["activations"] == plain["activations"]
    strikes = [strike for fight in resolved["fights"] for strike in fight["strikes"]]
    hurt = {strike["target"] for strike in strikes if strike["wounds"]}
    assert hurt
    assert all(unit_of(resolved, u)["wounds"] > unit_of(plain, u)["wounds"] for u in hurt)
    assert "fights" not in plain


def test_a_large_board_is_answered_too(client):
    answer = client.post("/v1/move", json=armies(40, move={"unit": "p0", "charge": "a0"})).json()
    assert pairs(answer) == [("a0", "p0")]


@pytest.mark.parametrize(
    ("route", "parts", "pointer", "words"),
    [
        ("options", {}, "unit", "missing"),
        ("options", {"unit": "p9"}, "unit", 'no unit "p9"'),
        ("move", {"move": CHARGE, "charge": "a6"}, "charge", "belongs in `move`"),
        ("move", {"move": {"unit": "p6"}}, "move", "`to`"),
        ("move", {"move": CHARGE | {"flee": True}}, "move", "`flee` alone"),
        ("move", {"move": CHARGE | {"charge": "p1"}}, "move/charge", "the AI's units"),
        ("move", {"move": CHARGE | {"to": {"x": 1, "y": 1}}}, "move/to/facing", "missing"),
        ("move", {"move": CHARGE | {"to": {"x": 1e9, "y": 1, "facing": 0}}}, "move/to", "10,000"),
        ("odds", {"combat": MELEE | {"unit": "a1"}}, "combat", "not in melee"),
        ("odds", {"combat": MELEE | {"range": "long"}}, "combat/range", "Only a shot"),
        ("odds", {"combat": MELEE | {"hit": 1}}, "combat/hit", "`unit_bonuses` or `enemy_bonuses`"),
        (
            "odds",
            {"combat": MELEE | {"unit_bonuses": {"hit": 13}}},
            "combat/unit_bonuses/hit",
            "12",
        ),
        ("fight", {"combat": MELEE | {"event": "ambsh"}}, "combat/event", '"ambush"'),
        ("turn", {"resolve": 1}, "resolve", "true or false"),
        ("turn", {"table": {"rolls": {"combat": [7]}}}, "table/rolls/combat/0", "1 to 6"),
        (
            "turn",
            {"table": {"rolls": {"combat": [1] * (MAX_COMBAT_ROLLS + 1)}}},
            "table/rolls/combat",
            "000",
        ),
    ],
)
def test_bad_input_is_refused_with_its_place(client, route, parts, pointer, words):
    response = client.post(f"/v1/{route}", json=clash(**parts))
    (fault,) = response.json()["errors"]
    assert (problem(response)[0], fault["pointer"]) == (422, f"#/{pointer}")
    assert words in fault["detail"]


def test_charged_may_name_a_unit_that_is_gone_but_not_a_friend(client):
    body = clash(combat=MELEE)
    body["board"]["units"][2]["charged"] = "long-dead"
    assert client.post("/v1/odds", json=body).status_code == 200
    body["board"]["units"][2]["charged"] = "a1"
    (fault,) = client.post("/v1/odds", json=body).json()["errors"]
    assert fault["pointer"] == "#/board/units/2/charged"


def test_a_loosely_written_combat_is_repaired_unless_strictness_is_preferred(client, ask):
    loose = {"event": "Shield Wall", "enemy_bonuses": {"hit": "+1"}, "after_charge": None}
    repaired = ask("odds", combat=MELEE | loose)
    clean = ask("odds", combat=MELEE | {"event": "shield_wall", "enemy_bonuses": {"hit": 1}})
    assert repaired["strikes"] == clean["strikes"]
    places = {"#/combat/event", "#/combat/enemy_bonuses/hit", "#/combat/after_charge"}
    assert {warning["pointer"] for warning in repaired["warnings"]} == places
    body, strict = clash(combat=MELEE | loose), {"Prefer": "handling=strict"}
    refusal = client.post("/v1/odds", json=body, headers=strict).json()
    assert {fault["pointer"] for fault in refusal["errors"]} == places
