"""A guided turn on the wire: one question or order at a time, and the reply to it."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from onus_solo.model.answers import Answer, Fates, Idlers, Melees, Orders, TurnNumber
from onus_solo.model.base import MAX_UNITS_A_SIDE, Strict, doc, keyword
from onus_solo.model.board import Board
from onus_solo.model.decisions import (
    Action,
    Arrivals,
    Displaced,
    OrderId,
    OwnUnit,
    RangeName,
    RuleId,
    SideMet,
    Stance,
    Target,
    Text,
    Why,
)
from onus_solo.model.requests import Request, State

MAX_NOTES = 200_000

Word = Annotated[str, Meta(min_length=1, max_length=100)]
Chosen = Annotated[list[Word], Meta(max_length=MAX_UNITS_A_SIDE, description="Ids of `options`.")]
Notes = Annotated[
    str, Meta(max_length=MAX_NOTES, description="Opaque: what has been said and ordered so far.")
]


class StepReply(Strict, kw_only=True):
    """The player's reply to a step: one option, or where it has `many`, any number."""

    step: Annotated[Word, doc("The step's `id`.")]
    choose: Chosen


class GuideRequest(Request, kw_only=True):
    """A request opens the turn. To go on, send the last `board`, `state` and `notes`."""

    notes: Notes | UnsetType = UNSET
    reply: StepReply | UnsetType = UNSET


class StepUnit(Struct, kw_only=True):
    """A unit that an order is for."""

    unit: OwnUnit
    label: Annotated[str, doc("What it is called.")]
    note: Annotated[str, doc("What holds for it alone, such as how far it goes.")] | UnsetType = (
        UNSET
    )


class StepOption(Struct, kw_only=True):
    """One way to reply to a step."""

    id: Annotated[str, doc("What to put in `choose`.")]
    label: Annotated[str, doc("The words for its button.")]
    unit: Annotated[str, doc("The unit that it stands for, of either side.")] | UnsetType = UNSET
    note: Annotated[str, doc("A length or a condition to show with it.")] | UnsetType = UNSET
    rank: Annotated[int, doc("Of a target: 1 is the best, and equals share one.")] | UnsetType = (
        UNSET
    )
    range: RangeName | UnsetType = UNSET
    icon: Annotated[str, keyword("Of a card.", "feet", "heart", "flag", "card")] | UnsetType = UNSET


class GuideStep(Struct, kw_only=True):
    """One question that a glance or a ruler answers, or one order to carry out."""

    id: Annotated[str, doc("Goes in the reply, so that none lands on another step.")]
    kind: Annotated[str, keyword("What it is.", "question", "order")]
    name: Annotated[str, doc("A stable name for what is asked or ordered.")]
    text: Text
    units: Annotated[list[StepUnit], doc("Those that it is about, unless they are the options.")]
    target: Target | UnsetType = UNSET
    options: Annotated[list[StepOption], doc("In the order to show them.")]
    many: Annotated[bool, doc("Whether any number of options is chosen, and not just one.")]
    chosen: Annotated[list[str], doc("In a session: those ticked so far.")] = []
    rule: RuleId
    displaced: Displaced = UNSET
    why: Why = UNSET


class GivenOrder(Struct, kw_only=True):
    """An order that the player has carried out. Units that went together share one `text`."""

    unit: OwnUnit
    order: OrderId
    action: Action
    target: Target | UnsetType = UNSET
    side: SideMet | UnsetType = UNSET
    rule: RuleId
    displaced: Displaced = UNSET
    text: Text
    why: Why = UNSET


class GuidedShot(Struct, kw_only=True):
    """A shot, chosen after all moves."""

    unit: OwnUnit
    target: Target
    range: RangeName
    rule: RuleId
    text: Text


class CardTest(Struct, kw_only=True):
    """A morale test that an order card called for, and that the service rolled."""

    unit: Annotated[str, doc("The id of a unit of either side.")]
    rule: RuleId
    text: Text


class GuidedOrders(Struct, kw_only=True):
    """How far a guided turn has come."""

    orders_left: Annotated[int, doc("How many more units the cards could activate.")] = 0
    given: Annotated[list[GivenOrder], doc("In the order that they were carried out.")] = []
    shots: Annotated[list[GuidedShot], doc("Those chosen so far.")] = []
    waiting: Idlers = []
    morale_tests: Annotated[list[CardTest], doc("Unless `table.ask` had `rolls`.")] = []


class GuideAnswer(Answer, kw_only=True):
    """The next `step`; with none, the orders are complete. Only the first has the cards."""

    turn: TurnNumber
    orders: Orders = []
    cards: Fates = UNSET
    stance: Stance | UnsetType = UNSET
    step: GuideStep | UnsetType = UNSET
    so_far: GuidedOrders
    melees: Melees = []
    board: Board
    state: State
    notes: Notes | UnsetType = UNSET
    arrivals: Arrivals = UNSET
