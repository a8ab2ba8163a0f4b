"""What a client posts."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from onus_solo.model.base import (
    MAX_CARDS,
    MAX_UNITS_A_SIDE,
    CombatKind,
    Id,
    Language,
    Role,
    Side,
    Strict,
    doc,
)
from onus_solo.model.board import Board, Place, Profile
from onus_solo.model.cards import Card
from onus_solo.model.rules import Rules
from onus_solo.model.terrain import Footing
from onus_solo.model.traits import Bonuses

MAX_TURN = 1_000_000
MAX_COMBAT_ROLLS = 5000

Seed = Annotated[str, Meta(min_length=1, max_length=128)] | Annotated[int, Meta(ge=0, le=2**32 - 1)]
Pile = Annotated[list[Card], Meta(max_length=MAX_CARDS)]
Face = Annotated[int, Meta(ge=1, le=6)]
Faces = Annotated[list[Face], Meta(max_length=100)]
Include = Literal["board", "trace", "summary", "picture", "why", "reach"]

YES_OR_NO_FACTS = (
    "general_in_danger",
    "cavalry_advantage",
    "can_circumvent",
    "stalemate",
    "armies_near",
)
UNIT_LIST_FACTS = ("menaced_units", "units_near_general", "stampede_units", "units_in_place")
FactName = Literal[
    "general_in_danger",
    "cavalry_advantage",
    "can_circumvent",
    "stalemate",
    "menaced_units",
    "units_near_general",
    "stampede_units",
    "armies_near",
    "units_in_place",
]


class State(Strict, kw_only=True):
    """The AI's memory. Send back what the last answer gave."""

    seed: (
        Annotated[Seed, doc("Text, or a whole number below 2^32. Default: the service picks one.")]
        | UnsetType
    ) = UNSET
    turn: Annotated[
        int, Meta(ge=1, le=MAX_TURN, description="The AI's own turn, about to be played.")
    ] = 1
    hand: Annotated[Pile, doc("The cards that the AI holds.")] = []
    deck: Annotated[Pile, doc("Top first. Default: every other card, shuffled.")] | UnsetType = (
        UNSET
    )
    discard: Annotated[Pile, doc("The discard pile.")] = []
    memo: Annotated[
        str, Meta(max_length=4000, description="Opaque: what else the AI remembers.")
    ] = ""


class Rolls(Strict, kw_only=True):
    """Natural faces of the player's own die, used in order, rerolls included."""

    stance: Annotated[Faces, doc("For the stance.")] = []
    line: Annotated[Faces, doc("For the length of the AI's line.")] = []
    general: Annotated[Faces, doc("For placing the AI's General.")] = []
    first_player: Annotated[Faces, doc("For who starts.")] = []
    combat: (
        Annotated[
            list[Face],
            Meta(max_length=MAX_COMBAT_ROLLS),
            doc("For each strike: to hit, rerolls, to wound, then two for a morale test."),
        ]
        | UnsetType
    ) = UNSET


class TurnedCard(Strict, kw_only=True):
    """A card turned over from the real deck: its `order`, or for an event, `event` or `usable`."""

    order: Annotated[Id, doc("Its order half.")] | UnsetType = UNSET
    event: Annotated[Id, doc("Its event half.")] | UnsetType = UNSET
    usable: Annotated[bool, doc("Whether the AI can use its event here.")] | UnsetType = UNSET


class Fact(Strict, kw_only=True):
    """The player's word on something that a rule reads. It outranks the positions."""

    name: Annotated[FactName, doc("The question, as `need.name` gives it.")]
    value: Annotated[
        bool | Annotated[list[Id], Meta(max_length=MAX_UNITS_A_SIDE)],
        doc("A list of unit ids where the name has `units` in it; else true or false."),
    ]
    unit: Annotated[Id, doc("For a question about one unit. None is today.")] | UnsetType = UNSET
    target: Annotated[Id, doc("For a question about a target. None is today.")] | UnsetType = UNSET


class Forbid(Strict, kw_only=True):
    """An order that the real table does not allow. The turn is replanned from that order on."""

    unit: Annotated[Id, doc("The AI's unit.")]
    target: (
        Annotated[Id, doc("The enemy that it can't reach. Left out: leave the unit alone.")]
        | UnsetType
    ) = UNSET
    shot: (
        Annotated[bool, doc("Rules out only the shot, at `target` or at all. No move changes.")]
        | UnsetType
    ) = UNSET


