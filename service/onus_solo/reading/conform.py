"""Fits a plain document to a type: repairs what has one meaning, and finds every other fault.

msgspec stops at its first fault and repairs nothing, so this walks the same types by inspection.
"""

import math
import re
from contextlib import suppress
from typing import Any, Final

from msgspec import inspect as mi

from onus_solo.messages import say
from onus_solo.reading.expected import mismatch, shown, type_of
from onus_solo.reading.faults import (
    MAX_FAULTS,
    Flaw,
    Path,
    is_text,
    listed,
    quoted,
    subject,
    suggestion,
)
from onus_solo.reading.keywords import folded, is_open_keyword, unspaced
from onus_solo.reading.meta import meta_flaw, ways_to_a_meta
from onus_solo.reading.repairs import Repairs

_NUMBER: Final = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")
_NO_FIT: Final = object()


class _Enough(Exception):
    """No more faults would be reported."""


def conform(
    document: object, shape: Any, repairs: Repairs | None, place: Path = ()
) -> tuple[object, list[Flaw]]:
    """The document as `shape` wants it, usable if there is no flaw. No `repairs` means strict.

    `place` is where it stands, if it is a part of a larger one.
    """
    walk = _Walk(repairs)
    with suppress(_Enough):
        document = walk.fit(document, type_of(shape), place)
    return document, walk.flaws


class _Walk:
    def __init__(self, repairs: Repairs | None) -> None:
        self.repairs = repairs
        self.flaws: list[Flaw] = []

    def flaw(self, path: Path, problem: str) -> None:
        self.flaws.append(Flaw(path, problem))
        if len(self.flaws) == MAX_FAULTS:
            raise _Enough

    def fit(self, value: object, kind: mi.Type, path: Path) -> object:
        members = _members(kind)
        for member in members:
            if (fitted := self.fit_one(value, member, path)) is not _NO_FIT:
                return fitted
        if self.repairs and isinstance(value, str) and is_open_keyword(path):
            stand_in = unspaced(value)
            if any(_fit_scalar(stand_in, member) is not _NO_FIT for member in members):
                self.repairs.put_off[path] = value
                return stand_in
        for member in members if self.repairs else ():
            code, meant = _meant(value, member)
            if (
                meant is not _NO_FIT
                and (fitted := self.fit_one(meant, member, path)) is not _NO_FIT
            ):
                self.repair(code, path, "repair.read_as", sent=shown(value), meant=shown(meant))
                return fitted
        self.flaw(path, _problem(value, members, path))
        return value

    def repair(self, code: str, path: Path, key: str, **values: str) -> None:
        if self.repairs:
            self.repairs.add(code, say(key, field=subject(path), **values), path)

    def fit_one(self, value: object, kind: mi.Type, path: Path) -> object:
        """A container fits if it is the right sort: faults inside it are its contents' own."""
        match kind, value:
            case mi.StructType() as struct, dict() as fields:
                return self.fit_struct(fields, struct, path)
            case mi.CollectionType() as collection, list() as items:
                return self.fit_list(items, collection, path)
            case mi.DictType() as mapping, dict() as entries:
                return self.fit_dict(entries, mapping.value_type, path)
        return _fit_scalar(value, kind)

    def fit_list(self, items: list[object], kind: mi.CollectionType, path: Path) -> object:
        if not _has_length(len(items), kind):
            return _NO_FIT
        return [self.fit(item, kind.item_type, (*path, n)) for n, item in enumerate(items)]

    def fit_dict(self, entries: dict[Any, object], kind: mi.Type, path: Path) -> object:
        if not all(map(is_text, entries)):
            self.flaw(path, say("field.name_not_text"))
            return entries
        return {key: self.fit(value, kind, (*path, key)) for key, value in entries.items()}

    def fit_struct(self, given: dict[Any, object], struct: mi.StructType, path: Path) -> object:
        fields = {field.encode_name: field for field in struct.fields}
        fitted: dict[str, object] = {}
        for name, value in given.items():
            field = fields.get(name)
            if not isinstance(name, str):
                self.flaw(path, say("field.name_not_text"))
            elif field is None:
                if struct.forbid_unknown_fields:
                    self.flaw((*path, name), _unknown(name, fields))
            elif value is None and self.repairs and _is_optional(field):
                self.repair("null", (*path, name), "repair.null")
            elif isinstance(value, dict) and (max_bytes := ways_to_a_meta(struct.cls).get(name)):
                fitted[name] = value
                if flaw := meta_flaw(value, max_bytes):
                    self.flaw((*path, name, *flaw.path), flaw.problem)
            else:
                fitted[name] = self.fit(value, field.type, (*path, name))
        for name, field in fields.items():
            if field.required and name not in given:
                self.flaw((*path, name), say("field.missing"))
        return fitted


