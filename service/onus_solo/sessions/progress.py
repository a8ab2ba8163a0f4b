"""Keeps a guided game's progress true to its board, whichever route has changed that."""

from typing import Final, cast

from msgspec import UNSET, UnsetType
from msgspec.structs import asdict, replace

from onus_solo import engine
from onus_solo.game.arrivals import players_turn
from onus_solo.game.victory import is_past_the_limit
from onus_solo.guide.notes import read_notes
from onus_solo.model.answers import TurnAnswer
from onus_solo.model.base import MAX_UNITS_A_SIDE, Language, Role
from onus_solo.model.guide import GuideAnswer, GuideRequest, StepReply
from onus_solo.model.progress import MAX_COMBATS, Asking, Listed, Progress
from onus_solo.model.requests import Combat, Include, Request
from onus_solo.model.sessions import Battle, Decision
from onus_solo.sessions.decisions import key_of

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


def turn_under_way(battle: Battle) -> int:
    """As a scenario counts them: each has a turn of both sides."""
    decision = last_turn(battle)
    last = 1 if decision is None else cast(TurnAnswer, decision.turn or decision.briefing).turn
    if progress_of(battle).ai_is_playing and decision is not None:
        return last
    if battle.to_play != "player":
        return battle.state.turn
    turn = players_turn(battle.board, battle.state.turn)
    if battle.progress is UNSET and is_past_the_limit(battle.rules, turn):
        turn -= 1  # only the guide knows whether the AI's last combats have been fought
    return max(turn, min(last, battle.state.turn))  # an answer of "it is over" uses up no turn


def changed(battle: Battle, **changes: object) -> Battle:
    return replace(battle, progress=replace(progress_of(battle), **changes))


def corrected(before: Battle, after: Battle) -> Battle:
    """After a write that knew nothing of the guide."""
    if (before.state.turn, before.to_play) != (after.state.turn, after.to_play):
        return settled(with_arrivals(replace(after, progress=_fresh(after))))
    progress = before.progress or progress_of(settled(before))
    stood = {unit.id: unit.at for unit in before.board.units}
    moved = {u.id: at for u in after.board.units if (at := stood.get(u.id)) and at != u.at}
    starts = {unit: at for unit, at in (moved | progress.starts).items() if unit in stood}
    progress = replace(progress, starts=starts, asking=_still_asking(progress, before, after))
    if (before.board, before.state, before.rules) != (after.board, after.state, after.rules):
        progress = replace(progress, state_before=UNSET)
    after = replace(after, progress=progress)
    battle = settled(after if progress.ai_is_playing else with_arrivals(after))
    return handed_over(battle) if _is_giving_orders(progress) else battle


def fought(battle: Battle, combat: Combat, result: dict[str, list[str]]) -> Battle:
    rows = [
        replace(row, status="rolled", result=result)
        if key_of(row.combat) == key_of(combat)
        else row
        for row in progress_of(battle).combats
    ]
    return changed(battle, combats=rows, state_before=UNSET)


def has_fought(battle: Battle, unit: str) -> bool:
    """Whether it has made its attack in this side's turn."""
    settled_rows = [row.combat for row in progress_of(battle).combats if row.status != "open"]
    return any(unit == (c.unit if c.role == "attacker" else c.enemy) for c in settled_rows)


def handed_over(battle: Battle) -> Battle:
    """Once the AI has given its orders and has nothing to fight, it is the player's turn."""
    progress = progress_of(battle)
    if progress.combats or _is_giving_orders(progress):
        return battle
    return with_arrivals(replace(changed(battle, ai_is_playing=False), to_play="player"))


def with_arrivals(battle: Battle) -> Battle:
    """Once it is the player's turn. The AI's own come on when it plays."""
    if battle.to_play != "player":
        return battle
    board, arrived = engine.bring_on_the_players(battle.board, battle.rules, battle.state.turn)
    battle = replace(battle, board=board)
    if not (arrived and battle.progress):
        return battle
    earlier = [each for each in battle.progress.arrived or [] if each not in arrived]
    return changed(battle, arrived=(earlier + arrived)[-MAX_UNITS_A_SIDE:])


