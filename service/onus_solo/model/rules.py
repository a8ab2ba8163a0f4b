"""House settings, and every base-game number that a decision reads."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType, field

from onus_solo.model.base import MAX_LAST_TURN, Strict
from onus_solo.model.board import MAX_CARD_UD, MIN_CARD_UD
from onus_solo.model.cards import CardSet

Victory = Literal["annihilation", "general", "half_points"]
Level = Literal["easy", "booklet", "hard", "master"]
Source = Literal["published", "reported", "assumed", "house"]

CardLength = Annotated[float, Meta(ge=MIN_CARD_UD, le=MAX_CARD_UD)]
Distance = Annotated[float, Meta(ge=0, le=12)]
Tolerance = Annotated[float, Meta(ge=0.01, le=0.5)]
Arc = Annotated[float, Meta(ge=1, le=90)]
Pips = Annotated[int, Meta(ge=0, le=6)]


def _from(source: Source, description: str) -> Meta:
    """Says where a default comes from, so that none passes for official."""
    return Meta(description=f"{description} ({source})", extra={"source": source})


class Rules(Strict, kw_only=True):
    """House settings and base-game numbers. Lengths are in UD, angles in degrees."""

    logic: Annotated[
        bool, _from("house", "The AI may break a rule where following it would be absurd.")
    ] = True
    armor_comparison: Annotated[
        Literal["armor", "defense_plus_armor"], _from("house", "What Attack is compared with.")
    ] = "armor"
    victory: Annotated[
        list[Victory],
        Meta(max_length=3),
        _from("house", "What ends the battle. A side with no unit left always loses."),
    ] = field(default_factory=lambda: ["annihilation"])
    keep_hand: Annotated[
        bool,
        _from(
            "house", "The AI keeps its unplayed cards; otherwise it gets three new ones each turn."
        ),
    ] = True
    group_distance: Annotated[
        Distance, _from("house", "How near units must be to count as a group.")
    ] = 1.0
    card_width: Annotated[CardLength, _from("assumed", "A unit card's front edge.")] = 1.76
    card_depth: Annotated[CardLength, _from("assumed", "A unit card's flank.")] = 1.26
    section: Annotated[
        CardLength, _from("assumed", "The least edge that a charger shares with its target.")
    ] = 0.44
    move_arc: Annotated[
        Arc, _from("assumed", "How far a full move may slant or turn, to either side.")
    ] = 45.0
    reduced_move: Annotated[
        float, Meta(ge=0, le=1), _from("assumed", "A reduced move, as a share of `move`.")
    ] = 0.5
    contact_distance: Annotated[
        Tolerance, _from("assumed", "Enemies this near, along more edge than this, are engaged.")
    ] = 0.1
    overlap_tolerance: Annotated[
        Tolerance, _from("assumed", "Overlaps no deeper than this are ignored.")
    ] = 0.1
    distance_tolerance: Annotated[
        Tolerance, _from("assumed", "Distances that differ by no more than this are equal.")
    ] = 0.05
    shooting_arc: Annotated[
        Arc, _from("assumed", "How far to either side of its facing a unit shoots.")
    ] = 45.0
    long_range_penalty: Annotated[
        Pips, _from("assumed", "Taken from the roll to hit at long range.")
    ] = 1
    flank_penalty: Annotated[
        Pips, _from("published", "Taken from `defense` and `armor` when met in the flank.")
    ] = 1
    rear_penalty: Annotated[Pips, _from("assumed", "The same, when met in the rear.")] = 1
    leaderless_capacity: Annotated[
        int,
        Meta(ge=0, le=150),
        _from("published", "Stands for the leadership when the General is gone or fleeing."),
    ] = 3
    forced_march_bonus: Annotated[
        Distance, _from("published", "What a forced march adds to `move`.")
    ] = 1.0
    stampede_range: Annotated[
        Distance, _from("published", "How far a stampede scares animals.")
    ] = 4.0
    general_reach: Annotated[
        Distance, _from("assumed", "How far the General goes to join another unit.")
    ] = 4.0
    deployment_depth: Annotated[
        Distance, _from("assumed", "From the AI's table edge to the front of its first rank.")
    ] = 3.0
    cards: CardSet | UnsetType = UNSET
    shooting_dice: Annotated[
        int, Meta(ge=1, le=12), _from("reported", "How many dice a shot rolls.")
    ] = 4
    general_morale: Annotated[
        Pips, _from("reported", "Added to the `morale` of the General's unit.")
    ] = 1
    flank_morale: Annotated[
        Pips, _from("published", "Taken from `morale` when met in the flank or rear.")
    ] = 1
    phalanx_bonus: Annotated[
        Pips, _from("assumed", "What Phalanx adds to the roll to hit cavalry in melee.")
    ] = 1
    shield_wall_armor: Annotated[Pips, _from("assumed", "What Shield Wall adds to `armor`.")] = 1
    onrush_move: Annotated[
        float,
        Meta(ge=0, le=1),
        _from("reported", "The share of `move` that Onrush gives after a kill in melee."),
    ] = 0.5
    group: Annotated[
        Literal["near", "chained"],
        _from("house", "A group is the units near a charge, or all that are chained to those."),
    ] = "near"
    high_ground_bonus: Annotated[
        Pips, _from("house", "Added to `defense` in melee against an enemy on lower ground.")
    ] = 1
    turn_limit: Annotated[
        int,
        Meta(ge=0, le=MAX_LAST_TURN),
        _from("house", "After so many turns each, the higher score wins. 0 is no limit."),
    ] = 0
    level: Annotated[
        Level, _from("house", "How well the AI plays. `hard` and `master` need positions.")
    ] = "booklet"
    points_share: Annotated[
        float,
        Meta(ge=0.5, le=2),
        _from("house", "The points of an army drawn for the AI, as a share of the player's."),
    ] = 1.0
