"""Whom the units of a briefing go for: each list once, and then how a unit departs from it."""

from typing import Final

from onus_solo.briefing.entries import Entry
from onus_solo.game.units import Unit
from onus_solo.wording.roll_call import RollCall

# The other kinds choose by the ruler, so the order of their targets means nothing.
RANKED: Final = ("shoot", "shoot_standing", "attack", "stalemate", "aim_general")


class Ranking:
    """The targets of its first entry. Those of the others are in the same order, or fewer."""

    def __init__(self, entry: Entry) -> None:
        self.targets = entry.targets
        self.tiers = entry.tiers()
        self.entries = [entry]

    def suits(self, targets: set[Unit], tiers: list[list[Unit]]) -> bool:
        """Whether these are its own tiers, less some enemies."""
        matched = 0
        for tier in self.tiers:
            kept = [enemy for enemy in tier if enemy in targets]
            if kept and (matched == len(tiers) or kept != tiers[matched]):
                return False
            matched += int(len(kept) > 0)
        return matched == len(tiers)


class TargetLists:
    """Of entries that do the same."""

    def __init__(self, call: RollCall, enemies: list[Unit], entries: list[Entry]) -> None:
        self.call = call
        self.voice = call.voice
        self.enemies = enemies
        self.entries = entries
        self.units = [entry.unit for entry in entries]

    def lines(self) -> list[str]:
        if self.entries[0].kind not in RANKED:
            return self._notes({entry: self._choice(entry) for entry in self.entries}, self.units)
        rankings = _rankings(self.entries)
        choices = {it: self._part(it, ranking) for ranking in rankings for it in ranking.entries}
        lists = [self._ranked(each) for each in rankings if each.targets]
        return lists + self._notes(choices, self.units)

    def bans(self, among: list[Unit]) -> list[str]:
        """For entries that have no targets."""
        return self._notes(dict.fromkeys(self.entries, ""), among)

    def _ranked(self, ranking: Ranking) -> str:
        call = self.call
        parts: list[str] = []
        alone: list[Unit] = []  # so that namesakes of ranks that follow each other share the name
        for tier in ranking.tiers:
            if len(tier) == 1:
                alone += tier
            else:
                parts += [call.tagged(alone), f"[{call.some(tier, self.enemies)}]"]
                alone = []
        names = ", ".join([part for part in [*parts, call.tagged(alone)] if part])
        if len(ranking.entries) == len(self.entries):
            return self.voice.say("plan.ranked", names=names)
        units = call.most([entry.unit for entry in ranking.entries], self.units)
        return self.voice.say("plan.ranked.for", units=units, names=names)

    def _choice(self, entry: Entry) -> str:
        if not entry.targets:
            return self.voice.say("plan.no_targets")
        return self._narrowed(entry, self.enemies)

    def _part(self, entry: Entry, ranking: Ranking) -> str:
        if entry.targets:
            return self._narrowed(entry, ranking.targets)
        is_explained = ranking.targets and all(it in entry.forbidden for it in ranking.targets)
        return "" if is_explained else self.voice.say("plan.no_targets")

    def _narrowed(self, entry: Entry, offered: list[Unit]) -> str:
        """The enemies that it keeps or those that it drops, whichever is shorter."""
        named = {*entry.targets, *entry.forbidden}
        dropped = [it for it in offered if it not in named]
        if not dropped:
            return ""
        kept, but = self._said("plan.only", entry.targets), self._said("plan.not", dropped)
        return but if len(but.split()) < len(kept.split()) else kept

    def _notes(self, choices: dict[Entry, str], among: list[Unit]) -> list[str]:
        """Each note once, after all the units that it is for; notes of the same units together."""
        sharing: dict[str, list[Unit]] = {}
        for entry in self.entries:
            flank = self._said("plan.flank_only", entry.flank_only)
            for note in (choices[entry], flank, self._said("plan.never", entry.forbidden)):
                if note:
                    sharing.setdefault(note, []).append(entry.unit)
        notes: dict[str, list[str]] = {}
        for note, units in sharing.items():
            notes.setdefault(self.call.most(units, among, True), []).append(note)
        return [f"{units}: {'; '.join(said)}." for units, said in notes.items()]

    def _said(self, key: str, enemies: list[Unit]) -> str:
        return self.voice.say(key, names=self.call.some(enemies, self.enemies)) if enemies else ""


def _rankings(entries: list[Entry]) -> list[Ranking]:
    rankings: list[Ranking] = []
    for entry in sorted(entries, key=lambda each: -len(each.targets)):
        targets, tiers = set(entry.targets), entry.tiers()
        shared = [ranking for ranking in rankings if ranking.suits(targets, tiers)]
        if shared:
            shared[0].entries.append(entry)
        else:
            rankings.append(Ranking(entry))
    return rankings
