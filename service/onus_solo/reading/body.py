"""A request's bytes into its Struct: one strict decode if they are clean, else with care."""

import re
from functools import cache
from itertools import islice, pairwise
from typing import Any, Final, TypeVar, get_args

import msgspec

from onus_solo.errors import InvalidRequest, TooLarge, Unreadable
from onus_solo.messages import say, speaking
from onus_solo.model.base import Language
from onus_solo.model.decisions import Notice
from onus_solo.model.problems import Fault
from onus_solo.model.requests import Request
from onus_solo.model.sessions import Export, NewSession
from onus_solo.reading import saved
from onus_solo.reading.conform import Flaw, conform, subject
from onus_solo.reading.document import read_document
from onus_solo.reading.faults import MAX_FAULTS, Path, pointer, quoted, unit_label
from onus_solo.reading.keywords import folded, put_back, respell
from onus_solo.reading.meta import meta_faults
from onus_solo.reading.repairs import Repairs

T = TypeVar("T")

MAX_BODY: Final = 512 * 1024
MAX_IMPORT: Final = 16 * 1024 * 1024

_LANGUAGES: Final[dict[str, Language]] = {lang: lang for lang in get_args(Language)}
_LAST_NEWLINE: Final = re.compile(rb'\\(n|u000[aA])"')
_ITEM_NAMES: Final = {
    "pool": "word.pool_card",
    "orders": "word.order",
    "events": "word.event",
    "facts": "word.fact",
}


def read_body(
    data: bytes,
    shape: type[T],
    *,
    content_type: str = "",
    strict: bool = False,
    limit: int = MAX_BODY,
    lang: Language | None = None,
) -> tuple[T, list[Notice]]:
    """The request, and a warning for each repair. With no `content_type`, JSON is expected.

    Faults and warnings are in `lang`, or else in the body's own language.
    """
    if len(data) > limit:
        with speaking(lang):
            check_size(data, limit)
    repairs = Repairs()
    media_type = content_type.partition(";")[0].strip().lower()
    messagepack = media_type.endswith("msgpack")
    value: T | None = _read_clean(data, shape, messagepack)
    own = _language_in(data, shape, messagepack) if value is None else getattr(value, "lang", None)
    with speaking(lang or own):
        if media_type and not messagepack and not media_type.endswith(("/json", "+json")):
            repairs.add("content_type", say("repair.content_type", media_type=quoted(media_type)))
            _refuse_if_strict(repairs, strict)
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
        raise TooLarge(say("body.too_large", size=size))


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


def _language_in(data: bytes, shape: type, messagepack: bool) -> Language | None:
    """The `lang` of an unsound body, wanted before the first of its faults is worded."""
    may_have_one = b"lang" in data or b"l\x00" in data  # the second in UTF-16 or UTF-32
    if not may_have_one or "lang" not in getattr(shape, "__struct_fields__", ()):
        return None
    try:
        document = read_document(data, messagepack, Repairs())
    except Unreadable:
        return None
    word = document.get("lang") if isinstance(document, dict) else None
    return _LANGUAGES.get(folded(word)) if isinstance(word, str) else None


def _read_with_care(
    data: bytes, shape: type[T], messagepack: bool, strict: bool, repairs: Repairs
) -> T:
    try:
        if not data.strip():
            raise Unreadable(say("body.empty"))
        document = read_document(data, messagepack, repairs)
    except Unreadable as error:
        if shape is Export:
            raise Unreadable(saved.why_unreadable(data, str(error))) from None
        raise
    _refuse_if_strict(repairs, strict)
    fitted, flaws = conform(document, shape, None if strict else repairs)
    if faults := [_fault(flaw, document) for flaw in flaws]:
        raise InvalidRequest(saved.with_cause(document, faults) if shape is Export else faults)
    try:
        value = msgspec.json.decode(msgspec.json.encode(fitted), type=shape)
    except msgspec.ValidationError as error:
        raise InvalidRequest([Fault(pointer="#", detail=say("body.misfit", error=error))]) from None
    put_back(value, repairs.put_off)
    return value


def _check_metas(value: object) -> None:
    if faults := list(islice(meta_faults(value), MAX_FAULTS)):
        raise InvalidRequest(faults)


def _refuse_if_strict(repairs: Repairs, strict: bool) -> None:
    if strict and (needed := repairs.notices()):
        raise Unreadable(say("body.strict", repair=needed[0].text))


def _fault(flaw: Flaw, document: object) -> Fault:
    place = _owner(flaw.path, document) + _trait(flaw.path)
    detail = f"{place}{subject(flaw.path)} {flaw.problem}"
    return Fault(pointer=pointer(flaw.path), detail=detail)


def _trait(path: Path) -> str:
    """A trait has a `name` and a `hit` as its unit does, so a fault inside one says so."""
    for field, index in pairwise(path[:-1]):
        if field == "traits" and isinstance(index, int):
            return say("word.in_trait", index=index)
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
                return f"{say(_ITEM_NAMES[field], name=quoted(names[0]))}: "
    return ""
