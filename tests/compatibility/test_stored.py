"""What `keep.py` kept of each release opens whole. `tests/sessions` has the games of 1.0.0."""

import json
from importlib.metadata import version

import pytest

from tests.compatibility.keep import STORED
from tests.compatibility.parts import is_part_of
from tests.sessions.support import BACKENDS, Game, ok
from tests.support.server import running_server

each_release = pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda f: f.name)


def read(file):
    return json.loads(file.read_bytes())


def check_whole(game, export):
    assert is_part_of(export, game.export())
    board, undone = game.view()["board"], 0
    while game.post("/undo").is_success:
        undone += 1
    for _ in range(undone):
        ok(game.post("/redo"))
    assert (undone > 3, game.view()["board"]) == (True, board)
    view = ok(game.send("GET", "?include=guide"))
    step = view["guide"].get("step")
    reply = {"reply": {"step": step["id"], "choose": [step["options"][0]["id"]]}} if step else {}
    assert ok(game.post("/guide", reply))["revision"] > view["revision"]


def test_this_version_is_kept():
    assert (STORED / version("onus-solo")).is_dir(), "run `python -m tests.compatibility.keep`"


@each_release
@pytest.mark.parametrize("store", BACKENDS)
def test_stored_games_open_and_play_on(folder, store, tmp_path):
    kept = read(folder / f"{store}.json")
    with BACKENDS[store](tmp_path) as old:
        old.restore(kept["dump"])
        with running_server(**old.settings) as server, server.client() as client:
            for game_id, export in kept["exports"].items():
                check_whole(Game(client, game_id), export)


@each_release
def test_exports_and_a_scenarios_file_open(folder, client):
    for export in read(folder / "sqlite.json")["exports"].values():
        check_whole(Game.restore(client, export), export)
    file = read(folder / "scenario.json")
    board = ok(client.post("/v1/scenarios", json=file))["board"]
    assert len(board["units"]) == sum(len(army["units"]) for army in file["armies"])
    assert len(board["terrain"]) == len(file["terrain"])


def test_a_lost_or_changed_value_is_noticed():
    old = {"units": [{"life": 6}]}
    assert is_part_of(old, {"units": [{"life": 6, "new": 1}], "new": 2})
    for now in ({"units": [{"life": 5}]}, {"units": [{}]}, {"units": []}, {}):
        assert not is_part_of(old, now)
