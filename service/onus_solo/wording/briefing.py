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
    lengths = {
        "move": voice.length(allowance),
        "reduced": voice.length(allowance * game.field.numbers.reduced),
        "stride": voice.length(shooting_stride(game.field, unit, allowance)),
        "range": "" if unit.missile is None else voice.length(unit.missile.long),
    }
    kind = "in_the_way" if planned.kind == "aim_general" and not targets else planned.kind
    condition = phrases.get(f"if.{kind}", phrases["if.charge"]).format_map(lengths)
    deed = phrases[f"do.{kind}"].format_map(lengths)
    otherwise = phrases[f"else.{planned.otherwise}"].format_map(lengths)
    if planned.action == "charge" and unit.missile is not None:
        otherwise = voice.say("else.javelins", range=lengths["range"], otherwise=otherwise)
    notes = ""
    for key, units in (("targets", targets), ("flank_only", flank_only), ("forbidden", forbidden)):
        if units:
            notes += voice.say(f"entry.{key}", names=voice.names(units, NAMES_SHOWN))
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


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _ids(units: list[Unit]) -> list[str]:
    return [unit.id for unit in units]
