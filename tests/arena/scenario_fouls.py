"""Planted fouls against terrain and a scenario's rules, each with its nearest legal turn."""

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
    feature,
    fight,
    go,
    needs,
    patch,
    place,
    rolled,
    run,
    shot,
    turn,
    unit,
)

MARK = unit("p1", 10, 3)
LATE = unit("a2", 14, 16, arrives=3)
HOLDER = A1 | {"standing_orders": [{"do": "hold", "until": 3}]}
SENT = A1 | {"standing_orders": [{"do": "go", "to": {"x": 10, "y": 12.1}}, {"do": "hold"}]}
THERE = A1 | {"standing_orders": [{"do": "go", "to": {"x": 10, "y": 11.9}}, {"do": "hold"}]}

ROUGH, MARSH = patch("rough", 8, 8, 12, 9), patch("rough", 8, 8.5, 12, 9, id="m", move_cost=3)
BROOK, POND = patch("water", 0, 8.5, 24, 8.7), patch("water", 9, 9, 11, 14)
BAY = feature("water", (8, 11), (8, 6), (12, 6), (12, 11), (11, 11), (11, 7), (9, 7), (9, 11))
HEDGE, DYKE = patch("wood", 8, 6, 12, 7), patch("water", 0, 11.5, 24, 12)
ROCK = patch("impassable", 8.5, 13, 9.5, 14)
COVER, HILL = patch("wood", 8, 8, 12, 9), patch("hill", 8, 8, 12, 9)
LIMIT = {"turn_limit": 5}


def on(terrain, units, *moves, number=1, rules=None, board=None, **parts):
    board = {"units": units, "terrain": terrain} | (board or {})
    ask = {"board": board, "state": {"turn": number}, "rules": rules or {}}
    return turn(units, *moves, ask=ask, **parts)


def shooting(terrain, **said):
    return on(terrain, [ARCHER, MARK], STAY, shots=[shot(**said)])


def melee(terrain, hit_on, back_on=3):
    said = fight(side="front", **needs(hit_on=hit_on), back=needs(hit_on=back_on))
    return on(terrain, [A1, TOUCHING], melees=[said])


def flight(terrain, x, y, far=None):
    said = run(10, y, x=x) | ({} if far is None else {"distance_ud": far})
    return on(terrain, [FLEEING, FAR], flights=[said])


def arriving(number, x=14, y=16, others=(), terrain=(), who=LATE, **more):
    """With no `x`, it stays off the table."""
    to = {"x": x, "y": y, "facing": who["at"]["facing"]}
    arrivals = [{"unit": who["id"], "to": to} | SAID] if x else []
    there = [A1, *others, *([who] if x else [])]
    waiting = [{"unit": each["id"]} | SAID for each in there if each["side"] == "ai"]
    units = [A1, FAR, who, *others]
    return on(list(terrain), units, number=number, arrivals=arrivals, waiting=waiting, **more)


def scored(y, ai, held, number=1, winner=None):
    """With a1's card 0.63 UD deep, and an objective at (10, y)."""
    score = {"ai": ai, "player": 0, "held": [{"objective": "o1", "by": by} for by in held]}
    over = (
        {"outcome": {"winner": winner, "reason": "score"} | SAID, "waiting": []} if winner else {}
    )
    board = {"objectives": [place(10, y)]}
    return on([], [A1, FAR], number=number, rules=LIMIT, board=board, score=score, **over)


OF_THE_PLAYER = unit("p2", 14, 2, arrives=3)
IN_THE_WAY = [unit("a3", 14, 16)]

