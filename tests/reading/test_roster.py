"""A spreadsheet gives the same pool however it is saved, or the row, the column and the cause."""

import csv
import io
import re
from unittest.mock import patch

import msgspec
import pytest

from onus_solo.catalog.rosters import ROSTERS, list_rosters, roster_in, template
from onus_solo.errors import TooLarge, Unreadable
from onus_solo.model.traits import Trait
from onus_solo.reading.body import MAX_BODY
from onus_solo.reading.roster import import_roster
from onus_solo.reading.sheet import _spans_rows
from tests.reading.samples import FILES, faults_of

HEADER = "name,kind,hit,wound,defense,armor,life,move"
CLEAN = template("en").decode().replace("Example cavalry", "Caballería númida")
ROWS = list(csv.reader(io.StringIO(CLEAN)))
POOL = import_roster(CLEAN.encode()).pool


def saved(rows=ROWS, change=str, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows([change(cell) for cell in row] for row in rows)
    return file.getvalue()


def comma(cell):
    return cell.replace(".", ",")


def values(change):
    return saved([ROWS[0], *([row[0], *map(change, row[1:])] for row in ROWS[1:])])


def headed(change):
    return saved([list(map(change, ROWS[0])), *ROWS[1:]])


def read(text):
    return import_roster(text.encode())


def sheet(**cells):
    row = (
        dict(zip(HEADER.split(","), ["Hastati", "infantry", 3, 3, 6, 5, 6, 3], strict=True)) | cells
    )
    return saved([row, row.values()])


def test_the_template_reads_as_it_is_written():
    imported = import_roster(template("en"))
    assert (len(imported.pool), imported.warnings) == (6, [])
    assert msgspec.to_builtins(imported.pool[3]) == {
        "name": "Example slingers",
        "kind": "infantry",
        "melee": {"hit": 1, "wound": 1},
        "ranged": {"hit": 3, "wound": 2, "short": 3, "long": 6, "javelin": False},
        **{"defense": 6, "armor": 3, "life": 4, "move": 4, "morale": 6, "points": 60},
        **{"skirmisher": True, "mercenary": True, "copies": 2},
    }
    assert (imported.pool[1].move, imported.pool[1].ranged) == (2.5, msgspec.UNSET)
    terror = Trait(name="Terror", wound=1, enemy_kinds=["cavalry"])
    assert (imported.pool[1].traits, imported.pool[5].traits) == (["phalanx"], [terror])


def test_the_spanish_template_has_the_same_cards():
    imported = import_roster(template("es"))
    renamed = [
        msgspec.structs.replace(card, name=twin.name)
        for card, twin in zip(imported.pool, POOL, strict=True)
    ]
    assert (renamed, imported.warnings) == (POOL, [])


SAME = {
    "semicolons and decimal commas": saved(change=comma, delimiter=";"),
    "tabs and decimal commas": saved(change=comma, delimiter="\t"),
    "bars": saved(delimiter="|"),
    "quoted decimal commas": saved(change=comma),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "old Mac line ends": saved(lineterminator="\r"),
    "spaces": CLEAN.replace(",", " ,  "),
    "no-break spaces": saved(change=lambda cell: cell.replace(" ", "\xa0") + "\xa0"),
    "signs": values(lambda cell: f"+{cell}" if cell.isdigit() else cell),
    "3.00": values(lambda cell: f"{cell}.00" if cell.isdigit() else cell),
    "kept as text": values(lambda cell: f'="{cell}"'),
    "upper case": values(str.upper).replace("TERROR", "Terror"),
    "dashes for blanks": values(lambda cell: cell or "-"),
    "zeros for blanks": values(lambda cell: cell or "0"),
    "ticks": values(lambda cell: {"yes": "x", "no": ""}.get(cell, cell)),
    "Spanish flags": values(lambda cell: {"yes": "VERDADERO", "no": "FALSO"}.get(cell, cell)),
    "titled headings": headed(lambda cell: cell.replace("_", " ").title()),
    "wrapped headings": headed(lambda cell: cell.replace("_", "\n")),
    "other headings": headed(lambda cell: {"move": "Move (UD)", "armor": "Armour"}.get(cell, cell)),
    "empty rows": "\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
    "a title": "Carthage, 216 BC; name, kind and life\n\n" + saved(delimiter=";"),
    "Excel's separator line": "sep=;\n" + saved(delimiter=";"),
    "columns in reverse": saved([row[::-1] for row in ROWS]),
    "margins": saved([["", *row, "", ""] for row in ROWS]),
    "a comma after each unit": saved([ROWS[0], *([*row, ""] for row in ROWS[1:])]),
    "the header again": saved([*ROWS[:3], ROWS[0], *ROWS[3:]]),
    "decomposed accents": CLEAN.replace("í", "i\u0301"),
}


@pytest.mark.parametrize("way", SAME)
def test_saved_another_way_it_is_the_same_pool(way):
    imported = read(SAME[way])
    assert (imported.pool, imported.warnings) == (POOL, [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_any_encoding_is_read_and_a_guess_is_named(encoding):
    imported = import_roster(saved(delimiter="\t").encode(encoding))
    assert imported.pool == POOL
    assert [w.code for w in imported.warnings] == (["encoding"] if encoding == "cp1252" else [])


SAVE_AS = "as a workbook (.xlsx) or as CSV UTF-8"


def test_errors_that_come_of_the_encoding_start_with_that_cause():
    faults = faults_of(import_roster, (FILES / "plantilla-mac-roman.csv").read_bytes())
    assert list(faults)[:2] == ["#", "#/rows/2/kind"]
    assert SAVE_AS in faults["#"]
    assert "infanter’a" in faults["#"]
    heading = sheet().replace("wound", "daño").encode("mac-roman")
    assert SAVE_AS in faults_of(import_roster, heading)["#"]


def test_other_errors_do_not_blame_the_encoding():
    text = sheet(name="Númidas", life=0)
    assert list(faults_of(import_roster, text.encode("cp1252"))) == ["#/rows/2/life"]
    text = sheet().replace("wound", "daño").replace("life", "lief")
    assert list(faults_of(import_roster, text.encode("cp1252"))) == ["#/rows/1/life"]
    assert list(faults_of(read, sheet(kind="infanter’a"))) == ["#/rows/2/kind"]


def test_names_that_may_be_garbled_come_with_the_way_to_save_them():
    [warning] = import_roster((FILES / "cp1251.csv").read_bytes()).warnings
    assert (warning.code, SAVE_AS in warning.text) == ("encoding", True)


def test_a_header_of_two_rows_is_read():
    imported = import_roster((FILES / "two-header-rows-merged.csv").read_bytes())
    assert (imported.pool, imported.warnings) == (read(sheet(name="Hoplites")).pool, [])


@pytest.mark.parametrize(
    "header",
    [
        "Name,Kind,Melee,,Defense,Armor,Life,Move,Ranged,,,\n,,Hit,Wound,,,,,Hit,Wound,Short,Long",
        ",,Melee,,,,,,Shooting\nName,Kind,Hit,Wound,Defense,Armor,Life,Move,Hit,Wound,Short,Long",
        f"{HEADER},Ranged\n,,,,,,,(UD),Hit,Wound,Short,Long",
        "Name,Kind,To,To,Defense,Armor,Life,Move,Ranged,Ranged,Short,Long\n"
        ",,hit,wound,,,points,,hit,wound,range,range",
        "Zama\nNombre,Tipo,Cuerpo a cuerpo,,Defensa,Armadura,Vida,Mov,A distancia,,Alcance\n"
        ",,Impactar,Herir,,,,,Impactar,Herir,Corto,Largo",
    ],
)
def test_the_upper_row_says_which_hit_is_which(header):
    imported = read(f"{header}\nHastati,infantry,3,3,6,5,6,3,3,2,2,4")
    assert (imported.pool, imported.warnings) == (read(sheet(**SHOOTS)).pool, [])


@pytest.mark.parametrize(
    ("header", "column"),
    [
        ("Name,Kind,Melee,,Defense,Armor,Life,Move\n,,Hit,Wound,,,,cm", "move"),
        (f"{HEADER},Range (cm)\n,,,,,,,,Short,Long", "short"),
    ],
)
def test_either_row_of_a_header_may_name_the_wrong_unit(header, column):
    faults = faults_of(read, f"{header}\nHastati,infantry,3,3,6,5,6,3")
    assert "must be in UD" in faults[f"#/rows/2/{column}"]


def test_a_unit_or_a_subheading_is_no_part_of_the_header():
    unit = sheet(name="Skirmishers", notes="mercenary", more="javelins")
    assert [card.name for card in read(unit).pool] == ["Skirmishers"]
    subheading = f",{HEADER}\nSkirmishers\n,Velites,foot,1,1,6,3,4,4"
    assert "row_ignored" in [warning.code for warning in read(subheading).warnings]


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (CLEAN + "Total,,,,,,,,,620,13", "row_ignored", "Row 8"),
        (saved([ROWS[0], ["Foot"], *ROWS[1:]]), "row_ignored", '"Foot"'),
        (saved([ROWS[0], ["", "", *"-----", "UD"], *ROWS[1:]]), "row_ignored", "Row 2"),
        (saved([[*row, "notes"] for row in ROWS]), "column_ignored", 'T was left out: "notes"'),
        (saved([[n or "", *row] for n, row in enumerate(ROWS)]), "column_ignored", "no heading"),
        (CLEAN.replace(",no,no,\n", "\n", 1), "row_short", "Row 2 has 16 cells of 19"),
    ],
)
def test_what_is_left_out_is_named(text, code, words):
    imported = read(text)
    [warning] = imported.warnings
    assert (imported.pool, warning.code) == (POOL, code)
    assert words in warning.text


def test_a_misspelt_optional_heading_gets_the_nearest():
    assert 'Did you mean "points"?' in read(sheet(pionts=90)).warnings[0].text


@pytest.mark.parametrize("name", ["=1+1", "007", "N/A", "Total war dogs", '"Old" Guard, 2nd; <b>'])
def test_a_name_stays_text(name):
    assert read(sheet(name=name)).pool[0].name == name


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        ("move", "1,500", 1.5),
        ("move", "2,5 UD", 2.5),
        ("points", "1 200", 1200),
        ("armor", "'+4", 4),
    ],
)
def test_a_number_with_one_meaning_is_read(column, cell, value):
    assert getattr(read(sheet(**{column: cell})).pool[0], column) == value


