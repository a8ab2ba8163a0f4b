import pytest

from tests.support import proxies
from tests.support.server import running_server

RATE = 200
# All that nginx needs: it rewrites `Host`, takes the prefix off, and redirects nothing.
BARE_NGINX = "server { listen 80; location /onus { proxy_pass http://127.0.0.1:8000/; } }"


@pytest.fixture(scope="session")
def published():
    with running_server(**proxies.SETTINGS, ONUS_RATE_LIMIT=f"{RATE}/hour") as running:
        yield running


@pytest.fixture(scope="session")
def nginx(published):
    with proxies.nginx(published.port) as proxy:
        yield proxy


@pytest.fixture(scope="session")
def caddy(published):
    with proxies.caddy(published.port) as proxy:
        yield proxy


@pytest.fixture(scope="session")
def bare_nginx():
    """Before a service that knows its name, but not its sub-path."""
    with (
        running_server(ONUS_ALLOWED_HOSTS=proxies.NAME) as server,
        proxies.nginx(server.port, BARE_NGINX) as proxy,
    ):
        yield proxy


@pytest.fixture(params=["nginx", "caddy"])
def proxy(request):
    """Each example in `deploy/`. nginx's takes the prefix off, and Caddy's leaves it on."""
    return request.getfixturevalue(request.param)
