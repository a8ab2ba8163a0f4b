"""What the declarations of all the session routes share."""

from functools import partial
from typing import Any, Final

from onus_solo.api.http.operations import Call, Parameter, operation
from onus_solo.api.sessions.headers import (
    ETAG,
    IDEMPOTENCY_KEY,
    IF_MATCH,
    NO_STORE,
    REPLAYED,
)
from onus_solo.api.sessions.manual import LINKS
from onus_solo.model.sessions import (
    SessionView,
)
from onus_solo.sessions.service import Sessions
from onus_solo.sessions.views import Viewer

GAME: Final = "/v1/sessions/{id}"
ID: Final = Parameter("id", "path", "The session's id. It is a secret.")

INCLUDE: Final = Parameter(
    "include", "query", "`guide` adds what the player is to do next to the view.", example="guide"
)

route = partial(operation, tag="Sessions", fixed_headers=NO_STORE, answer_headers=ETAG)
write = partial(
    route,
    answer=SessionView,
    parameters=(ID, IF_MATCH, IDEMPOTENCY_KEY, INCLUDE),
    answer_headers=ETAG | REPLAYED,
    links=LINKS["step"],
)


def sessions_of(call: Call[Any]) -> Sessions:
    sessions: Sessions = call.state.sessions
    return sessions


def viewer_of(call: Call[Any]) -> Viewer:
    return Viewer(call.lang, is_guided="guide" in call.query.get("include", "").split(","))
