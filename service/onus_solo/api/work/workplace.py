"""Where a route's work is done. A server has `Workload` for it, and the site `InPlace`."""

from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import Protocol, TypeVar

from onus_solo.model.requests import Request
from onus_solo.sessions import service

A = TypeVar("A")
R_contra = TypeVar("R_contra", bound=Request, contravariant=True)
A_co = TypeVar("A_co", covariant=True)


class Decider(Protocol[R_contra, A_co]):
    """One of the engine's functions. It raises `OverBudget` rather than do over `most_work`."""

    def __call__(self, request: R_contra, /, *, most_work: int | None = None) -> A_co: ...


class Workplace(service.Workplace, Protocol):
    async def on_a_thread(self, work: Callable[[], A]) -> A: ...

    def room_for_a_large_body(self) -> AbstractAsyncContextManager[None]: ...


class InPlace:
    """With one player and no threads, there is nobody to hold up and nowhere else to go."""

    async def within_budget(self, units: int, work: Callable[..., A]) -> A:
        return work(most_work=None)

    async def on_board(self, units: int, work: Callable[[], A]) -> A:
        return work()

    async def on_bytes(self, size: int, work: Callable[[], A]) -> A:
        return work()

    async def on_a_thread(self, work: Callable[[], A]) -> A:
        return work()

    def room_for_a_large_body(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()
