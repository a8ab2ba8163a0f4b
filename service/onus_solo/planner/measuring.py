"""Each of a unit's intents, measured: the plans that could carry it out on this board."""

from collections.abc import Iterator
from typing import Final

from onus_solo.booklet.decisions import Reason
from onus_solo.booklet.dice import Option
from onus_solo.booklet.intents import Intent, To, Urgency, intents_of, may_guard
from onus_solo.booklet.terms import is_shooter
from onus_solo.game.units import Unit
from onus_solo.planner.advancing import Advance
from onus_solo.planner.answering import answer_fire
from onus_solo.planner.approach import Approach, choose_approach, choose_approaches
from onus_solo.planner.charging import charge, least_bad_charge
from onus_solo.planner.circumvent import circumvent
from onus_solo.planner.falling_back import FallBack
from onus_solo.planner.formation import Formation, form_up
from onus_solo.planner.forward import KEEPING_LINE, Forward
from onus_solo.planner.going import Go
from onus_solo.planner.guarding import FaceMenace, StepBetween, post_guards, unfaced_menace
from onus_solo.planner.keeping_line import KeepLine, MoveUp
from onus_solo.planner.making_way import look_ahead, make_way
from onus_solo.planner.plan import Phase, Plan, Stay, least_move
from onus_solo.planner.planning import Planning
from onus_solo.planner.shooters import shooting_plans, take_cover

BLOCKED: Final = Reason("move.blocked")


