"""The service as it ships, and routes that do no work, such as the echoes beside a turn."""

import json
import os
from contextlib import suppress

import msgspec

from onus_solo.api.app import create_app
from onus_solo.api.http.operations import operation
from onus_solo.api.server.running import serve
from onus_solo.api.settings import read_settings
from onus_solo.model.requests import Request
from onus_solo.reading.export import MAX_IMPORT


@operation("POST", "/v1/echo", tag="Bench", body=Request, answer=Request)
async def echo(call):
    """Decodes the request and encodes it again."""
    return call.body


@operation("POST", "/v1/echo-bytes", tag="Bench", body=bytes, answer=bytes)
async def echo_bytes(call):
    """Sends the bytes back unread."""
    return call.body


@operation("POST", "/v1/parse", tag="Bench", body=bytes, body_limit=MAX_IMPORT, answer=bytes)
async def parse(call):
    """Parses the body as any service would, and does nothing with it."""
    with suppress(ValueError, RecursionError, msgspec.DecodeError):
        is_json = call.headers["content-type"] == "application/json"
        (json.loads if is_json else msgspec.msgpack.decode)(call.body)
    return b"{}"


@operation("GET", "/pid", tag="Bench", answer=dict)
async def tell_pid(call):
    """Says which worker a connection leads to."""
    return {"pid": os.getpid()}


def app(settings):
    return create_app(settings, extra=[echo, echo_bytes, parse, tell_pid])


if __name__ == "__main__":
    serve(read_settings(os.environ), app)
