"""The booklet's two bans on charging."""

from onus_solo.field.field import EXACT_TEST, Field
from onus_solo.field.odds import armor
from onus_solo.field.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import is_within, side_touched


def excess_armor(field: Field, unit: Unit, enemy: Unit, side: int) -> int:
    """charge.armor_ban: above zero, the enemy is too well armored on this side."""
    return armor(field.numbers, enemy, side) - unit.attack


def excess_enemies(field: Field, unit: Unit, target: Unit, end: Box) -> int:
    """charge.group_ban: above zero, the enemy group is the larger."""
    reach = field.numbers.group_distance
    at_the_end = [other for other in _unbroken_within(field, end, reach) if other is not unit]
    theirs = len([other for other in at_the_end if not other.is_ai and other is not target])
    if theirs == 0:
        return 0
    friends = {
        other.id for other in at_the_end + _unbroken_within(field, unit.box, reach) if other.is_ai
    }
    friends.discard(unit.id)
    return theirs - len(friends)


class Bans:
    """How far one charge goes against each ban. `rule` is empty where it breaks neither."""

    def __init__(self, field: Field, unit: Unit, target: Unit, side: int, end: Box) -> None:
        self.armor = max(excess_armor(field, unit, target, side), 0)
        self.engages = field.enemies_touching(unit, end)
        for enemy in self.engages:
            if enemy is not target:
                # Caught by a corner, it might be called either side: the ban takes the worse.
                for met in (side_touched(enemy.box, end), enemy.box.side_towards(end.x, end.y)):
                    self.armor = max(self.armor, excess_armor(field, unit, enemy, met))
        self.group = max(excess_enemies(field, unit, target, end), 0)
        self.rule = "charge.armor_ban" if self.armor else "charge.group_ban" if self.group else ""


def _unbroken_within(field: Field, box: Box, reach: float) -> list[Unit]:
    near = field.near(box, reach)
    field.effort += 2 * EXACT_TEST * len(near)
    return [unit for unit in near if unit.is_unbroken and is_within(box, unit.box, reach)]
