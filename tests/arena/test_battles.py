"""A small batch of whole battles: every opponent on every table."""

import json
import re
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random
from typing import get_args
from xml.etree import ElementTree

import msgspec
import pytest

from onus_solo import engine
from onus_solo.arena import ruler
from onus_solo.arena.battle import play_battle
from onus_solo.arena.layout import Layout
from onus_solo.arena.measures import measure
from onus_solo.arena.opponents import ScriptedPlayer, rush
from onus_solo.arena.pairings import APPROACH, OPPONENTS, TABLES, Pairing, batch
from onus_solo.arena.referee import check_deployment
from onus_solo.arena.ways import Ways
from onus_solo.catalog.scenarios import SCENARIOS
from onus_solo.cli import main
from onus_solo.game.boards import board_of
from onus_solo.model.base import Kind
from onus_solo.model.rules import Rules
from onus_solo.model.terrain import TerrainKind
from tests.arena.scenario_fouls import on
from tests.arena.staging import patch, place, unit


@pytest.fixture(scope="module")
def battles():
    pairings = batch(len(OPPONENTS) * len(TABLES), OPPONENTS)
    return {pairing.seed: play_battle(pairing) for pairing in pairings}


@pytest.fixture(scope="module")
def results(battles):
    return [measure(battle) for battle in battles.values()]


def players_moves(battle):
    """Each of the player's units that stood its ground, before and after each of its turns."""
    for earlier, turn in pairwise(battle.turns):
        before, after = (Layout(t.after, Rules()) for t in (earlier, turn))
        for piece in after.side("player") if turn.side == "player" else ():
            if not before.pieces[piece.id].is_fleeing:
                yield turn.number, before, before.pieces[piece.id], piece


@pytest.mark.parametrize("fault", ["crash", "fouls", "idle_runs", "no_shot", "no_reason"])
def test_no_battle_has(results, fault):
    assert {r.pairing.seed: getattr(r, fault) for r in results if getattr(r, fault)} == {}


def test_battles_are_decided_and_the_line_holds(results):
    assert sum(result.winner is None for result in results) <= 3
    assert sum(r.foot_with_friend for r in results) >= 0.8 * sum(r.foot for r in results) > 0
    assert all(r.first_melee <= 15 for r in results if r.pairing.opponent == APPROACH)


def test_the_game_rolls_for_both_sides_with_traits_and_the_ais_events(battles):
    turns = [turn for battle in battles.values() for turn in battle.turns]
    by_script = [strike for turn in turns for strike in turn.strikes]
    fights = [fight for turn in turns if turn.answer for fight in turn.answer.fights]
    by_engine = [strike for fight in fights for strike in fight.strikes]
    for strikes in (by_script, by_engine):
        rules = {modifier.rule for strike in strikes for modifier in strike.modifiers}
        assert rules == {"combat.event", "combat.trait", "combat.flank", "combat.long_range"}


def test_a_script_rallies_and_its_fleeing_units_run(battles):
    changes = {
        (old.status, new.status, new.at.y < old.at.y)
        for seed, battle in battles.items()
        for earlier, turn in pairwise(battle.turns)
        for old, new in zip(earlier.after.units, turn.after.units, strict=True)
        if turn.side == old.side == "player" and not seed.startswith("mirror")
    }
    assert {("broken", "steady", False), ("fleeing", "fleeing", True)} <= changes


def test_with_logic_off_orders_are_legal_and_cite_no_logical_action():
    for opponent in ("armored_turtle", "kite"):
        result = measure(play_battle(Pairing(opponent, 0, logic=False)))
        assert (result.crash, result.fouls) == ("", [])
        assert not any(rule.startswith("logic.") for rule in result.rules_cited)


def test_no_card_ends_on_top_of_another(battles):
    for battle in battles.values():
        for turn in battle.turns:
            pieces = Layout(turn.after, Rules()).pieces.values()
            assert all(ruler.overlap(a.rect, b.rect) < 0.11 for a, b in combinations(pieces, 2))


def test_the_turtle_never_moves_and_the_rush_moves_six_units_at_most(battles):
    def movers(seed):
        moves = players_moves(battles[seed])
        return [number for number, _, old, new in moves if old.unit.at != new.unit.at]

    assert movers("turtle-2") == []
    assert max(map(movers("rush-2").count, movers("rush-2"))) == 6


def test_the_kite_backs_away_and_never_charges(battles):
    retreats = 0
    for seed in ("kite-0", "kite-1", "kite-2"):
        for _, layout, old, new in players_moves(battles[seed]):
            retreats += old.rect.local(new.rect.x, new.rect.y)[1] < -1
            assert old.unit.at == new.unit.at or not layout.touched_from(old, new.rect)
    assert retreats


def test_the_approach_starts_with_six_foot_a_side_12_ud_apart(battles):
    layout = Layout(battles[f"{APPROACH}-0"].setup.board, Rules())
    assert [(p.unit.kind, p.unit.move) for p in layout.pieces.values()] == [("infantry", 3)] * 12
    assert ruler.gap(layout.pieces["a1"].rect, layout.pieces["p1"].rect) == pytest.approx(12)


def test_random_terrain_has_every_kind_and_leaves_the_armies_as_they_were():
    kinds, for_objectives = set(), 0
    for pairing in batch(24, OPPONENTS):
        bare, request = pairing.setup_request(), replace(pairing, terrain=True).setup_request()
        board = request.board
        assert (board.units, request.pool) == (bare.board.units, bare.pool)
        assert 3 <= len(board.terrain) <= 10
        assert bool(board.objectives) == bool(request.rules.turn_limit)
        assert check_deployment(engine.set_up(request).board, request.rules) == []
        assert all(map(Ways(board, request.rules).is_all_one, get_args(Kind)))
        kinds |= {feature.kind for feature in board.terrain}
        for_objectives += bool(board.objectives)
    assert (kinds, 0 < for_objectives < 12) == (set(get_args(TerrainKind)), True)


