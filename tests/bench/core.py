"""Times the game under a turn, in the process of whichever Python runs this."""

import time
from functools import partial

from onus_solo import engine
from onus_solo.arena.report import markdown_table
from onus_solo.game.boards import position_of
from tests.bench import boards
from tests.bench.figures import bold_unless, typical
from tests.support.half_turn import play_half_turn

BOARDS, ROUNDS = 100, 15
A_TURN = "`play_turn`"
# The most that each may cost, as a share of a turn.
MOST = {"A copy of the position": 0.03, "A half-turn in the game: plan and dice": 0.5}


def timed(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def main():
    requests = [boards.request(boards.mid_battle(seed)) for seed in range(BOARDS)]
    times = {name: [[] for _ in requests] for name in (A_TURN, *MOST)}
    for round_ in range(ROUNDS):
        for board, request in enumerate(requests):
            position = position_of(request.board, request.rules)
            works = (
                partial(engine.play_turn, request),
                position.copy,
                partial(play_half_turn, position.copy(), request),
            )
            named = list(zip(times, works, strict=True))
            for name, work in named[round_ % 3 :] + named[: round_ % 3]:
                times[name][board].append(timed(work))
    took = {name: typical(by_board) for name, by_board in times.items()}
    shares = {name: each / took[A_TURN] for name, each in took.items()}
    rows = [
        [name, f"{took[name]:.3f} ms", bold_unless(share <= MOST.get(name, 1), f"{share:.1%}")]
        for name, share in shares.items()
    ]
    print(markdown_table(["12 v 12, in process", "Median", "Of a turn"], rows))


if __name__ == "__main__":
    main()
