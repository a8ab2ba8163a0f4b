"""A spreadsheet of unit cards, saved as a workbook or as CSV, into a pool for the set-up."""

import re
from collections import Counter
from contextlib import suppress
from functools import partial
from typing import Any, Final

import msgspec
from msgspec.structs import replace

from onus_solo.errors import InvalidRequest
from onus_solo.messages import say
from onus_solo.model.base import MAX_CARDS
from onus_solo.model.problems import Fault
from onus_solo.model.requests import PoolCard
from onus_solo.model.rosters import RosterImport
from onus_solo.model.traits import Preset, Trait
from onus_solo.reading import columns
from onus_solo.reading.body import check_size
from onus_solo.reading.columns import (
    DISTANCES,
    PLACES,
    RANGED,
    REQUIRED,
    BadCell,
    heading_of,
    nearest_heading,
)
from onus_solo.reading.conform import conform
from onus_solo.reading.exact import Exact, name_cell, read_exact
from onus_solo.reading.faults import (
    MAX_FAULTS,
    listed,
    pointer,
    printable,
    quoted,
)
from onus_solo.reading.repairs import Repairs
from onus_solo.reading.rows import MAX_COLUMNS, MAX_ROWS, Row, Sheet, row_fault
from onus_solo.reading.sheet import holds_a_row, read_csv
from onus_solo.reading.text import ZIP
from onus_solo.reading.traits import TraitReader

_TOTAL_OR_COMMENT: Final = re.compile(
    r"#|(grand |sub)?(total|totals|totales|sum|suma)\b", re.IGNORECASE
)
_COLUMN_AT: Final = {place: column for column, place in PLACES.items()}


def import_roster(data: bytes) -> RosterImport:
    """Raises `InvalidRequest` with every wrong cell, by the row number that a spreadsheet shows."""
    check_size(len(data))
    repairs = Repairs()
    pool = _Import(_read_sheet(data, repairs), repairs).read()
    return RosterImport(pool=pool, warnings=repairs.notices())


