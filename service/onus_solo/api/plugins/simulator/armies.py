"""The saved object's two armies: which cards of the built-in rosters, and where they stand."""

from dataclasses import dataclass
from typing import Final

from onus_solo.catalog.rosters import ROSTERS, roster_in
from onus_solo.model.base import Language, Side
from onus_solo.model.board import DEFAULT_DEPTH_UD, DEFAULT_WIDTH_UD, Place, Size
from onus_solo.model.requests import PoolCard
from onus_solo.model.rules import Rules

_RULES: Final = Rules()
CARD: Final = Size(width=_RULES.card_width, depth=_RULES.card_depth)
SPACING_UD: Final = 2.0
RANK_UD: Final = 1.5


@dataclass(frozen=True)
class Army:
    """Units go by their English names. The line is from the player's left."""

    roster: str
    line: tuple[str, ...]
    generals_unit: str


# They cost the same.
ARMIES: Final[dict[Side, Army]] = {
    "ai": Army(
        "carthaginian",
        (
            *("Numidian cavalry", "Balearic slingers", "Gallic warband", "Libyan spearmen"),
            *("Libyan spearmen", "Iberian scutarii", "War elephants", "Punic cavalry"),
        ),
        "Punic phalanx",
    ),
    "player": Army(
        "roman",
        (
            *("Equites", "Velites", "Hastati", "Principes"),
            *("Principes", "Hastati", "Cretan archers", "Equites"),
        ),
        "Triarii",
    ),
}


@dataclass(frozen=True)
class Face:
    """One kind of card, of which an army may have several."""

    side: Side
    english_name: str

    @property
    def file(self) -> str:
        return self.english_name.lower().replace(" ", "-") + ".png"

    def card(self, lang: Language) -> PoolCard:
        roster = ARMIES[self.side].roster
        names = [card.name for card in ROSTERS[roster].pool]
        return roster_in(roster, lang).pool[names.index(self.english_name)]


@dataclass(frozen=True)
class Deployed:
    face: Face
    at: Place
    general: bool = False


def _deploy(side: Side, army: Army) -> list[Deployed]:
    def place(right: float, ranks_back: int) -> Place:
        from_edge = _RULES.deployment_depth - CARD.depth / 2 - ranks_back * RANK_UD
        y, facing = (DEFAULT_DEPTH_UD - from_edge, 180) if side == "ai" else (from_edge, 0)
        return Place(x=DEFAULT_WIDTH_UD / 2 + right, y=round(y, 3), facing=facing)

    middle = (len(army.line) - 1) / 2
    line = [
        Deployed(Face(side, name), place((column - middle) * SPACING_UD, 0))
        for column, name in enumerate(army.line)
    ]
    return [*line, Deployed(Face(side, army.generals_unit), place(0, 1), general=True)]


DEPLOYED: Final = [unit for side, army in ARMIES.items() for unit in _deploy(side, army)]
FACES: Final = {unit.face.file: unit.face for unit in DEPLOYED}
BACKS: Final[dict[str, Side]] = {f"{side}-back.png": side for side in ARMIES}
