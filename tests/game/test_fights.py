"""Whose dice a fight rolls, what it refuses, and what a resolved turn adds up to."""

import random

import msgspec
import pytest
from msgspec import UNSET
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.errors import ImpossibleRequest, InputNeeded
from onus_solo.model.requests import Combat, EventRequest, MoveRequest
from tests.cases.notation import board_of
from tests.game.combats import request_for
from tests.solo.battles import battle, request_of

STURDY = "a1 foot 12,7.26 life=50 morale=12 \n p1 foot 12,6 life=50 morale=12"
TRAITS = ("phalanx", "shield_wall", "square", "onrush")


def faces(strikes):
    return [
        face
        for strike in strikes
        for face in strike.hit_rolls
        + strike.rerolls
        + strike.wound_rolls
        + (strike.morale.rolls if strike.morale else [])
    ]


def with_traits(seed):
    body, dice = battle(seed), random.Random(seed)
    for unit in body["board"]["units"]:
        unit["traits"] = dice.sample(TRAITS, dice.choice([0, 0, 1, 2]))
    return body


def test_the_same_request_rolls_the_same_dice_and_its_state_rolls_others():
    request = request_for(STURDY)
    first = engine.roll_fight(request)
    assert engine.roll_fight(request) == first
    assert faces(engine.roll_fight(replace(request, state=first.state)).strikes) != faces(
        first.strikes
    )


def test_the_player_is_asked_for_each_handful_in_turn():
    own, asked = [], []
    while True:
        table = {"ask": ["rolls"], "rolls": {"combat": own}}
        try:
            answer = engine.roll_fight(request_for(STURDY, table=table, event="veterans"))
            break
        except InputNeeded as question:
            asked.append(question.need.text)
            own += [1, 5, 5, 2][: question.need.count]
    assert asked == [
        "a1 against p1 in front: roll 4 dice to hit, on 3+.",
        "a1 against p1 in front: roll 1 die again for the 1s, on 3+.",
        "a1 against p1 in front: roll 2 dice to wound, on 2+.",
        "Roll 2 dice for the morale of p1.",
        "p1 against a1 in front: roll 4 dice to hit, on 3+.",
        "p1 against a1 in front: roll 2 dice to wound, on 2+.",
        "Roll 2 dice for the morale of a1.",
    ]
    assert faces(answer.strikes) == own


def test_dice_left_over_and_an_event_with_no_numbers_are_warned_of():
    table = {"rolls": {"combat": [1] * 9}, "ask": ["cards"]}
    table["cards"] = [{"usable": True}, {"usable": False}]
    answer = engine.roll_fight(request_for(STURDY, table=table, events="now"))
    assert [warning.code for warning in answer.warnings] == ["event_not_applied", "unused_roll"]


@pytest.mark.parametrize("decide", [engine.give_odds, engine.roll_fight])
@pytest.mark.parametrize(
    ("board", "kind", "rule", "says"),
    [
        ("a1 foot 12,9 \n p1 foot 12,6", "melee", "combat.melee", "not in melee with p1"),
        ("a1 foot 12,9 \n p1 foot 12,6", "shooting", "base.shot", "no ranged attack"),
        ("a1 bows \n p1 foot", "shooting", "base.shot", "give the shot its `range`"),
        ("a1 bows 12,16 \n p1 foot 12,6", "shooting", "base.shot", "its range is 6 UD"),
        ("a1 bows 12,9 facing=0 \n p1 foot 12,6", "shooting", "base.shot", "no clear line"),
        ("a1 bows 12,7.26 \n p1 foot 12,6", "shooting", "base.shot", "in melee with p1"),
        ("a1 bows 12,9 fleeing \n p1 foot 12,6", "shooting", "base.flight", "fleeing"),
    ],
)
def test_a_combat_that_cannot_be_is_refused_with_its_rule(decide, board, kind, rule, says):
    with pytest.raises(ImpossibleRequest) as refusal:
        decide(request_for(board, kind=kind, table={"ask": ["cards"]}, events="now"))
    (fault,) = refusal.value.faults
    assert (fault.pointer, fault.rule) == ("#/combat", rule)
    assert says in fault.detail


