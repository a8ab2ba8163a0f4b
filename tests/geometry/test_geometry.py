"""The planner's geometry against shapely, on seeded boxes of every size and angle."""

import math
import random

import pytest
from shapely import LineString, MultiPoint, Point, affinity
from shapely import box as rectangle

from onus_solo.geometry import angles, gaps, sweeps
from onus_solo.geometry.box import FRONT, LEFT, REAR, RIGHT, box_at

SAMPLES = 400
HAIR = 1e-6
SIDES = (FRONT, RIGHT, REAR, LEFT)


def placed(shape, box):
    """A shape drawn around a box that faces up from the origin, moved to where the box is."""
    return affinity.translate(affinity.rotate(shape, -box.facing, origin=(0, 0)), box.x, box.y)


def outline(box, grown=0.0):
    across, along = box.half_width + grown, box.half_depth + grown
    return placed(rectangle(-across, -along, across, along), box)


def edge(box, side):
    w, d = box.half_width, box.half_depth
    corners = [(-w, d), (w, d), (w, -d), (-w, -d), (-w, d)]
    return placed(LineString(corners[side : side + 2]), box)


def hull(points):
    return MultiPoint(list(points)).convex_hull


def depth_of_overlap(one, other):
    """The shortest push that parts two convex shapes, from their Minkowski difference."""
    difference = hull(
        (x - u, y - v) for x, y in one.exterior.coords for u, v in other.exterior.coords
    )
    origin = Point(0, 0)
    return difference.exterior.distance(origin) if difference.contains(origin) else 0.0


def swept(box, dx, dy):
    corners = list(outline(box).exterior.coords)
    return hull(corners + [(x + dx, y + dy) for x, y in corners])


def samples(spread=2.5):
    """Two boxes and a vector. Half of the facings are square, where parallel edges bite."""
    rng = random.Random(72)

    def any_box():
        facing = rng.choice([rng.uniform(0, 360), 90.0 * rng.randrange(4)])
        x, y = rng.uniform(-spread, spread), rng.uniform(-spread, spread)
        return box_at(x, y, facing, rng.uniform(0.2, 4), rng.uniform(0.2, 3))

    for _ in range(SAMPLES):
        dx, dy = rng.uniform(-6, 6), rng.uniform(-6, 6)
        yield any_box(), any_box(), *rng.choice([(dx, dy), (dx, dy), (dx, 0.0), (0.0, dy)])


def test_the_gap_is_what_a_ruler_measures():
    apart = 0
    for a, b, *_ in samples():
        distance = outline(a).distance(outline(b))
        apart += distance > 0
        assert gaps.gap(a, b) == pytest.approx(distance, abs=HAIR)
        assert gaps.is_within(a, b, distance + HAIR)
        assert distance == 0 or not gaps.is_within(a, b, distance - HAIR)
    assert SAMPLES / 4 < apart < SAMPLES * 3 / 4


def test_crossed_boxes_touch_though_neither_holds_a_corner_of_the_other():
    assert gaps.gap(box_at(0, 0, 0, 6, 1), box_at(0, 0, 90, 6, 1)) == 0


def test_separation_is_minus_the_depth_of_an_overlap_and_never_more_than_the_gap():
    for a, b, *_ in samples():
        if depth := depth_of_overlap(outline(a), outline(b)):
            assert gaps.separation(a, b) == pytest.approx(-depth, abs=HAIR)
        else:
            assert -HAIR <= gaps.separation(a, b) <= outline(a).distance(outline(b)) + HAIR


@pytest.mark.parametrize("slack", [0.0, 0.1])
def test_a_slide_stops_where_it_first_goes_deeper_than_the_slack(slack):
    stopped_on_the_way = 0
    for box, obstacle, dx, dy in samples():
        share = sweeps.entry(box, dx, dy, obstacle, slack)
        if share == sweeps.NEVER:
            stops = (box.at(box.x + dx * n / 4, box.y + dy * n / 4) for n in range(5))
            assert all(
                depth_of_overlap(outline(stop), outline(obstacle)) <= slack + HAIR for stop in stops
            )
            assert slack or swept(box, dx, dy).intersection(outline(obstacle)).area < HAIR
        elif share == 0:
            assert depth_of_overlap(outline(box), outline(obstacle)) >= slack - HAIR
        else:
            stopped_on_the_way += 1
            path = swept(box, dx * share, dy * share)
            assert path.distance(outline(obstacle)) < HAIR
            assert depth_of_overlap(path, outline(obstacle)) == pytest.approx(slack, abs=HAIR)
    assert stopped_on_the_way > SAMPLES / 10


