"""The site's `engine/` folder: Pyodide, and the service with its libraries as bytecode.

A phone would otherwise spend most of each start compiling.
"""

import gzip
import io
import json
import shutil
import tempfile
import tomllib
import zipfile
from collections.abc import Callable
from email import message_from_bytes
from pathlib import Path

from tooling import environments
from tooling.commands import ROOT, TOOLS

PYODIDE = ROOT / "node_modules" / "pyodide"
CACHE = TOOLS / "site"
COMPILER = Path(__file__).with_name("compile_for_pyodide.mjs")
# Not every host knows `.mjs` for a script.
PYODIDES_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}
# What the routes import, at the versions in uv.lock. PyYAML has no wheel for Pyodide, but any of
# its wheels holds it in plain Python too.
WHEELS = {
    "wasm32-pyemscripten_2026_0": (
        *("litestar", "anyio", "idna", "multidict", "multipart", "sniffio", "typing-extensions"),
        *("msgspec", "charset-normalizer", "openpyxl", "et-xmlfile", "defusedxml"),
    ),
    "x86_64-manylinux_2_28": ("pyyaml",),
}
SERVERS_ONLY = ("web", "cli", "arena", "server", "guards", "openapi", "plugins")
# Without their source to read, these import all of anyio, some of which Pyodide lacks.
WITH_SOURCE = ("anyio/__init__.py", "anyio/abc/__init__.py")

Node = Callable[..., None]


def write(folder: Path, node: Node) -> None:
    _get_libraries(node)
    folder.mkdir()
    for name, renamed in PYODIDES_FILES.items():
        shutil.copy(PYODIDE / name, folder / renamed)
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    (folder / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}), "utf-8")
    _pack(folder / "stdlib.bin", CACHE / "stdlib")
    with tempfile.TemporaryDirectory() as own:
        unwanted = shutil.ignore_patterns(*SERVERS_ONLY, "__pycache__", "*.so", "*.pyd")
        shutil.copytree(ROOT / "service" / "onus_solo", Path(own, "onus_solo"), ignore=unwanted)
        node(COMPILER, "0", own)
        _pack(folder / "service.bin", Path(own), CACHE / "wheels")
    fetched = [file for file in sorted(folder.iterdir()) if file.suffix != ".js"]
    sizes = {file.name: file.stat().st_size for file in fetched}
    (folder / "sizes.json").write_text(json.dumps(sizes), "utf-8")


def notices() -> str:
    """What the licences of all that is in the folder ask to go with it."""
    pyodide = json.loads((PYODIDE / "package.json").read_bytes())
    parts = [
        f"onus-solo\n\n{(ROOT / 'LICENSE').read_text('utf-8')}",
        "Preact\n\n"
        + (ROOT / "service/onus_solo/web/companion/vendor/preact.LICENSE.txt").read_text("utf-8"),
        f"Pyodide {pyodide['version']}\n\nIt is under the Mozilla Public License 2.0"
        " (https://mozilla.org/MPL/2.0/), and its source is at https://github.com/pyodide/pyodide."
        " It holds Python, under the PSF License (https://docs.python.org/3/license.html), whose"
        " standard library is here compiled to bytecode.\n",
    ]
    for info in sorted((CACHE / "wheels").glob("*.dist-info")):
        about = message_from_bytes((info / "METADATA").read_bytes())
        files = sorted(file for file in info.rglob("LICEN*") if file.is_file())
        texts = [file.read_text("utf-8") for file in files] or [f"{about['License']}\n"]
        parts.append("\n\n".join([f"{about['Name']} {about['Version']}", *texts]))
    return f"\n{'-' * 80}\n\n".join(parts)


def _get_libraries(node: Node) -> None:
    locked = tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]
    pins = {
        platform: [_pin(package) for package in locked if package["name"] in names]
        for platform, names in WHEELS.items()
    }
    python = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]["python"]

    def install() -> None:
        shutil.rmtree(CACHE, ignore_errors=True)
        shutil.unpack_archive(PYODIDE / "python_stdlib.zip", CACHE / "stdlib")
        for platform, lines in pins.items():
            (CACHE / "pins.txt").write_text("\n".join(lines), "utf-8")
            environments.uv(
                *("pip", "install", "--target", CACHE / "wheels", "--requirements"),
                *(CACHE / "pins.txt", "--no-deps", "--require-hashes", "--only-binary", ":all:"),
                *("--python-version", python, "--python-platform", platform, "--link-mode", "copy"),
            )
        for native in (CACHE / "wheels").rglob("*.so"):
            if native.parent.name != "msgspec":
                native.unlink()
        shutil.rmtree(CACHE / "wheels" / "bin", ignore_errors=True)
        node(COMPILER, "2", CACHE / "stdlib", CACHE / "wheels")

    rests_on = [pins, (PYODIDE / "package.json").read_bytes(), COMPILER.read_bytes()]
    environments.once(CACHE / ".ready", rests_on, "the site's libraries", install)


def _pin(package: dict) -> str:
    hashes = " ".join(f"--hash={wheel['hash']}" for wheel in package["wheels"])
    return f"{package['name']}=={package['version']} {hashes}"


def _pack(target: Path, *folders: Path) -> None:
    """A zip that is gzipped whole, which is a sixth smaller than one that packs each file.

    It has no dates, so the same sources give the same site, and no needless update. It is not
    named `.gz`, since some hosts would have the browser unpack it first.
    """
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as archive:
        for folder in folders:
            for file in sorted(folder.rglob("*")):
                name = file.relative_to(folder).as_posix()
                if file.is_file() and _is_needed(name):
                    archive.writestr(zipfile.ZipInfo(name), file.read_bytes())
    target.write_bytes(gzip.compress(plain.getvalue(), mtime=0))


def _is_needed(name: str) -> bool:
    if ".dist-info/" in name:
        return name.endswith("/METADATA")
    return name in WITH_SOURCE or not name.endswith((".py", ".pyi", ".c"))
