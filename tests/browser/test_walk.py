"""Two devices tap at random, through every kind of trouble. `TEST_WALKS` sets how many walks."""

import os
import random

import pytest
from playwright.sync_api import expect

from tests.browser.tables import double_tap, drop_reply, go_offline, is_up_to_date, second_device
from tests.browser.tour import STATE, clash

WALKS = int(os.environ.get("TEST_WALKS", 2))
MOVES = 60
LIVE = "button:not([aria-disabled]):visible"
BOTH_SCREENS = "header.bar, .panes, .map"

# The page has acknowledged a tap once the tap is in its outbox.
REPORT_TAPS = """{
  const keep = Storage.prototype.setItem;
  Storage.prototype.setItem = function (name, value) {
    keep.call(this, name, value);
    if (!name.startsWith("onus-solo.battle.")) return;
    for (const list of ["outbox", "refused"]) {
      const keys = (JSON.parse(value)[list] ?? []).map((one) => (one.write ?? one).key);
      const seen = new Set([...JSON.parse(sessionStorage[list] ?? "[]"), ...keys]);
      keep.call(sessionStorage, list, JSON.stringify([...seen]));
    }
  };
  // Noted here, since the driver misses an answer that comes as the network is mended.
  const send = fetch;
  window.fetch = async (path, init) => {
    const [key, answer] = [init?.headers?.["Idempotency-Key"], await send(path, init)];
    const earlier = JSON.parse(sessionStorage.written ?? "[]");
    const made = key && answer.ok ? [[key, answer.headers.get("ETag")]] : [];
    sessionStorage.written = JSON.stringify([...earlier, ...made]);
    return answer;
  };
  // A notice may come up under the finger, which then dismisses it.
  addEventListener("click", ({ target }) => {
    const notice = target.closest("button")?.closest(".notice");
    if (!notice?.innerText.includes("Not recorded")) return;
    sessionStorage.dismissed = Number(sessionStorage.dismissed ?? 0) + 1;
  });
}"""


class Device:
    def __init__(self, player, dice):
        self.player, self.page, self.dice = player, player.page, dice
        self.is_offline = False
        player.expected_failures |= {"412", "net::ERR_CONNECTION_RESET"}
        self.page.add_init_script(REPORT_TAPS)
        self.reload()

    @property
    def written(self):
        """The revisions that each tap has made."""
        made = {}
        for key, revision in self.page.evaluate("JSON.parse(sessionStorage.written ?? '[]')"):
            made.setdefault(key, set()).add(revision)
        return made

    @property
    def acknowledged(self):
        return self.page.evaluate("JSON.parse(sessionStorage.outbox ?? '[]')")

    @property
    def named(self):
        return self.page.evaluate("JSON.parse(sessionStorage.refused ?? '[]')")

    def _tap_one(self, selector, *, twice=False):
        """Whatever the finger lands on, it is one tap at most: the other device may move things."""
        controls = self.page.locator(selector).and_(self.page.locator(LIVE))
        handles, before = controls.element_handles(), len(self.acknowledged)
        if not handles:
            return
        control = self.dice.choice(handles)
        control.evaluate("(one) => one.scrollIntoView({block: 'center'})")
        if (box := control.bounding_box()) is None:
            return
        if twice:
            double_tap(self.player, box)
        else:
            self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert len(self.acknowledged) - before <= 1
        self.page.wait_for_timeout(self.dice.choice((0, 100, 550)))
        if self.player.sheet.count():
            self.page.keyboard.press("Escape")

    def play_on(self, twice=False):
        has_step = self.page.locator(".due:visible").count()
        self._tap_one(
            ".due [data-option]" if has_step else ".dock .primary, .actions button", twice=twice
        )

    def play_on_twice(self):
        self.play_on(twice=True)

    def wound(self):
        if not self.page.locator(".stepper:visible").count():
            self.page.locator(".tab").last.click()
        self._tap_one(".stepper button")

    def undo(self):
        self._tap_one("header [aria-label=Undo]")

    def redo(self):
        self._tap_one("header [aria-label=Redo]")

    def reload(self):
        if not self.is_offline:
            self.page.reload()
            self.page.locator("main.battle").wait_for()

    def back(self):
        """Once to close the menu; and where there is a screen before the battle, to it and back."""
        self.player.tap("menu.title")
        self.player.sheet.wait_for()
        self.page.go_back()
        expect(self.player.sheet).to_have_count(0)
        if not self.is_offline:
            self.page.go_back()
            self.page.locator("main.home").wait_for()
            self.page.go_forward()
            self.page.locator("main.battle").wait_for()

    def cut_or_mend(self):
        self.is_offline = not self.is_offline
        if self.is_offline:
            go_offline(self.player)
        else:
            self.player.context.set_offline(False)

    def lose_a_reply(self):
        if not self.is_offline:
            self.page.route("**/v1/sessions/*/**", _drop_a_write, times=1)


def _drop_a_write(route):
    if "idempotency-key" in route.request.headers:
        drop_reply(route)
    else:
        route.continue_()


WEIGHTS = {"play_on": 9, "play_on_twice": 3, "wound": 4, "undo": 2, "redo": 1}
WEIGHTS |= {"reload": 1, "back": 1, "cut_or_mend": 1.5, "lose_a_reply": 1}


@pytest.mark.parametrize("seed", range(WALKS))
def test_both_screens_end_as_the_stored_game_with_no_tap_lost_or_doubled(visit, seed):
    dice, first, second = random.Random(seed), visit("laptop"), visit()
    first.join(clash(mapped=seed % 2 == 1) | {"state": STATE, "to_play": "ai", "ask": ["rolls"]})
    second.page.goto(first.page.url)
    devices = [Device(first, dice), Device(second, dice)]
    for _ in range(MOVES):
        (move,) = dice.choices(list(WEIGHTS), list(WEIGHTS.values()))
        getattr(dice.choice(devices), move)()

    for device in devices:
        device.player.context.set_offline(False)
        device.player.settle()
    stored, revisions = first.stored(), []
    for device, size in zip(devices, ("laptop", "phone"), strict=True):
        is_up_to_date(device.player)
        unwritten = set(device.acknowledged) - set(device.written)
        assert unwritten == set(device.named)
        shown = device.page.locator(".notice", has_text="Not recorded").count()
        assert shown == len(unwritten) - device.page.evaluate(
            "Number(sessionStorage.dismissed ?? 0)"
        )
        revisions += [revision for made in device.written.values() for revision in made]
        assert all(len(made) == 1 for made in device.written.values())
        _shows_what_a_new_device_does(device.player, second_device(visit, first, size=size))
    assert sorted(revisions) == sorted(f'"{n}"' for n in range(2, stored["revision"] + 1))
    assert len(revisions) > MOVES // 6
    print(f"{len(revisions)} taps recorded of {sum(len(d.acknowledged) for d in devices)}")


def _shows_what_a_new_device_does(player, fresh):
    for tab in ("orders", "combat", "armies"):
        player.show(tab)
        fresh.show(tab)
        expect(player.page.locator(BOTH_SCREENS)).to_have_text(
            fresh.page.locator(BOTH_SCREENS).all_text_contents()
        )
