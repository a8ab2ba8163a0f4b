"""The dice that a player would roll: shots, melees, morale and flight, by the assumed base game."""

from math import ceil
from random import Random
from typing import Final

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece
from onus_solo.model.board import MeleeValues, Ranged

SHOOTING_DICE: Final = 4
SECTIONS: Final = {"front": 4, "rear": 4, "flank": 2}


class Combat:
    """Rolls for one table, and marks the results on its units."""

    def __init__(self, layout: Layout, dice: Random) -> None:
        self.layout = layout
        self.dice = dice

    def _successes(self, count: int, bonus: int, number: int) -> int:
        faces = [self.dice.randint(1, 6) for _ in range(count)]
        return sum(face == 6 or (face > 1 and face + bonus >= number) for face in faces)

    def keeps_nerve(self, piece: Piece, modifier: int) -> bool:
        roll = self.dice.randint(1, 6) + self.dice.randint(1, 6)
        return roll <= piece.unit.morale + piece.unit.general + modifier

    def _attack(
        self,
        weapon: MeleeValues | Ranged,
        count: int,
        target: Piece,
        *,
        aim: int = 0,
        penalty: int = 0,
    ) -> None:
        unit = target.unit
        hits = self._successes(count, weapon.hit + aim, unit.defense - penalty)
        wounds = self._successes(hits, weapon.wound, unit.armor - penalty)
        unit.wounds = min(unit.wounds + wounds, unit.life)
        if not unit.on_table:
            self.layout.remove(target)
        elif wounds and not self.keeps_nerve(target, -penalty):
            unit.status = "broken" if target.is_steady else "fleeing"

    def shoot(self, shooter: Piece, target: Piece) -> None:
        rules, ranged = self.layout.rules, shooter.unit.ranged
        if ranged is UNSET or not target.unit.on_table:
            return
        long = ruler.gap(shooter.rect, target.rect) > ranged.short + rules.distance_tolerance
        self._attack(ranged, SHOOTING_DICE, target, aim=-rules.long_range_penalty * long)

    def melee(self, attacker: Piece, defender: Piece) -> None:
        for striker, target in ((attacker, defender), (defender, attacker)):
            if striker.unit.on_table and target.unit.on_table and not striker.is_fleeing:
                penalty = self.layout.penalty(ruler.faces_met(striker.rect, target.rect)[0].edge)
                count = self.sections(striker, target)
                self._attack(striker.unit.melee, count, target, penalty=penalty)

    def sections(self, striker: Piece, target: Piece) -> int:
        """How many of the striker's sections touch the target, even in part."""
        face = ruler.faces_met(target.rect, striker.rect)[0]
        shared = ruler.edge_shared(target.rect, face, self.layout.rules.contact_distance) - DOUBT
        return max(ceil(shared / (2 * face.half) * SECTIONS[face.edge]), 1)

    def rally(self, piece: Piece, modifier: int) -> None:
        if not piece.is_steady and self.keeps_nerve(piece, modifier):
            piece.unit.status = "steady"

    def scare(self, piece: Piece, modifier: int) -> None:
        if not self.keeps_nerve(piece, modifier):
            piece.unit.status = "fleeing"

    def flee(self, piece: Piece) -> None:
        """Run a move towards the own edge, through any cards, and on until there is room."""
        layout, start = self.layout, piece.rect
        facing, towards = (0, 1) if piece.side == "ai" else (180, -1)
        run = piece.unit.move
        while 0 <= (y := start.y + towards * run) <= layout.depth:
            spot = start.at(start.x, y, facing)
            if not layout.within(piece, spot, 2 * layout.rules.contact_distance):
                layout.put(piece, spot)
                return
            run += 0.25
        piece.unit.status = "gone"
        layout.remove(piece)
