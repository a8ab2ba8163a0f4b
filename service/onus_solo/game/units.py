"""A unit as the rules see it: in UD, and changing as the game is played."""

from typing import Any, Final

from msgspec import UNSET

from onus_solo.game.features import IN_THE_OPEN, Footing
from onus_solo.geometry.box import FRONT, REAR, RIGHT, Box
from onus_solo.model import board as wire
from onus_solo.model.traits import Trait

EDGES: Final[dict[wire.Edge, int]] = {"front": FRONT, "flank": RIGHT, "rear": REAR}


class Missile:
    def __init__(self, ranged: wire.Ranged) -> None:
        self.hit: int = ranged.hit
        self.wound: int = ranged.wound
        self.short: float = ranged.short
        self.long: float = ranged.long
        self.javelin: bool = ranged.javelin


class Contact:
    """`side` is the enemy's side that is met."""

    def __init__(self, enemy: "Unit", side: int, own_side: int) -> None:
        self.enemy = enemy
        self.side = side
        self.own_side = own_side


class Printed:
    """What no battle changes. A wire field is slow to read, so a copy reads these instead."""

    def __init__(self, card: wire.Unit, traits: list[Trait]) -> None:
        self.card = card
        self.traits = traits
        self.gains: dict[tuple[str, str, str], Any] = {}  # those that `gains_of` has added up
        self.id: str = card.id
        self.is_ai: bool = card.side == "ai"
        self.kind: str = card.kind
        self.is_mounted: bool = self.kind != "infantry"
        self.hit: int = card.melee.hit
        self.wound: int = card.melee.wound
        self.defense: int = card.defense
        self.armor: int = card.armor
        self.life: int = card.life
        self.move: float = card.move
        self.missile: Missile | None = None if card.ranged is UNSET else Missile(card.ranged)
        self.is_skirmisher: bool = card.skirmisher


class Unit:
    """`card` is the unit as it was sent, and `start` where it then stood. As made, it is fresh."""

    def __init__(self, printed: Printed, box: Box) -> None:
        self.printed = printed
        self.card, self.traits, self.id = printed.card, printed.traits, printed.id
        self.is_ai, self.kind, self.is_mounted = printed.is_ai, printed.kind, printed.is_mounted
        self.hit, self.wound = printed.hit, printed.wound
        self.attack: int = printed.hit + printed.wound
        self.defense, self.armor, self.life = printed.defense, printed.armor, printed.life
        self.move, self.missile = printed.move, printed.missile
        self.is_skirmisher = printed.is_skirmisher
        self.wounds = 0
        self.is_unbroken = True
        self.is_fleeing = self.is_gone = self.no_officer = self.has_general = False
        self.charged = ""
        self.start = box
        self.box = box
        self.footing: Footing = IN_THE_OPEN
        self.has_moved = False
        self.contacts: list[Contact] = []

    def copy(self) -> "Unit":
        """Less its contacts, which lead to other units."""
        twin = Unit(self.printed, self.start)
        twin.wounds, twin.no_officer = self.wounds, self.no_officer
        twin.is_unbroken, twin.is_fleeing = self.is_unbroken, self.is_fleeing
        twin.has_general, twin.charged = self.has_general, self.charged
        twin.box, twin.footing, twin.has_moved = self.box, self.footing, self.has_moved
        return twin

    @property
    def is_engaged(self) -> bool:
        return len(self.contacts) > 0

    @property
    def life_left(self) -> int:
        return self.life - self.wounds

    @property
    def status(self) -> wire.Status:
        if self.is_gone:
            return "gone"
        return "steady" if self.is_unbroken else "fleeing" if self.is_fleeing else "broken"

    def side_facing(self, other: "Unit") -> int:
        """The side of this unit that the other would meet: the one that it is furthest beyond."""
        return self.box.side_towards(other.box.x, other.box.y)

    def contact_with(self, enemy: "Unit") -> Contact | None:
        for contact in self.contacts:
            if contact.enemy is enemy:
                return contact
        return None


def edge_name(side: int) -> wire.Edge:
    return "front" if side == FRONT else "rear" if side == REAR else "flank"
