"""Movement and charges: what each unit wants, in the order of the rules' precedence.

This is the only precedence, and it has no geometry. The planner measures each intent in turn until
one can be carried out. The briefing words them for a player with a ruler.
"""

from collections.abc import Callable, Iterator
from enum import Enum, IntEnum, auto
from typing import Final

from onus_solo.booklet.decisions import Reason
from onus_solo.booklet.situation import Situation
from onus_solo.booklet.stances import Stance
from onus_solo.booklet.terms import is_shooter, is_worn, may_ride, would_leave_melee
from onus_solo.game.units import Unit


class To(Enum):
    """What a unit may want to do."""

    RETREAT = auto()  # the General, from danger
    DISENGAGE = auto()
    WITHDRAW = auto()
    SHOOT = auto()
    CIRCUMVENT = auto()
    CHARGE = auto()
    TAKE_COVER = auto()
    GO = auto()  # to a place that the scenario names
    ADVANCE = auto()
    GUARD = auto()  # step between the General and a menace
    ANSWER_FIRE = auto()
    FACE = auto()  # a menace
    HOLD = auto()  # for want of anything better; measuring may show what held it back
    STAY = auto()  # because a rule says so


class Urgency(IntEnum):
    """With more units than orders, the lowest is served first."""

    RIDE = 0  # of the one unit for whose sake a roll of Circumvent stands
    RETREAT = 1
    DISENGAGE = 2
    GO_IN = 3
    SHOOT = 4
    ENVELOP = 5
    ATTACK = 6
    ERRAND = 7  # a standing order that names a place or targets
    WITHDRAW = 8
    GO = 9
    ADVANCE = 10
    TURN = 11
    NOTHING = 12


class Intent:
    def __init__(self, to: To, reason: Reason, urgency: Urgency, may_advance: bool = True) -> None:
        self.to = to
        self.reason = reason
        self.urgency = urgency
        self.may_advance = may_advance  # for a shot, or to answer fire
        self.falls_back: bool = to is To.RETREAT or to is To.DISENGAGE or to is To.WITHDRAW
        self.ends: bool = to is To.HOLD or to is To.STAY
        self.despite: Reason | None = None  # why the unit does this when it should withdraw

    def cites(self, reason: Reason) -> Reason:
        return reason if self.despite is None or reason.displaced else self.despite


WITHDRAWING: Final = Reason("move.withdraw")
BROKEN: Final = Reason("move.broken")


def intents_of(
    situation: Situation, unit: Unit, is_menaced: Callable[[Unit], bool]
) -> Iterator[Intent]:
    """Lazy, so that nothing is measured for a later intent in vain. The last one `ends` it."""
    if unit.is_fleeing:
        yield _stay(Reason("move.fleeing"))
        return
    if unit is situation.turn.rider and situation.stance.rides_round:
        yield Intent(To.CIRCUMVENT, situation.stance.reason, Urgency.RIDE)
    retreat = _retreat(situation, unit)
    if retreat is not None:
        yield Intent(To.RETREAT, retreat, Urgency.RETREAT)
    if unit.is_engaged:
        yield from disengage(situation, unit)
    elif is_worn(unit) and unit.is_unbroken and is_menaced(unit):
        yield from withdraw(situation, unit)
    else:
        yield from under_the_stance(situation, unit)


# The booklet's four rules of movement, in its order.


def shoot(situation: Situation, unit: Unit) -> list[Intent]:
    """The first: shooters shoot. `_cover` keeps them out of the front line."""
    return [_shot(unit, not situation.stance_of(unit).keeps_place)] if is_shooter(unit) else []


def charge(situation: Situation, unit: Unit) -> list[Intent]:
    """The second: the others charge, round a flank if they can. `bans` has whom they may not."""
    stance = situation.stance_of(unit)
    if not unit.is_unbroken or stance.stands_fast:
        return []
    if not is_shooter(unit):
        return [Intent(To.CHARGE, stance.reason, _go_in(situation, unit, Urgency.ATTACK))]
    if situation.logic.shooters_must_charge():
        return [Intent(To.CHARGE, Reason("logic.last_stand", "move.shooters"), Urgency.ATTACK)]
    return []


def withdraw(situation: Situation, unit: Unit) -> list[Intent]:
    """The third: a worn unit under menace gets out of reach."""
    logic = situation.logic
    if not logic.keeps_safe(unit):
        return _despite(under_the_stance(situation, unit), logic.why_worn_fight())
    urgency = Urgency.TURN if logic.puts_attacks_first else Urgency.WITHDRAW
    cornered = [] if unit.missile is None else [_shot(unit, False)]
    if logic.is_on:
        charges = [] if unit.has_general else charge(situation, unit)
        cornered = cornered + charges if is_shooter(unit) else charges + cornered
        cornered = _despite([*cornered, _face(situation, unit)], "logic.last_stand")
    return [Intent(To.WITHDRAW, WITHDRAWING, urgency), *cornered, _stay(WITHDRAWING)]


def disengage(situation: Situation, unit: Unit) -> list[Intent]:
    """The fourth: a worn unit leaves its melee, unless its Armor beats each Attack on it."""
    if not would_leave_melee(situation.position, unit):
        return [_stay(Reason("move.engaged"))]
    if situation.logic.is_last_stand or situation.ai.bonds.stays_in_melee(unit):
        return [_stay(Reason("logic.last_stand", "move.disengage"))]
    leave = Intent(To.DISENGAGE, Reason("move.disengage"), Urgency.DISENGAGE)
    return [leave, _stay(Reason("move.blocked"))]


