"""The stand-ins for Foundry VTT and Owlbear Rodeo, and a GM who uses the panel in them."""

import contextlib
import json
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.player import PATIENCE_MS
from tests.support.server import ROOT
from tests.support.static import StaticServer

CLASH = json.loads((ROOT / "openapi/examples/clash.json").read_bytes())
OPENING = json.loads((ROOT / "openapi/examples/opening.json").read_bytes())
KEY = "a-long-key"
WITH_KEY = {"Authorization": f"Bearer {KEY}"}


@contextlib.contextmanager
def stand_ins(folder):
    """Serves them from that folder, and gives their origin, which is never the service's."""
    for name in ("foundry.html", "foundry.js", "owlbear.html", "owlbear.js"):
        shutil.copy(Path(__file__).with_name(name), folder)
    with StaticServer(folder) as site:
        yield f"http://localhost:{site.server_port}"


def install_in_foundry(service, folder):
    with service.client() as client:
        manifest = client.get("/plugins/foundry/module.json").json()
        zipped = ZipFile(BytesIO(client.get(manifest["download"]).content))
    zipped.extractall(folder / "modules" / manifest["id"])


class Gm:
    def __init__(self, page, origin, service):
        self.page, self.service, self.errors, self.asked = page, service, [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._heard)
        page.on("request", lambda request: self.asked.append(request.url))
        page.goto(f"{origin}/{self.name}.html")

    def _heard(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.errors.append(message.text)

    def do(self, action, *values):
        """Calls one of the stand-in's own functions."""
        return self.page.evaluate(f"(values) => {action}(...values)", list(values))

    def scene(self):
        scene = self.do("readScene")
        return scene | {"units": {unit["id"]: unit for unit in scene["units"]}}

    def fields(self, unit):
        return self.scene()["units"][unit]["fields"]

    def button(self, name):
        return self.panel.get_by_role("button", name=name, exact=True)

    def group(self, name):
        return self.panel.get_by_role("group", name=name, exact=True)

    def fill(self, values):
        for label, value in values.items():
            field = self.panel.get_by_label(label, exact=True).locator("visible=true")
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("(field) => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def set_up(self, values):
        self.button("Settings").click()
        self.fill(values)
        self.button("Save").click()

    def ask(self, button, route):
        """Clicks, waits until the answer is on the scene, and gives the request and the answer."""
        with self.page.expect_response(f"**/v1/{route}") as heard:
            button.click()
        self.wait_for_the_ai()
        return heard.value.request.post_data_json, heard.value.json()

    def wait_for_the_ai(self):
        self.panel.locator("button.primary:enabled:visible").wait_for()

    def play_turn(self):
        return self.ask(self.panel.locator("button.primary:visible"), "turn")

    def sees(self, role, text):
        expect(self.panel.get_by_role(role)).to_contain_text(text, timeout=PATIENCE_MS)


class FoundryGm(Gm):
    name = "foundry"

    def open(self):
        self.panel = self.page.locator(".onus-panel")
        self.do("loadModule", "/modules/onus-solo")
        self.page.get_by_role("button", name="ONUS! solo").click()


class OwlbearGm(Gm):
    name = "owlbear"

    def open(self):
        self.panel = self.page.frame_locator("iframe").locator(".onus-panel")
        self.do("addExtension", f"{self.service.url}/onus/plugins/owlbear/manifest.json")
