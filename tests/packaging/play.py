"""Run by an installed Python: names the compiled modules, then answers a request a line."""

import sys
from importlib.machinery import EXTENSION_SUFFIXES
from typing import get_type_hints

import msgspec

from onus_solo import engine
from onus_solo.errors import ImpossibleRequest, InputNeeded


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
    name, body = msgspec.json.decode(line)
    decide = getattr(engine, name)
    try:
        write(decide(msgspec.convert(body, get_type_hints(decide)["request"])))
    except ImpossibleRequest as refusal:
        write({"refused": refusal.faults})
    except InputNeeded as question:
        write(question.need)
