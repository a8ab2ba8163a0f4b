"""A piece of ground, against what many points along the way say of it."""

import math
from random import Random

import pytest

from onus_solo.geometry.box import box_at
from onus_solo.geometry.outline import Outline, Vertex
from onus_solo.geometry.region import Region, self_crossing
from onus_solo.geometry.sweeps import NEVER

STEPS = 400


def star(dice):
    """Concave, with enough corners for several stretches, and either way round."""
    count = dice.randint(5, 40)
    angles = [(n + dice.random() * 0.8) * 2 * math.pi / count for n in range(count)]
    spokes = [(angle, dice.uniform(1, 6)) for angle in angles]
    corners = [Vertex(out * math.cos(angle), out * math.sin(angle)) for angle, out in spokes]
    return corners[:: dice.choice((1, -1))]


@pytest.mark.parametrize("seed", range(20))
def test_the_spans_of_a_segment_are_the_points_of_it_that_lie_inside(seed):
    dice = Random(seed)
    corners = star(dice)
    region, plain = Region(corners), Outline(corners)
    x, y = dice.uniform(-8, 8), dice.uniform(-8, 8)
    dx, dy = dice.uniform(-2, 2) - x, dice.uniform(-2, 2) - y
    spans = region.spans(x, y, dx, dy)
    for share in ((n + 0.5) / STEPS for n in range(STEPS)):
        point = x + dx * share, y + dy * share
        is_inside = plain.distance_to(*point) == 0
        assert region.contains(*point) == is_inside == (region.depth_of(*point) > 0)
        assert sum(end < share for end in spans) % 2 == is_inside


@pytest.mark.parametrize("seed", range(20))
def test_a_sliding_card_stops_where_it_would_first_overlap(seed):
    dice = Random(seed)
    region, angle = Region(star(dice)), dice.uniform(0, 2 * math.pi)
    card = box_at(9 * math.cos(angle), 9 * math.sin(angle), dice.uniform(0, 360), 1.76, 1.26)
    share = region.entry(card, -card.x, -card.y, 0.0)

    def overlaps(gone):
        return region.overlaps(card.at(card.x * (1 - gone), card.y * (1 - gone)), 0.0)

    assert share != NEVER
    assert overlaps(share + 0.001)
    assert not any(overlaps((share - 0.001) * n / 50) for n in range(51))


@pytest.mark.parametrize("seed", range(20))
def test_a_star_is_simple_until_a_corner_is_pulled_through_its_far_side(seed):
    corners = star(Random(seed))
    assert self_crossing(corners) is None
    corners[0] = Vertex(-50 * corners[0].x, -50 * corners[0].y)
    assert self_crossing(corners) is not None
