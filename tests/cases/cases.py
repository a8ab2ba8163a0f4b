"""Loads the case files, plays a case, and says which of its lines an answer breaks."""

import operator
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from onus_solo import engine
from onus_solo.model.requests import (
    EventRequest,
    MoveRequest,
    OptionsRequest,
    Request,
    SetupRequest,
)
from tests.cases.notation import board_of, cards_of, pool_of, value_of
from tests.cases.subjects import UNORDERED

DECISIONS = {
    "turn": (engine.play_turn, Request),
    "stance": (engine.preview_stance, Request),
    "briefing": (engine.brief, Request),
    "melee": (engine.order_melees, Request),
    "event": (engine.pick_event, EventRequest),
    "options": (engine.list_options, OptionsRequest),
    "move": (engine.check_move, MoveRequest),
    "odds": (engine.give_odds, EventRequest),
    "fight": (engine.roll_fight, EventRequest),
    "setup": (engine.set_up, SetupRequest),
}
STANDARD = {"ask": "turn", "turns": 1, "board": ""}
MID_BATTLE = {
    "hand": "full_mobilization officers_call officers_call",
    "dice": [5],
    "state": {"turn": 2},
    "events": "later",
}
OWN_KEYS = ("rule", "says", "then", "but", "ask", "turns")
CLOSE_ENOUGH = 0.011


@dataclass(frozen=True)
class Case:
    file: str
    given: dict
    changes: dict
    base: "Case | None" = None

    def __str__(self):
        return f"{self.file}: {self.given['says']}"

    @property
    def rule(self):
        return self.given["rule"]

    @property
    def lines(self):
        return [line.strip() for line in self.given["then"].splitlines() if line.strip()]

    def play(self, seed, **parts):
        """The last request and its answer."""
        decide, shape = DECISIONS[self.given["ask"]]
        request = msgspec.convert(self._body(seed) | parts, shape)
        for _ in range(self.given["turns"] - 1):
            answer = decide(request)
            state = msgspec.structs.replace(answer.state, hand=request.state.hand, deck=[])
            request = msgspec.structs.replace(request, board=answer.board, state=state)
        return request, decide(request)

    def _body(self, seed):
        body = {key: value for key, value in self.given.items() if key not in OWN_KEYS}
        piles = {key: cards_of(body.pop(key)) for key in ("hand", "deck", "discard") if key in body}
        more = {
            "state": piles | {"seed": seed},
            "table": {"rolls": {"stance": body.pop("dice", [])}},
            "include": ["board", "trace"],
        }
        body["board"] = board_of(body["board"])
        if "pool" in body:
            body["pool"] = pool_of(body["pool"])
        return merged(body, more)


def merged(one, other):
    """`other` on top of `one`. Tables are merged, and the lines of boards and pools add up."""
    both = one | other
    for key in one.keys() & other.keys():
        if isinstance(one[key], dict):
            both[key] = merged(one[key], other[key])
        elif key in ("board", "pool"):
            both[key] = f"{one[key]}\n{other[key]}"
    return both


def load(path):
    file = tomllib.loads(path.read_text(encoding="utf-8"))
    defaults = merged(STANDARD, file.get("defaults", {}))
    for entry in file["case"]:
        given = merged(defaults, entry)
        if given["ask"] in ("turn", "stance", "briefing"):
            given = merged(MID_BATTLE, given)
        given["board"] = re.sub(r"use (\w+)", lambda use: file["boards"][use[1]], given["board"])
        case = Case(path.stem, given, {})
        yield case
        for but in entry.get("but", []):
            changes = {key: value for key, value in but.items() if key not in ("says", "then")}
            yield Case(path.stem, merged(given, but), changes, case)


CASES = [case for path in sorted(Path(__file__).parent.glob("*.toml")) for case in load(path)]


def broken_lines(lines, answers):
    """Each line that some answer breaks, or that has a choice which no answer takes."""
    for line in lines:
        name, sign, rest = re.fullmatch(r"(.+?)(:| =)(.*)", line).groups()
        holds = _is_list if sign == " =" else _has
        choices = [choice.split() for choice in rest.split("|")]
        taken = [[holds(name, answer.get(name), words) for words in choices] for answer in answers]
        if not all(map(any, taken)) or not all(map(any, zip(*taken, strict=True))):
            found = dict.fromkeys(str(answer.get(name)) for answer in answers)
            yield f"{line}\n    but found {' or '.join(found)}"


def _is_list(name, items, words):
    arrange = sorted if name.split()[0] in UNORDERED else list
    return items is not None and arrange(map(str, items)) == arrange(words)


def _has(_, record, words):
    if record is None or words == ["none"]:
        return record is None and words == ["none"]
    return all(_has_word(record, word) for word in words)


def _has_word(record, word):
    if word.startswith("!"):
        return not _has_word(record, word[1:])
    if not (compared := re.fullmatch(r"(.+)([=<>])(.+)", word)):
        return word in (value for key, value in record.items() if key != "displaced")
    found, wanted = record.get(compared[1]), value_of(compared[3])
    if found is None or isinstance(wanted, str | bool):
        return found == wanted
    if compared[2] == "=":
        return abs(found - wanted) <= CLOSE_ENOUGH
    return {"<": operator.lt, ">": operator.gt}[compared[2]](found, wanted)
