"""The rulings, terms and settings, explained in each language."""

from functools import cache
from typing import Final, Generic, Literal, TypeVar

import msgspec
from msgspec import UNSET, UnsetType, inspect

from onus_solo.catalog.files import load
from onus_solo.model.base import Language, Strict
from onus_solo.model.rules import Rules
from onus_solo.model.rulings import Option, RulesAnswer, Ruling, Section, Setting, Term

T = TypeVar("T")


class _Translated(Strict, Generic[T]):
    en: T
    es: T

    def words(self, lang: Language) -> T:
        return self.en if lang == "en" else self.es


class _Words(Strict):
    title: str
    text: str
    house: str | UnsetType = UNSET


class _Entry(_Translated[_Words]):
    origin: Literal["booklet", "mixed", "house"]
    settings: list[str] = msgspec.field(default_factory=list)


class _Section(_Translated[_Words]):
    rulings: dict[str, _Entry]


class _SettingWords(Strict):
    title: str
    text: str | None = None  # the English one is on the field itself
    options: dict[str, str] = msgspec.field(default_factory=dict)


class _Setting(_Translated[_SettingWords]):
    unit: Literal["ud", "degrees"] | UnsetType = UNSET


class _Book(Strict):
    terms: dict[str, _Entry]
    sections: dict[str, _Section]
    settings: dict[str, _Setting]


_BOOK: Final = load("rulings.toml", _Book)

RULE_IDS: Final = tuple(rule for section in _BOOK.sections.values() for rule in section.rulings)


@cache
def explain(lang: Language) -> RulesAnswer:
    """All that `GET /v1/rules` says. Callers share the answer, and must not change it."""
    fields = {field.name: field for field in msgspec.structs.fields(Rules)}
    return RulesAnswer(
        lang=lang,
        sections=[
            Section(id=name, title=section.words(lang).title, text=section.words(lang).text)
            for name, section in _BOOK.sections.items()
        ],
        terms=[_term(name, entry, lang) for name, entry in _BOOK.terms.items()],
        rulings=[
            Ruling(section=name, **msgspec.structs.asdict(_term(rule, entry, lang)))
            for name, section in _BOOK.sections.items()
            for rule, entry in section.rulings.items()
        ],
        settings=[_setting(fields[name], lang) for name in _BOOK.settings],
    )


def _term(name: str, entry: _Entry, lang: Language) -> Term:
    words = entry.words(lang)
    return Term(
        id=name,
        title=words.title,
        text=words.text,
        origin=entry.origin,
        house=words.house,
        settings=entry.settings,
    )


def _setting(field: msgspec.structs.FieldInfo, lang: Language) -> Setting:
    """The default, limits, source and English meaning are read off the field."""
    meta = inspect.type_info(field.type)
    assert isinstance(meta, inspect.Metadata)
    assert meta.extra
    assert meta.extra_json_schema
    source = meta.extra["source"]
    entry = _BOOK.settings[field.name]
    words = entry.words(lang)
    return Setting(
        name=field.name,
        title=words.title,
        text=words.text or meta.extra_json_schema["description"].removesuffix(f" ({source})"),
        source=source,
        type=_TYPE_NAMES[type(meta.type)],
        default=getattr(Rules(), field.name),
        unit=entry.unit,
        minimum=getattr(meta.type, "ge", UNSET),
        maximum=getattr(meta.type, "le", UNSET),
        options=[Option(value=value, label=label) for value, label in words.options.items()],
    )


_TYPE_NAMES: Final[dict[type[inspect.Type], str]] = {
    inspect.BoolType: "boolean",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.LiteralType: "choice",
    inspect.ListType: "choices",
}
