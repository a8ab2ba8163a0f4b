"""The site, built as a user would, and a plain static server that has it under a sub-path."""

import contextlib
import sqlite3
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.server import ROOT

SUB_PATH = "onus"


def built_in(root):
    """Once, however many workers ask. SQLite's is a lock that every system has."""
    folder = root / SUB_PATH
    with contextlib.closing(sqlite3.connect(root / "lock", timeout=900)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        if not (folder / "service-worker.js").exists():
            subprocess.run([sys.executable, ROOT / "tasks.py", "site", folder], check=True)
    return folder


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Quiet, directory=folder.parent))
        self.folder = folder
        self.url = f"http://127.0.0.1:{self.server_port}/{folder.name}/"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def server_close(self):
        self.shutdown()
        super().server_close()

    def handle_error(self, *_):
        """A tab that closes leaves its downloads unfinished."""
