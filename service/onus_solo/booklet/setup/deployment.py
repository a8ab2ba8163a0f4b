"""setup.line and setup.place: how long the AI's line is, and where its cards go."""

import math
from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.overrides import FACES, Caveat
from onus_solo.game.features import Feature
from onus_solo.game.moves import spot
from onus_solo.game.numbers import DAYLIGHT, EPSILON
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box, box_at
from onus_solo.geometry.gaps import separation

SPACING: Final = 0.5
CARDS_MORE: Final = (-2, -1, 0, 0, 1, 2)  # than the player's line, by the face rolled


def ranks_of(units: list[Unit]) -> list[list[Unit]]:
    """Front rank first: the centres within one card depth of the foremost; each left to right."""
    ranks: list[list[Unit]] = []
    while units:
        forward = -1.0 if units[0].is_ai else 1.0
        foremost = max([forward * unit.box.y for unit in units])
        rank = [
            u for u in units if foremost - forward * u.box.y <= 2.0 * u.box.half_depth + EPSILON
        ]
        ranks.append([rank[at] for _, at in sorted([(u.box.x, at) for at, u in enumerate(rank)])])
        names = {unit.id for unit in rank}
        units = [unit for unit in units if unit.id not in names]
    return ranks


def frontage(units: list[Unit]) -> int:
    """The most cards that stand side by side, however far forward each is."""
    count, edge = 0, -math.inf
    spans = [(u.box.x + u.box.extent(1.0, 0.0), u.box.x, u.box.extent(1.0, 0.0)) for u in units]
    for right, middle, half in sorted(spans):
        # Cards laid by hand overlap a little, seen from the front.
        if middle - half / 2.0 >= edge:
            count, edge = count + 1, right
    return count


def roll_line(ai: AiPlayer) -> int:
    roll = ai.overrides.roll("line", ai.dice.stream("line"))
    ai.trace.add("die", "setup.line", [str(face) for face in FACES], str(roll))
    return roll


class Deployment:
    """The AI's side of the table, laid out for cards of one size."""

    def __init__(
        self, ai: AiPlayer, width: float, depth: float, taken: list[Box], closed: list[Feature]
    ) -> None:
        self.ai = ai
        self.position = ai.position
        self.width = width
        self.depth = depth
        self.taken = taken
        self.closed = closed
        self.spacing = SPACING
        self.is_broken_up = False  # by closed ground, so that the cards are in no even ranks
        self._may_go_forward = False  # as far as it takes, which may be across a river

    def line_length(self, roll: int, player_line: int, count: int) -> int:
        return max(min(player_line + CARDS_MORE[roll - 1], count, self._fits(SPACING)), 1)

    def places(self, count: int, length: int) -> list[list[Box]] | None:
        """Rank by rank, each from the centre outwards. A tight table costs the spacing last."""
        ranks = self._lay_out(count, length, SPACING)
        if ranks is None:
            self.ai.overrides.caveats.append(Caveat("tight_table", "#/board", {}))
        while ranks is None and length < min(self._fits(SPACING), count):
            length += 1
            ranks = self._lay_out(count, length, SPACING)
        ranks = ranks or self._lay_out(count, self._fits(0.0), 0.0)
        if ranks is None and self.closed:
            self._may_go_forward = True
            return self._lay_out(count, length, SPACING)
        return ranks

    def _fits(self, spacing: float) -> int:
        return int((self.position.width + spacing) / (self.width + spacing) + EPSILON)

    def _lay_out(self, count: int, length: int, spacing: float) -> list[list[Box]] | None:
        if length < 1:
            return None
        pitch, needed = self.depth + spacing, math.ceil(count / length)
        most = int((self.position.depth + spacing) / pitch + EPSILON)
        # Terrain, and cards that the scenario has placed, may take some spots and so add ranks.
        if not self._may_go_forward:
            most = min(most, needed + (1 if self.closed else len(self.taken)))
        for depth_in_ranks in range(needed, most + 1):
            front = max(self.ai.rules.deployment_depth, depth_in_ranks * pitch - spacing)
            y = max(self.position.depth - front, 0.0) + self.depth / 2.0
            ranks: list[list[Box]] = []
            left, self.is_broken_up = count, False
            for rank in range(depth_in_ranks):
                ranks.append(self._rank(min(length, left), y + rank * pitch, spacing))
                left -= len(ranks[-1])
            if left == 0:
                self.spacing = spacing
                return [rank for rank in ranks if rank]
        return None

    def _rank(self, count: int, y: float, spacing: float) -> list[Box]:
        middle = box_at(self.position.width / 2.0, y, 180.0, self.width, self.depth)
        # Closed ground pushes its cards out to the wings.
        spots = count + (self._fits(spacing) - count) // 2 * 2 if self.closed and count else count
        steps = [at - (spots - 1) / 2.0 for at in range(spots)]
        outwards = [step for _, step in sorted([(math.fabs(step), step) for step in steps])]
        boxes = [
            spot(middle, middle.x + step * (self.width + spacing), y, 180.0) for step in outwards
        ]
        clear = self.position.numbers.contact + DAYLIGHT
        near = [
            box for box in self.taken if math.fabs(box.y - y) < box.radius + middle.radius + clear
        ]
        self.position.nearby.count_tests(len(self.taken) + count * (len(near) + 10))
        free: list[Box] = []
        for box in boxes:
            is_clear = len(free) < count and all(separation(box, other) > clear for other in near)
            if is_clear and self.position.terrain.overlapped(self.closed, box, 0.0) is not None:
                self.is_broken_up = True
            elif is_clear:
                free.append(box)
        return free
