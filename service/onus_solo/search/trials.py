"""The booklet's orders for one choice of cards, stance and ties, tried out on a copy."""

from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.cards import play_cards
from onus_solo.booklet.decisions import Activation, PlayedCard, StanceRoll, Turn, Why
from onus_solo.booklet.logic import IDLE_TURNS_ALLOWED, stalemate_rule
from onus_solo.booklet.overrides import Caveat
from onus_solo.booklet.situation import begin_turn, take_stance
from onus_solo.booklet.stance_roll import can_be_taken, chosen_stance
from onus_solo.booklet.terms import is_worn
from onus_solo.booklet.trace import Trace
from onus_solo.game.position import Position
from onus_solo.model.cards import Card
from onus_solo.model.decisions import Effect
from onus_solo.model.requests import State
from onus_solo.planner.activating import activate
from onus_solo.planner.budget import FULL_SEARCH, Budget
from onus_solo.planner.circumvent import rider_test
from onus_solo.planner.planning import Planning, Ruler
from onus_solo.planner.shooters import choose_shots
from onus_solo.search.effort import MOST, Effort
from onus_solo.search.forecast import Forecast
from onus_solo.search.weights import WEIGHTS

EAGERNESS: Final = 0.1  # what a charge earns, for each point of impatience


class Search:
    """All that a level may know as its turn begins. The deck and the seed are not in it."""

    def __init__(self, ai: AiPlayer) -> None:
        memo = ai.memo
        self.position = ai.position.copy()
        self.position.forget_charges()
        self.effort = Effort(MOST[ai.rules.level])
        idle = max(memo.idle_turns, IDLE_TURNS_ALLOWED * memo.stalemate) + int(memo.all_out)
        idle = max(idle, memo.siege_turns // 2)
        self.impatience: float = 1.0 + WEIGHTS.impatience * idle * idle
        # So that it goes in at last, even against the odds.
        self.eagerness: float = EAGERNESS * (self.impatience - 1.0)
        self.forecast = Forecast(self.position, 1.0 / self.impatience)
        self._must_attack = stalemate_rule(ai) != ""
        self._number = ai.number
        self._memo = memo.text()
        self._overrides = ai.overrides.facts_only()

    def player(self, position: Position, hand: list[Card]) -> AiPlayer:
        """One for a copy of the position, with an empty deck."""
        state = State(hand=hand, deck=[], memo=self._memo)
        ai = AiPlayer(position, state, "", self._number, self._overrides, Trace(False))
        begin_turn(ai)
        return ai

    def trial(self, cards: list[PlayedCard], stance: str, picks: list[str]) -> "Trial | None":
        """None for a stance that the booklet would roll again."""
        trial = Trial(self.player(self.effort.copy(self.position), []), cards, stance, picks)
        if not trial.give_orders():
            return None
        self.forecast.look_at(trial.ai.position, trial.effects, None)
        trial.score = self.forecast.score(trial.turn.shots)
        for given in trial.turn.activations:
            trial.score += self.earned_by(given)
        return trial

    def worth_trying(self, stances: tuple[str, ...]) -> tuple[str, ...]:
        """The first is to attack, which is all that a logical action may leave."""
        return stances[:1] if self._must_attack else stances

    def earned_by(self, given: Activation) -> float:
        """By an order of the booklet's, for getting on with the battle."""
        if given.action == "charge":
            return self.eagerness
        if given.place is not None:
            return WEIGHTS.errand * given.move.distance
        pace = WEIGHTS.pace * self.impatience * given.move.distance
        if given.action in ("advance", "flank"):
            return pace
        # Or it would earn by stepping out of range and in again.
        return -pace if given.action == "withdraw" and not is_worn(given.unit) else 0.0


class Trial:
    """`start` is the position after the cards' effects, and before any move."""

    def __init__(
        self, ai: AiPlayer, cards: list[PlayedCard], stance: str, picks: list[str]
    ) -> None:
        self.ai = ai
        self.cards = cards
        self.stance = stance
        self.picks = ai.dice.picks = picks
        self.effects: list[Effect] = [effect for card in cards for effect in card.effects]
        self.turn = Turn()
        self.budget = Budget(ai.position, FULL_SEARCH, None)
        self.start = ai.position
        self.score = 0.0
        play_cards(ai, self.turn, [_on(ai.position, card) for card in cards])

    def give_orders(self) -> bool:
        ai, turn = self.ai, self.turn
        ruler = Ruler(ai, turn, self.budget)
        if not can_be_taken(ai, turn, self.stance, rider_test(ruler)):
            return False
        planning = Planning(take_stance(ai, turn, chosen_stance(ai, self.stance)), ruler)
        self.start = ai.position.copy()
        activate(planning)
        turn.shots = choose_shots(planning)
        return True


def _on(position: Position, card: PlayedCard) -> PlayedCard:
    twin = PlayedCard(card.card, card.order, card.rule, [])
    twin.capacity, twin.effects = card.capacity, card.effects
    twin.applies_to = [position.by_id[unit.id] for unit in card.applies_to]
    return twin


def best_of(trials: list[Trial]) -> Trial:
    """Of two that come out alike, the earlier."""
    return max(trials, key=lambda trial: trial.score)


def without_a_trial(ai: AiPlayer) -> StanceRoll:
    """For a table so crowded that not even one could be finished."""
    ai.overrides.caveats.append(Caveat("too_crowded_to_look_ahead", "#/board", {}))
    roll = chosen_stance(ai, "attack")
    if ai.trace.explains:
        roll.why = [Why("level.crowded")]
    return roll
