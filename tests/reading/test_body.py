"""What has one meaning is read, with the repair named; the rest is refused at its place."""

import codecs
import gzip
import json
from typing import Any
from urllib.parse import quote, quote_plus

import msgspec
import pytest

from onus_solo.errors import InvalidRequest, TooLarge, Unreadable
from onus_solo.model.requests import Request, SetupRequest
from onus_solo.reading import body
from onus_solo.reading.body import MAX_BODY, read_body
from tests.reading.samples import EXAMPLES, PROFILE, duel, encoded, faults_of, unit

JSON, MSGPACK = "application/json", "application/msgpack"
FORM = "application/x-www-form-urlencoded"
NAN, INFINITY = float("nan"), float("inf")
FIRST = "#/board/units/0"


def read(document, shape=Request, **options):
    return read_body(encoded(document), shape, **options)


def codes(repairs):
    return {repair.code for repair in repairs}


def each_value(node, change):
    if isinstance(node, dict):
        return {key: change(key, each_value(value, change)) for key, value in node.items()}
    return [each_value(item, change) for item in node] if isinstance(node, list) else node


def rewritten(change):
    return lambda text: encoded(each_value(json.loads(text), change))


def is_number(key, value):
    return type(value) in (int, float) and key != "seed"


SAVED_AS = {
    "UTF-8 with a BOM": (lambda text: text.encode("utf-8-sig"), "bom"),
    "UTF-16": (lambda text: text.encode("utf-16"), "encoding"),
    "UTF-16BE": (lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"), "encoding"),
    "UTF-16LE, no BOM": (lambda text: text.encode("utf-16-le"), "encoding"),
    "UTF-16BE, no BOM": (lambda text: text.encode("utf-16-be"), "encoding"),
    "UTF-32": (lambda text: text.encode("utf-32"), "encoding"),
    "Windows-1252": (lambda text: text.encode("cp1252"), "encoding"),
    "percent-encoded": (lambda text: quote(text).encode(), "percent_encoded"),
    "+ left as it is": (lambda text: quote(text, safe="+:,").encode(), "percent_encoded"),
    "a form's key": (lambda text: quote_plus(text).encode() + b"=", "percent_encoded"),
    "MessagePack": (lambda text: msgspec.msgpack.encode(json.loads(text)), "content_type"),
    "quoted numbers": (rewritten(lambda k, v: str(v) if is_number(k, v) else v), "quoted_value"),
    "quoted flags": (rewritten(lambda k, v: str(v) if v is True else v), "quoted_value"),
    "shouted keywords": (
        rewritten(lambda k, v: f" {v.upper()} " if k in ("kind", "side", "order") else v),
        "keyword",
    ),
}


@pytest.fixture(params=["clash", "opening"])
def example(request):
    document = json.loads((EXAMPLES / f"{request.param}.json").read_bytes())
    document["board"]["units"][0]["name"] = "Caballería “númida” +1"
    return json.dumps(document, ensure_ascii=False, indent=1)


@pytest.mark.parametrize("way", SAVED_AS)
def test_an_example_saved_another_way_is_the_same_request(example, way):
    save, code = SAVED_AS[way]
    request, repairs = read_body(save(example), Request, content_type=JSON)
    assert request == msgspec.json.decode(example, type=Request)
    assert codes(repairs) == {code}
    with pytest.raises((Unreadable, InvalidRequest)):
        read_body(save(example), Request, content_type=JSON, strict=True)


@pytest.mark.parametrize("content_type", ["", JSON, "Application/JSON; charset=utf-8", MSGPACK])
def test_a_clean_body_is_decoded_once(example, content_type, monkeypatch):
    monkeypatch.delattr(body, "read_document")
    data = example.encode()
    if content_type == MSGPACK:
        data = msgspec.msgpack.encode(json.loads(example))
    clean = msgspec.json.decode(example, type=Request)
    assert read_body(data, Request, content_type=content_type) == (clean, [])


@pytest.mark.parametrize("content_type", [FORM, "text/plain", "application/octet-stream", MSGPACK])
def test_json_is_read_under_any_content_type(content_type):
    request, repairs = read(duel(), content_type=content_type)
    assert (request, codes(repairs)) == (read(duel())[0], {"content_type"})
    with pytest.raises(Unreadable, match="content type"):
        read(duel(), content_type=content_type, strict=True)


def test_3_point_0_is_3_even_when_strict():
    request, repairs = read(duel({"life": 3.0}, state={"seed": 7.0}), strict=True)
    assert repr((request.board.units[0].life, request.state.seed, repairs)) == "(3, 7, [])"


@pytest.mark.parametrize(
    ("sent", "meant", "code", "pointer"),
    [
        (duel({"ranged": None}), duel(), "null", f"{FIRST}/ranged"),
        (duel(state=None), duel(), "null", "#/state"),
        (duel(rules=[]), duel(), "empty_table", "#/rules"),
        (duel({"engaged_with": {}}), duel(), "empty_table", f"{FIRST}/engaged_with"),
        (duel({"move": " +2.5 "}), duel({"move": 2.5}), "quoted_value", f"{FIRST}/move"),
        (duel(include=["Board"]), duel(include=["board"]), "keyword", "#/include/0"),
        (duel({"kind": "ｉｎｆａｎｔｒｙ"}), duel(), "keyword", f"{FIRST}/kind"),
        (
            duel(rules={"victory": ["Half points"]}),
            duel(rules={"victory": ["half_points"]}),
            "keyword",
            "#/rules/victory/0",
        ),
        (
            duel(table={"cards": [{"order": "Forced March"}]}),
            duel(table={"cards": [{"order": "forced_march"}]}),
            "keyword",
            "#/table/cards/0/order",
        ),
        (
            duel(state={"deck": [{"order": "probe", "event": "Resist"}]}),
            duel(state={"deck": [{"order": "probe", "event": "resist"}]}),
            "keyword",
            "#/state/deck/0/event",
        ),
        (duel(roster="Roman"), duel(roster="roman"), "keyword", "#/roster"),
    ],
)
def test_a_repair_is_named_at_its_place(sent, meant, code, pointer):
    request, repairs = read(sent, SetupRequest)
    assert request == read(meant, SetupRequest)[0]
    assert [(repair.code, repair.pointer) for repair in repairs] == [(code, pointer)]


def test_an_unknown_card_is_left_as_sent_for_the_checks_to_quote():
    request, repairs = read(duel(state={"hand": [{"order": "Long March"}]}))
    assert (request.state.hand[0].order, repairs) == ("Long March", [])


def test_a_players_own_card_keeps_its_capitals():
    cards = {"orders": [{"id": "Probe", "icon": "feet", "effect": "activate"}]}
    request, repairs = read(duel(rules={"cards": cards}, state={"hand": [{"order": "Probe"}]}))
    assert (request.state.hand[0].order, repairs) == ("Probe", [])


def test_a_seed_of_digits_stays_text():
    assert read(duel({"life": "6"}, state={"seed": "42"}))[0].state.seed == "42"


def test_a_habit_repeated_on_every_unit_is_counted():
    units = [unit(f"a{n}", name=None) for n in range(25)]
    _, repairs = read({"board": {"units": units}})
    assert len(repairs) == 11
    assert "15 more" in repairs[-1].text


@pytest.mark.parametrize(
    ("change", "place", "words"),
    [
        ({"life": 0}, "life", "a whole number from 1 to 100, not 0"),
        ({"life": 2.5}, "life", "not 2.5"),
        ({"life": True}, "life", "not true"),
        ({"life": None}, "life", "not null"),
        ({"life": 10**400}, "life", "from 1 to 100"),
        ({"life": "٣"}, "life", "whole number"),
        ({"move": 12.1}, "move", "from 0 to 12"),
        ({"move": "NaN"}, "move", 'not "NaN"'),
        ({"general": 1}, "general", "true or false"),
        ({"kind": "calvary"}, "kind", 'Did you mean "cavalry"?'),
        ({"armour": 5}, "armour", 'Did you mean "armor"?'),
        ({"Life": 5}, "Life", 'Did you mean "life"?'),
        ({"a/b~": 5}, "a~1b~0", "The fields here are: name, kind"),
        ({"lfie": 5}, "lfie", 'Did you mean "life"?'),
        ({"sight": 5}, "sight", "The fields here are"),
        ({"x": 5}, "x", "belongs in `at`"),
        ({"melee": {"hit": 3}}, "melee/wound", "`melee.wound` is missing"),
        ({"melee": "System.Collections.Hashtable"}, "melee", "-Depth"),
        ({"melee": "@{hit=3; wound=3}"}, "melee", "-Depth"),
        ({"at": {"x": None, "y": 1, "facing": 0}}, "at/x", "NaN as null"),
        ({"engaged_with": [{"unit": 7}]}, "engaged_with/0/unit", "Put it in quotes"),
        ({"engaged_with": [{"unit": "p1\n"}]}, "engaged_with/0/unit", r'not "p1\n"'),
    ],
)
def test_a_fault_names_its_place_its_unit_and_its_cause(change, place, words):
    [(pointer, detail)] = faults_of(read, duel(change)).items()
    assert pointer == f"{FIRST}/{place}"
    assert detail.startswith('Unit "a1" (Libios): ')
    assert words in detail


def test_a_units_name_is_shown_as_typed():
    [detail] = faults_of(read, duel({"name": '<b>&"x', "life": 0})).values()
    assert '(<b>&"x)' in detail


def test_powershells_default_depth_is_named():
    flattened = {"board": {"units": ["System.Collections.Hashtable"]}}
    assert "-Depth" in faults_of(read, flattened)[FIRST]


@pytest.mark.parametrize("number", [NAN, INFINITY, -INFINITY])
@pytest.mark.parametrize(
    ("content_type", "encode"), [(JSON, encoded), (MSGPACK, msgspec.msgpack.encode)]
)
def test_only_finite_numbers_are_read(number, content_type, encode):
    data = encode(duel({"move": number, "at": {"x": 1, "y": 1, "facing": number}}))
    assert list(faults_of(read_body, data, Request, content_type=content_type)) == [
        f"{FIRST}/move",
        f"{FIRST}/at/facing",
    ]
    data = encode(duel({"at": {"x": number, "y": 1, "facing": 0}}))
    assert list(faults_of(read_body, data, Request, content_type=content_type)) == [f"{FIRST}/at/x"]


def test_luas_infinity_is_refused_at_its_place():
    data = encoded(duel()).replace(b'"x": 12', b'"x": 1e+9999', 1)
    assert "finite" in faults_of(read_body, data, Request)[f"{FIRST}/at/x"]


@pytest.mark.parametrize(
    ("data", "content_type"),
    [
        (encoded(duel({"id": "a1\n"})), JSON),
        (encoded(duel({"id": "a1\n"})).replace(rb"\n", rb"\u000A"), JSON),
        (msgspec.msgpack.encode(duel({"id": "a1\n"})), MSGPACK),
        (msgspec.msgpack.encode(duel({"id": b"a1"})), MSGPACK),
    ],
)
def test_an_id_is_safe_in_a_url(data, content_type):
    assert list(faults_of(read_body, data, Request, content_type=content_type)) == [f"{FIRST}/id"]


def test_a_name_may_end_in_a_newline():
    request, repairs = read(duel({"name": "Libios\n"}), strict=True)
    assert (request.board.units[0].name, repairs) == ("Libios\n", [])


@pytest.mark.parametrize("change", [{"name": "\ud83d"}, {"\ud83d\x1b[2J": 1}])
def test_a_fault_can_be_sent_and_printed_whatever_it_quotes(change):
    [(pointer, detail)] = faults_of(read, duel(change)).items()
    assert r"\ud83d" in detail
    assert (pointer + detail).isprintable()


@pytest.mark.parametrize("seed", [2**32, 12345678901234567000, 1.2345678901235e19])
def test_a_seed_that_a_client_may_have_rounded_is_refused(seed):
    assert "round" in faults_of(read, duel(state={"seed": seed}))["#/state/seed"]
    assert read(duel(state={"seed": 2**32 - 1}))[0].state.seed == 2**32 - 1


def test_all_faults_come_together():
    document = duel(
        {"life": 0, "kind": "chariot"}, lang="fr", pool=[PROFILE | {"name": "Galos", "move": -1}]
    )
    faults = faults_of(read, document, SetupRequest)
    assert set(faults) == {f"{FIRST}/life", f"{FIRST}/kind", "#/lang", "#/pool/0/move"}
    assert faults["#/pool/0/move"].startswith('Pool card "Galos"')


def test_faults_are_bounded_in_number_and_length():
    faults = faults_of(read, {"board": {"units": [{"k" * 1000: 1}] * 300}})
    assert len(faults) == 50
    assert max(len(pointer + detail) for pointer, detail in faults.items()) < 500


def test_the_limits_hold_from_both_sides():
    at_limit = encoded(duel({"name": "n" * 80})).ljust(MAX_BODY)
    assert read_body(at_limit, Request)[1] == []
    with pytest.raises(TooLarge, match="512 KiB"):
        read_body(at_limit + b" ", Request)
    assert list(faults_of(read, duel({"name": "n" * 81}))) == [f"{FIRST}/name"]
    assert "up to 300" in faults_of(read, {"board": {"units": [{}] * 301}})["#/board/units"]


@pytest.mark.parametrize("levels", [33, 100_000])
def test_deep_nesting_is_refused(levels):
    inner = levels - 1
    with pytest.raises(Unreadable, match="32 levels"):
        read_body(b'{"board":' + b"[" * inner + b"]" * inner + b"}", Request)
    with pytest.raises(Unreadable, match="32 levels"):
        read_body(b"\x81\xa5board" + b"\x91" * (inner - 1) + b"\x90", Request, content_type=MSGPACK)


def test_32_levels_are_read():
    assert list(faults_of(read_body, b"[" * 32 + b"]" * 32, Request)) == ["#"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b'{"board": {\n"units": [', r"line 2, column 11.*cut short"),
        (b'{"board": {"units": [],}}', "no comma"),
        (b'{// mine\n"board": {}}', "no comments"),
        (b"{'board': {}}", "double quotes"),
        ("{“board”: {}}".encode(), "straight"),
        (b"{board:{units:[]}}", "shell"),
        (b"'{board:{}}'", "cmd"),
        (b'{"a": True}', "true, false and null"),
        (b"```json\n{}\n```", "fence"),
        (b"clash.json", "needs an @"),
        (b"board=System.Collections.Hashtable", "-Depth"),
        (b"json=%7B%7D", "form"),
        (b"--x\r\nContent-Disposition: form-data", "upload"),
        (gzip.compress(b"{}", mtime=0), "gzip"),
        ("{}".encode("utf-16") + b" ", "UTF-16"),
        (b"\x81\xa5boa", "MessagePack"),
        (b"\x81\x80\x01", "MessagePack"),
    ],
)
def test_an_unreadable_body_gets_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_body(data, Request)


def test_json_inside_a_string_is_named():
    assert "encoded twice" in faults_of(read, json.dumps(duel()))["#"]


class Patch(msgspec.Struct, forbid_unknown_fields=True):
    name: str | msgspec.UnsetType | None = msgspec.UNSET
    wounds: int = 0
    notes: dict[str, Any] = {}


@pytest.mark.parametrize(
    ("data", "meant"),
    [
        (b'{"name": null, "wounds": "2"}', Patch(None, 2)),
        (b"[]", Patch()),
        (b'{"notes": {"a": [null, "2"]}, "wounds": null}', Patch(notes={"a": [None, "2"]})),
    ],
)
def test_any_struct_is_read_by_its_own_types(data, meant):
    patch, repairs = read_body(data, Patch)
    assert (patch, len(repairs)) == (meant, 1)
