"""Traits on their way in: from a spreadsheet's cell, and in a request."""

import re
from typing import get_args

import msgspec
import pytest

from onus_solo.model.requests import Request, SetupRequest
from onus_solo.model.traits import Preset, Trait
from onus_solo.reading.body import read_body
from tests.reading.samples import PROFILE, ROOT, duel, encoded, faults_of
from tests.reading.test_roster import HEADER, read, saved, sheet

HASTATI = ["Hastati", "infantry", 3, 3, 6, 5, 6, 3]
STUBBORN = Trait(name="Stubborn", morale=1)


def cell_read(cell):
    imported = read(sheet(traits=cell))
    assert {warning.code for warning in imported.warnings} <= {"trait_ignored"}
    return imported.pool[0].traits or [], [warning.text for warning in imported.warnings]


def table(headings, *rows):
    return read(saved([[*HEADER.split(","), *headings], *([*HASTATI, *row] for row in rows)]))


@pytest.mark.parametrize(
    "cell", ["Phalanx, Shield Wall, Square, Onrush", "FALANGE; muro de escudos; Cuadro y Embestida"]
)
def test_every_preset_has_a_name_in_both_languages(cell):
    assert cell_read(cell) == (list(get_args(Preset)), [])


@pytest.mark.parametrize(
    "between", [",", " ; ", "/", "\n", "\r\n- ", " | ", " and ", " Y ", ", and ", " & ", "+", ". "]
)
def test_items_are_separated_as_people_do(between):
    cell = between.join(["shield_wall", "Stubborn (+1 morale)", "Square."])
    assert cell_read(cell) == (["shield_wall", STUBBORN, "square"], [])


@pytest.mark.parametrize("cell", ["", "-", "None", "n/a", "0", "no", "ninguno"])
def test_a_blank_leaves_the_field_out(cell):
    imported = read(sheet(traits=cell))
    assert (imported.pool[0].traits, imported.warnings) == (msgspec.UNSET, [])


EVERYTHING = Trait(
    name="All",
    **{"hit": 1, "wound": -2, "defense": 3, "armor": 4, "morale": 5, "sections": 6},
    **{"ignores_wounds": 2, "rerolls_ones": True, "fells_officer": True, "flanks": True},
    **{"strikes_first": True, "no_flanks": True, "follow_up": 0.5},
    **{"role": "defender", "combat": "melee", "enemy_kinds": ["cavalry", "elephant"]},
)


@pytest.mark.parametrize(
    "effects",
    [
        "+1 hit, -2 wound, +3 defense, +4 armor, +5 morale, +6 sections, ignores 2 wounds,\n"
        "rerolls ones, fells the officer, outflanks, strikes first, no flanks, follow-up 50%,"
        " when defending, in melee, against cavalry or elephants",
        "+1 a impactar; herir −2; +3 defensa; +4 a la armadura; MORAL+5; +6 dados;"
        " ignora 2 heridas; repite unos; abate al oficial; flanquea; golpea primero; sin flancos"
        " y persigue 50 %; al defender en cuerpo a cuerpo; contra caballería y elefantes",
    ],
    ids=["en", "es"],
)
def test_every_field_of_a_trait_can_be_written(effects):
    assert set(msgspec.to_builtins(EVERYTHING)) == set(Trait.__struct_fields__)
    assert cell_read(f"All ({effects})") == ([EVERYTHING], [])


@pytest.mark.parametrize(
    ("cell", "fields"),
    [
        ("Pikes (+1 to hit vs. horse)", {"hit": 1, "enemy_kinds": ["cavalry"]}),
        ("Pikes [Armour -1]", {"armor": -1}),
        ("Aim (re-rolls 1s when shooting)", {"rerolls_ones": True, "role": "attacker"}),
        ("Testudo (+2 armor vs shooting)", {"armor": 2, "role": "defender"}),
        ("Sword and Board (+1 armor)", {"armor": 1}),
        ("<b>=Élite (+1 hit and +1 wound)", {"hit": 1, "wound": 1}),
    ],
)
def test_a_trait_of_ones_own_keeps_its_name(cell, fields):
    name = re.split(r" [(\[]", cell)[0]
    shots = {"combat": "shooting"} if "shooting" in cell else {}
    assert cell_read(cell) == ([Trait(name=name, **fields, **shots)], [])


