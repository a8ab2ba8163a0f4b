"""Scripted players. Each gives one unit an order, and says whether it found one to give."""

from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Final

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.arena.pairings import APPROACH, ARCHER_LINE, LEGION
from onus_solo.arena.referee.moves import Motion, move_fouls
from onus_solo.arena.ways import Ways
from onus_solo.game import legality
from onus_solo.game.boards import position_of
from onus_solo.game.morale import rally
from onus_solo.game.moves import FULL, spot
from onus_solo.game.units import Unit
from onus_solo.model.board import Board
from onus_solo.model.rules import Rules

# The standard General's leadership: what a Mobilization card gives the AI.
ACTIVATIONS: Final = 6
# What Organize Units adds to morale.
RALLY_BONUS: Final = 1
LURE_DISTANCE: Final = 2.5


class ScriptedPlayer:
    """The player's side for one turn.

    It looks about on the referee's `layout`, and plays on the game's `position`. So each of its
    moves and shots has passed both.
    """

    def __init__(self, board: Board, rules: Rules, dice: Random, ways: Ways) -> None:
        self.layout = Layout(board, rules)
        self.position = position_of(board, rules)
        self.position.forget_charges()
        self.dice = dice
        self.may_shoot: list[Piece] = []
        self.ways = ways

    def play(self, script: "Script") -> list[tuple[str, str]]:
        """Moves units, those nearest the enemy first, and may rally. Gives who shoots whom."""
        own = self.layout.side("player")
        led = any(piece.unit.general and not piece.is_fleeing for piece in own)
        orders = ACTIVATIONS if led else self.layout.rules.leaderless_capacity
        free = [p for p in own if not p.is_fleeing and not self.layout.engaged_with(p)]
        for piece in sorted(free, key=self.distance_to_enemy):
            if orders and script(self, piece):
                orders -= 1
        # About as often as a hand would hold a card for it.
        if self.dice.randint(1, 6) == 6:
            for unit in self.position.player:
                if not unit.is_unbroken:
                    rally(self.position.numbers, unit, RALLY_BONUS, self._roll)
        return [(p.id, target.id) for p in self.may_shoot if (target := self.target_of(p))]

    def _roll(self, purpose: str, unit: Unit, count: int) -> list[int]:
        return [self.dice.randint(1, 6) for _ in range(count)]

    def enemies(self, piece: Piece) -> list[Piece]:
        """Nearest first."""
        enemies = self.layout.enemies(piece)
        return sorted(enemies, key=lambda enemy: ruler.centres_apart(piece.rect, enemy.rect))

    def distance_to_enemy(self, piece: Piece) -> float:
        return ruler.gap(piece.rect, self.enemies(piece)[0].rect)

    def bearing_of_enemy(self, piece: Piece) -> float:
        enemy = self.enemies(piece)[0].rect
        return ruler.bearing(enemy.x - piece.rect.x, enemy.y - piece.rect.y)

    def way_to_enemy(self, piece: Piece) -> float:
        """The heading to take: straight at the nearest, unless closed ground lies between."""
        kind, rect, straight = piece.unit.kind, piece.rect, self.bearing_of_enemy(piece)
        if self.ways.is_straight(kind, rect, self.enemies(piece)[0].rect.centre):
            return straight
        field = self.ways.field(kind, [enemy.rect.centre for enemy in self.layout.enemies(piece)])
        for x, y in reversed(field.way_from(rect.centre, piece.unit.move)):
            if self.ways.is_straight(kind, rect, (x, y)):
                return ruler.bearing(x - rect.x, y - rect.y)
        return straight

    def target_of(self, piece: Piece) -> Piece | None:
        if piece.unit.ranged is UNSET:
            return None
        units = self.position.by_id
        for enemy in self.enemies(piece):
            with suppress(legality.Illegal):
                legality.check_shot(self.position, units[piece.id], units[enemy.id])
                if not self.layout.shot_fault(piece, enemy):
                    return enemy
        return None

    def _make(self, motion: Motion) -> bool:
        piece, to, position = motion.piece, motion.to, self.position
        if any(move_fouls(self.layout, motion)):
            return False
        if motion.target is None and self.layout.touched_from(piece, to, DOUBT):
            return False
        unit = position.by_id[piece.id]
        target = None if motion.target is None else position.by_id[motion.target.id]
        end = spot(unit.box, to.x, to.y, to.facing)
        try:
            if target is None:
                move = legality.check_move(position, unit, end, unit.move)
            else:
                move = legality.check_charge(position, unit, target, end, unit.move)
        except legality.Illegal:
            return False
        legality.make_move(position, unit, move, target)
        self.layout.put(piece, to.at(unit.box.x, unit.box.y, unit.box.facing))
        if move.kind != FULL or unit.is_skirmisher:
            self.may_shoot.append(piece)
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
                end = rect.at(*face.point(along, rect.depth / 2), face.facing_it)
                if any(self._make(Motion(piece, end, how, enemy)) for how in ("full", "reduced")):
                    return True
        return False

    def step(self, piece: Piece, heading: float, facing: float, limit: float = 12) -> bool:
        """Go as far as is legal on a heading, or failing that on one near it."""
        rules, rect, ground = self.layout.rules, piece.rect, self.layout.ground
        for veer in (0, 30, -30, 60, -60):
            turns = (ruler.turn_between(rect.facing, to) for to in (heading + veer, facing))
            full = all(abs(turn) <= rules.move_arc for turn in turns)
            strides = piece.unit.move, piece.unit.move * rules.reduced_move
            whole, part = (ground.run(rect.centre, heading + veer, each) for each in strides)
            most = min(whole if full else part, limit)
            dx, dy = ruler.direction(heading + veer)
            for far in (most, most * 0.6, most * 0.3):
                end = rect.at(rect.x + dx * far, rect.y + dy * far, facing)
                if self._make(Motion(piece, end, "reduced" if far <= part else "full")):
                    return True
        return False

    def advance(self, piece: Piece, limit: float = 12) -> bool:
        heading = self.way_to_enemy(piece)
        return self.step(piece, heading, heading, limit)

    def attack(self, piece: Piece) -> bool:
        return (not piece.is_shooter and self.charge(piece)) or self.shoot(piece)


Script = Callable[[ScriptedPlayer, Piece], bool]


def random(player: ScriptedPlayer, piece: Piece) -> bool:
    """Half of the time attacks if it can; else wanders, more often towards the enemy than not."""
    dice = player.dice
    if dice.random() < 0.5 and player.attack(piece):
        return True
    heading = player.way_to_enemy(piece) + dice.triangular(-180, 180)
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


def hold(player: ScriptedPlayer, piece: Piece) -> bool:
    return player.attack(piece)


def bait(player: ScriptedPlayer, piece: Piece) -> bool:
    own = player.layout.side("player")
    return _lure(player, piece, min(own, key=lambda other: (other.unit.general, other.attack)))


def general_bait(player: ScriptedPlayer, piece: Piece) -> bool:
    own = player.layout.side("player")
    return _lure(player, piece, max(own, key=lambda other: other.unit.general))


def _lure(player: ScriptedPlayer, piece: Piece, lure: Piece) -> bool:
    """One unit walks into the AI's reach; the rest wait for whatever takes it."""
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
    ARCHER_LINE: turtle,
    "corner": hold,
    "general_bait": general_bait,
    LEGION: hold,
}
