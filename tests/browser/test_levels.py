"""Choosing how hard a battle is."""

from playwright.sync_api import expect

from tests.browser.planning import units


def level(player, name):
    return player.page.get_by_role("button", name=name, exact=True)


def test_a_battle_on_a_map_is_played_at_master_and_each_order_says_why(visit):
    player = visit("laptop")
    player.muster(mapped=True)
    player.tap(level(player, "Master"))
    expect(player.page.get_by_text(player.say("level.master"))).to_be_visible()
    player.set_up(mapped=True)
    assert player.stored()["rules"]["level"] == "master"
    player.play_turn()
    stance = player.page.locator(".played", has_text="chosen by looking ahead")
    player.tap("why.button", stance)
    expect(player.sheet).to_contain_text("Choosing the stance")
    expect(player.sheet).to_contain_text("The stance die")


def test_with_no_map_the_ai_gets_more_points_instead(visit):
    player = visit()
    player.muster(mapped=True)
    player.tap(level(player, "Hard"))
    player.tap("muster.noMap")
    expect(level(player, "Hard")).to_have_count(0)
    expect(level(player, "Booklet")).to_have_attribute("aria-pressed", "true")
    player.tap(level(player, "150%"))
    player.set_up(mapped=False)
    ours, theirs = (sum(unit["points"] for unit in units(player, of)) for of in ("ai", "player"))
    assert (player.stored()["rules"]["level"], ours >= 1.5 * theirs) == ("booklet", True)
