"""The real server with a few more routes, which fail or wait on demand."""

import os
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

from onus_solo.api.app import create_app
from onus_solo.api.http.operations import operation
from onus_solo.api.http.problems import OF_A_DECISION
from onus_solo.api.server.running import serve
from onus_solo.api.settings import read_settings
from onus_solo.engine import play_turn
from onus_solo.model.requests import Request

COMMAND = (sys.executable, "-m", "tests.api.rigged")


def until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


@contextmanager
def on_each_worker(server, workers=2):
    """Clients whose open connections lead to different workers."""
    clients = {}

    def connect():
        client = server.client(limits=httpx.Limits(keepalive_expiry=None))
        if clients.setdefault(client.get("/pid").json()["pid"], client) is not client:
            client.close()
        return len(clients) == workers

    until(connect)
    yield list(clients.values())
    for client in clients.values():
        client.close()


def block(request, *, most_work=None):
    """Holds up its process until the folder named by the memo has a file called `go`."""
    folder = Path(request.state.memo)
    (folder / f"{os.getpid()}.pid").touch()
    until((folder / "go").exists)
    return {"pid": os.getpid()}


@operation("POST", "/v1/block", tag="Test", body=Request, answer=dict, problems=OF_A_DECISION)
async def block_a_process(call):
    return await call.decide(block, call.body)


def play_then_block(request, *, most_work=None):
    """A real turn, and then `block`, in whichever process got to the end of it."""
    play_turn(request, most_work=most_work)
    return block(request)


@operation("POST", "/v1/play-then-block", tag="Test", body=Request, answer=dict)
async def play_then_block_a_process(call):
    return await call.decide(play_then_block, call.body)


@operation("GET", "/pid", tag="Test", answer=dict)
async def tell_pid(call):
    return {"pid": os.getpid()}


@operation("GET", "/v1/fail/{id}", tag="Test", answer=dict)
async def fail(call):
    raise KeyError(call.path["id"])


def app(settings):
    return create_app(settings, extra=[block_a_process, play_then_block_a_process, tell_pid, fail])


if __name__ == "__main__":
    serve(read_settings(os.environ), app)
