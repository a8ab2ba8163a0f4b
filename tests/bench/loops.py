"""What a request on an open connection costs on asyncio's own loop, which Windows has."""

from contextlib import ExitStack
from statistics import median

from onus_solo.arena.report import markdown_table
from tests.bench import boards
from tests.bench.client import Connection, message
from tests.bench.figures import bold_unless, ms
from tests.support.server import LOOPS

WARM_UP, ROUNDS = 20, 300


def _medians(connections, request):
    """By turns, so that noise falls on both loops alike."""
    times, order = {loop: [] for loop in connections}, list(connections)
    for _ in range(WARM_UP + ROUNDS):
        for loop in order:
            times[loop].append(connections[loop].time(request))
        order.reverse()
    return {loop: median(each[WARM_UP:]) for loop, each in times.items()}


def loops(serve):
    """A keep-alive request on asyncio's own loop, and on uvloop"""
    body = boards.encode(boards.mid_battle(0))
    requests = {
        "Health": message("/health/live"),
        "Echo": message("/v1/echo", body),
        "12 v 12 turn": message("/v1/turn", body),
    }
    rows = []
    with ExitStack() as stack:
        servers = {loop: stack.enter_context(serve(**env)) for loop, env in LOOPS.items()}
        opened = {loop: stack.enter_context(Connection(one.port)) for loop, one in servers.items()}
        for name, request in requests.items():
            time = _medians(opened, request)
            ratio = time["asyncio"] / time["uvloop"]
            judged = bold_unless(ratio < 2, f"{ratio:.2f}")
            rows.append([name, ms(time["uvloop"]), ms(time["asyncio"]), judged])
    table = markdown_table(["Request", "uvloop", "asyncio", "Times"], rows)
    return f"{table}\n\nNeeded: under 2 times."
