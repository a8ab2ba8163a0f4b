"""Small requests to spoil, and what the reader says about them."""

import json
from pathlib import Path

import pytest

from onus_solo.errors import InvalidRequest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "openapi" / "examples"
FILES = ROOT / "tests" / "reading" / "files"
PROFILE = {
    "kind": "infantry",
    "melee": {"hit": 3, "wound": 3},
    **{"defense": 6, "armor": 5, "life": 6, "move": 3},
}


def unit(unit_id, **fields):
    side = "ai" if unit_id.startswith("a") else "player"
    at = {"x": 12, "y": 15 if side == "ai" else 3, "facing": 0}
    return {"id": unit_id, "side": side, **PROFILE, "at": at, **fields}


def duel(first=(), board=(), **parts):
    """One unit a side. `first` changes the AI's, and `board` the board."""
    units = [unit("a1", name="Libios") | dict(first), unit("p1")]
    return {"board": {"units": units, **dict(board)}, **parts}


def encoded(document):
    return json.dumps(document).encode()


def faults_of(action, *args, error=InvalidRequest, **options):
    """Each fault's detail, by its pointer."""
    with pytest.raises(error) as caught:
        action(*args, **options)
    assert type(caught.value) is error
    return {fault.pointer: fault.detail for fault in caught.value.faults}
