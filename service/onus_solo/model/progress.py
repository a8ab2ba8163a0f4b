"""How far the player has come with a guided game: as a session keeps it, and as it shows it."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, field

from onus_solo.model.base import MAX_CARDS, MAX_UNITS_A_SIDE, Id, Strict, doc, keyword
from onus_solo.model.board import Place
from onus_solo.model.combat import StrikeOdds
from onus_solo.model.decisions import Arrival, EventPick, Notice, RuleId, SetupStep, Text, Why
from onus_solo.model.guide import Chosen, GuidedOrders, GuideStep, Notes, StepReply, Word
from onus_solo.model.requests import Combat, State, Table

MAX_COMBATS = 1000

QuestionName = Literal[
    "stance",
    "hand",
    "search",
    "event",
    "armies_near",
    "general_in_danger",
    "cavalry_advantage",
    "can_circumvent",
    "menaced_units",
    "units_near_general",
    "stampede_units",
    "units_in_place",
]


class Question(Strict, kw_only=True):
    """A `need` without its words, and the player's reply."""

    name: Annotated[QuestionName, doc("As `need.name`.")]
    reply: Annotated[
        Literal["face", "order", "usable", "boolean", "units"], doc("As `need.reply`.")
    ]
    options: Annotated[list[Word], Meta(max_length=MAX_CARDS, description="Their ids in a step.")]
    count: Annotated[int, Meta(ge=1, le=100, description="As `need.count`.")]
    chosen: Chosen = []


class Asking(Strict, kw_only=True):
    """A decision that waits for the player's answers."""

    kind: Annotated[Literal["turn", "replan", "event", "fight"], doc("What is being decided.")]
    table: Table = field(default_factory=Table)
    combat: Combat | UnsetType = UNSET
    questions: Annotated[
        list[Question], Meta(max_length=MAX_CARDS, description="The last is the open one.")
    ] = []


class Listed(Strict, kw_only=True):
    """A combat of this side's turn."""

    combat: Combat
    status: Annotated[Literal["open", "rolled", "marked"], doc("How it was settled.")] = "open"
    result: Annotated[dict[str, list[str]], doc("What the dice gave, by language.")] = {}


class Progress(Strict, kw_only=True):
    """What has been done in this side's turn. It holds secrets, so only an export shows it."""

    is_kept: Annotated[bool, doc("False in a step whose other side has no progress.")] = True
    ai_is_playing: Annotated[bool, doc("Whether the AI's turn has begun.")] = False
    asking: Asking | UnsetType = UNSET
    notes: Notes | UnsetType = UNSET
    ticked: Annotated[StepReply, doc("A reply that is not sent yet.")] | UnsetType = UNSET
    combats: Annotated[
        list[Listed], Meta(max_length=MAX_COMBATS, description="In the order shown.")
    ] = []
    starts: Annotated[
        dict[Id, Place],
        Meta(max_length=2 * MAX_UNITS_A_SIDE, description="Where each unit stood before it moved."),
    ] = {}
    state_before: Annotated[State, doc("While the last turn can be planned again.")] | UnsetType = (
        UNSET
    )
    arrived: (
        Annotated[list[Id], Meta(max_length=MAX_UNITS_A_SIDE), doc("The player's, in this turn.")]
        | UnsetType
    ) = UNSET
    footings: (
        Annotated[list[Combat], Meta(max_length=MAX_COMBATS), doc("The melees with marked ground.")]
        | UnsetType
    ) = UNSET

    def of_the_next_turn(self, *, ai_is_playing: bool = False) -> "Progress":
        return Progress(ai_is_playing=ai_is_playing, footings=self.footings)


class SetUp(Struct, kw_only=True):
    """How the AI set up."""

    steps: Annotated[list[SetupStep], doc("Step by step.")]
    warnings: Annotated[list[Notice], doc("Those of the set-up.")]


class CombatRow(Struct, kw_only=True):
    """A combat of this side's turn. It keeps its place in the list until the turn passes."""

    combat: Combat
    status: Annotated[
        str, keyword("`off` can no longer be fought.", "open", "rolled", "marked", "off")
    ]
    strikes: Annotated[list[StrikeOdds], doc("While it can be fought: the dice, in order.")] = []
    event: EventPick | UnsetType = UNSET
    result: Annotated[list[str], doc("Once it is rolled: what the dice gave, as sentences.")] = []
    rule: RuleId
    text: Text
    why: Why = UNSET


class Guidance(Struct, kw_only=True):
    """What the player is to do next, in the language of the request."""

    stage: Annotated[
        str,
        keyword(
            "Where the battle stands.", "ai_to_play", "ai_orders", "ai_combat", "player", "over"
        ),
    ]
    step: GuideStep | UnsetType = UNSET
    answered: Annotated[
        list[GuideStep], doc("A decision's earlier questions. A new reply to one corrects it.")
    ] = []
    asking_about: Annotated[Combat, doc("Where the `step` is about a combat.")] | UnsetType = UNSET
    so_far: GuidedOrders | UnsetType = UNSET
    combats: Annotated[list[CombatRow], doc("Shots, then melees, then any that came later.")] = []
    moved: Annotated[list[str], doc("The units that have been moved in this side's turn.")] = []
    can_replan: Annotated[bool, doc("Whether nothing has happened since a turn on a map.")] = False
    set_up: SetUp | UnsetType = UNSET
    arrivals: (
        Annotated[list[Arrival], doc("The player's that came on, or the AI's as it asks.")]
        | UnsetType
    ) = UNSET
