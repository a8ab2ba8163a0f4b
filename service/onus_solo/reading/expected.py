"""A field's type, and a value that does not fit it, in words."""

import json
import math
import re
from functools import cache
from typing import Any, Final

from msgspec import inspect as mi

from onus_solo.messages import say
from onus_solo.reading.faults import Path, listed, quoted, suggestion

_FLATTENED: Final = re.compile(r"System\.(Collections|Object|Management)|@\{")


@cache
def type_of(shape: Any) -> mi.Type:
    return mi.type_info(shape)


def mismatch(value: object, kind: mi.Type, path: Path) -> str:
    """The rest of a sentence whose subject is the field."""
    problem = say("field.mismatch", expected=_expected(kind), sent=shown(value))
    if isinstance(value, str) and not _FLATTENED.match(value) and (keywords := _keywords(kind)):
        return problem + suggestion(value, keywords)
    habit = _habit(value, kind, path)
    return f"{problem} {say(habit)}" if habit else problem


def shown(value: object) -> str:
    match value:
        case str():
            return quoted(value)
        case None | bool() | int() | float():
            return json.dumps(value)
        case list():
            return say("value.list_of", count=len(value)) if value else "[]"
        case dict():
            return say("value.object") if value else "{}"
    return say("value.binary")


def _expected(kind: mi.Type) -> str:
    match kind:
        case mi.Metadata():
            return _expected(kind.type)
        case mi.UnionType():
            return say("value.either").join(_expected(member) for member in kind.types)
        case mi.LiteralType():
            return listed(shown(value) for value in kind.values)
        case mi.IntType():
            return say("value.whole_number") + _bounds(kind)
        case mi.FloatType():
            return say("value.number") + _bounds(kind)
        case mi.StrType():
            return _text(kind)
        case mi.CollectionType():
            return say("value.list") + _length(kind.min_length, kind.max_length, say("value.items"))
    names = {mi.BoolType: "value.boolean", mi.NoneType: "value.null"}
    return say(names.get(type(kind), "value.object"))


def _bounds(kind: mi.IntType | mi.FloatType) -> str:
    if kind.ge is not None and kind.le is not None:
        return say("value.between", least=kind.ge, most=kind.le)
    limits = {
        "value.over": kind.gt,
        "value.at_least": kind.ge,
        "value.under": kind.lt,
        "value.up_to": kind.le,
    }
    return say("value.both").join(say(key, bound=n) for key, n in limits.items() if n is not None)


def _text(kind: mi.StrType) -> str:
    text = say("value.text") + _length(kind.min_length, kind.max_length, say("value.characters"))
    return text + (say("value.id") if kind.pattern else "")


def _length(least: int | None, most: int | None, things: str) -> str:
    if most is None:
        return say("value.shortest", least=least, things=things) if least else ""
    if least:
        return say("value.length", least=least, most=most, things=things)
    return say("value.longest", most=most, things=things)


def _habit(value: object, kind: mi.Type, path: Path) -> str:
    """The key of what a known client does that leads here, if any does."""
    if isinstance(value, str) and _FLATTENED.match(value):
        return "habit.powershell"
    if isinstance(value, str) and not path and value.lstrip().startswith("{"):
        return "habit.encoded_twice"
    if value is None and isinstance(kind, mi.FloatType):
        return "habit.nan"
    if isinstance(value, float | int) and not isinstance(value, bool):
        return _number_habit(value, kind, path)
    return ""


def _keywords(kind: mi.Type) -> list[str]:
    if isinstance(kind, mi.UnionType):
        return [keyword for member in kind.types for keyword in _keywords(member)]
    return [str(known) for known in kind.values] if isinstance(kind, mi.LiteralType) else []


def _number_habit(number: float, kind: mi.Type, path: Path) -> str:
    if path[-1:] == ("seed",) and abs(number) >= 2**32:
        return "habit.rounded_seed"
    if isinstance(kind, mi.StrType):
        return "habit.unquoted"
    return "" if math.isfinite(number) else "habit.infinite"
