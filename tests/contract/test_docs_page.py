import json

from playwright.sync_api import sync_playwright

from tests.support.programs import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


def test_the_page_runs_an_example_with_no_network(server):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET)
        page = browser.new_page()
        page.set_default_timeout(120_000)
        requested, errors = [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.goto(f"{server.url}/docs#/Decisions/play_turn")
        page.locator("textarea").wait_for()
        with page.expect_response("**/v1/turn") as caught:
            page.get_by_role("button", name="Execute").click()
        assert json.loads(caught.value.body())["activations"]
        page.locator(".live-responses-table").get_by_text('"activations"').wait_for()
        browser.close()
    assert [url for url in requested if not url.startswith((server.url, "data:", "blob:"))] == []
    assert errors == []
