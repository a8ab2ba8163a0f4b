"""Whom a unit advances on when it has nobody to charge or shoot."""

import math
from typing import Final

from onus_solo.booklet.bans import excess_armor, is_banned_all_round
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.planner.planning import Planning

# Nobody crosses the field for a slightly softer target.
HORIZON_MOVES: Final = 2.0
HORIZON_IN_LINE: Final = 0.25


class Approach:
    """A target, and the `others` that would do if the way to it proves long."""

    def __init__(self, enemy: Unit, others: list[Unit], is_banned: bool) -> None:
        self.enemy = enemy
        self.others = others
        self.is_banned = is_banned
        self.is_kept = False  # from an earlier turn
        self.is_far = False  # beyond the horizon
        self.left_to_friends: Unit | None = None  # the better target, which has enough already


def choose_approaches(planning: Planning, units: list[Unit]) -> dict[str, Approach]:
    """Those that would get there first choose first."""
    approaches: dict[str, Approach] = {}
    turns = [planning.from_enemy[unit.id] / max(unit.move, 0.01) for unit in units]
    for option in in_order([Option(u, u.id, (), turns[at]) for at, u in enumerate(units)]):
        unit = option.item
        approach = choose_approach(planning, unit)
        if approach is not None:
            approaches[unit.id] = approach
            if not is_shooter(unit):
                planning.situation.claims.send(unit, approach.enemy)
    return approaches


def choose_approach(planning: Planning, unit: Unit) -> Approach | None:
    """The stance's best target that the armor ban allows on some side."""
    targets, claims = planning.targets(unit), planning.situation.claims
    enemies = [enemy for enemy in targets if _may_attack(planning.position, unit, enemy)]
    is_banned = not enemies and planning.logic.may_break_bans
    if is_banned:
        enemies = targets
    enemies = [enemy for enemy in enemies if not enemy.is_fleeing] or enemies
    if not enemies:
        return None
    approach = _best(planning, unit, enemies, is_banned)
    if not is_shooter(unit) and claims.is_taken(approach.enemy, unit):
        taken, wanting = approach.enemy, [e for e in enemies if not claims.is_taken(e, unit)]
        if wanting:
            approach = _best(planning, unit, wanting, is_banned)
            approach.left_to_friends = taken
    return approach


def is_among_foot(position: Position, unit: Unit) -> bool:
    if not unit.is_mounted:
        for other in position.nearby.around(unit.box, unit.move):
            if other.is_ai and other is not unit and not other.is_mounted:
                return True
    return False


def _best(planning: Planning, unit: Unit, enemies: list[Unit], is_banned: bool) -> Approach:
    stance, dice = planning.situation.stance_of(unit), planning.dice
    near = stance.advances_on(enemies)
    if not stance.names_targets:
        near = _within_horizon(unit, near, _horizon(planning, unit))
    kept = planning.ruler.bonds.target_of(unit)
    if kept is not None and kept in (near if stance.names_targets else enemies):
        approach = Approach(kept, enemies, is_banned)
        approach.is_kept, approach.is_far = True, kept not in near
        return approach
    options = in_order([_option(planning, unit, enemy) for enemy in near])
    # Of cards that a ruler finds as near, the one opposite: else the files would cross.
    tied = [
        Option(option.item, option.name, (), unit.box.distance_to(option.item.box))
        for option in options
        if dice.are_tied(options[0], option)
    ]
    return Approach(dice.best(tied, "advance", unit.id), enemies, is_banned)


def _option(planning: Planning, unit: Unit, enemy: Unit) -> Option[Unit]:
    stance, side = planning.situation.stance_of(unit), enemy.side_facing(unit)
    must_go_round = not is_shooter(unit) and excess_armor(planning.position, unit, enemy, side) > 0
    key = (int(must_go_round), *stance.rank(unit, enemy, side))
    return Option(enemy, enemy.id, key, stance.distance(unit, enemy))


def _may_attack(position: Position, unit: Unit, enemy: Unit) -> bool:
    return not (
        enemy.is_engaged if is_shooter(unit) else is_banned_all_round(position, unit, enemy)
    )


def _horizon(planning: Planning, unit: Unit) -> float:
    """In moves beyond the nearest target. Foot in a line cannot file past their friends."""
    if not planning.logic.keeps_formation or is_shooter(unit):
        return 0.0
    return HORIZON_IN_LINE if is_among_foot(planning.position, unit) else HORIZON_MOVES


def _within_horizon(unit: Unit, enemies: list[Unit], moves: float) -> list[Unit]:
    nearest = math.inf
    for enemy in enemies:
        nearest = min(nearest, unit.box.distance_to(enemy.box))
    horizon = nearest + moves * unit.move + unit.box.half_depth
    return [enemy for enemy in enemies if unit.box.distance_to(enemy.box) <= horizon]
