"""What terrain costs: on an ordinary table, and at the limits."""

from itertools import product
from time import perf_counter

from onus_solo.arena.report import markdown_table
from tests.bench import boards
from tests.bench.client import Connection, message
from tests.bench.figures import bold_unless, interleaved, megabytes, ms, typical

BOARDS = 100
HARD_ARMIES = (
    ("blocks", "foot"),
    ("blocks", "worn shooters"),
    ("crowd", "horse"),
    ("crowd", "widest rules"),
    ("tiny", "shooters"),
    ("two huge piles", "horse"),
)


def post(body):
    return message("/v1/turn", boards.encode(body))


def attempt(connection, body):
    """Its time, and whether it was refused for taking too much measuring."""
    start = perf_counter()
    try:
        return connection.time(post(body)), False
    except RuntimeError as refusal:
        if "too much measuring" not in str(refusal):
            raise
        return 1000 * (perf_counter() - start), True


def terrain(serve):
    """A turn among eight features, and the worst terrain within the limits"""
    bare = [boards.mid_battle(seed) for seed in range(BOARDS)]
    dressed = [boards.with_terrain(body) for body in bare]
    requests = {"bare": [*map(post, bare)], "dressed": [*map(post, dressed)]}
    grounds = list(product(boards.GROUNDS, boards.TERRAINS))
    with serve() as server, Connection(server.port) as connection:
        without, among = map(typical, interleaved(server.port, requests, rounds=10).values())
        connection.ask(post(boards.mid_battle(0, 120)))
        times = {
            (ground, army): attempt(connection, boards.worst_terrain(*ground, *army))
            for ground, army in product(grounds, HARD_ARMIES)
        }
        ground, army = max(times, key=times.get)
        by_face = [
            attempt(connection, boards.worst_terrain(*ground, *army, face)) for face in range(1, 7)
        ]
        peak = max(megabytes(server, "VmHWM"))

    def cell(took, is_refused):
        return f"{took:,.0f}{', refused' * is_refused}"

    grid = [[", ".join(each), *(cell(*times[each, a]) for a in HARD_ARMIES)] for each in grounds]
    ratio, (longest, _) = among / without, max(*times.values(), *by_face)
    return "\n\n".join(
        [
            f"A 12 v 12 turn takes {ms(among)} among eight features, and {ms(without)} with none:"
            f" {bold_unless(ratio <= 2, f'{ratio:.2f}')} times as long (needed: 2 or less).",
            markdown_table(["ms", *map(", ".join, HARD_ARMIES)], grid),
            f"The slowest, under any stance, took {bold_unless(longest < 2000, ms(longest))}"
            f" (needed: under 2 s). The largest process peaked at"
            f" {bold_unless(peak < 200, f'{peak:.0f} MB')} (needed: under 200 MB).",
        ]
    )
