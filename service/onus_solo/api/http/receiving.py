"""A request's body, within its limits of size and of time."""

import asyncio
import time
from collections.abc import Mapping
from typing import Final

from litestar.types import Receive

from onus_solo.errors import Unreadable
from onus_solo.messages import say
from onus_solo.reading.body import check_size

STALL_SECONDS: Final = 20
MOST_MINUTES: Final = 5


def declared_size(headers: Mapping[str, str], limit: int) -> int:
    """At most how long the body is. Refusing here, the server never says "100 Continue"."""
    size = int(headers.get("content-length", limit))
    check_size(size, limit)
    return size


async def receive_body(receive: Receive, limit: int) -> bytes:
    chunks, size, deadline = [], 0, time.monotonic() + 60 * MOST_MINUTES
    while True:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                message = await receive()
        except TimeoutError:
            raise Unreadable(say("body.stalled")) from None
        if message["type"] != "http.request":
            raise Unreadable(say("body.closed"))
        chunks.append(message.get("body", b""))
        size += len(chunks[-1])
        check_size(size, limit)
        if not message.get("more_body"):
            return b"".join(chunks)
        if time.monotonic() > deadline:
            raise Unreadable(say("body.slow", minutes=MOST_MINUTES))
