"""Small seeded boards, each with one move. Most lie just inside or just outside some limit."""

from dataclasses import dataclass
from math import asin, degrees
from random import Random

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.ruler import Rect
from onus_solo.model.board import (
    OTHER_SIDE,
    PER_UD,
    Board,
    Engagement,
    MeleeValues,
    Place,
    Ranged,
    Size,
    Unit,
)
from onus_solo.model.requests import Move, MoveRequest, State
from onus_solo.model.rules import Rules

MOVER, TARGET = "u0", "u1"
WIDTH, DEPTH = 24, 18
OF_ANY_MOVE = ("distance", "reduced", "arc", "table_edge", "centre", "overlap", "path")
LIMITS = {
    "move": (*OF_ANY_MOVE, "turn", "contact", "corner", "old_overlap", "melee", None, None),
    "charge": (*OF_ANY_MOVE, "apart", "askew", "shared_edge", "side", None, None),
    "found": ("distance", "arc", "table_edge", "overlap", "path", None, None),
}
HOUSE_RULES = {
    "move_arc": (10, 30, 60, 90),
    "reduced_move": (0, 0.25, 0.75, 1),
    "section": (0.2, 0.88, 2),
    "contact_distance": (0.02, 0.3),
    "overlap_tolerance": (0.02, 0.3),
    "distance_tolerance": (0.01, 0.2),
    "card_width": (1.2, 2.4),
    "card_depth": (0.8, 2),
    "forced_march_bonus": (0.5, 2),
    "shooting_arc": (20, 90),
}
MELEE = MeleeValues(hit=3, wound=2)
BOW = Ranged(hit=2, wound=2, short=3, long=6)


@dataclass(frozen=True)
class Case:
    """`kind` is a key of `LIMITS`: a charge is `found` where the service picks the spot."""

    seed: int
    kind: str
    limit: str | None
    request: MoveRequest


def case(seed):
    return Staging(seed).case()