def test_a_typeset_minus_is_a_minus():
    assert read(sheet(hit="−1")).pool[0].melee.hit == -1


SHOOTS = {"ranged_hit": 3, "ranged_wound": 2, "short": 2, "long": 4}


@pytest.mark.parametrize(
    ("cells", "column", "words"),
    [
        ({"life": 0}, "life", 'Row 2 (Hastati), column G ("life") must be a whole number from 1'),
        ({"life": "2,5"}, "life", "not 2.5"),
        ({"life": ""}, "life", "needs a value"),
        ({"hit": "#NAME?"}, "hit", 'not "#NAME?"'),
        ({"hit": "3+"}, "hit", "no + after it"),
        ({"hit": "3²"}, "hit", "must be a number"),
        ({"hit": "0" * 300 + "3"}, "hit", "too long"),
        ({"move": "NaN"}, "move", "must be a number"),
        ({"move": "1e999"}, "move", "finite"),
        ({"move": "02-may"}, "move", "date"),
        ({"move": "10 cm"}, "move", "in UD"),
        ({"kind": "chariot"}, "kind", "infantry, cavalry or elephant"),
        ({"name": "n" * 81}, "name", "80 characters"),
        ({"points": "1.200"}, "points", "ambiguous"),
        ({"mercenary": "maybe"}, "mercenary", "yes, no or empty"),
        (SHOOTS | {"long": ""}, "long", "a ranged attack needs"),
        (SHOOTS | {"short": 5}, "short", "more than the long range, 4"),
        (SHOOTS | {"ranged_hit": 99}, "ranged_hit", "from -10 to 30"),
    ],
)
def test_a_wrong_cell_is_named_by_row_and_column(cells, column, words):
    [(pointer, detail)] = faults_of(read, sheet(**cells)).items()
    assert pointer == f"#/rows/2/{column}"
    assert words in detail


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        (sheet().replace("armor", "armr"), "1/armor", 'Is it "armr"?'),
        (sheet(impactar=3), "1/hit", "repeated in column I"),
        (sheet().replace("move", "move (cm)"), "1/move", "in UD"),
        (HEADER, "1", "no unit below"),
        (CLEAN.partition("\n")[2], "1", "no header"),
        (CLEAN.replace("\n", ""), "1", "--data-binary"),
        (CLEAN.replace("2.5", "2,5"), "3", "decimal comma"),
        (f"{HEADER},points,copies\nA,foot,3,3,6,5,6,2,5,90,", "2", "decimal comma"),
        (f"{HEADER}\nA;foot;3;3;6;5;6;2", "2", 'not separated by ","'),
        (CLEAN.replace("Example phalanx", '"Phalanx'), "3", "quote"),
        (f'{HEADER}\n"A,foot,3,3,6,5,6,2\n"B",foot,3,3,6,5,6,2', "2", "quote"),
        (f"{HEADER}\n{'x' * 200_000}", "2", "too long"),
        (sheet(copies=500) + "B,foot,3,3,6,5,6,2,1", "3", "500 cards"),
        (sheet() + "note\n" * 2000, "1", "2000 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_file_is_named_by_row(text, place, words):
    [(pointer, detail)] = faults_of(read, text).items()
    assert pointer == f"#/rows/{place}"
    assert words in detail


def test_rows_are_numbered_as_the_spreadsheet_shows_them_and_all_faults_come_together():
    text = f'Title\n\n{HEADER}\n"Two\nlines",foot,3,3,6,5,0,2\n\nB,boat,x,3,6,5,6,2'
    assert list(faults_of(read, text)) == ["#/rows/4/life", "#/rows/6/kind", "#/rows/6/hit"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xef\xbb\xbf\r\n", "empty"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1", "password. Send a spreadsheet saved as a workbook (.xlsx)"),
        (b'{"pool": []}', "JSON"),
        (b"army.csv", "@FILE"),
        (b"army.xlsx", "@FILE"),
        (b"--x\r\nContent-Disposition: form-data\r\n\r\n" + CLEAN.encode(), "form upload"),
        (CLEAN.encode().replace(b"phalanx", b"\x00"), "line 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_something_else_is_refused_for_what_it_is(data, cause):
    with pytest.raises(Unreadable, match=re.escape(cause)):
        import_roster(data)


def test_a_file_has_the_limit_of_a_body():
    with pytest.raises(TooLarge):
        import_roster(b"," * (MAX_BODY + 1))


@pytest.mark.parametrize("roster_id", ["roman", "carthaginian"])
def test_a_built_in_army_fills_all_three_piles_without_its_mercenaries(roster_id):
    roster = ROSTERS[roster_id]
    piles = {
        "ranged" if card.ranged else "foot" if card.kind == "infantry" else "mounted"
        for card in roster.pool
        if not card.mercenary
    }
    assert piles == {"ranged", "foot", "mounted"}
    assert any(card.mercenary for card in roster.pool)
    assert roster.stand_in


def test_the_built_in_armies_have_spanish_names():
    assert roster_in("carthaginian", "es").pool[2].name == "Lanceros libios"
    assert list_rosters("en").rosters == list(ROSTERS.values())


def test_empty_rows_cost_no_look_at_their_cells():
    def cells_examined(text):
        with patch("onus_solo.reading.sheet._spans_rows", wraps=_spans_rows) as examine:
            assert read(text).pool == POOL
        return examine.call_count

    empty = ",,,,,,,\n" * 100
    assert cells_examined(empty + CLEAN + empty) == cells_examined(CLEAN) > 0
