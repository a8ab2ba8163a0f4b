"""A unit's `meta` comes back as it was sent, or is refused at its place."""

import codecs
import datetime
import json

import msgspec
import pytest

from onus_solo import engine
from onus_solo.model.requests import Request, SetupRequest
from onus_solo.reading.body import MAX_BODY, read_body
from tests.reading.samples import PROFILE, duel, encoded, faults_of, unit

MSGPACK = "application/msgpack"
PLACE = "#/board/units/0/meta"
# Each of these would be repaired, were it a field of ours.
TEMPTING = {
    "wounds": "3",
    "general": "TRUE",
    "side": " AI ",
    "at": None,
    "engaged_with": {},
    "size": [],
    "life": 3.0,
    "z": [None, {"meta": True, "": 2**53, "ñ": "line\n"}],
}


def nested(levels):
    return {"in": nested(levels - 1)} if levels > 1 else {}


def of_size(size):
    return {"k": "x" * (size - len('{"k":""}'))}


def meta_of(data, **options):
    return read_body(data, Request, **options)[0].board.units[0].meta


@pytest.mark.parametrize("meta", [TEMPTING, {}, nested(8), of_size(1024)])
def test_it_is_read_as_it_was_sent_while_the_rest_is_repaired(meta):
    clean, untidy = duel({"meta": meta}), duel({"meta": meta, "wounds": "1"})
    for read in (
        meta_of(encoded(clean)),
        meta_of(codecs.BOM_UTF8 + encoded(untidy)),
        meta_of(msgspec.msgpack.encode(clean), content_type=MSGPACK, strict=True),
        meta_of(msgspec.msgpack.encode(untidy), content_type=MSGPACK),
    ):
        assert json.dumps(read) == json.dumps(meta)


@pytest.mark.parametrize("repaired", [False, True])
@pytest.mark.parametrize(
    ("meta", "place", "words"),
    [
        (of_size(1025), "", "1,025 bytes"),
        ({"k": "ñ" * 509}, "", "1,026 bytes"),
        (nested(9), "", "8 levels"),
        ({"id": 2**53 + 1}, "/id", "in quotes"),
        ({"ids": [1, -(10**30)]}, "/ids/1", "in quotes"),
        ({"a/b": 1e300}, "/a~1b", "in quotes"),
        ({"x": float("nan")}, "/x", "finite"),
        ({"x": "\ud800"}, "/x", "surrogate"),
        ("text", "", "an object"),
    ],
)
def test_past_a_limit_it_is_refused_at_its_place(meta, place, words, repaired):
    body = encoded(duel({"meta": meta, "wounds": "1" if repaired else 1}))
    ((pointer, detail),) = faults_of(meta_of, body).items()
    assert pointer == PLACE + place
    assert detail.startswith('Unit "a1" (Libios): ')
    assert words in detail


def test_a_name_written_with_escapes_is_checked_too():
    body = encoded(duel({"meta": of_size(1025)})).replace(b'"meta"', rb'"\u006deta"')
    assert list(faults_of(meta_of, body)) == [PLACE]


@pytest.mark.parametrize(
    "value",
    [
        b"bytes",
        msgspec.msgpack.Ext(1, b"x"),
        datetime.datetime(2030, 1, 31, tzinfo=datetime.UTC),
        float("nan"),
        float("inf"),
        2**64 - 1,
        {1: "one"},
    ],
)
def test_what_only_messagepack_can_hold_is_refused(value):
    body = msgspec.msgpack.encode(duel({"meta": {"list": [value]}}))
    assert list(faults_of(meta_of, body, content_type=MSGPACK)) == [f"{PLACE}/list/0"]


@pytest.mark.parametrize("decide", [engine.play_turn, engine.brief, engine.order_melees])
def test_a_decision_gives_it_back_and_does_not_read_it(decide):
    def answer(**fields):
        body = duel(fields, state={"seed": "zama"}, include=["board", "trace"])
        return msgspec.to_builtins(decide(read_body(encoded(body), Request)[0]))

    marked = answer(meta=TEMPTING)
    assert json.dumps(marked["board"]["units"][0].pop("meta")) == json.dumps(TEMPTING)
    assert marked == answer()


def test_a_set_up_gives_it_back():
    body = {"board": {"units": [unit("p1", meta=TEMPTING)]}, "pool": [PROFILE]}
    own, drawn = engine.set_up(read_body(encoded(body), SetupRequest)[0]).board.units
    assert (own.meta, drawn.meta) == (TEMPTING, msgspec.UNSET)


def test_the_largest_armies_with_the_largest_metas_can_be_sent_back():
    ids = [f"{side}{n}" for side in "ap" for n in range(150)]
    units = [unit(each, name="N" * 80, meta=of_size(1024)) for each in ids]
    request = read_body(encoded({"board": {"units": units}}), Request)[0]
    assert len(msgspec.json.encode(request)) < MAX_BODY