def test_a_slide_along_a_touching_neighbor_is_free():
    box, neighbor = box_at(0, 0, 0, 2, 1), box_at(2, 0, 0, 2, 1)
    assert sweeps.entry(box, 0, 5, neighbor, 0.01) == sweeps.NEVER


def test_a_long_slide_does_not_jump_a_thin_card():
    box, wall = box_at(0, 0, 0, 2, 1), box_at(0, 100.6, 0, 2, 0.2)
    assert sweeps.entry(box, 0, 400, wall, 0) == pytest.approx(0.25)


@pytest.mark.parametrize("margin", [-0.05, 0.0, 0.88])
def test_a_sight_line_crosses_what_shapely_says_it_does(margin):
    verdicts = set()
    for eye, box, dx, dy in samples():
        line = LineString([(eye.x, eye.y), (eye.x + dx, eye.y + dy)])
        crosses = sweeps.crosses(eye.x, eye.y, dx, dy, box, margin)
        assert crosses == line.intersects(outline(box, margin))
        verdicts.add(crosses)
    assert verdicts == {True, False}


def test_the_edge_in_contact_is_the_shadow_of_what_is_near_that_side():
    touching = 0
    for box, other, *_ in samples():
        side = gaps.side_touched(box, other)
        # Everything from 0.1 outside that side inwards, however far it runs along the side.
        inside = rectangle(-50, -50, 50, box.out_to(side) + 0.1)
        near = placed(affinity.rotate(inside, -90 * side, origin=(0, 0)), box) & outline(other)
        along = [edge(box, side).project(Point(p)) for p in near.exterior.coords] or [0]
        touching += max(along) > min(along)
        assert gaps.edge_within(box, other, 0.1) == pytest.approx(max(along) - min(along), abs=HAIR)
    assert touching > SAMPLES / 10


@pytest.mark.parametrize("side", SIDES)
def test_a_box_squared_up_against_a_side_touches_that_side(side):
    for box, other, *_ in samples():
        (nx, ny), middle = box.normal(side), edge(box, side).centroid
        x, y = middle.x + nx * other.half_depth, middle.y + ny * other.half_depth
        charger = other.placed(x, y, angles.bearing(-nx, -ny))
        shared = min(edge(box, side).length, 2 * other.half_width)
        assert edge(charger, FRONT).centroid.distance(middle) < HAIR
        assert gaps.side_touched(box, charger) == side
        assert gaps.edge_within(box, charger, 0.1) == pytest.approx(shared)


def test_a_point_is_given_to_the_side_that_it_lies_furthest_beyond():
    for box, _, x, y in samples():
        beyond = {}
        for side in SIDES:
            (x0, y0), (x1, y1) = edge(box, side).coords
            beyond[side] = ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / edge(box, side).length
        assert box.side_towards(x, y) == max(beyond, key=beyond.get)


def test_nearest_points_and_shadows():
    for box, other, x, y in samples():
        nearest, point = Point(box.nearest_point(x, y)), Point(x, y)
        assert nearest.distance(outline(box)) < HAIR
        assert nearest.distance(point) == pytest.approx(outline(box).distance(point), abs=HAIR)
        shadow = [u * other.fx + v * other.fy for u, v in outline(box).exterior.coords]
        assert 2 * box.extent(other.fx, other.fy) == pytest.approx(max(shadow) - min(shadow))
        to_segment = LineString([(0, 0), (x, y)]).distance(Point(box.x, box.y))
        assert gaps.distance_to_segment(box.x, box.y, x, y) == pytest.approx(to_segment)


@pytest.mark.parametrize(
    ("heading", "vector"),
    [(0, (0, 1)), (90, (1, 0)), (180, (0, -1)), (270, (-1, 0)), (30, (0.5, math.sqrt(0.75)))],
)
def test_headings_run_clockwise_from_away_from_the_player(heading, vector):
    assert angles.direction(heading) == pytest.approx(vector)
    assert angles.bearing(*vector) == pytest.approx(heading)


@pytest.mark.parametrize(
    ("start", "end", "turn", "after_45_at_most"),
    [(350, 10, 20, 10), (10, 350, -20, 350), (0, 170, 170, 45), (0, 190, -170, 315)],
)
def test_turns_take_the_shorter_way_round(start, end, turn, after_45_at_most):
    assert angles.turn_between(start, end) == turn
    assert angles.turned_towards(start, end, 45) == after_45_at_most