class Plans:
    """What hangs on the whole army is settled first: targets, formations and guards."""

    def __init__(self, planning: Planning) -> None:
        self.planning = planning
        self.position = planning.position
        self.facts = planning.situation.ai.facts
        free = [unit for unit in self.position.ai if unit.is_unbroken and not unit.is_engaged]
        self.approaches: dict[str, Approach] = {}
        self.formations: dict[str, Formation] = {}
        self.guards: dict[str, Unit] = {}
        self._safe_at: dict[str, int] = {}  # after how many moves nobody menaced a unit
        stance_of = planning.situation.stance_of
        planning.marching.update([unit.id for unit in free if stance_of(unit).place is not None])
        advancing = [u for u in free if stance_of(u).advances and not planning.logic.keeps_safe(u)]
        if advancing:
            self.approaches = choose_approaches(planning, advancing)
            planning.marching.update(self.approaches)
        if self.position.terrain.has_closed_ground:
            for unit in free:
                look_ahead(planning, unit, self.approaches.get(unit.id))
        if advancing:
            if planning.logic.keeps_formation:
                self.formations = form_up(planning, self.approaches)
            planning.marching.update(self.formations)
        if not planning.stance.advances and self.facts.general_in_danger():
            spare = [
                unit for unit in free if may_guard(unit) and not stance_of(unit).is_the_scenarios
            ]
            self.guards = post_guards(planning, [u for u in spare if not self._can_charge(u)])
        self.breaks_bans = planning.logic.breaks_bans(
            lambda: any(self._can_fight(unit) for unit in free)
        )

    def of(self, unit: Unit) -> Iterator[Plan]:
        """Lazy, and ends in a `Stay`. A later one is made only if the earlier came to nothing."""
        held_back: Reason | None = None
        for intent in intents_of(self.planning.situation, unit, self._is_menaced):
            if self.planning.queues.held_up:
                yield from make_way(self.planning, unit, intent)
            if intent.to is To.ADVANCE and unit.is_unbroken:
                forwards, held_back = self._advance(unit, intent)
                for forward in forwards:
                    forward.reason = intent.cites(forward.reason)
                    forward.urgency = intent.urgency
                    if intent.urgency is Urgency.GO_IN:
                        forward.hurry()
                    yield forward
                    held_back = forward.held_back or held_back
                continue
            if intent.to is To.GO and intent.urgency is not Urgency.TURN:
                held_back = BLOCKED  # the reason to give, should it come to nothing
            for plan in self._measure(unit, intent, held_back):
                if not intent.ends:
                    plan.reason = intent.cites(plan.reason)
                if intent.urgency is Urgency.GO_IN:
                    plan.urgency = intent.urgency
                yield plan

    def _is_menaced(self, unit: Unit) -> bool:
        """A no takes a look at every enemy, so it is kept until something moves."""
        moves_made = self.position.moves_made
        if self._safe_at.get(unit.id) == moves_made:
            return False
        if self.facts.is_menaced(unit, self.planning.ruler.threats(unit, unit.box, 0.0)):
            return True
        self._safe_at[unit.id] = moves_made
        return False

    def _measure(self, unit: Unit, intent: Intent, held_back: Reason | None) -> list[Plan]:
        planning, to = self.planning, intent.to
        if to is To.SHOOT:
            return shooting_plans(planning, unit, intent.reason, intent.may_advance)
        if intent.ends or to is To.ANSWER_FIRE:
            return self._standing(unit, intent, held_back or planning.refusals.get(unit.id))
        plan = self._single_plan(unit, intent)
        return [] if plan is None else [plan]

    def _standing(self, unit: Unit, intent: Intent, held_back: Reason | None) -> list[Plan]:
        reason = intent.reason
        if intent.to is To.STAY:
            return [Stay(reason)]
        if intent.to is To.HOLD:
            return [Stay(held_back or reason)]
        # One that is on its way, and only checked for now, would dither in and out of range.
        if unit.id in self.formations or (unit.id in self.approaches and not is_shooter(unit)):
            return []
        if held_back is not None:
            reason = Reason(reason.rule, held_back.rule)
        return answer_fire(self.planning, unit, reason, intent.may_advance)

    def _single_plan(self, unit: Unit, intent: Intent) -> Plan | None:
        planning, position, to, reason = self.planning, self.position, intent.to, intent.reason
        if to is To.CHARGE:
            return charge(planning, unit, reason) or self._banned_charge(unit)
        if intent.falls_back:
            return FallBack(planning.ruler, unit, reason, intent.urgency)
        if to is To.CIRCUMVENT:
            ride = circumvent(planning.ruler, unit, planning.ruled_out[unit.id])
            if ride is not None and intent.urgency is Urgency.RIDE:
                # On the very board on which the stance die found it possible.
                ride.urgency, ride.phase = Urgency.RIDE, Phase.LEADING
            return ride
        if to is To.TAKE_COVER:
            return take_cover(planning, unit)
        if to is To.GO:
            place = planning.situation.stance_of(unit).place
            return None if place is None else Go(planning, unit, place, intent)
        if to is To.ADVANCE:
            approach = choose_approach(planning, unit)
            return None if approach is None else Advance(planning, unit, approach, reason)
        if to is To.GUARD:
            general, enemy = position.ai_general, self.guards.get(unit.id)
            if general is None or enemy is None:
                return None
            return StepBetween(planning.ruler, unit, general, enemy, reason)
        menace = unfaced_menace(planning.ruler, unit)
        return None if menace is None else FaceMenace(planning.ruler, unit, menace, reason)

    def _banned_charge(self, unit: Unit) -> Plan | None:
        planning, logic = self.planning, self.planning.logic
        if self.breaks_bans:
            return least_bad_charge(planning, unit, logic.attack_rule, True)
        return (
            least_bad_charge(planning, unit, "logic.go_in", False) if logic.goes_in(unit) else None
        )

    def _advance(self, unit: Unit, intent: Intent) -> tuple[list[Forward], Reason]:
        """The plans, and the reason to give if they come to nothing."""
        planning, formation = self.planning, self.formations.get(unit.id)
        approach = self._approach(unit)
        forwards: list[Forward] = []
        if formation is not None:
            if formation.stride(unit) < least_move(planning.ruler.mover(unit)):
                for_orders = Reason("logic.go_in", intent.reason.rule)
                return [], for_orders if formation.waits_for_orders else KEEPING_LINE
            target = None if approach is None else approach.enemy
            forwards.append(KeepLine(planning, unit, target, formation))
        if approach is not None:  # for one in line, the way round whatever bars its file
            reason = intent.reason
            if approach.is_banned:
                reason = Reason(planning.logic.attack_rule, "charge.armor_ban")
            forwards.append(Advance(planning, unit, approach, reason))
        if forwards:
            return forwards, planning.refusals.get(unit.id, BLOCKED)
        leader = self._nearest_leader(unit)
        if leader is not None or (planning.targets(unit) and not unit.has_general):
            forwards.append(MoveUp(planning, unit, leader))
        return forwards, self._why_no_target(unit)

    def _approach(self, unit: Unit) -> Approach | None:
        approach = self.approaches.get(unit.id)
        # A friend may have engaged it, or the player have ruled it out, since the turn began.
        if approach is not None and (approach.enemy.is_engaged or self.planning.ruled_out[unit.id]):
            return choose_approach(self.planning, unit)
        return approach

    def _why_no_target(self, unit: Unit) -> Reason:
        targets = self.planning.targets(unit)
        if not targets or is_shooter(unit):
            return self.planning.situation.stance_of(unit).reason
        enemy = self.planning.dice.best(_by_centres(unit, targets), "advance", unit.id)
        return self.planning.refusals.get(unit.id, Reason("charge.armor_ban", "", enemy))

    def _nearest_leader(self, unit: Unit) -> Unit | None:
        leaders = [u for u in self.position.ai if u.id in self.approaches and u is not unit]
        leaders = [friend for friend in leaders if friend.is_mounted == unit.is_mounted] or leaders
        if not leaders:
            return None
        return self.planning.dice.best(_by_centres(unit, leaders), "move.keep_line", unit.id)

    def _can_charge(self, unit: Unit) -> bool:
        return charge(self.planning, unit, self.planning.stance.reason) is not None

    def _can_fight(self, unit: Unit) -> bool:
        planning = self.planning
        if planning.logic.keeps_safe(unit):
            return False
        may_shoot = unit.missile is not None and planning.logic.counts_on_shooting
        if may_shoot and shooting_plans(planning, unit, planning.stance.reason, True):
            return True
        return self._can_charge(unit)


def _by_centres(unit: Unit, others: list[Unit]) -> list[Option[Unit]]:
    return [Option(other, other.id, (), unit.box.distance_to(other.box)) for other in others]
