"""Both armies on the table: who is there, who is engaged, and who is lost."""

import math

from onus_solo.game.features import Feature
from onus_solo.game.nearby import Nearby
from onus_solo.game.numbers import EPSILON, Numbers
from onus_solo.game.places import Objective
from onus_solo.game.terrain import Terrain
from onus_solo.game.units import Contact, Unit
from onus_solo.geometry.box import FRONT, Box
from onus_solo.geometry.gaps import edge_within, gap, separation, side_touched
from onus_solo.model import board as wire


class Position:
    """`units` come sorted by id, so that the order of a request never matters."""

    def __init__(
        self,
        board: wire.Board,
        numbers: Numbers,
        width: float,
        depth: float,
        units: list[Unit],
        features: list[Feature],
    ) -> None:
        self.board = board  # as it was sent
        self.numbers = numbers
        self.width = width
        self.depth = depth
        self.has_positions = False
        self.by_id = {unit.id: unit for unit in units}
        self.ai = [unit for unit in units if unit.is_ai]
        self.player = [unit for unit in units if not unit.is_ai]
        self.ai_general: Unit | None = _general(self.ai)
        self.player_general: Unit | None = _general(self.player)
        self.lost: list[Unit] = []
        self.to_come: list[Unit] = []  # those that arrive on a later turn
        self.nearby = Nearby(width, units)
        self.terrain = Terrain(features, self.nearby)
        self.objectives: list[Objective] = []
        self.turn = 0  # that is being played, where the caller knows it
        self.moves_made = 0

    def copy(self) -> "Position":
        """One to play on: nothing that is done to either changes the other."""
        units = [unit.copy() for unit in self.by_id.values()]
        twin = Position(
            self.board, self.numbers, self.width, self.depth, units, self.terrain.features
        )
        twin.has_positions, twin.lost = self.has_positions, list(self.lost)
        twin.to_come, twin.objectives, twin.turn = self.to_come, self.objectives, self.turn
        for unit in self.by_id.values():
            if unit.contacts:
                twin.by_id[unit.id].contacts = [
                    Contact(twin.by_id[contact.enemy.id], contact.side, contact.own_side)
                    for contact in unit.contacts
                ]
        return twin

    def enemies_of(self, unit: Unit) -> list[Unit]:
        return self.player if unit.is_ai else self.ai

    def distance_to_enemy(self, unit: Unit) -> float:
        box, enemies = unit.box, self.enemies_of(unit)
        nearest = math.inf
        for enemy in enemies:  # no gap is wider than the centres are apart
            nearest = min(nearest, box.distance_to(enemy.box))
        for enemy in enemies:
            if box.distance_to(enemy.box) - box.radius - enemy.box.radius < nearest:
                nearest = min(nearest, gap(box, enemy.box))
        return nearest

    def are_in_contact(self, a: Box, b: Box) -> bool:
        contact = self.numbers.contact
        apart = separation(a, b)
        if apart > contact:
            return False
        if apart < -self.numbers.overlap - EPSILON:
            return True
        return edge_within(a, b, contact) > contact or edge_within(b, a, contact) > contact

    def enemies_touching(self, unit: Unit, box: Box) -> list[Unit]:
        return [
            other
            for other in self.nearby.around(box, self.numbers.contact)
            if other.is_ai != unit.is_ai and self.are_in_contact(box, other.box)
        ]

    def place(self, unit: Unit, box: Box) -> None:
        """Puts a unit down, unchecked. It leaves its melees, and joins those that it touches."""
        self._lift(unit)
        unit.box, unit.footing = box, self.terrain.footing(box)
        unit.has_moved = True
        self.nearby.add(unit)
        self.engage(unit)

    def remove(self, unit: Unit) -> None:
        """Takes off the table a unit that is destroyed, or gone."""
        self._lift(unit)
        del self.by_id[unit.id]
        self.ai = [other for other in self.ai if other is not unit]
        self.player = [other for other in self.player if other is not unit]
        self.ai_general, self.player_general = _general(self.ai), _general(self.player)
        self.lost.append(unit)

    def forget_charges(self) -> None:
        """A new turn has begun, so each of them has had its first melee."""
        for unit in self.by_id.values():
            unit.charged = ""

    def turn_round(self, unit: Unit, box: Box) -> None:
        """The card covers the same ground, so it stays in its melees, by the opposite sides."""
        unit.box = box
        for contact in unit.contacts:
            contact.own_side = (contact.own_side + 2) % 4
            theirs = contact.enemy.contact_with(unit)
            if theirs is not None:
                theirs.side = contact.own_side

    def move_general(self, unit: Unit) -> None:
        for friend in self.ai if unit.is_ai else self.player:
            friend.has_general = friend is unit
        self.ai_general, self.player_general = _general(self.ai), _general(self.player)

    def engage(self, unit: Unit) -> None:
        for enemy in self.enemies_touching(unit, unit.box):
            _join(unit, enemy, side_touched(enemy.box, unit.box), side_touched(unit.box, enemy.box))

    def declare_contact(self, unit: Unit, enemy: Unit, side: int) -> None:
        """The player's word on a melee, which outranks what the positions show."""
        mine, theirs = unit.contact_with(enemy), enemy.contact_with(unit)
        if mine is None or theirs is None:
            _join(unit, enemy, side, FRONT)
        else:
            mine.side = theirs.own_side = side

    def _lift(self, unit: Unit) -> None:
        self.nearby.remove(unit)
        self.moves_made += 1
        for contact in unit.contacts:
            contact.enemy.contacts = [c for c in contact.enemy.contacts if c.enemy is not unit]
        unit.contacts, unit.charged = [], ""


def _general(army: list[Unit]) -> Unit | None:
    for unit in army:
        if unit.has_general:
            return unit
    return None


def _join(unit: Unit, enemy: Unit, side: int, own_side: int) -> None:
    unit.contacts.append(Contact(enemy, side, own_side))
    enemy.contacts.append(Contact(unit, own_side, side))
