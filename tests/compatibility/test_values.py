"""Each setting and flag of a release still has the value that it had, and so does its default."""

import io
import json
import os
import shlex
import sys
import tomllib
from pathlib import Path
from string import Template

import msgspec
import pytest
from platformdirs import user_data_path

from onus_solo import cli, engine
from onus_solo.api import settings as settings_module
from onus_solo.api.settings import VARIABLES
from onus_solo.arena.pairings import OPPONENTS
from onus_solo.arena.record import BattleRecord
from tests.api.bodies import clash
from tests.compatibility.record import releases

HERE = Path(__file__).parent
VALUES = tomllib.loads((HERE / "values.toml").read_text("utf-8"))
SETTINGS = [(name, text) for name, texts in VALUES["settings"].items() for text in texts]
LINES = [(command, line) for command, lines in VALUES["commands"].items() for line in lines]
EXTRAS = ("misjudges", "terrain", "scenario")
CORES = 16


class Seen(Exception):
    """Ends a command once it has shown what it was about to do."""


@pytest.fixture(autouse=True)
def _apart(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("ONUS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ONUS_SETTINGS", os.devnull)
    monkeypatch.chdir(tmp_path)


def plain(value):
    """As values.toml would have it."""
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    if isinstance(value, Path):
        return value.absolute()
    return value if isinstance(value, int | str) else "none" if value is None else str(value)


def is_as_recorded(seen, recorded):
    if isinstance(seen, Path):
        folders = {"home": Path.home(), "here": Path.cwd(), "data": user_data_path()}
        return seen == Path(Template(recorded).substitute(folders)).absolute()
    return (type(seen), seen) == (type(recorded), recorded)


def stopped(arguments):
    with pytest.raises(Seen) as seen:
        cli.main(arguments)
    return seen.value.args[0]


def served_with(arguments, monkeypatch):
    def serve(settings):
        raise Seen(settings)

    monkeypatch.setattr("onus_solo.api.server.running.serve", serve)
    return stopped(["serve", *arguments])


def serve(arguments, monkeypatch, _):
    """The settings that reach the server."""
    Path("port-9000.txt").write_text("ONUS_PORT=9000", "utf-8")
    settings = served_with(arguments, monkeypatch)
    return {name: getattr(settings, name) for name in VALUES["commands"]["serve"][""]}


def turn(arguments, monkeypatch, capsys):
    """What a real turn prints."""

    def request(seed, **more):
        return json.dumps(clash(state=clash()["state"] | {"seed": seed}, include=[], **more))

    def play_turn(asked, real=engine.play_turn):
        levels.append(asked.rules.level)
        answers.append(real(asked))
        return answers[-1]

    answers, levels = [], []
    monkeypatch.setattr(engine, "play_turn", play_turn)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(request("input").encode())))
    Path("battle.json").write_text(request("file"), "utf-8")
    Path("spanish.json").write_text(request("file", lang="es"), "utf-8")
    Path("untidy.json").write_text(request("file"), "utf-16")
    if code := cli.main(["turn", *arguments]):
        return {"exit": code}
    printed = capsys.readouterr().out
    kind = {"{": "json", "<": "svg"}.get(printed[0], "text")
    answer = json.loads(printed) if kind == "json" else {}
    return {
        "seed": answers[0].state.seed,
        "level": levels[0],
        "format": kind,
        "lang": "es" if "Juega" in printed else "en",
        "extras": [n for n in ("board", "fights", "picture", "summary", "trace") if answer.get(n)],
        "repaired": bool(answer.get("warnings")),
    }


