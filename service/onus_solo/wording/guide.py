"""A guided turn's steps, and the orders that it has given."""

from typing import Final

from msgspec import UNSET, UnsetType

from onus_solo.booklet.decisions import Reason, Turn
from onus_solo.game.position import Position
from onus_solo.guide.notes import Given, Notes, Tested
from onus_solo.guide.prompts import Aside, Choice, Prompt
from onus_solo.model import guide as wire
from onus_solo.model.decisions import Waiting
from onus_solo.wording.combat import range_name
from onus_solo.wording.movement import waiting
from onus_solo.wording.voice import Voice
from onus_solo.wording.why import reasons

# The `action` of each order that has not that name itself.
ACTIONS: Final = {
    "retreat": "withdraw",
    "ride": "flank",
    "march": "advance",
    "guard": "screen",
    "cover": "withdraw",
    "close_in": "advance",
    "leave_range": "withdraw",
    "aim": "shoot",
    "go": "advance",
}


def step(voice: Voice, prompt: Prompt, step_id: str) -> wire.GuideStep:
    units = [unit.id for unit in prompt.units]
    who = voice.name(units[0]) if len(units) == 1 else voice.say("guide.these", count=len(units))
    text = voice.say(
        _key(voice, prompt.name, [prompt.variant, "one" if len(units) == 1 else ""]),
        who=who,
        target="" if prompt.target is None else voice.name(prompt.target.id),
        length=voice.ruler(prompt.length),
        reach=voice.ruler(prompt.reach),
    )
    return wire.GuideStep(
        id=step_id,
        kind="order" if prompt.is_order else "question",
        name=prompt.name,
        text=text,
        units=[
            wire.StepUnit(
                unit=unit, label=voice.name(unit), note=_aside(voice, prompt.asides.get(unit))
            )
            for unit in units
        ],
        target=UNSET if prompt.target is None else prompt.target.id,
        options=[_option(voice, choice, len(units)) for choice in prompt.choices],
        many=prompt.many,
        rule=prompt.reason.rule,
        displaced=prompt.reason.displaced or UNSET,
        why=reasons(voice, prompt.why),
    )


def so_far(voice: Voice, position: Position, notes: Notes, left: int) -> wire.GuidedOrders:
    """Of the units that the board still has."""
    known = {card.id for card in position.board.units}
    given = [g for g in notes.given if g.unit in known and (g.target or g.unit) in known]
    return wire.GuidedOrders(
        orders_left=left,
        given=[_given(voice, notes, each, given) for each in given if each.card < len(notes.cards)],
        shots=[
            _shot(voice, shot.unit, shot.target, range_name(shot.is_long))
            for shot in notes.shots
            if shot.unit in known and shot.target in known
        ],
        waiting=_waiting(voice, position, notes),
        morale_tests=[_test(voice, test) for test in notes.tested if test.unit in known],
    )


def _key(voice: Voice, name: str, variants: list[str]) -> str:
    """The most particular wording that there is."""
    key = f"guide.{name}"
    for variant in variants:
        if variant and f"{key}.{variant}" in voice.phrases:
            key = f"{key}.{variant}"
    return key


def _option(voice: Voice, choice: Choice, units: int) -> wire.StepOption:
    if choice.unit is None:
        key = _key(voice, f"option.{choice.id[1:]}", ["some" if units > 1 else ""])
        return wire.StepOption(id=choice.id, label=voice.say(key))
    return wire.StepOption(
        id=choice.id,
        label=voice.name(choice.unit.id),
        unit=choice.unit.id,
        note=_aside(voice, choice.aside),
        rank=choice.rank or UNSET,
        range=choice.range or UNSET,
    )


def _aside(voice: Voice, aside: Aside | None) -> str | UnsetType:
    if aside is None:
        return UNSET
    return voice.say(
        _key(voice, f"aside.{aside.name}", ["one" if len(aside.enemies) == 1 else ""]),
        length=voice.ruler(aside.length),
        reach=voice.ruler(aside.reach),
        count=aside.count,
        enemies=voice.names([enemy.id for enemy in aside.enemies]),
        place="" if aside.place is None else voice.place(aside.place),
    )


def _given(voice: Voice, notes: Notes, given: Given, every: list[Given]) -> wire.GivenOrder:
    action = "disengage" if given.left else ACTIONS.get(given.name, given.name)
    text = voice.say(
        f"guide.done.{action}",
        who=voice.names([each.unit for each in every if each.step == given.step]),
        target=voice.name(given.target) if given.target else "",
        side=voice.say(f"side.{given.side}"),
    )
    return wire.GivenOrder(
        unit=given.unit,
        order=notes.cards[given.card].order,
        action=action,
        target=given.target or UNSET,
        side=given.side if given.target else UNSET,
        rule=given.rule,
        displaced=given.displaced or UNSET,
        text=text,
        why=voice.phrases.get(f"why.rule.{given.rule}") or UNSET,
    )


def _shot(voice: Voice, unit: str, target: str, reach: str) -> wire.GuidedShot:
    text = voice.say(
        "option.shot",
        unit=voice.name(unit),
        target=voice.name(target),
        range=voice.say(f"range.{reach}"),
    )
    return wire.GuidedShot(unit=unit, target=target, range=reach, rule=f"shoot.{reach}", text=text)


def _test(voice: Voice, test: Tested) -> wire.CardTest:
    passed, failed = ("rallies", "stays") if test.is_rally else ("holds", "fleeing")
    result = voice.say(f"morale.{passed if test.total <= test.at_most else failed}")
    return wire.CardTest(
        unit=test.unit,
        rule="combat.rally" if test.is_rally else "combat.stampede",
        text=voice.say(
            "morale",
            unit=voice.name(test.unit),
            total=test.total,
            at_most=test.at_most,
            result=result,
        ),
    )


def _waiting(voice: Voice, position: Position, notes: Notes) -> list[Waiting]:
    """A unit that fled has run already."""
    turn = Turn()
    turn.waiting = [
        (position.by_id[idle.unit], Reason(idle.rule, idle.displaced))
        for idle in notes.waiting
        if idle.unit in position.by_id
        and not position.by_id[idle.unit].is_fleeing
        and idle.rule != "move.fleeing"
    ]
    return waiting(voice, turn)
