"""The routes that keep a game: starting, reading, correcting, undoing and exporting it."""

import dataclasses
from collections.abc import Callable
from functools import partial
from typing import Any, Final

from msgspec import Struct

from onus_solo.api.http.negotiation import MSGPACK
from onus_solo.api.http.operations import Call, Parameter, Reply
from onus_solo.api.http.problems import IMPOSSIBLE_REQUEST, OF_A_DECISION, Refused
from onus_solo.api.sessions import guiding, playing
from onus_solo.api.sessions import problems as refusals
from onus_solo.api.sessions.declaring import GAME, ID, INCLUDE, route, sessions_of, viewer_of, write
from onus_solo.api.sessions.headers import (
    ETAG,
    IDEMPOTENCY_KEY,
    IF_MATCH,
    IF_NONE_MATCH,
    LOCATION,
    acknowledged,
    revisions_in,
    tag_of,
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
    RulesPatch,
    SessionSetupRequest,
    SessionView,
    StepKind,
    UnitPatch,
    Wounds,
)
from onus_solo.reading.body import Reader
from onus_solo.reading.export import MAX_IMPORT
from onus_solo.sessions import corrections, whole

UNIT: Final = Parameter("unit", "path", "The unit's id.")

_OF_A_UNIT: Final = (ID, UNIT, IF_MATCH, IDEMPOTENCY_KEY, INCLUDE)

_start = partial(
    route,
    "POST",
    answer=SessionView,
    status=201,
    parameters=(INCLUDE,),
    answer_headers=ETAG | LOCATION,
    problems=(IMPOSSIBLE_REQUEST, *refusals.OF_A_NEW_GAME),
    links=LINKS["view"],
)
_read = partial(route, "GET", parameters=(ID,), problems=refusals.OF_A_READ)
_travel = partial(write, "POST", body=EmptyRequest, body_optional=True, examples=EXAMPLES["empty"])
_OF_A_CORRECTION: Final = (IMPOSSIBLE_REQUEST, *refusals.OF_A_WRITE)


@_start("/v1/sessions", body=NewSession, examples=EXAMPLES["new"])
async def create_session(call: Call[NewSession]) -> Reply:
    """Start a game that the service keeps.

    The seed is fixed here, so an undo or a retry never meets other cards or dice.
    """
    return _created(await sessions_of(call).create(call.body, viewer_of(call)))


@_start(
    "/v1/sessions/setup",
    body=SessionSetupRequest,
    examples=EXAMPLES["setup"],
    problems=(*OF_A_DECISION, *refusals.OF_A_NEW_GAME),
)
async def set_up_session(call: Call[SessionSetupRequest]) -> Reply:
    """Set the AI up, and start a game from there.

    The game keeps the set-up's steps, who starts, and `table.ask`. A question (409) starts nothing.
    """
    viewer = viewer_of(call)._replace(lang=call.body.lang or call.lang)
    return _created(await sessions_of(call).set_up(call.body, viewer))


@_start(
    "/v1/sessions/import",
    body=Export,
    body_limit=MAX_IMPORT,
    body_unread=True,
    examples=EXAMPLES["export"],
)
async def import_session(call: Call[bytes]) -> Reply:
    """Make a new session from an export, with its history.

    Large imports are read one at a time, so one may wait for its turn.
    """
    reader = Reader(call.headers.get("content-type", ""), strict=call.strict)
    return _created(await sessions_of(call).restore(call.body, reader, viewer_of(call)))


@_read(
    GAME,
    answer=SessionView,
    parameters=(ID, IF_NONE_MATCH, INCLUDE),
    problems=(IMPOSSIBLE_REQUEST, *refusals.OF_A_READ),
    other_statuses={304: "The game is still at that revision."},
)
async def get_session(call: Call[None]) -> Reply:
    """Read a game.

    The view has all that it takes to draw the game after a reload, or on another device.
    """
    view = await sessions_of(call).view(call.path["id"], viewer_of(call))
    if revisions_in(call.headers.get("if-none-match", "")) & {str(view.revision), "*"}:
        return Reply(None, tagged(view).headers, status=304)
    return tagged(view)


@write(
    "PATCH", GAME, body=GameDetailsPatch, examples=EXAMPLES["details"], problems=_OF_A_CORRECTION
)
async def correct_details(call: Call[Struct]) -> Reply:
    """Change a game's name, its `meta`, or whose turn it is.

    The body is a merge patch (RFC 7396). `{"to_play": "ai"}` ends the player's turn.
    """
    return await _correct(call, "details", partial(corrections.patch_details, patch=call.body))


