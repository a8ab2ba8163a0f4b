"""What looking ahead costs: on an ordinary board, on a large one, and at the limits."""

from itertools import chain, product

from onus_solo.arena.report import markdown_table
from tests.bench import boards
from tests.bench.client import Connection
from tests.bench.figures import bold_unless, interleaved, megabytes, ms, percentile, typical
from tests.bench.terrain import HARD_ARMIES, attempt, post

BOARDS = 100
MOST_TIMES = {"easy": 1.5, "booklet": 1, "hard": 50, "master": 300}
LOOKING = ("hard", "master")


def at_level(body, level):
    return body | {"rules": body.get("rules", {}) | {"level": level}}


def _worst_boards():
    for pair in product(boards.LAYOUTS, boards.ARMIES):
        yield ", ".join(pair), boards.worst(*pair)
    for ground, terrain, army in product(boards.GROUNDS, boards.TERRAINS, HARD_ARMIES):
        yield ", ".join([ground, terrain, *army]), boards.worst_terrain(ground, terrain, *army)


def _timed(port, a_side, count, rounds):
    bodies = [boards.mid_battle(seed, a_side) for seed in range(count)]
    requests = {level: [post(at_level(body, level)) for body in bodies] for level in MOST_TIMES}
    return interleaved(port, requests, rounds=rounds)


def levels(serve):
    """A turn at each level, and the worst boards for those that look ahead"""
    with serve() as server, Connection(server.port) as connection:
        large, small = _timed(server.port, 120, 5, 1), _timed(server.port, 12, BOARDS, 3)
        worst = {level: {} for level in LOOKING}
        for (name, body), level in product(_worst_boards(), LOOKING):
            body["include"].append("why")
            worst[level][name] = attempt(connection, at_level(body, level))[0]
        peak = max(megabytes(server, "VmHWM"))
    rows = []
    for level, most in MOST_TIMES.items():
        ratio = typical(small[level]) / typical(small["booklet"])
        slow = percentile([*chain(*small[level])], 99)
        times = bold_unless(ratio <= most, f"{ratio:.1f}")
        rows.append([level, ms(typical(small[level])), ms(slow), times, ms(typical(large[level]))])
    head = ["Level", "12 v 12", "99th percentile", "Times `booklet`", "120 v 120"]
    lines = [markdown_table(head, rows)]
    for level, took in worst.items():
        name = max(took, key=took.get)
        longest = bold_unless(took[name] < 3000, ms(took[name]))
        lines.append(f"At `{level}`, the slowest of {len(took)} boards ({name}) took {longest}.")
    lines.append(f"The largest process peaked at {bold_unless(peak < 200, f'{peak:.0f} MB')}.")
    return "\n\n".join(lines)
