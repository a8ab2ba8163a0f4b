"""Choosing a scenario and playing it, with a map and without; and its file, coming and going."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.planning import go, notice, sheet_closed, units
from tests.browser.player import far_apart
from tests.browser.scenarios import crossing, named, open_file, outline, save, start, touch
from tests.browser.tables import battle, fighting, rows, unit

MARKUP = "<img src=x onerror=alert(1)>"


def title(player):
    return player.page.locator("h1")


def downloaded(player):
    with player.page.expect_download() as download:
        player.tap("scenario.download")
    return json.loads(download.value.path().read_bytes())


def test_three_turns_of_a_historical_battle_on_a_map(visit, client):
    player = visit()
    listed = client.get("/v1/scenarios").json()
    scenario = listed["scenarios"][0]
    first, second = scenario["armies"]
    player.tap("scenarios.title")
    player.tap(player.page.locator(".army", has_text=scenario["name"]))
    expect(player.page.locator("main")).to_contain_text(scenario["text"])
    expect(player.page.locator("main")).to_contain_text(listed["note"])
    assert downloaded(player) == client.get(f"/v1/scenarios/{scenario['id']}/file").json()
    player.tap(named(player, second["name"]))
    player.tap("muster.inches")
    start(player, mapped=True)

    opened = client.get(f"/v1/scenarios/{scenario['id']}", params={"ai": first["id"]}).json()
    board, last = opened["board"], opened["rules"]["turn_limit"]
    assert {u["id"]: (u["side"], u["at"]["x"]) for u in player.stored()["board"]["units"]} == {
        u["id"]: (u["side"], pytest.approx(2 * u["at"]["x"])) for u in board["units"]
    }
    expect(player.page.locator(".feature")).to_have_count(len(board["terrain"]))
    for _ in range(3):
        player.play_turn()
    player.end_turn()
    player.show("orders")
    player.tap("scenario.about")
    expect(player.page.locator(".account")).to_have_text(scenario["text"])
    expect(player.page.locator("main")).to_contain_text(player.say("scenario.limit", turns=last))
    player.tap("common.back")
    turn = 4 if board["first_player"] == "player" else 3
    expect(title(player)).to_have_text(player.say("battle.yoursOf", turn=turn, last=last))


def test_a_map_tells_of_the_ground_the_arrivals_and_an_ending_on_the_score(visit):
    player = visit()
    open_file(player, crossing())
    start(player, mapped=True)
    strip, pane = player.page.locator(".strip"), player.page.locator(".pane")
    touch(player, (15, 9))
    expect(strip).to_contain_text("FordMoves cost ×2")
    expect(strip).to_contain_text("House rules")
    touch(player, (8, 9))
    expect(strip).to_contain_text("The AufidusWater · No unit may enter")
    touch(player, (21, 14.5))
    expect(strip).to_contain_text("Neither side holds it")
    touch(player, (21, 14.5))
    expect(strip).to_contain_text("HillBlocks sight · High ground")
    expect(player.page.locator(".objective.player")).to_have_text("Camp: 50 pts · You hold it")
    expect(pane.locator(".coming li")).to_have_count(2)
    expect(player.card("r3")).to_have_count(0)

    player.play_turn()
    expect(pane.locator(".arrivals")).to_contain_text("Velites: comes on")
    player.play_turn()
    expect(pane.locator(".arrivals")).to_contain_text("Numidians: comes on")
    expect(player.page.locator(".piece")).to_have_count(6)
    expect(pane).to_contain_text(player.say("stakes.lastTurn"))
    expect(player.page.locator(".objective.ai")).to_contain_text("Height")
    player.play_turn()
    expect(title(player)).to_have_text(player.say("battle.won.ai"))
    expect(player.page.locator(".outcome")).to_contain_text("the AI has 80 points and you have 50")


def test_three_turns_of_a_scenario_at_a_real_table(visit):
    player = visit()
    open_file(player, crossing())
    player.tap(named(player, "Carthage"))
    start(player, mapped=False)
    gauls = player.page.locator(".measures tr", has_text="Gauls").locator("td")
    expect(gauls).to_have_text(["45", "15", "0°"])  # from the other side of the table
    river = player.page.locator(".diagram li", has_text="The Aufidus")
    expect(river.locator(".corners > span")).to_have_count(4)
    expect(river).to_contain_text("(120, 50)")  # where it leaves the table
    player.tap("diagram.toBattle")
    assert [one for one in player.stored()["board"]["units"] if "at" in one] == []
    score = player.page.locator(".score")
    expect(score).to_have_text(player.say("battle.score", player=0, ai=50))  # as deployed
    asked = []

    def table(step):
        asked.append(step["name"])
        return far_apart(step)

    player.play_turn(table)
    assert {"units_in_place", "go"} <= set(asked)
    player.play_turn(table)
    arrivals = player.page.locator(".arrivals")
    expect(arrivals.filter(has_text="Velites")).to_contain_text(
        "80 cm from your left and 85 cm from your edge, facing you"
    )
    expect(arrivals.filter(has_text="Numidians")).to_contain_text("75 cm from your left")
    player.tap("side.player", player.page.locator(".objectives li", has_text="Height"))
    expect(score).to_have_text(player.say("battle.score", player=80, ai=50))
    player.tap("diagram.title")
    expect(gauls).to_have_text(["45", "15", "0°"])
    player.tap("diagram.toBattle")
    player.play_turn(table)
    expect(title(player)).to_have_text(player.say("battle.yoursOf", turn=3, last=3))
    player.show("combat")
    player.tap("battle.end")
    expect(title(player)).to_have_text(player.say("battle.won.player"))
    height = player.page.locator(".objectives li", has_text="Height")
    expect(height).to_be_in_viewport()  # so that a forgotten mark can still be put right
    player.tap("side.ai", height)
    expect(title(player)).to_have_text(player.say("battle.won.ai"))


def test_a_combat_is_marked_as_in_cover_or_uphill(visit):
    player = visit()
    army = unit("Spearmen", "a1"), unit("Hastati", "p1", **fighting("a1"))
    player.join(battle(*army, to_play="player"))
    player.show("combat")
    needs = rows(player).locator(".needs")
    expect(needs).to_contain_text(["hit 3+", "hit 3+"])
    player.tap("footing.title")
    player.tap("footing.more", name="Spearmen")
    player.tap("footing.more", name="Spearmen")
    player.tap(player.control("footing.uphill").last)
    player.tap("common.done")
    expect(needs).to_contain_text(["hit 5+", "hit 4+"])
    expect(rows(player)).to_contain_text("Spearmen: Cover +2Hastati: Uphill")
    player.tap("combat.roll")
    player.settle()
    fought = player.stored("/history")["steps"][-1]["act"]["combat"]
    assert (fought["unit_footing"]["cover"], fought["enemy_footing"]["high_ground"]) == (2, True)


def test_a_combat_on_a_map_names_the_ground_that_changes_its_numbers(visit):
    player = visit()
    scenario = crossing()
    near, far = (army["units"][0] for army in scenario["armies"])
    near["at"], far["at"] = {"x": 2.2, "y": 11, "facing": 0}, {"x": 2.2, "y": 13, "facing": 180}
    open_file(player, scenario)
    start(player, mapped=True)
    player.tap(player.card("r1"))
    player.tap("map.charge", name="Libyans")
    player.tap("battle.toCombat")
    expect(rows(player)).to_contain_text("Cover (house rule): +1 defense for Libyans.")


def test_a_saved_battle_opens_among_the_scenarios_too(visit):
    player = visit()
    player.demo()
    board, saved = player.stored()["board"], player.stored("/export")
    go(player, "#scenarios")
    player.upload("scenarios.open", "battle.json", json.dumps(saved).encode())
    player.settle()
    assert player.stored()["board"] == board


def test_a_set_up_is_saved_shared_and_played_from_the_other_side(visit):
    player = visit()
    player.demo()
    before = player.stored()["board"]
    player.tap("menu.title")
    player.tap("scenario.save")
    player.fill("profile.name", MARKUP)
    player.fill("scenario.far", "Epirus")
    save(player)
    player.tap("scenario.show")
    player.page.locator("main.scenario").wait_for()
    player.page.reload()
    expect(title(player)).to_have_text(MARKUP)

    friend = visit("laptop")
    friend.upload("home.import", "gift.json", json.dumps(downloaded(player)).encode("utf-8-sig"))
    friend.tap(named(friend, "Epirus"))
    start(friend, mapped=True)
    assert friend.stored()["to_play"] == "player"
    mine = [one for one in before["units"] if one["side"] == "ai"]
    for was, now in zip(mine, units(friend, "player"), strict=True):
        assert now["at"]["y"] == pytest.approx(before["depth"] - was["at"]["y"])
        assert now == was | {"side": "player", "at": now["at"]}

    player.tap("army.delete")
    player.tap("army.eraseNow")
    expect(player.page.locator("main")).to_contain_text(player.say("scenarios.none"))


def test_a_bad_file_is_refused_with_its_place_and_is_not_kept(visit):
    player = visit()
    player.expected_failures |= {"400", "422"}
    go(player, "#scenarios")
    bow_tie = {"id": "bog", "kind": "rough", "outline": outline((1, 1), (4, 4), (4, 1), (1, 4))}
    for content, said in [
        (json.dumps(crossing(terrain=[bow_tie])), ["bog", "crosses", "#/terrain/0/outline"]),
        (json.dumps(crossing(terrain=[bow_tie | {"kind": MARKUP}])), ["#/terrain/0/kind"]),
        (json.dumps(crossing(objectives=[])), ["c2", "height", "#/armies/1/units/1/standing"]),
        ('{"name": "Zama",\n "armies": [}', ["line 2"]),
    ]:
        player.upload("scenarios.open", "bad.json", content.encode())
        for words in [player.say("scenario.refused", name="bad.json"), *said]:
            expect(notice(player)).to_contain_text(words)
    expect(player.page.locator("main")).to_contain_text(player.say("scenarios.none"))


def test_a_file_is_the_same_scenario_however_it_was_saved(visit):
    player = visit()
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        open_file(player, crossing(name="Aníbal"), encoding)
        expect(title(player)).to_have_text("Aníbal")
    go(player, "#scenarios")
    expect(player.page.locator(".army", has_text="Aníbal")).to_have_count(1)


def test_a_files_words_stay_text_and_are_in_the_pages_language(visit):
    player = visit(locale="es")
    names = {"The Aufidus": MARKUP, "Camp": MARKUP, "Rome": "Roma", "Triarii": "Triarios"}
    open_file(player, crossing(translations={"es": {"text": MARKUP, "names": names}}))
    expect(player.page.locator(".account")).to_have_text(MARKUP)
    expect(named(player, "Roma")).to_be_visible()
    player.tap("scenario.copy")
    expect(player.page.locator(".labels text", has_text=MARKUP)).to_have_count(2)
    expect(player.card("r2")).to_contain_text("Triarios")
    touch(player, (5, 9))
    player.tap("table.properties")
    expect(player.sheet.locator("h2")).to_have_text(MARKUP)
    player.tap("common.close")
    sheet_closed(player)
    expect(player.page.locator("img")).to_have_count(0)
