"""Each kind of illegal order is planted in a legal turn, just past its limit where it has one."""

from typing import get_args

import msgspec
import pytest

from onus_solo.arena.referee import FoulKind, check_deployment, check_turn
from tests.arena import scenario_fouls
from tests.arena.staging import (
    A1,
    ARCHER,
    FAR,
    FLEEING,
    HIT,
    NEAR,
    SAID,
    STAY,
    TOUCHING,
    card,
    charge,
    effect,
    fight,
    go,
    needs,
    patch,
    rolled,
    run,
    shot,
    turn,
    unit,
)

CHAIN = [NEAR, unit("p2", 12, 7), unit("p3", 14, 7)]
SIDEWAYS, ARMORED = unit("p1", 10, 7, 90), unit("p1", 10, 7, armor=6)
WORN = unit("a1", 10, 10, wounds=3)
PAIR, BOTH = [A1, unit("a2", 14, 10), FAR], (go(10, 9), go(14, 9, who="a2"))
COLUMN = [A1, unit("a2", 10, 8.5), FAR]
TWO_MELEES = [A1, TOUCHING, unit("a2", 14, 10), unit("p2", 14, 8.74, armor=4)]
IN_CM = [unit("a1", 50, 50), unit("p1", 50, 10)]
CM = {"board": {"units": IN_CM, "length_unit": "cm"}}
MARCH = card("forced_march")
LOGIC = charge(10, 8.26, rule="logic.break_stalemate")
SLIM = {"size": {"width": 0.5, "depth": 0.5}}
WIDE = unit("a1", 0.02, 10, size={"width": 1.76, "depth": 0.4})
LOOSE = {"rules": {"distance_tolerance": 0.2}}
PHALANX, RIDER = A1 | {"traits": ["phalanx"]}, {"kind": "cavalry"}
WALL, SQUARE = {"traits": ["shield_wall"]}, {"traits": ["square"]}
WAR_CRY = {"drawn": [], "played": "rallying_cry"} | SAID
DYING, ONRUSH = TOUCHING | {"wounds": 5}, A1 | {"traits": ["onrush"]}


def melee(units, *moves, margin=0, side="front", own=None, back=None, **rest):
    """A turn whose one melee gives its side and its dice."""
    said = fight(margin=margin, side=side, **(own or needs()), back=back or needs(), **rest)
    return turn(units, *moves, melees=[said])


def resolved(units, *fights, **parts):
    return turn(units, melees=[fight()], fights=list(fights), **parts)


