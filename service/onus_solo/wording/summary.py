"""An answer as numbered steps, for a terminal or a chat window."""

from msgspec import UNSET

from onus_solo.model import answers
from onus_solo.model.base import Language
from onus_solo.model.combat import MoraleTest, RolledFight, Strike
from onus_solo.model.decisions import Melee, Waiting
from onus_solo.wording.voice import PHRASES, plain


def summarize(answer: answers.Answer, lang: Language) -> str:
    say = PHRASES[lang]
    lines = [f"{number}. {step}" for number, step in enumerate(_steps(answer, say), 1)]
    if answer.outcome is not UNSET:
        lines.append(answer.outcome.text)
    waiting = _still_waiting(answer)
    for heading, items in (("summary.waiting", waiting), ("summary.warnings", answer.warnings)):
        if items:
            lines += ["", say[heading], *[f"- {plain(item.text)}" for item in items]]
    return "\n".join(lines) + "\n"


def _steps(answer: answers.Answer, say: dict[str, str]) -> list[str]:
    match answer:
        case answers.TurnAnswer():
            moves = [step.text for step in answer.activations]
            return _opening(answer) + moves + _combats(answer, say)
        case answers.BriefingAnswer():
            entries = [entry.text for entry in answer.briefing]
            how = [say["summary.briefing"]] if entries else []
            rest = [answer.otherwise] if answer.otherwise else []
            return _opening(answer) + how + entries + rest + _melees(answer.melees, say)
        case answers.OrdersAnswer():
            return _cards(answer)
        case answers.StanceAnswer():
            return ([answer.stance.text] if answer.stance else []) + [
                say["summary.odds"].format(
                    name=say[f"stance.name.{odds.name}"], count=len(odds.faces), out_of=odds.out_of
                )
                for odds in answer.odds
            ]
        case answers.MeleeAnswer():
            return _melees(answer.melees, say)
        case answers.EventAnswer():
            return [answer.event.text]
        case answers.SetupAnswer():
            return [step.text for step in answer.steps]
    return _steps_of_either_side(answer, say)


def _steps_of_either_side(answer: answers.Answer, say: dict[str, str]) -> list[str]:
    match answer:
        case answers.OptionsAnswer():
            steps = [each.text for each in answer.charges] + [each.text for each in answer.shots]
            return [answer.text, *steps, *[each.text for each in answer.moves]]
        case answers.MoveAnswer():
            return [
                answer.text if answer.legal else say["summary.illegal"].format(text=answer.text)
            ]
        case answers.OddsAnswer():
            return [_with_modifiers(strike) for strike in answer.strikes] or [
                say["summary.no_strikes"]
            ]
        case answers.FightAnswer():
            return _fight(answer) or [say["summary.no_strikes"]]
    raise TypeError(type(answer))


def _cards(answer: answers.TurnAnswer | answers.BriefingAnswer | answers.OrdersAnswer) -> list[str]:
    steps = [order.text for order in answer.orders]
    return steps + [card.text for card in answer.cards or [] if card.fate != "play"]


def _opening(answer: answers.TurnAnswer | answers.BriefingAnswer) -> list[str]:
    return _cards(answer) + ([answer.stance.text] if answer.stance else [])


def _melees(melees: list[Melee], say: dict[str, str]) -> list[str]:
    return [
        say["summary.melee"].format(
            text=f"{melee.text} {melee.event.text}" if melee.event else melee.text
        )
        for melee in melees
    ]


def _combats(answer: answers.TurnAnswer, say: dict[str, str]) -> list[str]:
    """Those to roll by hand; or, where the service has rolled them, what came of them."""
    if answer.fights is UNSET:
        return [shot.text for shot in answer.shots] + _melees(answer.melees, say)
    tests = [test.text for test in answer.morale_tests or []]
    fights = [" ".join(_fight(fight)) for fight in answer.fights if fight.strikes]
    return tests + fights + [run.text for run in answer.flights or []]


def _fight(fight: RolledFight | answers.FightAnswer) -> list[str]:
    steps = [fight.event.text] if fight.event and fight.event.played else []
    for strike in fight.strikes:
        steps += [_with_modifiers(each) for each in (strike, strike.morale) if each]
    return steps + ([fight.follow_up.text] if fight.follow_up else [])


def _with_modifiers(roll: Strike | MoraleTest) -> str:
    return " ".join([roll.text, *[modifier.text for modifier in roll.modifiers]])


def _still_waiting(answer: answers.Answer) -> list[Waiting]:
    """The dice of a resolved turn may have run, rallied or destroyed a unit that had no order."""
    waiting: list[Waiting] = getattr(answer, "waiting", [])
    if not isinstance(answer, answers.TurnAnswer) or answer.fights is UNSET:
        return waiting
    settled = {run.unit for run in answer.flights or []} | set(answer.destroyed or [])
    settled |= {test.unit for test in answer.morale_tests or []}
    return [each for each in waiting if each.unit not in settled]