def simulate(arguments, monkeypatch, _):
    """The battles that it hands to its processes, on a machine of 16 cores."""

    class Pool:
        def __init__(self, workers, **_):
            self.workers = workers

        def map(self, play, pairings):
            opponents = {each.seed.rpartition("-")[0] for each in pairings}
            raise Seen(
                {
                    "battles": len(pairings),
                    "opponents": "all" if opponents == set(OPPONENTS) else sorted(opponents),
                    "logic": sorted({each.logic for each in pairings}),
                    "levels": sorted({each.level for each in pairings}),
                    "extras": [name for name in EXTRAS if getattr(pairings[0], name)],
                    "workers": self.workers,
                    "save": play.keywords["save"],
                    "pictures": play.keywords["draw"],
                }
            )

        def shutdown(self, **_):
            pass

    def play_battle(pairing):
        raise Seen({"replays": pairing.seed})

    monkeypatch.setattr(os, "cpu_count", lambda: CORES)
    monkeypatch.setattr("onus_solo.cli.simulate.ProcessPoolExecutor", Pool)
    monkeypatch.setattr("onus_solo.arena.battle.play_battle", play_battle)
    Path("saved.json").write_bytes(msgspec.json.encode(BattleRecord(seed="kite-17", logic=True)))
    return stopped(["simulate", *arguments])


def setting_differs(variable, text, monkeypatch):
    monkeypatch.setenv(variable, text)
    seen = plain(getattr(served_with([], monkeypatch), VARIABLES[variable]))
    return None if is_as_recorded(seen, VALUES["settings"][variable][text]) else f"is {seen!r}"


def differences(command, line, monkeypatch, capsys):
    observe = {"serve": serve, "turn": turn, "simulate": simulate}[command]
    seen = observe(shlex.split(line), monkeypatch, capsys)
    lines = VALUES["commands"][command]
    defaults = next(iter(lines.values()))
    # A line with an outcome of another kind, such as a refusal, has no use for the defaults.
    recorded = defaults | lines[line] if lines[line].keys() <= defaults.keys() else lines[line]
    if seen.keys() != recorded.keys():
        return seen
    return {k: v for k, v in seen.items() if not is_as_recorded(plain(v), recorded[k])}


@pytest.mark.parametrize(("variable", "text"), SETTINGS)
def test_a_setting_keeps_its_value(variable, text, monkeypatch):
    assert setting_differs(variable, text, monkeypatch) is None


@pytest.mark.parametrize(("command", "line"), LINES)
def test_a_flag_keeps_its_value(command, line, monkeypatch, capsys):
    assert differences(command, line, monkeypatch, capsys) == {}


@pytest.mark.parametrize("release", releases().values(), ids=releases())
def test_every_setting_and_flag_of_a_release_has_a_value_here(release):
    for variable in set(release["surface"]["names"]["setting"]) - {"ONUS_SETTINGS"}:
        assert "" in VALUES["settings"][variable]
        assert len(VALUES["settings"][variable]) > 1
    for command, lines in VALUES["commands"].items():
        flags = release["surface"]["commands"][f"onus-solo {command}"]
        used = {word for line in lines for word in line.split()}
        assert {flag for flag in flags if flag.startswith("--")} - used == {"--help"}


def test_every_text_that_must_be_accepted_has_a_value_here():
    accepted = tomllib.loads((HERE / "requests.toml").read_text("utf-8"))["settings"]
    assert {(name, text) for name in accepted for text in accepted[name]} <= set(SETTINGS)


def test_a_planted_change_to_a_setting_is_found(monkeypatch):
    monkeypatch.setitem(settings_module.PERIODS, "minute", 1)
    assert setting_differs("ONUS_RATE_LIMIT", "600", monkeypatch) == "is [600, 1]"


@pytest.mark.parametrize(
    ("command", "line", "name", "planted", "found"),
    [
        ("serve", "--port 8080", "FLAGS", ("host", "workers"), {"port": 8000}),
        ("turn", "battle.json --format svg", "PARTS", {"svg": "summary"}, {"format": "text"}),
        ("simulate", "--logic off", "LOGIC", {"on": [True], "off": [True]}, {"logic": [True]}),
    ],
)
def test_a_planted_change_to_a_flag_is_found(
    command, line, name, planted, found, monkeypatch, capsys
):
    monkeypatch.setattr(f"onus_solo.cli.{command}.{name}", planted)
    assert differences(command, line, monkeypatch, capsys) == found
