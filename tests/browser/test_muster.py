"""Planning a battle, deploying, the set-up's dice, and the list of battles."""

import itertools
import json
import math

import pytest
from playwright.sync_api import expect

from tests.browser.planning import (
    HEADINGS,
    MACEDON,
    PERSIA,
    choose,
    go,
    import_for,
    notice,
    past_battles,
    sheet_closed,
    side,
    store,
    units,
)

NAMESAKES = HEADINGS + b"Guard,infantry,3,3,6,6,6,2,150,1\nGuard,infantry,3,3,6,6,4,2,100,2\n"
WORTHLESS = HEADINGS + b"Levies,infantry,3,3,6,6,6,2,0,3\n"


def lead(player, of, label):
    general = side(player, of).get_by_label(player.say(f"muster.general.{of}"))
    general.select_option(label=label)


def move(player, unit, *keys):
    player.card(unit).focus()
    for key in keys:
        player.page.keyboard.press(key)
    player.card(unit).blur()


def layout(player):
    player.card("p1").wait_for()
    return player.page.locator(".piece").evaluate_all(
        "(all) => all.map((one) => [one.querySelector('.name').textContent,"
        " one.getAttribute('transform')])"
    )


def face(player, number):
    return player.page.locator(".answers:not(:has([aria-disabled])) button").nth(number - 1)


def expect_rolled(player, *faces):
    dice = player.sheet.locator(".rolled .die")
    expect(dice).to_have_count(len(faces))
    for index, number in enumerate(faces):
        expect(dice.nth(index)).to_have_attribute("aria-label", str(number))


def test_the_ais_exact_army_and_general_are_chosen(visit):
    player = visit()
    player.muster(mapped=False)
    import_for(player, "ai", "Persia.csv", PERSIA)
    player.tap("muster.exact")
    player.tap("muster.fewer", name="Immortals")
    lead(player, "ai", "Chariots")
    player.set_up(mapped=False)
    army = [(unit["name"], unit["general"], "at" in unit) for unit in units(player, "ai")]
    assert army == [
        *[("Immortals", False, False)] * 3,
        ("Chariots", True, False),
        ("Chariots", False, False),
    ]


def test_one_army_is_fielded_differently_by_each_side_and_a_die_deploys_the_ai(visit):
    player = visit()
    player.muster(mapped=True)
    import_for(player, "player", "Macedon.csv", MACEDON)
    choose(player, "ai", "Macedon")
    player.tap("muster.exact")
    player.tap("muster.more", side(player, "ai"), name="Companions")
    player.set_up(mapped=True)
    army = units(player, "ai")
    assert (len(units(player, "player")), len(army)) == (4, 5)
    assert sum(unit["general"] for unit in army) == 1
    assert all(unit["at"]["y"] > 45 for unit in army)


def test_the_ais_army_stays_where_it_is_placed(visit):
    player = visit("laptop")
    player.muster(mapped=True)
    player.tap("muster.exact")
    player.tap("muster.placedByMe")
    player.tap("muster.deployBoth")
    move(player, "a2", "Shift+ArrowDown", "Shift+ArrowDown", "e")
    laid = layout(player)
    player.page.reload()
    player.tap("dice.start")
    player.settle()
    first, second = (player.unit(unit)["at"] for unit in ("a1", "a2"))
    assert (first["facing"], second["facing"]) == (180, 195)
    assert second["y"] == pytest.approx(first["y"] - 10)
    assert sorted(layout(player)) == sorted(laid)


def test_all_or_none_of_an_army_is_fielded_in_one_tap_that_can_be_undone(visit):
    player = visit()
    player.muster(mapped=False)
    foot = player.page.locator(".foot")
    player.tap("muster.all")
    expect(foot).to_contain_text("Units: 24")
    player.tap("common.undo")
    expect(foot).to_contain_text("Units: 6")
    player.tap("muster.none")
    player.tap("muster.setUp")
    expect(notice(player)).to_contain_text(player.say("muster.noUnits.player"))


def test_two_cards_of_one_name_are_two_choices_for_the_general(visit):
    player = visit()
    player.muster(mapped=False)
    import_for(player, "player", "Guards.csv", NAMESAKES)
    lead(player, "player", "Guard (2)")
    player.set_up(mapped=False)
    army = [(unit["life"], unit["general"]) for unit in units(player, "player")]
    assert army == [(6, False), (4, True), (4, False)]


