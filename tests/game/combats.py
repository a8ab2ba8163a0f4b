"""Requests about one combat, on a board in the notation of tests/cases."""

import msgspec

from onus_solo.model.requests import EventRequest
from tests.cases.notation import board_of


def request_for(board, seed=1, table=None, events="later", **combat):
    body = {
        "board": board_of(board),
        "state": {"seed": seed},
        "events": events,
        "table": table or {},
        "combat": {"unit": "a1", "enemy": "p1", "role": "attacker"} | combat,
    }
    return msgspec.convert(body, EventRequest)
