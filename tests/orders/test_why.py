"""`include: ["why"]` gives each decision its own reasons, and changes none."""

import re

import msgspec
import pytest

from onus_solo import engine
from onus_solo.model.requests import Request
from tests.solo.battles import battle, request_of
from tests.solo.test_real_table import briefed_by_measuring
from tests.solo.test_turns import leaves
from tests.wording.test_sentences import BOW, request, unit

EXPLAINED = ("orders", "activations", "charges", "shots", "melees", "waiting", "briefing")


def explained(units, *faces, **parts):
    body = msgspec.to_builtins(request(units, 5)) | {"table": {"rolls": {"stance": faces}}}
    return engine.play_turn(msgspec.convert(body | {"include": ["why"]} | parts, Request))


def without_why(answer):
    return [leaf for leaf in leaves(msgspec.to_builtins(answer)) if leaf[0][-1] != "why"]


def assert_all_explained(answer):
    decisions = [each for part in EXPLAINED for each in getattr(answer, part, [])]
    for decision in [answer.stance, *decisions]:
        assert re.fullmatch(r"[^{}]+\.", decision.why), decision


@pytest.mark.parametrize("lang", ["en", "es"])
def test_every_decision_has_its_reasons_and_is_the_same_without_them(lang):
    for seed in range(120):
        body = battle(seed, scattered=seed % 2) | {"lang": lang}
        answer = engine.play_turn(request_of(body, include=["why"]))
        assert_all_explained(answer)
        plain = engine.play_turn(request_of(body, include=[]))
        assert without_why(answer) == list(leaves(msgspec.to_builtins(plain)))


def test_so_has_every_entry_of_a_briefing():
    for seed in range(40):
        turn = engine.play_turn(request_of(battle(seed), include=["trace"]))
        assert_all_explained(briefed_by_measuring(battle(seed) | {"include": ["why"]}, turn)[0])


@pytest.mark.parametrize(("lang", "words"), [("en", "in no danger"), ("es", "no peligra")])
def test_a_reroll_says_why(lang, words):
    answer = explained([unit("a1", 12, 16, general=True), unit("p1", 12, 2)], 1, 5, lang=lang)
    assert answer.stance.rolls == [1, 5]
    assert re.match(rf"[^.]*\b1\b[^.]*{words}", answer.stance.why)


def test_a_charge_gives_the_odds_of_each_target_in_reach_and_what_bars_the_rest():
    units = [
        unit("a1", 12, 10, move=6),
        unit("p1", 7.5, 7, armor=4) | {"name": "Hastati"},
        unit("p2", 12, 5, armor=6) | {"name": "Principes"},
        unit("p3", 16.5, 7, armor=8) | {"name": "Triarii"},
    ]
    (order,) = explained(units, 6).activations
    # The one is met in the flank, at 2+ and 2+; the other in front, at 3+ and 3+.
    assert "Hastati (69% a die) and Principes (44% a die)" in order.why
    assert "Triarii: barred by armor 7, against Attack 6." in order.why


def forbidding(*forbid):
    units = [unit("a1", 12, 12, **BOW), unit("p1", 12, 4.5, armor=3), unit("p2", 14, 4.5)]
    return explained(units, 5, table={"rolls": {"stance": [5]}, "forbid": list(forbid)})


def test_forbidding_a_shot_changes_no_move():
    free = forbidding()
    first = free.shots[0].target
    other = forbidding({"unit": "a1", "target": first, "shot": True})
    none = forbidding({"unit": "a1", "shot": True})
    assert sorted(shot.target for each in (free, other) for shot in each.shots) == ["p1", "p2"]
    assert none.shots == []
    assert free.activations[0].distance_ud > 0
    assert free.activations[0].to == other.activations[0].to == none.activations[0].to
    assert free.state == other.state


def why_of(answer, name):
    return next(each.why for each in [*answer.activations, *answer.waiting] if each.unit == name)


def test_the_stance_tells_of_modifiers_and_of_a_missing_general():
    assert explained([unit("a1", 12, 16), unit("p1", 12, 2)], 6).stance.why == (
        "A 6 means attacking, since you have no General to aim at."
    )
    weak = [unit("a1", 12, 16, general=True, wounds=3), unit("p1", 12, 2)]
    assert explained(weak, 3, 5).stance.why.startswith("Rolled 3 (modified to 1), but")


def test_a_flank_that_decides_the_target_is_named():
    weak = {"melee": {"hit": 1, "wound": 1}}
    units = [unit("a1", 12, 10), unit("p1", 10, 7.5, **weak), unit("p2", 14, 6, **weak)]
    units[2]["at"]["facing"] = 90
    assert re.search(
        r"p2 comes first[^:]*: p2 at [^,]*, to be taken in the flank",
        why_of(explained(units, 2), "a1"),
    )


def test_a_worn_unit_says_why_it_stays_in_its_melee():
    units = [unit("a1", 12, 7.26, wounds=5, armor=7), unit("a2", 2, 16), unit("p1", 12, 6)]
    assert "Its Armor is higher than the Attack" in why_of(explained(units, 5), "a1")


def test_a_unit_that_only_turns_says_what_bars_its_charge():
    units = [unit("a1", 12, 8.5), unit("p1", 12, 6, armor=9, melee={"hit": 1, "wound": 1})]
    units[0]["at"]["facing"] = 90
    why = why_of(explained(units, 2), "a1")
    assert why.startswith("p1: barred by armor 9, against Attack 6. With nothing better to do")


def test_a_unit_with_no_move_is_not_said_to_be_blocked():
    (waiting,) = explained([unit("a1", 12, 16, move=0), unit("p1", 12, 2)], 5).waiting
    assert waiting.text == "a1: no move; its move is 0."
