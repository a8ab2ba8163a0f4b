"""What each level orders: always legal and explained, and on staged boards, what a player would."""

import msgspec
import pytest

from onus_solo import engine
from onus_solo.catalog.rulings import RULE_IDS
from onus_solo.search import effort
from tests.arena.staging import patch, place, unit
from tests.bench import boards
from tests.search.playing import LOOKING, at, order_of, played, small_battles, staged
from tests.solo.battles import battle

BOW = {"ranged": {"hit": 3, "wound": 3, "short": 3, "long": 6}, "melee": {"hit": 1, "wound": 1}}
STRONG = {"melee": {"hit": 4, "wound": 4}}
TO_THE_GENERAL = {"victory": ["general"]}


@pytest.fixture(scope="module", params=["easy", *LOOKING])
def turns(request):
    level, bodies = request.param, small_battles(30)
    for number, body in enumerate(bodies):
        body |= {"include": ["why", "board", "trace"], "lang": ("en", "es")[number % 2]}
    return level, [(body, played(level, body)) for body in bodies]


def test_every_decision_has_a_rule_and_its_reasons(turns):
    for _, turn in turns[1]:
        for each in [*turn.orders, turn.stance, *turn.activations, *turn.shots, *turn.waiting]:
            assert each.rule in RULE_IDS
            assert each.why.endswith(".")
        for each in [turn.stance, *turn.activations]:
            assert each.displaced in RULE_IDS if each.rule.startswith("level.") else True


def test_only_master_departs_from_the_booklets_orders(turns):
    level, played_turns = turns
    cited = {each.rule for _, turn in played_turns for each in turn.activations + turn.waiting}
    own = {rule for rule in cited if rule.startswith("level.")}
    assert own == ({"level.order", "level.hold"} if level == "master" else set())


def test_the_previews_agree_with_the_turn(turns):
    level, played_turns = turns
    for body, turn in played_turns[:10]:
        cards = engine.preview_orders(at(level, body)).orders
        assert [(c.order, c.unplayed) for c in cards] == [
            (c.order, c.unplayed) for c in turn.orders
        ]
        stance = engine.preview_stance(at(level, body))
        assert stance.stance == turn.stance
        sure = [odds.name for odds in stance.odds if odds.probability == 1]
        assert level == "easy" or sure == [turn.stance.name]


def test_a_forbid_changes_no_card_and_no_earlier_order(turns):
    level, played_turns = turns
    for body, turn in played_turns[:12]:
        done, forbid = [], []
        while len(turn.activations) > len(done) + 1 and len(forbid) < 2:
            done, order = turn.activations[: len(done) + 1], turn.activations[len(done) + 1]
            forbid.append({"unit": order.unit} | ({"target": order.target} if order.target else {}))
            again = played(level, body, table=body["table"] | {"forbid": forbid})
            steps = [
                [(a.unit, a.to, a.order) for a in t[: len(done)]] for t in (again.activations, done)
            ]
            assert steps[0] == steps[1]
            assert [card.order for card in again.orders] == [card.order for card in turn.orders]
            assert again.state.hand == turn.state.hand
            turn = again


def test_a_shot_that_is_ruled_out_changes_no_move():
    body = staged(unit("a1", 10, 10, **BOW), unit("p1", 9, 5, move=0), unit("p2", 12, 5, move=0))
    turn = played("master", body)
    forbid = [{"unit": "a1", "target": turn.shots[0].target, "shot": True}]
    again = played("master", body, table={"forbid": forbid})
    assert [order.to for order in again.activations] == [order.to for order in turn.activations]
    assert {again.shots[0].target, turn.shots[0].target} == {"p1", "p2"}


def test_hard_plays_the_booklets_cards():
    hand = [{"order": name} for name in ("full_mobilization", "skirmish", "reinforce")]
    for seed in range(12):
        body = battle(seed, 6, 3)
        body |= {"rules": {"logic": False}, "state": {"seed": seed, "turn": 2, "hand": hand}}
        hard, booklet = (played(level, body).orders for level in ("hard", "booklet"))
        assert [(c.order, c.rule) for c in hard] == [(c.order, c.rule) for c in booklet]


def test_hard_goes_for_a_general_whom_it_can_finish_and_says_what_it_tried():
    general = unit("p1", 7.5, 7, general=True, wounds=4, armor=7)
    body = staged(unit("a1", 10, 11, move=5, **STRONG), general, unit("p2", 12, 7, armor=3, move=0))
    turn = played("hard", body | {"rules": TO_THE_GENERAL})
    assert (turn.stance.name, turn.stance.rolls) == ("aim_general", [])
    assert (turn.stance.rule, turn.stance.displaced) == ("level.stance", "stance.roll")
    assert [charge.target for charge in turn.charges] == ["p1"]
    assert "no worse placed than attacking" in turn.stance.why


def test_hard_settles_a_tie_by_which_charge_does_better():
    """The booklet finds the two alike, and one has the poorer nerve."""
    for timid in ("p1", "p2"):
        enemies = [
            unit(name, x, 7, morale=3 if name == timid else 12, move=0)
            for name, x in (("p1", 8.4), ("p2", 11.6))
        ]
        turn = played("hard", staged(unit("a1", 10, 10, **STRONG), *enemies))
        assert [charge.target for charge in turn.charges] == [timid]


def test_master_charges_armor_that_the_booklet_may_not_and_names_the_ban():
    general = unit("p1", 10, 7, general=True, wounds=5, armor=6)
    body = staged(unit("a1", 10, 10), general, unit("p2", 22, 1), rules=TO_THE_GENERAL)
    assert played("hard", body).charges == []
    [charge] = played("master", body).charges
    assert (charge.target, charge.rule, charge.displaced) == (
        "p1",
        "level.order",
        "charge.armor_ban",
    )
    assert "Your General is with that unit." in charge.why


