"""Guided turns over whole battles, answered with a ruler and judged by the referee."""

from statistics import median

import pytest

from onus_solo.wording.voice import PHRASES
from tests.guide import measures

POSITIONS = 500
WITH_TWELVE = 100


@pytest.fixture(scope="module")
def turns():
    return measures.guided(POSITIONS)


@pytest.fixture(scope="module")
def twelves():
    return measures.guided(WITH_TWELVE, measures.ARMY)


def test_no_order_is_banned_or_illegal(turns, twelves):
    assert sum(len(played.attacks) for _, played in turns) > 200
    assert [foul for _, played in turns + twelves for foul in played.fouls] == []


def test_the_referee_would_catch_a_charge_on_a_larger_group(turns, monkeypatch):
    monkeypatch.setattr(measures.Measurer, "group", lambda *_: ":yes")
    asked = [request for request, played in turns if any(s.name == "group" for s in played.steps)]
    fouls = [foul for request in asked for foul in measures.Measurer(request).play().fouls]
    assert {foul.kind for foul in fouls} == {"group_ban"}


def test_most_attacks_have_the_target_of_a_measured_turn(turns):
    made, same = measures.agreement(turns)
    assert same.total() / made.total() >= 0.85


def test_twelve_units_take_few_taps(twelves):
    """These few battles only guard against more. docs/guide.md has the figure for many."""
    assert max(measures.taps_before_contact(twelves)) <= 5
    whole = [turn for turn in twelves if measures.is_whole(turn[0])]
    assert median(measures.taps_a_unit_in_contact(whole)) <= 2


@pytest.mark.parametrize("lang", PHRASES)
def test_no_step_is_long_or_has_an_otherwise(lang):
    """With the longest names of the built-in armies."""
    name = "Celtiberian swordsmen (p10)" if lang == "en" else "Espadachines celtíberos (p10)"
    values = dict.fromkeys(("who", "target"), name)
    values |= dict.fromkeys(("length", "reach", "near", "range", "place"), "7.5 cm") | {
        "count": 12,
        "number": 3,
    }
    others = ("guide.aside", "guide.option", "guide.done", "guide.combat")
    steps = [
        phrase.format_map(values)
        for key, phrase in PHRASES[lang].items()
        if (key.startswith("guide.") and not key.startswith(others))
        or key
        in ("need.armies_near", "need.stance", "need.cavalry_advantage", "need.can_circumvent")
    ]
    assert len(steps) > 50
    assert [step for step in steps if len(step.split()) > 30] == []
    assert [step for step in steps if "otherwise" in step.lower() or "si no" in step.lower()] == []