def test_the_manuals_vocabulary_reads_alike_in_both_languages_and_sets_every_field():
    page = (ROOT / "docs" / "spreadsheets.md").read_text(encoding="utf-8")
    section = page.partition("## Traits")[2].partition("\n## ")[0]
    fields = set()
    for row in re.findall(r"\| (`.+`) \| (`.+`) \|$", section, re.MULTILINE):
        for pair in zip(*(re.findall("`(.+?)`", cell) for cell in row), strict=True):
            # A condition needs an effect beside it.
            effect = "" if pair[0] == "outflanks" else "outflanks, "
            english, spanish = (cell_read(f"Own ({effect}{words})") for words in pair)
            assert english == spanish
            (trait,), warnings = english
            assert warnings == []
            fields |= set(msgspec.to_builtins(trait))
    assert fields == set(Trait.__struct_fields__)


@pytest.mark.parametrize(
    ("item", "words"),
    [
        ("Phalanks", 'Did you mean "Phalanx"?'),
        ("Muro escudos", 'Did you mean "Muro de escudos"?'),
        ("Veterans", 'as in "Stubborn (+1 morale)"'),
        ("Stubborn: +1 morale", "in brackets"),
        ("Cannot form shield wall and square", "no preset"),
        ("Fear (see the back of the card)", "in brackets"),
        ("Pikes (+1 hit, strikes frist)", 'Did you mean "strikes first"?'),
        ("Pikes (+1 hit, against cavlary)", 'Did you mean "against cavalry"?'),
        ("Tercos (+1 armadrua)", 'Did you mean "+1 armadura"?'),
        ("Pikes (+1 hit, uphill)", '"uphill" is no known effect or condition'),
        ("Pikes (+1 hit or +1 wound)", "is no known effect"),
        ("Pikes (+1 hit) when charged", "no name with its effects"),
        ("Pikes (+1 hit against cavalry, strikes first)", "for one effect or for all"),
        ("Pikes (against cavalry)", "hold no effect"),
        ("Pikes (+1 hit, +2 hit)", "repeats or contradicts"),
        ("Pikes (+1 hit, when attacking, against shooting)", "repeats or contradicts"),
        ("Pikes (+13 hit)", "`hit` must be a whole number from -12 to 12, not 13"),
        ("Pikes (+1² hit)", "plain digits"),
        ("Pikes (+1 hit, Square", "does not close it"),
        ("Mail (armor 7)", 'needs a number with its sign, as in "+1 armor"'),
        ("Tough (ignores -1 wound)", "with no sign"),
        ("Wild (follow-up 1)", "a share of the move"),
        ("Wild (follow-up 150%)", "up to 100%"),
        ("Shield Wall (+2 armor)", "a preset takes no brackets"),
        ("(+1 hit)", "`name` must be text of 1 to 80 characters"),
    ],
)
def test_what_cannot_be_read_is_left_out_whole_and_named(item, words):
    traits, [warning] = cell_read(f"Onrush, {item}")
    assert traits == ["onrush"]
    assert warning.startswith(f'Row 2 (Hastati), column I ("traits"): "{item}" was left out: ')
    assert words in warning


def test_a_preset_is_found_beside_one_unknown_word():
    traits, [warning] = cell_read("Fear and Phalanx")
    assert (traits, '"Fear" was left out' in warning) == (["phalanx"], True)


def test_several_columns_add_up_and_a_repeat_counts_once():
    headings = ["Special rules", "Habilidades", "Trait 2", "notes"]
    imported = table(headings, ["Phalanx", "Falange, Cuadro", "Stubborn (+1 morale)", "Onrush"])
    assert imported.pool[0].traits == ["phalanx", "square", STUBBORN]
    assert [warning.code for warning in imported.warnings] == ["column_ignored"]


