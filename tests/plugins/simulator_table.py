"""The fixture that the tests of the pasted script share."""

import pytest

from tests.plugins.simulator import Simulator, board_of, cards_of


@pytest.fixture
def table(server, client):
    """Tabletop Simulator, with the served script pasted on a block."""
    script = client.get("/plugins/tabletop-simulator.lua").text

    def lay_out(cards="opening", **settings):
        cards = cards_of(board_of(cards)) if isinstance(cards, str) else cards
        return Simulator(script, cards, **{"url": server.url, "seed": "trebia", **settings})

    return lay_out
