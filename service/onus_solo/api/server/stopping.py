"""Early word of a stop. Uvicorn ends the lifespan only after the last answer has ended."""

import asyncio
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from types import FrameType

from uvicorn.server import HANDLED_SIGNALS

Handler = Callable[[int, FrameType | None], object]


@contextmanager
def on_stop(callback: Callable[[], None]) -> Iterator[None]:
    """Calls back on the running loop at each signal to stop, which Uvicorn still handles too."""
    loop = asyncio.get_running_loop()

    def handle(uvicorns: Handler, number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(callback)
        uvicorns(number, frame)

    with ExitStack() as restore:
        for stop in HANDLED_SIGNALS:
            before = signal.getsignal(stop)
            if callable(before) and threading.current_thread() is threading.main_thread():
                signal.signal(stop, partial(handle, before))
                restore.callback(signal.signal, stop, before)
        yield
