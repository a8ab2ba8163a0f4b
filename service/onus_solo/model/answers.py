"""What each decision route answers. Answers may gain fields."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from onus_solo.model.base import doc, keyword
from onus_solo.model.board import Board
from onus_solo.model.decisions import (
    Activation,
    BriefingEntry,
    CardFate,
    Charge,
    EventPick,
    GeneralPlace,
    Line,
    Melee,
    Notice,
    Order,
    Outcome,
    SetupStep,
    Shot,
    Stance,
    StanceOdds,
    TraceEntry,
    Waiting,
)
from onus_solo.model.requests import Seed, State

TurnNumber = Annotated[int, doc("The AI's own turn that this plays.")]
Orders = Annotated[list[Order], doc("The cards played: two at most.")]
Fates = Annotated[list[CardFate], doc("With a real deck: what to do with each card.")] | UnsetType
Melees = Annotated[list[Melee], doc("In the order to fight them.")]
Idlers = Annotated[list[Waiting], doc("Every other AI unit on the table.")]
SeedUsed = Annotated[Seed, doc("The seed in use: send it to get the same again.")] | UnsetType


class Answer(Struct, kw_only=True):
    """What any decision may carry."""

    outcome: Outcome | UnsetType = UNSET
    warnings: Annotated[list[Notice], doc("Repairs made, and overrides not used.")] = []
    trace: Annotated[list[TraceEntry], doc("With `include`: the reasoning.")] | UnsetType = UNSET
    summary: Annotated[str, doc("With `include`: numbered steps, as text.")] | UnsetType = UNSET
    picture: Annotated[str, doc("With `include`, given positions: SVG.")] | UnsetType = UNSET
    board: Board | UnsetType = UNSET


class TurnAnswer(Answer, kw_only=True):
    """All that the AI does this turn, in order. A battle that is over has only an `outcome`."""

    turn: TurnNumber
    orders: Orders = []
    cards: Fates = UNSET
    stance: Stance | UnsetType = UNSET
    activations: Annotated[list[Activation], doc("In the order to carry them out.")] = []
    charges: Annotated[list[Charge], doc("The contacts that the activations make.")] = []
    shots: Annotated[list[Shot], doc("Fired after all moves.")] = []
    melees: Melees = []
    waiting: Idlers = []
    state: State


class OrdersAnswer(Answer, kw_only=True):
    """A preview of the cards that the turn would play."""

    orders: Orders = []
    cards: Fates = UNSET
    seed: SeedUsed = UNSET


class StanceAnswer(Answer, kw_only=True):
    """A preview of the stance that the turn would roll."""

    stance: Stance | UnsetType = UNSET
    odds: Annotated[list[StanceOdds], doc("All six stances, in the table's order.")] = []
    seed: SeedUsed = UNSET


class MeleeAnswer(Answer, kw_only=True):
    """The melees on the board as sent, without events."""

    melees: Melees = []
    seed: SeedUsed = UNSET


class EventAnswer(Answer, kw_only=True):
    """The AI's event for one combat."""

    event: EventPick
    state: State


class BriefingAnswer(Answer, kw_only=True):
    """A whole turn to carry out with a ruler."""

    turn: TurnNumber
    orders: Orders = []
    cards: Fates = UNSET
    stance: Stance | UnsetType = UNSET
    briefing: Annotated[
        list[BriefingEntry],
        doc(
            "Take entries from the top, as their conditions hold, up to each card's `capacity`."
            " Orders left over then go to `otherwise`. A unit acts once."
        ),
    ] = []
    melees: Melees = []
    waiting: Idlers = []
    state: State


class SetupAnswer(Answer, kw_only=True):
    """The AI's army, deployed. Its `board` and `state` are a first request."""

    board: Board
    state: State
    line: Line
    general: GeneralPlace
    first_player: Annotated[str, keyword("Who starts.", "ai", "player")]
    steps: Annotated[list[SetupStep], doc("The whole set-up, step by step.")]
