"""A player at the site, where the only way to the service is through the page."""

import json
from base64 import b64decode, b64encode
from typing import NamedTuple

from playwright.sync_api import expect

from tests.browser.player import Player

START_MS = 120_000

SAME_BATTLE_EVERY_TIME = """{
  const send = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (asked) {
    if (asked.method === "POST" && /sessions(.setup)?$/.test(asked.path)) {
      const body = JSON.parse(new TextDecoder().decode(asked.body));
      asked.body = new TextEncoder().encode(JSON.stringify({ state: { seed: "cannae" }, ...body }));
    }
    send.call(this, asked);
  };
}"""

FETCH = """async ([method, path, headers, body]) => {
  const { host } = await import("./companion/api/host.js");
  const bytes = body && Uint8Array.from(atob(body), (letter) => letter.charCodeAt(0));
  const start = performance.now();
  const reply = await host.fetch(path, { method, headers, body: bytes || undefined });
  const answer = new Uint8Array(await reply.arrayBuffer());
  const ms = performance.now() - start;
  const letters = Array.from(answer, (byte) => String.fromCharCode(byte)).join("");
  return [reply.status, Object.fromEntries(reply.headers), btoa(letters), ms];
}"""


class Reply(NamedTuple):
    status: int
    headers: dict
    content: bytes
    ms: float

    @property
    def ok(self):
        return self.status < 300

    def body(self):
        return self.content

    def json(self):
        return json.loads(self.content)


class Engine:
    """Takes the place of Playwright's own client."""

    def __init__(self, page):
        self.page = page

    def fetch(self, method, path, content=b"", headers=None):
        asked = [method, path, headers or {}, b64encode(content).decode()]
        status, headers, answer, ms = self.page.evaluate(FETCH, asked)
        return Reply(status, headers, b64decode(answer), ms)

    def get(self, path):
        return self.fetch("GET", path)

    def post(self, path, data):
        headers = {"Content-Type": "application/json"}
        return self.fetch("POST", path, json.dumps(data).encode(), headers)


class SitePlayer(Player):
    def __init__(self, context, url, *, waits=True):
        context.add_init_script(SAME_BATTLE_EVERY_TIME)
        super().__init__(context, url)
        if waits:
            self.wait_for_the_engine()

    @property
    def api(self):
        return Engine(self.page)

    def site_says(self, phrase):
        script = "phrase => import('./site/phrases.js').then(module => module.say(phrase))"
        return self.page.get_by_text(self.page.evaluate(script, phrase))

    def wait_for_the_engine(self):
        self.page.locator(".notices").wait_for(state="attached")
        expect(self.page.locator(".notice.loading")).to_have_count(0, timeout=START_MS)
