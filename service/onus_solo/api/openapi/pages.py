"""The OpenAPI document, a page that shows it with no network, and what each problem type means."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import PurePath
from typing import Final

import msgspec
from litestar.handlers import HTTPRouteHandler
from litestar.types import Scope

from onus_solo.api.guards.access import OWN_PAGE
from onus_solo.api.http.files import MEDIA_TYPES, File, route_of
from onus_solo.api.http.negotiation import JSON, TEXT
from onus_solo.api.http.operations import Operation
from onus_solo.api.http.problems import METHOD_NOT_ALLOWED, NOT_FOUND, OF_ARRIVAL
from onus_solo.api.openapi.document import document, problems_of
from onus_solo.api.sessions.problems import SESSIONS_OFF

# Every link is relative, so that the page works under any sub-path.
PAGE: Final = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>ONUS! solo: the API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{root}/docs/swagger-ui.css">
<main id="docs"></main>
<noscript>
This page needs JavaScript. It shows <a href="{root}/openapi.json">openapi.json</a>.
</noscript>
<script src="{root}/docs/swagger-ui-bundle.js"></script>
<script type="module" src="{root}/docs/start.js"></script>
</html>
"""

START: Final = """\
const root = new URL("..", import.meta.url).href;
const url = `${root}openapi.json`;
const spec = await (await fetch(url)).json();
SwaggerUIBundle({
  spec: { ...spec, servers: [{ url: root.slice(0, -1) }] },
  dom_id: "#docs",
  deepLinking: true,
  tryItOutEnabled: true,
  displayRequestDuration: true,
  validatorUrl: null,
  showMutatedRequest: false,
  requestInterceptor: (sent) => ({ ...sent, headers: { ...sent.headers, "OWN_PAGE": "1" } }),
}).specActions.updateUrl(url);
""".replace("OWN_PAGE", OWN_PAGE)

POLICY: Final = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline';"
    " frame-ancestors 'none'"
)
_BORROWED: Final = ("swagger-ui.css", "swagger-ui-bundle.js")


def route_for(operations: Sequence[Operation], base_path: str) -> HTTPRouteHandler:
    servers = {"servers": [{"url": base_path}]} if base_path else {}
    pages = {
        "/openapi.json": File(JSON, lambda: msgspec.json.encode(document(operations) | servers)),
        "/docs": File(MEDIA_TYPES[".html"], PAGE.format(root=".").encode),
        "/docs/start.js": File(MEDIA_TYPES[".js"], START.encode),
    }
    for name in _BORROWED:
        borrowed = files("swagger_ui") / "static" / name
        pages[f"/docs/{name}"] = File(MEDIA_TYPES[PurePath(name).suffix], borrowed.read_bytes)
    kinds = {kind for operation in operations for kind in problems_of(operation)}
    for kind in kinds | {NOT_FOUND, METHOD_NOT_ALLOWED, SESSIONS_OFF, *OF_ARRIVAL}:
        meaning = f"{kind.status} {kind.title}\n\n{kind.description}\n"
        pages[kind.uri] = File(TEXT, meaning.encode)
    with_slash = File(MEDIA_TYPES[".html"], PAGE.format(root="..").encode)

    def find(scope: Scope) -> File:
        return with_slash if scope["raw_path"].endswith(b"/docs/") else pages[scope["path"]]

    # The quickest level: Swagger UI is large, and is compressed on the event loop.
    return route_of(list(pages), find, POLICY, gzip_level=1)