def test_a_kill_with_no_positions_frees_the_winner():
    table = {"rolls": {"combat": [6, 6, 6, 6, 6]}}
    board = "a1 foot engaged=p1/flank \n p1 foot wounds=5 points=40 \n p2 foot"
    answer = engine.roll_fight(request_for(board, table=table))
    assert answer.strikes[0].dice == 3
    assert [unit.engaged_with for unit in answer.board.units] == [[], [], []]
    assert (answer.engaged, answer.destroyed, answer.score.ai) == ([], ["p1"], 40)


@pytest.mark.parametrize(("start", "order"), [("12,4", ["a1", "p1"]), ("12,9", ["p1", "a1"])])
def test_only_a_full_move_is_a_charge_to_a_phalanx_and_only_for_one_melee(start, order):
    board = board_of(f"a1 foot 12,7 facing=180 life=50 morale=12 traits=phalanx \n p1 foot {start}")
    board["units"][1] |= {"life": 50, "morale": 12}
    move = {"board": board, "move": {"unit": "p1", "charge": "a1"}}
    charged = engine.check_move(msgspec.convert(move, MoveRequest))
    combat = Combat(unit="a1", enemy="p1", role="defender")
    first = engine.roll_fight(EventRequest(board=charged.board, combat=combat))
    second = engine.roll_fight(EventRequest(board=first.board, combat=combat))
    assert [strike.unit for strike in first.strikes] == order
    assert [strike.unit for strike in second.strikes] == ["p1", "a1"]


@pytest.fixture(scope="module")
def turns():
    bodies = map(with_traits, range(150))
    return [
        (body, engine.play_turn(request_of(body)), engine.play_turn(request_of(body, resolve=True)))
        for body in bodies
    ]


def test_resolving_changes_none_of_the_orders(turns):
    for _, plain, resolved in turns:
        for part in ("orders", "stance", "activations", "charges", "shots", "melees", "waiting"):
            assert getattr(plain, part) == getattr(resolved, part)
        assert plain.fights is UNSET


def test_the_board_has_just_the_wounds_that_the_fights_dealt(turns):
    dealt = 0
    for _, plain, resolved in turns:
        strikes = [strike for fight in resolved.fights for strike in fight.strikes]
        for before, after in zip(plain.board.units, resolved.board.units, strict=True):
            wounds = sum(strike.wounds for strike in strikes if strike.target == before.id)
            assert after.wounds == min(before.wounds + wounds, before.life)
            dealt += wounds
    assert dealt > 500


def test_a_turns_dice_are_those_of_the_odds(turns):
    melees = 0
    for body, plain, _ in turns:
        for melee in plain.melees:
            combat = Combat(
                unit=melee.unit, enemy=melee.target, role="attacker", event=melee.event.played
            )
            request = EventRequest(board=plain.board, rules=request_of(body).rules, combat=combat)
            odds = engine.give_odds(request)
            needs = {s.unit: (s.dice, s.hit_on, s.wound_on) for s in odds.strikes}
            back = melee.back or None
            assert needs.get(melee.unit, (UNSET,) * 3) == (melee.dice, melee.hit_on, melee.wound_on)
            assert needs.get(melee.target) == (back and (back.dice, back.hit_on, back.wound_on))
            if back and melee.dice:
                assert (back.when == "before") == (odds.strikes[0].unit == melee.target)
                assert (back.when == "at_once") == odds.at_once
            melees += 1
    assert melees > 200


def test_the_players_own_dice_play_the_same_turn(turns):
    for body, _, resolved in turns:
        own = [face for test in resolved.morale_tests for face in test.rolls]
        own += faces(strike for fight in resolved.fights for strike in fight.strikes)
        table = body["table"] | {"rolls": {"combat": own}}
        assert engine.play_turn(request_of(body, resolve=True, table=table)) == resolved


def test_what_stands_beside_a_board_is_true_of_that_board(turns):
    for body, _, resolved in turns:
        read_again = engine.standing_of(resolved.board, request_of(body).rules)
        for part in ("engaged", "destroyed", "score", "outcome"):
            assert getattr(read_again, part) == getattr(resolved, part)
