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

STANCES: Final = ("attack", "maintain_position", "aim_general")
DRAFTS_IMPROVED: Final = 5
MORE_PASSES: Final = 2  # for the best of them
SHARE_FOR_TRIALS: Final = 0.2  # of the effort: improving a draft gains more than another trial


class Master:
    def __init__(self, search: Search, ai: AiPlayer) -> None:
        self._search = search
        self._ai = ai
        self._held = HeldCards(ai)

    def choose(self, turn: Turn) -> tuple[StanceRoll, Draft | None]:
        """It also plays the turn's cards. There is no draft if no trial could be finished."""
        drafts: list[Draft] = []
        with suppress(OutOfEffort):
            self._draft(drafts)
            self._improve(drafts)
        if not drafts:
            self._play(turn, self._held.choices()[0])
            return without_a_trial(self._ai), None
        best = min(drafts, key=self._rank)
        self._play(turn, self._needed(best))
        roll = chosen_stance(self._ai, best.trial.stance)
        roll.is_a_start = True
        if self._ai.trace.explains and not roll.displaced:
            roll.why = [Why("level.start", stance=Why(roll.rule))]
        return roll, best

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
        for draft in drafts[:DRAFTS_IMPROVED]:
            draft.improve()
        best = min(drafts, key=self._rank)
        for _ in range(MORE_PASSES):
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

    def _play(self, turn: Turn, cards: list[PlayedCard]) -> None:
        """Each says which of the booklet's picks it stands in for, if any."""
        ai, usual = self._ai, self._booklets_picks()
        own, booklets = [card.order for card in cards], [card.order for card in usual]
        passed_over = [card for card in usual if card.order not in own]
        for card in cards:
            why = [Why("level.cards")]
            if card.order not in booklets and passed_over:
                other = passed_over.pop(0)
                card.displaced = other.rule
                why.append(Why("level.cards.instead", card=other.order))
            card.why = why if ai.trace.explains else []
        self._held.play(cards)
        play_cards(ai, turn, cards)

    def _booklets_picks(self) -> list[PlayedCard]:
        """From the same hand. None where a die would decide, or they would show a hidden card."""
        if self._ai.trace.hides_cards:
            return []
        search, usual = self._search, Turn()
        player = search.player(search.position.copy(), self._held.all)
        choose_cards(player, usual)
        is_tied = any(option.startswith("card ") for option in player.dice.passed_over)
        return [] if is_tied else usual.cards
