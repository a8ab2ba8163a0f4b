"""A scenario's rules through the routes: turn by turn, in a session, and with no map."""

import pytest

from tests.browser.player import far_apart
from tests.scenarios.boards import body_of, without_a_map
from tests.sessions.support import Game, ok
from tests.sessions.test_guide import Guided

# Nobody can reach anybody, so only the scenario's rules end it.
STAND_OFF = """
a1 foot 4,16 move=0
a2 foot 8,16 move=0 arrives=2
p1 foot 4,2 move=0
p2 foot 8,2 move=0 arrives=3
o1 4,2
"""
IN_CM = {"length_unit": "cm", "width": 120, "depth": 90}


def on_table(view):
    return [unit["id"] for unit in view["board"]["units"] if "arrives" not in unit]


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("first", ["ai", "player"])
def test_each_side_gets_its_arrivals_and_its_last_turn_whoever_starts(client, first, mapped):
    body = body_of(f"{STAND_OFF} o1 held_by=player \n table first_player={first}", turn=1)
    body = (body if mapped else without_a_map(body)) | {"rules": {"turn_limit": 3}}
    game, played = Guided(client, body), []
    while "outcome" not in (view := game.view()):
        side = view["to_play"]
        if side == "ai":
            game.turn()
        played.append(
            (view["turn_under_way"], side, on_table(game.view() if side == "ai" else view))
        )
        if game.view()["to_play"] == side:
            game.do("", {"to_play": "ai" if side == "player" else "player"}, "PATCH")
    sides = [first, "ai" if first == "player" else "player"]
    assert [each[:2] for each in played] == [(turn, side) for turn in (1, 2, 3) for side in sides]
    for turn, side, units in played:
        unit, due = ("a2", 2) if side == "ai" else ("p2", 3)
        assert (unit in units) == (turn >= due)
    assert (view["outcome"]["winner"], view["outcome"]["reason"]) == ("player", "score")


def test_an_arrival_is_undone_and_exported_with_its_turn(client):
    game = Game.start(client, body_of(STAND_OFF)["board"])
    ok(game.post("/turn"))
    assert [each["unit"] for each in ok(game.post("/turn"))["arrivals"]] == ["a2"]
    copy = Game.restore(client, game.export())
    assert copy.view()["board"] == game.view()["board"]
    ok(copy.post("/undo"))
    assert on_table(copy.view()) == ["a1", "p1"]


def test_a_set_up_says_on_its_board_who_starts_if_turns_are_counted(client):
    body = body_of("p1 foot 12,2 points=100", roster="carthaginian", first_player="player")
    del body["state"]
    assert "first_player" not in ok(client.post("/v1/setup", json=body))["board"]
    board = ok(client.post("/v1/setup", json=body | {"rules": {"turn_limit": 9}}))["board"]
    assert board["first_player"] == "player"


def test_the_ai_deploys_clear_of_closed_ground(client):
    body = body_of("p1..p6 foot 6,2 points=100 \n t1 water 9,12..15,19", roster="carthaginian")
    made = ok(client.post("/v1/setup", json=body | {"state": {"seed": 1}}))
    assert len(made["board"]["units"]) > 9
    assert ok(client.post("/v1/stance", json={"board": made["board"]}))["warnings"] == []


def test_terrain_and_places_are_in_the_boards_own_length_unit(client):
    in_ud = body_of("a1 foot 12,14 orders=go:20,5 \n p1 foot 3,2 \n t1 wood 12,11..18,13")
    in_cm = body_of("a1 foot 60,70 orders=go:100,25 \n p1 foot 15,10 \n t1 wood 60,55..90,65")
    in_cm["board"] |= IN_CM
    (one,), (other,) = (ok(client.post("/v1/turn", json=b))["activations"] for b in (in_ud, in_cm))
    assert one["text"] == other["text"]
    assert other["to"]["x"] == pytest.approx(5 * one["to"]["x"], abs=0.01)


def test_a_shooter_says_what_hides_its_target(client):
    body = body_of("a1 bows 12,10 move=0 \n p1 foot 12,4 \n t1 wood 9,6..15,8 name=Copse")
    (waiting,) = ok(client.post("/v1/turn", json=body | {"include": ["why"]}))["waiting"]
    assert "“Copse” hides p1 from it." in waiting["why"]


