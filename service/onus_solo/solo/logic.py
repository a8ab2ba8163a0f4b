"""Logical actions: when each one fires. The booklet lets them override any rule."""

from typing import Final

from onus_solo.field.charges import can_charge
from onus_solo.field.odds import armor
from onus_solo.field.sight import line_of_fire
from onus_solo.field.units import Unit
from onus_solo.geometry.box import FRONT
from onus_solo.solo import facts
from onus_solo.solo.game import Game
from onus_solo.solo.memo import STEP_UD

IDLE_TURNS_ALLOWED: Final = 2
SIEGE_TURNS: Final = 4
PROGRESS_UD: Final = 0.25


def stalemate_rule(game: Game) -> str:
    """The logical action that makes the AI attack this turn, if one does.

    logic.break_stalemate: from two idle turns running until there is fighting.
    logic.end_siege: from four turns of shooting at a wall of armor until there is a melee.
    """
    if not game.logic:
        return ""
    declared = facts.told(game, "stalemate")
    if declared is not None:
        return "logic.break_stalemate" if declared else ""
    if game.began_in_melee:
        return ""
    if game.memo.stalemate:
        return "logic.break_stalemate"
    return "logic.end_siege" if is_siege(game) else ""


def is_stalemate(game: Game) -> bool:
    return stalemate_rule(game) != ""


def is_siege(game: Game) -> bool:
    return game.memo.siege_turns >= SIEGE_TURNS


def is_desperate(game: Game) -> bool:
    """An attack has been idle too, so the line, the worn and the broken are not spared."""
    return is_stalemate(game) and game.memo.idle_turns > IDLE_TURNS_ALLOWED


def nearest_yet(game: Game, now: dict[str, float]) -> dict[str, float]:
    """For each unit, the least that it has stood from an enemy since the last fighting."""
    remembered = game.memo.nearest(list(now))
    return {name: min(distance, remembered.get(name, distance)) for name, distance in now.items()}


def note_progress(game: Game, nearest: dict[str, float], shots: int, melees: int) -> None:
    field, memo = game.field, game.memo
    if melees or game.began_in_melee or not _is_walled_out(game):
        memo.siege_turns = 0
    elif shots:
        memo.siege_turns += 1
    if shots or melees:
        forget_idling(game)
        return
    now = [field.distance_to_enemy(unit) for unit in field.ai]
    pairs = list(zip([nearest[unit.id] for unit in field.ai], now, strict=True))
    closed_in = any(was - is_now >= PROGRESS_UD + STEP_UD for was, is_now in pairs)
    memo.idle_turns = 0 if closed_in else memo.idle_turns + 1
    memo.stalemate = (
        stalemate_rule(game) == "logic.break_stalemate" or memo.idle_turns >= IDLE_TURNS_ALLOWED
    )
    memo.remember([unit.id for unit in field.ai], [min(pair) for pair in pairs])


def note_briefing(game: Game, has_shots: bool) -> None:
    """With no positions, only a wall of armor shows a turn to be idle; else the player must say."""
    memo, is_stuck = game.memo, not game.began_in_melee and _is_walled_out(game)
    memo.siege_turns = memo.siege_turns + 1 if is_stuck and has_shots else 0
    idle_turns = min(memo.idle_turns + 1, IDLE_TURNS_ALLOWED)
    forget_idling(game)
    if is_stuck and not has_shots:
        memo.idle_turns, memo.stalemate = idle_turns, idle_turns == IDLE_TURNS_ALLOWED


def _is_walled_out(game: Game) -> bool:
    """There are line troops, and the armor ban keeps each from every enemy's front."""
    field = game.field
    troops = [unit.attack for unit in field.ai if unit.is_unbroken and not unit.is_shooter]
    return len(troops) > 0 and max(troops) < min(
        [armor(field.numbers, e, FRONT) for e in field.player]
    )


def forget_idling(game: Game) -> None:
    game.memo.idle_turns = 0
    game.memo.stalemate = False
    game.memo.remember([], [])


def saves_general(game: Game, unit: Unit) -> bool:
    """logic.save_general: a worn General, who falls back first of all if he is in danger."""
    if not (game.logic and unit.has_general and unit.is_worn):
        return False
    return not (is_desperate(game) or (is_stalemate(game) and is_last_stand(game)))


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


def enemy_shooters(game: Game) -> list[Unit]:
    """logic.answer_fire: those whose fire might have to be answered."""
    enemies = game.field.player if game.logic else []
    return [e for e in enemies if e.is_shooter and not (e.is_engaged or e.is_fleeing)]


def firing_on(game: Game, unit: Unit) -> list[Unit]:
    """The enemy shooters that have a shot at a unit from beyond its reach."""
    field = game.field
    return [
        enemy
        for enemy in field.worth_trying(unit, enemy_shooters(game))
        if line_of_fire(field, enemy, enemy.box, unit, unit.box) is not None
        and (unit.is_shooter or not can_charge(field, unit, enemy, enemy.box))
    ]
