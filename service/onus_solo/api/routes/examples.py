"""The bodies that `/docs` offers. The tests send every one. The units' numbers are made up."""

from importlib.resources import files
from typing import Any, Final

import msgspec

from onus_solo.model.requests import PoolCard

Examples = dict[str, dict[str, object]]


def _without(unit: dict[str, Any], *fields: str) -> dict[str, Any]:
    return {name: value for name, value in unit.items() if name not in fields}


BOARD: Final = msgspec.json.decode((files(__package__) / "examples.json").read_bytes())
BOARD_WITHOUT_POSITIONS: Final = {"units": [_without(unit, "at") for unit in BOARD["units"]]}
PLAYER_ARMY: Final = {
    "units": [
        _without(unit, "engaged_with") | {"at": {"x": 11 + 2 * n, "y": 2, "facing": 0}}
        for n, unit in enumerate(unit for unit in BOARD["units"] if unit["side"] == "player")
    ]
}

STATE: Final = {"seed": "cannae"}
SKIRMISH: Final = {"board": BOARD, "state": STATE}
COMBAT: Final = {"unit": "a2", "enemy": "p2", "role": "defender", "kind": "melee"}

# What each route of the game adds to a request, for its stateless form and its session's.
OPTIONS: Final[Examples] = {"the_players_unit": {"unit": "p1"}, "the_ais_unit": {"unit": "a1"}}
MOVES: Final[Examples] = {
    "an_advance": {"move": {"unit": "p1", "to": {"x": 12, "y": 8, "facing": 0}}},
    "a_charge": {"move": {"unit": "p1", "charge": "a1"}},
    "too_far": {"move": {"unit": "p1", "to": {"x": 5, "y": 14, "facing": 0}}},
}
ODDS: Final[Examples] = {
    "the_ai_defends": {"combat": COMBAT},
    "with_the_players_event_card": {"combat": COMBAT | {"enemy_bonuses": {"hit": 1}}},
}
FIGHTS: Final[Examples] = ODDS | {
    "with_the_players_own_dice": {
        "combat": COMBAT,
        "events": "later",
        "table": {"rolls": {"combat": [6, 1, 1, 1, 1, 1, 1, 1, 1]}},
    }
}

SPREADSHEET: Final = """\
name,kind,hit,wound,defense,armor,life,move,points,copies
Libyan spearmen,infantry,3,3,6,5,6,3,90,4
Numidian cavalry,cavalry,3,2,7,4,5,6,100,2
"""
POOL: Final = [
    {name: value for name, value in unit.items() if name in PoolCard.__struct_fields__}
    for unit in PLAYER_ARMY["units"]
]


def _river(name: str, left: int, right: int) -> dict[str, object]:
    corners = ((left, 8), (right, 8), (right, 10), (left, 10))
    return {"id": name, "kind": "water", "outline": [{"x": x, "y": y} for x, y in corners]}


def _army(name: str, y: int, facing: int, **more: object) -> dict[str, object]:
    at = {"x": 12, "y": y, "facing": facing}
    unit = {"id": f"{name[0]}1", "card": POOL[0]["name"], "at": at, "general": True, **more}
    return {"id": name, "name": name.title(), "units": [unit]}


SCENARIO: Final = {
    "name": "The ford",
    "terrain": [_river("west", -1, 10), _river("east", 14, 25)],
    "objectives": [{"id": "ford", "at": {"x": 12, "y": 9}, "radius": 2, "points": 100}],
    "cards": POOL[:1],
    "armies": [
        _army("rome", 2, 0),
        _army("carthage", 16, 180, standing_orders=[{"do": "hold", "until": 2}]),
    ],
    "rules": {"turn_limit": 8},
}


def on_the_skirmish(examples: Examples) -> Examples:
    return {name: {**SKIRMISH, **parts} for name, parts in examples.items()}
