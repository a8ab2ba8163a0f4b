"""A scenario: the one file that holds it, and what the service says of it."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from onus_solo.model.base import MAX_UNITS_A_SIDE, Id, Language, Name, Strict, doc
from onus_solo.model.board import (
    Arrives,
    Board,
    Leadership,
    Length,
    LengthUnit,
    Objectives,
    Place,
    Profile,
    Size,
    StandingOrders,
    Terrain,
)
from onus_solo.model.rules import Rules

MAX_NAMES = 1000

Account = Annotated[str, Meta(max_length=4000), doc("A short account of the battle.")]


class ScenarioUnit(Strict, kw_only=True):
    """A unit as the battle begins."""

    id: Annotated[Id, doc("Unique in the scenario.")]
    card: Annotated[Name | Profile, doc("The name of one of the scenario's `cards`, or a card.")]
    at: Place | UnsetType = UNSET
    size: Size | UnsetType = UNSET
    wounds: Annotated[int, Meta(ge=0, le=1000), doc("Those that it starts with.")] | UnsetType = (
        UNSET
    )
    general: Annotated[bool, doc("Whether the General is with it.")] | UnsetType = UNSET
    arrives: Arrives | UnsetType = UNSET
    standing_orders: StandingOrders | UnsetType = UNSET


class ScenarioArmy(Strict, kw_only=True):
    """One of the two sides. Either may be the AI's."""

    id: Annotated[Id, doc("What `ai` and `first` call it.")]
    name: Annotated[Name, doc("Shown when a side is chosen.")]
    leadership: Annotated[Leadership, doc("Of its General, when the AI plays it.")] = 6
    units: Annotated[
        list[ScenarioUnit], Meta(min_length=1, max_length=MAX_UNITS_A_SIDE), doc("Up to 150.")
    ]


class ScenarioWords(Strict, kw_only=True):
    """A scenario's words in another language."""

    text: Account | UnsetType = UNSET
    names: Annotated[
        dict[Name, Name],
        Meta(max_length=MAX_NAMES),
        doc("For any `name` in the scenario, what it is in this language."),
    ] = {}


class Scenario(Strict, kw_only=True):
    """A whole battle in one file. Its positions are as the first army's player sees them."""

    format: Annotated[Literal[1], doc("Every later release opens this format.")] = 1
    name: Annotated[Name, doc("The battle's name.")]
    text: Account = ""
    first: Annotated[Id, doc("The army that starts. Default: the first.")] | UnsetType = UNSET
    length_unit: Annotated[LengthUnit, doc("Of positions and sizes.")] = "ud"
    width: Annotated[Length, doc("Of the table. Default: 24 UD.")] | UnsetType = UNSET
    depth: Annotated[Length, doc("Of the table. Default: 18 UD.")] | UnsetType = UNSET
    terrain: Terrain | UnsetType = UNSET
    objectives: Objectives | UnsetType = UNSET
    cards: Annotated[
        list[Profile], Meta(max_length=2 * MAX_UNITS_A_SIDE), doc("For units to name.")
    ] = []
    armies: Annotated[
        list[ScenarioArmy], Meta(min_length=2, max_length=2), doc("The near one, then the far one.")
    ]
    rules: Rules = field(default_factory=Rules)
    translations: Annotated[dict[Language, ScenarioWords], doc("By language.")] = {}


class ScenarioStart(Struct, kw_only=True):
    """A battle about to begin. `/v1/turn` and `POST /v1/sessions` take it as it is."""

    board: Board
    rules: Rules


class ListedArmy(Struct, kw_only=True):
    """A side to choose."""

    id: Annotated[str, doc("Send it as `ai`, for the AI to play this army.")]
    name: Annotated[str, doc("In the answer's language.")]


class ListedScenario(Struct, kw_only=True):
    """A built-in scenario."""

    id: Annotated[str, doc("What its route calls it.")]
    name: Annotated[str, doc("In the answer's language.")]
    text: Annotated[str, doc("A short account of the battle.")]
    armies: Annotated[list[ListedArmy], doc("Two.")]


class ScenariosAnswer(Struct, kw_only=True):
    """The built-in scenarios."""

    note: Annotated[str, doc("Where their layouts and numbers come from.")]
    scenarios: Annotated[list[ListedScenario], doc("In the order in which they were fought.")]
