import pytest

from onus_solo.api.http.negotiation import (
    JSON,
    MSGPACK,
    SVG,
    TEXT,
    language,
    media_type,
    prefers_strict,
)


@pytest.mark.parametrize(
    ("accept", "chosen"),
    [
        ("", JSON),
        ("*/*", JSON),
        ("application/xml", JSON),
        ("application/json, text/plain, */*", JSON),
        ("text/plain, application/json", JSON),
        ("text/plain, */*", TEXT),
        ("TEXT/Plain; charset=utf-8", TEXT),
        ("text/*", TEXT),
        ("application/x-msgpack", MSGPACK),
        ("application/json;q=0.5, image/svg+xml;q=0.6", SVG),
        ("text/plain;q=0", JSON),
        ("application/json;q=0, */*", MSGPACK),
        ("text/plain;q=high, ;;,", JSON),
        ("text/plain;q=nan", JSON),
    ],
)
def test_accept(accept, chosen):
    assert media_type(accept, (JSON, MSGPACK, TEXT, SVG)) == chosen


@pytest.mark.parametrize(
    ("header", "chosen"),
    [
        ("", "en"),
        ("ES-mx", "es"),
        ("fr, es;q=0.8, en;q=0.5", "es"),
        ("en;q=0.5, es", "es"),
        ("en, es", "en"),
        ("es;q=0", "en"),
        ("est", "en"),
    ],
)
def test_accept_language(header, chosen):
    assert language(header) == chosen


@pytest.mark.parametrize(
    ("prefer", "strict"),
    [
        ("handling=strict", True),
        ('wait=5, Handling = "strict"; x=1', True),
        ("handling=lenient", False),
        ("x-handling=strict", False),
    ],
)
def test_prefer(prefer, strict):
    assert prefers_strict(prefer) is strict
