"""How many taps a turn takes."""

import random
import statistics

TURNS = 7


def test_a_turn_on_a_map_takes_one_tap(visit):
    player = visit()
    player.tap("home.demo")
    player.settle()
    assert player.taps == 1
    for turn in (1, 2, 3):
        player.taps = 0
        player.play_turn()
        assert (player.taps, player.stored()["turn"]) == (1, turn + 1)
        melees = player.stored()["decisions"][0]["turn"]["melees"]
        assert all("event" in melee for melee in melees)


def test_the_median_turn_at_a_real_table_takes_six_taps_or_fewer(visit, client):
    """One battle is too few: a long search of the deck or two would decide its median."""
    orders = client.get("/v1/cards").json()["orders"]
    deck = [order["name"] for order in orders for _ in range(order["copies"])]
    player = visit()
    player.muster(mapped=False, own=True)
    taps = [count for seed in (1, 2, 3) for count in _battle(player, deck, random.Random(seed))]
    print("Taps in each turn:", taps, "Median:", statistics.median(taps))
    assert statistics.median(taps) <= 6, taps


def _battle(player, deck, chance):
    """A shuffled deck and a fair die; after the second turn, wounds and charges too."""
    pile = chance.sample(deck, len(deck))

    def table(player, shape, buttons):
        if shape == "order":
            return buttons.filter(has=player.page.get_by_text(pile.pop(), exact=True))
        return buttons.nth(chance.randrange(buttons.count()))

    player.page.goto(f"{player.url}/#muster")
    player.set_up(mapped=False, table=table)
    for turn in range(1, TURNS + 1):
        if turn > 2:
            _fight(player, chance)
        player.taps = 0
        player.play_turn(table)
        yield player.taps
    assert player.stored()["turn"] == TURNS + 1


def _fight(player, chance):
    targets = player.page.locator(".targets button")
    if targets.count():
        player.tap(targets.first)
        player.settle()
    player.show("armies")
    wound = player.page.locator(".armies .unit:not(.out) .stepper button:last-child")
    for _ in range(3):
        player.tap(wound.nth(chance.randrange(wound.count())))
