"""The pages in Chromium, under a sub-path and over plain http, where it sends no `Sec-Fetch-*`."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.api.bodies import clash
from tests.browser.player import LAPTOP, PATIENCE_MS, Player
from tests.contract.test_docs_page import QUIET, run_the_example
from tests.support.programs import program
from tests.support.proxies import NAME

ON_THIS_MACHINE = ["--no-proxy-server", f"--host-resolver-rules=MAP {NAME} 127.0.0.1"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        flags = QUIET + ON_THIS_MACHINE
        yield playwright.chromium.launch(executable_path=program("chromium"), args=flags)


@pytest.fixture
def context(browser):
    with browser.new_context(**LAPTOP, locale="en-GB") as opened:
        opened.set_default_timeout(PATIENCE_MS)
        yield opened


@pytest.mark.parametrize("name", ["nginx", "caddy", "bare_nginx"])
def test_the_companion_writes_and_hears_of_changes_and_the_plugin_plays(context, request, name):
    proxy = request.getfixturevalue(name)
    player = Player(context, f"{proxy.origin}/onus/")
    with player.page.expect_response("**/onus/v1/sessions/*/changes") as opened:
        player.demo()
    assert opened.value.status == 200
    game = opened.value.url.removeprefix(f"{proxy.origin}/onus").removesuffix("/changes")
    with proxy.client() as other_device:
        unit = other_device.get(game).json()["board"]["units"][0]["id"]
        assert other_device.patch(f"{game}/units/{unit}", json={"name": "Afar"}).is_success
    expect(player.page.get_by_role("button", name="Afar").first).to_be_visible()
    assert player.errors == []
    if name != "bare_nginx":  # there, a plugin's origin has to be in ONUS_CORS_ORIGINS
        play = "body => import('./plugins/tabletop.js').then(onus => onus.decide('turn', body))"
        assert player.page.evaluate(play, clash())["activations"]


@pytest.mark.parametrize("name", ["nginx", "caddy", "bare_nginx"])
def test_the_companion_finds_its_last_slash(context, request, name):
    origin, page = request.getfixturevalue(name).origin, context.new_page()
    page.goto(f"{origin}/onus?lang=es#/armies", wait_until="commit")
    page.locator("html[lang=es] main").wait_for()
    assert page.url == f"{origin}/onus/?lang=es#/armies"


@pytest.mark.parametrize(
    ("name", "path"), [("nginx", "docs/"), ("caddy", "docs"), ("bare_nginx", "docs")]
)
def test_the_api_can_be_tried_out(context, request, name, path):
    root = f"{request.getfixturevalue(name).origin}/onus"
    run_the_example(context.new_page(), root, path)
