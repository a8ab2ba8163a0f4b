"""move.shooters and move.screen_shooters: where a unit stands to shoot."""

from typing import Final

from onus_solo.booklet.decisions import Activation, Reason, Shot, Why
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.intents import Urgency
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.charges import can_charge
from onus_solo.game.features import Feature
from onus_solo.game.menace import chargers_at, count_attackers
from onus_solo.game.moves import NONE, Move
from onus_solo.game.nearby import by_distance
from onus_solo.game.position import Position
from onus_solo.game.sight import FiringMoves, is_long_range, line_of_fire, screen_between
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import gap, is_within
from onus_solo.planner.budget import SHORTLIST
from onus_solo.planner.falling_back import ways_out
from onus_solo.planner.ground import on_better_ground
from onus_solo.planner.plan import LesserAttack, Phase, Plan
from onus_solo.planner.planning import Planning

BESIDE_UD: Final = 1.0
TARGETS_TRIED: Final = 4
SCREENING: Final = Reason("move.screen_shooters")


def is_exposed(planning: Planning, unit: Unit, box: Box) -> bool:
    enemies = chargers_at(planning.position, unit, box)
    if planning.ruler.budget.is_far_over():
        enemies = by_distance(box, enemies)[:SHORTLIST]
    return is_exposed_to(planning.position, unit, box, enemies)


def is_exposed_to(position: Position, unit: Unit, box: Box, enemies: list[Unit]) -> bool:
    """Foremost against an enemy that could charge it, without line troops on both sides."""
    if not enemies or _is_flanked_by_friends(position, unit, box):
        return False
    screen: Unit | None = None
    for enemy in enemies:
        nearer = gap(box, enemy.box) - position.numbers.tolerance
        # The friend that is nearer to one enemy is most likely nearer to the next.
        if screen is None or not is_within(screen.box, enemy.box, nearer):
            screen = _line_friend_within(position, unit, enemy, nearer)
            if screen is None and can_charge(position, enemy, unit, box):
                return True
    return False


def is_within_reach(planning: Planning, unit: Unit, box: Box) -> bool:
    """Of an enemy's charge or shot."""
    threats = planning.ruler.threats(unit, box, 0.0)
    return count_attackers(planning.position, unit, box, threats, 1) > 0


def is_too_risky(planning: Planning, unit: Unit, box: Box) -> bool:
    """For a unit to move to, when it need not."""
    if planning.situation.avoids_exposure(unit) and is_exposed(planning, unit, box):
        return True
    is_wary = unit.is_unbroken and planning.logic.keeps_safe(unit)
    return is_wary and is_within_reach(planning, unit, box)


def may_shoot_from(planning: Planning, unit: Unit, box: Box) -> bool:
    """Whether a unit may move there for the sake of a shot."""
    return not (planning.queues.is_in_a_lane(unit, box) or is_too_risky(planning, unit, box))


def _line_friend_within(position: Position, unit: Unit, enemy: Unit, reach: float) -> Unit | None:
    for friend in position.nearby.around(enemy.box, reach):
        if _is_line_friend(friend, unit) and is_within(friend.box, enemy.box, reach):
            return friend
    return None


def _is_flanked_by_friends(position: Position, unit: Unit, box: Box) -> bool:
    reach = BESIDE_UD + position.numbers.tolerance
    left = right = False
    for friend in position.nearby.around(box, reach):
        if _is_line_friend(friend, unit) and is_within(box, friend.box, reach):
            aside = box.rightward(friend.box.x, friend.box.y)
            left, right = left or aside < -box.half_width, right or aside > box.half_width
    return left and right


def _is_line_friend(friend: Unit, unit: Unit) -> bool:
    return friend.is_ai and friend is not unit and not (is_shooter(friend) or friend.is_fleeing)


