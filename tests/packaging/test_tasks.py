"""tasks.py, which stands in for make on any system."""

import os
import re
import subprocess
import sys

import pytest

import tasks
from tests.support.programs import program
from tests.support.server import ROOT, running_server
from tooling import environments
from tooling.commands import Failed


@pytest.fixture
def calls(monkeypatch, tmp_path):
    """The commands that a job would run, in a checkout where nothing is installed."""
    calls = []

    def call(*command, **_):
        calls.append(" ".join(map(str, command)))

    for module in (tasks, environments):
        monkeypatch.setattr(module, "call", call)
        monkeypatch.setattr(module, "VENV", tmp_path)
    monkeypatch.setattr(environments, "UV", ROOT / "tasks.py")
    monkeypatch.setattr(os, "environ", dict(os.environ))
    return calls


def test_it_needs_nothing_but_python_and_lists_its_jobs(tmp_path):
    command = [sys.executable, "-S", ROOT / "tasks.py", "rnu"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (ended.returncode, ended.stderr) == (2, "")
    assert re.findall(r"(?m)^  (\S+) ", ended.stdout) == list(tasks.JOBS)


def test_make_hands_each_job_to_it():
    makefile = (ROOT / "Makefile").read_text("utf-8")
    rules = re.findall(r"(?m)^([\w -]+):\n\t@?\$\(PYTHON\) tasks\.py \$@", makefile)
    assert sorted(" ".join(rules).split()) == sorted(tasks.JOBS)


def test_powershell_starts_the_server_from_any_folder_with_its_flags(tmp_path):
    (tmp_path / "my settings.txt").write_text("ONUS_API_KEYS = a-long-key", "utf-8")
    # The environment that the tests run in stays as it is.
    script = (
        f"import sys; sys.path.insert(0, r'{ROOT}'); import tasks, pathlib;"
        " tasks.VENV = pathlib.Path(sys.prefix); tasks.environments.for_serving = lambda: None;"
        " sys.exit(tasks.main(*sys.argv[1:]))"
    )
    (tmp_path / "start.py").write_text(script, "utf-8")
    line = f"& '{sys.executable}' start.py run-plain --settings 'my settings.txt'"
    command = (program("pwsh"), "-NoProfile", "-Command", line)
    with running_server(command=command, cwd=tmp_path) as server, server.client() as client:
        assert client.get("/v1/cards").status_code == 401
        server.kill()


def test_serving_installs_no_test_tools_and_only_once(calls):
    for _ in range(2):
        environments.for_serving()
    [sync] = calls
    assert {"sync", "--frozen", "--no-dev"} <= set(sync.split())
    environments.for_developing()
    assert "--no-dev" not in calls[1]


def test_an_install_that_was_cut_short_is_made_again(calls, monkeypatch):
    def fail(*_, **__):
        raise Failed

    with monkeypatch.context() as patch:
        patch.setattr(environments, "call", fail)
        assert tasks.main("setup") == 1
    assert (tasks.main("setup"), len(calls)) == (0, 1)


@pytest.mark.parametrize(("ci", "code", "runs_tests"), [("", 0, True), ("true", 1, False)])
def test_without_node_the_rest_is_tested_but_not_in_ci(
    calls, monkeypatch, capsys, tmp_path, ci, code, runs_tests
):
    os.environ |= {"CI": ci, "PATH": ""}
    monkeypatch.setattr(tasks, "TOOLS", tmp_path)
    assert tasks.main("test", "-k", "a and b") == code
    assert "Node is missing" in capsys.readouterr().err
    assert any("mypy" in call for call in calls)
    assert calls[-1].endswith("-k a and b") == runs_tests


def test_a_checkout_for_windows_has_the_same_bytes():
    if not (ROOT / ".git").exists():
        pytest.skip("this is no git checkout")
    names = ("setup.py", "service/onus_solo/web/companion/index.html", "docs/images/phone.png")
    git = ("git", "-c", "core.autocrlf=true", "-C", ROOT)
    for name in names:
        checked_out = subprocess.check_output([*git, "cat-file", "--filters", f":{name}"])
        assert checked_out == subprocess.check_output([*git, "cat-file", "blob", f":{name}"])
