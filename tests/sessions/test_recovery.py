"""`onus-solo recover`, on a file of real games."""

import os
import shutil
from contextlib import suppress

import pytest

from onus_solo.cli import main, serve
from onus_solo.sessions.sqlite_files import FILE_NAME
from tests.api.rigged import until
from tests.sessions.support import CLASH, Game, Sqlite, ok, refusal
from tests.support.server import running_server

GAMES = 12


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A folder of games, and the export of each."""
    folder = tmp_path_factory.mktemp("played")
    with running_server(ONUS_DATA_DIR=folder) as server, server.client() as client:
        exports = {}
        for n in range(GAMES):
            game = Game.start(client, seed=f"seed-of-{n}-")
            for key in "abc":
                ok(game.post("/turn", Idempotency_Key=key))
            exports[game.id] = game.export()
        server.process.terminate()
        server.process.wait(60)
    return folder, exports


@pytest.fixture
def backend(played, tmp_path):
    return Sqlite(shutil.copytree(played[0], tmp_path / "games"))


def rows(backend):
    with backend.connect() as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        tables = ("games", "steps", "receipts")
        return {row for table in tables for row in db.execute(f"SELECT * FROM {table}")}


def recovered(backend, capsys):
    """How many games are whole, without their history, and lost."""
    assert main(["recover", str(backend.folder)]) == 0
    return [int(line.split(": ")[1]) for line in capsys.readouterr().out.splitlines()[:3]]


def test_a_file_cut_in_half_is_named_and_its_first_games_are_saved(played, backend, capsys):
    file, (first, second, *_) = backend.folder / FILE_NAME, played[1]
    backend.rewrite(second, "step", lambda old: old[:-9] + bytes(9))
    os.truncate(file, file.stat().st_size // 2)
    cut = file.read_bytes()
    with running_server(**backend.settings) as server, server.client() as client:
        until(lambda: "onus-solo recover" in server.log())
        assert ok(client.get("/health/ready"))["cause"] == "damaged"
        made = client.post("/v1/sessions", json={"board": CLASH})
        assert refusal(made) == (503, "store-unavailable")
    whole, without_history, lost = recovered(backend, capsys)
    assert whole >= GAMES // 4
    assert without_history >= 1
    assert whole + without_history + lost == GAMES
    assert [old.read_bytes() for old in backend.folder.glob("games-before-*.sqlite3")] == [cut]
    assert file.stat().st_mode & 0o077 == 0 or os.name == "nt"
    with running_server(**backend.settings) as server, server.client() as client:
        assert ok(client.get("/health/ready")) == {"status": "ok", "store": "ok"}
        game = Game(client, first)
        assert game.export() == played[1][first]
        assert game.post("/turn", Idempotency_Key="c").headers["Idempotent-Replayed"] == "true"
        shortened = Game(client, second)
        assert shortened.export() == played[1][second] | {"done": []}
        for same in (Game.restore(client, shortened.export()), shortened):
            assert ok(same.post("/turn"))["revision"] == 5

        assert main(["recover", str(backend.folder)]) == 1
        assert "Stop the service" in capsys.readouterr().err
        assert ok(game.post("/turn"))["revision"] == 5


def test_a_zeroed_page_loses_one_game(played, backend, capsys):
    before, victim = rows(backend), list(played[1])[5]
    backend.zero_the_page_with(b"seed-of-5-")
    assert recovered(backend, capsys) == [GAMES - 1, 0, 1]
    assert rows(backend) == {row for row in before if row[0] != victim}


def test_games_long_after_a_zeroed_page_are_found(played, backend, capsys):
    with backend.connect() as db:
        db.execute("PRAGMA secure_delete = ON")
        db.execute("UPDATE games SET rowid = rowid * 1000000")
    victim = list(played[1])[5]
    backend.zero_the_page_with(b"seed-of-5-")
    whole, _, lost = recovered(backend, capsys)
    assert (whole + lost, victim in backend.ids()) == (GAMES, False)
    assert lost <= 2


def test_a_zeroed_index_loses_nothing(backend, capsys):
    before = rows(backend)
    with backend.connect() as db:
        roots = db.execute("SELECT rootpage FROM sqlite_master WHERE type = 'index'").fetchall()
    with (backend.folder / FILE_NAME).open("r+b") as file:
        for (page,) in roots:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
    assert recovered(backend, capsys) == [GAMES, 0, 0]
    assert rows(backend) == before


def test_a_deleted_game_does_not_come_back(played, backend, capsys):
    deleted, *others = played[1]
    with backend.connect() as db:
        db.execute("INSERT INTO discarded VALUES (?)", [deleted])
    assert recovered(backend, capsys) == [GAMES - 1, 0, 0]
    assert backend.ids() == set(others)


@pytest.mark.parametrize("page", [1, 3], ids=["the first page", "the root of the games"])
def test_a_file_past_reading_is_left_as_it_is(backend, capsys, page):
    backend.zero_page(page)
    before = {file: file.read_bytes() for file in backend.folder.iterdir()}
    assert main(["recover", str(backend.folder), "--lang", "es"]) == 1
    assert "copia de seguridad" in capsys.readouterr().err
    assert {file: file.read_bytes() for file in backend.folder.iterdir()} == before


def test_the_folder_is_the_setting_s_unless_named(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ONUS_DATA_DIR", str(tmp_path))
    assert main(["recover"]) == 1
    assert f"there is no {tmp_path / FILE_NAME}" in capsys.readouterr().err


def test_it_reads_the_file_of_settings_that_the_server_does(backend, tmp_path, monkeypatch, capsys):
    usual, named = tmp_path / "usual.txt", tmp_path / "named.txt"
    usual.write_text("ONUS_DATA_DIR = games")
    named.write_text("ONUS_DATA_DIR = elsewhere")
    monkeypatch.delenv("ONUS_DATA_DIR", raising=False)
    monkeypatch.setattr(serve, "DEFAULT_FILE", usual)
    assert main(["recover"]) == 0
    assert str(backend.folder) in capsys.readouterr().out
    assert main(["recover", "--settings", str(named)]) == 1
    assert str(tmp_path / "elsewhere") in capsys.readouterr().err


def test_the_fresh_file_has_the_old_one_s_owner_and_mode(backend, capsys):
    file = backend.folder / FILE_NAME
    file.chmod(0o660)
    with suppress(PermissionError, AttributeError):  # only root can give a file away
        shutil.chown(file, 10001, 10001)
    old = file.stat()
    assert recovered(backend, capsys) == [GAMES, 0, 0]
    new = file.stat()
    assert (new.st_mode, new.st_uid, new.st_gid) == (old.st_mode, old.st_uid, old.st_gid)
