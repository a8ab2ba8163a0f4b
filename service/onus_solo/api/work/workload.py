"""Sends each piece of work where it holds up nobody, by its size."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Final, TypeVar

from onus_solo.api.http.problems import BUSY, Refused
from onus_solo.api.work.helpers import MOST_IN_HAND, Helpers
from onus_solo.api.work.processes import run_in
from onus_solo.engine import OverBudget
from onus_solo.messages import language
from onus_solo.planner.turn import plan_turn

A = TypeVar("A")

MOST_UNITS_INLINE: Final = 64
# About 50 ms on the slowest boards. Plain Python gets through less, in some three times as long.
MOST_WORK_INLINE: Final = 500_000 if inspect.isbuiltin(plan_turn) else 150_000
HELPERS: Final = 2
# Of a file. Up to here, no one call into C keeps the GIL from the event loop for long.
MOST_BYTES_ON_A_THREAD: Final = 256 * 1024
LARGE_BODIES_AT_ONCE: Final = 4


class Workload:
    """The work that it is given is pure, and may be pickled."""

    def __init__(self) -> None:
        self._deciding = Helpers(HELPERS)
        # One of their own, so that imports never keep a large board waiting.
        self._files = Helpers(1)
        # Just one, since the event loop would wait for the GIL behind each.
        self._thread = ThreadPoolExecutor(1, "reading")
        self._large_bodies = asyncio.Semaphore(LARGE_BODIES_AT_ONCE)
        self._senders = 0

    async def within_budget(self, units: int, work: Callable[..., A]) -> A:
        """`work` raises `OverBudget` rather than do over its `most_work`, and is done again."""
        if units <= MOST_UNITS_INLINE:
            # Few units can still be slow: piled up, say, with every range at its limit.
            with suppress(OverBudget):
                return work(most_work=MOST_WORK_INLINE)
        return await self._deciding.do(partial(work, most_work=None))

    async def on_board(self, units: int, work: Callable[[], A]) -> A:
        """For work that grows with the board, and has no budget."""
        return work() if units <= MOST_UNITS_INLINE else await self._deciding.do(work)

    async def on_a_thread(self, work: Callable[[], A]) -> A:
        """For plain Python, which takes turns with the event loop."""
        return await asyncio.wrap_future(self._thread.submit(run_in, language(), work))

    async def on_bytes(self, size: int, work: Callable[[], A]) -> A:
        """For reading or writing a file of that size: a whole game, or a spreadsheet."""
        if size > MOST_BYTES_ON_A_THREAD:
            return await self._files.do(work)
        return await self.on_a_thread(work)

    @asynccontextmanager
    async def room_for_a_large_body(self) -> AsyncIterator[None]:
        """Until there is room the body stays unread, and so takes none of our memory."""
        if self._senders >= MOST_IN_HAND:
            raise Refused(BUSY)
        self._senders += 1
        try:
            async with self._large_bodies:
                yield
        finally:
            self._senders -= 1

    async def close(self) -> None:
        await self._deciding.close()
        await self._files.close()
        self._thread.shutdown()
