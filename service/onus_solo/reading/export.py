"""Reads an export. A large one is taken a step at a time, since decoded whole it could fill memory.

Bytes can swell a hundredfold as they are decoded, so each part is measured before it is.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import takewhile
from typing import Any, Final, NamedTuple, TypeVar

import msgspec
from msgspec import Raw, defstruct
from msgspec.structs import asdict, astuple, replace

from onus_solo.errors import InvalidRequest, TooLarge, Unreadable
from onus_solo.messages import say
from onus_solo.model.problems import Fault
from onus_solo.model.sessions import MAX_STEPS, Export, Step
from onus_solo.reading import saved
from onus_solo.reading.body import MAX_BODY, Reader, decoder
from onus_solo.reading.document import is_messagepack, json_text, too_deep
from onus_solo.reading.faults import Path, pointer

T = TypeVar("T")

MAX_IMPORT: Final = 16 * 1024 * 1024
# In one step, or in all but the steps. The largest boards have a tenth of it.
MAX_MARKS: Final = 800_000

# By whether it is MessagePack: the bytes that may begin a value which takes room of its own.
_MARKS: Final = {False: b",:[{", True: bytes(range(0x80, 0x100))}
_ROWS: Final = ("done", "undone")
_NULLS: Final = (Raw(b"null"), Raw(b"\xc0"))
_ENOUGH_FOR_A_START: Final = 4096
# In any encoding, once zeros and spaces are left out. The last is a map of MessagePack.
_AN_OBJECT: Final = re.compile(
    rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?\s*($|[{%+])|[\x80-\x8f\xde\xdf]"
)


class Saved(NamedTuple):
    """An export without its steps, and for each step a function that reads it."""

    head: Export
    done: Sequence[Callable[[], Step]]
    undone: Sequence[Callable[[], Step]]


def check_start(data: bytes) -> None:
    """Tells a large file that is no export at a glance, so that it need not wait to be read."""
    start = data[:_ENOUGH_FOR_A_START]
    if len(data) > MAX_BODY and not _AN_OBJECT.match(start.replace(b"\0", b"")):
        raise saved.not_one(start)


def read_export(data: bytes, reader: Reader) -> Saved:
    if len(data) <= MAX_BODY:
        whole = reader.read(data, Export)
        done, undone = ([partial(_as_it_is, s) for s in row] for row in (whole.done, whole.undone))
        return Saved(replace(whole, done=[], undone=[]), done, undone)
    reader.messagepack = is_messagepack(data, reader.messagepack, reader.mends)
    fields = _fields(data, reader)
    rows = [_taken(name, fields, reader) for name in _ROWS]
    encode = msgspec.msgpack.encode if reader.messagepack else msgspec.json.encode
    return Saved(_part(encode(fields), Export, (), reader), *rows)


def _as_it_is(step: Step) -> Step:
    return step


def _fields(data: bytes, reader: Reader) -> dict[str, Raw]:
    """Those that the export has, each still as bytes."""
    try:
        try:
            return _split(data, reader.messagepack)
        except msgspec.DecodeError:
            mended = len(reader.mends)
            text = "" if reader.messagepack else json_text(data, reader.mends)
            if len(reader.mends) == mended:
                raise
            return _split(text.encode(), messagepack=False)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Unreadable(saved.why_unreadable(data, say("body.misfit", error=error))) from None
    except RecursionError:
        raise too_deep() from None


def _split(data: bytes, messagepack: bool) -> dict[str, Raw]:
    try:
        return _given(decoder(_outline(is_closed=True), messagepack).decode(data))
    except msgspec.ValidationError as error:
        fault = Fault(pointer="#", detail=say("body.misfit", error=error))
    known: dict[str, Any] = {}
    with suppress(msgspec.ValidationError):
        known = _given(decoder(_outline(is_closed=False), messagepack).decode(data))
        known["format"] = decoder(int, messagepack).decode(known.get("format", b'""'))
    raise InvalidRequest(saved.with_cause(known, [fault]))


def _given(outline: Any) -> dict[str, Raw]:
    return {name: raw for name, raw in asdict(outline).items() if raw}


def _taken(name: str, fields: dict[str, Raw], reader: Reader) -> list[Callable[[], Step]]:
    """Takes a row of steps out of the fields. A null stays, to be repaired with the rest."""
    if fields.get(name, _NULLS[0]) in _NULLS:
        return []
    raw = fields.pop(name)
    try:
        steps = list(takewhile(len, astuple(decoder(_slots(), reader.messagepack).decode(raw))))
    except msgspec.ValidationError:
        steps = None
    if steps is None or len(steps) > MAX_STEPS:
        detail = say("saved.misshapen", detail=say("saved.row", name=name, most=MAX_STEPS))
        raise InvalidRequest([Fault(pointer=pointer((name,)), detail=detail)])
    return [partial(_step, step, (name, index), reader) for index, step in enumerate(steps)]


def _step(raw: Raw, place: Path, reader: Reader) -> Step:
    try:
        return _part(bytes(raw), Step, place, reader)
    except InvalidRequest as refusal:
        raise InvalidRequest(saved.as_damage(refusal.faults)) from None


def _part(data: bytes, shape: type[T], place: Path, reader: Reader) -> T:
    if len(data) > MAX_MARKS:
        marks = len(data) - len(data.translate(None, _MARKS[reader.messagepack]))
        if marks > MAX_MARKS:
            raise TooLarge(say("saved.dense", place=pointer(place), most=MAX_MARKS))
    return reader.read(data, shape, place)


@cache
def _outline(*, is_closed: bool) -> type:
    fields = [(name, Raw, Raw()) for name in Export.__struct_fields__]
    return defstruct("Outline", fields, forbid_unknown_fields=is_closed)


@cache
def _slots() -> type:
    """Takes a list's first items, and skips the rest. `max_length` is checked only at the end."""
    slots = [(f"step{index}", Raw, Raw()) for index in range(MAX_STEPS + 1)]
    return defstruct("Row", slots, array_like=True)
