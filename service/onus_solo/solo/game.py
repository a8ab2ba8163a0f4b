"""All that the rules are handed for one request, and what they have decided so far."""

from msgspec import UNSET

from onus_solo.catalog.cards import catalog_for
from onus_solo.field.field import Field
from onus_solo.field.units import Unit
from onus_solo.model.requests import MAX_TURN, Request, Seed, State
from onus_solo.model.rules import Rules
from onus_solo.solo.decisions import Played, StanceRoll
from onus_solo.solo.deck import Deck, RealDeck
from onus_solo.solo.dice import Dice
from onus_solo.solo.memo import Memo
from onus_solo.solo.table import Caveat, RealTable
from onus_solo.solo.trace import Trace


class Game:
    def __init__(self, request: Request, seed: Seed, turn: int) -> None:
        self.seed = seed
        self.turn = turn
        self.rules: Rules = request.rules
        self.logic: bool = request.rules.logic
        self.field = Field(request.board, request.rules)
        self.began_in_melee = any(unit.is_engaged for unit in self.field.ai)
        self.trace = Trace("trace" in request.include)
        self.dice = Dice(str(seed), turn, self.field.numbers.tolerance, self.trace)
        self.table = RealTable(request.table)
        self.memo = Memo(request.state.memo)
        if self.memo.was_unreadable:
            self.table.caveats.append(Caveat("unreadable_memo", "#/state/memo", {}))
        state, catalog = request.state, catalog_for(request.rules)
        if self.table.asks_for_cards:
            self.deck: Deck = RealDeck(state, catalog, self.table, self.dice, self.memo)
            if state.deck or state.discard:
                self.table.caveats.append(Caveat("unused_deck", "#/state/deck", {}))
        else:
            self.deck = Deck(state, catalog, self.table, self.dice, self.memo)
        self.truths: dict[str, bool] = {}
        self.unit_lists: dict[str, list[Unit]] = {}
        self.orders: list[Played] = []
        self.stance: StanceRoll | None = None
        self.march_bonus = 0.0
        self.combat: list[str] = []  # the two units for which events are being drawn

    def allowance(self, unit: Unit) -> float:
        """A full move this turn."""
        return unit.move + self.march_bonus

    def caveats(self) -> list[Caveat]:
        crowded = [Caveat("crowded_table", "#/board", {})] if self.field.is_overworked else []
        return self.table.unused() + crowded

    def state(self, turn: int) -> State:
        is_real = self.table.asks_for_cards
        pile = self.deck.pile()
        return State(
            seed=self.seed,
            turn=min(turn, MAX_TURN),
            hand=self.deck.hand,
            deck=UNSET if is_real else pile,
            discard=[] if is_real else self.deck.discards,
            memo=self.memo.text(),
        )
