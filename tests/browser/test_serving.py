"""How the page's files are served, and the page's words."""

import mimetypes
import re
from typing import get_args

import pytest
from litestar.testing import create_test_client
from playwright.sync_api import expect

from onus_solo.api.openapi import pages
from onus_solo.api.routes import companion
from onus_solo.api.routes.companion import ROOT
from onus_solo.model import board, traits
from onus_solo.model.base import Language, Side
from tests.browser.player import Player

PLACEHOLDER = re.compile(r"\{\w+\}")
SAME_IN_BOTH = {"unit.general", "length.ud", "length.cm"}
WEIGHT = """() => [...performance.getEntriesByType("navigation"),
  ...performance.getEntriesByType("resource")].map((one) => [one.name, one.transferSize])"""


def test_the_first_load_is_light_and_all_from_this_server(visit, server):
    player = visit()
    player.control("home.demo").wait_for()
    weight = sum(size for _, size in player.page.evaluate(WEIGHT))
    assert 20_000 < weight < 150_000
    player.demo()
    loaded = player.page.evaluate(WEIGHT)
    print(f"First load: {weight} bytes. With the demo battle: {sum(size for _, size in loaded)}")
    assert all(name.startswith(server.url) for name, _ in loaded)


def test_the_policy_stops_a_string_from_becoming_markup(visit, client):
    policy = client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    player = visit()
    with pytest.raises(Exception, match="TrustedHTML"):
        player.page.evaluate("document.body.innerHTML = '<b>'")
    player.page.close()
    player.errors.clear()


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("br, gzip", "gzip"), ("gzip; q=0.5", "gzip"), ("gzip;q=0.0", None), ("identity", None)],
)
def test_files_are_compressed_on_request_and_revalidated(client, accepted, encoding):
    sent = client.get("/companion/main.js", headers={"Accept-Encoding": accepted})
    assert sent.content == (ROOT / "main.js").read_bytes()
    assert sent.headers.get("Content-Encoding") == encoding
    again = client.get("/companion/main.js", headers={"If-None-Match": sent.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")


@pytest.mark.parametrize("path", ["/", "/docs/swagger-ui-bundle.js", "/openapi.json"])
def test_every_page_is_compressed_has_a_head_and_is_revalidated(client, path):
    sent, head = client.get(path), client.head(path)
    assert (head.status_code, head.content) == (200, b"")
    for name in ("Content-Length", "Content-Type", "ETag", "Content-Security-Policy", "Vary"):
        assert head.headers[name] == sent.headers[name]
    assert sent.headers["Content-Encoding"] == "gzip"
    assert client.get(path, headers={"If-None-Match": sent.headers["ETag"]}).status_code == 304


def test_the_apis_answers_are_not_compressed(client):
    assert "Content-Encoding" not in client.get("/v1/rules").headers


def test_media_types_are_not_the_machines_and_nothing_is_deprecated(monkeypatch, recwarn):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")  # as a Windows registry may say
    with create_test_client([companion.route(), pages.route_for((), "")]) as client:
        for path in ("/companion/main.js", "/docs/swagger-ui-bundle.js"):
            assert client.get(path).headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert [str(one.message) for one in recwarn if "Litestar" in one.category.__name__] == []


@pytest.mark.parametrize("name", ["nothing.js", "wire.d.ts", "styles", "main.js/x", "%00"])
def test_only_the_pages_files_are_served(client, name):
    assert client.get(f"/companion/{name}").status_code == 404


@pytest.fixture(scope="module")
def phrases(browser, server):
    with browser.new_context() as context:
        return Player(context, server.url).phrases


def test_every_phrase_is_in_every_language(phrases):
    assert set(phrases) == set(get_args(Language))
    english, spanish = phrases["en"], phrases["es"]
    assert set(spanish) == set(english)
    assert {key for key in english if spanish[key] in ("", english[key])} == SAME_IN_BOTH
    for key, text in english.items():
        assert set(PLACEHOLDER.findall(spanish[key])) == set(PLACEHOLDER.findall(text)), key


def test_every_keyword_of_the_api_that_the_page_shows_has_a_phrase(phrases, client):
    rules = client.get("/v1/rules").json()
    families = {
        "side": get_args(Side),
        "kind": get_args(board.Kind),
        "trait": get_args(traits.Preset),
        "status": get_args(board.Status),
        "edge": get_args(board.Edge),
        "range": ["short", "long"],
        "guide": ["question", "order"],
        "battle.won": ["ai", "player", "draw"],
        "length": [*get_args(board.LengthUnit), *(s.get("unit", "ud") for s in rules["settings"])],
        "source": [r["origin"] for r in rules["rulings"]]
        + [s["source"] for s in rules["settings"]],
    }
    wanted = {f"{family}.{word}" for family, words in families.items() for word in words}
    assert wanted - set(phrases["en"]) == set()


def test_the_language_follows_the_address_then_the_browser_and_can_be_changed(visit, server):
    assert visit(locale="es-MX").lang == "es"
    assert visit(locale="fr").lang == "en"
    player = visit(url=f"{server.url}/?lang=es")
    player.demo()
    player.play_turn()
    player.tap("menu.title")
    player.tap(player.sheet.get_by_role("button", name="English"))
    english = player.stored()["decisions"][0]["turn"]["stance"]["text"]
    expect(player.page.locator(".pane")).to_contain_text(english)
    player.page.reload()
    expect(player.page.locator("html")).to_have_attribute("lang", "en")


def test_the_shipped_view_library_is_the_pinned_one():
    pinned = (ROOT.parents[3] / "node_modules/preact/dist/preact.mjs").read_text("utf-8")
    assert pinned.split("//# source")[0] == (ROOT / "vendor/preact.js").read_text("utf-8")
