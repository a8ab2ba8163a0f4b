import asyncio
from unittest.mock import AsyncMock, Mock

import httpx
import pytest
from litestar.response.base import ASGIResponse

from onus_solo.api.guards.gate import Gate
from onus_solo.api.settings import Settings
from tests.api.bodies import problem


@pytest.mark.parametrize("part", ["cors_headers", "check", "record"])
def test_a_failure_in_the_gate_is_a_problem_with_the_requests_id(part):
    parts = Mock(cors_headers=Mock(return_value=[]), check=AsyncMock())
    getattr(parts, part).side_effect = [TypeError("private"), None]
    gate = Gate(ASGIResponse(), guards=parts, metrics=parts, settings=Settings())

    async def get():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(gate)) as client:
            return await client.get("http://127.0.0.1/v1/cards", headers={"X-Request-Id": "r1"})

    response = asyncio.run(get())
    assert problem(response) == (500, "internal-error")
    assert response.headers["X-Request-Id"] == "r1"
    assert "private" not in response.text
    assert parts.record.call_args.args[2] == 500
