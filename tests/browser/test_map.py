"""Moving cards and the view, by touch and by mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.tour import clash


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_a_card_is_dragged_turned_and_snapped_into_a_melee(visit, size):
    player = visit(size)
    player.join(clash())
    player.drag(player.card("p6"), player.pixel(15, 5.5))
    player.settle()
    assert player.unit("p6")["at"] == pytest.approx({"x": 15, "y": 5.5, "facing": 355}, abs=0.1)

    player.drag(player.page.locator(".handle .reach"), player.pixel(17.5, 5.5))
    player.settle()
    assert player.unit("p6")["at"]["facing"] == 90

    # The Numidians stand at (3.4, 7.2) and face right, so their flank is 0.88 below that.
    player.drag(player.card("p6"), player.pixel(3.45, 5.5))
    player.settle()
    assert player.unit("p6")["at"] == pytest.approx({"x": 3.4, "y": 5.69, "facing": 0})
    player.show("combat")
    expect(player.page.locator(".melee", has_text="Equites")).to_contain_text("Numidian cavalry")


@pytest.mark.parametrize(
    ("rules", "length_unit", "per_ud", "shared"),
    [({}, "ud", 1, 0.44), ({"section": 1}, "cm", 5, 1), ({"section": 3}, "ud", 1, 1.76)],
)
def test_a_card_put_in_contact_shares_the_games_section(visit, rules, length_unit, per_ud, shared):
    request = clash()
    enemy, own = (unit for unit in request["board"]["units"] if unit["id"] in ("a3", "p3"))
    enemy["at"] = {"x": 10 * per_ud, "y": 10 * per_ud, "facing": 180}
    own["at"] = {"x": 12 * per_ud, "y": 6 * per_ud, "facing": 0}
    player = visit("laptop")
    player.join({"board": {"length_unit": length_unit, "units": [enemy, own]}, "rules": rules})
    player.tap(player.card("p3"))
    with player.page.expect_response("**/units/p3"):
        player.tap("map.contact")
    at = {"x": (10 + 1.76 - shared) * per_ud, "y": (10 - 1.26) * per_ud, "facing": 0}
    assert player.unit("p3")["at"] == pytest.approx(at)


def test_a_status_takes_two_taps_on_the_map(visit):
    player = visit()
    player.join(clash())
    player.tap(player.card("p3"))
    player.tap("status.fleeing")
    player.settle()
    assert player.unit("p3")["status"] == "fleeing"
    assert player.stored()["revision"] == 2, "a tap on a card is no move"


def test_two_fingers_zoom_and_a_button_shows_every_card_again(visit):
    player = visit()
    player.join(clash())
    table = player.page.locator("svg#table")
    whole = table.get_attribute("viewBox")
    player.stroke(
        [{"x": 150, "y": 70}, {"x": 200, "y": 70}], [{"x": 125, "y": 70}, {"x": 225, "y": 70}]
    )
    expect(table).not_to_have_attribute("viewBox", whole)
    width = float(table.get_attribute("viewBox").split()[2])
    assert width == pytest.approx(float(whole.split()[2]) / 2, rel=0.05)
    player.tap("map.fit")
    expect(table).to_have_attribute("viewBox", whole)
