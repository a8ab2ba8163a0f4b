"""Small tables with something on them, as a client would send them."""

from tests.cases.notation import board_of

ALL_ORDERED = [{"order": name} for name in ("full_mobilization", "officers_call", "officers_call")]


def body_of(board, turn=2, **more):
    state = {"seed": "trebia", "turn": turn, "hand": ALL_ORDERED}
    return {"board": board_of(board), "state": state} | more


def without_a_map(body):
    for unit in body["board"]["units"]:
        unit.pop("at", None)
    return body
