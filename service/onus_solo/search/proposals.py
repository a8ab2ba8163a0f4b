"""The orders that `master` weighs for a unit. Each is legal on the board that it is found on."""

from typing import Final

from onus_solo.booklet.decisions import Activation, Reason, Shot
from onus_solo.booklet.terms import envelops
from onus_solo.game.charges import Charges, may_reach
from onus_solo.game.legality import make_move
from onus_solo.game.moves import FULL, NO_LINES, NONE, Move, SightLine, spot
from onus_solo.game.nearby import by_distance
from onus_solo.game.numbers import ANGLE_MARGIN
from onus_solo.game.position import Position
from onus_solo.game.sight import FiringMoves, is_long_range, line_of_fire, may_shoot
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import compass_point, direction
from onus_solo.geometry.box import Box
from onus_solo.planner.falling_back import is_backwards
from onus_solo.planner.plan import least_move
from onus_solo.planner.planning import mover_with
from onus_solo.planner.steering import face
from onus_solo.search.weights import WEIGHTS

OWN: Final = Reason("level.order")

TARGETS: Final = 4
TARGETS_FROM_EACH_SPOT: Final = 2
WAYS_ROUND: Final = 8
SLANTS: Final = [0.0, 1.0, -1.0]  # a list: mypyc miscompiles constant float tuples
STRIDES: Final = [1.0, 0.75]


class Proposal:
    """An order, and what it `earns` besides its forecast. Its units may be of any copy."""

    def __init__(self, given: Activation, earns: float) -> None:
        self.given = given
        self.earns = earns
        self.unit: str = given.unit.id
        self.target: str = "" if given.target is None else given.target.id
        self.is_charge: bool = given.action == "charge"
        self.is_shot: bool = given.line is not None
        is_leaving = given.action in ("withdraw", "disengage")
        self.falls_back: bool = is_leaving and is_backwards(given.move)

    def is_legal(self, position: Position, march_bonus: float) -> bool:
        move = self.given.move
        unit = position.by_id[self.unit]
        mover = mover_with(position, unit, unit.move + march_bonus, NO_LINES)
        if self.is_charge:
            target = position.by_id[self.target]
            return Charges(mover, target, target.box).to(move.end) is not None
        if move.kind != NONE and mover.to(move.end, move.kind == FULL) is None:
            return False
        return not self.is_shot or self.shot(position) is not None

    def shot(self, position: Position) -> Shot | None:
        """From where its move ends, if it has one on this board."""
        unit, target, end = (
            position.by_id[self.unit],
            position.by_id[self.target],
            self.given.move.end,
        )
        line = None if target.is_engaged else line_of_fire(position, unit, end, target, target.box)
        if line is None:
            return None
        return Shot(unit, line, is_long_range(position, unit, end, target.box), OWN.rule)

    def carry_out(self, position: Position) -> None:
        charged = position.by_id[self.target] if self.is_charge else None
        make_move(position, position.by_id[self.unit], self.given.move, charged)


def does_the_same(one: Activation, other: Activation) -> bool:
    """The same action on the same enemy, from whatever spot."""
    targets = ["" if each.target is None else each.target.id for each in (one, other)]
    return one.action == other.action and targets[0] == targets[1]


