"""A game's steps, as a player may see them."""

from collections.abc import Iterable, Iterator

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from onus_solo.model.sessions import Battle, HistoryEntry, Step
from onus_solo.sessions.game import cross


def behind(battle: Battle, steps: Iterable[Step]) -> Iterator[HistoryEntry]:
    """Of the steps that are done, latest first. Only from before it does one say what it made."""
    for step in steps:
        before, onward = cross(battle, step)
        yield _entry(before, onward, battle, undone=False)
        battle = before


def ahead(battle: Battle, steps: Iterable[Step]) -> Iterator[HistoryEntry]:
    """Of the steps that are undone, next to redo first."""
    for onward in steps:
        after, _ = cross(battle, onward)
        yield _entry(battle, onward, after, undone=True)
        battle = after


def _entry(before: Battle, onward: Step, after: Battle, *, undone: bool) -> HistoryEntry:
    change = onward.change
    units = change.units if change.board is UNSET else change.board.units
    removed: str | UnsetType = UNSET
    if onward.act or onward.kind in ("add_unit", "remove_unit"):  # it may hold the whole board
        earlier = {unit.id: unit for unit in before.board.units}
        units = [unit for unit in after.board.units if earlier.pop(unit.id, None) != unit]
        removed = next(iter(earlier), UNSET)
    return HistoryEntry(
        revision=onward.revision,
        at=onward.at,
        kind=onward.kind,
        undone=undone,
        units=units if change.corrected else [],
        removed=removed,
        act=onward.act,
        details=after.details if onward.kind == "details" else UNSET,
        decision=replace(change.decisions[-1], translations=UNSET) if change.decisions else UNSET,
    )
