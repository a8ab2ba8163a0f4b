"""What is said to the real table: questions, warnings and the trace."""

from typing import Final

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.overrides import Caveat, Question
from onus_solo.booklet.tasks import NEAR_ENOUGH
from onus_solo.booklet.terms import is_low_on_life
from onus_solo.booklet.trace import Note
from onus_solo.guide.opening import near_distance
from onus_solo.model.decisions import Notice, TraceEntry
from onus_solo.model.problems import Need
from onus_solo.wording.fights import who_strikes
from onus_solo.wording.scenario import place_of_task
from onus_solo.wording.voice import Voice

KINDS: Final = {
    "face": "roll",
    "order": "card",
    "usable": "card",
    "boolean": "fact",
    "units": "fact",
}


def need(voice: Voice, ai: AiPlayer, question: Question) -> Need:
    kind = KINDS[question.reply]
    return Need(
        kind=kind,
        name=question.name,
        pointer=f"#/table/rolls/{question.name}" if kind == "roll" else f"#/table/{kind}s",
        count=question.count,
        reply=question.reply,
        options=question.options,
        text=_question(voice, ai, question),
    )


def _question(voice: Voice, ai: AiPlayer, question: Question) -> str:
    key, general = f"need.{question.name}", ai.position.ai_general
    if question.purpose:
        return _combat_dice(voice, question)
    if question.reply == "face":
        is_reroll = ai.overrides.has_rolled(question.name)
        return voice.say("need.reroll", question=voice.say(key)) if is_reroll else voice.say(key)
    if question.name == "units_in_place":
        ids = [str(each) for each in question.options]
        each = [f"{voice.name(unit)}: {place_of_task(voice, ai, unit)}" for unit in ids]
        return voice.say(key, near=voice.length(NEAR_ENOUGH), places="; ".join(each))
    if question.count == 1 and f"{key}.one" in voice.phrases:
        key += ".one"
    if question.name == "general_in_danger" and general is not None and is_low_on_life(general):
        key += ".weak"
    unit, target = [voice.name(name) for name in question.about] or ["", ""]
    return voice.say(
        key,
        count=question.count,
        combat=voice.say("need.combat", unit=unit, target=target),
        unit="" if general is None else voice.name(general.id),
        units=voice.names([str(name) for name in question.options if question.reply == "units"]),
        reach=voice.length(ai.rules.general_reach),
        range=voice.length(ai.rules.stampede_range),
        near=voice.ruler(near_distance(ai.position)),
    )


def _combat_dice(voice: Voice, question: Question) -> str:
    dice = voice.dice(question.count)
    key, strike = f"need.{question.purpose}", question.strike
    if strike is None or question.purpose == "morale":
        return voice.say(key, dice=dice, unit=voice.name(question.about[0]))
    needed = strike.wound_on if question.purpose == "wound" else strike.hit_on
    return voice.say(key, dice=dice, strike=who_strikes(voice, strike), needed=needed)


def warning(voice: Voice, caveat: Caveat) -> Notice:
    text = voice.say(f"warning.{caveat.code}", **caveat.values)
    return Notice(code=caveat.code, text=text, pointer=caveat.pointer or UNSET)


def trace_entry(voice: Voice, note: Note) -> TraceEntry:
    return TraceEntry(
        kind=note.kind,
        unit=note.unit or UNSET,
        options=note.options,
        chosen=note.chosen or UNSET,
        rule=note.rule,
        text=_note(voice, note),
    )


def _note(voice: Voice, note: Note) -> str:
    nothing = voice.say("trace.nothing")
    if note.kind == "fact":
        return voice.say(
            "trace.fact", name=note.options[0], options=voice.listed(note.options[1:]) or nothing
        )
    if note.kind == "refusal" and note.unit:
        return voice.say(
            "trace.refusal", unit=voice.name(note.unit), options=voice.names(note.options)
        )
    if note.kind == "refusal":
        return voice.say("trace.single" if note.rule == "orders.single" else "trace.reroll")
    key = {"general.tie": "tie", "level.tie": "pick"}.get(note.rule, note.kind)
    if key == "card":
        key = "hand" if note.rule == "setup.hand" else "search"
    return voice.say(
        f"trace.{key}", options=voice.listed(note.options) or nothing, chosen=note.chosen or nothing
    )
