"""A player at the page: finds controls by their words, counts taps, and watches the console."""

import contextlib
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
SIZES = {"phone": PHONE, "laptop": LAPTOP}
PATIENCE_MS = 30_000

# Chromium itself logs every reply outside 2xx and 3xx. A 409 is how the API asks a question.
NETWORK_LINE = re.compile(r"Failed to load resource: (?:.*status of (\d+)|(net::\w+))")
QUESTION = "409"

# The page leaves the seed to the server. A route could add one too, but turns the cache off.
SAME_BATTLE_EVERY_TIME = """{
  const send = fetch;
  const seeded = (body) => JSON.stringify({ ...JSON.parse(body), state: { seed: "cannae" } });
  window.fetch = (path, init) =>
    send(path, /(setup|sessions)$/.test(path) ? { ...init, body: seeded(init.body) } : init);
}"""

LAST_CLICK = """addEventListener("click", (event) => {
  window.lastClick = { at: event.timeStamp, x: event.x, y: event.y, on: event.target };
}, true)"""
UNTIL_IT_COUNTS = """(control) => {
  const [last, box] = [window.lastClick, control.getBoundingClientRect()];
  if (!last || (control.matches("[data-repeats]") && control.contains(last.on))) return 0;
  const away = Math.hypot(box.x + box.width / 2 - last.x, box.y + box.height / 2 - last.y);
  return away > 60 ? 0 : Math.max(0, last.at + 520 - performance.now());
}"""

expect.set_options(timeout=PATIENCE_MS)


