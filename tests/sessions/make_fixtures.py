"""
Made the fixtures of format 1: `python -m tests.sessions.make_fixtures FOLDER`.

Those are never made again, since every later release must open them as they are. A new format gets
a new folder.
"""

import base64
import json
import sys
import tempfile
from pathlib import Path

from tests.sessions.support import BACKENDS, CLASH, COMBAT, Game, ok
from tests.support.server import running_server


def play(client):
    """Every kind of step, a receipt, and a step that waits for a redo."""
    game = Game.start(client)
    ok(game.post("/turn", {"events": "later", "include": ["summary", "trace"]}))
    ok(game.patch("p2", {"wounds": 3, "name": "Astados de la legión"}, Idempotency_Key="kept"))
    ok(game.post("/event", {"combat": COMBAT}))
    ok(game.send("PUT", "/rules", {"victory": ["general"]}))
    ok(game.send("PUT", "/board", {"width": 30, **CLASH}, If_Match="*"))
    ok(game.post("/briefing"))
    ok(game.post("/turn"))
    ok(game.post("/undo"))
    return game


def main(folder):
    folder.mkdir()
    for name, kind in BACKENDS.items():
        with (
            tempfile.TemporaryDirectory() as scratch,
            kind(scratch) as backend,
            running_server(**backend.settings) as server,
            server.client() as client,
        ):
            game = play(client)
            (folder / "export.json").write_bytes(game.send("GET", "/export").content + b"\n")
            if name == "sqlite":
                with backend.connect() as db:
                    (folder / "sqlite.sql").write_text("\n".join(db.iterdump()) + "\n")
            else:
                fields = backend.client.hgetall(f"onus:game:{game.id}").items()
                fields = {name.decode(): base64.b64encode(value).decode() for name, value in fields}
                dump = json.dumps({f"onus:game:{game.id}": fields}, indent=1, sort_keys=True)
                (folder / "redis.json").write_text(dump + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
