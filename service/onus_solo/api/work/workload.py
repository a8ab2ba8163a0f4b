"""Where a decision is computed: on the event loop if it is small, else in a helper process.

A thread would not do: compiled code holds the GIL, and the event loop would stall with it.
"""

import asyncio
import inspect
import multiprocessing
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from typing import Final, Protocol, TypeVar

from onus_solo.api.http.problems import BUSY, Refused
from onus_solo.api.work.processes import become_helper
from onus_solo.engine import OverBudget
from onus_solo.model.requests import Request, SetupRequest
from onus_solo.planner.turn import plan_turn

R = TypeVar("R", bound=Request)
A = TypeVar("A")
R_contra = TypeVar("R_contra", contravariant=True)
A_co = TypeVar("A_co", covariant=True)

MOST_UNITS_INLINE: Final = 64
# About 50 ms on the slowest boards. Plain Python gets through less, in some three times as long.
MOST_WORK_INLINE: Final = 500_000 if inspect.isbuiltin(plan_turn) else 150_000
HELPERS: Final = 2
MOST_IN_HAND: Final = 32


class Decider(Protocol[R_contra, A_co]):
    """One of the engine's functions. It raises `OverBudget` rather than do over `most_work`."""

    def __call__(self, request: R_contra, /, *, most_work: int | None = None) -> A_co: ...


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

    async def decide(self, decision: Decider[R, A], request: R) -> A:
        """`decision` is a pure, module-level function: it may be pickled, and run twice."""
        if not is_large(request):
            # Few units can still be slow: piled up, say, with every range at its limit.
            with suppress(OverBudget):
                return decision(request, most_work=MOST_WORK_INLINE)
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

    async def _in_helper(self, decision: Decider[R, A], request: R) -> A:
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
