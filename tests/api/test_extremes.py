"""Every float of a request at its tiny and huge extremes, on every route that decides."""

import re
import sys
from random import Random
from xml.etree import ElementTree

import pytest

from tests.api.bodies import clash

TINY, HUGE = 5e-324, sys.float_info.max
ANY = (0, TINY, -TINY, 1e-7, 1e15, HUGE, -HUGE)
PER_UD = {"ud": 1, "cm": 5, "in": 2}
REACHES = ("group_distance", "forced_march_bonus", "stampede_range", "general_reach")
RULES = {
    **dict.fromkeys((*REACHES, "deployment_depth"), (0, TINY, 12)),
    **dict.fromkeys(("card_width", "card_depth", "section"), (0.2, 12)),
    **dict.fromkeys(("move_arc", "shooting_arc"), (1, 90)),
    **dict.fromkeys(("reduced_move", "onrush_move"), (0, TINY, 1)),
    **dict.fromkeys(("contact_distance", "overlap_tolerance", "distance_tolerance"), (0.01, 0.5)),
}
ROUTES = ("turn", "briefing", "guide", "setup", "orders", "stance", "melee", "event")
ROUTES += ("options", "move", "odds", "fight")
NO_NUMBER = re.compile(r"\b(nan|inf|null)\b")
SVG = {"Accept": "image/svg+xml"}


def anywhere(dice):
    return {name: dice.choice(ANY) for name in ("x", "y", "facing")}


def extreme(dice):
    unit_name, per_ud = dice.choice(list(PER_UD.items()))
    width, depth = (dice.choice((TINY, 1e-306, 1e-7, 6 * per_ud, 500 * per_ud)) for _ in "xy")
    units = [u for u in clash()["board"]["units"] if u["id"] in ("a1", "a3", "a5", "p2", "p4")]
    for unit in units:
        share = dice.choice((0, TINY, 0.5, 1)), dice.choice((0, TINY, 0.5, 1))
        unit["at"] = anywhere(dice) | {"x": width * share[0], "y": depth * share[1]}
        short, long = sorted(dice.choices((0, TINY, 30), k=2))
        extras = {
            "move": dice.choice((0, TINY, 12)),
            "size": {side: per_ud * dice.choice((0.2, 12)) for side in ("width", "depth")},
            "ranged": {"hit": 3, "wound": 3, "short": short, "long": long},
            "traits": [{"name": "Eager", "follow_up": dice.choice((TINY, 1))}],
        }
        unit.update(dice.sample(list(extras.items()), 2))
    units[1] |= {"ranged": {"hit": 3, "wound": 3, "short": TINY, "long": 30}}
    units[2] |= {"status": "gone", "at": anywhere(dice)}
    return {
        "board": {"length_unit": unit_name, "width": width, "depth": depth, "units": units},
        "rules": {name: dice.choice(ends) for name, ends in dice.sample(list(RULES.items()), 5)},
        "state": {"seed": dice.randrange(1000)},
        "include": ["board", "trace", "summary", "why", "reach"],
    }


def for_route(route, body, dice):
    board = body["board"]
    shot = {"unit": "a3", "enemy": "p2", "role": "attacker", "kind": "shooting", "range": "long"}
    to = dice.choice((anywhere(dice), board["units"][1]["at"] | {"facing": HUGE}))
    players = board | {"units": [unit for unit in board["units"] if unit["side"] == "player"]}
    del_at = [{name: u[name] for name in u if name != "at"} for u in board["units"][:1]]
    facts = ("general_in_danger", "cavalry_advantage", "can_circumvent", "armies_near")
    return body | {
        "turn": {"resolve": True},
        "guide": {
            "board": board | {"units": del_at + board["units"][1:]},
            "table": {"facts": [{"name": name, "value": False} for name in facts]},
        },
        "setup": {"board": players, "roster": "roman"},
        "options": {"unit": "a3"},
        "move": {"move": {"unit": "a3"} | dice.choice(({"to": to}, {"charge": "p2"}))},
        **{name: {"combat": shot} for name in ("event", "odds", "fight")},
    }.get(route, {})


@pytest.mark.parametrize("route", ROUTES)
def test_an_answer_is_sound_or_a_refusal_names_the_place(client, route):
    answered = 0
    for seed in range(30):
        dice = Random(f"{route}/{seed}")
        body = for_route(route, extreme(dice), dice)
        body["include"] += ["picture"] * (seed % 2)
        response = client.post(f"/v1/{route}", json=body)
        assert response.status_code in (200, 409, 422), (seed, response.text)
        assert not NO_NUMBER.search(response.text), seed
        if response.status_code == 422:
            assert response.json()["errors"][0]["pointer"].startswith("#/")
        answered += response.is_success
    assert answered >= 3


def test_a_session_plays_on_them_too(client):
    for seed in range(10):
        body = extreme(Random(seed))
        del body["include"]
        made = client.post("/v1/sessions?include=guide", json=body).raise_for_status()
        path = made.headers["Location"]
        for response in (client.post(f"{path}/turn", headers=SVG), client.get(f"{path}/export")):
            assert not NO_NUMBER.search(response.raise_for_status().text), seed


@pytest.mark.parametrize("length_unit", PER_UD)
@pytest.mark.parametrize("depth", [TINY, 18])
def test_a_table_of_next_to_nothing_has_a_sound_picture(client, length_unit, depth):
    units = [unit | {"at": {"x": 0, "y": 0, "facing": 0}} for unit in clash()["board"]["units"]]
    board = {"length_unit": length_unit, "width": TINY, "depth": depth, "units": units}
    picture = client.post("/v1/turn", json={"board": board}, headers=SVG).raise_for_status().text
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert not NO_NUMBER.search(picture)
