"""Whom each stance goes for, and in what order. Planning the move is another matter."""

from onus_solo.field.field import Field
from onus_solo.field.menace import menaces
from onus_solo.field.odds import melee_odds
from onus_solo.field.units import Unit
from onus_solo.geometry.box import FRONT, Box
from onus_solo.geometry.gaps import gap
from onus_solo.geometry.sweeps import NEVER, entry
from onus_solo.solo import facts
from onus_solo.solo.decisions import Reason, StanceRoll
from onus_solo.solo.game import Game


def envelops(unit: Unit, enemy: Unit, side: int) -> bool:
    """move.envelop: a charge on a weaker unit's flank or rear."""
    return side != FRONT and enemy.is_weaker_than(unit)


class Stance:
    """Its targets are ranked by `rank`, lowest first, and then by `distance`."""

    def __init__(self, field: Field, roll: StanceRoll) -> None:
        self.field = field
        self.name = roll.name
        self.reason = Reason(roll.rule, roll.displaced)
        self.advances = True
        self.keeps_place = False
        self.names_targets = False  # it goes for certain enemies, wherever they are

    def targets(self, unit: Unit) -> list[Unit]:
        return self.field.player

    def rank(self, unit: Unit, enemy: Unit, side: int) -> tuple[int, ...]:
        return ()

    def distance(self, unit: Unit, enemy: Unit) -> float:
        return gap(unit.box, enemy.box)

    def shoots_first(self, unit: Unit) -> list[Unit]:
        """The stance's own targets, best first, which come before the shooting priorities."""
        return []


class GoingBackwards(Stance):
    def __init__(self, field: Field, roll: StanceRoll) -> None:
        super().__init__(field, roll)
        self.advances = False
        self.names_targets = True
        self.menaces = field.player
        if field.has_positions and field.general is not None:
            self.menaces = _closest_to(field.general, menaces(field, field.general))

    def targets(self, unit: Unit) -> list[Unit]:
        return [] if unit.has_general else self.menaces

    def shoots_first(self, unit: Unit) -> list[Unit]:
        return self.menaces


class MaintainPosition(Stance):
    """Also how the units that do not ride round behave under Circumvent."""

    def __init__(self, field: Field, roll: StanceRoll) -> None:
        super().__init__(field, roll)
        self.advances = False
        self.keeps_place = True

    def targets(self, unit: Unit) -> list[Unit]:
        return [enemy for enemy in self.field.player if enemy.is_weaker_than(unit)]

    def rank(self, unit: Unit, enemy: Unit, side: int) -> tuple[int, ...]:
        return (0 if envelops(unit, enemy, side) else 1,)


class AttackClose(Stance):
    def targets(self, unit: Unit) -> list[Unit]:
        return [enemy for enemy in self.field.player if not unit.is_weaker_than(enemy)]


class AttackCloseToGeneral(Stance):
    """Attacking close units, with the General in danger."""

    def __init__(self, field: Field, roll: StanceRoll, general: Unit) -> None:
        super().__init__(field, roll)
        self.names_targets = True
        self.from_general = {enemy.id: gap(general.box, enemy.box) for enemy in field.player}
        closest = min(self.from_general.values()) + field.numbers.tolerance
        self.closest = [enemy for enemy in field.player if self.from_general[enemy.id] <= closest]

    def distance(self, unit: Unit, enemy: Unit) -> float:
        return self.from_general[enemy.id]

    def shoots_first(self, unit: Unit) -> list[Unit]:
        return self.closest


class Attack(Stance):
    def targets(self, unit: Unit) -> list[Unit]:
        enemies = self.field.player
        if not unit.has_general:
            return enemies
        return [e for e in enemies if e.is_weaker_than(unit) or e.wounds > unit.wounds]

    def rank(self, unit: Unit, enemy: Unit, side: int) -> tuple[int, ...]:
        return (-melee_odds(self.field.numbers, unit, enemy, side), -enemy.wounds)


class AimGeneral(Stance):
    def __init__(self, field: Field, roll: StanceRoll, general: Unit) -> None:
        super().__init__(field, roll)
        self.names_targets = True
        self.general = general
        self._targets: dict[Box, list[Unit]] = {}  # the enemy stands still all turn

    def targets(self, unit: Unit) -> list[Unit]:
        if unit.box not in self._targets:
            blocker = self._in_the_way(unit) if self.field.has_positions else None
            self._targets[unit.box] = [self.general] if blocker is None else [self.general, blocker]
        return self._targets[unit.box]

    def rank(self, unit: Unit, enemy: Unit, side: int) -> tuple[int, ...]:
        return (0 if enemy is self.general else 1,)

    def shoots_first(self, unit: Unit) -> list[Unit]:
        return self.targets(unit)

    def _in_the_way(self, unit: Unit) -> Unit | None:
        """The first enemy in a card-wide corridor to the General."""
        start, goal = unit.box, self.general.box
        dx, dy = goal.x - start.x, goal.y - start.y
        card = start.placed(start.x, start.y, start.bearing_to(goal))
        slack = self.field.numbers.overlap
        first, soonest = None, min(entry(card, dx, dy, goal, slack), 1.0)
        for other in self.field.along(start.x, start.y, dx, dy, start.radius):
            if not other.is_ai and other is not self.general:
                share = entry(card, dx, dy, other.box, slack)
                if share != NEVER and share < soonest - 1e-6:
                    first, soonest = other, share
        return first


def stance_of(game: Game, roll: StanceRoll) -> Stance:
    field = game.field
    if roll.name == "going_backwards":
        return GoingBackwards(field, roll)
    if roll.name in ("maintain_position", "circumvent"):
        return MaintainPosition(field, roll)
    if roll.name == "aim_general" and field.enemy_general is not None:
        return AimGeneral(field, roll, field.enemy_general)
    if roll.name != "attack_close":
        return Attack(field, roll)
    if field.general is not None and facts.is_known_in_danger(game):
        return AttackCloseToGeneral(field, roll, field.general)
    return AttackClose(field, roll)


def _closest_to(unit: Unit, enemies: list[Unit]) -> list[Unit]:
    by_gap = sorted([(gap(unit.box, enemy.box), at) for at, enemy in enumerate(enemies)])
    return [enemies[at] for _, at in by_gap]
