"""A walk through every screen. As a script, it saves a picture of each: `tour.py FOLDER`."""

import itertools
import json
import sys
from pathlib import Path

from tests.browser.planning import tour_planning
from tests.browser.player import SIZES, Player, chromium, eager
from tests.browser.scenarios import tour_scenarios
from tests.support.programs import program
from tests.support.server import ROOT, running_server

STATE = {"seed": "trebia", "turn": 4}


def clash(*, mapped=True):
    request = json.loads((ROOT / "openapi/examples/clash.json").read_text(encoding="utf-8"))
    if not mapped:
        for unit in request["board"]["units"]:
            del unit["at"]
    return {"board": {"depth": 18, **request["board"]}, "state": request["state"]}


def tour(player, look):
    """Calls `look(name)` at each screen."""
    for part in (tour_planning, tour_scenarios, _with_a_map, _without_a_map):
        part(player, look)


def _peek(player, look, name, opener):
    player.tap(opener)
    player.sheet.wait_for()
    look(name)
    player.tap("common.close")


def _with_a_map(player, look):
    player.join(clash())
    player.play_turn()
    look("turn")
    player.tap("step.next")
    player.tap("step.next")
    look("step")
    if player.by_touch:
        player.tap("map.tall")
        look("tall")
        player.tap("map.tall")
    _peek(player, look, "why", player.control("why.button", player.page.locator(".step.current")))
    player.tap(player.page.locator(".step.current .plain"))
    player.tap("battle.toCombat")
    look("map-combat")
    player.tap("battle.endTurn")
    player.settle()
    player.tap(player.card("p1"))
    player.page.locator("polygon.reach").first.wait_for()
    look("picked-up")
    start = player.unit("p1")["at"]
    player.drag(player.card("p1"), player.pixel(start["x"] + 6, start["y"] - 1))
    player.control("move.overrule").wait_for()
    look("not-allowed")
    player.tap("move.leave")
    player.tap("menu.title")
    look("menu")
    _peek(player, look, "share", "share.title")
    _peek(player, look, "rename", "menu.rename")
    player.tap("common.close")


def _without_a_map(player, look):
    request = clash(mapped=False) | {"rules": {"victory": ["general"]}, "state": STATE}
    triarii = next(unit for unit in request["board"]["units"] if unit["name"] == "Triarii")
    triarii["traits"] = ["phalanx", "shield_wall", {"name": "Veterans", "morale": 1}]
    player.join(request | {"to_play": "ai", "ask": ["rolls", "cards"]})
    look("ai-to-play")
    seen, hand = set(), ["stampede", "full_mobilization", "officers_call"]

    def table(step):
        if step["name"] not in seen:
            seen.add(step["name"])
            look(f"step-{step['name']}")
        if step["name"] == "can_attack":
            return [option["id"] for option in step["options"]][1:]
        return [hand.pop()] if step["name"] == "hand" else eager(step)

    player.play_turn(table)
    look("combat")
    _peek(player, look, "footing", player.control("footing.title").first)
    player.tap(player.control("combat.roll").first)
    player.answer_all(table)
    look("rolled")
    player.show("orders")
    look("orders-given")
    player.end_turn()
    player.show("orders")
    look("your-turn")
    _peek(player, look, "charge", player.control("attack.charge").first)
    player.show("armies")
    look("armies")
    _peek(player, look, "add-a-unit", "armies.add.ai")
    player.tap(player.page.locator(".armies .player .plain", has_text="Triarii"))
    look("unit")
    player.tap("status.gone")
    player.tap("common.close")
    player.settle()
    look("end")


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with running_server() as server, chromium(program("chromium")) as browser:
        for size, lang in itertools.product(SIZES, ("en", "es")):
            player = Player(browser.new_context(**SIZES[size], locale=lang), server.url)
            stem = folder / f"{size}-{lang}"
            tour(player, lambda name, p=player, s=stem: p.page.screenshot(path=f"{s}-{name}.png"))
            player.context.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