class Proposer:
    """For one unit, where it began the turn. It ends across none of its friends' `lines`."""

    def __init__(
        self, position: Position, unit: Unit, allowance: float, lines: list[SightLine]
    ) -> None:
        self.position = position
        self.unit = unit
        self.mover = mover_with(position, unit, allowance, lines)
        self.enemies = by_distance(unit.box, position.player)
        standing = [enemy for enemy in self.enemies if not enemy.is_fleeing]
        self.nearest = (standing or self.enemies)[0]
        self.found: list[Proposal] = []

    def proposals(self, eagerness: float) -> list[Proposal]:
        """A charge earns `eagerness`."""
        unit = self.unit
        steps = self._steps()
        if not unit.is_engaged:
            strides = self._strides()
            if unit.missile is not None:
                self._shots(steps + strides if unit.is_skirmisher else steps)
            if unit.is_unbroken:
                self._charges(eagerness)
            steps += strides
            turn = face(self.mover, unit.box.bearing_to(self.nearest.box))
            if turn is not None:
                self._add(Activation(unit, "face", turn, self.nearest, OWN))
        for move in steps:
            self._move(move)
        return self.found

    def _charges(self, eagerness: float) -> None:
        position, unit, allowance = self.position, self.unit, self.mover.allowance
        mover = mover_with(position, unit, allowance, NO_LINES)
        near = [enemy for enemy in self.enemies if may_reach(position, unit, enemy.box, allowance)]
        for enemy in near[: 2 * TARGETS]:
            charges = Charges(mover, enemy, enemy.box)
            move = charges.take()
            if move is not None:
                given = Activation(unit, "charge", move, enemy, OWN)
                given.side, given.envelops = charges.side, envelops(unit, enemy, charges.side)
                self.found.append(Proposal(given, eagerness))

    def _shots(self, moves: list[Move]) -> None:
        position, unit, mover = self.position, self.unit, self.mover
        targets = [
            enemy
            for enemy in self.enemies
            if not enemy.is_engaged and may_shoot(position, unit, enemy.box, mover.allowance)
        ]
        targets = [e for at, e in enumerate(targets) if at < TARGETS or e.has_general or e.wounds]
        for enemy in targets[: 2 * TARGETS]:
            firing = FiringMoves(mover, enemy, enemy.box)
            least = firing.take()
            if least is not None:
                self._shoot(firing.shortened(least), enemy)
        for move in moves:
            before = len(self.found)
            for enemy in targets:
                if len(self.found) - before == TARGETS_FROM_EACH_SPOT:
                    break
                if not self._shoot(move, enemy):
                    self._turn_and_shoot(move, enemy)

    def _turn_and_shoot(self, move: Move, enemy: Unit) -> None:
        end = spot(move.end, move.end.x, move.end.y, move.end.bearing_to(enemy.box))
        if line_of_fire(self.position, self.unit, end, enemy, enemy.box) is not None:
            turned = self.mover.to(end, move.kind == FULL)
            if turned is not None:
                self._shoot(turned, enemy)

    def _shoot(self, move: Move, enemy: Unit) -> bool:
        line = line_of_fire(self.position, self.unit, move.end, enemy, enemy.box)
        if line is not None:
            given = Activation(self.unit, "shoot", move, enemy, OWN)
            given.line = line
            self._add(given)
        return line is not None

    def _move(self, move: Move) -> None:
        if self.unit.is_engaged:
            self._add(Activation(self.unit, "disengage", move, None, OWN))
        elif self._ground_gained(move) > 0.0:
            self._add(Activation(self.unit, "advance", move, self.nearest, OWN))
        else:
            self._add(Activation(self.unit, "withdraw", move, None, OWN))

    def _steps(self) -> list[Move]:
        """Reduced moves all round, facing the nearest enemy."""
        mover, start, moves = self.mover, self.unit.box, list[Move]()
        for way in range(WAYS_ROUND):
            ux, uy = direction(start.facing + 360.0 * way / WAYS_ROUND)
            far = mover.run(ux, uy, mover.reduced)
            end = start.at(start.x + ux * far, start.y + uy * far)
            move = mover.to(spot(start, end.x, end.y, self._facing(end)), False)
            if move is not None and move.distance >= least_move(mover):
                moves.append(move)
        return moves

    def _strides(self) -> list[Move]:
        """Full moves, ahead and to each edge of the arc."""
        mover, start, moves = self.mover, self.unit.box, list[Move]()
        for slant in SLANTS:
            heading = start.facing + slant * (mover.numbers.arc - ANGLE_MARGIN)
            ux, uy = direction(heading)
            gone = mover.allowance + 1.0
            for share in STRIDES:
                far = share * mover.allowance
                facing = self._facing(start.at(start.x + ux * far, start.y + uy * far))
                move = mover.march(heading, far, facing) if far < gone else None
                if move is not None and move.distance >= least_move(mover):
                    moves.append(move)
                    gone = move.distance
        return moves

    def _facing(self, end: Box) -> float:
        return compass_point(end.bearing_to(self.nearest.box))

    def _ground_gained(self, move: Move) -> float:
        return move.start.distance_to(self.nearest.box) - move.end.distance_to(self.nearest.box)

    def _add(self, given: Activation) -> None:
        earns = 0.0
        if given.move.kind != NONE:
            earns = WEIGHTS.own_pace * self._ground_gained(given.move) - WEIGHTS.departure
        self.found.append(Proposal(given, earns))
