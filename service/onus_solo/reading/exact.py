"""A roster's column of JSON, in which an export keeps what the other columns can't say."""

import re
from typing import Final

import msgspec
from msgspec import UNSET, UnsetType

from onus_solo.model.base import Language, Name, Strict
from onus_solo.model.board import Ranged
from onus_solo.model.traits import Traits

HEADINGS: Final[dict[Language, str]] = {"en": "exact JSON", "es": "JSON exacto"}

_CONTROL: Final = re.compile(r"[\x00-\x1f\x7f-\x9f]")
# A program that expects the other separator would start a cell there.
_SIGN_AFTER_SEPARATOR: Final = re.compile(r"([,;]\s*)([=+@-])")


class Exact(Strict, kw_only=True):
    """A `name` of `None` is a card that has none."""

    name: Name | UnsetType | None = UNSET
    ranged: Ranged | UnsetType = UNSET
    traits: Traits | UnsetType = UNSET


def name_cell(name: str | UnsetType | None) -> str:
    """As much of a name as a cell can show."""
    return " ".join(_CONTROL.sub(" ", name or "").split())


def write_exact(exact: Exact) -> str:
    if exact == Exact():
        return ""
    text = msgspec.json.encode(exact).decode()
    return _SIGN_AFTER_SEPARATOR.sub(lambda found: f"{found[1]}\\u{ord(found[2]):04x}", text)


def read_exact(cell: str) -> Exact | None:
    """`None` for a cell that no export wrote."""
    try:
        exact = msgspec.json.decode(cell or "{}", type=Exact)
    except (msgspec.DecodeError, RecursionError):
        return None
    return None if exact.ranged and exact.ranged.short > exact.ranged.long else exact
