"""Makes the README's two images, and the site's icons. Run it with `make images`."""

import subprocess

from tests.browser.player import PHONE, Player, chromium
from tests.browser.tour import clash
from tests.support.programs import program
from tests.support.server import COMMAND, ROOT, running_server

IMAGES = ROOT / "docs" / "images"


def turn():
    command = [*COMMAND, "turn", str(ROOT / "openapi/examples/clash.json"), "--format", "svg"]
    (IMAGES / "turn.svg").write_bytes(subprocess.check_output(command))


def phone():
    with running_server() as server, chromium(program("chromium")) as browser:
        context = browser.new_context(**PHONE, locale="en", device_scale_factor=2)
        player = Player(context, server.url)
        player.join(clash())
        player.play_turn()
        player.page.locator(".pane > ol").evaluate("(list) => list.scrollIntoView()")
        player.page.screenshot(path=IMAGES / "phone.png")


def icons():
    """Full to the corners, with the swords well inside: each system cuts its own shape out."""
    web = ROOT / "service/onus_solo/web"
    drawing = (web / "companion/icon.svg").read_text("utf-8")
    with chromium(program("chromium")) as browser:
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(f"<body style='margin:10%;background:#8f2a1e;line-height:0'>{drawing}")
            page.screenshot(path=web / f"site/icon-{size}.png")


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    turn()
    phone()
    icons()
