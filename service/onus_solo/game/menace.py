"""Who menaces whom. `box` is where the unit stands, or might stand."""

from onus_solo.game.charges import can_charge, may_reach
from onus_solo.game.nearby import by_distance
from onus_solo.game.position import Position
from onus_solo.game.sight import can_shoot, may_shoot
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box


def is_free_to_attack(enemy: Unit, unit: Unit) -> bool:
    """Unbroken, and held in no melee but one with this unit, which would have left it."""
    if not enemy.is_unbroken:
        return False
    return not enemy.contacts or (len(enemy.contacts) == 1 and enemy.contacts[0].enemy is unit)


def can_attack(position: Position, enemy: Unit, unit: Unit, box: Box) -> bool:
    return can_charge(position, enemy, unit, box) or can_shoot(position, enemy, unit, box)


def is_menace(position: Position, enemy: Unit, unit: Unit) -> bool:
    if not enemy.is_unbroken:
        return False
    if enemy.is_engaged:
        return enemy.contact_with(unit) is not None
    if unit.is_engaged:  # nobody shoots into a melee
        return can_charge(position, enemy, unit, unit.box)
    return can_attack(position, enemy, unit, unit.box)


def menaces(position: Position, unit: Unit) -> list[Unit]:
    return [enemy for enemy in position.enemies_of(unit) if is_menace(position, enemy, unit)]


def is_menaced(position: Position, unit: Unit, among: list[Unit] | None = None) -> bool:
    """By an enemy in melee with it, or by a free one: any, or one `among` these."""
    for enemy in nearest_first(position, unit, unit.box, 0.0) if among is None else among:
        if is_menace(position, enemy, unit):
            return True
    return is_held_by_unbroken(unit)


def is_held_by_unbroken(unit: Unit) -> bool:
    return any(contact.enemy.is_unbroken for contact in unit.contacts)


def menaced_by(position: Position, unit: Unit, likely: Unit | None) -> Unit | None:
    """One of the enemies that the unit menaces. The `likely` one is tried first."""
    if not unit.is_unbroken:
        return None
    if unit.is_engaged:
        return unit.contacts[0].enemy
    if likely is not None and is_menace(position, unit, likely):
        return likely
    enemies = [
        enemy for enemy in position.enemies_of(unit) if _may_attack(position, unit, enemy.box, 0.0)
    ]
    for enemy in by_distance(unit.box, enemies):
        if is_menace(position, unit, enemy):
            return enemy
    return None


def have_more_able(position: Position, ours: list[Unit], theirs: list[Unit]) -> bool:
    """Whether more of ours than of theirs menace an enemy. It measures only until that is sure."""
    lead = ours_seen = theirs_seen = 0
    while lead <= len(theirs) - theirs_seen:
        if lead + len(ours) - ours_seen <= 0:
            return False
        if lead > 0:
            lead -= int(menaced_by(position, theirs[theirs_seen], None) is not None)
            theirs_seen += 1
        else:
            lead += int(menaced_by(position, ours[ours_seen], None) is not None)
            ours_seen += 1
    return True


def nearest_first(position: Position, unit: Unit, box: Box, leeway: float) -> list[Unit]:
    """The free enemies that might attack the unit anywhere within `leeway` of `box`."""
    enemies = [
        enemy
        for enemy in position.enemies_of(unit)
        if _may_attack(position, enemy, box, leeway) and is_free_to_attack(enemy, unit)
    ]
    return by_distance(box, enemies)


def chargers_at(position: Position, unit: Unit, box: Box) -> list[Unit]:
    """The enemies near enough to be worth asking whether they could charge the unit there."""
    return [
        enemy
        for enemy in position.enemies_of(unit)
        if may_reach(position, enemy, box, enemy.move) and is_free_to_attack(enemy, unit)
    ]


def count_attackers(
    position: Position, unit: Unit, box: Box, enemies: list[Unit], enough: int
) -> int:
    """How many of these could charge or shoot the unit there. Counting stops at `enough`."""
    count = 0
    for enemy in enemies:
        if count >= enough:
            break
        if can_attack(position, enemy, unit, box):
            count += 1
    return count


def _may_attack(position: Position, unit: Unit, box: Box, leeway: float) -> bool:
    if may_reach(position, unit, box, unit.move + leeway):
        return True
    return may_shoot(position, unit, box, unit.move, leeway)
