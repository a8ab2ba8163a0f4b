import io
import json
import sys

import pytest

from onus_solo.cli import main
from tests.api.bodies import EXAMPLES, clash

CLASH = str(EXAMPLES / "clash.json")


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, stdin=b"", terminal=False):
        content = stdin if isinstance(stdin, bytes) else json.dumps(stdin).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
        monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
        try:
            code = main(arguments)
        except SystemExit as ended:
            code = ended.code
        return code, *capsys.readouterr()

    return run


def test_piped_it_gives_the_servers_json(run, client):
    served = client.post("/v1/turn", json=clash()).text + "\n"
    assert run("turn", CLASH) == run("turn", "-", stdin=clash()) == (0, served, "")


def test_on_a_terminal_it_gives_the_servers_numbered_steps(run, client):
    served = client.post("/v1/turn", json=clash(), headers={"Accept": "text/plain"}).text
    assert run("turn", CLASH, terminal=True) == (0, served, "")
    assert run("turn", CLASH, "--format", "text")[1] == served
    assert json.loads(run("turn", CLASH, "--format", "json", terminal=True)[1])["turn"]


def test_flags_choose_a_picture_a_language_and_extras(run):
    assert "</svg>" in run("turn", CLASH, "--format", "svg")[1]
    assert run("turn", CLASH, "--lang", "es") == run("turn", "-", stdin=clash(lang="es"))
    first = json.loads(run("turn", CLASH, "--include", "board")[1])
    second = json.loads(
        run("turn", "-", stdin={name: first[name] for name in ("board", "state")})[1]
    )
    assert second["turn"] == first["turn"] + 1


def test_a_flag_rolls_the_turns_fights(run):
    resolved = run("turn", CLASH, "--resolve")
    assert resolved == run("turn", "-", stdin=clash(resolve=True))
    assert json.loads(resolved[1])["fights"]


def test_a_flag_sets_the_level(run):
    hard = run("turn", CLASH, "--level", "hard")
    assert hard == run("turn", "-", stdin=clash(rules=clash().get("rules", {}) | {"level": "hard"}))
    assert json.loads(hard[1])["stance"]["rule"] == "level.stance"


def test_a_repair_is_reported_beside_the_steps(run):
    content = json.dumps(clash()).encode("utf-16")
    code, _, errors = run("turn", "-", stdin=content, terminal=True)
    assert code == 0
    assert "UTF-16" in errors
    assert run("turn", "-", "--strict", stdin=content)[0] == 1


def test_a_name_cannot_command_the_terminal(run):
    body = clash()
    for unit in body["board"]["units"]:
        unit["name"] = "Velites\x1b[2J\x9b"
    _, steps, _ = run("turn", "-", stdin=body, terminal=True)
    body["board"]["units"][0]["life"] = 0
    _, _, errors = run("turn", "-", stdin=body)
    for text in (steps, errors):
        assert "Velites" in text
        assert not {"\x1b", "\x9b"} & set(text)


@pytest.mark.parametrize(
    ("arguments", "stdin", "code", "message"),
    [
        (["turn", "-"], b"{", 1, "JSON"),
        (["turn", "-"], b" " * 600_000, 1, "512 KiB"),
        (["turn", "-"], clash(event="now"), 1, "#/event: "),
        (["turn", "no-such.json"], b"", 2, "can't read no-such.json"),
        (["turn", str(EXAMPLES)], b"", 2, "can't read"),
        (["turn"], b"", 2, "FILE"),
        ([], b"", 2, "COMMAND"),
        (["turn", "-"], clash(table={"ask": ["rolls"]}), 3, "#/table/rolls/stance"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_exit_codes(run, arguments, stdin, code, message):
    ended, output, errors = run(*arguments, stdin=stdin)
    assert (ended, output) == (code, "")
    assert message in errors


@pytest.mark.parametrize("command", ["serve", "turn"])
def test_help_gives_the_exit_codes(run, command):
    assert command in run("--help")[1]
    code, output, _ = run(command, "--help")
    assert code == 0
    assert "exit codes:" in output
