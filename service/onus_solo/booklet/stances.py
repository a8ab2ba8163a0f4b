"""The six stances: how each behaves, whom it goes for, and in what order."""

from collections.abc import Callable

from onus_solo.booklet.decisions import Reason, StanceRoll, Why
from onus_solo.booklet.tasks import OBJECTIVE, Task
from onus_solo.booklet.terms import envelops, is_weaker
from onus_solo.game.menace import menaces
from onus_solo.game.odds import WAYS, melee_odds, shooting_odds
from onus_solo.game.places import Destination, Objective
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap
from onus_solo.geometry.sweeps import NEVER, entry


class Stance:
    """Its targets are ranked by `rank`, lowest first, and then by `distance`."""

    def __init__(self, position: Position, roll: StanceRoll) -> None:
        self.position = position
        self.name = roll.name
        self.reason = Reason(roll.rule, roll.displaced)
        self.charges_as = roll.name  # the way in which it picks a charge's target
        self.advances = True
        self.keeps_place = False
        self.rides_round = False
        self.general_retreats = False
        self.is_the_scenarios = False
        self.stands_fast = False  # it does not even charge, or leave an enemy's range
        self.place: Destination | None = None  # that it is on its way to
        self.attacks_on_the_way = False
        self.is_an_errand = False
        self.has_come_far_enough = False  # to hold its objective; it may yet move further in
        self.names_targets = False  # it goes for certain enemies, wherever they are
        self.prize: Unit | None = None  # everybody goes for it
        self.ruler_finds_targets = False  # so with no positions, its list may lack some
        self.ruler_names = ""  # the enemies that it goes for first, where only a ruler can tell

    def name_targets(self, enemies: list[Unit]) -> None:
        """Takes the player's word on `ruler_names`."""

    def targets(self, unit: Unit) -> list[Unit]:
        return self.position.player

    def rank(self, unit: Unit, enemy: Unit, side: int) -> tuple[int, ...]:
        return ()

    def distance(self, unit: Unit, enemy: Unit) -> float:
        return gap(unit.box, enemy.box)

    def merit(self, unit: Unit, enemy: Unit) -> Why:
        """What `rank` and `distance` read of a target."""
        return Why("merit.near", enemy=enemy, away=self.distance(unit, enemy))

    def advances_on(self, targets: list[Unit]) -> list[Unit]:
        return targets

    def shoots_first(self, unit: Unit) -> list[list[Unit]]:
        """The stance's own targets, in classes that come before the shooting priorities."""
        return []

    def shooting_rank(self, unit: Unit, enemy: Unit, is_long: bool) -> int:
        """Within a shooting priority."""
        return 0


class GoingBackwards(Stance):
    def __init__(self, position: Position, roll: StanceRoll) -> None:
        super().__init__(position, roll)
        self.advances = False
        self.general_retreats = True
        self.names_targets = True
        self.ruler_names = "menaces"
        self.menaces = position.player
        if position.has_positions and position.ai_general is not None:
            self.menaces = _closest_to(position.ai_general, menaces(position, position.ai_general))

    def name_targets(self, enemies: list[Unit]) -> None:
        self.menaces = enemies

    def targets(self, unit: Unit) -> list[Unit]:
        return [] if unit.has_general else self.menaces

    def shoots_first(self, unit: Unit) -> list[list[Unit]]:
        return [self.menaces]


class MaintainPosition(Stance):
    def __init__(self, position: Position, roll: StanceRoll) -> None:
        super().__init__(position, roll)
        self.charges_as = "maintain_position"
        self.advances = False
        self.keeps_place = True

    def targets(self, unit: Unit) -> list[Unit]:
        return [enemy for enemy in self.position.player if is_weaker(enemy, unit)]

    def rank(self, unit: Unit, enemy: Unit, side: int) -> tuple[int, ...]:
        return (0 if envelops(unit, enemy, side) else 1,)

    def merit(self, unit: Unit, enemy: Unit) -> Why:
        name = "merit.flank" if envelops(unit, enemy, enemy.side_facing(unit)) else "merit.near"
        return Why(name, enemy=enemy, away=self.distance(unit, enemy))


class AttackClose(Stance):
    def __init__(self, position: Position, roll: StanceRoll) -> None:
        super().__init__(position, roll)
        self.ruler_finds_targets = True

    def targets(self, unit: Unit) -> list[Unit]:
        return [enemy for enemy in self.position.player if not is_weaker(unit, enemy)]


class AttackCloseToGeneral(Stance):
    """Attacking close units, with the General in danger."""

    def __init__(self, position: Position, roll: StanceRoll, general: Unit) -> None:
        super().__init__(position, roll)
        self.charges_as = "attack_close_to_general"
        self.names_targets = True
        self.from_general = {enemy.id: gap(general.box, enemy.box) for enemy in position.player}
        closest = min(self.from_general.values()) + position.numbers.tolerance
        self.closest = [e for e in position.player if self.from_general[e.id] <= closest]
        self.ruler_names = "closest"

    def name_targets(self, enemies: list[Unit]) -> None:
        self.closest = enemies

    def distance(self, unit: Unit, enemy: Unit) -> float:
        return self.from_general[enemy.id]

    def merit(self, unit: Unit, enemy: Unit) -> Why:
        return Why("merit.near_general", enemy=enemy, away=self.distance(unit, enemy))

    def shoots_first(self, unit: Unit) -> list[list[Unit]]:
        return [self.closest]


