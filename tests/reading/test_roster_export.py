"""A pool comes back from its spreadsheet as it was, and no cell of text is a formula."""

import csv
import io
import re
from typing import get_args

import msgspec
import openpyxl
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from onus_solo.api.http.negotiation import XLSX
from onus_solo.catalog.rosters import template
from onus_solo.errors import TooLarge
from onus_solo.model.base import CombatKind, Kind, Role
from onus_solo.model.requests import PoolCard
from onus_solo.model.traits import Preset
from onus_solo.reading.roster import import_roster
from onus_solo.reading.roster_export import export_workbook
from tests.reading.samples import PROFILE

SEPARATOR = {"en": ",", "es": ";"}
AWKWARD = [
    *("=1+1", "+x", "-x", "@x", "'=1+1", '="x"', '=""', "a;=1+1", "a,=1+1", "\t=1", "007", "-"),
    *("Total", "name", "Phalanx", "Sword and Board", 'The "Old", Guard', "Caballería", "e\u0301"),
    *("a  b", "a\nb,1,2,3,4,5", "\x00", "\u0958" * 80, "Fear (big)", "none", " "),
    *("#N/A", "TRUE", "1-2", "_x0041_", "_x005F_x0041_", "_x0041\uffff", "<b>&amp;"),
]


def one_of(literal):
    return st.sampled_from(get_args(literal))


def names(least):
    words = st.text("abcñé ,;\"'()=+-@", min_size=least, max_size=12)
    return st.sampled_from(AWKWARD) | words | st.text(min_size=least, max_size=80)


BONUS, NUMBER, FLAG = st.integers(-10, 30), st.integers(0, 30), st.booleans()
TRAIT = st.fixed_dictionaries(
    {"name": st.sampled_from(["Pikes", "Élite"]) | names(1)},
    optional={
        **dict.fromkeys(("hit", "wound", "defense", "armor", "morale"), st.integers(-12, 12)),
        **dict.fromkeys(("rerolls_ones", "fells_officer", "flanks"), FLAG),
        **dict.fromkeys(("strikes_first", "no_flanks"), FLAG),
        "sections": st.integers(-12, 12),
        "ignores_wounds": st.integers(0, 12),
        "follow_up": st.integers(0, 100).map(lambda n: n / 100) | st.floats(0, 1),
        "role": one_of(Role),
        "combat": one_of(CombatKind),
        "enemy_kinds": st.lists(one_of(Kind), max_size=3),
    },
)
RANGED = st.builds(
    lambda hit, wound, ranges, javelin: (
        {"hit": hit, "wound": wound, "javelin": javelin}
        | {"short": min(ranges), "long": max(ranges)}
    ),
    *(BONUS, BONUS, st.tuples(st.floats(0, 30), st.floats(0, 30)), FLAG),
)
CARD = st.fixed_dictionaries(
    {
        "kind": one_of(Kind),
        "melee": st.fixed_dictionaries({"hit": BONUS, "wound": BONUS}),
        **{"defense": NUMBER, "armor": NUMBER},
        **{"life": st.integers(1, 100), "move": st.floats(0, 12)},
    },
    optional={
        **{"name": names(0), "ranged": RANGED, "morale": NUMBER},
        **{"points": st.integers(0, 100_000), "copies": st.integers(0, 100)},
        **{"skirmisher": FLAG, "mercenary": FLAG},
        "traits": st.lists(one_of(Preset) | TRAIT, max_size=8),
    },
)
NO_RANGE = {"hit": 0, "wound": 0, "short": 0, "long": 0}


def export(client, pool, lang="en", media="*/*"):
    headers = {"Accept-Language": lang, "Accept": media}
    return client.post("/v1/rosters/export", json={"pool": pool}, headers=headers)


def reads_back(client, sheet, pool):
    back = client.post("/v1/rosters/import", content=sheet).raise_for_status().json()
    assert back["warnings"] == []
    assert msgspec.convert(back["pool"], list[PoolCard]) == msgspec.convert(pool, list[PoolCard])


def rows_of(sheet, separator):
    return list(csv.reader(io.StringIO(sheet.decode("utf-8-sig")), delimiter=separator))


