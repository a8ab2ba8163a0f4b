import json
import math
import os
import re
import subprocess
import sys
from xml.etree import ElementTree

import msgspec
import pytest

from onus_solo import engine
from onus_solo.model.requests import Request
from tests.picture.support import WHY, activation, card, parsed, picture, placement, texts, unit
from tests.support.server import ROOT

CLASH_FILE = ROOT / "openapi/examples/clash.json"


def size(group):
    outline, scale = group.find(".//rect"), placement(group)[3]
    return float(outline.get("width")) * scale, float(outline.get("height")) * scale


def marks(root, attribute):
    table = root.find(".//svg")
    found = table.findall(f".//*[@{attribute}]/..")
    return [(group[0].get(attribute), placement(group)) for group in found]


def view(root):
    left, top, width, height = map(float, root.find(".//svg").get("viewBox").split())
    return left, -top - height, width, height


BUSY_TURN = {
    "activations": [
        activation("a2", "advance", 16, 10),
        activation("a1", "charge", 10, 7.26),
        activation("a3", "shoot", 4, 11, movement="none"),
    ],
    "charges": [{"unit": "a1", "target": "p1", "side": "front"} | WHY],
    "shots": [{"unit": "a3", "target": "p2", "range": "long", "aim": {"x": 4, "y": 6}} | WHY],
    "melees": [{"unit": "a1", "target": "p1", "margin": 1} | WHY],
}
BUSY_BOARD = [unit("a1", 10, 10), unit("a2", 16, 13), unit("a3", 4, 11)]
BUSY_BOARD += [unit("p1", 10, 6), unit("p2", 4, 6)]


@pytest.mark.parametrize(
    ("length_unit", "per_ud", "scale"),
    [("ud", 1, "2 UD = 10 cm"), ("cm", 5, "2 UD = 10 cm"), ("in", 2, "2 UD = 4 in")],
)
def test_cards_are_drawn_to_scale_in_any_length_unit(length_unit, per_ud, scale):
    own_size = {"width": 3 * per_ud, "depth": 0.8 * per_ud}
    root = picture(
        unit("a1", 7 * per_ud, 9 * per_ud, -150, size=own_size),
        unit("p1", 4 * per_ud, 5 * per_ud, 33),
        rules={"card_width": 2, "card_depth": 1.5},
        length_unit=length_unit,
        width=30 * per_ud,
    )
    assert placement(card(root, "a1"))[:3] == (7, 9, 210)
    assert placement(card(root, "p1"))[:3] == (4, 5, 33)
    assert size(card(root, "a1")) == pytest.approx((3, 0.8), abs=0.01)
    assert size(card(root, "p1")) == pytest.approx((2, 1.5), abs=0.01)
    assert {scale, "The table: 30 × 18 UD"} <= set(texts(root))
    bar = re.search(r"v10h([\d.]+)", ElementTree.tostring(root, encoding="unicode"))
    assert float(bar[1]) == pytest.approx(2 * 720 / view(root)[2], abs=0.1)


def test_a_card_shows_its_name_wounds_and_status():
    root = picture(unit("p1", 5, 5, name="Hastati", wounds=2, status="broken"), unit("a1", 5, 9))
    assert texts(card(root, "p1")) == ["p1", "Hastati", "2/6", "Broken"]
    assert texts(card(root, "a1")) == ["a1"]


@pytest.mark.parametrize(
    ("fields", "meaning"),
    [
        ({"kind": "cavalry"}, "Cavalry"),
        ({"kind": "elephant"}, "Elephants"),
        ({"general": True}, "General"),
        ({"no_officer": True}, "No officer"),
        ({"wounds": 1}, "Wounds/life"),
        ({"ranged": {"hit": 1, "wound": 1, "short": 1, "long": 2}}, "Missiles"),
    ],
)
def test_each_sign_has_a_shape_of_its_own_which_the_key_explains(fields, meaning):
    plain, root = picture(unit("p1", 5, 5)), picture(unit("p1", 5, 5, **fields))
    shapes = [{path.get("d") for path in card(r, "p1").iter("path")} for r in (root, plain)]
    (sign,) = shapes[0] - shapes[1]
    assert len(root.findall(f".//path[@d='{sign}']")) == 2
    assert meaning in texts(root)
    assert meaning not in texts(plain)


def test_the_sides_differ_in_lightness():
    root = picture(unit("a1", 5, 9), unit("p1", 5, 5))
    ai, player = (
        bytes.fromhex(card(root, n).find(".//rect").get("fill")[1:]) for n in ("a1", "p1")
    )
    assert max(ai) < 100 < 200 < min(player)


