"""All that a guided turn remembers between its steps. The client keeps it, as opaque text.

It holds decisions and answers, never a place in the code, so a turn can go on after the board has
been corrected, or the service upgraded. New fields go last, with defaults.
"""

from typing import Annotated, Final, Literal

import msgspec
from msgspec import Meta, Struct

from onus_solo.model.base import MAX_UNITS_A_SIDE
from onus_solo.model.board import Edge

StanceName = Literal[
    "going_backwards", "maintain_position", "attack_close", "circumvent", "attack", "aim_general"
]
OrderName = Literal[
    "retreat",
    "disengage",
    "withdraw",
    "charge",
    "ride",
    "march",
    "advance",
    "guard",
    "cover",
    "close_in",
    "leave_range",
    "face",
    "aim",
    "go",
]
Count = Annotated[int, Meta(ge=0, le=100_000)]
Length = Annotated[float, Meta(ge=0, le=100)]

YES: Final = ["yes"]
_A_SIDE: Final = Meta(max_length=MAX_UNITS_A_SIDE)


class CardInPlay(Struct, array_like=True):
    order: str
    capacity: Count
    applies_to: list[str]


class Given(Struct, array_like=True):
    unit: str
    card: Count  # its place in `cards`
    name: OrderName
    step: Count
    rule: str
    displaced: str = ""
    length: Length = 0.0
    target: str = ""
    side: Edge = "front"
    left: list[str] = []  # the enemies whose melee it left


class Aimed(Struct, array_like=True):
    unit: str
    target: str
    is_long: bool


class Tested(Struct, array_like=True):
    unit: str
    is_rally: bool
    total: int
    at_most: int


class Idle(Struct, array_like=True):
    unit: str
    rule: str
    displaced: str = ""


class Notes(Struct, array_like=True):
    version: Literal[1]
    cards: Annotated[list[CardInPlay], Meta(max_length=2)]
    rolled: StanceName
    attack_rule: Literal["", "logic.break_stalemate", "logic.end_siege"]
    march_bonus: Length
    are_near: bool
    began_in_melee: bool
    to_rally: dict[str, Annotated[int, Meta(ge=-100, le=100)]] = {}  # with the card's bonus
    said: dict[str, list[str]] = {}
    steps: Count = 0
    given: Annotated[list[Given], _A_SIDE] = []
    shots: Annotated[list[Aimed], _A_SIDE] = []
    is_complete: bool = False
    waiting: Annotated[list[Idle], _A_SIDE] = []
    tested: list[Tested] = []
    is_measured: bool = False  # the planner gave the orders, and only the cards' tests are left

    def heard(self, *about: str) -> list[str] | None:
        """The answer to a question, named with the units that it was about."""
        return self.said.get(" ".join(about))

    def holds(self, *about: str) -> bool | None:
        answer = self.heard(*about)
        return None if answer is None else len(answer) > 0

    def note(self, answer: list[str] | bool, *about: str) -> None:
        self.said[" ".join(about)] = answer if isinstance(answer, list) else YES * answer

    def forget(self, *about: str) -> None:
        self.said.pop(" ".join(about), None)

    def have_acted(self) -> set[str]:
        """The units that can take no order. One that rallies acts from the next turn."""
        rallied = {
            about.removeprefix("rallied ") for about in self.said if about.startswith("rallied ")
        }
        return rallied | {given.unit for given in self.given}

    def text(self) -> str:
        return msgspec.json.encode(self).decode()


def read_notes(text: str) -> Notes | None:
    """None for text that no guided turn wrote."""
    try:
        return msgspec.json.decode(text, type=Notes)
    except (msgspec.DecodeError, RecursionError):
        return None
