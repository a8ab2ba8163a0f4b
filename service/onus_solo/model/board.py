"""The table and the unit cards on it."""

from typing import Annotated, Any, Final, Literal

from msgspec import UNSET, Meta, UnsetType

from onus_solo.model.base import (
    MAX_LAST_TURN,
    MAX_TABLE_UD,
    MAX_UNIT_META,
    MAX_UNITS_A_SIDE,
    Id,
    Kind,
    Name,
    Side,
    Strict,
    clients_own,
    doc,
)
from onus_solo.model.terrain import MAX_FEATURES, MAX_OBJECTIVES, Feature, Location, Objective
from onus_solo.model.traits import Traits

LengthUnit = Literal["ud", "cm", "in"]
Status = Literal["steady", "broken", "fleeing", "gone"]
Edge = Literal["front", "flank", "rear"]

OTHER_SIDE: Final[dict[Side, Side]] = {"ai": "player", "player": "ai"}
PER_UD: Final[dict[LengthUnit, float]] = {"ud": 1.0, "cm": 5.0, "in": 2.0}
DEFAULT_WIDTH_UD: Final = 24.0
DEFAULT_DEPTH_UD: Final = 18.0
MAX_ENGAGEMENTS: Final = 16
MAX_STANDING_ORDERS: Final = 8
MIN_CARD_UD: Final = 0.2
MAX_CARD_UD: Final = 12.0

Bonus = Annotated[int, Meta(ge=-10, le=30)]
Number = Annotated[int, Meta(ge=0, le=30)]
Range = Annotated[float, Meta(ge=0, le=30)]
Length = Annotated[float, Meta(gt=0, le=MAX_TABLE_UD * PER_UD["cm"])]
LaterTurn = Annotated[int, Meta(ge=2, le=MAX_LAST_TURN)]


class MeleeValues(Strict, kw_only=True):
    """A unit's melee values. Their sum is what the booklet calls Attack."""

    hit: Annotated[Bonus, doc("Bonus to the roll to hit.")]
    wound: Annotated[Bonus, doc("Bonus to the roll to wound.")]


class Ranged(Strict, kw_only=True):
    """A unit's ranged attack."""

    hit: Annotated[Bonus, doc("Bonus to the roll to hit.")]
    wound: Annotated[Bonus, doc("Bonus to the roll to wound.")]
    short: Annotated[Range, doc("Short range, in UD.")]
    long: Annotated[Range, doc("Long range, in UD; no less than `short`.")]
    javelin: Annotated[bool, doc("Whether the weapon is a javelin.")] = False


class Place(Strict, kw_only=True):
    """A card's centre, in the board's `length_unit`, from the player's near left corner."""

    x: Annotated[float, doc("To the player's right.")]
    y: Annotated[float, doc("Away from the player.")]
    facing: Annotated[float, doc("Degrees clockwise. 0 is away from the player; 180, towards.")]


class Size(Strict, kw_only=True):
    """A card's size, in the board's `length_unit`: 0.2 to 12 UD each way."""

    width: Annotated[Length, doc("Along the front edge.")]
    depth: Annotated[Length, doc("From front to rear.")]


class Engagement(Strict, kw_only=True):
    """Contact with an enemy. It holds for both units, whichever of them lists it."""

    unit: Annotated[Id, doc("The enemy's id.")]
    side: Annotated[Edge, doc("The side of that enemy which this unit touches.")] = "front"


class StandingOrder(Strict, kw_only=True):
    """What a scenario tells one of the AI's units to do, whatever the stance."""

    do: Annotated[
        Literal["hold", "go", "attack"],
        doc("`hold` stays put, `go` makes for a place, and `attack` goes for the enemy."),
    ]
    to: (
        Annotated[Id | Location, doc("For `go`: a point to reach, or an objective's id to hold.")]
        | UnsetType
    ) = UNSET
    targets: (
        Annotated[
            list[Id],
            Meta(min_length=1, max_length=MAX_UNITS_A_SIDE),
            doc("For `attack`: the enemies to go for, until they are beaten. Default: any."),
        ]
        | UnsetType
    ) = UNSET
    until: Annotated[LaterTurn, doc("It lapses as this turn begins.")] | UnsetType = UNSET


StandingOrders = Annotated[
    list[StandingOrder],
    Meta(max_length=MAX_STANDING_ORDERS),
    doc("The AI's unit follows the first that is not over. The player's are kept, and not read."),
]
Arrives = Annotated[LaterTurn, doc("It is off the table until this turn, and then comes on `at`.")]


