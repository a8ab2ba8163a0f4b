"""`ONUS_BASE_PATH` without a proxy. `tests/proxies` has it behind real ones."""

import asyncio

import httpx
import pytest

from onus_solo.api.app import create_app
from onus_solo.api.http.base_path import OWN_NAMES
from onus_solo.api.server.running import serve
from onus_solo.api.settings import BadSetting, Settings


@pytest.fixture(scope="module")
def app():
    return create_app(Settings(base_path="/games/onus", api_keys=("a-secret-key",), sessions=False))


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/games/onus", 200),
        ("/games/onus/", 200),
        ("/games/onus/health/live", 200),
        ("/health/live", 200),
        ("/games/onus/v1/cards", 401),
        ("//games//onus//v1/cards/", 401),
        ("/games/onus/metrics", 401),
        ("/games/onusv1/cards", 404),
        ("/games/onus/games/onus/v1/cards", 404),
    ],
)
def test_the_prefix_may_be_there_or_not_and_hides_nothing_from_the_guards(app, path, status):
    async def get():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.get(f"http://localhost{path}")

    assert asyncio.run(get()).status_code == status


def test_a_prefix_that_is_one_of_the_services_own_paths_stops_the_start(app):
    assert {route.path.split("/")[1] for route in app._app.routes} == {"", *OWN_NAMES}
    with pytest.raises(BadSetting, match="ONUS_BASE_PATH can't begin with /companion"):
        serve(Settings(base_path="/companion/onus"))
