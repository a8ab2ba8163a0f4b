"""Runs the application under Uvicorn, which answers a lone client sooner than Granian."""

import asyncio
import logging
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from litestar.types import ASGIApp
from uvicorn import Config, Server
from uvicorn.server import HANDLED_SIGNALS
from uvicorn.supervisors import Multiprocess

from onus_solo.api.app import create_app
from onus_solo.api.http.base_path import check_base_path
from onus_solo.api.server import logs
from onus_solo.api.server.announcing import announce, url_of
from onus_solo.api.server.connections import Connection
from onus_solo.api.sessions.store import check_store
from onus_solo.api.settings import BadSetting, Settings
from onus_solo.api.work.processes import exit_with_parent, spare_the_collector

Factory = Callable[[Settings], ASGIApp]

# Within the 30 s that Kubernetes allows.
STOP_SECONDS: Final = 25
# Longer than a proxy's usual 60 s, so that it never sends on a connection that is being closed.
IDLE_SECONDS: Final = 75
HUNG_SECONDS: Final = 60

log = logging.getLogger("onus_solo")


def serve(settings: Settings, factory: Factory = create_app) -> None:
    """Serves until SIGTERM or Ctrl-C. Each worker calls `factory`, a module-level function."""
    check_base_path(settings.base_path)
    check_store(settings)
    with _listen(settings) as listener, _scratch(settings) as scratch:
        config = Config(
            partial(_start_worker, factory, replace(settings, scratch=scratch)),
            factory=True,
            workers=settings.workers,
            loop=f"{__name__}:{new_loop.__name__}",
            http=Connection,
            lifespan="on",
            ws="none",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            log_config=logs.configuration(settings),
            timeout_keep_alive=IDLE_SECONDS,
            timeout_graceful_shutdown=STOP_SECONDS,
            timeout_worker_healthcheck=HUNG_SECONDS,
        )
        announce(settings)
        if settings.workers > 1:
            Multiprocess(config, [listener]).run()
        else:
            # Uvicorn raises the signal again once it has stopped, and the exit would be an error.
            for stop in HANDLED_SIGNALS:
                signal.signal(stop, lambda *_: None)
            Server(config).run([listener])
    log.info("stopped")


def new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:
        # Windows. Its default, the proactor loop, stops listening for good after one failed accept.
        return asyncio.SelectorEventLoop()
    return uvloop.new_event_loop()


def _start_worker(factory: Factory, settings: Settings) -> ASGIApp:
    exit_with_parent()
    app = factory(settings)
    spare_the_collector()
    return app


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        # Not `os.strerror`, which does not know the numbers of Windows's sockets.
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise BadSetting(f"can't listen on {url_of(settings)}: {cause}.") from None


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
