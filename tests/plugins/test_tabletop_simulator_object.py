"""The saved object that is served, spawned in the stand-in, against the real service."""

import json
import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from tests.plugins.simulator import Simulator, cards_of, places
from tests.support.server import running_server

OBJECT = "/plugins/tabletop-simulator.json"
# The game is slow to decode JSON. A fight's answer always has the board in it.
MOST_FOR_A_TURN, MOST_FOR_A_FIGHT = 9_000, 13_000


def spawn(client, lang="en", **settings):
    saved = client.get(OBJECT, params={"lang": lang}).json()
    return Simulator.spawn(saved, pointer=(9, -6), seed="zama", **settings)


def picture_urls(saved):
    sheets = [s for card in saved["ObjectStates"] for s in card.get("CustomDeck", {}).values()]
    return {sheet[side] for sheet in sheets for side in ("FaceURL", "BackURL")}


def roll_every_open_fight(game, button):
    answers = []
    while game.play(button) == [] and game.dialog:
        game.reply()
        answers.append(game.last_reply)
    return answers


@pytest.mark.parametrize(
    ("lang", "turn", "roll"),
    [("en", "AI turn", "Roll a fight"), ("es", "Turno de la IA", "Resolver un combate")],
)
def test_it_plays_five_turns_with_its_own_cards(client, lang, turn, roll):
    game, fights = spawn(client, lang), []
    for card in game.cards.values():
        if card.tag == "onus-player":  # the player's own first moves
            card.z += 10
    for number in range(1, 6):
        game.moved.clear()
        printed = game.play(turn)
        answer, size = json.loads(game.last_reply), len(game.last_reply)
        assert (answer["turn"], answer["warnings"], size < MOST_FOR_A_TURN) == (number, [], True)
        assert printed[0] == {"en": f"AI turn {number}", "es": f"Turno {number} de la IA"}[lang]
        assert game.moved == [step["unit"] for step in answer["activations"]]
        after = client.post("/v1/turn", json=game.sent[-1] | {"include": ["board"]}).json()
        standing = [unit for unit in after["board"]["units"] if "at" in unit]
        for card in cards_of({"units": standing}):
            assert places(game)[card.guid] == pytest.approx((card.x, card.z, card.yaw), abs=0.01)
        fights += roll_every_open_fight(game, roll)
        game.rewind(game.snapshot())
    assert len(fights) >= 3
    assert all(json.loads(fight)["strikes"] and len(fight) < MOST_FOR_A_FIGHT for fight in fights)
    assert any("wounds: " in card.description for card in game.cards.values())


def test_wherever_it_lands_two_even_stand_in_armies_are_laid_out_once(client):
    game = spawn(client)
    assert "stand-ins" in game.chat[0]
    game.play()
    units, rosters = game.sent[0]["board"]["units"], client.get("/v1/rosters").json()["rosters"]
    printed = {card["name"]: card for roster in rosters for card in roster["pool"]}
    for unit in units:
        card, ranged = printed[unit["name"].rstrip(" I")], unit.get("ranged")
        numbers = unit.keys() - {"id", "name", "side", "at", "size", "general", "ranged"}
        assert {name: unit[name] for name in numbers} == {name: card[name] for name in numbers}
        assert (ranged and {"javelin": False} | ranged) == card.get("ranged")
        assert unit["size"] == {"width": 1.76, "depth": 1.26}
        assert game.cards[unit["id"]].description.startswith("Stand-in numbers")
    assert len({unit["name"] for unit in units}) == len(units)
    ai, player = ([unit for unit in units if unit["side"] == side] for side in ("ai", "player"))
    assert sum(unit["points"] for unit in ai) == sum(unit["points"] for unit in player)
    for army, facing, edge in ((ai, 180, 18), (player, 0, 0)):
        assert sum(unit.get("general", False) for unit in army) == 1
        assert all(u["at"]["facing"] == facing and abs(u["at"]["y"] - edge) < 3 for u in army)
    assert game.block.x < -24
    before = places(game)
    game.rewind(game.snapshot())
    game.run()
    (outline,) = game.lines
    assert {(abs(point["x"]), abs(point["z"])) for point in outline["points"]} == {(24, 18)}
    assert places(game) == before


def test_a_new_battle_puts_the_armies_back_as_they_came(client):
    game = spawn(client)
    game.play()
    guid = game.moved[0]
    game.hover(guid)
    for item in ("Wounds +1", "Broken", "General"):
        game.cards[guid].menu[item]("White")
    game.cards[guid].roll = 180
    game.play("New battle", None)
    game.play()
    for unit in game.sent[1]["board"]["units"]:
        if unit.get("general") is False:
            del unit["general"]
    assert game.sent[1] == game.sent[0]
    assert game.cards[guid].roll == 0


def test_each_picture_is_a_png_of_its_own_in_the_shape_of_a_card(client):
    urls = [
        url
        for lang in ("en", "es")
        for url in picture_urls(client.get(f"{OBJECT}?lang={lang}").json())
    ]
    answers = [client.get(url) for url in urls]
    assert {answer.headers["content-type"] for answer in answers} == {"image/png"}
    assert len({answer.content for answer in answers}) == len(urls) > 20
    for answer in answers:
        width, height = Image.open(BytesIO(answer.content)).size
        assert width / height == pytest.approx(1.76 / 1.26)


@pytest.mark.parametrize("path", ["en/hoplites.png", "fr/hastati.png"])
def test_a_picture_that_it_lacks_is_named(client, path):
    answer = client.get(f"/plugins/tabletop-simulator/{path}")
    assert (answer.status_code, path in answer.json()["detail"]) == (404, True)


def test_its_addresses_follow_the_request_under_a_sub_path_and_need_no_key():
    settings = {"ONUS_BASE_PATH": "/onus", "ONUS_ALLOWED_HOSTS": "games.example"}
    with (
        running_server(ONUS_API_KEYS="a-long-key", **settings) as server,
        server.client() as client,
    ):
        proxied = {"Host": "games.example:8443", "X-Forwarded-Proto": "https"}
        saved = client.get(OBJECT, headers=proxied).json()
        address = "https://games.example:8443/onus"
        assert {url.partition("/plugins/")[0] for url in picture_urls(saved)} == {address}
        assert f'url = "{address}",' in saved["ObjectStates"][0]["LuaScript"]

        game = spawn(client)
        game.play("Settings", f"Address: {server.url}/onus")
        game.play("Settings", "API key", "a-long-key")
        assert game.play()[0] == "AI turn 1"


def test_the_service_starts_without_loading_pillow():
    code = "import sys, onus_solo.api.routes.simulator; print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
