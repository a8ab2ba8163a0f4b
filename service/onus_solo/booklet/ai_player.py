"""The AI Player: all that the booklet's rules are handed. What they decide goes into a `Turn`."""

from msgspec import UNSET

from onus_solo.booklet.bonds import Bonds
from onus_solo.booklet.deck import Deck, RealDeck
from onus_solo.booklet.dice import Dice
from onus_solo.booklet.facts import Facts
from onus_solo.booklet.levels import looks_ahead, wants_to_look_ahead
from onus_solo.booklet.memo import Memo
from onus_solo.booklet.overrides import Caveat, Overrides
from onus_solo.booklet.tasks import Tasks
from onus_solo.booklet.trace import Trace
from onus_solo.catalog.cards import catalog_for
from onus_solo.game.position import Position
from onus_solo.model.requests import MAX_TURN, Seed, State
from onus_solo.model.rules import Rules


class AiPlayer:
    """`number` is the turn whose dice it throws."""

    def __init__(
        self,
        position: Position,
        state: State,
        seed: Seed,
        number: int,
        overrides: Overrides,
        trace: Trace,
    ) -> None:
        self.position = position
        self.rules: Rules = position.numbers.rules
        self.seed = seed
        self.number = number
        self.overrides = overrides
        self.trace = trace
        self.dice = Dice(
            str(seed), number, position.numbers.tolerance, trace, looks_ahead(position)
        )
        self.facts = Facts(position, overrides, trace)
        self.memo = Memo(state.memo)
        if self.memo.was_unreadable:
            overrides.caveats.append(Caveat("unreadable_memo", "#/state/memo", {}))
        self.bonds = Bonds(self.memo, position)
        self.tasks = Tasks(position, self.memo, self.facts, number)
        catalog = catalog_for(self.rules)
        if overrides.asks_for_cards:
            self.deck: Deck = RealDeck(state, catalog, overrides, self.dice, self.memo)
            if state.deck or state.discard:
                overrides.caveats.append(Caveat("unused_deck", "#/state/deck", {}))
        else:
            self.deck = Deck(state, catalog, overrides, self.dice, self.memo)

    def keep_to_the_booklet(self) -> None:
        """For a turn that is not planned on positions, whatever the level."""
        self.dice.looks_ahead = False
        if wants_to_look_ahead(self.rules):
            self.overrides.warn_once(Caveat("no_look_ahead", "#/rules/level", {}))

    def state(self, next_turn: int) -> State:
        is_real = self.overrides.asks_for_cards
        pile = self.deck.pile()
        return State(
            seed=self.seed,
            turn=min(next_turn, MAX_TURN),
            hand=self.deck.hand,
            deck=UNSET if is_real else pile,
            discard=[] if is_real else self.deck.discards,
            memo=self.memo.text(),
        )
