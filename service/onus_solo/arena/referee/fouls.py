"""What the referee can find."""

from dataclasses import dataclass
from typing import Literal

FoulKind = Literal[
    "card",
    "effect",
    "capacity",
    "not_eligible",
    "listing",
    "forbidden",
    "fleeing",
    "distance",
    "slow_ground",
    "closed_ground",
    "arc",
    "facing",
    "not_backwards",
    "leaving_melee",
    "path",
    "end_spot",
    "table_edge",
    "contact",
    "charge_list",
    "broken_charge",
    "engaged_charge",
    "not_squared",
    "wrong_side",
    "too_little_edge",
    "armor_ban",
    "group_ban",
    "logic_off",
    "shot_order",
    "shot_movement",
    "shot_engaged",
    "shot_range",
    "shot_arc",
    "shot_sight",
    "shot_screened",
    "shot_aim",
    "melee_list",
    "melee_order",
    "melee_side",
    "dice",
    "rolls",
    "follow_up",
    "flight",
    "board",
    "arrival",
    "not_arrived",
    "hold",
    "score",
    "outcome",
]


@dataclass(frozen=True, slots=True)
class Foul:
    """One illegal thing in a turn. `subject` is a unit's id, or a card's."""

    kind: FoulKind
    subject: str
    detail: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.subject} {self.detail}"
