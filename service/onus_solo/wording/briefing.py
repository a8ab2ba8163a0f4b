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
    unit, kind, phrases = planned.unit, planned.kind, voice.phrases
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
        "targets": voice.names(targets, NAMES_SHOWN) or phrases["entry.nobody"],
    }
    condition = phrases.get(f"if.{kind}", phrases["if.charge"]).format_map(values)
    otherwise = phrases[f"else.{planned.otherwise}"].format_map(values)
    if planned.action == "charge" and unit.missile is not None:
        otherwise = voice.say("else.javelins", range=values["range"], otherwise=otherwise)
    if kind == "aim_general" and not targets:
        kind = "in_the_way"
    notes = ""
    for key, units in (("entry.flank_only", flank_only), ("entry.forbidden", forbidden)):
        if units:
            notes += voice.say(key, names=voice.names(units, NAMES_SHOWN))
    return BriefingEntry(
        unit=unit.id,
        order=planned.orders[0],
        or_order=planned.orders[1] if len(planned.orders) > 1 else UNSET,
        action=planned.action,
        targets=targets,
        flank_only=flank_only,
        forbidden=forbidden,
        condition=voice.say("entry.condition", condition=condition),
        otherwise=f"{otherwise[0].upper()}{otherwise[1:]}.",
        rule=planned.reason.rule,
        displaced=planned.reason.displaced or UNSET,
        text=voice.say(
            "entry",
            unit=voice.name(unit.id),
            condition=condition,
            deed=phrases[f"do.{kind}"].format_map(values),
            notes=notes,
            otherwise=otherwise,
        ),
    )


def _ids(units: list[Unit]) -> list[str]:
    return [unit.id for unit in units]
