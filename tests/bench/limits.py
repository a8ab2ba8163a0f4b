"""Junk at each limit, and the largest games: what they cost, and what others wait meanwhile."""

import resource
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

import msgspec

from onus_solo.arena.report import markdown_table
from onus_solo.reading.body import MAX_BODY
from onus_solo.reading.export import MAX_IMPORT
from onus_solo.sessions.game import MAX_EVENTS, MAX_GAME_BYTES
from tests.bench import boards
from tests.bench.client import Connection, message
from tests.bench.figures import bold_unless, megabytes, ms
from tests.sessions.support import COMBAT, Game, ok
from tests.support.junk import junk

CAP_MB, AT_ONCE = 512, 8
IMPORT = "/v1/sessions/import"
HEALTH = message("/health/ready")


@contextmanager
def _capped(serve):
    """Each process fails at the cap. The figures add up the peaks of all of them."""
    with serve() as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (CAP_MB * 10**6,) * 2)
        yield server


@contextmanager
def _watching(server):
    """Gives the list of how long each health check took."""
    times, done = [], threading.Event()

    def watch():
        with Connection(server.port) as connection:
            while not (times and done.wait(0.005)):
                start = time.perf_counter()
                assert b"degraded" not in connection.ask(HEALTH)
                times.append(1000 * (time.perf_counter() - start))

    with ThreadPoolExecutor(1) as beside:
        watching = beside.submit(watch)
        try:
            yield times
        finally:
            done.set()
        watching.result()


def _verdicts(server, waits):
    peak = sum(megabytes(server, "VmHWM"))
    return (
        bold_unless(max(waits) <= 100, ms(max(waits))),
        bold_unless(peak <= CAP_MB, f"{peak:.0f} MB"),
    )


def _junk(serve, path, size, rounds):
    with (
        _capped(serve) as server,
        serve() as plain,
        Connection(server.port) as ours,
        Connection(plain.port) as theirs,
    ):
        for name, (body, content_type) in junk(size).items():
            refuse, parse = (
                message(to, body, Content_Type=content_type) for to in (path, "/v1/parse")
            )
            ours.ask(refuse, b"4")  # a helper starts
            pairs = [(ours.time(refuse, b"4"), theirs.time(parse)) for _ in range(rounds)]
            with _watching(server) as waits:
                ours.ask(refuse, b"4")
            refused, parsed = map(median, zip(*pairs, strict=True))
            times = bold_unless(refused <= 2 * parsed, f"{refused / parsed:.2f}")
            yield [name, ms(refused), ms(parsed), times, *_verdicts(server, waits)]


def _longest_game(client):
    """Real 12 v 12 turns, as text, and as many of them as a game has room for."""
    game = Game.start(client, boards.mid_battle(0)["board"])
    for seed in range(10):
        turn = {"board": boards.mid_battle(seed)["board"], "include": ["summary"]}
        ok(game.post("/turn", turn, If_Match="*"))
    export = game.export()
    steps = export["done"][1:]
    room = MAX_GAME_BYTES - len(msgspec.json.encode(export))
    export["done"] += steps * (room // len(msgspec.json.encode(steps)))
    return msgspec.json.encode(export)


def _most_events(client):
    game = Game.start(client)
    ok(game.post("/event", {"combat": COMBAT}))
    export = game.export()
    return Game.restore(client, export | {"decisions": export["decisions"] * (MAX_EVENTS - 1)})


def _at_once(server, request):
    def ask(_):
        with Connection(server.port) as connection:
            return connection.time(request)

    with _watching(server) as waits, ThreadPoolExecutor(AT_ONCE) as senders:
        times = list(senders.map(ask, range(AT_ONCE)))
    return [ms(min(times)), ms(max(times)), *_verdicts(server, waits)]


def _largest(serve):
    with _capped(serve) as server, server.client() as client:
        export = _longest_game(client)
        path = f"/v1/sessions/{ok(client.post(IMPORT, content=export))['id']}"
        size = f"{len(export) / 2**20:.0f} MiB"
        requests = {
            f"Import of {size}": message(IMPORT, export),
            "Its export": message(f"{path}/export"),
            "Its history": message(f"{path}/history"),
            f"A game with {MAX_EVENTS:,} events": message(_most_events(client).path),
        }
        for name, request in requests.items():
            yield [name, *_at_once(server, request)]


def limits(serve):
    """Junk at each limit, and the largest games, under a cap of 512 MB"""
    beside = ["Slowest health check", "Peak so far"]
    heads = ["Refused in", "Parsed in", "Times", *beside]
    return "\n\n".join(
        [
            markdown_table(["512 KiB as a turn", *heads], [*_junk(serve, "/v1/turn", MAX_BODY, 9)]),
            markdown_table(["16 MiB as an import", *heads], [*_junk(serve, IMPORT, MAX_IMPORT, 3)]),
            markdown_table([f"{AT_ONCE} at once", "First", "Last", *beside], [*_largest(serve)]),
        ]
    )
