from random import Random

import pytest

from onus_solo.arena.combat import Combat
from onus_solo.arena.layout import Layout
from onus_solo.model.rules import Rules
from tests.arena.staging import BOW, turn, unit

MISSES = [1] * 4


class Loaded(Random):
    def __init__(self, faces):
        self.faces = list(faces)

    def randint(self, low, high):
        return self.faces.pop(0)


def staged(units, faces=()):
    layout = Layout(turn(units)[0].board, Rules())
    return Combat(layout, Loaded(faces)), *layout.pieces.values()


@pytest.mark.parametrize(
    ("y", "faces", "wounds"),
    [(7, [4, 4, 3, 1, 3, 2, 1, 1], 1), (3, [4, 4, 3, 1], 0), (3, [5, 5, 4, 4, 3, 3, 1, 1], 2)],
)
def test_a_shot_rolls_four_dice_and_long_range_costs_one(y, faces, wounds):
    combat, archer, target = staged([unit("a1", 10, 10, ranged=BOW), unit("p1", 10, y)], faces)
    combat.shoot(archer, target)
    assert (target.unit.wounds, combat.dice.faces) == (wounds, [])


@pytest.mark.parametrize(
    ("at", "sections"),
    [
        ((10, 8.74), (4, 4)),
        ((11.32, 8.74), (1, 1)),
        ((10.5, 8.74), (3, 3)),
        ((10, 8.49, 90), (3, 2)),
    ],
)
def test_a_melee_rolls_a_die_for_each_section_in_contact(at, sections):
    combat, ours, theirs = staged([unit("a1", 10, 10), unit("p1", *at)])
    assert (combat.sections(ours, theirs), combat.sections(theirs, ours)) == sections


@pytest.mark.parametrize(
    ("marks", "nerve", "status"),
    [
        ({}, [3, 4], "steady"),
        ({}, [4, 4], "broken"),
        ({"general": True}, [4, 4], "steady"),
        ({"status": "broken"}, [4, 4], "fleeing"),
    ],
)
def test_wounds_test_morale_and_only_a_unit_that_stands_strikes_back(marks, nerve, status):
    faces = [3, 2, 2, 2, 3, *nerve, *MISSES]
    combat, ours, theirs = staged([unit("a1", 10, 10), unit("p1", 10, 8.74, **marks)], faces)
    combat.melee(ours, theirs)
    assert (theirs.unit.wounds, theirs.unit.status) == (1, status)
    assert combat.dice.faces == (MISSES if status == "fleeing" else [])


def test_a_flank_is_easier_to_hit_to_wound_and_to_break():
    faces = [2, 1, 1, 2, 3, 4, 1, 1]
    combat, ours, theirs = staged([unit("a1", 10, 10), unit("p1", 10, 8.49, 90)], faces)
    combat.melee(ours, theirs)
    assert (theirs.unit.wounds, theirs.unit.status) == (1, "broken")


def test_a_fleeing_unit_runs_past_what_is_in_its_way_and_then_off_the_table():
    combat, runner, _ = staged([unit("a1", 10, 11, status="fleeing"), unit("a2", 10, 14)])
    combat.flee(runner)
    assert (runner.rect.y, runner.rect.facing) == (15.5, 0)
    combat.flee(runner)
    assert runner.unit.status == "gone"
