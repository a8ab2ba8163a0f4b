"""Terrain, objectives and arrivals in the picture."""

import math
import re
from xml.etree import ElementTree

import pytest

from onus_solo.model.terrain import MAX_CORNERS, MAX_FEATURES, MAX_OBJECTIVES
from tests.picture.support import WHY, activation, card, picture, placement, texts, unit

KINDS = ("wood", "hill", "rough", "water", "impassable")
ARMIES = unit("a1", 2, 17), unit("p1", 2, 1)


def feature(name, kind, *corners, **fields):
    return {"id": name, "kind": kind, "outline": [{"x": x, "y": y} for x, y in corners]} | fields


def block(name, kind, left, near, right, far, /, **fields):
    corners = (left, near), (right, near), (right, far), (left, far)
    return feature(name, kind, *corners) | fields


def objective(name, x, y, radius=2, /, **fields):
    return {"id": name, "at": {"x": x, "y": y}, "radius": radius, "points": 100} | fields


def find(root, attribute, name):
    return root.find(f".//*[@data-{attribute}='{name}']")


def sheet(root):
    return root.find(".//svg//svg")


def in_ud(root, x, y):
    """A point of the sheet under the cards, as the table measures it."""
    left, top, width = (float(sheet(root).get(each)) for each in ("x", "y", "width"))
    pixel = width / float(sheet(root).get("viewBox").split()[2])
    return left + float(x) * pixel, -top - float(y) * pixel


def stamps(root, name):
    path = find(root, "feature", name).find("path").get("d")
    return [in_ud(root, *at) for at in re.findall(r"M(-?\d+) (-?\d+)", path)]


def label(root, words):
    [group] = [each for each in sheet(root) if texts(each) == [words]]
    x, y, angle, _ = placement(group)
    return *in_ud(root, x, -y), angle


EVERY_LOOK = [block(kind, kind, 4 * n, 4, 4 * n + 3, 9) for n, kind in enumerate(KINDS)]
EVERY_LOOK.append(block("ford", "water", 20, 4, 23, 9, closed_to=[]))


@pytest.mark.parametrize(
    ("lang", "names"),
    [
        ("en", "Wood|Hill|Rough ground|Water|Impassable ground|Ford"),
        ("es", "Bosque|Colina|Terreno difícil|Agua|Terreno infranqueable|Vado"),
    ],
)
def test_each_kind_has_a_pattern_of_its_own_which_the_key_explains(lang, names):
    root = picture(*ARMIES, terrain=EVERY_LOOK, lang=lang)
    paths = [find(root, "feature", each["id"]).find("path").get("d") for each in EVERY_LOOK]
    signs = [re.split(r"M\d+ \d+", path)[1] for path in paths]
    assert len(set(signs)) == len(EVERY_LOOK)
    key = list(next(band for band in root if names.split("|")[0] in texts(band)))
    for sign, name in zip(signs, names.split("|"), strict=True):
        swatch = key[[part.text for part in key].index(name) - 1]
        assert sign in swatch.find(".//path").get("d")


def test_the_key_leaves_out_terrain_that_is_off_the_table():
    terrain = [block("in", "wood", 4, 4, 8, 8), block("out", "hill", 24.2, 4, 30, 8)]
    assert {"Wood", "Hill"} & set(texts(picture(*ARMIES, terrain=terrain))) == {"Wood"}


@pytest.mark.parametrize(("length_unit", "per_ud"), [("ud", 1), ("cm", 5)])
def test_terrain_is_to_scale_and_its_pattern_keeps_out_of_a_bay(length_unit, per_ud):
    corners = [(4, 4), (16, 4), (16, 14), (13, 14), (13, 7), (7, 7), (7, 14), (4, 14)]
    lake = feature("lake", "water", *((x * per_ud, y * per_ud) for x, y in corners))
    root = picture(*ARMIES, terrain=[lake], length_unit=length_unit)
    outline = find(root, "feature", "lake").find("polygon").get("points").split()
    drawn = [in_ud(root, *corner.split(",")) for corner in outline]
    assert max(map(math.dist, sorted(corners), sorted((round(x, 1), y) for x, y in drawn))) < 0.02
    waves = stamps(root, "lake")
    assert all(4 < x < 16 and 4 < y < 14 and not (7 < x < 13 and y > 7) for x, y in waves)
    assert {x < 10 for x, y in waves if y > 7} == {True, False}


def test_terrain_is_cut_to_the_table_and_lies_under_cards_and_arrows():
    turn = {"activations": [activation("a1", "advance", 2, 13)]}
    root = picture(*ARMIES, terrain=[block("all", "wood", -9000, -9000, 9000, 9000)], turn=turn)
    assert [sheet(root).get(each) for each in ("x", "y", "width", "height")] == [
        "0",
        "-18",
        "24",
        "18",
    ]
    assert all(0 <= x <= 24 and 0 <= y <= 18 for x, y in stamps(root, "all"))
    order = list(root.iter())
    above = find(root, "arrow", "move"), card(root, "a1"), card(root, "p1")
    assert order.index(sheet(root)) < min(map(order.index, above))


