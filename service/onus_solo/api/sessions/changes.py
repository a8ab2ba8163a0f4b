"""The route that tells a device when a game has changed."""

import dataclasses
from typing import Final

from onus_solo.api.http.events import Feed
from onus_solo.api.http.negotiation import EVENTS
from onus_solo.api.http.operations import Call
from onus_solo.api.http.problems import ProblemType, Refused
from onus_solo.api.sessions.declaring import GAME, ID, route
from onus_solo.api.sessions.problems import OF_A_READ, SESSIONS_OFF
from onus_solo.model.changes import SessionChange
from onus_solo.sessions.watcher import TooManyFollowers, Watcher

TOO_MANY_STREAMS: Final = ProblemType(
    "too-many-streams", 503, TooManyFollowers, headers={"Retry-After": "10"}
)


@route(
    "GET",
    GAME + "/changes",
    answer=SessionChange,
    answers_as=(EVENTS,),
    answer_headers={},
    parameters=(ID,),
    problems=(TOO_MANY_STREAMS, *OF_A_READ),
)
async def follow_changes(call: Call[None]) -> Feed:
    """Follow a game's revision, as server-sent events.

    The first event has the current revision, and another follows whenever it changes. Writes that
    come close together may share one. A comment line comes at least every 15 s in between.

    The stream ends when the game is deleted or expires, when the store fails, and when the server
    stops. Read the game then, and unless that is a 404, open the stream again. Following a game
    does not put off its expiry.

    Read the answer as it arrives: a client that waits for the whole body will wait for that end.
    """
    watcher: Watcher = call.state.watcher
    return await watcher.follow(call.path["id"])


async def _switched_off(call: Call[None]) -> None:
    raise Refused(SESSIONS_OFF)


OPERATIONS: Final = (follow_changes,)
SWITCHED_OFF: Final = (dataclasses.replace(follow_changes, handle=_switched_off),)
