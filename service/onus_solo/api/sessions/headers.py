"""Revisions and idempotency keys, as HTTP carries them."""

import re
from hashlib import sha256
from typing import Any, Final

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.api.http.operations import PARTS, Call, Parameter, Reply
from onus_solo.model.rules import Rules
from onus_solo.sessions.keeper import Terms, Written

IF_MATCH: Final = Parameter(
    "If-Match",
    "header",
    'The `ETag` last seen, like `"7"`. Needed only to replace a whole board.',
)
IF_NONE_MATCH: Final = Parameter(
    "If-None-Match", "header", "The `ETag` last seen. While it holds, the answer is 304."
)
IDEMPOTENCY_KEY: Final = Parameter(
    "Idempotency-Key",
    "header",
    "Any text that is new in this session. A retry with it gets the first answer, and plays once.",
)

NO_STORE: Final = {"Cache-Control": "no-store"}
ETAG: Final = {"ETag": "The game's revision, in quotes."}
LOCATION: Final = {"Location": "The path of the new session."}
REPLAYED: Final = {"Idempotent-Replayed": "`true` where this is the first answer again."}

# Caddy and Apache make `"7"` into `"7-gzip"` as they compress, and don't always change it back.
_ENCODINGS: Final = re.compile(r"-(?:gzip|zstd|br|deflate)\b")
_DEFAULTS: Final = Rules()
# `cards` is the last setting that release 1.0.0 had.
_LATER_RULES: Final = Rules.__struct_fields__[Rules.__struct_fields__.index("cards") + 1 :]


def terms_of(call: Call[Any], action: str = "") -> Terms:
    """`action` tells apart the writes that could have the same body."""
    seen = revisions_in(call.headers["if-match"]) if "if-match" in call.headers else None
    key = call.headers.get("idempotency-key", "")
    if not key:
        return Terms(seen=seen)
    # Of the body as read, since a client may serialize its retry in another order.
    request = (action, call.path.get("unit"), PARTS.get(call.media_type), _as_first_read(call.body))
    return Terms(
        seen=seen,
        key=_digest(key.encode()),
        fingerprint=_digest(msgspec.json.encode(request, order="deterministic")),
    )


def revisions_in(header: str) -> frozenset[str]:
    """Weak or unquoted tags count too: proxies weaken them, and shells eat the quotes."""
    tags = _ENCODINGS.sub("", header).split(",")
    return frozenset(tag.strip().removeprefix("W/").strip('"') for tag in tags)


def tag_of(revision: int) -> dict[str, str]:
    return {"ETag": f'"{revision}"'}


def tagged(answer: Any, **headers: str) -> Reply:
    return Reply(answer, tag_of(answer.revision) | headers)


def acknowledged(written: Written[Any]) -> Reply:
    return tagged(written.answer, **({"Idempotent-Replayed": "true"} if written.replayed else {}))


def _as_first_read(body: object) -> object:
    """Without the defaults that came later, so that a retry from before an upgrade still fits."""
    if not isinstance(body, Rules):
        return body
    unsaid = [name for name in _LATER_RULES if getattr(body, name) == getattr(_DEFAULTS, name)]
    return replace(body, **dict.fromkeys(unsaid, UNSET))


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:32]
