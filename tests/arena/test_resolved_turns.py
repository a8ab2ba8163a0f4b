"""The game's dice against the referee's arithmetic, on untidy tables and with every trait."""

from collections import Counter
from random import Random

from onus_solo import engine
from onus_solo.arena.referee import check_turn
from tests.solo.battles import battle, request_of

TRAITS = [
    *("phalanx", "shield_wall", "square", "onrush"),
    {"name": "Fury", "wound": 2, "sections": 1, "role": "attacker"},
    {"name": "Hides", "defense": 1, "ignores_wounds": 1, "combat": "shooting"},
    {"name": "Hooks", "flanks": True, "rerolls_ones": True, "enemy_kinds": ["infantry"]},
    {"name": "Green", "hit": -1, "armor": -1, "sections": -2, "role": "defender"},
]


def resolved(seed):
    body, dice = battle(seed, scattered=seed % 2), Random(seed)
    for unit in body["board"]["units"]:
        unit["traits"] = dice.sample(TRAITS, dice.randint(0, 2))
    request = request_of(body, resolve=True)
    return request, engine.play_turn(request)


def test_the_referee_finds_no_foul_in_a_resolved_turn():
    seen = Counter()
    for seed in range(300):
        request, answer = resolved(seed)
        assert check_turn(request, answer) == [], seed
        seen.update(fight.kind for fight in answer.fights or ())
        seen.update(melee.back.when for melee in answer.melees if melee.back)
        seen["follow_up"] += sum(bool(f.follow_up and f.follow_up.to) for f in answer.fights or ())
        seen["flight"] += len(answer.flights or ())
    assert all(
        seen[each] for each in ("melee", "shooting", "before", "at_once", "follow_up", "flight")
    )
