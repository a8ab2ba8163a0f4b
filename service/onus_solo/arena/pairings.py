"""A battle's seed, such as `kite-17`, fixes its opponent, its table, both armies and every die."""

import re
from dataclasses import dataclass
from random import Random
from typing import Final, TypeVar, get_args

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from onus_solo.arena.landscapes import with_objectives, with_terrain
from onus_solo.catalog.rosters import ROSTERS
from onus_solo.game.sides import turned_round
from onus_solo.model.base import Side
from onus_solo.model.board import Board, Place, Profile, Unit
from onus_solo.model.requests import SetupRequest, State
from onus_solo.model.rules import Level, Rules
from onus_solo.model.scenarios import Scenario
from onus_solo.model.traits import Preset

P = TypeVar("P", bound=Profile)

APPROACH: Final = "turtle_at_12"
ARCHER_LINE: Final = "archer_line"
LEGION: Final = "legion"
MIRROR: Final = "mirror"
OPPONENTS: Final = (
    *("random", "rush", "turtle", "armored_turtle"),
    *("kite", "bait", MIRROR, APPROACH),
    *(ARCHER_LINE, "corner", "general_bait", LEGION),
)

# As an opponent, a level has an army that is the AI's own, card for card.
LEVELS: Final[tuple[Level, ...]] = get_args(Level)

# Width and depth in UD, and the fewest and the most units in the player's army.
TABLES: Final = ((20, 18, 4, 7), (24, 18, 6, 10), (36, 24, 10, 14))
# More than any Attack in the rosters, even when met in the flank.
UNCHARGEABLE_ARMOR: Final = 10
SPACING: Final = 0.5
SOLID: Final = 0.04
# By the battle's number, how many ranks the AI is asked to stand in. 0 leaves it to the booklet.
RANKS: Final = (0, 0, 0, 2, 3)
# Of the battles on terrain, the share that is fought for objectives, and for how many turns.
FOR_OBJECTIVES: Final = 0.2
TURN_LIMIT: Final = 15
FOOT_TRAITS: Final[tuple[Preset, ...]] = ("phalanx", "shield_wall", "square")


