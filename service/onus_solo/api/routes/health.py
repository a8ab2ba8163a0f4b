"""Probes for whatever keeps the service running."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Final

from msgspec import UNSET, Struct, UnsetType

from onus_solo.api.http.operations import Call, operation
from onus_solo.model.base import doc, keyword
from onus_solo.sessions.trouble import Trouble

# What is wrong with the session store. The sessions' lifespan leaves one in `state.store_probe`.
StoreProbe = Callable[[], Awaitable[Trouble | None]]
CAUSES: Final = [trouble.keyword for trouble in Trouble]


class Liveness(Struct, kw_only=True):
    """The process answers."""

    status: Annotated[str, keyword("Its state.", "ok")]


class Readiness(Struct, kw_only=True):
    """The service takes requests. Without its store, the stateless routes still work."""

    status: Annotated[str, keyword("Its state.", "ok", "degraded")]
    store: Annotated[str, keyword("The session store's state.", "ok", "degraded", "off")]
    cause: Annotated[str, keyword("Why the store is degraded.", *CAUSES)] | UnsetType = UNSET
    detail: Annotated[str, doc("That cause in words, for the operator.")] | UnsetType = UNSET


@operation("GET", "/health/live", tag="Operating", answer=Liveness)
async def check_liveness(call: Call[None]) -> Liveness:
    """Check that the process answers.

    It touches nothing else. Restart a process that fails it.
    """
    return Liveness(status="ok")


@operation("GET", "/health/ready", tag="Operating", answer=Readiness)
async def check_readiness(call: Call[None]) -> Readiness:
    """Check the service and its session store.

    A store that is damaged or takes no writes is reported as `degraded`, with the cause, and still
    with 200: the stateless routes carry on, so an outage of the store should take no replica out.
    """
    probe: StoreProbe | None = call.state.store_probe
    if probe is None:
        return Readiness(status="ok", store="off")
    if trouble := await probe():
        return Readiness(
            status="degraded", store="degraded", cause=trouble.keyword, detail=trouble.sentence
        )
    return Readiness(status="ok", store="ok")


OPERATIONS: Final = (check_liveness, check_readiness)
