"""What `GET /v1/rules` answers: every ruling, term and setting, explained."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from onus_solo.model.base import doc, keyword

Title = Annotated[str, doc("A few words, for a heading or a label.")]
Explanation = Annotated[str, doc("The explanation, in this project's words. It may change.")]
House = Annotated[str, doc("The parts that the booklet does not have.")] | UnsetType
SettingNames = Annotated[list[str], doc("The fields of `rules` that change it.")]
Origin = Annotated[
    str,
    keyword(
        "Whose rule it is: the booklet's, the booklet's with the parts in `house`, or ours.",
        *("booklet", "mixed", "house"),
    ),
]


class Section(Struct, kw_only=True):
    """A group of rulings."""

    id: Annotated[str, doc("What a ruling's `section` refers to.")]
    title: Title
    text: Annotated[str, doc("What holds for all of its rulings.")]


class Term(Struct, kw_only=True):
    """A word with a fixed meaning in the rulings."""

    id: Annotated[str, doc("The same in every language.")]
    title: Title
    text: Explanation
    origin: Origin
    house: House = UNSET
    settings: SettingNames


class Ruling(Struct, kw_only=True):
    """How this project reads one rule. It is not the publisher's word."""

    id: Annotated[str, doc("What decisions cite in `rule` and `displaced`.")]
    section: Annotated[str, doc("The id of its section.")]
    title: Title
    text: Explanation
    origin: Origin
    house: House = UNSET
    settings: SettingNames


class Option(Struct, kw_only=True):
    """One value that a setting may take."""

    value: Annotated[str, doc("What to send.")]
    label: Title


class Setting(Struct, kw_only=True):
    """A field of a request's `rules`."""

    name: Annotated[str, doc("The field's name.")]
    title: Title
    text: Explanation
    source: Annotated[
        str,
        keyword("Where the default comes from.", "published", "reported", "assumed", "house"),
    ]
    type: Annotated[
        str,
        keyword(
            "What it takes. `choice` is one of `options`; `choices` is a list of them.",
            *("boolean", "integer", "number", "choice", "choices"),
        ),
    ]
    default: Annotated[bool | int | float | str | list[str], doc("Its value when left out.")]
    unit: Annotated[str, keyword("Of a length or an angle.", "ud", "degrees")] | UnsetType = UNSET
    minimum: Annotated[float, doc("The least that a number may be.")] | UnsetType = UNSET
    maximum: Annotated[float, doc("The most that a number may be.")] | UnsetType = UNSET
    options: Annotated[list[Option], doc("Empty unless it is a choice.")]


class RulesAnswer(Struct, kw_only=True):
    """The rules that the service plays."""

    lang: Annotated[str, keyword("The language of the texts.", "en", "es")]
    sections: Annotated[list[Section], doc("In the order of play.")]
    terms: Annotated[list[Term], doc("The words that the rulings rely on.")]
    rulings: Annotated[list[Ruling], doc("Every id that a decision may cite.")]
    settings: Annotated[
        list[Setting], doc("Every field of `rules` but `cards`, which `GET /v1/cards` shows.")
    ]
