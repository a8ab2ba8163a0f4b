"""What each unit would do, in the order of the rules' precedence.

Each list is lazy and ends in a `Stay`. A later wish is looked at only when the earlier ones have
come to nothing.
"""

from collections.abc import Iterator
from typing import Final

from onus_solo.field.units import Unit
from onus_solo.geometry.gaps import gap
from onus_solo.solo import facts, logic
from onus_solo.solo.decisions import Reason
from onus_solo.solo.dice import Option
from onus_solo.solo.movement.advancing import KEEPING_LINE, Advance, Forward, KeepLine, KeepPlace
from onus_solo.solo.movement.bans import excess_armor
from onus_solo.solo.movement.charging import charge, least_bad_charge
from onus_solo.solo.movement.circumvent import circumvent, may_ride
from onus_solo.solo.movement.falling_back import FallBack, LeaveRange, must_disengage
from onus_solo.solo.movement.guarding import FaceMenace, StepBetween, post_guards, unfaced_menace
from onus_solo.solo.movement.line import Line, form_lines
from onus_solo.solo.movement.quarry import Quarry, choose_quarry
from onus_solo.solo.movement.shooters import (
    Shoot,
    TakeCover,
    is_exposed,
    move_to_shoot,
    needs_screen,
    shooting_wishes,
)
from onus_solo.solo.movement.situation import Situation
from onus_solo.solo.movement.wish import (
    DISENGAGE,
    LEAST_STEP,
    RETREAT,
    TURN,
    WITHDRAW,
    Stay,
    Wish,
)

BLOCKED: Final = Reason("move.blocked")
WITHDRAWING: Final = Reason("move.withdraw")


