"""Counts idle turns and turns of siege into the memo, for the logical actions that end them."""

from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.bans import excess_armor
from onus_solo.booklet.logic import IDLE_TURNS_ALLOWED
from onus_solo.booklet.memo import STEP_UD
from onus_solo.booklet.situation import Situation
from onus_solo.booklet.terms import is_shooter
from onus_solo.geometry.box import FRONT

PROGRESS_UD: Final = 0.25


def nearest_yet(ai: AiPlayer, now: dict[str, float]) -> dict[str, float]:
    """For each unit, the least that it has stood from an enemy since the last fighting."""
    remembered = ai.memo.nearest(list(now))
    return {name: min(distance, remembered.get(name, distance)) for name, distance in now.items()}


def note_turn(situation: Situation, nearest: dict[str, float]) -> None:
    position, turn = situation.position, situation.turn
    if note_fighting(situation, len(turn.shots) > 0):
        return
    pairs = [(nearest[unit.id], position.distance_to_enemy(unit)) for unit in position.ai]
    has_closed_in = any(was - is_now >= PROGRESS_UD + STEP_UD for was, is_now in pairs)
    note_moving(situation, has_closed_in or any(given.is_progress for given in turn.activations))
    situation.ai.memo.remember([unit.id for unit in position.ai], [min(pair) for pair in pairs])


def note_fighting(situation: Situation, has_shots: bool) -> bool:
    """False for a turn with no shot and no melee, of which `note_moving` must then be told."""
    memo, has_melees = situation.ai.memo, any(unit.is_engaged for unit in situation.position.ai)
    if has_melees or not _is_walled_out(situation):
        memo.siege_turns = 0
    elif has_shots:
        memo.siege_turns += 1
    if has_shots or has_melees:
        memo.forget_idling()
    return has_shots or has_melees


def note_moving(situation: Situation, has_closed_in: bool) -> None:
    memo = situation.ai.memo
    if situation.ai.tasks.is_content():
        memo.forget_idling()
        return
    memo.idle_turns = 0 if has_closed_in else memo.idle_turns + 1
    memo.stalemate = (
        situation.logic.attack_rule == "logic.break_stalemate"
        or memo.idle_turns >= IDLE_TURNS_ALLOWED
    )
    memo.all_out = memo.stalemate and situation.logic.is_all_out


def note_briefing(situation: Situation, has_shots: bool) -> None:
    """With no positions, only a wall of armor shows a turn to be idle; else the player must say."""
    memo, is_stuck = situation.ai.memo, _is_walled_out(situation)
    memo.siege_turns = memo.siege_turns + 1 if is_stuck and has_shots else 0
    idle_turns = min(memo.idle_turns + 1, IDLE_TURNS_ALLOWED)
    memo.forget_idling()
    if is_stuck and not has_shots and not situation.ai.tasks.is_content():
        memo.idle_turns, memo.stalemate = idle_turns, idle_turns == IDLE_TURNS_ALLOWED


def _is_walled_out(situation: Situation) -> bool:
    """There are line troops, and the armor ban keeps each from every enemy's front."""
    position = situation.position
    troops = [unit for unit in position.ai if unit.is_unbroken and not is_shooter(unit)]
    for unit in troops:
        for enemy in position.player:
            if excess_armor(position, unit, enemy, FRONT) <= 0:
                return False
    return len(troops) > 0 and not situation.began_in_melee
