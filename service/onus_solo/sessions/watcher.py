"""Tells those who follow a game of its new revisions, whichever process wrote them.

One task asks the store whether anything at all has been written, and only then reads revisions.
It compares states, so there is no message that could be missed.
"""

import asyncio
import logging
from collections.abc import Callable
from contextvars import Context
from time import monotonic
from typing import Final

from onus_solo.errors import OnusError
from onus_solo.model.changes import SessionChange
from onus_solo.sessions.errors import UnknownSession
from onus_solo.sessions.keeper import well_formed
from onus_solo.sessions.store import Store

LOOK_SECONDS: Final = 0.1
# An expiry leaves the stamp as it was, and so does a write to Redis by release 1.0.0.
SWEEP_SECONDS: Final = 5
# Each holds a socket, and a process may often open only 1,024 files.
MAX_FOLLOWERS: Final = 500

log = logging.getLogger("onus_solo")


class TooManyFollowers(OnusError):
    """This process is at its cap."""


class Follower:
    """Holds only the latest revision, so a slow reader skips some and nothing piles up."""

    def __init__(self, game_id: str, revision: int, leave: Callable[["Follower"], None]) -> None:
        self.game_id = game_id
        self._latest = revision
        self._given: int | None = None
        self._leave = leave
        self._is_closed = False
        self._news = asyncio.Event()

    async def next(self) -> SessionChange | None:
        """Waits for a revision that it has not given yet. None once there will be no more."""
        while self._latest == self._given:
            if self._is_closed:
                return None
            self._news.clear()
            await self._news.wait()
        self._given = self._latest
        return SessionChange(revision=self._latest)

    def tell(self, revision: int) -> None:
        if revision != self._latest:  # even a lower one: the store may have been restored
            self._latest = revision
            self._news.set()

    def close(self) -> None:
        self._is_closed = True
        self._news.set()
        self._leave(self)


class Watcher:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._followers: set[Follower] = set()
        self._task: asyncio.Task[None] | None = None
        self._sweep_at = 0.0
        self._is_stopped = False

    async def follow(self, game_id: str) -> Follower:
        """The caller closes it."""
        found = await self._store.revisions([well_formed(game_id)])
        if game_id not in found:
            raise UnknownSession
        if len(self._followers) >= MAX_FOLLOWERS:
            raise TooManyFollowers
        follower = Follower(game_id, found[game_id], self._followers.discard)
        if self._is_stopped:
            follower.close()
            return follower
        self._followers.add(follower)
        self._sweep_at = 0.0  # the stamp of a write since that read may have been seen already
        if self._task is None:
            # It outlives this request, whose id it must not put in the log.
            self._task = asyncio.create_task(self._watch(), context=Context())
        return follower

    def stop(self) -> None:
        """Closes every follower. A later one gets the current revision, and no more."""
        self._is_stopped = True
        self._dismiss()

    async def close(self) -> None:
        self.stop()
        if self._task:
            await self._task

    async def _watch(self) -> None:
        seen = None
        try:
            while self._followers:
                stamp = await self._store.stamp()
                if stamp != seen or monotonic() >= self._sweep_at:
                    seen, self._sweep_at = stamp, monotonic() + SWEEP_SECONDS
                    await self._catch_up()
                await asyncio.sleep(LOOK_SECONDS)
        except OnusError as error:
            log.warning("ending the streams of changes: %s", type(error).__name__)
        except Exception:
            log.exception("unexpected error")
        finally:
            self._task = None
            self._dismiss()  # or their silence would pass for no change

    async def _catch_up(self) -> None:
        followers = [*self._followers]  # one that joins during the read may know better
        found = await self._store.revisions([*{follower.game_id for follower in followers}])
        for follower in followers:
            if follower.game_id in found:
                follower.tell(found[follower.game_id])
            else:
                follower.close()

    def _dismiss(self) -> None:
        for follower in [*self._followers]:
            follower.close()
