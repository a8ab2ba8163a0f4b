import os

import pytest

from tests.support.server import running_server

# Started last, a slow file would leave the other cores idle.
SLOWEST_FIRST = ("packaging", "browser", "contract", "sessions", "clients")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests spend their time waiting for a server."""
    return min((os.cpu_count() or 1) + 1, 8)


def pytest_collection_modifyitems(items):
    def place(item):
        folder = item.path.parent.name
        return SLOWEST_FIRST.index(folder) if folder in SLOWEST_FIRST else len(SLOWEST_FIRST)

    items.sort(key=place)


@pytest.fixture(scope="session")
def server():
    """One server with the default settings, for every test that needs no other."""
    with running_server() as running:
        yield running


@pytest.fixture
def client(server):
    with server.client() as opened:
        yield opened
