"""The orders in a briefing's text: who gets them in turn, and what leftover ones are for.

A deed is explained where it is named. One that is named twice has a paragraph of its own instead,
under the steps.
"""

from typing import Final

from onus_solo.booklet.ai_player import AiPlayer
from onus_solo.booklet.decisions import Turn
from onus_solo.booklet.terms import is_shooter
from onus_solo.briefing.entries import Entry
from onus_solo.game.units import Unit
from onus_solo.wording.deeds import Deed, first_deed, later_deeds, precedence
from onus_solo.wording.roll_call import RollCall
from onus_solo.wording.summary import Lines, _numbered
from onus_solo.wording.target_lists import TargetLists

INDENT: Final = "   "
SHOTS: Final = ("shoot", "shoot_any", "javelins")


class Steps:
    def __init__(self, call: RollCall, ai: AiPlayer, turn: Turn, entries: list[Entry]) -> None:
        position = ai.position
        self.call = call
        self.voice = call.voice
        self.position = position
        self.has_logic = ai.rules.logic
        self.stance = "" if turn.stance is None else turn.stance.name
        self.entries = entries
        self.units = [entry.unit for entry in entries]
        self.first = [first_deed(position, turn, entry) for entry in entries]
        self.later = [deed for entry in entries for deed in later_deeds(position, turn, entry)]
        self.steps = _runs(self.first, by_move=False)
        self.left_over = list(_by_name(sorted(self.later, key=precedence)).values())
        self.doing = _by_name(self.first + self.later)

    def tells_the_stance(self) -> bool:
        """Whether these say how it behaves. A bare "charge" leaves that to the stance's line."""
        return len(self.entries) > 0 and "charge" not in self.doing

    def paragraphs(self) -> list[Lines]:
        if not self.entries:
            return []
        steps = [self._step(run, self._in_turn(run)) for run in self.steps]
        left_over = [self._step(deeds, self._together(deeds)) for deeds in self.left_over]
        last = [line.replace("\n", f"\n{INDENT}") for line in [*left_over, self._last_resort()]]
        return [
            [self._preamble(), *_numbered(steps)],
            *[self._explained(name) for name in self.doing if self._is_repeated(name)],
            self._idle_bans(),
            [_indented(self.voice.say("plan.left_over"), last)],
        ]

    def _preamble(self) -> str:
        keys = ["plan.steps"]
        if any(deed.is_a_charge for deed in self.first + self.later):
            keys.append("plan.group_ban")
        if self.stance == "circumvent":
            keys.append("otherwise.rider")
        return " ".join([self.voice.say(key) for key in keys])

    def _last_resort(self) -> str:
        keys = ["plan.last.logic" if self.has_logic else "plan.last"]
        if self.has_logic and any(is_shooter(unit) for unit in self.units):
            keys.append("plan.last.shooters")
        holding = [entry.unit for entry in self.entries if entry.stands_fast]
        keys += ["plan.holding"] if holding else []
        return " ".join([self.voice.say(key, units=self.call.in_full(holding)) for key in keys])

    def _step(self, deeds: list[Deed], units: str) -> str:
        name = deeds[0].name
        line = f"{self.voice.say(f'deed.{name}')}: {units}."
        details = [] if self._is_repeated(name) else self._details(name)
        return f"{line} {details[0]}" if len(details) == 1 else _indented(line, details)

    def _explained(self, name: str) -> Lines:
        details = self._details(name)
        return [_indented(f"{self.voice.say(f'deed.{name}')}:", details)] if details else []

    def _is_repeated(self, name: str) -> bool:
        return len([run for run in self.steps + self.left_over if run[0].name == name]) > 1

    def _in_turn(self, deeds: list[Deed]) -> str:
        parts = [
            self._measured(self.call.in_full(_units(run)), run[0].move, run[0].name)
            for run in _runs(deeds, by_move=True)
        ]
        return "; ".join(parts)

    def _together(self, deeds: list[Deed]) -> str:
        """A length that the unit's step has given is not given again."""
        call, name = self.call, deeds[0].name
        given = {deed.unit.id: deed.move for deed in self.first}
        sharing: dict[float | None, list[Unit]] = {}
        for deed in deeds:
            is_given = name != "shoot" and deed.move == given[deed.unit.id]
            sharing.setdefault(None if is_given else deed.move, []).append(deed.unit)
        if list(sharing) == [None]:
            return call.most(sharing[None], self.units)
        return "; ".join(
            [self._measured(call.some(it, self.units), move, name) for move, it in sharing.items()]
        )

    def _measured(self, units: str, move: float | None, deed: str) -> str:
        if move is None:
            return units
        if move == 0.0:
            return self.voice.say("plan.standing", units=units)
        key = "plan.moving" if deed == "shoot" else "plan.length"  # lest it be taken for the range
        return self.voice.say(key, units=units, length=self.voice.ruler(move))

    def _details(self, name: str) -> Lines:
        voice, deeds = self.voice, self.doing[name]
        first = voice.phrases.get(f"how.first.{self.stance}", "")
        how = [voice.say(f"how.{name}", first=first)] if f"how.{name}" in voice.phrases else []
        if name in SHOTS:
            how.append(self._ranges(_units(deeds)))
        if name == "go":
            return self._places(deeds)
        aimed = [deed.entry for deed in deeds if deed.has_targets]
        lists = TargetLists(self.call, self.position.player, aimed).lines() if aimed else []
        return [" ".join(how), *lists] if how else lists

    def _places(self, deeds: list[Deed]) -> Lines:
        sharing: dict[str, list[Unit]] = {}
        for deed in deeds:
            if deed.entry.place is not None:
                sharing.setdefault(self.voice.place(deed.entry.place), []).append(deed.unit)
        return [
            self.voice.say("plan.place", units=self.call.in_full(units), place=place)
            for place, units in sharing.items()
        ]

    def _ranges(self, units: list[Unit]) -> str:
        voice = self.voice
        sharing: dict[str, list[Unit]] = {}
        for unit in units:
            if unit.missile is not None:
                sharing.setdefault(voice.ruler(unit.missile.long), []).append(unit)
        parts = [
            voice.say("plan.length", units=self.call.some(some, units), length=reach)
            for reach, some in sharing.items()
        ]
        return voice.say("plan.range", ranges="; ".join(parts if len(parts) > 1 else list(sharing)))

    def _idle_bans(self) -> Lines:
        """Those of the units that have no list of targets to put them under."""
        aimed = [deed.unit for deed in self.first + self.later if deed.has_targets]
        idle = [entry for entry in self.entries if entry.unit not in aimed]
        return TargetLists(self.call, self.position.player, idle).bans(self.units)


def _indented(line: str, details: Lines) -> str:
    return f"\n{INDENT}".join([line, *details])


def _units(deeds: list[Deed]) -> list[Unit]:
    return [deed.unit for deed in deeds]


def _runs(deeds: list[Deed], *, by_move: bool) -> list[list[Deed]]:
    runs: list[list[Deed]] = []
    for deed in deeds:
        last = runs[-1][0] if runs else None
        if last is not None and last.name == deed.name and (not by_move or last.move == deed.move):
            runs[-1].append(deed)
        else:
            runs.append([deed])
    return runs


def _by_name(deeds: list[Deed]) -> dict[str, list[Deed]]:
    named: dict[str, list[Deed]] = {}
    for deed in deeds:
        named.setdefault(deed.name, []).append(deed)
    return named
