"""Probes for whatever keeps the service running."""

from collections.abc import Awaitable, Callable
from typing import Annotated, Final

from msgspec import Struct

from onus_solo.api.http.operations import Call, operation
from onus_solo.model.base import keyword

# Whether the session store works now. The sessions' lifespan leaves one in `state.store_probe`.
StoreProbe = Callable[[], Awaitable[bool]]


class Liveness(Struct, kw_only=True):
    """The process answers."""

    status: Annotated[str, keyword("Its state.", "ok")]


class Readiness(Struct, kw_only=True):
    """The service takes requests. Without its store, the stateless routes still work."""

    status: Annotated[str, keyword("Its state.", "ok", "degraded")]
    store: Annotated[str, keyword("The session store's state.", "ok", "degraded", "off")]


@operation("GET", "/health/live", tag="Operating", answer=Liveness)
async def check_liveness(call: Call[None]) -> Liveness:
    """Check that the process answers.

    It touches nothing else. Restart a process that fails it.
    """
    return Liveness(status="ok")


@operation("GET", "/health/ready", tag="Operating", answer=Readiness)
async def check_readiness(call: Call[None]) -> Readiness:
    """Check the service and its session store.

    A store that is down, hung or full is reported as `degraded`, still with 200: the stateless
    routes carry on, so an outage of the store should take no replica out.
    """
    probe: StoreProbe | None = call.state.store_probe
    if probe is None:
        return Readiness(status="ok", store="off")
    state = "ok" if await probe() else "degraded"
    return Readiness(status=state, store=state)


OPERATIONS: Final = (check_liveness, check_readiness)