# A foul, a turn that commits only that one, and the nearest turn that is legal.
PLANTED = [
    ("card", turn([A1, FAR], second=card("no_such_card")), turn([A1, FAR], second=MARCH)),
    (
        "effect",
        turn([WORN, FAR], second=card("field_medics", (), effect("heal", wounds=1))),
        turn([WORN, FAR], second=card("reinforce", (), effect("heal", wounds=1))),
    ),
    ("capacity", turn(PAIR, *BOTH, on="skirmish"), turn(PAIR, *BOTH, on="probe")),
    (
        "capacity",
        turn(PAIR, *BOTH, on="general_mobilization"),
        turn(PAIR, BOTH[0], on="general_mobilization"),
    ),
    (
        "capacity",
        turn(PAIR, *BOTH, on="mobilization", ask={"rules": {"leaderless_capacity": 1}}),
        turn(PAIR, *BOTH, on="mobilization", ask={"rules": {"leaderless_capacity": 2}}),
    ),
    (
        "not_eligible",
        turn([A1, FAR], STAY, on="aim_release"),
        turn([ARCHER, FAR], STAY, on="aim_release"),
    ),
    ("listing", turn([A1, FAR], waiting=[]), turn([A1, FAR])),
    ("listing", turn([A1, FAR], STAY, STAY, orders=[card("full_mobilization", ["a1"])]), None),
    ("listing", turn([unit("a1", 10, 10, wounds=6), FAR]), None),
    (
        "forbidden",
        turn([A1, NEAR], HIT, ask={"table": {"forbid": [{"unit": "a1", "target": "p1"}]}}),
        turn([A1, NEAR], STAY, ask={"table": {"forbid": [{"unit": "a1", "target": "p1"}]}}),
    ),
    ("forbidden", turn([A1, FAR], STAY, ask={"table": {"forbid": [{"unit": "a1"}]}}), None),
    (
        "fleeing",
        turn([FLEEING, FAR], go(10, 11, 0)),
        turn([FLEEING, FAR], go(10, 8), second=card("regroup", (), effect("regroup", facing=180))),
    ),
    ("distance", turn([A1, FAR], go(10, 6.94)), turn([A1, FAR], go(10, 6.95))),
    (
        "distance",
        turn([A1, FAR], go(11.56, 10, movement="reduced")),
        turn([A1, FAR], go(11.55, 10, 17, movement="reduced")),
    ),
    (
        "distance",
        turn([A1, FAR], go(10, 5.9), second=MARCH),
        turn([A1, FAR], go(10, 6), second=MARCH),
    ),
    ("distance", turn(IN_CM, go(50, 34.5), ask=CM), turn(IN_CM, go(50, 35), ask=CM)),
    ("distance", turn([A1, FAR], go(10, 8, distance_ud=1)), None),
    ("arc", turn([A1, FAR], go(12.1, 8)), turn([A1, FAR], go(12, 8))),
    ("arc", turn([A1, FAR], go(12, 8), ask={"rules": {"move_arc": 30}}), None),
    ("facing", turn([A1, FAR], go(10, 8, 226)), turn([A1, FAR], go(10, 8, 225))),
    ("facing", turn([A1, FAR], go(10, 10, 90, "none")), turn([A1, FAR], go(10, 10, 90, "reduced"))),
    (
        "not_backwards",
        turn([WORN, FAR], go(10, 9, movement="reduced"), on="organized_withdrawal"),
        turn([WORN, FAR], go(10, 11, movement="reduced"), on="organized_withdrawal"),
    ),
    (
        "leaving_melee",
        turn([A1, unit("p1", 10, 11.26)], go(10, 9)),
        turn([A1, unit("p1", 10, 11.26)], go(10, 9, movement="reduced")),
    ),
    ("path", turn(COLUMN, go(10, 7)), turn(COLUMN, go(10, 5.5, who="a2"), go(10, 7))),
    (
        "path",
        turn([A1, unit("a2", 11.64, 8.5), FAR], go(10, 7)),
        turn([A1, unit("a2", 11.67, 8.5), FAR], go(10, 7)),
    ),
    ("end_spot", turn(COLUMN, go(10, 9.65)), turn(COLUMN, go(10, 9.67))),
    (
        "end_spot",
        turn([A1, unit("a2", 11.5, 10), FAR], go(10.1, 9.5)),
        turn([A1, unit("a2", 11.5, 10), FAR], go(10, 9.5)),
    ),
    (
        "table_edge",
        turn([unit("a1", 1, 10), FAR], go(0.8, 9)),
        turn([unit("a1", 1, 10, **SLIM), FAR], go(0.3, 9)),
    ),
    (
        "table_edge",
        turn([unit("a1", 0.5, 10), FAR], go(0.4, 9)),
        turn([unit("a1", 0.5, 10), FAR], go(0.5, 9)),
    ),
    ("contact", turn([A1, NEAR], go(10, 8.35), melees=[fight()]), turn([A1, NEAR], go(10, 8.37))),
    (
        "contact",
        turn([A1, NEAR], go(11.6, 8.26), melees=[fight()]),
        turn([A1, NEAR], go(11.7, 8.26)),
    ),
    ("charge_list", turn([A1, NEAR], HIT, charges=[]), turn([A1, NEAR], HIT)),
    ("broken_charge", turn([unit("a1", 10, 10, status="broken"), NEAR], HIT), None),
    ("not_squared", turn([A1, NEAR], charge(10, 8.3, 183)), None),
    ("not_squared", turn([A1, NEAR], charge(10, 8.33)), turn([A1, NEAR], charge(10, 8.3))),
    (
        "wrong_side",
        turn([unit("a1", 11.6, 9), NEAR], charge(11.51, 7, 270), met="flank"),
        turn([unit("a1", 12.4, 8.5), NEAR], charge(11.51, 7, 270), met="flank"),
    ),
    (
        "wrong_side",
        turn([A1, SIDEWAYS], charge(10, 8.51), melees=[fight(margin=1)]),
        turn([A1, SIDEWAYS], charge(10, 8.51), met="flank"),
    ),
    ("too_little_edge", turn([A1, NEAR], charge(11.4, 8.26)), turn([A1, NEAR], charge(11.3, 8.26))),
    (
        "armor_ban",
        turn([A1, ARMORED], HIT, melees=[fight(margin=-1)]),
        turn([A1, ARMORED], LOGIC, melees=[fight(margin=-1)]),
    ),
    (
        "armor_ban",
        turn(
            [A1, SIDEWAYS | {"armor": 7}], charge(10, 8.51), met="flank", melees=[fight("p1", -1)]
        ),
        turn([A1, SIDEWAYS | {"armor": 6}], charge(10, 8.51), met="flank", melees=[fight()]),
    ),
    (
        "armor_ban",
        turn(
            [A1, unit("a2", 8, 10), NEAR, unit("p2", 12, 7, armor=6)],
            charge(10.5, 8.26),
            melees=[fight(), fight("p2", -1)],
        ),
        turn([A1, unit("a2", 8, 10), NEAR, unit("p2", 12, 7, armor=6)], HIT),
    ),
    (
        "group_ban",
        turn([A1, NEAR, unit("p2", 12.8, 7)], HIT),
        turn([A1, NEAR, unit("p2", 12.82, 7)], HIT),
    ),
    (
        "group_ban",
        turn([A1, unit("a2", 8, 10, status="broken"), NEAR, unit("p2", 12, 7)], HIT),
        turn([A1, NEAR, unit("p2", 12, 7, status="broken")], HIT),
    ),
    (
        "group_ban",
        turn([A1, NEAR, unit("p2", 12, 7)], charge(10, 8.26, rule="logic.last_stand")),
        turn([A1, NEAR, unit("p2", 12, 7)], charge(10, 8.26, rule="logic.end_siege")),
    ),
    (
        "armor_ban",
        turn(
            [A1, NEAR | {"armor": 6}],
            charge(10, 8.26, rule="logic.go_in"),
            melees=[fight(margin=-1)],
        ),
        turn([A1, NEAR, unit("p2", 12, 7)], charge(10, 8.26, rule="logic.go_in")),
    ),
    (
        "group_ban",
        turn([A1, unit("a2", 8, 10), *CHAIN], HIT, ask={"rules": {"group": "chained"}}),
        turn([A1, unit("a2", 8, 10), *CHAIN], HIT),
    ),
    ("logic_off", turn([A1, NEAR], LOGIC, ask={"rules": {"logic": False}}), None),
    (
        "shot_order",
        turn([ARCHER, NEAR], shots=[shot("short")]),
        turn([ARCHER, NEAR], STAY, shots=[shot("short")]),
    ),
    (
        "shot_movement",
        turn([ARCHER, FAR], go(10, 8), shots=[shot()]),
        turn([ARCHER | {"skirmisher": True}, FAR], go(10, 8), shots=[shot()]),
    ),
    (
        "shot_engaged",
        turn(
            [ARCHER, NEAR, unit("a2", 10, 5.74, 0)],
            STAY,
            shots=[shot("short")],
            melees=[fight(margin=1, who="a2")],
        ),
        None,
    ),
    (
        "shot_range",
        turn([ARCHER, unit("p1", 10, 2.68)], STAY, shots=[shot()]),
        turn([ARCHER, unit("p1", 10, 2.7)], STAY, shots=[shot()]),
    ),
    ("shot_range", turn([ARCHER, NEAR], STAY, shots=[shot()]), None),
    (
        "shot_arc",
        turn([ARCHER, unit("p1", 14, 7)], STAY, shots=[shot("short")]),
        turn([ARCHER, unit("p1", 13.8, 7)], STAY, shots=[shot("short")]),
    ),
    (
        "shot_sight",
        turn([ARCHER, unit("a2", 10.5, 7), unit("p1", 10, 3)], STAY, shots=[shot()]),
        turn([ARCHER, unit("a2", 10.7, 7), unit("p1", 10, 3)], STAY, shots=[shot()]),
    ),
    (
        "shot_sight",
        turn(
            [ARCHER, unit("a2", 12, 8), unit("p1", 10, 3)],
            STAY,
            go(10, 6, who="a2"),
            shots=[shot()],
        ),
        None,
    ),
    ("shot_aim", turn([ARCHER, NEAR], STAY, shots=[shot("short", aim={"x": 10, "y": 8})]), None),
    (
        "shot_aim",
        turn([ARCHER, unit("a2", 9.3, 7), unit("p1", 10, 3)], STAY, shots=[shot()]),
        None,
    ),
    ("melee_list", turn([A1, TOUCHING]), turn([A1, TOUCHING], melees=[fight()])),
    (
        "melee_list",
        turn([A1, NEAR], melees=[fight()]),
        turn([A1, NEAR | {"engaged_with": [{"unit": "a1"}]}], melees=[fight()]),
    ),
    (
        "melee_order",
        turn(TWO_MELEES, melees=[fight(), fight("p2", 1, "a2")]),
        turn(TWO_MELEES, melees=[fight("p2", 1, "a2"), fight()]),
    ),
    ("melee_order", turn([A1, NEAR], HIT, melees=[fight(margin=1)]), None),
    (
        "board",
        turn([A1, FAR], go(10, 8), board={"units": [A1, FAR]}),
        turn([A1, FAR], go(10, 8), board={"units": [unit("a1", 10, 8), FAR]}),
    ),
    ("board", turn([WORN, FAR], board={"units": [A1, FAR]}), None),
    (
        "board",
        resolved([A1, TOUCHING], rolled(), board={"units": [A1, TOUCHING]}),
        resolved([A1, TOUCHING], rolled(), board={"units": [A1, TOUCHING | {"wounds": 1}]}),
    ),
    (
        "board",
        resolved([A1, DYING], rolled(nerve=None), board={"units": [A1, DYING]}),
        resolved([A1, DYING], rolled(nerve=None), board={"units": [A1, DYING | {"wounds": 6}]}),
    ),
    (
        "table_edge",
        turn([WIDE, FAR], go(-0.01, 9.5, 90, "reduced")),
        turn([WIDE, FAR], go(0, 9.5, 90, "reduced")),
    ),
    (
        "engaged_charge",
        turn(
            [A1, unit("p1", 10, 8), unit("p2", 10, 11.26, status="broken")],
            charge(10, 9.26, movement="reduced"),
        ),
        turn(
            [A1, unit("p1", 10, 8), unit("p2", 10, 11.37, status="broken")],
            charge(10, 9.26, movement="reduced"),
        ),
    ),
    (
        "not_squared",
        turn([A1, NEAR], charge(10, 8.37), ask=LOOSE, melees=[]),
        turn([A1, NEAR], charge(10, 8.35), ask=LOOSE),
    ),
    (
        "armor_ban",
        turn([A1, NEAR | WALL], HIT, melees=[fight(margin=-1)]),
        turn([PHALANX, NEAR | WALL | RIDER], HIT),
    ),
    (
        "armor_ban",
        turn([PHALANX, NEAR | WALL], HIT, melees=[fight(margin=-1)]),
        turn([A1, NEAR | {"traits": [{"name": "Hides", "armor": 1, "combat": "shooting"}]}], HIT),
    ),
    (
        "melee_order",
        turn([A1, SIDEWAYS | SQUARE], charge(10, 8.51), met="flank"),
        turn([A1, SIDEWAYS | SQUARE], charge(10, 8.51), met="flank", melees=[fight()]),
    ),
    ("melee_side", melee([A1, TOUCHING], side="flank"), melee([A1, TOUCHING])),
    (
        "dice",
        melee([A1, unit("p1", 10.4, 8.74)]),
        melee([A1, unit("p1", 10.38, 8.74)]),
    ),
    (
        "dice",
        melee([A1, unit("p1", 10, 8.49, 90)], margin=1, side="flank", own=needs(3, 2, 2)),
        melee(
            [A1, unit("p1", 10, 8.49, 90)],
            margin=1,
            side="flank",
            own=needs(3, 2, 2),
            back=needs(2),
        ),
    ),
    (
        "dice",
        melee([A1, TOUCHING | WALL], margin=-1),
        melee([A1, TOUCHING | WALL], margin=-1, own=needs(wound_on=4)),
    ),
    (
        "dice",
        melee([A1, TOUCHING], event=WAR_CRY),
        melee([A1, TOUCHING], event=WAR_CRY, own=needs(hit_on=2)),
    ),
    ("dice", melee([A1, TOUCHING | {"status": "fleeing"}]), None),
    (
        "dice",
        melee([A1, NEAR | {"traits": ["phalanx"]}], HIT),
        melee([A1, NEAR | {"traits": ["phalanx"]}], HIT, back=needs() | {"when": "before"}),
    ),
    (
        "dice",
        turn([ARCHER, unit("p1", 10, 3)], STAY, shots=[shot(**needs(4, 4, 3))]),
        turn([ARCHER, unit("p1", 10, 3)], STAY, shots=[shot(**needs(4, 5, 3))]),
    ),
    ("dice", resolved([A1, TOUCHING], rolled(hit_on=4)), resolved([A1, TOUCHING], rolled())),
    ("rolls", resolved([A1, TOUCHING], rolled(wound_rolls=[2])), None),
    ("rolls", resolved([A1, TOUCHING], rolled(), rolled()), None),
    ("rolls", resolved([A1, TOUCHING], rolled(nerve=None)), None),
    (
        "rolls",
        resolved([A1, TOUCHING], rolled(nerve=(4, 4), status="fleeing")),
        resolved([A1, TOUCHING], rolled(nerve=(4, 4), status="broken")),
    ),
    (
        "follow_up",
        resolved([A1, DYING], rolled(nerve=None, follow_up=run(10, 10, 180))),
        resolved([ONRUSH, DYING], rolled(nerve=None, follow_up=run(10, 8.5, 180))),
    ),
    ("distance", resolved([ONRUSH, DYING], rolled(nerve=None, follow_up=run(10, 8.4, 180))), None),
    ("flight", turn([A1, FAR], flights=[run(10, 13)]), turn([FLEEING, FAR], flights=[run(10, 13)])),
    ("flight", turn([FLEEING, FAR], flights=[run(10, 12.9)]), None),
    (
        "flight",
        turn([FLEEING, FAR, unit("a2", 10, 14)], flights=[run(10, 13)]),
        turn([FLEEING, FAR, unit("a2", 10, 14)], flights=[run(10, 15.5)]),
    ),
    (
        "flight",
        turn([FLEEING | {"move": 7.9}, FAR], flights=[run(10, 17.9, x=None)]),
        turn([FLEEING | {"move": 8.1}, FAR], flights=[run(10, 18.1, x=None)]),
    ),
    *scenario_fouls.PLANTED,
]


