"""`state.memo`: what the AI remembers besides its cards.

Version 1 is `1.IDLE.STALEMATE.SIEGE.RESHUFFLES.ARMY.NEAREST`. ARMY is a checksum of the AI's unit
ids, and NEAREST has four hex digits for each of them, in the order of the ids. Version 2 starts
`2.COMBATS.` instead of `1.`, and is written once the service has rolled a combat.
"""

import re
from typing import Final
from zlib import crc32

STEP_UD: Final = 0.02
MOST: Final = 999_999
FORMAT: Final = re.compile(
    r"(?:1|2\.([0-9]{1,6}))"
    r"\.([0-9]{1,6})\.([01])\.([0-9])\.([0-9]{1,6})\.([0-9a-f]{0,8})\.((?:[0-9a-f]{4})*)"
)


class Memo:
    def __init__(self, text: str) -> None:
        found = FORMAT.fullmatch(text)
        self.was_unreadable = found is None and text != ""
        self.combats: int = int(found[1] or 0) if found else 0
        self.idle_turns: int = int(found[2]) if found else 0
        self.stalemate: bool = found is not None and found[3] == "1"
        self.siege_turns: int = int(found[4]) if found else 0
        self.reshuffles: int = int(found[5]) if found else 0
        self._army: str = found[6] if found else ""
        self._nearest: str = found[7] if found else ""

    def nearest(self, army: list[str]) -> dict[str, float]:
        """The least that each unit has stood from an enemy since the last fighting."""
        if self._army != _checksum(army) or len(self._nearest) != 4 * len(army):
            return {}
        digits = self._nearest
        return {name: int(digits[4 * n : 4 * n + 4], 16) * STEP_UD for n, name in enumerate(army)}

    def remember(self, army: list[str], distances: list[float]) -> None:
        self._army = _checksum(army) if army else ""
        self._nearest = "".join([format(round(each / STEP_UD), "04x") for each in distances])

    def forget_idling(self) -> None:
        self.idle_turns, self.stalemate = 0, False
        self.remember([], [])

    def text(self) -> str:
        stuck = f"{min(self.idle_turns, MOST)}.{int(self.stalemate)}.{min(self.siege_turns, 9)}"
        version = f"2.{self.combats % MOST}" if self.combats else "1"
        return f"{version}.{stuck}.{self.reshuffles % MOST}.{self._army}.{self._nearest}"


def _checksum(army: list[str]) -> str:
    return format(crc32(" ".join(army).encode()) & 0xFFFFFF, "x")
