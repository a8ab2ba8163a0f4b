"""Nothing is lost and nothing is played twice, whatever happens to the tab or the network."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.tables import (
    double_tap,
    drop_reply,
    duel,
    go_offline,
    is_up_to_date,
    notices,
    rows,
    second_device,
)
from tests.browser.tour import clash
from tests.support.server import running_server

KEY = "open-sesame-0123456789"
RESET = "net::ERR_CONNECTION_RESET"


def kinds(player):
    return [step["kind"] for step in player.stored("/history")["steps"]]


def armies(visit, request=None):
    player = visit()
    player.expected_failures.add("412")
    player.join(request or clash())
    player.show("armies")
    return player


def open_card(player, name):
    player.tap(player.page.locator(".armies .plain", has_text=name))
    player.tap("unit.edit")


def test_a_dropped_reply_plays_one_turn(visit):
    player = visit()
    player.expected_failures.add(RESET)
    player.demo()
    player.page.route("**/guide?*", drop_reply, times=2)
    player.play_turn()
    assert kinds(player) == ["start", "turn"]


def test_taps_made_with_no_connection_outlive_a_reload(visit):
    player = visit()
    player.expected_failures.add(RESET)
    player.join(clash())
    player.page.route("**/wounds?*", drop_reply)
    player.tap(player.card("p3"))
    player.wound("Principes")
    player.wound("Principes")
    player.tap("battle.play")
    expect(notices(player)).to_have_text(player.say("connection.lost"))
    expect(player.card("p3")).to_contain_text("4/6")

    player.page.goto("about:blank")
    player.page.unroute("**/wounds?*")
    player.page.go_back()
    player.settle()
    assert kinds(player) == ["start", "unit", "unit", "turn"]
    assert player.unit("p3")["wounds"] == 2


def test_a_turn_is_still_shown_after_another_client_removes_its_units(visit):
    player = visit("laptop")
    player.join(clash())
    player.play_turn()
    turn = player.stored()["decisions"][0]["turn"]
    charge = turn["charges"][0]
    player.tap(player.card(charge["unit"]))
    expect(player.page.locator(".selection")).to_be_visible()
    player.expected_failures.add("422")  # the selected unit's options, asked for as it goes
    for unit in {charge["unit"], charge["target"], turn["shots"][0]["target"]}:
        assert player.api.delete(f"{player.session}/units/{unit}").ok
    is_up_to_date(player)
    for order in turn["activations"]:
        player.tap("step.next")
        expect(player.page.locator(".steps")).to_contain_text(order["text"])
    player.show("combat")
    expect(rows(player)).to_have_count(len(turn["melees"]) - 1)


def test_a_battle_goes_on_after_another_client_moves_fights_and_resolves(visit):
    def elsewhere(route, **body):
        reply = player.api.post(f"{player.session}/{route}", data=body)
        assert reply.ok
        return reply.json()

    player = visit("laptop")
    player.join(clash())
    elsewhere("move", move={"unit": "p6", "charge": "a6"})
    elsewhere("fight", combat={"unit": "a6", "enemy": "p6", "role": "defender"})
    cavalry = player.unit("p6")
    assert 0 < cavalry["wounds"] < cavalry["life"]
    expect(player.card("p6")).to_contain_text(f"{cavalry['life'] - cavalry['wounds']}/")
    turn = elsewhere("turn", resolve=True)
    is_up_to_date(player)
    player.tap("step.next")
    expect(player.page.locator(".steps")).to_contain_text(turn["activations"][0]["text"])
    player.play_turn()
    assert player.stored()["turn"] == 6


def test_a_double_tap_or_a_held_key_plays_one_turn(visit):
    player = visit("laptop")
    player.demo()
    double_tap(player, player.control("battle.play"))
    player.settle()
    assert player.stored()["turn"] == 2

    player.end_turn()
    player.pause_before(player.control("battle.play"))
    player.control("battle.play").focus()
    for _ in range(8):
        player.page.keyboard.down("Enter")
        player.page.wait_for_timeout(150)
    player.settle()
    assert player.stored()["turn"] == 3


def test_a_device_that_is_behind_never_plays_a_turn_twice(visit):
    first = visit()
    first.demo()
    second = second_device(visit, first)
    second.expected_failures.add("412")
    go_offline(second)
    first.play_turn()
    second.tap("battle.play")
    second.context.set_offline(False)
    expect(notices(second)).to_contain_text("Not recorded: playing the AI's turn.")
    is_up_to_date(second)
    assert first.stored()["turn"] == 2


def test_with_no_stream_a_change_is_found_by_asking(visit, client):
    player = visit()
    player.expected_failures.add("502")
    player.page.route("**/changes", lambda route: route.fulfill(status=502))
    player.join(clash())
    client.patch(f"{player.session}/units/p3", json={"wounds": 2}).raise_for_status()
    expect(player.card("p3")).to_contain_text("4/6")


def test_a_form_sends_only_what_it_changed(visit, client):
    player = armies(visit)
    open_card(player, "Principes")
    player.fill("profile.armor", 9)
    client.patch(f"{player.session}/units/p3", json={"melee": {"hit": 9}}).raise_for_status()
    is_up_to_date(player)
    player.tap("common.save")
    player.tap("common.close")

    player.tap("menu.title")
    player.tap("settings.title")
    player.sheet.locator("[name=section]").fill("0.5")
    client.patch(f"{player.session}/rules", json={"logic": False}).raise_for_status()
    is_up_to_date(player)
    player.tap("common.save")
    player.settle()
    rules, unit = player.stored()["rules"], player.unit("p3")
    assert (unit["armor"], unit["melee"]["hit"]) == (9, 9)
    assert (rules["section"], rules["logic"]) == (0.5, False)


def test_a_form_that_would_erase_anothers_change_says_so_and_may_insist(visit, client):
    player = armies(visit)
    open_card(player, "Principes")
    player.fill("profile.armor", 9)
    client.patch(f"{player.session}/units/p3", json={"armor": 2}).raise_for_status()
    is_up_to_date(player)
    player.tap("common.save")
    player.tap("common.close")
    expect(notices(player)).to_contain_text("Not recorded: your change to Principes.")
    assert player.unit("p3")["armor"] == 2
    player.page.reload()
    player.tap("tap.insist")
    player.settle()
    assert player.unit("p3")["armor"] == 9


def test_a_drag_does_not_erase_a_move_made_meanwhile(visit, client):
    player = visit("laptop")
    player.expected_failures.add("412")
    player.join(clash())
    at = player.unit("p4")["at"]
    start, end = player.pixel(at["x"], at["y"]), player.pixel(at["x"], at["y"] - 0.6)
    player.page.mouse.move(start["x"], start["y"])
    player.page.mouse.down()
    player.page.mouse.move(end["x"], end["y"], steps=3)
    client.patch(f"{player.session}/units/p4", json={"at": {"x": 2}}).raise_for_status()
    is_up_to_date(player)
    player.page.mouse.up()
    expect(notices(player)).to_contain_text("Not recorded: your change to Triarii.")
    assert player.unit("p4")["at"] == at | {"x": 2}


def test_wounds_from_two_devices_add_up_and_one_too_many_is_named(visit):
    first = armies(visit)
    second = second_device(visit, first)
    second.show("armies")
    go_offline(first)
    for name in ("Principes", "Principes", "Velites", "Velites"):
        first.wound(name)
        second.wound(name)
    second.settle()
    first.context.set_offline(False)
    first.settle()
    assert (first.unit("p3")["wounds"], first.unit("p1")["wounds"]) == (4, 4)
    expect(notices(first)).to_contain_text("Velites has 4 of 4 wounds")
    is_up_to_date(second)


def test_a_file_saved_on_reconnecting_has_the_taps_made_offline(visit):
    player = armies(visit)
    go_offline(player)
    for _ in range(3):
        player.wound("Principes")
    player.tap("menu.title")
    with player.page.expect_download() as saved:
        player.tap("menu.export")
        player.context.set_offline(False)
    units = json.loads(saved.value.path().read_bytes())["board"]["units"]
    assert [unit["wounds"] for unit in units if unit["id"] == "p3"] == [3]


def test_combat_has_a_charge_made_as_the_network_dropped(visit):
    player = visit()
    player.join(duel())
    player.tap("battle.play")
    player.answer_all(until="charge")
    go_offline(player)
    player.tap(player.option(":front"))
    expect(notices(player)).to_have_text(player.say("connection.lost"))
    player.context.set_offline(False)
    expect(rows(player)).to_contain_text("Spearmen against Hastati")


def test_a_login_page_that_answers_200_loses_no_tap(visit):
    player = armies(visit)
    login = {"status": 200, "content_type": "text/html", "body": "<h1>Welcome</h1>"}
    player.page.route("**/v1/**", lambda route: route.fulfill(**login))
    player.wound("Principes")
    expect(notices(player)).to_have_text(player.say("connection.lost"))
    player.page.unroute("**/v1/**")
    player.settle()
    assert player.unit("p3")["wounds"] == 1


def test_a_reload_just_after_turning_a_card_keeps_it(visit):
    player = visit()
    player.join(duel(ask=["cards"], state={}))
    player.tap("battle.play")
    player.answer_all(until="hand")
    player.page.route("**/guide?*", lambda route: None, times=1)
    player.tap(player.option("probe"))
    player.page.reload()
    expect(player.page.locator(".answered")).to_contain_text("Probe")


def test_a_slow_server_is_said_to_be_slow_and_the_notice_covers_nothing(visit):
    player = visit()
    player.join(clash())
    player.page.route("**/guide?*", lambda route: None)
    player.tap("battle.play")
    expect(notices(player)).to_have_text(player.say("connection.slow"))
    notice = notices(player).bounding_box()
    pane, dock = (player.page.locator(part).bounding_box() for part in (".panes", ".dock"))
    assert pane["y"] + pane["height"] <= notice["y"] + 1
    assert notice["y"] + notice["height"] <= dock["y"] + 1


def test_the_page_asks_for_a_key_until_it_has_the_right_one_and_keeps_the_taps(visit):
    with running_server(ONUS_API_KEYS=KEY) as guarded:
        player = visit(url=guarded.url)
        player.expected_failures.add("401")
        player.tap("home.demo")
        for key, said in (("barley", "key.wanted"), (KEY, "key.refused")):
            expect(player.sheet).to_contain_text(player.say(said))
            player.fill("key.label", key)
            player.tap("key.use")
        player.settle()
        player.page.reload()
        player.show("armies")

        player.page.evaluate("localStorage.removeItem('onus-solo.key')")
        player.wound("Hastati")
        player.sheet.wait_for()
        player.page.keyboard.press("Escape")
        player.tap("key.enter")
        player.fill("key.label", KEY)
        player.tap("key.use")
        player.settle()
        with guarded.client(headers={"X-API-Key": KEY}) as client:
            assert client.get(player.session).json()["revision"] == 2
        player.page.close()


def test_the_page_says_so_where_sessions_are_off(visit):
    with running_server(ONUS_SESSIONS="off") as stateless:
        player = visit(url=stateless.url)
        expect(player.page.get_by_role("alert")).to_have_text(player.say("problem.sessions-off"))
        expect(player.control("home.demo")).to_have_count(0)


@pytest.mark.parametrize("is_open", [True, False], ids=["while open", "before a reload"])
def test_a_battle_deleted_on_another_device_says_so(visit, client, is_open):
    player = visit()
    player.expected_failures.add("404")
    player.demo()
    client.delete(player.session).raise_for_status()
    if not is_open:
        player.page.reload()
    expect(player.page.get_by_role("alert")).to_have_text(player.say("problem.unknown-session"))
    player.tap("common.back")
    expect(player.control("home.demo")).to_be_visible()
    expect(player.page.locator(".recent")).to_have_count(0)
