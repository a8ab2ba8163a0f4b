"""A body that never ends is given up on."""

import asyncio

import pytest

from onus_solo.api.http import receiving
from onus_solo.errors import Unreadable


@pytest.mark.parametrize(
    ("limit", "pause", "cause"),
    [("STALL_SECONDS", 60, "stopped"), ("MOST_MINUTES", 0, "took over")],
)
def test_a_body_that_stalls_or_drips_is_refused(monkeypatch, limit, pause, cause):
    async def drip():
        await asyncio.sleep(pause)
        return {"type": "http.request", "body": b" ", "more_body": True}

    monkeypatch.setattr(receiving, limit, 0.0001)
    with pytest.raises(Unreadable, match=cause):
        asyncio.run(receiving.receive_body(drip, 10**6))
