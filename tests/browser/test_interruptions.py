"""Nothing is lost and nothing is played twice, whatever happens to the tab or the network."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import first_answer
from tests.browser.tour import clash
from tests.support.server import running_server

SIZES = pytest.mark.parametrize("size", ["phone", "laptop"])


def drop_reply(route):
    """The server does the work, and the page never hears of it."""
    assert route.fetch().ok
    route.abort("connectionreset")


def stop_following(player):
    """The tab's look-outs learn nothing, as when two people tap at the same moment."""
    player.page.route(player.session, lambda route: route.fulfill(status=304))


@SIZES
def test_a_dropped_reply_plays_one_turn(visit, size):
    player = visit(size)
    player.expected_failures.add("net::ERR_CONNECTION_RESET")
    player.demo()
    player.page.route("**/turn", drop_reply, times=2)
    player.play_turn()
    expect(player.page.locator("h1")).to_have_text("AI turn 1")
    assert [step["kind"] for step in player.stored("/history")["steps"]] == ["start", "turn"]


def test_taps_made_with_no_connection_outlive_a_reload(visit):
    player = visit()
    player.expected_failures.add("net::ERR_CONNECTION_RESET")
    player.join(clash())
    player.page.route("**/units/*", drop_reply)
    player.tap(player.card("p3"))
    player.wound("Principes")
    player.wound("Principes")
    player.tap("battle.play")
    expect(player.page.locator(".notice")).to_have_text(player.say("connection.lost"))
    expect(player.card("p3")).to_contain_text("4/6")

    player.page.goto("about:blank")
    player.page.unroute("**/units/*")
    player.page.go_back()
    expect(player.page.locator("h1")).to_have_text("AI turn 4")
    kinds = [step["kind"] for step in player.stored("/history")["steps"]]
    assert kinds == ["start", "unit", "unit", "turn"]
    assert player.unit("p3")["wounds"] == 2


def remove_elsewhere(player, units):
    for unit in units:
        assert player.context.request.delete(f"{player.session}/units/{unit}").ok
    player.page.evaluate("dispatchEvent(new Event('storage'))")


def test_a_turn_is_still_shown_after_another_client_removes_its_units(visit):
    player = visit("laptop")
    player.join(clash())
    player.play_turn()
    turn = player.stored()["decisions"][0]["turn"]
    charge = turn["charges"][0]
    player.tap(player.card(charge["unit"]))
    remove_elsewhere(player, {charge["unit"], charge["target"], turn["shots"][0]["target"]})
    expect(player.card(charge["unit"])).to_have_count(0)
    for order in turn["activations"]:
        player.tap("step.next")
        expect(player.page.locator(".steps")).to_contain_text(order["text"])
    player.show("combat")
    expect(player.page.locator(".pane.combat")).to_contain_text(turn["shots"][0]["text"])
    assert player.errors == []


def test_a_battle_goes_on_after_another_client_moves_fights_and_resolves(visit):
    def elsewhere(route, **body):
        reply = player.context.request.post(f"{player.session}/{route}", data=body)
        assert reply.ok
        player.page.evaluate("dispatchEvent(new Event('storage'))")
        return reply.json()

    player = visit("laptop")
    player.join(clash())
    elsewhere("move", move={"unit": "p6", "charge": "a6"})
    elsewhere("fight", combat={"unit": "a6", "enemy": "p6", "role": "defender"})
    cavalry = player.unit("p6")
    assert 0 < cavalry["wounds"] < cavalry["life"]
    expect(player.card("p6")).to_contain_text(f"{cavalry['life'] - cavalry['wounds']}/")
    turn = elsewhere("turn", resolve=True)
    expect(player.page.locator("h1")).to_have_text("AI turn 4")
    player.tap("step.next")
    expect(player.page.locator(".steps")).to_contain_text(turn["activations"][0]["text"])
    player.play_turn()
    expect(player.page.locator("h1")).to_have_text("AI turn 5")


@pytest.mark.parametrize("removed", ["unit", "target"])
def test_a_charge_is_ticked_after_another_client_removes_a_unit_of_it(visit, removed):
    player = visit("laptop")
    player.join(clash(mapped=False))
    player.play_turn()
    entries = player.stored()["decisions"][0]["briefing"]["briefing"]
    index, entry = next((n, e) for n, e in enumerate(entries) if e["action"] == "charge")
    remove_elsewhere(player, [entry["unit"] if removed == "unit" else entry["targets"][0]])
    expect(player.page.locator(".pane.armies .unit")).to_have_count(11)
    item = player.page.locator("li.entry").nth(index)
    player.tap(item.locator(".targets button").first)
    expect(item.get_by_role("checkbox")).to_be_checked()
    player.settle()
    assert (player.errors, player.stored()["revision"]) == ([], 3)


