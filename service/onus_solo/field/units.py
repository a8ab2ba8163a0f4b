"""A unit as the rules see it: in UD, and changing as the turn is played."""

from typing import Final

from msgspec import UNSET

from onus_solo.field.numbers import rounded
from onus_solo.geometry.box import FRONT, REAR, RIGHT, Box, box_at
from onus_solo.model import board as wire
from onus_solo.model.rules import Rules

LOW_LIFE: Final = 3
EDGES: Final[dict[wire.Edge, int]] = {"front": FRONT, "flank": RIGHT, "rear": REAR}
# Finer than any ruler, and coarse enough that UD, cm and inches become the same floats.
INPUT_STEPS: Final = 1e6


class Missile:
    def __init__(self, ranged: wire.Ranged) -> None:
        self.hit: int = ranged.hit
        self.wound: int = ranged.wound
        self.short: float = ranged.short
        self.long: float = ranged.long
        self.javelin: bool = ranged.javelin


class Contact:
    def __init__(self, enemy: "Unit", side: int, own_side: int) -> None:
        self.enemy = enemy
        self.side = side
        self.own_side = own_side


class Unit:
    def __init__(self, card: wire.Unit, per_ud: float, rules: Rules) -> None:
        self.card = card
        self.id: str = card.id
        self.is_ai: bool = card.side == "ai"
        self.is_mounted: bool = card.kind != "infantry"
        self.hit: int = card.melee.hit
        self.wound: int = card.melee.wound
        self.attack: int = self.hit + self.wound
        self.defense: int = card.defense
        self.armor: int = card.armor
        self.life: int = card.life
        self.move: float = card.move
        self.missile: Missile | None = None if card.ranged is UNSET else Missile(card.ranged)
        self.is_skirmisher: bool = card.skirmisher
        self.is_shooter: bool = self.missile is not None and (
            self.is_skirmisher or not self.missile.javelin
        )
        self.wounds: int = card.wounds
        self.is_unbroken: bool = card.status == "steady"
        self.is_fleeing: bool = card.status == "fleeing"
        self.no_officer: bool = card.no_officer
        self.has_general: bool = card.general
        self.box: Box = _box(card, per_ud, rules)
        self.start = self.box
        self.last_menaced: Unit | None = None
        self.has_moved = False
        self.contacts: list[Contact] = []

    @property
    def is_engaged(self) -> bool:
        return len(self.contacts) > 0

    @property
    def life_left(self) -> int:
        return self.life - self.wounds

    @property
    def is_low_on_life(self) -> bool:
        return self.life_left <= LOW_LIFE

    @property
    def is_worn(self) -> bool:
        return self.is_low_on_life and self.wounds > 0

    def is_weaker_than(self, other: "Unit") -> bool:
        return self.attack < other.attack

    def side_facing(self, other: "Unit") -> int:
        """The side of this unit that the other would meet: the one that it is furthest beyond."""
        return self.box.side_towards(other.box.x, other.box.y)

    def contact_with(self, enemy: "Unit") -> Contact | None:
        for contact in self.contacts:
            if contact.enemy is enemy:
                return contact
        return None


def in_ud(length: float, per_ud: float) -> float:
    return rounded(length / per_ud, INPUT_STEPS)


def position(box: Box, per_ud: float) -> wire.Place:
    x, y = rounded(box.x * per_ud, INPUT_STEPS), rounded(box.y * per_ud, INPUT_STEPS)
    return wire.Place(x=x, y=y, facing=box.facing)


def edge_name(side: int) -> wire.Edge:
    return "front" if side == FRONT else "rear" if side == REAR else "flank"


def _box(card: wire.Unit, per_ud: float, rules: Rules) -> Box:
    size, at = card.size, card.at
    width = rules.card_width if size is UNSET else in_ud(size.width, per_ud)
    depth = rules.card_depth if size is UNSET else in_ud(size.depth, per_ud)
    if at is UNSET:
        return box_at(0.0, 0.0, 0.0, width, depth)
    facing = rounded(at.facing % 360.0, INPUT_STEPS) % 360.0
    return box_at(in_ud(at.x, per_ud), in_ud(at.y, per_ud), facing, width, depth)
