"""What a player does through the script's dialogs: settings, a card's numbers, and fights."""

import json

import pytest

from tests.plugins.simulator import SPEARMEN, Card, places
from tests.plugins.simulator_table import table as table
from tests.support.server import running_server


def units_sent(game):
    return {unit["id"]: unit for unit in game.sent[-1]["board"]["units"]}


def test_all_four_settings_are_made_in_the_game_and_survive_a_load_and_a_new_battle(table):
    with running_server(ONUS_API_KEYS="a-long-key", ONUS_SESSIONS="off") as guarded:
        game = table(rules={"level": "master"})
        game.play("Settings", "Address", f" {guarded.url}/ ")
        assert "Click Settings" in game.play()[0]
        game.play("Settings", "API key", "a-long-key")
        game.play("Settings", "Level: Master", "Easy")
        game.play("Settings", "Language", "Español")
        game.play("Nueva batalla", None)

        game.rewind(game.snapshot())

        assert game.play("Turno de la IA")[0] == "Turno 1 de la IA"
        assert (game.sent[-1]["lang"], game.sent[-1]["rules"]) == ("es", {"level": "easy"})
        game.play("Ajustes")
        shown = game.dialog.options
        game.reply("Clave")
        assert shown[1:] == ["Clave: puesta", "Idioma: Español", "Nivel: Fácil"]
        assert "a-long-key" not in f"{game.chat} {game.dialog}"
        game.reply("")
        assert "clave" in game.play("Turno de la IA")[0]


@pytest.mark.parametrize("level", ["easy", "booklet", "hard", "master"])
def test_each_level_plays(table, level):
    game = table()
    game.play("Settings", "Level", level.title())
    assert (game.play()[0], game.sent[0]["rules"]) == ("AI turn 1", {"level": level})


def test_a_rewind_takes_a_setting_back_and_a_later_edit_of_the_script_outranks_it(table):
    game = table()
    before = game.snapshot()
    game.play("Settings", "Level", "Easy")
    after = game.snapshot()
    game.rewind(before)
    game.play()
    game.edit_script(level="hard")
    game.rewind(after)
    game.play()
    assert [request.get("rules") for request in game.sent] == [None, {"level": "hard"}]


@pytest.mark.parametrize(
    ("name", "typed"), [("Address", "localhost"), ("Address", ""), ("API key", "dos llaves")]
)
def test_a_setting_that_cannot_work_is_refused(table, name, typed):
    game = table()
    assert "unchanged" in game.play("Settings", name, typed)[0]
    assert game.play()[0] == "AI turn 1"


def test_a_guest_cannot_change_the_settings(table):
    game = table()
    game.is_admin = False
    assert ("Only the host" in game.play("Settings")[0], game.dialog) == (True, None)


def test_a_cards_menu_follows_the_language(table):
    game = table()
    game.hover("p1")
    game.play("Settings", "Language", "Español")
    game.hover("p1")
    assert {"Heridas +1", "Wounds +1"} & game.cards["p1"].menu.keys() == {"Heridas +1"}


def with_a_blank_card(table, description="", **settings):
    game = table(**settings)
    game.cards["new"] = Card("new", "", description=description, x=-20)
    game.selected = ["new"]
    return game


@pytest.mark.parametrize(
    ("lang", "give", "mine", "turn", "mark"),
    [
        ("en", "Give numbers", "Mine, from a roster", "AI turn", "Stand-in numbers"),
        ("es", "Asignar valores", "Mía, desde una", "Turno de la IA", "Valores provisionales"),
    ],
)
def test_every_unit_of_the_rosters_can_be_given(table, client, lang, give, mine, turn, mark):
    game = with_a_blank_card(table, "From my box", lang=lang)
    game.cards["new"].tag = "onus-ai"
    for guid, card in game.cards.items():
        card.name = guid
    rosters = client.get("/v1/rosters", headers={"Accept-Language": lang}).json()["rosters"]
    for unit in (unit for roster in rosters for unit in roster["pool"]):
        game.play(give, mine, unit["name"])
        before = game.snapshot()
        game.click(turn)
        sent = units_sent(game)["new"]
        game.rewind(before)
        if "ranged" in sent:
            sent["ranged"].setdefault("javelin", False)
        printed = {name: unit[name] for name in unit.keys() - {"copies", "mercenary"}}
        table_gives = {"id": "new", "side": "player", "at": sent["at"], "size": sent["size"]}
        assert {"skirmisher": False} | sent == printed | table_gives
    assert game.cards["new"].description.startswith(f"From my box\n{mark}")
    assert (game.cards["new"].description.count(mark), game.cards["new"].tag) == (1, "onus-player")


