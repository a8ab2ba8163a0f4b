"""The AI Player of the ONUS! solo rules, as a library.

The names here are the package's public ones; its modules may be rearranged.
"""

from onus_solo.engine import (
    brief,
    check_move,
    give_odds,
    guide_turn,
    list_options,
    open_scenario,
    order_melees,
    outcome_of,
    pick_event,
    play_turn,
    preview_orders,
    preview_stance,
    roll_fight,
    set_up,
)
from onus_solo.errors import (
    ImpossibleRequest,
    InputNeeded,
    InvalidRequest,
    OnusError,
    TooLarge,
    Unreadable,
)
from onus_solo.model.guide import GuideRequest
from onus_solo.model.requests import (
    EventRequest,
    MoveRequest,
    OptionsRequest,
    Request,
    SetupRequest,
)
from onus_solo.model.scenarios import Scenario
from onus_solo.reading.body import read_body

__all__ = [
    "EventRequest",
    "GuideRequest",
    "ImpossibleRequest",
    "InputNeeded",
    "InvalidRequest",
    "MoveRequest",
    "OnusError",
    "OptionsRequest",
    "Request",
    "Scenario",
    "SetupRequest",
    "TooLarge",
    "Unreadable",
    "brief",
    "check_move",
    "give_odds",
    "guide_turn",
    "list_options",
    "open_scenario",
    "order_melees",
    "outcome_of",
    "pick_event",
    "play_turn",
    "preview_orders",
    "preview_stance",
    "read_body",
    "roll_fight",
    "set_up",
]
