"""Each recipe, run from the manual's own text."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.programs import program
from tests.support.server import ROOT

CLASH = json.loads((ROOT / "openapi/examples/clash.json").read_bytes())


def blocks(language, page="docs/recipes.md"):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


# A recipe that is added to the manual without a test stops the collection here.
TEN_TURNS, FROM_A_SPREADSHEET = blocks("sh")
(SESSION,) = blocks("sh", "docs/sessions.md")
(POWERSHELL,) = blocks("powershell")
PYTHON, WHOLE_BATTLE = blocks("python")


@pytest.fixture
def run(server, tmp_path):
    (tmp_path / "openapi").symlink_to(ROOT / "openapi")

    def run_recipe(recipe, *command, file="recipe", arguments=(), typed="", **env):
        text = recipe.replace("http://127.0.0.1:8000", server.url)
        (tmp_path / file).write_text(text, encoding="utf-8")
        done = subprocess.run(
            [*command, file, *arguments],
            cwd=tmp_path,
            env=os.environ | {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"} | env,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run_recipe


@pytest.fixture
def shell(run):
    folders = [str(Path(program(name)).parent) for name in ("jq", "curl")]
    path = os.pathsep.join([*folders, os.environ["PATH"]])
    return lambda recipe, **env: run(recipe, "sh", "-e", PATH=path, **env)


def test_a_spreadsheet_becomes_an_army_that_the_ai_sets_up_against_and_attacks(shell):
    printed = shell(FROM_A_SPREADSHEET)
    assert "Attack (rolled 5)" in printed
    assert re.search(r"^1\. ", printed, re.MULTILINE)
    assert "Example spearmen" in printed


def test_ten_turns_from_the_opening_reach_a_shot_or_a_charge_for_most_seeds(shell):
    fights = 0
    for seed in range(20):
        printed = shell(TEN_TURNS, SEED=f"seed-{seed}")
        turns = re.findall(r"Turn (\d+): (\d+) charges, (\d+) shots", printed)
        assert [int(turn) for turn, _, _ in turns] == list(range(1, 11))
        fights += any(int(charges) or int(shots) for _, charges, shots in turns)
    print(f"{fights} of 20 seeds")
    assert fights > 10


def test_curl_plays_a_session(shell, tmp_path):
    assert re.search(r"^1\. ", shell(SESSION), re.MULTILINE)
    battle = json.loads((tmp_path / "battle.json").read_bytes())
    assert battle["state"]["turn"] == 5
    assert next(u for u in battle["board"]["units"] if u["id"] == "p2")["wounds"] == 4


def test_powershell_plays_three_turns(run, client):
    pwsh = (program("pwsh"), "-NoProfile", "-NonInteractive", "-File")
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    printed = run(POWERSHELL, *pwsh, file="recipe.ps1", **quiet)

    request = json.loads(json.dumps(CLASH).replace("Numidian cavalry", "Caballería númida"))
    summaries = []
    for _ in range(3):
        answer = client.post("/v1/turn", json=request | {"include": ["board", "summary"]}).json()
        request = {"board": answer["board"], "state": answer["state"]}
        summaries.append(answer["summary"])
    assert printed.split() == "\n".join(summaries).split()
    assert "Caballería númida" in printed


def test_python_asks_for_the_die_and_prints_the_orders(run, client):
    printed = run(PYTHON, sys.executable, typed="4\n", PYTHONUTF8="1")
    answer = client.post("/v1/turn", json=CLASH | {"table": {"rolls": {"stance": [4]}}}).json()
    assert answer["stance"]["rolls"] == [4]
    assert answer["stance"]["text"] in printed
    assert f"1. {answer['activations'][0]['text']}" in printed


def test_a_client_of_under_40_lines_plays_both_sides_to_a_winner(run, client):
    def served():
        counts = r'^onus_requests_total{method="POST",route="/v1/(\w+)",status="200"} (\S+)'
        return dict(re.findall(counts, client.get("/metrics").text, re.MULTILINE))

    assert len(WHOLE_BATTLE.splitlines()) < 40
    before, endings = served(), set()
    for seed in ("cannae", "trebia", "zama", "ilipa", "metaurus"):
        printed = run(WHOLE_BATTLE, sys.executable, arguments=[seed], PYTHONUTF8="1")
        endings.add(ending := printed.splitlines()[-1])
        assert re.match(r"(The AI wins|You win)", ending)
    assert len(endings) > 1
    used = {route for route, count in served().items() if count != before.get(route)}
    assert used == {"setup", "turn", "options", "move", "fight"}
