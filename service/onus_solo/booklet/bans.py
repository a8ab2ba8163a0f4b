"""The booklet's two bans on charging."""

from onus_solo.game.odds import margin
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import is_within, side_touched


def excess_armor(position: Position, unit: Unit, enemy: Unit, side: int) -> int:
    """charge.armor_ban: above zero, the enemy is too well armored on this side."""
    return -margin(position.numbers, unit, enemy, side)


def excess_enemies(position: Position, unit: Unit, target: Unit, end: Box) -> int:
    """charge.group_ban: above zero, the enemy group is the larger."""
    reach = position.numbers.group_distance
    at_the_end = [other for other in _unbroken_within(position, end, reach) if other is not unit]
    theirs = len([other for other in at_the_end if not other.is_ai and other is not target])
    if theirs == 0:
        return 0
    friends = {
        other.id
        for other in at_the_end + _unbroken_within(position, unit.box, reach)
        if other.is_ai
    }
    friends.discard(unit.id)
    return theirs - len(friends)


class Bans:
    """How far one charge goes against each ban. `rule` is empty where it breaks neither."""

    def __init__(self, position: Position, unit: Unit, target: Unit, side: int, end: Box) -> None:
        self.armor = max(excess_armor(position, unit, target, side), 0)
        self.engages = position.enemies_touching(unit, end)
        for enemy in self.engages:
            if enemy is not target:
                # Caught by a corner, it might be called either side: the ban takes the worse.
                for met in (side_touched(enemy.box, end), enemy.box.side_towards(end.x, end.y)):
                    self.armor = max(self.armor, excess_armor(position, unit, enemy, met))
        self.group = max(excess_enemies(position, unit, target, end), 0)
        self.rule = "charge.armor_ban" if self.armor else "charge.group_ban" if self.group else ""


def _unbroken_within(position: Position, box: Box, reach: float) -> list[Unit]:
    near = position.nearby.around(box, reach)
    position.nearby.count_tests(2 * len(near))
    return [unit for unit in near if unit.is_unbroken and is_within(box, unit.box, reach)]
