"""The very script that is served, in real Lua, against the real service."""

import json
from pathlib import Path

import httpx
import pytest

from tests.plugins.simulator import SPEARMEN, Card, board_of, cards_of, places
from tests.plugins.simulator_table import table as table
from tests.support.server import free_port, running_server


def answer_with(effects=(), activations=()):
    orders = [{"text": "An order.", "effects": list(effects)}]
    lists = {name: [] for name in ("warnings", "waiting", "charges", "shots", "melees")}
    turn = {"turn": 1, "orders": orders, "activations": list(activations), "state": {"turn": 2}}
    return httpx.Response(200, json=turn | lists)


def test_the_script_is_served_as_text_that_a_browser_shows(client):
    served = client.get("/plugins/tabletop-simulator.lua")
    assert served.headers["content-type"] == "text/plain; charset=utf-8"


def test_five_turns_are_those_of_a_client_that_chains_the_answers(table, client):
    game = table()
    request = {"board": board_of("opening"), "state": {"seed": "trebia"}, "include": ["board"]}
    for _ in range(5):
        answer = client.post("/v1/turn", json=request).json()
        request |= {"board": answer["board"], "state": answer["state"]}
        game.moved.clear()

        printed = game.play()

        steps = answer["activations"]
        assert game.moved == [step["unit"] for step in steps]
        numbered = [f"{number}. {step['text']}" for number, step in enumerate(steps, 1)]
        assert [line for line in printed if line[0].isdigit()] == numbered
        for said in (*answer["orders"], *answer["shots"], *answer["melees"]):
            assert said["text"] in printed
        for card in cards_of(answer["board"]):
            assert places(game)[card.guid] == pytest.approx((card.x, card.z, card.yaw), abs=0.01)
        assert json.loads(game.save())["state"] == answer["state"]
    assert places(game) != places(table())


def test_its_requests_need_no_repair(table, client):
    game = table("clash", rules={"victory": ["general"]}, level="hard")
    game.play()
    game.play()
    for request in game.sent:
        strict = client.post("/v1/turn", json=request, headers={"Prefer": "handling=strict"})
        assert strict.status_code == 200, strict.text
    assert [request["rules"] for request in game.sent] == [
        {"victory": ["general"], "level": "hard"}
    ] * 2


def test_every_number_on_a_card_reaches_the_service(table):
    game = table("clash")
    game.play()
    for sent, unit in zip(game.sent[0]["board"]["units"], board_of("clash")["units"], strict=True):
        assert sent == unit | {"size": {"width": 1.76, "depth": 1.26}}


def test_numbers_in_gm_notes_leave_the_description_to_the_mod(table):
    notes = "Kind: Cavalry\r\n melee : +3/2\r\nLife:5\r\ngeneral: Sí\r\nNot a field"
    cards = [Card("a", "onus-ai", description="Motto: ride!", gm_notes=notes)]
    game = table([*cards, Card("p", "onus-player", description=SPEARMEN)])
    game.click("AI turn")
    unit = game.sent[0]["board"]["units"][0]
    assert (unit["kind"], unit["melee"], unit["life"]) == ("cavalry", {"hit": 3, "wound": 2}, 5)
    assert unit.keys() == {"id", "side", "name", "at", "size", "kind", "melee", "life", "general"}


def read_from(table, description, **card):
    """The unit that is sent for a card, and what the chat says before any answer."""
    cards = [Card("a", "onus-ai", "Levy", description, **card)]
    game = table([*cards, Card("p", "onus-player", description=SPEARMEN, z=-8)])
    game.click("AI turn")
    return game.sent[0]["board"]["units"][0], game.chat


