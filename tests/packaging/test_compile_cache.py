"""When `make run` compiles. A stand-in for setup.py writes Python where the real one writes C."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.server import ROOT
from tooling import compiling, environments

SETUP = """
HOT_PACKAGES = ("game",)
import os, pathlib, sys
with open(os.environ["COUNTER"], "a") as counter:
    counter.write("x")
print("noise", "onus-solo: at work", sep="\\n")
mishap, lib = os.environ.get("MISHAP"), pathlib.Path("lib/onus_solo")
if mishap == "no compiler":
    sys.exit(os.environ.get("ONUS_COMPILE") == "required")
(lib / "game").mkdir(parents=True, exist_ok=True)
os.makedirs("build", exist_ok=True)
(lib / "hot__mypyc.py").write_text("(" if mishap == "unusable" else "")
if mishap == "killed":
    os._exit(9)
for source in pathlib.Path("service/onus_solo/game").glob("[!_]*.py"):
    marked = "import onus_solo.hot__mypyc; BUILD = 'compiled'"
    (lib / "game" / source.name).write_text(source.read_text() + "\\n" + marked)
"""
SOURCES = {
    "__init__.py": "import onus_solo.game.moves",
    "api.py": "PORT = 1",
    "limits.py": "MOST = 1",
    "model.py": "from onus_solo.limits import MOST",
    "game/__init__.py": "",
    "game/moves.py": "from onus_solo import model\nBUILD = 'plain'",
    "game/sight.py": "",
}
ASK = "from onus_solo import api, game; print(game.moves.BUILD, api.PORT)"


class Checkout:
    def __init__(self, root):
        self.root = root

    def write(self, name, text):
        file = self.root / "service" / "onus_solo" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")

    def run(self, code=ASK):
        """What a Python started as the server would be prints, and the compiles so far."""
        environment = os.environ | compiling.variables_for_serving(sys.executable)
        said = subprocess.check_output([sys.executable, "-B", "-c", code], env=environment)
        return said.decode().strip(), (self.root / "counter").stat().st_size

    def folders(self):
        return sorted(each.name[:5] for each in compiling.CACHE.iterdir() if each.is_dir())


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    checkout = Checkout(tmp_path)
    for name, text in SOURCES.items():
        checkout.write(name, text)
    for name in (*compiling.PROJECT_FILES, "counter"):
        (tmp_path / name).write_text(SETUP if name == "setup.py" else "", "utf-8")
    shutil.copytree(ROOT / "tooling", tmp_path / "tooling")
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(compiling, "ROOT", tmp_path)
    monkeypatch.setattr(compiling, "CACHE", tmp_path / "cache")
    monkeypatch.setattr(compiling, "LOG", tmp_path / "cache" / "log")
    monkeypatch.setattr(environments, "for_compiling", lambda python: python)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "service"))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    monkeypatch.setenv("COUNTER", str(tmp_path / "counter"))
    monkeypatch.delenv("ONUS_COMPILE", raising=False)
    return checkout


def test_it_compiles_once_says_so_and_leaves_the_source_alone(checkout, capsys):
    source = sorted((checkout.root / "service").rglob("*"))
    assert checkout.run() == ("compiled 1", 1)
    first = capsys.readouterr().err
    assert "onus-solo: at work\n" in first
    assert "noise" not in first
    assert checkout.run() == ("compiled 1", 1)
    assert capsys.readouterr().err == "onus-solo: serving the compiled build\n"
    assert sorted((checkout.root / "service").rglob("*")) == source


def test_an_edit_elsewhere_is_served_with_no_compile(checkout):
    checkout.run()
    checkout.write("api.py", "PORT = 22")
    assert checkout.run() == ("compiled 22", 1)


@pytest.mark.parametrize("name", ["game/moves.py", "game/new.py", "limits.py"])
def test_an_edit_to_the_rules_or_to_what_they_import_is_built(checkout, name):
    checkout.run()
    checkout.write(name, SOURCES.get(name, "") + "\nMORE = 2")
    assert checkout.run() == ("compiled 1", 2)


def test_a_deleted_module_is_gone_from_the_next_build(checkout):
    ask = "import importlib.util as u; print(bool(u.find_spec('onus_solo.game.sight')))"
    assert checkout.run(ask) == ("True", 1)
    (checkout.root / "service/onus_solo/game/sight.py").unlink()
    assert checkout.run(ask) == ("False", 2)


def test_only_the_last_few_builds_are_kept(checkout):
    for number in (1, 2, 3, 4, 3):
        checkout.write("limits.py", f"MOST = {number}")
        _, compiles = checkout.run()
    assert (compiles, checkout.folders()) == (4, ["build"] * compiling.KEPT)


@pytest.mark.parametrize("mishap", ["no compiler", "killed", "unusable"])
def test_a_failed_compile_gives_plain_python_and_is_not_kept(checkout, mishap, monkeypatch, capsys):
    monkeypatch.setenv("MISHAP", mishap)
    assert checkout.run() == ("plain 1", 1)
    assert "serving plain Python" in capsys.readouterr().err
    assert checkout.folders() == []
    monkeypatch.delenv("MISHAP")
    assert checkout.run() == ("compiled 1", 2)


def test_a_failed_compile_does_not_pass_the_last_build_off_as_new(checkout, monkeypatch):
    checkout.run()
    checkout.write("game/moves.py", "BUILD = 'edited'")
    monkeypatch.setenv("MISHAP", "no compiler")
    assert checkout.run() == ("edited 1", 2)


def test_ctrl_c_keeps_nothing(checkout, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(compiling, "_check", interrupt)
    with pytest.raises(KeyboardInterrupt):
        checkout.run()
    assert checkout.folders() == []


def test_compiling_can_be_switched_off(checkout, monkeypatch):
    checkout.run()
    monkeypatch.setenv("ONUS_COMPILE", "off")
    assert checkout.run() == ("plain 1", 1)
