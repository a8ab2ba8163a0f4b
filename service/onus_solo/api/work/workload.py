"""Where a decision is computed: on the event loop if it is small, else in a helper process.

A thread would not do: compiled code holds the GIL, and the event loop would stall with it.
"""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

from onus_solo.api.http.problems import BUSY, Refused
from onus_solo.api.work.processes import become_helper
from onus_solo.api.work.timeslice import Overran, TimeSlice
from onus_solo.model.requests import Request, SetupRequest

R = TypeVar("R", bound=Request)
A = TypeVar("A")

MOST_UNITS_INLINE: Final = 48
MOST_SECONDS_INLINE: Final = 0.05
HELPERS: Final = 2
MOST_IN_HAND: Final = 32


def is_large(request: Request) -> bool:
    units = len(request.board.units)
    # A set-up draws about as many units again.
    return (2 * units if isinstance(request, SetupRequest) else units) > MOST_UNITS_INLINE


class Workload:
    """A helper starts when it is first needed. Each has its own executor, so it fails alone."""

    def __init__(self) -> None:
        self._idle: asyncio.LifoQueue[ProcessPoolExecutor | None] = asyncio.LifoQueue()
        for _ in range(HELPERS):
            self._idle.put_nowait(None)
        self._in_hand = 0
        self._slice = TimeSlice(MOST_SECONDS_INLINE)

    async def decide(self, decision: Callable[[R], A], request: R) -> A:
        """`decision` is a pure, module-level function: it may be pickled, and run twice."""
        if not is_large(request):
            # Few units can still be slow: piled up, say, with every range at its limit.
            with suppress(Overran):
                return self._slice.run(partial(decision, request))
        if self._in_hand >= MOST_IN_HAND:
            raise Refused(BUSY)
        self._in_hand += 1
        try:
            try:
                return await self._in_helper(decision, request)
            except BrokenExecutor:
                # The helper was killed, perhaps long ago. A decision is pure, so it can be redone.
                return await self._in_helper(decision, request)
        finally:
            self._in_hand -= 1

    async def _in_helper(self, decision: Callable[[R], A], request: R) -> A:
        helper = await self._idle.get()
        try:
            helper = helper or _new_helper()
            return await asyncio.wrap_future(helper.submit(decision, request))
        except BrokenExecutor:
            helper = None
            raise
        finally:
            self._idle.put_nowait(helper)

    async def close(self) -> None:
        for _ in range(HELPERS):
            if helper := await self._idle.get():
                helper.shutdown()


def _new_helper() -> ProcessPoolExecutor:
    # Forking a process that has threads is unsafe.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), become_helper)
