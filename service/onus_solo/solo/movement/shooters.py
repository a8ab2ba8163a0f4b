"""move.shooters and move.screen_shooters: where a unit stands to shoot."""

from typing import Final

from onus_solo.field.charges import can_charge
from onus_solo.field.field import Field, by_distance
from onus_solo.field.menace import chargers_at
from onus_solo.field.moves import NONE, Move, move_to
from onus_solo.field.sight import FiringMoves, line_of_fire
from onus_solo.field.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap, is_within
from onus_solo.solo.decisions import Deed, Reason
from onus_solo.solo.dice import Option, in_order
from onus_solo.solo.movement.falling_back import ways_out
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.movement.wish import AIMING, ATTACK, SHOOT, STANDING, THROWING, WITHDRAW, Wish

BESIDE_UD: Final = 1.0
TARGETS_TRIED: Final = 4
SCREENING: Final = Reason("move.screen_shooters")


def needs_screen(situation: Situation, unit: Unit) -> bool:
    return unit.is_shooter and not (situation.stance.keeps_place or situation.is_stalemate)


def is_exposed(field: Field, unit: Unit, box: Box) -> bool:
    """Foremost against an enemy that could charge it, without line troops on both sides."""
    enemies = chargers_at(field, unit, box)
    if not enemies or _is_flanked_by_friends(field, unit, box):
        return False
    for enemy in field.worth_trying(unit, enemies):
        if _is_foremost(field, unit, box, enemy) and can_charge(field, enemy, unit, box):
            return True
    return False


def _is_foremost(field: Field, unit: Unit, box: Box, enemy: Unit) -> bool:
    nearer = gap(box, enemy.box) - field.numbers.tolerance
    for friend in field.near(enemy.box, nearer):
        if _is_line_friend(friend, unit) and is_within(friend.box, enemy.box, nearer):
            return False
    return True


def _is_flanked_by_friends(field: Field, unit: Unit, box: Box) -> bool:
    reach = BESIDE_UD + field.numbers.tolerance
    left = right = False
    for friend in field.near(box, reach):
        if _is_line_friend(friend, unit) and is_within(box, friend.box, reach):
            aside = box.rightward(friend.box.x, friend.box.y)
            left, right = left or aside < -box.half_width, right or aside > box.half_width
    return left and right


def _is_line_friend(friend: Unit, unit: Unit) -> bool:
    return friend.is_ai and friend is not unit and not (friend.is_shooter or friend.is_fleeing)


class Shoot(Wish):
    """A shot that is known to exist after `move`. Its target is chosen when the order is given."""

    def __init__(self, situation: Situation, unit: Unit, move: Move, reason: Reason) -> None:
        urgency = SHOOT if unit.is_shooter else ATTACK
        super().__init__(reason, urgency, AIMING if move.distance > 0.0 else STANDING)
        self.situation = situation
        self.unit = unit
        self.move = move
        self.key = (THROWING,)
        self.distance = situation.from_enemy[unit.id]

    def plan(self, backwards_only: bool) -> Deed | None:
        situation, unit = self.situation, self.unit
        move = self.move if self.move.distance > 0.0 else self._best_turn()
        enemies = _enemies(
            situation, unit, situation.game.allowance(unit) if move.distance else 0.0
        )
        shot = situation.priorities.best_shot(unit, move.end, enemies)
        if shot is None:
            return None
        deed = Deed(unit, "shoot", move, shot.target, self.reason)
        deed.lane = shot.lane
        return deed

    def _best_turn(self) -> Move:
        """It turns on the spot where that brings a higher priority into its arc."""
        situation, unit = self.situation, self.unit
        field, priorities = situation.field, situation.priorities
        is_careful = _avoids_exposure(situation, unit)
        for tier in priorities.tiers(unit, unit.box, _enemies(situation, unit, 0.0)):
            options: list[Option[Move]] = []
            for enemy in tier:
                move = FiringMoves(field, unit, enemy, enemy.box, 0.0).take()
                if move is not None:
                    key = (*priorities.priority(unit, unit.box, enemy), int(move.kind != NONE))
                    options.append(Option(move, enemy.id, key))
            for option in in_order(options):
                move = option.item
                if move.kind == NONE or not (is_careful and is_exposed(field, unit, move.end)):
                    return move
        return self.move


