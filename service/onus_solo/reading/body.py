"""A request's bytes into its Struct: one strict decode if they are clean, else with care."""

import re
from functools import cache
from itertools import islice, pairwise
from typing import Any, Final, TypeVar

import msgspec

from onus_solo.errors import InvalidRequest, TooLarge, Unreadable
from onus_solo.model.decisions import Notice
from onus_solo.model.problems import Fault
from onus_solo.model.requests import Request
from onus_solo.model.sessions import NewSession
from onus_solo.reading.conform import Flaw, conform, subject
from onus_solo.reading.document import read_document
from onus_solo.reading.faults import MAX_FAULTS, Path, pointer, quoted, unit_label
from onus_solo.reading.keywords import put_back, respell
from onus_solo.reading.meta import meta_faults
from onus_solo.reading.repairs import Repairs

T = TypeVar("T")

MAX_BODY: Final = 512 * 1024
MAX_IMPORT: Final = 16 * 1024 * 1024

_LAST_NEWLINE: Final = re.compile(rb'\\(n|u000[aA])"')
_ITEM_NAMES: Final = {"pool": "Pool card", "orders": "Order", "events": "Event", "facts": "Fact"}


def read_body(
    data: bytes,
    shape: type[T],
    *,
    content_type: str = "",
    strict: bool = False,
    limit: int = MAX_BODY,
) -> tuple[T, list[Notice]]:
    """The request, and a warning for each repair. With no `content_type`, JSON is expected."""
    check_size(data, limit)
    repairs = Repairs()
    media_type = content_type.partition(";")[0].strip().lower()
    messagepack = media_type.endswith("msgpack")
    if media_type and not messagepack and not media_type.endswith(("/json", "+json")):
        repairs.add("content_type", f"The content type is {quoted(media_type)}, not JSON's.")
        _refuse_if_strict(repairs, strict)
    value: T | None = _read_clean(data, shape, messagepack)
    if value is None:
        value = _read_with_care(data, shape, messagepack, strict, repairs)
        _check_metas(value)
    elif b"meta" in data or b"\\u" in data:  # most bodies have none, and are spared the walk
        _check_metas(value)
    if not strict and isinstance(value, Request | NewSession):
        respell(value, repairs)
    return value, repairs.notices()


def check_size(data: bytes, limit: int = MAX_BODY) -> None:
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise TooLarge(f"The body is over the limit of {size}.")


@cache
def _decoder(shape: Any, messagepack: bool) -> Any:
    return (msgspec.msgpack if messagepack else msgspec.json).Decoder(shape)


def _read_clean(data: bytes, shape: Any, messagepack: bool) -> Any:
    """`None` where the body may be unsound. A false alarm only costs time."""
    try:
        value = _decoder(shape, messagepack).decode(data)
        # msgspec lets two things through: an id that ends in a newline, and MessagePack's NaN and
        # infinity, which it writes to JSON as null.
        as_json = msgspec.json.encode(value) if messagepack else data
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError):
        return None
    if messagepack and b":null" in as_json:
        return None
    return None if b"\\" in as_json and _LAST_NEWLINE.search(as_json) else value


def _read_with_care(
    data: bytes, shape: type[T], messagepack: bool, strict: bool, repairs: Repairs
) -> T:
    if not data.strip():
        raise Unreadable("The body is empty.")
    document = read_document(data, messagepack, repairs)
    _refuse_if_strict(repairs, strict)
    fitted, flaws = conform(document, shape, None if strict else repairs)
    if flaws:
        raise InvalidRequest([_fault(flaw, document) for flaw in flaws])
    try:
        value = msgspec.json.decode(msgspec.json.encode(fitted), type=shape)
    except msgspec.ValidationError as error:
        raise InvalidRequest([Fault(pointer="#", detail=f"{error}.")]) from None
    put_back(value, repairs.put_off)
    return value


def _check_metas(value: object) -> None:
    if faults := list(islice(meta_faults(value), MAX_FAULTS)):
        raise InvalidRequest(faults)


def _refuse_if_strict(repairs: Repairs, strict: bool) -> None:
    if strict and (needed := repairs.notices()):
        raise Unreadable(f"{needed[0].text} Strict handling makes no repairs.")


def _fault(flaw: Flaw, document: object) -> Fault:
    place = _owner(flaw.path, document) + _trait(flaw.path)
    detail = f"{place}{subject(flaw.path)} {flaw.problem}"
    return Fault(pointer=pointer(flaw.path), detail=detail)


def _trait(path: Path) -> str:
    """A trait has a `name` and a `hit` as its unit does, so a fault inside one says so."""
    for field, index in pairwise(path[:-1]):
        if field == "traits" and isinstance(index, int):
            return f"In `traits[{index}]`, "
    return ""


def _owner(path: Path, node: Any) -> str:
    """The unit or card that the path leads into, as a sentence's opening."""
    for field, index in pairwise(path):
        if not node or (isinstance(node, dict) and field not in node):
            break
        node = node[field]
        if isinstance(index, int) and isinstance(item := node[index], dict):
            names = [text for key in ("id", "name") if isinstance(text := item.get(key), str)]
            if names and field == "units":
                return f"{unit_label(*names)}: "
            if names and field in _ITEM_NAMES:
                return f"{_ITEM_NAMES[field]} {quoted(names[0])}: "
    return ""
