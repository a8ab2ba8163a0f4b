"""The routes under `/v1/sessions`."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import replace

from onus_solo.api.http.negotiation import JSON, MSGPACK, SVG, TEXT
from onus_solo.api.http.operations import Call, Parameter, Reply, operation
from onus_solo.api.http.problems import IMPOSSIBLE_REQUEST, OF_A_DECISION, Refused
from onus_solo.api.sessions import problems as refusals
from onus_solo.api.sessions.headers import (
    ETAG,
    IDEMPOTENCY_KEY,
    IF_MATCH,
    IF_NONE_MATCH,
    LOCATION,
    NO_STORE,
    REPLAYED,
    acknowledged,
    revisions_in,
    tagged,
    terms_of,
)
from onus_solo.api.sessions.manual import EXAMPLES, LINKS
from onus_solo.model.board import Board, Unit
from onus_solo.model.rules import Rules
from onus_solo.model.sessions import (
    Battle,
    EmptyRequest,
    Export,
    GameDetailsPatch,
    History,
    NewSession,
    SessionBriefing,
    SessionEvent,
    SessionEventRequest,
    SessionMeleeRequest,
    SessionMelees,
    SessionRequest,
    SessionTurn,
    SessionView,
    StepKind,
    UnitPatch,
)
from onus_solo.reading.body import MAX_IMPORT
from onus_solo.sessions import corrections, decisions
from onus_solo.sessions.service import Sessions

GAME: Final = "/v1/sessions/{id}"
ID: Final = Parameter("id", "path", "The session's id. It is a secret.")
UNIT: Final = Parameter("unit", "path", "The unit's id.")

_route = partial(operation, tag="Sessions", fixed_headers=NO_STORE, answer_headers=ETAG)
_start = partial(
    _route,
    "POST",
    answer=SessionView,
    status=201,
    answer_headers=ETAG | LOCATION,
    problems=(IMPOSSIBLE_REQUEST, *refusals.OF_A_NEW_GAME),
    links=LINKS["view"],
)
_read = partial(_route, "GET", parameters=(ID,), problems=refusals.OF_A_READ)
_write = partial(
    _route,
    answer=SessionView,
    parameters=(ID, IF_MATCH, IDEMPOTENCY_KEY),
    answer_headers=ETAG | REPLAYED,
    links=LINKS["step"],
)
_decision = partial(
    _write,
    "POST",
    body=SessionRequest,
    body_optional=True,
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
_travel = partial(_write, "POST", body=EmptyRequest, body_optional=True, examples=EXAMPLES["empty"])
_OF_A_CORRECTION: Final = (IMPOSSIBLE_REQUEST, *refusals.OF_A_WRITE)


@_start("/v1/sessions", body=NewSession, examples=EXAMPLES["new"])
async def create_session(call: Call[NewSession]) -> Reply:
    """Start a game that the service keeps.

    The seed is fixed here, so an undo or a retry never meets other cards or dice.
    """
    return _created(await _sessions(call).create(call.body, call.lang))


@_start("/v1/sessions/import", body=Export, body_limit=MAX_IMPORT, examples=EXAMPLES["export"])
async def import_session(call: Call[Export]) -> Reply:
    """Make a new session from an export, with its history."""
    return _created(await _sessions(call).restore(call.body, call.lang))


@_read(
    GAME,
    answer=SessionView,
    parameters=(ID, IF_NONE_MATCH),
    other_statuses={304: "The game is still at that revision."},
)
async def get_session(call: Call[None]) -> Reply:
    """Read a game.

    The view has all that it takes to draw the game after a reload, or on another device.
    """
    view = await _sessions(call).view(call.path["id"], call.lang)
    if revisions_in(call.headers.get("if-none-match", "")) & {str(view.revision), "*"}:
        return Reply(None, tagged(view).headers, status=304)
    return tagged(view)


@_write(
    "PATCH", GAME, body=GameDetailsPatch, examples=EXAMPLES["details"], problems=_OF_A_CORRECTION
)
async def correct_details(call: Call[Struct]) -> Reply:
    """Change a game's name, its `meta`, or whose turn it is.

    The body is a merge patch (RFC 7396). `{"to_play": "ai"}` ends the player's turn.
    """
    return await _correct(call, "details", partial(corrections.patch_details, patch=call.body))


@_route(
    "DELETE",
    GAME,
    answer=None,
    status=204,
    answer_headers={},
    parameters=(ID, IF_MATCH),
    problems=(*refusals.OF_A_READ, refusals.STALE_REVISION),
)
async def delete_session(call: Call[None]) -> None:
    """Delete a game for good."""
    await _sessions(call).delete(call.path["id"], terms_of(call))


@_write(
    "POST",
    GAME + "/units",
    body=Unit,
    examples=EXAMPLES["unit"],
    problems=_OF_A_CORRECTION,
    links=LINKS["added"],
)
async def add_unit(call: Call[Unit]) -> Reply:
    """Add a unit to either side.

    It goes to the end of the board's `units`, and its `id` must be new.
    """
    return await _correct(call, "add_unit", partial(corrections.add_unit, unit=call.body))


@_write(
    "PATCH",
    GAME + "/units/{unit}",
    body=UnitPatch,
    examples=EXAMPLES["patch"],
    parameters=(ID, UNIT, IF_MATCH, IDEMPOTENCY_KEY),
    problems=(*_OF_A_CORRECTION, refusals.UNKNOWN_UNIT),
)
async def correct_unit(call: Call[Struct]) -> Reply:
    """Correct some of a unit's fields.

    The body is a merge patch (RFC 7396). An engagement that `engaged_with` leaves out ends on both
    units, and `general: true` takes the General from wherever it was.
    """
    patch = partial(corrections.patch_unit, unit_id=call.path["unit"], patch=call.body)
    return await _correct(call, "unit", patch)


@_write(
    "DELETE",
    GAME + "/units/{unit}",
    parameters=(ID, UNIT, IF_MATCH, IDEMPOTENCY_KEY),
    problems=(*refusals.OF_A_WRITE, refusals.UNKNOWN_UNIT),
)
async def remove_unit(call: Call[None]) -> Reply:
    """Take a unit out of the game, and end its engagements.

    It is not counted as lost. For a casualty, correct its `wounds` or `status` instead.
    """
    removal = partial(corrections.remove_unit, unit_id=call.path["unit"])
    return await _correct(call, "remove_unit", removal)


@_write(
    "PUT",
    GAME + "/board",
    body=Board,
    examples=EXAMPLES["board"],
    problems=(*_OF_A_CORRECTION, refusals.REVISION_REQUIRED),
)
async def replace_board(call: Call[Board]) -> Reply:
    """Replace the whole board.

    This needs `If-Match`, so that a stale page overwrites nothing.
    """
    return await _correct(call, "board", partial(corrections.put_board, board=call.body))


@_write("PUT", GAME + "/rules", body=Rules, examples=EXAMPLES["rules"], problems=_OF_A_CORRECTION)
async def replace_rules(call: Call[Rules]) -> Reply:
    """Replace the rules.

    What is left out goes back to its default. If `cards` makes a deck of other cards, the AI
    starts afresh on it.
    """
    return await _correct(call, "rules", partial(corrections.put_rules, rules=call.body))


@_decision(GAME + "/turn", answer=SessionTurn, answers_as=(JSON, MSGPACK, TEXT, SVG))
async def play_session_turn(call: Call[SessionRequest]) -> Reply:
    """Play the AI's turn, and keep the board that it leaves."""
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