@pytest.mark.parametrize("lang", ["en", "es"])
@settings(
    max_examples=200,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(pool=st.lists(CARD, min_size=1, max_size=5))
@example(pool=[{**PROFILE, "name": n, "traits": [{"name": n, "hit": 1}]} for n in AWKWARD])
@example(pool=[{**PROFILE, "ranged": NO_RANGE, "copies": 0, "traits": []}] * 500)
def test_every_pool_comes_back_the_same_and_has_no_formula(client, lang, pool):
    sheet = export(client, pool, lang).raise_for_status().content
    reads_back(client, sheet, pool)
    for separator in SEPARATOR.values():  # a program may expect the other one
        cells = [cell for row in rows_of(sheet, separator) for cell in row]
        assert [cell for cell in cells if re.match(r"[=+@\t\r]|-(?![0-9])", cell)] == []


@settings(
    max_examples=25,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
@given(pool=st.lists(CARD, min_size=1, max_size=5), lang=st.sampled_from(["en", "es"]))
@example([{**PROFILE, "name": n, "traits": [{"name": n, "hit": 1}]} for n in AWKWARD], "es")
@example([{**PROFILE, "move": 0.1 + 0.2, "ranged": NO_RANGE, "traits": ["square"]}] * 500, "en")
def test_every_pool_comes_back_from_a_workbook_that_has_only_text_and_numbers(client, pool, lang):
    answer = export(client, pool, lang, XLSX).raise_for_status()
    assert answer.headers["content-type"] == XLSX
    assert "roster.xlsx" in answer.headers["content-disposition"]
    reads_back(client, answer.content, pool)
    rows = openpyxl.load_workbook(io.BytesIO(answer.content)).active.rows
    assert {cell.data_type for row in rows for cell in row} == {"s", "n"}


def test_a_name_like_a_formula_is_in_its_cell_as_it_is_and_stays_text_when_edited(client):
    answer = export(client, [{**PROFILE, "name": "=1+1"}], media=XLSX)
    cell = openpyxl.load_workbook(io.BytesIO(answer.content)).active["A2"]
    assert (cell.value, cell.data_type, cell.number_format) == ("=1+1", "s", "@")


@pytest.mark.parametrize(
    ("lang", "title", "kinds"),
    [("en", "Army", "infantry,cavalry,elephant"), ("es", "Ejército", "infantería,caballería")],
)
def test_the_workbook_template_is_the_csv_one_with_numbers_and_lists(client, lang, title, kinds):
    answer = client.get(f"/v1/rosters/template.xlsx?lang={lang}")
    assert answer.headers["content-type"] == XLSX
    assert "roster.xlsx" in answer.headers["content-disposition"]
    assert import_roster(answer.content) == import_roster(template(lang))
    sheet = openpyxl.load_workbook(io.BytesIO(answer.content))[title]
    assert [cell.value for cell in sheet[1]] == rows_of(template(lang), SEPARATOR[lang])[0]
    assert (sheet["H3"].value, sheet.column_dimensions["A"].number_format) == (2.5, "@")
    [offered] = [each for each in sheet.data_validations.dataValidation if "B9" in each]
    assert kinds in offered.formula1


@pytest.mark.parametrize("lang", ["en", "es"])
def test_an_ordinary_pool_is_written_as_the_template_is(client, lang):
    answer = export(client, msgspec.to_builtins(import_roster(template(lang)).pool), lang)
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    assert "roster.csv" in answer.headers["content-disposition"]
    assert answer.content.startswith(b"\xef\xbb\xbf")
    assert rows_of(answer.content, SEPARATOR[lang]) == rows_of(template(lang), SEPARATOR[lang])


def test_every_effect_is_written_in_words(client):
    trait = {"name": "Todo", "hit": 1, "wound": -2, "defense": 1, "armor": 1, "morale": 1}
    trait |= {"sections": 2, "ignores_wounds": 1, "follow_up": 0.29, "rerolls_ones": True}
    trait |= {"fells_officer": True, "flanks": True, "strikes_first": True, "no_flanks": True}
    trait |= {"role": "defender", "combat": "shooting", "enemy_kinds": ["elephant", "cavalry"]}
    pool = [{**PROFILE, "name": "A", "traits": ["shield_wall", trait]}]
    assert rows_of(export(client, pool, "es").content, ";")[1][-1] == (
        "Muro de escudos, Todo (+1 impactar, -2 herir, +1 defensa, +1 armadura, +1 moral,"
        " +2 secciones, ignora 1 herida, persigue 29%, repite unos, abate al oficial, flanquea,"
        " golpea primero, sin flancos, al defender, en disparos, contra elefantes,"
        " contra caballería)"
    )


def test_what_the_player_types_afterwards_counts(client):
    odd = {"name": "Big, strong", "hit": 1}
    sheet = export(client, [{**PROFILE, "name": "Old  Guard", "traits": [odd]}]).text
    edited = sheet.replace("Old Guard", "New Guard").replace("no,,", "no,Square,")
    [card] = client.post("/v1/rosters/import", content=edited).json()["pool"]
    assert (card["name"], card["traits"]) == ("New Guard", [odd, "square"])

    spoilt = client.post("/v1/rosters/import", content=sheet.replace("{", "")).json()
    assert spoilt["pool"][0]["name"] == "Old Guard"
    assert [warning["code"] for warning in spoilt["warnings"]] == ["cell_ignored"]


@pytest.mark.parametrize(
    ("pool", "kind", "pointer"),
    [
        ([], "invalid-request", "#/pool"),
        ([{**PROFILE, "copies": 300}] * 2, "impossible-request", "#/pool"),
        ([{**PROFILE, "ranged": NO_RANGE | {"short": 2}}], "impossible-request", "#/pool/0/ranged"),
    ],
)
def test_a_pool_that_no_set_up_would_take_is_refused(client, pool, kind, pointer):
    answer = export(client, pool)
    assert "content-disposition" not in answer.headers
    assert answer.json()["type"].endswith(kind)
    assert answer.json()["errors"][0]["pointer"].startswith(pointer)


def test_a_workbook_too_large_to_import_is_not_written():
    traits = [{"name": '"' * 80, "hit": 1}] * 8
    pool = msgspec.convert([{**PROFILE, "traits": traits}] * 500, list[PoolCard])
    with pytest.raises(TooLarge, match="spreadsheet"):
        export_workbook(pool, "en")


def test_no_file_is_written_that_is_too_large_to_import(client):
    traits = [{"name": '"' * 50, "hit": 1}] * 7  # each quote takes three bytes in the file
    answer = export(client, [{**PROFILE, "traits": traits}] * 500)
    assert (answer.status_code, "spreadsheet" in answer.json()["detail"]) == (413, True)


@pytest.mark.parametrize(
    ("query", "header", "lang"),
    [("es", "en", "es"), ("en", "es", "en"), ("es-MX", "", "es"), ("fr", "es", "es")],
)
def test_the_templates_language_may_be_in_its_address(client, query, header, lang):
    answer = client.get(
        f"/v1/rosters/template.csv?lang={query}", headers={"Accept-Language": header}
    )
    assert answer.content == template(lang)
