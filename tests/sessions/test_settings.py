"""A service with no store, and one whose store can't be had."""

import subprocess

from tests.sessions.support import CLASH, ok, refusal
from tests.support.server import COMMAND, clean_environment, free_port, running_server


def test_with_sessions_off_no_store_is_touched(tmp_path):
    settings = {"ONUS_SESSIONS": "off", "ONUS_DATA_DIR": tmp_path / "games"}
    with running_server(**settings) as server, server.client() as client:
        assert ok(client.post("/v1/turn", json={"board": CLASH}))["orders"]
        assert refusal(client.post("/v1/sessions", json={"board": CLASH})) == (404, "sessions-off")
        assert refusal(client.get("/v1/sessions/any/export")) == (404, "sessions-off")
    assert not list(tmp_path.iterdir())


def test_a_folder_that_cannot_be_made_stops_the_start_with_one_line(tmp_path):
    (tmp_path / "file").touch()
    env = clean_environment(ONUS_DATA_DIR=tmp_path / "file/games", ONUS_PORT=free_port())
    done = subprocess.run([*COMMAND, "serve"], env=env, capture_output=True, text=True, timeout=60)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert "ONUS_DATA_DIR" in line
