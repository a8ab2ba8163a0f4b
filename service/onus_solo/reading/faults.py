"""How a fault is told: its place as a pointer, and the user's own words, quoted safely."""

import json
import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Final, Literal, NamedTuple
from urllib.parse import quote

from msgspec import UNSET, UnsetType

from onus_solo.messages import say
from onus_solo.model.base import MAX_NAME

MAX_FAULTS: Final = 50
MAX_QUOTED: Final = MAX_NAME
MAX_MISSPELT: Final = 24
MAX_CANDIDATES: Final = 40

Path = tuple[str | int, ...]

_SURROGATE: Final = re.compile("[\ud800-\udfff]")


class Flaw(NamedTuple):
    path: Path
    problem: str  # the rest of a sentence whose subject is the field


def pointer(path: Path) -> str:
    """An RFC 6901 pointer, in its URI fragment form."""
    steps = (str(step)[:100].replace("~", "~0").replace("/", "~1") for step in path)
    return "#" + "".join(f"/{quote(step, safe='', errors='replace')}" for step in steps)


def subject(path: Path) -> str:
    """The field, as seen from the unit or other list item that holds it."""
    name = ""
    for step, before in zip(path, ("", *path), strict=False):
        if isinstance(step, int):
            name += f"[{step}]"
        else:
            name = f"{name}.{step}" if name and isinstance(before, str) else step
    return f"`{printable(name)}`" if path else say("word.body")


def is_text(value: object) -> bool:
    """Not with half of a surrogate pair, which JSON can spell and UTF-8 can't."""
    return isinstance(value, str) and (value.isascii() or not _SURROGATE.search(value))


def printable(text: str) -> str:
    """The text as typed, but cut short, on one line, and with nothing that a terminal obeys."""
    short = text if len(text) <= MAX_QUOTED else text[:MAX_QUOTED] + "…"
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in short)


def quoted(text: str) -> str:
    return f'"{printable(text)}"'


def unit_label(unit_id: str, name: str | UnsetType = UNSET) -> str:
    return say("word.unit", id=quoted(unit_id)) + (f" ({printable(name)})" if name else "")


def nearest(word: str, known: Collection[str]) -> str | None:
    # Matching takes quadratic time, and with a player's own deck the client picks both sides.
    if len(word) > MAX_MISSPELT or len(known) > MAX_CANDIDATES:
        return None
    return next(iter(get_close_matches(word.lower(), known, n=1, cutoff=0.7)), None)


def suggestion(word: str, known: Collection[str]) -> str:
    """A sentence to append, or nothing where no known name is near."""
    match = nearest(word, known)
    return say("word.suggestion", word=quoted(match)) if match else ""


def listed(words: Iterable[str], last: Literal["or", "and"] = "or") -> str:
    *others, final = words
    key = "word.or" if last == "or" else "word.and"
    return say(key, others=", ".join(others), last=final) if others else final
