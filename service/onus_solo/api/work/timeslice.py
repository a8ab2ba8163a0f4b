"""Breaks off a computation that has had its share of the event loop."""

import signal
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

A = TypeVar("A")


class Overran(BaseException):
    """Not an `Exception`, so that no handler on the way out mistakes it for its own."""


class TimeSlice:
    """Counts CPU time. Compiled code is broken off only in plain Python: see `solo.breathe`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._running = False
        on_main_thread = threading.current_thread() is threading.main_thread()
        self._has_timer = sys.platform != "win32" and on_main_thread
        if self._has_timer:
            signal.signal(signal.SIGVTALRM, self._break_off)
            signal.siginterrupt(signal.SIGVTALRM, False)

    def run(self, compute: Callable[[], A]) -> A:
        """Raises `Overran`, at any point of `compute`, which must therefore change nothing."""
        if not self._has_timer:
            return compute()
        self._running = True
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, self._seconds)
            return compute()
        finally:
            self._running = False
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def _break_off(self, *_: object) -> None:
        # The signal may be handled a moment after the computation has ended.
        if self._running:
            self._running = False
            raise Overran
