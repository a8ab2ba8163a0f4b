"""The site, built as a user would, and a plain static server that has it under a sub-path."""

import contextlib
import sqlite3
import subprocess
import sys

from tests.support.server import ROOT
from tests.support.static import StaticServer

SUB_PATH = "onus"


def built_in(root):
    """Once, however many workers ask. SQLite's is a lock that every system has."""
    folder = root / SUB_PATH
    with contextlib.closing(sqlite3.connect(root / "lock", timeout=900)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (folder / "service-worker.js").exists():
            subprocess.run([sys.executable, ROOT / "tasks.py", "site", folder], check=True)
    return folder


class StaticHost(StaticServer):
    def __init__(self, folder):
        super().__init__(folder.parent)
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/{folder.name}/"
