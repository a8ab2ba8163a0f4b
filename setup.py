"""Compiles the hot packages with mypyc where there is a C compiler; plain Python otherwise.

ONUS_COMPILE=off compiles nothing, and ONUS_COMPILE=required fails where it can't compile.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# Never add a package that defines Structs: compiled, they lose their constraints without a word.
HOT_PACKAGES = ("geometry", "game", "booklet", "planner", "search", "briefing", "wording")
BUILD_ERRORS = (BaseError, CCompilerError, OSError)
# A container may see far more cores than it may use.
JOBS = min(os.cpu_count() or 1, 8)
PROBE = "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n"


def tell(news: str) -> None:
    # One write, since other threads print too. tooling/compiling.py shows the lines that start so.
    sys.stderr.write(f"onus-solo: {news}\n")


def give_up(cause: str) -> None:
    tell(f"can't compile the rules: {cause}")
    if os.environ.get("ONUS_COMPILE") == "required":
        sys.exit(1)
    tell("installing as plain Python")


class OptionalBuild(build_ext):
    """All of the compiled modules or none: they share one library."""

    def run(self) -> None:
        try:
            super().run()
        except BUILD_ERRORS as error:
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)
            give_up(str(error)[-200:])

    def build_extensions(self) -> None:
        """setuptools can build extensions side by side, but not the files of one extension."""
        compile_files, done = self.compiler.compile, count(1)
        total = sum(len(extension.sources) for extension in self.extensions)

        def compile_one(source: str, options: dict[str, object]) -> str:
            [built] = compile_files([source], **options)
            if (number := next(done)) % 25 == 0:
                tell(f"compiled {number} of {total} files")
            return built

        with ThreadPoolExecutor(JOBS) as pool:
            self.compiler.compile = lambda sources, **options: list(
                pool.map(compile_one, sources, [options] * len(sources))
            )
            self.parallel = JOBS
            if sys.platform == "win32" and not getattr(self.compiler, "initialized", True):
                self.compiler.initialize()  # else every thread would
            super().build_extensions()


def can_compile() -> bool:
    """Tried, since a compiler may lack Python's headers, or be macOS's empty stand-in for one."""
    with TemporaryDirectory() as folder:
        source = Path(folder, "probe.c")
        source.write_text(PROBE, encoding="ascii")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = folder
        try:
            command.ensure_finalized()
            command.run()
        except BUILD_ERRORS:
            return False
    return True


def extensions() -> list[Extension]:
    # Compiled files beside the source would hide every later edit.
    if os.environ.get("ONUS_COMPILE") == "off" or "editable_wheel" in sys.argv:
        return []
    if not can_compile():
        give_up("there is no C compiler, or it lacks Python's headers")
        return []
    from mypyc.build import mypycify

    sources = [
        str(path)
        for package in HOT_PACKAGES
        for path in sorted(Path("service/onus_solo", package).rglob("*.py"))
        if path.name != "__init__.py"
    ]
    tell(f"compiling the {len(sources)} modules of the rules, which takes a minute or two")
    try:
        compiled = mypycify(
            ["--follow-imports=silent", *sources],
            opt_level="1",
            debug_level="0",
            group_name="onus_solo.hot",
            # As one file, the same code takes gcc three times as long, and on one core.
            multi_file=True,
        )
    except SystemExit:  # how mypyc reports, say, a change in a dependency's types
        give_up("mypyc failed")
        return []
    for extension in compiled:
        # mypyc puts a dotted group's headers in a folder where its other files don't look.
        extension.include_dirs = [*extension.include_dirs, "build/onus_solo"]
        if sys.platform != "win32":
            # A fused multiply-add rounds differently from Python, and both builds must agree.
            extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
        if sys.platform == "linux":
            # Direct calls into Python win back what is lost by not inlining between files.
            extension.extra_compile_args = [*extension.extra_compile_args, "-fno-plt"]
    return compiled


setup(ext_modules=extensions(), cmdclass={"build_ext": OptionalBuild})