@pytest.mark.parametrize(
    ("cell", "kept", "words"),
    [
        (", ".join(f"T{n} (+1 hit)" for n in range(9)), 8, '"T8 (+1 hit)" was left out: a unit'),
        ("Square, " * 24 + "Phalanx", 1, "24 items"),
        ("Square, " + "prose " * 10_000, 0, "1000 characters"),
        ("n" * 81 + " (+1 hit)", 0, "80 characters"),
        ("Own (+1 hit" + ", in melee" * 24 + ")", 0, "24 effects"),
    ],
    ids=["traits", "items", "characters", "name", "effects"],
)
def test_a_cell_past_a_limit_still_imports(cell, kept, words):
    traits, [warning] = cell_read(cell)
    assert len(traits) == kept
    assert words in warning
    assert len(warning) < 300


def test_free_text_does_not_crowd_out_a_slip():
    rows = [[f"Fought at battle {n}"] for n in range(30)] + [["Sqare"]] * 3
    warnings = table(["abilities"], *rows).warnings
    assert warnings[0].pointer == "#/rows/32/traits"
    assert '"Sqare" was left out (3 times in all)' in warnings[0].text
    assert warnings[-1].text == "And 21 more of the kind `trait_ignored`."


def test_a_sheets_traits_reach_both_armies_and_outlast_a_patch(client):
    cards = sheet(points=90, traits="Phalanx, Stubborn (+1 morale)")
    pool = client.post("/v1/rosters/import", content=cards).json()["pool"]
    traits = ["phalanx", {"name": "Stubborn", "morale": 1}]
    own = {"id": "p1", "side": "player", **PROFILE, "points": 90, "traits": traits}
    setup = client.post("/v1/setup", json={"pool": pool, "board": {"units": [own]}}).json()
    assert [unit["traits"] for unit in setup["board"]["units"]] == [traits, traits]

    game = client.post("/v1/sessions", json={"board": setup["board"]}).json()["id"]
    for patch, left in [
        ({"wounds": 1}, traits),
        ({"traits": ["Shield Wall"]}, ["shield_wall"]),
        ({"traits": None}, None),
    ]:
        board = client.patch(f"/v1/sessions/{game}/units/p1", json=patch).json()["board"]
        assert next(unit for unit in board["units"] if unit["id"] == "p1").get("traits") == left


def test_a_requests_traits_are_repaired_like_any_field():
    sent = ["Shield Wall", {"name": "Pikes", "hit": "1", "role": None, "enemy_kinds": ["Cavalry"]}]
    request, repairs = read_body(encoded(duel({"traits": sent})), Request)
    pikes = Trait(name="Pikes", hit=1, enemy_kinds=["cavalry"])
    assert request.board.units[0].traits == ["shield_wall", pikes]
    assert [(r.code, r.pointer.removeprefix("#/board/units/0/traits/")) for r in repairs] == [
        ("keyword", "0"),
        ("quoted_value", "1/hit"),
        ("null", "1/role"),
        ("keyword", "1/enemy_kinds/0"),
    ]


@pytest.mark.parametrize(
    ("traits", "place", "words"),
    [
        (["phalanks"], "/0", 'or an object, not "phalanks". Did you mean "phalanx"?'),
        (["Stubborn"], "/0", '`traits[0]` must be "onrush", "phalanx", "shield_wall" or "square"'),
        ([{"name": "A", "moral": 1}], "/0/moral", 'not a known field. Did you mean "morale"?'),
        (["square", {"hit": 1}], "/1/name", "In `traits[1]`, `name` is missing."),
        ([{"name": "A", "hit": 13}], "/0/hit", "In `traits[0]`, `hit` must be a whole number"),
        ("phalanx", "", "must be a list of up to 8 items"),
        (["square"] * 9, "", "not a list of 9"),
    ],
)
def test_a_wrong_trait_in_a_request_names_its_unit(traits, place, words):
    faults = faults_of(read_body, encoded(duel({"traits": traits})), Request)
    [(pointer, detail)] = faults.items()
    assert pointer == f"#/board/units/0/traits{place}"
    assert detail.startswith('Unit "a1" (Libios): ')
    assert words in detail


def test_a_wrong_trait_in_a_pool_names_its_card():
    request = duel(pool=[{"name": "Triarii", **PROFILE, "traits": ["sqare"]}])
    [detail] = faults_of(read_body, encoded(request), SetupRequest).values()
    assert detail.startswith('Pool card "Triarii": `traits[0]` must be')
