"""logic.answer_fire: a unit under fire shoots back, closes in, or leaves the range."""

from onus_solo.booklet.bans import excess_armor
from onus_solo.booklet.decisions import Activation, Reason
from onus_solo.booklet.dice import Option
from onus_solo.booklet.intents import Urgency
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.charges import Charges, may_reach
from onus_solo.game.sight import line_of_fire
from onus_solo.game.units import Unit
from onus_solo.geometry.gaps import gap
from onus_solo.planner.advancing import Advance
from onus_solo.planner.approach import Approach
from onus_solo.planner.falling_back import FallBack, ways_out
from onus_solo.planner.plan import Plan
from onus_solo.planner.planning import Planning, Ruler, mover_with
from onus_solo.planner.shooters import Shoot, move_to_shoot


def answer_fire(planning: Planning, unit: Unit, reason: Reason, may_close_in: bool) -> list[Plan]:
    ruled_out = planning.ruled_out[unit.id]
    shooters = [enemy for enemy in _firing_on(planning, unit) if enemy.id not in ruled_out]
    if not shooters:
        return []
    options = [Option(enemy, enemy.id, (), gap(unit.box, enemy.box)) for enemy in shooters]
    enemy = planning.dice.best(options, "logic.answer_fire", unit.id)
    side = enemy.side_facing(unit)
    plans: list[Plan] = []
    if is_shooter(unit):
        move = move_to_shoot(planning, unit, [enemy])
        if move is not None:
            plans.append(Shoot(planning, unit, move, reason))
    can_attack = is_shooter(unit) or excess_armor(planning.position, unit, enemy, side) <= 0
    if can_attack and may_close_in:
        plans.append(Advance(planning, unit, Approach(enemy, [], False), reason))
    return [*plans, LeaveRange(planning.ruler, unit, reason, shooters)]


def _firing_on(planning: Planning, unit: Unit) -> list[Unit]:
    """The enemy shooters that have a shot at a unit from beyond its reach."""
    return [
        enemy
        for enemy in planning.fire.shooters
        if not enemy.is_engaged
        and line_of_fire(planning.position, enemy, enemy.box, unit, unit.box) is not None
        and (is_shooter(unit) or not _reaches(planning.ruler, unit, enemy))
    ]


def _reaches(ruler: Ruler, unit: Unit, enemy: Unit) -> bool:
    if not may_reach(ruler.position, unit, enemy.box, unit.move):
        return False
    mover = mover_with(ruler.position, unit, unit.move, ruler.promised)
    return Charges(mover, enemy, enemy.box).take() is not None


class LeaveRange(FallBack):
    """Failing a safer spot, any that these shooters cannot hit as they stand."""

    def __init__(self, ruler: Ruler, unit: Unit, reason: Reason, shooters: list[Unit]) -> None:
        super().__init__(ruler, unit, reason, Urgency.ADVANCE)
        self.shooters = shooters

    def find(self, backwards_only: bool) -> Activation | None:
        found = super().find(backwards_only)
        if found is not None:
            return found
        position, unit, mover = self.ruler.position, self.unit, self.ruler.mover(self.unit)
        for option in ways_out(self.ruler, unit, backwards_only):
            end = option.item
            if all(line_of_fire(position, e, e.box, unit, end) is None for e in self.shooters):
                move = mover.to(end, True)
                if move is not None:
                    return Activation(unit, "withdraw", move, None, self.reason)
        return None
