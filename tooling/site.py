"""Writes the site: the companion with the service beside it, for any static host to serve."""

import json
import shutil
import subprocess
from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from tooling import environments, site_engine
from tooling.commands import ROOT, Failed

WEB = ROOT / "service" / "onus_solo" / "web"
WORKER = "service-worker.js"
MAIN = '<script type="module" src="companion/main.js"></script>'
BEFORE_MAIN = """<link rel="stylesheet" href="site/site.css">
    <link rel="manifest" href="site/manifest.json">
    <link rel="apple-touch-icon" href="site/icon-192.png">
    <script type="module" src="site/start.js"></script>
    """
CHARSET = '<meta charset="utf-8">'
POLICY = "from onus_solo.api.routes.companion import policy; print(policy(), end='')"


def write(folder: Path, node: site_engine.Node) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / "engine").is_dir():
        raise Failed(f"{folder} holds something other than the site, and would be emptied.")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    site_engine.write(folder / "engine", node)
    unserved = shutil.ignore_patterns("*.ts", "*.txt", "index.html", WORKER)
    for part in ("companion", "site"):
        shutil.copytree(WEB / part, folder / part, ignore=unserved)
    (folder / "index.html").write_bytes(_page().encode())
    (folder / "NOTICES.txt").write_bytes(site_engine.notices().encode("utf-8-sig"))
    list_files(folder)


def list_files(folder: Path) -> None:
    """Writes the service worker. Any change to a file changes it, which is how a browser learns."""
    files = {
        file.relative_to(folder).as_posix(): _integrity(file)
        for file in sorted(folder.rglob("*"))
        if file.is_file() and file != folder / WORKER
    }
    source = (WEB / "site" / WORKER).read_text("utf-8")
    listed = json.dumps({"version": environments.digest([source, files]), "files": files}, indent=1)
    (folder / WORKER).write_bytes(_replaced(source, 'JSON.parse("{}")', listed).encode())


def _page() -> str:
    python = environments.program_in(environments.VENV, "python")
    policy = subprocess.check_output([python, "-c", POLICY], text=True)
    policy += "; worker-src 'self'; manifest-src 'self'"
    header = f'{CHARSET}\n    <meta http-equiv="Content-Security-Policy" content="{policy}">'
    page = _replaced((WEB / "companion" / "index.html").read_text("utf-8"), CHARSET, header)
    return _replaced(page, MAIN, BEFORE_MAIN + MAIN)


def _replaced(text: str, old: str, new: str) -> str:
    before, after = text.split(old)
    return before + new + after


def _integrity(file: Path) -> str:
    return f"sha256-{b64encode(sha256(file.read_bytes()).digest()).decode()}"
