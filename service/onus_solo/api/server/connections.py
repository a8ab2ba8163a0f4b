"""One client's connection: the limits on how a request arrives, which Uvicorn does not have."""

import asyncio
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from types import SimpleNamespace
from typing import Any, Final, cast

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from onus_solo.api.guards.gate import REFUSAL
from onus_solo.api.http.problems import (
    BUSY,
    HEADERS_TOO_LARGE,
    TOO_SLOW,
    UNREADABLE,
    URL_TOO_LONG,
    Refused,
)
from onus_solo.messages import say

KIB: Final = 1024
# These two also bound every cache that is keyed by a path or by a header's value.
MOST_HEAD_KIB: Final = 32
MOST_URL_KIB: Final = 4
MOST_HEADERS: Final = 100
# Chunk sizes, extensions and trailers may take this for each byte of a body, and a head's worth.
FRAMING_PER_BYTE: Final = 2
MOST_PIPELINED: Final = 100
# A request has this long to arrive, and as long again whenever that time brought enough of a body.
ARRIVAL_SECONDS: Final = 30
ENOUGH_KIB: Final = 16
# Many clients read no answer until they have sent everything, and a reset would lose it.
LINGER_SECONDS: Final = 10
LINGER_KIB: Final = 64 * KIB
# On Windows, `select` ends the event loop if it is given over 512 sockets. Redis needs some too.
MOST_OPEN: Final = 400 if sys.platform == "win32" else sys.maxsize


class Stage(Enum):
    IDLE = auto()
    HEAD = auto()
    BODY = auto()
    DEAF = auto()  # whatever comes is dropped unread


