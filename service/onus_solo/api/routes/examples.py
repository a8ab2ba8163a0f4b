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


def on_the_skirmish(examples: Examples) -> Examples:
    return {name: {**SKIRMISH, **parts} for name, parts in examples.items()}
