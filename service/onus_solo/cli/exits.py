"""How a command ends."""

import sys
from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    REFUSED = 1
    USAGE = 2
    INPUT_NEEDED = 3
    INTERRUPTED = 130


def complain(line: str) -> None:
    print(printable(f"onus-solo: {line}"), file=sys.stderr)


def printable(text: str) -> str:
    """A unit's name must not be able to send commands to the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)
