import pytest

from tests.support.server import running_server


@pytest.fixture(scope="session")
def server():
    """One server with the default settings, for every test that needs no other."""
    with running_server() as running:
        yield running


@pytest.fixture
def client(server):
    with server.client() as opened:
        yield opened
