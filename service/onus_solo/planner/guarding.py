"""What a unit that keeps its place may still do: shield the General, and face a menace."""

import math
from typing import Final

from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.intents import Urgency
from onus_solo.game.menace import is_menace, menaces
from onus_solo.game.moves import Move
from onus_solo.game.position import Position
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import clamp, direction, turn_between
from onus_solo.geometry.box import Box
from onus_solo.geometry.gaps import distance_to_segment, gap
from onus_solo.geometry.sweeps import crosses
from onus_solo.planner.obstacles import Cards
from onus_solo.planner.plan import LesserAttack, Phase, Plan
from onus_solo.planner.planning import Planning, Ruler
from onus_solo.planner.steering import Goal, Steering, anywhere, face, straight_to, way_to

ELBOW_ROOM: Final = 0.25


def post_guards(planning: Planning, free: list[Unit]) -> dict[str, Unit]:
    """For each menace to the General that no friend bars, the nearest free unit, by its id."""
    position, general = planning.position, planning.position.ai_general
    if general is None:
        return {}
    guards: dict[str, Unit] = {}
    threats = [Option(e, e.id, (), gap(general.box, e.box)) for e in menaces(position, general)]
    for threat in in_order(threats):
        enemy = threat.item
        if len(guards) == len(free):
            break
        if not _is_barred(position, general, enemy):
            options = [
                Option(unit, unit.id, (), _off_the_line(unit.box, general, enemy))
                for unit in free
                if unit.id not in guards
            ]
            guards[planning.dice.best(options, "screen", enemy.id).id] = enemy
    return guards


class StepBetween(Plan):
    def __init__(
        self, ruler: Ruler, unit: Unit, general: Unit, enemy: Unit, reason: Reason
    ) -> None:
        super().__init__(reason, Urgency.ATTACK, Phase.MOVING)
        self.ruler = ruler
        self.unit = unit
        self.general = general
        self.enemy = enemy
        self.key = (LesserAttack.STEPPING_BETWEEN,)

    def find(self, backwards_only: bool) -> Activation | None:
        position, unit, general, enemy = self.ruler.position, self.unit, self.general, self.enemy
        if enemy.is_engaged or _is_barred(position, general, enemy):
            return None
        options: list[Option[Move]] = []
        cards, may_search = Cards(self.ruler, unit, set()), not self.ruler.budget.cuts_short()
        for goal in _between(unit, general, enemy):
            way = way_to(cards, unit.box, [goal]) if may_search else None
            steering = Steering(
                self.ruler.mover(unit), way or straight_to(unit.box, goal), anywhere
            )
            move = steering.move(may_search)
            if move is not None:
                options.append(Option(move, "", (), _off_the_line(move.end, general, enemy)))
                if options[-1].distance < ELBOW_ROOM:
                    break
        if not options:
            return None
        return Activation(unit, "screen", in_order(options)[0].item, enemy, self.reason)


class FaceMenace(Plan):
    def __init__(self, ruler: Ruler, unit: Unit, enemy: Unit, reason: Reason) -> None:
        super().__init__(reason, Urgency.TURN, Phase.FOLLOWING)
        self.ruler = ruler
        self.unit = unit
        self.enemy = enemy

    def find(self, backwards_only: bool) -> Activation | None:
        move = face(self.ruler.mover(self.unit), self.unit.box.bearing_to(self.enemy.box))
        return (
            None if move is None else Activation(self.unit, "face", move, self.enemy, self.reason)
        )


def unfaced_menace(ruler: Ruler, unit: Unit) -> Unit | None:
    """The nearest menace, if it is outside the unit's front arc."""
    position = ruler.position
    enemies = ruler.threats(unit, unit.box, 0.0)
    # Past the last one outside the arc, it makes no difference who is a menace.
    while enemies and _is_faced(position, unit, enemies[-1]):
        enemies.pop()
    for enemy in enemies:
        if is_menace(position, enemy, unit):
            return None if _is_faced(position, unit, enemy) else enemy
    return None


def _is_faced(position: Position, unit: Unit, enemy: Unit) -> bool:
    off = turn_between(unit.box.facing, unit.box.bearing_to(enemy.box))
    return math.fabs(off) <= position.numbers.arc


def _is_barred(position: Position, general: Unit, enemy: Unit) -> bool:
    x, y = general.box.x, general.box.y
    dx, dy = enemy.box.x - x, enemy.box.y - y
    return any(
        friend.is_ai and friend is not general and crosses(x, y, dx, dy, friend.box, 0.0)
        for friend in position.nearby.along(x, y, dx, dy, 0.0)
    )


def _off_the_line(box: Box, general: Unit, enemy: Unit) -> float:
    x, y = general.box.x, general.box.y
    return distance_to_segment(box.x - x, box.y - y, enemy.box.x - x, enemy.box.y - y)


def _between(unit: Unit, general: Unit, enemy: Unit) -> list[Goal]:
    """Spots on the line from the General to the menace, facing it: the unit's nearest first."""
    start, behind = unit.box, general.box
    heading = behind.bearing_to(enemy.box)
    ux, uy = direction(heading)
    least = behind.extent(ux, uy) + start.half_depth + ELBOW_ROOM
    room = behind.distance_to(enemy.box) - enemy.box.extent(ux, uy) - start.half_depth - ELBOW_ROOM
    most = max(least, room)
    level = clamp((start.x - behind.x) * ux + (start.y - behind.y) * uy, least, most)
    return [
        Goal(start.placed(behind.x + ux * along, behind.y + uy * along, heading), enemy)
        for along in (level, (level + most) / 2.0, most)
    ]
