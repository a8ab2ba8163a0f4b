"""What lies on the table besides the cards: terrain, and the objectives."""

from typing import Annotated, Final, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from onus_solo.model.base import MAX_COORDINATE, Id, Kinds, Name, Side, Strict, doc, keyword

MAX_FEATURES: Final = 60
MAX_CORNERS: Final = 64
MAX_OBJECTIVES: Final = 20

TerrainKind = Literal["wood", "hill", "rough", "water", "impassable"]
Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
MoveCost = Annotated[
    float, Meta(ge=1, le=10), doc("Multiplies the part of a centre's path that lies inside.")
]
ClosedTo = Annotated[Kinds, doc("The kinds of unit whose cards may not cross or overlap it.")]
BlocksSight = Annotated[bool, doc("Whether it stops a shot between two units outside it.")]
Cover = Annotated[int, Meta(ge=0, le=6), doc("Added to the `defense` of a unit that stands in it.")]
HighGround = Annotated[bool, doc("Whether a unit on it is uphill of an enemy that is not.")]


class Location(Strict, kw_only=True):
    """A point, in the board's `length_unit`, from the player's near left corner."""

    x: Annotated[Coordinate, doc("To the player's right.")]
    y: Annotated[Coordinate, doc("Away from the player.")]


class Feature(Strict, kw_only=True):
    """A piece of terrain. What it leaves out is its kind's: see `GET /v1/terrain`."""

    id: Annotated[Id, doc("Unique among the features.")]
    kind: Annotated[TerrainKind, doc("A set of house defaults for the fields below.")]
    outline: Annotated[
        list[Location],
        Meta(min_length=3, max_length=MAX_CORNERS),
        doc("Its corners, in order. It may be concave, or overhang, but not cross itself."),
    ]
    name: Annotated[Name, doc("Shown in sentences; else its kind is.")] | UnsetType = UNSET
    move_cost: MoveCost | UnsetType = UNSET
    closed_to: ClosedTo | UnsetType = UNSET
    blocks_sight: BlocksSight | UnsetType = UNSET
    cover: Cover | UnsetType = UNSET
    high_ground: HighGround | UnsetType = UNSET


class Objective(Strict, kw_only=True):
    """A place to hold. The AI plays for each one that has points."""

    id: Annotated[Id, doc("Unique among the objectives.")]
    at: Location
    radius: Annotated[float, Meta(gt=0, le=MAX_COORDINATE), doc("In the board's `length_unit`.")]
    points: Annotated[int, Meta(ge=0, le=100_000), doc("Added to the score of its holder.")]
    name: Annotated[Name, doc("Shown in sentences; else the id is.")] | UnsetType = UNSET
    held_by: (
        Annotated[Side, doc("Who holds it. Read only on a board without positions.")] | UnsetType
    ) = UNSET


class Footing(Strict, kw_only=True):
    """The ground that one unit fights on, on the player's word. It outranks the map."""

    cover: Cover = 0
    high_ground: HighGround = False


class KindOfTerrain(Struct, kw_only=True):
    """What a feature of this kind is, unless it says otherwise."""

    id: Annotated[
        str, keyword("A feature's `kind`.", "wood", "hill", "rough", "water", "impassable")
    ]
    name: Annotated[str, doc("In the answer's language.")]
    move_cost: MoveCost
    closed_to: ClosedTo
    blocks_sight: BlocksSight
    cover: Cover
    high_ground: HighGround


class TerrainAnswer(Struct, kw_only=True):
    """The kinds of terrain."""

    note: Annotated[str, doc("Where their numbers come from.")]
    kinds: Annotated[list[KindOfTerrain], doc("Each with its defaults.")]
