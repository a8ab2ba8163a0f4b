"""What a player reads of a move or a combat says all that happened, and nothing else."""

import msgspec
import pytest
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.errors import ImpossibleRequest
from onus_solo.model.requests import MoveRequest, OptionsRequest, Request
from onus_solo.model.rules import Rules
from tests.cases.notation import board_of
from tests.game.combats import request_for

MELEE = "a1 foot 12,7.26 \n p1 foot 12,6"
APART = "a1 bows 12,12 \n p1 foot 12,6"


def summary(decide, shape, board, **parts):
    body = {"board": board_of(board), "state": {"seed": 1}, "include": ["summary"]} | parts
    return decide(msgspec.convert(body, shape)).summary


def codes(answer):
    return [warning.code for warning in answer.warnings]


def modifiers(request):
    return [each.text for each in engine.give_odds(request).strikes[0].modifiers]


def with_traits(request, *traits):
    ours, theirs = request.board.units
    card = msgspec.convert(msgspec.to_builtins(theirs) | {"traits": traits}, type(theirs))
    return replace(request, board=replace(request.board, units=[ours, card]))


def test_only_a_number_that_is_our_guess_is_called_assumed():
    walled = request_for(MELEE + " traits=shield_wall")
    assert modifiers(walled) == ["Shield Wall: +1 armor (assumed) for p1."]
    assert modifiers(replace(walled, rules=Rules(shield_wall_armor=2))) == [
        "Shield Wall: +2 armor for p1."
    ]
    own = with_traits(request_for(MELEE), {"name": "shield_wall", "armor": 1})
    assert modifiers(own) == ["shield_wall: +1 armor for p1."]
    assert modifiers(request_for(APART, kind="shooting")) == [
        "Long range: -1 to hit (assumed) for a1."
    ]
    from_behind = request_for("a1 foot 12,4.74 facing=0 \n p1 foot 12,6")
    assert modifiers(from_behind)[0] == "Rear: -1 defense (assumed) for p1."


def test_odds_say_when_a_strike_may_never_be_made():
    first, back = engine.give_odds(request_for(MELEE + " wounds=5")).strikes
    assert "if it still stands" not in first.text
    assert f"if it still stands ({round(100 * back.chance_made)}%)" in back.text


@pytest.mark.parametrize("decide", [engine.give_odds, engine.roll_fight])
@pytest.mark.parametrize(
    ("board", "combat", "words"),
    [
        (APART + "\n a1 fleeing", {"kind": "shooting", "range": "long"}, "it is fleeing"),
        (MELEE + "\n p2 foot", {}, "p2 has no position"),
    ],
)
def test_a_combat_that_cannot_be_fought_names_the_cause(decide, board, combat, words):
    with pytest.raises(ImpossibleRequest, match=words):
        decide(request_for(board, **combat))


def test_two_fleeing_units_roll_nothing_and_draw_nothing():
    request = request_for(MELEE + " fleeing \n a1 fleeing", events="now")
    answer = engine.roll_fight(replace(request, include=["summary"]))
    assert (answer.strikes, answer.state.discard) == ([], [])
    assert answer.summary == "1. Both units are fleeing, so neither strikes.\n"


def test_a_fight_warns_of_what_the_player_may_not_expect():
    def warned(board=MELEE, **parts):
        return codes(engine.roll_fight(request_for(board, **parts)))

    assert warned() == warned(event="veterans") == []
    assert warned(event="true_aim") == ["event_out_of_place"]
    assert warned(table={"rolls": {"combat": [6]}}) == ["too_few_rolls"]
    over = request_for(MELEE + "\n p2 foot 3,3 general gone")
    assert codes(engine.roll_fight(replace(over, rules=Rules(victory=["general"])))) == [
        "battle_over"
    ]


def test_nobody_follows_up_the_kill_that_ends_the_battle():
    def follow_up(more):
        board = "a1 foot 12,7.26 wounds=5 \n p1 foot 12,6 traits=onrush" + more
        request = request_for(board, role="defender", table={"rolls": {"combat": [6] * 8}})
        return engine.roll_fight(request).follow_up

    assert follow_up("\n a2 foot 3,15").unit == "p1"
    assert not follow_up("")


def test_options_and_moves_as_text_tell_of_melees_threats_and_refusals():
    def moved(y):
        move = {"unit": "p1", "to": {"x": 12, "y": y, "facing": 0}}
        return summary(engine.check_move, MoveRequest, MELEE, move=move)

    assert summary(
        engine.list_options, OptionsRequest, MELEE + "\n a2 horse 18,6 facing=270", unit="p1"
    ) == ("1. p1: it is in melee with a1; a2 could charge or shoot it.\n")
    assert moved(5).startswith("1. p1: leave the melee")
    assert moved(2).startswith("1. Not allowed. p1:")


def test_a_resolved_turn_does_not_ask_for_a_flight_that_it_has_run():
    board = "a1 foot 12,12 fleeing \n a2 foot 3,12 \n p1 foot 12,2"
    state = {"seed": 1, "turn": 2, "hand": [{"order": "probe"}] * 3}
    assert "run 3 UD" in summary(engine.play_turn, Request, board, state=state)
    resolved = summary(engine.play_turn, Request, board, state=state, resolve=True)
    assert "a1: flee 3 UD" in resolved
    assert "run it" not in resolved
