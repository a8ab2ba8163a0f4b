"""A workbook gives the pool that its CSV file would, or a refusal that names the cause."""

import asyncio
import io
import zipfile
from datetime import date, time
from types import SimpleNamespace

import openpyxl
import pytest
from openpyxl.chart import BarChart
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from onus_solo.api.routes import reference
from onus_solo.api.work.workload import MOST_BYTES_ON_A_THREAD
from onus_solo.errors import TooLarge, Unreadable
from onus_solo.reading.archive import MAX_ELEMENTS, MAX_UNPACKED
from onus_solo.reading.body import MAX_BODY
from onus_solo.reading.roster import import_roster
from tests.reading.samples import FILES, faults_of

HEADER = ["name", "kind", "hit", "wound", "defense", "armor", "life", "move"]
HOPLITES = ["Hoplites", "infantry", 3, 3, 6, 5, 6, 2.5]
SCYTHIANS = ["Scythians", "cavalry", 2, 2, 7, 4, 5, 6]
ARMY = (FILES / "army.xlsx").read_bytes()
AS_CSV = import_roster(f"{','.join(HEADER)}\n{','.join(map(str, HOPLITES))}".encode())
SHEET = "xl/worksheets/sheet1.xml"


def book_of(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (sheets or {"Army": [HEADER, HOPLITES]}).items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def read(book):
    return import_roster(saved(book))


def names(imported):
    return [card.name for card in imported.pool]


def with_cell(place, value, number_format=None):
    book = book_of()
    book.active[place] = value
    if number_format:
        book.active[place].number_format = number_format
    return book


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def edited(old, new, part=SHEET, data=ARMY):
    """For what other programs write, and openpyxl does not."""
    parts = parts_of(data)
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new, 1)})


def with_rows(rows, data=ARMY):
    return edited("</sheetData>", f"{rows}</sheetData>", data=data)


def with_strings(items, data=ARMY):
    entry = f'<Override PartName="/strings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    parts = parts_of(edited("</Types>", entry, "[Content_Types].xml", data))
    return zipped(parts | {"strings.xml": f'<sst xmlns="{SHEET_MAIN_NS}">{items}</sst>'})


def test_a_workbook_is_read_by_the_route_under_any_content_type(client):
    assert import_roster(ARMY) == AS_CSV
    answer = client.post("/v1/rosters/import", content=ARMY, headers={"Content-Type": "text/csv"})
    assert [(card["name"], card["move"]) for card in answer.json()["pool"]] == [("Hoplites", 2.5)]


def test_a_file_from_libreoffice_with_all_that_people_do():
    """A second sheet, a title, two header rows, merged cells, formulas, and a last row coloured."""
    imported = import_roster((FILES / "libreoffice.xlsx").read_bytes())
    same = """name,kind,hit,wound,defense,armor,life,move,points,ranged hit,ranged wound,short,long
        Lanceros libios,infantry,3,3,6,5,6,2.5,90,,,,
        Honderos,infantry,1,1,6,3,4,4,60,3,2,3,6"""
    assert imported.pool == import_roster(same.encode()).pool
    assert [warning.pointer for warning in imported.warnings] == ["#/rows/7"]


SAME = {
    "a float for a whole number": lambda: edited("<v>3</v>", "<v>3.0</v>"),
    "a formula's noise": lambda: edited("<v>2.5</v>", "<f>A9</f><v>2.4999999999999996</v>"),
    "numbers as text": lambda: saved(book_of(A=[HEADER, [*HOPLITES[:2], *"33656", " 2,5 "]])),
    "a format that rounds": lambda: saved(with_cell("H2", 2.5, "0")),
    "a format with UD": lambda: saved(with_cell("H2", 2.5, '0.0 "UD"')),
    "a name partly bold": lambda: edited(
        "<t>Hoplites</t>", "<r><t>Hop</t></r><r><rPr><b/></rPr><t>lites</t></r>"
    ),
    "a line end as Excel writes it": lambda: edited("Hoplites", "Hoplites_x000D_\n"),
    "a title and margins": lambda: saved(
        book_of(A=[["Athens"], [], [None, *HEADER], [], [None, *HOPLITES]])
    ),
    "too small a size declared": lambda: edited('ref="A1:H2"', 'ref="A1"'),
    "a huge size declared": lambda: edited('ref="A1:H2"', 'ref="A1:XFD1048576"'),
    "a far corner formatted": lambda: with_rows('<row r="1048576"><c r="XFD1048576" s="0"/></row>'),
    "a thousand rows formatted": lambda: with_rows(("<row>" + '<c s="0"/>' * 26 + "</row>") * 1000),
    "all the rest merged": lambda: edited(
        "</sheetData>", '</sheetData><mergeCells><mergeCell ref="A3:XFD1048576"/></mergeCells>'
    ),
    "a large picture": lambda: zipped(parts_of(ARMY) | {"xl/media/a.bmp": bytes(2 * MAX_UNPACKED)}),
}


