"""A player who has only the sentence and a ruler puts the card where the answer has it."""

import math
import re

import msgspec
import pytest

from onus_solo import engine
from onus_solo.arena import ruler
from onus_solo.model.requests import Request
from tests.solo.battles import battle, request_of
from tests.wording.test_sentences import BOW, request, unit

LEGS = {
    "towards you": 180,
    "away from you": 0,
    "to your right": 90,
    "to your left": 270,
}
FACINGS = {
    "away from you": 0,
    "diagonally away to your right": 45,
    "your right": 90,
    "diagonally towards you and your right": 135,
    "you": 180,
    "diagonally towards you and your left": 225,
    "your left": 270,
    "diagonally away to your left": 315,
}
LEG = re.compile(rf"UD \(([\d.]+) cm\) ({'|'.join(LEGS)}|straight ahead|straight back)")
BY_EYE = 4.1  # degrees


def end_by_the_words(text, start):
    x, y = start.x, start.y
    headings = LEGS | {"straight ahead": start.facing, "straight back": start.facing + 180}
    for cm, way in LEG.findall(text):
        x += float(cm) / 5 * math.sin(math.radians(headings[way]))
        y += float(cm) / 5 * math.cos(math.radians(headings[way]))
    return x, y


def facing_by_the_words(order, start, places):
    text, end = order.text, order.to

    def at(name):
        return ruler.bearing(places[name].x - end.x, places[name].y - end.y)

    if turn := re.search(r"turning (\d+)° (anti)?clockwise", text):
        return start.facing + int(turn[1]) * (-1 if turn[2] else 1)
    if "facing it" in text:
        return at(order.target)
    if "facing the way that it went" in text:
        return ruler.bearing(end.x - start.x, end.y - start.y)
    if named := re.search(r"(?:facing|to face) (p\d+)", text):
        return at(named[1])
    if re.search("square to (the|its) near side", text):
        sides = [places[order.target].facing + 90 * side for side in range(4)]
        return min(sides, key=lambda side: abs(ruler.turn_between(side, end.facing)))
    if point := re.search(rf"facing ({'|'.join(FACINGS)})[,.;]", text):
        return FACINGS[point[1]]
    return start.facing


@pytest.fixture(scope="module")
def moves():
    """Each order that is no charge, with where its unit began and where the enemies stand."""
    found = []
    for seed in range(200):
        body = battle(seed, scattered=seed % 2)
        for each in body["board"]["units"]:
            each.pop("name", None)
        asked = request_of(body)
        places = {each.id: each.at for each in asked.board.units}
        answer = engine.play_turn(asked)
        turned = {effect.unit for card in answer.orders for effect in card.effects}
        found += [
            (order, places[order.unit], places)
            for order in answer.activations
            if order.action != "charge" and order.unit not in turned
        ]
    assert len(found) > 300
    return found


def test_the_words_give_the_spot(moves):
    for order, start, _ in moves:
        assert math.dist(end_by_the_words(order.text, start), (order.to.x, order.to.y)) < 0.07, (
            order
        )


def test_the_words_give_the_facing(moves):
    for order, start, places in moves:
        told = facing_by_the_words(order, start, places)
        assert abs(ruler.turn_between(told, order.to.facing)) < BY_EYE, order


def test_no_sentence_has_two_angles_or_one_too_small_to_matter(moves):
    for order, _, _ in moves:
        angles = re.findall(r"(\d+)°", order.text)
        assert len(angles) <= 1
        assert all(int(angle) >= 4 for angle in angles)


def test_a_target_that_the_unit_ends_facing_is_named_once(moves):
    facing_it = [order for order, _, _ in moves if "facing it" in order.text]
    assert facing_it
    assert all(len(re.findall(rf"\b{order.target}\b", order.text)) == 1 for order in facing_it)


def summary_of(units, face, **parts):
    body = msgspec.to_builtins(request(units, face)) | {"include": ["summary"]} | parts
    return engine.play_turn(msgspec.convert(body, Request)).summary


def test_a_unit_that_moves_and_shoots_is_one_step():
    summary = summary_of([unit("a1", 12, 11, **BOW), unit("p1", 12, 3)], 5)
    (step,) = re.findall(r"^\d+\. .*", summary, re.MULTILINE)
    assert re.match(
        r"1\. a1: move .* to shoot at p1\. After all moves, at long range: 4 dice", step
    )


def test_units_that_wait_for_one_reason_share_a_line():
    units = [unit(f"a{n}", 3 * n, 16) for n in range(1, 5)] + [unit("p1", 12, 2)]
    units[3]["status"] = "broken"
    lines = [line for line in summary_of(units, 2).splitlines() if line.startswith("- ")]
    assert [line.partition(":")[0] for line in lines] == ["- a1, a2 and a3", "- a4"]


@pytest.mark.parametrize(
    ("victory", "text"),
    [
        ("annihilation", "The AI wins: you have no unit left on the table."),
        ("half_points", "The AI wins: you have lost 60 of your 100 points."),
    ],
)
def test_the_end_says_whose_army_it_is_and_gives_the_totals(victory, text):
    left = 6 * (victory == "annihilation")
    units = [unit("a1", 12, 12, points=50), unit("p1", 12, 3, points=60, wounds=6)]
    units.append(unit("p2", 16, 3, points=40, wounds=left))
    assert text in summary_of(units, 5, rules={"victory": [victory]})


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("نیزه\u200cداران", "نیزه\u200cداران"),
        ("Guard 🧑\u200d🚀", "Guard 🧑\u200d🚀"),
        ("\x1b[32mGreens\x1b[0m", "Greens"),
    ],
)
def test_a_name_keeps_its_joiners_and_loses_its_colour_codes(name, shown):
    units = [unit("a1", 12, 12) | {"name": name}, unit("p1", 12, 3)]
    assert f"1. {shown}: advance" in summary_of(units, 5)
