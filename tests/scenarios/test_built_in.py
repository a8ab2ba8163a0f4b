"""The five historical battles: each opens, can be shared, and is fought as it was."""

from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest

from onus_solo.arena.battle import play_battle
from onus_solo.arena.measures import measure
from onus_solo.arena.pairings import Pairing
from onus_solo.catalog.scenarios import SCENARIOS

SIDES = {"carthage": "ai", "rome": "player"}

each_scenario = pytest.mark.parametrize("name", SCENARIOS)


def names_in(start):
    board = start["board"]
    things = board["units"] + board["terrain"] + board["objectives"]
    return [each["name"] for each in things if "name" in each]


def test_they_are_listed_in_order_with_an_account_in_each_language(client):
    english, spanish = (
        client.get("/v1/scenarios", headers={"Accept-Language": lang}).json()["scenarios"]
        for lang in ("en", "es")
    )
    assert [each["id"] for each in english] == ["trebia", "trasimene", "cannae", "ilipa", "zama"]
    for one, other in zip(english, spanish, strict=True):
        limit = SCENARIOS[one["id"]].rules.turn_limit
        assert f"turn {limit}." in one["text"]
        assert f"turno {limit}." in other["text"]
        assert "stand-ins" in one["text"]
        assert "provisionales" in other["text"]
        assert other["armies"] == [
            {"id": "rome", "name": "Roma"},
            {"id": "carthage", "name": "Cartago"},
        ]


@each_scenario
def test_every_name_is_translated_and_every_unit_has_orders(name):
    scenario = SCENARIOS[name]
    named = [scenario, *scenario.armies, *scenario.cards, *scenario.terrain, *scenario.objectives]
    assert set(scenario.translations["es"].names) == {each.name for each in named if each.name}
    assert all(each.name for each in scenario.objectives)
    assert all(unit.standing_orders for army in scenario.armies for unit in army.units)


@each_scenario
@pytest.mark.parametrize("ai", SIDES)
@pytest.mark.parametrize("lang", ["en", "es"])
def test_it_opens_as_its_file_does_and_is_played_with_no_warning(client, name, ai, lang):
    asked = {"params": {"ai": ai}, "headers": {"Accept-Language": lang}}
    start = client.get(f"/v1/scenarios/{name}", **asked).json()
    file = client.get(f"/v1/scenarios/{name}/file").json()
    assert client.post("/v1/scenarios", json=file, **asked).json() == start
    english, spanish = zip(*file["translations"]["es"]["names"].items(), strict=True)
    assert set(names_in(start)) <= set(spanish if lang == "es" else english)

    turn, game = (client.post(route, json=start) for route in ("/v1/turn", "/v1/sessions"))
    assert (turn.status_code, game.status_code) == (200, 201)
    assert turn.json()["state"]["turn"] == 2
    assert turn.json()["warnings"] == game.json()["warnings"] == []


@cache
def fought(name, seed):
    return play_battle(replace(Pairing.from_seed(f"mirror-{seed}"), scenario=SCENARIOS[name]))


@each_scenario
def test_the_referee_finds_no_foul(name):
    result = measure(fought(name, 0))
    assert (result.crash, result.fouls) == ("", [])
    assert result.winner


def turns(battle, army, last=99):
    return [turn for turn in battle.turns if turn.side == SIDES[army] and turn.number <= last]


def charges(battle, army, units, last=99):
    """Those of the units whose ids begin so."""
    made = [charge for turn in turns(battle, army, last) for charge in turn.answer.charges]
    return [charge for charge in made if charge.unit.startswith(units)]


def depths(turn, units):
    """How far those units are from Rome's edge after the turn."""
    return [u.at.y for u in turn.after.units if u.on_table and u.id.startswith(units)]


def stands(battle, units, last):
    """Whether those of Carthage's units make no advance or charge up to that turn."""
    done = [each for turn in turns(battle, "carthage", last) for each in turn.answer.activations]
    return not any(a.unit.startswith(units) and a.action in ("advance", "charge") for a in done)


def comes_on(battle, unit):
    """How far from Rome's edge it arrives, and the turn before it does."""
    before = next(one for one, other in pairwise(battle.turns) if depths(other, unit))
    return next(u.at.y for u in before.after.units if u.id == unit), before


def trebia(battle):
    """The foot waits, the elephants fall on the wings, and Mago charges from behind the legions."""
    mago, before = comes_on(battle, "m1")
    struck = {charge.target for charge in charges(battle, "carthage", "el", 3)}
    return (
        stands(battle, ("g1", "g2", "g3", "l", "s"), 2)
        and struck & {"a1", "a2", "a3", "a4"}
        and mago < min(depths(before, ("h", "p")))
        and charges(battle, "carthage", "m")
    )


def trasimene(battle):
    """The Gauls take the column in the flank at once, and the vanguard makes for the way out."""
    flanked = [charge for charge in charges(battle, "carthage", "g", 1) if charge.side == "flank"]
    at_the_head = {charge.target for charge in charges(battle, "rome", ("h", "p"))} & {"l1", "s1"}
    return len(flanked) >= 3 and at_the_head


def cannae(battle):
    """The centre gives ground, the Libyans take a flank, and the horse gets behind the legions."""
    own = turns(battle, "carthage")
    return (
        min(depths(own[2], ("g", "s"))) > min(depths(own[0], ("g", "s")))
        and stands(battle, "l", 3)
        and any(charge.side != "front" for charge in charges(battle, "carthage", "l"))
        and any(min(depths(turn, "c"), default=99) < min(depths(turn, "p")) for turn in own)
    )


def ilipa(battle):
    """Both wings are fighting while the two centres stand apart."""
    third, early = turns(battle, "carthage")[2], turns(battle, "rome", 4)
    attacked = {each.target for turn in early for each in turn.answer.charges + turn.answer.shots}
    return (
        attacked & {"s1", "s2", "el1", "n1"}
        and attacked & {"s3", "s4", "el2", "n2"}
        and min(depths(third, "l")) - max(depths(third, "i")) > 10
    )


def zama(battle):
    """The elephants strike first, the veterans wait, and the horse charges from behind them."""
    masinissa, before = comes_on(battle, "m1")
    return (
        charges(battle, "carthage", ("el", "g", "c", "vt"))[0].unit.startswith("el")
        and stands(battle, "vt", 3)
        and masinissa > max(depths(before, "vt"))
        and charges(battle, "rome", ("m1", "e2"))
    )


@pytest.mark.parametrize("signature", [trebia, trasimene, cannae, ilipa, zama])
def test_it_is_fought_as_it_was(signature):
    """A run of poor cards can stall any plan, so it has a few tries."""
    assert any(signature(fought(signature.__name__, seed)) for seed in range(4)), signature.__doc__
