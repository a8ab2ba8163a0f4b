"""What a guided game shows. It is read from the stored game each time, in the reader's language."""

from typing import cast

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from onus_solo import engine
from onus_solo.catalog.cards import catalog_for
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.base import Language
from onus_solo.model.board import Unit
from onus_solo.model.guide import GuideStep
from onus_solo.model.progress import CombatRow, Guidance, Progress
from onus_solo.model.sessions import Battle
from onus_solo.sessions.decisions import counting, in_language, key_of, picks_of
from onus_solo.sessions.progress import guided, last_turn, progress_of, request_of, settled


def guidance(battle: Battle, lang: Language, *, is_over: bool) -> Guidance:
    try:
        return _guidance(battle, lang, is_over=is_over)
    except engine.Heap:  # nothing is due but to correct the board
        shown = Guidance(stage="", combats=[], moved=[], can_replan=False)
        shown.stage = "over" if is_over else _stage(battle, progress_of(battle), shown)
        return shown


def _guidance(battle: Battle, lang: Language, *, is_over: bool) -> Guidance:
    battle = battle if battle.progress else settled(battle)
    battle = replace(battle, decisions=[in_language(each, lang) for each in battle.decisions])
    progress = progress_of(battle)
    shown = Guidance(
        stage="",
        combats=_rows(battle, progress, lang),
        moved=list(progress.starts),
        can_replan=progress.state_before is not UNSET and progress.asking is UNSET,
    )
    if progress.notes is not UNSET:
        answer = guided(battle, progress.notes, lang)
        shown.step, shown.so_far = answer.step, answer.so_far
    if asking := progress.asking:
        *shown.answered, shown.step = engine.question_steps(request_of(battle, lang), asking)
        shown.asking_about = asking.combat
    shown.step = UNSET if is_over else _with_its_ticks(shown.step, progress)
    shown.arrivals = engine.worded_arrivals(battle.board, _arrived(battle, progress), lang) or UNSET
    if battle.set_up is not UNSET and last_turn(battle) is None:
        shown.set_up = battle.set_up.get(lang, UNSET)
    shown.stage = "over" if is_over else _stage(battle, progress, shown)
    return shown


def _arrived(battle: Battle, progress: Progress) -> list[Unit]:
    """The AI's are told of before its turn's questions, which are about a table that has them."""
    if progress.asking and progress.asking.kind == "turn":
        return engine.ais_arrivals(battle.board, battle.rules, battle.state.turn)
    arrived = [unit for unit in battle.board.units if unit.id in (progress.arrived or [])]
    return [replace(unit, at=progress.starts.get(unit.id, unit.at)) for unit in arrived]


def _stage(battle: Battle, progress: Progress, shown: Guidance) -> str:
    if shown.step is not UNSET and shown.asking_about is UNSET:
        return "ai_orders"
    if progress.ai_is_playing:
        return "ai_combat"
    return "player" if battle.to_play == "player" else "ai_to_play"


def _with_its_ticks(step: GuideStep | UnsetType, progress: Progress) -> GuideStep | UnsetType:
    """They outlast a correction that changes its options, and so the last part of its id."""
    ticked = progress.ticked
    if step and ticked and ticked.step.rpartition(".")[0] == step.id.rpartition(".")[0]:
        return replace(step, chosen=[each.id for each in step.options if each.id in ticked.choose])
    return step


def _rows(battle: Battle, progress: Progress, lang: Language) -> list[CombatRow]:
    if not progress.combats:
        return []
    picks, events = picks_of(battle), catalog_for(battle.rules).events
    combats = [counting(picks.get(key_of(c.combat)), c.combat, events) for c in progress.combats]
    rows = engine.combat_rows(request_of(battle, lang), combats)
    decision = last_turn(battle)
    shots = cast(TurnAnswer, decision.turn).shots if decision and decision.turn else []
    for row, listed in zip(rows, progress.combats, strict=True):
        row.combat = combat = listed.combat
        row.event = picks.get(key_of(combat), UNSET)
        if listed.status != "open":
            row.status, row.result = listed.status, listed.result.get(lang, [])
        for shot in shots if combat.kind == "shooting" and combat.role == "attacker" else []:
            if (shot.unit, shot.target) == (combat.unit, combat.enemy):
                row.rule, row.why = shot.rule, shot.why
    return rows
