"""How pages and their files are sent: by name, from memory, compressed and revalidated.

Litestar's static files never answer 304, and take media types from the Windows registry, which
may call a script text/plain. They would also serve all of a folder, and send paths to the disk.
"""

from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b
from typing import Any, Final

from litestar import HttpMethod, Request, Response, route
from litestar.config.compression import CompressionConfig
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler
from litestar.middleware import DefineMiddleware
from litestar.middleware.compression import CompressionMiddleware
from litestar.types import Receive, Scope, Send

from onus_solo.api.http import negotiation
from onus_solo.api.http.serving import headers_of

MEDIA_TYPES: Final = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
HEADERS: Final = {
    "Cache-Control": "no-cache",  # file names hold no version, so an upgrade must be noticed
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class File:
    """It is made when it is first asked for."""

    def __init__(self, media_type: str, make: Callable[[], bytes]) -> None:
        self.media_type = media_type
        self._make = make

    @cached_property
    def content(self) -> bytes:
        return self._make()

    @cached_property
    def tag(self) -> str:
        return blake2b(self.content, digest_size=12).hexdigest()


class _Compression(CompressionMiddleware):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Litestar would take `gzip;q=0` for a yes.
        accepted = headers_of(scope).get("accept-encoding", "")
        is_wanted = negotiation.media_type(accepted, ("identity", "gzip")) == "gzip"
        await (super().__call__ if is_wanted else self.app)(scope, receive, send)


def route_of(
    paths: list[str], find: Callable[[Scope], File | None], policy: str, gzip_level: int
) -> HTTPRouteHandler:
    """Compression is for these routes alone: it would slow `/v1`, and hold back its streams."""
    config = CompressionConfig("gzip", gzip_compress_level=gzip_level)

    @route(
        paths,
        http_method=[HttpMethod.GET, HttpMethod.HEAD],
        middleware=[DefineMiddleware(_Compression, config=config)],
    )
    async def send_file(request: Request[Any, Any, Any]) -> Response[bytes]:
        file = find(request.scope)
        if file is None:
            raise NotFoundException
        # Weak: one tag for both encodings.
        headers = {**HEADERS, "Content-Security-Policy": policy, "ETag": f'W/"{file.tag}"'}
        if file.tag in request.headers.get("If-None-Match", ""):
            return Response(b"", status_code=304, headers=headers, media_type=file.media_type)
        return Response(file.content, headers=headers, media_type=file.media_type)

    return send_file