class Shoot(Plan):
    """A shot that is known to exist after `move`. Its target is chosen when the order is given."""

    def __init__(self, planning: Planning, unit: Unit, move: Move, reason: Reason) -> None:
        urgency = Urgency.SHOOT if is_shooter(unit) else Urgency.ATTACK
        super().__init__(reason, urgency, Phase.AIMING if move.distance > 0.0 else Phase.STANDING)
        self.planning = planning
        self.unit = unit
        self.move = move
        # Line troops that throw on their way in are followed by the next rank, not gone round.
        self.marches = not is_shooter(unit) and not planning.situation.began_in_melee
        self.key = (LesserAttack.THROWING,)
        self.distance = planning.from_enemy[unit.id]

    def find(self, backwards_only: bool) -> Activation | None:
        planning, unit = self.planning, self.unit
        move = self.move if self.move.distance > 0.0 else self._best_turn()
        enemies = _enemies(
            planning, unit, planning.ruler.turn.allowance(unit) if move.distance else 0.0
        )
        shot = planning.situation.priorities.best_shot(unit, move.end, enemies)
        if shot is None:
            return None
        activation = Activation(unit, "shoot", move, shot.target, self.reason)
        activation.line = shot.line
        return activation

    def _best_turn(self) -> Move:
        """It turns on the spot where that brings a higher priority into its arc."""
        planning, unit = self.planning, self.unit
        position, priorities = planning.position, planning.situation.priorities
        is_careful = planning.situation.avoids_exposure(unit)
        standing = planning.ruler.mover(unit).on_the_spot()
        for tier in priorities.tiers(unit, unit.box, _enemies(planning, unit, 0.0)):
            options: list[Option[Move]] = []
            for enemy in tier:
                move = FiringMoves(standing, enemy, enemy.box).take()
                if move is not None:
                    is_long = is_long_range(position, unit, unit.box, enemy.box)
                    key = (*priorities.priority(unit, enemy, is_long), int(move.kind != NONE))
                    options.append(Option(move, enemy.id, key))
            for option in in_order(options):
                move = option.item
                if move.kind == NONE or not (is_careful and is_exposed(planning, unit, move.end)):
                    return move
        return self.move


class TakeCover(Plan):
    """An exposed shooter falls back, to a spot with a shot if there is one."""

    def __init__(self, planning: Planning, unit: Unit, has_shot: bool) -> None:
        super().__init__(SCREENING, Urgency.SHOOT if has_shot else Urgency.WITHDRAW, Phase.AIMING)
        self.planning = planning
        self.unit = unit

    def find(self, backwards_only: bool) -> Activation | None:
        planning, position, unit = self.planning, self.planning.position, self.unit
        mover = planning.ruler.mover(unit)
        enemies = _nearest(unit, _enemies(planning, unit, mover.allowance))
        cover: Move | None = None
        for option in ways_out(planning.ruler, unit, False):
            move = mover.to(option.item, False)
            if move is None or is_exposed(planning, unit, move.end):
                continue
            if any(line_of_fire(position, unit, move.end, e, e.box) is not None for e in enemies):
                return Shoot(planning, unit, move, SCREENING).find(False)
            cover = cover or move
        return None if cover is None else Activation(unit, "withdraw", cover, None, SCREENING)


def take_cover(planning: Planning, unit: Unit) -> Plan | None:
    """For a shooter with no shot. A search cut short passes over one that is hemmed in."""
    ruler = planning.ruler
    if ruler.budget.cuts_short():
        mover = ruler.mover(unit)
        if all(mover.to(way.item, False) is None for way in ways_out(ruler, unit, False)):
            return None
    is_needed = is_exposed(planning, unit, unit.box)
    return TakeCover(planning, unit, False) if is_needed else None


def shooting_plans(planning: Planning, unit: Unit, reason: Reason, may_move: bool) -> list[Plan]:
    """A shot with the least move that gives one, unless the unit must take cover first."""
    standing = _standing_shot(planning, unit)
    if standing is not None:
        shoot = Shoot(planning, unit, standing, reason)
        if planning.situation.avoids_exposure(unit) and is_exposed(planning, unit, standing.end):
            return [TakeCover(planning, unit, True), shoot]
        return [shoot]
    if planning.situation.ai.trace.wanted:
        for enemy, _ in hidden_from(planning, unit):
            planning.situation.ai.trace.refusal("terrain.sight", unit.id, enemy.id)
    if not may_move:
        return []
    enemies = _nearest(unit, _enemies(planning, unit, planning.ruler.turn.allowance(unit)))
    move = move_to_shoot(planning, unit, enemies)
    return [] if move is None else [Shoot(planning, unit, move, reason)]