class Wishes:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.game = situation.game
        self.field = situation.field
        self.stance = situation.stance
        free = [unit for unit in self.field.ai if unit.is_unbroken and not unit.is_engaged]
        self.quarries: dict[str, Quarry] = {}
        self.lines: dict[str, Line] = {}
        self.guards: dict[str, Unit] = {}
        if self.stance.advances:
            for unit in free:
                quarry = choose_quarry(situation, unit)
                if quarry is not None:
                    self.quarries[unit.id] = quarry
            if not situation.is_desperate:
                self.lines = form_lines(situation, self.quarries)
        elif facts.general_in_danger(self.game):
            most = 1 if self.stance.keeps_place else len(free)
            self.guards = post_guards(situation, [u for u in free if self._may_guard(u)], most)
        self.ignores_bans = situation.is_stalemate and (
            situation.is_desperate or not any(self._can_fight(unit) for unit in free)
        )

    def of(self, unit: Unit) -> Iterator[Wish]:
        if unit.is_fleeing:
            yield Stay(Reason("move.fleeing"))
            return
        retreat = self._retreat(unit)
        if retreat is not None:
            yield FallBack(self.game, unit, retreat, RETREAT)
        if unit.is_engaged:
            yield from self._in_melee(unit)
        elif unit.is_worn and unit.is_unbroken and facts.is_menaced(self.game, unit):
            yield from self._worn_and_menaced(unit)
        else:
            yield from self._under_the_stance(unit)

    def _retreat(self, unit: Unit) -> Reason | None:
        """Why the General falls back, if this is he and he does."""
        if unit.has_general and self.stance.name == "going_backwards":
            return self.stance.reason
        if logic.saves_general(self.game, unit) and facts.general_in_danger(self.game):
            return Reason("logic.save_general", self.stance.reason.rule)
        return None

    def _in_melee(self, unit: Unit) -> Iterator[Wish]:
        if not must_disengage(self.field, unit):
            yield Stay(Reason("move.engaged"))
        elif self.situation.is_last_stand:
            yield Stay(Reason("logic.last_stand", "move.disengage"))
        else:
            yield FallBack(self.game, unit, Reason("move.disengage"), DISENGAGE)
            yield Stay(BLOCKED)

    def _worn_and_menaced(self, unit: Unit) -> Iterator[Wish]:
        situation = self.situation
        if situation.spares(unit):
            # In a stalemate the orders go first to those who can end it.
            yield FallBack(
                self.game, unit, WITHDRAWING, TURN if situation.is_stalemate else WITHDRAW
            )
        if not self.game.logic:
            yield from shooting_wishes(situation, unit, False)
            yield Stay(WITHDRAWING)
            return
        is_pressed = not (situation.is_last_stand or situation.spares(unit))
        fights_on = Reason(
            "logic.break_stalemate" if is_pressed else "logic.last_stand", "move.withdraw"
        )
        for wish in self._under_the_stance(unit):
            if isinstance(wish, Stay):
                yield Stay(WITHDRAWING if situation.spares(unit) else wish.reason)
            elif wish.reason.displaced or wish.falls_back:
                yield wish
            else:
                wish.reason = fights_on
                yield wish

    def _under_the_stance(self, unit: Unit) -> Iterator[Wish]:
        may_move = not self.stance.keeps_place
        if unit.is_shooter:
            yield from shooting_wishes(self.situation, unit, may_move)
        if self.stance.name == "circumvent" and may_ride(unit):
            ride = circumvent(self.game, unit, self.situation.ruled_out[unit.id])
            if ride is not None:
                yield ride
        attack = self._charge(unit)
        if attack is not None:
            yield attack
        if unit.missile is not None and not unit.is_shooter:
            yield from shooting_wishes(self.situation, unit, may_move)
        if needs_screen(self.situation, unit) and is_exposed(self.field, unit, unit.box):
            yield TakeCover(self.situation, unit, False)
        yield from self._without_an_attack(unit)

    def _without_an_attack(self, unit: Unit) -> Iterator[Wish]:
        if not unit.is_unbroken:
            quarry = choose_quarry(self.situation, unit) if self.situation.is_desperate else None
            if quarry is not None:
                yield Advance(
                    self.situation, unit, quarry, Reason("logic.break_stalemate", "move.broken")
                )
            yield from self._hold(unit, Reason("move.broken"))
        elif self.stance.advances:
            yield from self._advance(unit)
        else:
            if unit.id in self.guards and self.field.general is not None:
                yield StepBetween(self.situation, unit, self.field.general, self.guards[unit.id])
            yield from self._hold(unit, self.situation.refusals.get(unit.id, self.stance.reason))

    def _charge(self, unit: Unit) -> Wish | None:
        if not unit.is_unbroken or (unit.is_shooter and not logic.shooters_must_charge(self.game)):
            return None
        wish = charge(self.situation, unit)
        if wish is None:
            return least_bad_charge(self.situation, unit) if self.ignores_bans else None
        if unit.is_shooter:
            wish.reason = Reason("logic.last_stand", "move.shooters")
        return wish

    def _advance(self, unit: Unit) -> Iterator[Wish]:
        situation, line = self.situation, self.lines.get(unit.id)
        quarry = self._quarry(unit)
        forward: Forward | None = None
        reason = KEEPING_LINE
        if line is not None:
            if line.stride(unit) >= LEAST_STEP:
                forward = KeepLine(situation, unit, None if quarry is None else quarry.enemy, line)
                reason = BLOCKED
        elif quarry is not None:
            forward = Advance(situation, unit, quarry, self._why_advance(quarry))
            reason = situation.refusals.get(unit.id, BLOCKED)
        else:
            leader = self._nearest_leader(unit)
            forward = None if leader is None else KeepPlace(situation, unit, leader)
            reason = self._why_no_target(unit)
        if forward is not None:
            yield forward
            if forward.held_back_by:
                reason = Reason(forward.held_back_by)
        yield from self._hold(unit, reason)

    def _hold(self, unit: Unit, reason: Reason) -> Iterator[Wish]:
        if self._is_called_back(unit):
            yield FallBack(self.game, unit, Reason("move.organized_withdrawal"), WITHDRAW)
        # One that is on its way, and only checked for now, would dither in and out of range.
        if unit.id not in self.lines and (unit.is_shooter or unit.id not in self.quarries):
            yield from self._answer_fire(unit, Reason("logic.answer_fire", reason.rule))
        menace = unfaced_menace(self.field, unit)
        if menace is not None:
            yield FaceMenace(self.field, unit, menace, self.stance.reason)
        yield Stay(reason)

    def _answer_fire(self, unit: Unit, reason: Reason) -> Iterator[Wish]:
        situation, ruled_out = self.situation, self.situation.ruled_out[unit.id]
        shooters = [
            enemy for enemy in logic.firing_on(self.game, unit) if enemy.id not in ruled_out
        ]
        if not shooters:
            return
        options = [Option(enemy, enemy.id, (), gap(unit.box, enemy.box)) for enemy in shooters]
        enemy = self.game.dice.best(options, "logic.answer_fire", unit.id)
        side = enemy.side_facing(unit)
        if unit.is_shooter:
            move = move_to_shoot(situation, unit, [enemy], False)
            if move is not None:
                yield Shoot(situation, unit, move, reason)
        can_attack = unit.is_shooter or excess_armor(self.field, unit, enemy, side) <= 0
        is_retreating = unit.has_general and self.stance.name == "going_backwards"
        if can_attack and unit.is_unbroken and not (situation.spares(unit) or is_retreating):
            yield Advance(situation, unit, Quarry(enemy, side, False), reason)
        yield LeaveRange(self.game, unit, reason, shooters)

    def _quarry(self, unit: Unit) -> Quarry | None:
        quarry = self.quarries.get(unit.id)
        # A friend may have engaged it, or the player have ruled it out, since the turn began.
        if quarry is not None and (quarry.enemy.is_engaged or self.situation.ruled_out[unit.id]):
            return choose_quarry(self.situation, unit)
        return quarry

    def _why_advance(self, quarry: Quarry) -> Reason:
        if quarry.is_banned:
            return Reason(self.situation.stalemate_rule, "charge.armor_ban")
        return self.stance.reason

    def _why_no_target(self, unit: Unit) -> Reason:
        targets = self.situation.targets(unit)
        if not targets or unit.is_shooter:
            return self.stance.reason
        nearest = [
            Option(enemy, enemy.id, (), unit.box.distance_to(enemy.box)) for enemy in targets
        ]
        enemy = self.game.dice.best(nearest, "advance", unit.id)
        return self.situation.refusals.get(unit.id, Reason("charge.armor_ban", "", enemy))

    def _nearest_leader(self, unit: Unit) -> Unit | None:
        leaders = [
            friend for friend in self.field.ai if friend.id in self.quarries and friend is not unit
        ]
        leaders = [friend for friend in leaders if friend.is_mounted == unit.is_mounted] or leaders
        options = [
            Option(friend, friend.id, (), unit.box.distance_to(friend.box)) for friend in leaders
        ]
        return self.game.dice.best(options, "move.keep_line", unit.id) if options else None

    def _is_called_back(self, unit: Unit) -> bool:
        return any(card.is_backwards_only and unit in card.applies_to for card in self.game.orders)

    def _may_guard(self, unit: Unit) -> bool:
        if unit.has_general or unit.is_shooter or unit.is_worn:
            return False
        return charge(self.situation, unit) is None

    def _can_fight(self, unit: Unit) -> bool:
        if self.situation.spares(unit):
            return False
        shots_count = unit.missile is not None and not logic.is_siege(self.game)
        if shots_count and shooting_wishes(self.situation, unit, True):
            return True
        return charge(self.situation, unit) is not None
