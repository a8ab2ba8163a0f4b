"""Every screen under axe, and a battle by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import far_apart
from tests.browser.tour import clash, tour
from tests.support.server import ROOT

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
FAULTS = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.map(({ id, impact, nodes }) => `${impact} ${id}: ${nodes[0].html}`);
}"""
SPILLING = """() => [...document.querySelectorAll("html, main, dialog, .pane, button")]
  .filter((one) => one.scrollWidth > one.clientWidth + 1 && !one.querySelector(".count"))
  .map((one) => `wider than its box: ${one.outerHTML.slice(0, 200)}`)"""


@pytest.mark.parametrize(
    ("size", "locale", "scheme"), [("phone", "es", "light"), ("laptop", "en", "dark")]
)
def test_no_screen_has_a_fault_that_axe_finds_or_spills_sideways(visit, size, locale, scheme):
    assert AXE.exists(), "axe-core is missing: run `make lint` once"
    player = visit(size, locale=locale, color_scheme=scheme)
    player.page.evaluate(AXE.read_text(encoding="utf-8"))
    faults = {}

    def look(name):
        faults[name] = player.page.evaluate(FAULTS) + player.page.evaluate(SPILLING)

    tour(player, look)
    assert {"home", "step-hand", "step-target", "step-event", "not-allowed", "end"} < set(faults)
    assert {name: found for name, found in faults.items() if found} == {}


def reach(player, target):
    """Presses Tab until the target has the focus, and says how often."""
    target.wait_for()
    focused = target.and_(player.page.locator(":focus"))
    for presses in range(150):
        if focused.count():
            return presses
        player.page.keyboard.press("Tab")
    return pytest.fail(f"Tab never reaches {target}")


@pytest.fixture
def typist(visit):
    """A player whose every tap is Tab, Tab, …, Enter."""
    player = visit("laptop")

    def press(target, within=None, **values):
        target = player.control(target, within, **values) if isinstance(target, str) else target
        reach(player, target)
        expect(target).to_be_enabled()
        if not player.page.evaluate("window.wasTab"):
            player.page.wait_for_timeout(520)  # else it would be the second half of a double press
        player.page.keyboard.press("Enter")

    player.page.evaluate("void (onkeydown = ({ key }) => { window.wasTab = key === 'Tab' })")
    player.tap = press
    return player


def test_a_battle_on_a_map_by_keyboard(typist):
    typist.muster(mapped=True)
    typist.set_up(mapped=True)
    before = typist.unit("p1")["at"]
    reach(typist, typist.card("p1"))
    for key in ("n", "p", "ArrowUp", "Shift+ArrowUp", "e", "Enter"):
        typist.page.keyboard.press(key)
    typist.tap("status.broken", typist.sheet)
    typist.page.keyboard.press("Escape")
    expect(typist.card("p1")).to_be_focused()
    typist.settle()
    assert typist.unit("p1")["at"] == pytest.approx(
        before | {"y": before["y"] + 6.25, "facing": 15}
    )
    assert typist.unit("p1")["status"] == "broken"

    view = typist.page.locator("svg#table").get_attribute("viewBox")
    typist.page.keyboard.press("d")
    expect(typist.page.locator("svg#table")).not_to_have_attribute("viewBox", view)
    assert reach(typist, typist.control("battle.play")) <= 10

    typist.join(clash())
    typist.play_turn()
    typist.tap("step.next")
    expect(typist.page.locator(".step.current")).to_have_count(1)


def test_a_battle_at_a_real_table_by_keyboard(typist):
    typist.muster(mapped=False, own=True)
    typist.set_up(mapped=False)
    typist.tap("battle.play")
    typist.reply(typist.answer_all(until="armies_near"), [":no"])
    expect(typist.page.locator(".due h3")).to_be_focused()
    typist.answer_all(far_apart)
    typist.wound("Hastati")
    typist.settle()
    assert (typist.unit("p2")["wounds"], typist.stored()["turn"]) == (1, 2)
