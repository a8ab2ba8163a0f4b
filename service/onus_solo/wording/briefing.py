"""A briefing's entries."""

from typing import Final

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

MOVE: Final = "{move}"
LOOKS_BACK: Final = 9  # entries; so the number that it gives is near at hand


class Worded:
    """An entry's words, with the length of the move left open, so that units can share them."""

    def __init__(self, voice: Voice, position: Position, turn: Turn, planned: Entry) -> None:
        unit, allowance = planned.unit, turn.allowance(planned.unit)
        stance = "" if turn.stance is None else turn.stance.name
        values = {
            "move": MOVE,
            "reduced": voice.length(allowance * position.numbers.reduced),
            "stride": voice.length(shooting_stride(position, unit, allowance)),
            "range": "" if unit.missile is None else voice.length(unit.missile.long),
            "first": voice.phrases.get(f"first.{stance}", ""),
        }
        self.move = voice.length(allowance)
        self.condition, self.action = _condition_and_action(voice, planned, values)
        self.doing = voice.say("entry.doing", condition=self.condition, action=self.action)
        self.otherwise = _otherwise(voice, planned, values)
        self.lists = [
            _listed(voice, "entry.targets", planned.targets),
            _listed(voice, "entry.flank_only", planned.flank_only),
            _listed(voice, "entry.forbidden", planned.forbidden),
        ]

    def filled(self, words: str) -> str:
        return words.replace(MOVE, self.move)

    def notes(self, voice: Voice, said: "Worded | None") -> str:
        """All but those that the earlier entry has `said`."""
        notes = [n for at, n in enumerate(self.lists) if said is None or n != said.lists[at]]
        if said is None or self.otherwise != said.otherwise:
            notes.append(voice.say("entry.otherwise", otherwise=self.filled(self.otherwise)))
        return "".join(notes)

    def may_stand_for(self, later: "Worded") -> bool:
        """A later entry can replace a list of this one's, but not strike one out."""
        return self.doing == later.doing and all(
            later.lists[at] or not names for at, names in enumerate(self.lists)
        )


def entries(
    voice: Voice, position: Position, turn: Turn, planned: list[Entry]
) -> list[BriefingEntry]:
    said: list[Worded] = []
    found: list[BriefingEntry] = []
    for each in planned:
        words = Worded(voice, position, turn, each)
        found.append(_entry(voice, each, words, _brief(voice, each.unit, words, said)))
        said.append(words)
    return found


def otherwise(voice: Voice, rules: Rules, turn: Turn) -> str:
    """The intents that only the moves before them bring up, so that no entry can foresee them."""
    rest = voice.say("otherwise.logic" if rules.logic else "otherwise")
    rides = turn.stance is not None and turn.stance.name == "circumvent"
    return f"{voice.say('otherwise.rider')} {rest}" if rides else rest


def _entry(voice: Voice, planned: Entry, words: Worded, brief: str) -> BriefingEntry:
    name, notes = voice.name(planned.unit.id), words.notes(voice, None)
    return BriefingEntry(
        unit=planned.unit.id,
        order=planned.orders[0],
        or_order=planned.orders[1] if len(planned.orders) > 1 else UNSET,
        action=planned.action,
        targets=_ids(planned.targets),
        flank_only=_ids(planned.flank_only),
        forbidden=_ids(planned.forbidden),
        condition=voice.say("entry.condition", condition=words.filled(words.condition)),
        instruction=_sentence(words.filled(words.action)),
        otherwise=_sentence(words.filled(words.otherwise)),
        rule=planned.reason.rule,
        displaced=planned.reason.displaced or UNSET,
        text=voice.say("entry", unit=name, doing=words.filled(words.doing), notes=notes),
        brief=brief or UNSET,
        why=reasons(voice, planned.why),
    )


def _brief(voice: Voice, unit: Unit, words: Worded, said: list[Worded]) -> str:
    """By way of the earlier entry that leaves least to say. Empty if there is none."""
    brief = ""
    for at in range(max(len(said) - LOOKS_BACK, 0), len(said)):
        earlier = said[at]
        if earlier.may_stand_for(words):
            key = "entry.as" if earlier.move == words.move else "entry.as.move"
            doing = voice.say(key, number=at + 1, move=words.move)
            notes = words.notes(voice, earlier)
            line = voice.say("entry", unit=voice.name(unit.id), doing=doing, notes=notes)
            brief = line if not brief or len(line) < len(brief) else brief
    return brief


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