def test_a_unit_that_is_dead_in_bold_takes_no_order(table):
    dead = Card("a", "onus-ai", "Levy", f"{SPEARMEN}\n[b]wounds:[/b] 6\nno officer: yes")
    game = table([dead, Card("p", "onus-player", description=SPEARMEN, z=-5)])
    assert game.play() == [json.loads(game.last_reply)["outcome"]["text"]]
    unit = game.sent[0]["board"]["units"][0]
    assert (unit["wounds"], unit["no_officer"], game.moved) == (6, True, [])


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("[B]Wounds[/B]: [ff0000]2[-]", "wounds", 2),
        ("[i][00FF00aa]status: broken[-][/i]", "status", "broken"),
        ("[url=https://example.org]points[/url]: [sup]80[/sup]", "points", 80),
        ("No-Officer : sí", "no_officer", True),
        ("ranged: 2, -1, 1,5, 2.25", "ranged", {"hit": 2, "wound": -1, "short": 1.5, "long": 2.25}),
        ("ranged: +2/3 .5 3.", "ranged", {"hit": 2, "wound": 3, "short": 0.5, "long": 3}),
        # These reach the service as they are, which reads or refuses them.
        ("points: 1,500", "points", "1,500"),
        ("points: 1,2,3", "points", "1,2,3"),
        ("points: 0x10", "points", "0x10"),
        ("wounds: [2]", "wounds", "[2]"),
    ],
)
def test_a_line_is_read_as_the_player_sees_it(table, line, field, value):
    unit, chat = read_from(table, f"Raised at Capua in 218 BC\n{SPEARMEN}\n{line}")
    assert (unit[field], chat) == (value, [])


@pytest.mark.parametrize(
    "line",
    [
        *("wounds 6", "wounds = 6", "- wounds: 6", "wounds taken: 6", "daño: 6", "BROKEN"),
        *("wounds:", "wounds: 1 status: broken", "wounds: 2/6", "ranged: 2 3 1 2 javelin 7"),
        *("name: Hastati", "life: 4"),  # the card's Name, and the later line, count instead
    ],
)
def test_a_line_that_is_not_read_in_full_is_named_in_the_chat(table, line):
    _, (said,) = read_from(table, f"[b]{line}[/b]\n{SPEARMEN}")
    assert f'Levy: "{line}"' in said


def test_a_field_in_the_cards_other_text_is_named_in_the_chat(table):
    notes = SPEARMEN.replace("life", "[b]life[/b]")
    unit, (said,) = read_from(table, "Motto: ride!\nwounds: 6", gm_notes=notes)
    assert (unit["life"], "wounds" in unit) == (6, False)
    assert said.endswith('Levy: "wounds: 6"')


def test_a_cards_menu_replaces_a_line_in_bold(table):
    game = table([Card("a", "onus-ai", description=f"[b]wounds:[/b] 2\n{SPEARMEN}")])
    game.hover("a")
    game.cards["a"].menu["Wounds +1"]("White")
    assert game.cards["a"].description == f"{SPEARMEN}\nwounds: 3"


ASKEW = {"units_per_ud": 2.5, "centre_x": 10, "centre_z": -4, "width": 20, "depth": 16}
GEOMETRY = {
    # 7 inches left of the middle and 5 beyond it; an unturned card faces the player.
    "default": ({}, (-7, 5, 0), (3.52, 2.52), (8.5, 11.5, 180), (1.76, 1.26)),
    # Looking along +x, the right hand points along -z: 4.8 is 3 UD ahead, and -8 is 5 UD right.
    "from the side": (
        {"units_per_ud": 1.6, "player_yaw": 90, "card_front": 90},
        *((4.8, -8, 350), (2, 2.8), (17, 12, 350), (1.75, 1.25)),
    ),
    # 4 UD right and 3 ahead are 10 and 7.5 units: x = 10 + 10 cos 30 + 7.5 sin 30, and
    # z = -4 - 10 sin 30 + 7.5 cos 30. The facing is 17 + 180 - 30.
    "askew": (
        ASKEW | {"player_yaw": 30},
        *((22.4103, -2.5048, 17), (5, 3), (14, 11, 167), (2, 1.2)),
    ),
}


