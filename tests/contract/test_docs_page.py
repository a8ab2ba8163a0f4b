from playwright.sync_api import expect, sync_playwright

from tests.support.programs import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]


def run_the_example(page, root, path="docs"):
    page.set_default_timeout(120_000)
    requested, errors = [], []
    page.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    page.goto(f"{root}/{path}#/Decisions/play_turn")
    page.locator("textarea").wait_for()
    expect(page.locator(".info a.link").first).to_have_attribute("href", f"{root}/openapi.json")
    with page.expect_response(f"{root}/v1/turn") as caught:
        page.get_by_role("button", name="Execute").click()
    assert caught.value.json()["activations"]
    page.locator(".live-responses-table").get_by_text('"activations"').wait_for()
    assert [url for url in requested if not url.startswith((f"{root}/", "data:", "blob:"))] == []
    assert errors == []


def test_the_page_runs_an_example_with_no_network(server):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"), args=QUIET)
        run_the_example(browser.new_page(), server.url)
        browser.close()
