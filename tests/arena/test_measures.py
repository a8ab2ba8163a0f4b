"""Each measure must be able to fail, so each is shown a battle that fails it."""

from itertools import pairwise

import pytest
from msgspec.structs import replace

from onus_solo.arena.layout import Layout
from onus_solo.arena.measures import Result, measure
from onus_solo.arena.pairings import Pairing
from onus_solo.arena.record import BattleRecord, TurnRecord
from onus_solo.arena.referee.outcome import winners
from onus_solo.arena.report import report, wilson
from tests.arena.scenario_fouls import HOLDER, on
from tests.arena.staging import BOW, go, patch, place, shot, turn, unit

ENEMY = unit("p1", 10, 2, points=100)
ARCHER = unit("a1", 10, 8, ranged=BOW, points=100)


def played(request, answer, after=None, **flags):
    board = turn(after)[0].board if after else request.board
    answer = replace(answer, board=board)
    return TurnRecord(side="ai", number=1, request=request, answer=answer, after=board, **flags)


def measured(*turns):
    return measure(BattleRecord(seed="rush-0", logic=True, turns=list(turns)))


def march(*ys):
    """One unit's turns, from each y to the next."""
    for start, end in pairwise(ys):
        before, after = ([unit("a1", 10, y, points=100), ENEMY] for y in (start, end))
        yield played(*turn(before, go(10, end, movement="reduced")), after)


@pytest.mark.parametrize(
    ("ys", "idle_turns", "runs"),
    [
        ((12, 11.75, 11.5, 11.25, 11), 0, 0),
        ((12, 11.8, 11.6, 11.4), 3, 0),
        ((12, 11.8, 11.6, 11.4, 11.2), 4, 1),
        ((12, 11, 12, 11, 12, 11, 12), 5, 1),
        ((12, 13, 12, 13, 11.5, 12), 4, 0),
    ],
)
def test_only_ground_not_yet_gained_ends_an_idle_run(ys, idle_turns, runs):
    result = measured(*march(*ys))
    assert (result.idle_turns, len(result.idle_runs), result.fouls) == (idle_turns, runs, [])


@pytest.mark.parametrize(
    ("xs", "idle_turns"), [((10, 11, 12, 13), 0), ((10, 9, 8, 7), 3), ((10, 11, 10, 11), 2)]
)
def test_the_way_round_a_lake_is_ground_gained(xs, idle_turns):
    lake = [patch("water", -1, 7, 18, 9)]
    turns = [
        played(*on(lake, [unit("a1", start, 10), ENEMY], go(end, 10, movement="reduced")))
        for start, end in pairwise(xs)
    ]
    assert measured(*turns).idle_turns == idle_turns


@pytest.mark.parametrize(
    ("own", "objectives", "is_idle"),
    [
        ([ARCHER], [place(10, 9)], False),
        ([ARCHER], [place(10, 14)], True),
        ([ARCHER], [place(10, 9), place(10, 2) | {"id": "o2"}], True),
        ([HOLDER], [], False),
        ([HOLDER, unit("a2", 14, 10)], [], True),
    ],
)
def test_leading_on_objectives_or_holding_as_told_is_not_idling(own, objectives, is_idle):
    staged = on([], [*own, ENEMY], board={"objectives": objectives})
    assert measured(played(*staged)).idle_turns == is_idle


def test_ground_counts_again_after_a_fight():
    there, back, again = march(12, 11, 12, 11)
    assert measured(there, back, again).idle_turns == 2
    assert (
        measured(there, back, TurnRecord(side="player", number=2, fought=True), again).idle_turns
        == 1
    )


def test_an_order_to_shoot_needs_a_shot():
    aim = go(10, 8, movement="none", action="shoot")
    result = measured(
        played(*turn([ARCHER, ENEMY], aim)), played(*turn([ARCHER, ENEMY], aim, shots=[shot()]))
    )
    assert (result.ordered_to_shoot, result.no_shot, result.idle_turns) == (2, ["turn 1: a1"], 1)


@pytest.mark.parametrize(
    ("moves", "parts", "silent"),
    [
        ([], {}, False),
        ([], {"waiting": []}, True),
        ([], {"waiting": [{"unit": "a1", "rule": "no.such_rule", "text": "."}]}, True),
        ([], {"waiting": [{"unit": "a1", "rule": "move.blocked", "text": ""}]}, True),
        ([go(10, 8, movement="none")], {}, True),
    ],
)
def test_doing_nothing_needs_a_known_rule_and_a_sentence(moves, parts, silent):
    assert bool(measured(played(*turn([ARCHER, ENEMY], *moves, **parts))).no_reason) == silent


def test_the_line_is_judged_on_the_turn_before_contact():
    line = [ARCHER, unit("a2", 12.8, 8), unit("a3", 15.7, 8), unit("a4", 20, 8, kind="cavalry")]
    result = measured(
        played(*turn([*line, ENEMY])),
        TurnRecord(side="player", number=2, contact=True),
        played(*turn([ARCHER, ENEMY])),
    )
    assert (result.first_melee, result.foot, result.foot_with_friend) == (2, 3, 2)


@pytest.mark.parametrize(
    ("lost", "winner"),
    [({"points": 99}, None), ({"points": 100}, "ai"), ({"points": 1, "general": True}, "ai")],
)
def test_a_side_loses_with_its_general_or_half_its_points(lost, winner):
    board = turn([ARCHER, ENEMY, unit("p2", 5, 2, wounds=6, **lost)])[0].board
    assert winners(Layout(board, Pairing("rush", 0).rules), 1) == {winner}


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_the_report_marks_a_miss_and_names_its_seed():
    results = [Result(Pairing("kite", n), winner="ai" if n else None, turns=9) for n in range(20)]
    assert "**" not in report(results)
    results[7].winner = None
    assert "**90.0% (69.9 to 97.2) of 20**" in report(results)
    assert "a side: kite-0, kite-7" in report(results)
