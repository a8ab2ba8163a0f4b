"""Random terrain and objectives, laid out as players would lay them."""

from collections.abc import Callable
from itertools import pairwise
from math import dist, pi, sin
from random import Random
from typing import Any, Final, get_args

from msgspec.structs import replace

from onus_solo.arena import ruler
from onus_solo.arena.ground import Patch
from onus_solo.arena.layout import Layout
from onus_solo.arena.ruler import Point
from onus_solo.arena.ways import Ways
from onus_solo.model.base import Kind
from onus_solo.model.board import Board
from onus_solo.model.rules import Rules
from onus_solo.model.terrain import Feature, Location, Objective, TerrainKind

FEWEST: Final = 3
MOST: Final = 10
WITH_A_RIVER: Final = 0.35
# How often a piece is laid with no regard for those that are there.
HEAPED: Final = 0.1
# A way counts only if it is this much wider than a card.
SPARE_UD: Final = 0.5
# Of the AI's deployment zone, the share that closed ground must leave it.
ROOM_TO_DEPLOY: Final = 0.75
MOUNTED: Final = ["cavalry", "elephant"]

# For one feature in three: what a player might make of its kind.
CHANGES: Final[dict[TerrainKind, list[dict[str, Any]]]] = {
    "wood": [
        {"name": "Thicket", "closed_to": MOUNTED, "cover": 2},
        {"name": "Orchard", "blocks_sight": False, "move_cost": 1.5},
    ],
    "hill": [{"name": "Steep hill", "move_cost": 2}, {"name": "Low rise", "blocks_sight": False}],
    "rough": [
        {"name": "Vineyard", "closed_to": ["cavalry"], "cover": 1},
        {"name": "Ruins", "closed_to": ["elephant"], "cover": 2, "blocks_sight": True},
        {"name": "Marsh", "move_cost": 3},
    ],
    "water": [{"name": "Shallows", "closed_to": ["infantry"]}],
    "impassable": [{"name": "Crags", "blocks_sight": True}],
}
CROSSINGS: Final[list[dict[str, Any]]] = [
    {"name": "Ford", "closed_to": []},
    {"name": "Ford", "closed_to": []},
    {"name": "Bridge", "closed_to": [], "move_cost": 1},
    {"name": "Deep ford", "closed_to": ["infantry"], "move_cost": 3},
]


def with_terrain(board: Board, rules: Rules, dice: Random) -> Board:
    """Every kind of unit can go everywhere that it has room, and no card is on closed ground."""
    landscape = _Landscape(board, dice)
    wanted = dice.randint(FEWEST, MOST if board.width_ud > 20 else MOST - 3)
    has_river = dice.random() < WITH_A_RIVER
    laid: list[Feature] = []
    while len(laid) < wanted:
        more = landscape.river() if has_river and not laid else landscape.any_piece()
        more = [replace(each, id=f"t{len(laid) + n}") for n, each in enumerate(more, 1)]
        fits = len(laid + more) <= MOST and (dice.random() < HEAPED or _are_apart(laid, more))
        if fits and _is_fair(replace(board, terrain=laid + more), rules, more):
            laid += more
        elif not laid:  # some armies leave no room for a river
            has_river = has_river and dice.random() < 0.9
    return replace(board, terrain=laid)


def with_objectives(board: Board, rules: Rules, dice: Random) -> Board:
    """One to three, apart from each other, between the armies and on ground open to all."""
    ground, wanted = Layout(board, rules).ground, dice.randint(1, 3)
    closed = [patch for patch in ground.patches if patch.properties.closed_to]
    places: list[Point] = []
    while len(places) < wanted:
        at = dice.uniform(0.1, 0.9) * board.width_ud, dice.triangular(0.1, 0.9) * board.depth_ud
        if all(dist(at, other) > 5 for other in places) and not any(
            p.holds(at, -1) for p in closed
        ):
            places.append(at)
    objectives = [
        Objective(
            id=f"o{number}",
            at=_location(at),
            radius=dice.choice((1.5, 2, 3)),
            points=dice.choice((50, 100, 200)),
        )
        for number, at in enumerate(places, 1)
    ]
    return replace(board, objectives=objectives)


def _are_apart(laid: list[Feature], new: list[Feature]) -> bool:
    old, more = ([Patch(feature, 1.0) for feature in each] for each in (laid, new))
    return not any(
        one.stretches(*edge, 0.0)
        for a in old
        for b in more
        for one, other in ((a, b), (b, a))
        for edge in other.edges
    )


def _is_fair(board: Board, rules: Rules, new: list[Feature]) -> bool:
    layout, ids = Layout(board, rules), {feature.id for feature in new}
    closed = [patch for patch in layout.ground.patches if patch.properties.closed_to]
    if not any(patch.id in ids for patch in closed):
        return True
    if any(patch.is_under(p.rect, -1) for patch in closed for p in layout.pieces.values()):
        return False
    zone = [
        (x + 0.5, layout.depth - y - 0.5)
        for x in range(int(layout.width))
        for y in range(int(rules.deployment_depth))
    ]
    taken = sum(any(patch.holds(at, -0.5) for patch in closed) for at in zone)
    # The first finds a way that is too narrow; the second, a nook that has no way out.
    rooms = [Ways(board, rules, (rules.card_width + spare) / 2) for spare in (SPARE_UD, 0)]
    kinds = {tuple(layout.ground.closed_to(kind)): kind for kind in get_args(Kind)}.values()
    return taken <= (1 - ROOM_TO_DEPLOY) * len(zone) and all(
        ways.is_all_one(kind) for ways in rooms for kind in kinds
    )


