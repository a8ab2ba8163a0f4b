"""A battle as it is saved: each turn of either side, and what the dice left."""

from dataclasses import replace
from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from onus_solo.arena.pairings import Pairing
from onus_solo.model.answers import SetupAnswer, TurnAnswer
from onus_solo.model.base import Side
from onus_solo.model.board import Board
from onus_solo.model.combat import RolledStrike
from onus_solo.model.decisions import EventPick, Outcome
from onus_solo.model.requests import Request
from onus_solo.model.rules import Level
from onus_solo.model.scenarios import Scenario


class TurnRecord(Struct, kw_only=True):
    """One side's turn. The `mirror` has a request and an answer too, turned round.

    A script has neither: its fights are the `strikes`, and the AI's events in them the `defences`.
    """

    side: Side
    number: int
    request: Request | UnsetType = UNSET
    answer: TurnAnswer | UnsetType = UNSET
    defences: list[EventPick] = []
    strikes: list[RolledStrike] = []
    fought: bool = False
    contact: bool = False
    after: Board | UnsetType = UNSET


class BattleRecord(Struct, kw_only=True):
    """After a crash, the last turn has no `after`."""

    format: Literal[1] = 1
    seed: str
    logic: bool
    terrain: bool = False
    scenario: Scenario | UnsetType = UNSET
    level: Level = "booklet"
    misjudges: bool = False
    setup: SetupAnswer | UnsetType = UNSET
    turns: list[TurnRecord] = []
    outcome: Outcome | UnsetType = UNSET
    crash: str = ""

    @property
    def pairing(self) -> Pairing:
        return replace(
            Pairing.from_seed(self.seed),
            logic=self.logic,
            terrain=self.terrain,
            scenario=self.scenario or None,
            level=self.level,
            misjudges=self.misjudges,
        )

    def first_difference(self, other: "BattleRecord") -> str | None:
        """Where two playings of a battle part, in words."""
        if self.setup != other.setup:
            return "the set-up"
        for mine, theirs in zip(self.turns, other.turns, strict=False):
            if mine != theirs:
                return f"turn {mine.number} of the {'AI' if mine.side == 'ai' else 'player'}"
        return None if self == other else "the end"
