"""Guided turns on positions from whole battles. As a script: `measures [TURNS [FIRST_BATTLE]]`."""

import sys
from collections import Counter
from itertools import count, islice
from statistics import median

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.arena.battle import play_battle
from onus_solo.arena.pairings import OPPONENTS, Pairing
from tests.guide.measurer import Measurer

ARMY = 12


def positions(size, first):
    """The AI's turns in the arena's battles; with `size`, in those where it began with so many."""
    for number in count(first):
        for opponent in OPPONENTS:
            pairing = Pairing(opponent, number)
            army = [u for u in engine.set_up(pairing.setup_request()).board.units if u.side == "ai"]
            if size in (None, len(army)):
                turns = [turn for turn in play_battle(pairing).turns if turn.side == "ai"]
                yield from (replace(turn.request, include=[], resolve=UNSET) for turn in turns[:12])


def guided(how_many, size=None, first=0):
    return [
        (request, Measurer(request).play()) for request in islice(positions(size, first), how_many)
    ]


def agreement(turns):
    """Of each kind of attack: how many were made, and how many of those `/v1/turn` makes too."""
    made, same = Counter(), Counter()
    for request, played in turns:
        turn = engine.play_turn(request)
        measured = {("charge", c.unit, c.target) for c in turn.charges}
        measured |= {("shot", shot.unit, shot.target) for shot in turn.shots}
        made.update(kind for kind, *_ in played.attacks)
        same.update(attack[0] for attack in played.attacks if attack in measured)
    return made, same


def taps_before_contact(turns):
    return [played.taps for _, played in turns if not played.is_in_contact]


def taps_a_unit_in_contact(turns):
    return [
        played.taps / len(played.answer.so_far.given)
        for _, played in turns
        if played.is_in_contact and played.answer.so_far.given
    ]


def is_whole(request):
    return sum(unit.side == "ai" and unit.on_table for unit in request.board.units) == ARMY


def main(how_many=500, first=0):
    turns, twelves = guided(how_many, None, first), guided(how_many // 2, ARMY, first)
    made, same = agreement(turns)
    print("Fouls:", [foul for _, played in turns + twelves for foul in played.fouls])
    for kind in made:
        print(f"Same target, {kind}: {same[kind]} of {made[kind]}")
    print(f"Same target: {same.total() / made.total():.1%}")
    print("Taps before contact:", sorted(Counter(taps_before_contact(twelves)).items()))
    ratios = taps_a_unit_in_contact(twelves)
    print(f"Taps a unit in contact: median {median(ratios):.2f} over {len(ratios)} turns")
    whole = taps_a_unit_in_contact([turn for turn in twelves if is_whole(turn[0])])
    print(f"With all {ARMY} on the table: median {median(whole):.2f} over {len(whole)} turns")
    print(
        "Most words:", max(len(step.text.split()) for _, played in twelves for step in played.steps)
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