def test_master_shoots_together_at_the_one_unit_that_can_be_destroyed():
    bows = [unit(f"a{n}", 7 + 2 * n, 11, **BOW) for n in (1, 2)]
    enemies = [unit("p1", 9, 6, move=0), unit("p2", 12, 6, move=0, wounds=2)]
    assert [shot.target for shot in played("master", staged(*bows, *enemies)).shots] == ["p2"] * 2


def test_master_reads_a_phalanx():
    horse = unit("a1", 10, 11, kind="cavalry", move=5, **STRONG)
    for braced in ("p1", "p2"):
        enemies = [
            unit(name, x, 7, move=0, wounds=3, traits=["phalanx"] * (name == braced))
            for name, x in (("p1", 8.4), ("p2", 11.6))
        ]
        [charge] = played("master", staged(horse, *enemies)).charges
        assert charge.target != braced


def test_master_reads_cover():
    for left, covered in ((6, "p1"), (10.5, "p2")):
        rough = patch("rough", left, 4, left + 3.5, 8, cover=2)
        enemies = [unit("p1", 8, 6, move=0), unit("p2", 12, 6, move=0)]
        [shot] = played(
            "master", staged(unit("a1", 10, 11, **BOW), *enemies, terrain=[rough])
        ).shots
        assert shot.target != covered


@pytest.mark.parametrize("level", LOOKING)
def test_it_takes_an_objective_and_obeys_an_order_to_hold(level):
    holding = unit("a2", 18, 10, standing_orders=[{"do": "hold"}], **STRONG)
    prey = unit("p1", 18, 7, wounds=5)
    body = staged(unit("a1", 5, 14), holding, prey, objectives=[place(5, 10)])
    turn = played(level, body)
    assert [held.by for held in turn.score.held] == ["ai"]
    assert (turn.charges, order_of(turn, "a2").rule) == ([], "scenario.hold")


def test_master_keeps_a_wide_card_that_it_does_not_need():
    hand = ("full_mobilization", "skirmish", "officers_call")
    army = [unit(f"a{n}", 4 * n, 10, move=3 * (n == 1), **STRONG) for n in range(1, 5)]
    turn = played("master", staged(*army, unit("p1", 4, 7), hand=hand))
    assert [(card.order, card.displaced) for card in turn.orders] == [("skirmish", "orders.widest")]
    assert [card.order for card in turn.state.hand] == ["full_mobilization"]


@pytest.mark.parametrize("level", LOOKING)
@pytest.mark.parametrize("logic", [True, False])
def test_it_comes_to_grips_with_a_stronger_enemy_that_never_moves(level, logic):
    body = staged(unit("a1", 10, 15), unit("p1", 10, 3, **STRONG), rules={"logic": logic})
    for _ in range(15):
        turn = played(level, body, events="later")
        if turn.melees:
            return
        body["board"] = msgspec.to_builtins(turn.board)
        body["state"]["memo"] = turn.state.memo
    pytest.fail("fifteen turns with no melee")


@pytest.mark.parametrize("level", LOOKING)
def test_with_less_effort_it_tries_less_and_is_still_legal(level, monkeypatch):
    body, codes = boards.mid_battle(1), []
    for most in (1, 60_000, 150_000):
        monkeypatch.setitem(effort.MOST, level, most)
        turn = played(level, body, include=["why"])
        assert len(turn.activations) > 6
        codes.append([warning.code for warning in turn.warnings if "crowded" in warning.code])
    assert (codes[0], codes[-1]) == (["too_crowded_to_look_ahead"], [])


@pytest.mark.parametrize("hand", [("reinforce", "field_medics"), ("regroup", "regroup")])
def test_master_plays_only_one_of_two_cards_that_would_act_on_the_same_unit(hand):
    fleeing = unit("a1", 10, 15, status="fleeing", wounds=4)
    body = staged(fleeing, unit("p1", 10, 3), hand=(*hand, "officers_call"))
    assert len(played("master", body).orders) == 1


def test_a_standing_order_to_attack_keeps_master_from_giving_ground():
    enemies = [unit(f"p{n}", 8 + 2 * n, 5.5, life=8, **STRONG) for n in (1, 2)]
    free, bound = (
        played("master", staged(unit("a1", 10, 9, wounds=2, **orders), *enemies))
        for orders in ({}, {"standing_orders": [{"do": "attack"}]})
    )
    assert free.charges == []
    assert [order.action for order in bound.activations] in (["charge"], ["advance"])


@pytest.mark.parametrize("turns", ["master"], indirect=True)
def test_masters_reasons_are_true_of_the_order(turns):
    for _, turn in turns[1]:
        for order in turn.activations:
            assert order.action == "charge" or "bans a charge" not in order.why
            assert order.distance_ud > 0 or "where it stood" not in order.why
        assert not [wait for wait in turn.waiting if wait.rule.startswith(("charge.", "stance."))]


@pytest.mark.parametrize("level", LOOKING)
def test_in_a_stalemate_the_stance_is_not_said_to_be_chosen_or_rolled(level):
    table = {"facts": [{"name": "stalemate", "value": True}]}
    stance = played(level, staged(unit("a1", 10, 15), unit("p1", 10, 3)), table=table).stance
    assert (stance.rule, stance.displaced) == ("logic.break_stalemate", "level.stance")
    assert stance.text == "Attack: the battle has gone too long with no melee."
