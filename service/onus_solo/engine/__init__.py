"""The one front door: check a request, decide, and put the decision into words.

Every function here is pure, but for picking a seed where the request has none. Each raises
`ImpossibleRequest` for a request that no battle could match, and `InputNeeded` when a rule reads
something that only the real table knows. One that needs over `most_work` raises `OverBudget`.
"""

from onus_solo.engine.decisions import (
    brief,
    order_melees,
    outcome_of,
    pick_event,
    play_turn,
    preview_orders,
    preview_stance,
    set_up,
)
from onus_solo.planner.budget import OverBudget

__all__ = [
    "OverBudget",
    "brief",
    "order_melees",
    "outcome_of",
    "pick_event",
    "play_turn",
    "preview_orders",
    "preview_stance",
    "set_up",
]
