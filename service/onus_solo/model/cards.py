"""The action deck as data: the built-in one, or a player's own."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from onus_solo.model.base import MAX_CARDS, CombatKind, Id, Kinds, Name, Role, Strict, doc
from onus_solo.model.traits import Bonuses

Icon = Literal["feet", "heart", "flag", "card"]
OrderEffect = Literal[
    "activate",
    "forced_march",
    "stampede",
    "heal",
    "recover_officer",
    "regroup",
    "rally",
    "move_general",
    "scouts",
    "none",
]

Note = Annotated[str, Meta(max_length=300)]


class OrderCard(Strict, kw_only=True):
    """The order half of an action card, and how many cards have it."""

    id: Annotated[Id, doc("What `state` and answers call this order.")]
    name: Annotated[Name, doc("Default: the id.")] | UnsetType = UNSET
    name_es: Annotated[Name, doc("In Spanish. Default: `name`.")] | UnsetType = UNSET
    icon: Annotated[Icon, doc("The AI chooses its cards by their icons.")]
    effect: Annotated[OrderEffect, doc("What it does. `none` is of no use to the AI.")]
    copies: Annotated[int, Meta(ge=0, le=MAX_CARDS, description="Cards with this order.")] = 1
    events: Annotated[
        list[Id],
        Meta(max_length=MAX_CARDS, description="The event on each copy; a short list repeats."),
    ] = []
    activates: (
        Annotated[
            Annotated[int, Meta(ge=1, le=150)] | Literal["leadership", "half", "all"],
            doc("For `activate`: how many units. Default: `all`."),
        ]
        | UnsetType
    ) = UNSET
    only: (
        Annotated[
            Literal["infantry", "mounted", "missiles", "falling_back"],
            doc(
                "For `activate`: which units. `missiles` have a ranged attack that is no javelin;"
                " `falling_back` have a reason to, and move backwards only."
            ),
        ]
        | UnsetType
    ) = UNSET
    heals: (
        Annotated[int, Meta(ge=0, le=100, description="For `heal`: wounds. Default: 1.")]
        | UnsetType
    ) = UNSET
    heals_engaged: (
        Annotated[int, Meta(ge=0, le=100, description="The same, when engaged. Default: 0.")]
        | UnsetType
    ) = UNSET
    morale: (
        Annotated[int, Meta(ge=-12, le=12, description="For `rally` and `stampede`: the modifier.")]
        | UnsetType
    ) = UNSET
    assumed: Annotated[
        list[Name], Meta(max_length=16, description="The fields here that are not official.")
    ] = []


class EventCard(Strict, kw_only=True):
    """The event half of an action card. It can be used when all of its conditions hold.

    `own` and `enemy` are its effect on each unit's dice. With neither, the player applies it.
    """

    id: Annotated[Id, doc("What `state` and answers call this event.")]
    name: Annotated[Name, doc("Default: the id.")] | UnsetType = UNSET
    name_es: Annotated[Name, doc("In Spanish. Default: `name`.")] | UnsetType = UNSET
    effect: Annotated[Note, doc("What the player applies to the combat.")] | UnsetType = UNSET
    effect_es: Annotated[Note, doc("In Spanish. Default: `effect`.")] | UnsetType = UNSET
    role: Annotated[Role, doc("Condition: the role of the side that plays it.")] | UnsetType = UNSET
    combat: Annotated[CombatKind, doc("Condition: the kind of combat.")] | UnsetType = UNSET
    unit_kinds: Annotated[Kinds, doc("Condition: its own unit is one of these. Empty: any.")] = []
    enemy_kinds: Annotated[Kinds, doc("Condition: the enemy is one of these. Empty: any.")] = []
    general: (
        Annotated[Literal["own", "enemy"], doc("Condition: this General is in the combat.")]
        | UnsetType
    ) = UNSET
    stand_in: Annotated[bool, doc("Made up for this project; not the publisher's card.")] = False
    own: Bonuses | UnsetType = UNSET
    enemy: Bonuses | UnsetType = UNSET


class CardSet(Strict, kw_only=True):
    """A whole action deck, of 500 cards at most."""

    orders: Annotated[
        list[OrderCard], Meta(min_length=1, max_length=MAX_CARDS, description="The order halves.")
    ]
    events: Annotated[
        list[EventCard], Meta(max_length=MAX_CARDS, description="The event halves.")
    ] = []


class Card(Struct, forbid_unknown_fields=True, kw_only=True, frozen=True):
    """One action card."""

    order: Annotated[Id, doc("Its order half.")]
    event: Annotated[Id, doc("Its event half. Default: one paired with the order.")] | UnsetType = (
        UNSET
    )
