"""`hard`: the booklet's turn, with the stance and the ties that the forecast likes best."""

from contextlib import suppress
from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.cards import choose_cards
from onus_solo.booklet.decisions import StanceRoll, Turn, Why
from onus_solo.booklet.stance_roll import can_be_taken, chosen_stance
from onus_solo.booklet.unused import idle_cards
from onus_solo.planner.circumvent import rider_test
from onus_solo.planner.planning import Ruler
from onus_solo.search.effort import OutOfEffort
from onus_solo.search.trials import Search, Trial, best_of, without_a_trial

STANCES: Final = (
    "attack",
    "maintain_position",
    "attack_close",
    "aim_general",
    "circumvent",
    "going_backwards",
)
TIES_TRIED: Final = 12


def choose_as_hard(search: Search, ai: AiPlayer, turn: Turn, ruler: Ruler) -> StanceRoll:
    """It also fills in the turn's cards, and tells the dice which ties to settle how."""
    choose_cards(ai, turn)
    trials: list[Trial] = []
    with suppress(OutOfEffort):
        for stance in search.worth_trying(STANCES):
            trial = search.trial(turn.cards, stance, [])
            trials += [] if trial is None else [trial]
        _try_ties(search, trials)
    if not trials:
        return without_a_trial(ai)
    best = best_of(trials)
    ai.dice.picks, turn.idle = best.picks, idle_cards(best.ai, best.turn)
    can_be_taken(ai, turn, best.stance, rider_test(ruler))  # for the rider that it finds
    roll = chosen_stance(ai, best.stance)
    if ai.trace.explains and not roll.displaced:
        others = {trial.stance: None for trial in trials if trial.stance != best.stance}
        tried = [Why(f"stance.{name}") for name in others]
        roll.why = [Why("level.stance", stance=Why(roll.rule), others=tried)]
    return roll


def _try_ties(search: Search, trials: list[Trial]) -> None:
    """Each option that lost a tie under the best stance, in turn. One that does better stays."""
    best = best_of(trials)
    for option in list(best.ai.dice.passed_over)[:TIES_TRIED]:
        trial = search.trial(best.cards, best.stance, [*best.picks, option])
        if trial is not None and trial.score > best.score:
            trials.append(trial)
            best = trial
