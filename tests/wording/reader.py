"""Reads a briefing's text back as a player would, knowing only the units' names and the phrases."""

import re
from collections import defaultdict

from onus_solo.wording.voice import PHRASES, names_and_tags

LENGTH = r"[\d.,]+\u00a0\w+\.?"


class Reader:
    """Its dicts are by unit id. A length is a number of centimetres."""

    def __init__(self, request, text):
        self.phrases = PHRASES[request.lang]
        self.called = names_and_tags(request.board)
        self.ai, self.enemies = (
            [unit.id for unit in request.board.units if unit.side == side and unit.on_table]
            for side in ("ai", "player")
        )
        self.sequence, self.first, self.later = [], {}, defaultdict(list)
        self.ranges, self.tiers, self.fleeing, self.melees = {}, {}, {}, []
        self.notes = {key: defaultdict(list) for key in ("only", "not", "flank_only", "never")}
        self.targetless, self._doing, self._details = set(), defaultdict(set), []
        for paragraph in text.strip().split("\n\n")[1:]:
            self._paragraph(*[line.strip() for line in paragraph.split("\n")])
        for deed, line in self._details:
            self._detail(line, [unit for unit in self.sequence if unit in self._doing[deed]])

    def targets(self, unit):
        """Best first, as sets of equals. With no ranking, every enemy is as good."""
        kept = set(self.notes["only"].get(unit, self.enemies))
        kept -= {*self.notes["not"][unit], *self.notes["never"][unit]}
        tiers = [] if unit in self.targetless else self.tiers.get(unit, [set(self.enemies)])
        return [tier & kept for tier in tiers if tier & kept]

    def _paragraph(self, head, *lines):
        if head.startswith(self.phrases["plan.steps"]):
            self._steps(lines, is_first=True)
        elif head == self.phrases["plan.left_over"]:
            self._steps(lines[:-1], is_first=False)
        elif head == self.phrases["plan.melees"]:
            self.melees = lines
        elif found := self._match("plan.fleeing", head):
            listed = found["units"].replace(self.phrases["and"].format(first="", last=""), ", ")
            self.fleeing = dict(self._measured(listed, self.ai))
        elif deed := self._deed(head):
            self._details += [(deed, line) for line in lines]
        elif not head.endswith(":"):
            for line in (head, *lines):
                self._detail(line, self.sequence)

    def _steps(self, lines, is_first):
        deed = None
        for line in lines:
            line = re.sub(r"^\d+\. ", "", line)
            if not self._deed(line):
                self._details.append((deed, line))
                continue
            deed = self._deed(line)
            units, _, detail = line.removeprefix(f"{deed}: ").partition(". ")
            for unit, length in self._measured(units.removesuffix("."), self._among(is_first)):
                self._doing[deed].add(unit)
                if is_first:
                    self.sequence.append(unit)
                    self.first[unit] = deed, length
                else:
                    self.later[unit].append((deed, length))
            self._details.append((deed, detail))

    def _among(self, is_first):
        return self.ai if is_first else self.sequence

    def _deed(self, line):
        label = line.partition(":")[0]
        deeds = [phrase for key, phrase in self.phrases.items() if key.startswith("deed.")]
        return label if label in deeds else None

    def _detail(self, line, among):
        if found := self._match("plan.range", line, before=".*"):
            if re.fullmatch(LENGTH, found["ranges"]):
                self.ranges |= dict.fromkeys(among, _centimetres(found["ranges"]))
            else:
                self.ranges |= dict(self._measured(found["ranges"], among))
        elif found := self._match("plan.ranked", line):
            self.tiers |= dict.fromkeys(among, self._ranking(found["names"]))
        elif found := self._match("plan.ranked.for", line):
            units = self._units(found["units"], among)
            self.tiers |= dict.fromkeys(units, self._ranking(found["names"]))
        elif ": " in line:
            units, _, notes = line.removesuffix(".").partition(": ")
            for note in notes.split("; "):
                self._note(note, self._units(units, among))

    def _note(self, note, units):
        if note == self.phrases["plan.no_targets"]:
            self.targetless.update(units)
            return
        ((key, found),) = [(k, m) for k in self.notes if (m := self._match(f"plan.{k}", note))]
        for unit in units:
            self.notes[key][unit] += self._units(found["names"], self.enemies)

    def _ranking(self, names):
        tiers = []
        for at, part in enumerate(re.split(r"[\[\]]", names)):
            units = self._units(part.strip(", "), self.enemies, is_one_each=not at % 2)
            tiers += [set(units)] if at % 2 else [{unit} for unit in units]
        return tiers

    def _measured(self, words, among):
        for part in words.split("; "):
            length = None
            if found := self._match("plan.standing", part):
                part, length = found["units"], 0
            elif found := self._match("plan.moving", part) or self._match("plan.length", part):
                part, length = found["units"], _centimetres(found["length"])
            yield from ((unit, length) for unit in self._units(part, among))

    def _units(self, words, among, is_one_each=False):
        everyone = self.phrases["plan.all"]
        if words.lower() == everyone:
            return among
        found = self._match("plan.all_but", words)
        if found and found["all"].lower() == everyone:
            return [unit for unit in among if unit not in self._units(found["names"], among)]
        units = []
        for name, tags in re.findall(r"([^,( ][^,(]*?)(?: \(([^)]*)\))?(?:, |$)", words):
            named = [unit for unit in among if name in (unit, self.called[unit][0])]
            by_tag = {self.called[unit][1]: unit for unit in named}
            assert named, f"no {name} here"
            assert tags or len(named) == 1 or not is_one_each, f"which {name} comes first?"
            units += [by_tag[tag] for tag in tags.split(", ")] if tags else named
        return units

    def _match(self, key, words, before=""):
        pattern = re.escape(self.phrases[key]).replace(r"\{length\}", f"(?P<length>{LENGTH})")
        return re.fullmatch(before + re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", pattern), words)


def _centimetres(length):
    return float(length.split()[0].replace(",", "."))
