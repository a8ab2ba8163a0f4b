"""Runs and tests onus-solo on any system. It needs only Python, and sets up all else by itself."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (the system's own Python may be older)
    sys.exit(f"onus-solo needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

from tooling import compiling, environments
from tooling import site as the_site
from tooling.commands import ROOT, TOOLS, WINDOWS, Failed, call, tell
from tooling.environments import VENV, program_in

PYTEST = ("-m", "pytest", "-n", "auto", "--dist", "loadfile", "--no-loadscope-reorder")


def run(*flags: str) -> None:
    """Serve on port 8000, compiled if there is a C compiler. It takes `serve`'s flags."""
    environments.for_serving()
    only_asks = "--help" in flags or "-h" in flags
    _serve(flags, {} if only_asks else compiling.variables_for_serving(program_in(VENV, "python")))


def run_plain(*flags: str) -> None:
    """Serve the source as plain Python, with no wait after an edit."""
    environments.for_serving()
    _serve(flags, {})


def site(folder: str = "") -> None:
    """Write the companion with no server into site/, or the folder given. It needs Node."""
    environments.for_serving()
    _node_tools()
    if not _has_node():
        raise Failed("the site can't be made without Node.")
    target = Path(folder).absolute() if folder else ROOT / "site"
    the_site.write(target, lambda *arguments: _node_tool("node", *arguments))
    tell(f"the site is in {target}")


def test(*arguments: str) -> None:
    """Lint, and run every test. It takes pytest's arguments."""
    programs()
    lint()
    _python(*PYTEST, *arguments)


def test_lowest(*arguments: str) -> None:
    """Run every test with the lowest versions that pyproject.toml allows."""
    programs()
    _node_tools()
    call(program_in(environments.with_lowest_versions(), "python"), *PYTEST, *arguments)


def setup() -> None:
    """Install the service and the tools for its tests in .venv."""
    environments.for_developing()


def programs() -> None:
    """Get the programs that tests run, where they are missing."""
    _python("-m", "tests.support.programs")


def lint() -> None:
    """Check the style, the types and the layers."""
    _python("-m", "ruff", "check", ".")
    _python("-m", "ruff", "format", "--check", ".")
    _python("-m", "mypy")
    call(program_in(VENV, "lint-imports"))
    _node_tools(
        ["biome", "ci", "--error-on-warnings"],
        ["openapi-typescript", "openapi/openapi.json", "--output", "node_modules/.cache/wire.d.ts"],
        ["tsc"],
        ["tsc", "--project", "tsconfig.foundry.json"],
    )


def format_() -> None:
    """Format the Python and the JavaScript."""
    _python("-m", "ruff", "check", "--fix-only", ".")
    _python("-m", "ruff", "format", ".")
    _node_tools(["biome", "check", "--write"])


def setup_node() -> None:
    """Install the tools for the JavaScript in node_modules."""
    _node_tools()


def _python(*arguments: str) -> None:
    environments.for_developing()
    call(program_in(VENV, "python"), *arguments)


def _node_tools(*commands: list[str]) -> None:
    """Installs them if need be, and runs each command. With no Node, it only says so."""
    if not _has_node():
        _python("-m", "tests.support.programs", "node", "npm")
    if not _has_node():
        if os.environ.get("CI") == "true":
            raise Failed("Node is missing, and with CI=true nothing may be left out.")
        tell("Node is missing, so the JavaScript is left unchecked. It is at https://nodejs.org.")
        return
    environments.for_node(lambda: _node_tool("npm", "ci", "--silent"))
    for command in commands:
        _node_tool(*command)


def _has_node() -> bool:
    return all(shutil.which(name, path=_node_path()) for name in ("node", "npm"))


def _node_tool(name: str, *arguments: str | Path) -> None:
    # On Windows these are `.cmd` files, which only `which` finds.
    call(shutil.which(name, path=_node_path()) or name, *arguments, PATH=_node_path())


def _node_path() -> str:
    conda = TOOLS / "conda" / "nodejs"  # where `programs` puts Node on a machine that has none
    folders = (ROOT / "node_modules" / ".bin", *os.get_exec_path(), conda / "bin", conda)
    return os.pathsep.join(map(str, folders))


def _serve(flags: tuple[str, ...], variables: dict[str, str]) -> None:
    # In the caller's folder, since a flag may name a file.
    command = [str(program_in(VENV, "onus-solo")), "serve", *flags]
    environment = os.environ | variables
    if not WINDOWS:
        os.execve(command[0], command, environment)
    # Windows has no exec. Ctrl-C reaches both processes, and this one waits for the other.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command, env=environment))


JOBS = {
    job.__name__.strip("_").replace("_", "-"): job
    for job in (run, run_plain, site, test, test_lowest, lint, format_, setup, setup_node, programs)
}
TAKE_ARGUMENTS = (run, run_plain, site, test, test_lowest)


def main(name: str = "", *arguments: str) -> int:
    job = JOBS.get(name)
    if job is None or (arguments and job not in TAKE_ARGUMENTS):
        print(f"usage: python tasks.py JOB\n\n{__doc__}\n")
        print(*(f"  {each:12} {JOBS[each].__doc__}" for each in JOBS), sep="\n")
        return 0 if name in ("-h", "--help") else 2
    # The tests start many servers, and each would compile every module again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    try:
        job(*arguments)
    except Failed as failure:
        tell(str(failure))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