class Table(Strict, kw_only=True):
    """What happened on the real table. It outranks the service."""

    rolls: Rolls = field(default_factory=Rolls)
    cards: Annotated[
        list[TurnedCard], Meta(max_length=2 * MAX_CARDS, description="Cards turned over, in order.")
    ] = []
    facts: Annotated[list[Fact], Meta(max_length=50, description="Answers to questions.")] = []
    forbid: Annotated[list[Forbid], Meta(max_length=300, description="Orders not to give.")] = []
    ask: Annotated[
        list[Literal["rolls", "cards"]],
        Meta(max_length=2, description="Ask for these (409) when they run out; else the seed."),
    ] = []


class Request(Strict, kw_only=True):
    """A board, and what the AI remembers. Only `board` is required."""

    board: Board
    state: State = field(default_factory=State)
    rules: Rules = field(default_factory=Rules)
    table: Table = field(default_factory=Table)
    events: Annotated[
        Literal["now", "later"], doc("`later` leaves the melees' events to `/v1/event`.")
    ] = "now"
    include: Annotated[
        list[Include],
        Meta(
            max_length=8,
            description="Extras: the board afterwards; every die, tie and refusal; text; SVG;"
            " each decision's own reasons; for options, where the unit can go.",
        ),
    ] = []
    lang: (
        Annotated[Language, doc("Of the sentences. Default: `Accept-Language`, else English.")]
        | UnsetType
    ) = UNSET
    resolve: (
        Annotated[bool, doc("For `/v1/turn`: roll its morale tests and fights, and run who flees.")]
        | UnsetType
    ) = UNSET

    @property
    def units_to_expect(self) -> int:
        return len(self.board.units)


class Combat(Strict, kw_only=True):
    """A melee or a shot. The attacker is the one who shoots, or whose turn it is."""

    unit: Annotated[Id, doc("The AI's unit.")]
    enemy: Annotated[Id, doc("The player's unit.")]
    role: Annotated[Role, doc("The AI's role.")]
    kind: Annotated[CombatKind, doc("What kind of combat it is.")] = "melee"
    range: (
        Annotated[
            Literal["short", "long"],
            doc("Of a shot, on the player's word. Default: measured, and the shot is checked."),
        ]
        | UnsetType
    ) = UNSET
    event: (
        Annotated[Id, doc("The event that the AI has picked already. No other is drawn.")]
        | UnsetType
    ) = UNSET
    after_charge: (
        Annotated[bool, doc("Whether the attacker has just charged. Default: its `charged`.")]
        | UnsetType
    ) = UNSET
    unit_bonuses: Bonuses | UnsetType = UNSET
    enemy_bonuses: Bonuses | UnsetType = UNSET
    unit_footing: Footing | UnsetType = UNSET
    enemy_footing: Footing | UnsetType = UNSET


class EventRequest(Request, kw_only=True):
    """A request, and one combat: to pick an event for, to give the odds of, or to roll."""

    combat: Combat


class OptionsRequest(Request, kw_only=True):
    """A request, and the unit to ask about."""

    unit: Annotated[Id, doc("A unit of either side.")]


class Move(Strict, kw_only=True):
    """A move `to` a place, a `charge`, or a flight. A charge may give its own `to`."""

    unit: Annotated[Id, doc("A unit of either side.")]
    to: Place | UnsetType = UNSET
    charge: Annotated[Id, doc("The enemy that it charges.")] | UnsetType = UNSET
    flee: Annotated[bool, doc("Runs a fleeing unit towards its table edge.")] = False
    forced_march: Annotated[bool, doc("Whether that order card lengthens the move.")] = False


class MoveRequest(Request, kw_only=True):
    """A request, and the move to check."""

    move: Move


class PoolCard(Profile, kw_only=True):
    """A unit card that the AI's army may be drawn from."""

    copies: Annotated[int, Meta(ge=0, le=MAX_CARDS, description="How many there are.")] = 1


class SetupRequest(Request, kw_only=True):
    """The player's army, and a `pool` or a `roster` to draw the AI's from."""

    pool: (
        Annotated[list[PoolCard], Meta(max_length=MAX_CARDS, description="Up to 500 cards in all.")]
        | UnsetType
    ) = UNSET
    roster: Annotated[Id, doc("A built-in pool; see `/v1/rosters`.")] | UnsetType = UNSET
    player_line: (
        Annotated[
            int,
            Meta(ge=1, le=MAX_UNITS_A_SIDE),
            doc("The player's frontage, in cards. Default: measured, or else all of them."),
        ]
        | UnsetType
    ) = UNSET
    first_player: (
        Annotated[Side, doc("Who starts. Default: the board's, or a die.")] | UnsetType
    ) = UNSET

    @property
    def units_to_expect(self) -> int:
        """A set-up draws about as many again."""
        return 2 * len(self.board.units)
