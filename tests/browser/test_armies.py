"""Armies are kept, edited, imported and exported, and never lost."""

import io
import json
import re
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.planning import (
    HEADINGS,
    MACEDON,
    PERSIA,
    card_row,
    choose,
    go,
    import_for,
    kept,
    name_army,
    notice,
    sheet_closed,
    side,
    store,
    type_unit,
    units,
)
from tests.reading.samples import FILES
from tests.support.server import running_server

# What the page of release 1.0.0 left in a browser: a battle, two imported armies, and a plan with
# one Hoplite fewer, a typed unit that was never kept, and a card moved on the map.
RELEASED = json.loads(Path(__file__).with_name("stored-1.0.0.json").read_text(encoding="utf-8"))
FILL_THE_STORAGE = """() => {
  for (let size = 1 << 22, n = 0; size; ) {
    try { localStorage.setItem(`filler${n++}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""
BLOCK_THE_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""


def pool(army):
    return [{k: v for k, v in card.items() if k != "key"} for card in army["cards"]]


def names(army):
    return [card["name"] for card in army["cards"]]


def imported(player, file="Macedon.csv", content=MACEDON):
    """Imports an army on the armies' screen, and opens it."""
    player.tap("shelf.title")
    player.upload("muster.import", file, content)
    player.tap(player.page.locator(".army", has_text=Path(file).stem))
    player.control("army.rename").wait_for()
    return player


def downloaded(player, phrase):
    with player.page.expect_download() as saved:
        player.tap(phrase)
    return saved.value.suggested_filename, saved.value.path().read_bytes()


def test_a_typed_unit_outlasts_a_change_of_army_an_import_and_a_reload(visit):
    player = visit()
    player.muster(mapped=True)
    player.tap("muster.more", name="Hastati")
    type_unit(player, '<b>&"x')
    expect(notice(player)).to_contain_text("Republican Rome (my copy)")
    choose(player, "player", "Carthage")
    import_for(player, "player", "Macedon.csv", MACEDON)
    player.page.reload()
    choose(player, "player", "my copy")
    expect(player.page.locator(".foot")).to_contain_text("Units: 8")
    player.set_up(mapped=True)
    expect(player.card("p8").locator(".name")).to_have_text('<b>&"x')
    assert player.page.locator("b").count() == 0


def test_changing_a_built_in_army_makes_one_copy_and_leaves_the_original(visit):
    player = visit()
    go(player, "#army/roman")
    more = player.control("muster.more", name="Triarii")
    where = more.bounding_box()
    for _ in range(3):
        player.tap(more)
    assert more.bounding_box() == where
    player.page.reload()
    expect(player.page.locator("h1")).to_have_text("Republican Rome (my copy)")
    [copy] = kept(player).values()
    assert copy["cards"][3]["copies"] == 5
    go(player, "#army/roman")
    expect(player.page.locator(".unit", has_text="Triarii").locator("output")).to_have_text("2")


def test_two_files_of_one_name_are_two_armies(visit):
    player = visit()
    player.muster(mapped=False)
    import_for(player, "player", "army.csv", MACEDON)
    import_for(player, "ai", "army.csv", PERSIA)
    assert {name: names(army) for name, army in kept(player).items()} == {
        "army": ["Hoplites", "Companions"],
        "army (2)": ["Immortals", "Chariots"],
    }
    player.set_up(mapped=False)
    assert {unit["name"] for unit in units(player, "player")} == {"Hoplites", "Companions"}
    assert {unit["name"] for unit in units(player, "ai")} == {"Immortals", "Chariots"}


def test_a_name_in_use_or_a_blank_one_is_refused_and_a_new_one_follows_the_army(visit):
    player = imported(visit())
    player.tap("army.use.ai")
    player.tap(side(player, "player").locator(".chosen"))
    name_army(player, "army.new", "   ")
    name = player.page.get_by_label(player.say("muster.armyName"))
    expect(name).to_have_js_property("validationMessage", player.say("form.missing"))
    name.fill(" macedon ")
    player.tap("common.save")
    expect(notice(player)).to_contain_text(player.say("army.nameTaken", name="macedon"))
    name.fill("Epirus")
    player.tap("common.save")
    expect(player.page.locator("h1")).to_have_text("Epirus")

    player.tap("common.back")
    player.tap("muster.edit", side(player, "ai"))
    name_army(player, "army.rename", "Pella")
    player.tap("common.back")
    expect(player.page.locator(".chosen strong")).to_have_text(["Epirus", "Pella"])
    assert names(kept(player)["Pella"]) == ["Hoplites", "Companions"]


