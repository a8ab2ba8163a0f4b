"""Finds the real programs that tests run. As a script, gets those that are missing."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

TOOLS = Path(__file__).parents[2] / ".tools"
INSTALL_SECONDS = 900


class Packages(NamedTuple):
    debian: str | None
    conda: str | None
    commands: tuple[str, ...] = ()  # best first, where the name is not the only one


PROGRAMS = {
    "redis-server": Packages("redis-server", "redis-server"),
    # The shell is the same engine without the browser's own interface, and a third quicker.
    "chromium": Packages(
        "chromium-headless-shell",
        None,
        ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    ),
    "node": Packages("nodejs", "nodejs"),
    "npm": Packages("npm", "nodejs"),
    "pwsh": Packages(None, "powershell"),
    "jq": Packages("jq", "jq"),
    "curl": Packages("curl", "curl"),
    "nginx": Packages("nginx", "nginx"),
    "caddy": Packages("caddy", "caddy"),
}


def program(name):
    """The path of a program. Without it the test is skipped, or with CI=true it fails."""
    if path := find(name):
        return path
    if os.environ.get("CI") == "true":
        pytest.fail(how_to_get(name), pytrace=False)
    pytest.skip(how_to_get(name))


def find(name):
    if chosen := os.environ.get(setting_of(name)):
        return shutil.which(chosen)
    folders = [*os.get_exec_path(), *map(str, sorted(TOOLS.glob("conda/*/bin")))]
    found = (
        shutil.which(n, path=os.pathsep.join(folders)) for n in PROGRAMS[name].commands or (name,)
    )
    return next(filter(None, found), None)


def setting_of(name):
    return "TEST_" + name.upper().replace("-", "_")


def how_to_get(name):
    debian, conda, _ = PROGRAMS[name]
    ways = [f"`apt-get install {debian}`"] if debian else []
    ways += [f"`micromamba install -c conda-forge {conda}`"] if conda else []
    return f"{name} is missing: run {' or '.join(ways)}, or set {setting_of(name)} to its path"


def from_conda_forge(name):
    """Needs no root, and changes nothing outside `.tools/`."""
    package = PROGRAMS[name].conda
    client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if package and client:
        prefix = str(TOOLS / "conda" / package)
        channel = ("--override-channels", "--channel", "conda-forge")
        attempt(client, "create", "--yes", "--quiet", "--prefix", prefix, *channel, package)


def from_debian(name):
    package = PROGRAMS[name].debian
    if package and shutil.which("apt-get") and os.geteuid() == 0:
        attempt("apt-get", "update", "-qq")
        attempt("apt-get", "install", "-qq", "--yes", "--no-install-recommends", package)


def attempt(*command):
    print("Running:", *command, flush=True)
    try:
        subprocess.run(
            command,
            env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            timeout=INSTALL_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        print(error, file=sys.stderr)


def provide(names):
    """Never fails: the tests that need what could not be had say so themselves."""
    for name in names:
        for install in (from_conda_forge, from_debian):
            if not find(name) and setting_of(name) not in os.environ:
                install(name)
        if not find(name):
            print(f"{how_to_get(name)}. Its tests will be skipped (with CI=true, they fail).")


if __name__ == "__main__":
    provide(sys.argv[1:] or PROGRAMS)
