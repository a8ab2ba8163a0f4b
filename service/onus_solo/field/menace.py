"""Who menaces whom. `box` is where the unit stands, or might stand."""

from onus_solo.field.charges import can_charge, may_reach
from onus_solo.field.field import Field, by_distance
from onus_solo.field.sight import can_shoot, may_shoot
from onus_solo.field.units import Unit
from onus_solo.geometry.box import Box


def is_free_to_attack(enemy: Unit, unit: Unit) -> bool:
    """Unbroken, and held in no melee but one with this unit, which would have left it."""
    if not enemy.is_unbroken:
        return False
    return not enemy.contacts or (len(enemy.contacts) == 1 and enemy.contacts[0].enemy is unit)


def can_attack(field: Field, enemy: Unit, unit: Unit, box: Box) -> bool:
    return can_charge(field, enemy, unit, box) or can_shoot(field, enemy, unit, box)


def is_menace(field: Field, enemy: Unit, unit: Unit) -> bool:
    if not enemy.is_unbroken:
        return False
    if enemy.is_engaged:
        return enemy.contact_with(unit) is not None
    if unit.is_engaged:  # nobody shoots into a melee
        return can_charge(field, enemy, unit, unit.box)
    return can_attack(field, enemy, unit, unit.box)


def menaces(field: Field, unit: Unit) -> list[Unit]:
    return [enemy for enemy in field.enemies_of(unit) if is_menace(field, enemy, unit)]


def is_menaced(field: Field, unit: Unit) -> bool:
    for enemy in nearest_first(field, unit, unit.box, 0.0):
        if is_menace(field, enemy, unit):
            return True
    return is_held_by_unbroken(unit)


def is_held_by_unbroken(unit: Unit) -> bool:
    return any(contact.enemy.is_unbroken for contact in unit.contacts)


def menaces_anyone(field: Field, unit: Unit) -> bool:
    if not unit.is_unbroken or unit.is_engaged:
        return unit.is_unbroken
    # Whom it menaced when last asked, it most likely still does.
    if unit.last_menaced is not None and is_menace(field, unit, unit.last_menaced):
        return True
    enemies = [
        enemy for enemy in field.enemies_of(unit) if _may_attack(field, unit, enemy.box, 0.0)
    ]
    for enemy in by_distance(unit.box, enemies):
        if is_menace(field, unit, enemy):
            unit.last_menaced = enemy
            return True
    return False


def nearest_first(field: Field, unit: Unit, box: Box, leeway: float) -> list[Unit]:
    """The free enemies that might attack the unit anywhere within `leeway` of `box`."""
    enemies = [
        enemy
        for enemy in field.enemies_of(unit)
        if _may_attack(field, enemy, box, leeway) and is_free_to_attack(enemy, unit)
    ]
    return by_distance(box, enemies)


def chargers_at(field: Field, unit: Unit, box: Box) -> list[Unit]:
    """The enemies near enough to be worth asking whether they could charge the unit there."""
    return [
        enemy
        for enemy in field.enemies_of(unit)
        if may_reach(field, enemy, box, enemy.move) and is_free_to_attack(enemy, unit)
    ]


def count_attackers(field: Field, unit: Unit, box: Box, enemies: list[Unit], enough: int) -> int:
    """How many of these could charge or shoot the unit there. Counting stops at `enough`."""
    count = 0
    for enemy in enemies:
        if count >= enough:
            break
        if can_attack(field, enemy, unit, box):
            count += 1
    return count


def is_in_danger(field: Field, general: Unit) -> bool:
    if general.is_engaged:
        return True
    if general.is_low_on_life:
        return is_menaced(field, general)
    box = general.box
    return any(can_charge(field, enemy, general, box) for enemy in chargers_at(field, general, box))


def _may_attack(field: Field, unit: Unit, box: Box, leeway: float) -> bool:
    if may_reach(field, unit, box, unit.move + leeway):
        return True
    return may_shoot(field, unit, box, unit.move, leeway)
