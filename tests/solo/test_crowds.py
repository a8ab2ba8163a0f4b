"""Boards that no real table could hold."""

import msgspec
import pytest

from onus_solo import ImpossibleRequest, SetupRequest, engine, play_turn
from onus_solo.arena.referee import check_turn
from onus_solo.booklet.memo import Memo
from onus_solo.game import charges, menace, sight
from onus_solo.game.boards import position_of
from onus_solo.game.nearby import Nearby
from onus_solo.model.base import MAX_UNITS_A_SIDE
from onus_solo.model.guide import GuideRequest
from onus_solo.model.requests import Request, State
from onus_solo.planner import budget
from tests.bench import boards

FACTS = [
    {"name": name, "value": name == "armies_near"}
    for name in ("general_in_danger", "cavalry_advantage", "can_circumvent", "armies_near")
]


def heap(enemies):
    body = boards.mid_battle(0, 30)
    units = body["board"]["units"]
    for unit in units[30 : 30 + enemies]:
        unit["at"] = units[0]["at"]
    body["board"]["units"] = [units[0], *units[30 : 30 + enemies]]
    return boards.request(body)


def test_a_unit_may_touch_24_enemies_and_no_more():
    assert len(play_turn(heap(24)).melees) == 24
    with pytest.raises(ImpossibleRequest, match="a1 touches 25 enemies") as refused:
        play_turn(heap(25))
    assert refused.value.faults[0].pointer == "#/board/units/0/at"


@pytest.mark.parametrize("limit", [0, 3000, 8000])
def test_past_the_budget_every_order_is_still_legal_and_the_answer_says_so(monkeypatch, limit):
    monkeypatch.setattr(budget, "FULL_SEARCH", limit)
    for seed in range(4):
        request = boards.request(boards.mid_battle(seed, 20))
        answer = play_turn(request)
        assert [warning.code for warning in answer.warnings] == ["crowded_table"]
        assert len(answer.activations) >= 10
        assert check_turn(request, answer) == []
        shooters = [order.unit for order in answer.activations if order.action == "shoot"]
        assert [shot.unit for shot in answer.shots] == shooters


def test_an_ordinary_battle_of_150_a_side_is_searched_in_full():
    assert play_turn(boards.request(boards.mid_battle(0, 150))).warnings == []


@pytest.mark.parametrize("decide", [engine.play_turn, engine.brief, engine.preview_stance])
def test_a_decision_gives_up_past_its_work_and_else_answers_as_with_no_limit(decide):
    body = boards.worst("two piles", "horse", a_side=12)
    request = boards.request(body)
    with pytest.raises(engine.OverBudget):
        decide(request, most_work=position_of(request.board, request.rules).nearby.work)
    assert request == boards.request(body)
    assert decide(request, most_work=10**9) == decide(request)


def test_melees_count_as_work():
    assert engine.order_melees(heap(2), most_work=20_000).melees
    with pytest.raises(engine.OverBudget):
        engine.order_melees(heap(24), most_work=20_000)


def needs_over(work, decide, body, shape=Request):
    try:
        decide(msgspec.convert(body, shape), most_work=work)
    except engine.OverBudget:
        return True
    return False


def test_a_huge_deck_and_a_picture_count_as_work():
    body = boards.worst("blocks", "foot", a_side=32) | {"include": []}
    orders = [{"id": f"o{n}", "icon": "flag", "effect": "move_general"} for n in range(500)]
    assert not needs_over(15_000, engine.preview_stance, body | {"table": {"facts": FACTS}})
    for more in (
        {"rules": {"cards": {"orders": orders}}, "state": {}},
        {"table": {"facts": FACTS, "cards": [{"order": "probe"}] * 1000}},
        {"include": ["picture"]},
    ):
        assert needs_over(15_000, engine.preview_stance, body | {"table": {"facts": FACTS}} | more)


