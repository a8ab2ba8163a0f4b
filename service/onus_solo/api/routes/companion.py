"""The companion page: its files, compressed, under a policy that allows nothing else."""

import gzip
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, Final

from litestar import Request, Response, route
from litestar.exceptions import NotFoundException

ROOT: Final = Path(__file__).parents[2] / "web" / "companion"
MEDIA_TYPES: Final = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
POLICY: Final = "; ".join(
    (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",  # no string can become markup
    )
)
HEADERS: Final = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-cache",  # file names hold no version, so an upgrade must be noticed
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class _File:
    media_type: str
    plain: bytes
    gzipped: bytes
    tag: str


@cache
def _files() -> dict[str, _File]:
    """By name, so that no path from a request ever reaches the disk."""
    paths = (path for path in ROOT.rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(ROOT).as_posix(): _read(path) for path in paths}


def _read(path: Path) -> _File:
    plain = path.read_bytes()
    tag = f'"{blake2b(plain, digest_size=12).hexdigest()}"'
    return _File(MEDIA_TYPES[path.suffix], plain, gzip.compress(plain, mtime=0), tag)


def _accepts_gzip(header: str) -> bool:
    offers = (offer.partition(";q=") for offer in header.replace(" ", "").lower().split(","))
    return any(name == "gzip" and (not weight or weight.strip("0.")) for name, _, weight in offers)


@route(["/", "/companion/{name:path}"], http_method=["GET", "HEAD"], include_in_schema=False)
async def companion(request: Request[Any, Any, Any], name: str = "/index.html") -> Response[bytes]:
    file = _files().get(name.removeprefix("/"))
    if file is None:
        raise NotFoundException
    headers = {**HEADERS, "ETag": f"W/{file.tag}"}  # weak: one tag for both encodings
    if file.tag in request.headers.get("If-None-Match", ""):
        return Response(b"", status_code=304, headers=headers, media_type=file.media_type)
    if _accepts_gzip(request.headers.get("Accept-Encoding", "")):
        headers["Content-Encoding"] = "gzip"
        return Response(file.gzipped, headers=headers, media_type=file.media_type)
    return Response(file.plain, headers=headers, media_type=file.media_type)
