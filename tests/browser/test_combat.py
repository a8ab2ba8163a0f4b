"""The list of combats: rolled in one tap or marked by hand, and holding still."""

from playwright.sync_api import expect

from tests.browser.tables import BOW, battle, double_tap, fighting, go_offline, rows, unit


def two_melees(visit, **more):
    player = visit()
    army = unit("Spearmen", "a1", **fighting("p1")), unit("Levy", "a2", **fighting("p2"))
    enemies = unit("Hastati", "p1"), unit("Triarii", "p2"), unit("Archers", "p3", **BOW)
    player.join(battle(*army, *enemies, **more))
    player.play_turn()
    return player


def test_nothing_moves_under_the_finger_as_a_unit_is_wounded_and_dies(visit):
    player = two_melees(visit)
    order = [row["combat"]["enemy"] for row in player.guide["combats"]]
    plus = rows(player).nth(1).locator(".player .stepper button").last
    plus.scroll_into_view_if_needed()
    box = plus.bounding_box()
    for _ in range(8):
        player.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        player.settle()
        assert plus.bounding_box() == box
    wounds = {each["id"]: each["wounds"] for each in player.stored()["board"]["units"]}
    assert {name: count for name, count in wounds.items() if count} == {order[1]: 6}
    player.page.reload()
    assert [row["combat"]["enemy"] for row in player.guide["combats"]] == order
    expect(rows(player).nth(1)).to_contain_text("is off the table")


def test_a_fight_shows_its_dice_and_is_rolled_once_in_one_tap(visit):
    player = two_melees(visit)
    first = rows(player).first
    expect(first).to_contain_text("Dice 4 · hit 3+ · wound 2+")
    double_tap(player, player.control("combat.roll", first))
    player.settle()
    (fight,) = [
        step["act"]["fight"] for step in player.stored("/history")["steps"] if "act" in step
    ]
    for strike in fight["strikes"]:
        expect(first).to_contain_text(strike["text"])
        assert player.unit(strike["target"])["wounds"] == strike["wounds"]

    player.tap("combat.byHand", rows(player).nth(1))
    expect(player.page.locator(".tab .count")).to_have_count(0)
    player.tap("battle.undo")
    expect(player.page.locator(".tab .count")).to_have_text("1")


def test_each_event_is_with_its_combat_and_a_shot_has_one_too(visit):
    player = two_melees(visit)
    player.end_turn()
    expect(player.page.locator("h1")).to_have_text("Your turn")
    player.tap(player.page.locator(".combat").get_by_role("button", name="Record a charge"))
    player.page.keyboard.press("Escape")
    reserve = unit("Reserve", "a3")
    assert player.api.post(f"{player.session}/units", data=reserve).ok
    player.tap(player.page.locator(".combat").get_by_role("button", name="Record a shot"))
    for name in ("Archers", "Reserve", "Long range"):
        player.tap(player.sheet.get_by_role("button", name=name))
    shot = rows(player).filter(has_text="Archers shooting at Reserve")
    player.tap("combat.event", shot)
    player.settle()
    drawn = player.stored()["decisions"][-1]
    assert (drawn["combat"]["role"], drawn["combat"]["kind"]) == ("defender", "shooting")
    expect(shot).to_contain_text(drawn["event"]["event"]["text"])
    expect(player.page.locator(".event")).to_have_count(1)


def test_with_a_real_deck_the_event_is_asked_for_in_its_row(visit):
    player = two_melees(visit, ask=["cards"])
    second = rows(player).nth(1)
    player.tap("combat.roll", second)
    expect(second.locator(".due")).to_contain_text("Can the AI use its event")
    player.answer_all()
    assert [row["status"] for row in player.guide["combats"]] == ["open", "rolled"]


def test_the_players_charge_takes_four_taps_and_is_fought_as_the_attacker(visit):
    player = visit()
    player.join(battle(unit("Spearmen", "a1"), unit("Hastati", "p1"), to_play="player"))
    player.tap(player.control("attack.charge").first)
    for name in ("Hastati", "Spearmen", "Flank"):
        player.tap(player.sheet.get_by_role("button", name=name))
    player.settle()
    assert player.taps == 4
    assert player.unit("p1")["engaged_with"] == [{"unit": "a1", "side": "flank"}]
    expect(rows(player)).to_contain_text("Hastati against Spearmen")


def test_the_score_and_the_winner_are_shown_here_and_in_the_list_of_battles(visit):
    player = visit()
    units = unit("Spearmen", "a1", wounds=5), unit("Hastati", "p1")
    player.join(battle(*units, name="Zama"))
    player.show("armies")
    player.wound("Spearmen")
    expect(player.page.locator("h1")).to_have_text("You win")
    expect(player.page.locator(".score")).to_have_text("Points won: you 100, the AI 0")
    expect(player.page.locator(".outcome")).to_contain_text("the AI has no unit left")
    player.tap("menu.title")
    player.tap("menu.home")
    expect(player.page.locator(".recent")).to_contain_text("Zama")
    expect(player.page.locator(".recent")).to_contain_text("You won")


def test_with_no_network_each_combat_can_still_be_marked(visit):
    player = two_melees(visit)
    go_offline(player)
    for row in rows(player).all():
        player.tap("combat.byHand", row)
        expect(player.control("combat.byHand", row)).to_have_attribute("aria-pressed", "true")
    player.context.set_offline(False)
    player.settle()
    assert [row["status"] for row in player.guide["combats"]] == ["marked", "marked"]
