"""A request's bytes into its Struct: one strict decode if they are clean, else with care."""

from collections.abc import Iterable
from functools import cache
from itertools import islice, pairwise
from typing import Any, Final, TypeVar, get_args

import msgspec

from onus_solo.errors import InvalidRequest, TooLarge, Unreadable
from onus_solo.messages import say, speaking, switch_to
from onus_solo.model.base import Language
from onus_solo.model.decisions import Notice
from onus_solo.model.problems import Fault
from onus_solo.model.requests import Request
from onus_solo.model.sessions import Export, NewSession
from onus_solo.reading import saved
from onus_solo.reading.conform import conform
from onus_solo.reading.document import Mend, read_document
from onus_solo.reading.faults import MAX_FAULTS, Flaw, Path, pointer, quoted, subject, unit_label
from onus_solo.reading.keywords import folded, put_back, respell
from onus_solo.reading.meta import meta_faults
from onus_solo.reading.repairs import Repairs

T = TypeVar("T")

MAX_BODY: Final = 512 * 1024

_LANGUAGES: Final[dict[str, Language]] = {lang: lang for lang in get_args(Language)}
_ITEM_NAMES: Final = {
    "pool": "word.pool_card",
    "orders": "word.order",
    "events": "word.event",
    "facts": "word.fact",
    "terrain": "word.terrain",
    "objectives": "word.objective",
    "cards": "word.card",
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
    with speaking(lang):
        check_size(len(data), limit)
        reader = Reader(content_type, strict=strict)
        return reader.read(data, shape, in_its_language=not lang), reader.repairs.notices()


def check_size(size: int, limit: int = MAX_BODY) -> None:
    if size > limit:
        most = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise TooLarge(say("body.too_large", size=most))


class Reader:
    """Reads one body, whole or a part at a time, and keeps the record of its repairs."""

    def __init__(self, content_type: str, *, strict: bool) -> None:
        media_type = content_type.partition(";")[0].strip().lower()
        self.messagepack = media_type.endswith("msgpack")
        self.repairs = Repairs()
        self.mends: list[Mend] = []
        self._strict = strict
        if media_type and not media_type.endswith(("/json", "+json", "msgpack")):
            self.mends.append(Mend("content_type", "repair.content_type", quoted(media_type)))

    def read(
        self, data: bytes, shape: type[T], place: Path = (), *, in_its_language: bool = False
    ) -> T:
        """With `in_its_language`, the rest of the enclosing `speaking` is in the body's `lang`."""
        value: T | None = _read_clean(data, shape, self.messagepack)
        document = self._document(data, shape) if value is None else None
        if in_its_language:
            switch_to(
                _language_in(document, shape) if value is None else getattr(value, "lang", None)
            )
        self._note_mends()
        if value is None:
            value = self._fitted(document, shape, place)
        elif b"meta" in data or b"\\u" in data:  # most bodies have none, and are spared the walk
            _refuse_for(islice(meta_faults(value, place), MAX_FAULTS))
        if not self._strict and isinstance(value, Request | NewSession):
            respell(value, self.repairs)
        return value

    def _document(self, data: bytes, shape: type) -> object:
        try:
            if not data.strip():
                raise Unreadable(say("body.empty"))
            return read_document(data, self.messagepack, self.mends)
        except Unreadable as error:
            if shape is Export:
                raise Unreadable(saved.why_unreadable(data, str(error))) from None
            raise

    def _note_mends(self) -> None:
        for mend in self.mends:
            if self._strict:
                raise Unreadable(say("body.strict", repair=mend.text))
            self.repairs.add(mend.code, mend.text)
        self.mends.clear()

    def _fitted(self, document: object, shape: type[T], place: Path) -> T:
        fitted, flaws = conform(document, shape, None if self._strict else self.repairs, place)
        faults = [_fault(flaw, document, place) for flaw in flaws]
        _refuse_for(saved.with_cause(document, faults) if faults and shape is Export else faults)
        try:
            value = msgspec.json.decode(msgspec.json.encode(fitted), type=shape)
        except msgspec.ValidationError as error:
            misfit = Fault(pointer=pointer(place), detail=say("body.misfit", error=error))
            raise InvalidRequest([misfit]) from None
        put_back(value, self.repairs.put_off)
        self.repairs.put_off.clear()
        return value


@cache
def decoder(shape: Any, messagepack: bool) -> Any:
    return (msgspec.msgpack if messagepack else msgspec.json).Decoder(shape)


def _read_clean(data: bytes, shape: Any, messagepack: bool) -> Any:
    """`None` where the body may be unsound. A false alarm only costs time."""
    try:
        value = decoder(shape, messagepack).decode(data)
        # msgspec lets MessagePack's NaN and infinity through, and writes them to JSON as null.
        return None if messagepack and b":null" in msgspec.json.encode(value) else value
    except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError):
        return None


def _language_in(document: object, shape: type) -> Language | None:
    """The `lang` of an unsound body, wanted before the first of its faults is worded."""
    if not isinstance(document, dict) or "lang" not in getattr(shape, "__struct_fields__", ()):
        return None
    word = document.get("lang")
    return _LANGUAGES.get(folded(word)) if isinstance(word, str) else None


def _refuse_for(faults: Iterable[Fault]) -> None:
    if found := list(faults):
        raise InvalidRequest(found)


def _fault(flaw: Flaw, document: object, place: Path) -> Fault:
    owner = _owner(flaw.path[len(place) :], document) + _trait(flaw.path)
    detail = f"{owner}{subject(flaw.path)} {flaw.problem}"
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
