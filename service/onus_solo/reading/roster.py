"""A spreadsheet of unit cards, saved as CSV, into a pool for the set-up."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any, Final

import msgspec

from onus_solo.errors import InvalidRequest
from onus_solo.model.base import MAX_CARDS
from onus_solo.model.problems import Fault
from onus_solo.model.requests import PoolCard
from onus_solo.model.rosters import RosterImport
from onus_solo.model.traits import Preset, Trait
from onus_solo.reading import columns
from onus_solo.reading.body import check_size
from onus_solo.reading.columns import DISTANCES, PLACES, RANGED, REQUIRED, BadCell
from onus_solo.reading.conform import conform
from onus_solo.reading.exact import Exact, name_cell, read_exact
from onus_solo.reading.faults import (
    MAX_FAULTS,
    listed,
    nearest,
    pointer,
    printable,
    quoted,
    suggestion,
)
from onus_solo.reading.repairs import Repairs
from onus_solo.reading.sheet import (
    MAX_COLUMNS,
    MAX_ROWS,
    Row,
    Sheet,
    holds_a_row,
    read_sheet,
    row_fault,
)
from onus_solo.reading.traits import TraitReader

_TOTAL_OR_COMMENT: Final = re.compile(
    r"#|(grand |sub)?(total|totals|totales|sum|suma)\b", re.IGNORECASE
)
_COLUMN_AT: Final = {place: column for column, place in PLACES.items()}


def import_roster(data: bytes) -> RosterImport:
    """Raises `InvalidRequest` with every wrong cell, by the row number that a spreadsheet shows."""
    check_size(data)
    repairs = Repairs()
    pool = _Import(read_sheet(data, repairs), repairs).read()
    return RosterImport(pool=pool, warnings=repairs.notices())


def _letter(index: int) -> str:
    """A column's name in a spreadsheet: A to Z, then AA."""
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