def under_the_stance(situation: Situation, unit: Unit) -> list[Intent]:
    stance = situation.stance_of(unit)
    intents = shoot(situation, unit)
    is_kept_safe = situation.logic.keeps_safe(unit)
    if stance.rides_round and may_ride(unit) and not is_kept_safe:
        intents.append(Intent(To.CIRCUMVENT, stance.reason, Urgency.ENVELOP))
    if not is_kept_safe:
        intents += charge(situation, unit)
    if unit.missile is not None and not is_shooter(unit):
        intents.append(_shot(unit, not stance.keeps_place))
    if stance.place is not None and unit.is_unbroken and not is_kept_safe:
        go = Intent(To.GO, stance.reason, _going(stance, Urgency.GO))
        intents = [*intents, go] if stance.attacks_on_the_way else [go, *intents]
    intents += _cover(situation, unit)
    if not is_kept_safe:
        intents += _move_up(situation, unit)
    return intents + _hold(situation, unit)


def may_guard(unit: Unit) -> bool:
    return unit.is_unbroken and not (unit.has_general or is_shooter(unit) or is_worn(unit))


def _retreat(situation: Situation, unit: Unit) -> Reason | None:
    """Why the General falls back, if this is he and he does."""
    stance = situation.stance
    if unit.has_general and stance.general_retreats:
        return stance.reason
    ai = situation.ai
    is_saved = situation.logic.saves_general(unit) and not ai.bonds.stays_in_melee(unit)
    if is_saved and ai.facts.may_be_in_danger():
        return Reason("logic.save_general", stance.reason.rule)
    return None


def _despite(intents: list[Intent], rule: str) -> list[Intent]:
    """For a worn unit that fights on, by a logical action."""
    for intent in intents:
        if not intent.falls_back:
            intent.despite = Reason(rule, WITHDRAWING.rule)
    return intents


def _go_in(situation: Situation, unit: Unit, usual: Urgency) -> Urgency:
    return Urgency.GO_IN if situation.logic.is_served_before_shooters(unit) else usual


def _going(stance: Stance, usual: Urgency) -> Urgency:
    if stance.has_come_far_enough:
        return Urgency.TURN
    return Urgency.ERRAND if stance.is_an_errand else usual


def _shot(unit: Unit, may_advance: bool) -> Intent:
    if is_shooter(unit):
        return Intent(To.SHOOT, Reason("move.shooters"), Urgency.SHOOT, may_advance)
    return Intent(To.SHOOT, Reason("move.javelins"), Urgency.ATTACK, may_advance)


def _cover(situation: Situation, unit: Unit) -> list[Intent]:
    if not situation.needs_screen(unit):
        return []
    return [Intent(To.TAKE_COVER, Reason("move.screen_shooters"), Urgency.WITHDRAW)]


def _move_up(situation: Situation, unit: Unit) -> list[Intent]:
    """With no attack to make: towards the enemy, or to the General's defence."""
    stance = situation.stance_of(unit)
    if stance.is_the_scenarios and not stance.advances:
        return []
    if not unit.is_unbroken:
        if not situation.logic.brings_up_the_broken:
            return []
        return [Intent(To.ADVANCE, Reason("logic.break_stalemate", BROKEN.rule), Urgency.ADVANCE)]
    if stance.advances:
        urgency = _go_in(situation, unit, _going(stance, Urgency.ADVANCE))
        return [Intent(To.ADVANCE, stance.reason, urgency)]
    if may_guard(unit) and situation.ai.facts.may_be_in_danger():
        return [Intent(To.GUARD, stance.reason, Urgency.ATTACK)]
    return []


def _hold(situation: Situation, unit: Unit) -> list[Intent]:
    """What is left to a unit that would otherwise stand still."""
    stance, logic = situation.stance_of(unit), situation.logic
    reason = WITHDRAWING if logic.keeps_safe(unit) else stance.reason
    if not unit.is_unbroken:
        reason = BROKEN
    intents: list[Intent] = []
    for card in situation.turn.cards:
        if card.is_backwards_only and unit in card.applies_to:
            intents = [Intent(To.WITHDRAW, Reason("move.organized_withdrawal"), Urgency.WITHDRAW)]
    stays = unit.is_unbroken and (stance.stands_fast or (unit.has_general and stance.keeps_place))
    if logic.has_fire_to_answer() and not stays:
        is_wary = logic.keeps_safe(unit) or (unit.has_general and stance.general_retreats)
        answer = Reason("logic.answer_fire", reason.rule)
        closes_in = unit.is_unbroken and not is_wary
        intents.append(Intent(To.ANSWER_FIRE, answer, Urgency.ADVANCE, closes_in))
    return [*intents, _face(situation, unit), Intent(To.HOLD, reason, Urgency.NOTHING)]


def _face(situation: Situation, unit: Unit) -> Intent:
    return Intent(To.FACE, situation.stance_of(unit).reason, Urgency.TURN)


def _stay(reason: Reason) -> Intent:
    return Intent(To.STAY, reason, Urgency.NOTHING)