def hidden_from(planning: Planning, unit: Unit) -> list[tuple[Unit, Feature]]:
    """For a unit with no shot: the nearest enemies in range that terrain hides, and what does."""
    position, hidden = planning.position, list[tuple[Unit, Feature]]()
    if position.terrain.screens:
        with planning.ruler.budget.aside():
            for enemy in _nearest(unit, _enemies(planning, unit, 0.0)):
                if screen := screen_between(position, unit, enemy):
                    hidden.append((enemy, screen))
    return hidden


def move_to_shoot(planning: Planning, unit: Unit, enemies: list[Unit]) -> Move | None:
    options: list[Option[Move]] = []
    for enemy in enemies:
        moves = FiringMoves(planning.ruler.mover(unit), enemy, enemy.box)
        while (move := moves.take()) is not None:
            if may_shoot_from(planning, unit, move.end):
                shorter = moves.shortened(move)
                if shorter is not move and may_shoot_from(planning, unit, shorter.end):
                    move = shorter
                move = _from_good_ground(planning, moves, move)
                options.append(Option(move, enemy.id, (), move.distance))
                break
    return planning.dice.best(options, "move.shooters", unit.id) if options else None


def _from_good_ground(planning: Planning, moves: FiringMoves, move: Move) -> Move:
    """A unit that has to move for its shot anyway."""
    position, unit, enemy = planning.position, moves.unit, moves.target
    if not position.terrain.good or move.distance == 0.0:
        return move

    def serves(end: Box) -> bool:
        has_shot = line_of_fire(position, unit, end, enemy, enemy.box) is not None
        return has_shot and may_shoot_from(planning, unit, end)

    return on_better_ground(moves.mover, move, unit.is_skirmisher, serves) or move


def choose_shots(planning: Planning) -> list[Shot]:
    """Shots are fired after all moves, so their targets are chosen on the final board."""
    situation = planning.situation
    shots: list[Shot] = []
    for activation in situation.turn.activations:
        if activation.line is None:
            continue
        unit, promised = activation.unit, activation.line.target
        enemies = [*planning.ruler.in_range(unit, 0.0, {promised.id}), promised]
        shot = permitted_shot(planning, unit, enemies)
        if shot is not None and situation.claims.is_doomed(shot.target):
            wanting = [enemy for enemy in enemies if not situation.claims.is_doomed(enemy)]
            other = permitted_shot(planning, unit, wanting)
            if other is not None:
                other.rule = "logic.enough"
                if other.why:
                    other.why.insert(0, Why("enough", enemy=shot.target))
                shot = other
        if shot is not None:
            situation.claims.shoot(unit, shot.target, shot.is_long)
            shots.append(shot)
    return shots


def permitted_shot(planning: Planning, unit: Unit, enemies: list[Unit]) -> Shot | None:
    situation = planning.situation
    while (shot := situation.priorities.best_shot(unit, unit.box, enemies)) is not None:
        if not situation.ai.overrides.forbids_shot(unit.id, shot.target.id):
            return shot
        enemies.remove(shot.target)
    return None


def _standing_shot(planning: Planning, unit: Unit) -> Move | None:
    """No move, or a turn on the spot, that gives some shot."""
    standing = planning.ruler.mover(unit).on_the_spot()
    for enemy in by_distance(unit.box, _enemies(planning, unit, 0.0)):
        move = FiringMoves(standing, enemy, enemy.box).take()
        if move is not None:
            return move
    return None


def _enemies(planning: Planning, unit: Unit, allowance: float) -> list[Unit]:
    return planning.ruler.in_range(unit, allowance, planning.ruled_out[unit.id])


def _nearest(unit: Unit, enemies: list[Unit]) -> list[Unit]:
    return by_distance(unit.box, enemies)[:TARGETS_TRIED]
