"""The booklet's two bans on charging."""

from onus_solo.game.odds import margin
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.box import REAR, RIGHT, Box
from onus_solo.geometry.gaps import is_within, side_touched


def excess_armor(position: Position, unit: Unit, enemy: Unit, side: int) -> int:
    """charge.armor_ban: above zero, the enemy is too well armored on this side."""
    return -margin(position.numbers, unit, enemy, side)


def is_banned_all_round(position: Position, unit: Unit, enemy: Unit) -> bool:
    flank = excess_armor(position, unit, enemy, RIGHT)
    return flank > 0 and excess_armor(position, unit, enemy, REAR) > 0


def groups(position: Position, unit: Unit, target: Unit, start: Box, end: Box) -> tuple[int, int]:
    """charge.group_ban: the sizes of the enemy's group and of the charger's.

    Against a lone enemy the charger's friends are not counted, as they could change nothing.
    """
    at_the_end = _unbroken_near(position, end)
    theirs = _group(position, [target, *[other for other in at_the_end if not other.is_ai]])
    if theirs == 1:
        return 1, 1
    near = [other for other in at_the_end + _unbroken_near(position, start) if other.is_ai]
    return theirs, 1 + _group(position, [other for other in near if other is not unit], unit)


class Bans:
    """How far one charge goes against each ban. `rule` is empty where it breaks neither."""

    def __init__(
        self, position: Position, unit: Unit, target: Unit, side: int, start: Box, end: Box
    ) -> None:
        self.armor = max(excess_armor(position, unit, target, side), 0)
        self.armored, self.armored_side = target, side  # where that armor is
        self.engages = position.enemies_touching(unit, end)
        for enemy in self.engages:
            if enemy is not target:
                # Caught by a corner, it might be called either side: the ban takes the worse.
                for met in (side_touched(enemy.box, end), enemy.box.side_towards(end.x, end.y)):
                    excess = excess_armor(position, unit, enemy, met)
                    if excess > self.armor:
                        self.armor, self.armored, self.armored_side = excess, enemy, met
        self.theirs, self.ours = groups(position, unit, target, start, end)
        self.group: int = max(self.theirs - self.ours, 0)
        self.rule = "charge.armor_ban" if self.armor else "charge.group_ban" if self.group else ""


def _group(position: Position, near: list[Unit], charger: Unit | None = None) -> int:
    """How many these are; with those chained to them, where the table counts so."""
    members = list({unit.id: unit for unit in near}.values())
    if position.numbers.chains_groups and members:
        known = {unit.id for unit in members} | ({charger.id} if charger else set())
        army = position.ai if members[0].is_ai else position.player
        at = 0
        while at < len(members) and len(known) < len(army):
            for other in _unbroken_near(position, members[at].box):
                if other.is_ai == members[0].is_ai and other.id not in known:
                    known.add(other.id)
                    members.append(other)
            at += 1
    return len(members)


def _unbroken_near(position: Position, box: Box) -> list[Unit]:
    reach = position.numbers.group_distance
    near = position.nearby.around(box, reach)
    position.nearby.count_tests(2 * len(near))
    return [unit for unit in near if unit.is_unbroken and is_within(box, unit.box, reach)]
