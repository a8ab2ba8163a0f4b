"""The real command, printing to a real terminal."""

import contextlib
import json
import os
import subprocess
from xml.etree import ElementTree

import pytest

from tests.api.bodies import clash
from tests.support.server import COMMAND, clean_environment

pty = pytest.importorskip("pty")

STEERING = "\x1b\x7f\x9b\u202e\u2028\U000e0041"
# In UTF-8, the second byte of Л is the one that starts a command to an 8-bit terminal.
READABLE = "Íberos Л 🐘"
ENCODINGS = pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])


def on_a_terminal(encoding, *arguments):
    ours, theirs = pty.openpty()
    environment = clean_environment(PYTHONIOENCODING=encoding)
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 65536):
                shown += chunk
    os.close(ours)
    text = shown.decode(encoding)
    assert not set(STEERING) & set(text)
    return text


@pytest.fixture
def battle(tmp_path):
    def written(**parts):
        body = clash(**parts)
        for unit in body["board"]["units"]:
            unit["name"] = READABLE + STEERING
        (tmp_path / "battle.json").write_text(json.dumps(body))
        return str(tmp_path / "battle.json")

    return written


@ENCODINGS
def test_json_is_escaped_on_a_terminal_and_untouched_in_a_pipe(battle, encoding):
    arguments = ("turn", battle(), "--format", "json", "--include", "board")
    environment = clean_environment(PYTHONIOENCODING=encoding)
    piped = subprocess.check_output([*COMMAND, *arguments], env=environment)
    assert (READABLE + "\\u001b" + STEERING[1:]).encode() in piped
    shown = on_a_terminal(encoding, *arguments)
    assert json.loads(shown) == json.loads(piped)
    assert "Íberos" in shown


def test_text_is_in_the_terminals_own_encoding(battle):
    shown = on_a_terminal("cp1252", "turn", battle(lang="es"))
    assert r"Íberos \u041b \U0001f418" in shown


def test_a_picture_on_such_a_terminal_is_the_same_picture(battle):
    picture = ElementTree.fromstring(on_a_terminal("cp1252", "turn", battle(), "--format", "svg"))
    assert READABLE in "".join(picture.itertext())


def test_the_seed_to_keep_is_shown_as_it_must_be_typed(battle):
    seed = READABLE + STEERING
    shown = on_a_terminal("cp1252", "turn", battle(state={"seed": seed}, table={"ask": ["rolls"]}))
    assert json.loads(shown[shown.index('"') : shown.rindex('"') + 1]) == seed


def test_a_saved_battle_cannot_command_the_terminal(tmp_path):
    saved = tmp_path / f"{READABLE}{STEERING}.json"
    saved.write_text("{}")
    assert "Íberos" in on_a_terminal("cp1252", "simulate", "--replay", str(saved))
