"""A briefing as text, which says each thing once for all the units that share it."""

from typing import Final

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import Turn
from onus_solo.briefing.entries import Entry
from onus_solo.game.position import Position
from onus_solo.model.answers import BriefingAnswer
from onus_solo.model.decisions import Melee, Waiting
from onus_solo.wording.briefing_steps import INDENT, Steps
from onus_solo.wording.roll_call import RollCall
from onus_solo.wording.summary import Lines, _cards, _grouped, _line, _under
from onus_solo.wording.voice import Voice, plain

WORD_LIMIT: Final = 400


def briefing_text(
    ai: AiPlayer, turn: Turn, entries: list[Entry], answer: BriefingAnswer, voice: Voice
) -> str:
    """Names give way to ids only where the text would else be too long, and has no reasons."""
    board = ai.position.board
    text = _text(Steps(RollCall(voice, board, False), ai, turn, entries), answer)
    if len(text.split()) < WORD_LIMIT or ai.trace.explains:
        return text
    return _text(Steps(RollCall(voice, board, True), ai, turn, entries), answer)


def _text(steps: Steps, answer: BriefingAnswer) -> str:
    voice = steps.voice
    paragraphs = [
        [each.text for each in answer.arrivals or []],
        _cards(voice, answer) + _stance(voice, answer, steps.tells_the_stance()),
        *steps.paragraphs(),
        _reasons(voice, answer),
        _melees(voice, answer.melees),
        *_waiting(voice, steps.position, answer),
        _under(voice.say("summary.warnings"), [plain(each.text) for each in answer.warnings]),
    ]
    return "\n\n".join(["\n".join(lines) for lines in paragraphs if lines]) + "\n"


def _stance(voice: Voice, answer: BriefingAnswer, is_told_below: bool) -> Lines:
    stance = answer.stance
    if stance is UNSET:
        return []
    text = stance.text
    if is_told_below and stance.displaced is UNSET:
        text = text.replace(f": {voice.say(stance.rule)}", "")
    return [_line(voice, text, [stance, *stance.modifiers])]


def _reasons(voice: Voice, answer: BriefingAnswer) -> Lines:
    sharing: dict[str, list[str]] = {}
    for entry in answer.briefing:
        if entry.why is not UNSET:
            sharing.setdefault(entry.why, []).append(entry.unit)
    lines = [f"{voice.names(units)}: {why}" for why, units in sharing.items()]
    return _under(voice.say("plan.why"), lines)


def _melees(voice: Voice, melees: list[Melee]) -> Lines:
    lines = [_line(voice, INDENT + _melee(voice, melee), [melee]) for melee in melees]
    return [voice.say("plan.melees"), *lines] if lines else []


def _melee(voice: Voice, melee: Melee) -> str:
    rolls, back = voice.say("plan.melee.fleeing"), melee.back
    if melee.dice is not UNSET:
        rolls = voice.say("plan.dice", dice=melee.dice, hit=melee.hit_on, wound=melee.wound_on)
    if back is not UNSET:
        dice = voice.say("plan.dice", dice=back.dice, hit=back.hit_on, wound=back.wound_on)
        rolls += voice.say(f"plan.melee.back.{back.when or 'after'}", dice=dice)
    return voice.say(
        "plan.melee",
        unit=voice.name(melee.unit),
        target=voice.name(melee.target),
        side=voice.say(f"plan.side.{melee.side}"),
        rolls=rolls,
    )


def _waiting(voice: Voice, position: Position, answer: BriefingAnswer) -> list[Lines]:
    """Those that flee, and the rest. One that only fights on is in the melees already."""
    fighting = {melee.unit for melee in answer.melees}
    runs: dict[float, list[str]] = {}
    others: list[Waiting] = []
    for each in answer.waiting:
        unit = position.by_id[each.unit]
        if unit.is_fleeing and not each.why:
            runs.setdefault(unit.move, []).append(unit.id)
        elif each.why or each.rule != "move.engaged" or unit.id not in fighting:
            others.append(each)
    parts = [
        voice.say("plan.length", units=voice.names(units), length=voice.ruler(move))
        for move, units in runs.items()
    ]
    fleeing = [voice.say("plan.fleeing", units="; ".join(parts))] if parts else []
    return [fleeing, _under(voice.say("summary.waiting"), _grouped(voice, others))]
