"""A guided game: all that the player has done is in the session and its history."""

import json

import pytest

from tests.browser.player import eager
from tests.browser.tables import BOW, battle, duel, fighting, unit
from tests.browser.tour import clash
from tests.support.server import ROOT

MELEE = {"unit": "a1", "enemy": "p1", "role": "attacker"}
SHOT = {"unit": "a1", "enemy": "p2", "role": "defender", "kind": "shooting", "range": "long"}


class Guided:
    def __init__(self, client, body, route=""):
        self.client = client
        made = client.post(f"/v1/sessions{route}", json=body).raise_for_status()
        self.path = made.headers["location"]

    def send(self, route, body=None, method="POST"):
        return self.client.request(method, f"{self.path}{route}?include=guide", json=body)

    def do(self, *request):
        return self.send(*request).raise_for_status().json()

    def view(self, lang="en"):
        view = self.client.get(
            f"{self.path}?include=guide", headers={"Accept-Language": lang}
        ).json()
        return {name: part for name, part in view.items() if name not in ("id", "revision")}

    @property
    def guide(self):
        return self.view()["guide"]

    def reply(self, *chosen):
        return self.do("/guide", {"reply": {"step": self.guide["step"]["id"], "choose": chosen}})

    def play(self, until=None):
        while (step := self.guide.get("step")) and step["name"] != until:
            self.reply(*eager(step))
        return self

    def turn(self, until=None):
        self.do("/guide")
        return self.play(until)

    def combat(self, combat, do):
        return self.send("/guide/combats", {"combat": combat, "do": do})


def in_melee(**more):
    enemies = unit("Hastati", "p1"), unit("Archers", "p2", **BOW)
    return battle(
        unit("Spearmen", "a1", **fighting("p1")),
        unit("Levy", "a2", **fighting("p2")),
        *enemies,
        **more,
    )


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
def test_undo_redo_and_an_import_give_each_view_again_in_both_languages(client, mapped):
    game = Guided(client, clash(mapped=mapped) | {"to_play": "ai", "ask": ["rolls"]})
    views = []

    def look():
        views.append(
            [
                (view["board"], view["decisions"], view["guide"])
                for view in map(game.view, ("en", "es"))
            ]
        )
        return views[-1]

    look()
    game.do("/guide")
    while "step" in look()[0][2]:
        game.reply(*eager(game.guide["step"]))
    for row in game.guide["combats"][:2]:
        game.combat(row["combat"], "roll").raise_for_status()
        look()
    game.do("", {"to_play": "player"}, "PATCH")
    look()
    expected = list(views)
    assert expected[-2][0] != expected[-2][1]

    game = Guided(client, client.get(f"{game.path}/export").json(), "/import")
    for way, wanted in (("/undo", expected[-2::-1]), ("/redo", expected[1:])):
        for view in wanted:
            game.do(way)
            assert look() == view


def test_no_view_or_history_has_a_secret_or_a_second_language(client):
    game = Guided(client, clash() | {"state": {"seed": "hush-hush"}}).turn()
    for shown in (game.view(), client.get(f"{game.path}/history").json()):
        assert not {"hush-hush", "translations", "state_before"} & set(json.dumps(shown).split('"'))
    assert "guide" not in client.get(game.path).json()


def test_a_turn_starts_only_once_the_last_has_been_handed_over(client):
    game = Guided(client, in_melee()).turn()
    assert game.send("/guide").status_code == 409
    game.do("", {"to_play": "player"}, "PATCH")
    assert game.send("/guide", {"tick": "on"}).status_code == 409
    assert game.turn().view()["turn"] == 4


def test_a_turn_with_nothing_to_fight_is_handed_over_by_itself(client):
    game = Guided(client, duel()).turn(until="target")
    game.do("/units/a1", {"move": 0, "status": "broken"}, "PATCH")
    assert game.play().guide["stage"] == "player"


def test_a_combat_is_fought_once_and_only_in_its_sides_turn(client):
    game = Guided(client, in_melee())
    assert game.combat(MELEE, "roll").status_code == 409
    game.turn()
    assert game.combat(MELEE | {"role": "defender"}, "roll").status_code == 409
    assert game.combat(MELEE, "remove").status_code == 409
    assert [game.combat(MELEE, "roll").status_code for _ in range(2)] == [200, 409]
    other = MELEE | {"unit": "a2", "enemy": "p2"}
    game.do("/fight", {"combat": other})
    assert game.combat(other, "roll").status_code == 409


def test_a_row_shows_the_dice_that_it_rolls(client):
    game = Guided(
        client, battle(unit("Spearmen", "a1"), unit("Archers", "p2", **BOW), to_play="player")
    )
    game.combat(SHOT, "add").raise_for_status()
    (row,) = game.combat(SHOT | {"range": "short"}, "add").json()["guide"]["combats"]
    assert row["strikes"][0]["range"] == "short"
    assert game.combat(SHOT, "remove").json()["guide"]["combats"] == []


def test_a_reply_to_one_combats_question_does_not_land_on_anothers(client):
    game = Guided(client, in_melee(ask=["cards"])).turn()
    first = game.combat(MELEE, "event").json()["guide"]["step"]["id"]
    game.combat(MELEE | {"unit": "a2", "enemy": "p2"}, "event").raise_for_status()
    assert game.send("/guide", {"reply": {"step": first, "choose": [":yes"]}}).status_code == 409
    assert "step" not in game.do("/units/a2/wounds", {"add": 6})["guide"]


