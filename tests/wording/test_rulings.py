"""The explanations that `GET /v1/rules` serves, and the pages made from them."""

import re

import msgspec
import pytest
from msgspec import UNSET

from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rulings import RULE_IDS, explain
from onus_solo.model.rules import Rules
from tests.wording import manual

EN, ES = explain("en"), explain("es")
PARTS = ("sections", "terms", "rulings", "settings")
PAIRS = [pair for part in PARTS for pair in zip(getattr(EN, part), getattr(ES, part), strict=True)]


def figures(text):
    return sorted(re.findall(r"\d+|`[^`]+`", text or ""))


def accepts(name, value):
    try:
        msgspec.convert({name: value}, Rules)
    except msgspec.ValidationError:
        return False
    return True


def test_every_text_is_translated_with_the_same_figures():
    for english, spanish in PAIRS:
        for field in ("title", "text", "house"):
            original, translation = (getattr(one, field, UNSET) for one in (english, spanish))
            if original is not UNSET or translation is not UNSET:
                assert original, spanish
                assert translation, english
                assert translation != original
                assert figures(translation) == figures(original), english


def test_every_built_in_card_has_its_spanish():
    for card in (*BUILT_IN.card_set.orders, *BUILT_IN.card_set.events):
        assert card.name
        assert card.name_es not in (UNSET, "", card.name), card.id
    for event in BUILT_IN.card_set.events:
        assert event.effect_es not in (UNSET, "", event.effect), event.id
        assert figures(event.effect_es) == figures(event.effect), event.id


def test_a_ruling_with_house_parts_says_which():
    for entry in (*EN.terms, *EN.rulings):
        assert (entry.origin == "mixed") == (entry.house is not UNSET), entry.id


def test_no_id_is_explained_twice():
    assert len(set(RULE_IDS)) == len(RULE_IDS) == len(EN.rulings)


def test_every_setting_is_explained():
    assert {setting.name for setting in EN.settings} == set(Rules.__struct_fields__) - {"cards"}


def test_rulings_name_only_settings_that_exist():
    named = {name for entry in (*EN.terms, *EN.rulings) for name in entry.settings}
    assert named <= set(Rules.__struct_fields__)


@pytest.mark.parametrize("setting", ES.settings, ids=lambda setting: setting.name)
def test_a_form_built_from_a_setting_offers_what_requests_accept(setting):
    assert msgspec.convert({setting.name: setting.default}, Rules) == Rules()
    if setting.type in ("integer", "number"):
        whole = int if setting.type == "integer" else float
        assert accepts(setting.name, whole(setting.minimum))
        assert accepts(setting.name, whole(setting.maximum))
        assert not accepts(setting.name, whole(setting.minimum - 1))
        assert not accepts(setting.name, whole(setting.maximum + 1))


@pytest.mark.parametrize("book", [EN, ES], ids=["en", "es"])
def test_every_choice_has_a_label(book):
    fields = msgspec.json.schema(Rules)["$defs"]["Rules"]["properties"]
    for setting in book.settings:
        field = fields[setting.name]
        values = field.get("items", field).get("enum", [])
        assert sorted(option.value for option in setting.options) == sorted(values)


@pytest.mark.parametrize("page", manual.PAGES, ids=lambda page: page.name)
def test_the_page_is_up_to_date(page):
    assert manual.BLOCK.search(manual.refreshed(page))
    assert page.read_text(encoding="utf-8") == manual.refreshed(page), "run `make docs`"