def test_a_double_tap_plays_one_turn(visit):
    player = visit("laptop")
    player.demo()
    player.control("battle.play").dblclick(delay=50)
    player.settle()
    assert player.stored()["turn"] == 2


@SIZES
def test_two_tabs_follow_each_other_and_never_play_a_turn_twice(visit, size):
    first = visit(size)
    first.demo()
    second = visit(size, beside=first)
    second.expected_failures.add("412")
    second.settle()
    first.play_turn()
    expect(second.page.locator("h1")).to_have_text("AI turn 1")

    stop_following(second)
    first.play_turn()
    with second.page.expect_response(lambda response: response.status == 412):
        second.tap("battle.play")
    second.page.unroute(second.session)
    expect(second.page.locator(".notice")).to_contain_text(second.say("problem.412"))
    expect(second.page.locator("h1")).to_have_text("AI turn 2")
    assert first.stored()["turn"] == 3


def test_a_second_device_keeps_its_change_unless_the_first_changed_the_same_thing(visit, client):
    player = visit()
    player.expected_failures.add("412")
    player.join(clash())
    player.show("armies")

    def the_other_device_is_quicker(route):
        wounds = player.unit("p3")["wounds"] + 2
        client.patch(f"{player.session}/units/p3", json={"wounds": wounds}).raise_for_status()
        route.continue_()

    for name in ("Triarii", "Principes"):
        player.page.route("**/units/*", the_other_device_is_quicker, times=1)
        player.wound(name)
        player.settle()
    assert (player.unit("p4")["wounds"], player.unit("p3")["wounds"]) == (1, 4)
    expect(player.page.locator(".notice")).to_contain_text(player.say("problem.412"))


def test_answers_outlive_a_reload_and_can_be_taken_back(visit):
    player = visit()
    player.muster(mapped=False, own=True)
    player.set_up(mapped=False)
    player.tap("battle.play")
    for name in ("Probe", "Probe", "Skirmish"):
        player.tap(player.sheet.get_by_role("button", name=name))
    expect(player.page.locator(".answers.order")).to_have_count(0)
    player.page.reload()
    expect(player.sheet).to_contain_text("The AI plays Probe and Probe.")

    player.tap("question.back")
    for name in ("Scouts", "Full Mobilization", "Probe"):
        player.tap(player.sheet.get_by_role("button", name=name))
    player.answer_all(first_answer)
    orders = player.stored()["decisions"][0]["briefing"]["orders"]
    assert [order["order"] for order in orders] == ["full_mobilization", "probe"]

    player.tap("battle.play")
    player.tap("common.close")
    player.settle()
    assert player.stored()["turn"] == 2


def test_the_page_asks_for_a_key_until_it_has_the_right_one(visit):
    with running_server(ONUS_API_KEYS="open-sesame-0123456789") as guarded:
        player = visit(url=guarded.url)
        player.expected_failures.add("401")
        player.tap("home.demo")
        for key, said in (("barley", "key.wanted"), ("open-sesame-0123456789", "key.refused")):
            expect(player.sheet).to_contain_text(player.say(said))
            player.fill("key.label", key)
            player.tap("key.use")
        player.settle()
        player.page.reload()
        player.play_turn()
        expect(player.page.locator("h1")).to_have_text("AI turn 1")
        player.page.close()


def test_the_page_says_so_where_sessions_are_off(visit):
    with running_server(ONUS_SESSIONS="off") as stateless:
        player = visit(url=stateless.url)
        expect(player.page.get_by_role("alert")).to_have_text(player.say("problem.sessions-off"))
        expect(player.control("home.demo")).to_have_count(0)


def test_a_battle_that_is_gone_says_so(visit, client):
    player = visit()
    player.expected_failures.add("404")
    player.demo()
    client.delete(player.session).raise_for_status()
    player.page.reload()
    expect(player.page.get_by_role("alert")).to_have_text(player.say("problem.unknown-session"))
    player.tap("common.back")
    expect(player.control("home.demo")).to_be_visible()
    expect(player.page.locator(".recent")).to_have_count(0)
