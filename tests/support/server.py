"""The real `onus-solo serve`, on a free loopback port."""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
COMMAND = (sys.executable, "-m", "onus_solo.cli")
START_SECONDS = 60
# What to add to a server's environment for each event loop. TEST_LOOP chooses for every server.
LOOPS = {
    "uvloop": {"PYTHONPATH": ""},
    "asyncio": {"PYTHONPATH": Path(__file__).with_name("no_uvloop")},
}


@dataclass
class Server:
    url: str
    port: int
    process: subprocess.Popen
    log_file: Path

    def client(self, **options):
        return httpx.Client(base_url=self.url, trust_env=False, **{"timeout": 30, **options})

    def log(self):
        return self.log_file.read_text(encoding="utf-8")

    def kill(self):
        """`kill -9` of the server and all its workers."""
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def clean_environment(**env):
    """This process's environment, less the developer's own settings."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("ONUS_")}
    return kept | {name: str(value) for name, value in env.items()}


@contextlib.contextmanager
def running_server(*, command=(*COMMAND, "serve"), cwd=None, **env):
    """Keywords are environment variables, such as `ONUS_WORKERS=2`; `ONUS_PORT` fixes the port."""
    if loop := os.environ.get("TEST_LOOP"):
        env = LOOPS[loop] | env
    with tempfile.TemporaryDirectory(prefix="onus-") as folder:
        env = {"ONUS_DATA_DIR": Path(folder, "data"), "ONUS_PORT": free_port(), **env}
        log_file = Path(folder, "server.log")
        with log_file.open("wb") as log:
            process = subprocess.Popen(
                command,
                cwd=cwd,
                env=clean_environment(**{"TMPDIR": folder, **env}),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        port = int(env["ONUS_PORT"])
        server = Server(f"http://127.0.0.1:{port}", port, process, log_file)
        try:
            _wait_until_live(server)
            yield server
        finally:
            process.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(5)
            server.kill()


def _wait_until_live(server):
    deadline = time.monotonic() + START_SECONDS
    with server.client() as client:
        while server.process.poll() is None and time.monotonic() < deadline:
            with contextlib.suppress(httpx.TransportError):
                client.get("/health/live")
                return
            time.sleep(0.05)
    raise RuntimeError(f"The server did not start:\n{server.log()}")
