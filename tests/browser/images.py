"""Makes the README's two images in `docs/images/`. Run it with `make images`."""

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


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    turn()
    phone()
