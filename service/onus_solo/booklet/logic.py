"""Logical actions: when each one fires. The booklet lets them override any rule."""

from collections.abc import Callable
from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.fire import Fire
from onus_solo.booklet.terms import is_line_troops, is_worn
from onus_solo.game.units import Unit
from onus_solo.geometry.box import Box

IDLE_TURNS_ALLOWED: Final = 2
SIEGE_TURNS: Final = 4


def stalemate_rule(ai: AiPlayer) -> str:
    """The logical action that makes the AI attack this turn, if one does.

    logic.break_stalemate: from two idle turns running until there is fighting.
    logic.end_siege: from four turns of shooting at a wall of armor until there is a melee.
    """
    if not ai.rules.logic:
        return ""
    declared = ai.facts.told("stalemate")
    if declared is not None:
        return "logic.break_stalemate" if declared else ""
    if any(unit.is_engaged for unit in ai.position.ai):
        return ""
    if ai.memo.stalemate:
        return "logic.break_stalemate"
    return "logic.end_siege" if ai.memo.siege_turns >= SIEGE_TURNS else ""


class Logic:
    """What the logical actions allow this turn. Only this reads how stuck the battle is."""

    def __init__(self, ai: AiPlayer, attack_rule: str) -> None:
        self._position = ai.position
        self.is_on: bool = ai.rules.logic
        self.fire = Fire(ai.position)
        self.attack_rule = attack_rule
        self._is_stalemate = self.attack_rule != ""
        # The attack that was to end the stalemate has been idle too.
        self.is_all_out: bool = self._is_stalemate and (
            ai.memo.all_out or ai.memo.idle_turns > IDLE_TURNS_ALLOWED
        )
        # logic.last_stand: no fresh unit is left to fight while the worn ones get away.
        self.is_last_stand = self.is_on and all(
            is_worn(unit) or unit.is_fleeing for unit in ai.position.ai
        )
        self.may_break_bans = self._is_stalemate
        self.puts_attacks_first = self._is_stalemate
        self.takes_cover = not self._is_stalemate
        self.spares_units: bool = self.is_on and not self._is_stalemate
        self.keeps_formation = not self.is_all_out
        self.keeps_to_the_stance = not self.is_all_out
        self.brings_up_the_broken = self.is_all_out
        self.counts_on_shooting: bool = ai.memo.siege_turns < SIEGE_TURNS

    def breaks_bans(self, can_anyone_fight: Callable[[], bool]) -> bool:
        return self.may_break_bans and (self.is_all_out or not can_anyone_fight())

    def keeps_safe(self, unit: Unit) -> bool:
        """Whether it is a worn unit that is kept out of harm's way."""
        if not is_worn(unit) or self.is_last_stand:
            return False
        return unit.has_general or not (self.is_all_out or self.goes_in(unit))

    def may_go_in(self, unit: Unit) -> bool:
        return self.is_on and self.fire.is_heavy and is_line_troops(unit)

    def goes_in(self, unit: Unit) -> bool:
        """logic.go_in: line troops under heavy fire go on, worn or outnumbered."""
        return self.may_go_in(unit) and self.fire.reaches(unit.box)

    def is_served_before_shooters(self, unit: Unit) -> bool:
        """logic.go_in: once their foot is in range, line troops need every order to get there."""
        return self.may_go_in(unit) and (self.fire.is_joined or self.fire.reaches(unit.box))

    def keeps_out_of_range(self, unit: Unit) -> bool:
        """logic.general_last: he lets his line troops draw the arrows."""
        if not (unit.has_general and self.is_on and self.fire.is_heavy) or self.is_all_out:
            return False
        return not self.fire.reaches(unit.box)

    def would_leave_range(self, unit: Unit, end: Box) -> bool:
        """logic.answer_fire: with nobody to attack, a unit that went there would only come back."""
        return self.spares_units and self.fire.reaches(end) and not self.fire.reaches(unit.box)

    def why_worn_fight(self) -> str:
        """The logical action for which a worn unit is not kept safe."""
        if self.is_last_stand:
            return "logic.last_stand"
        return "logic.break_stalemate" if self.is_all_out else "logic.go_in"

    def saves_general(self, unit: Unit) -> bool:
        """logic.save_general: a worn General, who falls back first of all if he is in danger."""
        if not (self.is_on and unit.has_general and is_worn(unit)):
            return False
        return not (self.is_all_out or (self._is_stalemate and self.is_last_stand))

    def shooters_must_charge(self) -> bool:
        """logic.last_stand: no line troops are left, or there is nothing left to shoot at."""
        return self.is_on and (
            self._is_stalemate
            or all(enemy.is_engaged for enemy in self._position.player)
            or not any(is_line_troops(unit) for unit in self._position.ai)
        )

    def has_fire_to_answer(self) -> bool:
        """logic.answer_fire: whether the player has a shooter at all that is free to shoot."""
        return self.is_on and bool(self.fire.shooters)
