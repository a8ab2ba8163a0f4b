"""The AI's whole turn, at the level that the rules name."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import StanceRoll, Turn
from onus_solo.booklet.levels import looks_ahead
from onus_solo.booklet.situation import begin_turn, take_stance
from onus_solo.planner.budget import Budget
from onus_solo.planner.planning import Planning, Ruler
from onus_solo.planner.turn import close_turn, give_orders, plan_turn
from onus_solo.search.drafts import Draft
from onus_solo.search.effort import MOST
from onus_solo.search.hard import choose_as_hard
from onus_solo.search.master import Master
from onus_solo.search.ordering import give_drafted_orders
from onus_solo.search.trials import Search


def take_turn(ai: AiPlayer, turn: Turn, budget: Budget, with_events: bool) -> None:
    """Fills in `turn`, and leaves the position as its orders do."""
    if not looks_ahead(ai.position):
        plan_turn(ai, turn, budget, with_events)
        return
    stance, draft = look_ahead(ai, turn, budget)
    planning = Planning(take_stance(ai, turn, stance), Ruler(ai, turn, budget))
    if draft is None:
        give_orders(planning)
    else:
        give_drafted_orders(planning, draft)
    close_turn(planning, with_events)


def look_ahead(ai: AiPlayer, turn: Turn, budget: Budget) -> tuple[StanceRoll, Draft | None]:
    """Fills in the turn's cards, and moves nothing. With no draft, the booklet gives the orders."""
    # All that it might take, so that a caller with a limit is told before any is done.
    budget.spend(MOST[ai.rules.level])
    search = Search(ai)
    begin_turn(ai)
    if ai.rules.level == "hard":
        return choose_as_hard(search, ai, turn, Ruler(ai, turn, budget)), None
    return Master(search, ai).choose(turn)
