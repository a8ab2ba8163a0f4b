"""The referee's own arithmetic: Attack against Armor, and what a strike needs of its dice."""

from collections.abc import Sequence
from math import ceil, inf
from typing import Final, NamedTuple

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.ruler import Face
from onus_solo.catalog.cards import catalog_for
from onus_solo.catalog.traits import traits_of
from onus_solo.model.board import Edge, MeleeValues, Ranged
from onus_solo.model.decisions import EventPick
from onus_solo.model.traits import Bonuses, Trait

SECTIONS: Final[dict[Edge, int]] = {"front": 4, "flank": 2, "rear": 4}


class Needs(NamedTuple):
    """Of one strike."""

    dice: int
    hit_on: int
    wound_on: int


class Clash:
    """A melee or a shot that the AI's `unit` makes, with its traits, event and ground."""

    def __init__(
        self, layout: Layout, unit: Piece, enemy: Piece, kind: str, event: EventPick | None = None
    ) -> None:
        self.layout, self.rules = layout, layout.rules
        self.unit, self.enemy = unit, enemy
        self.traits = {
            piece: [
                trait
                for trait in traits_of(piece.unit, self.rules)
                if (trait.role or role) == role
                and (trait.combat or kind) == kind
                and other.unit.kind in (trait.enemy_kinds or [other.unit.kind])
            ]
            for piece, other, role in ((unit, enemy, "attacker"), (enemy, unit, "defender"))
        }
        self.bonuses: dict[Piece, list[Bonuses]] = {p: [*each] for p, each in self.traits.items()}
        if event and event.played and (card := catalog_for(self.rules).events.get(event.played)):
            for piece, bonuses in ((unit, card.own), (enemy, card.enemy)):
                if bonuses is not UNSET:
                    self.bonuses[piece].append(bonuses)

    def other_than(self, piece: Piece) -> Piece:
        return self.enemy if piece is self.unit else self.unit

    def margin(self, edge: Edge) -> int:
        """Attack less Armor, with the enemy met on that side."""
        printed, theirs = self.enemy.unit, self.bonuses[self.enemy]
        lost = self._penalty(self.unit, edge)
        armor = printed.armor + sum(each.armor for each in theirs) - lost
        if self.rules.armor_comparison == "defense_plus_armor":
            armor += printed.defense + sum(each.defense for each in theirs) - lost
        gained = sum(each.hit + each.wound for each in self.bonuses[self.unit])
        return self.unit.attack + gained - armor

    def when_enemy_strikes(self, after_full_charge: bool) -> str:
        def is_first(traits: Sequence[Trait]) -> bool:
            return any(trait.strikes_first for trait in traits)

        if not (after_full_charge and is_first(self.traits[self.enemy])):
            return "after"
        together = is_first(self.traits[self.unit]) and not self.unit.is_fleeing
        return "at_once" if together else "before"

    def shots(self, ranged: Ranged, is_long: bool) -> set[Needs]:
        """Each that the ruler allows."""
        aim = -self.rules.long_range_penalty if is_long else 0
        return {
            self._needs(self.unit, ranged, self.rules.shooting_dice, aim - cover, 0)
            for cover in self.layout.ground.defenses(self.enemy.rect, None)
        }

    def edges_met(self, striker: Piece) -> set[Edge]:
        """Any, where the player has declared the contact: their word outranks the ruler."""
        target = self.other_than(striker)
        if self.layout.is_declared(striker, target):
            return set(SECTIONS)
        return {face.edge for face in ruler.faces_touched(striker.rect, target.rect, DOUBT)}

    def blows(self, striker: Piece, edges: set[Edge]) -> set[Needs]:
        """Each that the ruler allows, on one of the target's sides."""
        target = self.other_than(striker)
        counts = set(range(1, SECTIONS["front"] + 1))
        if not self.layout.is_declared(striker, target):
            own = ruler.faces_touched(target.rect, striker.rect, DOUBT)
            counts = {count for face in own for count in self._sections(face, target)}
        return {
            self._needs(striker, striker.unit.melee, count, -ground, self._penalty(striker, edge))
            for count in counts
            for edge in edges
            for ground in self.layout.ground.defenses(target.rect, striker.rect)
        }

    def _sections(self, face: Face, enemy: Piece) -> range:
        """How many sections of a side may be said to touch the enemy, even in part."""
        section = 2 * face.half / SECTIONS[face.edge]
        sliver = min(self.rules.distance_tolerance, section / 2)

        def count(doubt: float, sunk: float) -> int:
            shared = ruler.edge_shared(enemy.rect, face, self.rules.contact_distance + doubt, sunk)
            return max(ceil((shared + doubt - sliver) / section), 1)

        # Where cards overlap, a corner that lies behind the edge may be counted or not.
        return range(count(-DOUBT, 0.0), count(DOUBT, inf) + 1)

    def _penalty(self, striker: Piece, edge: Edge) -> int:
        if any(trait.no_flanks for trait in self.traits[self.other_than(striker)]):
            return 0
        if edge == "rear":
            return self.rules.rear_penalty
        is_flank = edge == "flank" or any(each.flanks for each in self.bonuses[striker])
        return self.rules.flank_penalty if is_flank else 0

    def _needs(
        self, striker: Piece, weapon: MeleeValues | Ranged, dice: int, aim: int, penalty: int
    ) -> Needs:
        target = self.other_than(striker)
        own, theirs = self.bonuses[striker], self.bonuses[target]
        defense = target.unit.defense + sum(each.defense for each in theirs) - penalty
        armor = target.unit.armor + sum(each.armor for each in theirs) - penalty
        return Needs(
            max(dice + sum(each.sections for each in own), 1),
            _least_face(weapon.hit + aim + sum(each.hit for each in own), defense),
            _least_face(weapon.wound + sum(each.wound for each in own), armor),
        )


def _least_face(bonus: int, number: int) -> int:
    return next(face for face in range(2, 7) if face == 6 or face + bonus >= number)
