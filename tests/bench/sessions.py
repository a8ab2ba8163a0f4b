"""What keeping a game adds to a turn, early and late, and the room that a game takes."""

import tempfile
from collections import defaultdict
from itertools import count

import msgspec

from onus_solo.arena.report import markdown_table
from tests.bench import boards
from tests.bench.client import Connection, message
from tests.bench.figures import bold_unless, ms, typical
from tests.sessions.support import Game, Redis, Sqlite, ok

BOARDS, ROUNDS = 6, 20
EARLY, LATE = 20, 200
STORES = {
    "Redis, `appendfsync everysec`": lambda folder: Redis(folder, "--appendfsync", "everysec"),
    "Redis, `appendfsync always`": Redis,
    "SQLite": Sqlite,
}


def _played(client, turns):
    """The export of a game of that many turns, each from a mid-battle board."""
    game = Game.start(client, boards.mid_battle(0)["board"])
    for turn in range(turns):
        ok(game.post("/turn", {"board": boards.mid_battle(turn % BOARDS)["board"]}, If_Match="*"))
    return game.export()


def _requests(client, exports, body):
    """For each kind, a turn and its undo. All have the same board, cards and die to play."""
    stateless = message("/v1/turn", boards.encode(body))
    kinds, table, keys = {"stateless": lambda: (stateless, None)}, {"table": body["table"]}, count()
    paths = {
        turn: Game.restore(client, export | {part: body[part] for part in ("board", "state")}).path
        for turn, export in exports.items()
    }

    def turn_of(path, **headers):
        return message(f"{path}/turn", boards.encode(table), **headers), message(
            f"{path}/undo", b""
        )

    return kinds | {
        "early": lambda: turn_of(paths[EARLY]),
        "late": lambda: turn_of(paths[LATE]),
        "keyed": lambda: turn_of(paths[EARLY], Idempotency_Key=next(keys)),
    }


def _times(server, client, exports):
    by_board = [_requests(client, exports, boards.mid_battle(seed)) for seed in range(BOARDS)]
    times = defaultdict(lambda: [[] for _ in by_board])
    kinds = list(by_board[0])
    with Connection(server.port) as connection:
        for _ in range(ROUNDS):
            for board, requests in enumerate(by_board):
                for kind in kinds:
                    turn, undo = requests[kind]()
                    times[kind][board].append(connection.time(turn))
                    if undo:
                        connection.ask(undo)
            kinds.append(kinds.pop(0))
    return {kind: typical(each) for kind, each in times.items()}


def _stored_bytes(backend, game):
    if isinstance(backend, Redis):
        return backend.client.memory_usage(f"onus:game:{game.id}", samples=0)
    sizes = (
        "SELECT length(head) FROM games WHERE id = :id"
        " UNION ALL SELECT length(step) FROM steps WHERE game = :id"
        " UNION ALL SELECT length(receipt) FROM receipts WHERE game = :id"
    )
    with backend.connect() as db:
        return sum(size for (size,) in db.execute(sizes, {"id": game.id}))


def _room(backend, client, exports):
    games = [Game.start(client, boards.mid_battle(0)["board"])]
    games += [Game.restore(client, export) for export in exports.values()]
    busy = Game.start(client, boards.mid_battle(0)["board"])
    for turn in range(EARLY):
        ok(busy.post("/turn", Idempotency_Key=str(turn)))
        for n in range(10):
            ok(busy.patch(f"p{n + 1}", {"wounds": turn % 2}, Idempotency_Key=f"{turn}/{n}"))
    return [*games, busy], [f"{_stored_bytes(backend, g) / 1000:,.0f} kB" for g in (*games, busy)]


def sessions(serve):
    """A session's 12 v 12 turn against a stateless one"""
    speeds, sizes, exports = [], {}, {}
    for name, store in STORES.items():
        with (
            tempfile.TemporaryDirectory(prefix="onus-bench-") as folder,
            store(folder) as backend,
            serve(**backend.settings) as server,
            server.client() as client,
        ):
            exports = exports or {turn: _played(client, turn - 1) for turn in (EARLY, LATE)}
            time = _times(server, client, exports)
            games, sizes[type(backend).__name__] = _room(backend, client, exports)
            sizes["Export"] = [
                f"{len(msgspec.json.encode(g.export())) / 1000:,.0f} kB" for g in games
            ]
        ratios = [time[kind] / time["stateless"] for kind in ("early", "keyed")]
        early, keyed = (bold_unless(r <= 2 or store is Sqlite, f"{r:.2f}") for r in ratios)
        late = f"{time['late'] / time['early']:.2f}"
        speeds.append([name, ms(time["stateless"]), ms(time["early"]), early, keyed, late])
    return "\n\n".join(
        [
            markdown_table(
                ["Store", "Stateless", "Session", "Times", "With a key", "Turn 200 / turn 20"],
                speeds,
            ),
            markdown_table(
                ["Size", "New", "At turn 20", "At turn 200", "20 turns, 200 patches, with keys"],
                [[name, *row] for name, row in sorted(sizes.items())],
            ),
        ]
    )
