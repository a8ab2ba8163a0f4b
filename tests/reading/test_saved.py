"""A wrong file, sent as a saved battle, is first told what it is."""

import json

import msgspec
import pytest

from onus_solo.catalog.rosters import template
from onus_solo.errors import Unreadable
from onus_solo.model.sessions import Export
from onus_solo.reading.body import read_body
from tests.reading.samples import ROOT, duel, encoded

WHOLE = (ROOT / "tests/sessions/fixtures/format-1/export.json").read_bytes()
SAVED = json.loads(WHOLE)
NOT_ONE = "This is not a saved battle"
FILES = {
    "army": (template("es"), 400, f"{NOT_ONE}: it is an army's spreadsheet."),
    "workbook": (b"PK\x03\x04\x14\x00", 400, f"{NOT_ONE}: it is a workbook"),
    "png": (b"\x89PNG\r\n\x1a\n\x00\x00", 400, f"{NOT_ONE}: it is a picture."),
    "jpeg": (b"\xff\xd8\xff\xe0\x00\x10JFIF", 400, f"{NOT_ONE}: it is a picture."),
    "webp": (b"RIFF\x0a\x00\x00\x00WEBPVP8 ", 400, f"{NOT_ONE}: it is a picture."),
    "svg": (b'<svg xmlns="x"></svg>', 400, f"{NOT_ONE}: it is a picture."),
    "empty": (b"", 400, f"{NOT_ONE}: the file is empty."),
    "notes": (b"Buy more dice.", 400, f"{NOT_ONE}. The body is not JSON"),
    "bytes": (bytes(range(255, 0, -1)), 400, NOT_ONE),
    "other JSON": (b'{"name": "x", "version": "1"}', 422, f"{NOT_ONE}: it holds some other data."),
    "other format": (b'{"format": 7}', 422, NOT_ONE),
    "list": (b"[1, 2]", 422, NOT_ONE),
    "request": (encoded(duel(state={"seed": "x"})), 422, NOT_ONE),
    "cut": (WHOLE[:-100], 400, "This saved battle is cut short"),
    "cut UTF-16": (WHOLE.decode().encode("utf-16")[:900], 400, "This saved battle is cut short"),
    "later": (encoded(SAVED | {"format": 2, "fog": 1}), 422, "This battle was saved by a later"),
    "garbled": (WHOLE.replace(b":", b"", 1), 400, "This saved battle is damaged. The body"),
    "edited": (encoded(SAVED | {"revision": 0}), 422, "This saved battle is damaged, or"),
}


@pytest.mark.parametrize(("data", "status", "start"), FILES.values(), ids=FILES)
def test_the_cause_comes_first_in_either_language(client, data, status, start):
    english, spanish = (
        client.post("/v1/sessions/import", content=data, headers={"Accept-Language": lang}).json()
        for lang in ("en", "es")
    )
    kind = "unreadable" if status == 400 else "invalid-request"
    assert (english["status"], english["type"]) == (status, f"/problems/{kind}")
    assert english["detail"].startswith(start)
    assert [fault["detail"] for fault in english.get("errors", [english])] == [english["detail"]]
    assert spanish["detail"].startswith(("Esto no es una batalla guardada", "Esta batalla"))


def test_a_sessions_view_is_no_saved_battle(client):
    view = client.post("/v1/sessions", json=duel()).content
    assert client.post("/v1/sessions/import", content=view).json()["detail"].startswith(NOT_ONE)


@pytest.mark.parametrize("encode", [msgspec.json.encode, encoded, msgspec.msgpack.encode])
def test_a_cut_is_told_wherever_it_falls(encode):
    odd = {"name": "Zama ñ 𝔛", "meta": {"a": [-1.5e-7, True, False, None, '"\n']}}
    whole = encode(odd | {"board": duel()["board"]})
    for length in range(len('{"name"'), len(whole)):
        with pytest.raises(Unreadable, match=r"^This saved battle is cut short"):
            read_body(whole[:length], Export)
