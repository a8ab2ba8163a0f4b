import os
from pathlib import Path

import pytest

from tests.support.server import running_server
from tests.support.systems import why_not

# Started last, a slow file would leave the other cores idle.
SLOWEST_FIRST = ("packaging", "browser", "contract", "sessions", "clients")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests spend their time waiting for a server."""
    return min((os.cpu_count() or 1) + 1, 8)


def name_of(path):
    return path.relative_to(Path(__file__).parent).as_posix()


class Module(pytest.Module):
    def collect(self):
        if reason := why_not(name_of(self.path)):
            pytest.skip(f"{name_of(self.path)}: {reason}")
        return super().collect()


def pytest_pycollect_makemodule(module_path, parent):
    return Module.from_parent(parent, path=module_path)


def pytest_collection_modifyitems(items):
    for item in items:
        if reason := why_not(f"{name_of(item.path)}::{item.originalname}"):
            item.add_marker(pytest.mark.skip(reason))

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
