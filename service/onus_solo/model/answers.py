"""What each decision route answers. Answers may gain fields."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from onus_solo.model.base import doc, keyword
from onus_solo.model.board import Board, Place
from onus_solo.model.combat import MoraleTest, RolledFight, RolledStrikes, Run, StrikeOdds
from onus_solo.model.decisions import (
    Activation,
    Arrivals,
    BriefingEntry,
    CardFate,
    Charge,
    Distance,
    EventPick,
    GeneralPlace,
    Line,
    Melee,
    Movement,
    Notice,
    Order,
    Outcome,
    RuleId,
    SetupStep,
    Shot,
    SideMet,
    Stance,
    StanceOdds,
    Text,
    TraceEntry,
    Waiting,
)
from onus_solo.model.options import Area, ChargeOption, ContactWith, MoveOption, ShotOption
from onus_solo.model.requests import Seed, State
from onus_solo.model.standing import Destroyed, Engaged, Score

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
    summary: Annotated[str, doc("With `include`: step by step, as text.")] | UnsetType = UNSET
    picture: Annotated[str, doc("With `include`, given positions: SVG.")] | UnsetType = UNSET
    board: Board | UnsetType = UNSET
    engaged: Engaged = UNSET
    destroyed: Destroyed = UNSET
    score: Score | UnsetType = UNSET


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
    morale_tests: (
        Annotated[list[MoraleTest], doc("With `resolve`: those that the order cards call for.")]
        | UnsetType
    ) = UNSET
    fights: (
        Annotated[list[RolledFight], doc("With `resolve`: the shots, then the melees.")] | UnsetType
    ) = UNSET
    flights: (
        Annotated[list[Run], doc("With `resolve`: the AI's fleeing units, which run last.")]
        | UnsetType
    ) = UNSET
    arrivals: Arrivals = UNSET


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
    otherwise: (
        Annotated[str, doc("For any unit that can do nothing of its entry, as sentences.")]
        | UnsetType
    ) = UNSET
    arrivals: Arrivals = UNSET


class SetupAnswer(Answer, kw_only=True):
    """The AI's army, deployed. Its `board` and `state` are a first request."""

    board: Board
    state: State
    line: Line
    general: GeneralPlace
    first_player: Annotated[str, keyword("Who starts.", "ai", "player")]
    steps: Annotated[list[SetupStep], doc("The whole set-up, step by step.")]


class OptionsAnswer(Answer, kw_only=True):
    """What one unit may do under the base game. Each list has the nearest enemy first."""

    unit: Annotated[str, doc("The unit that was asked about.")]
    engaged_with: Annotated[list[ContactWith], doc("The enemies that it is in melee with.")]
    charges: Annotated[list[ChargeOption], doc("Each enemy that it can charge.")]
    shots: Annotated[list[ShotOption], doc("Each enemy that it can shoot without moving.")]
    threats: Annotated[list[str], doc("The enemies that could charge it, or move and shoot it.")]
    moves: Annotated[list[MoveOption], doc("Towards the three nearest enemies, if it is free.")]
    flees: Annotated[bool, doc("Whether its only move is `flee`.")]
    text: Text
    reach: Annotated[list[Area], doc("With `include`: where it can go.")] | UnsetType = UNSET


class MoveAnswer(Answer, kw_only=True):
    """The verdict on a move. A legal one comes with the `board` afterwards."""

    legal: Annotated[bool, doc("Whether the base game allows it.")]
    rule: RuleId
    text: Text
    movement: Movement | UnsetType = UNSET
    to: Place | UnsetType = UNSET
    distance_ud: Distance | UnsetType = UNSET
    side: SideMet | UnsetType = UNSET


class OddsAnswer(Answer, kw_only=True):
    """The exact odds of one combat. No event is drawn."""

    strikes: Annotated[list[StrikeOdds], doc("In order. A fleeing unit makes none.")]
    at_once: Annotated[bool, doc("Whether both are made, whatever the first does.")]


class FightAnswer(Answer, kw_only=True):
    """One combat, rolled. Its `board` and `state` are the next request's."""

    event: EventPick | UnsetType = UNSET
    strikes: RolledStrikes
    follow_up: Run | UnsetType = UNSET
    board: Board
    state: State
