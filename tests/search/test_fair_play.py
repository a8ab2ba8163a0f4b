"""A level that looks ahead sees no hidden card and no die, and always gives the same answer."""

from random import Random

import msgspec
import pytest

from onus_solo import InputNeeded, engine
from onus_solo.api.work.workload import MOST_WORK_INLINE
from onus_solo.catalog.cards import BUILT_IN
from tests.search.playing import LOOKING, at, played, small_battles

HANDS = [
    ("mobilization", "probe", "reinforce"),
    ("general_mobilization", "probe", "skirmish"),
    ("full_mobilization", "skirmish", "scouts"),
]


def dealt(body, number, shuffle, seed):
    """A hand that needs no search, before a deck in one of its orders."""
    names = HANDS[number % len(HANDS)]
    deck = [{"order": card.order} for card in BUILT_IN.deck]
    Random(shuffle).shuffle(deck)
    hand = [deck.pop(deck.index({"order": name})) for name in names]
    state = {"seed": seed, "turn": 1, "hand": hand, "deck": deck}
    return body | {"state": state, "events": "later"}


def orders_in(answer):
    return answer.orders, answer.stance, answer.activations, answer.shots, answer.waiting


@pytest.mark.parametrize("level", LOOKING)
def test_another_order_of_the_deck_and_other_dice_change_no_order(level):
    other_fights = 0
    for number, body in enumerate(small_battles(12)):
        body["include"] = ["why"]
        first, *others = [
            played(level, dealt(body, number, shuffle, seed), resolve=True)
            for shuffle, seed in ((0, "one"), (1, "one"), (0, "two"))
        ]
        assert [orders_in(other) for other in others] == [orders_in(first)] * 2
        other_fights += others[1].fights != first.fights
    assert other_fights > 6


def test_the_booklets_orders_do_change_with_the_dice():
    turns = [
        [played("booklet", dealt(body, number, 0, seed)) for seed in ("one", "two")]
        for number, body in enumerate(small_battles(12))
    ]
    assert any(one.activations != other.activations for one, other in turns)


@pytest.mark.parametrize("level", LOOKING)
def test_it_gives_the_same_orders_from_a_real_deck_and_asks_for_no_die(level):
    body = dealt(small_battles(5)[4], 0, 0, "one")
    state = {"seed": "two", "turn": 1}
    table = {"ask": ["rolls", "cards"], "cards": body["state"]["hand"]}
    real = played(level, body, state=state, table=table)
    assert real.activations == played(level, body).activations != []
    with pytest.raises(InputNeeded) as question:
        engine.play_turn(at(level, body, state=state, table={"ask": ["rolls", "cards"]}))
    assert question.value.need.name == "hand"


@pytest.mark.parametrize("level", LOOKING)
def test_asking_why_changes_no_order(level):
    for body in small_battles(6):
        plain, told = (played(level, body, include=parts) for parts in ([], ["why", "trace"]))
        assert [(a.unit, a.to) for a in told.activations] == [
            (a.unit, a.to) for a in plain.activations
        ]
        assert told.state == plain.state


@pytest.mark.parametrize("level", LOOKING)
def test_it_is_never_played_on_the_event_loop_and_a_helper_gives_the_same_bytes(level, client):
    request = at(level, small_battles(2)[1])
    with pytest.raises(engine.OverBudget):
        engine.play_turn(request, most_work=MOST_WORK_INLINE)
    response = client.post("/v1/turn", json=msgspec.to_builtins(request))
    assert response.content == msgspec.json.encode(engine.play_turn(request))


def test_a_hidden_hand_is_not_given_away():
    body = dealt(small_battles(5)[4], 0, 0, "one")
    request = at("master", body, include=["why", "trace", "summary"])
    shown = engine.play_turn(request)
    hidden = engine.play_turn(msgspec.structs.replace(request, state=engine.hidden(request.state)))
    held = {card.order for card in request.state.hand} - {card.order for card in shown.orders}
    assert held
    assert not any(card.displaced for card in hidden.orders)
    said = hidden.summary + "".join(card.why for card in hidden.orders)
    assert not any(BUILT_IN.orders[name].name in said for name in held)
