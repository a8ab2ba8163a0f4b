"""What a client asks for in `Accept`, `Accept-Language` and `Prefer`."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final

import msgspec

from onus_solo.model.base import Language

JSON: Final = "application/json"
MSGPACK: Final = "application/msgpack"
TEXT: Final = "text/plain"
SVG: Final = "image/svg+xml"
CSV: Final = "text/csv"
XLSX: Final = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
ZIP: Final = "application/zip"
PNG: Final = "image/png"
EVENTS: Final = "text/event-stream"

ENCODERS: Final[dict[str, Callable[[object], bytes]]] = {
    JSON: msgspec.json.Encoder().encode,
    MSGPACK: msgspec.msgpack.Encoder().encode,
}
_ALIASES: Final = {"application/x-msgpack": MSGPACK, "application/vnd.msgpack": MSGPACK}
_LANGUAGES: Final[dict[str, Language]] = {"en": "en", "es": "es"}


@lru_cache(maxsize=256)
def media_type(accept: str, offered: tuple[str, ...]) -> str:
    """The offer that the client weighs highest; on a tie, or with no match, the first.

    Nothing is refused with 406: a client with a careless `Accept` still wants its answer.
    """
    weights = {_ALIASES.get(name, name): weight for name, weight in _weights(accept).items()}

    def rank(offer: str) -> tuple[float, int]:
        for vagueness, name in enumerate((offer, offer.partition("/")[0] + "/*", "*/*")):
            if name in weights:
                return weights[name], -vagueness if weights[name] else 0
        return 0.0, 0

    return max(offered, key=rank)


@lru_cache(maxsize=256)
def language(accept_language: str) -> Language:
    weights = _weights(accept_language)
    for tag in sorted(weights, key=lambda tag: -weights[tag]):
        if weights[tag] and (known := _LANGUAGES.get(tag.partition("-")[0])):
            return known
    return "en"


def prefers_strict(prefer: str) -> bool:
    """RFC 7240's `handling=strict`."""
    return any(
        "".join(item.partition(";")[0].split()).replace('"', "") == "handling=strict"
        for item in prefer.lower().split(",")
    )


def _weights(header: str) -> dict[str, float]:
    weights: dict[str, float] = {}
    for item in header.lower().split(","):
        name, *parameters = (part.strip() for part in item.split(";"))
        quality = next((part[2:] for part in parameters if part.startswith("q=")), "1")
        try:
            weights.setdefault(name, min(1.0, max(0.0, float(quality))))
        except ValueError:
            continue
    return weights
