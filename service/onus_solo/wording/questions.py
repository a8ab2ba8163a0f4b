"""A decision's questions as steps, so that a guided game has one kind of thing to answer."""

from typing import Final
from zlib import crc32

from msgspec import UNSET

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.tasks import NEAR_ENOUGH
from onus_solo.booklet.terms import is_low_on_life
from onus_solo.guide.opening import near_distance
from onus_solo.model.guide import GuideStep, StepOption
from onus_solo.model.progress import Asking, Question
from onus_solo.wording.scenario import place_of_task
from onus_solo.wording.voice import Voice

RULES: Final = {
    "hand": "setup.hand",
    "search": "orders.search",
    "event": "event.pick",
}


def step(voice: Voice, ai: AiPlayer, asking: Asking, at: int) -> GuideStep:
    questions, combat = asking.questions, asking.combat
    question = questions[at]
    about = "" if combat is UNSET else f"{combat.unit} {combat.enemy} {combat.kind}"
    earlier = sum([each.name == question.name for each in questions[:at]])
    text = _text(voice, ai, question, earlier + 1)
    if question.reply == "face" and earlier:
        text = voice.say("need.reroll", question=text)
    options = [_option(voice, ai, question, each) for each in question.options]
    return GuideStep(
        id=f"{ai.number}.{at}.{question.name}.{crc32(about.encode()):x}",
        kind="question",
        name=question.name,
        text=text,
        units=[],
        options=options,
        many=question.reply == "units",
        chosen=question.chosen,
        rule=RULES.get(question.name, "table.fact"),
    )


def _text(voice: Voice, ai: AiPlayer, question: Question, number: int) -> str:
    name, general = question.name, ai.position.ai_general
    if name == "general_in_danger" and general is not None and is_low_on_life(general):
        key = "guide.general_in_danger.weak"
    else:
        keys = [f"guide.need.{name}", f"guide.{name}", f"need.{name}"]
        key = next(each for each in keys if each in voice.phrases)
    return voice.say(
        key,
        count=question.count,
        number=number,
        who="" if general is None else voice.name(general.id),
        near=voice.ruler(near_distance(ai.position)),
        reach=voice.ruler(ai.rules.general_reach),
        place=voice.ruler(NEAR_ENOUGH),
        range=voice.ruler(ai.rules.stampede_range),
    )


def _option(voice: Voice, ai: AiPlayer, question: Question, option: str) -> StepOption:
    """A card or a unit that has left the game since the question was put goes by its id."""
    card = ai.deck.catalog.orders.get(option) if question.reply == "order" else None
    if card is not None:
        return StepOption(id=option, label=voice.card(card), icon=card.icon)
    is_unit = question.reply == "units" and option in ai.position.by_id
    label = (
        voice.name(option) if is_unit else voice.phrases.get(f"guide.option.{option[1:]}", option)
    )
    note = place_of_task(voice, ai, option) if question.name == "units_in_place" else ""
    return StepOption(id=option, label=label, unit=option if is_unit else UNSET, note=note or UNSET)