def _members(kind: mi.Type) -> list[mi.Type]:
    """The types that a value may have, less their descriptions."""
    if isinstance(kind, mi.Metadata):
        return _members(kind.type)
    if isinstance(kind, mi.UnionType):
        return [inner for member in kind.types for inner in _members(member)]
    return [kind]


def _is_optional(field: mi.Field) -> bool:
    """Whether null can only mean the field's absence."""
    return not field.required and not any(isinstance(m, mi.NoneType) for m in _members(field.type))


def _fit_scalar(value: object, kind: mi.Type) -> object:
    if isinstance(value, float) and not math.isfinite(value):
        return _NO_FIT
    if isinstance(value, str) and not is_text(value):
        return _NO_FIT
    # JSON Schema counts 3.0 as a whole number, so this is no repair.
    if isinstance(value, float) and isinstance(kind, mi.IntType | mi.LiteralType):
        value = int(value) if value.is_integer() and abs(value) < 2**53 else value
    return value if _is_a(value, kind) else _NO_FIT


def _is_a(value: Any, kind: mi.Type) -> bool:
    match kind:
        case mi.BoolType():
            return type(value) is bool
        case mi.IntType():
            return type(value) is int and _is_within(value, kind)
        case mi.FloatType():
            return type(value) in (int, float) and _is_within(value, kind)
        case mi.StrType():
            return type(value) is str and _has_length(len(value), kind) and _matches(value, kind)
        case mi.LiteralType():
            return type(value) in (str, int) and value in kind.values
        case mi.NoneType():
            return value is None
        case mi.StructType() | mi.CollectionType() | mi.DictType():
            return False
    # Any other type is left to msgspec's last word.
    return value is None or isinstance(value, str | int | float | list | dict)


def _is_within(number: float, kind: mi.IntType | mi.FloatType) -> bool:
    return (
        (kind.ge is None or number >= kind.ge)
        and (kind.gt is None or number > kind.gt)
        and (kind.le is None or number <= kind.le)
        and (kind.lt is None or number < kind.lt)
    )


def _has_length(length: int, kind: mi.StrType | mi.CollectionType) -> bool:
    return length >= (kind.min_length or 0) and (
        kind.max_length is None or length <= kind.max_length
    )


def _matches(text: str, kind: mi.StrType) -> bool:
    return not kind.pattern or re.search(kind.pattern, text) is not None


def _meant(value: object, kind: mi.Type) -> tuple[str, object]:
    """The one thing of this type that the value could stand for, and that repair's code."""
    match kind, value:
        case mi.StructType() | mi.DictType(), []:
            return "empty_table", {}
        case mi.CollectionType(), dict() if not value:
            return "empty_table", []
        case mi.IntType() | mi.FloatType() | mi.LiteralType(), str(text) if _is_number(text):
            return "quoted_value", _number(text)
        case mi.BoolType(), str(text):
            return "quoted_value", {"true": True, "false": False}.get(folded(text), _NO_FIT)
        case mi.LiteralType(), str(text):
            return "keyword", folded(text)
    return "", _NO_FIT


def _is_number(text: str) -> bool:
    return _NUMBER.fullmatch(text.strip()) is not None


def _number(text: str) -> float:
    number = float(text.strip())
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _problem(value: object, members: list[mi.Type], path: Path) -> str:
    if isinstance(value, str) and not is_text(value):
        return say("field.surrogate", sent=quoted(value))
    return mismatch(value, members[0] if len(members) == 1 else mi.UnionType(tuple(members)), path)


def _unknown(name: str, fields: dict[str, mi.Field]) -> str:
    homes = [
        home
        for home, field in fields.items()
        for member in _members(field.type)
        if isinstance(member, mi.StructType) and any(f.encode_name == name for f in member.fields)
    ]
    if homes:
        return say("field.misplaced", homes=listed(f"`{home}`" for home in homes))
    known = say("field.known", fields=", ".join(fields)) if fields else say("field.none_known")
    return say("field.unknown") + (suggestion(name, fields) or known)
