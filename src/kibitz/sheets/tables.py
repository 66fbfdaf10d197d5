"""A spreadsheet, however it was saved, as a header and rows of clean text."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from kibitz.engine.errors import BadInput
from kibitz.engine.minting import CARD_LIMIT
from kibitz.sheets.cells import number_in
from kibitz.sheets.files import find_sheet, open_sheets
from kibitz.sheets.headers import KEY_COLUMN, Header, column_letters, find_header, heading, place_of
from kibitz.sheets.raw import RawRow, Spoilt
from kibitz.sheets.spoilage import spoilt_cells

MOST_CELLS = 2_000_000
_ROOM_FOR_TITLES = 100
_INVISIBLE = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "\r": "\n"})
_UNTOUCHED = ("", "false", "0")  # As under a column of tick boxes, or of formulas.
_FENCE = "```"  # It comes along when cards are pasted from Markdown.
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|summe|gesamt)( cards)?:?", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    """`spoilt` says, by column, what is wrong with cells that have lost their value."""

    number: int
    cells: dict[str, str]
    spoilt: dict[str, str]


@dataclass(frozen=True)
class Table:
    path: Path
    place: str
    header_row: int
    columns: list[str]
    rows: list[Row]
    separator: str
    notices: list[str]


def read_table(path: Path, wanted: Collection[str] = (), sheet: str | None = None) -> Table:
    """`wanted` headings help to find the header, and the worksheet if `sheet` does not name it."""
    path, notices = find_sheet(path)
    header = find_header(open_sheets(path), wanted, sheet, path)
    place, columns = place_of(path, header.sheet), list(header.columns.values())
    raw_rows = _rows_under(header, place)
    _fill_merged_cells(raw_rows, header, place)
    rows = [row for raw in raw_rows if _holds_a_card(row := _cleaned(raw, header))]
    if rows and _TOTAL.fullmatch(rows[-1].cells[KEY_COLUMN]):
        last = f"{path.name}, row {rows[-1].number}"
        if _adds_up(rows[-1], rows[:-1]):
            rows.pop()
        else:
            notices.append(f"{last} is read as a card. If it holds totals, delete it.")
    for column in columns:
        if found := spoilt_cells([row.cells[column] for row in rows]):
            for row in rows:
                if row.cells[column] in found:
                    row.spoilt[column] = found[row.cells[column]]
    notices += header.sheet.notices
    return Table(path, place, header.row, columns, rows, header.sheet.separator, notices)


def _rows_under(header: Header, place: str) -> list[RawRow]:
    most = min(CARD_LIMIT, MOST_CELLS // len(header.columns))
    too_many = BadInput(
        f"{place} has over {most:,} rows. The limits are {CARD_LIMIT:,} cards "
        f"and {MOST_CELLS:,} cells. Use fewer."
    )
    if header.sheet.filled_rows > most + _ROOM_FOR_TITLES:
        raise too_many
    rows: list[RawRow] = []
    width = 0
    for row in header.sheet.rows():
        if row.number == header.row:
            width = row.width
        elif row.number > header.row:
            if len(rows) == most:
                raise too_many
            if row.width > width and (last := max(row.cells)) >= width:
                raise BadInput(
                    f"{place}, row {row.number}, column {column_letters(last)}: there are more "
                    "cells than headings. Put quotes around a cell that holds "
                    f"{header.sheet.separator!r}, or add a heading."
                )
            headed = {at: row.cells[at] for at in header.columns if at in row.cells}
            rows.append(RawRow(row.number, headed))
    return rows


def _fill_merged_cells(rows: list[RawRow], header: Header, place: str) -> None:
    """A merged cell's value belongs to every row and column that it covers."""
    numbers, room = [row.number for row in rows], MOST_CELLS
    for merge in header.sheet.merges:
        first, end = (bisect_left(numbers, at) for at in (merge.rows.start, merge.rows.stop))
        if first == end or numbers[first] != merge.rows.start:
            continue
        columns = [at for at in header.columns if at in merge.columns]
        room -= (end - first) * max(len(columns), 1)
        if room < 0:
            raise BadInput(f"{place} has over {MOST_CELLS:,} merged cells. Unmerge them.")
        value = rows[first].cells.get(merge.columns.start, "")
        if len(columns) > 1 and len(rows[first].cells) == 1:
            rows[first].cells.clear()  # A banner across the sheet, such as "Fire spells".
            continue
        for row in rows[first:end]:
            row.cells.update(dict.fromkeys(columns, value))


def _cleaned(raw: RawRow, header: Header) -> Row:
    row = Row(raw.number, {}, {})
    for at, column in header.columns.items():
        cell = raw.cells.get(at, "")
        if isinstance(cell, Spoilt):
            cell, row.spoilt[column] = cell
        if not cell.isascii() or "\r" in cell:
            cell = unicodedata.normalize("NFC", cell.replace("\r\n", "\n").translate(_INVISIBLE))
        row.cells[column] = cell.strip()
    return row


def _holds_a_card(row: Row) -> bool:
    name = row.cells[KEY_COLUMN]
    if not name and KEY_COLUMN not in row.spoilt:
        return any(cell.lower() not in _UNTOUCHED for cell in row.cells.values())
    repeats_header = name.lower() == KEY_COLUMN and all(
        heading(cell) == column for column, cell in row.cells.items()
    )
    return not repeats_header and name != _FENCE


def _adds_up(last: Row, above: list[Row]) -> bool:
    """A card may be called Total, so some column must add up as well."""
    return any(
        abs(sum(number_in(row.cells[column]) or 0 for row in above) - total) < 1e-6
        for column, cell in last.cells.items()
        if (total := number_in(cell))
    )
