"""Which charge a unit makes."""

from onus_solo.field.charges import Charges, can_charge, may_reach
from onus_solo.field.field import Field
from onus_solo.field.menace import chargers_at
from onus_solo.field.moves import Move
from onus_solo.field.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.solo.decisions import Deed, Reason
from onus_solo.solo.dice import Option, in_order
from onus_solo.solo.game import Game
from onus_solo.solo.movement.bans import Bans, excess_armor
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.movement.wish import ATTACK, CHARGING, ENVELOP, Ready, Wish
from onus_solo.solo.stances import envelops


def charge(situation: Situation, unit: Unit) -> Wish | None:
    """The stance's best target among those that the unit can reach and no ban protects."""
    game, stance = situation.game, situation.stance
    situation.refusals.pop(unit.id, None)
    options = [
        Option(
            enemy,
            enemy.id,
            stance.rank(unit, enemy, enemy.side_facing(unit)),
            stance.distance(unit, enemy),
        )
        for enemy in in_reach(game, unit, situation.targets(unit))
    ]
    best: Option[Unit] | None = None
    found: list[Option[Deed]] = []
    for option in in_order(options):
        if best is not None and not game.dice.are_tied(best, option):
            break
        deed, ban = permitted_charge(game, unit, option.item, stance.reason, False)
        if deed is not None:
            best = best or option
            found.append(Option(deed, option.name, (0 if deed.envelops else 1,)))
        elif ban:
            game.trace.refusal(ban, unit.id, option.name)
            situation.refusals.setdefault(unit.id, Reason(ban, "", option.item))
    if best is None:
        return None
    deed = game.dice.best(found, "charge", unit.id)
    wish = Ready(deed, ENVELOP if deed.envelops else ATTACK, CHARGING)
    wish.key, wish.distance = best.key, best.distance
    return wish


def permitted_charge(
    game: Game, unit: Unit, target: Unit, reason: Reason, must_be_safe: bool
) -> tuple[Deed | None, str]:
    """The charge at the spot sharing most edge that breaks no ban; else the ban in the way."""
    field = game.field
    charges = Charges(field, unit, target, target.box, game.allowance(unit))
    move = charges.take()
    if move is None:
        return None, ""
    if excess_armor(field, unit, target, charges.side) > 0:
        return None, "charge.armor_ban"
    broken: list[str] = []

    def is_permitted(move: Move) -> bool:
        bans = Bans(field, unit, target, charges.side, move.end)
        if bans.rule:
            broken.append(bans.rule)
        if bans.rule or _spoils_a_shot(field, bans):
            return False
        return not must_be_safe or is_safe(field, unit, move.end, target)

    while move is not None and not is_permitted(move):
        move = charges.take()
    if move is None:
        return None, broken[0] if broken else ""
    deed = Deed(unit, "charge", charges.nearer_the_middle(move, is_permitted), target, reason)
    return _charge(deed, target, charges.side), ""


def least_bad_charge(situation: Situation, unit: Unit) -> Wish | None:
    """logic.break_stalemate: the banned charge that goes least against the bans."""
    game, field = situation.game, situation.field
    options: list[Option[Deed]] = []
    for target in in_reach(game, unit, situation.targets(unit)):
        charges = Charges(field, unit, target, target.box, game.allowance(unit))
        move = charges.take()
        if move is None:
            continue
        bans = Bans(field, unit, target, charges.side, move.end)
        if bans.rule and not _spoils_a_shot(field, bans):
            deed = Deed(unit, "charge", move, target, Reason(situation.stalemate_rule, bans.rule))
            key = (bans.armor, bans.group)
            options.append(
                Option(_charge(deed, target, charges.side), target.id, key, move.distance)
            )
    if not options:
        return None
    wish = Ready(game.dice.best(options, "charge", unit.id), ATTACK, CHARGING)
    wish.key = in_order(options)[0].key
    return wish


def is_safe(field: Field, unit: Unit, box: Box, target: Unit) -> bool:
    """No enemy but its target could charge the unit there."""
    for enemy in chargers_at(field, unit, box):
        if enemy is not target and can_charge(field, enemy, unit, box):
            return False
    return True


def in_reach(game: Game, unit: Unit, enemies: list[Unit]) -> list[Unit]:
    allowance = game.allowance(unit)
    near = [enemy for enemy in enemies if may_reach(game.field, unit, enemy.box, allowance)]
    return game.field.worth_trying(unit, near)


def _charge(deed: Deed, target: Unit, side: int) -> Deed:
    deed.side = side
    deed.envelops = envelops(deed.unit, target, side)
    return deed


def _spoils_a_shot(field: Field, bans: Bans) -> bool:
    return any(lane.target in bans.engages for lane in field.lanes)
