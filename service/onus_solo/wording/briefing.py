"""A briefing's entries."""

from typing import Final

from msgspec import UNSET

from onus_solo.field.sight import shooting_stride
from onus_solo.field.units import Unit
from onus_solo.model.decisions import BriefingEntry
from onus_solo.solo.decisions import Entry
from onus_solo.solo.game import Game
from onus_solo.wording.voice import Voice

NAMES_SHOWN: Final = 5


def entry(voice: Voice, game: Game, planned: Entry) -> BriefingEntry:
    unit, phrases = planned.unit, voice.phrases
    targets, flank_only, forbidden = (
        _ids(planned.targets),
        _ids(planned.flank_only),
        _ids(planned.forbidden),
    )
    allowance = game.allowance(unit)
    values = {
        "move": voice.length(allowance),
        "reduced": voice.length(allowance * game.field.numbers.reduced),
        "stride": voice.length(shooting_stride(game.field, unit, allowance)),
        "range": "" if unit.missile is None else voice.length(unit.missile.long),
    }
    stance = "" if game.stance is None else game.stance.name
    values["first"] = phrases.get(f"first.{stance}", "")
    condition, deed = _condition_and_deed(voice, planned, values)
    if planned.unmenaced is None:
        otherwise = phrases[f"else.{planned.otherwise}"].format_map(values)
    else:
        if_safe, then = _condition_and_deed(voice, planned.unmenaced, values)
        otherwise = voice.say("else.unmenaced", condition=if_safe, deed=then)
    if planned.action == "charge" and unit.missile is not None:
        otherwise = voice.say("else.javelins", range=values["range"], otherwise=otherwise)
    notes = ""
    for key, units in (("targets", targets), ("flank_only", flank_only), ("forbidden", forbidden)):
        if units:
            notes += voice.say(
                f"entry.{key}", names=voice.names(units, NAMES_SHOWN if key == "targets" else 0)
            )
    name = voice.name(unit.id)
    return BriefingEntry(
        unit=unit.id,
        order=planned.orders[0],
        or_order=planned.orders[1] if len(planned.orders) > 1 else UNSET,
        action=planned.action,
        targets=targets,
        flank_only=flank_only,
        forbidden=forbidden,
        condition=voice.say("entry.condition", condition=condition),
        instruction=_sentence(deed),
        otherwise=_sentence(otherwise),
        rule=planned.reason.rule,
        displaced=planned.reason.displaced or UNSET,
        text=voice.say(
            "entry", unit=name, condition=condition, deed=deed, notes=notes, otherwise=otherwise
        ),
    )


def _condition_and_deed(voice: Voice, planned: Entry, values: dict[str, str]) -> tuple[str, str]:
    kind = "in_the_way" if planned.kind == "aim_general" and not planned.targets else planned.kind
    condition = voice.phrases.get(f"if.{kind}", voice.phrases["if.charge"])
    return condition.format_map(values), voice.phrases[f"do.{kind}"].format_map(values)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _ids(units: list[Unit]) -> list[str]:
    return [unit.id for unit in units]
