"""`state.memo`: what the AI remembers besides its cards.

Version 1 is `1.IDLE.STALEMATE.SIEGE.RESHUFFLES.ARMY.NEAREST`. ARMY is a checksum of the AI's unit
ids, and NEAREST has four hex digits for each of them, in the order of the ids. Version 2 starts
`2.COMBATS.` instead of `1.`. Version 3 starts `3.COMBATS.`, has a STALEMATE of 2 for an all-out
attack, and ends in `.BONDS`: for each, a letter and the tags of a unit and an enemy. Version 4
starts `4.COMBATS.`, and adds `.REACHED`: for each unit that has reached a point of its standing
orders, eight hex digits that stand for its id and the points so far.

A memo is written in the lowest version that holds it.
"""

import re
from typing import Final
from zlib import crc32

STEP_UD: Final = 0.02
MOST: Final = 999_999
BOND_LENGTH: Final = 9
LONG_TAG: Final = 8
# So that the memo of the largest army fits in what `state` allows.
MOST_BONDS: Final = 150
SENT: Final = "o"  # the kind of bond that has an objective in place of an enemy
FORMAT: Final = re.compile(
    r"(?:1|[234]\.([0-9]{1,6}))"
    r"\.([0-9]{1,6})\.([012])\.([0-9])\.([0-9]{1,6})\.([0-9a-f]{0,8})\.((?:[0-9a-f]{4})*)"
    r"(?:\.((?:[g-z][0-9a-f]{8})*))?"
    r"(?:\.((?:[0-9a-f]{8})*))?"
)


class Memo:
    def __init__(self, text: str) -> None:
        found = FORMAT.fullmatch(text)
        self.was_unreadable = found is None and text != ""
        self.combats: int = int(found[1] or 0) if found else 0
        self.idle_turns: int = int(found[2]) if found else 0
        self.stalemate: bool = found is not None and found[3] != "0"
        self.all_out: bool = found is not None and found[3] == "2"
        self.siege_turns: int = int(found[4]) if found else 0
        self.reshuffles: int = int(found[5]) if found else 0
        self._army: str = found[6] if found else ""
        self._nearest: str = found[7] if found else ""
        bonds = _entries(found[8] or "" if found else "", BOND_LENGTH)
        self.bonds = [bond for bond in bonds if bond[0] != SENT]
        self._sent = [bond for bond in bonds if bond[0] == SENT]
        self._reached = _entries(found[9] or "" if found else "", LONG_TAG)

    def has_reached(self, way: str) -> bool:
        return _long_tag(way) in self._reached

    def remember_reached(self, ways: list[str]) -> None:
        self._reached = sorted([_long_tag(way) for way in ways])

    def was_sent(self, unit: str, objective: str) -> bool:
        return bool(self._sent) and SENT + tag_of(unit) + tag_of(objective) in self._sent

    def remember_sent(self, objectives: dict[str, str]) -> None:
        """By unit."""
        self._sent = sorted([SENT + tag_of(unit) + tag_of(to) for unit, to in objectives.items()])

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
        self.idle_turns, self.stalemate, self.all_out = 0, False, False
        self.remember([], [])

    def text(self) -> str:
        stalemate = int(self.stalemate) + int(self.all_out)
        stuck = f"{min(self.idle_turns, MOST)}.{stalemate}.{min(self.siege_turns, 9)}"
        rest = f"{stuck}.{self.reshuffles % MOST}.{self._army}.{self._nearest}"
        bonds = "".join([*self._sent, *self.bonds][:MOST_BONDS])
        if self._reached:
            return f"4.{self.combats % MOST}.{rest}.{bonds}.{''.join(self._reached)}"
        if bonds or self.all_out:
            return f"3.{self.combats % MOST}.{rest}.{bonds}"
        return f"2.{self.combats % MOST}.{rest}" if self.combats else f"1.{rest}"


def tag_of(unit: str) -> str:
    """Four hex digits that stand for an id, whichever other units come and go."""
    return format(crc32(unit.encode()) & 0xFFFF, "04x")


def _long_tag(text: str) -> str:
    return format(crc32(text.encode()), "08x")


def _entries(text: str, length: int) -> list[str]:
    return [text[at : at + length] for at in range(0, len(text), length)]


def _checksum(army: list[str]) -> str:
    return format(crc32(" ".join(army).encode()) & 0xFFFFFF, "x")
