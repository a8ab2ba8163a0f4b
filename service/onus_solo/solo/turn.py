"""The AI's whole turn, in the booklet's order."""

from onus_solo.field.units import Unit
from onus_solo.solo import logic
from onus_solo.solo.decisions import Deed, Melee, Reason, Shot
from onus_solo.solo.effects import apply_effects
from onus_solo.solo.game import Game
from onus_solo.solo.melee import order_melees, pick_event
from onus_solo.solo.movement.activation import activate
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.orders import choose_orders
from onus_solo.solo.shooting import fire
from onus_solo.solo.stance import roll_stance
from onus_solo.solo.stances import stance_of


class Turn:
    def __init__(
        self,
        deeds: list[Deed],
        waiting: list[tuple[Unit, Reason]],
        shots: list[Shot],
        melees: list[Melee],
    ) -> None:
        self.deeds = deeds
        self.waiting = waiting
        self.shots = shots
        self.melees = melees


def play_turn(game: Game, with_events: bool) -> Turn:
    choose_orders(game)
    roll = roll_stance(game)
    apply_effects(game)
    situation = Situation(game, stance_of(game, roll))
    deeds, waiting = activate(situation)
    shots = fire(situation.priorities, deeds)
    melees = order_melees(game)
    if with_events:
        for melee in melees:
            melee.event = pick_event(game, melee.unit, melee.enemy, "attacker", "melee")
    logic.note_progress(game, situation.nearest_yet, len(shots), len(melees))
    return Turn(deeds, waiting, shots, melees)
