"""Who may call: the host, the page's origin, the API key and the rate limit."""

import hmac
import re
from collections.abc import Mapping
from hashlib import sha256
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Final

from onus_solo.api.guards.ratelimit import Limiter
from onus_solo.api.http.problems import (
    FOREIGN_ORIGIN,
    RATE_LIMITED,
    UNAUTHORIZED,
    UNKNOWN_HOST,
    Refused,
)
from onus_solo.api.settings import Settings
from onus_solo.messages import say

Headers = Mapping[str, str]

EXPOSED: Final = b"ETag, Location, Retry-After, Idempotent-Replayed, X-Request-Id"
PREFLIGHT: Final = {
    "Access-Control-Allow-Methods": "GET, HEAD, POST, PUT, PATCH, DELETE",
    "Access-Control-Allow-Headers": (
        "Accept, Accept-Language, Authorization, Content-Type, Idempotency-Key, If-Match,"
        " If-None-Match, Prefer, X-API-Key, X-Request-Id"
    ),
    "Access-Control-Max-Age": "7200",
}
# The service's pages send this header. No preflight allows it, so no other origin's page can.
OWN_PAGE: Final = "onus-own-page"
AUTHORITY: Final = re.compile(
    r"([a-z0-9._-]+|\[[0-9a-f]*:[0-9a-f:.]+(?:%[a-z0-9._-]+)?\])(?::[0-9]{0,5})?"
)


def is_limited(path: str) -> bool:
    return path.startswith("/v1/")


def needs_key(path: str) -> bool:
    """Pages, scripts and probes are open: a browser or a kubelet sends no key for them."""
    return is_limited(path) or path == "/metrics"


def is_write(method: str) -> bool:
    return method not in ("GET", "HEAD", "OPTIONS")


def is_preflight(method: str, headers: Headers) -> bool:
    return (
        method == "OPTIONS" and "origin" in headers and "access-control-request-method" in headers
    )


class Guards:
    def __init__(self, settings: Settings, limiter: Limiter | None) -> None:
        self._settings = settings
        self._limiter = limiter
        self._on_loopback = ip_address(settings.host).is_loopback
        # Digests have one length, so the time to compare them tells nothing about a key.
        self._keys = [sha256(key.encode()).digest() for key in settings.api_keys]

    async def check(self, method: str, path: str, headers: Headers, peer: str) -> None:
        """Raises `Refused`. `path` is as the router will see it."""
        self._check_host(headers.get("host"))
        if is_preflight(method, headers):
            self._check_origin(headers)
            return
        if is_write(method) and "origin" in headers:
            self._check_origin(headers)
        key = self._key_number(headers) if self._keys else None
        if self._limiter and is_limited(path):
            client = self._address(headers, peer) if key is None else self._keys[key].hex()[:16]
            if wait := await self._limiter.seconds_to_wait(client):
                detail = say("guard.wait", seconds=wait)
                raise Refused(RATE_LIMITED, detail, {"Retry-After": str(wait)})
        if self._keys and key is None and needs_key(path):
            raise Refused(UNAUTHORIZED)

    def cors_headers(self, headers: Headers) -> list[tuple[bytes, bytes]]:
        """For any answer, errors included: without them a page can't read why it was refused."""
        if not self._settings.cors_origins:
            return []
        origin = headers.get("origin")
        if origin is None or not self._is_listed(origin):
            return [(b"vary", b"Origin")]
        return [
            (b"vary", b"Origin"),
            (b"access-control-allow-origin", origin.encode("latin-1")),
            (b"access-control-expose-headers", EXPOSED),
        ]

    def _check_host(self, host: str | None) -> None:
        """A foreign page can point its own name at 127.0.0.1, but then `Host` gives it away."""
        if not host:
            return
        name = _name_in(host)
        if name is None:
            raise Refused(UNKNOWN_HOST, say("guard.no_host"))
        if self._is_own_name(name) or not (self._on_loopback or self._settings.allowed_hosts):
            return
        # Probes and phones use a bare address, which no foreign page can have as its own.
        address = _as_address(name)
        if address is None or (self._on_loopback and not address.is_loopback):
            raise Refused(UNKNOWN_HOST, say("guard.host", host=name[:80]))

    def _is_own_name(self, name: str) -> bool:
        is_local = name in ("127.0.0.1", "localhost") or name.endswith(".localhost")
        return is_local or name in self._settings.allowed_hosts

    def _check_origin(self, headers: Headers) -> None:
        """Any content type is read, so a foreign page could post without a preflight."""
        origin = headers["origin"]
        authority = origin.partition("://")[2]
        is_own = authority.lower() == headers.get("host", "?").lower()
        # Behind a proxy that rewrites `Host`, only the browser knows. A page can't set this header.
        if is_own or headers.get("sec-fetch-site") == "same-origin" or self._is_listed(origin):
            return
        # Over plain http the browser does not say, so the page does. But that proxy has hidden
        # the page's name from the check of `Host`, so the name is checked here.
        name = _name_in(authority) if OWN_PAGE in headers else None
        if name is None:
            raise Refused(FOREIGN_ORIGIN, say("guard.origin", origin=origin[:200]))
        if not self._is_own_name(name) and _as_address(name) is None:
            raise Refused(FOREIGN_ORIGIN, say("guard.proxied", host=name[:80]))

    def _is_listed(self, origin: str) -> bool:
        return "*" in self._settings.cors_origins or origin.lower() in self._settings.cors_origins

    def _key_number(self, headers: Headers) -> int | None:
        scheme, _, token = headers.get("authorization", "").partition(" ")
        offered = token if scheme.lower() == "bearer" else headers.get("x-api-key", "")
        digest = sha256(offered.strip().encode("latin-1")).digest()
        matches = [hmac.compare_digest(digest, key) for key in self._keys]
        return matches.index(True) if any(matches) else None

    def _address(self, headers: Headers, peer: str) -> str:
        """The nearest hop that is no trusted proxy: a client may write anything before it."""
        client = peer
        for hop in (peer, *reversed(headers.get("x-forwarded-for", "").split(","))):
            try:
                address = ip_address(hop.strip())
            except ValueError:
                break
            if isinstance(address, IPv6Address):
                address = address.ipv4_mapped or address
            # One IPv6 subscriber has a whole /64.
            client = str(address if address.version == 4 else ip_network((address, 64), False))
            if not any(address in proxy for proxy in self._settings.trusted_proxies):
                break
        return client


def _name_in(authority: str) -> str | None:
    """None unless it is a name or an address, with a port at most."""
    match = AUTHORITY.fullmatch(authority.lower())
    return match[1] if match else None


def _as_address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name.strip("[]"))
    except ValueError:
        return None