def test_a_unit_needs_a_name_and_a_nameless_file_is_given_one(visit):
    player = visit()
    player.muster(mapped=False)
    import_for(player, "player", " .csv", MACEDON)
    player.tap(card_row(player, "Hoplites"))
    player.fill("profile.name", "  ")
    player.tap("common.save")
    name = player.sheet.get_by_label(player.say("profile.name"), exact=True)
    expect(name).to_have_js_property("validationMessage", player.say("form.missing"))
    name.fill(" Hypaspists ")
    player.tap("common.save")
    assert names(kept(player)["My army"]) == ["Hypaspists", "Companions"]


def test_a_deleted_army_comes_back_by_undo_or_later_and_goes_for_good_only_when_asked(visit):
    player = imported(visit())
    before = kept(player)
    player.tap("army.delete")
    player.control("common.undo").wait_for()
    assert kept(player) == {}
    player.tap("common.undo")
    assert kept(player) == before

    for way in ("army.restore", "army.erase"):
        player.tap(player.page.locator(".army", has_text="Macedon"))
        player.tap("army.delete")
        player.control("common.undo").wait_for()
        player.page.reload()
        player.tap(player.page.locator("summary"))
        player.tap(way, name="Macedon")
        assert kept(player) == (before if way == "army.restore" else {})
    assert player.page.evaluate("localStorage.length") == 1
    player.tap("army.eraseNow")
    expect(player.page.locator("summary")).to_have_count(0)
    assert "Hoplites" not in player.page.evaluate("JSON.stringify(localStorage)")


def test_a_removed_card_comes_back_in_its_place(visit):
    player = imported(visit())
    before = kept(player)
    player.tap(card_row(player, "Hoplites"))
    player.tap("muster.remove")
    assert names(kept(player)["Macedon"]) == ["Companions"]
    player.tap("common.undo")
    assert kept(player) == before


def test_a_deleted_army_of_the_ai_stops_the_battle_and_never_becomes_the_stand_ins(visit):
    player = visit()
    player.muster(mapped=False)
    import_for(player, "ai", "Persia.csv", PERSIA)
    player.tap("muster.edit", side(player, "ai"))
    player.tap("army.delete")
    expect(side(player, "ai")).to_contain_text(player.say("army.deleted", name="Persia"))
    player.tap("muster.setUp")
    expect(notice(player)).to_contain_text(player.say("muster.noArmy.ai"))
    player.tap("army.restore")
    player.set_up(mapped=False)
    assert {unit["name"] for unit in units(player, "ai")} == {"Immortals", "Chariots"}


def test_a_corrected_card_is_saved_in_the_army_that_the_ai_draws_from(visit):
    player = visit()
    player.muster(mapped=False)
    import_for(player, "player", "Macedon.csv", MACEDON)
    choose(player, "ai", "Macedon")
    player.tap(card_row(player, "Hoplites"))
    player.fill("profile.life", 9)
    player.tap("common.save")
    player.set_up(mapped=False)
    board = player.stored()["board"]["units"]
    lives = {(unit["side"], unit["life"]) for unit in board if unit["name"] == "Hoplites"}
    assert lives == {("player", 9), ("ai", 9)}


def test_the_ais_cards_are_typed_without_touching_the_players(visit):
    player = visit()
    player.muster(mapped=False)
    player.tap(side(player, "ai").locator(".chosen"))
    name_army(player, "army.new", "Gauls")
    player.control("army.rename").wait_for()
    type_unit(player, "Warband")
    player.tap("muster.more", name="Warband")
    player.tap("common.back")
    player.set_up(mapped=False)
    assert [unit["name"] for unit in units(player, "ai")] == ["Warband", "Warband"]
    assert units(player, "player")[1]["name"] == "Hastati"


