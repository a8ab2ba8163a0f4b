import os
import re
import subprocess
from pathlib import Path

import pytest

from onus_solo.api.settings import VARIABLES, BadSetting, Settings, read_settings
from onus_solo.api.settings_file import MAX_FILE
from onus_solo.cli import main
from onus_solo.cli import serve as serve_command
from tests.support.programs import program
from tests.support.server import COMMAND, running_server

FOLDER = r"C:\new\Año 100% #1\users;$HOME"
KEY = "hunter2hunter2"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "settings.txt"


@pytest.fixture
def read(file):
    def read(content, environ=(), **flags):
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_settings(dict(environ), settings=str(file), **flags)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_windows_path_is_read_as_written_in_any_encoding(read, file, encoding, quote):
    text = (
        f"# Mis ajustes\r\n\r\nonus_port=8080\r\n   ONUS_DATA_DIR = {quote}{FOLDER}{quote}\r\n"
        f"; two keys\r\nONUS_API_KEYS = {KEY}==, second-key\r\nONUS_WORKERS ="
    )
    assert read(text.encode(encoding)) == Settings(
        settings=file,
        port=8080,
        data_dir=file.parent / FOLDER,
        api_keys=(f"{KEY}==", "second-key"),
    )


def test_a_comment_may_follow_a_value_and_each_item_may_have_quotes(read, file):
    text = f"""ONUS_DATA_DIR = "Games # 2"  # mine
        ONUS_PORT = 8080 # not the usual
        ONUS_WORKERS = # later
        ONUS_API_KEYS = "{KEY}", 'second#key'
    """
    assert read(text) == Settings(
        settings=file, port=8080, data_dir=file.parent / "Games # 2", api_keys=(KEY, "second#key")
    )


def test_what_powershell_writes_is_read(file):
    # `unicode` is what `>` writes in Windows PowerShell.
    script = f"'ONUS_PORT = 8080', 'ONUS_LAN = on' | Out-File -Encoding unicode '{file}'"
    subprocess.run([program("pwsh"), "-NoProfile", "-Command", script], check=True, timeout=120)
    settings = read_settings({"ONUS_SETTINGS": str(file)})
    assert (settings.port, settings.lan) == (8080, True)


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf", b"\xff\xfe", b"# nothing\n"])
def test_an_empty_file_sets_nothing(read, file, content):
    assert read(content) == Settings(settings=file)


def test_a_flag_outranks_a_variable_and_that_the_file(read):
    text = "ONUS_PORT=1\nONUS_WORKERS=1\nONUS_SESSION_DAYS=1"
    environ = {"ONUS_PORT": "2", "ONUS_WORKERS": "2", "ONUS_SESSION_DAYS": ""}
    settings = read(text, environ, port="3")
    assert (settings.port, settings.workers, settings.session_days) == (3, 2, 1)


def test_a_folder_is_counted_from_the_file_or_the_home(read, file):
    assert read("ONUS_DATA_DIR = games").data_dir == file.parent / "games"
    assert read("ONUS_DATA_DIR = ~/games").data_dir == Path.home() / "games"


def test_the_default_file_is_read_only_if_it_exists_and_no_other_is_named(file):
    assert read_settings({}, file) == Settings()
    file.write_text("ONUS_PORT=1", "utf-8")
    assert read_settings({}, file).port == 1
    assert read_settings({"ONUS_SETTINGS": os.devnull}, file).port == 8000
    assert read_settings({"ONUS_SETTINGS": "no-such"}, settings=str(file)).port == 1


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (KEY, "expected NAME = value"),
        (f"[{KEY}]", "expected NAME = value"),
        ("[DEFAULT]", "expected NAME = value"),
        (f"ONUS_API_KEYS: {KEY}", "expected NAME = value"),
        (f"= {KEY}", "expected NAME = value"),
        (f"{KEY}==", "no setting has that name"),
        (f"$env:ONUS_API_KEYS = {KEY}", "no setting has that name"),
        (f"ONUS_API_KEY = {KEY}", "Did you mean ONUS_API_KEYS?"),
        ("port = 80", "Did you mean ONUS_PORT?"),
        ("Onus_Workers = 3", "this name is set twice"),
        (f"ONUS_PORT = 80 ONUS_API_KEYS = {KEY}", "ONUS_PORT must be a whole number"),
        (f"ONUS_DATA_DIR = {KEY}\0", "ONUS_DATA_DIR must be a path"),
        ("ONUS_SETTINGS = other.txt", "ONUS_SETTINGS can't be set in a file"),
    ],
)
def test_a_wrong_line_is_named_by_its_number_and_never_quoted(read, file, line, said):
    with pytest.raises(BadSetting) as refusal:
        read(f"# Mine\nONUS_WORKERS = 2\n{line}\nONUS_LOG_LEVEL = info\n")
    assert str(refusal.value).startswith(f"{file}, line 3: ")
    assert said in str(refusal.value)
    assert KEY not in str(refusal.value).lower()


@pytest.mark.parametrize("variable", sorted(set(VARIABLES) - {"ONUS_DATA_DIR"}))
def test_no_setting_repeats_a_wrong_value_from_a_file(read, variable):
    with pytest.raises(BadSetting, match=f"line 1: {variable} ") as refusal:
        read(f"{variable} = x ONUS_API_KEYS={KEY}")
    assert KEY not in str(refusal.value)


def test_a_file_that_cannot_be_used_is_named(read, file):
    name = re.escape(str(file))
    with pytest.raises(BadSetting, match=f"can't read the settings in {name}: No such file"):
        read_settings({}, settings=str(file))
    with pytest.raises(BadSetting, match=f"{name} is not plain text"):
        read(b"PK\x03\x04 as Word saves it")
    assert read("#" * MAX_FILE).port == 8000
    with pytest.raises(BadSetting, match=f"{name} is over 64 KiB"):
        read("#" * (MAX_FILE + 1))


def test_the_command_reads_the_default_file_that_its_help_names(file, monkeypatch, capsys):
    with pytest.raises(SystemExit):
        main(["serve", "--help"])
    shown = capsys.readouterr().out
    assert f"\n  {serve_command.DEFAULT_FILE}\n" in shown
    assert set(re.findall(r"ONUS_\w+", shown)) <= set(VARIABLES)
    assert serve_command.DEFAULT_FILE.parent not in (Path(), Path.cwd())

    file.write_text("ONUS_PORT = many", "utf-8")
    monkeypatch.setattr(serve_command, "DEFAULT_FILE", file)
    monkeypatch.setattr("onus_solo.api.server.running.serve", lambda _: None)
    monkeypatch.delenv("ONUS_SETTINGS", raising=False)
    assert main(["serve"]) == 2
    assert capsys.readouterr().err.startswith(f"onus-solo: {file}, line 1: ONUS_PORT must be")


def test_a_server_obeys_the_named_file_and_none_that_merely_lies_in_its_folder(tmp_path):
    for name in ("settings.txt", ".env"):
        (tmp_path / name).write_text("ONUS_RATE_LIMIT = nonsense", "utf-8")
    (tmp_path / "mine.txt").write_text(f"ONUS_API_KEYS = {KEY}\r\n", "utf-16")
    command = (*COMMAND, "serve", "--settings", "mine.txt")
    with running_server(command=command, cwd=tmp_path) as server, server.client() as client:
        assert client.get("/v1/cards").status_code == 401
        assert client.get("/v1/cards", headers={"X-API-Key": KEY}).status_code == 200
        assert "mine.txt" in server.log()
        assert KEY not in server.log()
