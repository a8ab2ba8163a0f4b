"""Keeps what this release stores, for every later one to open. No folder is ever made twice."""

import base64
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.browser.planning import MACEDON, import_for, type_unit
from tests.browser.player import PHONE, chromium
from tests.browser.scenarios import save
from tests.browser.site import SitePlayer
from tests.sessions.support import BACKENDS, Game, ok
from tests.sessions.test_guide import MELEE, Guided, in_melee
from tests.support.programs import program
from tests.support.server import running_server
from tests.support.site import StaticHost, built_in

STORED = Path(__file__).parent / "stored"
SCENARIO = "trebia"


def on_a_map(client):
    """Terrain, a level that looks ahead, rolled fights, and a step that waits for a redo."""
    opened = ok(client.get(f"/v1/scenarios/{SCENARIO}"))
    rules = opened["rules"] | {"level": "master"}
    game = Game.start(client, opened["board"], rules=rules, name="Trebia", meta={"table": 2})
    for _ in range(3):
        ok(game.post("/turn", {"include": ["why"]}))
    wounded = game.view()["board"]["units"][0]["id"]
    ok(game.post(f"/units/{wounded}/wounds", {"add": 1}))
    ok(game.send("PATCH", "/rules", {"group_distance": 1.5}))
    ok(game.post("/undo"))
    return game


def guided(client):
    """A whole turn with its fight, and the next one half played."""
    game = Guided(client, in_melee()).turn()
    game.combat(MELEE, "roll").raise_for_status()
    for side in ("player", "ai"):
        game.do("", {"to_play": side}, "PATCH")
    game.do("/guide")
    return Game(client, game.path.rpartition("/")[2])


def write(file, value):
    file.write_text(json.dumps(value, ensure_ascii=False) + "\n", encoding="utf-8")


def keep_games(folder):
    for name, kind in BACKENDS.items():
        with (
            tempfile.TemporaryDirectory() as scratch,
            kind(scratch) as backend,
            running_server(**backend.settings) as server,
            server.client() as client,
        ):
            games = on_a_map(client), guided(client)
            if name == "sqlite":
                with backend.connect() as db:
                    dump = "\n".join(db.iterdump())
            else:
                keys = [f"onus:game:{game.id}" for game in games]
                dump = {key: _as_text(backend.client.hgetall(key)) for key in keys}
            exports = {game.id: game.export() for game in games}
            write(folder / f"{name}.json", {"dump": dump, "exports": exports})
            write(folder / "scenario.json", ok(client.get(f"/v1/scenarios/{SCENARIO}/file")))


def _as_text(fields):
    return {name.decode(): base64.b64encode(value).decode() for name, value in fields.items()}


def keep_a_browser(folder):
    """An army, a plan, a battle and a scenario. A server's page keeps all but the battle."""
    with (
        tempfile.TemporaryDirectory() as root,
        StaticHost(built_in(Path(root))) as host,
        chromium(program("chromium")) as browser,
    ):
        player = SitePlayer(browser.new_context(**PHONE, locale="en-GB"), host.url)
        player.muster(mapped=True)
        import_for(player, "player", "Macedon.csv", MACEDON)
        type_unit(player, "Peltasts")
        player.set_up(mapped=True)
        player.play_turn()
        export = player.stored("/export")
        player.tap("menu.title")
        player.tap("scenario.save")
        player.fill("profile.name", "Asculum")
        save(player)
        player.control("scenario.show").wait_for()
        [stored] = player.context.storage_state(indexed_db=True)["origins"]
        write(folder / "browser.json", {"stored": stored | {"origin": ""}, "export": export})


if __name__ == "__main__":
    release = STORED / version("onus-solo")
    release.mkdir(parents=True)
    keep_games(release)
    keep_a_browser(release)
