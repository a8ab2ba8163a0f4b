"""What a reply does: to the turn's notes, to the board, and at the end to the AI's memory."""

from typing import Any, cast

from msgspec import UNSET
from msgspec.structs import replace

from onus_solo.booklet.bonds import LEFT, STAYS, TARGET, Bond
from onus_solo.booklet.decisions import Reason
from onus_solo.booklet.idling import note_fighting, note_moving
from onus_solo.booklet.terms import is_worn
from onus_solo.game.boards import disengaged
from onus_solo.game.combat import awaits_the_charge
from onus_solo.game.units import Unit
from onus_solo.guide.notes import Aimed, Given, Idle
from onus_solo.guide.prompts import ANOTHER, CANNOT, NONE, YES, Prompt
from onus_solo.guide.steps import Steps
from onus_solo.guide.wants import Want, Wants
from onus_solo.model.board import MAX_ENGAGEMENTS, Board, Engagement

ADVANCES = ("march", "advance")
CLOSING_IN = (*ADVANCES, "ride", "close_in", "go")


def take_reply(steps: Steps, prompt: Prompt, chosen: list[str], board: Board) -> Board:
    """Writes in the notes, and gives the board afterwards."""
    notes = steps.notes
    notes.steps += 1
    if prompt.name == "rally":
        notes.to_rally = {}
        for unit in chosen:
            notes.note(True, "rallied", unit)
        return _changed(board, chosen, status="steady")
    if prompt.name == "flee":
        runners = [choice.id for choice in prompt.choices]
        for unit in runners:
            notes.note(True, "ran", unit)
        return _changed(_out_of_melee(board, runners), chosen, status="gone")
    if prompt.name in ("shot", "named_shot"):
        _aim(steps, prompt, chosen[0])
    elif prompt.is_order:
        return _carried_out(steps, prompt, chosen[0], board)
    else:
        _hear(steps, prompt, chosen)
    return board


def _hear(steps: Steps, prompt: Prompt, chosen: list[str]) -> None:
    notes, name = steps.notes, prompt.name
    if name in ("general_in_danger", "heavy_fire", "bows"):
        notes.note(chosen == [YES], name)
    elif name in ("menaces", "closest"):
        notes.note(chosen, name)
    elif name == "farthest":
        notes.note(True, name, chosen[0])
    elif prompt.units:
        _hear_of_a_charge(steps, prompt, chosen)
    elif name == "cannot":
        order = steps.due()[0].way.order
        notes.forget("some_cannot", order)
        for unit in chosen:
            notes.note(True, name, order, unit)
    else:
        aiming = {want.unit.id for want in steps.wants.all if want.way.order == "aim"}
        for choice in prompt.choices:
            notes.note(choice.id in chosen, name, choice.id)
            if name == "can_attack" and choice.id in aiming:
                notes.note(choice.id in chosen, "can_shoot", choice.id)


def _hear_of_a_charge(steps: Steps, prompt: Prompt, chosen: list[str]) -> None:
    notes, unit = steps.notes, prompt.units[0].id
    if prompt.name != "group" or prompt.target is None:
        notes.note([] if chosen == [NONE] else chosen, prompt.name, unit)
        notes.forget("touches_another", unit)
    elif chosen == [YES]:
        notes.note(True, "group", unit, prompt.target.id)
    else:
        notes.note(True, "outnumbered", unit)
        _refuse(steps, prompt.target)


def _refuse(steps: Steps, target: Unit) -> None:
    """The charge that was due is off, and the unit is asked for another target."""
    want = steps.due()[0]
    steps.notes.note(True, "refused", want.way.question, want.unit.id, target.id)
    steps.notes.forget(want.way.question, want.unit.id)
    steps.notes.forget("touches", want.unit.id)


