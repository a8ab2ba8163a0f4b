"""Holds each `meta` of a request to what can be given back untouched, in JSON and MessagePack."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Final

import msgspec
from msgspec import UNSET
from msgspec import inspect as mi

from onus_solo.messages import say
from onus_solo.model.base import MAX_META_DEPTH
from onus_solo.model.board import Unit
from onus_solo.model.problems import Fault
from onus_solo.reading.expected import type_of
from onus_solo.reading.faults import Flaw, Path, is_text, pointer, quoted, subject, unit_label

# JavaScript and Lua round a whole number past this, and MessagePack has no room for some.
MAX_NUMBER: Final = 2**53


def meta_faults(node: Any, path: Path = ()) -> Iterator[Fault]:
    """The first fault of each `meta` in a body that has been read."""
    if isinstance(node, list):
        for index, item in enumerate(node):
            yield from meta_faults(item, (*path, index))
        return
    for name, max_bytes in ways_to_a_meta(node.__class__).items():
        value = getattr(node, name)
        if value is UNSET or value is None:
            continue
        if not max_bytes:
            yield from meta_faults(value, (*path, name))
        elif flaw := meta_flaw(value, max_bytes):
            owner = f"{unit_label(node.id, node.name)}: " if isinstance(node, Unit) else ""
            detail = f"{owner}{subject((name, *flaw.path))} {flaw.problem}"
            yield Fault(pointer=pointer((*path, name, *flaw.path)), detail=detail)


def meta_flaw(meta: object, max_bytes: int) -> Flaw | None:
    """Its first one. The size comes first, since a walk through a huge one is slow."""
    with suppress(TypeError, ValueError, OverflowError, RecursionError):  # the walk says why
        if (size := len(msgspec.json.encode(meta))) > max_bytes:
            return Flaw((), say("field.too_large", size=size, most=max_bytes))
    return _flaw(meta, ())


@cache
def ways_to_a_meta(shape: type) -> dict[str, int]:
    """The fields that are a `meta`, with its limit, and those that may hold one, with 0."""
    ways = {}
    for field in getattr(type_of(shape), "fields", ()):
        for kind in _layers(field.type):
            if isinstance(kind, mi.Metadata) and kind.extra and "max_bytes" in kind.extra:
                ways[field.name] = kind.extra["max_bytes"]
            elif isinstance(kind, mi.StructType) and ways_to_a_meta(kind.cls):
                ways[field.name] = 0
    return ways


def _layers(kind: mi.Type) -> Iterator[mi.Type]:
    yield kind
    match kind:
        case mi.Metadata():
            yield from _layers(kind.type)
        case mi.CollectionType():
            yield from _layers(kind.item_type)
        case mi.UnionType():
            for member in kind.types:
                yield from _layers(member)


def _flaw(value: object, path: Path) -> Flaw | None:
    if not isinstance(value, dict | list):
        return Flaw(path, problem) if (problem := _problem(value)) else None
    if len(path) >= MAX_META_DEPTH:
        return Flaw((), say("field.too_deep", most=MAX_META_DEPTH))
    if isinstance(value, dict) and not all(map(is_text, value)):
        return Flaw(path, say("field.name_not_text"))
    for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if flaw := _flaw(inner, (*path, step)):
            return flaw
    return None


def _problem(value: object) -> str:
    if isinstance(value, int | float):
        return "" if abs(value) <= MAX_NUMBER else say("field.huge_number")  # NaN too
    if isinstance(value, str):
        return "" if is_text(value) else say("field.surrogate", sent=quoted(value))
    return "" if value is None else say("field.binary")
