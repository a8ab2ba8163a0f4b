"""The OpenAPI document, a page that shows it with no network, and what each problem type means."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.resources import files
from typing import Final

import msgspec
from litestar import HttpMethod, Response, route
from litestar.handlers import HTTPRouteHandler

from onus_solo.api import openapi
from onus_solo.api.negotiation import JSON, TEXT
from onus_solo.api.operations import Operation
from onus_solo.api.problems import METHOD_NOT_ALLOWED, NOT_FOUND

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


def routes(operations: Sequence[Operation]) -> list[HTTPRouteHandler]:
    kinds = {kind for operation in operations for kind in openapi.problems_of(operation)}
    return [
        _page("/openapi.json", JSON, lambda: msgspec.json.encode(openapi.document(operations))),
        _page("/docs", "text/html", PAGE.encode),
        _page("/docs/start.js", "text/javascript", START.encode),
        *(
            _page(f"/docs/{name}", media_type, partial(_swagger_file, name))
            for name, media_type in _BORROWED.items()
        ),
        *(
            _page(kind.uri, TEXT, f"{kind.status} {kind.title}\n\n{kind.description}\n".encode)
            for kind in kinds | {NOT_FOUND, METHOD_NOT_ALLOWED}
        ),
    ]


def _swagger_file(name: str) -> bytes:
    return (files("swagger_ui") / "static" / name).read_bytes()


def _page(path: str, media_type: str, make: Callable[[], bytes]) -> HTTPRouteHandler:
    content = cache(make)

    @route(path, http_method=[HttpMethod.GET, HttpMethod.HEAD])
    async def page() -> Response[bytes]:
        return Response(
            content(), media_type=media_type, headers={"Content-Security-Policy": POLICY}
        )

    return page