@contextlib.contextmanager
def chromium(path):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class Player:
    def __init__(self, context, url):
        self.context = context
        self.page = page = context.new_page()
        self.url = url.partition("#")[0].partition("?")[0].rstrip("/")
        self.taps = 0
        self.errors = []
        self.expected_failures = {QUESTION}
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", self._heard)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.add_init_script(SAME_BATTLE_EVERY_TIME)
        page.add_init_script(LAST_CLICK)
        page.goto(url)
        self.phrases = page.evaluate("import('./companion/phrases/index.js').then(m => m.PHRASES)")
        self.by_touch = page.evaluate("navigator.maxTouchPoints > 0")
        self.lang = page.locator("html").get_attribute("lang")

    @property
    def api(self):
        """Another client of the page's own service."""
        return self.context.request

    def _heard(self, message):
        line = NETWORK_LINE.match(message.text)
        if message.type == "error" and not (line and set(line.groups()) & self.expected_failures):
            self.errors.append(message.text)

    def say(self, phrase, **values):
        return self.phrases[self.lang][phrase].format(**values)

    @property
    def sheet(self):
        return self.page.get_by_role("dialog")

    def control(self, phrase, within=None, **values):
        """The button or link that says this."""
        scope, name = within or self.page, self.say(phrase, **values)
        buttons = scope.get_by_role("button", name=name, exact=True)
        return buttons.or_(scope.get_by_role("link", name=name, exact=True))

    def tap(self, target, within=None, **values):
        target = self.control(target, within, **values) if isinstance(target, str) else target
        self.taps += 1
        self.pause_before(target)
        (target.tap if self.by_touch else target.click)()

    def pause_before(self, target):
        """So that two taps on one place are not taken for a double tap."""
        target.scroll_into_view_if_needed()
        self.page.wait_for_timeout(target.evaluate(UNTIL_IT_COUNTS))

    def fill(self, phrase, value):
        self.page.get_by_label(self.say(phrase), exact=True).fill(str(value))

    def upload(self, phrase, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.page.get_by_label(self.say(phrase)).set_input_files(file)

    def settle(self):
        """Waits until the server has every write."""
        self.page.locator("main.battle[aria-busy=false]").wait_for()

    def show(self, tab):
        """A wide screen without a map has no tabs: it shows every pane."""
        self.page.locator("main.battle").wait_for()
        button = self.page.locator(".tab", has_text=self.say(f"tab.{tab}"))
        if button.is_visible():
            self.tap(button)

    def demo(self):
        self.tap("home.demo")
        self.settle()

    def muster(self, *, mapped, own=False):
        self.tap("home.new")
        self.tap("muster.withMap" if mapped else "muster.noMap")
        if own:
            self.tap("own.rollsMine")
            self.tap("own.cardsMine")

    def set_up(self, *, mapped):
        if mapped:
            self.tap("muster.deploy")
            self.page.locator("main.deploy").wait_for()
        self.tap("muster.setUp")
        dice = self.page.locator(".answers:not(:has([aria-disabled])) button")
        start = self.control("dice.start")
        dice.or_(start).or_(self.page.locator("main.battle")).first.wait_for()
        while dice.count():
            self.tap(dice.nth(4))
            dice.or_(start).first.wait_for()
        if start.count():
            self.tap(start)
        self.settle()

    @property
    def guide(self):
        return self.stored("?include=guide")["guide"]

    def play_turn(self, table=None):
        """The AI's turn, as far as its combats. Any that is under way is ended first."""
        self.end_turn()
        if self.control("battle.toCombat").count():
            self.tap("battle.toCombat")
        self.tap("battle.play")
        self.answer_all(table)

    def end_turn(self):
        if self.guide["stage"] == "ai_combat":
            self.show("combat")
            self.tap("battle.endTurn")
            self.settle()

    def answer_all(self, table=None, until=None):
        """Replies to each step with the options that `table` gives, and stops at one by name."""
        while True:
            self.settle()
            step = self.guide.get("step")
            if step is None or step["name"] == until:
                return step
            self.reply(step, (table or eager)(step))

    def option(self, option):
        return self.page.locator(f'.due [data-option="{option}"]')

    def reply(self, step, chosen):
        """With the fewest taps."""
        everyone = [option["id"] for option in step["options"]]
        if step["many"] and chosen == everyone and len(chosen) > 1:
            chosen = [":all"]
        elif step["many"] and chosen != everyone:
            chosen = [*chosen, ":send"]
        for option in chosen:
            self.tap(self.option(option))
        self.settle()

    def wound(self, name):
        self.tap(self.control("unit.wound", name=name).last)

    def card(self, unit):
        return self.page.locator(f".piece[data-unit={unit}]")

    def pixel(self, x, y):
        """Where a place on the table is on the screen."""
        board = self.stored()["board"]
        scale = 100 / {"ud": 1, "cm": 5, "in": 2}[board["length_unit"]]
        return self.page.locator("svg#table").evaluate(
            "(svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON()",
            [x * scale, (board["depth"] - y) * scale],
        )

    def drag(self, grip, to):
        box = grip.bounding_box()
        start = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.stroke([start], [to])

    def stroke(self, starts, ends):
        """With the mouse, or with a finger for each start."""
        if not self.by_touch:
            self.page.mouse.move(starts[0]["x"], starts[0]["y"])
            self.page.mouse.down()
            self.page.mouse.move(ends[0]["x"], ends[0]["y"], steps=3)
            self.page.mouse.up()
            return
        screen = self.context.new_cdp_session(self.page)
        for kind, points in (("touchStart", starts), ("touchMove", ends), ("touchEnd", [])):
            fingers = [{"x": p["x"], "y": p["y"], "id": n} for n, p in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})

    @property
    def session(self):
        return f"{self.url}/v1/sessions/{urlsplit(self.page.url).fragment.split('/')[1]}"

    def stored(self, part=""):
        """The battle as the server has it."""
        return self.api.get(self.session + part).json()

    def unit(self, unit):
        return next(found for found in self.stored()["board"]["units"] if found["id"] == unit)

    def join(self, request):
        """Opens a battle that another client has started."""
        made = self.api.post(f"{self.url}/v1/sessions", data=request).json()
        old = self.page.query_selector(".screen")
        self.page.goto(f"{self.url}/#battle/{made['id']}")
        old.wait_for_element_state("hidden")
        self.settle()


def eager(step):
    """A table on which everybody can attack, the die shows 5 and nothing else is the matter."""
    options = [option["id"] for option in step["options"]]
    if step["many"]:
        return options if step["name"] in ("can_attack", "can_shoot") else []
    if step["name"] in ("cavalry_advantage", "general_in_danger", "heavy_fire"):
        return [":no"]
    return [options[{"stance": 4, "hand": 2, "search": 2}.get(step["name"], 0)]]


def far_apart(step):
    if step["name"] in ("armies_near", "bows"):
        return [":no"]
    return [] if step["many"] else eager(step)
