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


def entries(
    voice: Voice, position: Position, turn: Turn, planned: list[Entry]
) -> list[BriefingEntry]:
    return [_entry(voice, each, _values(voice, position, turn, each)) for each in planned]


def otherwise(voice: Voice, rules: Rules, turn: Turn) -> str:
    """The intents that only the moves before them bring up, so that no entry can foresee them."""
    rest = voice.say("otherwise.logic" if rules.logic else "otherwise")
    rides = turn.stance is not None and turn.stance.name == "circumvent"
    return f"{voice.say('otherwise.rider')} {rest}" if rides else rest


def _values(voice: Voice, position: Position, turn: Turn, planned: Entry) -> dict[str, str]:
    unit = planned.unit
    allowance, stance = turn.allowance(unit), "" if turn.stance is None else turn.stance.name
    return {
        "move": voice.length(allowance),
        "reduced": voice.length(allowance * position.numbers.reduced),
        "stride": voice.length(shooting_stride(position, unit, allowance)),
        "range": "" if unit.missile is None else voice.length(unit.missile.long),
        "place": "" if planned.place is None else voice.place(planned.place),
        "first": voice.phrases.get(f"first.{stance}", ""),
    }


def _entry(voice: Voice, planned: Entry, values: dict[str, str]) -> BriefingEntry:
    condition, action = _condition_and_action(voice, planned, values)
    rest = _otherwise(voice, planned, values)
    doing = voice.say("entry.doing", condition=condition, action=action)
    notes = [
        _listed(voice, "entry.targets", planned.targets),
        _listed(voice, "entry.flank_only", planned.flank_only),
        _listed(voice, "entry.forbidden", planned.forbidden),
        voice.say("entry.otherwise", otherwise=rest),
    ]
    return BriefingEntry(
        unit=planned.unit.id,
        order=planned.orders[0],
        or_order=planned.orders[1] if len(planned.orders) > 1 else UNSET,
        action=planned.action,
        targets=_ids(planned.targets),
        flank_only=_ids(planned.flank_only),
        forbidden=_ids(planned.forbidden),
        condition=voice.say("entry.condition", condition=condition),
        instruction=_sentence(action),
        otherwise=_sentence(rest),
        rule=planned.reason.rule,
        displaced=planned.reason.displaced or UNSET,
        text=voice.say(
            "entry", unit=voice.name(planned.unit.id), doing=doing, notes="".join(notes)
        ),
        why=reasons(voice, planned.why),
    )


def _listed(voice: Voice, key: str, units: list[Unit]) -> str:
    return voice.say(key, names=voice.names(_ids(units))) if units else ""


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
