"""The routes of a guided game, in which the session keeps all that the player has done."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from onus_solo.api.http.operations import Call, Reply
from onus_solo.api.http.problems import BUSY, IMPOSSIBLE_REQUEST
from onus_solo.api.sessions import problems as refusals
from onus_solo.api.sessions.declaring import GAME, ID, sessions_of, write
from onus_solo.api.sessions.headers import IDEMPOTENCY_KEY, IF_MATCH, acknowledged, terms_of
from onus_solo.api.sessions.manual import EXAMPLES
from onus_solo.model.requests import Forbid
from onus_solo.model.sessions import CombatAction, SessionGuideRequest
from onus_solo.sessions.deciding import Made
from onus_solo.sessions.guiding import Guiding

_guided = partial(
    write,
    "POST",
    parameters=(ID, IF_MATCH, IDEMPOTENCY_KEY),
    problems=(IMPOSSIBLE_REQUEST, BUSY, *refusals.OF_A_WRITE, refusals.OUT_OF_STEP),
)


@_guided(GAME + "/guide", body=SessionGuideRequest, body_optional=True, examples=EXAMPLES["empty"])
async def guide_session(call: Call[SessionGuideRequest]) -> Reply:
    """Start the AI's turn, or reply to a step.

    The answer is the view, whose `guide.step` is the next question or order. On a board with
    positions the turn is planned whole, once its questions are answered.
    """
    return await _write(call, "guide", partial(Guiding.go_on, request=call.body))


@_guided(GAME + "/guide/replan", body=Forbid, examples=EXAMPLES["forbid"])
async def replan_turn(call: Call[Forbid]) -> Reply:
    """Rule out an order of the turn just planned.

    The turn is planned again from that order on, as a step that can be undone by itself.
    """
    return await _write(call, "replan", partial(Guiding.replan, forbid=call.body))


@_guided(GAME + "/guide/combats", body=CombatAction, examples=EXAMPLES["combat"])
async def settle_combat(call: Call[CombatAction]) -> Reply:
    """Roll, mark or add a combat of this turn, or draw its event.

    The service rolls its own dice. With a real deck, the event is asked for as a `step`.
    """
    return await _write(call, "combats", partial(Guiding.combat, action=call.body))


async def _write(call: Call[Any], name: str, action: Callable[[Guiding], Made]) -> Reply:
    terms = terms_of(call, name)
    return acknowledged(await sessions_of(call).guide(call.path["id"], terms, action, call.lang))


OPERATIONS: Final = (guide_session, replan_turn, settle_combat)