@_travel(
    GAME + "/undo",
    problems=(*refusals.OF_A_WRITE, refusals.NOTHING_TO_UNDO),
    links=LINKS["undo"],
)
async def undo_step(call: Call[EmptyRequest]) -> Reply:
    """Take the last step back.

    The same request again then gives the same cards and dice.
    """
    terms = terms_of(call, "undo")
    return acknowledged(await _sessions(call).undo(call.path["id"], terms, call.lang))


@_travel(GAME + "/redo", problems=(*refusals.OF_A_WRITE, refusals.NOTHING_TO_REDO))
async def redo_step(call: Call[EmptyRequest]) -> Reply:
    """Bring back the step last undone."""
    terms = terms_of(call, "redo")
    return acknowledged(await _sessions(call).redo(call.path["id"], terms, call.lang))


@_read(GAME + "/history", answer=History)
async def get_history(call: Call[None]) -> Reply:
    """List a game's steps."""
    return tagged(await _sessions(call).history(call.path["id"]))


@_read(GAME + "/export", answer=Export, links=LINKS["export"])
async def export_session(call: Call[None]) -> Reply:
    """Export the whole game.

    It holds the seed, the AI's hand and the order of the deck: a player who reads it has cheated.
    """
    return tagged(await _sessions(call).export(call.path["id"]))


def _sessions(call: Call[Any]) -> Sessions:
    sessions: Sessions = call.state.sessions
    return sessions


def _created(view: SessionView) -> Reply:
    return tagged(view, Location=GAME.format(id=view.id))


async def _correct(
    call: Call[Any], kind: StepKind, correction: Callable[[Battle], corrections.Corrected]
) -> Reply:
    terms = terms_of(call, kind)
    return acknowledged(
        await _sessions(call).correct(call.path["id"], terms, kind, correction, call.lang)
    )


async def _consult(call: Call[Any], query: decisions.Query) -> Reply:
    terms, asked = terms_of(call), call.prepared(call.body)
    return tagged(
        await _sessions(call).consult(
            call.path["id"], terms, query, asked, call.decide, strict=call.strict
        )
    )


async def _play(call: Call[SessionRequest], play: decisions.Play) -> Reply:
    terms, asked = terms_of(call, play.kind), call.prepared(call.body)
    if asked.replace:  # the last decision's language outranks `Accept-Language`
        asked = replace(asked, lang=call.body.lang)
    return acknowledged(
        await _sessions(call).play(
            call.path["id"], terms, play, asked, call.decide, strict=call.strict
        )
    )


async def _switched_off(call: Call[Any]) -> None:
    raise Refused(refusals.SESSIONS_OFF)


OPERATIONS: Final = (
    create_session,
    get_session,
    correct_details,
    delete_session,
    add_unit,
    correct_unit,
    remove_unit,
    replace_board,
    replace_rules,
    play_session_turn,
    brief_session,
    pick_session_event,
    order_session_melees,
    undo_step,
    redo_step,
    get_history,
    export_session,
    import_session,
)
SWITCHED_OFF: Final = tuple(
    dataclasses.replace(served, handle=_switched_off, body=None) for served in OPERATIONS
)
