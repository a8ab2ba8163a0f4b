"""The opening of a turn, and what it leaves for the units to act on."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.bonds import LEFT, STAYS, Bond, remember_bonds
from onus_solo.booklet.cards import choose_cards
from onus_solo.booklet.decisions import StanceRoll, Turn
from onus_solo.booklet.effects import apply_effects
from onus_solo.booklet.enough import Claims
from onus_solo.booklet.logic import Logic, stalemate_rule
from onus_solo.booklet.shooting import Priorities
from onus_solo.booklet.stance_roll import RiderTest, roll_stance
from onus_solo.booklet.stances import Stance, Tasked, stance_of
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.position import Position
from onus_solo.game.units import Unit


class Situation:
    def __init__(self, ai: AiPlayer, turn: Turn, stance: Stance, attack_rule: str) -> None:
        self.ai = ai
        self.turn = turn
        self.position: Position = ai.position
        self.stance = stance
        self.logic = Logic(ai, attack_rule)
        self.priorities = Priorities(ai, stance)
        self.claims = Claims(ai.position, self.logic, stance.prize)
        self.began_in_melee = any(unit.is_engaged for unit in ai.position.ai)
        self._own_stances: dict[str, Stance] = {
            name: Tasked(ai.position, ai.position.by_id[name], task)
            for name, task in ai.tasks.settled().items()
        }

    def stance_of(self, unit: Unit) -> Stance:
        """The army's, unless the scenario has a task for the unit."""
        return self._own_stances.get(unit.id, self.stance) if self._own_stances else self.stance

    def targets(self, unit: Unit) -> list[Unit]:
        stance = self.stance_of(unit)
        is_bound = self.logic.keeps_to_the_stance or (
            stance.is_the_scenarios and not stance.advances
        )
        enemies = stance.targets(unit) if is_bound else self.position.player
        return self.ai.bonds.without_those_left(unit, enemies)

    def needs_screen(self, unit: Unit) -> bool:
        """move.screen_shooters"""
        return is_shooter(unit) and self.logic.takes_cover

    def avoids_exposure(self, unit: Unit) -> bool:
        """One with javelins takes the risk for a shot, as a javelin never outranges a charge."""
        has_javelins = unit.missile is not None and unit.missile.javelin
        return self.needs_screen(unit) and not has_javelins

    def remember(self, bonds: list[Bond]) -> None:
        """Writes the turn's new bonds into the memo, with the old ones that still hold."""
        acted = {given.unit.id for given in self.turn.activations if given.action != "face"}
        for bond in self.ai.bonds.all:
            unit = bond.unit
            if bond.kind == LEFT:
                holds = self.logic.keeps_safe(unit)
            elif bond.kind == STAYS:
                holds = unit.contact_with(bond.enemy) is not None
            else:
                holds = unit.id not in acted and not unit.is_engaged
            if holds:
                bonds.append(bond)
        remember_bonds(self.ai.memo, bonds)


def open_turn(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> Situation:
    """The cards, the stance die and the cards' effects: the same with and without positions."""
    begin_turn(ai)
    choose_cards(ai, turn)
    return take_stance(ai, turn, roll_stance(ai, turn, can_ride_round))


def begin_turn(ai: AiPlayer) -> None:
    ai.position.forget_charges()
    ai.tasks.settled()  # so that its question comes before any card is turned over


def take_stance(ai: AiPlayer, turn: Turn, roll: StanceRoll) -> Situation:
    turn.stance = roll
    apply_effects(ai, turn)
    stance = stance_of(ai.position, roll, ai.facts.is_known_in_danger)
    return Situation(ai, turn, stance, stalemate_rule(ai))
