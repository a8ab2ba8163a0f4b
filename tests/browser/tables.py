"""Small battles that bring up one thing each, and ways to disturb them."""

from playwright.sync_api import expect

from tests.browser.player import eager

FOOT = {"kind": "infantry", "melee": {"hit": 3, "wound": 3}, "defense": 6, "armor": 5}
FOOT |= {"life": 6, "move": 3, "points": 100}
BOW = {"ranged": {"hit": 3, "wound": 3, "short": 3, "long": 6}}
JAVELINS = {"ranged": {"hit": 3, "wound": 3, "short": 1, "long": 2, "javelin": True}}
HAND = [{"order": "full_mobilization"}, {"order": "skirmish"}, {"order": "skirmish"}]


def unit(name, unit_id, **more):
    side = "ai" if unit_id.startswith("a") else "player"
    return FOOT | {"id": unit_id, "name": name, "side": side} | more


def fighting(*enemies):
    return {"engaged_with": [{"unit": enemy} for enemy in enemies]}


def battle(*units, **more):
    """With no map. The player rolls the stance, and the AI can order every unit."""
    state = {"seed": "zama", "turn": 2, "hand": HAND}
    return {"board": {"units": units}, "state": state, "to_play": "ai", "ask": ["rolls"]} | more


def duel(**more):
    return battle(unit("Spearmen", "a1"), unit("Hastati", "p1"), unit("Triarii", "p2"), **more)


def table(**replies):
    """Replies by the step's name. Any other step is answered eagerly."""
    return lambda step: replies[step["name"]] if step["name"] in replies else eager(step)


def rows(player):
    return player.page.locator("li.combat")


def notices(player):
    return player.page.locator(".notice")


def is_up_to_date(player):
    revision = str(player.stored()["revision"])
    expect(player.page.locator("main.battle")).to_have_attribute("data-revision", revision)


def second_device(visit, player, **options):
    other = visit(url=player.page.url, **options)
    other.settle()
    return other


def go_offline(player):
    player.expected_failures.add("net::ERR_INTERNET_DISCONNECTED")
    player.context.set_offline(True)


def drop_reply(route):
    """The server does the work, and the page never hears of it."""
    route.fetch()
    route.abort("connectionreset")


def double_tap(player, target):
    """The second lands a moment later, on whatever is there by then. It may be given a box."""
    if not isinstance(box := target, dict):
        player.pause_before(target)
        box = target.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    screen = player.context.new_cdp_session(player.page)
    start = player.page.evaluate("Date.now() / 1000")
    # Stamped, so that a busy machine can't turn it into two taps.
    for later in (0, 0.25):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            screen.send("Input.dispatchMouseEvent", event | {"timestamp": start + later})
        player.page.wait_for_timeout(250)
