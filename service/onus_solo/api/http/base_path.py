"""`ONUS_BASE_PATH`: a proxy may take it off a request's path or leave it on."""

from collections.abc import Iterable
from typing import Final

from litestar.utils.path import normalize_path

from onus_solo.api.settings import BadSetting

# What the service's own paths begin with.
OWN_NAMES: Final = frozenset(
    {"v1", "companion", "docs", "health", "metrics", "openapi.json", "plugins", "problems"}
)


def check_base_path(base_path: str) -> None:
    """With one of those names, there would be no telling whether the proxy had taken it off."""
    if base_path and (first := base_path.split("/")[1]) in OWN_NAMES:
        raise BadSetting(f"ONUS_BASE_PATH can't begin with /{first}, which the service uses.")


def own_path(path: str, base_path: str) -> str:
    """The path as the router knows it."""
    path = normalize_path(path)
    if base_path and f"{path}/".startswith(f"{base_path}/"):
        return path.removeprefix(base_path) or "/"
    return path


def with_base_path(
    headers: Iterable[tuple[bytes, bytes]], base_path: str
) -> list[tuple[bytes, bytes]]:
    """An answer's headers. A problem's `type` gets no prefix, since clients compare it."""
    if not base_path:
        return [*headers]
    prefix = base_path.encode()
    return [(name, prefix + value if name == b"location" else value) for name, value in headers]
