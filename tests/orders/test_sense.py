"""Each board once had a foolish answer. These are the answers that a wargamer expects."""

import math
from itertools import pairwise

import msgspec
import pytest

from onus_solo import engine
from onus_solo.model.requests import Request, SetupRequest
from tests.orders.playing import (
    ORDERS_FOR_ALL,
    after,
    attack_for,
    body_of,
    from_the_enemy,
    order_of,
    play,
    played,
    request_of,
)


def gained(name, unit):
    request = request_of(name)
    before, now = (from_the_enemy(request, b, unit) for b in (request.board, played(request).board))
    return before - now


def test_a_legion_in_three_ranks_advances_front_rank_first():
    answer = play("ranks-deadlock")
    assert answer.waiting == []
    assert all(gained("ranks-deadlock", order.unit) >= 1 for order in answer.activations)
    rows = [order.to.y for order in answer.activations if order.action == "advance"]
    assert len(rows) == 5
    assert all(later > earlier - 0.5 for earlier, later in pairwise(rows))


def reserve_at(x, y):
    body = body_of("reserve-stuck")
    body["board"]["units"][0]["at"] = {"x": x, "y": y, "facing": 180}
    body["board"]["units"].pop()  # so that the melee is its only target
    return msgspec.convert(body | {"include": ["board"]}, Request)


def first_charge(answers, unit):
    return next((c for answer in answers for c in answer.charges if c.unit == unit), None)


def test_a_reserve_behind_a_melee_takes_the_flank():
    charge = first_charge(attack_for(3, request_of("reserve-stuck")), "a1")
    assert (charge.target, charge.side) == ("p2", "flank")


@pytest.mark.parametrize("y", [12.3, 12.6, 13, 13.5, 14])
@pytest.mark.parametrize("x", [9, 10, 11, 12, 13, 14, 15])
def test_it_does_so_from_any_spot_behind_it(x, y):
    turns = 4 if (x, y) == (12, 12.3) else 3  # hard against its friend, it has no room to wheel
    assert first_charge(attack_for(turns, reserve_at(x, y)), "a1").side == "flank"


def test_a_reserve_behind_three_melees_keeps_one_target_and_goes_round_the_end():
    answers = attack_for(5, request_of("reserve-zigzag"))
    orders = [order for answer in answers if (order := order_of(answer, "a1"))]
    assert len({order.target for order in orders}) == 1
    assert first_charge(answers, "a1").side == "flank"


def test_a_worn_unit_that_has_left_a_melee_keeps_away():
    orders = [order_of(answer, "a1") for answer in attack_for(6, request_of("worn-yoyo"))]
    assert orders[0].action == "disengage"
    assert [order for order in orders if order and order.action == "charge"] == []


@pytest.mark.parametrize("unit", ["a7", "a13"])
def test_units_too_weak_for_the_generals_front_still_come_on(unit):
    assert gained("cavalry-frozen", unit) > 0.8


def test_no_order_is_spent_on_a_shuffle():
    assert min(order.distance_ud for order in play("shuffle").activations) >= 1


def test_a_very_slow_unit_is_not_blocked_on_an_empty_table():
    body = body_of("worn-yoyo")
    body["board"]["units"] = [body["board"]["units"][1] | {"move": 0.2}, body["board"]["units"][2]]
    (answer,) = attack_for(1, msgspec.convert(body | {"include": ["board"]}, Request))
    assert order_of(answer, "a2").distance_ud == pytest.approx(0.2, abs=0.011)


def test_one_wing_is_enough_for_a_dying_slinger():
    targets = [order.target for order in play("wings-chase-slinger").activations]
    assert sorted(targets) == ["p10", "p14"]