def test_a_ford_does_not_hide_the_deep_water_that_still_bars_the_way():
    terrain = [block("a", "water", 0, 8, 24, 10), block("b", "water", 9, 7, 12, 11, closed_to=[])]
    looks = picture(*ARMIES, terrain=terrain).findall(".//*[@data-look]")
    assert [each.get("data-look") for each in looks] == ["ford", "water"]


def test_a_name_keeps_clear_of_cards_and_runs_along_a_narrow_river():
    hill = block("h", "hill", 6, 5, 14, 13, name="Knoll")
    river = block("r", "water", 22.5, -5, 26, 30, name="The Aufidus")
    root = picture(unit("p1", 10, 9), terrain=[hill, river])
    x, y, angle = label(root, "Knoll")
    assert (6 < x < 14, 5 < y < 13, angle) == (True, True, 0)
    assert abs(y - 9) > 0.9 or abs(x - 10) > 1.6
    assert label(root, "The Aufidus") == pytest.approx((23.25, 9, -90), abs=0.1)


def test_names_and_ids_stay_text():
    name = "<i>&\x00"
    root = picture(
        *ARMIES,
        unit("p2", 20, 2, name=name, arrives=3),
        terrain=[block("t", "wood", 4, 4, 12, 8, name=name)],
        objectives=[objective("o", 16, 12, name=name)],
    )
    assert sum(words.startswith("<i>&") for words in texts(root)) == 4
    tags = {"svg", "title", "g", "rect", "circle", "polygon", "path", "text"}
    assert {part.tag for part in root.iter()} == tags
    assert not {name for part in root.iter() for name in part.attrib} & {
        "style",
        "class",
        "id",
        "href",
    }


def test_an_objective_shows_its_reach_and_who_holds_it_once_the_units_have_moved():
    objectives = [
        objective("taken", 6, 10, 1.5),
        objective("kept", 14, 4),
        objective("shared", 20, 9),
    ]
    units = unit("a1", 6, 14), unit("p1", 14, 3), unit("a2", 20, 11), unit("p2", 20, 7)
    turn = {"activations": [activation("a1", "advance", 6, 11)]}
    before, root = (picture(*units, objectives=objectives, turn=each) for each in (None, turn))
    assert "taken · 100 pts · held by nobody" in texts(before)
    assert {
        "taken · 100 pts · held by the AI",
        "kept · 100 pts · held by you",
        "shared · 100 pts · held by nobody",
    } <= set(texts(root))
    rings = [find(root, "objective", each["id"]).findall(".//circle")[1] for each in objectives]
    assert len({(ring.get("stroke"), ring.get("stroke-dasharray")) for ring in rings}) == 3
    x, y, *_ = placement(find(root, "objective", "taken"))
    assert in_ud(root, x + float(rings[0].get("r")), -y) == pytest.approx((7.5, 10), abs=0.01)


def test_a_unit_that_has_just_come_on_is_marked_where_the_turn_put_it():
    turn = {"arrivals": [{"unit": "a2", "to": {"x": 9, "y": 16, "facing": 180}} | WHY]}
    root = picture(*ARMIES, unit("a2", 8, 16, arrives=3), turn=turn)
    assert placement(card(root, "a2"))[:2] == (9, 16)
    assert [find(card(root, each), "sign", "arrived") is None for each in ("a1", "a2")] == [
        True,
        False,
    ]
    assert {"Just arrived", "Comes on later"} & set(texts(root)) == {"Just arrived"}


def test_later_units_are_shown_where_they_will_come_on():
    placeless = [unit(name, 0, 0, arrives=turn) for name, turn in (("p2", 6), ("p3", 5))]
    for each in placeless:
        del each["at"]
    lost = unit("a3", 18, 9, arrives=2, status="gone")
    root = picture(
        *ARMIES, unit("a2", 8, 9, 90, arrives=4, name="Mago"), *placeless, lost, lang="es"
    )
    marks = {each.get("data-awaited"): each for each in root.findall(".//*[@data-awaited]")}
    assert {name: texts(each) for name, each in marks.items()} == {
        "a2": ["Turno 4", "Mago"],
        "p3": ["Turno 5 +1", "p3"],
    }
    assert placement(marks["a2"])[:3] == (8, 9, 90)
    assert placement(marks["p3"])[:2] == pytest.approx((12, 0.65), abs=0.05)
    assert card(root, "a2") is None
    assert "Llega más tarde" in texts(root)


def test_the_most_terrain_makes_a_small_picture():
    turns = [math.tau * n / MAX_CORNERS for n in range(MAX_CORNERS)]
    disc = [(12 + 14 * math.cos(turn), 9 + 14 * math.sin(turn)) for turn in turns]
    terrain = [feature(f"t{n}", KINDS[n % 5], *disc) for n in range(MAX_FEATURES)]
    objectives = [objective(f"o{n}", n, 9) for n in range(MAX_OBJECTIVES)]
    root = picture(*ARMIES, terrain=terrain, objectives=objectives)
    assert all(stamps(root, each["id"]) for each in terrain)
    assert len(ElementTree.tostring(root)) < 300_000
