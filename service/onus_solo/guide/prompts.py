"""A step of a guided turn, before it is put into words."""

from dataclasses import dataclass, field
from typing import Final
from zlib import crc32

from onus_solo.booklet.decisions import Reason, Why
from onus_solo.game.places import Destination
from onus_solo.game.units import Unit

# Options that stand for no unit. No unit's id has a colon.
YES: Final = ":yes"
NO: Final = ":no"
NONE: Final = ":none"
DONE: Final = ":done"
CANNOT: Final = ":cannot"
ANOTHER: Final = ":another"


@dataclass(frozen=True, slots=True)
class Aside:
    """A few words beside a unit: their name, and what goes into them."""

    name: str
    length: float = 0.0
    reach: float = 0.0
    count: int = 0
    enemies: tuple[Unit, ...] = ()
    place: Destination | None = None


@dataclass(frozen=True, slots=True)
class Choice:
    id: str
    unit: Unit | None = None
    aside: Aside | None = None
    rank: int = 0
    range: str = ""


@dataclass(slots=True)
class Prompt:
    """`variant` picks among the wordings of one `name`."""

    name: str
    reason: Reason
    choices: list[Choice]
    units: list[Unit] = field(default_factory=list)
    target: Unit | None = None
    variant: str = ""
    is_order: bool = False
    many: bool = False
    length: float = 0.0
    reach: float = 0.0
    asides: dict[str, Aside] = field(default_factory=dict)
    why: list[Why] = field(default_factory=list)

    def id(self, turn: int, number: int) -> str:
        """Another for any other step, even at the same point of a turn that is played again."""
        about = [self.variant, *[unit.id for unit in self.units], *[c.id for c in self.choices]]
        about.append("" if self.target is None else self.target.id)
        return f"{turn}.{number}.{self.name}.{crc32(' '.join(about).encode()):x}"


def plain(*ids: str) -> list[Choice]:
    return [Choice(each) for each in ids]


def which(name: str, reason: Reason, units: list[Unit]) -> Prompt:
    """Which of these units does it hold for?"""
    return Prompt(name, reason, [Choice(unit.id, unit) for unit in units], many=True)
