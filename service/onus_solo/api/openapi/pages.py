"""The OpenAPI document, a page that shows it with no network, and what each problem type means."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Final

import msgspec
from litestar import HttpMethod, Response, route
from litestar.handlers import HTTPRouteHandler
from litestar.types import Scope

from onus_solo.api.http.negotiation import JSON, TEXT
from onus_solo.api.http.operations import Operation
from onus_solo.api.http.problems import METHOD_NOT_ALLOWED, NOT_FOUND
from onus_solo.api.openapi.document import document, problems_of
from onus_solo.api.sessions.problems import SESSIONS_OFF

PAGE: Final = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ONUS! solo: the API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/docs/swagger-ui.css">
<main id="docs"></main>
<noscript>This page needs JavaScript. It shows <a href="/openapi.json">openapi.json</a>.</noscript>
<script src="/docs/swagger-ui-bundle.js"></script>
<script src="/docs/start.js"></script>
</html>
"""

START: Final = """\
SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#docs",
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  validatorUrl: null,
});
"""

POLICY: Final = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline';"
    " frame-ancestors 'none'"
)
_BORROWED: Final = {"swagger-ui.css": "text/css", "swagger-ui-bundle.js": "text/javascript"}


def route_for(operations: Sequence[Operation]) -> HTTPRouteHandler:
    kinds = {kind for operation in operations for kind in problems_of(operation)}
    pages: dict[str, tuple[str, Callable[[], bytes]]] = {
        "/openapi.json": (JSON, cache(lambda: msgspec.json.encode(document(operations)))),
        "/docs": ("text/html", PAGE.encode),
        "/docs/start.js": ("text/javascript", START.encode),
    }
    for name, media_type in _BORROWED.items():
        pages[f"/docs/{name}"] = media_type, cache(partial(_swagger_file, name))
    for kind in kinds | {NOT_FOUND, METHOD_NOT_ALLOWED, SESSIONS_OFF}:
        pages[kind.uri] = TEXT, f"{kind.status} {kind.title}\n\n{kind.description}\n".encode

    @route(list(pages), http_method=[HttpMethod.GET, HttpMethod.HEAD])
    async def page(scope: Scope) -> Response[bytes]:
        media_type, content = pages[scope["path"]]
        headers = {"Content-Security-Policy": POLICY}
        return Response(content(), media_type=media_type, headers=headers)

    return page


def _swagger_file(name: str) -> bytes:
    return (files("swagger_ui") / "static" / name).read_bytes()
