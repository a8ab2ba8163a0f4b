"""The package as users get it, run from outside the checkout. One of the installs is compiled."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from ast import literal_eval
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.api.bodies import armies, clash
from tests.packaging.boards import requests
from tests.support.server import ROOT, clean_environment, running_server
from tooling.compiling import IS_COMPILED
from tooling.environments import UV, program_in

HOT_PACKAGES = literal_eval(re.search(r"HOT_PACKAGES = (.*)", (ROOT / "setup.py").read_text())[1])
PLAY = Path(__file__).with_name("play.py")
# Windows pays no heed to CC.
NO_COMPILER = {"ONUS_COMPILE": "off"} if sys.platform == "win32" else {"CC": "/nonexistent"}
PLUGINS = (
    *("foundry/module.json", "foundry/module.zip"),
    *("owlbear/manifest.json", "owlbear/index.html", "owlbear/vendor/sdk.js"),
    *("tabletop-simulator.json", "tabletop-simulator/es/hastati.png"),
)


def run(*command, cwd=None, stdin=None, **env):
    ended = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        input=stdin,
        env=clean_environment(**env),
        capture_output=True,
        timeout=1800,
    )
    assert ended.returncode == 0, (ended.stdout + ended.stderr).decode()[-4000:]
    return ended.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository of the files as they are now, so that nothing is built inside the checkout."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    built = shutil.ignore_patterns("__pycache__", "*.egg-info")
    shutil.copytree(ROOT / "service", folder / "service", ignore=built)
    git = (
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
        "-c",
        "commit.gpgsign=0",
    )
    for arguments in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "Test"]):
        run(*git, *arguments, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def installs(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installs")

    def from_git_with_no_compiler():
        python = program_in(folder / "plain", "python")
        run(sys.executable, "-m", "venv", "--without-pip", folder / "plain")
        pip = (UV.with_stem("pip"), "--disable-pip-version-check", "--python", python)
        run(*pip, "install", "--no-compile", f"git+{repository.as_uri()}", **NO_COMPILER)
        return python

    def from_a_wheel():
        python = program_in(folder / "compiled", "python")
        run(UV, "venv", "--python", sys.executable, folder / "compiled")
        source = shutil.copytree(repository, folder / "source")
        run(UV, "build", "--wheel", "--python", python, "--out-dir", folder, source)
        run(UV, "pip", "install", "--python", python, *folder.glob("*.whl"))
        return python

    with ThreadPoolExecutor() as pool:
        plain, compiled = pool.submit(from_git_with_no_compiler), pool.submit(from_a_wheel)
        return {"plain": plain.result(), "compiled": compiled.result(), "folder": folder}


@pytest.fixture(scope="module")
def played(installs):
    """For each install: where its modules came from, and its answer to each request."""
    lines = "\n".join(map(json.dumps, requests())).encode()
    outputs = {
        build: run(installs[build], PLAY, cwd=installs["folder"], stdin=lines, PYTHONHASHSEED=seed)
        for seed, build in enumerate(("plain", "compiled"))
    }
    return {build: output.splitlines() for build, output in outputs.items()}


@pytest.mark.parametrize("build", ["plain", "compiled"])
def test_an_install_serves_a_turn_from_outside_the_checkout(installs, build, client, tmp_path):
    command = installs[build].with_stem("onus-solo")
    expected = client.post("/v1/turn", json=clash()).content
    with running_server(command=[command, "serve"], cwd=tmp_path) as server, server.client() as own:
        assert own.post("/v1/turn", json=clash()).content == expected
        assert own.post("/v1/turn", json=armies(40)).json()["activations"]
        assert own.post("/v1/turn", json={"board": {"units": [], "width": 0}}).status_code == 422
        assert own.post("/v1/sessions", json={"board": clash()["board"]}).status_code == 201
        for path in ("/", "/docs/swagger-ui.css", "/openapi.json", "/plugins/tabletop.js"):
            assert own.get(path).content == client.get(path).content
        # With one `Host`, since some hold the service's address.
        for path in PLUGINS:
            got = [c.get(f"/plugins/{path}", headers={"Host": "localhost"}) for c in (own, client)]
            assert got[0].raise_for_status().content == got[1].content
    assert (
        run(command, "turn", "-", cwd=tmp_path, stdin=json.dumps(clash()).encode()).strip()
        == expected
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows pays no heed to CC")
def test_a_build_that_must_be_compiled_fails_with_no_compiler(repository, tmp_path):
    source = shutil.copytree(repository, tmp_path / "source")
    build = (UV, "build", "--wheel", "--python", sys.executable, source)
    with pytest.raises(AssertionError, match="there is no C compiler"):
        run(*build, ONUS_COMPILE="required", **NO_COMPILER)


def test_the_wheel_holds_every_file_of_the_package(installs, repository):
    [wheel] = installs["folder"].glob("*.whl")
    tracked = run("git", "ls-files", "onus_solo", cwd=repository / "service").decode().split()
    assert "onus_solo/errors.py" in tracked
    with zipfile.ZipFile(wheel) as archive:
        left_out = set(tracked) - set(archive.namelist())
    # Type declarations only serve the page's type check.
    assert [name for name in left_out if not name.endswith(".d.ts")] == []


needs_a_compiler = pytest.mark.skipif(
    not shutil.which((sysconfig.get_config_var("CC") or "cl").split()[0]),
    reason="there is no C compiler on the PATH",
)


@needs_a_compiler
def test_with_a_compiler_the_hot_modules_are_compiled_and_no_others(played, repository):
    hot = {
        ".".join(path.relative_to(repository / "service").with_suffix("").parts)
        for package in HOT_PACKAGES
        for path in (repository / "service" / "onus_solo" / package).rglob("[!_]*.py")
    }
    assert set(json.loads(played["compiled"][0])) == hot != set()
    assert json.loads(played["plain"][0]) == []


@needs_a_compiler
def test_make_run_can_lay_the_compiled_modules_over_the_source(installs, played, tmp_path):
    """With the wheel's modules, which spares a second compile."""
    [wheel] = installs["folder"].glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path, [n for n in archive.namelist() if n.endswith((".so", ".pyd"))])
    shutil.copy(ROOT / "tooling" / "sitecustomize.py", tmp_path)
    first = json.dumps(next(requests())).encode()
    modules, answer = run(sys.executable, PLAY, stdin=first, PYTHONPATH=tmp_path).splitlines()
    assert [modules, answer] == played["compiled"][:2]
    run(sys.executable, "-c", IS_COMPILED, PYTHONPATH=tmp_path)


def test_both_builds_give_the_same_bytes(played):
    plain, compiled = played["plain"][1:], played["compiled"][1:]
    assert len(plain) == len(compiled) == len(list(requests()))
    assert [n for n, answer in enumerate(plain) if answer != compiled[n]] == []
    actions = {a["action"] for answer in plain for a in json.loads(answer).get("activations", ())}
    assert {"charge", "advance", "flank", "shoot", "withdraw"} <= actions
    fields = {field for answer in plain for field in json.loads(answer)}
    assert {"fights", "threats", "legal", "strikes"} <= fields
