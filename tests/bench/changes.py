"""How soon a write is heard of on another worker, and what open streams cost a turn."""

import random
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from itertools import product
from statistics import mean, median

from onus_solo.arena.report import markdown_table
from tests.bench import boards
from tests.bench.client import Connection, message
from tests.bench.figures import bold_unless, ms, percentile
from tests.sessions.support import Game, Redis, Sqlite

WRITES, STREAMS, BOARDS = 100, 200, 6
# Long enough to hold every stream's keep-alive, and the watcher's sweeps.
SPELL_SECONDS = 12
STORES = {"SQLite": Sqlite, "Redis": Redis}


@contextmanager
def _served(serve, store, **settings):
    with (
        tempfile.TemporaryDirectory(prefix="onus-bench-") as folder,
        store(folder) as backend,
        serve(**backend.settings, **settings) as server,
    ):
        yield server


def _follow(connection, path):
    connection.sendall(message(f"{path}/changes"))
    connection.read_past(b'"revision"')


def _on_two_workers(stack, port):
    by_worker = {}
    for _ in range(1000):
        connection = Connection(port)
        if by_worker.setdefault(connection.ask(message("/pid")), connection) is not connection:
            connection.close()
        if len(by_worker) == 2:
            return map(stack.enter_context, by_worker.values())
        time.sleep(0.02)
    raise RuntimeError("One worker took every connection.")


def _delays(server):
    dice, delays = random.Random(0), []
    with server.client() as client, ExitStack() as stack:
        path = Game.start(client, boards.mid_battle(0)["board"]).path
        writer, listener = _on_two_workers(stack, server.port)
        _follow(listener, path)
        for n in range(WRITES):
            time.sleep(dice.uniform(0, 0.2))  # or each write would come just after a look
            writer.ask(message(f"{path}/{'undo' if n % 2 else 'turn'}", b"{}"))
            acknowledged = time.perf_counter()
            listener.read_past(b'{"revision":%d}' % (n + 2))
            delays.append(1000 * (time.perf_counter() - acknowledged))
    return delays


def _games(server, bodies):
    """The first are those that get played."""
    with server.client() as client:
        starts = (bodies[n % BOARDS] for n in range(STREAMS))
        return [Game.start(client, body["board"], state=body["state"]).path for body in starts]


def _spell(times, bodies, games, watched):
    """Plays on both servers by turns, while one of them has a stream open on each of its games."""
    with ExitStack() as stack:
        streams = [stack.enter_context(Connection(watched)) for _ in games[watched]]
        for stream, path in zip(streams, games[watched], strict=True):
            _follow(stream, path)
        players = [(port, stack.enter_context(Connection(port))) for port in games]
        end = time.monotonic() + SPELL_SECONDS
        while time.monotonic() < end:
            for (board, body), (port, player) in product(enumerate(bodies), players):
                path, table = games[port][board], boards.encode({"table": body["table"]})
                stateless, kept = (
                    message("/v1/turn", boards.encode(body)),
                    message(f"{path}/turn", table),
                )
                times["Stateless", port == watched].append(player.time(stateless))
                times["In a session", port == watched].append(player.time(kept))
                player.ask(message(f"{path}/undo", b""))
            players.reverse()
        for stream in streams:  # one that had ended would have cost nothing
            stream.read_past(b": keep-alive")


def _costs(servers):
    bodies, times = [boards.mid_battle(seed) for seed in range(BOARDS)], defaultdict(list)
    games = {server.port: _games(server, bodies) for server in servers}
    for watched in games:
        _spell(times, bodies, games, watched)
    for kind in ("Stateless", "In a session"):
        none, many = times[kind, False], times[kind, True]
        ratios = (average(many) / average(none) for average in (median, mean))
        judged = (bold_unless(ratio <= 1.1, f"{ratio:.2f}") for ratio in ratios)
        yield [kind, ms(median(none)), ms(median(many)), *judged]


def changes(serve):
    """From a write to its event on another worker, and a turn beside open streams"""
    delays, costs = [], []
    for name, store in STORES.items():
        with _served(serve, store, ONUS_WORKERS=2) as server:
            each = _delays(server)
        slowest = bold_unless(max(each) < 300, ms(max(each)))
        delays.append([name, ms(median(each)), ms(percentile(each, 95)), slowest])
        with _served(serve, store) as one, _served(serve, store) as other:
            costs += [[name, *row] for row in _costs([one, other])]
    heads = ["Store", "12 v 12 turn", "No stream", f"{STREAMS} streams", "Times", "Times, by means"]
    return "\n\n".join(
        [
            markdown_table(["Store", "Median delay", "95th percentile", "Slowest"], delays),
            markdown_table(heads, costs),
            "Needed: a delay well within 1 s (aim: under 300 ms), and 1.10 times or less.",
        ]
    )
