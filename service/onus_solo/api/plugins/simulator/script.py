"""The Lua files, joined: the game takes one script, and has no `require`."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Final

# Each may use the locals of those before it.
PARTS: Final = (
    *("settings", "memory", "text", "phrases", "dialogs", "world", "numbers", "board", "marks"),
    *("service", "steps", "turn", "fights", "form", "units", "layout", "panel", "saving"),
)
_RULE: Final = "\n" + "-" * 99 + "\n"


@cache
def script() -> str:
    folder = files("onus_solo").joinpath("web", "plugins", "simulator")
    return _RULE.join(folder.joinpath(f"{part}.lua").read_text("utf-8") for part in PARTS)


def script_with(**settings: str) -> str:
    """With other values for those lines of its SETTINGS."""
    line = re.compile(rf'^  ({"|".join(settings)}) = "[^"]*"', re.MULTILINE)
    return line.sub(lambda found: f"  {found[1]} = {json.dumps(settings[found[1]])}", script())
