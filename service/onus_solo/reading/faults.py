"""How a fault is told: its place as a pointer, and the user's own words, quoted safely."""

import json
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from typing import Final, Literal
from urllib.parse import quote

from msgspec import UNSET, UnsetType

from onus_solo.messages import say
from onus_solo.model.base import MAX_NAME

MAX_FAULTS: Final = 50
MAX_QUOTED: Final = MAX_NAME
MAX_MISSPELT: Final = 24
MAX_CANDIDATES: Final = 40

Path = tuple[str | int, ...]


def pointer(path: Path) -> str:
    """An RFC 6901 pointer, in its URI fragment form."""
    steps = (str(step)[:100].replace("~", "~0").replace("/", "~1") for step in path)
    return "#" + "".join(f"/{quote(step, safe='', errors='replace')}" for step in steps)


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