def test_with_no_map_the_player_says_who_is_in_place(client):
    body = without_a_map(body_of("a1 foot orders=go:9,4/hold \n a2 foot \n p1 foot"))
    game = Guided(client, body | {"to_play": "ai"})

    def turn(*in_place):
        game.do("/guide")
        texts = {}
        while step := game.guide.get("step"):
            texts[step["name"]] = step["text"]
            game.reply(*(in_place if step["name"] == "units_in_place" else far_apart(step)))
        game.do("", {"to_play": "ai"}, "PATCH")
        return texts

    first, second, third = turn(), turn("a1"), turn()
    assert "quickest way" in first["go"]
    assert "units_in_place" in first.keys() & second.keys() - third.keys()
    assert "go" not in second.keys() | third.keys()


def test_with_no_map_a_combat_can_be_marked_as_in_cover_or_uphill(client):
    body = without_a_map(body_of("a1 foot engaged=p1 \n p1 foot", events="later"))
    combat = {"unit": "a1", "enemy": "p1", "role": "attacker"}

    def hit_on(**marks):
        strikes = ok(client.post("/v1/odds", json=body | {"combat": combat | marks}))["strikes"]
        return [strike["hit_on"] for strike in strikes]

    assert hit_on() == [3, 3]
    assert hit_on(enemy_footing={"cover": 1}) == [4, 3]
    assert hit_on(unit_footing={"high_ground": True}) == [3, 4]
    assert hit_on(unit_footing={"high_ground": True}, enemy_footing={"high_ground": True}) == [3, 3]


def test_a_marked_melee_keeps_its_ground_for_as_long_as_it_lasts(client):
    body = without_a_map(body_of("a1 foot engaged=p1 \n p1 foot"))
    game, uphill = Guided(client, body | {"to_play": "player"}), {"cover": 0, "high_ground": True}

    def marks():
        return [row["combat"].get("enemy_footing") for row in game.guide["combats"]]

    (row,) = game.guide["combats"]
    ok(game.combat(row["combat"] | {"enemy_footing": uphill}, "add"))
    game.turn()
    assert marks() == [uphill]
    game.do("", {"to_play": "player"}, "PATCH")
    assert marks() == [uphill]
    for engaged in ([], [{"unit": "p1"}]):
        game.do("/units/a1", {"engaged_with": engaged}, "PATCH")
    assert marks() == [None]


def test_the_ais_arrivals_are_told_before_its_turns_questions(client):
    game = Guided(client, without_a_map(body_of(STAND_OFF)) | {"to_play": "ai"})
    guide = game.do("/guide")["guide"]
    assert guide["step"]["name"] == "armies_near"
    assert [arrival["unit"] for arrival in guide["arrivals"]] == ["a2"]


@pytest.mark.parametrize("first", ["ai", "player"])
@pytest.mark.parametrize("route", ["/guide", "/turn"])
def test_a_client_that_only_asks_for_turns_comes_to_the_end(client, route, first):
    body = body_of(f"{STAND_OFF} table first_player={first}", turn=1, rules={"turn_limit": 2})
    game = Guided(client, body)
    for _ in range(2):
        game.do(route)
    if "outcome" not in game.view():
        game.do(route)
    assert game.view()["outcome"]["reason"] == "score"


def rules_of(answer):
    return {each["unit"]: each["rule"] for each in answer["activations"] + answer["waiting"]}


def test_orders_that_are_changed_in_mid_battle_are_all_followed(client):
    board = "a1 foot 12,16 orders=go:12,15/attack:p2/hold \n p1 foot 12,1 \n p2 foot 3,1 gone"
    game = Game.start(client, body_of(board)["board"])
    assert rules_of(ok(game.post("/turn"))) == {"a1": "scenario.hold"}
    ok(game.patch("a1", {"at": {"x": 20, "y": 16, "facing": 180}}))
    ok(game.send("DELETE", "/units/p2"))
    assert rules_of(ok(game.post("/turn"))) == {"a1": "scenario.hold"}
    ok(
        game.patch(
            "a1", {"standing_orders": [{"do": "go", "to": {"x": 3, "y": 9}}, {"do": "hold"}]}
        )
    )
    assert rules_of(ok(game.post("/turn"))) == {"a1": "scenario.go"}


