"""Runs the application under Granian, which measured faster than Uvicorn (docs/operating.md)."""

import logging
import os
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server
from litestar.types import ASGIApp

from onus_solo.api import logs
from onus_solo.api.app import create_app
from onus_solo.api.processes import exit_with_parent
from onus_solo.api.sessions_store import check_store
from onus_solo.api.settings import BadSetting, Settings

Factory = Callable[[Settings], ASGIApp]

# Within the 30 s that Kubernetes allows.
STOP_SECONDS: Final = 25

log = logging.getLogger("onus_solo")


def serve(settings: Settings, factory: Factory = create_app) -> None:
    """Serves until SIGTERM or Ctrl-C. Each worker calls `factory`, a module-level function."""
    _check_port(settings)
    check_store(settings)
    with _scratch(settings) as scratch:
        server = Server(
            "onus-solo",
            address=settings.host,
            port=settings.port,
            workers=settings.workers,
            interface=Interfaces.ASGI,
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=STOP_SECONDS,
            log_level=LogLevels.warning,
            log_dictconfig=logs.configuration(settings),
        )
        _announce(settings)
        load = partial(_start_worker, factory, replace(settings, scratch=scratch))
        server.serve(target_loader=load, wrap_loader=False)
    log.info("stopped")


def _start_worker(factory: Factory, settings: Settings) -> ASGIApp:
    exit_with_parent()
    return factory(settings)


def _check_port(settings: Settings) -> None:
    """Granian sets SO_REUSEPORT, so a second server would take half the requests in silence."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno else error
        raise BadSetting(f"can't listen on {_url(settings)}: {cause}.") from None


@contextmanager
def _scratch(settings: Settings) -> Iterator[Path | None]:
    if settings.workers == 1:
        yield None
        return
    try:
        folder = TemporaryDirectory(prefix="onus-solo-")
    except OSError:
        raise BadSetting("several workers need a writable temporary folder: set TMPDIR.") from None
    with folder as name:
        yield Path(name)


def _announce(settings: Settings) -> None:
    log.info("serving at %s (the API's manual is at /docs)", _url(settings))
    if not (settings.api_keys or ip_address(settings.host).is_loopback):
        log.warning("ONUS_API_KEYS is not set: anyone who can reach this address may use it")


def _url(settings: Settings) -> str:
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    return f"http://{host}:{settings.port}"