@pytest.mark.parametrize("way", SAME)
def test_saved_another_way_it_is_the_same_pool(way):
    assert import_roster(SAME[way]()) == AS_CSV


def test_a_tick_box_is_a_flag_and_a_number_may_be_a_name():
    rows = [[*HEADER, "mercenary", "skirmisher"], [300, *HOPLITES[1:], True, False]]
    [card] = read(book_of(A=rows)).pool
    assert (card.name, card.mercenary, card.skirmisher) == ("300", True, False)


def test_half_of_a_character_in_an_escape_does_no_harm():
    assert names(import_roster(edited("Hoplites", "_xD83D__xDC18_ _xD83D_"))) == ["🐘 \ufffd"]


@pytest.mark.parametrize(
    ("place", "value", "number_format", "column", "words"),
    [
        ("H2", date(2026, 5, 2), "d-mmm", "move", '"2026-05-02". If the spreadsheet made a date'),
        ("G2", 6, "mm-dd-yy", "life", "made a date of it"),
        ("G2", 1e20, "mm-dd-yy", "life", "must be a number"),
        ("H2", time(2, 30), None, "move", '"02:30:00"'),
        ("H2", 10, '0" cm"', "move", "Distances are in UD"),
        ("C2", "3+", None, "hit", "no + after it"),
        ("C2", "#REF!", None, "hit", '"#REF!"'),
        ("C2", "=1+2", None, "hit", 'column C ("hit") is a formula that was saved without its'),
        ("A2", "=Z1", None, "name", "saved without its result"),
        ("G2", None, None, "life", "needs a value"),
    ],
)
def test_a_wrong_cell_is_named_with_its_cause(place, value, number_format, column, words):
    [(pointer, detail)] = faults_of(read, with_cell(place, value, number_format)).items()
    assert (pointer, detail[:5]) == (f"#/rows/2/{column}", "Row 2")
    assert words in detail


def test_a_formula_with_no_result_matters_only_in_a_cell_that_is_read():
    rows = [[*HEADER, "worth"], [*HOPLITES, "=C2*D2"], ["Total", None, "=SUM(C2:C2)"]]
    imported = read(book_of(A=rows))
    assert imported.pool == AS_CSV.pool
    assert [warning.code for warning in imported.warnings] == ["column_ignored", "row_ignored"]


def test_a_note_beside_the_cards_is_left_out_and_is_no_stray_separator():
    imported = read(with_cell("K2", "painted"))
    assert imported.pool == AS_CSV.pool
    assert [w.text for w in imported.warnings] == ["Column K was left out: it has no heading."]


def test_a_cell_merged_downwards_is_each_units_but_makes_no_second_unit():
    rows = [HEADER, HOPLITES, ["Ephebes", None, *HOPLITES[2:]], SCYTHIANS, [*[None] * 8, "Square"]]
    book = book_of(A=[[*HEADER, "traits"], *rows[1:]])
    for merged in ("B2:B3", *(f"{letter}4:{letter}5" for letter in "ABCDEFGH")):
        book.active.merge_cells(merged)
    imported = read(book)
    assert [card.kind for card in imported.pool] == ["infantry", "infantry", "cavalry"]
    assert [warning.pointer for warning in imported.warnings] == ["#/rows/5"]


def test_the_army_is_found_among_other_sheets_however_large():
    prices = [["name", "kind", "points"], ["Hoplites", "infantry", 90]]
    book = book_of(Log=[["Turn"]], Prices=prices, Blank=[HEADER], Army=[HEADER, HOPLITES])
    book.create_chartsheet("Chart").add_chart(BarChart())
    assert import_roster(with_rows("<row/>" * MAX_ELEMENTS, saved(book))) == AS_CSV


@pytest.mark.parametrize(("active", "unit", "other"), [(0, "Hoplites", "B"), (1, "Scythians", "A")])
def test_of_two_armies_the_open_one_is_read_and_the_other_named(active, unit, other):
    book = book_of(A=[HEADER, HOPLITES], B=[HEADER, SCYTHIANS])
    book.active = active
    imported = read(book)
    [warning] = imported.warnings
    assert (names(imported), warning.code) == ([unit], "sheet_ignored")
    assert warning.text.startswith(f'Sheet "{other}" was left out')


def test_a_fault_in_the_open_army_names_its_sheet_and_no_other_army_is_taken():
    book = book_of(New=[[*HEADER[:-1], "mvoe"], SCYTHIANS], Old=[HEADER, HOPLITES])
    assert faults_of(read, book)["#/rows/1/move"].startswith('Sheet "New": Row 1')


