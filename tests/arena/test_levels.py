"""One level against another, with equal armies."""

from dataclasses import replace

import msgspec

from onus_solo.arena.battle import play_battle
from onus_solo.arena.measures import measure
from onus_solo.arena.misjudging import SETTINGS
from onus_solo.arena.pairings import Pairing
from onus_solo.arena.referee import check_turn
from onus_solo.cli import main
from onus_solo.game.sides import turned_round
from tests.arena.staging import unit
from tests.search.playing import at, played, staged

SMALL = [n for n in range(60) if len(Pairing("easy", n).setup_request().board.units) <= 10]


def test_each_army_is_the_other_turned_round_and_the_sides_start_in_turn():
    requests = [Pairing("booklet", number).setup_request() for number in range(20)]
    for request in requests:
        cards = [
            [msgspec.structs.replace(each, id="x") for each in board.units if each.side == "ai"]
            for board in (request.board, turned_round(request.board))
        ]
        assert cards[0] == cards[1] != []
    assert [request.first_player for request in requests] == ["ai", "player"] * 10


def test_each_side_plays_at_its_own_level_and_a_saved_battle_replays(tmp_path, capsys):
    seed = f"easy-{SMALL[0]}"
    flags = ["--level", "hard", "--level", "master", "--save", str(tmp_path), "--workers", "2"]
    assert main(["simulate", seed, *flags]) == 0
    report = capsys.readouterr().out
    assert "AI wins, hard, logic on" in report
    assert "AI wins, master, logic on" in report
    saved = tmp_path / f"{seed}-as-hard.json"
    turns = msgspec.json.decode(saved.read_bytes())["turns"]
    levels = {(turn["side"], turn["request"]["rules"]["level"]) for turn in turns}
    assert levels == {("ai", "hard"), ("player", "easy")}
    assert main(["simulate", "--replay", str(saved)]) == 0


def test_a_misjudging_ai_is_told_wrong_numbers_and_the_dice_use_the_right_ones():
    pairing = Pairing("booklet", SMALL[1], level="hard", misjudges=True)
    battle = play_battle(pairing)
    result = measure(battle)
    assert (result.fouls, result.crash, battle.pairing) == ([], "", pairing)
    own = [turn for turn in battle.turns if turn.side == "ai"]
    told, real = own[-1].request, replace(pairing, misjudges=False).rules
    assert {abs(getattr(told.rules, name) - getattr(real, name)) for name in SETTINGS} == {1}

    def numbers(board):
        return [(u.melee, u.defense, u.armor, u.morale) for u in board.units]

    assert numbers(own[-1].after) == numbers(battle.setup.board)
    assert all(a != b for a, b in zip(numbers(told.board), numbers(own[-1].after), strict=True))
    assert any(turn.strikes for turn in own)


def test_the_referee_lifts_the_bans_for_master_alone_and_holds_easy_to_its_handicap():
    general = unit("p1", 10, 7, general=True, wounds=5, armor=6)
    army = [unit(f"a{n}", 10 * n, 10) for n in (1, 2)]
    body = staged(*army, general, unit("p2", 20, 7, armor=1), rules={"victory": ["general"]})
    answer = played("master", body)
    assert [foul.kind for foul in check_turn(at("hard", body), answer)] == ["armor_ban"]
    body["rules"]["logic"] = False
    assert {foul.kind for foul in check_turn(at("easy", body), answer)} == {"armor_ban", "capacity"}