def test_an_open_question_survives_the_loss_of_a_unit_that_it_named(client):
    worn = [unit(f"Levy {n}", f"a{n}", wounds=4) for n in (1, 2, 3)]
    hand = [{"order": "organized_withdrawal"}, {"order": "skirmish"}, {"order": "skirmish"}]
    request = battle(*worn, unit("Hastati", "p1"), state={"turn": 2, "hand": hand})
    game = Guided(client, request).turn(until="menaced_units")
    game.reply("a1", "a2")
    game.do("/units/a1", None, "DELETE")
    assert game.play().view()["turn"] == 3


def test_a_change_to_the_apps_deck_starts_the_questions_again(client):
    game = Guided(client, duel(ask=["cards"], state={})).turn(until="hand")
    assert game.do("", {"ask": []}, "PATCH")["guide"]["stage"] == "ai_to_play"
    assert game.turn().view()["turn"] == 2


def test_a_unit_moves_from_where_it_began_the_turn_even_after_an_undo(client):
    game = Guided(client, clash())
    game.do("", {"to_play": "player"}, "PATCH")
    at = next(each["at"] for each in game.view()["board"]["units"] if each["id"] == "p4")

    def back(length):
        move = {"unit": "p4", "to": at | {"y": at["y"] - length}}
        return client.post(f"{game.path}/move", json={"move": move, "from_start": True}).json()[
            "legal"
        ]

    assert back(0.9)
    game.do("/undo")
    assert [back(0.9), back(1.8), back(0.5)] == [True, False, True]
    assert game.guide["moved"] == ["p4"]


def test_wounds_add_up_and_stop_at_the_units_life(client):
    game = Guided(client, duel())
    views = [game.do("/units/a1/wounds", {"add": add}) for add in (2, 5, -1)]
    assert [view["board"]["units"][0]["wounds"] for view in views] == [2, 6, 5]
    assert [[each["code"] for each in view["warnings"]] for view in views] == [
        [],
        ["wounds_cut"],
        [],
    ]


def test_a_patch_of_the_rules_leaves_the_others(client):
    game = Guided(client, duel(rules={"section": 1, "logic": False}))
    rules = game.do("/rules", {"group_distance": 2, "logic": None}, "PATCH")["rules"]
    assert (rules["section"], rules["group_distance"], rules["logic"]) == (1, 2, True)


def test_a_set_up_starts_a_game_that_keeps_its_steps_in_both_languages(client):
    body = {"board": {"units": [unit("Hastati", "p1")]}, "roster": "carthaginian", "name": "Trebia"}
    asked = client.post("/v1/sessions/setup", json=body | {"table": {"ask": ["rolls"]}})
    assert asked.json()["need"]["name"] == "line"
    game = Guided(client, body | {"first_player": "player", "table": {"ask": ["cards"]}}, "/setup")
    english, spanish = game.view(), game.view("es")
    assert (english["name"], english["ask"], english["guide"]["stage"]) == (
        "Trebia",
        ["cards"],
        "player",
    )
    assert english["guide"]["set_up"]["steps"][-1]["text"] == "You start."
    assert spanish["guide"]["set_up"]["steps"][-1]["text"] == "Empiezas tú."


def test_a_game_of_the_first_release_is_guided_from_where_it_stands(client):
    export = json.loads((ROOT / "tests/sessions/fixtures/format-1/export.json").read_bytes())
    game = Guided(client, export, "/import")
    before = game.view()
    assert game.turn().view()["turn"] == before["turn"] + 1
    assert game.do("/undo")["guide"] == before["guide"]


@pytest.mark.parametrize("progress", [{"notes": "{"}, {"asking": {"kind": "turn"}}])
def test_an_import_whose_progress_could_not_be_shown_is_refused(client, progress):
    export = client.get(f"{Guided(client, duel()).path}/export").json()
    refused = client.post("/v1/sessions/import", json=export | {"progress": progress})
    assert refused.json()["errors"][-1]["pointer"] == "#/progress"


def with_a_rally(*, mapped, ask):
    request = clash(mapped=mapped)
    request["board"]["units"][0]["status"] = "broken"
    hand = [{"order": "full_mobilization"}, {"order": "organize_units"}, {"order": "skirmish"}]
    return request | {"state": {"seed": "zama", "turn": 2, "hand": hand}, "ask": ask}


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
def test_a_rally_is_rolled_by_the_app_or_asked_of_the_player(client, mapped):
    view = Guided(client, with_a_rally(mapped=mapped, ask=[])).turn().view()
    (test,) = view["guide"]["so_far"]["morale_tests"]
    assert (view["board"]["units"][0]["status"] == "steady") == ("it rallies" in test["text"])

    game = Guided(client, with_a_rally(mapped=mapped, ask=["rolls"])).turn(until="rally")
    assert game.reply(test["unit"])["board"]["units"][0]["status"] == "steady"
    assert game.play().guide["stage"] == "ai_combat"


def test_ticks_from_two_devices_add_up_and_outlast_a_correction(client):
    army = [unit(f"Spearmen {n}", f"a{n}") for n in (1, 2, 3, 4)]
    game = Guided(client, battle(*army, unit("Hastati", "p1"))).turn(until="can_attack")
    step = game.guide["step"]["id"]
    for option, tick in (("a1", "on"), ("a2", "on"), ("a3", "on"), ("a1", "off")):
        game.do("/guide", {"reply": {"step": step, "choose": [option]}, "tick": tick})
    assert game.do("/units/a2", {"status": "gone"}, "PATCH")["guide"]["step"]["chosen"] == ["a3"]
