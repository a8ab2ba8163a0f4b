"""A turn with no map: what is asked, what is ordered, and what that records."""

import pytest
from playwright.sync_api import expect

from tests.browser.tables import (
    BOW,
    JAVELINS,
    battle,
    double_tap,
    duel,
    fighting,
    rows,
    second_device,
    table,
    unit,
)


def start(visit, request, **options):
    player = visit(**options)
    player.join(request)
    player.tap("battle.play")
    return player


def due(player):
    return player.page.locator(".due")


def offered(step):
    return [option["id"] for option in step["options"] if "unit" in option]


def test_undo_takes_back_the_last_thing_done_and_every_pane_agrees(visit):
    army = unit("Spearmen", "a1"), unit("Archers", "a2", **BOW)
    player = start(
        visit, battle(*army, unit("Hastati", "p1"), unit("Triarii", "p2")), size="laptop"
    )
    player.answer_all()
    given = player.page.locator(".given li")
    expect(rows(player)).to_have_count(2)
    expect(given).to_have_count(3)

    player.tap("battle.undo")
    expect(due(player)).to_have_attribute("data-step", "shot")
    assert player.unit("a1")["engaged_with"] == [{"unit": "p1", "side": "front"}]
    for step in ("aim", "charge"):
        player.tap("battle.undo")
        expect(due(player)).to_have_attribute("data-step", step)
    expect(given).to_have_count(0)
    expect(due(player)).to_contain_text("Orders left: 2")
    expect(player.page.locator(".pane.armies")).not_to_contain_text("Fighting")

    player.answer_all()
    first_turn = player.page.locator(".pane.orders").text_content()
    steps = player.stored()["revision"]
    player.play_turn()
    for _ in range(player.stored()["revision"] - steps):
        player.tap("battle.undo")
    player.settle()
    expect(player.page.locator(".pane.orders")).to_have_text(first_turn)


def test_a_melee_that_was_left_is_back_after_undo(visit):
    worn = unit("Spearmen", "a1", wounds=4, **fighting("p1"))
    player = start(visit, battle(worn, unit("Cavalry", "a2"), unit("Hastati", "p1")))
    step = player.answer_all(until="disengage")
    player.reply(step, [":done"])
    assert player.unit("a1")["engaged_with"] == []
    player.tap("battle.undo")
    player.settle()
    assert player.unit("a1")["engaged_with"] == [{"unit": "p1", "side": "front"}]


def test_a_second_device_and_a_file_have_the_same_game(visit):
    player = visit()
    player.muster(mapped=False, own=True)
    player.set_up(mapped=False)
    other = second_device(visit, player)
    for pane in (".pane.orders", "h1"):
        expect(other.page.locator(pane)).to_have_text(player.page.locator(pane).text_content())
    expect(other.page.locator(".pane.orders")).to_contain_text("Centre the front rank")

    other.tap("battle.play")
    other.answer_all(until="group")
    assert other.stored()["decisions"][0]["table"]["ask"] == ["rolls", "cards"]
    shown = other.page.locator(".pane.orders").text_content()
    expect(player.page.locator(".pane.orders")).to_have_text(shown)
    third = visit()
    third.upload("home.import", "battle.json", player.api.get(f"{player.session}/export").body())
    expect(third.page.locator(".pane.orders")).to_have_text(shown)


def test_half_answered_questions_outlast_a_reload_back_and_escape(visit):
    army = [unit(f"Spearmen {n}", f"a{n}") for n in (1, 2, 3)]
    request = battle(*army, unit("Hastati", "p1"), ask=["rolls", "cards"], state={"turn": 2})
    player = start(visit, request)
    for card in ("probe", "full_mobilization"):
        player.reply(player.answer_all(until="hand"), [card])
    player.page.reload()
    player.page.keyboard.press("Escape")
    player.page.go_back()
    player.page.go_forward()
    expect(due(player)).to_contain_text("(1 to go)")
    expect(player.page.locator(".answered")).to_contain_text("Full Mobilization")

    player.answer_all(until="can_attack")
    player.tap(player.option("a2"))
    player.settle()
    player.page.reload()
    expect(player.option("a2")).to_have_attribute("aria-pressed", "true")


def test_one_card_of_a_hand_or_the_die_is_corrected_alone(visit):
    player = start(visit, duel(ask=["rolls", "cards"], state={"turn": 2}))
    for card in ("scouts", "reinforce", "regroup"):
        player.reply(player.answer_all(until="hand"), [card])
    player.reply(player.answer_all(until="search"), ["scouts"])
    expect(due(player)).to_contain_text("card 2 of the search")

    player.tap(player.page.locator(".answered button", has_text="Reinforce"))
    player.tap(player.sheet.get_by_role("button", name="Probe"))
    player.reply(player.answer_all(until="stance"), ["2"])
    player.tap("battle.undo")
    player.reply(player.answer_all(until="stance"), ["5"])
    decision = player.stored()["decisions"][0]
    assert [card["order"] for card in decision["table"]["cards"]] == ["scouts", "probe", "regroup"]
    assert (decision["briefing"]["stance"]["rolls"], decision["briefing"]["warnings"]) == ([5], [])


def test_a_change_of_language_rewords_everything(visit):
    player = start(visit, duel(), size="laptop")
    player.answer_all()
    player.tap("combat.roll")
    player.settle()
    spanish = second_device(visit, player, size="laptop", locale="es")
    player.tap("menu.title")
    player.tap(player.sheet.get_by_role("button", name="Español"))
    player.page.keyboard.press("Escape")
    panes = player.page.locator(".panes")
    expect(panes).to_have_text(spanish.page.locator(".panes").text_content())
    for words in ("Juega Escaramuza", "carga contra Hastati", "para impactar"):
        expect(panes).to_contain_text(words)
    for words in ("Play ", "charged", "to hit", "rolled"):
        expect(panes).not_to_contain_text(words)


