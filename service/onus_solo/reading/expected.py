"""A field's type, and a value that does not fit it, in words."""

import json
import math
import re
from typing import Final

from msgspec import inspect as mi

from onus_solo.reading.document import POWERSHELL_DEPTH
from onus_solo.reading.faults import ROUNDED_SEED, Path, listed, quoted, suggestion

_FLATTENED: Final = re.compile(r"System\.(Collections|Object|Management)|@\{")


def mismatch(value: object, kind: mi.Type, path: Path) -> str:
    """The rest of a sentence whose subject is the field."""
    return f"must be {_expected(kind)}, not {shown(value)}.{_cause(value, kind, path)}"


def shown(value: object) -> str:
    match value:
        case str():
            return quoted(value)
        case None | bool() | int() | float():
            return json.dumps(value)
        case list():
            return f"a list of {len(value)}" if value else "[]"
        case dict():
            return "an object" if value else "{}"
    return "binary data"


def _expected(kind: mi.Type) -> str:
    match kind:
        case mi.Metadata():
            return _expected(kind.type)
        case mi.UnionType():
            return ", or ".join(_expected(member) for member in kind.types)
        case mi.LiteralType():
            return listed(shown(value) for value in kind.values)
        case mi.IntType():
            return "a whole number" + _bounds(kind)
        case mi.FloatType():
            return "a number" + _bounds(kind)
        case mi.StrType():
            return _text(kind)
        case mi.CollectionType():
            return "a list" + _length(kind.min_length, kind.max_length, "items")
    names = {mi.BoolType: "true or false", mi.NoneType: "null", mi.AnyType: "plain data"}
    return names.get(type(kind), "an object")


def _bounds(kind: mi.IntType | mi.FloatType) -> str:
    if kind.ge is not None and kind.le is not None:
        return f" from {_plain(kind.ge)} to {_plain(kind.le)}"
    limits = {"over": kind.gt, "of at least": kind.ge, "under": kind.lt, "up to": kind.le}
    return " and".join(f" {word} {_plain(n)}" for word, n in limits.items() if n is not None)


def _plain(number: float) -> str:
    return f"{number:.15g}"


def _text(kind: mi.StrType) -> str:
    text = "text" + _length(kind.min_length, kind.max_length, "characters")
    return text + (" (A-Z, a-z, 0-9 and - _ ~ . with no dot first)" if kind.pattern else "")


def _length(least: int | None, most: int | None, things: str) -> str:
    if most is not None:
        return f" of {least} to {most} {things}" if least else f" of up to {most} {things}"
    return f" of {least} or more {things}" if least else ""


def _cause(value: object, kind: mi.Type, path: Path) -> str:
    """What a known client does that leads here."""
    if isinstance(value, str) and _FLATTENED.match(value):
        return f" {POWERSHELL_DEPTH}"
    if isinstance(value, str) and (keywords := _keywords(kind)):
        return suggestion(value, keywords)
    if isinstance(value, str) and not path and value.lstrip().startswith("{"):
        return " The JSON was encoded twice."
    if value is None and isinstance(kind, mi.FloatType):
        return " Lua and JavaScript write NaN as null."
    if isinstance(value, float | int) and not isinstance(value, bool):
        return _number_cause(value, kind, path)
    return ""


def _keywords(kind: mi.Type) -> list[str]:
    if isinstance(kind, mi.UnionType):
        return [keyword for member in kind.types for keyword in _keywords(member)]
    return [str(known) for known in kind.values] if isinstance(kind, mi.LiteralType) else []


def _number_cause(number: float, kind: mi.Type, path: Path) -> str:
    if path[-1:] == ("seed",) and abs(number) >= 2**32:
        return f" {ROUNDED_SEED}"
    if isinstance(kind, mi.StrType):
        return " Put it in quotes."
    return "" if math.isfinite(number) else " It must be finite."
