"""A briefing's entries."""

from msgspec import UNSET

from onus_solo.booklet.decisions import Turn
from onus_solo.briefing.entries import Entry
from onus_solo.game.position import Position
from onus_solo.game.sight import shooting_stride
from onus_solo.game.units import Unit
from onus_solo.model.decisions import BriefingEntry
from onus_solo.model.rules import Rules
from onus_solo.wording.voice import Voice
from onus_solo.wording.why import reasons


def entry(voice: Voice, position: Position, turn: Turn, planned: Entry) -> BriefingEntry:
    unit, phrases = planned.unit, voice.phrases
    targets, flank_only, forbidden = (
        _ids(planned.targets),
        _ids(planned.flank_only),
        _ids(planned.forbidden),
    )
    allowance = turn.allowance(unit)
    values = {
        "move": voice.length(allowance),
        "reduced": voice.length(allowance * position.numbers.reduced),
        "stride": voice.length(shooting_stride(position, unit, allowance)),
        "range": "" if unit.missile is None else voice.length(unit.missile.long),
    }
    stance = "" if turn.stance is None else turn.stance.name
    values["first"] = phrases.get(f"first.{stance}", "")
    condition, action = _condition_and_action(voice, planned, values)
    otherwise = _otherwise(voice, planned, values)
    notes = ""
    for key, units in (("targets", targets), ("flank_only", flank_only), ("forbidden", forbidden)):
        if units:
            notes += voice.say(f"entry.{key}", names=voice.names(units))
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
        instruction=_sentence(action),
        otherwise=_sentence(otherwise),
        rule=planned.reason.rule,
        displaced=planned.reason.displaced or UNSET,
        text=voice.say(
            "entry", unit=name, condition=condition, action=action, notes=notes, otherwise=otherwise
        ),
        why=reasons(voice, planned.why),
    )


def otherwise(voice: Voice, rules: Rules) -> str:
    """The intents that only the moves before them bring up, so that no entry can foresee them."""
    return voice.say("otherwise.logic" if rules.logic else "otherwise")


def _condition_and_action(voice: Voice, planned: Entry, values: dict[str, str]) -> tuple[str, str]:
    kind = "in_the_way" if planned.kind == "aim_general" and not planned.targets else planned.kind
    condition = voice.phrases.get(f"if.{kind}", voice.phrases["if.charge"])
    return condition.format_map(values), voice.phrases[f"do.{kind}"].format_map(values)


def _otherwise(voice: Voice, planned: Entry, values: dict[str, str]) -> str:
    unmenaced = planned.unmenaced
    if unmenaced is not None:
        if_safe, then = _condition_and_action(voice, unmenaced, values)
        rest = _otherwise(voice, unmenaced, values)
        return voice.say("else.unmenaced", condition=if_safe, action=then, otherwise=rest)
    clauses = [voice.phrases[f"else.{clause}"].format_map(values) for clause in planned.otherwise]
    return voice.phrases["else.then"].join(clauses)


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def _ids(units: list[Unit]) -> list[str]:
    return [unit.id for unit in units]