def test_the_set_up_is_reworded_too(visit):
    player = visit()
    player.demo()
    player.tap("menu.title")
    player.tap(player.sheet.get_by_role("button", name="Español"))
    expect(player.page.locator(".pane.orders")).to_contain_text("Empieza la IA")


def test_a_double_tap_answers_one_question(visit):
    player = start(visit, duel(), size="laptop")
    player.answer_all(until="armies_near")
    double_tap(player, player.option(":no"))
    player.settle()
    expect(due(player)).to_have_attribute("data-step", "stance")
    assert player.stored()["turn"] == 2


def test_a_charge_round_a_flank_is_stored_with_the_side_met(visit):
    riders = unit("Cavalry", "a1", kind="cavalry", move=5)
    player = start(visit, battle(riders, unit("Hastati", "p1")))
    step = player.answer_all(table(stance=["4"]), until="charge")
    assert [option["id"] for option in step["options"]] == [":flank", ":rear", ":cannot"]
    player.reply(step, [":rear"])
    assert player.unit("a1")["engaged_with"] == [{"unit": "p1", "side": "rear"}]
    expect(rows(player)).to_contain_text("hit 2+")


def test_aiming_at_the_general_offers_every_legal_target_and_no_banned_one(visit):
    enemies = [
        unit("Guard", "p1", general=True),
        unit("Hastati", "p2"),
        unit("Wall", "p3", armor=9),
    ]
    player = start(visit, battle(unit("Spearmen", "a1"), *enemies))
    step = player.answer_all(table(stance=["6"]), until="target")
    assert offered(step) == ["p1", "p2"]
    expect(player.option("p2")).to_contain_text("only if in the way")
    player.answer_all(table(target=["p2"]))
    assert player.unit("a1")["engaged_with"][0]["unit"] == "p2"


@pytest.mark.parametrize(
    ("more", "replies", "said"),
    [
        ({"wounds": 4}, {}, "Spearmen against Hastati"),
        (JAVELINS, {"target": [":none"]}, "Spearmen shooting at Hastati"),
    ],
    ids=["worn", "javelins"],
)
def test_the_attack_of_a_worn_unit_or_a_thrower_is_recorded(visit, more, replies, said):
    player = start(visit, battle(unit("Spearmen", "a1", **more), unit("Hastati", "p1")))
    player.answer_all(table(**replies))
    expect(rows(player)).to_contain_text(said)


def test_shots_are_chosen_after_the_moves_and_never_into_a_melee(visit):
    army = unit("Archers", "a1", **BOW), unit("Spearmen", "a2")
    player = start(visit, battle(*army, unit("Hastati", "p1", wounds=2), unit("Triarii", "p2")))
    step = player.answer_all(until="shot")
    assert player.unit("a2")["engaged_with"][0]["unit"] == "p1"
    assert offered(step) == ["p2:short", "p2:long"]


def test_a_unit_that_flees_or_dies_in_the_turn_is_neither_a_target_nor_a_fighter(visit):
    army = unit("Spearmen", "a1"), unit("Levy", "a2", **fighting("p3"))
    enemies = unit("Hastati", "p1", wounds=5), unit("Triarii", "p2"), unit("Velites", "p3")
    player = start(visit, battle(*army, *enemies), size="laptop")
    assert "p1" in offered(player.answer_all(until="target"))
    player.wound("Hastati")
    expect(player.option("p1")).to_have_count(0)
    player.tap(player.page.locator(".armies .plain", has_text="Levy").first)
    player.tap("status.fleeing")
    player.tap("common.close")

    assert offered(player.answer_all(until="flee")) == ["a2"]
    player.answer_all()
    expect(rows(player)).to_have_count(1)
    expect(rows(player)).not_to_contain_text("Levy")


def test_a_rally_is_rolled_and_recorded(visit):
    hand = [{"order": "full_mobilization"}, {"order": "organize_units"}, {"order": "skirmish"}]
    request = battle(unit("Levy", "a1", status="broken"), unit("Hastati", "p1"))
    player = start(visit, request | {"state": {"turn": 2, "hand": hand}})
    step = player.answer_all(until="rally")
    expect(player.option("a1")).to_contain_text("or less")
    player.reply(step, ["a1"])
    assert player.unit("a1")["status"] == "steady"


def test_a_briefing_of_the_first_release_opens_with_its_ticks(visit, client):
    player = visit()
    request = {name: value for name, value in duel().items() if name in ("board", "state")}
    player.join(request)
    table = {"ask": [], "rolls": {"stance": [5]}}
    (entry,) = client.post(f"{player.session}/briefing", json={"table": table}).json()["briefing"]
    ticks = {"of": f"2,a1 charge {entry['order']}", "entries": {"0": {"target": "p2"}}}
    key = f"onus-solo.battle.{player.stored()['id']}"
    notes = {"ticks": ticks, "ask": ["rolls"]}
    player.page.evaluate(
        "([key, notes]) => localStorage.setItem(key, JSON.stringify(notes))", [key, notes]
    )
    player.page.reload()
    player.show("orders")
    expect(player.page.locator(".pane.orders")).to_contain_text("Done, against Triarii.")
    player.end_turn()
    player.tap("battle.play")
    assert player.answer_all(until="stance")
