"""Awkward set-ups end well: a tidy army, and an answer that is a valid first request."""

from collections import Counter
from itertools import combinations

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import UNSET

from onus_solo import engine
from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout
from onus_solo.arena.referee import check_turn
from onus_solo.catalog.cards import BUILT_IN
from onus_solo.errors import ImpossibleRequest
from onus_solo.model.requests import SetupRequest
from onus_solo.model.rules import Rules
from tests.cases.notation import board_of, pool_of
from tests.solo.battles import examples, request_of

FIVE = "p1..p3 foot 4,2 points=100 \n p4 horse 12,2 points=100 \n p5 bows 15,2 points=100"
RICH = "Spears foot points=90 copies=200 \n Riders horse points=120 copies=9 \n Bows bows points=50"
HORDE = "table width=120 depth=60 \n" + "\n".join(
    f"p{50 * rank + 1}..p{50 * rank + 50} foot 4,{6 - 2 * rank} points=90" for rank in range(3)
)


def set_up(board, pool, seed=0):
    body = {"board": board_of(board), "pool": pool_of(pool), "state": {"seed": seed}}
    return engine.set_up(request_of(body, SetupRequest))


def army_of(answer):
    return [unit for unit in answer.board.units if unit.side == "ai"]


def assert_ready_to_play(answer):
    army, state = army_of(answer), answer.state
    assert len(army) <= 150
    assert [unit.id for unit in army if unit.general] == [answer.general.unit]
    assert sorted(id for rank in answer.line.ranks for id in rank) == sorted(u.id for u in army)
    assert len(state.hand) == 3
    assert Counter(state.hand + state.deck + state.discard) == Counter(BUILT_IN.deck)

    table = Layout(answer.board, Rules())
    for piece in table.side("ai"):
        corners = piece.rect.corners()
        assert all(-DOUBT < x < table.width + DOUBT for x, _ in corners)
        assert all(-DOUBT < y < table.depth + DOUBT for _, y in corners)
        assert table.within(piece, piece.rect, 0.1) == []

    first = request_of(msgspec.to_builtins({"board": answer.board, "state": state}))
    turn = engine.play_turn(first)
    # The second is put back if it is a Forced March that lengthens no move.
    count = 1 if "orders.unused" in turn.orders[0].also else 2
    assert [card.rule for card in turn.orders] == ["orders.first_turn"] * count
    assert check_turn(first, turn) == []


@pytest.mark.parametrize(
    ("board", "pool", "size", "warns"),
    [
        pytest.param(FIVE, "Spears foot points=100 copies=9", 5, False, id="two empty piles"),
        pytest.param(FIVE, "Riders horse points=100 copies=9", 5, False, id="no infantry"),
        pytest.param(FIVE, "Bows bows points=100 copies=9", 5, False, id="shooters only"),
        pytest.param(FIVE, "Mob foot points=20 copies=2", 2, True, id="a poor pool"),
        pytest.param("p1 foot 12,2", "Riders horse", 1, None, id="no match and no points"),
        pytest.param(HORDE, RICH, 150, False, id="150 units"),
        pytest.param(HORDE, "Mob foot points=1 copies=500", 150, True, id="more than 150 wanted"),
        pytest.param(
            "table width=2 \n p1 foot 1,2 points=400",
            "Spears foot points=100 copies=9",
            4,
            False,
            id="a table one card wide",
        ),
    ],
)
def test_an_awkward_set_up_ends_well(board, pool, size, warns):
    answer = set_up(board, pool)
    assert len(army_of(answer)) == size
    assert warns is None or bool(answer.warnings) == warns
    assert_ready_to_play(answer)


@pytest.mark.parametrize(
    ("board", "pool"),
    [
        pytest.param(FIVE, "", id="an empty pool"),
        pytest.param(f"{FIVE} mercenary", "Hired foot mercenary", id="only barred mercenaries"),
    ],
)
def test_a_pool_with_nothing_to_draw_is_refused_by_name(board, pool):
    with pytest.raises(ImpossibleRequest) as refusal:
        set_up(board, pool)
    assert [fault.pointer for fault in refusal.value.faults] == ["#/pool"]


def test_an_army_that_cannot_fit_the_table_is_refused_by_name():
    with pytest.raises(ImpossibleRequest) as refusal:
        set_up("table width=4 depth=8 \n p1 foot 2,1 points=4000", RICH)
    assert refusal.value.faults[0].pointer.startswith("#/board")


def test_new_ids_do_not_clash_with_the_players():
    body = {"board": board_of(FIVE), "pool": pool_of(RICH), "state": {"seed": 0}}
    for unit in body["board"]["units"]:
        unit["id"] = unit["id"].replace("p", "a")
    assert_ready_to_play(engine.set_up(request_of(body, SetupRequest)))


def test_without_positions_the_answer_is_a_first_briefing():
    answer = set_up("p1..p4 foot points=100", "Spears foot points=100 copies=9")
    assert [unit.at for unit in answer.board.units] == [UNSET] * 8
    body = msgspec.to_builtins({"board": answer.board, "state": answer.state})
    briefing = engine.brief(request_of(body, table={"rolls": {"stance": [3]}}))
    assert {entry.unit for entry in briefing.briefing} == {unit.id for unit in army_of(answer)}


@examples(40)
@given(st.integers(0, 9999), st.integers(1, 8), st.integers(20, 150), st.integers(0, 4))
def test_any_army_is_drawn_from_the_pool_and_deployed_tidily(seed, count, cost, copies):
    pool = f"Spears foot points=70 copies=12 \n Riders horse points=110 copies={copies}"
    answer = set_up(f"p1..p{count} foot 4,2 points={cost} \n p9 horse 12,0.7", pool, seed)
    army = army_of(answer)
    drawn = Counter(unit.name for unit in army)
    assert count <= drawn["Spears"] <= 12
    assert min(copies, 1) <= drawn["Riders"] <= copies
    assert sum(unit.points for unit in army) >= count * cost or len(army) == 12 + copies
    rects = {piece.id: piece.rect for piece in Layout(answer.board, Rules()).side("ai")}
    assert all(ruler.gap(a, b) > 0.5 - DOUBT for a, b in combinations(rects.values(), 2))
    assert_ready_to_play(answer)
