"""The application: every route, behind the guards."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Final

from litestar import Litestar
from litestar.types import ASGIApp

from onus_solo.api.guards.access import Guards
from onus_solo.api.guards.gate import Gate
from onus_solo.api.guards.ratelimit import limiter_for
from onus_solo.api.http.operations import Operation
from onus_solo.api.http.serving import Lifespan, application, routes_for
from onus_solo.api.openapi import pages
from onus_solo.api.plugins import owlbear
from onus_solo.api.routes import (
    companion,
    decisions,
    game,
    health,
    plugins,
    reference,
    scenarios,
    simulator,
)
from onus_solo.api.routes.metrics import Metrics, get_metrics
from onus_solo.api.sessions import changes
from onus_solo.api.sessions import routes as sessions
from onus_solo.api.sessions.store import open_store
from onus_solo.api.settings import Settings
from onus_solo.api.work.workload import Workload

# In the OpenAPI document, in this order.
STATELESS: Final[tuple[Operation, ...]] = (
    *decisions.OPERATIONS,
    *game.OPERATIONS,
    *reference.OPERATIONS,
    *scenarios.OPERATIONS,
    *simulator.OPERATIONS,
    *plugins.OPERATIONS,
    *health.OPERATIONS,
    get_metrics,
)
SESSIONS: Final[tuple[Operation, ...]] = (*sessions.OPERATIONS, *changes.OPERATIONS)
SWITCHED_OFF: Final[tuple[Operation, ...]] = (*sessions.SWITCHED_OFF, *changes.SWITCHED_OFF)
SESSION_LIFESPANS: Final[tuple[Lifespan, ...]] = (open_store,)


def create_app(settings: Settings, extra: Sequence[Operation] = ()) -> ASGIApp:
    """`extra` is served as the service's own operations are; the benchmark's echo is one."""
    operations = (*STATELESS, *(SESSIONS if settings.sessions else ()))
    served = (*operations, *extra, *(() if settings.sessions else SWITCHED_OFF))
    metrics, workload, limiter = Metrics(settings.scratch), Workload(), limiter_for(settings)

    @asynccontextmanager
    async def closing(_: Litestar) -> AsyncIterator[None]:
        yield
        await workload.close()
        if limiter:
            await limiter.close()

    pages_and_files = (
        pages.route_for(operations, settings.base_path),
        companion.route(),
        owlbear.route(),
    )
    routes = application(
        [*routes_for(served), *pages_and_files],
        {"settings": settings, "metrics": metrics, "workload": workload, "store_probe": None},
        [*(SESSION_LIFESPANS if settings.sessions else ()), closing],
    )
    return Gate(routes, Guards(settings, limiter), metrics, settings)