class Staging:
    """The move is chosen first, and the other cards and the table's edge are put where it tells."""

    def __init__(self, seed):
        self.seed = seed
        self.dice = dice = Random(seed)
        self.kind = dice.choices(list(LIMITS), (9, 8, 3))[0]
        self.limit = self.pick_limit()
        changed = dice.sample(sorted(HOUSE_RULES), dice.choice((0, 0, 1, 3)))
        self.rules = Rules(**{name: dice.choice(HOUSE_RULES[name]) for name in changed})
        self.side = dice.choice(("ai", "player"))
        self.move = dice.choice((2, 3, 3, 4, 4.5, 6))
        self.forced = dice.random() < 0.15
        self.start = self.card().at(0, 0, self.facing())
        self.end = self.stride()
        self.others = []

    def pick_limit(self):
        return self.dice.choice(LIMITS[self.kind])

    def case(self):
        if self.kind != "move":
            self.others.append((self.target(), OTHER_SIDE[self.side]))
        self.obstacle()
        self.bystanders()
        return Case(self.seed, self.kind, self.limit, self.request())

    def near(self, limit):
        """Mostly a little more than the referee's doubt from a limit, on either side."""
        dice = self.dice
        least, most = (0, 0.004) if dice.random() < 0.03 else (0.004, 0.02)
        return limit + dice.choice((-1, 1)) * dice.uniform(least, most)

    def facing(self, like=0):
        dice = self.dice
        return dice.uniform(0, 360) if dice.random() < 0.5 else like + 90 * dice.randrange(4)

    def card(self):
        if self.dice.random() < 0.2:
            return Rect(0, 0, 0, *(round(self.dice.uniform(0.2, 3.5), 2) for _ in range(2)))
        return Rect(0, 0, 0, self.rules.card_width, self.rules.card_depth)

    def beside(self, face, apart, facing, along=None, card=None):
        """A card whose nearest point lies so far beyond a side of another."""
        card = (card or self.card()).at(0, 0, facing)
        along = self.dice.uniform(-1, 1) * face.half if along is None else along
        return card.at(*face.point(along, apart + card.extent(face.nx, face.ny)), facing)

    def stride(self):
        dice, rules, limit = self.dice, self.rules, self.limit
        full = self.move + self.forced * rules.forced_march_bonus
        reduced, arc, tolerance = (
            full * rules.reduced_move,
            rules.move_arc,
            rules.distance_tolerance,
        )
        far, slant, turn = dice.uniform(0, full), dice.uniform(-arc, arc), dice.uniform(-arc, arc)
        if limit is None and dice.random() < 0.5:
            far, slant = dice.choice((0, far, far * 1.5)), dice.uniform(-180, 180)
            turn = dice.choice((0, dice.uniform(-180, 180)))
        elif limit == "distance":
            far = self.near(full + tolerance)
        elif limit in ("reduced", "melee"):
            far = abs(self.near(reduced + tolerance))
            slant = dice.uniform(-180, 180) if limit == "reduced" else slant
        elif limit == "arc":
            far = dice.uniform(max(reduced, 1), full)
            slant = dice.choice((-1, 1)) * (arc + degrees(asin(self.near(tolerance) / far)))
        elif limit == "turn":
            far, turn = dice.uniform(reduced, full), dice.choice((-1, 1)) * self.near(arc + 0.1)
        elif limit in ("old_overlap", "centre"):
            far, slant = dice.uniform(0, reduced), dice.choice((90, 180, dice.uniform(0, 360)))
        if limit in ("path", "old_overlap"):
            turn = dice.choice((0, 0, turn))
        if self.kind != "move":
            turn = slant + dice.choice((0, dice.uniform(-40, 40), dice.uniform(-90, 90)))
        dx, dy = ruler.direction(self.start.facing + slant)
        return self.start.at(dx * far, dy * far, self.start.facing + turn)

    def target(self):
        """Squared up against the end of the move, or nearly."""
        dice, rules, end, limit = self.dice, self.rules, self.end, self.limit
        card = self.card().at(0, 0, end.facing + 90 * dice.randrange(4))
        breadth = 2 * card.extent(end.fy, -end.fx)
        furthest = (breadth + end.width) / 2 - min(rules.section, breadth, end.width)
        apart, along = 0, dice.uniform(-1, 1) * furthest
        if limit == "apart":
            apart = dice.choice((-1, 1)) * self.near(rules.distance_tolerance)
        elif limit == "shared_edge":
            along = dice.choice((-1, 1)) * self.near(furthest + rules.distance_tolerance)
        elif limit is None and dice.random() < 0.3:
            apart, along = dice.choice((0, dice.uniform(-0.3, 0.3))), along * 1.5
        target = self.beside(end.faces()[0], apart, card.facing, along, card)
        if limit == "askew":
            self.end = end.at(end.x, end.y, end.facing + dice.choice((-1, 1)) * self.near(0.1))
        elif limit == "side":
            met = ruler.faces_met(end, target)[0]
            beyond = dice.uniform(1.2, 2.2)
            aside = dice.choice((-1, 1)) * (met.half + beyond + self.near(rules.distance_tolerance))
            x, y = met.point(aside, beyond)
            self.start, self.move = end.at(x, y, ruler.bearing(end.x - x, end.y - y)), 6
        return target

    def obstacle(self):
        dice, rules, start, end, limit = self.dice, self.rules, self.start, self.end, self.limit
        side, enemy = self.side, OTHER_SIDE[self.side]
        face = dice.choice(end.faces()[1::2] if self.kind != "move" else end.faces())
        if limit == "overlap":
            card = self.beside(face, -self.near(rules.overlap_tolerance), self.facing(end.facing))
        elif limit == "contact":
            facing = end.facing + dice.choice((0, 90, dice.uniform(-30, 30), dice.uniform(0, 90)))
            apart = dice.choice((self.near(rules.contact_distance), dice.uniform(-0.1, 0.1)))
            card, side = self.beside(face, apart, facing), enemy
        elif limit == "corner":
            card = self.card().at(0, 0, end.facing + dice.choice((0, 90, dice.uniform(-20, 20))))
            past = face.half + card.extent(face.ny, -face.nx) - self.near(rules.contact_distance)
            apart = dice.uniform(-rules.overlap_tolerance, rules.contact_distance)
            card, side = self.beside(face, apart, card.facing, past, card), enemy
        elif limit == "path":
            heading = ruler.bearing(end.x - start.x, end.y - start.y)
            sliding = start.at(0, 0, dice.choice((start.facing, end.facing, heading)))
            ux, uy = ruler.direction(heading)
            middle = (start.x + end.x) / 2, (start.y + end.y) / 2
            lane = Rect(*middle, heading, 2 * sliding.extent(uy, -ux), 0.5)
            apart = -self.near(rules.overlap_tolerance)
            card = self.beside(dice.choice(lane.faces()[1::2]), apart, self.facing(heading))
        elif limit == "old_overlap":
            face = dice.choice(start.faces())
            card = self.beside(face, -dice.uniform(0.1, 0.6), self.facing(start.facing))
        elif limit == "melee":
            card, side = self.beside(start.faces()[2], 0, start.facing), enemy
        else:
            return
        self.others.append((card, side))

    def bystanders(self):
        """In rank with the mover, in melee with it or with another, or anywhere near."""
        dice, start = self.dice, self.start
        for _ in range(dice.choice((1, 2, 4) if self.limit is None else (0, 0, 1, 2))):
            if dice.random() < 0.5:
                by = dice.choice([start, *(card for card, _ in self.others)])
                apart = dice.choice((0, 0.25, 0.5, dice.uniform(-0.3, 0.3)))
                card = self.beside(dice.choice(by.faces()), apart, self.facing(by.facing))
            else:
                card = self.card().at(dice.uniform(-7, 7), dice.uniform(-7, 7), self.facing())
            self.others.append((card, dice.choice(("ai", "player"))))

    def origin(self):
        """Where on the table the scene lies."""
        dice, start, end = self.dice, self.start, self.end
        origin = [WIDTH / 2 - start.x, DEPTH / 2 - start.y]
        if self.limit in ("table_edge", "centre") or dice.random() < 0.05:
            axis, sign = dice.randrange(2), dice.choice((-1, 1))
            was, now = (sign * (card.x, card.y)[axis] for card in (start, end))
            if self.limit == "centre":
                edge = now + self.near(0)
            else:
                edge = now + end.extent(1 - axis, axis) - self.near(self.rules.distance_tolerance)
            origin[axis] = (WIDTH, DEPTH)[axis] * (sign > 0) - sign * max(edge, was + 0.001)
        return origin

    def request(self):
        dice, (x, y) = self.dice, self.origin()
        length_unit = dice.choice(("ud", "ud", "cm", "in"))
        per_ud = PER_UD[length_unit]

        def place(card):
            at = (round(value, 4) * per_ud for value in (card.x + x, card.y + y))
            return Place(x=next(at), y=next(at), facing=round(card.facing, 3))

        def unit(number, card, side):
            is_plain = (card.width, card.depth) == (self.rules.card_width, self.rules.card_depth)
            size = Size(width=card.width * per_ud, depth=card.depth * per_ud)
            return Unit(
                id=f"u{number}",
                side=side,
                kind="infantry",
                melee=MELEE,
                ranged=BOW,
                defense=6,
                armor=5,
                life=6,
                move=self.move,
                status=dice.choices(("steady", "broken", "fleeing"), (94, 3, 3))[0],
                at=place(card),
                size=UNSET if is_plain else size,
            )

        cards = enumerate([(self.start, self.side), *self.others])
        units = [
            unit(number, card, side)
            for number, (card, side) in cards
            if 0 <= card.x + x <= WIDTH and 0 <= card.y + y <= DEPTH
        ]
        enemies = [each.id for each in units if each.side != self.side]
        if enemies and dice.random() < 0.02:
            units[0].engaged_with = [Engagement(unit=dice.choice(enemies))]
        if self.kind != "move" and TARGET not in enemies:  # it fell off the table
            self.kind, self.limit = "move", None
        move = Move(
            unit=MOVER,
            to=UNSET if self.kind == "found" else place(self.end),
            charge=UNSET if self.kind == "move" else TARGET,
            forced_march=self.forced,
        )
        board = Board(
            length_unit=length_unit, width=WIDTH * per_ud, depth=DEPTH * per_ud, units=units
        )
        return MoveRequest(board=board, rules=self.rules, state=State(seed=1), move=move)
