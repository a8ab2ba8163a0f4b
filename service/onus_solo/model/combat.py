"""Combat in an answer: what each strike needs, its odds, and what the dice gave."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from onus_solo.model.base import doc, keyword
from onus_solo.model.board import Place
from onus_solo.model.decisions import (
    DiceToHit,
    EventPick,
    HitOn,
    OwnUnit,
    RangeName,
    RuleId,
    SideMet,
    Target,
    Text,
    WoundOn,
)

AnyUnit = Annotated[str, doc("The id of a unit of either side.")]
StatusAfter = Annotated[
    str, keyword("The unit's status afterwards.", "steady", "broken", "fleeing")
]


class CombatModifier(Struct, kw_only=True):
    """One thing that changes a strike or a morale test. The numbers beside it have it in."""

    name: Annotated[str, doc("Where it comes from, in the answer's language.")]
    unit: Annotated[str, doc("The unit whose value it changes.")]
    changes: Annotated[
        str,
        keyword(
            "Which value: a field of `Trait`.",
            *("hit", "wound", "defense", "armor", "morale", "sections", "ignores_wounds"),
            *("rerolls_ones", "fells_officer", "flanks", "no_flanks", "strikes_first"),
        ),
    ]
    value: Annotated[int, doc("Added to that value; 1 for one that is true or false.")]
    rule: RuleId
    text: Text


Modifiers = Annotated[list[CombatModifier], doc("Each one that counts.")]


class Strike(Struct, kw_only=True):
    """One unit's blow or shot. Each die that hits is rolled again to wound."""

    unit: AnyUnit
    target: AnyUnit
    dice: DiceToHit
    hit_on: HitOn
    wound_on: WoundOn
    side: SideMet | UnsetType = UNSET
    range: RangeName | UnsetType = UNSET
    modifiers: Modifiers
    rule: RuleId
    text: Text


class StrikeOdds(Strike, kw_only=True):
    """A strike, and what it may do."""

    chances: Annotated[
        list[float],
        doc("If it is made, the exact chance of 0 wounds, of 1, and up to `dice`."),
    ]
    chance_made: Annotated[float, doc("Under 1 where the unit may first be destroyed or routed.")]
    chance_to_destroy: Annotated[float, doc("That it takes the target's last life, if it is made.")]


class MoraleTest(Struct, kw_only=True):
    """Two dice, which pass if they add up to no more than `at_most`."""

    unit: AnyUnit
    at_most: Annotated[int, doc("The unit's `morale`, with the modifiers.")]
    rolls: Annotated[list[int], doc("The two faces.")]
    passed: Annotated[bool, doc("Whether the dice were low enough.")]
    status: StatusAfter
    modifiers: Modifiers
    rule: RuleId
    text: Text


class RolledStrike(Strike, kw_only=True):
    """A strike, and what the dice gave."""

    hit_rolls: Annotated[list[int], doc("A face for each of `dice`.")]
    rerolls: Annotated[list[int], doc("A face for each 1, where the unit rolls those again.")]
    wound_rolls: Annotated[list[int], doc("A face for each hit.")]
    wounds: Annotated[int, doc("Those that it dealt, even past the target's last life.")]
    destroyed: Annotated[bool, doc("Whether the target has no life left.")]
    morale: MoraleTest | UnsetType = UNSET


class Run(Struct, kw_only=True):
    """A move that takes no order: a flight, or the move that follows a kill."""

    unit: AnyUnit
    to: Place | UnsetType = UNSET
    distance_ud: Annotated[float, doc("How far it went; with no `to`, how far it goes or may go.")]
    gone: Annotated[bool, doc("Whether it has left the table.")] = False
    rule: RuleId
    text: Text


RolledStrikes = Annotated[list[RolledStrike], doc("Those that were made, in order.")]


class RolledFight(Struct, kw_only=True):
    """One of a turn's shots or melees, rolled."""

    unit: OwnUnit
    target: Target
    kind: Annotated[str, keyword("The kind of combat.", "shooting", "melee")]
    event: EventPick | UnsetType = UNSET
    strikes: RolledStrikes
    follow_up: Run | UnsetType = UNSET
