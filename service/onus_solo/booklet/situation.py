"""The opening of a turn, and what it leaves for the units to act on."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.cards import choose_cards
from onus_solo.booklet.decisions import Turn
from onus_solo.booklet.effects import apply_effects
from onus_solo.booklet.logic import Logic
from onus_solo.booklet.shooting import Priorities
from onus_solo.booklet.stance_roll import RiderTest, roll_stance
from onus_solo.booklet.stances import Stance, stance_of
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.position import Position
from onus_solo.game.units import Unit


class Situation:
    def __init__(self, ai: AiPlayer, turn: Turn, stance: Stance) -> None:
        self.ai = ai
        self.turn = turn
        self.position: Position = ai.position
        self.stance = stance
        self.logic = Logic(ai)
        self.priorities = Priorities(ai, stance)
        self.began_in_melee = any(unit.is_engaged for unit in ai.position.ai)

    def targets(self, unit: Unit) -> list[Unit]:
        return self.stance.targets(unit) if self.logic.keeps_to_the_stance else self.position.player

    def needs_screen(self, unit: Unit) -> bool:
        """move.screen_shooters"""
        return is_shooter(unit) and self.logic.takes_cover and not self.stance.keeps_place


def open_turn(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> Situation:
    """The cards, the stance die and the cards' effects: the same with and without positions."""
    ai.position.forget_charges()
    choose_cards(ai, turn)
    turn.stance = roll = roll_stance(ai, turn, can_ride_round)
    apply_effects(ai, turn)
    return Situation(ai, turn, stance_of(ai, roll))
