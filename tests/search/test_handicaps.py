"""The easy level, a share of points, and what becomes of the higher levels with no positions."""

import msgspec
import pytest

from onus_solo import engine
from onus_solo.model.guide import GuideRequest
from onus_solo.model.requests import EventRequest, SetupRequest
from tests.arena.staging import unit
from tests.search.playing import LOOKING, at, played, staged
from tests.solo.battles import request_of

ARMIES = [unit(f"{side}{n}", 2.5 * n, y) for side, y in (("a", 15), ("p", 2)) for n in range(1, 8)]
UNPLACED = [{name: value for name, value in each.items() if name != "at"} for each in ARMIES]
FACTS = [{"name": name, "value": False} for name in ("armies_near", "general_in_danger")]
ATTACKING = {"rolls": {"stance": [5]}, "facts": FACTS}


@pytest.mark.parametrize(
    ("card", "wounds", "stalemate", "orders", "is_cut"),
    [
        ("full_mobilization", 1, False, 3, True),
        ("general_mobilization", 1, False, 1, True),
        ("skirmish", 1, False, 1, False),
        ("full_mobilization", 0, False, 7, False),
        ("full_mobilization", 1, True, 7, False),
    ],
)
def test_easy_gives_a_third_of_its_orders_in_a_fight(card, wounds, stalemate, orders, is_cut):
    table = ATTACKING | {"facts": [*FACTS, {"name": "stalemate", "value": stalemate}]}
    placed, unplaced = (
        staged(*units[:-1], units[-1] | {"wounds": wounds}, hand=(card, *["officers_call"] * 2))
        for units in (ARMIES, UNPLACED)
    )
    turn = played("easy", placed, table=table)
    briefing = engine.brief(at("easy", unplaced, table=table))
    assert len(turn.activations) == turn.orders[0].capacity == briefing.orders[0].capacity == orders
    assert ("a third" in turn.orders[0].text) == ("level.easy" in turn.orders[0].also) == is_cut


def test_easy_draws_no_event_even_from_a_real_deck():
    body = staged(unit("a1", 10, 8.26), unit("p1", 10, 7)) | {"table": {"ask": ["cards"]}}
    combat = {"unit": "a1", "enemy": "p1", "role": "defender"}
    event = engine.pick_event(
        request_of(body, EventRequest, combat=combat, rules={"level": "easy"})
    )
    assert (event.event.drawn, event.event.rule) == ([], "level.easy")
    assert event.event.why == "At the easy level, the AI plays no events."


@pytest.mark.parametrize("level", LOOKING)
@pytest.mark.parametrize("decide", ["brief", "preview_orders", "preview_stance", "guide_turn"])
def test_with_no_positions_it_plays_the_booklet_and_warns(level, decide):
    def answer(level):
        body = staged(*UNPLACED, rules={"level": level}) | {"table": {"facts": FACTS}}
        shape = GuideRequest if decide == "guide_turn" else type(at(level, body))
        return getattr(engine, decide)(request_of(body, shape))

    asked, usual = answer(level), answer("booklet")
    assert [(w.code, w.pointer) for w in asked.warnings if w not in usual.warnings] == [
        ("no_look_ahead", "#/rules/level")
    ]
    assert msgspec.structs.replace(asked, warnings=usual.warnings) == usual


def drawn(share, seed, points=100):
    army = [each | {"points": points} for each in UNPLACED if each["side"] == "player"]
    body = {"board": {"units": army}, "roster": "roman", "state": {"seed": seed}}
    answer = engine.set_up(request_of(body, SetupRequest, rules={"points_share": share}))
    return answer, [each.points for each in answer.board.units if each.side == "ai"]


@pytest.mark.parametrize("share", [0.5, 0.75, 1.25, 2])
def test_the_army_has_its_share_of_the_points_and_no_card_to_spare(share):
    for seed in range(20):
        answer, points = drawn(share, seed)
        assert 700 * share <= sum(points) < 700 * share + max(points)
        assert answer.warnings == []
        [step] = [step for step in answer.steps if step.rule == "level.points"]
        assert (f"{share:.0%}" in step.text, len(step.units)) == (True, len(points))


def test_with_no_points_the_share_is_of_the_cards():
    assert [len(drawn(share, 1, points=0)[1]) for share in (0.5, 1, 2)] == [4, 7, 14]


def test_a_pool_with_no_points_is_counted_in_cards_and_one_that_runs_out_says_by_how_much():
    army = [each | {"points": 100} for each in UNPLACED if each["side"] == "player"]
    card = {name: army[0][name] for name in army[0].keys() - {"id", "side", "points"}}
    body = {"board": {"units": army}, "pool": [card | {"name": "Levies", "copies": 9}]}
    half, double = (
        engine.set_up(request_of(body, SetupRequest, rules={"points_share": share}))
        for share in (0.5, 2)
    )
    assert (len(half.board.units), half.warnings) == (7 + 4, [])
    assert [warning.text for warning in double.warnings] == [
        "The pool ran out: the AI has 128% of your strength, and not 200%."
    ]
