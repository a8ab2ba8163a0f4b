"""The companion page: its files, under a policy that allows nothing else."""

import re
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Final

from litestar.handlers import HTTPRouteHandler
from litestar.types import Scope

from onus_solo.api.http.files import MEDIA_TYPES, File, route_of

ROOT: Final = Path(__file__).parents[2] / "web" / "companion"


def route() -> HTTPRouteHandler:
    files = {
        f"/{path.relative_to(ROOT).as_posix()}": File(MEDIA_TYPES[path.suffix], path.read_bytes)
        for path in ROOT.rglob("*")
        if path.suffix in MEDIA_TYPES
    }

    def find(scope: Scope) -> File | None:
        return files.get(scope["path_params"].get("name", "/index.html"))

    return route_of(
        ["/", "/companion/{name:path}"], find, f"{policy()}; frame-ancestors 'none'", gzip_level=9
    )


def policy() -> str:
    """The site puts it in the page itself, where it could say nothing of frames."""
    [inline] = re.findall(r"<script>(.*?)</script>", (ROOT / "index.html").read_text("utf-8"), re.S)
    return "; ".join(
        (
            "default-src 'none'",
            f"script-src 'self' 'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'",
            "style-src 'self'",
            "img-src 'self'",
            "connect-src 'self'",
            "base-uri 'none'",
            "form-action 'none'",
            "require-trusted-types-for 'script'",  # no string can become markup
        )
    )