def test_a_hidden_sheet_is_not_read():
    book = book_of(Old=[HEADER, SCYTHIANS], Army=[HEADER, HOPLITES], Notes=[["Buy dice"]])
    book["Old"].sheet_state = "hidden"
    assert read(book) == AS_CSV
    book["Army"].sheet_state = "veryHidden"
    assert "Hidden sheets are not read" in faults_of(read, book)["#/rows/1"]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ([], "armor, life, move."),
        ([[";".join(HEADER)], ["Hoplites;infantry;3;3;6;5;6;3"]], "Text to Columns"),
        ([HEADER], "no unit below"),
        ([HEADER, *[["note"]] * 2001], "2000 rows"),
        ([HEADER, [*HOPLITES, *[None] * 500, "far"]], "100 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_sheet_with_no_army_or_past_the_limits_of_csv_says_so(rows, words):
    assert words in faults_of(read, book_of(A=rows))["#/rows/1"]


SHARED_CELL = '<row><c t="s"><v>0</v></c></row>'
TOO_LARGE = {
    "a zip bomb": (lambda: with_rows(" " * 10 * MAX_UNPACKED), "2 MiB of XML"),
    "a million formatted rows": (lambda: with_rows('<row s="0"/>' * 10**6), "2 MiB of XML"),
    "many formatted cells": (
        lambda: with_rows(f"<row>{'<c/>' * MAX_ELEMENTS}</row>"),
        "60,000 XML",
    ),
    "many shared texts": (lambda: with_strings("<si/>" * MAX_ELEMENTS), "60,000 XML elements"),
    "a huge shared text": (lambda: with_strings(f"<si><t>{'a' * MAX_UNPACKED}</t></si>"), "2 MiB"),
    "a text shared by many": (
        lambda: with_strings(f"<si><t>{'a' * 30_000}</t></si>", with_rows(SHARED_CELL * 20)),
        "512 KiB of text",
    ),
    "a text merged over many": (
        lambda: edited(
            "</sheetData>",
            '</sheetData><mergeCell ref="B2:B99"/>',
            data=saved(book_of(A=[HEADER, ["A", "a" * 30_000], *[["B"]] * 20])),
        ),
        "512 KiB of text",
    ),
    "many sheets": (lambda: saved(book_of(**{f"S{n}": [] for n in range(51)})), "50 sheets"),
    "one part as many sheets": (
        lambda: edited(
            "</sheets>",
            '<sheet name="B" sheetId="2" r:id="rId1"/>' * 9 + "</sheets>",
            "xl/workbook.xml",
            with_rows(" " * (MAX_UNPACKED // 4)),
        ),
        "2 MiB",
    ),
    "a large file": (lambda: ARMY + bytes(MAX_BODY), "512 KiB"),
}


@pytest.mark.parametrize("way", TOO_LARGE)
def test_past_a_limit_the_refusal_states_it(way):
    make, limit = TOO_LARGE[way]
    with pytest.raises(TooLarge, match=f"limit of {limit}"):
        import_roster(make())


UNREADABLE = {
    "ods": (lambda: zipped({"mimetype": "", "META-INF/manifest.xml": ""}), "(.ods)"),
    "numbers": (lambda: zipped({"Index/Document.iwa": ""}), "(.numbers)"),
    "xlsb": (lambda: zipped({"xl/workbook.bin": ""}), "(.xlsb)"),
    "a zipped CSV file": (lambda: zipped({"army.csv": "name"}), "zip file"),
    "cut short": (lambda: ARMY[:-200], "damaged"),
    "broken XML": (lambda: edited("</sheetData>", ""), "damaged"),
    "a text that is not there": (lambda: with_rows(SHARED_CELL), "damaged"),
    "a doctype": (lambda: edited("<worksheet", "<!DOCTYPE a [<!ENTITY b 'c'>]><worksheet"), "zip"),
    "a long namespace": (lambda: with_rows(f'<row xmlns:a="{"a" * 999}"/>'), "damaged"),
    "bzip2": (lambda: zipped(parts_of(ARMY), zipfile.ZIP_BZIP2), "no ordinary workbook"),
}


@pytest.mark.parametrize("way", UNREADABLE)
def test_another_kind_of_file_is_told_how_to_be_saved(way):
    make, cause = UNREADABLE[way]
    with pytest.raises(Unreadable, match=r"as an Excel workbook \(.xlsx\), or as CSV") as caught:
        import_roster(make())
    assert cause in str(caught.value)


def test_a_refusal_comes_back_from_its_thread_in_the_requests_language(client):
    bomb = TOO_LARGE["a zip bomb"][0]()
    answer = client.post("/v1/rosters/import", content=bomb, headers={"Accept-Language": "es"})
    assert (answer.status_code, "límite de 2 MiB" in answer.json()["detail"]) == (413, True)


def test_even_the_smallest_workbook_is_read_in_a_helper_process():
    async def size_of(size, work):
        return size

    call = SimpleNamespace(body=zipped({"a": ""}), workload=SimpleNamespace(on_bytes=size_of))
    assert asyncio.run(reference.import_roster.handle(call)) > MOST_BYTES_ON_A_THREAD
