"""Processes that do the work which would hold the event loop up.

A thread would not do: compiled code and a large decode hold the GIL, and the loop would stall.
"""

import asyncio
import multiprocessing
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Final, TypeVar

from onus_solo.api.http.problems import BUSY, Refused
from onus_solo.api.work.processes import become_helper, run_in
from onus_solo.messages import language

T = TypeVar("T")

MOST_IN_HAND: Final = 32


class Helpers:
    """A helper starts when it is first needed. Each has its own executor, so it fails alone."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._idle: asyncio.LifoQueue[ProcessPoolExecutor | None] = asyncio.LifoQueue()
        for _ in range(count):
            self._idle.put_nowait(None)
        self._in_hand = 0

    async def do(self, work: Callable[[], T]) -> T:
        """`work` is pure, and is pickled."""
        if self._in_hand >= MOST_IN_HAND:
            raise Refused(BUSY)
        self._in_hand += 1
        try:
            try:
                return await self._in_helper(work)
            except BrokenExecutor:
                # The helper was killed, perhaps long ago. Pure work can be done again.
                return await self._in_helper(work)
        finally:
            self._in_hand -= 1

    async def _in_helper(self, work: Callable[[], T]) -> T:
        helper = await self._idle.get()
        try:
            helper = helper or _new_helper()
            return await asyncio.wrap_future(helper.submit(run_in, language(), work))
        except BrokenExecutor:
            helper = None
            raise
        finally:
            self._idle.put_nowait(helper)

    async def close(self) -> None:
        for _ in range(self._count):
            if helper := await self._idle.get():
                helper.shutdown()


def _new_helper() -> ProcessPoolExecutor:
    # Forking a process that has threads is unsafe.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), become_helper)
