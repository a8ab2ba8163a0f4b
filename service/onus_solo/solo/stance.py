"""The stance roll: one die, five modifiers, and the rerolls."""

from typing import Final

from onus_solo.field.units import Unit
from onus_solo.solo import facts, logic
from onus_solo.solo.decisions import StanceRoll
from onus_solo.solo.game import Game
from onus_solo.solo.movement.circumvent import can_circumvent
from onus_solo.solo.table import FACES

STANCES: Final = (
    "going_backwards",
    "maintain_position",
    "attack_close",
    "circumvent",
    "attack",
    "aim_general",
)
OUTNUMBERING: Final = 4


def modifiers(game: Game) -> list[tuple[str, int]]:
    field = game.field
    lead = _unbroken(field.ai) - _unbroken(field.player)
    table = (
        ("modifier.own_general_weak", -2, _is_weak(field.general)),
        ("modifier.outnumbered", -2, lead <= -OUTNUMBERING),
        ("modifier.cavalry", 1, facts.cavalry_advantage(game)),
        ("modifier.outnumbering", 2, lead >= OUTNUMBERING),
        ("modifier.enemy_general_weak", 3, _is_weak(field.enemy_general)),
    )
    return [(rule, value) for rule, value, holds in table if holds]


def roll_stance(game: Game) -> StanceRoll:
    applied = modifiers(game)
    bonus = sum([value for _, value in applied])
    stream = game.dice.stream("stance")
    rolls: list[int] = []
    while True:
        rolls.append(game.table.roll("stance", stream))
        name = _stance_for(game, rolls[-1] + bonus)
        game.trace.add("die", f"stance.{name}", [str(face) for face in FACES], str(rolls[-1]))
        if _can_be_taken(game, name):
            break
        game.trace.add("refusal", f"stance.{name}", [])
    roll = StanceRoll(name, rolls, applied)
    if logic.is_stalemate(game) and name != "attack":
        roll.name, roll.rule, roll.displaced = "attack", logic.stalemate_rule(game), roll.rule
    game.stance = roll
    return roll


def faces_by_stance(game: Game) -> dict[str, list[int]]:
    """The natural faces that end in each stance. The others are rerolled."""
    bonus = sum([value for _, value in modifiers(game)])
    faces: dict[str, list[int]] = {name: [] for name in STANCES}
    for face in FACES:
        name = _stance_for(game, face + bonus)
        if _can_be_taken(game, name):
            faces["attack" if logic.is_stalemate(game) else name].append(face)
    return faces


def _stance_for(game: Game, total: int) -> str:
    highest = 5 if game.field.enemy_general is None else 6
    return STANCES[min(max(total, 1), highest) - 1]


def _can_be_taken(game: Game, name: str) -> bool:
    if name == "going_backwards":
        return facts.general_in_danger(game)
    return name != "circumvent" or can_circumvent(game)


def _is_weak(general: Unit | None) -> bool:
    return general is not None and general.is_low_on_life


def _unbroken(army: list[Unit]) -> int:
    return len([unit for unit in army if unit.is_unbroken])
