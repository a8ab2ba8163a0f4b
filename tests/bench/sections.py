"""Each section takes `serve(**environment)`, starts its own servers, and gives Markdown."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from itertools import chain, product
from statistics import median

import msgspec

from onus_solo import engine
from onus_solo.api.work.workload import MOST_UNITS_INLINE
from onus_solo.arena.report import markdown_table
from onus_solo.model.requests import OptionsRequest
from tests.bench import boards
from tests.bench.client import Connection, flood, message
from tests.bench.figures import bold_unless, interleaved, megabytes, ms, percentile, typical
from tests.support.server import ROOT

BOARDS = 100


def _bodies(a_side=12):
    return [boards.mid_battle(seed, a_side) for seed in range(BOARDS)]


def _posts(path, bodies, **headers):
    return [message(path, boards.encode(body), **headers) for body in bodies]


def _share_acting(port, requests):
    """Of the units that are in no melee already. The rest were planned for, and wait."""
    with Connection(port) as connection:
        answers = [msgspec.json.decode(connection.ask(request)) for request in requests]
    acting = sum(len(answer["activations"]) for answer in answers)
    waiting = sum(w["rule"] != "move.engaged" for answer in answers for w in answer["waiting"])
    return acting / (acting + waiting)


def turn(serve):
    """A turn against an echo, and a large board against a small one"""
    small = _bodies()
    requests = {
        "Echo, bytes unread": _posts("/v1/echo-bytes", small),
        "Echo, decoded and encoded": _posts("/v1/echo", small),
        "12 v 12 turn": _posts("/v1/turn", small),
    }
    sizes = {"12 v 12": requests["12 v 12 turn"], "120 v 120": _posts("/v1/turn", _bodies(120))}
    with serve() as server:
        acting = [_share_acting(server.port, posts) for posts in sizes.values()]
        times = interleaved(server.port, requests, rounds=15)
        scaling = interleaved(server.port, sizes, rounds=3)
    named = times | {f"{size} turn, sizes alternating": scaling[size] for size in sizes}
    rows = [
        [name, ms(typical(by_board)), ms(percentile([*chain(*by_board)], 99))]
        for name, by_board in named.items()
    ]
    unread, echo, played = map(typical, times.values())
    ratios = [
        ("12 v 12, against the decoding echo", played / echo, 4, 3),
        ("12 v 12, against the echo of bytes", played / unread, 15, 5),
        (
            "120 v 120, against 12 v 12",
            typical(scaling["120 v 120"]) / typical(scaling["12 v 12"]),
            14,
            12,
        ),
    ]
    judged = [
        [name, bold_unless(ratio <= needed, f"{ratio:.1f}"), f"{needed} or less", f"{aim}"]
        for name, ratio, needed, aim in ratios
    ]
    kilobytes = median(map(len, requests["12 v 12 turn"])) / 1000
    return "\n\n".join(
        [
            markdown_table(["Request", "Median", "99th percentile"], rows),
            markdown_table(["Ratio", "Times", "Needed", "Aim"], judged),
            f"A 12 v 12 request is {kilobytes:.1f} kB. Of the units free to act, {acting[0]:.0%}"
            f" move or shoot at 12 v 12, and {acting[1]:.0%} at 120 v 120.",
        ]
    )


def _setup(body):
    players = [unit for unit in body["board"]["units"] if unit["side"] == "player"]
    board = body["board"] | {"units": players}
    return {"board": board, "roster": "carthaginian", "state": {"seed": body["state"]["seed"]}}


def _move(body):
    """A legal one, since only that is answered with a board. A charge, where there is one."""
    for unit in body["board"]["units"]:
        options = engine.list_options(msgspec.convert(body | {"unit": unit["id"]}, OptionsRequest))
        if options.charges:
            return body | {"move": {"unit": unit["id"], "charge": options.charges[0].target}}
    return body | {"move": {"unit": unit["id"], "to": unit["at"]}}


def routes(serve):
    """Each other route against a turn, and a clean body read strictly and leniently"""
    bodies = _bodies()
    combat = {"combat": {"unit": "a6", "enemy": "p6", "role": "defender"}}
    sheet = files("onus_solo.catalog").joinpath("template.en.csv").read_bytes()
    requests = {
        "`POST /v1/turn`": _posts("/v1/turn", bodies),
        "`POST /v1/turn`, strict": _posts("/v1/turn", bodies, Prefer="handling=strict"),
        "`POST /v1/turn`, resolved": _posts("/v1/turn", [b | {"resolve": True} for b in bodies]),
        **{
            f"`POST /v1/{name}`": _posts(f"/v1/{name}", bodies)
            for name in ("orders", "stance", "melee", "briefing")
        },
        "`POST /v1/event`": _posts("/v1/event", [body | combat for body in bodies]),
        "`POST /v1/options`": _posts("/v1/options", [body | {"unit": "p3"} for body in bodies]),
        "`POST /v1/move`": _posts("/v1/move", map(_move, bodies)),
        **{
            f"`POST /v1/{name}`": _posts(f"/v1/{name}", [body | combat for body in bodies])
            for name in ("odds", "fight")
        },
        "`POST /v1/setup`": _posts("/v1/setup", map(_setup, bodies)),
        "`POST /v1/rosters/import`": [message("/v1/rosters/import", sheet, Content_Type="text/csv")]
        * BOARDS,
        **{
            f"`GET /v1/{name}`": [message(f"/v1/{name}")] * BOARDS
            for name in ("rules", "cards", "rosters")
        },
    }
    reading = {
        "lenient": _posts("/v1/echo", bodies, Prefer="handling=lenient"),
        "strict": _posts("/v1/echo", bodies, Prefer="handling=strict"),
    }
    with serve() as server:
        times = {name: typical(t) for name, t in interleaved(server.port, requests, 5).items()}
        lenient, strict = map(typical, interleaved(server.port, reading, 15).values())
    a_turn = times["`POST /v1/turn`"]
    rows = [
        [name, ms(t), bold_unless(t <= a_turn or "/turn" in name, f"{t / a_turn:.2f}")]
        for name, t in times.items()
    ]
    return markdown_table(["Route", "Median", "Against a turn"], rows) + (
        f"\n\nWith no turn to hide it, on the decoding echo, a clean body takes {lenient:.3f} ms"
        f" read leniently and {strict:.3f} ms read strictly."
    )


def core(serve):
    """The game under a turn"""
    return subprocess.check_output([serve.python, "-m", "tests.bench.core"], cwd=ROOT, text=True)


def throughput(serve):
    """Turns a second"""
    turns = _posts("/v1/turn", _bodies())
    with serve(ONUS_WORKERS=1) as one, serve(ONUS_WORKERS=2) as two:
        rounds = [[flood(server.port, turns * 10, 16) for server in (one, two)] for _ in range(4)]
    # The first round warms the workers up.
    rates = [median(rates) for rates in zip(*rounds[1:], strict=True)]
    rows = [[f"{workers}", f"{rate:,.0f}"] for workers, rate in enumerate(rates, 1)]
    return markdown_table(["Workers", "12 v 12 turns a second"], rows)


def memory(serve):
    """Memory over 100,000 turns"""
    # No two requests are the same, so anything kept by request or by seed would show.
    bodies = [boards.mid_battle(n, 3 if n % 20 else 12) for n in range(BOARDS)]
    for body in bodies:
        body["state"]["seed"] = "#" * 6
    posts, rows, done = _posts("/v1/turn", bodies), [], 0
    with serve() as server:
        for total in (1_000, 100_000):
            turns = (posts[n % BOARDS].replace(b"######", b"%06d" % n) for n in range(done, total))
            flood(server.port, turns, 4)
            sizes, done = megabytes(server, "VmRSS"), total
            rows.append([f"{total:,}", f"{max(sizes):.1f} MB", f"{sum(sizes):.1f} MB"])
    return markdown_table(["After turns", "Largest process", "All processes"], rows)


def stall(serve):
    """Other requests while a hard board is being played"""
    probes = {
        "`GET /health/live`": [message("/health/live")] * BOARDS,
        "12 v 12 turn": _posts("/v1/turn", _bodies()),
    }

    def probe_for(seconds):
        times, end = {name: [] for name in probes}, time.monotonic() + seconds
        with Connection(server.port) as connection:
            while time.monotonic() < end:
                for name, posts in probes.items():
                    times[name].append(connection.time(posts[len(times[name]) % BOARDS]))
                    time.sleep(0.005)
        return times

    with serve() as server, Connection(server.port) as hog, ThreadPoolExecutor(1) as beside:
        runs = {"Nothing": probe_for(2)}
        # The smaller board is the largest that a worker plays itself, rather than in a helper.
        for a_side in (boards.FULL, MOST_UNITS_INLINE // 2):
            (hard,) = _posts("/v1/turn", [boards.worst("blocks", "worn shooters", a_side=a_side)])
            hog.ask(hard)
            probing, hogged = beside.submit(probe_for, 4), []
            while not probing.done():
                hogged.append(hog.time(hard))
            runs[f"{a_side} v {a_side}, {ms(median(hogged))} a turn"] = probing.result()
    rows = [
        [other, name, *map(ms, (median(times), percentile(times, 99), max(times)))]
        for other, run in runs.items()
        for name, times in run.items()
    ]
    return markdown_table(["Beside", "Request", "Median", "99th percentile", "Slowest"], rows)


def worst(serve):
    """The worst boards within the limits"""

    def attempt(layout, army, face, path="/v1/turn"):
        return connection.time(message(path, boards.encode(boards.worst(layout, army, face))))

    def slowest(times, count):
        return sorted(times, key=times.get, reverse=True)[:count]

    with serve() as server, Connection(server.port) as connection:
        connection.ask(*_posts("/v1/turn", [boards.mid_battle(0, 120)]))
        first = {pair: attempt(*pair, 5) for pair in product(boards.LAYOUTS, boards.ARMIES)}
        # An army that is quick under one stance may be slow under another: each gets its chance.
        suspects = [
            slowest(
                {pair: t for pair, t in first.items() if pair[1] == army},
                1,
            )[0]
            for army in boards.ARMIES
        ]
        again = {
            pair: [
                *(first[pair] if face == 5 else attempt(*pair, face) for face in range(1, 7)),
                attempt(*pair, 5, "/v1/briefing"),
            ]
            for pair in dict.fromkeys([*slowest(first, 1), *suspects])
        }
        peaks = megabytes(server, "VmHWM")

    def cell(took):
        return bold_unless(took < 1000, f"{took:,.0f}")

    grid = [[lay, *(cell(first[lay, army]) for army in boards.ARMIES)] for lay in boards.LAYOUTS]
    faces = [[", ".join(pair), *map(cell, times)] for pair, times in again.items()]
    longest = max(chain(*again.values()))
    return "\n\n".join(
        [
            markdown_table(["ms, with a 5 for the stance", *boards.ARMIES], grid),
            markdown_table(["ms, by the stance die", *"123456", "Briefing"], faces),
            f"The slowest took {bold_unless(longest < 1000, ms(longest))} (needed: under 1 s). The"
            f" largest process peaked at {bold_unless(max(peaks) < 200, f'{max(peaks):.0f} MB')}"
            f" (needed: under 200 MB); all {len(peaks)} peaks add up to {sum(peaks):.0f} MB.",
        ]
    )
