"""Which charge a unit makes."""

from onus_solo.booklet.bans import Bans, excess_armor
from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.intents import Urgency
from onus_solo.booklet.terms import envelops
from onus_solo.game.charges import Charges, can_charge
from onus_solo.game.menace import chargers_at
from onus_solo.game.moves import Move
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.planner.plan import Phase, Plan, Ready
from onus_solo.planner.planning import Planning, Ruler


def charge(planning: Planning, unit: Unit, reason: Reason) -> Plan | None:
    """The stance's best target among those that the unit can reach and no ban protects."""
    planning.refusals.pop(unit.id, None)
    claims, targets = planning.situation.claims, planning.targets(unit)
    enemies = planning.ruler.in_reach(unit, targets)
    plan = _best_charge(planning, unit, reason, enemies)
    doomed = None if plan is None else plan.activation.target
    if doomed is None or not claims.is_doomed(doomed):
        return plan
    other = _best_charge(planning, unit, reason, [e for e in enemies if not claims.is_doomed(e)])
    if other is None:  # it advances on another instead, if there is another
        advances = planning.situation.stance_of(unit).advances
        has_more = advances and not all(claims.is_taken(e, unit) for e in targets)
        return None if has_more and unit not in claims.sent.get(doomed.id, []) else plan
    other.activation.left_to_friends = doomed
    if not reason.displaced:
        other.reason = Reason("logic.enough", reason.rule)
    return other


def _best_charge(
    planning: Planning, unit: Unit, reason: Reason, enemies: list[Unit]
) -> Ready | None:
    ruler, stance = planning.ruler, planning.situation.stance_of(unit)
    options = [
        Option(
            enemy,
            enemy.id,
            stance.rank(unit, enemy, enemy.side_facing(unit)),
            stance.distance(unit, enemy),
        )
        for enemy in enemies
    ]
    best: Option[Unit] | None = None
    found: list[Option[Activation]] = []
    for option in in_order(options):
        if best is not None and not ruler.dice.are_tied(best, option):
            break
        activation, ban = permitted_charge(ruler, unit, option.item, reason, False)
        if activation is not None:
            best = best or option
            found.append(Option(activation, option.name, (0 if activation.envelops else 1,)))
        elif ban:
            planning.situation.ai.trace.refusal(ban, unit.id, option.name)
            planning.refusals.setdefault(unit.id, Reason(ban, "", option.item))
    if best is None:
        return None
    activation = ruler.dice.best(found, "charge", unit.id)
    plan = Ready(
        activation, Urgency.ENVELOP if activation.envelops else Urgency.ATTACK, Phase.CHARGING
    )
    plan.key, plan.distance = best.key, best.distance
    return plan


def permitted_charge(
    ruler: Ruler, unit: Unit, target: Unit, reason: Reason, must_be_safe: bool
) -> tuple[Activation | None, str]:
    """The charge at the spot sharing most edge that breaks no ban; else the ban in the way."""
    position = ruler.position
    charges = Charges(ruler.mover(unit), target, target.box)
    move = charges.take()
    if move is None:
        return None, ""
    if excess_armor(position, unit, target, charges.side) > 0:
        return None, "charge.armor_ban"
    broken: list[str] = []

    def is_permitted(move: Move) -> bool:
        bans = Bans(position, unit, target, charges.side, unit.box, move.end)
        if bans.rule:
            broken.append(bans.rule)
        if bans.rule or _spoils_a_shot(ruler, bans):
            return False
        return not must_be_safe or is_safe(position, unit, move.end, target)

    while move is not None and not is_permitted(move):
        move = None if ruler.budget.cuts_short() else charges.take()
    if move is None:
        return None, broken[0] if broken else ""
    activation = Activation(
        unit, "charge", charges.nearer_the_middle(move, is_permitted), target, reason
    )
    return _charge(activation, target, charges.side), ""


def least_bad_charge(planning: Planning, unit: Unit, rule: str, any_armor: bool) -> Plan | None:
    """For a logical action: the banned charge that goes least against the bans."""
    ruler, position = planning.ruler, planning.position
    options: list[Option[Activation]] = []
    for target in ruler.in_reach(unit, planning.targets(unit)):
        charges = Charges(ruler.mover(unit), target, target.box)
        move = charges.take()
        if move is None:
            continue
        bans = Bans(position, unit, target, charges.side, unit.box, move.end)
        if bans.rule and (any_armor or not bans.armor) and not _spoils_a_shot(ruler, bans):
            activation = Activation(unit, "charge", move, target, Reason(rule, bans.rule))
            key = (bans.armor, bans.group)
            options.append(
                Option(_charge(activation, target, charges.side), target.id, key, move.distance)
            )
    if not options:
        return None
    plan = Ready(ruler.dice.best(options, "charge", unit.id), Urgency.ATTACK, Phase.CHARGING)
    plan.key = in_order(options)[0].key
    return plan


def is_safe(position: Position, unit: Unit, box: Box, target: Unit) -> bool:
    """No enemy but its target could charge the unit there."""
    for enemy in chargers_at(position, unit, box):
        if enemy is not target and can_charge(position, enemy, unit, box):
            return False
    return True


def _charge(activation: Activation, target: Unit, side: int) -> Activation:
    activation.side = side
    activation.envelops = envelops(activation.unit, target, side)
    return activation


def _spoils_a_shot(ruler: Ruler, bans: Bans) -> bool:
    return any(line.target in bans.engages for line in ruler.promised)