class _Import:
    def __init__(self, sheet: Sheet, repairs: Repairs) -> None:
        self.sheet = sheet
        self.repairs = repairs
        self.faults: list[Fault] = []
        self.index: dict[str, int] = {}  # of each known column, but for those of traits
        self.trait_columns: list[int] = []
        self.exact_column: int | None = None
        self.traits = TraitReader()
        headings = sheet.header.cells
        self.width = max(n for n, heading in enumerate(headings) if heading) + 1
        self.lengths = Counter(len(row.cells) for row in sheet.rows)

    def read(self) -> list[PoolCard]:
        self.read_header()
        self.stop_at_faults()
        pool: list[PoolCard] = []
        copies = 0
        for row in self.sheet.rows:
            if len(self.faults) >= MAX_FAULTS:
                break
            if self.is_a_unit(row) and self.lines_up(row) and (card := self.read_card(row)):
                pool.append(card)
                copies += card.copies
                if max(copies, len(pool)) > MAX_CARDS:
                    self.refuse(row, f"takes the pool past its limit of {MAX_CARDS} cards.")
                    break
        if not pool and not self.faults:
            self.refuse(self.sheet.header, "is the header, and there is no unit below it.")
        self.stop_at_faults()
        self.traits.warn(self.repairs)
        return pool

    def stop_at_faults(self) -> None:
        if self.faults:
            raise InvalidRequest(self.faults[:MAX_FAULTS])

    def refuse(self, row: Row, problem: str) -> None:
        self.faults.append(row_fault(row.number, problem))

    def row_label(self, row: Row) -> str:
        name = "" if row is self.sheet.header else self.cell(row, "name")
        return f"Row {row.number}" + (f" ({printable(name)})" if name else "")

    def column_label(self, n: int) -> str:
        return f"column {_letter(n)} ({quoted(self.sheet.header.cells[n])})"

    def refuse_cell(self, row: Row, column: str, problem: str) -> None:
        n = self.index.get(column)
        label = f"column {quoted(column)}" if n is None else self.column_label(n)
        place = f"{self.row_label(row)}, {label}"
        self.faults.append(
            Fault(pointer=pointer(("rows", row.number, column)), detail=f"{place} {problem}")
        )

    def cell(self, row: Row, column: str) -> str:
        n = self.index.get(column)
        return row.cells[n] if n is not None and n < len(row.cells) else ""

    def read_header(self) -> None:
        header = self.sheet.header
        if self.width > MAX_COLUMNS or len(self.sheet.rows) > MAX_ROWS:
            self.refuse(header, f"heads more than {MAX_COLUMNS} columns or {MAX_ROWS} rows.")
            return
        unknown = []
        for n, heading in enumerate(header.cells[: self.width]):
            column = columns.column_named(heading)
            if columns.is_exact(heading) and self.exact_column is None:
                self.exact_column = n
            elif column is None:
                unknown.append(heading)
                self.leave_out_column(n, heading)
            elif column == "traits":
                self.trait_columns.append(n)
            elif self.index.setdefault(column, n) != n:
                twin = f"ranged_{column}"
                hint = f" The ranged value's heading is {twin}." if twin in RANGED else ""
                self.refuse_cell(header, column, f"is repeated in column {_letter(n)}.{hint}")
            elif column in DISTANCES and columns.names_another_length_unit(heading):
                self.refuse_cell(header, column, "must be in UD, as on the cards.")
        for column in REQUIRED:
            if column not in self.index:
                near = [h for h in unknown if nearest(h, PLACES) == column]
                hint = f" Is it {quoted(near[0])}?" if near else ""
                self.refuse_cell(header, column, f"is missing from the header.{hint}")

    def leave_out_column(self, n: int, heading: str) -> None:
        if any(n < len(row.cells) and row.cells[n] for row in self.sheet.rows):
            why = f"{quoted(heading)} is no known heading" if heading else "it has no heading"
            self.repairs.add(
                "column_ignored",
                f"Column {_letter(n)} was left out: {why}.{suggestion(heading, PLACES)}",
                ("rows", self.sheet.header.number),
            )

    def is_a_unit(self, row: Row) -> bool:
        """False for the header again, and with a warning, for a row that only comments."""
        if all(columns.column_named(self.cell(row, column)) == column for column in REQUIRED):
            return False
        if not self.is_a_remark(row):
            return True
        first = next(cell for cell in row.cells if cell)
        self.repairs.add(
            "row_ignored",
            f"Row {row.number} was left out: {quoted(first)} is not a unit with its values.",
            ("rows", row.number),
        )
        return False

    def is_a_remark(self, row: Row) -> bool:
        """A subheading, a note, a total, or a row that says what the columns are measured in."""
        first, *others = (cell for cell in row.cells if cell)
        if not others:
            return not holds_a_row(first)
        if columns.kind_named(self.cell(row, "kind")):
            return False
        if any(columns.names_another_length_unit(self.cell(row, column)) for column in DISTANCES):
            return False
        return bool(_TOTAL_OR_COMMENT.match(first)) or not re.search("[0-9]", "".join(row.cells))

    def lines_up(self, row: Row) -> bool:
        """Whether each cell can be trusted to stand under its own heading."""
        separator = self.sheet.separator
        expected = len(self.sheet.header.cells)
        if sum(map(bool, row.cells)) == 1:
            self.refuse(row, f"is not separated by {quoted(separator)}, as the header is.")
        elif any(row.cells[self.width :]) or (len(row.cells) > expected and self.may_be_split(row)):
            example = ", such as a decimal comma," if separator == "," else ""
            self.refuse(
                row,
                f"has {len(row.cells)} cells, and the header has {self.width} headings."
                f" A cell with {quoted(separator)} in it{example} needs quotes around it.",
            )
        else:
            self.warn_if_short(row)
            return True
        return False

    def warn_if_short(self, row: Row) -> None:
        """Typed rows often stop at their last value, but one short row among full ones is odd."""
        full = sum(count for length, count in self.lengths.items() if length >= self.width)
        if len(row.cells) < self.width and full * 2 >= len(self.sheet.rows):
            self.repairs.add(
                "row_short",
                f"Row {row.number} has {len(row.cells)} cells of {self.width}; the rest were read"
                " as empty. Check that none is missing.",
                ("rows", row.number),
            )

    def may_be_split(self, row: Row) -> bool:
        """Whether a bare decimal comma may be what pushed an empty cell past the header."""
        return (
            self.sheet.separator == ","
            and (len(self.lengths) > 1 or len(self.sheet.rows) == 1)
            and any(
                row.cells[n].isdigit() and row.cells[n + 1].isdigit()
                for column, n in self.index.items()
                if column in DISTANCES
            )
        )

    def read_card(self, row: Row) -> PoolCard | None:
        values: dict[str, Any] = {}
        problems: dict[str, str] = {}
        for column in self.index:
            try:
                if (value := columns.read_cell(column, self.cell(row, column))) is not None:
                    values[column] = value
            except BadCell as error:
                problems[column] = str(error)
        problems = _missing_or_crossed(values) | problems
        exact = self.exact(row)
        if _is_same_name(exact, values.get("name")):
            problems.pop("name", None)
            values.pop("name", None)
            values |= {} if exact.name is None else {"name": exact.name}
        if card := self.checked_card(row, values, problems):
            card.ranged = card.ranged or exact.ranged
            card.traits = self.read_traits(row, exact) or exact.traits
        return card

    def checked_card(
        self, row: Row, values: dict[str, Any], problems: dict[str, str]
    ) -> PoolCard | None:
        if not problems:
            with suppress(msgspec.ValidationError):  # the slow walk is only to name the faults
                return msgspec.convert(_nested(values), PoolCard)
        card, flaws = conform(_nested(values), PoolCard, None)
        for flaw in flaws:
            if (column := _COLUMN_AT.get(tuple(map(str, flaw.path)), "")) in values:
                problems[column] = flaw.problem
        for column in PLACES:
            if column in problems:
                self.refuse_cell(row, column, problems[column])
        return None if problems else msgspec.convert(card, PoolCard)

    def exact(self, row: Row) -> Exact:
        n = self.exact_column
        if n is None or n >= len(row.cells):
            return Exact()
        if (exact := read_exact(row.cells[n])) is None:
            self.repairs.add(
                "cell_ignored",
                f"{self.row_label(row)}, {self.column_label(n)} was left out: it is not as an"
                " export wrote it.",
                ("rows", row.number),
            )
        return exact or Exact()

    def read_traits(self, row: Row, exact: Exact) -> list[Preset | Trait]:
        filled = [n for n in self.trait_columns if n < len(row.cells) and row.cells[n]]
        if not filled:
            return []
        label = self.row_label(row)
        cells = ((f"{label}, {self.column_label(n)}", row.cells[n]) for n in filled)
        return self.traits.read_row(row.number, cells, exact.traits or ())


def _is_same_name(exact: Exact, read: str | None) -> bool:
    """A name that the player has changed since the export outranks the exact one."""
    if exact.name is msgspec.UNSET:
        return False
    return columns.read_cell("name", name_cell(exact.name)) == read


def _shoots(values: dict[str, Any]) -> bool:
    """Zeros all through are how some sheets say that there is no ranged attack."""
    return any(values.get(column) for column in (*RANGED, "javelin"))


def _missing_or_crossed(values: dict[str, Any]) -> dict[str, str]:
    problems = {column: "needs a value." for column in REQUIRED if column not in values}
    if _shoots(values):
        needs = f"has no value, and a ranged attack needs {listed(RANGED, 'and')}."
        problems |= {column: needs for column in RANGED if column not in values}
        if "long" in values and values.get("short", 0) > values["long"]:
            problems["short"] = f"is more than the long range, {values['long']:g}."
    return problems


def _nested(values: dict[str, Any]) -> dict[str, Any]:
    card: dict[str, Any] = {}
    for column, value in values.items():
        *group, field = PLACES[column]
        (card.setdefault(group[0], {}) if group else card)[field] = value
    if not _shoots(values):
        card.pop("ranged", None)
    return card
