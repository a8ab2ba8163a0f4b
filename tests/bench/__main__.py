"""`make bench`: installs the last commit as a user would, serves it, and prints Markdown."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.bench import sections
from tests.bench.changes import changes
from tests.bench.levels import levels
from tests.bench.limits import limits
from tests.bench.loops import loops
from tests.bench.sessions import sessions
from tests.bench.terrain import terrain
from tests.support.server import ROOT, clean_environment, running_server

SECTIONS = {
    section.__name__: section
    for section in (
        *(sections.turn, sections.routes, sections.core, sections.throughput),
        *(sections.memory, sections.stall, sections.worst),
        *(terrain, levels, sessions, changes, limits, loops),
    )
}
IS_COMPILED = """
import onus_solo.engine, sys
print(any(name.startswith("onus_solo.") and not (module.__file__ or ".py").endswith(".py")
          for name, module in list(sys.modules.items())))
"""


def install(venv):
    print("Installing and compiling the last commit...", file=sys.stderr)
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    pip = [venv / "bin/pip", "install", "-qq"]
    subprocess.run([*pip, f"git+{ROOT.as_uri()}"], check=True, env=clean_environment())


def describe(python):
    compiled = subprocess.check_output([python, "-c", IS_COMPILED], text=True).strip() == "True"
    return (
        f"{'Compiled' if compiled else 'Plain'} build, Python {platform.python_version()},"
        f" {os.cpu_count()} cores ({platform.system()} {platform.machine()}),"
        f" load average {os.getloadavg()[0]:.1f} at the start."
    )


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"default: all of {', '.join(SECTIONS)}")
    parser.add_argument(
        "--venv",
        type=Path,
        help="keep the install here, or use the one that is here; .venv is the working tree",
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.sections if name not in SECTIONS]:
        parser.error(f"no section is called {unknown[0]}; there are {', '.join(SECTIONS)}")
    with tempfile.TemporaryDirectory(prefix="onus-bench-") as scratch:
        venv = (arguments.venv or Path(scratch)).absolute()
        if not (venv / "bin/onus-solo").exists():
            install(venv)
        python = venv / "bin/python"
        serve = partial(running_server, command=[python, "-m", "tests.bench.server"], cwd=ROOT)
        serve.python = python
        print(describe(python), flush=True)
        for name in arguments.sections or SECTIONS:
            start = time.monotonic()
            print(f"\n### {SECTIONS[name].__doc__}\n\n{SECTIONS[name](serve)}", flush=True)
            print(f"({name}: {time.monotonic() - start:.0f} s)", file=sys.stderr)


if __name__ == "__main__":
    main()
