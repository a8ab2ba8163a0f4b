"""Keeps a compiled build of the hot packages in `.compiled`, apart from the source.

A build is made in a folder of its own, and gets its lasting name only once it has been imported.
So a folder with such a name is whole, however many builds are running or were cut short.
"""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tooling import environments
from tooling.commands import ROOT, Failed, tell

CACHE = ROOT / ".compiled"
LOG = CACHE / "last.log"
KEPT = 3  # so that going back to another branch costs nothing
ABANDONED_SECONDS = 24 * 3600
PROJECT_FILES = ("setup.py", "pyproject.toml", "README.md", "LICENSE")
IS_COMPILED = "import sys, onus_solo; sys.exit('onus_solo.hot__mypyc' not in sys.modules)"


def variables_for_serving(python: Path) -> dict[str, str]:
    """What makes `python` use the compiled modules; nothing, if there can be none."""
    if os.environ.get("ONUS_COMPILE") == "off":
        tell("serving plain Python, since ONUS_COMPILE is off")
        return {}
    build = CACHE / name_of_build(ROOT)
    if not build.exists():
        try:
            build = _build(python)
        except (Failed, OSError) as failure:
            tell(str(failure))
            tell("serving plain Python: the same answers, over ten times as slowly")
            return {}
    os.utime(build)
    tell("serving the compiled build")
    return _variables(build)


def name_of_build(root: Path) -> str:
    """It changes with anything that could change the machine code."""
    sources = [
        (file.relative_to(root).as_posix(), file.read_bytes()) for file in sorted(_sources(root))
    ]
    return f"build-{_tools_digest(root)}-{environments.digest(sources)}"


def _tools_digest(root: Path) -> str:
    project = environments.project()
    return environments.digest(
        [
            (root / "setup.py").read_bytes(),
            (ROOT / "tooling" / "sitecustomize.py").read_bytes(),
            project["build-system"],
            project["tool"]["mypy"],
            sys.version,
            *(os.environ.get(name) for name in ("CC", "CFLAGS", "LDFLAGS")),
        ]
    )


def _sources(root: Path) -> set[Path]:
    """The hot packages and all that they import: mypyc builds in its types and constants."""
    service = root / "service"
    [listed] = re.findall(r"(?m)^HOT_PACKAGES = (.*)", (root / "setup.py").read_text("utf-8"))
    waiting = [
        file
        for package in ast.literal_eval(listed)
        for file in (service / "onus_solo" / package).rglob("*.py")
    ]
    found = set()
    while waiting:
        if (file := waiting.pop()) not in found and file.is_file():
            found.add(file)
            for module in _imports(file, service):
                waiting += [module.with_suffix(".py"), module / "__init__.py"]
    return found


def _imports(file: Path, service: Path) -> Iterator[Path]:
    with suppress(SyntaxError):  # the compiler will say where
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (service.joinpath(*each.name.split(".")) for each in node.names)
            elif isinstance(node, ast.ImportFrom):
                start = file.parents[node.level - 1] if node.level else service
                module = start.joinpath(*(node.module or "").split("."))
                yield from (module, *(module / each.name for each in node.names))


def _build(python: Path) -> Path:
    compiler = environments.for_compiling(python)
    started = time.monotonic()
    work = Path(tempfile.mkdtemp(prefix="work-", dir=CACHE))
    try:
        build = CACHE / _fill(work)
        _compile(compiler, work)
        _check(python, work)
        shutil.rmtree(work / "service")
        if not build.exists():  # another run may have been quicker
            work.rename(build)
    finally:
        shutil.rmtree(work, ignore_errors=True)
        _tidy()
    tell(f"that took {time.monotonic() - started:.0f} s, and is kept until the rules change")
    return build


def _fill(work: Path) -> str:
    """Gives the build's name. It is the copy's, since the source may be edited meanwhile."""
    for name in PROJECT_FILES:
        shutil.copy(ROOT / name, work)
    unwanted = shutil.ignore_patterns("__pycache__", "*.egg-info")
    shutil.copytree(ROOT / "service", work / "service", ignore=unwanted)
    # If the C comes out the same as last time, setuptools sees that there is nothing to compile.
    for last in _newest_first(f"build-{_tools_digest(work)}-*")[:1]:
        shutil.copytree(last / "build", work / "build")
        shutil.copytree(last / "lib", work / "lib", ignore=unwanted)
    return name_of_build(work)


def _compile(compiler: Path, work: Path) -> None:
    command = [compiler, "setup.py", "build_ext", "--build-lib", "lib", "--build-temp", "objects"]
    with (
        LOG.open("w", encoding="utf-8") as log,
        subprocess.Popen(
            command,
            cwd=work,
            env=os.environ | {"PYTHONUTF8": "1", "ONUS_COMPILE": "required"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        for line in process.stdout:
            log.write(line)
            if news := line.partition("onus-solo: ")[2].strip():
                tell(news)
    if process.returncode:
        raise Failed(f"the compiler's log is {LOG}")
    for spent in ("objects", ".mypy_cache"):
        shutil.rmtree(work / spent, ignore_errors=True)
    shutil.copy(ROOT / "tooling" / "sitecustomize.py", work / "lib")
    # The last build may have had a module that is now gone.
    for stub in work.glob("lib/onus_solo/*/**/*.*"):
        source = work / "service" / stub.parent.relative_to(work / "lib") / stub.name.split(".")[0]
        if not source.with_suffix(".py").exists():
            stub.unlink()


def _check(python: Path, build: Path) -> None:
    with LOG.open("ab") as log:
        environment = os.environ | _variables(build)
        if subprocess.call([python, "-c", IS_COMPILED], env=environment, stderr=log):
            raise Failed(f"the compiled build can't be imported; {LOG} has the details")


def _variables(build: Path) -> dict[str, str]:
    folders = (str(build / "lib"), os.environ.get("PYTHONPATH"))
    return {"PYTHONPATH": os.pathsep.join(filter(None, folders))}


def _newest_first(pattern: str) -> list[Path]:
    return sorted(CACHE.glob(pattern), key=lambda folder: folder.stat().st_mtime, reverse=True)


def _tidy() -> None:
    long_ago = time.time() - ABANDONED_SECONDS
    abandoned = [work for work in CACHE.glob("work-*") if work.stat().st_mtime < long_ago]
    for folder in (*_newest_first("build-*")[KEPT:], *abandoned):
        # Renamed first, so that no half of a build is ever left under its name.
        with suppress(OSError):
            shutil.rmtree(folder.rename(CACHE / f"work-{folder.name[-16:]}-old"))
