"""How many taps a turn takes. `tests/guide` counts them over whole battles."""

from tests.browser.player import eager, far_apart
from tests.browser.tables import battle, unit


def test_a_turn_on_a_map_takes_one_tap(visit):
    player = visit()
    player.tap("home.demo")
    player.settle()
    assert player.taps == 1
    for turn in (1, 2, 3):
        player.end_turn()
        player.show("combat")
        player.taps = 0
        player.play_turn()
        assert (player.taps, player.stored()["turn"]) == (1, turn + 1)
        melees = player.stored()["decisions"][0]["turn"]["melees"]
        assert all("event" in melee for melee in melees)


def test_a_turn_before_contact_takes_five_taps_at_most(visit, client):
    pool = client.get("/v1/rosters").json()["rosters"][1]["pool"]
    cards = [{k: v for k, v in card.items() if k != "copies"} for card in [*pool, *pool][:12]]
    units = [
        card | {"id": f"{side[0]}{n}", "side": side, "general": n == 3}
        for side in ("ai", "player")
        for n, card in enumerate(cards, 1)
    ]
    player = visit()
    player.join({"board": {"units": units}, "state": {"seed": "ilipa"}})
    taps = []
    for _ in range(6):
        player.taps = 0
        player.play_turn(far_apart)
        taps.append(player.taps)
    assert player.stored()["turn"] == 7
    assert 3 <= max(taps) <= 5, taps


def test_the_page_takes_the_taps_that_the_measure_counts(visit):
    """Each step is one. Ticks count besides, unless they are all or none."""
    army = [unit(f"Spearmen {n}", f"a{n}") for n in (1, 2, 3)]
    player, steps = visit(), []
    player.join(battle(*army, unit("Hastati", "p1"), unit("Triarii", "p2")))

    def table(step):
        steps.append(step["name"])
        return ["a1", "a3"] if step["name"] == "can_attack" else eager(step)

    player.play_turn(table)
    assert steps == [
        "armies_near",
        "stance",
        "can_attack",
        *["target", "group", "charge"] * 2,
        "advance",
    ]
    assert player.taps == 1 + len(steps) + 2
