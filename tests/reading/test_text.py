"""Every documented encoding gives the text that was saved, whatever the names in it look like."""

import codecs
import subprocess
import sys

import pytest

from onus_solo.errors import Unreadable
from onus_solo.model.requests import Request
from onus_solo.reading.body import read_body
from onus_solo.reading.text import decode_text
from tests.reading.samples import EXAMPLES

HEADER = "name,kind,hit,wound,defense,armor,life,move\r\n"
WESTERN = ["Caballería", "Ñ", "ÁÉÍÓÚ ÑÑ", "«Ätoler» – “Élite”™", "€€…", "¡¡¿¿!!", "Hannibal’s"]
OTHERS = ["Гоплиты", "兵士", "⚔️🐘", "Ὁπλῖται", "جيش", "Č"]
UNICODE = {
    "utf-8": ("UTF-8", False),
    "utf-8-sig": ("UTF-8", True),
    "utf-16": ("UTF-16", True),
    "utf-16-le": ("UTF-16LE", False),
    "utf-16-be": ("UTF-16BE", False),
    "utf-32": ("UTF-32", True),
}


def texts(names):
    """Each as a short body, as a long sheet and as a sheet's title, of an even and an odd size."""
    for name in names:
        row = f"{name},infantry,3,3,6,5,6,3\r\n"
        for text in (f'{{"name":"{name}"}}', HEADER + row * 90, f"{name}\t\t\t\r\n{HEADER}{row}"):
            yield from (text, text + "\n")


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_any_name_comes_through(encoding):
    named = UNICODE.get(encoding, ("Windows-1252", False))
    for text in texts(WESTERN + OTHERS if encoding in UNICODE else WESTERN):
        assert decode_text(text.encode(encoding), "file.json") == (text, *named)


@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
@pytest.mark.parametrize("other", ["númida", "Ágil “Íbero”"])
def test_a_body_of_two_encodings_is_accepted_with_a_warning(mark, other):
    body = (EXAMPLES / "clash.json").read_bytes().replace(b"Punic phalanx", other.encode())
    body = mark + body.replace(b"Numidian cavalry", "Caballería".encode("cp1252"))
    request, warnings = read_body(body, Request)
    assert request.board.units[0].name == "Caballería"
    assert [warning.code for warning in warnings] == ["encoding"]


def test_utf_16_that_is_cut_in_a_character_is_refused():
    with pytest.raises(Unreadable, match="cut short"):
        decode_text(HEADER.encode("utf-16")[:-1], "file.sheet")


def test_a_clean_request_loads_no_library_of_encodings_or_workbooks():
    script = f"""
import sys, onus_solo, onus_solo.api.routes.reference
onus_solo.read_body(open({str(EXAMPLES / "clash.json")!r}, "rb").read(), onus_solo.Request)
print(sorted({{"charset_normalizer", "openpyxl", "msgspec"}} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"['msgspec']"