@pytest.mark.parametrize("case", GEOMETRY)
def test_positions_convert_both_ways(table, case):
    settings, (x, z, yaw), world_size, at, size = GEOMETRY[case]
    middle = {"x": settings.get("centre_x", 0), "z": settings.get("centre_z", 0)}
    there = Card("p", "onus-player", description=SPEARMEN, x=x, z=z, yaw=yaw, size=world_size)
    game = table([Card("a", "onus-ai", description=SPEARMEN, yaw=77, **middle), there], **settings)
    to = dict(zip(("x", "y", "facing"), at, strict=True))
    game.reply_with = answer_with(activations=[{"unit": "a", "to": to, "text": "Go."}])

    game.play()

    sent = game.sent[0]["board"]["units"][1]
    assert sent["at"] == pytest.approx(to, abs=0.001)
    assert (sent["size"]["width"], sent["size"]["depth"]) == size
    assert places(game)["a"] == pytest.approx((x, z, yaw), abs=0.001)


def test_a_cards_effects_are_written_on_the_table(table):
    game = table("clash")
    game.reply_with = answer_with(
        [
            {"unit": "a3", "wounds": 2, "applied": True},
            {"unit": "a5", "general": True, "applied": True},
            {"unit": "a1", "status": "steady", "facing": 270, "applied": True},
            {"unit": "a2", "status": "fleeing", "applied": False},
        ]
    )
    game.play()
    game.play()
    units = {unit["id"]: unit for unit in game.sent[1]["board"]["units"]}
    assert units["a3"]["wounds"] == 2
    assert [unit for unit in units if units[unit].get("general")] == ["a5", "p4"]
    assert (units["a1"]["status"], units["a1"]["at"]["facing"]) == ("steady", 270)
    assert "status" not in units["a2"]


def test_a_cards_menu_marks_wounds_and_status(table):
    game = table()
    game.hover(None)
    game.hover("p1")
    for item in ("Wounds -1", "Wounds +1", "Wounds +1", "Wounds +1", "Wounds -1", "Broken"):
        game.cards["p1"].menu[item]("White")
    game.play()
    velites = next(unit for unit in game.sent[0]["board"]["units"] if unit["id"] == "p1")
    assert (velites["wounds"], velites["status"]) == (2, "broken")


def test_a_rewind_takes_the_ai_back_with_the_table(table):
    game = table(seed="")
    game.play()
    before = game.snapshot()
    first = game.play(), places(game), game.save()
    game.play()

    game.rewind(before)

    assert (game.play(), places(game), game.save()) == first
    assert first[0][0] == "AI turn 2"


def test_a_game_saved_in_the_middle_of_a_turn_finishes_that_turn(table):
    whole, game = table("clash"), table("clash")
    whole.play()
    game.click("AI turn")
    game.run(frames=1)
    assert len(game.moved) == 1 < len(whole.moved)

    game.rewind(game.snapshot())

    assert "middle of its turn" in game.chat[-1]
    game.play()
    assert (places(game), game.save(), len(game.sent)) == (places(whole), whole.save(), 1)


def test_a_new_battle_forgets_the_last(table):
    game = table()
    game.play()
    game.cards["p1"].description += "\nwounds: 2\nstatus: broken"
    game.play("New battle")  # and it is not confirmed
    assert game.play()[0] == "AI turn 2"
    game.play("New battle", None)
    assert game.play()[0] == "AI turn 1"
    assert game.cards["p1"].description == table().cards["p1"].description


@pytest.mark.parametrize("saved", ["not JSON", '{"score": 3}', "7"])
def test_what_another_script_saved_is_ignored(table, saved):
    assert table(saved=saved).play()[0] == "AI turn 1"


def test_clicks_are_ignored_until_the_turn_is_over(table):
    game = table("clash")
    game.selected = ["a3", "p2"]
    for frames in (0, 1, 1):
        game.click("AI turn")
        game.click("AI turn")
        game.click("AI defends: melee")
        game.run(frames)
    game.run()
    assert len(game.sent) == 1
    assert len(game.moved) == len(set(game.moved))


def test_a_card_deleted_during_the_turn_does_not_stop_it(table):
    game = table("clash")
    game.click("AI turn")
    game.run(frames=1)
    del game.cards[game.moved[0]]
    game.run()
    assert len(game.moved) > 1
    assert json.loads(game.save())["steps"] == []


