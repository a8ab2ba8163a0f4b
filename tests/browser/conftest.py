import pytest

from tests.browser.player import SIZES, Player, chromium
from tests.browser.site import SitePlayer
from tests.support.programs import program
from tests.support.site import StaticHost, built_in


# Playwright keeps an event loop running in this thread, so it must not outlive these files.
@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium")) as launched:
        yield launched


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    with StaticHost(built_in(own if worker_id == "master" else own.parent)) as host:
        yield host


@pytest.fixture
def visit(browser, server):
    """Opens the page on a new device, or `beside` a player in another tab. Checks the console."""
    yield from _visits(browser, server.url, Player)


@pytest.fixture
def visit_site(browser, site):
    yield from _visits(browser, site.url, SitePlayer)


def _visits(browser, home, kind):
    players = []

    def opened(size="phone", *, url=home, beside=None, locale="en-GB", **options):
        context = (
            beside.context
            if beside
            else browser.new_context(**SIZES[size], locale=locale, **options)
        )
        players.append(kind(context, beside.page.url if beside else url))
        return players[-1]

    yield opened
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []
