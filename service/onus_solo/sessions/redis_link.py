"""The connections to Redis, of the store and of the rate limit. They follow a failover."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Final

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from onus_solo.sessions.store import TIMEOUT_SECONDS
from onus_solo.sessions.trouble import Trouble

MAX_CONNECTIONS: Final = 16
FAILURES: Final = (exceptions.RedisError, OSError)  # a `TimeoutError` is an `OSError`

# The first that fits. Redis gives an error inside a script no code of its own, only words.
_SIGNS: Final[list[tuple[Trouble, tuple[type[Exception], ...], tuple[str, ...]]]] = [
    (Trouble.HUNG, (TimeoutError, exceptions.TimeoutError, exceptions.BusyLoadingError), ()),
    (Trouble.REPLICA, (exceptions.ReadOnlyError,), ("-READONLY", "MASTER is down")),
    (Trouble.FULL, (exceptions.OutOfMemoryError,), ("-OOM",)),
    (
        Trouble.CLUSTER,
        (exceptions.ClusterCrossSlotError, exceptions.ClusterDownError, exceptions.AskError),
        ("cluster mode",),
    ),
    (
        Trouble.DENIED,
        (exceptions.AuthenticationError, exceptions.NoPermissionError),
        ("ACL failure", "user executing the script"),
    ),
    (Trouble.UNREACHABLE, (exceptions.ConnectionError, OSError), ()),
]


def trouble_of(error: Exception) -> Trouble:
    for trouble, kinds, words in _SIGNS:
        if isinstance(error, kinds) or any(word in str(error) for word in words):
            return trouble
    return Trouble.FAILED


class _Pool(BlockingConnectionPool):
    """Opens a connection again, before its next use, unless it is among the `trusted`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.trusted: set[AbstractConnection] = set()

    async def ensure_connection(self, connection: AbstractConnection) -> None:
        if connection not in self.trusted:
            self.trusted.add(connection)
            await connection.disconnect(nowait=True)
        await super().ensure_connection(connection)


class RedisLink:
    def __init__(self, url: str) -> None:
        self._pool = _Pool.from_url(
            url,
            max_connections=MAX_CONNECTIONS,
            protocol=2,  # the handshake of 3 takes two more round trips
            # One deadline covers a whole call, and only `ask` knows what may be sent again.
            timeout=None,
            socket_timeout=None,
            retry=Retry(NoBackoff(), 0),
        )
        self.redis = Redis.from_pool(self._pool)

    async def ask(self, call: Callable[[], Awaitable[Any]], *, repeatable: bool = False) -> Any:
        """The answer to a call of `self.redis`, or one of `FAILURES` within `TIMEOUT_SECONDS`.

        A call whose reply was lost is sent again only if `repeatable`. A commit is not: it would
        look overtaken, and be played twice. What a replica has refused was certainly not done.
        """
        again = (Trouble.REPLICA, Trouble.UNREACHABLE) if repeatable else (Trouble.REPLICA,)
        deadline = asyncio.get_running_loop().time() + TIMEOUT_SECONDS
        try:
            return await self._try(call, deadline)
        except FAILURES as error:
            if trouble_of(error) not in again:
                raise
        return await self._try(call, deadline)

    async def close(self) -> None:
        await self.redis.aclose()

    async def _try(self, call: Callable[[], Awaitable[Any]], deadline: float) -> Any:
        try:
            async with asyncio.timeout_at(deadline):
                return await call()
        except FAILURES as error:
            # The address may lead to another server by now, but only for a new connection.
            if trouble_of(error) is not Trouble.FULL:
                self._pool.trusted.clear()
            raise
