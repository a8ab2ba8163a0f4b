"""A card's traits outlast every form, and the presets can be ticked."""

import pytest
from playwright.sync_api import expect

from tests.browser.planning import card_row, choose, import_for, kept
from tests.browser.tour import clash

SPREADSHEET = (
    b"name,kind,hit,wound,defense,armor,life,move,points,traits\n"
    b'Hoplites,infantry,3,3,6,6,6,2,100,"<b>Pikes (+1 hit, against cavalry), Phalanx"\n'
)
PIKES = {"name": "<b>Pikes", "hit": 1, "enemy_kinds": ["cavalry"]}


def box(player, preset):
    return player.sheet.get_by_label(player.say(f"trait.{preset}"), exact=True)


def joined(player, **fields):
    """Opens the first unit of a battle in which it has these fields, and gives its id."""
    request = clash(mapped=False)
    unit = request["board"]["units"][0]
    unit |= {"name": "Hoplites", **fields}
    player.join(request)
    player.show("armies")
    player.tap(player.page.locator(".armies .plain", has_text="Hoplites"))
    return unit["id"]


@pytest.mark.parametrize(
    ("lang", "names"), [("en", "<b>Pikes, Phalanx, Square"), ("es", "<b>Pikes, Falange, Cuadro")]
)
def test_a_sheets_traits_outlast_the_forms_and_a_kept_army(visit, lang, names):
    player = visit(locale=lang)
    player.muster(mapped=False)
    import_for(player, "player", "Greeks.csv", SPREADSHEET)
    row = player.page.locator(".unit .plain", has_text="Hoplites")
    player.tap(row)
    expect(box(player, "phalanx")).to_be_checked()
    expect(player.sheet.locator(".source")).to_have_text(player.say("source.assumed"))
    box(player, "square").check()
    player.fill("profile.life", 7)
    player.tap("common.save")

    player.page.reload()
    choose(player, "player", "Rom")
    choose(player, "player", "Greeks")
    expect(row).to_contain_text(names)
    player.set_up(mapped=False)
    player.show("armies")
    player.tap(row)
    expect(player.sheet).to_contain_text(names)
    expect(player.sheet.locator(".source")).to_have_text(player.say("source.assumed"))
    assert player.page.locator("b").count() == 0

    player.tap("unit.edit")
    player.fill("profile.armor", 8)
    player.tap("common.save")
    player.settle()
    unit = player.unit("p1")
    assert (unit["life"], unit["armor"], unit["traits"]) == (7, 8, [PIKES, "phalanx", "square"])


def test_editing_a_listed_card_keeps_the_fields_that_the_form_lacks(visit):
    player = visit()
    player.muster(mapped=False)
    import_for(player, "player", "Greeks.csv", SPREADSHEET)
    army = kept(player)["Greeks"]
    army["cards"][0]["meta"] = {"box": 3}
    player.page.evaluate(
        "(army) => localStorage.setItem(`onus-solo.army.${army.id}`, JSON.stringify(army))", army
    )
    player.page.reload()
    player.tap(card_row(player, "Hoplites"))
    player.fill("profile.life", 9)
    player.tap("common.save")
    [card] = kept(player)["Greeks"]["cards"]
    assert (card["life"], card["meta"]) == (9, {"box": 3})


def test_unticking_every_trait_removes_the_field_and_no_other(visit):
    player = visit()
    unit = joined(player, traits=["onrush", PIKES], size={"width": 3, "depth": 1})
    player.tap("unit.edit")
    box(player, "onrush").uncheck()
    player.sheet.get_by_label(PIKES["name"]).uncheck()
    player.tap("common.save")
    player.settle()
    stored = player.unit(unit)
    assert ("traits" in stored, stored["size"]) == (False, {"width": 3, "depth": 1})
    expect(player.sheet.locator(".traits")).to_have_count(0)


def test_a_ninth_trait_is_refused_in_the_form(visit):
    player = visit()
    traits = [{"name": f"Own {n}", "hit": 1} for n in range(8)]
    unit = joined(player, traits=traits)
    player.tap("unit.edit")
    box(player, "square").check()
    player.tap("common.save")
    expect(player.page.locator(".notice")).to_contain_text(player.say("traits.tooMany", most=8))
    assert player.unit(unit)["traits"] == traits
