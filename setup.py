"""Compiles the hot packages with mypyc where there is a C compiler; plain Python otherwise."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# Never add a package that defines Structs: compiled, they lose their constraints without a word.
HOT_PACKAGES = ("geometry", "game", "booklet", "planner", "briefing", "wording")


class OptionalBuild(build_ext):
    """All of the compiled modules or none: they share one library."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError, OSError) as error:
            print(f"onus-solo: installing as plain Python ({error})", file=sys.stderr)
            for built in self.get_outputs():
                Path(built).unlink(missing_ok=True)


def has_compiler() -> bool:
    """Windows finds its compiler in a way of its own, so there the build is simply tried."""
    command = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()
    return sys.platform == "win32" or shutil.which(command[0]) is not None


def extensions() -> list[Extension]:
    # Compiled files beside the source would hide every later edit.
    if os.environ.get("ONUS_COMPILE") == "off" or "editable_wheel" in sys.argv:
        return []
    if not has_compiler():
        print("onus-solo: installing as plain Python (no C compiler)", file=sys.stderr)
        return []
    from mypyc.build import mypycify

    sources = [
        str(path)
        for package in HOT_PACKAGES
        for path in sorted(Path("service/onus_solo", package).rglob("*.py"))
        if path.name != "__init__.py"
    ]
    try:
        compiled = mypycify(
            ["--follow-imports=silent", *sources],
            opt_level="1",
            debug_level="0",
            group_name="onus_solo.hot",
        )
    except SystemExit:  # how mypyc reports, say, a change in a dependency's types
        print("onus-solo: installing as plain Python (mypyc failed)", file=sys.stderr)
        return []
    if sys.platform != "win32":
        for extension in compiled:
            # A fused multiply-add rounds differently from Python, and both builds must agree.
            extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
    return compiled


setup(ext_modules=extensions(), cmdclass={"build_ext": OptionalBuild})
