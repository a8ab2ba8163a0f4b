"""Every refusal and every reader's warning, in English and Spanish.

The language belongs to the context, so a check deep in a reader needs no argument for it.
"""

import tomllib
from contextvars import ContextVar
from functools import cache
from importlib.resources import files
from typing import Final

from msgspec import UnsetType

from onus_solo.model.base import Language

_LANGUAGE: Final = ContextVar[Language]("language", default="en")
_SPANISH_MARKS: Final = str.maketrans({".": ",", ",": "\u00a0"})


def language() -> Language:
    return _LANGUAGE.get()


def switch_to(lang: Language | UnsetType | None) -> None:
    """For the rest of the enclosing `speaking`. With no language, nothing changes."""
    if lang:
        _LANGUAGE.set(lang)


class speaking:  # noqa: N801 (used as a function is, like `contextlib.suppress`)
    """Words everything inside it in that language. With none, the language stays as it is."""

    # Not `contextmanager`, which is several times slower, and every request comes through here.
    __slots__ = ("_lang", "_token")

    def __init__(self, lang: Language | UnsetType | None) -> None:
        self._lang = lang

    def __enter__(self) -> None:
        self._token = _LANGUAGE.set(self._lang or _LANGUAGE.get())

    def __exit__(self, *_: object) -> None:
        _LANGUAGE.reset(self._token)


def say(key: str, /, **values: object) -> str:
    """Call it when the fault is found: a constant would keep the language of the import."""
    lang = _LANGUAGE.get()
    if lang == "es":
        values = {k: _InSpanish(v) if isinstance(v, int | float) else v for k, v in values.items()}
    return catalogue()[key][lang].format_map(values)


@cache
def catalogue() -> dict[str, dict[str, str]]:
    """By `section.name`, then by language. It is read when it is first needed."""
    return {
        f"{section}.{name}": texts
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
        for section, entries in tomllib.loads(file.read_text("utf-8")).items()
        for name, texts in entries.items()
    }


class _InSpanish:
    def __init__(self, number: float) -> None:
        self._number = number

    def __format__(self, spec: str) -> str:
        return format(self._number, spec).translate(_SPANISH_MARKS)
