"""Whole battles, as a player taps through them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tour import STATE, clash

AWKWARD_NAME = '<b>&"x'
TYPED_CARD = {"hit": 3, "wound": 4, "defense": 6, "armor": 5, "life": 6, "move": 3, "points": 90}
SPREADSHEET = (
    b"name,kind,hit,wound,defense,armor,life,move,points,copies\n"
    b"Hoplites,infantry,3,3,6,6,6,2,100,3\nCompanions,cavalry,4,3,6,5,5,5,150,1\n"
)


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_set_up_three_turns_a_reload_and_an_undo(visit, size, mapped):
    player = visit(size)
    player.muster(mapped=mapped, own=not mapped)
    player.set_up(mapped=mapped)
    assert {unit["side"] for unit in player.stored()["board"]["units"]} == {"ai", "player"}
    assert player.page.locator(".piece").count() == mapped * len(player.stored()["board"]["units"])

    orders = player.page.locator(".pane.orders")
    counts = []
    for turn in (1, 2, 3):
        player.show("armies")
        player.wound("Hastati")
        player.play_turn()
        expect(player.page.locator("h1")).to_have_text(f"AI turn {turn}")
        decision = player.stored()["decisions"][0]
        given = decision["turn"]["activations"] if mapped else decision["briefing"]["briefing"]
        counts.append(len(given))
        words = orders.text_content()
        assert all(order["text" if mapped else "instruction"] in words for order in given)
    assert any(counts)
    assert player.unit("p2")["wounds"] == 3

    shown, board = orders.text_content(), player.stored()["board"]
    player.page.reload()
    expect(orders).to_have_text(shown)
    player.tap("battle.undo")
    expect(player.page.locator("h1")).to_have_text("AI turn 2")
    player.tap("battle.redo")
    expect(orders).to_have_text(shown)
    assert player.stored()["board"] == board


def test_it_cant_reach_replans_from_that_order_on(visit):
    player = visit()
    player.join(clash())
    player.play_turn()
    before = player.stored()["decisions"][0]["turn"]["activations"]
    index, charge = [(n, a) for n, a in enumerate(before) if a["action"] == "charge"][-1]
    for _ in range(index + 1):
        player.tap("step.next")
    expect(player.page.locator(".step.current")).to_contain_text(charge["text"])
    expect(player.page.locator(".arrows .charge")).to_have_count(1)

    player.tap("orders.cantReach")
    player.settle()
    stored = player.stored()
    after = stored["decisions"][0]["turn"]
    assert after["activations"][:index] == before[:index]
    assert (charge["unit"], charge["target"]) not in [
        (made["unit"], made["target"]) for made in after["charges"]
    ]
    assert stored["turn"] == clash()["state"]["turn"] + 1


def test_a_shot_is_one_step_with_its_order_and_can_be_ruled_out_alone(visit):
    player = visit()
    player.join(clash())
    player.play_turn()
    before = player.stored()["decisions"][0]["turn"]
    (shot,) = before["shots"]
    index = [order["unit"] for order in before["activations"]].index(shot["unit"])
    for _ in range(index + 1):
        player.tap("step.next")
    step = player.page.locator(".step.current")
    expect(step).to_contain_text(f"{before['activations'][index]['text']} {shot['then']}")
    expect(step.locator(".number")).to_have_text(str(index + 1))

    player.tap("orders.cantSee")
    player.settle()
    after = player.stored()["decisions"][0]["turn"]
    assert [order["to"] for order in after["activations"]] == [
        order["to"] for order in before["activations"]
    ]
    assert shot["target"] not in [made["target"] for made in after["shots"]]


def test_a_ticked_charge_becomes_a_melee_with_events_for_both_roles(visit):
    player = visit()
    player.join(clash(mapped=False) | {"state": STATE})
    player.play_turn()
    entries = player.stored()["decisions"][0]["briefing"]["briefing"]
    index, charge = next((n, e) for n, e in enumerate(entries) if e["action"] == "charge")
    entry = player.page.locator(".entry").nth(index)
    player.tap(entry.locator(".targets button").first)
    player.settle()
    assert player.unit(charge["unit"])["engaged_with"][0]["unit"] == charge["targets"][0]
    player.page.reload()
    expect(entry.get_by_role("checkbox")).to_be_checked()

    player.show("combat")
    for role in ("attacker", "defender"):
        player.tap(f"combat.draw.{role}")
        player.settle()
        drawn = player.stored()["decisions"][-1]
        assert drawn["combat"]["role"] == role
        expect(player.page.locator(".melee")).to_contain_text(drawn["event"]["event"]["text"])

    player.show("orders")
    player.tap(entry.get_by_role("checkbox"))
    expect(player.page.locator(".melee")).to_have_count(0)


def test_without_a_map_the_player_can_call_a_stalemate(visit):
    player = visit()
    player.join(clash(mapped=False))
    player.play_turn()
    player.tap("orders.stalemate")
    player.answer_all()
    decision = player.stored()["decisions"][0]
    assert {"name": "stalemate", "value": True} in decision["table"]["facts"]
    assert (decision["briefing"]["stance"]["name"], decision["briefing"]["warnings"]) == (
        "attack",
        [],
    )


def test_why_shows_the_ruling_and_whose_it_is(visit, client):
    player = visit()
    player.demo()
    player.play_turn()
    rulings = {ruling["id"]: ruling for ruling in client.get("/v1/rules").json()["rulings"]}
    order = player.stored()["decisions"][0]["turn"]["activations"][0]
    player.tap("why.button", player.page.locator(".step").first)
    ruling = rulings[order["rule"]]
    expect(player.sheet).to_contain_text(ruling["text"])
    expect(player.sheet.locator(".source").first).to_have_text(
        player.say(f"source.{ruling['origin']}")
    )


def test_a_house_setting_ends_the_battle_and_the_file_brings_it_back(visit, client):
    settings = {setting["name"]: setting for setting in client.get("/v1/rules").json()["settings"]}
    label = next(o["label"] for o in settings["victory"]["options"] if o["value"] == "general")
    player = visit("laptop")
    player.join(clash())
    player.tap("menu.title")
    player.tap("settings.title")
    player.page.get_by_label(label, exact=True).check()
    player.tap("common.save")
    player.settle()
    with player.page.expect_download() as saved:
        player.tap("menu.export")
    player.tap("common.close")

    player.tap(player.card("a4"))
    for _ in range(7):
        player.wound("Punic phalanx")
    expect(player.page.locator(".outcome")).to_contain_text("You win")

    player.tap("menu.title")
    player.tap("menu.delete")
    session = player.session
    player.tap("menu.deleteNow")
    player.upload("home.import", "battle.json", saved.value.path().read_bytes())
    player.settle()
    assert client.get(session).status_code == 404
    assert player.stored()["rules"]["victory"] == ["annihilation", "general"]
    expect(player.card("a4")).to_contain_text("7/7")


def test_an_imported_army_and_a_typed_unit_are_kept_and_names_stay_text(visit):
    player = visit()
    player.muster(mapped=True)
    player.upload("muster.import", "Macedon.csv", SPREADSHEET)
    expect(player.page.locator(".foot")).to_contain_text("Units: 4 Points: 450")
    player.tap("muster.type")
    for name, value in {"name": AWKWARD_NAME, **TYPED_CARD}.items():
        player.fill(f"profile.{name}", value)
    player.tap("common.save")
    player.tap("muster.keep")
    player.tap("common.save")

    player.page.reload()
    source = player.page.get_by_label(player.say("muster.source"))
    source.select_option("roman")
    source.select_option(label="Macedon")
    player.page.get_by_label(player.say("muster.drawsFrom")).select_option(label="Macedon")
    player.set_up(mapped=True)
    player.play_turn()
    expect(player.card("p5").locator(".name")).to_have_text(AWKWARD_NAME)
    expect(player.page.locator(".pane.orders")).to_contain_text(AWKWARD_NAME)
    player.show("armies")
    expect(player.page.locator(".pane strong", has_text=AWKWARD_NAME)).to_have_count(2)
    assert player.page.locator("b").count() == 0


def test_bad_input_is_refused_in_the_players_words(visit):
    player = visit(locale="es")
    player.expected_failures |= {"400", "422"}
    player.upload("home.import", "foto.json", json.dumps({"format": 1}).encode())
    expect(player.page.locator(".notice")).to_contain_text("Eso no se puede usar")
    player.tap("home.new")
    player.tap("muster.type")
    for name, value in {"name": "Hoplitas", **TYPED_CARD, "life": 0}.items():
        player.fill(f"profile.{name}", value)
    player.tap("common.save")
    life = player.page.get_by_label("Vida", exact=True)
    expect(life).to_be_focused()
    expect(life).to_have_js_property("validationMessage", "Escribe un número entero de 1 a 100.")