@pytest.mark.parametrize(("phrase", "ending"), [("army.export", "xlsx"), ("army.exportCsv", "csv")])
def test_an_export_imports_as_the_same_army(visit, phrase, ending):
    player = imported(visit(locale="es"))
    type_unit(player, "=Peltastas; ágiles", move=2.5)
    player.tap("muster.fewer", name="Companions")
    file, content = downloaded(player, phrase)
    assert (file, content.startswith(b"PK")) == (f"Macedon.{ending}", ending == "xlsx")
    other = imported(visit(), file, content)
    assert pool(kept(other)["Macedon"]) == pool(kept(player)["Macedon"])


def test_the_template_is_a_workbook_that_is_filled_in_and_imported(visit):
    player = visit(locale="es")
    player.tap("shelf.title")
    picker = player.page.get_by_label(player.say("muster.import"))
    expect(picker).to_have_attribute("accept", re.compile(r"\.xlsx"))
    file, content = downloaded(player, "muster.template")
    assert file == "ejército.xlsx"
    book, filled = openpyxl.load_workbook(io.BytesIO(content)), io.BytesIO()
    book["Ejército"].append(["Celtíberos", "infantería", 4, 3, 6, 5, 6, 3.5])
    book.save(filled)
    player.upload("muster.import", file, filled.getvalue())
    notice(player).wait_for()
    cards = kept(player)["ejército"]["cards"]
    assert (len(cards), cards[-1]["name"], cards[-1]["move"]) == (7, "Celtíberos", 3.5)

    player.upload("muster.import", "Cartago.xlsx", (FILES / "libreoffice.xlsx").read_bytes())
    expect(notice(player)).to_contain_text("Se omitió la fila 7")
    assert names(kept(player)["Cartago"]) == ["Lanceros libios", "Honderos"]

    player.expected_failures.add("413")
    for _ in range(50):
        book.create_sheet()
    book.save(large := io.BytesIO())
    player.upload("muster.import", "grande.xlsx", large.getvalue())
    expect(notice(player).locator(".detail")).to_contain_text("límite de 50 hojas")


def test_the_template_and_an_export_come_in_spanish_from_a_server_with_a_key(visit):
    key = "open-sesame-0123456789"
    with running_server(ONUS_API_KEYS=key) as guarded:
        player = visit(url=f"{guarded.url}/?lang=es")
        store(player, {"onus-solo.key": key})
        player.tap("shelf.title")
        file, content = downloaded(player, "muster.templateCsv")
        assert (file, content.decode("utf-8-sig")[:11]) == ("ejército.csv", "nombre;tipo")
        player.tap(player.page.locator(".army", has_text="Cartago"))
        assert "Batallón Sagrado;" in downloaded(player, "army.exportCsv")[1].decode()
        player.page.close()


def test_a_faulty_spreadsheet_is_explained_in_spanish_and_changes_nothing(visit):
    player = visit(locale="es")
    player.expected_failures.add("422")
    player.muster(mapped=False)
    player.tap(side(player, "player").locator(".chosen"))
    player.upload("muster.import", "mal.csv", HEADINGS + b"Hoplitas,infantry,3,3,6,6,0,2,100,3\n")
    expect(notice(player).locator(".detail")).to_contain_text("Fila 2 (Hoplitas)")
    player.tap("common.close")
    sheet_closed(player)
    assert kept(player) == {}


def test_two_tabs_keep_each_others_armies_and_corrections(visit):
    first = imported(visit())
    second = visit(beside=first)
    first.tap(card_row(first, "Hoplites"))
    first.fill("profile.life", 9)

    second.tap(card_row(second, "Hoplites"))
    second.fill("profile.armor", 8)
    second.tap("common.save")
    type_unit(second, "Peltasts")
    second.tap("common.back")
    second.upload("muster.import", "Persia.csv", PERSIA)
    notice(second).wait_for()

    expect(card_row(first, "Peltasts")).to_be_attached()
    first.tap("common.save")
    armies = kept(first)
    assert set(armies) == {"Macedon", "Persia"}
    assert names(armies["Macedon"]) == ["Hoplites", "Companions", "Peltasts"]
    hoplites = armies["Macedon"]["cards"][0]
    assert (hoplites["life"], hoplites["armor"]) == (9, 8)


