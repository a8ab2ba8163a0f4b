"""Keeps a guided game's progress true to its board, whichever route has changed that."""

from typing import Final, cast

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from onus_solo import engine
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.base import Language, Role
from onus_solo.model.guide import GuideAnswer, GuideRequest, StepReply
from onus_solo.model.progress import MAX_COMBATS, Listed, Progress
from onus_solo.model.requests import Combat, Include, Request
from onus_solo.model.sessions import Battle, Decision

WITH_REASONS: Final[list[Include]] = ["why"]


def progress_of(battle: Battle) -> Progress:
    return battle.progress or _fresh(battle)


def request_of(battle: Battle, lang: Language = "en") -> Request:
    """One that draws no card, and so needs no deck."""
    state = replace(battle.state, hand=[], deck=UNSET, discard=[])
    return Request(
        board=battle.board, state=state, rules=battle.rules, include=WITH_REASONS, lang=lang
    )


def guided(
    battle: Battle, notes: str, lang: Language, reply: StepReply | UnsetType = UNSET
) -> GuideAnswer:
    return engine.guide_turn(
        GuideRequest(**asdict(request_of(battle, lang)), notes=notes, reply=reply)
    )


def last_turn(battle: Battle) -> Decision | None:
    return next((decision for decision in battle.decisions if not decision.event), None)


def key_of(combat: Combat) -> tuple[str, str, str, str]:
    return combat.unit, combat.enemy, combat.role, combat.kind


def corrected(before: Battle, after: Battle) -> Battle:
    """After a write that knew nothing of the guide."""
    if (before.state.turn, before.to_play) != (after.state.turn, after.to_play):
        return settled(replace(after, progress=_fresh(after)))
    progress = progress_of(settled(before))
    stood = {unit.id: unit.at for unit in before.board.units}
    moved = {u.id: at for u in after.board.units if (at := stood.get(u.id)) and at != u.at}
    starts = {unit: at for unit, at in (moved | progress.starts).items() if unit in stood}
    progress = replace(progress, starts=starts)
    if (before.board, before.state, before.rules) != (after.board, after.state, after.rules):
        progress = replace(progress, state_before=UNSET)
    return settled(replace(after, progress=progress))


def settled(battle: Battle) -> Battle:
    """Ends the AI's orders if none is left to give, and brings the list of combats up to date."""
    progress, shots = progress_of(battle), list[Combat]()
    if progress.notes is not UNSET and progress.ai_is_playing:
        answer = guided(battle, progress.notes, "en")
        battle = replace(battle, state=replace(battle.state, memo=answer.state.memo))
        progress = replace(progress, notes=answer.notes)
        if answer.step is not UNSET:
            return replace(battle, progress=progress)
        shots = [_shot(shot.unit, shot.target, shot.range) for shot in answer.so_far.shots]
    elif progress.ai_is_playing and (decision := last_turn(battle)) and decision.turn:
        turn = cast(TurnAnswer, decision.turn)
        shots = [_shot(shot.unit, shot.target, shot.range) for shot in turn.shots]
    is_opening = progress.asking is not UNSET and progress.asking.kind == "turn"
    is_to_play = battle.to_play == "ai" and not progress.ai_is_playing
    combats = [] if is_opening or is_to_play else _listed(battle, progress, shots)
    return replace(battle, progress=replace(progress, combats=combats))


def _fresh(battle: Battle) -> Progress:
    """Where nobody says whose turn it is, the AI's last one is taken to be under way."""
    return Progress(ai_is_playing=battle.to_play is UNSET and last_turn(battle) is not None)


def _shot(unit: str, target: str, reach: str) -> Combat:
    return Combat(
        unit=unit,
        enemy=target,
        role="attacker",
        kind="shooting",
        range="long" if reach == "long" else "short",
    )


def _listed(battle: Battle, progress: Progress, shots: list[Combat]) -> list[Listed]:
    """Nothing is sorted again, and only a melee that was left before it was fought is dropped."""
    role: Role = "attacker" if progress.ai_is_playing else "defender"
    melees = engine.melees_for(request_of(battle), role)
    engaged = {key_of(melee) for melee in melees}
    ours = {unit.id: unit for unit in battle.board.units if unit.side == "ai"}
    theirs = {unit.id: unit for unit in battle.board.units if unit.side == "player"}
    rows = {key_of(row.combat): row for row in progress.combats}
    for combat in shots + melees:
        rows.setdefault(key_of(combat), Listed(combat=combat))

    def stays(row: Listed) -> bool:
        combat = row.combat
        if combat.unit not in ours or combat.enemy not in theirs:
            return False
        is_left = combat.kind == "melee" and key_of(combat) not in engaged
        both_stand = ours[combat.unit].on_table and theirs[combat.enemy].on_table
        return not (row.status == "open" and is_left and both_stand)

    return [row for row in rows.values() if stays(row)][:MAX_COMBATS]
