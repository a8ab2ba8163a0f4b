"""What the sections share: interleaved timing, percentiles, and a server's memory."""

import math
import re
from contextlib import suppress
from pathlib import Path
from statistics import median

from tests.bench.client import Connection


def interleaved(port, requests, rounds):
    """
    Times each kind of request on every board, kind after kind, so that noise falls on all alike.
    The order rotates: no kind always follows the one that empties the processor's caches.
    `requests` has a list for each kind. Gives, for each kind, a list of times for each board.
    """
    kinds = list(requests)
    times = {kind: [[] for _ in boards] for kind, boards in requests.items()}
    with Connection(port) as connection:
        for kind in kinds:
            for request in requests[kind][:10]:
                connection.ask(request)
        for _ in range(rounds):
            for board in range(len(requests[kinds[0]])):
                for kind in kinds:
                    times[kind][board].append(connection.time(requests[kind][board]))
                kinds.append(kinds.pop(0))
            kinds.reverse()
    return times


def typical(by_board):
    """The median over the boards, of each board's median."""
    return median(map(median, by_board))


def percentile(times, rank):
    return sorted(times)[math.ceil(len(times) * rank / 100) - 1]


def ms(time):
    return f"{time:,.{2 if time < 10 else 1 if time < 100 else 0}f} ms"


def bold_unless(met, figure):
    return figure if met else f"**{figure}**"


def megabytes(server, field):
    """`VmRSS` (now) or `VmHWM` (at its peak) of each of the server's processes. Linux only."""
    sizes = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, TypeError):
            group = (process / "stat").read_text().rpartition(")")[2].split()[2]
            if int(group) == server.process.pid:
                size = re.search(rf"{field}:\s*(\d+)", (process / "status").read_text())[1]
                sizes.append(int(size) * 1024 / 1e6)
    return sizes
