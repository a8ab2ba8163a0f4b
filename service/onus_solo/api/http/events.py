"""An answer that is a stream of server-sent events."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import closing
from typing import Final, Protocol

from litestar.response import ServerSentEventMessage
from litestar.response.streaming import ASGIStreamingResponse
from litestar.types import Receive, Scope, Send

from onus_solo.api.http.negotiation import ENCODERS, EVENTS, JSON

# Clients are promised a line every 15 s, on a busy server too.
QUIET_SECONDS: Final = 10
KEEP_ALIVE: Final = ServerSentEventMessage(data=None, comment="keep-alive", sep="\n").encode()


class Feed(Protocol):
    async def next(self) -> object | None:
        """The next event's data, or None at the end. Cancelling it loses nothing."""

    def close(self) -> None: ...


class EventStream(ASGIStreamingResponse):
    """Litestar's `ServerSentEvent` has no keep-alive, and would not close a feed it never began."""

    def __init__(self, feed: Feed, headers: Mapping[str, str]) -> None:
        super().__init__(
            iterator=_messages(feed),
            media_type=EVENTS,
            headers={**headers, "X-Accel-Buffering": "no"},
        )
        self._feed = feed

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self.is_head_response = scope.get("method") == "HEAD"
        with closing(self._feed):
            await super().__call__(scope, receive, send)


async def _messages(feed: Feed) -> AsyncIterator[bytes]:
    while True:
        try:
            async with asyncio.timeout(QUIET_SECONDS):
                data = await feed.next()
        except TimeoutError:
            yield KEEP_ALIVE
            continue
        if data is None:
            return
        yield ServerSentEventMessage(data=ENCODERS[JSON](data), sep="\n").encode()