@pytest.mark.parametrize("decide", [engine.brief, engine.guide_turn])
def test_ranking_enemies_without_a_ruler_counts_as_work(decide):
    for a_side, is_much in ((12, False), (32, True)):
        body = boards.worst("blocks", "foot", a_side=a_side) | {"table": {"facts": FACTS}}
        for unit in body["board"]["units"]:
            del unit["at"]
        assert needs_over(10_000, decide, body | {"include": []}, GuideRequest) == is_much


def test_the_trial_turn_of_a_forbid_shares_the_limit_with_the_real_one():
    body = boards.mid_battle(0)
    enough = next(w for w in range(0, 10**6, 20_000) if not needs_over(w, play_turn, body))
    body["table"]["forbid"] = [{"unit": "a1", "target": body["board"]["units"][-1]["id"]}]
    assert needs_over(enough, play_turn, body)
    assert not needs_over(2 * enough, play_turn, body)


def test_deploying_counts_as_work():
    body = boards.mid_battle(0)
    body["board"]["units"] = body["board"]["units"][12:]
    request = msgspec.convert(body | {"roster": "roman"}, SetupRequest)
    assert engine.set_up(request, most_work=20_000) == engine.set_up(request)
    with pytest.raises(engine.OverBudget):
        engine.set_up(request, most_work=100)


def crowded(layout, army):
    request = boards.request(boards.worst(layout, army, a_side=20))
    return position_of(request.board, request.rules)


@pytest.mark.parametrize("layout", ["blocks", "two piles", "two huge piles"])
def test_the_cards_remembered_as_in_the_way_change_no_charge_and_no_shot(layout):
    position, found = crowded(layout, "shooters"), set()
    nearby = position.nearby
    for target in position.player:
        for unit in position.ai:
            for can in (charges.can_charge, sight.can_shoot):
                remembering = can(position, unit, target, target.box)
                kept = nearby.last_screens, nearby.last_wall, nearby.walls
                nearby.last_screens, nearby.last_wall, nearby.walls = [], [], {}
                assert can(position, unit, target, target.box) == remembering
                nearby.last_screens, nearby.last_wall, nearby.walls = kept
                found.add(remembering)
    assert False in found


@pytest.mark.parametrize("layout", ["blocks", "chequers", "tiny"])
def test_the_quick_refusal_of_a_sidestep_loses_no_shot(monkeypatch, layout):
    def shots():
        position = crowded(layout, "shooters")
        return [
            sight.can_shoot(position, a, p, p.box) for a in position.ai for p in position.player
        ]

    quickly = shots()
    monkeypatch.setattr(Nearby, "neighbours", lambda *_: [])
    assert shots() == quickly


def test_a_card_that_has_moved_away_hides_nobody():
    body = boards.worst("blocks", "shooters", a_side=16)
    request = boards.request(body)
    position = position_of(request.board, request.rules)
    units = sorted(position.by_id.values(), key=lambda unit: (unit.box.x, unit.box.y))
    _, target, screen, shooter = units[:4]
    assert sight.line_of_fire(position, shooter, shooter.box, target, target.box) is None
    position.nearby.remove(screen)
    assert sight.line_of_fire(position, shooter, shooter.box, target, target.box) is not None


@pytest.mark.parametrize("layout", ["crowd", "slivers", "two piles"])
def test_the_side_with_more_able_units_is_the_one_that_a_full_count_gives(layout):
    position = crowded(layout, "foot")

    def able(units):
        return sum(menace.menaced_by(position, unit, None) is not None for unit in units)

    for count in range(0, 21, 4):
        for ours, theirs in (
            (position.ai[:count], position.player[:8]),
            (position.player[:8], position.ai[:count]),
        ):
            assert menace.have_more_able(position, ours, theirs) == (able(ours) > able(theirs))


def test_the_fullest_memo_can_be_sent_back():
    memo = Memo("3.999999.999999.2.9.999998..." + "t01234567" * 2 * MAX_UNITS_A_SIDE)
    memo.remember([f"a{n}" for n in range(MAX_UNITS_A_SIDE)], [700.0] * MAX_UNITS_A_SIDE)
    state = msgspec.convert({"memo": memo.text()}, State)
    assert len(Memo(state.memo).bonds) == MAX_UNITS_A_SIDE
