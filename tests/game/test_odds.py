"""The odds are exact, and the rolled dice bear them out."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest

from onus_solo import engine
from tests.game.combats import request_for

SEEDS = 3000
FRONT_TO_FRONT = "a1 foot 12,7.26 \n p1 foot 12,6"


def strikes(board, **combat):
    return engine.give_odds(request_for(board, **combat)).strikes


def exactly(*fractions):
    return [float(fraction) for fraction in fractions]


def test_four_dice_at_three_then_two():
    # A die wounds 4/6 x 5/6 = 5/9 of the time. The terms of (4/9 + 5/9)^4:
    first, _ = strikes(FRONT_TO_FRONT)
    assert first.chances == exactly(*(Fraction(n, 6561) for n in (256, 1280, 2400, 2000, 625)))


def test_a_flank_is_struck_with_three_dice_and_strikes_back_with_two():
    # 5/6 x 4/6 = 5/9 on the flank, and 2/6 x 3/6 = 1/6 back.
    first, back = strikes("a1 foot 13.51,6 facing=270 defense=8 armor=7 \n p1 foot 12,6 armor=7")
    assert first.chances == exactly(*(Fraction(n, 729) for n in (64, 240, 300, 125)))
    assert back.chances == exactly(Fraction(25, 36), Fraction(10, 36), Fraction(1, 36))


def test_a_long_shot_that_needs_sixes():
    (shot,) = strikes("a1 bows \n p1 foot defense=8 armor=9", kind="shooting", range="long")
    assert (shot.hit_on, shot.wound_on) == (6, 6)
    assert shot.chances == exactly(*(Fraction(n, 36**4) for n in (1500625, 171500, 7350, 140, 1)))


def test_rerolled_ones():
    # One die hits 4/6 + 1/6 x 4/6 = 7/9 of the time, and then wounds 5/6.
    first, _ = strikes(FRONT_TO_FRONT, unit_bonuses={"rerolls_ones": True, "sections": -3})
    assert first.chances == exactly(Fraction(19, 54), Fraction(35, 54))


def test_an_ignored_wound_moves_each_chance_down():
    first, _ = strikes(FRONT_TO_FRONT, enemy_bonuses={"ignores_wounds": 1})
    assert first.chances == exactly(*(Fraction(n, 6561) for n in (256 + 1280, 2400, 2000, 625, 0)))


def test_the_strike_back_needs_a_survivor():
    first, back = strikes(f"{FRONT_TO_FRONT} wounds=3")
    assert [first.chance_to_destroy, back.chance_made] == exactly(
        Fraction(2625, 6561), Fraction(3936, 6561)
    )


def test_a_broken_unit_must_also_keep_its_nerve():
    # Two dice are 7 or less 21 times in 36.
    _, back = strikes(f"{FRONT_TO_FRONT} wounds=3 broken")
    assert [back.chance_made] == exactly((256 + (1280 + 2400) * Fraction(21, 36)) / 6561)


COMBATS = {
    "a melee": (f"{FRONT_TO_FRONT} wounds=3 broken general", {}),
    "a flank": ("a1 horse 13.51,6 facing=270 \n p1 foot 12,6 broken armor=8", {}),
    "a long shot": (
        "a1 foot 12,11 armor=7 \n p1 bows 12,6",
        {"kind": "shooting", "role": "defender"},
    ),
    "a phalanx": (
        "a1 horse 12,7.26 wounds=4 defense=8 \n p1 foot 12,6 traits=phalanx+shield_wall",
        {"after_charge": True},
    ),
    "an event and bonuses": (
        FRONT_TO_FRONT,
        {"event": "veterans", "enemy_bonuses": {"ignores_wounds": 1, "sections": 2}},
    ),
}


def is_likely(count, tries, chance):
    """Within four standard deviations."""
    return abs(count - tries * chance) <= 4 * sqrt(tries * chance * (1 - chance))


@pytest.mark.parametrize("name", COMBATS)
def test_rolled_fights_match_the_odds(name):
    board, combat = COMBATS[name]
    fights = [engine.roll_fight(request_for(board, seed, **combat)) for seed in range(SEEDS)]
    for odds in strikes(board, **combat):
        made = [strike for fight in fights for strike in fight.strikes if strike.unit == odds.unit]
        wounds = Counter(strike.wounds for strike in made)
        assert {(s.dice, s.hit_on, s.wound_on) for s in made} == {
            (odds.dice, odds.hit_on, odds.wound_on)
        }
        assert is_likely(len(made), SEEDS, odds.chance_made)
        assert is_likely(sum(s.destroyed for s in made), len(made), odds.chance_to_destroy)
        for count, chance in enumerate(odds.chances):
            assert is_likely(wounds[count], len(made), chance), (odds.unit, count)
