"""The same small boards, with terrain put where it tells."""

from msgspec.structs import replace

from onus_solo.arena import ruler
from onus_solo.arena.ruler import Rect
from onus_solo.arena.shapes import between
from onus_solo.model.terrain import Feature, Location
from tests.arena.borderline import Staging

ON_TERRAIN = ("slow", "bank", "bank_on_path", "stood_in", "scattered")
KINDS = ("wood", "hill", "rough", "water", "impassable")


def terrain_case(seed):
    return _OnTerrain(seed).case()


class _OnTerrain(Staging):
    def pick_limit(self):
        return self.dice.choice(ON_TERRAIN)

    def request(self):
        dice, origin = self.dice, self.origin()
        self.origin = lambda: origin
        pieces = getattr(self, self.limit)() + self.screens()
        request = super().request()
        per_ud = request.board.per_ud

        def location(corner):
            x, y = (round(value + by, 4) * per_ud for value, by in zip(corner, origin, strict=True))
            return Location(x=x, y=y)

        terrain = [
            Feature(id=f"t{n}", outline=[*map(location, outline)][:: dice.choice((1, -1))], **own)
            for n, (outline, own) in enumerate(pieces)
        ]
        return replace(request, board=replace(request.board, terrain=terrain))

    def slow(self):
        """A strip across the path that uses up the move, and at times a cheaper one within it."""
        dice, start, end = self.dice, self.start, self.end
        far = max(ruler.centres_apart(start, end), 0.01)
        full = self.move + self.forced * self.rules.forced_march_bonus
        spare = max(self.near(full + self.rules.distance_tolerance) - far, 0.01)
        cost = min(1 + spare / (far * dice.uniform(0.3, 0.9)), 10)
        x, y, heading = (start.x + end.x) / 2, (start.y + end.y) / 2, self.heading()
        strips = [(spare / (cost - 1), cost), (spare / (cost - 1) / 2, (1 + cost) / 2)]
        return [
            (Rect(x, y, heading, 3, deep).corners(), {"kind": "rough", "move_cost": each})
            for deep, each in strips[: dice.randint(1, 2)]
        ]

    def bank(self):
        return [self.closed_beside(self.dice.choice(self.end.faces()), self.end.facing)]

    def bank_on_path(self):
        dice, start, end, heading = self.dice, self.start, self.end, self.heading()
        sliding = start.at(0, 0, dice.choice((start.facing, end.facing, heading)))
        ux, uy = ruler.direction(heading)
        x, y = (start.x + end.x) / 2, (start.y + end.y) / 2
        lane = Rect(x, y, heading, 2 * sliding.extent(uy, -ux), 0.5)
        return [self.closed_beside(dice.choice(lane.faces()[1::2]), heading)]

    def stood_in(self):
        face = self.dice.choice(self.start.faces())
        if self.dice.random() < 0.5:
            return [self.closed_beside(face, self.start.facing)]
        return [(self.star(*face.point(0, 0.3)), {"kind": "water"})]

    def scattered(self):
        dice = self.dice
        return [
            (self.star(dice.uniform(-4, 4), dice.uniform(-4, 4)), {"kind": dice.choice(KINDS)})
            for _ in range(dice.randint(2, 5))
        ]

    def screens(self):
        """Beside or under another card, and with no effect on a move."""
        dice, pieces = self.dice, []
        for card, _ in self.others[:2]:
            x, y = between(self.start.centre, card.centre, dice.uniform(0.5, 1.2))
            own = {"kind": dice.choice(("wood", "hill")), "move_cost": 1}
            pieces.append((self.star(x, y, 1.3), own))
        return pieces

    def heading(self):
        return ruler.bearing(self.end.x - self.start.x, self.end.y - self.start.y)

    def closed_beside(self, face, facing):
        ground = self.beside(face, -self.near(self.rules.overlap_tolerance), self.facing(facing))
        closed_to = self.dice.choices((["infantry"], ["cavalry"]), (9, 1))[0]
        return ground.corners(), {"kind": "impassable", "closed_to": closed_to}

    def star(self, x, y, size=2.5):
        """Mostly concave."""
        corners = self.dice.randint(4, 10)
        rays = [
            (ruler.direction(360 * n / corners), self.dice.uniform(0.4, size))
            for n in range(corners)
        ]
        return [(x + dx * out, y + dy * out) for (dx, dy), out in rays]
