"""The shots and the melees, judged on the board that all the moves leave."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Final, get_args

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece, ShotFault
from onus_solo.arena.referee.fouls import Foul
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.board import Edge
from onus_solo.model.decisions import Shot

_WHY_NO_SHOT: Final[dict[ShotFault, str]] = {
    "shot_range": "out of its range",
    "shot_engaged": "though one of them is engaged",
    "shot_arc": "outside its arc",
    "shot_sight": "with no clear line",
}


def shot_fouls(layout: Layout, answer: TurnAnswer) -> Iterator[Foul]:
    unspent = {activation.unit: activation.movement for activation in answer.activations}
    for shot in answer.shots:
        shooter, target = layout.pieces.get(shot.unit), layout.pieces.get(shot.target)
        movement = unspent.pop(shot.unit, None)
        if shooter is None or movement is None:
            yield Foul("shot_order", shot.unit, "shoots without an order, or twice")
        elif target is None or target.side == shooter.side:
            yield Foul("shot_order", shot.unit, f"shoots {shot.target}, no enemy on the table")
        elif movement == "full" and not shooter.unit.skirmisher:
            yield Foul("shot_movement", shot.unit, "shoots after a full move")
        elif fault := layout.shot_fault(shooter, target):
            yield Foul(fault, shot.unit, f"shoots {shot.target} {_WHY_NO_SHOT[fault]}")
        elif not _range_is_right(layout, shot, shooter, target):
            yield Foul("shot_range", shot.unit, f"is not at {shot.range} range of {shot.target}")
        elif not _aim_is_clear(layout, shot, shooter, target):
            yield Foul("shot_aim", shot.unit, f"aims at no point of {shot.target} that it can see")


def _aim_is_clear(layout: Layout, shot: Shot, shooter: Piece, target: Piece) -> bool:
    aim = shot.aim.x / layout.per_ud, shot.aim.y / layout.per_ud
    return target.rect.distance_to(*aim) <= layout.rules.distance_tolerance and not any(
        ruler.crosses(shooter.rect.eye, aim, other.rect, DOUBT)
        for other in layout.pieces.values()
        if other not in (shooter, target)
    )


def _range_is_right(layout: Layout, shot: Shot, shooter: Piece, target: Piece) -> bool:
    ranged = shooter.unit.ranged
    short = (0 if ranged is UNSET else ranged.short) + layout.rules.distance_tolerance
    beyond_short = ruler.gap(shooter.rect, target.rect) - short
    return beyond_short <= DOUBT if shot.range == "short" else beyond_short >= -DOUBT


def melee_fouls(layout: Layout, answer: TurnAnswer) -> Iterator[Foul]:
    def pairs(doubt: float) -> list[tuple[str, str]]:
        return [(a.id, b.id) for a in layout.side("ai") for b in layout.engaged_with(a, doubt)]

    listed = Counter((fight.unit, fight.target) for fight in answer.melees)
    for unit, target in pairs(-DOUBT):
        if (unit, target) not in listed:
            yield Foul("melee_list", unit, f"is engaged with {target}, but no melee is listed")
    possible = set(pairs(DOUBT)) if listed else set()
    charged = {(charge.unit, charge.target): charge.side for charge in answer.charges}
    for fight in answer.melees:
        pair = fight.unit, fight.target
        if pair not in possible or listed[pair] > 1:
            yield Foul("melee_list", fight.unit, f"has a melee too many with {fight.target}")
            continue
        attack, enemy = layout.pieces[fight.unit].attack, layout.pieces[fight.target]
        edges = [edge for edge in get_args(Edge) if charged.get(pair, edge) == edge]
        if all(fight.margin != attack - layout.armor(enemy, edge) for edge in edges):
            yield Foul("melee_order", fight.unit, f"cannot have a margin of {fight.margin}")
    for earlier, later in pairwise(answer.melees):
        if later.margin > earlier.margin:
            yield Foul("melee_order", later.unit, f"should fight before {earlier.unit}")
