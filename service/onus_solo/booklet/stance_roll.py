"""The stance roll: one die, five modifiers, and the rerolls."""

from collections.abc import Callable
from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import StanceRoll, Turn, Why
from onus_solo.booklet.levels import CHOSEN_STANCE
from onus_solo.booklet.logic import Logic, stalemate_rule
from onus_solo.booklet.orders_left import OrdersLeft
from onus_solo.booklet.overrides import FACES
from onus_solo.booklet.reasons import why_modified, why_stance
from onus_solo.booklet.terms import is_low_on_life, may_ride, would_leave_melee
from onus_solo.game.units import Unit

# Which of these mounted units can best get round a flank. It takes a search, the planner's.
RiderTest = Callable[[list[Unit]], Unit | None]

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
    lead = count_unbroken(position.ai) - count_unbroken(position.player)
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
    refused: list[str] = []
    while True:
        rolls.append(ai.overrides.roll("stance", stream))
        name = _stance_for(ai, rolls[-1] + bonus)
        ai.trace.add("die", f"stance.{name}", [str(face) for face in FACES], str(rolls[-1]))
        if can_be_taken(ai, turn, name, can_ride_round):
            break
        ai.trace.add("refusal", f"stance.{name}", [])
        refused.append(name)
    roll, overriding = StanceRoll(name, rolls, applied), stalemate_rule(ai)
    roll.refused = refused
    if overriding and name != "attack":
        roll.name, roll.rule, roll.displaced = "attack", overriding, roll.rule
    if ai.trace.explains:
        roll.why = why_stance(roll)
        roll.why_modified = {rule: why_modified(ai.position, rule) for rule, _ in applied}
    return roll


def chosen_stance(ai: AiPlayer, name: str) -> StanceRoll:
    """level.stance: one that no die gave."""
    roll, overriding = StanceRoll(name, [], []), stalemate_rule(ai)
    if overriding:
        roll.name, roll.rule, roll.displaced = "attack", overriding, CHOSEN_STANCE
        roll.why = [Why(f"level.{overriding}")] if ai.trace.explains else []
    return roll


def faces_by_stance(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> dict[str, list[int]]:
    """The natural faces that end in each stance. The others are rerolled."""
    bonus = sum([value for _, value in modifiers(ai)])
    faces: dict[str, list[int]] = {name: [] for name in STANCES}
    for face in FACES:
        name = _stance_for(ai, face + bonus)
        if can_be_taken(ai, turn, name, can_ride_round):
            faces["attack" if stalemate_rule(ai) else name].append(face)
    return faces


def _stance_for(ai: AiPlayer, total: int) -> str:
    highest = 5 if ai.position.player_general is None else 6
    return STANCES[min(max(total, 1), highest) - 1]


def can_be_taken(ai: AiPlayer, turn: Turn, name: str, can_ride_round: RiderTest) -> bool:
    if name == "aim_general":
        return ai.position.player_general is not None
    if name == "going_backwards":
        return ai.facts.general_in_danger()
    return name != "circumvent" or _can_circumvent(ai, turn, can_ride_round)


def _can_circumvent(ai: AiPlayer, turn: Turn, can_ride_round: RiderTest) -> bool:
    """Whether a unit that would get an order is able to."""
    riders = _riders(ai, turn)

    def measure() -> bool:
        turn.rider = can_ride_round(riders)
        return turn.rider is not None

    return ai.facts.truth("can_circumvent", None if riders else False, measure)


def _riders(ai: AiPlayer, turn: Turn) -> list[Unit]:
    """The mounted units that have an order left once those in trouble have had theirs."""
    position, logic, orders = ai.position, Logic(ai, stalemate_rule(ai)), OrdersLeft(turn.cards)
    for unit in position.ai:
        is_leaving = logic.keeps_safe(unit) and would_leave_melee(position, unit)
        is_saved = logic.saves_general(unit) and ai.facts.general_in_danger()
        if not unit.is_fleeing and (is_leaving or is_saved):
            orders.reserve(orders.suited(unit, True))
    return [
        unit
        for unit in position.ai
        if may_ride(unit)
        and unit.id not in ai.tasks.settled()
        and not (logic.keeps_safe(unit) or logic.saves_general(unit))
        and orders.free_cards(orders.suited(unit, False))
    ]


def _is_weak(general: Unit | None) -> bool:
    return general is not None and is_low_on_life(general)


def count_unbroken(army: list[Unit]) -> int:
    return len([unit for unit in army if unit.is_unbroken])
