"""The routes that play a stored game: the twins of the stateless ones."""

from functools import partial
from typing import Any, Final

from msgspec.structs import replace

from onus_solo.api.http.negotiation import JSON, MSGPACK, SVG, TEXT
from onus_solo.api.http.operations import Call, Reply
from onus_solo.api.http.problems import OF_A_DECISION
from onus_solo.api.routes.examples import FIGHTS, MOVES, ODDS, OPTIONS
from onus_solo.api.sessions import problems as refusals
from onus_solo.api.sessions.declaring import GAME, ID, sessions_of, write
from onus_solo.api.sessions.headers import (
    ETAG,
    IDEMPOTENCY_KEY,
    IF_MATCH,
    acknowledged,
    tagged,
    terms_of,
)
from onus_solo.api.sessions.manual import EXAMPLES
from onus_solo.model.sessions import (
    SessionBriefing,
    SessionEvent,
    SessionEventRequest,
    SessionFight,
    SessionMeleeRequest,
    SessionMelees,
    SessionMove,
    SessionMoveRequest,
    SessionOdds,
    SessionOddsRequest,
    SessionOptions,
    SessionOptionsRequest,
    SessionRequest,
    SessionTurn,
)
from onus_solo.sessions import acts, decisions

_decision = partial(
    write,
    "POST",
    body=SessionRequest,
    body_optional=True,
    parameters=(ID, IF_MATCH, IDEMPOTENCY_KEY),
    answers_as=(JSON, MSGPACK, TEXT),
    examples=EXAMPLES["decision"],
    problems=(
        *OF_A_DECISION,
        *refusals.OF_A_WRITE,
        refusals.NOTHING_TO_REPLACE,
        refusals.REVISION_REQUIRED,
    ),
)
_query = partial(
    _decision,
    body=SessionMeleeRequest,
    parameters=(ID, IF_MATCH),
    answer_headers=ETAG,
    problems=(*OF_A_DECISION, *refusals.OF_A_READ, refusals.STALE_REVISION),
    examples=EXAMPLES["empty"],
    links={},
)


@_decision(
    GAME + "/turn",
    answer=SessionTurn,
    answers_as=(JSON, MSGPACK, TEXT, SVG),
    examples=EXAMPLES["turn"],
)
async def play_session_turn(call: Call[SessionRequest]) -> Reply:
    """Play the AI's turn, and keep the board that it leaves.

    With `resolve`, that is the board after the turn's fights, and the answer has it.
    """
    return await _play(call, decisions.TURN)


@_decision(GAME + "/briefing", answer=SessionBriefing)
async def brief_session(call: Call[SessionRequest]) -> Reply:
    """Play the AI's turn without positions.

    A question (409) writes nothing. Add the reply to the same request, and send it again.
    """
    return await _play(call, decisions.BRIEFING)


@_decision(
    GAME + "/event",
    answer=SessionEvent,
    body=SessionEventRequest,
    body_optional=False,
    examples=EXAMPLES["event"],
)
async def pick_session_event(call: Call[SessionRequest]) -> Reply:
    """Pick the AI's event for one combat."""
    return await _play(call, decisions.EVENT)


@_query(GAME + "/melee", answer=SessionMelees)
async def order_session_melees(call: Call[SessionMeleeRequest]) -> Reply:
    """Order the melees on the stored board.

    It writes nothing, not even a `board` sent with it.
    """
    return await _consult(call, decisions.MELEES)


@_query(
    GAME + "/options",
    answer=SessionOptions,
    body=SessionOptionsRequest,
    body_optional=False,
    examples=OPTIONS,
)
async def list_session_options(call: Call[SessionOptionsRequest]) -> Reply:
    """List what one unit of the stored board may do.

    It writes nothing.
    """
    return await _consult(call, decisions.OPTIONS)


@_decision(
    GAME + "/move",
    answer=SessionMove,
    answers_as=(JSON, MSGPACK, TEXT, SVG),
    body=SessionMoveRequest,
    body_optional=False,
    examples=MOVES,
)
async def make_session_move(call: Call[SessionRequest]) -> Reply:
    """Check a move of either side, and keep it if it is legal.

    An illegal move gets 200 with `legal: false`, and writes nothing. With `replace`, the move is
    checked from where the unit stood before the last one, and takes that one's place.
    """
    return await _play(call, acts.MOVE)


@_query(
    GAME + "/odds", answer=SessionOdds, body=SessionOddsRequest, body_optional=False, examples=ODDS
)
async def give_session_odds(call: Call[SessionOddsRequest]) -> Reply:
    """Give the exact odds of a combat on the stored board.

    It writes nothing, and draws no event.
    """
    return await _consult(call, decisions.ODDS)


# No SVG: a board without positions has none, and the refusal would come after the write.
@_decision(
    GAME + "/fight",
    answer=SessionFight,
    body=SessionEventRequest,
    body_optional=False,
    examples=FIGHTS,
)
async def roll_session_fight(call: Call[SessionRequest]) -> Reply:
    """Roll a melee or a shot, and keep the board that it leaves.

    After an undo, the same fight rolls the same dice. A question (409) writes nothing.
    """
    return await _play(call, acts.FIGHT)


async def _consult(call: Call[Any], query: decisions.Query) -> Reply:
    terms, asked = terms_of(call), call.prepared(call.body)
    return tagged(
        await sessions_of(call).consult(call.path["id"], terms, query, asked, strict=call.strict)
    )


async def _play(call: Call[SessionRequest], play: decisions.Play) -> Reply:
    terms, asked = terms_of(call, play.kind), call.prepared(call.body)
    if asked.replace:  # the last decision's language outranks `Accept-Language`
        asked = replace(asked, lang=call.body.lang)
    return acknowledged(
        await sessions_of(call).play(call.path["id"], terms, play, asked, strict=call.strict)
    )


OPERATIONS: Final = (
    play_session_turn,
    brief_session,
    pick_session_event,
    order_session_melees,
    list_session_options,
    make_session_move,
    give_session_odds,
    roll_session_fight,
)
