"""Counts each client's requests in a fixed window that opens with its first request.

The count is in Redis when there is one, and else in an SQLite file that the workers share.
Litestar's limiter counts per worker, is not atomic in Redis, and answers 500 when Redis is down.
"""

import asyncio
import logging
import math
import sqlite3
from contextvars import Context
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any, Final, NamedTuple, Protocol

from onus_solo.api.settings import Rate, Settings
from onus_solo.sessions.redis_link import FAILURES, RedisLink, trouble_of

# Six round trips of 60 ms: as many as a count takes on a new connection with TLS and a password.
PATIENCE_SECONDS: Final = 0.4
REST_SECONDS: Final = 2.0

log = logging.getLogger("onus_solo")


class Tally(Protocol):
    async def count(self, client: str, seconds: int) -> tuple[int, float]:
        """Counts one request. Gives the count in the client's window, and the seconds left."""

    async def close(self) -> None: ...


class Limiter:
    """Fails open: a count that can't be kept turns nobody away."""

    def __init__(self, rate: Rate, tally: Tally) -> None:
        self._rate = rate
        self._tally = tally
        self._resting_until = 0.0

    async def seconds_to_wait(self, client: str) -> int:
        """0 lets the request through."""
        if monotonic() < self._resting_until:
            return 0
        try:
            count, left = await self._tally.count(client, self._rate.seconds)
        except Exception as error:
            # Or every request would wait for a hung Redis.
            self._resting_until = monotonic() + REST_SECONDS
            log.warning("the rate limit is not being applied: %s", type(error).__name__)
            return 0
        return max(1, math.ceil(left)) if count > self._rate.requests else 0

    async def close(self) -> None:
        await self._tally.close()


def limiter_for(settings: Settings) -> Limiter | None:
    if settings.rate_limit is None:
        return None
    tally = RedisTally(settings.redis_url) if settings.redis_url else LocalTally(settings.scratch)
    return Limiter(settings.rate_limit, tally)


class _Count(NamedTuple):
    client: str
    seconds: int
    answer: asyncio.Future[list[int]]


class RedisTally:
    """Sends all the counts that are waiting in one round trip, so that a flood can't outrun it.

    The sending is a task of its own: a request that stops waiting does not break a handshake off.
    """

    _COUNT: Final = """
        local count = redis.call('INCR', KEYS[1])
        if count == 1 then redis.call('EXPIRE', KEYS[1], ARGV[1]) end
        return {count, redis.call('PTTL', KEYS[1])}
    """

    def __init__(self, url: str) -> None:
        self._link = RedisLink(url)
        self._waiting: list[_Count] = []
        self._sending: asyncio.Task[None] | None = None

    async def count(self, client: str, seconds: int) -> tuple[int, float]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append(_Count(client, seconds, answer))
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._send_all(), context=Context())
        async with asyncio.timeout(PATIENCE_SECONDS):
            count, milliseconds = await answer
        return count, milliseconds / 1000

    async def close(self) -> None:
        if self._sending:
            await self._sending
        await self._link.close()

    async def _send_all(self) -> None:
        while counts := [count for count in self._waiting if not count.answer.done()]:
            self._waiting = []
            try:
                answers = await self._link.ask(partial(self._send, counts), repeatable=True)
            except FAILURES as error:
                # Not the error's own words, which quote the client.
                trouble_of(error).report("Redis does not count requests", type(error).__name__)
                for count in counts:
                    if not count.answer.done():
                        count.answer.set_exception(error)
            else:
                for count, answer in zip(counts, answers, strict=True):
                    if not count.answer.done():
                        count.answer.set_result(answer)

    async def _send(self, counts: list[_Count]) -> list[Any]:
        async with self._link.redis.pipeline(transaction=False) as pipeline:
            for client, seconds, _ in counts:
                # Whole, since a Redis that has not seen it would cost two more round trips.
                pipeline.eval(self._COUNT, 1, f"onus:rate:{client}", seconds)
            return await pipeline.execute()


class LocalTally:
    """Nothing is synced to disk, so a count is too quick to be worth leaving the event loop."""

    def __init__(self, folder: Path | None) -> None:
        path = folder / "rates.sqlite" if folder else ":memory:"
        self._db = sqlite3.connect(path, isolation_level=None, timeout=5)
        self._db.executescript("""
            PRAGMA synchronous = OFF;
            CREATE TABLE IF NOT EXISTS windows (client TEXT PRIMARY KEY, count INT, ends REAL);
            CREATE INDEX IF NOT EXISTS by_end ON windows (ends);
            PRAGMA journal_mode = MEMORY;
            PRAGMA busy_timeout = 250;
        """)

    async def count(self, client: str, seconds: int) -> tuple[int, float]:
        now = monotonic()
        with self._db as db:
            db.execute("BEGIN IMMEDIATE")
            db.execute("DELETE FROM windows WHERE ends <= ?", (now,))
            db.execute(
                "INSERT INTO windows VALUES (?, 1, ?)"
                " ON CONFLICT (client) DO UPDATE SET count = count + 1",
                (client, now + seconds),
            )
            count, ends = db.execute(
                "SELECT count, ends FROM windows WHERE client = ?", (client,)
            ).fetchone()
        return count, min(seconds, ends - now)

    async def close(self) -> None:
        self._db.close()
