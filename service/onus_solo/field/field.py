"""Both armies on the table: who is there, who is near, and who is engaged."""

import math
from typing import Final

from onus_solo.field.numbers import EPSILON, Numbers
from onus_solo.field.units import EDGES, Contact, Unit, in_ud
from onus_solo.geometry.box import FRONT, Box
from onus_solo.geometry.gaps import distance_to_segment, edge_within, gap, separation, side_touched
from onus_solo.model.board import Board
from onus_solo.model.rules import Rules

STRIP_WIDTH: Final = 4.0
# Effort is counted, not timed, so that it is the same in every process. A card that the broad phase
# looks at costs 1. A close fight of 150 a side needs under half of the limit; a heap of cards
# would need a hundred times as much.
EFFORT_LIMIT: Final = 5_000_000
EXACT_TEST: Final = 4
QUERY: Final = 6  # what a search costs to set up, in exact tests
SHORTLIST: Final = 3


class Lane:
    """A sight line that a shooter has been promised, and that later moves keep clear."""

    def __init__(self, target: Unit, x: float, y: float, dx: float, dy: float) -> None:
        self.target = target
        self.x = x
        self.y = y
        self.dx = dx
        self.dy = dy


class Field:
    def __init__(self, board: Board, rules: Rules) -> None:
        self.numbers = Numbers(rules)
        self.width: float = in_ud(board.width_ud, 1.0)
        self.depth: float = in_ud(board.depth_ud, 1.0)
        self.leadership: int = board.ai_leadership
        self.has_positions: bool = board.has_positions
        per_ud = board.per_ud
        self.by_id = {card.id: Unit(card, per_ud, rules) for card in board.units if card.on_table}
        # Sorted, so that the order of the request never matters.
        units = [self.by_id[name] for name in sorted(self.by_id)]
        self.ai = [unit for unit in units if unit.is_ai]
        self.player = [unit for unit in units if not unit.is_ai]
        self.general: Unit | None = _general(self.ai)
        self.enemy_general: Unit | None = _general(self.player)
        self.lanes: list[Lane] = []
        self.moves_made = 0
        self.effort = 0
        self._radius = 0.0
        self._strips: list[list[Unit]] = [[] for _ in range(int(self.width / STRIP_WIDTH) + 1)]
        for unit in units:
            self._radius = max(self._radius, unit.box.radius)
            self._strips[self._strip(unit.box.x)].append(unit)
        if self.has_positions:
            for unit in self.ai:
                self._engage(unit)
        for unit in units:
            self._add_declared_contacts(unit)

    @property
    def is_overworked(self) -> bool:
        """From here on searches are cut short. Every order is still checked in full."""
        return self.effort > EFFORT_LIMIT

    def worth_trying(self, unit: Unit, enemies: list[Unit]) -> list[Unit]:
        if len(enemies) <= SHORTLIST or not self.is_overworked:
            return enemies
        return by_distance(unit.box, enemies)[:SHORTLIST]

    def enemies_of(self, unit: Unit) -> list[Unit]:
        return self.player if unit.is_ai else self.ai

    def along(self, x: float, y: float, dx: float, dy: float, margin: float) -> list[Unit]:
        """The broad phase: every unit that may lie within `margin` of a segment."""
        found: list[Unit] = []
        spread = margin + self._radius
        low, high = y + min(dy, 0.0) - spread, y + max(dy, 0.0) + spread
        first, last = self._strip(x + min(dx, 0.0) - spread), self._strip(x + max(dx, 0.0) + spread)
        for index in range(first, last + 1):
            strip = self._strips[index]
            self.effort += len(strip)
            for unit in strip:
                box = unit.box
                if box.y < low or box.y > high:
                    continue
                if distance_to_segment(box.x - x, box.y - y, dx, dy) <= margin + box.radius:
                    found.append(unit)
        self.effort += EXACT_TEST * (len(found) + QUERY)
        return found

    def near(self, box: Box, distance: float) -> list[Unit]:
        """Every unit that may lie within `distance` of a box."""
        return self.along(box.x, box.y, 0.0, 0.0, box.radius + distance)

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
            for other in self.near(box, self.numbers.contact)
            if other.is_ai != unit.is_ai and self.are_in_contact(box, other.box)
        ]

    def place(self, unit: Unit, box: Box) -> None:
        """Moves a unit: it leaves its melees, and is engaged with whatever it now touches."""
        self._strips[self._strip(unit.box.x)].remove(unit)
        self._strips[self._strip(box.x)].append(unit)
        unit.box = box
        unit.has_moved = True
        self.moves_made += 1
        for contact in unit.contacts:
            contact.enemy.contacts = [c for c in contact.enemy.contacts if c.enemy is not unit]
        unit.contacts = []
        self._engage(unit)

    def turn_round(self, unit: Unit, box: Box) -> None:
        """The card covers the same ground, so it stays in its melees, by the opposite sides."""
        unit.box = box
        for contact in unit.contacts:
            contact.own_side = (contact.own_side + 2) % 4
            theirs = contact.enemy.contact_with(unit)
            if theirs is not None:
                theirs.side = contact.own_side

    def _engage(self, unit: Unit) -> None:
        for enemy in self.enemies_touching(unit, unit.box):
            _join(unit, enemy, side_touched(enemy.box, unit.box), side_touched(unit.box, enemy.box))

    def _add_declared_contacts(self, unit: Unit) -> None:
        for engagement in unit.card.engaged_with:
            enemy = self.by_id.get(engagement.unit)
            if enemy is None:
                continue
            side = EDGES[engagement.side]
            mine, theirs = unit.contact_with(enemy), enemy.contact_with(unit)
            if mine is None or theirs is None:
                _join(unit, enemy, side, FRONT)
            else:
                mine.side = theirs.own_side = side

    def _strip(self, x: float) -> int:
        return min(max(int(x / STRIP_WIDTH), 0), len(self._strips) - 1)


def by_distance(box: Box, units: list[Unit]) -> list[Unit]:
    """Nearest centre first: the order in which a search ends soonest."""
    if len(units) < 2:
        return units
    ranked = sorted([(box.distance_to(unit.box), at) for at, unit in enumerate(units)])
    return [units[at] for _, at in ranked]


def _general(army: list[Unit]) -> Unit | None:
    for unit in army:
        if unit.has_general:
            return unit
    return None


def _join(unit: Unit, enemy: Unit, side: int, own_side: int) -> None:
    unit.contacts.append(Contact(enemy, side, own_side))
    enemy.contacts.append(Contact(unit, own_side, side))
