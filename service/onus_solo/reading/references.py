"""What the checks share: a fault at a place, and whether an id names the unit that it should."""

import re
from collections.abc import Iterator
from typing import Final

from onus_solo.messages import say
from onus_solo.model.base import Side
from onus_solo.model.board import Unit
from onus_solo.model.problems import Fault
from onus_solo.reading.faults import quoted, unit_label

OWNER: Final[dict[Side, str]] = {"ai": "impossible.the_ais", "player": "impossible.the_players"}

Faults = Iterator[Fault]
Units = dict[str, Unit]


def fault_at(place: str, detail: str) -> Fault:
    return Fault(pointer=f"#/{place}", detail=detail)


def unit_fault(index: int, unit: Unit, field: str, detail: str) -> Fault:
    return fault_at(f"board/units/{index}/{field}", f"{unit_label(unit.id, unit.name)}: {detail}")


def repeats(ids: list[str]) -> Iterator[tuple[int, int]]:
    """The index of each id seen before, and where it was first seen."""
    first: dict[str, int] = {}
    for index, name in enumerate(ids):
        if first.setdefault(name, index) != index:
            yield index, first[name]


def misnamed(unit_id: str, side: Side | None, units: Units) -> str | None:
    """Why this id does not name a unit of that side (or of any, for `None`)."""
    unit = units.get(unit_id)
    if unit is None:
        return say("impossible.no_such_unit", id=quoted(unit_id))
    if side and unit.side != side:
        return say("impossible.wrong_side", id=quoted(unit_id), owner=say(OWNER[unit.side]))
    return None


def reference_faults(place: str, unit_id: str, side: Side | None, units: Units) -> Faults:
    if problem := misnamed(unit_id, side, units):
        wanted = (
            say("impossible.a_unit_of", owner=say(OWNER[side]))
            if side
            else say("impossible.a_unit")
        )
        field = re.sub(r"/([0-9]+)", r"[\1]", place).replace("/", ".")
        detail = say("impossible.wrong_reference", field=field, wanted=wanted, problem=problem)
        yield fault_at(place, detail)