@route(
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
    await sessions_of(call).delete(call.path["id"], terms_of(call))


@write(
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


@write(
    "PATCH",
    GAME + "/units/{unit}",
    body=UnitPatch,
    examples=EXAMPLES["patch"],
    parameters=_OF_A_UNIT,
    problems=(*_OF_A_CORRECTION, refusals.UNKNOWN_UNIT),
)
async def correct_unit(call: Call[Struct]) -> Reply:
    """Correct some of a unit's fields.

    The body is a merge patch (RFC 7396). An engagement that `engaged_with` leaves out ends on both
    units, and `general: true` takes the General from wherever it was.
    """
    patch = partial(corrections.patch_unit, unit_id=call.path["unit"], patch=call.body)
    return await _correct(call, "unit", patch)


@write(
    "POST",
    GAME + "/units/{unit}/wounds",
    body=Wounds,
    examples=EXAMPLES["wounds"],
    parameters=_OF_A_UNIT,
    problems=(*refusals.OF_A_WRITE, refusals.UNKNOWN_UNIT),
)
async def add_wounds(call: Call[Wounds]) -> Reply:
    """Add wounds to a unit, or take some off.

    Wounds from two devices add up, so this needs no `If-Match`.
    """
    wounding = partial(corrections.add_wounds, unit_id=call.path["unit"], wounds=call.body)
    return await _correct(call, "unit", wounding)


@write(
    "DELETE",
    GAME + "/units/{unit}",
    parameters=_OF_A_UNIT,
    problems=(*refusals.OF_A_WRITE, refusals.UNKNOWN_UNIT),
)
async def remove_unit(call: Call[None]) -> Reply:
    """Take a unit out of the game, and end its engagements.

    It is not counted as lost. For a casualty, correct its `wounds` or `status` instead.
    """
    removal = partial(corrections.remove_unit, unit_id=call.path["unit"])
    return await _correct(call, "remove_unit", removal)


@write(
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


@write("PUT", GAME + "/rules", body=Rules, examples=EXAMPLES["rules"], problems=_OF_A_CORRECTION)
async def replace_rules(call: Call[Rules]) -> Reply:
    """Replace the rules.

    What is left out goes back to its default. If `cards` makes a deck of other cards, the AI
    starts afresh on it.
    """
    return await _correct(call, "rules", partial(corrections.put_rules, rules=call.body))


@write(
    "PATCH", GAME + "/rules", body=RulesPatch, examples=EXAMPLES["rules"], problems=_OF_A_CORRECTION
)
async def correct_rules(call: Call[Struct]) -> Reply:
    """Change some of the rules.

    The body is a merge patch (RFC 7396), so `null` puts a setting back to its default.
    """
    patch = partial(corrections.patch_rules, patch=call.body)
    return await _correct(call, "rules", patch, "patch rules")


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
    return acknowledged(await sessions_of(call).undo(call.path["id"], terms, viewer_of(call)))


@_travel(GAME + "/redo", problems=(*refusals.OF_A_WRITE, refusals.NOTHING_TO_REDO))
async def redo_step(call: Call[EmptyRequest]) -> Reply:
    """Bring back the step last undone."""
    terms = terms_of(call, "redo")
    return acknowledged(await sessions_of(call).redo(call.path["id"], terms, viewer_of(call)))


@_read(GAME + "/history", answer=History)
async def get_history(call: Call[None]) -> Reply:
    """List a game's steps."""
    return await _written_out(call, whole.write_history)


@_read(GAME + "/export", answer=Export, links=LINKS["export"])
async def export_session(call: Call[None]) -> Reply:
    """Export the whole game.

    It holds the seed, the AI's hand and the order of the deck: a player who reads it has cheated.
    """
    return await _written_out(call, whole.write_export)


async def _written_out(call: Call[None], writer: whole.Writer) -> Reply:
    revision, written = await sessions_of(call).write_out(
        call.path["id"], writer, messagepack=call.media_type == MSGPACK
    )
    return Reply(written, tag_of(revision))


def _created(view: SessionView) -> Reply:
    return tagged(view, Location=GAME.format(id=view.id))


async def _correct(
    call: Call[Any],
    kind: StepKind,
    correction: Callable[[Battle], corrections.Corrected],
    action: str = "",
) -> Reply:
    terms = terms_of(call, action or kind)
    return acknowledged(
        await sessions_of(call).correct(call.path["id"], terms, kind, correction, viewer_of(call))
    )


async def _switched_off(call: Call[Any]) -> None:
    raise Refused(refusals.SESSIONS_OFF)


OPERATIONS: Final = (
    create_session,
    set_up_session,
    get_session,
    correct_details,
    delete_session,
    add_unit,
    correct_unit,
    add_wounds,
    remove_unit,
    replace_board,
    replace_rules,
    correct_rules,
    *playing.OPERATIONS,
    *guiding.OPERATIONS,
    undo_step,
    redo_step,
    get_history,
    export_session,
    import_session,
)
SWITCHED_OFF: Final = tuple(
    dataclasses.replace(served, handle=_switched_off, body=None) for served in OPERATIONS
)
