"""Scripted players. Each gives one unit an order, and says whether it found one to give."""

from collections.abc import Callable
from random import Random
from typing import Final

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.referee.moves import Motion, move_fouls
from onus_solo.arena.scenarios import APPROACH

# The standard General's leadership: what a Mobilization card gives the AI.
ACTIVATIONS: Final = 6
LURE_DISTANCE: Final = 2.5


class ScriptedPlayer:
    """The player's side for one turn. Every move that it makes has passed the referee."""

    def __init__(self, layout: Layout, dice: Random) -> None:
        self.layout = layout
        self.dice = dice
        self.may_shoot: list[Piece] = []

    def play(self, script: "Script") -> list[tuple[Piece, Piece]]:
        """Moves units, those nearest the enemy first; then chooses the shots."""
        own = self.layout.side("player")
        led = any(piece.unit.general and not piece.is_fleeing for piece in own)
        orders = ACTIVATIONS if led else self.layout.rules.leaderless_capacity
        free = [p for p in own if not p.is_fleeing and not self.layout.engaged_with(p)]
        for piece in sorted(free, key=self.distance_to_enemy):
            if orders and script(self, piece):
                orders -= 1
        return [(piece, target) for piece in self.may_shoot if (target := self.target_of(piece))]

    def enemies(self, piece: Piece) -> list[Piece]:
        """Nearest first."""
        enemies = self.layout.enemies(piece)
        return sorted(enemies, key=lambda enemy: ruler.centres_apart(piece.rect, enemy.rect))

    def distance_to_enemy(self, piece: Piece) -> float:
        return ruler.gap(piece.rect, self.enemies(piece)[0].rect)

    def bearing_of_enemy(self, piece: Piece) -> float:
        enemy = self.enemies(piece)[0].rect
        return ruler.bearing(enemy.x - piece.rect.x, enemy.y - piece.rect.y)

    def target_of(self, piece: Piece) -> Piece | None:
        if piece.unit.ranged is UNSET:
            return None
        return next((e for e in self.enemies(piece) if not self.layout.shot_fault(piece, e)), None)

    def _make(self, move: Motion) -> bool:
        if any(move_fouls(self.layout, move)):
            return False
        if move.target is None and self.layout.touched_from(move.piece, move.to, DOUBT):
            return False
        self.layout.put(move.piece, move.to)
        if move.movement != "full" or move.piece.unit.skirmisher:
            self.may_shoot.append(move.piece)
        return True

    def shoot(self, piece: Piece) -> bool:
        return self.target_of(piece) is not None and self._make(Motion(piece, piece.rect, "none"))

    def charge(self, piece: Piece) -> bool:
        rect = piece.rect
        for enemy in self.enemies(piece):
            if ruler.gap(rect, enemy.rect) > piece.unit.move:
                return False
            face = ruler.faces_met(rect, enemy.rect)[0]
            furthest = face.half + rect.width / 2 - self.layout.rules.section
            opposite = min(max(face.locate(rect.x, rect.y)[0], -furthest), furthest)
            for along in (0.0, opposite, furthest, -furthest):
                spot = rect.at(*face.point(along, rect.depth / 2), face.facing_it)
                if any(self._make(Motion(piece, spot, how, enemy)) for how in ("full", "reduced")):
                    return True
        return False

    def step(self, piece: Piece, heading: float, facing: float, limit: float = 12) -> bool:
        """Go as far as is legal on a heading, or failing that on one near it."""
        rules, rect = self.layout.rules, piece.rect
        for veer in (0, 30, -30, 60, -60):
            turns = (ruler.turn_between(rect.facing, to) for to in (heading + veer, facing))
            full = all(abs(turn) <= rules.move_arc for turn in turns)
            most = min(piece.unit.move * (1 if full else rules.reduced_move), limit)
            dx, dy = ruler.direction(heading + veer)
            for far in (most, most * 0.6, most * 0.3):
                spot = rect.at(rect.x + dx * far, rect.y + dy * far, facing)
                reduced = far <= piece.unit.move * rules.reduced_move
                if self._make(Motion(piece, spot, "reduced" if reduced else "full")):
                    return True
        return False

    def advance(self, piece: Piece, limit: float = 12) -> bool:
        heading = self.bearing_of_enemy(piece)
        return self.step(piece, heading, heading, limit)

    def attack(self, piece: Piece) -> bool:
        return (not piece.is_shooter and self.charge(piece)) or self.shoot(piece)


Script = Callable[[ScriptedPlayer, Piece], bool]


def random(player: ScriptedPlayer, piece: Piece) -> bool:
    """Half of the time attacks if it can; else wanders, more often towards the enemy than not."""
    dice = player.dice
    if dice.random() < 0.5 and player.attack(piece):
        return True
    heading = player.bearing_of_enemy(piece) + dice.triangular(-180, 180)
    return player.step(piece, heading, heading, dice.uniform(0.5, piece.unit.move))


def rush(player: ScriptedPlayer, piece: Piece) -> bool:
    return player.attack(piece) or player.advance(piece)


def turtle(player: ScriptedPlayer, piece: Piece) -> bool:
    return player.shoot(piece)


def kite(player: ScriptedPlayer, piece: Piece) -> bool:
    """Backs away, still facing it, from an enemy that could reach it; else comes into range."""
    enemy, ranged = player.enemies(piece)[0], piece.unit.ranged
    distance, towards = player.distance_to_enemy(piece), player.bearing_of_enemy(piece)
    if distance <= enemy.unit.move and player.step(piece, towards + 180, towards):
        return True
    out_of_range = distance - (0 if ranged is UNSET else ranged.long)
    return player.shoot(piece) or player.advance(piece, max(out_of_range, 0.1))


def bait(player: ScriptedPlayer, piece: Piece) -> bool:
    """The weakest unit walks into the AI's reach; the rest wait for whatever takes it."""
    own = player.layout.side("player")
    lure = min(own, key=lambda other: (other.unit.general, other.attack))
    to_go = player.distance_to_enemy(piece) - LURE_DISTANCE
    if piece is lure:
        return to_go > 0.25 and player.advance(piece, to_go)
    return player.attack(piece) or (to_go < piece.unit.move and player.advance(piece))


SCRIPTS: Final[dict[str, Script]] = {
    "random": random,
    "rush": rush,
    "turtle": turtle,
    "armored_turtle": turtle,
    "kite": kite,
    "bait": bait,
    APPROACH: turtle,
}
