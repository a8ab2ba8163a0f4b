"""An answer as numbered steps, for a terminal or a chat window."""

from msgspec import UNSET

from onus_solo.model import answers
from onus_solo.model.base import Language
from onus_solo.model.decisions import Melee, Waiting
from onus_solo.wording.voice import PHRASES, plain


def summarize(answer: answers.Answer, lang: Language) -> str:
    say = PHRASES[lang]
    lines = [] if answer.outcome is UNSET else [answer.outcome.text]
    steps = _steps(answer, say)
    lines += [f"{number}. {step}" for number, step in enumerate(steps, 1)]
    waiting: list[Waiting] = getattr(answer, "waiting", [])
    for heading, items in (("summary.waiting", waiting), ("summary.warnings", answer.warnings)):
        if items:
            lines += ["", say[heading], *[f"- {plain(item.text)}" for item in items]]
    return "\n".join(lines) + "\n"


def _steps(answer: answers.Answer, say: dict[str, str]) -> list[str]:
    match answer:
        case answers.TurnAnswer():
            moves = [step.text for step in answer.activations] + [
                shot.text for shot in answer.shots
            ]
            return _opening(answer) + moves + _melees(answer.melees, say)
        case answers.BriefingAnswer():
            entries = [entry.text for entry in answer.briefing]
            how = [say["summary.briefing"]] if entries else []
            return _opening(answer) + how + entries + _melees(answer.melees, say)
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
