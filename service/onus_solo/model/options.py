"""What one unit may do under the base game."""

from typing import Annotated

from msgspec import Struct

from onus_solo.model.base import doc
from onus_solo.model.board import Place
from onus_solo.model.decisions import Distance, Movement, Point, RangeName, RuleId, SideMet, Text

Enemy = Annotated[str, doc("The id of a unit of the other side.")]


class ContactWith(Struct, kw_only=True):
    """An enemy that the unit is engaged with."""

    unit: Enemy
    side: SideMet


class ChargeOption(Struct, kw_only=True):
    """A legal charge, to the spot that shares the most edge."""

    target: Enemy
    side: SideMet
    to: Place
    distance_ud: Distance
    movement: Movement
    rule: RuleId
    text: Text


class ShotOption(Struct, kw_only=True):
    """A legal shot from where the unit stands."""

    target: Enemy
    range: RangeName
    rule: RuleId
    text: Text


class MoveOption(Struct, kw_only=True):
    """A legal move towards an enemy, or a turn to face it. It is one among many."""

    target: Enemy
    to: Place
    distance_ud: Distance
    movement: Movement
    rule: RuleId
    text: Text


class Area(Struct, kw_only=True):
    """Where one kind of move can take the card's centre, if it does not turn."""

    movement: Movement
    outline: Annotated[list[Point], doc("A polygon, to draw. `/move` has the last word.")]
