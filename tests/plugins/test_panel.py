"""The Foundry module, from its served zip, and the Owlbear extension, on the real SDK."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.player import chromium
from tests.plugins.tabletops import (
    CLASH,
    KEY,
    OPENING,
    WITH_KEY,
    FoundryGm,
    OwlbearGm,
    install_in_foundry,
    stand_ins,
)
from tests.support.programs import program
from tests.support.server import running_server

UNITS = CLASH["board"]["units"]
NAMES = {unit["id"]: unit["name"] for unit in UNITS}
HAS_KEY = f"localStorage['onus-solo/connection'] ??= {json.dumps(json.dumps({'key': KEY}))}"
in_both = pytest.mark.parametrize("tabletop", [FoundryGm, OwlbearGm], ids=lambda gm: gm.name)


@pytest.fixture(scope="module")
def places(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tabletops")
    with (
        stand_ins(folder) as origin,
        running_server(
            ONUS_CORS_ORIGINS=origin, ONUS_API_KEYS=KEY, ONUS_BASE_PATH="/onus"
        ) as service,
    ):
        install_in_foundry(service, folder)
        yield origin, service


@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium")) as opened:
        yield opened


@pytest.fixture
def start(browser, places):
    """Opens the panel on a scene such as 1.0.0 left: fields on the tokens, and a state."""
    gms = []
    with browser.new_context() as context:

        def opened(tabletop, units=UNITS, state=CLASH["state"], before=HAS_KEY):
            context.add_init_script(before)
            gms.append(gm := tabletop(context.new_page(), *places))
            gm.do("layOut", units, state)
            gm.open()
            return gm

        yield opened
    assert [error for gm in gms for error in gm.errors] == []


def assert_shows(gm, answer):
    scene = gm.scene()
    assert scene["state"] == answer["state"]
    for unit in answer["board"]["units"]:
        token = scene["units"][unit["id"]]
        marks = {"wounds": 0, "status": "steady", "no_officer": False, "general": False}
        assert {name: token["fields"].get(name, marks[name]) for name in marks} == {
            name: unit[name] for name in marks
        }
        assert token["at"] == pytest.approx(unit["at"], abs=0.011)
    assert gm.panel.locator("[role=log] p").first.text_content() == answer["summary"].strip()


def sent_units(request):
    return {unit["id"]: unit for unit in request["board"]["units"]}


@in_both
def test_five_turns_are_played_and_their_fights_rolled(start, tabletop):
    gm = start(tabletop, OPENING["board"]["units"], {"seed": "five turns"})
    for number in range(1, 6):
        before = gm.scene()
        expect(gm.button(f"Play the AI's turn {number}")).to_be_enabled()
        request, turn = gm.play_turn()
        assert (turn["turn"], turn["warnings"]) == (number, [])
        assert request["state"] == before["state"]
        for name, unit in sent_units(request).items():
            assert unit["at"] == pytest.approx(before["units"][name]["at"], abs=0.001)
        assert_shows(gm, turn)
        if gm.button("Roll").count():
            assert_shows(gm, gm.ask(gm.button("Roll").first, "fight")[1])
    assert any(unit["fields"].get("wounds") for unit in gm.scene()["units"].values())
    # All under the sub-path; and in Foundry, no code from the service.
    asked = {url.removeprefix(gm.service.url) for url in gm.asked if gm.service.url in url}
    code = {path for path in asked if path.startswith(("/onus/plugins/", "/onus/companion/"))}
    assert asked - code == {"/onus/v1/turn", "/onus/v1/fight"}
    assert bool(code) == (tabletop is OwlbearGm)


@in_both
def test_a_newcomer_sets_it_up_and_plays_with_no_code(start, tabletop):
    bare = [{name: unit[name] for name in ("id", "at")} | {"name": "Token"} for unit in UNITS]
    gm = start(tabletop, bare, None, before="")
    gm.button("Give tokens their cards").click()
    gm.sees("alert", "API key")
    gm.set_up({"API key, if it needs one": KEY, "Level": "Hard", "The AI's leadership": 4})
    gm.sees("status", "Saved")

    gm.button("Card").click()
    expect(gm.panel).to_contain_text("numbers are made up")
    gm.do("select", "a4", "a5")
    gm.fill({"From a roster": "Hastati"})
    gm.button("Give this card").click()
    gm.sees("status", "got the card: 2")
    gm.do("select", "p3")
    own = {"Hit": 2, "Wound": 1, "Defense": 5, "Armor": 4, "Life": 0, "Move (UD)": 2.5}
    name = "<b>Mine</b>"
    gm.fill({"Side": "Your army", "Name": name, "Has a ranged attack": False, **own, "Morale": ""})
    gm.button("Give this card").click()
    gm.sees("alert", "Life: `life` must be a whole number from 1 to 100")
    assert gm.fields("p3") is None
    gm.fill({"Life": 9})
    gm.button("Give this card").click()
    gm.sees("status", "got the card: 1")

    gm.set_up({"Language": "Español"})
    gm.sees("status", "Guardado")
    gm.button("Batalla").click()
    request, turn = gm.play_turn()

    with gm.service.client(headers=WITH_KEY) as client:
        hastati = client.get("/v1/rosters").json()["rosters"][0]["pool"][1]
    del hastati["copies"]
    units = sent_units(request)
    assert list(units) == ["a4", "a5", "p3"]
    assert units["a5"].items() >= (hastati | {"name": "Hastati 2", "side": "ai"}).items()
    mine = {"name": name, "melee": {"hit": 2, "wound": 1}, "life": 9, "move": 2.5}
    assert units["p3"].items() >= mine.items()
    assert not {"ranged", "morale"} & units["p3"].keys()
    assert (request["rules"], request["lang"]) == ({"level": "hard"}, "es")
    assert request["board"]["ai_leadership"] == 4
    assert_shows(gm, turn)
    assert gm.panel.locator("b").count() == 0
    assert KEY not in gm.scene()["shared"]
    assert gm.service.url not in gm.scene()["shared"]


@in_both
def test_a_new_card_replaces_the_old_and_keeps_the_wounds(start, tabletop):
    gm = start(tabletop)
    gm.button("Card").click()
    gm.do("select", "p2")
    expect(gm.panel.get_by_label("Has a ranged attack")).to_be_checked()
    gm.fill({"From a roster": "Equites"})
    gm.button("Give this card").click()
    gm.sees("status", "got the card: 1")
    gm.do("select", "p6")
    gm.button("Remove the card").click()
    expect(gm.button("Remove the card")).to_be_hidden()
    gm.button("Battle").click()

    units = sent_units(gm.play_turn()[0])

    assert "p6" not in units
    assert "ranged" not in units["p2"]
    assert [units["p2"][name] for name in ("kind", "side", "wounds")] == ["cavalry", "player", 2]


@in_both
def test_marks_reach_the_ai_and_a_new_battle_clears_them(start, tabletop):
    gm = start(tabletop)
    gm.button("Units").click()
    row = gm.group("Principes")
    row.get_by_label("One wound more").evaluate("(more) => { more.click(); more.click() }")
    expect(row).to_contain_text("Wounds 2/")
    row.get_by_label("Status").select_option("broken")
    row.get_by_label("No officer").click()
    row.get_by_label("General").click()
    row.get_by_role("button", name="Principes").click()
    gm.button("Battle").click()

    units = sent_units(gm.play_turn()[0])

    marks = {"wounds": 2, "status": "broken", "no_officer": True, "general": True}
    assert units["p3"].items() >= marks.items()
    assert [name for name, unit in units.items() if unit.get("general")] == ["a4", "p3"]
    assert gm.scene()["selected"] == ["p3"]

    gm.button("New battle…").click()
    gm.button("Start a new battle").click()
    expect(gm.button("Play the AI's turn 1")).to_be_visible()
    expect(gm.button("Roll")).to_have_count(0)
    scene = gm.scene()
    assert scene["state"] == {}
    assert {(u["fields"]["wounds"], u["fields"]["status"]) for u in scene["units"].values()} == {
        (0, "steady")
    }


@in_both
def test_a_combat_has_one_event_however_it_is_asked_for(start, tabletop):
    gm = start(tabletop)
    turn = gm.play_turn()[1]
    assert gm.button("Roll").count() == len(turn["shots"]) + len(turn["melees"])
    for melee in (turn["melees"][0], turn["melees"][-1]):
        gm.do("select", melee["unit"], melee["target"])
        pair = gm.panel.get_by_label(f"{NAMES[melee['target']]} and {NAMES[melee['unit']]}")
        pair.select_option(label="The AI attacks in melee")
        request, fight = gm.ask(gm.button("Roll the fight"), "fight")
        assert request["combat"].get("event") == melee["event"].get("played")
        assert (request["events"], request["combat"]["after_charge"]) == ("later", True)
        assert_shows(gm, fight)
        expect(gm.panel.locator("[role=log] p").first).to_be_in_viewport()
    assert gm.button("Roll").count() == len(turn["shots"]) + len(turn["melees"]) - 2
    gm.sees("log", turn["summary"].strip())

    gm.do("select", "a2", "p4")
    gm.panel.get_by_label("Triarii and Balearic slingers").select_option(label="I attack in melee")
    gm.ask(gm.button("Roll the fight"), "fight")
    gm.sees("alert", "Those two are not in melee.")

    gm.do("select", "a5", "p5")
    expect(gm.group("Hastati 2")).to_be_visible()
    request, picked = gm.ask(gm.button("Get the AI's event"), "event")
    assert request["combat"].items() >= {"unit": "a5", "enemy": "p5", "role": "defender"}.items()
    gm.sees("log", picked["summary"].strip())
    gm.button("Get the AI's event").click()
    gm.sees("status", picked["event"]["text"])
    request, _ = gm.ask(gm.button("Roll the fight"), "fight")
    assert request["state"] == picked["state"]
    assert (request["combat"].get("event"), request["events"]) == (
        picked["event"].get("played"),
        "later",
    )


@in_both
def test_hidden_tokens_are_left_out_and_flipped_ones_face_the_right_way(start, tabletop):
    gm = start(tabletop, [unit | {"wounds": 99} if unit["id"] == "p5" else unit for unit in UNITS])
    for action, unit in [("hide", "a2"), ("hide", "p5"), ("flip", "a6"), ("flip", "p6")]:
        gm.do(action, unit)

    request, turn = gm.play_turn()

    units = sent_units(request)
    assert "a2" not in units
    assert turn["destroyed"] == ["p5"]
    assert (units["a6"]["at"]["facing"], units["p6"]["at"]["facing"]) == (190, 355)
    assert "a6" in [activation["unit"] for activation in turn["activations"]]
    assert_shows(gm, turn)
    gm.button("Units").click()
    expect(gm.group("Balearic slingers")).to_contain_text("Hidden")


def test_in_foundry_defeated_tokens_count_as_lost(start):
    gm = start(FoundryGm, [unit for unit in UNITS if unit["id"] in ("a1", "p1", "p2")])
    gm.page.evaluate("canvas.scene.tokens.get('p1').statuses.add('dead')")
    gm.page.evaluate("canvas.scene.tokens.get('p2').combatant = { isDefeated: true }")
    gm.do("hide", "p2")

    turn = gm.play_turn()[1]

    assert (turn["destroyed"], turn["outcome"]["winner"]) == (["p1", "p2"], "ai")
    gm.sees("log", "The AI wins")


@in_both
def test_a_second_click_or_a_change_meanwhile_plays_nothing(start, tabletop):
    gm, held = start(tabletop), []
    gm.page.route("**/v1/turn", lambda route: held.append(route))
    with gm.page.expect_request("**/v1/turn"):
        gm.button("Play the AI's turn 4").evaluate("(play) => { play.click(); play.click() }")
    expect(gm.button("The AI is thinking…")).to_be_disabled()
    gm.do("hide", "a1")
    before = gm.scene()
    held[0].continue_()

    gm.sees("alert", "The scene changed")
    gm.wait_for_the_ai()
    assert (gm.scene(), len(held)) == (before, 1)
    gm.do("closeScene")
    expect(gm.panel).to_contain_text("Open a scene")


def test_in_owlbear_a_refused_update_costs_no_turn_and_a_reload_loses_nothing(start):
    gm = start(OwlbearGm)
    gm.page.evaluate("room.refusal = 'Too many updates'")
    gm.play_turn()
    gm.sees("alert", "Too many updates")
    assert gm.scene()["state"] == CLASH["state"]

    gm.page.evaluate("delete room.refusal")
    turn = gm.play_turn()[1]
    gm.set_up({"Battlefield width (UD)": 30, "Level": "Easy"})
    gm.sees("status", "Saved")
    gm.open()
    assert_shows(gm, turn)
    request, _ = gm.ask(gm.button("Roll").first, "fight")
    assert (request["board"]["width"], request["rules"]) == (30, {"level": "easy"})
    assert gm.scene()["shared"].count("another-extension") == len(UNITS)

    gm.page.evaluate("room.role = 'PLAYER'")
    gm.open()
    expect(gm.panel).to_have_text("Only the GM can run the AI.")


def test_in_owlbear_it_plays_where_the_browser_gives_the_frame_no_storage(start):
    refusal = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    gm = start(OwlbearGm, before=refusal)
    gm.set_up({"API key, if it needs one": KEY})
    gm.sees("alert", "your browser does not let this panel keep")
    gm.button("Battle").click()
    assert_shows(gm, gm.play_turn()[1])


@in_both
def test_a_double_click_plays_one_turn_but_marks_two_wounds(start, tabletop):
    gm = start(tabletop)

    def click_twice(button):
        box = button.bounding_box()
        gm.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for count in (1, 2):
            gm.page.mouse.down(click_count=count)
            gm.page.mouse.up(click_count=count)
            yield

    for _ in click_twice(gm.button("Play the AI's turn 4")):
        expect(gm.button("Play the AI's turn 5")).to_be_enabled()
    gm.button("Units").click()
    row = gm.group("Principes")
    row.scroll_into_view_if_needed()
    for wounds, _ in enumerate(click_twice(row.get_by_label("One wound more")), 1):
        expect(row).to_contain_text(f"Wounds {wounds}/")
    assert gm.scene()["state"]["turn"] == 5


def test_a_command_that_waits_for_the_ai_acts_on_what_was_selected_at_the_click(start):
    gm, held = start(FoundryGm), []
    gm.page.route("**/v1/turn", lambda route: held.append(route))
    with gm.page.expect_request("**/v1/turn"):
        gm.button("Play the AI's turn 4").click()
    gm.button("Card").click()
    gm.do("select", "p6")
    gm.button("Remove the card").click()
    gm.do("select", "p1")
    held[0].continue_()
    gm.page.wait_for_function("!canvas.scene.tokens.get('p6').flags.world.onus")
    assert gm.fields("p1")


def test_a_charge_is_not_carried_over_to_another_pair(start):
    gm = start(FoundryGm)
    charged = gm.panel.get_by_label("I have just charged")
    gm.do("select", "a3", "p2")
    charged.check()
    gm.do("select", "a4", "p3")
    expect(charged).not_to_be_checked()


def test_in_foundry_a_new_battle_names_the_tokens_that_are_still_defeated(start):
    gm = start(FoundryGm)
    gm.page.evaluate("canvas.scene.tokens.get('p3').statuses.add('dead')")
    gm.button("New battle…").click()
    gm.button("Start a new battle").click()
    gm.sees("status", "off the battlefield: Principes.")


def test_in_owlbear_the_tokens_go_back_if_the_ais_memory_cannot_be_kept(start):
    gm = start(OwlbearGm)
    gm.page.evaluate("room.metadataRefusal = 'Too large'")
    first, turn = gm.play_turn()
    gm.sees("alert", "Too large")
    gm.page.evaluate("delete room.metadataRefusal")
    second, again = gm.play_turn()
    assert (second["state"], again["summary"]) == (first["state"], turn["summary"])