def _read_sheet(data: bytes, repairs: Repairs) -> Sheet:
    if not data.startswith(ZIP):
        return read_csv(data, repairs)
    from onus_solo.reading.workbook import read_workbook  # openpyxl is slow to import

    return read_workbook(data, repairs)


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
        last = max(n for n, heading in enumerate(headings) if heading)
        # In CSV, a cell past the last heading was pushed there. In a workbook, it was put there.
        self.width = last + 1 if sheet.separator else len(headings)
        self.garbled: str | None = None  # a refused cell that the wrong encoding may have spoilt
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
                    self.refuse(row, say("row.past_limit", most=MAX_CARDS))
                    break
        if not pool and not self.faults:
            self.refuse(self.sheet.header, say("row.no_units"))
        self.stop_at_faults()
        self.traits.warn(self.repairs)
        return pool

    def stop_at_faults(self) -> None:
        if not self.faults:
            return
        faults = self.faults
        if self.garbled:
            cause = say("sheet.garbled", text=quoted(self.garbled))
            faults = [Fault(pointer="#", detail=cause), *faults]
        if self.sheet.name:
            opening = say("workbook.in_sheet", name=quoted(self.sheet.name))
            faults = [replace(fault, detail=opening + fault.detail) for fault in faults]
        raise InvalidRequest(faults[:MAX_FAULTS])

    def refuse(self, row: Row, problem: str) -> None:
        self.faults.append(row_fault(row.number, problem))

    def row_label(self, row: Row) -> str:
        name = "" if row is self.sheet.header else self.cell(row, "name")
        return say("sheet.row", row=row.number) + (f" ({printable(name)})" if name else "")

    def place(self, row: Row, n: int) -> str:
        column = say("sheet.column", letter=_letter(n), heading=quoted(self.sheet.header.cells[n]))
        return f"{self.row_label(row)}, {column}"

    def heading(self, column: str) -> str:
        """As the player typed it, if the sheet has the column."""
        n = self.index.get(column)
        return heading_of(column) if n is None else printable(self.sheet.header.cells[n])

    def refuse_cell(self, row: Row, column: str, problem: str) -> None:
        if column in self.index:
            place, cells = self.place(row, self.index[column]), [self.cell(row, column)]
        else:
            absent = say("sheet.absent_column", heading=quoted(heading_of(column)))
            place, cells = f"{self.row_label(row)}, {absent}", self.sheet.header.cells
        if self.sheet.is_guessed and not self.garbled:
            self.garbled = next((cell for cell in cells if not _is_legible(cell)), None)
        detail = say("sheet.cell_fault", place=place, problem=problem)
        self.faults.append(Fault(pointer=pointer(("rows", row.number, column)), detail=detail))

    def cell(self, row: Row, column: str) -> str:
        n = self.index.get(column)
        return row.cells[n] if n is not None and n < len(row.cells) else ""

    def read_header(self) -> None:
        header = self.sheet.header
        if self.width > MAX_COLUMNS or len(self.sheet.rows) > MAX_ROWS:
            self.refuse(header, say("row.huge_sheet", columns=MAX_COLUMNS, rows=MAX_ROWS))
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
                hint = say("cell.ranged_twin", heading=heading_of(twin)) if twin in RANGED else ""
                self.refuse_cell(header, column, say("cell.repeated", letter=_letter(n)) + hint)
            elif column in DISTANCES and columns.names_another_length_unit(heading):
                self.refuse_cell(header, column, say("cell.not_ud"))
        for column in REQUIRED:
            if column not in self.index:
                near = [
                    h for h in unknown if columns.column_named(nearest_heading(h) or "") == column
                ]
                hint = say("cell.is_it", heading=quoted(near[0])) if near else ""
                self.refuse_cell(header, column, say("cell.no_heading") + hint)

    def leave_out_column(self, n: int, heading: str) -> None:
        if any(n < len(row.cells) and row.cells[n] for row in self.sheet.rows):
            if heading:
                text = say("sheet.unknown_column", letter=_letter(n), heading=quoted(heading))
            else:
                text = say("sheet.bare_column", letter=_letter(n))
            if meant := nearest_heading(heading):
                text += say("word.suggestion", word=quoted(meant))
            self.repairs.add("column_ignored", text, ("rows", self.sheet.header.number))

    def is_a_unit(self, row: Row) -> bool:
        """False for the header again, and with a warning, for a row that only comments."""
        if all(columns.column_named(self.cell(row, column)) == column for column in REQUIRED):
            return False
        if not self.is_a_remark(row):
            return True
        first = next(cell for cell in row.cells if cell)
        self.repairs.add(
            "row_ignored",
            say("sheet.remark", row=row.number, text=quoted(first)),
            ("rows", row.number),
        )
        return False

    def is_a_remark(self, row: Row) -> bool:
        """A subheading, a note, a total, or a row that says what the columns are measured in."""
        first, *others = (cell for cell in row.cells if cell)
        if not others:
            return not (self.sheet.separator and holds_a_row(first))
        if columns.kind_named(self.cell(row, "kind")):
            return False
        if any(columns.names_another_length_unit(self.cell(row, column)) for column in DISTANCES):
            return False
        return bool(_TOTAL_OR_COMMENT.match(first)) or not re.search("[0-9]", "".join(row.cells))

    def lines_up(self, row: Row) -> bool:
        """Whether each cell can be trusted to stand under its own heading."""
        separator = self.sheet.separator
        if not separator:
            return True
        expected = len(self.sheet.header.cells)
        if sum(map(bool, row.cells)) == 1:
            self.refuse(row, say("row.not_separated", separator=quoted(separator)))
        elif any(row.cells[self.width :]) or (len(row.cells) > expected and self.may_be_split(row)):
            example = say("row.decimal_comma") if separator == "," else ""
            counts = {"count": len(row.cells), "width": self.width}
            problem = say("row.extra_cells", separator=quoted(separator), example=example, **counts)
            self.refuse(row, problem)
        else:
            self.warn_if_short(row)
            return True
        return False

    def warn_if_short(self, row: Row) -> None:
        """Typed rows often stop at their last value, but one short row among full ones is odd."""
        full = sum(count for length, count in self.lengths.items() if length >= self.width)
        if len(row.cells) < self.width and full * 2 >= len(self.sheet.rows):
            text = say("sheet.short_row", row=row.number, count=len(row.cells), width=self.width)
            self.repairs.add("row_short", text, ("rows", row.number))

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
        problems = self.missing_or_crossed(values) | problems
        exact = self.exact(row)
        if _is_same_name(exact, values.get("name")):
            problems.pop("name", None)
            values.pop("name", None)
            values |= {} if exact.name is None else {"name": exact.name}
        problems |= self.uncomputed(row)
        if card := self.checked_card(row, values, problems):
            card.ranged = card.ranged or exact.ranged
            card.traits = self.read_traits(row, exact) or exact.traits
        return card

    def uncomputed(self, row: Row) -> dict[str, str]:
        if not row.uncomputed:
            return {}
        read = [*self.index.items(), *(("traits", n) for n in self.trait_columns)]
        return {column: say("cell.uncomputed") for column, n in read if n in row.uncomputed}

    def missing_or_crossed(self, values: dict[str, Any]) -> dict[str, str]:
        problems = {column: say("cell.empty") for column in REQUIRED if column not in values}
        if _shoots(values):
            if missing := [column for column in RANGED if column not in values]:
                headings = listed(map(self.heading, RANGED), "and")
                problems |= dict.fromkeys(missing, say("cell.half_ranged", headings=headings))
            if "long" in values and values.get("short", 0) > values["long"]:
                problems["short"] = say("cell.past_long", long=values["long"])
        return problems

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
            text = say("sheet.cell_fault", place=self.place(row, n), problem=say("cell.not_exact"))
            self.repairs.add("cell_ignored", text, ("rows", row.number))
        return exact or Exact()

    def read_traits(self, row: Row, exact: Exact) -> list[Preset | Trait]:
        filled = [n for n in self.trait_columns if n < len(row.cells) and row.cells[n]]
        if not filled:
            return []
        cells = ((partial(self.place, row, n), row.cells[n]) for n in filled)
        return self.traits.read_row(row.number, cells, exact.traits or ())


def _is_legible(cell: str) -> bool:
    """Whether it has no accent, or is a known word, accents and all."""
    return cell.isascii() or bool(columns.column_named(cell) or columns.kind_named(cell))


def _is_same_name(exact: Exact, read: str | None) -> bool:
    """A name that the player has changed since the export outranks the exact one."""
    if exact.name is msgspec.UNSET:
        return False
    return columns.read_cell("name", name_cell(exact.name)) == read


def _shoots(values: dict[str, Any]) -> bool:
    """Zeros all through are how some sheets say that there is no ranged attack."""
    return any(values.get(column) for column in (*RANGED, "javelin"))


def _nested(values: dict[str, Any]) -> dict[str, Any]:
    card: dict[str, Any] = {}
    for column, value in values.items():
        *group, field = PLACES[column]
        (card.setdefault(group[0], {}) if group else card)[field] = value
    if not _shoots(values):
        card.pop("ranged", None)
    return card
