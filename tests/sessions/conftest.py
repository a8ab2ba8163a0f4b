import pytest

from tests.sessions.support import BACKENDS, Game
from tests.support.server import running_server


@pytest.fixture(scope="module", params=BACKENDS)
def backend(request, tmp_path_factory):
    """Each real store in turn."""
    with BACKENDS[request.param](tmp_path_factory.mktemp(request.param)) as opened:
        yield opened


@pytest.fixture(scope="module")
def server(backend):
    with running_server(**backend.settings) as running:
        yield running


@pytest.fixture(scope="module")
def client(server):
    with server.client() as opened:
        yield opened


@pytest.fixture
def game(client):
    return Game.start(client)


@pytest.fixture
def anyio_backend():
    return "asyncio"
