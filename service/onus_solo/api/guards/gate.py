"""What every request passes through: its id and language, the guards, the log and the metrics."""

import logging
import random
import re
import time
from http import HTTPMethod
from typing import Final

from litestar.enums import ScopeType
from litestar.response.base import ASGIResponse
from litestar.types import ASGIApp, HTTPScope, Message, Receive, ReceiveMessage, Scope, Send

from onus_solo.api.guards.access import PREFLIGHT, Guards, Headers, is_preflight
from onus_solo.api.http.base_path import own_path, with_base_path
from onus_solo.api.http.negotiation import language
from onus_solo.api.http.problems import Refused, problem_response
from onus_solo.api.http.serving import headers_of
from onus_solo.api.routes.metrics import Metrics
from onus_solo.api.server import logs
from onus_solo.api.settings import Settings
from onus_solo.messages import speaking

METHODS: Final = frozenset(HTTPMethod)
UNROUTED: Final = "unrouted"
# Probes and scrapes would drown the log.
QUIET_ROUTES: Final = frozenset({"/health/live", "/health/ready", "/metrics"})
REQUEST_ID: Final = re.compile(r"[A-Za-z0-9._-]{1,64}")
ALLOW_ORIGIN: Final = b"access-control-allow-origin"
# In a scope's `state`: makes the refusal of a request that broke a limit as it arrived.
REFUSAL: Final = "onus.refusal"


class Gate:
    def __init__(self, app: ASGIApp, guards: Guards, metrics: Metrics, settings: Settings) -> None:
        self._app = app
        self._guards = guards
        self._metrics = metrics
        self._base_path = settings.base_path
        self._log = logs.request_log(settings)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == ScopeType.HTTP:
            headers = headers_of(scope)
            with speaking(language(headers.get("accept-language", ""))):
                await self._pass(scope, headers, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _pass(self, scope: HTTPScope, headers: Headers, receive: Receive, send: Send) -> None:
        started = time.perf_counter()
        request_id = headers.get("x-request-id", "")
        if not REQUEST_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"
        added = [(b"x-request-id", request_id.encode())]
        has_begun = False

        async def listen() -> ReceiveMessage:
            message = await receive()
            if not has_begun:
                _check_arrival(scope)
            return message

        async def answer(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                own = with_base_path(message["headers"], self._base_path)
                # A script that any page may load has said so itself.
                is_public = any(name == ALLOW_ORIGIN for name, _ in own)
                message["headers"] = own + [
                    header for header in added if not (is_public and header[0] == ALLOW_ORIGIN)
                ]
                self._record(scope, message["status"], time.perf_counter() - started)
                has_begun = True
            await send(message)

        token = logs.current.set((scope, request_id))
        try:
            added += self._guards.cors_headers(headers)
            app = await self._admit(scope, headers)
            await app(scope, listen, answer)
        except Exception as error:
            if has_begun:
                raise
            # Not through `answer`, which may be what failed.
            own = {name.decode(): value.decode("latin-1") for name, value in added}
            failure = problem_response(error, headers=own)
            await failure(scope, receive, send)
            self._record(scope, failure.status_code, time.perf_counter() - started)
        finally:
            logs.current.reset(token)

    async def _admit(self, scope: HTTPScope, headers: Headers) -> ASGIApp:
        peer = scope["client"][0] if scope["client"] else ""
        scope["path"] = own_path(scope["path"], self._base_path)
        try:
            _check_arrival(scope)
            await self._guards.check(scope["method"], scope["path"], headers, peer)
        except Refused as refusal:
            return problem_response(refusal)
        if is_preflight(scope["method"], headers):
            return ASGIResponse(status_code=204, headers=PREFLIGHT)
        return self._app

    def _record(self, scope: HTTPScope, status: int, seconds: float) -> None:
        # The route's template and never the path, which may hold a game's id.
        route = scope.get("path_template", UNROUTED)
        method = scope["method"] if scope["method"] in METHODS else "OTHER"
        self._metrics.record(method, route, status, seconds)
        level = logging.DEBUG if route in QUIET_ROUTES and status == 200 else logging.INFO
        ms = round(seconds * 1e3, 2)
        self._log.log(level, "request", method=method, route=route, status=status, ms=ms)


def _check_arrival(scope: HTTPScope) -> None:
    if refusal := scope.get("state", {}).get(REFUSAL):
        raise refusal()
