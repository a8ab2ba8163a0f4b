"""What holds for every turn, on generated boards."""

import os
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.arena.referee import check_turn
from onus_solo.catalog.cards import BUILT_IN
from onus_solo.catalog.rulings import RULE_IDS
from onus_solo.model.board import PER_UD
from onus_solo.model.requests import EventRequest
from tests.cases.subjects import cited_by
from tests.solo.battles import battle, battles, examples, request_of

SENTENCES = ("text", "reason", "then")
LENGTHS = ("x", "y", "width", "depth")
PLAY_SOME_TURNS = """
import sys, msgspec
from onus_solo import engine
from tests.solo.battles import battle, request_of
for seed in range(12):
    request = request_of(battle(seed), include=["board", "trace", "summary", "picture"])
    sys.stdout.buffer.write(msgspec.json.encode(engine.play_turn(request)))
"""


def play(body, **parts):
    return engine.play_turn(request_of(body, **parts))


def leaves(data, path=()):
    """Each value in plain data, by its path."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(value, (*path, key))
    else:
        yield path, data


def in_unit(body, length_unit):
    board = deepcopy(body["board"]) | {"length_unit": length_unit}
    parts = [unit.get(part, {}) for unit in board["units"] for part in ("at", "size")]
    for part in (board, *parts):
        part.update({key: part[key] * PER_UD[length_unit] for key in LENGTHS if key in part})
    return body | {"board": board}


def test_the_generated_boards_reach_every_action_and_stance():
    answers = [play(battle(seed, scattered=seed % 2)) for seed in range(120)]
    assert len({answer.stance.name for answer in answers}) == 6
    assert len({deed.action for answer in answers for deed in answer.activations}) == 8
    assert len({charge.side for answer in answers for charge in answer.charges}) == 3


@examples(100)
@given(battles)
def test_three_turns_running_are_legal_and_complete(body):
    request = request_of(body, include=["board", "trace"])
    own = sorted(unit.id for unit in request.board.units if unit.side == "ai")
    for _ in range(3):
        answer = engine.play_turn(request)
        state = answer.state
        assert [str(foul) for foul in check_turn(request, answer)] == []
        assert Counter(state.hand + state.deck + state.discard) == Counter(BUILT_IN.deck)
        assert sorted(entry.unit for entry in answer.activations + answer.waiting) == own
        assert cited_by(msgspec.to_builtins(answer)) <= set(RULE_IDS)
        request = replace(request, board=answer.board, state=state)


@examples(50)
@given(battles)
def test_no_order_is_spent_on_a_shot_that_a_friend_spoils(body):
    answer = play(body)
    ordered = {deed.unit for deed in answer.activations if deed.action == "shoot"}
    assert ordered <= {shot.unit for shot in answer.shots}


@examples(60)
@given(battles, st.randoms(use_true_random=True))
def test_the_order_of_the_units_changes_nothing(body, rng):
    units = body["board"]["units"]
    shuffled = body["board"] | {"units": rng.sample(units, len(units))}
    assert play(body, include=["trace"]) == play(body, include=["trace"], board=shuffled)


@examples(40)
@given(battles)
def test_the_trace_the_language_and_destroyed_units_change_no_decision(body):
    def decisions(answer):
        found = leaves(msgspec.to_builtins(replace(answer, trace=msgspec.UNSET)))
        return [leaf for leaf in found if leaf[0][-1] not in (*SENTENCES, "name")]

    units = body["board"]["units"]
    dead = [unit | {"id": f"{unit['id']}x", "wounds": 9, "general": False} for unit in units]
    other = play(body, include=["trace"], lang="es", board=body["board"] | {"units": dead + units})
    assert decisions(other) == decisions(play(body, include=[]))


@pytest.mark.parametrize("length_unit", ["cm", "in"])
@examples(40)
@given(battles)
def test_other_length_units_decide_alike(length_unit, body):
    def in_ud(answer, per_ud):
        return {
            path: value / per_ud if path[-1] in LENGTHS else value
            for path, value in leaves(msgspec.to_builtins(answer))
            if path[-1] not in (*SENTENCES, "length_unit")
        }

    converted = in_ud(play(in_unit(body, length_unit)), PER_UD[length_unit])
    assert converted == pytest.approx(in_ud(play(body), 1), abs=0.002)


def test_processes_with_different_hash_seeds_give_the_same_bytes():
    def output(hash_seed):
        env = os.environ | {"PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", PLAY_SOME_TURNS]
        return subprocess.check_output(command, env=env, cwd=Path(__file__).parents[2])

    first = output("1")
    assert b'"action":"charge"' in first
    assert first == output("2")


@examples(60)
@given(battles, st.randoms(use_true_random=True))
def test_forbidding_an_order_changes_nothing_before_it(body, rng):
    forbids, before = [], play(body)
    for _ in range(3):
        if not before.activations:
            return
        index = rng.randrange(len(before.activations))
        order = before.activations[index]
        names_target = order.action in ("charge", "shoot") and rng.random() < 0.6
        forbids.append({"unit": order.unit} | ({"target": order.target} if names_target else {}))
        request = request_of(body, table=body["table"] | {"forbid": forbids})
        after = engine.play_turn(request)
        assert after.activations[:index] == before.activations[:index]
        assert [card.order for card in after.orders] == [card.order for card in before.orders]
        assert after.stance == before.stance
        assert [str(foul) for foul in check_turn(request, after)] == []
        before = after


@examples(60)
@given(battles)
def test_the_previews_agree_with_the_turn(body):
    def chosen(answer):
        return [(card.order, card.capacity, card.effects, card.rule) for card in answer.orders]

    request = request_of(body)
    turn, stance = engine.play_turn(request), engine.preview_stance(request)
    assert chosen(engine.preview_orders(request)) == chosen(turn)
    assert stance.stance == turn.stance
    odds = {entry.name: entry for entry in stance.odds}
    assert turn.stance.rolls[-1] in odds[turn.stance.name].faces
    assert sum(entry.probability for entry in stance.odds) == pytest.approx(1, abs=1e-3)


@examples(60)
@given(battles)
def test_melee_and_event_carry_on_from_a_turn_that_leaves_events_for_later(body):
    now, later = play(body), play(body, events="later")
    assert (later.activations, later.shots) == (now.activations, now.shots)
    left = body | msgspec.to_builtins({"board": later.board, "state": later.state})
    melees = engine.order_melees(request_of(left)).melees
    assert melees == later.melees
    for fight, fought in zip(melees, now.melees, strict=True):
        combat = {"unit": fight.unit, "enemy": fight.target, "role": "attacker"}
        picked = engine.pick_event(request_of(left, EventRequest, combat=combat))
        assert (picked.event.drawn, picked.event.played) == (
            fought.event.drawn,
            fought.event.played,
        )
        left["state"] = msgspec.to_builtins(picked.state)
    assert left["state"] == msgspec.to_builtins(now.state)


@examples(30)
@given(battles, battles)
def test_the_board_does_not_change_the_dice(body, other):
    assert play(body).stance.rolls[0] == play(body, board=other["board"]).stance.rolls[0]