def _aim(steps: Steps, prompt: Prompt, chosen: str) -> None:
    unit = prompt.units[0].id
    if chosen == NONE:
        steps.notes.note(False, prompt.name, unit)
        return
    target, _, reach = chosen.partition(":")
    steps.notes.note(True, "shot", unit)
    steps.notes.shots.append(Aimed(unit, target, reach == "long"))


def _carried_out(steps: Steps, prompt: Prompt, chosen: str, board: Board) -> Board:
    notes, due, target = steps.notes, steps.due(), prompt.target
    unit = due[0].unit
    if chosen == ANOTHER:
        notes.note(True, "touches_another", unit.id)
    elif chosen == CANNOT and target is not None:
        _refuse(steps, target)
    elif chosen == CANNOT:
        notes.note(
            True,
            *(["some_cannot", prompt.name] if len(due) > 1 else ["cannot", prompt.name, unit.id]),
        )
    elif target is None:
        for want in due:
            aside = prompt.asides.get(want.unit.id)
            given = _given(steps, want, want.reason)
            given.length = prompt.length if aside is None else aside.length
        return _out_of_melee(board, [want.unit.id for want in due])
    else:
        given = _given(steps, due[0], prompt.reason)
        given.target, given.side = target.id, cast("Any", chosen.removeprefix(":"))
        others = [
            each for each in notes.heard("touches", unit.id) or [] if each in steps.position.by_id
        ]
        met = [
            Engagement(unit=target.id, side=given.side),
            *[Engagement(unit=each) for each in others],
        ]
        charged = target.id if awaits_the_charge(unit, target) else UNSET
        return _changed(board, [unit.id], engaged_with=met[:MAX_ENGAGEMENTS], charged=charged)
    return board


def _given(steps: Steps, want: Want, reason: Reason) -> Given:
    card, notes = steps.wants.take_order(want), steps.notes
    given = Given(want.unit.id, card, want.way.order, notes.steps, reason.rule, reason.displaced)
    given.left = [contact.enemy.id for contact in want.unit.contacts]
    notes.given.append(given)
    return given


def _changed(board: Board, ids: list[str], **changes: object) -> Board:
    return replace(board, units=[replace(u, **changes) if u.id in ids else u for u in board.units])


def _out_of_melee(board: Board, ids: list[str]) -> Board:
    everyone = [unit.id for unit in board.units]
    return replace(
        board, units=[disengaged(u, everyone if u.id in ids else ids) for u in board.units]
    )


def complete(wants: Wants) -> None:
    """Notes who waits, and writes the memo as a measured turn would."""
    situation, notes = wants.situation, wants.notes
    notes.is_complete = True
    if notes.is_measured:
        return
    notes.waiting = [Idle(unit, why.rule, why.displaced) for unit, why in wants.waiting.items()]
    situation.remember(_bonds(wants))
    if not note_fighting(situation, len(notes.shots) > 0):
        note_moving(situation, any(given.name in CLOSING_IN for given in notes.given))


def _bonds(wants: Wants) -> list[Bond]:
    situation, by_id = wants.situation, wants.situation.position.by_id
    bonds: list[Bond] = []
    advanced: list[Unit] = []
    for given in wants.notes.given:
        if (unit := by_id.get(given.unit)) is None:
            continue
        bonds += [Bond(LEFT, unit, by_id[enemy]) for enemy in given.left if enemy in by_id]
        if given.target in by_id and is_worn(unit):
            bonds.append(Bond(STAYS, unit, by_id[given.target]))
        if given.name in ADVANCES:
            advanced.append(unit)
    # Units take turns to advance. Once a unit has advanced a second time, a new round has begun.
    old = situation.ai.bonds
    again = [unit for unit in advanced if old.target_of(unit) is not None]
    if again:
        old.all = [bond for bond in old.all if bond.kind != TARGET]
    for unit in again or advanced:
        bonds += [
            Bond(TARGET, unit, enemy)
            for enemy in (situation.targets(unit) or situation.position.player)[:1]
        ]
    return bonds
