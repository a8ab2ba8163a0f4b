"""The application: every route, behind the guards."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Final

from litestar import Litestar, Request, Response
from litestar.datastructures import State
from litestar.types import ASGIApp, ControllerRouterHandler

from onus_solo.api import health
from onus_solo.api.operations import Operation
from onus_solo.api.problems import problem_response
from onus_solo.api.serving import route_for
from onus_solo.api.settings import Settings

Lifespan = Callable[[Litestar], AbstractAsyncContextManager[None]]

# In the OpenAPI document, in this order.
STATELESS: Final[tuple[Operation, ...]] = (*health.OPERATIONS,)
SESSIONS: Final[tuple[Operation, ...]] = ()
SESSION_LIFESPANS: Final[tuple[Lifespan, ...]] = ()

# Pages and files: plain Litestar handlers, outside the document.
PAGES: Final[tuple[ControllerRouterHandler, ...]] = ()


def create_app(settings: Settings, extra: Sequence[Operation] = ()) -> ASGIApp:
    """`extra` is served as the service's own operations are; the benchmark's echo is one."""
    operations = (*STATELESS, *(SESSIONS if settings.sessions else ()))
    return Litestar(
        route_handlers=[*map(route_for, (*operations, *extra)), *PAGES],
        lifespan=SESSION_LIFESPANS if settings.sessions else (),
        state=State({"settings": settings, "store_probe": None}),
        exception_handlers={Exception: _refuse},
        openapi_config=None,
        logging_config=None,
    )


def _refuse(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    refusal = problem_response(error)
    return Response(refusal.body, status_code=refusal.status_code, headers=dict(refusal.headers))