def test_battles_on_terrain_are_legal():
    for opponent in ("rush", "kite", "mirror", "random"):
        result = measure(play_battle(Pairing(opponent, 0, terrain=True)))
        assert (result.crash, result.fouls) == ("", [])


def test_a_script_finds_the_ford():
    river = [patch("water", -1, 8, 18, 9.5), patch("water", 20.5, 8, 25, 9.5, id="east")]
    request, _ = on(river, [unit("a1", 5, 13), unit("p1", 5, 5)])
    board, ways = request.board, Ways(request.board, request.rules)
    assert not Ways(msgspec.structs.replace(board, width=18), request.rules).is_all_one("infantry")
    for _ in range(20):
        player = ScriptedPlayer(board, request.rules, Random(0), ways)
        player.play(rush)
        board = board_of(player.position)
    assert player.position.by_id["p1"].is_engaged


@pytest.fixture
def skirmish(tmp_path):
    """Blue holds the objective and cannot be reached in time."""
    card = {k: v for k, v in unit("a1", 0, 0).items() if k not in ("id", "side", "at")}

    def troop(name, x, y, **more):
        return {"id": name, "card": card, "at": {"x": x, "y": y, "facing": 0}} | more

    red = [troop("r1", 4, 2, general=True), troop("r2", 8, 2, arrives=2)]
    blue = [troop("b1", 20, 16, general=True, standing_orders=[{"do": "hold"}])]
    armies = [
        {"id": "red", "name": "Red", "units": red, "leadership": 1},
        {"id": "blue", "name": "Blue", "units": blue, "leadership": 9},
    ]
    scenario = {"name": "A/B", "armies": armies, "objectives": [place(20, 16)]}
    file = tmp_path / "skirmish.json"
    file.write_text(json.dumps(scenario | {"rules": {"turn_limit": 2}}))
    return file


def test_a_scenario_is_played_by_its_own_rules_and_reported_by_army(skirmish, tmp_path, capsys):
    flags = ["--battles", "2", "--save", f"{tmp_path}", "--pictures", f"{tmp_path}"]
    assert main(["simulate", "--scenario", f"{skirmish}", *flags]) == 0
    assert re.search(r"By `score`.*\n.*\n\| Red +\| 0 .*\n\| Blue +\| 2 ", capsys.readouterr().out)
    saved = tmp_path / "a-b-mirror-1.json"
    turns = json.loads(saved.read_bytes())["turns"]
    assert [(t["side"], t["request"]["board"]["ai_leadership"]) for t in turns] == [
        ("player", 1),
        ("ai", 9),
    ] * 2
    assert [len(t["answer"].get("arrivals", [])) for t in turns] == [0, 0, 1, 0]
    assert (tmp_path / "a-b-mirror-1" / "turn-02.svg").exists()
    assert main(["simulate", "--replay", f"{saved}"]) == 0


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('"leadership": 9', '"leadership": 0', "#/armies/1/leadership"),
        ('"id": "blue"', '"id": "red"', "#/armies/1/id"),
        ('{"name"', "{name", "skirmish.json"),
    ],
)
def test_a_fault_in_a_scenario_is_named(skirmish, capsys, old, new, named):
    skirmish.write_text(skirmish.read_text().replace(old, new))
    assert main(["simulate", "--scenario", f"{skirmish}"]) == 2
    assert named in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "named"), [(["nowhere"], ", ".join(SCENARIOS)), (["trebia", "rush-1"], "mirror")]
)
def test_a_scenario_must_exist_and_takes_no_script(capsys, flags, named):
    assert main(["simulate", "--scenario", *flags]) == 2
    assert named in capsys.readouterr().err


def test_a_crash_is_counted_and_keeps_its_request(monkeypatch):
    monkeypatch.setattr(engine, "play_turn", lambda request: 1 / 0)
    battle = play_battle(Pairing("rush", 0))
    assert measure(battle).crash == "ZeroDivisionError: division by zero"
    assert battle.turns[-1].request.board.units


def test_a_saved_battle_replays_is_drawn_and_shows_tampering(tmp_path, capsys):
    assert main(["simulate", "mirror-0", "--save", f"{tmp_path}", "--pictures", f"{tmp_path}"]) == 0
    assert "| `mirror` | 1 " in capsys.readouterr().out
    saved = tmp_path / "mirror-0.json"
    battle = json.loads(saved.read_bytes())
    drawn = [ElementTree.parse(file) for file in (tmp_path / "mirror-0").iterdir()]
    assert len(drawn) == 1 + sum(turn["side"] == "ai" for turn in battle["turns"])

    assert main(["simulate", "--replay", f"{saved}"]) == 0
    battle["turns"][2]["after"]["units"][0]["wounds"] += 1
    saved.write_text(json.dumps(battle))
    assert main(["simulate", "--replay", f"{saved}"]) == 1
    assert "differently, from turn 2" in capsys.readouterr().err


@pytest.mark.parametrize("content", [None, "", "[]", '{"seed": "nobody-1", "logic": true}'])
def test_a_file_that_is_no_battle_is_named(tmp_path, capsys, content):
    file = tmp_path / "battle.json"
    if content is not None:
        file.write_text(content)
    assert main(["simulate", "--replay", f"{file}"]) == 2
    assert "battle.json" in capsys.readouterr().err


@pytest.mark.parametrize("flags", [["rush"], ["nobody-1"], ["--battles", "0"], ["--workers", "x"]])
def test_a_wrong_flag_is_named(capsys, flags):
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", *flags])
    assert repr(flags[-1]) in capsys.readouterr().err
