"""`master`: the best of the booklet's turns for each two cards, improved order by order."""

from contextlib import suppress
from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.cards import choose_cards, play_cards
from onus_solo.booklet.decisions import PlayedCard, StanceRoll, Turn, Why
from onus_solo.booklet.stance_roll import chosen_stance
from onus_solo.booklet.unused import is_lengthened
from onus_solo.search.drafts import Draft, fit
from onus_solo.search.effort import OutOfEffort
from onus_solo.search.hand import HeldCards
from onus_solo.search.trials import Search, Trial, without_a_trial
from onus_solo.search.weights import WEIGHTS

STANCES: Final = ("attack", "maintain_position", "aim_general")
SHARE_FOR_TRIALS: Final = 0.2  # of the effort: improving a draft gains more than another trial


class Master:
    """Made, it has filled in the turn's cards. It has no `draft` if no trial could be finished."""

    def __init__(self, search: Search, ai: AiPlayer, turn: Turn) -> None:
        self._search = search
        self._ai = ai
        self._held = HeldCards(ai)
        drafts: list[Draft] = []
        with suppress(OutOfEffort):
            self._draft(drafts)
            self._improve(drafts)
        self.draft: Draft | None = min(drafts, key=self._rank) if drafts else None
        cards = self._held.choices()[0] if self.draft is None else self._needed(self.draft)
        self._cite(cards)
        self._held.play(cards)
        play_cards(ai, turn, cards)

    def stance(self) -> StanceRoll:
        if self.draft is None:
            return without_a_trial(self._ai)
        roll = chosen_stance(self._ai, self.draft.trial.stance)
        roll.is_a_start = True
        if self._ai.trace.explains and not roll.displaced:
            roll.why = [Why("level.start", stance=Why(roll.rule))]
        return roll

    def _draft(self, drafts: list[Draft]) -> None:
        """It adds to the list as it goes, since it may be broken off."""
        search, choices = self._search, self._held.choices()
        trials: list[list[Trial]] = [[] for _ in choices]
        try:
            for stance in search.worth_trying(STANCES):
                for cards, tried in zip(choices, trials, strict=True):
                    if not search.effort.has_spent(SHARE_FOR_TRIALS):
                        trial = search.trial(cards, stance, [])
                        tried += [] if trial is None else [trial]
        finally:
            for tried in trials:
                drafts += [Draft(search, one, [t for t in tried if t is not one]) for one in tried]

    def _improve(self, drafts: list[Draft]) -> None:
        drafts.sort(key=self._rank)
        for draft in drafts[: int(WEIGHTS.drafts)]:
            draft.improve()
        best = min(drafts, key=self._rank)
        for _ in range(int(WEIGHTS.passes)):
            if not best.improve():
                break

    def _rank(self, draft: Draft) -> float:
        rank = -draft.score
        for card in self._needed(draft):
            rank += self._held.worth_keeping(card.card)
        return rank

    def _needed(self, draft: Draft) -> list[PlayedCard]:
        """A card that the orders can do without is not played. The wider is spared first."""
        cards = draft.trial.cards
        for card in draft.trial.cards:
            rest = [other for other in cards if other is not card]
            if card.order.effect == "forced_march":
                is_spare = not any(is_lengthened(self._ai, each.given) for each in draft.orders)
            else:
                is_spare = card.order.effect == "activate" and fit(rest, draft.orders)
            if is_spare:
                cards = rest
        return cards

    def _cite(self, cards: list[PlayedCard]) -> None:
        """Each says which of the booklet's picks from the same hand it stands in for, if any."""
        ai, usual = self._ai, Turn()
        if self.draft is not None and not ai.trace.hides_cards:  # it would show what is held
            choose_cards(self._search.player(self._search.position.copy(), self._held.all), usual)
        own, booklets = [card.order for card in cards], [card.order for card in usual.cards]
        passed_over = [card for card in usual.cards if card.order not in own]
        for card in cards:
            why = [Why("level.cards")]
            if card.order not in booklets and passed_over:
                other = passed_over.pop(0)
                card.displaced = other.rule
                why.append(Why("level.cards.instead", card=other.order))
            card.why = why if ai.trace.explains else []
