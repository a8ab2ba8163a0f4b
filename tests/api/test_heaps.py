"""No way in leaves a game that can't be played, and a game that is like that can be mended."""

import pytest

from tests.sessions.support import Game, ok, pointers

FOOT = {"kind": "infantry", "melee": {"hit": 3, "wound": 3}, "defense": 6, "armor": 5}
FOOT |= {"life": 6, "move": 3}
HERE, THERE = {"x": 10, "y": 10, "facing": 0}, {"x": 10, "y": 14, "facing": 0}
AI = FOOT | {"id": "a", "side": "ai", "at": HERE}
UNPLACED = FOOT | {"id": "late", "side": "ai"}


def enemy(number, **more):
    return FOOT | {"id": f"p{number}", "side": "player", "at": HERE} | more


def pile(count, *others):
    return {"units": [AI, *map(enemy, range(count)), *others]}


def codes(view):
    return [warning["code"] for warning in view["warnings"]]


def test_a_game_is_not_started_on_a_heap(client):
    assert pointers(client.post("/v1/sessions", json={"board": pile(25)})) == ["#/board/units/0/at"]
    assert ok(Game.start(client, pile(24)).post("/turn"))["melees"]


def test_nor_on_one_that_is_only_declared(client):
    declared = [enemy(n, at=THERE, engaged_with=[{"unit": "a"}]) for n in range(25)]
    assert pointers(client.post("/v1/sessions", json={"board": pile(0, *declared)}))


@pytest.mark.parametrize("route", ["/v1/setup", "/v1/sessions/setup"])
def test_nor_on_one_that_shows_when_the_set_up_has_placed_every_card(client, route):
    response = client.post(route, json={"board": pile(25, UNPLACED)})
    assert pointers(response) == ["#/board/units/0/at"]


@pytest.mark.parametrize(
    ("method", "route", "body", "pointer"),
    [
        ("PUT", "/board", pile(25), "#/units/0/at"),
        ("POST", "/units", enemy(99), "#"),
        ("PATCH", "/units/p24", {"at": HERE}, "#"),
        ("PATCH", "/units/p24", {"engaged_with": [{"unit": "a"}]}, "#"),
        ("PATCH", "/units/a", {"size": {"width": 9, "depth": 9}}, "#/at"),
        ("PUT", "/rules", {"card_depth": 9}, "#"),
        ("PATCH", "/rules", {"card_depth": 9}, "#"),
    ],
)
def test_a_correction_that_would_make_one_is_refused(client, method, route, body, pointer):
    game = Game.start(client, pile(24, enemy(24, at=THERE)))
    response = game.send(method, route, body, If_Match='"1"')
    assert pointers(response) == [pointer]
    assert "a touches 25 enemies" in response.text
    assert game.view()["revision"] == 1


@pytest.mark.parametrize(
    ("method", "route", "body"),
    [("DELETE", "", None), ("PATCH", "", {"status": "gone"}), ("POST", "/wounds", {"add": 6})],
)
def test_a_casualty_that_brings_one_to_light_is_taken_with_a_warning(client, method, route, body):
    game = Game.start(client, pile(25, UNPLACED))
    assert codes(ok(game.send(method, f"/units/late{route}", body))) == ["heap"]


@pytest.mark.parametrize("to_play", ["ai", "player"])
@pytest.mark.parametrize("query", ["", "?include=guide"])
def test_a_game_that_was_kept_with_one_opens_and_is_mended_unit_by_unit(client, query, to_play):
    export = Game.start(client, to_play=to_play).export() | {"board": pile(26)}
    game = Game.restore(client, export)
    (warning,) = ok(game.send("GET", query))["warnings"]
    assert (warning["code"], warning["pointer"]) == ("heap", "#/board/units/0/at")
    assert codes(ok(game.patch(f"p0{query}", {"at": THERE}))) == ["heap"]
    assert codes(ok(game.patch(f"p1{query}", {"at": THERE}))) == []
    assert codes(ok(game.post(f"/undo{query}"))) == ["heap"]
    ok(game.post("/redo"))
    assert len(ok(Game.restore(client, game.export()).post("/turn"))["melees"]) == 24


def test_a_guided_game_with_melees_on_its_list_opens_too(client):
    game = Game.start(client, pile(2), to_play="player")
    ok(game.patch("p0?include=guide", {"wounds": 1}))
    heaped = Game.restore(client, game.export() | {"board": pile(25)})
    assert ok(heaped.send("GET", "?include=guide"))["guide"]["stage"] == "player"
