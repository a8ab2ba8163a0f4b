import pytest

from tests.browser.player import SIZES, Player, chromium
from tests.support.programs import program


# Playwright keeps an event loop running in this thread, so it must not outlive these files.
@pytest.fixture(scope="module")
def browser():
    with chromium(program("chromium")) as launched:
        yield launched


@pytest.fixture
def visit(browser, server):
    """Opens the page on a new device, or `beside` a player in another tab. Checks the console."""
    players = []

    def opened(size="phone", *, url=server.url, beside=None, locale="en-GB", **options):
        context = (
            beside.context
            if beside
            else browser.new_context(**SIZES[size], locale=locale, **options)
        )
        players.append(Player(context, beside.page.url if beside else url))
        return players[-1]

    yield opened
    for player in players:
        player.context.close()
    assert [error for player in players for error in player.errors] == []
