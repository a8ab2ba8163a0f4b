"""The one front door: check a request, decide, and put the decision into words.

Every function here is pure, but for picking a seed where the request has none. Each raises
`ImpossibleRequest` for a request that no battle could match, and `InputNeeded` when a rule reads
something that only the real table knows. One that needs over `most_work` raises `OverBudget`.
"""

from onus_solo.engine.combat import combat_rows, give_odds, melees_for, roll_fight
from onus_solo.engine.decisions import (
    brief,
    order_melees,
    pick_event,
    play_turn,
    preview_orders,
    preview_stance,
    set_up,
)
from onus_solo.engine.guide import check_reply, guide_turn, question_steps, tests_after
from onus_solo.engine.heaps import Heap, find_heap, heap_among, refuse_heap
from onus_solo.engine.hidden import hidden
from onus_solo.engine.moves import check_move, list_options
from onus_solo.engine.scenarios import list_scenarios, open_scenario
from onus_solo.engine.standing import (
    ais_arrivals,
    bring_on_the_players,
    outcome_of,
    standing_of,
    worded_arrivals,
)
from onus_solo.planner.budget import OverBudget

__all__ = [
    "Heap",
    "OverBudget",
    "ais_arrivals",
    "brief",
    "bring_on_the_players",
    "check_move",
    "check_reply",
    "combat_rows",
    "find_heap",
    "give_odds",
    "guide_turn",
    "heap_among",
    "hidden",
    "list_options",
    "list_scenarios",
    "melees_for",
    "open_scenario",
    "order_melees",
    "outcome_of",
    "pick_event",
    "play_turn",
    "preview_orders",
    "preview_stance",
    "question_steps",
    "refuse_heap",
    "roll_fight",
    "set_up",
    "standing_of",
    "tests_after",
    "worded_arrivals",
]
