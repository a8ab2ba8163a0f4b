"""The shots and the melees, judged on the board that all the moves leave."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Final

from msgspec import UNSET

from onus_solo.arena import ruler
from onus_solo.arena.layout import DOUBT, Layout, Piece, ShotFault
from onus_solo.arena.referee.fouls import Foul
from onus_solo.arena.referee.strength import Clash
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.decisions import Melee, Shot, StrikeBack

_WHY_NO_SHOT: Final[dict[ShotFault, str]] = {
    "shot_range": "out of its range",
    "shot_engaged": "though one of them is engaged",
    "shot_arc": "outside its arc",
    "shot_sight": "with no clear line",
    "shot_screened": "through terrain that blocks sight",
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
        elif (ranged := shooter.unit.ranged) and shot.dice is not UNSET:
            needs = Clash(layout, shooter, target, "shooting").shots(ranged, shot.range == "long")
            if _said(shot) not in needs:
                yield Foul("dice", shot.unit, f"shoots with {min(needs)}")


def _said(strike: Shot | Melee | StrikeBack) -> tuple[object, object, object]:
    return strike.dice, strike.hit_on, strike.wound_on


def _aim_is_clear(layout: Layout, shot: Shot, shooter: Piece, target: Piece) -> bool:
    aim, ground = (shot.aim.x / layout.per_ud, shot.aim.y / layout.per_ud), layout.ground
    if ground.is_hidden(shooter.rect.eye, aim, ground.screens(shooter.rect, target.rect)):
        return False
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
    full_charges = {
        (order.unit, order.target)
        for order in answer.activations
        if (order.action, order.movement) == ("charge", "full")
    }
    for fight in answer.melees:
        pair = fight.unit, fight.target
        if pair not in possible or listed[pair] > 1:
            yield Foul("melee_list", fight.unit, f"has a melee too many with {fight.target}")
            continue
        yield from _melee(layout, fight, pair in full_charges)
    for earlier, later in pairwise(answer.melees):
        if later.margin > earlier.margin:
            yield Foul("melee_order", later.unit, f"should fight before {earlier.unit}")


def _melee(layout: Layout, fight: Melee, after_full_charge: bool) -> Iterator[Foul]:
    unit, enemy = layout.pieces[fight.unit], layout.pieces[fight.target]
    # Melees are put in order before their events are drawn.
    weighed = Clash(layout, unit, enemy, "melee")
    edges = {edge for edge in weighed.edges_met(unit) if fight.side in (UNSET, edge)}
    if not edges:
        yield Foul("melee_side", unit.id, f"does not meet the {fight.side} of {enemy.id}")
        return
    if all(fight.margin != weighed.margin(edge) for edge in edges):
        yield Foul("melee_order", unit.id, f"cannot have a margin of {fight.margin}")
    if fight.side is UNSET:  # as in a battle saved by release 1.0.0, which gives no dice
        return
    clash = Clash(layout, unit, enemy, "melee", fight.event or None)
    own = None if fight.dice is UNSET else _said(fight)
    back = None if fight.back is UNSET else _said(fight.back)
    for striker, said, met in ((unit, own, edges), (enemy, back, clash.edges_met(enemy))):
        if said not in ({None} if striker.is_fleeing else clash.blows(striker, met)):
            yield Foul("dice", striker.id, f"cannot strike with {said}")
    when = clash.when_enemy_strikes(after_full_charge)
    if fight.back is not UNSET and (fight.back.when or "after") != when:
        yield Foul("dice", enemy.id, f"strikes `{when}`, which the answer does not say")
