"""A briefing's entries taken apart into deeds, so that units can share the words for each."""

from typing import Final

from onus_solo.booklet.decisions import Turn
from onus_solo.briefing.entries import Entry
from onus_solo.game.position import Position
from onus_solo.game.sight import shooting_stride

# An entry's kind, or a clause of its `otherwise`, that is worded as another is.
SAME_AS: Final = {"shoot_standing": "shoot", "fall_back": "menaced"}
# What any unit does in the end, which the text's last sentence says for all.
LAST_RESORTS: Final = ("stay", "hold", "face", "answer_fire")
# Every `otherwise` keeps to this order, after the attack of a worn unit that nothing menaces.
LEFT_OVER: Final = (
    *("shoot_any", "ride", "charge_weaker", "charge", "javelins", "go", "take_cover", "last_stand"),
    *("into_range", "advance", "keep_place", "come_forward", "screen", "menaced", "leave_range"),
)
LATER_CHARGES: Final = ("charge_weaker", "charge", "last_stand")
BACKWARDS: Final = ("retreat", "disengage", "menaced", "leave_range", "take_cover")
UNMEASURED: Final = ("face", "keep_place", "into_range", "javelins", "shoot_any")


class Deed:
    """`move` is the furthest that the unit goes for it, where that is measured."""

    def __init__(self, name: str, entry: Entry, move: float | None) -> None:
        self.name = name
        self.entry = entry
        self.unit = entry.unit
        self.move = move
        # The clauses of `otherwise` have no list of their own.
        self.has_targets: bool = entry.action in ("charge", "shoot") and name not in LEFT_OVER
        self.is_a_charge: bool = entry.action == "charge" or name in LATER_CHARGES


def first_deed(position: Position, turn: Turn, entry: Entry) -> Deed:
    kind = entry.kind
    if kind == "aim_general" and not entry.targets:
        is_barred = position.player_general in entry.forbidden  # which its bans will say
        kind = kind if is_barred else "in_the_way"
    return _deed(position, turn, entry, kind)


def later_deeds(position: Position, turn: Turn, entry: Entry) -> list[Deed]:
    """What it may do with an order that is left over."""
    unmenaced = entry.unmenaced
    if unmenaced is None:
        clauses = ["shoot_any" if clause == "shoot" else clause for clause in entry.otherwise]
        return [_deed(position, turn, entry, it) for it in clauses if it not in LAST_RESORTS]
    first = [] if unmenaced.kind in LAST_RESORTS else [first_deed(position, turn, unmenaced)]
    later = later_deeds(position, turn, unmenaced)
    return first + [deed for deed in later if deed.name != "menaced"]


def precedence(deed: Deed) -> int:
    return LEFT_OVER.index(deed.name) if deed.name in LEFT_OVER else -1


def _deed(position: Position, turn: Turn, entry: Entry, kind: str) -> Deed:
    name, allowance = SAME_AS.get(kind, kind), turn.allowance(entry.unit)
    if name == "charge" and turn.stance is not None and turn.stance.name == "circumvent":
        name = "charge_weaker"
    if name in UNMEASURED:
        return Deed(name, entry, None)
    if name == "shoot":
        stride = shooting_stride(position, entry.unit, allowance)
        return Deed(name, entry, stride if kind == "shoot" else 0.0)
    is_reduced = name in BACKWARDS
    if is_reduced and kind != entry.kind:  # as in `otherwise`, which gives no length for these
        return Deed(name, entry, None)
    return Deed(name, entry, allowance * position.numbers.reduced if is_reduced else allowance)
