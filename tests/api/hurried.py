"""The real server with short time limits, and a small cap on connections as Windows has."""

import asyncio
import gc
import os
import socket
import sys

from onus_solo.api.app import create_app
from onus_solo.api.http.operations import operation
from onus_solo.api.server import connections, running
from onus_solo.api.settings import read_settings
from tests.api import rigged

COMMAND = (sys.executable, "-m", "tests.api.hurried")
SECONDS, IDLE_SECONDS, MOST_OPEN = 1, 4, 20


@operation("GET", "/loop", tag="Test", answer=dict)
async def tell_loop(call):
    opened = next(one for one in gc.get_objects() if type(one) is connections.Connection)
    sockets = [one.transport.get_extra_info("socket") for one in opened.connections]
    return {
        "module": type(asyncio.get_running_loop()).__module__,
        "requests": len(opened.tasks),
        "no_delay": all(one.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY) for one in sockets),
    }


@operation("GET", "/headers", tag="Test", answer=dict)
async def tell_headers(call):
    return {"names": list(call.headers)}


def app(settings):
    service = create_app(settings, extra=[tell_loop, tell_headers, rigged.block_a_process])

    async def delaying(scope, receive, send):
        if scope.get("query_string") == b"read-late":
            await asyncio.sleep(2.5 * SECONDS)
        await service(scope, receive, send)

    return delaying


if __name__ == "__main__":
    connections.ARRIVAL_SECONDS = connections.LINGER_SECONDS = SECONDS
    connections.MOST_OPEN, running.IDLE_SECONDS = MOST_OPEN, IDLE_SECONDS
    running.serve(read_settings(os.environ), app)