class Profile(Strict, kw_only=True):
    """What is printed on a unit card."""

    name: Annotated[Name, doc("Shown in every sentence; else the id is.")] | UnsetType = UNSET
    kind: Annotated[Kind, doc("Cavalry and elephants are the mounted units.")]
    melee: MeleeValues
    ranged: Ranged | UnsetType = UNSET
    defense: Annotated[Number, doc("The number that a roll to hit must reach.")]
    armor: Annotated[Number, doc("The number that a roll to wound must reach.")]
    life: Annotated[int, Meta(ge=1, le=100, description="Life points when unhurt.")]
    move: Annotated[float, Meta(ge=0, le=12, description="A full move, in UD.")]
    morale: Annotated[Number, doc("Two dice must not exceed this.")] = 7
    points: Annotated[int, Meta(ge=0, le=100_000, description="The unit's cost.")] = 0
    skirmisher: Annotated[bool, doc("May shoot after a full move.")] = False
    mercenary: Annotated[bool, doc("Read when the AI's army is drawn.")] = False
    traits: Traits | UnsetType = UNSET


class Unit(Profile, kw_only=True):
    """A unit card in the battle."""

    id: Annotated[Id, doc("Unique on the board, and safe in a URL.")]
    side: Annotated[Side, doc("Whose unit it is.")]
    wounds: Annotated[
        int, Meta(ge=0, le=1000, description="At `life` or more, the unit is off the table.")
    ] = 0
    status: Annotated[Status, doc("`gone` is a unit that has left the table.")] = "steady"
    no_officer: Annotated[bool, doc("Whether it has a No Officer marker.")] = False
    general: Annotated[bool, doc("Whether the General is with it. One a side at most.")] = False
    at: Place | UnsetType = UNSET
    size: Size | UnsetType = UNSET
    engaged_with: Annotated[
        list[Engagement],
        Meta(max_length=MAX_ENGAGEMENTS, description="Adds to what the positions show."),
    ] = []
    meta: Annotated[dict[str, Any], clients_own(MAX_UNIT_META)] | UnsetType = UNSET
    charged: (
        Annotated[Id, doc("The enemy that it has just charged, where that one strikes first.")]
        | UnsetType
    ) = UNSET
    arrives: Arrives | UnsetType = UNSET
    standing_orders: StandingOrders | UnsetType = UNSET

    @property
    def is_lost(self) -> bool:
        return self.status == "gone" or self.wounds >= self.life

    @property
    def on_table(self) -> bool:
        return self.status != "gone" and self.wounds < self.life and self.arrives is UNSET


Terrain = Annotated[list[Feature], Meta(max_length=MAX_FEATURES), doc("Features may overlap.")]
Objectives = Annotated[list[Objective], Meta(max_length=MAX_OBJECTIVES), doc("Places to hold.")]
Leadership = Annotated[int, Meta(ge=1, le=MAX_UNITS_A_SIDE)]


class Board(Strict, kw_only=True):
    """The table and both armies. Destroyed units may stay in the list."""

    length_unit: Annotated[
        LengthUnit, doc("Of positions and sizes. `move`, ranges and `rules` are always in UD.")
    ] = "ud"
    width: Annotated[Length, doc("Up to 500 UD. Default: 24 UD.")] | UnsetType = UNSET
    depth: Annotated[Length, doc("Up to 500 UD. Default: 18 UD.")] | UnsetType = UNSET
    ai_leadership: Annotated[Leadership, doc("The leadership of the AI's General.")] = 6
    units: Annotated[
        list[Unit], Meta(max_length=2 * MAX_UNITS_A_SIDE, description="Up to 150 a side.")
    ]
    terrain: Terrain | UnsetType = UNSET
    objectives: Objectives | UnsetType = UNSET
    first_player: (
        Annotated[Side, doc("Who plays first in each turn, for counting them. Default: the AI.")]
        | UnsetType
    ) = UNSET

    @property
    def per_ud(self) -> float:
        """How many of the board's length unit make one UD."""
        return PER_UD[self.length_unit]

    @property
    def width_ud(self) -> float:
        return DEFAULT_WIDTH_UD if self.width is UNSET else self.width / self.per_ud

    @property
    def depth_ud(self) -> float:
        return DEFAULT_DEPTH_UD if self.depth is UNSET else self.depth / self.per_ud

    @property
    def size(self) -> tuple[float, float]:
        """The width and the depth, in its own length unit."""
        return self.width or self.width_ud * self.per_ud, self.depth or self.depth_ud * self.per_ud

    @property
    def has_positions(self) -> bool:
        return all(unit.at is not UNSET for unit in self.units if unit.on_table)
