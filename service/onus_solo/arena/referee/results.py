"""What a resolved turn says that its dice did, checked and then marked on the layout."""

from collections.abc import Iterator
from typing import Final

from msgspec import UNSET

from onus_solo.arena.layout import Layout, Piece
from onus_solo.arena.referee.flights import flight_fouls
from onus_solo.arena.referee.fouls import Foul
from onus_solo.arena.referee.moves import Motion, move_fouls
from onus_solo.arena.referee.strength import Clash, Needs
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.board import Status
from onus_solo.model.combat import MoraleTest, RolledFight, RolledStrike, Run

# By a test's rule and whether it is passed: what it leaves. Any other test changes nothing.
_STATUS_AFTER: Final[dict[tuple[str, bool], Status]] = {
    ("combat.rally", True): "steady",
    ("combat.stampede", False): "fleeing",
}


def result_fouls(layout: Layout, answer: TurnAnswer) -> Iterator[Foul]:
    for test in answer.morale_tests or ():
        yield from _morale(layout, test)
    ordered: dict[tuple[str, str, str], bool] = {
        (shot.unit, shot.target, "shooting"): shot.range == "long" for shot in answer.shots
    }
    ordered |= {(melee.unit, melee.target, "melee"): False for melee in answer.melees}
    for fight in answer.fights or ():
        is_long = ordered.pop((fight.unit, fight.target, fight.kind), None)
        if is_long is None or not {fight.unit, fight.target} <= layout.pieces.keys():
            yield Foul("rolls", fight.unit, f"has a fight too many with {fight.target}")
        else:
            yield from _fight(layout, fight, is_long)
    for run in answer.flights or ():
        yield from flight_fouls(layout, run)


def _morale(layout: Layout, test: MoraleTest) -> Iterator[Foul]:
    piece = layout.pieces.get(test.unit)
    if piece is None:
        yield Foul("rolls", test.unit, "tests its morale, but is not on the table")
        return
    unit, passed = piece.unit, sum(test.rolls) <= test.at_most
    if test.rule == "combat.morale" and not passed:
        unit.status = "broken" if piece.is_steady else "fleeing"
    else:
        unit.status = _STATUS_AFTER.get((test.rule, passed), unit.status)
    if (test.passed, test.status) != (passed, unit.status):
        yield Foul("rolls", test.unit, f"is left {unit.status} by its morale test")


def _fight(layout: Layout, fight: RolledFight, is_long: bool) -> Iterator[Foul]:
    unit, enemy = layout.pieces[fight.unit], layout.pieces[fight.target]
    clash = Clash(layout, unit, enemy, fight.kind, fight.event or None)
    for strike in fight.strikes:
        striker = unit if strike.unit == unit.id else enemy
        if fight.kind == "melee":
            possible = clash.blows(striker, clash.edges_met(striker))
        else:
            ranged = unit.unit.ranged
            possible = clash.shots(ranged, is_long) if ranged and striker is unit else set()
        if (needs := Needs(strike.dice, strike.hit_on, strike.wound_on)) not in possible:
            yield Foul("dice", strike.unit, f"cannot have rolled with {needs}")
        yield from _wounds(clash, strike, clash.other_than(striker))
    for piece in (unit, enemy):
        if not piece.unit.on_table:
            layout.remove(piece)
    if fight.follow_up is not UNSET:
        yield from _follow_up(clash, fight.follow_up)


def _wounds(clash: Clash, strike: RolledStrike, target: Piece) -> Iterator[Foul]:
    hits = sum(face >= strike.hit_on for face in strike.hit_rolls + strike.rerolls)
    ignored = sum(each.ignores_wounds for each in clash.bonuses[target])
    wounds = max(sum(face >= strike.wound_on for face in strike.wound_rolls) - ignored, 0)
    told = len(strike.hit_rolls), len(strike.wound_rolls), strike.wounds
    if told != (strike.dice, hits, wounds):
        yield Foul("rolls", strike.unit, f"has {hits} hits and {wounds} wounds on its dice")
    target.unit.wounds = min(target.unit.wounds + strike.wounds, target.unit.life)
    is_due = strike.wounds > 0 and target.unit.on_table and not target.is_fleeing
    if is_due != (strike.morale is not UNSET):
        yield Foul("rolls", target.id, "has a morale test too few, or too many")
    elif strike.morale is not UNSET:
        yield from _morale(clash.layout, strike.morale)


def _follow_up(clash: Clash, run: Run) -> Iterator[Foul]:
    layout, piece = clash.layout, clash.unit if run.unit == clash.unit.id else clash.enemy
    share = max((trait.follow_up for trait in clash.traits[piece]), default=0.0)
    if not share or clash.other_than(piece).unit.on_table:
        yield Foul("follow_up", run.unit, "has no trait for it, or has destroyed nobody")
    if run.to is not UNSET:
        spot, bonus = layout.spot(piece, run.to), (share - 1) * piece.unit.move
        ways = (Motion(piece, spot, kind, None, bonus) for kind in ("full", "reduced"))
        yield from min(([*move_fouls(layout, move)] for move in ways), key=len)
        layout.put(piece, spot)
