"""Every die comes up at its exact odds. The odds are worked out from the booklet's tables."""

from collections import Counter
from math import sqrt

import pytest

from onus_solo import engine
from onus_solo.model.requests import EventRequest, Request, SetupRequest
from tests.cases.notation import board_of, cards_of
from tests.solo.battles import THOROUGH, request_of

SEEDS = 900 * THOROUGH
STANCES = (
    "going_backwards",
    "maintain_position",
    "attack_close",
    "circumvent",
    "attack",
    "aim_general",
)
GENERALS = "a1 foot 12,16 general \n p1 foot 12,2 general \n"
ALL_ORDERED = cards_of("full_mobilization officers_call officers_call")


def answers(decide, board, shape=Request, state=None, **parts):
    request = request_of({"board": board_of(board), "state": state or {}}, shape, **parts)
    for seed in range(SEEDS):
        request.state.seed = seed
        yield decide(request)


def assert_odds(results, weights):
    """Each share is within four standard errors. With 900 seeds, that tells 1 in 6 from 1 in 4."""
    counts = Counter(results)
    assert set(counts) == {result for result, weight in weights.items() if weight}
    for result, count in counts.items():
        chance = weights[result] / sum(weights.values())
        assert abs(count - chance * counts.total()) <= 4 * sqrt(
            counts.total() * chance * (1 - chance)
        ), counts


@pytest.mark.parametrize(
    ("changes", "faces"),
    [
        pytest.param("", ("", "2", "3", "", "5", "6"), id="1 and 4 are rerolled"),
        pytest.param("p1 12,12 \n a2 horse 3,3", "123456", id="nothing is rerolled"),
        pytest.param("a1 wounds=3", ("", "4", "5", "", "", ""), id="-2 and safe"),
        pytest.param("a1 wounds=3 \n p1 12,12", ("123", "4", "5", "", "", ""), id="-2, in danger"),
        pytest.param("a1 wounds=3 \n p2..p5 foot 1,4", ("", "6", "", "", "", ""), id="-4"),
        pytest.param("p1 wounds=3", ("", "", "", "", "2", "3456"), id="+3"),
        pytest.param("p1 general=false", ("", "2", "3", "", "56", ""), id="no General to aim at"),
    ],
)
def test_stances(changes, faces):
    state = {"turn": 2, "hand": ALL_ORDERED, "deck": []}
    previews = list(answers(engine.preview_stance, GENERALS + changes, state=state))
    valid = len("".join(faces))
    assert [(o.name, o.faces, o.out_of, o.probability) for o in previews[0].odds] == [
        (name, [int(face) for face in own], valid, pytest.approx(len(own) / valid, abs=1e-4))
        for name, own in zip(STANCES, faces, strict=True)
    ]
    weights = {name: len(own) for name, own in zip(STANCES, faces, strict=True)}
    assert_odds((preview.stance.name for preview in previews), weights)


def test_the_next_turn_and_the_next_seed_roll_independent_dice():
    def first_faces(turn):
        state = {"turn": turn, "hand": ALL_ORDERED, "deck": []}
        return [a.stance.rolls[0] for a in answers(engine.preview_stance, GENERALS, state=state)]

    second, third = first_faces(2), first_faces(3)
    for one, other in ((second, third), (second[1:], third), (second[1:], second)):
        assert_odds((a == b for a, b in zip(one, other, strict=False)), {True: 1, False: 5})


def test_a_tie_among_three_targets():
    board = "a1 bows 12,12 move=0 \n p1..p3 foot 9.74,6 move=0"
    state = {"turn": 2, "hand": ALL_ORDERED, "deck": []}
    turns = answers(engine.play_turn, board, state=state)
    assert_odds((turn.shots[0].target for turn in turns), {"p1": 1, "p2": 1, "p3": 1})


def test_every_order_of_three_tied_melees():
    board = "a1..a3 foot 4,7.26 \n p1..p3 foot 4,6"
    orders = ("".join(f.unit[1] for f in a.melees) for a in answers(engine.order_melees, board))
    assert_odds(orders, dict.fromkeys(["123", "132", "213", "231", "312", "321"], 1))


def test_two_usable_events():
    combat = {"unit": "a1", "enemy": "p1", "role": "attacker"}
    state = {"deck": cards_of("probe/ambush probe/veterans")}
    picks = answers(engine.pick_event, GENERALS, EventRequest, state, combat=combat)
    assert_odds((pick.event.played for pick in picks), {"ambush": 1, "veterans": 1})


def test_the_shuffle():
    previews = answers(engine.set_up, GENERALS, SetupRequest)
    copies = {"skirmish": 6, "probe": 9, "mobilization": 9, "other": 48}
    firsts = (preview.state.hand[0].order for preview in previews)
    assert_odds((order if order in copies else "other" for order in firsts), copies)


@pytest.mark.parametrize(
    ("army", "generals"),
    [
        ("a6 horse \n a7 bows", {"a1": 3, "a2": 1, "a6": 1, "a7": 1}),
        ("a6..a7 foot", {"a1": 3, "a2": 1}),
    ],
    ids=["every kind", "infantry only"],
)
def test_the_line_the_general_and_the_first_player(army, generals):
    board = f"p1..p5 foot 7.48,2 \n a1..a5 foot \n a1 attack=8 \n a2 attack=7 \n {army}"
    setups = list(answers(engine.set_up, board, SetupRequest, {"deck": ALL_ORDERED}))
    assert_odds((setup.line.length for setup in setups), {3: 1, 4: 1, 5: 2, 6: 1, 7: 1})
    assert_odds((setup.general.unit for setup in setups), generals)
    assert_odds((setup.first_player for setup in setups), {"ai": 1, "player": 1})
    leftmost = (setup.line.ranks[0][0] for setup in setups)
    assert_odds(leftmost, {f"a{n}": 1 for n in range(1, 8)})
