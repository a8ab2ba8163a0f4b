"""Terrain, orders and scenario files that can't be played get a 422 that names the place."""

import copy
import math

import pytest

from onus_solo import engine
from onus_solo.api.routes.examples import SCENARIO
from onus_solo.errors import ImpossibleRequest
from onus_solo.game import terrain
from onus_solo.model.terrain import MAX_CORNERS, MAX_FEATURES, MAX_OBJECTIVES
from tests.bench import boards
from tests.scenarios.boards import body_of

TABLE = """
a1 foot 12,14 orders=go:o1/attack:p1
p1 foot 12,2
t1 wood 3,6..8,10
o1 18,9
"""


def outline(*corners):
    return [{"x": x, "y": y} for x, y in corners]


def ring(corners):
    angles = [2 * math.pi * n / corners for n in range(corners)]
    return outline(*[(5 + 2 * math.cos(angle), 8 + 2 * math.sin(angle)) for angle in angles])


def changed(document, pointer, value):
    document = part = copy.deepcopy(document)
    *path, last = [int(step) if step.isdigit() else step for step in pointer.split("/")]
    for step in path:
        part = part[step]
    part[last] = value
    return document


def copies(thing, count):
    return [thing | {"id": f"{thing['id'][0]}{n + 1}"} for n in range(count)]


def faults(response):
    assert response.status_code == 422, response.text
    return [(fault["pointer"], fault["detail"]) for fault in response.json()["errors"]]


BODY = body_of(TABLE)
(WOOD,), (OBJECTIVE,) = BODY["board"]["terrain"], BODY["board"]["objectives"]
ORDERS = "units/0/standing_orders"


@pytest.mark.parametrize(
    ("field", "value", "place", "words"),
    [
        ("terrain/0/outline", outline((0, 0), (4, 4), (4, 0), (0, 4)), "", "crosses"),
        ("terrain/0/outline", outline((0, 0), (4, 0), (2, 0)), "", "crosses or touches"),
        ("terrain/0/outline", outline((0, 0), (4, 4), (4, 4)), "", "three different"),
        ("terrain/0/outline", ring(MAX_CORNERS + 1), "", str(MAX_CORNERS)),
        ("terrain/0/kind", "swamp", "", "swamp"),
        ("terrain/0/closed_to", ["chariots"], "/0", "chariots"),
        ("terrain/0/move_cost", 0.5, "", "1"),
        ("terrain", [WOOD, WOOD], "/1/id", "same id"),
        ("terrain", copies(WOOD, MAX_FEATURES + 1), "", str(MAX_FEATURES)),
        ("objectives", [OBJECTIVE, OBJECTIVE], "/1/id", "same id"),
        ("objectives", copies(OBJECTIVE, MAX_OBJECTIVES + 1), "", str(MAX_OBJECTIVES)),
        ("objectives/0/at", {"x": 30, "y": 9}, "", "off the table"),
        (f"{ORDERS}/0/to", "o2", "", "o2"),
        (f"{ORDERS}/0/to", {"x": 9, "y": 19}, "", "off the table"),
        (f"{ORDERS}/0/do", "hold", None, "no other order takes one"),
        (f"{ORDERS}/1/targets", ["p9"], "/0", "p9"),
        (f"{ORDERS}/1/targets", ["a1"], "/0", "an enemy"),
    ],
)
def test_a_board_that_cannot_be_is_refused_by_its_place(client, field, value, place, words):
    body = changed(BODY, f"board/{field}", value)
    ((pointer, detail),) = faults(client.post("/v1/turn", json=body))
    assert pointer == (f"#/board/{ORDERS}/0/to" if place is None else f"#/board/{field}{place}")
    assert words in detail
    ((_, spanish),) = faults(client.post("/v1/turn", json=body, headers={"Accept-Language": "es"}))
    assert spanish != detail


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("terrain/0/outline", outline((3, 6), (8, 6), (8, 10), (3, 6))),
        ("terrain/0/outline", outline((-50, 6), (8, 6), (8, 7), (5, 7), (5, 40), (-50, 40))),
        ("terrain", copies(WOOD | {"outline": ring(MAX_CORNERS)}, MAX_FEATURES)),
        ("objectives", copies(OBJECTIVE, MAX_OBJECTIVES)),
    ],
    ids=["closed by its first corner", "concave and overhanging", "most terrain", "most places"],
)
def test_what_the_limits_allow_is_played(client, field, value):
    answer = client.post("/v1/turn", json=changed(BODY, f"board/{field}", value)).json()
    assert [given["rule"] for given in answer["activations"]] == ["scenario.go"]
    assert answer["warnings"] == []


def test_a_card_on_closed_ground_is_warned_of_and_leaves(client):
    body = body_of("a1 foot 12,13 \n p1 foot 12,2 \n t1 water 9,12..15,17 name=Lake")
    body["table"] = {"rolls": {"stance": [5]}}
    answer = client.post("/v1/turn", json=body | {"include": ["board"]}).json()
    (warning,) = answer["warnings"]
    assert (warning["code"], warning["pointer"]) == ("closed_ground", "#/board/units/0/at")
    assert "Lake" in warning["text"]
    assert client.post("/v1/turn", json=body | {"board": answer["board"]}).json()["warnings"] == []


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("format", 2, "2"),
        ("first", "gauls", "gauls"),
        ("armies/1/units/0/card", "Nobody", "Nobody"),
        ("armies/1/units/0/at", {"x": 99, "y": 1, "facing": 0}, "99"),
        ("terrain/0/outline", outline((0, 0), (4, 4), (4, 0), (0, 4)), "crosses"),
        ("armies/1/units/0/id", "r1", '"rome"'),
        ("armies/1/units/0/at", None, "every unit"),
        ("armies/0/units", [SCENARIO["armies"][0]["units"][0] | {"wounds": 99}], "on the table"),
    ],
)
def test_a_fault_in_a_file_is_named_by_its_place_in_the_file(client, field, value, words):
    ((pointer, detail),) = faults(
        client.post("/v1/scenarios", json=changed(SCENARIO, field, value))
    )
    assert pointer == f"#/{field}"
    assert words in detail


def test_an_unknown_scenario_or_army_is_told_what_there_is(client):
    missing = client.get("/v1/scenarios/canae")
    assert missing.status_code == 404
    assert "cannae" in missing.json()["detail"]
    ((_, detail),) = faults(client.get("/v1/scenarios/cannae?ai=gauls"))
    assert all(army in detail for army in ("gauls", "rome", "carthage"))


@pytest.mark.parametrize(
    ("more", "code", "place"),
    [
        ("t1 water -1,8..25,10 \n t2 water 9,7..13,11 closed_to=none", "drowned_ford", "terrain/1"),
        ("t1 water 1,8..23,19 \n a2 foot 12,13 arrives=2", "no_room_to_arrive", "units/2/at"),
    ],
)
def test_what_a_board_cannot_have_meant_is_warned_of(client, more, code, place):
    body = body_of(f"a1 foot 22,5 \n p1 foot 2,2 \n {more}")
    (warning,) = client.post("/v1/turn", json=body).json()["warnings"]
    assert (warning["code"], warning["pointer"]) == (code, f"#/board/{place}")


def test_a_tangle_of_terrain_that_takes_too_much_measuring_is_refused(monkeypatch):
    request = boards.request(boards.with_terrain(boards.mid_battle(0)))
    engine.play_turn(request)
    monkeypatch.setattr(terrain, "MOST_TESTS", 100)
    with pytest.raises(ImpossibleRequest, match="too much measuring"):
        engine.play_turn(request)
