"""Boards that no real table could hold."""

import pytest

from onus_solo import ImpossibleRequest, play_turn
from onus_solo.arena.referee import check_turn
from onus_solo.planner import budget
from tests.bench import boards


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
