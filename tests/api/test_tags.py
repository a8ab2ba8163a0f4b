import pytest

from tests.sessions.support import Game


@pytest.mark.parametrize("tag", ['"{}-gzip"', 'W/"{}-zstd"', '"0", "{}-br"', "{}-gzip"])
def test_a_tag_that_a_proxy_marked_with_its_encoding_names_the_same_revision(client, tag):
    game = Game.start(client)
    assert game.send("GET", If_None_Match=tag.format(1)).status_code == 304
    assert game.post("/turn", If_Match=tag.format(11)).status_code == 412
    assert game.post("/turn", If_Match=tag.format(1)).status_code == 200
