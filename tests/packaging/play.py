"""Run by an installed Python: names the compiled modules, then answers a request a line."""

import sys
from importlib.machinery import EXTENSION_SUFFIXES

import msgspec

from onus_solo import engine
from onus_solo.errors import InputNeeded
from onus_solo.model.requests import Request, SetupRequest


def write(value):
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


write(
    [
        name
        for name, module in sys.modules.items()
        if name.startswith("onus_solo.")
        and not name.endswith("__mypyc")
        and module.__file__.endswith(tuple(EXTENSION_SUFFIXES))
    ]
)
for line in sys.stdin.buffer:
    decision, body = msgspec.json.decode(line)
    request = msgspec.convert(body, SetupRequest if decision == "set_up" else Request)
    try:
        write(getattr(engine, decision)(request))
    except InputNeeded as question:
        write(question.need)