@pytest.mark.parametrize(("kind", "illegal", "legal"), PLANTED, ids=[row[0] for row in PLANTED])
def test_a_planted_foul_is_caught_and_its_legal_neighbour_is_not(kind, illegal, legal):
    assert {foul.kind for foul in check_turn(*illegal)} == {kind}
    assert legal is None or check_turn(*legal) == []


def test_every_kind_of_foul_is_planted():
    assert {kind for kind, _, _ in PLANTED} == set(get_args(FoulKind))


@pytest.mark.parametrize(("bank", "fouls"), [(10.7, ["closed_ground"]), (10.8, [])])
def test_a_card_may_not_be_deployed_on_closed_ground(bank, fouls):
    request, _ = scenario_fouls.on([patch("water", bank, 8, 14, 12)], [A1, FAR])
    assert [foul.kind for foul in check_deployment(request.board, request.rules)] == fouls


def test_a_bystander_grazed_at_its_corner_counts_with_the_side_that_is_touched():
    friends = [unit("a1", 15.1, 11.8, 263), unit("a2", 15.1, 14, 263)]
    enemies = [unit("p1", 11.817, 11.405, 173.2), unit("p2", 12.039, 9.9975, 352.03)]

    def kinds(armor):
        units = [*friends, enemies[0], enemies[1] | {"armor": armor}]
        melees = [fight(margin=1), fight("p2", 6 - armor)]
        staged = turn(units, charge(13.316, 11.584, 263.2), met="flank", melees=melees)
        return [foul.kind for foul in check_turn(*staged)]

    assert (kinds(6), kinds(7)) == ([], ["armor_ban"])


def test_the_request_is_left_as_it_was():
    request, answer = turn(
        [WORN, FAR], go(10, 8), second=card("reinforce", (), effect("heal", wounds=1))
    )
    before = msgspec.json.encode(request)
    assert check_turn(request, answer) == []
    assert msgspec.json.encode(request) == before
