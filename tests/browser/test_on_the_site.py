"""The companion's main tests once more, with the site in the server's place."""

import pytest

from tests.browser import (
    test_armies,
    test_combat,
    test_guided,
    test_levels,
    test_map,
    test_play,
    test_scenarios,
)


@pytest.fixture
def visit(visit_site):
    return visit_site


@pytest.mark.parametrize(("size", "mapped"), [("laptop", True), ("phone", False)])
def test_three_turns(visit, size, mapped):
    test_play.test_set_up_three_turns_a_reload_and_an_undo(visit, size, mapped)


def test_dragging(visit):
    test_map.test_a_card_is_dragged_turned_and_snapped_into_a_charge(visit, "phone")


def test_a_workbook(visit):
    test_armies.test_an_export_imports_as_the_same_army(visit, "army.export", "xlsx")


test_a_fight = test_combat.test_a_fight_shows_its_dice_and_is_rolled_once_in_one_tap
test_undo = test_guided.test_undo_takes_back_the_last_thing_done_and_every_pane_agrees
test_spanish = test_guided.test_the_set_up_is_reworded_too
test_master = test_levels.test_a_battle_on_a_map_is_played_at_master_and_each_order_says_why
test_a_scenario = test_scenarios.test_three_turns_of_a_historical_battle_on_a_map
