"""The bodies that `/docs` offers. The tests send every one. The units' numbers are made up."""

from importlib.resources import files
from typing import Any, Final

import msgspec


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
SPREADSHEET: Final = """\
name,kind,hit,wound,defense,armor,life,move,points,copies
Libyan spearmen,infantry,3,3,6,5,6,3,90,4
Numidian cavalry,cavalry,3,2,7,4,5,6,100,2
"""
