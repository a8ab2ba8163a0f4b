"""Routes round outlines of any shape."""

import math
from itertools import pairwise
from random import Random

import pytest

from onus_solo.geometry.outline import Outline, Vertex
from onus_solo.geometry.routes import BEND, Obstacles, Waypoint, find_route

CLEARANCE = 0.8


class Field(Obstacles):
    def __init__(self, *shapes):
        super().__init__(24.0, 18.0, CLEARANCE)
        self.outlines = [Outline([Vertex(x, y) for x, y in shape]) for shape in shapes]

    def near(self, x, y, dx, dy):
        return self.outlines


def block(left, low, right, high):
    return [(left, low), (right, low), (right, high), (left, high)]


def route(field, start, *goals, to_beat=math.inf):
    return find_route(field, *start, [Waypoint(*goal) for goal in goals], to_beat)


def least_room(field, start, found):
    """Sampled along each leg, so that it does not rest on the test that the search uses."""
    points = [start, *[(point.x, point.y) for point in found.points]]
    return min(
        outline.distance_to(x + (x2 - x) * step / 50, y + (y2 - y) * step / 50)
        for (x, y), (x2, y2) in pairwise(points)
        for step in range(51)
        for outline in field.outlines
    )


def test_an_open_table_takes_one_leg():
    found = route(Field(block(2, 2, 4, 4)), (12, 15), (12, 3))
    assert (len(found.points), found.length) == (1, 12)


def test_a_wall_is_passed_at_its_nearer_end():
    found = route(Field(block(9, 8, 20, 9)), (12, 15), (12, 3))
    assert [(round(p.x, 2), round(p.y, 2)) for p in found.points] == [(8, 10), (8, 7), (12, 3)]
    assert found.length == pytest.approx(math.hypot(4, 5) + 3 + math.hypot(4, 4) + 2 * BEND)


def test_the_tables_edge_closes_a_way():
    found = route(Field(block(1, 8, 20, 9)), (3, 15), (3, 3))
    assert max(point.x for point in found.points) == pytest.approx(21)


@pytest.mark.parametrize(("gap", "legs"), [(1.7, 1), (1.5, 3)])
def test_a_gap_must_be_wide_enough(gap, legs):
    field = Field(block(6, 8, 12 - gap / 2, 9), block(12 + gap / 2, 8, 17, 9))
    assert len(route(field, (12, 15), (12, 3)).points) == legs


@pytest.mark.parametrize("order", [1, -1])
def test_it_leaves_a_hollow_by_its_mouth(order):
    cup = [(8, 6), (16, 6), (16, 12), (15, 12), (15, 7), (9, 7), (9, 12), (8, 12)][::order]
    field = Field(cup)
    found = route(field, (12, 9), (12, 2))
    assert max(point.y for point in found.points) > 12
    assert least_room(field, (12, 9), found) >= CLEARANCE - 1e-6


def test_a_sharp_corner_is_not_passed_far_out():
    found = route(Field([(10, 9), (24, 8.5), (24, 9.5)]), (14, 14), (14, 4))
    assert min(point.x for point in found.points) > 8.5


def test_there_is_no_way_through_a_wall_from_edge_to_edge():
    assert route(Field(block(0, 8, 24, 9)), (12, 15), (12, 3)) is None


def test_the_goal_is_the_nearest_by_the_route_and_not_as_the_crow_flies():
    found = route(Field(block(2, 8, 22, 9)), (12, 11), (12, 6), (20, 14))
    assert (found.goal.x, found.goal.y) == (20, 14)


def test_a_route_that_is_no_better_than_a_known_one_is_not_sought():
    assert route(Field(), (12, 15), (12, 3), to_beat=11.9) is None
    assert route(Field(), (12, 15), (12, 3), to_beat=12.1) is not None


def test_among_scattered_cards_a_route_is_found_and_keeps_clear():
    for seed in range(60):
        dice = Random(seed)
        spots = [(dice.uniform(4, 18), dice.uniform(4, 13)) for _ in range(10)]
        field = Field(*[block(x, y, x + 1.76, y + 1.26) for x, y in spots])
        found = route(field, (12, 17), (12, 1))
        assert least_room(field, (12, 17), found) >= CLEARANCE - 1e-6
