"""The virtual environments and node_modules, each made again only when what it rests on changes."""

import hashlib
import sys
import tomllib
from collections.abc import Callable, Iterable
from pathlib import Path

from tooling.commands import ROOT, TOOLS, WINDOWS, Failed, call, tell

VENV = ROOT / ".venv"
LOWEST = ROOT / ".venv-lowest"
COMPILER = ROOT / ".compiled" / "compiler"


def program_in(venv: Path, name: str) -> Path:
    return venv / "Scripts" / f"{name}.exe" if WINDOWS else venv / "bin" / name


UV = program_in(TOOLS / "uv", "uv")


def digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:16]


def project() -> dict:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def for_serving() -> None:
    if _is_stamped(VENV / ".ready", _locked()):
        return
    # `--inexact` leaves a developer's tools where they are.
    once(VENV / ".serves", _locked(), "the service", lambda: _sync(VENV, "--no-dev", "--inexact"))


def for_developing() -> None:
    once(VENV / ".ready", _locked(), "the service and its test tools", lambda: _sync(VENV))


def with_lowest_versions() -> Path:
    """The locked environment, with each direct dependency at the lowest version allowed."""

    def install() -> None:
        pins, python = LOWEST / "lowest.txt", program_in(LOWEST, "python")
        uv("venv", "--clear", "--python", sys.executable, LOWEST)
        lowest = ("--python", python, "--resolution", "lowest-direct", "--no-deps")
        uv("pip", "compile", *lowest, "--no-strip-extras", "--output-file", pins, "pyproject.toml")
        install_pins = ("pip", "install", "--python", python, "--requirements", pins)
        # First with no test tools, which could bring what an old version forgot to ask for.
        uv(*install_pins)
        call(python, "-c", "import onus_solo.api.server.running", PYTHONPATH=str(ROOT / "service"))
        _sync(LOWEST)
        uv(*install_pins, "--compile-bytecode")
        lines = pins.read_text("utf-8").splitlines()
        tell("installed " + ", ".join(line for line in lines if line[:1].isalpha()))

    once(LOWEST / ".ready", _locked(), f"the lowest versions in {LOWEST.name}", install)
    return LOWEST


def for_compiling(python: Path) -> Path:
    """What `pip install` would build with, on the same Python as `python`."""
    needs = project()["build-system"]["requires"]

    def install() -> None:
        uv("venv", "--clear", "--python", python, COMPILER)
        uv("pip", "install", "--python", COMPILER, *needs)

    once(COMPILER / ".ready", needs, "mypyc", install)
    return program_in(COMPILER, "python")


def for_node(install: Callable[[], None]) -> None:
    files = [(ROOT / name).read_bytes() for name in ("package.json", "package-lock.json")]
    once(ROOT / "node_modules" / ".ready", files, "the tools for the JavaScript", install)


def once(stamp: Path, rests_on: list, what: str, install: Callable[[], None]) -> None:
    """The stamp is written last, so an install that was cut short is made again."""
    if not _is_stamped(stamp, rests_on):
        tell(f"installing {what}")
        stamp.unlink(missing_ok=True)
        install()
        stamp.write_text(_stamp_of(rests_on), "utf-8")


def _is_stamped(stamp: Path, rests_on: list) -> bool:
    return stamp.exists() and stamp.read_text("utf-8") == _stamp_of(rests_on)


def _stamp_of(rests_on: list) -> str:
    # An environment holds its own path, and its Python's.
    return digest([*rests_on, ROOT, sys.version, sys.base_prefix])


def _locked() -> list[bytes]:
    return [(ROOT / name).read_bytes() for name in ("pyproject.toml", "uv.lock")]


def _sync(venv: Path, *flags: str) -> None:
    options = ("--frozen", "--compile-bytecode", "--python", sys.executable)
    uv("sync", *options, *flags, UV_PROJECT_ENVIRONMENT=str(venv), ONUS_COMPILE="off")


def uv(*arguments: str | Path, **variables: str) -> None:
    if not UV.exists():
        try:
            call(sys.executable, "-m", "venv", "--clear", TOOLS / "uv")
        except Failed as failure:
            raise Failed(f"{failure} On Debian or Ubuntu, install python3-venv.") from None
        call(program_in(TOOLS / "uv", "python"), "-m", "pip", "install", "--quiet", "uv")
    call(UV, "--quiet", *arguments, **variables)