def test_arrows_run_from_where_a_card_was_and_numbers_follow_the_activations():
    root = picture(*BUSY_BOARD, turn=BUSY_TURN)

    assert placement(card(root, "a1"))[:2] == (10, 7.26)
    assert [(kind, place[:3]) for kind, place in marks(root, "data-arrow")] == [
        ("move", (16, 13, 90)),
        ("charge", (10, 10, 90)),
        ("shot", (4, 10.37, 90)),
    ]
    assert [(n, place[0]) for n, place in marks(root, "data-step")] == [
        ("1", 16),
        ("2", 10),
        ("3", 4),
    ]
    ring = root.find(".//*[@data-arrow='shot']/circle")
    pen = marks(root, "data-arrow")[2][1][3]
    assert float(ring.get("cx")) * pen == pytest.approx(10.37 - 6.63, abs=0.01)
    ghosts = root.find(".//svg").findall(".//rect[@stroke-dasharray]/..")
    assert [placement(ghost)[:2] for ghost in ghosts] == [(10, 10), (16, 13)]
    assert texts(root)[-5::2] == ["a2 advances", "a1 charges → p1", "a3 shoots → p2"]


def test_a_number_whose_arrow_is_under_another_card_goes_on_its_own_card():
    following = [activation("a1", "advance", 10, 7), activation("a2", "advance", 10, 8.4)]
    root = picture(unit("a1", 10, 10), unit("a2", 10, 11.4), turn={"activations": following})
    (_, first), (_, second) = marks(root, "data-step")
    assert abs(first[0] - 10) < 0.88
    assert abs(first[1] - 7) < 0.63
    assert second[:2] == (10, 11.4)


def test_a_number_on_a_card_covers_none_of_its_lettering():
    following = [activation("a1", "advance", 10, 7), activation("a2", "advance", 10, 8.4)]
    root = picture(unit("a1", 10, 10), unit("a2", 10, 11.4), turn={"activations": following})
    drawn, (_, (x, _, _, pen)) = card(root, "a1"), marks(root, "data-step")[0]
    (lettering,) = [group for group in drawn[-1] if group.find(".//text") is not None]
    aside, _, _, shrunk = placement(lettering)
    left_of_it = 10 + aside * placement(drawn)[3] - shrunk * size(drawn)[0] / 2
    assert x + float(root.find(".//*[@data-step='1']/circle").get("r")) * pen <= left_of_it + 0.01


def test_the_cards_effects_are_on_the_table():
    effects = [
        {"kind": "heal", "unit": "a1", "wounds": 1, "applied": True},
        {"kind": "regroup", "unit": "a2", "status": "steady", "facing": 180, "applied": True},
        {"kind": "move_general", "unit": "a2", "general": True, "applied": True},
        {"kind": "rally", "unit": "a3", "status": "steady", "applied": False},
    ]
    order = {"order": "x", "name": "X", "icon": "flag", "capacity": 0, "units": [], "also": []}
    root = picture(
        unit("a1", 5, 9, wounds=3, general=True),
        unit("a2", 8, 9, 0, status="fleeing"),
        unit("a3", 11, 9, status="broken"),
        unit("p1", 5, 5, general=True),
        turn={"orders": [order | WHY | {"effects": effects}]},
    )
    assert [card(root, name)[0].text.split(" · ")[3:] for name in ("a1", "a2", "a3", "p1")] == [
        ["Wounds/life 1/6"],
        ["Wounds/life 0/6", "General"],
        ["Wounds/life 0/6", "Broken"],
        ["Wounds/life 0/6", "General"],
    ]
    assert placement(card(root, "a2"))[2] == 180


def test_a_mostly_empty_table_is_zoomed_to_the_cards():
    left, bottom, width, height = view(
        picture(unit("a1", 400, 303), unit("p1", 400, 300), width=500, depth=500)
    )
    assert (left + width / 2, bottom + height / 2) == pytest.approx((400, 301.5), abs=0.01)
    assert width < 10


def test_distant_idlers_are_left_out_and_counted():
    root = picture(*BUSY_BOARD, unit("p9", 490, 490), turn=BUSY_TURN, width=500, depth=500)
    assert view(root)[2] < 20
    assert card(root, "p9") is None
    assert "Cards not shown: 1" in texts(root)


