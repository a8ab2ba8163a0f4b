"""What a board shows only to a client with geometry and rules of its own."""

from typing import Annotated

from msgspec import UNSET, Struct, UnsetType

from onus_solo.model.base import doc, keyword
from onus_solo.model.decisions import OwnUnit, Target

_EDGES = ("front", "flank", "rear")


class EngagedPair(Struct, kw_only=True):
    """Two units in melee. `unit` and `enemy` are those of a `combat`."""

    unit: OwnUnit
    enemy: Target
    side: Annotated[str, keyword("The enemy's side that is met.", *_EDGES)]
    own_side: Annotated[str, keyword("The unit's side that is met.", *_EDGES)]


class Held(Struct, kw_only=True):
    """An objective that one side holds."""

    objective: Annotated[str, doc("Its id.")]
    by: Annotated[str, keyword("Who holds it.", "ai", "player")]


class Score(Struct, kw_only=True):
    """The points of the enemy units that each side has removed, and of the objectives it holds."""

    ai: Annotated[int, doc("Won by the AI.")]
    player: Annotated[int, doc("Won by the player.")]
    held: Annotated[list[Held], doc("On a board with objectives.")] | UnsetType = UNSET


Engaged = Annotated[list[EngagedPair], doc("Beside a `board`: every melee on it.")] | UnsetType
Destroyed = (
    Annotated[list[str], doc("Beside a `board`: the units that have no life left, or are `gone`.")]
    | UnsetType
)
