"""A combat that the positions on the board speak against."""

import pytest

FOOT = {"kind": "infantry", "melee": {"hit": 3, "wound": 3}, "defense": 6, "armor": 5}
FOOT |= {"life": 6, "move": 3}
BOW = {"ranged": {"hit": 3, "wound": 3, "short": 3, "long": 6}}
MELEE = {"unit": "a", "enemy": "p", "role": "defender"}
SHOT = MELEE | {"kind": "shooting", "range": "long"}
ENGAGED = {"engaged_with": [{"unit": "a"}]}


def board(apart, **players):
    ours = FOOT | {"id": "a", "side": "ai", "at": {"x": 9, "y": 2.26 + apart, "facing": 180}}
    theirs = FOOT | {"id": "p", "side": "player", "at": {"x": 9, "y": 1, "facing": 0}}
    return {"units": [ours, theirs | players]}


@pytest.fixture(params=["stateless", "session"])
def ask(request, client):
    def warnings(route, board, combat, **more):
        body = {"combat": combat, "events": "later"} | more
        if request.param == "stateless":
            path, body["board"] = "/v1", board
        else:
            path = client.post("/v1/sessions", json={"board": board}).headers["Location"]
        return client.post(f"{path}/{route}", json=body).raise_for_status().json()["warnings"]

    return warnings


def codes(warnings):
    return [warning["code"] for warning in warnings]


def test_an_event_for_a_melee_of_units_far_apart_has_a_warning(ask):
    (warning,) = ask("event", board(15), MELEE)
    assert (warning["code"], warning["pointer"]) == ("melee_apart", "#/combat")
    assert warning["text"].startswith("p is 15 UD (75 cm) from a")
    assert "p está a 15 UD (75 cm) de a" in ask("event", board(15), MELEE, lang="es")[0]["text"]


@pytest.mark.parametrize("route", ["event", "odds", "fight"])
def test_the_players_word_is_taken_with_a_warning_where_it_is_over_1_ud_off(ask, route):
    assert codes(ask(route, board(1.1, **ENGAGED), MELEE)) == ["melee_apart"]
    assert codes(ask(route, board(7.1, **BOW), SHOT)) == ["shot_out_of_range"]
    assert ask(route, board(0.9, **ENGAGED), MELEE) == ask(route, board(6.9, **BOW), SHOT) == []


def test_an_event_for_a_shot_by_a_unit_with_no_missile_has_a_warning(ask):
    assert codes(ask("event", board(2, **BOW), SHOT | {"role": "attacker"})) == ["no_missile"]


def test_a_unit_with_no_position_is_not_measured(ask):
    half_placed = board(15)
    del half_placed["units"][1]["at"]
    assert ask("event", half_placed, MELEE) == []


@pytest.mark.parametrize("route", ["odds", "fight"])
def test_without_the_players_word_no_dice_are_given(client, route):
    refused = client.post(f"/v1/{route}", json={"board": board(15), "combat": MELEE})
    assert (refused.status_code, refused.json()["errors"][0]["rule"]) == (422, "combat.melee")