class TakeCover(Wish):
    """An exposed shooter falls back, to a spot with a shot if there is one."""

    def __init__(self, situation: Situation, unit: Unit, has_shot: bool) -> None:
        super().__init__(SCREENING, SHOOT if has_shot else WITHDRAW, AIMING)
        self.situation = situation
        self.unit = unit

    def plan(self, backwards_only: bool) -> Deed | None:
        situation, field, unit = self.situation, self.situation.field, self.unit
        allowance = situation.game.allowance(unit)
        enemies = _nearest(unit, _enemies(situation, unit, allowance))
        cover: Move | None = None
        for option in ways_out(field, unit, allowance, False):
            move = move_to(field, unit, option.item, allowance, False)
            if move is None or is_exposed(field, unit, move.end):
                continue
            if any(line_of_fire(field, unit, move.end, e, e.box) is not None for e in enemies):
                return Shoot(situation, unit, move, SCREENING).plan(False)
            cover = cover or move
        return None if cover is None else Deed(unit, "withdraw", cover, None, SCREENING)


def shooting_wishes(situation: Situation, unit: Unit, may_move: bool) -> list[Wish]:
    """A shot with the least move that gives one, unless the unit must take cover first."""
    field = situation.field
    reason = Reason("move.shooters" if unit.is_shooter else "move.javelins")
    is_careful = may_move and _avoids_exposure(situation, unit)
    standing = _standing_shot(situation, unit)
    if standing is not None:
        shoot = Shoot(situation, unit, standing, reason)
        if is_careful and is_exposed(field, unit, standing.end):
            return [TakeCover(situation, unit, True), shoot]
        return [shoot]
    if not may_move:
        return []
    enemies = _nearest(unit, _enemies(situation, unit, situation.game.allowance(unit)))
    move = move_to_shoot(situation, unit, enemies, is_careful)
    return [] if move is None else [Shoot(situation, unit, move, reason)]


def move_to_shoot(
    situation: Situation, unit: Unit, enemies: list[Unit], is_careful: bool
) -> Move | None:
    field = situation.field
    options: list[Option[Move]] = []
    for enemy in enemies:
        moves = FiringMoves(field, unit, enemy, enemy.box, situation.game.allowance(unit))
        while (move := moves.take()) is not None:
            if not (is_careful and is_exposed(field, unit, move.end)):
                shorter = moves.shortened(move)
                if shorter is not move and not (
                    is_careful and is_exposed(field, unit, shorter.end)
                ):
                    move = shorter
                options.append(Option(move, enemy.id, (), move.distance))
                break
    return situation.game.dice.best(options, "move.shooters", unit.id) if options else None


def _standing_shot(situation: Situation, unit: Unit) -> Move | None:
    """No move, or a turn on the spot, that gives some shot."""
    for enemy in by_distance(unit.box, _enemies(situation, unit, 0.0)):
        move = FiringMoves(situation.field, unit, enemy, enemy.box, 0.0).take()
        if move is not None:
            return move
    return None


def _avoids_exposure(situation: Situation, unit: Unit) -> bool:
    """A skirmisher takes the risk for a shot: a javelin never outranges a charge."""
    return needs_screen(situation, unit) and not unit.is_skirmisher


def _enemies(situation: Situation, unit: Unit, allowance: float) -> list[Unit]:
    return situation.priorities.in_range(unit, allowance, situation.ruled_out[unit.id])


def _nearest(unit: Unit, enemies: list[Unit]) -> list[Unit]:
    return by_distance(unit.box, enemies)[:TARGETS_TRIED]
