"""The server's own routes, with no guards, on requests that a page hands over."""

import gc
from collections.abc import Awaitable
from itertools import count
from typing import Any, Final, Protocol, cast
from urllib.parse import unquote

from litestar.types import Message, ReceiveMessage, Scope

from onus_solo.api.http.negotiation import language
from onus_solo.api.http.serving import application, headers_of, routes_for
from onus_solo.api.routes import decisions, game, health, reference, scenarios
from onus_solo.api.sessions import changes
from onus_solo.api.sessions import routes as sessions
from onus_solo.api.site.store import BrowserStore
from onus_solo.api.work.workplace import InPlace
from onus_solo.messages import speaking
from onus_solo.model.sessions import MAX_STEPS
from onus_solo.sessions.keeper import Keeper
from onus_solo.sessions.service import Sessions
from onus_solo.sessions.watcher import Watcher

ROUTES: Final = (decisions, game, reference, scenarios, health, sessions, changes)
KEEP_DAYS: Final = 36_500  # only for `expires_at` to show
MAX_GAMES: Final = 10_000


class Exchange(Protocol):
    """One request, and the way to answer it. `web/site/worker.js` makes these."""

    method: str
    path: str
    query: str
    headers: Any  # pairs
    body: Any
    abandoned: Awaitable[None]

    def begin(self, status: int, headers: list[list[str]]) -> None: ...

    def write(self, chunk: bytes) -> None: ...


class Site:
    def __init__(self, games: Any) -> None:
        store, workplace = BrowserStore(games), InPlace()
        keeper = Keeper(store, keep_days=KEEP_DAYS, max_games=MAX_GAMES)
        state = {
            "workload": workplace,
            "sessions": Sessions(keeper, workplace, max_steps=MAX_STEPS),
            "store_probe": store.probe,
            "watcher": Watcher(store),
        }
        operations = [operation for routes in ROUTES for operation in routes.OPERATIONS]
        self._app = application(routes_for(operations), state)
        self._numbers = count(1)
        gc.freeze()

    async def answer(self, exchange: Exchange) -> None:
        scope, bodies = _scope_of(exchange), [exchange.body.to_bytes()]

        async def receive() -> ReceiveMessage:
            if bodies:
                return {"type": "http.request", "body": bodies.pop(), "more_body": False}
            await exchange.abandoned
            return {"type": "http.disconnect"}

        async def send(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = [[part.decode("latin-1") for part in pair] for pair in message["headers"]]
                request_id = ["x-request-id", str(next(self._numbers))]
                exchange.begin(message["status"], [*headers, request_id])
            elif message["type"] == "http.response.body":
                exchange.write(message["body"])

        with speaking(language(headers_of(scope).get("accept-language", ""))):
            await self._app(scope, receive, send)


def _scope_of(exchange: Exchange) -> Scope:
    headers = [[part.encode("latin-1") for part in pair] for pair in exchange.headers.to_py()]
    scope = {
        "type": "http",
        "method": exchange.method,
        "path": unquote(exchange.path),
        "query_string": exchange.query.encode(),
        "headers": [*headers, [b"content-length", str(len(exchange.body)).encode()]],
    }
    return cast(Scope, scope)