@dataclass(frozen=True, slots=True)
class Pairing:
    """One battle to be played. A `scenario` gives the table and the armies; the seed, the dice."""

    opponent: str
    number: int
    logic: bool = True
    terrain: bool = False
    scenario: Scenario | None = None
    level: Level = "booklet"
    misjudges: bool = False

    @classmethod
    def from_seed(cls, seed: str) -> "Pairing":
        parts = re.fullmatch(r"(\w+)-([0-9]{1,9})", seed)
        if parts is None or parts[1] not in (*OPPONENTS, *LEVELS):
            raise ValueError(
                f"{seed!r} is no battle's seed. A seed is like rush-17, with one of"
                f" these opponents: {', '.join((*OPPONENTS, *LEVELS))}."
            )
        return cls(parts[1], int(parts[2]))

    @property
    def seed(self) -> str:
        return f"{self.opponent}-{self.number}"

    @property
    def file_name(self) -> str:
        """It tells apart the battles that share a seed."""
        title = re.findall(r"\w+", self.scenario.name.lower()[:40]) if self.scenario else []
        flags = ["terrain"] * self.terrain + ["logic-off"] * (not self.logic)
        flags += [f"as-{self.level}"] * (self.level != "booklet") + ["misjudging"] * self.misjudges
        return "-".join([*title, self.seed, *flags])

    @property
    def has_objectives(self) -> bool:
        return self.terrain and self.dice("rules").random() < FOR_OBJECTIVES

    @property
    def rules(self) -> Rules:
        rules = self.scenario.rules if self.scenario else Rules(victory=["general", "half_points"])
        limit = TURN_LIMIT if self.has_objectives else rules.turn_limit
        return replace(rules, logic=self.logic, turn_limit=limit, level=self.level)

    @property
    def opponents_rules(self) -> Rules:
        level = next((level for level in LEVELS if level == self.opponent), self.level)
        return replace(self.rules, level=level)

    @property
    def first_player(self) -> Side | UnsetType:
        """Two levels start in turn. Otherwise a die, or the scenario, decides."""
        if self.opponent not in LEVELS:
            return UNSET
        return "player" if self.number % 2 else "ai"

    def dice(self, purpose: str) -> Random:
        return Random(f"{self.seed}/{purpose}")

    def setup_request(self) -> SetupRequest:
        dice, rules = self.dice("armies"), self.rules
        players, ais = dice.sample(sorted(ROSTERS), 2)
        if self.opponent == APPROACH:
            board = _approach(players, ais, rules, dice)
        elif self.opponent == LEGION:
            board = _legion(players, rules, dice)
        elif self.opponent in LEVELS:
            board = self._equal_armies(players, rules, dice)
        else:
            width, depth, fewest, most = TABLES[self.number % len(TABLES)]
            army = _army(self.opponent, players, dice.randint(fewest, most), dice)
            board = Board(width=width, depth=depth, units=[])
            board.units = self._deployed(army, board, rules, dice)
        players_army = [unit for unit in board.units if unit.side == "player"]
        _hardiest(players_army).general = True
        if self.terrain:
            board = with_terrain(board, rules, self.dice("terrain"))
        if self.has_objectives:
            board = with_objectives(board, rules, self.dice("objectives"))
        request = SetupRequest(board=board, state=State(seed=self.seed), rules=rules)
        request.first_player = self.first_player
        if self.opponent not in (APPROACH, LEGION, *LEVELS):
            request.pool = ROSTERS[ais].pool
            if ranks := RANKS[self.number % len(RANKS)]:
                request.player_line = max(len(players_army) // ranks, 2)
            # A Phalanx might find a way past the armor that is meant to forbid every charge.
            if self.number % 2 and self.opponent != "armored_turtle":
                traits = self.dice("traits")
                board.units = [_with_trait(unit, traits) for unit in board.units]
                request.pool = [_with_trait(card, traits) for card in request.pool]
        return request

    def _equal_armies(self, roster: str, rules: Rules, dice: Random) -> Board:
        """Each is the other turned round. Half of them have traits."""
        width, depth, fewest, most = dice.choice(TABLES)
        board = Board(width=width, depth=depth, units=[])
        army = _army(self.opponent, roster, dice.randint(fewest, most), dice)
        if dice.random() < 0.5:
            army = [_with_trait(card, dice) for card in army]
        board.units = self._deployed(army, board, rules, dice)
        own = [replace(unit, id=f"a{unit.id[1:]}") for unit in turned_round(board).units]
        _hardiest(own).general = True
        return replace(board, units=board.units + own)

    def _deployed(
        self, army: list[Profile], board: Board, rules: Rules, dice: Random
    ) -> list[Unit]:
        front = rules.deployment_depth
        if self.opponent == ARCHER_LINE:
            return deploy(army, "player", len(army), front, board, rules, spacing=SOLID)
        if self.opponent != "corner":
            line = dice.randint(max(len(army) * 2 // 3, 3), len(army))
            return deploy(army, "player", line, front, board, rules)
        line, deep = (len(army) + 1) // 2, 2 * rules.card_depth + SPACING
        units = deploy(army, "player", line, deep, board, rules, spacing=SOLID)
        room = (board.width_ud - line * (rules.card_width + SOLID)) / 2
        return _shifted(units, dice.choice((-room, room)))


def batch(count: int, opponents: tuple[str, ...]) -> list[Pairing]:
    """The opponents take turns, so a longer batch begins with a shorter one."""
    return [Pairing(opponents[n % len(opponents)], n // len(opponents)) for n in range(count)]


def cards_of(roster: str) -> list[Profile]:
    return [card for card in ROSTERS[roster].pool for _ in range(card.copies)]


def _hardiest(army: list[Unit]) -> Unit:
    return max(army, key=lambda unit: unit.armor + unit.life)


def _has_bow(card: Profile) -> bool:
    return card.ranged is not UNSET and not card.ranged.javelin


def _is_line_foot(card: Profile) -> bool:
    return card.kind == "infantry" and not (card.skirmisher or _has_bow(card))


def _with_trait(card: P, dice: Random) -> P:
    """Half of the cards that have no bow get one."""
    if _has_bow(card) or dice.random() < 0.5:
        return card
    preset: Preset = dice.choice(FOOT_TRAITS) if card.kind == "infantry" else "onrush"
    return replace(card, traits=[preset])


def _army(opponent: str, roster: str, size: int, dice: Random) -> list[Profile]:
    hires = dice.random() < 0.5
    pool = cards_of(roster)
    if opponent == "kite":
        return dice.choices([card for card in pool if _has_bow(card) or card.skirmisher], k=size)
    if opponent == ARCHER_LINE:
        foot = [
            card for name in sorted(ROSTERS) for card in cards_of(name) if card.kind == "infantry"
        ]
        archer = dice.choice([card for card in foot if _has_bow(card)])
        heavy = dice.choice([card for card in cards_of("roman") if _is_line_foot(card)])
        return [archer if place % 2 else heavy for place in range(size | 1)]
    army = dice.sample([card for card in pool if hires or not card.mercenary], size)
    if opponent == "armored_turtle":
        return [replace(card, armor=UNCHARGEABLE_ARMOR) for card in army]
    return army


def _approach(players: str, ais: str, rules: Rules, dice: Random) -> Board:
    """Two lines of six foot units with a move of 3, their front edges 12 UD apart."""
    board = Board(width=24, depth=18, units=[])
    sides: tuple[tuple[Side, str], ...] = (("player", players), ("ai", ais))
    for side, roster in sides:
        foot = [card for card in cards_of(roster) if card.move == 3 and not _has_bow(card)]
        board.units += deploy(dice.sample(foot, 6), side, 6, 3, board, rules)
    return board


def _legion(players: str, rules: Rules, dice: Random) -> Board:
    """The AI's foot in three staggered ranks, the heaviest last, with the General among those."""
    board, line = Board(width=32, depth=24, units=[]), dice.randint(2, 4)
    foot = [card for card in cards_of("roman") if card.kind == "infantry" and not _has_bow(card)]
    legion = sorted(dice.sample(foot, 3 * line), key=lambda card: card.armor)
    units = deploy(legion, "ai", line, 6, board, rules)
    units[-1].general = True
    stagger = dice.choice((0.0, (rules.card_width + SPACING) / 2))
    board.units = units[:line] + _shifted(units[line : 2 * line], stagger) + units[2 * line :]
    army = _army(LEGION, players, 3 * line, dice)
    board.units += deploy(army, "player", 2 * line, rules.deployment_depth, board, rules)
    return board


def _shifted(units: list[Unit], dx: float) -> list[Unit]:
    return [replace(u, at=u.at and replace(u.at, x=round(u.at.x + dx, 3))) for u in units]


def deploy(
    army: list[Profile],
    side: Side,
    line: int,
    front: float,
    board: Board,
    rules: Rules,
    *,
    spacing: float = SPACING,
) -> list[Unit]:
    """Ranks of `line` cards, centred, whose front edge is `front` UD from the own table edge."""
    units = []
    for number, card in enumerate(army):
        rank, file = divmod(number, line)
        abreast = min(line, len(army) - rank * line)
        x = board.width_ud / 2 + (file - (abreast - 1) / 2) * (rules.card_width + spacing)
        y = front - rules.card_depth / 2 - rank * (rules.card_depth + SPACING / 2)
        y, facing = (y, 0) if side == "player" else (board.depth_ud - y, 180)
        printed = {k: v for k, v in asdict(card).items() if k in Profile.__struct_fields__}
        at = Place(x=round(x, 3), y=round(y, 3), facing=facing)
        units.append(Unit(**printed, id=f"{side[0]}{number + 1}", side=side, at=at))
    return units