@pytest.mark.parametrize(("button", "kind"), [("melee", "melee"), ("shot", "shooting")])
def test_the_ai_picks_its_event_as_defender(table, button, kind):
    game = table("clash")
    game.selected = ["p2", "a3"]
    printed = game.play(f"AI defends: {button}")
    answer = json.loads(game.last_reply)
    assert game.sent[0]["combat"] == {"unit": "a3", "enemy": "p2", "role": "defender", "kind": kind}
    assert printed == [answer["event"]["text"]]
    assert json.loads(game.save())["state"] == answer["state"]


@pytest.mark.parametrize("selected", [[], ["a1"], ["a1", "a2"], ["a1", "p1", "p2"]])
def test_defending_needs_one_card_of_each_side(table, selected):
    game = table()
    game.selected = selected
    assert "Select two cards" in game.play("AI defends: melee")[0]
    assert not game.sent


def test_a_422_names_the_card_and_changes_nothing(table):
    game = table()
    game.play()
    before = game.snapshot()
    game.cards["p4"].description += "\nlfie: 3"

    (printed,) = game.play()

    assert json.loads(game.last_reply)["status"] == 422
    assert all(words in printed for words in ("nothing has changed", "Triarii", "lfie", "life"))
    assert game.save() == before[0]
    game.cards["p4"].description = before[1]["p4"].description
    assert game.play()[0] == "AI turn 2"


def test_an_unreachable_service_is_said_so_and_may_be_tried_again(table):
    url = f"http://127.0.0.1:{free_port()}"
    game = table(url=url)
    assert game.play() == game.play() == [f"Can't reach the AI at {url}. Is onus-solo running?"]
    assert not game.moved


def test_an_answer_that_comes_after_the_script_gave_up_is_dropped(table):
    game = table()
    game.click("AI turn")
    game.let_timers_run_out()
    game.run()
    assert len(game.chat) == 1
    assert "Can't reach" in game.chat[0]
    assert game.play()[0] == "AI turn 1"
    game.let_timers_run_out()
    assert "Can't reach" not in game.chat[-1]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (httpx.Response(502, text="<h1>Bad Gateway</h1>"), "Can't reach"),
        (httpx.Response(200, text="<p>Welcome</p>"), "is not onus-solo"),
        (httpx.Response(200, json={"detail": "Hello"}), "is not onus-solo"),
        (httpx.Response(429, json={"detail": "Wait a little."}), "Wait a little."),
    ],
)
def test_other_replies_are_explained(table, reply, said):
    game = table()
    game.reply_with = reply
    assert said in game.play()[0]


def test_a_key_is_asked_for_and_sent(table):
    with running_server(ONUS_API_KEYS="a-long-key", ONUS_SESSIONS="off") as guarded:
        assert "API key" in table(url=guarded.url).play()[0]
        assert table(url=guarded.url + "/", key="a-long-key").play()[0] == "AI turn 1"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"description": ""}, "Velites has no numbers"),
        ({"type": "Deck"}, "merged into a deck"),
        ({"tag": "mine"}, "tagged onus-player"),
        ({"x": 99}, "tagged onus-player"),
    ],
)
def test_a_table_that_is_not_ready_is_explained(table, change, said):
    game = table(cards_of(board_of("opening"))[:7])
    vars(game.cards["p1"]).update(change)
    assert said in game.play()[0]
    assert not game.sent


def test_cards_beside_the_battlefield_have_left_the_battle(table):
    game = table(rules={"victory": ["general"]})
    game.cards["p4"].x = 40
    left_out, outcome = game.play()
    assert left_out.endswith("Triarii")
    assert outcome == json.loads(game.last_reply)["outcome"]["text"]


def test_spanish_and_odd_names_come_out_whole_and_are_not_formatting(table):
    game = table("clash", lang="es")
    for card in game.cards.values():
        card.name = f'[b]Íberos[/b] [[b]i] "{card.guid}" 100%'
    printed = game.play("Turno de la IA")
    assert printed[0] == "Turno 1 de la IA"
    assert f'Íberos (i) "{game.moved[0]}" 100%' in "\n".join(printed)


AWKWARD = "Hanno’s “Čeští” – Świątek ś č Гвардия Тк ћ"


