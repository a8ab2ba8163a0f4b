"""Runs the application under Granian."""

from collections.abc import Callable
from functools import partial

from granian.constants import Interfaces
from granian.server import Server
from litestar.types import ASGIApp

from onus_solo.api.app import create_app
from onus_solo.api.settings import Settings


def serve(settings: Settings, factory: Callable[[Settings], ASGIApp] = create_app) -> None:
    """Serves until SIGTERM or Ctrl-C. Each worker calls `factory`, a module-level function."""
    server = Server(
        "onus-solo",
        address=settings.host,
        port=settings.port,
        workers=settings.workers,
        interface=Interfaces.ASGI,
        websockets=False,
    )
    server.serve(target_loader=partial(factory, settings), wrap_loader=False)
