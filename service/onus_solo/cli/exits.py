"""How a command ends."""

import sys
from enum import IntEnum

from onus_solo.cli.terminal import printable


class Exit(IntEnum):
    OK = 0
    REFUSED = 1
    USAGE = 2
    INPUT_NEEDED = 3
    INTERRUPTED = 130


def complain(line: str) -> None:
    print(printable(f"onus-solo: {line}"), file=sys.stderr)
