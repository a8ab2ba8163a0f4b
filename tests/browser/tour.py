"""A walk through every screen. As a script, it saves a picture of each: `tour.py FOLDER`."""

import itertools
import json
import sys
from pathlib import Path

from tests.browser.player import SIZES, Player, chromium, first_answer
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
    for part in (_planning, _with_a_map, _without_a_map):
        part(player, look)


def _peek(player, look, name, opener):
    player.tap(opener)
    player.sheet.wait_for()
    look(name)
    player.tap("common.close")


def _planning(player, look):
    player.control("home.demo").wait_for()
    look("home")
    player.muster(mapped=True)
    look("muster")
    _peek(player, look, "settings", "settings.title")
    player.tap("muster.type")
    player.page.get_by_label(player.say("profile.shoots")).check()
    look("profile")
    player.tap("common.close")
    look("unsaved")
    player.tap("form.discard")
    player.tap("muster.deploy")
    player.tap(player.card("p2"))
    look("deploy")
    player.set_up(mapped=False)
    look("set-up")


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
    player.show("combat")
    player.tap(player.card("p5"))
    look("combat")
    _peek(player, look, "other-combat", "combat.other")
    player.tap("menu.title")
    look("menu")
    _peek(player, look, "share", "share.title")
    player.tap("common.close")


def _without_a_map(player, look):
    request = clash(mapped=False) | {"rules": {"victory": ["general"]}, "state": STATE}
    triarii = next(unit for unit in request["board"]["units"] if unit["name"] == "Triarii")
    triarii["traits"] = ["phalanx", "shield_wall", {"name": "Veterans", "morale": 1}]
    player.join(request)
    player.tap("menu.title")
    player.tap("own.rollsMine")
    player.tap("own.cardsMine")
    player.tap("common.close")
    seen, hand = set(), ["stampede", "full_mobilization", "officers_call"]
    orders = [
        card["id"] for card in player.context.request.get(f"{player.url}/v1/cards").json()["orders"]
    ]

    def table(player, shape, buttons):
        if shape not in seen:
            seen.add(shape)
            look(f"ask-{shape}")
        if shape == "order" and hand:
            return buttons.nth(orders.index(hand.pop()))
        return first_answer(player, shape, buttons)

    player.play_turn(table)
    look("briefing")
    player.tap(player.page.locator(".targets button").first)
    player.settle()
    look("checklist")
    player.show("combat")
    player.tap("combat.other")
    player.tap("combat.draw")
    player.answer_all(table)
    look("event")
    player.show("armies")
    look("armies")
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
