"""The measurements behind each order and each wait, for a client that asks `why`."""

import math
from typing import Final

from onus_solo.booklet.bans import Bans
from onus_solo.booklet.decisions import Activation, Course, Reason, Why
from onus_solo.booklet.reasons import why_of_rule, why_too_armored
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.charges import Charges
from onus_solo.game.menace import is_menace
from onus_solo.game.nearby import by_distance
from onus_solo.game.units import Unit, edge_name
from onus_solo.planner.charging import permitted_charge
from onus_solo.planner.measuring import Plans
from onus_solo.planner.shooters import hidden_from

MOST_NAMED: Final = 5


def why_ordered(plans: Plans, given: Activation) -> list[Why]:
    """Asked on the board on which the order was chosen."""
    planning, unit, target, course = plans.planning, given.unit, given.target, given.course
    with planning.ruler.budget.aside():
        why = why_of_rule(planning.situation.turn, unit, given.reason)
        if given.left_to_friends is not None:
            why.append(Why("enough", enemy=given.left_to_friends))
        if given.action == "charge" and target is not None:
            rivals, barred = _charges_open(plans, unit, target)
            return [*why, _preferred(plans, unit, target, rivals), *barred]
        if given.action == "face":
            return _turning(plans, given, why)
        if given.action in ("withdraw", "disengage"):
            return why + _menaces(plans, unit)
        if given.action == "advance" and given.place is None:
            why += _out_of_reach(plans, unit)
        if given.action == "shoot":
            why.append(Why("shot.moved" if given.move.distance > 0.0 else "shot.standing"))
        if given.action == "screen" and target is not None:
            why.append(Why("guard", enemy=target))
        if course is not None:
            why += _way(plans, given, course)
        elif given.action == "advance":
            why += _line(plans, unit)
        return why


def why_waiting(plans: Plans, unit: Unit, reason: Reason) -> list[Why]:
    planning = plans.planning
    why = why_of_rule(planning.situation.turn, unit, reason)
    if unit.is_engaged or not unit.is_unbroken or reason.rule in ("move.no_order", "table.forbid"):
        return why
    with planning.ruler.budget.aside():
        left = planning.ruler.bonds.left_by(unit)
        if left:
            why.append(Why("keeps_away", enemies=left))
        if reason.rule == "move.withdraw":
            return why + _menaces(plans, unit)
        why += _out_of_reach(plans, unit)
        enemy = reason.enemy
        if reason.rule == "charge.armor_ban" and enemy is not None:
            barred = why_too_armored(planning.position, unit, enemy, enemy.side_facing(unit))
            return why if any(each.facts == barred.facts for each in why) else [*why, barred]
        return why + _line(plans, unit)


def _way(plans: Plans, given: Activation, course: Course) -> list[Why]:
    unit, target = given.unit, given.target
    way = "way.round" if course.goes_round else "way.straight"
    if target is None:
        return [Why(way, goal=given.place, left=course.left)]
    is_kept = plans.planning.ruler.bonds.target_of(unit) is target
    whom = Why("target.kept", target=target) if is_kept else _preferred(plans, unit, target, [])
    name = "shot" if is_shooter(unit) and given.action == "advance" else edge_name(course.side)
    return [whom, Why(way, goal=Why(f"goal.{name}"), left=course.left)]


def _turning(plans: Plans, given: Activation, of_its_rule: list[Why]) -> list[Why]:
    """On the spot: on its way to a target, or to face a menace."""
    if given.course is not None:
        return [*of_its_rule, Why("face.target", target=given.target)]
    return [*_out_of_reach(plans, given.unit), Why("face"), *_menaces(plans, given.unit)]


def _preferred(plans: Plans, unit: Unit, target: Unit, rivals: list[Unit]) -> Why:
    stance = plans.planning.situation.stance_of(unit)
    merits = [stance.merit(unit, enemy) for enemy in [target, *rivals]]
    best = "target.best.pick" if plans.planning.dice.looks_ahead else "target.best"
    return Why(best if rivals else "target", target=target, merits=merits)


def _out_of_reach(plans: Plans, unit: Unit) -> list[Why]:
    planning = plans.planning
    away = planning.position.distance_to_enemy(unit)
    if is_shooter(unit):
        hidden = hidden_from(planning, unit)[:1]
        screens = [Why("hidden", enemy=enemy, feature=screen) for enemy, screen in hidden]
        return [Why("no_shot", away=away), *screens]
    declined, barred = _charges_open(plans, unit, None)
    return barred if barred or declined else [Why("no_charge", away=away)]


def _charges_open(plans: Plans, unit: Unit, chosen: Unit | None) -> tuple[list[Unit], list[Why]]:
    """Of the other enemies that it can reach: those that it may charge, and what bars the rest."""
    planning, ruler, position = plans.planning, plans.planning.ruler, plans.position
    targets = planning.targets(unit)
    rivals: list[Unit] = []
    barred: list[Why] = []
    for enemy in by_distance(unit.box, ruler.in_reach(unit, position.player))[:MOST_NAMED]:
        charges = Charges(ruler.mover(unit), enemy, enemy.box)
        move = None if enemy is chosen else charges.take()
        if move is None:
            continue
        if enemy not in targets:
            barred.append(Why("no_target", enemy=enemy, theirs=enemy.attack, attack=unit.attack))
            continue
        given, ban = permitted_charge(ruler, unit, enemy, planning.stance.reason, False)
        bans = Bans(position, unit, enemy, charges.side, unit.box, move.end)
        if given is not None:
            rivals.append(enemy)
        elif ban == "charge.group_ban":
            barred.append(Why(ban, enemy=enemy, theirs=bans.theirs, ours=bans.ours))
        elif ban:
            barred.append(why_too_armored(position, unit, bans.armored, bans.armored_side))
    return rivals, barred


def _menaces(plans: Plans, unit: Unit) -> list[Why]:
    near = plans.planning.ruler.threats(unit, unit.box, 0.0)[:MOST_NAMED]
    free = [e for e in near if not e.is_engaged and is_menace(plans.position, e, unit)]
    return [Why("menaces", enemies=free)] if free else []


def _line(plans: Plans, unit: Unit) -> list[Why]:
    formation = plans.formations.get(unit.id)
    if formation is None:
        return []
    if plans.planning.ruler.turn.allowance(unit) < formation.pace:
        return [Why("pace.too_fast", pace=formation.pace)]
    if formation.halt < math.inf and formation.stride(unit) < formation.pace:
        return [Why("gathers")]
    return [Why("pace.under_fire" if formation.is_under_fire else "pace", pace=formation.pace)]