def test_a_side_with_nobody_on_the_table_has_lost_on_every_route(client):
    body = body_of("a1 foot 12,16 arrives=2 \n p1 foot 12,1")
    answer, view = (ok(client.post(f"/v1/{route}", json=body)) for route in ("turn", "sessions"))
    assert answer["outcome"] == view["outcome"]
    assert "no unit left on the table" in answer["outcome"]["text"]


def test_a_plain_game_is_not_over_until_the_ai_has_had_its_last_combats(client):
    body = body_of("a1 foot 12,10 \n p1 foot 12,7", turn=1, rules={"turn_limit": 1})
    game = Guided(client, body | {"to_play": "player"})
    assert game.view()["board"]["first_player"] == "player"
    ok(client.post(f"{game.path}/turn", json={}))
    view = ok(client.get(game.path))
    assert (view["turn_under_way"], "outcome" in view) == (1, False)
    assert ok(client.patch(game.path, json={"to_play": "ai"}))["outcome"]["reason"] == "score"


def test_the_players_arrival_outlasts_a_replaced_turn_and_a_game_made_at_its_turn(client):
    board = f"{STAND_OFF} p2 arrives=2 \n table first_player=player"
    assert "p2" in on_table(Guided(client, body_of(board, turn=2)).view())
    game = Guided(client, body_of(board, turn=1))
    game.turn()
    game.do("/turn", {"replace": True})
    assert "p2" in on_table(game.view())


def test_a_question_about_a_unit_that_is_arriving_says_so_and_outlasts_a_correction(client):
    body = without_a_map(body_of(f"{STAND_OFF} a1 orders=go:o1 \n a2 orders=go:o1"))
    asked = client.post("/v1/briefing", json=body).json()
    assert [each["unit"] for each in asked["so_far"]["arrivals"]] == ["a2"]
    game = Guided(client, body | {"to_play": "ai"}).turn(until="units_in_place")
    game.do("/units/p1", {"wounds": 1}, "PATCH")
    assert [option["id"] for option in game.guide["step"]["options"]] == ["a1", "a2"]


def test_a_briefing_says_who_holds_even_under_fire(client):
    body = without_a_map(body_of("a1 foot \n a2 foot orders=hold \n p1 bows", include=["summary"]))
    body["table"] = {"rolls": {"stance": [5]}}
    assert "even under fire: a2." in ok(client.post("/v1/briefing", json=body))["summary"]


def test_a_set_up_counts_the_units_that_are_to_come(client):
    def set_up(board):
        body = body_of(board, roster="roman") | {"state": {"seed": 1}}
        made = ok(client.post("/v1/setup", json=body))
        ok(client.post("/v1/stance", json={"board": made["board"]}))
        return [unit for unit in made["board"]["units"] if unit["side"] == "ai"]

    army = set_up("p1 foot 12,1 points=100 \n p2 foot arrives=3 points=900")
    assert sum(unit["points"] for unit in army) >= 1000
    army = set_up("p1 foot 12,1 points=900 \n a9 foot arrives=3 points=800 general")
    assert sum(unit["points"] for unit in army) < 1100
    assert [unit["id"] for unit in army if unit["general"]] == ["a9"]


def test_a_set_up_beside_a_river_keeps_to_its_bank_and_says_where_each_card_goes(client):
    body = body_of("p1..p4 foot 8,1 points=200 \n t1 water -1,14..25,16", roster="roman")
    made = ok(client.post("/v1/setup", json=body | {"state": {"seed": 1}}))
    army = [unit for unit in made["board"]["units"] if unit["side"] == "ai"]
    assert min(unit["at"]["y"] for unit in army) > 16
    placing = [step for step in made["steps"] if step["rule"] == "setup.place"]
    assert sorted(step["units"] for step in placing) == sorted([unit["id"]] for unit in army)


def test_the_reach_of_a_card_in_closed_ground_leads_only_out_of_it(client):
    body = body_of("p1 foot 12,5 \n a1 foot 12,16 \n t1 water -1,4..25,9", unit="p1")
    areas = ok(client.post("/v1/options", json=body | {"include": ["reach"]}))["reach"]
    ends = [point["y"] for area in areas for point in area["outline"]]
    assert (min(ends), max(ends)) == (4.25, 5)