def test_the_layout_outlasts_back_a_reload_and_a_change_of_the_army(visit):
    player = visit("laptop")
    player.muster(mapped=True)
    player.tap("muster.deploy")
    move(player, "p3", "Shift+ArrowUp", "Shift+ArrowUp", "e")
    laid = layout(player)
    player.page.go_back()
    choose(player, "player", "Carthage")
    choose(player, "player", "Rome")
    player.page.reload()
    player.tap("muster.deploy")
    assert layout(player) == laid

    player.page.go_back()
    player.tap("muster.fewer", name="Velites")
    for _ in range(3):
        player.tap("muster.more", name="Hastati")
    player.page.go_forward()
    assert [card for card in laid if card not in layout(player)] == [laid[0]]
    player.set_up(mapped=False)
    army = units(player, "player")
    assert [unit["name"] for unit in army[:5]] == [*["Hastati"] * 4, "Principes"]
    places = [(unit["at"]["x"], unit["at"]["y"]) for unit in army]
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) > 6


def test_lining_up_again_can_be_undone(visit):
    player = visit()
    player.muster(mapped=True)
    player.tap("muster.deploy")
    ranks = layout(player)
    box = player.card("p2").bounding_box()
    player.drag(player.card("p2"), {"x": box["x"], "y": box["y"] - 80})
    laid = layout(player)
    player.tap("deploy.lineUp")
    assert layout(player) == ranks != laid
    player.tap("common.undo")
    assert layout(player) == laid


def test_forward_does_not_lead_to_a_map_that_the_plan_has_given_up(visit):
    player = visit()
    player.muster(mapped=True)
    player.tap("muster.deploy")
    player.card("p1").wait_for()
    player.page.go_back()
    player.tap("muster.noMap")
    old = player.page.query_selector(".screen")
    player.page.go_forward()
    old.wait_for_element_state("hidden")
    player.set_up(mapped=False)
    assert not any("at" in unit for unit in player.stored()["board"]["units"])


def test_a_smaller_table_in_other_units_keeps_every_card_on_it(visit):
    player = visit("laptop")
    player.muster(mapped=True)
    player.tap("muster.deploy")
    move(player, "p6", *["Shift+ArrowRight"] * 6)
    player.tap("common.back")
    player.page.get_by_label(player.say("muster.width", unit="cm")).fill("80")
    player.tap("muster.inches")
    expect(player.page.get_by_label(player.say("muster.width", unit="in"))).to_have_value("32")
    player.set_up(mapped=True)
    assert player.stored()["board"]["width"] == 32
    assert max(unit["at"]["x"] for unit in units(player, "player")) < 32


@pytest.mark.parametrize("of", ["player", "ai"])
def test_an_army_of_no_points_does_not_start_under_the_half_points_victory(visit, of):
    player = visit()
    player.muster(mapped=False)
    import_for(player, of, "Mob.csv", WORTHLESS)
    player.tap("settings.title")
    player.sheet.locator("[value=half_points]").check()
    player.tap("common.save")
    player.tap("muster.setUp")
    expect(notice(player)).to_contain_text(player.say("muster.noPoints", name="Mob"))
    player.tap("settings.title")
    player.sheet.locator("[value=half_points]").uncheck()
    player.tap("common.save")
    player.set_up(mapped=False)
    assert {unit["name"] for unit in units(player, of)} == {"Levies"}


def test_the_set_ups_dice_outlast_a_reload_back_and_escape(visit):
    player = visit()
    player.muster(mapped=False, own=True)
    player.tap("muster.setUp")
    player.tap(face(player, 2))
    expect_rolled(player, 2)
    player.page.reload()
    expect_rolled(player, 2)
    player.tap(face(player, 1))
    expect_rolled(player, 2, 1)
    for leave in (player.page.go_back, lambda: player.page.keyboard.press("Escape")):
        leave()
        sheet_closed(player)
        player.tap("muster.setUp")
        expect_rolled(player, 2, 1)

    player.tap(face(player, 6))
    player.tap("dice.start")
    player.settle()
    go(player, "#muster")
    player.tap("muster.setUp")
    face(player, 1).wait_for()
    expect_rolled(player)