@pytest.mark.parametrize(
    "units", [[], [unit("a1", 5, 5, wounds=6), unit("p1", 1, 1, status="gone")]]
)
def test_an_empty_table_is_shown_whole(units):
    root = picture(*units)
    left, bottom, width, height = view(root)
    assert max(left, bottom) < 0 < min(left + width - 24, bottom + height - 18)
    assert root.find(".//*[@data-unit]") is None


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ('<b>&"x', '<b>&"x'),
        ("]]>&amp;", "]]>&amp;"),
        ("a\x00\n\x1bb", "a   b"),
        ("a\u202e\x85\ufffe\ud800b", "a    b"),
        ("象兵🐘", "象兵🐘"),
        (" ", "p1"),
    ],
)
def test_a_name_stays_text(name, shown):
    root = picture(unit("p1", 5, 5, name=name))
    assert texts(card(root, "p1"))[-1] == shown


def test_namesakes_with_long_ids_are_numbered_as_in_the_sentences():
    ids = ["p-0b1e6c52-8d3f", "p-77a9d0e4-21bc"]
    root = picture(*(unit(each, 5 + 3 * n, 5, name="Hastati") for n, each in enumerate(ids)))
    assert [texts(card(root, each)) for each in ids] == [["1", "Hastati"], ["2", "Hastati"]]


def test_a_long_name_is_cut_on_the_card_and_whole_in_its_tooltip():
    name = "Veteran Libyan spearmen of the third line, with captured Roman armor and shields"
    drawn = card(picture(unit("p1", 5, 5, name=name)), "p1")
    assert all(len(line) < 22 for line in texts(drawn))
    assert texts(drawn)[-1].endswith("…")
    assert drawn[0].text.startswith(name)


def test_it_can_be_inlined_under_a_strict_policy():
    parts = list(picture(*BUSY_BOARD, turn=BUSY_TURN).iter())
    shapes = {"svg", "title", "g", "rect", "circle", "polygon", "path", "text"}
    assert {part.tag for part in parts} == shapes
    assert not {name for part in parts for name in part.attrib} & {"style", "class", "id", "href"}


def test_spanish_leaves_no_english_behind():
    english, spanish = (texts(picture(*BUSY_BOARD, turn=BUSY_TURN, lang=x)) for x in ("en", "es"))
    same = {words for words in set(english) & set(spanish) if re.search("[a-z]{3}", words)}
    assert same == set()
    assert "Turno 3 de la IA" in spanish


def test_real_turns_are_drawn_as_the_board_that_they_leave_and_no_number_hides_another():
    request = json.loads(CLASH_FILE.read_bytes()) | {"include": ["picture", "board"]}
    for seed in range(20):
        answer = engine.play_turn(msgspec.convert(request | {"state": {"seed": seed}}, Request))
        root = parsed(answer.picture)
        for after in answer.board.units:
            at = (after.at.x, after.at.y, after.at.facing % 360)
            assert placement(card(root, after.id))[:3] == pytest.approx(at, abs=0.011)
        numbers = marks(root, "data-step")
        assert len(numbers) == len(answer.activations)
        for n, (_, (x, y, _, pen)) in enumerate(numbers):
            assert all(math.dist((x, y), other[:2]) > 20 * pen for _, other in numbers[:n])


def test_every_process_draws_the_same_bytes():
    command = [sys.executable, "-m", "onus_solo.cli", "turn", CLASH_FILE, "--format", "svg"]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second
    assert first.startswith(b"<svg")


def test_a_name_that_fills_its_card_is_held_to_that_width_in_any_font():
    root = picture(unit("a1", 6, 9, name="Elephants"), unit("a2", 12, 9, name="Ox"))
    held = {line.text: line.get("textLength") for line in root.findall(".//{*}text")}
    assert 60 < float(held["Elephants"]) < 88
    assert held["Ox"] is None


def test_every_picture_of_a_battle_has_the_same_frame():
    early = picture(unit("a1", 12, 16), unit("p1", 12, 2))
    late = picture(*BUSY_BOARD, turn=BUSY_TURN | {"orders": []})
    assert view(early) == view(late)
    assert early.find(".//svg").attrib == late.find(".//svg").attrib


def test_the_numbers_in_the_picture_are_those_of_the_text():
    body = json.loads(CLASH_FILE.read_bytes()) | {"include": ["summary", "picture"]}
    answer = engine.play_turn(msgspec.convert(body, Request))
    steps = re.findall(r"^(\d+)\. (.*)", answer.summary, re.MULTILINE)
    assert [int(number) for number, _ in steps] == list(range(1, len(answer.activations) + 1))
    drawn = [number for number, _ in marks(parsed(answer.picture), "data-step")]
    assert sorted(drawn) == [number for number, _ in steps]
    for order, (_, text) in zip(answer.activations, steps, strict=True):
        assert text.startswith(order.text)
