"""The AI's half of a turn as a search would play it: plan and dice, no wire and no words."""

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import Turn
from onus_solo.booklet.fighting import resolve_turn
from onus_solo.booklet.overrides import Overrides
from onus_solo.booklet.trace import Trace
from onus_solo.planner.budget import FULL_SEARCH, Budget
from onus_solo.planner.turn import plan_turn


def play_half_turn(position, request):
    state, turn = request.state, Turn()
    ai = AiPlayer(position, state, state.seed, state.turn, Overrides(request.table), Trace(False))
    plan_turn(ai, turn, Budget(position, FULL_SEARCH, None), True)
    resolve_turn(ai, turn, True)