class Connection(HttpToolsProtocol):
    _stage = Stage.IDLE
    # How many more bytes the parser may be given, unless they turn out to be a body's.
    _room = MOST_HEAD_KIB * KIB
    _body_bytes = 0
    # How many more bytes may come, once nobody wants them.
    _droppable: int | None = None
    _timer: asyncio.TimerHandle | None = None
    _running: RequestResponseCycle | None = None
    # The head that was just parsed, less its offer of another protocol.
    _plain_head = b""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MOST_OPEN:
            transport.abort()
            return
        # Or each answer's body waits 40 ms for the receipt of its head. Only uvloop always sets it.
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._after(ARRIVAL_SECONDS, self._check_progress)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        # Uvicorn tells only the last request that came, which may be waiting behind a stream.
        if self._running and not self._running.response_complete:
            self._running.disconnected = True
            self._running.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._droppable is not None:
            self._droppable -= len(data)
            if self._droppable < 0:
                self.transport.close()
                return
        fed = 0
        while fed < len(data) and self._stage is not Stage.DEAF:
            piece = data[fed : fed + self._room]
            fed += len(piece)
            self._room -= len(piece)
            self._parse(piece)
            if self._room == 0:
                self._refuse(_long_url if self._has_long_url() else _large_head)
        if self._stage is Stage.BODY:
            self._close_gently()
        is_incomplete = self._stage is not Stage.IDLE or self._room < MOST_HEAD_KIB * KIB
        if is_incomplete and self._stage is not Stage.DEAF and not self._timer:
            self._after(ARRIVAL_SECONDS, self._check_progress)

    def on_message_begin(self) -> None:
        if self._stage is Stage.IDLE:
            self._stage = Stage.HEAD
            self._unset_keepalive_if_required()
            super().on_message_begin()

    def on_headers_complete(self) -> None:
        if self._stage is Stage.DEAF:
            return
        if self._has_long_url():
            self._refuse(_long_url)
        elif len(self.headers) > MOST_HEADERS:
            self._refuse(_large_head)
        elif len(self.pipeline) >= MOST_PIPELINED:
            self._refuse(_long_pipeline)
        elif self.parser.should_upgrade() and self._get_upgrade() is not None:
            self._stage, self._plain_head = Stage.IDLE, self._head_without(b"upgrade")
        else:
            self._begin_request()
            self._stage, self._room, self._body_bytes = Stage.BODY, MOST_HEAD_KIB * KIB, 0

    def on_body(self, body: bytes) -> None:
        if self._stage is Stage.BODY:
            self._body_bytes += len(body)
            self._room = min(self._room + (1 + FRAMING_PER_BYTE) * len(body), MOST_HEAD_KIB * KIB)
            super().on_body(body)

    def on_message_complete(self) -> None:
        if self._stage is Stage.BODY:
            self._stage, self._room, self._droppable = Stage.IDLE, MOST_HEAD_KIB * KIB, None
            self._stop_timer()
            super().on_message_complete()
            if self.cycle.response_complete:
                super().on_response_complete()  # the late body has stopped the idle timer

    def on_response_complete(self) -> None:
        super().on_response_complete()
        if self._stage is Stage.BODY and self.cycle.response_complete:
            self._linger()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running = cycle
        super()._start_asgi_task(cycle, app)

    def _parse(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        try:
            self.parser.feed_data(data)
        except HttpParserError:
            self._refuse(_not_http)
        except HttpParserUpgrade as stop:
            # Java offers HTTP/2 with every request, and the parser skips the body after an offer.
            head, self._plain_head = self._plain_head, b""
            if head:
                self.parser = HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as Uvicorn's
                self._parse(head + data[stop.args[0] :])
            else:
                self._refuse(_not_http)

    def _head_without(self, unwanted: bytes) -> bytes:
        version = self.parser.get_http_version().encode()
        lines = [b"%b: %b\r\n" % header for header in self.headers if header[0] != unwanted]
        start = b"%b %b HTTP/%b\r\n" % (self.parser.get_method(), self.url, version)
        return b"".join([start, *lines, b"\r\n"])

    def _has_long_url(self) -> bool:
        return self._stage is Stage.HEAD and len(self.url) > MOST_URL_KIB * KIB

    def _begin_request(self) -> None:
        super().on_headers_complete()
        self.headers = []  # or trailers would pass for headers

    def _check_progress(self) -> None:
        self._timer = None
        is_held_up_here = self.flow.read_paused or (
            self._stage is Stage.BODY and self.cycle.waiting_for_100_continue
        )
        if self._stage is Stage.IDLE:
            if self.cycle is None or self.cycle.response_complete:
                self.transport.close()
        elif is_held_up_here or (
            self._stage is Stage.BODY and self._body_bytes >= ENOUGH_KIB * KIB
        ):
            self._body_bytes = 0
            self._after(ARRIVAL_SECONDS, self._check_progress)
        else:
            self._refuse(_too_slow)

    def _refuse(self, refusal: Callable[[], Refused]) -> None:
        """The gate answers, so that a refusal has its turn, language, id and line in the log."""
        if self._stage is Stage.DEAF:
            return
        self.on_message_begin()
        if self._stage is Stage.HEAD:
            has_method, self.url = bool(self.url), b"/"
            del self.headers[MOST_HEADERS:]
            self._begin_request()
            if not has_method:
                self.scope["method"] = ""
        self.scope["state"][REFUSAL] = refusal
        self.cycle.keep_alive = False
        self.cycle.message_event.set()
        self._close_gently()
        self._go_deaf()
        if self.cycle.response_complete:
            self._hang_up()

    def _go_deaf(self) -> None:
        self._stage = Stage.DEAF
        self._stop_timer()
        if self._droppable is None:
            self._droppable = LINGER_KIB * KIB

    def _close_gently(self) -> None:
        """Where this request's answer is the last, `_hang_up` takes the place of closing."""
        real = self.transport
        gentle = SimpleNamespace(write=real.write, is_closing=real.is_closing, close=self._hang_up)
        self.cycle.transport = cast(asyncio.Transport, gentle)

    def _hang_up(self) -> None:
        if self._stage is Stage.IDLE or self.transport.is_closing():
            self.transport.close()
            return
        self.pipeline.clear()
        self._go_deaf()
        self._linger()
        self.flow.resume_reading()
        with suppress(OSError):
            self.transport.write_eof()

    def _linger(self) -> None:
        self._droppable = LINGER_KIB * KIB
        self._after(LINGER_SECONDS, self.transport.close)

    def _after(self, seconds: float, callback: Callable[[], None]) -> None:
        self._stop_timer()
        self._timer = self.loop.call_later(seconds, callback)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


def _not_http() -> Refused:
    return Refused(UNREADABLE, say("arrival.not_http"))


def _long_url() -> Refused:
    return Refused(URL_TOO_LONG, say("arrival.long_url", kib=MOST_URL_KIB))


def _large_head() -> Refused:
    detail = say("arrival.large_head", kib=MOST_HEAD_KIB, headers=MOST_HEADERS)
    return Refused(HEADERS_TOO_LARGE, detail)


def _long_pipeline() -> Refused:
    return Refused(BUSY, say("arrival.long_pipeline", requests=MOST_PIPELINED))


def _too_slow() -> Refused:
    return Refused(TOO_SLOW, say("arrival.too_slow", seconds=ARRIVAL_SECONDS, kib=ENOUGH_KIB))