def test_under_fire_foot_and_horse_close_together_at_the_foots_best_pace():
    body = body_of("column.setup")
    legionary, horse = (
        body["board"]["units"][0],
        body_of("lone-charge-on-line")["board"]["units"][0],
    )
    for unit in body["board"]["units"]:
        unit["at"]["y"] = 2.4
    army = [horse, *[legionary] * 4, legionary | {"move": 2}]
    body["board"]["units"] += [
        unit | {"id": f"a{n}", "side": "ai", "at": {"x": 6 + 2.2 * n, "y": 9.9, "facing": 180}}
        for n, unit in enumerate(army)
    ]
    body["board"]["ai_leadership"] = 6
    body["board"]["units"][-1]["general"] = True
    body = {"board": body["board"], "state": {"seed": 1, "turn": 2}, "include": ["board"]}
    answers = attack_for(3, msgspec.convert(body, Request))
    foot = [order_of(answers[0], f"a{n}") for n in range(1, 5)]
    assert [order.distance_ud for order in foot] == [3] * 4
    assert after(answers[0], "a0").at.y >= foot[0].to.y - 1.1
    assert not answers[0].charges
    assert len(answers[-1].charges) >= 2


def test_circumvent_gives_its_only_order_to_the_rider():
    answer = play("circumvent-no-rider")
    assert answer.stance.name == "circumvent"
    assert [(order.unit, order.action) for order in answer.activations] == [("a1", "flank")]


@pytest.mark.parametrize(
    ("name", "idle"),
    [("forced-march-standing", "forced_march"), ("withdrawal-unused", "organized_withdrawal")],
)
def test_a_card_that_would_move_nobody_is_not_played(name, idle):
    answer = play(name)
    assert idle not in [card.order for card in answer.orders]
    assert answer.state.deck[-1].order == idle
    assert answer.activations


def test_a_worn_unit_that_is_not_yet_menaced_does_not_charge():
    answer = play("worn-charges")
    assert [(each.unit, each.rule) for each in answer.waiting] == [("a10", "move.withdraw")]


@pytest.mark.parametrize("face", range(1, 7))
def test_lone_archers_fall_back_under_every_stance(face):
    request = request_of(
        "shooter-front", table={"cards": ORDERS_FOR_ALL, "rolls": {"stance": [face]}}
    )
    assert order_of(played(request), "a1").to.y > 11


def test_the_strict_group_bars_a_lone_charge_on_the_end_of_a_line():
    assert [charge.unit for charge in play("lone-charge-on-line").charges] == ["a1"]
    assert play("lone-charge-on-line", rules={"group": "chained"}).charges == []


def test_the_general_does_not_leave_a_fresh_unit_for_a_worn_one():
    assert after(play("general-to-worn-unit"), "a1").general
    assert after(play("general-to-worn-unit", rules={"logic": False}), "a2").general


def test_while_the_army_maintains_the_general_stays_and_the_others_say_why_they_move():
    answer = play("maintain-advances")
    assert "unless they are in trouble" in answer.stance.text
    (order,) = answer.activations
    assert order.unit == "a1"
    assert order.text.endswith("rather than stand under the fire of Cretan archers.")


def test_a_unit_that_regroups_before_it_has_run_still_faces_the_enemy():
    assert after(play("regroup-faces-away"), "a1").at.facing == 180


def test_no_order_is_longer_than_the_move():
    request = request_of("overlong")
    starts = {unit.id: unit for unit in request.board.units}
    orders = played(request).activations
    assert len(orders) == 2
    for order in orders:
        unit = starts[order.unit]
        assert math.dist((unit.at.x, unit.at.y), (order.to.x, order.to.y)) <= unit.move + 0.002


@pytest.mark.parametrize(("told", "counted"), [({}, 9), ({"player_line": 4}, 4)])
def test_one_card_ahead_of_the_players_line_does_not_shorten_it(told, counted):
    request = request_of("column.setup", SetupRequest, table={"rolls": {"line": [3]}}, **told)
    answer = engine.set_up(request)
    assert (answer.line.player_line, answer.line.length) == (counted, counted)
    assert f"against your {counted}" in answer.line.text
    assert answer.warnings == []


def test_falling_back_is_told_from_the_players_chair():
    (order,) = play("fall-back-straight-ahead").activations
    assert order.text.startswith("War elephants: fall back 1.4 UD (7.2 cm) away from you and")