def filled(form, *values):
    return "\r\n".join(f"{row}{value}" for row, value in zip(form.split("\n"), values, strict=True))


def test_a_card_gets_its_numbers_from_a_form_with_no_service(table, server):
    game = with_a_blank_card(table, "wounds: 1", lang="es", url="http://127.0.0.1:1")
    game.play("Asignar valores", "De la IA, con un formulario")
    typed = ("Caballería", "+3/2", "2 1 1,5 3", "Sí", 6, 4, 5, "4,5", "", 80, "no")
    game.reply(filled(game.dialog.text, *typed))
    assert game.cards["new"].description.split("\n") == [
        *("wounds: 1", "kind: cavalry", "melee: 3 2", "ranged: 2 1 1.5 3 javelin"),
        *("defense: 6", "armor: 4", "life: 5", "move: 4.5", "points: 80"),
    ]
    game.play("Ajustes", "Dirección", server.url)
    assert game.play("Turno de la IA")[0] == "Turno 1 de la IA"
    assert units_sent(game)["new"]["side"] == "ai"


def test_the_form_opens_with_the_cards_numbers_and_gives_them_back(table):
    game = table("clash")
    game.click("AI turn")
    before = units_sent(game)
    game.rewind(game.snapshot())
    for guid in ("p1", "p2", "p4"):
        game.selected = [guid]
        game.play("Give numbers", "Mine, from a form")
        game.reply(game.dialog.text)
    game.play()
    assert (game.dialog, units_sent(game)) == (None, before)


GOOD = ("infantry", "3 3", "", "", 6, 5, 6, 3, "", "", "")


@pytest.mark.parametrize(
    ("row", "typed", "named"),
    [
        (0, "ship", "Kind (infantry, cavalry, elephant): ship"),
        (1, "3", "Melee (to hit, to wound): 3"),
        (3, "yes", "Ranged, if any (to hit, to wound, short, long):"),
        (6, "", "Life:"),
        (6, "six", "Life: six"),
        (6, "6\nLife: 7", "Life: 7"),
        (10, "maybe", "Skirmisher (yes, no): maybe"),
        (10, "\nspeed: 3", "speed: 3"),
    ],
)
def test_a_form_with_a_fault_comes_back_as_typed_and_names_the_line(table, row, typed, named):
    game = with_a_blank_card(table)
    game.play("Give numbers", "Mine, from a form")
    form = game.dialog.text
    wrong = filled(form, *GOOD[:row], typed, *GOOD[row + 1 :])
    game.reply(wrong)
    assert (game.dialog.title, game.dialog.text) == (f"Check this line: {named}", wrong)
    assert (game.cards["new"].description, game.cards["new"].tag) == ("", "")
    game.reply(filled(form, *GOOD))
    assert game.cards["new"].description == SPEARMEN


@pytest.mark.parametrize(
    ("button", "said"), [("Give numbers", "Select the"), ("Roll a fight", "two")]
)
def test_a_button_that_needs_a_selection_says_so(table, button, said):
    game = table()
    assert (said in game.play(button)[0], game.dialog) == (True, None)