def test_the_stand_in_mangles_text_as_the_game_does(table):
    game = table().lua
    assert game.eval('JSON.encode("’“–čГé")') == '"?????é"'
    assert game.eval('(("aśč"):gsub("[%[\\r]", "!"))') == "a!!"
    assert game.eval('tonumber("1,5")') == 15


def test_every_letter_of_a_name_survives_the_service_the_chat_and_a_save(table):
    game = table("clash")
    for card in game.cards.values():
        card.name = AWKWARD
    game.click("AI turn")
    game.run(frames=1)
    game.rewind(game.snapshot())
    assert AWKWARD in game.play()[0]
    assert {unit["name"] for unit in game.sent[0]["board"]["units"]} == {AWKWARD}


def test_marking_a_card_leaves_every_letter_of_its_other_text(table):
    notes = f"{AWKWARD}\nцк 1\n{SPEARMEN}"
    game = table([Card("a", "onus-ai", "", notes), Card("p", "onus-player", "", SPEARMEN, z=-9)])
    game.hover("a")
    game.cards["a"].menu["Broken"]("White")
    assert game.cards["a"].description == f"{notes}\nstatus: broken"
    assert game.play()[0] == "AI turn 1"


def test_marks_are_shown_by_the_card_after_a_load_too(table):
    game = table()
    game.hover("p1")
    for item in ("Wounds +1", "Fleeing", "No officer", "General"):
        game.cards["p1"].menu[item]("White")
    game.rewind(game.snapshot())
    assert game.cards["p1"].label == "General, Wounds 1, Fleeing, No officer"
    game.play()
    generals = [unit for unit in game.sent[0]["board"]["units"] if unit.get("general")]
    assert [unit["id"] for unit in generals if unit["side"] == "player"] == ["p1"]
    assert game.cards["p4"].label == ""


@pytest.mark.parametrize("zone", ["FogOfWarTrigger", "HandTrigger"])
def test_a_hidden_card_is_left_out_and_not_named(table, zone):
    game = table()
    game.cards["p1"].zones, game.cards["p2"].zones = (zone,), ("ScriptingTrigger",)
    assert game.play()[:2] == ["Hidden cards, left out: 1", "AI turn 1"]
    assert {unit["id"] for unit in game.sent[0]["board"]["units"]} == game.cards.keys() - {"p1"}


@pytest.mark.parametrize("line", ["wounds: 99", "status: gone"])
@pytest.mark.parametrize("kept", [{}, {"x": 40}, {"zones": ("FogOfWarTrigger",)}])
def test_a_defeated_card_counts_towards_victory_wherever_it_is_kept(table, line, kept):
    game = table(rules={"victory": ["general"]})
    vars(game.cards["p4"]).update(kept)
    game.cards["p4"].description += f"\n{line}"
    printed, outcome = game.play(), json.loads(game.last_reply)["outcome"]
    assert (printed, outcome["winner"]) == ([outcome["text"]], "ai")


# A flip is about the card's own z. A front along z stays, and one along x changes sides.
@pytest.mark.parametrize(("front", "facing", "yaw"), [(180, 210, 280), (90, 300, 190)])
def test_a_face_down_card_faces_where_its_front_edge_is(table, front, facing, yaw):
    flipped = Card("a", "onus-ai", description=SPEARMEN, yaw=30, roll=180)
    game = table([flipped, Card("p", "onus-player", description=SPEARMEN, z=-9)], card_front=front)
    to = {"x": 12, "y": 9, "facing": 100}
    game.reply_with = answer_with(activations=[{"unit": "a", "to": to, "text": "Go."}])
    game.play()
    assert game.sent[0]["board"]["units"][0]["at"]["facing"] == facing
    assert (flipped.yaw, flipped.roll) == (yaw, 180)


def test_a_game_that_the_first_script_saved_in_mid_turn_carries_on(table):
    saved = json.loads(Path(__file__).with_name("simulator-1.0.0.json").read_bytes())
    game = table("clash", saved=json.dumps(saved, ensure_ascii=False))
    assert game.play() == [step["text"] for step in saved["steps"] if "text" in step]
    assert game.moved == [step["unit"] for step in saved["steps"] if "to" in step] != []
    assert game.play()[0] == "AI turn 2"
    assert game.sent[0]["state"] == saved["state"]
