"""Moving cards and the view, by touch and by mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import BOW, battle, notices, rows, unit
from tests.browser.tour import clash

COVERED = """() => [...document.querySelectorAll(".arrows circle")].flatMap((number) => {
  const { x, y, width, height } = number.getBoundingClientRect();
  const points = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.15], [0.5, 0.85]];
  return points.flatMap(([u, v]) =>
    document.elementFromPoint(x + u * width, y + v * height).closest(".piece")?.dataset.unit ?? []);
})"""


def duel(**more):
    """Hastati and archers, a charge away from one enemy and a shot from the other."""
    units = [
        unit("Spearmen", "a1", at={"x": 10, "y": 8.5, "facing": 180}),
        unit("Levy", "a2", at={"x": 15, "y": 10, "facing": 180}),
        unit("Hastati", "p1", at={"x": 10, "y": 5, "facing": 0}),
        unit("Archers", "p2", at={"x": 15, "y": 5, "facing": 0}, **BOW),
    ]
    return battle(*units, to_play="player") | {"board": {"depth": 18, "units": units}} | more


@pytest.mark.parametrize("size", ["phone", "laptop"])
def test_a_card_is_dragged_turned_and_snapped_into_a_charge(visit, size):
    player = visit(size)
    player.join(duel())
    player.drag(player.card("p1"), player.pixel(9, 4.2))
    player.settle()
    assert player.unit("p1")["at"] == pytest.approx({"x": 9, "y": 4.2, "facing": 0}, abs=0.1)

    player.drag(player.page.locator(".handle .reach"), player.pixel(11.5, 4.2))
    player.settle()
    assert player.unit("p1")["at"]["facing"] == 90

    # Too far from here, but not from where it stood as the turn began.
    player.drag(player.card("p1"), player.pixel(10.05, 7.1))
    player.settle()
    assert player.unit("p1")["at"] == pytest.approx({"x": 10, "y": 7.24, "facing": 0})
    player.show("combat")
    expect(rows(player)).to_contain_text("Hastati against Spearmen")


def test_a_card_that_is_picked_up_shows_where_it_can_go_and_whom_it_can_attack(visit):
    player = visit()
    player.join(duel())
    player.tap(player.card("p2"))
    expect(player.page.locator("polygon.reach")).to_have_count(2)
    expect(player.page.locator(".in-sight")).to_have_count(1)
    player.tap("map.shoot", name="Levy")
    player.tap(player.card("p1"))
    expect(player.page.locator(".in-reach")).to_have_count(1)
    player.tap("map.charge", name="Spearmen")
    player.show("combat")
    expect(rows(player).locator("h3")).to_have_text(
        ["Archers shooting at Levy", "Hastati against Spearmen"]
    )


def test_a_drop_is_checked_with_its_reason_and_may_be_overruled(visit):
    player = visit()
    player.join(duel())
    player.drag(player.card("p1"), player.pixel(12.5, 9))
    expect(notices(player)).to_contain_text("it may move 3 UD (15 cm)")
    assert player.stored()["revision"] == 1
    player.tap("move.overrule")
    player.settle()
    assert player.unit("p1")["at"] == pytest.approx({"x": 12.5, "y": 9, "facing": 0}, abs=0.1)
    expect(notices(player)).to_have_count(0)


def test_a_card_dropped_on_another_settles_beside_it(visit):
    player = visit()
    player.join(duel())
    player.drag(player.card("p1"), player.pixel(15, 5))
    player.tap("move.overrule")
    player.settle()
    at = player.unit("p1")["at"]
    assert 1.2 < max(abs(at["x"] - 15), abs(at["y"] - 5)) < 2


def test_a_tap_that_slips_or_a_pinch_from_a_card_moves_nothing(visit):
    player = visit()
    player.join(duel())
    on = player.pixel(10, 5)
    player.stroke([on], [on | {"x": on["x"] + 9}])
    screen = player.context.new_cdp_session(player.page)
    slid, other = (
        {"x": on["x"] + 25, "y": on["y"], "id": 0},
        {"x": on["x"] + 90, "y": on["y"], "id": 1},
    )
    for kind, fingers in (
        ("touchStart", [slid | {"x": on["x"]}]),
        ("touchMove", [slid]),
        ("touchStart", [slid, other]),
        ("touchMove", [slid, other | {"x": other["x"] + 40}]),
        ("touchEnd", []),
    ):
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    player.tap("battle.play")
    player.settle()
    assert player.unit("p1")["at"] == {"x": 10, "y": 5, "facing": 0}


def test_no_order_number_covers_a_card(visit):
    player = visit()
    player.join(clash())
    player.play_turn()
    numbers = player.page.locator(".arrows circle")
    expect(numbers).to_have_count(6)
    assert player.page.evaluate(COVERED) == []


@pytest.mark.parametrize(
    ("rules", "length_unit", "per_ud", "shared"),
    [({}, "ud", 1, 0.44), ({"section": 1}, "cm", 5, 1), ({"section": 3}, "ud", 1, 1.76)],
)
def test_a_card_put_in_contact_shares_the_games_section(visit, rules, length_unit, per_ud, shared):
    request = clash()
    enemy, own = (unit for unit in request["board"]["units"] if unit["id"] in ("a3", "p3"))
    enemy["at"] = {"x": 10 * per_ud, "y": 10 * per_ud, "facing": 180}
    own["at"] = {"x": 12 * per_ud, "y": 6 * per_ud, "facing": 0}
    own["move"] = 12
    player = visit("laptop")
    player.join({"board": {"length_unit": length_unit, "units": [enemy, own]}, "rules": rules})
    player.tap(player.card("p3"))
    with player.page.expect_response("**/move?*"):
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


def test_a_shot_is_off_once_out_of_range_and_a_unit_that_has_fought_stays(visit):
    player = visit()
    player.join(duel())
    player.tap(player.card("p2"))
    player.tap("map.shoot", name="Levy")
    player.drag(player.card("p2"), player.pixel(15, 3.6))
    player.settle()
    assert [row["status"] for row in player.guide["combats"]] == ["open"]
    assert player.api.patch(f"{player.session}/units/a2", data={"at": {"y": 12}}).ok
    assert [row["status"] for row in player.guide["combats"]] == ["off"]

    player.tap(player.card("p1"))
    player.tap("map.charge", name="Spearmen")
    player.show("combat")
    player.tap("combat.byHand")
    player.settle()
    player.drag(player.card("p1"), player.pixel(10, 5.5))
    expect(notices(player)).to_contain_text("Hastati has fought already")
    player.play_turn()
    expect(notices(player)).to_have_count(0)


def test_the_strip_of_a_card_that_dies_stays_under_the_finger(visit):
    player = visit()
    player.join(duel())
    player.tap(player.card("a1"))
    plus = player.page.locator(".selection .stepper button").last
    box = plus.bounding_box()
    for _ in range(6):
        player.tap(plus)
    player.settle()
    assert (plus.bounding_box(), player.card("a1").count()) == (box, 0)
