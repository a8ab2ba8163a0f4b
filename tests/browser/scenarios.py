"""A small scenario, what a player does with one, and a walk through those screens."""

import json

from tests.browser.planning import go, sheet_closed
from tests.browser.tables import FOOT

TO_SCREEN = """(svg, [x, y]) => {
  const depth = svg.querySelector(".felt").height.baseVal.value;
  return new DOMPoint(100 * x, depth - 100 * y).matrixTransform(svg.getScreenCTM()).toJSON();
}"""


def outline(*corners):
    return [{"x": x, "y": y} for x, y in corners]


def _unit(unit_id, card, x, y, **more):
    return {"id": unit_id, "card": card, "at": {"x": x, "y": y, "facing": 180 * (y > 9)}} | more


def crossing(**more):
    """A river with a ford, an objective on each bank, and a latecomer in each army."""
    terrain = [
        ("river", "water", outline((-1, 8), (9, 8), (9, 10), (-1, 10)), {"name": "The Aufidus"}),
        ("ford", "water", outline((9, 8), (25, 8), (25, 10), (9, 10)), {"closed_to": []}),
        ("wood", "wood", outline((1, 12), (6, 12), (6, 17), (4, 14), (1, 17)), {}),
        ("hill", "hill", outline((17, 12), (23, 12), (22, 17), (18, 16)), {}),
        ("scrub", "rough", outline((1, 1), (5, 1), (4, 5), (1, 4)), {}),
        ("crag", "impassable", outline((20, 1), (23, 1), (22, 5)), {}),
    ]
    near = [
        _unit("r1", "Hastati", 12, 3, general=True),
        _unit("r2", "Triarii", 16, 3),
        _unit("r3", "Velites", 8, 1, arrives=2),
    ]
    far = [
        _unit("c1", "Libyans", 12, 16, general=True, standing_orders=[{"do": "hold"}]),
        _unit("c2", "Gauls", 15, 15, standing_orders=[{"do": "go", "to": "height"}]),
        _unit("c3", "Numidians", 9, 17, arrives=2),
    ]
    return {
        "name": "The crossing",
        "text": "Two vanguards meet at a ford.",
        "terrain": [{"id": i, "kind": k, "outline": o} | own for i, k, o, own in terrain],
        "objectives": [
            {"id": "camp", "name": "Camp", "at": {"x": 16, "y": 4}, "radius": 2, "points": 50},
            {"id": "height", "name": "Height", "at": {"x": 20, "y": 14}, "radius": 2, "points": 80},
        ],
        "cards": [FOOT | {"name": unit["card"]} for unit in near + far],
        "armies": [
            {"id": "rome", "name": "Rome", "units": near},
            {"id": "carthage", "name": "Carthage", "units": far},
        ],
        "rules": {"turn_limit": 3},
    } | more


def named(player, name, within=None):
    return (within or player.page).get_by_role("button", name=name, exact=True)


def open_file(player, scenario, encoding="utf-8"):
    go(player, "#scenarios")
    player.upload(
        "scenarios.open", "shared.json", json.dumps(scenario, ensure_ascii=False).encode(encoding)
    )
    player.page.locator("main.scenario").wait_for()


def start(player, *, mapped):
    player.tap("muster.withMap" if mapped else "muster.noMap")
    player.tap("dice.start")
    player.page.locator("main.battle").wait_for()


def spot(player, x, y):
    """Where a place on the table, in UD, is on the screen."""
    return player.page.locator("svg#table").evaluate(TO_SCREEN, [x, y])


def touch(player, *places):
    for place in places:
        at = spot(player, *place)
        (player.page.touchscreen.tap if player.by_touch else player.page.mouse.click)(
            at["x"], at["y"]
        )


def slide(player, source, to):
    player.stroke([spot(player, *source)], [spot(player, *to)])


def sketch(player, look, *corners):
    player.tap("table.addTerrain")
    player.tap(player.sheet.locator(f"button:has(.{look})"))
    sheet_closed(player)
    touch(player, *corners)


def save(player):
    player.tap("common.save")
    sheet_closed(player)


def tour_scenarios(player, look):
    """Calls `look(name)` at each screen and sheet."""
    open_file(player, crossing())
    look("scenario")
    player.tap("common.back")
    player.page.locator("main.library").wait_for()
    look("scenarios")
    player.tap(player.page.locator(".army").last)
    player.tap("unit.edit")
    _setting_out(player, look)
    player.tap("common.done")
    start(player, mapped=False)
    player.tap(player.page.locator(".measures button", has_text="Triarii"))
    look("diagram")
    player.tap("diagram.toBattle")
    player.settle()
    look("objectives")
    player.tap("scenario.about")
    player.page.locator(".story").wait_for()
    look("about")
    player.tap("common.back")
    player.settle()


def _setting_out(player, look):
    sketch(player, "rough", (8, 12), (14, 14), (14, 12), (8, 14))
    player.tap("table.finish")
    look("crossed")
    player.tap("common.cancel")
    player.tap("common.dismiss")
    slide(player, (12, 3), (5, 9))
    player.page.locator(".cautions .warning").wait_for()
    touch(player, (3, 13))
    look("reshaping")
    player.tap("table.properties")
    look("feature")
    player.tap("common.close")
    player.tap("schedule.title")
    look("schedule")
    player.tap(player.sheet.locator(".army", has_text="Gauls"))
    player.tap("standing.add")
    player.sheet.get_by_label(player.say("standing.deed")).last.select_option("attack")
    look("standing-orders")
    player.tap("common.save")
    player.tap("common.close")
    sheet_closed(player)