def test_a_double_tap_answers_one_question(visit):
    player = visit()
    player.muster(mapped=False, own=True)
    player.tap("muster.setUp")
    player.pause_before(face(player, 6))
    box = face(player, 6).bounding_box()
    for pause in (200, 700):
        player.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        player.page.wait_for_timeout(pause)
    expect_rolled(player, 6)


def test_any_one_die_is_corrected_and_a_reroll_that_is_no_longer_due_is_dropped(visit):
    player = visit()
    player.muster(mapped=False, own=True)
    import_for(player, "ai", "Persia.csv", PERSIA)
    player.tap("muster.setUp")
    # A 6 asks for a General among the shooters, and these have none.
    for number in (3, 6, 1, 2):
        player.tap(face(player, number))
    expect_rolled(player, 3, 6, 1, 2)
    for index, number, rolls in ((1, 5, (3, 5, 2)), (2, 6, (3, 5, 6))):
        player.tap(player.sheet.locator(".rolled button").nth(index))
        player.tap(face(player, number))
        expect_rolled(player, *rolls)
    with player.page.expect_request("**/sessions/setup*") as sent:
        player.tap("dice.start")
    player.settle()
    rolls = {"line": [3], "general": [5], "first_player": [6]}
    assert sent.value.post_data_json["table"] == {"ask": ["rolls", "cards"], "rolls": rolls}
    assert [unit["name"] for unit in units(player, "ai") if unit["general"]] == ["Chariots"]


def test_a_refused_set_up_is_explained_in_spanish(visit):
    player = visit(locale="es")
    player.expected_failures.add("422")
    player.muster(mapped=False)
    hired = b"name,kind,hit,wound,defense,armor,life,move,mercenary\nGalos,infantry,3,3,6,6,6,2,x\n"
    import_for(player, "player", "Galos.csv", hired)
    choose(player, "ai", "Galos")
    player.tap("muster.setUp")
    expect(notice(player).locator(".detail")).to_contain_text("mercenari")


@pytest.mark.parametrize("content", [json.dumps({"format": 1}).encode(), MACEDON, b""])
def test_a_wrong_battle_file_is_refused_in_a_players_words(visit, content):
    player = visit(locale="es")
    player.expected_failures |= {"400", "422"}
    player.upload("home.import", "foto.json", content)
    expect(notice(player)).to_have_text(player.say("home.notABattle", name="foto.json"))


def test_a_battle_takes_the_typed_name_and_a_blank_one_the_armies(visit):
    player = visit()
    player.muster(mapped=False)
    player.fill("muster.name", " <i>Cannae ")
    player.page.keyboard.press("Enter")
    player.page.reload()
    player.set_up(mapped=False)
    assert player.stored()["name"] == "<i>Cannae"
    go(player, "#muster")
    expect(player.page.get_by_label(player.say("muster.name"))).to_have_value("")
    player.fill("muster.name", "   ")
    player.set_up(mapped=False)
    assert player.stored()["name"] == "Republican Rome against Carthage"


def test_the_list_gives_names_and_results_and_a_battle_taken_off_it_comes_back(visit):
    player = visit()
    store(player, {"onus-solo.battles": past_battles(4)})
    player.page.reload()
    rows = player.page.locator(".recent")
    expect(rows.locator("strong")).to_contain_text(["Cannae", "Aníbal", "Zama", "Unnamed battle"])
    standings = ["AI turn 3", "You won", "The AI won", "AI turn 6"]
    expect(rows.locator(".standing")).to_have_text(standings)
    expect(rows).to_contain_text(["Points: you 340, the AI 125"] * 3 + ["Units: you 5, the AI 4"])
    before = rows.all_text_contents()
    player.tap("home.remove", name="Zama")
    expect(rows).to_have_text(before[:2] + before[3:])
    player.tap("common.undo")
    player.page.reload()
    expect(rows).to_have_text(before)


def test_a_thirteenth_battle_drops_none_and_a_long_list_can_be_searched(visit):
    player = visit()
    store(player, {"onus-solo.battles": past_battles(12)})
    player.page.reload()
    player.demo()
    go(player, "#")
    rows = player.page.locator(".recent")
    expect(rows).to_have_count(5)
    player.tap("home.all", count=13)
    expect(rows).to_have_count(13)
    expect(rows.last).to_contain_text("Skirmish 11")
    player.fill("home.find", "ANIBAL")
    expect(rows).to_contain_text(["Trasimeno"])
    expect(rows).to_have_count(1)
