"""An answer as text, for a terminal or a chat window.

In a turn only the activations are numbered, as they are in the picture and on the page.
"""

from collections.abc import Sequence
from typing import Protocol

from msgspec import UNSET, UnsetType

from onus_solo.model import answers
from onus_solo.model.combat import MoraleTest, RolledFight, Strike
from onus_solo.model.decisions import Activation, Melee, Shot, Waiting
from onus_solo.model.guide import GuideAnswer
from onus_solo.wording.voice import Voice, plain

Lines = list[str]


class Decision(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def why(self) -> str | UnsetType: ...


def summarize(answer: answers.Answer, voice: Voice) -> str:
    paragraphs = [
        *_paragraphs(answer, voice),
        [] if answer.outcome is UNSET else [answer.outcome.text],
        _under(voice.say("summary.waiting"), _grouped(voice, _still_waiting(answer))),
        _under(voice.say("summary.warnings"), [plain(each.text) for each in answer.warnings]),
    ]
    return "\n\n".join(["\n".join(lines) for lines in paragraphs if lines]) + "\n"


def _paragraphs(answer: answers.Answer, voice: Voice) -> list[Lines]:
    match answer:
        case answers.TurnAnswer():
            shots = {shot.unit: shot for shot in answer.shots}
            is_rolled = answer.fights is not UNSET
            steps = [_step(voice, it, shots.get(it.unit), is_rolled) for it in answer.activations]
            return [_opening(voice, answer), _numbered(steps), _combats(voice, answer)]
        case GuideAnswer():
            done = list(dict.fromkeys([each.text for each in answer.so_far.given]))
            shots_and_melees = [it.text for it in answer.so_far.shots] + _melees(
                voice, answer.melees
            )
            return [_opening(voice, answer), _numbered(done), shots_and_melees, _due(voice, answer)]
        case answers.BriefingAnswer():
            return []  # the battle is over; any other has `briefing_text`
    return [_numbered(_steps(answer, voice))]


def _due(voice: Voice, answer: GuideAnswer) -> Lines:
    step = answer.step
    if step is UNSET:
        return []
    units = [f"- {each.label}: {each.note}" for each in step.units if each.note]
    options = [
        f"[{each.id}] {each.label}" + (f" ({each.note})" if each.note else "")
        for each in step.options
    ]
    names = (
        [voice.names([each.unit for each in step.units])]
        if len(step.units) > 1 and not units
        else []
    )
    return [step.text, *names, *units, *options]


def _steps(answer: answers.Answer, voice: Voice) -> Lines:
    match answer:
        case answers.OrdersAnswer():
            return _cards(voice, answer)
        case answers.StanceAnswer():
            return _lines(voice, [answer.stance] if answer.stance else []) + [
                voice.say(
                    "summary.odds",
                    name=voice.say(f"stance.name.{odds.name}"),
                    count=len(odds.faces),
                    out_of=odds.out_of,
                )
                for odds in answer.odds
            ]
        case answers.MeleeAnswer():
            return _melees(voice, answer.melees)
        case answers.EventAnswer():
            return _lines(voice, [answer.event])
        case answers.SetupAnswer():
            return _setting_up(voice, answer)
    return _steps_of_either_side(answer, voice)


def _setting_up(voice: Voice, answer: answers.SetupAnswer) -> Lines:
    decided: list[Decision] = [answer.line, answer.general] if answer.general else [answer.line]
    return [
        _line(voice, step.text, [each for each in decided if each.text == step.text])
        for step in answer.steps
    ]


def _steps_of_either_side(answer: answers.Answer, voice: Voice) -> Lines:
    no_strikes = [voice.say("summary.no_strikes")]
    match answer:
        case answers.OptionsAnswer():
            steps = [each.text for each in answer.charges] + [each.text for each in answer.shots]
            return [answer.text, *steps, *[each.text for each in answer.moves]]
        case answers.MoveAnswer():
            return [answer.text if answer.legal else voice.say("summary.illegal", text=answer.text)]
        case answers.OddsAnswer():
            return [_with_modifiers(strike) for strike in answer.strikes] or no_strikes
        case answers.FightAnswer():
            return _fight(voice, answer) or no_strikes
    raise TypeError(type(answer))


def _numbered(steps: Lines) -> Lines:
    return [f"{number}. {step}" for number, step in enumerate(steps, 1)]


def _under(heading: str, items: Lines) -> Lines:
    return [heading, *[f"- {item}" for item in items]] if items else []


def _line(voice: Voice, text: str, decisions: Sequence[Decision]) -> str:
    why = " ".join([each.why for each in decisions if each.why])
    return f"{text}\n   {voice.say('summary.why', why=why)}" if why else text


def _lines(voice: Voice, decisions: Sequence[Decision]) -> Lines:
    return [_line(voice, each.text, [each]) for each in decisions]


def _cards(
    voice: Voice,
    answer: answers.TurnAnswer | answers.BriefingAnswer | GuideAnswer | answers.OrdersAnswer,
) -> Lines:
    fates = [card.text for card in answer.cards or [] if card.fate != "play"]
    return _lines(voice, answer.orders) + fates


def _opening(
    voice: Voice, answer: answers.TurnAnswer | answers.BriefingAnswer | GuideAnswer
) -> Lines:
    stance = answer.stance
    rolled = [_line(voice, stance.text, [stance, *stance.modifiers])] if stance else []
    no_card = [voice.say("order.none")] if stance and not answer.orders else []
    arrivals = [each.text for each in answer.arrivals or []]
    return arrivals + no_card + _cards(voice, answer) + rolled


def _step(voice: Voice, order: Activation, shot: Shot | None, is_rolled: bool) -> str:
    if shot is None:
        no_shot = f" {voice.say('summary.no_shot')}" if order.action == "shoot" else ""
        return _line(voice, order.text + no_shot, [order])
    is_told_later = is_rolled and shot.target == order.target
    return _line(voice, order.text if is_told_later else f"{order.text} {shot.then}", [order, shot])


def _melees(voice: Voice, melees: list[Melee]) -> Lines:
    lines = []
    for melee in melees:
        parts: list[Decision] = [melee, melee.event] if melee.event else [melee]
        text = voice.say("summary.melee", text=" ".join([part.text for part in parts]))
        lines.append(_line(voice, text, parts))
    return lines


def _combats(voice: Voice, answer: answers.TurnAnswer) -> Lines:
    """The melees to roll by hand; or, where the service has rolled the dice, what came of them."""
    if answer.fights is UNSET:
        return _melees(voice, answer.melees)
    tests = [test.text for test in answer.morale_tests or []]
    fights = [" ".join(_fight(voice, fight)) for fight in answer.fights if fight.strikes]
    return tests + fights + [run.text for run in answer.flights or []]


def _fight(voice: Voice, fight: RolledFight | answers.FightAnswer) -> Lines:
    steps = _lines(voice, [fight.event]) if fight.event and fight.event.played else []
    for strike in fight.strikes:
        steps += [_with_modifiers(each) for each in (strike, strike.morale) if each]
    return steps + ([fight.follow_up.text] if fight.follow_up else [])


def _with_modifiers(roll: Strike | MoraleTest) -> str:
    return " ".join([roll.text, *[modifier.text for modifier in roll.modifiers]])


def _still_waiting(answer: answers.Answer) -> list[Waiting]:
    """The dice of a resolved turn may have run, rallied or destroyed a unit that had no order."""
    waiting: list[Waiting] = getattr(getattr(answer, "so_far", answer), "waiting", [])
    if not isinstance(answer, answers.TurnAnswer) or answer.fights is UNSET:
        return waiting
    settled = {run.unit for run in answer.flights or []} | set(answer.destroyed or [])
    settled |= {test.unit for test in answer.morale_tests or []}
    return [each for each in waiting if each.unit not in settled]


def _grouped(voice: Voice, waiting: list[Waiting]) -> Lines:
    groups: dict[tuple[object, object], list[Waiting]] = {}
    for each in waiting:
        groups.setdefault((each.reason, each.why), []).append(each)
    lines = []
    for group in groups.values():
        units = voice.names(sorted([each.unit for each in group], key=voice.name))
        text = voice.say("waiting.units", units=units, reason=group[0].reason)
        lines.append(_line(voice, text, group[:1]))
    return lines
