"""The site: with no network, in two tabs, with no room, and as a newer version arrives."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.planning import go
from tests.browser.player import PHONE
from tests.browser.site import SitePlayer
from tests.browser.tables import battle, is_up_to_date, unit
from tests.browser.tour import clash
from tests.compatibility.keep import STORED
from tests.compatibility.parts import is_part_of
from tests.support.programs import program
from tests.support.site import StaticHost
from tooling.site import list_files

MOST_TURNS = 30
ROOM = 1_000_000
# Chromium remembers how much room there was, until a write asks for more than that.
OVERFILL = """(size) => new Promise((refused) => {
  const noise = new Float64Array(size).map(Math.random);
  const opening = indexedDB.open("ballast");
  opening.onupgradeneeded = () => opening.result.createObjectStore("all").put(noise, 1);
  opening.onerror = opening.onsuccess = () => refused();
})"""
REFUSE = """() => {
  const allowed = IDBDatabase.prototype.transaction;
  IDBDatabase.prototype.transaction = () => { throw new DOMException("", "SecurityError"); };
  self.allow = () => { IDBDatabase.prototype.transaction = allowed; };
}"""


def skirmish(*, mapped):
    """The AI is bound to win, and soon."""
    units = unit("Spearmen", "a1", melee={"hit": 5, "wound": 5}), unit("Hastati", "p1", life=3)
    for one, y, facing in zip(units, (11, 8), (180, 0), strict=True):
        one |= {"at": {"x": 10, "y": y, "facing": facing}} if mapped else {}
    return battle(*units, ask=[], name="With a map" if mapped else "With none")


def play_to_the_end(player):
    for _ in range(MOST_TURNS):
        player.play_turn()
        if (to_combat := player.control("battle.toCombat")).count():
            player.tap(to_combat)
        while (roll := player.control("combat.roll")).count():
            player.tap(roll.first)
            player.settle()
        if player.page.locator(".outcome").count():
            return
    pytest.fail("the battle never ended")


def test_after_one_visit_whole_battles_are_played_offline_and_a_killed_tab_loses_nothing(
    browser, site, tmp_path
):
    def phone(**options):
        return browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=program("chromium"), locale="en-GB", **PHONE, **options
        )

    with StaticHost(site.folder) as host, phone() as context:
        first = SitePlayer(context, host.url, waits=False)
        expect(first.page.get_by_role("progressbar")).to_be_visible()
        expect(first.control("home.demo")).to_be_visible()
        first.wait_for_the_engine()
        expect(first.site_says("copy.made")).to_be_visible()
        tools = context.new_cdp_session(first.page)
        assert tools.send("Page.getAppManifest")["errors"] == []

    with phone(offline=True) as context:
        player = SitePlayer(context, host.url)
        for mapped in (True, False):
            player.join(skirmish(mapped=mapped))
            play_to_the_end(player)
            assert player.stored()["outcome"]["winner"] == "ai"
        player.tap("menu.title")
        player.tap("menu.home")
        player.demo()
        player.show("armies")
        player.wound("Hastati")
        player.settle()
        address = player.page.url
        # The taps that wait in the page must not be what saves it.
        player.page.evaluate("localStorage.clear()")
        with pytest.raises(Exception, match=r"crashed|ERR_ABORTED|closed"):
            player.page.goto("chrome://kill")

    with phone(offline=True) as context:
        again = SitePlayer(context, address)
        assert again.unit("p2")["wounds"] == 1
    assert first.errors == player.errors == again.errors == []


def test_two_tabs_see_each_others_taps_and_only_one_of_two_rival_writes_is_made(visit_site):
    first = visit_site()
    first.demo()
    second = visit_site(beside=first)
    for player in (first, second, first):
        player.page.bring_to_front()
        player.show("armies")
        player.wound("Hastati")
        player.settle()
    for player in (first, second):
        is_up_to_date(player)
    assert second.unit("p2")["wounds"] == 3

    race = """([path, tag, at]) => void (window.raced = import("./companion/api/host.js").then(
      async ({ host }) => {
        await new Promise((start) => setTimeout(start, at - Date.now()));
        const headers = { "If-Match": tag, "Content-Type": "application/json" };
        return (await host.fetch(path, { method: "POST", headers, body: "{}" })).status;
      }))"""
    tag, at = first.api.get(first.session).headers["etag"], first.page.evaluate("Date.now() + 500")
    for player in (first, second):
        player.page.evaluate(race, [f"{first.session}/turn", tag, at])
    assert sorted(player.page.evaluate("raced") for player in (first, second)) == [200, 412]
    assert first.stored()["turn"] == 2


def test_refused_or_full_storage_is_said_plainly_and_the_file_is_offered(visit_site):
    player = visit_site()
    expect(player.site_says("copy.made")).to_be_visible()
    tools = player.context.new_cdp_session(player.page)
    origin = {"origin": player.page.evaluate("origin")}
    used = tools.send("Storage.getUsageAndQuota", origin)["usage"]
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": used + ROOM})

    [worker] = player.page.workers
    worker.evaluate(REFUSE)
    player.tap("home.demo")
    expect(player.site_says("refused")).to_be_visible()
    expect(player.page.get_by_text(player.say("problem.503"))).to_be_visible()
    worker.evaluate("allow()")
    player.demo()
    expect(player.site_says("refused")).to_have_count(0)

    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    player.page.evaluate(OVERFILL, ROOM)
    player.show("armies")
    player.wound("Hastati")
    expect(player.site_says("full")).to_be_visible()
    with player.page.expect_download() as saved:
        player.tap("menu.export")
    assert json.loads(saved.value.path().read_bytes()) == player.stored("/export")
    assert player.unit("p2").get("wounds", 0) == 0

    tools.send("Storage.overrideQuotaForOrigin", origin)
    player.settle()
    assert player.unit("p2")["wounds"] == 1
    expect(player.site_says("full")).to_have_count(0)


def test_an_update_waits_for_the_player_and_keeps_every_game(visit_site, site, tmp_path):
    folder = shutil.copytree(site.folder, tmp_path / "onus")
    with StaticHost(folder) as host:
        player = visit_site(url=host.url)
        expect(player.site_says("copy.made")).to_be_visible()
        player.demo()
        address = player.page.url
        page = folder / "index.html"
        page.write_bytes(page.read_bytes().replace(b"<html", b"<html data-newer"))
        list_files(folder)
        newer = player.page.locator("html[data-newer]")

        other = visit_site(url=host.url, beside=player)
        other.tap("menu.title")
        other.tap("menu.home")
        other.page.evaluate("navigator.serviceWorker.ready.then(own => void own.update())")
        other.tap(other.site_says("update"))
        expect(other.site_says("otherTabs")).to_be_visible()
        other.page.close()

        player.play_turn()
        expect(newer).to_have_count(0)
        expect(player.site_says("update")).to_have_count(0)
        before = player.stored("/export")
        player.tap("menu.title")
        player.tap("menu.home")
        player.tap(player.site_says("update"))
        expect(newer).to_have_count(1)
        player.page.goto(address)
        assert player.stored("/export") == before
        assert len(player.page.evaluate("caches.keys()")) == 1


def test_a_battle_moves_to_the_site_and_back_in_its_file(visit, visit_site):
    def saved_by(player):
        player.tap("menu.title")
        with player.page.expect_download() as saved:
            player.tap("menu.export")
        player.tap("menu.home")
        return saved.value.path().read_bytes()

    on_server, on_site = visit(), visit_site()
    on_server.join(clash())
    for giver, taker in ((on_server, on_site), (on_site, on_server)):
        giver.play_turn()
        steps, board = giver.stored("/history")["steps"], giver.stored()["board"]
        taker.upload("home.import", "battle.json", saved_by(giver))
        taker.settle()
        assert (taker.stored("/history")["steps"], taker.stored()["board"]) == (steps, board)


def test_the_page_says_that_the_ai_is_thinking_and_stays_alive(visit_site):
    player = visit_site()
    player.demo()
    # A turn that lasts until the page has been used: only a page that is alive can end it.
    hold = """() => {
      const answer = onmessage, held = [];
      onmessage = (event) => held.push(event);
      self.release = () => { onmessage = answer; held.forEach(answer); };
    }"""
    [worker] = player.page.workers
    worker.evaluate(hold)
    player.tap("battle.play")
    expect(player.site_says("thinking")).to_be_visible()
    player.tap("menu.title")
    expect(player.sheet).to_be_visible()
    worker.evaluate("release()")
    player.settle()
    assert player.stored()["turn"] == 2


def test_a_first_visit_that_breaks_off_says_so_and_can_be_tried_again(visit_site, site, tmp_path):
    folder = shutil.copytree(site.folder, tmp_path / "onus")
    service = (folder / "engine/service.bin").rename(tmp_path / "elsewhere")
    with StaticHost(folder) as host:
        player = visit_site(url=host.url)
        expect(player.site_says("notLoaded")).to_be_visible()
        assert any("service.bin" in error for error in player.errors)
        service.rename(folder / "engine/service.bin")
        with player.page.expect_navigation():
            player.tap("common.retry")
        player.errors.clear()
        player.wait_for_the_engine()
        player.demo()


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def test_what_a_release_left_in_the_browser_opens_whole(visit_site, site, folder):
    kept = json.loads((folder / "browser.json").read_bytes())
    stored = kept["stored"] | {"origin": site.url.removesuffix(f"/{site.folder.name}/")}
    player = visit_site(storage_state={"cookies": [], "origins": [stored]})
    player.tap(player.page.locator(".recent"))
    player.settle()
    assert is_part_of(kept["export"], player.stored("/export"))
    player.play_turn()
    go(player, "")
    player.tap("scenarios.title")
    expect(player.page.locator("main")).to_contain_text("Asculum")
    go(player, "")
    player.tap("home.new")
    for name in ("Macedon", "Companions", "Peltasts"):
        expect(player.page.locator("main")).to_contain_text(name)


def test_a_battle_leaves_the_list_only_by_being_deleted(visit_site):
    player = visit_site()
    player.join(battle(unit("Spearmen", "a1"), unit("Hastati", "p1"), name="Zama"))
    session = player.session
    go(player, "")
    player.tap("home.remove", name="Zama")
    assert player.api.get(session).ok
    player.tap("menu.deleteNow")
    expect(player.page.locator(".recent").or_(player.sheet)).to_have_count(0)
    assert player.api.get(session).status == 404
