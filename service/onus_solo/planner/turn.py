"""The AI's whole turn, in the booklet's order."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import Turn
from onus_solo.booklet.idling import note_turn
from onus_solo.booklet.melee import order_melees, pick_event
from onus_solo.booklet.situation import open_turn
from onus_solo.booklet.unused import take_back_idle_cards
from onus_solo.planner.activating import activate
from onus_solo.planner.budget import Budget
from onus_solo.planner.circumvent import rider_test
from onus_solo.planner.planning import Planning, Ruler
from onus_solo.planner.shooters import choose_shots


def plan_turn(ai: AiPlayer, turn: Turn, budget: Budget, with_events: bool) -> None:
    """Fills in `turn`, and leaves the position as its orders do."""
    ruler = Ruler(ai, turn, budget)
    planning = Planning(open_turn(ai, turn, rider_test(ruler)), ruler)
    give_orders(planning)
    close_turn(planning, with_events)


def give_orders(planning: Planning) -> None:
    ai, turn = planning.situation.ai, planning.situation.turn
    activate(planning)
    take_back_idle_cards(ai, turn)
    turn.shots = choose_shots(planning)


def close_turn(planning: Planning, with_events: bool) -> None:
    ai, turn = planning.situation.ai, planning.situation.turn
    turn.melees = order_melees(ai)
    if with_events:
        for melee in turn.melees:
            melee.event = pick_event(ai, melee.unit, melee.enemy, "attacker", "melee")
    note_turn(planning.situation, planning.nearest_yet)
