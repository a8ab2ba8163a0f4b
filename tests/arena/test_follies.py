"""Each measure of foolish orders is shown a battle that fails it, and one that does not."""

from itertools import pairwise

import pytest

from onus_solo.arena.follies import Follies, FollyWatch, SeenTurn
from tests.arena.scenario_fouls import on
from tests.arena.staging import SAID, card, charge, go, patch, place, turn, unit

ENEMY = unit("p1", 10, 2)


def stance(name):
    return {"name": name, "rolls": [5], "modifiers": [], "total": 5} | SAID


def watched(*turns):
    found = Follies()
    watch = FollyWatch(found)
    for request, answer in turns:
        watch.watch(SeenTurn(request, answer))
    return found


def march(*ys, others=(ENEMY,), name="attack"):
    """One unit's turns, from each y to the next. It has no order where they are the same."""
    for start, end in pairwise(ys):
        moves = [] if start == end else [go(10, end, movement="reduced")]
        yield turn([unit("a1", 10, start), *others], *moves, stance=stance(name))


def test_a_unit_that_gets_no_nearer_in_three_attacking_turns_is_stuck():
    assert list(watched(*march(12, 12, 12, 12)).stuck) == ["a1"]
    assert watched(*march(12, 12, 12)).stuck == {}
    assert watched(*march(12, 12, 12, 11)).stuck == {}
    assert watched(*march(12, 12, 12, 12, name="maintain_position")).stuck == {}


def test_it_is_not_stuck_with_no_permitted_target_or_no_route():
    assert watched(*march(12, 12, 12, 12, others=[unit("p1", 10, 2, armor=9)])).stuck == {}
    wall = [unit(f"a{n + 2}", 0.88 + 1.76 * n, 8, move=0, status="broken") for n in range(14)]
    assert watched(*march(12, 12, 12, 12, others=[ENEMY, *wall])).stuck == {}


def trek(terrain, *points, rule="stance.attack", **parts):
    """As `march`, on terrain and from point to point."""
    for start, end in pairwise(points):
        moves = [] if start == end else [go(*end, movement="reduced", rule=rule)]
        waiting = [] if moves else [{"unit": "a1"} | SAID | {"rule": rule}]
        units = [unit("a1", *start), ENEMY]
        yield on(terrain, units, *moves, stance=stance("attack"), waiting=waiting, **parts)


def test_going_round_a_lake_is_progress_and_standing_on_its_bank_is_not():
    lake, river = patch("water", -1, 7, 18, 9), patch("water", -1, 7, 25, 9)
    east, west = ([(10 + step * way, 10) for step in range(4)] for way in (1, -1))
    assert watched(*trek([lake], *east)).stuck == {}
    for terrain, points in (([], east), ([lake], west), ([lake], [(10, 10)] * 4)):
        assert list(watched(*trek(terrain, *points)).stuck) == ["a1"]
    assert watched(*trek([river], *west)).stuck == {}


@pytest.mark.parametrize(
    ("ys", "rule", "is_stuck"),
    [
        ((15, 15, 15, 15), "scenario.objective", False),
        ((9, 10, 11, 12), "scenario.objective", False),
        ((15, 15, 15, 15), "move.blocked", True),
        ((9, 9, 9, 9), "scenario.objective", True),
        ((9, 9, 9, 9), "scenario.hold", True),
    ],
)
def test_an_objective_excuses_only_a_unit_that_holds_it_or_nears_it(ys, rule, is_stuck):
    turns = trek([], *((10, y) for y in ys), rule=rule, board={"objectives": [place(10, 16)]})
    assert bool(watched(*turns).stuck) == is_stuck


def test_a_move_through_slow_ground_counts_for_what_it_costs():
    marsh = [patch("rough", 8, 8, 12, 14, move_cost=3)]
    assert watched(*trek(marsh, (10, 12), (10, 11.6))).wasted_orders == []
    assert len(watched(*trek(marsh, (10, 12), (10, 11.4))).overlong) == 1


def test_three_moves_each_back_the_way_that_the_last_came_are_to_and_fro():
    assert list(watched(*march(12, 11, 12, 11)).to_and_fro) == ["a1"]
    assert watched(*march(12, 11, 12, 13)).to_and_fro == {}


def test_leaving_a_melee_and_charging_the_same_enemy_is_a_return():
    enemy = unit("p1", 10, 6)
    leaves = turn([unit("a1", 10, 7.26), enemy], go(10, 8.7, action="disengage"))
    returns = turn([unit("a1", 10, 8.7), enemy], charge(10, 7.26))
    assert len(watched(leaves, returns).returns) == 1
    assert watched(returns, returns).returns == []


@pytest.mark.parametrize(("end", "wasted", "overlong"), [(11.6, 1, 0), (9, 0, 0), (8.96, 0, 1)])
def test_an_order_may_be_too_short_or_too_long(end, wasted, overlong):
    found = watched(turn([unit("a1", 10, 12), ENEMY], go(10, end)))
    assert (len(found.wasted_orders), len(found.overlong)) == (wasted, overlong)


@pytest.mark.parametrize(("end", "idle"), [(9, 1), (8.5, 0)])
def test_a_forced_march_that_lengthens_no_move_does_nothing(end, idle):
    staged = turn([unit("a1", 10, 12), ENEMY], go(10, end), second=card("forced_march"))
    assert len(watched(staged).wasted_cards) == idle


def test_so_does_a_card_that_is_played_and_orders_nobody():
    units = [unit("a1", 10, 12), ENEMY]
    assert len(watched(turn(units)).wasted_cards) == 1
    assert watched(turn(units, orders=[card("probe") | {"unplayed": True}])).wasted_cards == []


@pytest.mark.parametrize(("action", "missing"), [("advance", 1), ("flank", 0)])
def test_circumvent_needs_a_rider(action, missing):
    units = [unit("a1", 10, 12, kind="cavalry"), ENEMY]
    staged = turn(units, go(10, 10, action=action), stance=stance("circumvent"))
    assert len(watched(staged).no_rider) == missing


def test_foot_in_three_ranks_that_stay_behind_are_counted():
    units = [unit("a1", 10, 12), unit("a2", 10, 14), unit("a3", 10, 16), ENEMY]
    found = watched(turn(units, go(10, 10), go(10, 13.2, who="a2"), stance=stance("attack")))
    assert (found.foot_in_ranks, found.ranks_standing) == (3, ["turn 1: a2", "turn 1: a3"])


def test_a_sentence_with_degrees_needs_a_protractor():
    units = [unit("a1", 10, 12), unit("a2", 14, 12), ENEMY]
    found = watched(turn(units, go(10, 10, text="Turn 20° clockwise."), go(14, 10, who="a2")))
    assert (found.moves, found.protractor) == (2, ["turn 1: a1"])