class _Landscape:
    def __init__(self, board: Board, dice: Random) -> None:
        self.width, self.depth, self.dice = board.width_ud, board.depth_ud, dice

    def any_piece(self) -> list[Feature]:
        """One feature, or two that overlap."""
        dice = self.dice
        at = dice.uniform(0, self.width), dice.triangular(0, self.depth)
        size = dice.uniform(1.5, 3) * (self.width / 24) ** 0.5

        def blob(kind: TerrainKind, scale: float = 1.0) -> Feature:
            return self._feature(kind, self._blob(at, size * scale))

        pieces: list[tuple[int, Callable[[], list[Feature]]]] = [
            (4, lambda: [blob("wood")]),
            (3, lambda: [blob("hill", 1.2)]),
            (3, lambda: [blob("rough")]),
            (2, lambda: [blob("water")]),
            (1, lambda: [blob("impassable", 0.7)]),
            (1, lambda: [blob("hill", 1.4), blob("wood", 0.7)]),
            (1, lambda: [blob("rough", 1.3), blob("water", 0.7)]),
            (2, lambda: [self._feature(dice.choice(("water", "impassable")), self._bay(at))]),
            (1, lambda: [self._feature("wood", self._bay(at))]),
            (1, lambda: [self._feature("impassable", self._wall(at))]),
        ]
        weights, makers = zip(*pieces, strict=True)
        made: list[Feature] = dice.choices(makers, weights)[0]()
        return made

    def river(self) -> list[Feature]:
        """From edge to edge, mostly between the armies, in reaches with a crossing between each."""
        dice, is_across = self.dice, self.dice.random() < 0.8
        length, span = (self.width, self.depth) if is_across else (self.depth, self.width)
        middle = span * (dice.uniform(0.42, 0.58) if is_across else dice.uniform(0.1, 0.9))
        slope, bend, half = dice.uniform(-0.12, 0.12), dice.uniform(0, 1.2), dice.uniform(0.5, 1)
        wave, phase = dice.uniform(10, 20), dice.uniform(0, 2 * pi)

        def bank(along: float, side: float) -> Point:
            off = middle + slope * (along - length / 2) + bend * sin(phase + 2 * pi * along / wave)
            return (along, off + side) if is_across else (off + side, along)

        count, cuts = dice.choice((1, 2, 2, 3) if length > 24 else (1, 1, 2)), [-1.0]
        for number in range(count):
            wide = dice.uniform(2.3, 4.5)
            start = dice.uniform(number * length / count + 1, (number + 1) * length / count - wide)
            cuts += [start, start + wide]
        parts = []
        for number, (start, end) in enumerate(pairwise([*cuts, length + 1])):
            steps = int((end - start) / 2) + 1
            stations = [start + (end - start) * step / steps for step in range(steps + 1)]
            outline = [bank(s, -half) for s in stations] + [bank(s, half) for s in stations[::-1]]
            own = dice.choice(CROSSINGS) if number % 2 else {"name": "River"}
            parts.append(Feature(id="", kind="water", outline=[*map(_location, outline)], **own))
        return parts

    def _feature(self, kind: TerrainKind, outline: list[Point]) -> Feature:
        own = self.dice.choice(CHANGES[kind]) if self.dice.random() < 1 / 3 else {}
        return Feature(id="", kind=kind, outline=[*map(_location, outline)], **own)

    def _blob(self, at: Point, size: float) -> list[Point]:
        """Oval, with lobes and dents."""
        dice = self.dice
        corners, lobes, long = dice.randint(8, 18), dice.randint(2, 4), dice.uniform(1, 1.4)
        dent, phase = dice.uniform(0.05, 0.35), dice.uniform(0, 2 * pi)
        outline = []
        for corner in range(corners):
            out = size * (1 + dent * sin(phase + lobes * 2 * pi * corner / corners))
            dx, dy = ruler.direction(360 * corner / corners)
            outline.append((dx * out * long, dy * out / long))
        return _placed(outline, at, dice.uniform(0, 360))

    def _bay(self, at: Point) -> list[Point]:
        """A horseshoe that a card fits in. Most open towards the AI."""
        dice = self.dice
        inner, thick, reach = dice.uniform(1.8, 3), dice.uniform(1, 2), dice.uniform(90, 125)
        arc = [ruler.direction(180 + reach * step / 4) for step in range(-4, 5)]
        outline = [(dx * inner, dy * inner) for dx, dy in arc]
        outline += [(dx * (inner + thick), dy * (inner + thick)) for dx, dy in arc[::-1]]
        return _placed(outline, at, dice.triangular(-180, 180))

    def _wall(self, at: Point) -> list[Point]:
        """With a corner."""
        dice = self.dice
        one, other, thick = dice.uniform(3, 7), dice.uniform(2, 4), dice.uniform(0.3, 0.8)
        outline = [
            (0.0, 0.0),
            (one, 0.0),
            (one, thick),
            (thick, thick),
            (thick, other),
            (0.0, other),
        ]
        return _placed(outline, at, dice.choice((0, 90, 180, 270, dice.uniform(0, 360))))


def _placed(outline: list[Point], at: Point, facing: float) -> list[Point]:
    fx, fy = ruler.direction(facing)
    return [(at[0] + x * fy + y * fx, at[1] - x * fx + y * fy) for x, y in outline]


def _location(point: Point) -> Location:
    return Location(x=round(point[0], 2), y=round(point[1], 2))
