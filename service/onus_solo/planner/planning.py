"""What the planner knows and measures while it gives a turn's orders."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import Reason, Turn
from onus_solo.booklet.idling import nearest_yet
from onus_solo.booklet.situation import Situation
from onus_solo.game.charges import may_reach
from onus_solo.game.menace import nearest_first
from onus_solo.game.moves import Mover, SightLine
from onus_solo.game.numbers import MARGIN
from onus_solo.game.position import Position
from onus_solo.game.sight import may_shoot
from onus_solo.game.units import Unit
from onus_solo.geometry.angles import length
from onus_solo.geometry.box import Box
from onus_solo.geometry.outline import Outline, outline_of
from onus_solo.planner.budget import Budget
from onus_solo.planner.queues import Queues


def mover_with(position: Position, unit: Unit, allowance: float, lines: list[SightLine]) -> Mover:
    mover = Mover(position, unit, allowance, lines)
    mover.stretch = MARGIN  # the table's tolerance is for the player's hand, not for an order
    return mover


class Ruler:
    """How far the AI's units reach this turn. The stance die needs it before there is a stance."""

    def __init__(self, ai: AiPlayer, turn: Turn, budget: Budget) -> None:
        self.position: Position = ai.position
        self.dice = ai.dice
        self.bonds = ai.bonds
        self.turn = turn
        self.budget = budget
        # The sight lines that shooters have been promised, and that later moves keep clear.
        self.promised: list[SightLine] = []
        self._outlines: dict[Box, Outline] = {}

    def mover(self, unit: Unit) -> Mover:
        return mover_with(self.position, unit, self.turn.allowance(unit), self.promised)

    def outline(self, box: Box) -> Outline:
        outline = self._outlines.get(box)
        if outline is None:
            outline = self._outlines[box] = outline_of(box)
        return outline

    def in_reach(self, unit: Unit, enemies: list[Unit]) -> list[Unit]:
        """Those that the unit might charge."""
        allowance = self.turn.allowance(unit)
        near = [enemy for enemy in enemies if may_reach(self.position, unit, enemy.box, allowance)]
        return self.budget.shortlist(unit, near)

    def threats(self, unit: Unit, box: Box, leeway: float) -> list[Unit]:
        """The free enemies that might attack the unit within `leeway` of `box`, nearest first."""
        return self.budget.shortlist(unit, nearest_first(self.position, unit, box, leeway))

    def in_range(self, unit: Unit, allowance: float, ruled_out: set[str]) -> list[Unit]:
        """The free enemies that the unit might shoot, after a move of this allowance."""
        enemies = [
            enemy
            for enemy in self.position.player
            if may_shoot(self.position, unit, enemy.box, allowance)
            and not enemy.is_engaged
            and enemy.id not in ruled_out
        ]
        return self.budget.shortlist(unit, enemies)


class Planning:
    def __init__(self, situation: Situation, ruler: Ruler) -> None:
        position = situation.position
        self.situation = situation
        self.ruler = ruler
        self.position: Position = position
        self.dice = ruler.dice
        self.stance = situation.stance
        self.logic = situation.logic
        self.from_enemy = {unit.id: position.distance_to_enemy(unit) for unit in position.ai}
        self.nearest_yet = nearest_yet(situation.ai, self.from_enemy)
        self._middle_x = sum([unit.box.x for unit in position.ai]) / len(position.ai)
        self._middle_y = sum([unit.box.y for unit in position.ai]) / len(position.ai)
        # Targets that the player has said a unit can't reach.
        self.ruled_out: dict[str, set[str]] = {unit.id: set() for unit in position.ai}
        # The ban that last kept each unit from a charge.
        self.refusals: dict[str, Reason] = {}
        # The units that are on their way. A friend follows one of these, and goes round any other.
        self.marching: set[str] = set()
        self.queues = Queues(position)
        # The enemies to which a route has been sought in vain.
        self.walled_in: set[str] = set()
        self.fire = self.logic.fire

    def targets(self, unit: Unit) -> list[Unit]:
        ruled_out, targets = self.ruled_out[unit.id], self.situation.targets(unit)
        return [enemy for enemy in targets if enemy.id not in ruled_out] if ruled_out else targets

    def faces_fire(self, unit: Unit) -> bool:
        """An enemy shooter might have it in range once it has moved."""
        for enemy in self.fire.shooters:
            if may_shoot(self.position, enemy, unit.box, 0.0, unit.move):
                return True
        return False

    def from_middle(self, unit: Unit) -> float:
        """Of units that are level, the middle ones go first, so that neighbours go together."""
        return length(unit.box.x - self._middle_x, unit.box.y - self._middle_y)
