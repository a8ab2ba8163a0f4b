"""The AI Player of the ONUS! solo rules, as a library.

The names here are the package's public ones; its modules may be rearranged.
"""

from onus_solo.engine import (
    brief,
    order_melees,
    outcome_of,
    pick_event,
    play_turn,
    preview_orders,
    preview_stance,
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
from onus_solo.model.requests import EventRequest, Request, SetupRequest
from onus_solo.reading.body import read_body

__all__ = [
    "EventRequest",
    "ImpossibleRequest",
    "InputNeeded",
    "InvalidRequest",
    "OnusError",
    "Request",
    "SetupRequest",
    "TooLarge",
    "Unreadable",
    "brief",
    "order_melees",
    "outcome_of",
    "pick_event",
    "play_turn",
    "preview_orders",
    "preview_stance",
    "read_body",
    "set_up",
]
