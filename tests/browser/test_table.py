"""Setting out a table: its terrain, its objectives, and its units' arrivals and orders."""

import pytest
from playwright.sync_api import expect

from tests.browser.planning import notice, sheet_closed
from tests.browser.scenarios import crossing, open_file, outline, save, sketch, slide, start, touch


def corners(feature, per_ud=5):
    return [
        pytest.approx((at["x"] / per_ud, at["y"] / per_ud), abs=0.15) for at in feature["outline"]
    ]


def test_terrain_is_drawn_moved_and_reshaped_by_touch_and_outlasts_a_reload(visit):
    player = visit()
    player.muster(mapped=True)
    player.tap("muster.ground")
    sketch(player, "wood", (4, 8), (12, 14), (12, 8), (4, 14))
    player.tap("table.finish")
    expect(notice(player)).to_contain_text(player.say("table.crossedSketch"))
    player.page.reload()
    expect(player.page.locator(".crossed")).to_have_count(2)
    slide(player, (12, 14), (8, 6))
    touch(player, (4, 8))  # the first corner closes it
    area = player.page.locator(".feature .area")
    drawn = area.get_attribute("points")

    slide(player, (8, 6), (2, 12))
    expect(notice(player)).to_contain_text(player.say("table.crossed"))
    expect(area).to_have_attribute("points", drawn)
    player.tap("common.dismiss")
    slide(player, (7, 9), (10, 9))  # the whole
    slide(player, (11, 11), (14, 14))  # a new corner, from the middle of an edge
    touch(player, (11, 6))
    player.tap("table.removeCorner")
    player.tap("table.properties")
    player.fill("profile.name", "The marsh")
    player.sheet.get_by_label(player.say("profile.kind")).select_option("rough")
    player.sheet.get_by_label(player.say("kind.cavalry")).check()
    save(player)

    player.tap("table.addObjective")
    slide(player, (12, 9), (18, 5))
    slide(player, (20, 5), (22, 5))
    player.tap("table.addObjective")
    player.tap("table.remove")
    player.page.reload()
    player.tap("muster.setUp")
    player.settle()
    board = player.stored()["board"]
    [marsh], [objective] = board["terrain"], board["objectives"]
    assert corners(marsh) == [(7, 8), (15, 8), (14, 14), (7, 14)]
    assert marsh == {
        "id": "t1",
        "kind": "rough",
        "name": "The marsh",
        "closed_to": ["cavalry"],
        "outline": marsh["outline"],
    }
    assert (*objective["at"].values(), objective["radius"]) == pytest.approx((90, 25, 20), abs=1)


def test_a_plan_keeps_orders_with_their_units_and_is_saved_as_a_scenario(visit):
    player = visit("laptop")
    player.muster(mapped=False)
    player.tap("muster.exact")
    player.tap("muster.ground")
    player.tap("schedule.title")
    player.fill("schedule.limit", 8)
    player.tap(player.sheet.locator(".army").first)
    player.fill("standing.arrives", 3)
    for deed in ("hold", "go", "attack"):
        player.tap("standing.add")
        player.sheet.get_by_label(player.say("standing.deed")).last.select_option(deed)
    player.sheet.get_by_label(player.say("standing.untilTurn")).first.fill("4")
    player.sheet.get_by_label("Hastati").check()
    player.tap("common.save")
    player.tap("common.close")
    sheet_closed(player)
    player.tap("common.done")
    player.tap(player.page.locator("section.player .stepper button").nth(1))  # the ids shift
    player.tap("muster.inches")
    player.tap("muster.ground")
    player.tap("scenario.save")
    save(player)
    player.tap("scenario.show")
    expect(player.page.locator("main")).to_contain_text(player.say("scenario.noPlaces"))
    player.tap("dice.start")
    player.settle()

    hold, go, attack = player.unit("a1")["standing_orders"]
    assert (hold, go) == ({"do": "hold", "until": 4}, {"do": "go", "to": {"x": 24, "y": 18}})
    assert [(one, player.unit(one)["name"]) for one in attack["targets"]] == [("p3", "Hastati")]
    assert (player.unit("a1")["arrives"], player.stored()["rules"]["turn_limit"]) == (3, 8)


def test_a_battles_table_is_corrected_by_keyboard_and_warns_of_closed_ground(visit):
    player = visit("laptop")
    open_file(player, crossing())
    start(player, mapped=True)
    player.tap("menu.title")
    player.tap("table.edit")
    player.page.locator("main.deploy").wait_for()
    touch(player, (21, 14.5))
    player.tap("table.remove")
    expect(player.page.locator(".objective")).to_have_count(1)
    expect(notice(player)).to_contain_text(player.say("table.removedOrders", name="Height"))
    player.tap("table.addObjective")
    expect(player.page.locator(".objective")).to_have_count(2)
    player.tap("table.undo")
    expect(player.page.locator(".objective")).to_have_count(1)

    player.card("r1").focus()
    for key in ("p", "Shift+ArrowRight"):  # before the first card comes the last objective
        player.page.keyboard.press(key)
    sketch(player, "water")
    player.tap("table.square")
    player.page.locator(".knob[role=button]").first.focus()
    for _ in range(6):
        player.page.keyboard.press("Shift+ArrowDown")
    for key in ("Tab", "Tab", "Delete"):
        player.page.keyboard.press(key)
    expect(player.page.locator(".cautions")).to_contain_text("Hastati stands in")
    player.tap("common.done")
    player.settle()
    expect(player.page.locator(".pane .warning")).to_contain_text("Hastati stands in")
    expect(notice(player)).to_have_count(0)
    board = player.stored()["board"]
    assert [(each["id"], each["at"]["x"]) for each in board["objectives"]] == [("camp", 85)]
    assert "standing_orders" not in player.unit("c2")  # it was sent to the one that is gone
    assert corners(board["terrain"][-1]) == [(10, 1), (14, 7), (10, 11)]


def test_a_ford_drawn_over_a_river_is_said_to_be_closed_until_its_gap_is_cut(visit):
    player = visit()
    bend = outline((-1, 8), (12, 7), (25, 8), (25, 10), (12, 9), (-1, 10), (-1, 8))
    open_file(player, crossing(terrain=[{"id": "river", "kind": "water", "outline": bend}]))
    player.tap("unit.edit")
    cautions = player.page.locator(".cautions")
    touch(player, (4, 8.6))
    slide(player, (4, 8.6), (4, 10.6))  # though its last corner repeats its first
    sketch(player, "ford", (10, 8.8), (14, 8.8), (14, 10.8), (10, 10.8))
    player.tap("table.finish")
    expect(cautions).to_contain_text("lies on top of")
    expect(player.control("table.cutGap")).to_have_count(0)  # it stops short of the far bank
    slide(player, (14, 10.8), (14, 12.5))
    slide(player, (10, 10.8), (10, 12.5))
    player.tap("table.cutGap")
    expect(cautions).to_be_empty()
    player.tap("common.done")
    start(player, mapped=True)
    river, ford, rest = player.stored()["board"]["terrain"]
    assert ford["closed_to"] == []
    banks = sorted(sorted(at["x"] / 5 for at in each["outline"]) for each in (river, rest))
    assert banks == [pytest.approx(xs, abs=0.15) for xs in ([-1, -1, 10, 10], [14, 14, 25, 25])]
