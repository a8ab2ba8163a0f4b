"""Logical actions: when each one fires. The booklet lets them override any rule."""

from typing import Final

from onus_solo.field.charges import can_charge
from onus_solo.field.sight import line_of_fire
from onus_solo.field.units import Unit
from onus_solo.solo import facts
from onus_solo.solo.game import Game
from onus_solo.solo.memo import STEP_UD

IDLE_TURNS_ALLOWED: Final = 2
PROGRESS_UD: Final = 0.25


def is_stalemate(game: Game) -> bool:
    """logic.break_stalemate: from two idle turns running until there is fighting."""
    if not game.logic:
        return False
    declared = facts.told(game, "stalemate")
    if declared is not None:
        return declared
    return game.memo.stalemate and not any(unit.is_engaged for unit in game.field.ai)


def is_desperate(game: Game) -> bool:
    """A turn of attacking has been idle too, so the line and the worn are no longer spared."""
    return is_stalemate(game) and game.memo.idle_turns > IDLE_TURNS_ALLOWED


def nearest_yet(game: Game) -> dict[str, float]:
    """For each unit, the least that it has stood from an enemy since the last fighting."""
    field = game.field
    remembered = game.memo.nearest([unit.id for unit in field.ai])
    nearest: dict[str, float] = {}
    for unit in field.ai:
        now = field.distance_to_enemy(unit, unit.box)
        nearest[unit.id] = min(now, remembered.get(unit.id, now))
    return nearest


def note_progress(game: Game, nearest: dict[str, float], has_fought: bool) -> None:
    field, memo = game.field, game.memo
    if has_fought:
        forget_idling(game)
        return
    now = [field.distance_to_enemy(unit, unit.box) for unit in field.ai]
    before = [nearest[unit.id] for unit in field.ai]
    closed_in = any(
        was - is_now >= PROGRESS_UD + STEP_UD for was, is_now in zip(before, now, strict=True)
    )
    memo.idle_turns = 0 if closed_in else memo.idle_turns + 1
    memo.stalemate = is_stalemate(game) or memo.idle_turns >= IDLE_TURNS_ALLOWED
    memo.remember(
        [unit.id for unit in field.ai], [min(pair) for pair in zip(before, now, strict=True)]
    )


def forget_idling(game: Game) -> None:
    game.memo.idle_turns = 0
    game.memo.stalemate = False
    game.memo.remember([], [])


def saves_general(game: Game, unit: Unit) -> bool:
    """logic.save_general: a worn General, who falls back if he is in danger."""
    return game.logic and unit.has_general and unit.is_worn and not is_stalemate(game)


def is_last_stand(game: Game) -> bool:
    """logic.last_stand: no fresh unit is left to fight while the worn ones get away."""
    return game.logic and all(unit.is_worn or unit.is_fleeing for unit in game.field.ai)


def shooters_must_charge(game: Game) -> bool:
    """logic.last_stand: no line troops are left, or there is nothing left to shoot at."""
    if not game.logic:
        return False
    field = game.field
    return (
        is_stalemate(game)
        or all(enemy.is_engaged for enemy in field.player)
        or not any(unit.is_unbroken and not unit.is_shooter for unit in field.ai)
    )


def firing_on(game: Game, unit: Unit) -> list[Unit]:
    """logic.answer_fire: the enemy shooters that have a shot at a unit from beyond its reach."""
    field = game.field
    if not game.logic:
        return []
    return [
        enemy
        for enemy in field.player
        if enemy.is_shooter
        and not (enemy.is_engaged or enemy.is_fleeing)
        and line_of_fire(field, enemy, enemy.box, unit, unit.box) is not None
        and (unit.is_shooter or not can_charge(field, unit, enemy, enemy.box))
    ]
