"""The stance roll: one die, five modifiers, and the rerolls."""

from collections.abc import Callable
from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import StanceRoll, Turn
from onus_solo.booklet.logic import stalemate_rule
from onus_solo.booklet.overrides import FACES
from onus_solo.booklet.terms import is_low_on_life, is_worn, may_ride
from onus_solo.game.units import Unit

# Whether a mounted unit can get round a flank. It takes a search, which is the planner's.
RiderTest = Callable[[Unit], bool]

STANCES: Final = (
    "going_backwards",
    "maintain_position",
    "attack_close",
    "circumvent",
    "attack",
    "aim_general",
)
OUTNUMBERING: Final = 4


def modifiers(ai: AiPlayer) -> list[tuple[str, int]]:
    position = ai.position
    lead = _unbroken(position.ai) - _unbroken(position.player)
    table = (
        ("modifier.own_general_weak", -2, _is_weak(position.ai_general)),
        ("modifier.outnumbered", -2, lead <= -OUTNUMBERING),
        ("modifier.cavalry", 1, ai.facts.cavalry_advantage()),
        ("modifier.outnumbering", 2, lead >= OUTNUMBERING),
        ("modifier.enemy_general_weak", 3, _is_weak(position.player_general)),
    )
    return [(rule, value) for rule, value, holds in table if holds]


def roll_stance(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> StanceRoll:
    applied = modifiers(ai)
    bonus = sum([value for _, value in applied])
    stream = ai.dice.stream("stance")
    rolls: list[int] = []
    while True:
        rolls.append(ai.overrides.roll("stance", stream))
        name = _stance_for(ai, rolls[-1] + bonus)
        ai.trace.add("die", f"stance.{name}", [str(face) for face in FACES], str(rolls[-1]))
        if _can_be_taken(ai, turn, name, can_ride_round):
            break
        ai.trace.add("refusal", f"stance.{name}", [])
    roll, overriding = StanceRoll(name, rolls, applied), stalemate_rule(ai)
    if overriding and name != "attack":
        roll.name, roll.rule, roll.displaced = "attack", overriding, roll.rule
    return roll


def faces_by_stance(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> dict[str, list[int]]:
    """The natural faces that end in each stance. The others are rerolled."""
    bonus = sum([value for _, value in modifiers(ai)])
    faces: dict[str, list[int]] = {name: [] for name in STANCES}
    for face in FACES:
        name = _stance_for(ai, face + bonus)
        if _can_be_taken(ai, turn, name, can_ride_round):
            faces["attack" if stalemate_rule(ai) else name].append(face)
    return faces


def _stance_for(ai: AiPlayer, total: int) -> str:
    highest = 5 if ai.position.player_general is None else 6
    return STANCES[min(max(total, 1), highest) - 1]


def _can_be_taken(ai: AiPlayer, turn: Turn, name: str, can_ride_round: RiderTest) -> bool:
    if name == "going_backwards":
        return ai.facts.general_in_danger()
    return name != "circumvent" or _can_circumvent(ai, turn, can_ride_round)


def _can_circumvent(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> bool:
    """Whether some unit that the played cards can activate is able to."""
    riders = [
        unit
        for card in turn.cards
        for unit in card.applies_to
        if may_ride(unit) and not card.is_backwards_only
    ]

    def is_able(unit: Unit) -> bool:
        return not (is_worn(unit) and ai.facts.is_menaced(unit)) and can_ride_round(unit)

    obvious = None if riders else False
    return ai.facts.truth("can_circumvent", obvious, lambda: any(is_able(u) for u in riders))


def _is_weak(general: Unit | None) -> bool:
    return general is not None and is_low_on_life(general)


def _unbroken(army: list[Unit]) -> int:
    return len([unit for unit in army if unit.is_unbroken])