class Circumvent(MaintainPosition):
    """The units that do not ride round maintain the position."""

    def __init__(self, position: Position, roll: StanceRoll) -> None:
        super().__init__(position, roll)
        self.rides_round = True


class Attack(Stance):
    def targets(self, unit: Unit) -> list[Unit]:
        enemies = self.position.player
        if not unit.has_general:
            return enemies
        return [e for e in enemies if is_weaker(e, unit) or e.wounds > unit.wounds]

    def rank(self, unit: Unit, enemy: Unit, side: int) -> tuple[int, ...]:
        return (-melee_odds(self.position.numbers, unit, enemy, side), -enemy.wounds)

    def merit(self, unit: Unit, enemy: Unit) -> Why:
        odds = melee_odds(self.position.numbers, unit, enemy, enemy.side_facing(unit))
        name = "merit.odds.wounded" if enemy.wounds else "merit.odds"
        return Why(name, enemy=enemy, percent=int(100 * odds / WAYS + 0.5), wounds=enemy.wounds)

    def shooting_rank(self, unit: Unit, enemy: Unit, is_long: bool) -> int:
        return -shooting_odds(self.position.numbers, unit, enemy, is_long)


class Tasked(Attack):
    """The stance of one unit that the scenario has a task for. It picks targets as Attack does."""

    def __init__(self, position: Position, unit: Unit, task: Task) -> None:
        super().__init__(position, StanceRoll("attack", [0], []))
        place, named = task.place, task.targets
        self.reason = Reason(task.rule)
        self.is_the_scenarios = True
        self.place = None if task.is_there else place
        is_in_it = place is not None and position.has_positions and place.is_touched_by(unit.box)
        is_contested = isinstance(place, Objective) and named != []
        # Far from a place with nobody in it, any enemy will do: it attacks only if it is stopped.
        self._named = None if self.place is not None and named == [] and not is_in_it else named
        self.names_targets = self._named is not None
        self.attacks_on_the_way = is_contested
        self.is_an_errand = task.rule != OBJECTIVE and (place is not None or named is not None)
        self.has_come_far_enough = isinstance(place, Objective) and is_in_it and not is_contested
        self.advances = self.place is None and named != []
        self.keeps_place = self.stands_fast = self.place is None and named == []

    def targets(self, unit: Unit) -> list[Unit]:
        return super().targets(unit) if self._named is None else self._named


class AimGeneral(Stance):
    def __init__(self, position: Position, roll: StanceRoll, general: Unit) -> None:
        super().__init__(position, roll)
        self.names_targets = True
        self.ruler_finds_targets = True
        self.general = general
        self.prize = general
        self._targets: dict[Box, list[Unit]] = {}  # the enemy stands still all turn

    def targets(self, unit: Unit) -> list[Unit]:
        if unit.box not in self._targets:
            blocker = self._in_the_way(unit) if self.position.has_positions else None
            self._targets[unit.box] = [self.general] if blocker is None else [self.general, blocker]
        return self._targets[unit.box]

    def rank(self, unit: Unit, enemy: Unit, side: int) -> tuple[int, ...]:
        return (0 if enemy is self.general else 1,)

    def merit(self, unit: Unit, enemy: Unit) -> Why:
        return Why("merit.general" if enemy is self.general else "merit.in_the_way", enemy=enemy)

    def advances_on(self, targets: list[Unit]) -> list[Unit]:
        return targets[-1:]  # whoever is in the way

    def shoots_first(self, unit: Unit) -> list[list[Unit]]:
        return [[enemy] for enemy in self.targets(unit)]

    def _in_the_way(self, unit: Unit) -> Unit | None:
        """The first enemy in a card-wide corridor to the General."""
        start, goal = unit.box, self.general.box
        dx, dy = goal.x - start.x, goal.y - start.y
        card = start.placed(start.x, start.y, start.bearing_to(goal))
        slack = self.position.numbers.overlap
        first, soonest = None, min(entry(card, dx, dy, goal, slack), 1.0)
        for other in self.position.nearby.along(start.x, start.y, dx, dy, start.radius):
            if not other.is_ai and other is not self.general:
                share = entry(card, dx, dy, other.box, slack)
                if share != NEVER and share < soonest - 1e-6:
                    first, soonest = other, share
        return first


def stance_of(position: Position, roll: StanceRoll, is_in_danger: Callable[[], bool]) -> Stance:
    if roll.name == "going_backwards":
        return GoingBackwards(position, roll)
    if roll.name == "maintain_position":
        return MaintainPosition(position, roll)
    if roll.name == "circumvent":
        return Circumvent(position, roll)
    if roll.name == "aim_general" and position.player_general is not None:
        return AimGeneral(position, roll, position.player_general)
    if roll.name != "attack_close":
        return Attack(position, roll)
    if position.ai_general is not None and is_in_danger():
        return AttackCloseToGeneral(position, roll, position.ai_general)
    return AttackClose(position, roll)


def _closest_to(unit: Unit, enemies: list[Unit]) -> list[Unit]:
    by_gap = sorted([(gap(unit.box, enemy.box), at) for at, enemy in enumerate(enemies)])
    return [enemies[at] for _, at in by_gap]