PLANTED = [
    ("slow_ground", on([ROUGH], [A1, FAR], go(10, 7.9)), on([ROUGH], [A1, FAR], go(10, 8))),
    (
        "slow_ground",
        on([ROUGH, MARSH], [A1, FAR], go(10, 8.2)),
        on([ROUGH, MARSH], [A1, FAR], go(10, 8.25)),
    ),
    (
        "slow_ground",
        on([ROUGH | {"move_cost": 3}], [A1, NEAR], HIT),
        on([ROUGH], [A1, NEAR], HIT),
    ),
    (
        "closed_ground",
        on([BROOK], [A1, FAR], go(10, 7.5)),
        on([BROOK | {"closed_to": ["cavalry"]}], [A1, FAR], go(10, 7.5)),
    ),
    ("closed_ground", on([BAY], [A1, FAR], go(10, 7.5)), on([BAY], [A1, FAR], go(10, 7.55))),
    ("closed_ground", on([BROOK], [A1, NEAR], HIT), None),
    (
        "closed_ground",
        on([POND], [unit("a1", 10, 13.5), FAR], go(10, 13)),
        on([POND], [unit("a1", 10, 9.5), FAR], go(10, 9.1)),
    ),
    (
        "closed_ground",
        on([BROOK], [unit("a1", 10, 9), FAR], go(10, 7)),
        on([BROOK], [unit("a1", 10, 8.6), FAR], go(10, 7)),
    ),
    ("shot_screened", shooting([HEDGE]), shooting([HEDGE | {"blocks_sight": False}])),
    (
        "shot_screened",
        shooting([patch("hill", 8, 3.1, 12, 7)]),
        shooting([patch("hill", 8, 2.9, 12, 7)]),
    ),
    (
        "shot_aim",
        shooting([patch("wood", 8, 6, 10, 7)]),
        shooting([patch("wood", 10, 6, 12, 7)]),
    ),
    (
        "dice",
        shooting([patch("wood", 8, 2, 12, 4)], **needs(4, 5, 3)),
        shooting([patch("wood", 8, 2, 12, 4)], **needs(4, 6, 3)),
    ),
    (
        "dice",
        shooting([patch("hill", 8, 2, 12, 4)], **needs(4, 6, 3)),
        shooting([patch("hill", 8, 2, 12, 4)], **needs(4, 5, 3)),
    ),
    ("dice", melee([COVER], 3), melee([COVER], 4)),
    ("dice", melee([COVER, HILL], 4), melee([COVER, HILL], 5)),
    ("dice", melee([patch("hill", 8, 8, 12, 11)], 4), melee([patch("hill", 8, 9, 12, 11)], 3, 4)),
    (
        "dice",
        on([HILL], [A1, TOUCHING], melees=[fight()], fights=[rolled()]),
        on([HILL], [A1, TOUCHING], melees=[fight()], fights=[rolled(hit_on=4)]),
    ),
    (
        "flight",
        flight([patch("rough", 8, 11, 12, 16)], 10, 13),
        flight([patch("rough", 8, 11, 12, 16)], 10, 12),
    ),
    (  # along the very edge, it may have been slowed
        "flight",
        flight([patch("rough", 8, 11, 9.99, 16)], 10, 12),
        flight([patch("rough", 8, 11, 10.001, 16)], 10, 12),
    ),
    ("flight", flight([DYKE], 10, 12.5), flight([DYKE], None, 10)),
    ("flight", flight([ROCK], None, 10), flight([ROCK], 11.5, 12.598, 3)),
    ("flight", flight([], 11.5, 12.598, 3), None),
    ("flight", flight([ROCK], 12.9, 10.768, 3), None),
    ("arrival", arriving(2), arriving(3)),
    ("arrival", arriving(3, None), arriving(3, None, terrain=[patch("water", 9, 12, 19, 19)])),
    ("arrival", arriving(3, 14.5), None),
    ("arrival", arriving(3, others=IN_THE_WAY), arriving(3, 16, others=IN_THE_WAY)),
    ("arrival", arriving(3, 17.5, others=IN_THE_WAY), None),
    ("arrival", arriving(3, terrain=[patch("water", 13, 15, 15, 17)]), None),
    (
        "arrival",
        arriving(3, y=2, who=OF_THE_PLAYER),
        arriving(3, y=2, who=OF_THE_PLAYER, board={"first_player": "player"}),
    ),
    ("not_arrived", on([], [A1, FAR, LATE], go(14, 14, who="a2")), arriving(2, None)),
    ("hold", on([], [HOLDER, FAR], go(10, 9)), on([], [HOLDER, FAR], go(10, 9), number=3)),
    ("hold", on([], [HOLDER, NEAR], HIT), on([], [HOLDER, NEAR], go(10, 10, 90, "reduced"))),
    (
        "hold",
        on([], [HOLDER, FAR], go(10, 9, movement="reduced", action="shoot")),
        on([], [HOLDER, FAR], go(10, 11, movement="reduced", action="shoot")),
    ),
    ("hold", on([], [THERE, FAR], go(10, 9)), on([], [SENT, FAR], go(10, 9))),
    ("score", scored(12.6, 0, ["ai"]), scored(12.6, 100, ["ai"])),
    ("score", scored(12.7, 0, ["ai"]), scored(12.7, 0, [])),
    ("outcome", scored(12, 100, ["ai"], 6), scored(12, 100, ["ai"], 5)),
    ("outcome", scored(12, 100, ["ai"], 5, "ai"), scored(12, 100, ["ai"], 6, "ai")),
    ("outcome", scored(13, 0, [], 6, "ai"), scored(13, 0, [], 6, "draw")),
]
