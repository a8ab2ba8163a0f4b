"""Which cards are played is the same in the turn, in its preview, and after a forbid."""

import msgspec
import pytest

from onus_solo import engine
from onus_solo.arena.referee import check_turn
from onus_solo.model.requests import Request
from tests.solo.battles import battle, request_of
from tests.wording.test_sentences import BOW, request, unit


def cards_of(answer):
    return [(card.order, bool(card.unplayed)) for card in answer.orders]


@pytest.fixture(scope="module")
def turns():
    bodies = [battle(seed, 2 + seed % 3, 2 + seed % 2) for seed in range(400)]
    played = [(body, engine.play_turn(request_of(body))) for body in bodies]
    assert sum(any(card.unplayed for card in turn.orders) for _, turn in played) > 20
    return played


def test_the_preview_lists_the_cards_as_the_turn_does(turns):
    for body, turn in turns:
        assert cards_of(engine.preview_orders(request_of(body))) == cards_of(turn)


def test_no_forbid_changes_the_cards(turns):
    for body, turn in turns:
        for order in turn.activations:
            table = body["table"] | {"forbid": [{"unit": order.unit}]}
            again = engine.play_turn(request_of(body, table=table))
            assert cards_of(again) == cards_of(turn)
            assert again.state.hand == turn.state.hand


def test_of_two_cards_of_one_name_only_the_idle_one_goes_back():
    units = [unit("a1", 12, 7.26, wounds=4), unit("a2", 2, 16, move=0), unit("p1", 12, 6)]
    hand = [{"order": name} for name in ("organized_withdrawal",) * 2 + ("officers_call",)]
    body = msgspec.to_builtins(request(units, 5)) | {"state": {"seed": 1, "hand": hand}}
    asked = msgspec.convert(body, Request)
    answer = engine.play_turn(asked)
    assert [(card.order, card.units) for card in answer.orders] == [
        ("organized_withdrawal", ["a1"])
    ]
    assert check_turn(asked, answer) == []


def test_a_briefing_drops_a_shot_that_is_forbidden():
    body = msgspec.to_builtins(request([unit("a1", **BOW), unit("a2"), unit("p1")], 5))
    actions = []
    for forbid in ([], [{"unit": "a1", "shot": True}]):
        body["table"]["forbid"] = forbid
        answer = engine.brief(msgspec.convert(body, Request))
        actions += [entry.action for entry in answer.briefing if entry.unit == "a1"]
    assert actions == ["shoot", "advance"]
