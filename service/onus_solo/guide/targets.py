"""The enemies that a unit may charge or shoot, best first, for the player to measure in turn."""

from collections.abc import Iterator

from onus_solo.booklet.bans import excess_armor, is_banned_all_round
from onus_solo.booklet.dice import Option, in_order
from onus_solo.booklet.situation import Situation
from onus_solo.game.sight import shooting_stride
from onus_solo.game.units import EDGES, Unit
from onus_solo.geometry.box import FRONT, RIGHT
from onus_solo.guide.notes import Notes
from onus_solo.guide.prompts import Aside, Choice
from onus_solo.model.board import Edge


def sides_open(situation: Situation, unit: Unit, enemy: Unit) -> list[Edge]:
    """Those that the ban on armor leaves."""
    position = situation.position
    return [edge for edge, side in EDGES.items() if excess_armor(position, unit, enemy, side) <= 0]


def may_charge(situation: Situation, notes: Notes, unit: Unit, kind: str) -> Iterator[Unit]:
    """`kind` is `target` for the stance's charge, `flank` for a rider's, `any` against a ban."""
    position, claims, stance = situation.position, situation.claims, situation.stance_of(unit)
    if kind == "flank" or stance.prize is not None:
        enemies = situation.ai.bonds.without_those_left(unit, position.player)
    else:
        enemies = situation.targets(unit)
    for enemy in enemies:
        is_barred = kind != "any" and is_banned_all_round(position, unit, enemy)
        if is_barred or notes.holds("refused", kind, unit.id, enemy.id):
            continue
        # logic.enough: it would rather advance on an enemy that has not enough on it already.
        is_spared = stance.advances and claims.is_doomed(enemy)
        if not is_spared or all(claims.is_taken(other, unit) for other in situation.targets(unit)):
            yield enemy


def charge_targets(situation: Situation, notes: Notes, unit: Unit, kind: str) -> list[Choice]:
    own = situation.targets(unit)
    options: list[Option[Unit]] = []
    for enemy in may_charge(situation, notes, unit, kind):
        excess = max(excess_armor(situation.position, unit, enemy, FRONT), 0)
        side = FRONT if kind == "target" and not excess else RIGHT
        rank = (
            situation.claims.is_doomed(enemy),
            *situation.stance_of(unit).rank(unit, enemy, side),
        )
        options.append(Option(enemy, enemy.id, (excess,) if kind == "any" else rank))
    keys = sorted({option.key for option in options})
    return [
        Choice(
            enemy.id,
            enemy,
            None if kind != "target" else _condition(situation, unit, enemy, enemy in own),
            keys.index(option.key) + 1 if len(keys) > 1 else 0,
        )
        for option in in_order(options)
        for enemy in [option.item]
    ]


def _condition(situation: Situation, unit: Unit, enemy: Unit, is_named: bool) -> Aside | None:
    sides = sides_open(situation, unit, enemy)
    words = [] if is_named else ["in_the_way"]
    if "front" not in sides:
        words.append("_".join(sides))
    return Aside(".".join(words)) if words else None


def free_enemies(situation: Situation) -> list[Unit]:
    return [enemy for enemy in situation.position.player if not enemy.is_engaged]


def named_shots(situation: Situation, unit: Unit) -> list[Choice]:
    """The stance's own targets, which come before any other at any range."""
    stance, free = situation.stance, free_enemies(situation)
    own = [enemy for tier in stance.shoots_first(unit) for enemy in tier if enemy in free]
    others = [] if stance.prize is None else [enemy for enemy in free if enemy not in own]
    choices = shots_at(situation, unit, own) + shots_at(
        situation, unit, others, Aside("in_the_way")
    )
    return sorted(choices, key=lambda choice: choice.range == "long")


def shots_at(
    situation: Situation, unit: Unit, enemies: list[Unit], aside: Aside | None = None
) -> list[Choice]:
    """Those at short range, then the same at long."""
    missile, choices = unit.missile, list[Choice]()
    if missile is None:
        return choices
    for reach, away in (("short", 0.0), ("long", (missile.short + missile.long) / 2.0)):
        if reach == "short" or missile.long > missile.short:
            options = [Option(e, e.id, _priority(situation, unit, e, away)) for e in enemies]
            ranked = situation.ai.dice.ranked(options, "shoot", unit.id)
            choices += [
                Choice(f"{enemy.id}:{reach}", enemy, aside, range=reach) for enemy in ranked
            ]
    return choices


def _priority(situation: Situation, unit: Unit, enemy: Unit, away: float) -> tuple[int, ...]:
    """An enemy counts as a menace if it could strike from so far `away`. Asking would be slow."""
    reach = enemy.move
    if enemy.missile is not None:
        stride = shooting_stride(situation.position, enemy, enemy.move)
        reach = max(reach, stride + enemy.missile.long)
    is_menace = enemy.is_unbroken and reach >= away
    frailty = situation.priorities.frailty(unit, enemy, away > 0.0)
    return (situation.claims.is_doomed(enemy), not is_menace, *frailty)