def _is_giving_orders(progress: Progress) -> bool:
    notes = read_notes(progress.notes) if progress.notes else None
    return notes is not None and not notes.is_complete


def _still_asking(progress: Progress, before: Battle, after: Battle) -> Asking | UnsetType:
    """A decision starts again if its deck has changed. It forgets the units that have left."""
    asking, standing = progress.asking, {unit.id for unit in after.board.units if not unit.is_lost}
    if not asking or (before.ask, before.rules.cards) != (after.ask, after.rules.cards):
        return UNSET
    if asking.combat and not {asking.combat.unit, asking.combat.enemy} <= standing:
        return UNSET
    if asking.kind == "replan" and (before.board, before.state) != (after.board, after.state):
        return UNSET

    def left(ids: list[str]) -> list[str]:
        return [each for each in ids if each in standing]

    questions = [
        replace(q, options=left(q.options), chosen=left(q.chosen)) if q.reply == "units" else q
        for q in asking.questions
    ]
    return replace(asking, questions=questions)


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
    if progress.ai_is_playing and (decision := last_turn(battle)) and decision.turn:
        turn = cast(TurnAnswer, decision.turn)
        shots = [_shot(shot.unit, shot.target, shot.range) for shot in turn.shots]
    is_under_way = progress.ai_is_playing or battle.to_play == "player"
    if not is_under_way:
        return replace(battle, progress=replace(progress, combats=[]))
    combats = _listed(battle, progress, shots)
    melees = [row.combat for row in combats if row.combat.kind == "melee"]
    marked = [melee for melee in melees if melee.unit_footing or melee.enemy_footing]
    return replace(battle, progress=replace(progress, combats=combats, footings=marked or UNSET))


def _fresh(battle: Battle) -> Progress:
    """Where nobody says whose turn it is, the AI's last one is taken to be under way."""
    is_playing = battle.to_play is UNSET and last_turn(battle) is not None
    return (battle.progress or Progress()).of_the_next_turn(ai_is_playing=is_playing)


def _shot(unit: str, target: str, reach: str) -> Combat:
    return Combat(
        unit=unit,
        enemy=target,
        role="attacker",
        kind="shooting",
        range="long" if reach == "long" else "short",
    )


def _on_its_ground(melee: Combat, progress: Progress) -> Combat:
    """A melee that goes on is where it was, so the player marks cover or a hill only once."""
    for last in progress.footings or []:
        if (last.unit, last.enemy) == (melee.unit, melee.enemy):
            return replace(melee, unit_footing=last.unit_footing, enemy_footing=last.enemy_footing)
    return melee


def _listed(battle: Battle, progress: Progress, shots: list[Combat]) -> list[Listed]:
    """Nothing is sorted again, and only a melee that was left before it was fought is dropped."""
    role: Role = "attacker" if progress.ai_is_playing else "defender"
    melees = engine.melees_for(request_of(battle), role)
    engaged = {key_of(melee) for melee in melees}
    ours = {unit.id: unit for unit in battle.board.units if unit.side == "ai"}
    theirs = {unit.id: unit for unit in battle.board.units if unit.side == "player"}
    rows = {key_of(row.combat): row for row in progress.combats}
    for combat in shots + [_on_its_ground(melee, progress) for melee in melees]:
        rows.setdefault(key_of(combat), Listed(combat=combat))

    def stays(row: Listed) -> bool:
        combat = row.combat
        if combat.unit not in ours or combat.enemy not in theirs:
            return False
        is_left = combat.kind == "melee" and key_of(combat) not in engaged
        both_stand = ours[combat.unit].on_table and theirs[combat.enemy].on_table
        return not (row.status == "open" and is_left and both_stand)

    return [row for row in rows.values() if stays(row)][:MAX_COMBATS]
