"""A state that the client does not hold. Its cards are left out before any sentence is made."""

from typing import Final

from msgspec.structs import asdict

from onus_solo.booklet.overrides import Caveat
from onus_solo.model.requests import State

_A_CARD: Final = ("#/state/hand/", "#/state/deck/", "#/state/discard/")


class HiddenState(State, kw_only=True):
    """It marks a request, and goes with it to a helper process. No answer's `state` is one."""


def hidden(state: State) -> HiddenState:
    return HiddenState(**asdict(state))


def is_about_a_card(caveat: Caveat) -> bool:
    return caveat.pointer.startswith(_A_CARD)
