"""The service as it ships, and routes that do no work, such as the echoes beside a turn."""

import os

from onus_solo.api.app import create_app
from onus_solo.api.http.operations import operation
from onus_solo.api.server.running import serve
from onus_solo.api.settings import read_settings
from onus_solo.model.requests import Request


@operation("POST", "/v1/echo", tag="Bench", body=Request, answer=Request)
async def echo(call):
    """Decodes the request and encodes it again."""
    return call.body


@operation("POST", "/v1/echo-bytes", tag="Bench", body=bytes, answer=bytes)
async def echo_bytes(call):
    """Sends the bytes back unread."""
    return call.body


@operation("GET", "/pid", tag="Bench", answer=dict)
async def tell_pid(call):
    """Says which worker a connection leads to."""
    return {"pid": os.getpid()}


def app(settings):
    return create_app(settings, extra=[echo, echo_bytes, tell_pid])


if __name__ == "__main__":
    serve(read_settings(os.environ), app)
