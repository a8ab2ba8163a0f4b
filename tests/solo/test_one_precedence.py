"""A player with no map gets the orders that a player with one gets."""

import random
import re
from collections import Counter

import pytest

from onus_solo import engine
from tests.solo.battles import THOROUGH, battle, request_of
from tests.solo.test_real_table import briefed_by_measuring

POSITIONS = 500 * THOROUGH
# No idle turn, two of them, three, and a siege.
MEMOS = ("", "", "", "1.2.1.0.0..", "1.3.1.0.0..", "1.0.0.4.0..")
# How an entry says each thing that a turn may do.
SAYS = {
    "charge": r"(, |: |else |shooters )charge ",
    "shoot": r"shoot:|throw its javelins|shoot if",
    "flank": r"ride up to",
    "advance": r"advance|close in|level with",
    "withdraw": r"fall back|leave (its|the) range|never foremost",
    "disengage": r"leave the melee|fall back",
    "screen": r"step between",
    "face": r"to face|facing any",
}
# These hang on no measurement, so a briefing must cite the very same.
FIXED = ("move.fleeing", "move.engaged", "move.disengage", "logic.save_general")


def position(seed):
    dice = random.Random(f"precedence/{seed}")
    body = battle(seed, 3 + seed % 8, 3 + seed % 7, scattered=seed % 4 == 0)
    body["state"]["memo"] = dice.choice(MEMOS)
    body["table"]["rolls"] = {"stance": [1 + seed % 6]}
    return body


@pytest.fixture(scope="module")
def played():
    bodies = map(position, range(POSITIONS))
    turns = ((body, engine.play_turn(request_of(body, include=["trace"]))) for body in bodies)
    return [(body, turn, briefed_by_measuring(body, turn)[0]) for body, turn in turns]


def test_the_positions_have_each_stance_idle_turns_and_a_general_in_danger(played):
    stances = Counter(turn.stance.name for _, turn, _ in played)
    assert len(stances) == 6
    assert min(stances.values()) >= 10
    orders = Counter((a.action, a.rule) for _, turn, _ in played for a in turn.activations)
    assert {action for action, _ in orders} == set(SAYS)
    assert orders["screen", "stance.maintain_position"]
    assert orders["withdraw", "logic.save_general"]
    assert any(a.displaced == "move.broken" for _, turn, _ in played for a in turn.activations)


def test_a_briefing_says_all_that_the_turn_does(played):
    unsaid = []
    for body, turn, brief in played:
        entries = {each.unit: f"{each.text} {brief.otherwise}".lower() for each in brief.briefing}
        for order in turn.activations:
            if not re.search(SAYS[order.action], entries.get(order.unit, "")):
                unsaid.append((body["state"]["seed"], order.unit, order.action, order.rule))
    assert unsaid == []


def test_both_cite_the_same_rule_where_no_ruler_is_needed(played):
    for body, turn, brief in played:
        briefed = {each.unit: each.rule for each in (*brief.briefing, *brief.waiting)}
        for each in (*turn.activations, *turn.waiting):
            if each.rule in FIXED:
                assert briefed[each.unit] == each.rule, (body["state"]["seed"], each.unit)


def test_a_briefing_orders_no_unit_that_a_rule_holds_in_the_turn(played):
    for body, turn, brief in played:
        held = {w.unit for w in turn.waiting if w.rule in ("move.fleeing", "move.engaged")}
        ordered = {entry.unit for entry in brief.briefing if entry.action != "disengage"}
        assert not held & ordered, body["state"]["seed"]
