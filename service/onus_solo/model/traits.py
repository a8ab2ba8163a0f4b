"""What changes a unit's dice: its traits, an event, or the player's word."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from onus_solo.model.base import MAX_NAME, CombatKind, Kinds, Role, Strict, doc

MAX_TRAITS = 8

Preset = Literal["phalanx", "shield_wall", "square", "onrush"]
Shift = Annotated[int, Meta(ge=-12, le=12)]


class Bonuses(Strict, kw_only=True, omit_defaults=True):
    """What one unit gains in a combat. A penalty is a bonus below zero."""

    hit: Annotated[Shift, doc("Added to its rolls to hit.")] = 0
    wound: Annotated[Shift, doc("Added to its rolls to wound.")] = 0
    defense: Annotated[Shift, doc("Added to its `defense`.")] = 0
    armor: Annotated[Shift, doc("Added to its `armor`.")] = 0
    morale: Annotated[Shift, doc("Added to its `morale`.")] = 0
    sections: Annotated[Shift, doc("Added to the dice that it rolls to hit.")] = 0
    ignores_wounds: Annotated[
        int, Meta(ge=0, le=12), doc("So many of the wounds that it takes.")
    ] = 0
    rerolls_ones: Annotated[bool, doc("It rolls its 1s to hit once more.")] = False
    fells_officer: Annotated[bool, doc("An enemy that it wounds loses its officer.")] = False
    flanks: Annotated[bool, doc("An enemy's front that it meets counts as a flank.")] = False


class Trait(Bonuses, kw_only=True, omit_defaults=True):
    """A trait of your own. It counts in a combat where all of its conditions hold."""

    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME), doc("Shown beside its effects.")]
    strikes_first: Annotated[bool, doc("In the first melee after a charge.")] = False
    no_flanks: Annotated[bool, doc("It has no penalty when met in the flank or rear.")] = False
    follow_up: Annotated[
        float, Meta(ge=0, le=1), doc("The share of its `move` that it gets after a kill in melee.")
    ] = 0.0
    role: Annotated[Role, doc("Condition: the unit's role.")] | UnsetType = UNSET
    combat: Annotated[CombatKind, doc("Condition: the kind of combat.")] | UnsetType = UNSET
    enemy_kinds: Annotated[Kinds, doc("Condition: the enemy is one of these. Empty: any.")] = []


Traits = Annotated[
    list[Preset | Trait],
    Meta(max_length=MAX_TRAITS),
    doc("Presets by id, or your own. The presets' numbers are assumed, and are in `rules`."),
]
