"""Whole battles, as a player taps through them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import eager
from tests.browser.tables import double_tap, duel
from tests.browser.tour import clash

AWKWARD_NAME = '<b>&"x'
TYPED_CARD = {"hit": 3, "wound": 4, "defense": 6, "armor": 5, "life": 6, "move": 3, "points": 90}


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
        assert player.stored()["turn"] == turn + 1
        played = player.stored()["decisions"][0].get("turn")
        given = played["activations"] if mapped else player.guide["so_far"]["given"]
        counts.append(len(given))
        for order in given:
            expect(orders).to_contain_text(order["text"])
    assert any(counts)
    assert player.unit("p2")["wounds"] == 3

    shown, board = orders.text_content(), player.stored()["board"]
    player.page.reload()
    expect(orders).to_have_text(shown)
    player.tap("battle.undo")
    expect(orders).not_to_have_text(shown)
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

    double_tap(player, player.control("orders.cantReach"))
    player.settle()
    stored = player.stored()
    assert len(stored["decisions"][0]["table"]["forbid"]) == 1
    assert player.page.evaluate("Boolean(document.activeElement.closest('.pane'))")
    after = stored["decisions"][0]["turn"]
    assert after["activations"][:index] == before[:index]
    assert (charge["unit"], charge["target"]) not in [
        (made["unit"], made["target"]) for made in after["charges"]
    ]
    assert stored["turn"] == clash()["state"]["turn"] + 1

    player.tap("battle.undo")
    player.settle()
    assert player.stored()["decisions"][0]["turn"]["activations"] == before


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

    expect(player.control("orders.cantReach")).to_have_count(0)
    player.tap("orders.cantShoot")
    player.settle()
    after = player.stored()["decisions"][0]["turn"]
    assert [order["to"] for order in after["activations"]] == [
        order["to"] for order in before["activations"]
    ]
    assert shot["target"] not in [made["target"] for made in after["shots"]]


def test_why_shows_the_decisions_own_reasons_then_the_ruling_and_whose_it_is(visit, client):
    player = visit()
    player.demo()
    player.play_turn()
    rulings = {ruling["id"]: ruling for ruling in client.get("/v1/rules").json()["rulings"]}
    order = player.stored()["decisions"][0]["turn"]["activations"][0]
    player.tap("why.button", player.page.locator(".step").first)
    ruling = rulings[order["rule"]]
    expect(player.sheet.locator("blockquote + p")).to_contain_text(order["why"])
    expect(player.sheet).to_contain_text(ruling["text"])
    expect(player.sheet).not_to_contain_text(order["rule"])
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
    player.expected_failures.add("404")
    session = player.session
    player.tap("menu.deleteNow")
    player.upload("home.import", "battle.json", saved.value.path().read_bytes())
    player.settle()
    assert client.get(session).status_code == 404
    assert player.stored()["rules"]["victory"] == ["annihilation", "general"]
    expect(player.card("a4")).to_contain_text("7/7")


def test_why_says_why_a_die_was_rolled_again(visit):
    player = visit()
    player.join(duel())
    faces = ["5", "1"]
    player.play_turn(lambda step: [faces.pop()] if step["name"] == "stance" else eager(step))
    player.show("orders")
    player.tap("why.button", player.page.locator(".summary .played", has_text="rolled 1"))
    expect(player.sheet).to_contain_text("Rolled 1, but the General is in no danger")


@pytest.mark.parametrize("mapped", [True, False], ids=["map", "no map"])
def test_a_unit_is_added_during_a_battle_and_its_name_stays_text(visit, mapped):
    player = visit()
    player.join(clash(mapped=mapped))
    player.show("armies")
    player.tap("armies.add.ai")
    player.tap(player.sheet.get_by_role("button", name="Libyan spearmen"))
    player.settle()
    player.tap("armies.add.player")
    player.tap("profile.new")
    for name, value in {"name": AWKWARD_NAME, **TYPED_CARD}.items():
        player.fill(f"profile.{name}", value)
    player.tap("common.save")
    player.settle()
    expect(player.page.locator(".pane strong", has_text=AWKWARD_NAME)).to_have_count(1)
    assert player.page.locator("b").count() == 0
    copy, typed = player.stored()["board"]["units"][-2:]
    assert (copy["side"], copy["wounds"], typed["side"]) == ("ai", 0, "player")
    assert ("at" in copy, "at" in typed) == (mapped, mapped)


def test_back_closes_a_sheet_and_typing_is_not_thrown_away_unasked(visit):
    player = visit()
    player.demo()
    player.tap("menu.title")
    player.tap("menu.rename")
    player.fill("menu.name", "Trebia")
    player.page.go_back()
    player.tap("form.stay")
    player.tap("common.save")
    expect(player.sheet).to_contain_text("Trebia")
    player.page.go_back()
    expect(player.sheet).to_have_count(0)
    expect(player.page.locator("main.battle")).to_be_visible()
    assert player.stored()["name"] == "Trebia"


def test_back_to_defaults_only_fills_in_the_form(visit):
    player = visit()
    player.join(clash() | {"rules": {"section": 1}})
    player.tap("menu.title")
    player.tap("settings.title")
    player.tap("settings.reset")
    expect(player.sheet.locator("[name=section]")).to_have_value("0.44")
    assert player.stored()["rules"]["section"] == 1
    player.tap("common.save")
    player.settle()
    assert player.stored()["rules"]["section"] == 0.44


def test_bad_input_is_refused_in_the_players_words(visit):
    player = visit(locale="es")
    player.expected_failures |= {"400", "422"}
    player.upload("home.import", "foto.json", json.dumps({"foto": 1}).encode())
    expect(player.page.locator(".notice")).to_contain_text("no es una batalla guardada")
    player.tap("home.new")
    player.tap("muster.type")
    for name, value in {"name": "Hoplitas", **TYPED_CARD, "life": 0}.items():
        player.fill(f"profile.{name}", value)
    player.tap("common.save")
    life = player.page.get_by_label("Vida", exact=True)
    expect(life).to_be_focused()
    expect(life).to_have_js_property("validationMessage", "Escribe un número entero de 1 a 100.")
