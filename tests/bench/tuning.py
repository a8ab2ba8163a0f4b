"""Tunes the weights of the levels that look ahead. docs/levels.md has the method.

Run it on a compiled build, with a count of rounds. It prints the weights after each.
"""

import math
import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random
from unittest.mock import patch

from onus_solo import engine
from onus_solo.arena.battle import MAX_TURNS, play_battle
from onus_solo.arena.pairings import Pairing
from onus_solo.game.boards import position_of
from onus_solo.game.victory import left_to, lost_by, points
from onus_solo.search.weights import WEIGHTS

FIRST_NUMBER = 1_000_000  # the arena's own batches stay below it
# `bait` and `corner` are left out, to be measured on.
OPPONENTS = [
    *["booklet"] * 6,
    *["master"] * 4,
    *("rush", "kite", "archer_line", "turtle_at_12", "armored_turtle", "general_bait"),
]
SHARES = [
    *("by_points", "stakes", "wounded", "general_wounded", "broken", "fleeing", "reply"),
    *("follow_up", "crowding", "stretch", "enemy_comes", "closes_range"),
    *("enemy_bars_charge", "friend_bars_charge", "enemy_bars_shot", "friend_bars_shot"),
]
SIZES = [
    *(
        "shooter",
        "own",
        "general",
        "own_general",
        "objective",
        "orders",
        "wary_of_blows",
        "strays",
        "margin",
    ),
    *("own_turn", "next_turn", "long_run", "pace", "own_pace", "errand", "impatience", "hand"),
]
PAIRS_A_ROUND = 200
STEP = 10.0


def shifted(weights, steps):
    """A share moves in its odds, so that it stays between 0 and 1."""
    moved = {name: weights[name] * math.exp(0.4 * steps[name]) for name in SIZES}
    for name in SHARES:
        odds = weights[name] / (1 - weights[name]) * math.exp(0.8 * steps[name])
        moved[name] = odds / (1 + odds)
    return moved


def merit(pairing, own, opponents):
    """A win, the more if it is quick and cheap. A near thing tells more than a bare result."""

    def play_turn(request, real=engine.play_turn):
        for name, value in (opponents if "/" in request.state.seed else own).items():
            setattr(WEIGHTS, name, value)
        return real(request)

    with patch.object(engine, "play_turn", play_turn):
        battle = play_battle(pairing)
    assert not battle.crash, (pairing, battle.crash)
    if not battle.outcome:
        return -0.2
    position, has_won = position_of(battle.turns[-1].after, pairing.rules), battle.outcome.winner
    ours, theirs = (
        points(lost_by(position, is_ai))
        / points(lost_by(position, is_ai) + left_to(position, is_ai))
        for is_ai in (True, False)
    )
    return (
        (1 - 0.6 * ours - 0.1 * len(battle.turns) / MAX_TURNS) if has_won == "ai" else 0.4 * theirs
    )


def try_a_shift(weights, number):
    """One battle, played with the weights shifted one way at random, and then the other way."""
    dice = Random(number)
    steps = {name: dice.choice((-1, 1)) for name in weights}
    opponent = dice.choice(OPPONENTS)
    level = "master" if opponent == "master" or dice.random() < 0.6 else "hard"
    pairing = Pairing(opponent, number, terrain=dice.random() < 0.3, level=level)
    ways = steps, {name: -step for name, step in steps.items()}
    one, other = (merit(pairing, shifted(weights, way), weights) for way in ways)
    return {name: step * (one - other) / 2 for name, step in steps.items()}


def main(rounds, first=FIRST_NUMBER):
    weights = {name: getattr(WEIGHTS, name) for name in SHARES + SIZES}
    with ProcessPoolExecutor() as pool:
        for start in range(first, first + rounds * PAIRS_A_ROUND, PAIRS_A_ROUND):
            numbers = range(start, start + PAIRS_A_ROUND)
            slopes = list(pool.map(try_a_shift, [weights] * PAIRS_A_ROUND, numbers))
            steps = {name: STEP * sum(s[name] for s in slopes) / PAIRS_A_ROUND for name in weights}
            weights = shifted(weights, steps)
            print({name: round(value, 3) for name, value in weights.items()}, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