@pytest.mark.parametrize("refusal", ["full", "blocked"])
def test_a_browser_that_refuses_to_store_says_so_and_the_army_can_be_exported(visit, refusal):
    player = visit()
    if refusal == "full":
        player.page.evaluate(FILL_THE_STORAGE)
    else:
        player.page.add_init_script(BLOCK_THE_STORAGE)
        player.page.reload()
    imported(player)
    expect(player.page.get_by_role("alert")).to_have_text(player.say("storage.refused"))
    assert b"Companions" in downloaded(player, "army.exportCsv")[1]


def test_what_was_refused_is_stored_once_there_is_room(visit):
    player = visit()
    player.page.evaluate(FILL_THE_STORAGE)
    imported(player)
    player.page.evaluate("localStorage.clear()")
    player.tap("army.use.player")
    expect(player.page.get_by_role("alert")).to_have_count(0)
    assert set(kept(player)) == {"Macedon"}


def test_what_the_first_release_stored_opens_whole(visit):
    old = RELEASED["onus-solo.plan"]
    player = visit()
    store(player, RELEASED)
    player.page.reload()
    [battle] = RELEASED["onus-solo.battles"]
    expect(player.page.locator(".recent")).to_have_attribute("href", f"#battle/{battle['id']}")
    expect(player.page.locator(".recent")).to_contain_text(re.compile("AI turn 1.*you 6, the AI 7"))

    player.tap("home.new")
    side(player, "ai").wait_for()
    player.page.reload()
    expect(player.page.locator(".chosen strong")).to_have_text(["Macedon (my copy)", "Persia"])
    assert {name: pool(army) for name, army in kept(player).items()} == {
        "Macedon (my copy)": old["army"],
        **{army["name"]: army["pool"] for army in RELEASED["onus-solo.armies"]},
    }
    expect(player.control("own.cardsMine")).to_have_attribute("aria-pressed", "true")

    player.set_up(mapped=True)
    game = player.stored()
    for unit, laid in zip(units(player, "player"), old["board"]["units"], strict=True):
        assert unit == laid | {"at": pytest.approx(laid["at"])}
    assert (old["board"] | {"units": []}).items() <= (game["board"] | {"units": []}).items()
    assert old["rules"].items() <= game["rules"].items()


def test_an_old_plan_that_changed_no_card_refers_to_its_army(visit, client):
    roman = client.get("/v1/rosters").json()["rosters"][0]["pool"]
    army = [card | {"copies": 5 * (card["name"] == "Triarii")} for card in roman]
    player = visit()
    store(player, {"onus-solo.plan": {"army": army, "opponent": "kept:Forgotten"}})
    player.tap("home.new")
    expect(player.page.locator(".foot")).to_contain_text("Units: 5 Points: 750")
    expect(side(player, "ai")).to_contain_text(player.say("army.gone"))
    assert kept(player) == {}


def test_units_that_only_an_old_layout_still_holds_are_rescued(visit):
    old = RELEASED["onus-solo.plan"]
    player = visit()
    store(player, {"onus-solo.plan": old | {"source": "", "army": []}})
    player.tap("shelf.title")
    player.control("army.new").wait_for()
    assert pool(kept(player)[player.say("army.lastDeployed")]) == old["army"]


def test_old_armies_stay_until_there_is_room_to_take_them_over(visit):
    player = visit()
    store(player, RELEASED)
    player.page.evaluate(FILL_THE_STORAGE)
    player.tap("shelf.title")
    expect(player.page.get_by_role("alert")).to_have_text(player.say("storage.refused"))
    player.page.evaluate("localStorage.removeItem('filler0')")
    player.page.reload()
    player.control("army.new").wait_for()
    assert set(kept(player)) == {"Macedon", "Macedon (my copy)", "Persia"}
