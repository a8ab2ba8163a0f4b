"""Why a file is no saved battle. A list of its fields would tell a player nothing."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Final, get_args, get_type_hints

import msgspec
from msgspec.structs import replace

from onus_solo.errors import InvalidRequest, OnusError, Unreadable
from onus_solo.messages import say
from onus_solo.model.problems import Fault
from onus_solo.model.sessions import Export
from onus_solo.reading.sheet import has_header
from onus_solo.reading.text import binary_kind, decode_text

_LATEST_FORMAT: Final = max(get_args(get_type_hints(Export)["format"]))
# A request, an answer or a session's view has two of these at most.
_MARKS: Final = frozenset(("format", "revision", "started_at", "state", "done", "undone"))
_MESSAGEPACK_NAME: Final = re.compile(rb"(?s)(?:[\x80-\x8f]|\xde..)[\xa0-\xbf]([a-z_]+)")
_JSON_NAME: Final = re.compile(rb'\s*\{\s*"([a-z_]+)')
_ENOUGH_FOR_A_HEADER: Final = 16 * 1024


def why_unreadable(data: bytes, detail: str) -> str:
    """`detail` is what the reader made of it."""
    if what := binary_kind(data):
        return say("saved.other_file", what=what)
    if _starts_as_one(_MESSAGEPACK_NAME, data):
        return _why_broken(msgspec.msgpack.decode, data, detail)
    with suppress(Unreadable):
        data = decode_text(data, "file.json").content.encode()
    if not data.strip():
        return say("saved.empty")
    if _starts_as_one(_JSON_NAME, data):
        return _why_broken(msgspec.json.decode, data.rstrip(), detail)
    start = data[:_ENOUGH_FOR_A_HEADER].decode(errors="replace")
    if start.lstrip().startswith("<"):
        return say(
            "saved.other_file", what=say("file.picture" if "<svg" in start else "file.markup")
        )
    return say("saved.army") if has_header(start) else say("saved.unreadable", detail=detail)


def not_one(start: bytes) -> OnusError:
    """For a file that is no object, judged by its start alone."""
    if start.lstrip().startswith(b"["):
        return InvalidRequest([Fault(pointer="#", detail=say("saved.other_data"))])
    return Unreadable(why_unreadable(start, "").strip())


def with_cause(document: object, faults: list[Fault]) -> list[Fault]:
    """For a document that does not have an export's shape."""
    fields = document if isinstance(document, dict) else {}
    marks, number = len(_MARKS.intersection(fields)), fields.get("format")
    # Not by the faults: a later format's new fields may use them all up before `format` is read.
    if type(number) is int and number > _LATEST_FORMAT and (marks > 1 or "board" in fields):
        return [Fault(pointer="#/format", detail=say("saved.later", format=number))]
    if marks < 3:
        return [Fault(pointer="#", detail=say("saved.other_data"))]
    return as_damage(faults)


def as_damage(faults: list[Fault]) -> list[Fault]:
    first, *others = faults
    return [replace(first, detail=say("saved.misshapen", detail=first.detail)), *others]


def _starts_as_one(first_name: re.Pattern[bytes], data: bytes) -> bool:
    found = first_name.match(data)
    return found is not None and found[1].decode() in Export.__struct_fields__


def _why_broken(decode: Callable[..., object], data: bytes, detail: str) -> str:
    try:
        decode(data, type=msgspec.Raw)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        # A number that is cut after its sign or its point is called invalid, not truncated.
        if "truncated" in str(error) or re.search(rb"[0-9][.eE]$|-$", data[-2:]):
            return say("saved.cut_short")
    return say("saved.damaged", detail=detail)