@pytest.mark.parametrize(
    ("option", "combat"),
    [
        ("1.", {"role": "defender", "kind": "melee", "after_charge": False}),
        ("2.", {"role": "defender", "kind": "melee", "after_charge": True}),
        ("4.", {"role": "attacker", "kind": "melee", "after_charge": False}),
    ],
)
def test_a_fight_is_rolled_and_marked_on_both_cards(table, option, combat):
    game = table("clash")
    game.selected = ["p2", "a3"]
    printed = game.play("Roll a fight", option)
    answer = json.loads(game.last_reply)
    assert game.sent[0]["combat"] == {"unit": "a3", "enemy": "p2"} | combat
    assert any(strike["wounds"] for strike in answer["strikes"])
    assert {said["text"] for said in (answer["event"], *answer["strikes"])} <= set(printed)
    game.click("AI turn")
    assert game.sent[1]["state"] == answer["state"]
    for unit in answer["board"]["units"]:
        sent = {"wounds": 0, "status": "steady"} | units_sent(game)[unit["id"]]
        assert (sent["wounds"], sent["status"]) == (unit["wounds"], unit["status"])


def test_a_shot_that_cannot_be_made_is_refused_and_marks_nothing(table):
    game = table()
    game.selected, before = ["p1", "a1"], game.snapshot()
    (printed,) = game.play("Roll a fight", "Velites shoots")
    assert ("nothing has changed" in printed, game.snapshot()) == (True, before)


def test_a_fight_keeps_the_event_that_the_ai_drew_for_it(table):
    kept = []
    for seed in "abcdef":
        game = table("clash", seed=seed)
        game.selected = ["p2", "a3"]
        game.play("AI defends: melee")
        drawn = json.loads(game.last_reply)
        game.rewind(game.snapshot())
        game.play("Roll a fight", None)
        rolled = json.loads(game.last_reply)
        kept.append(drawn["event"].get("played"))
        assert rolled.get("event", {}).get("played") == kept[-1]
        assert rolled["state"]["deck"] == drawn["state"]["deck"]
        assert json.loads(game.save())["fights"] == []
    assert any(kept)
    assert None in kept


def test_the_turns_own_fights_are_offered_in_order_and_get_the_dice_that_it_named(table):
    game = table("clash")
    game.play()
    turn = json.loads(game.last_reply)
    first = [*turn["shots"], *turn["melees"]][0]
    game.play("Roll a fight")
    assert len(game.dialog.options) == len(turn["shots"]) + len(turn["melees"]) > 1
    game.reply()
    strikes = json.loads(game.last_reply)["strikes"]
    (own,) = (strike for strike in strikes if strike["unit"] == first["unit"])
    assert (own["target"], own["dice"]) == (first["target"], first["dice"])


def test_a_destroyed_card_is_put_beside_the_battlefield_and_counts(table):
    strong = SPEARMEN.replace("3 3", "30 30")
    weak = SPEARMEN.replace("life: 6", "life: 1")
    game = table(
        [Card("a", "onus-ai", "", strong), Card("p", "onus-player", "", weak, z=-2.52, yaw=180)]
    )
    game.selected = ["a", "p"]
    game.play("Roll a fight", "4.")
    assert (places(game)["p"][0] > 24, game.cards["p"].label) == (True, "Wounds 1")
    assert game.play() == [json.loads(game.last_reply)["outcome"]["text"]]


@pytest.mark.parametrize("change", ["wound", "move"])
def test_an_answer_never_undoes_what_was_done_while_the_ai_thought(table, change):
    game = table("clash")
    game.hover("p2")
    game.click("AI turn")
    if change == "wound":
        game.cards["p2"].menu["Wounds +1"]("White")
    else:
        game.cards["p2"].z -= 2
    before = places(game)
    game.run()
    assert ("The table changed" in game.chat[-1], places(game)) == (True, before)
    assert game.play()[0] == "AI turn 1"


def test_asking_again_for_an_event_draws_no_more_cards(table):
    game = table("clash")
    game.selected = ["p2", "a3"]
    said = [game.play("AI defends: melee")[-1] for _ in range(2)]
    assert (said[0], len(game.sent)) == (said[1], 1)


def test_cards_that_get_the_same_unit_are_told_apart(table):
    game = with_a_blank_card(table)
    game.cards["twin"] = Card("twin", "", x=-16)
    game.selected = ["new", "twin"]
    game.play("Give numbers", "Mine, from a roster", "Triarii")
    names = [card.name for card in game.cards.values() if card.name.startswith("Triarii")]
    assert len(set(names)) == len(names) >= 2
