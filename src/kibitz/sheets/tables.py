"""A spreadsheet, however it was saved, as a header and rows of clean text."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import CARD_LIMIT
from kibitz.sheets import rows as row_kinds
from kibitz.sheets.formats.decoding import as_western, telling_words
from kibitz.sheets.formats.delimited import SAVE_AGAIN
from kibitz.sheets.formats.files import find_sheet, open_sheets
from kibitz.sheets.formats.raw import RawRow, ShownNumber, Spoilt, cleaned
from kibitz.sheets.formats.twins import refuse_if_stale
from kibitz.sheets.headers import Header, column_letters, find_header, place_of
from kibitz.sheets.headings import QUANTITY
from kibitz.sheets.rows import Row
from kibitz.sheets.spoilage import BECAME_A_DATE, is_about_dates, spoilt_cells, ungarbled

MOST_CELLS = 2_000_000
_ROOM_FOR_TITLES = 100
_MOST_NAMED = 5


@dataclass(frozen=True, eq=False)
class Table:
    """`labels` has each column's heading as typed. `unheaded` has those of cells under none."""

    path: Path
    place: str
    header_row: int
    labels: dict[str, str]
    name_column: str | None
    rows: list[Row]
    separator: str
    unheaded: list[str]
    notices: list[str]

    @property
    def columns(self) -> list[str]:
        return list(self.labels)

    def where(self, row: Row, column: str) -> str:
        """For a note. A refusal gives the whole path."""
        return f"{self.path.name}, row {row.number}, column {column!r}"

    def refusal(self, row: Row, column: str, why: str) -> BadInput:
        return BadInput(f"{self.place}, row {row.number}, column {column!r}: {why}")


def read_table(
    path: Path, wanted: Collection[str] = (), sheet: str | None = None, encoding: str | None = None
) -> Table:
    """`wanted` headings help to find the header, and the worksheet if `sheet` does not name it."""
    path, notices = find_sheet(path)
    refuse_if_stale(path)
    return table_under(
        find_header(open_sheets(path, encoding), wanted, sheet, path), wanted, path, notices
    )


def table_under(header: Header, wanted: Collection[str], path: Path, notices: list[str]) -> Table:
    place = place_of(path, header.sheet)
    raw_rows, unheaded = _rows_under(header, place)
    _fill_merged_cells(raw_rows, header, place)
    header = _without_a_side_table(header, raw_rows, unheaded, wanted, notices, path.name)
    rows = [_cleaned(raw, header) for raw in raw_rows]
    _mark_spoilt_cells(rows, header)
    table = Table(
        path,
        place,
        header.row,
        header.labels_by_name,
        header.name_column,
        _cards_among(rows, header, path, notices),
        header.sheet.separator,
        [column_letters(at) for at in sorted(unheaded)],
        notices,
    )
    notices += _about_the_layout(header, path.name)
    if header.sheet.guess:
        notices += _about_the_guess(table, rows, header.sheet.guess)
    return table


def listed(rows: Sequence[Row]) -> str:
    """Such as "rows 2 and 5"."""
    *others, last = [str(row.number) for row in rows[:_MOST_NAMED]]
    if len(rows) > _MOST_NAMED:
        others, last = [*others, last], f"{len(rows) - _MOST_NAMED:,} more"
    return f"rows {', '.join(others)} and {last}" if others else f"row {last}"


def _rows_under(header: Header, place: str) -> tuple[list[RawRow], set[int]]:
    """Also the columns that have cells but no heading."""
    most = min(CARD_LIMIT, MOST_CELLS // len(header.columns))
    too_many = BadInput(
        f"{place} has over {most:,} rows. The limits are {CARD_LIMIT:,} cards "
        f"and {MOST_CELLS:,} cells. Use fewer."
    )
    if header.sheet.filled_rows > most + _ROOM_FOR_TITLES:
        raise too_many
    rows: list[RawRow] = []
    used: set[int] = set()
    width = 0
    for row in header.sheet.rows():
        if row.number == header.row:
            width = row.width
        elif row.number > header.row:
            if len(rows) == most:
                raise too_many
            if not row_kinds.is_remark(row.cells[min(row.cells)]):
                if row.width > width and (last := max(row.cells)) >= width:
                    raise BadInput(
                        f"{place}, row {row.number}, column {column_letters(last)}: there are more "
                        "cells than headings. Put quotes around a cell that holds "
                        f"{header.sheet.separator!r}, or add a heading."
                    )
                used.update(at for at, cell in row.cells.items() if str(cell).strip())
            headed = {at: row.cells[at] for at in header.columns if at in row.cells}
            rows.append(RawRow(row.number, headed))
    return rows, used - header.columns.keys()


def _without_a_side_table(
    header: Header,
    rows: list[RawRow],
    unheaded: set[int],
    wanted: Collection[str],
    notices: list[str],
    file: str,
) -> Header:
    """Beyond an empty column, a block that ends before the cards do is a table of its own."""
    places = sorted(header.columns)
    gap = next((at for at in places[2:] if at - 1 not in (*places, *unheaded)), None)
    side = [at for at in places if gap and at >= gap]
    is_beside = [any(row.cells.get(at) for at in side) for row in rows]
    ends_early = 0 < sum(is_beside) < len(rows) and all(is_beside[: sum(is_beside)])
    is_used = {header.columns[at] for at in side} & {*wanted, QUANTITY, header.name_column}
    if len(side) < 2 or is_used or not ends_early:
        return header
    notices.append(
        f"{file}, columns {column_letters(side[0])} to {column_letters(side[-1])}: left out as a "
        f"table of their own. If they are the cards', delete column {column_letters(side[0] - 1)}."
    )
    return header._replace(columns={at: header.columns[at] for at in places if at not in side})


def _about_the_layout(header: Header, file: str) -> Iterator[str]:
    if header.passed_over and (len(header.labels) > 1 or len(header.passed_over) > 1):
        yield (
            f"{file}, row {header.row} is read as the headings, so the rows above it are left "
            "out. If they are cards, put the heading 'name' over the cards' names in the top row."
        )
    names = [at for at, column in header.columns.items() if column == header.name_column]
    for rows, columns in header.sheet.merges:
        if len(rows) > 1 and rows.start > header.row and any(at in columns for at in names):
            yield (
                f"{file}, rows {rows.start} to {rows[-1]} share a name, and each is read as a card "
                "of its own. If they are one card, put its text in one row."
            )
            break
    if header.sheet.has_pictures:
        yield (
            f"{file} has pictures in it, which cannot be read. Save each as a file in the game's "
            "folder, and write its name in a column headed 'image'."
        )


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
    row = Row(raw.number, {}, {}, {})
    for at, column in header.columns.items():
        cell = raw.cells.get(at, "")
        if isinstance(cell, Spoilt):
            cell, row.spoilt[column] = cell
        elif isinstance(cell, ShownNumber):
            cell, row.numbers[column] = cell
        row.cells[column] = cleaned(cell)
    return row


def _mark_spoilt_cells(rows: list[Row], header: Header) -> None:
    for column in header.columns.values():
        found = spoilt_cells([row.cells[column] for row in rows])
        holds_dates = is_about_dates(column)
        for row in rows if found or holds_dates else ():
            if (cell := row.cells[column]) in found:
                row.spoilt[column] = found[cell]
            if holds_dates and row.spoilt.get(column) == BECAME_A_DATE.format(cell):
                del row.spoilt[column]


def _cards_among(rows: list[Row], header: Header, path: Path, notices: list[str]) -> list[Row]:
    name, file = header.name_column, path.name

    def leave_out(found: list[Row], what: str, fix: str) -> list[Row]:
        if found:
            found = sorted(found, key=lambda row: row.number)
            notices.append(
                f"{file}, {listed(found)}: left out as {what}, such as "
                f"{', '.join(found[0].filled)[:40]!r}. If that is a card, {fix}."
            )
        numbers = {row.number for row in found}
        return [row for row in rows if row.number not in numbers]

    labels = header.labels_by_name
    rows = [row for row in rows if not row_kinds.is_padding(row, labels, name)]
    taken = {row.number for row in rows}
    gaps = {row.number for row in rows if row.number - 1 not in taken}
    for row in rows:
        if (
            row.number in gaps
            and row is not rows[0]
            and row_kinds.is_second_header(row, labels, name)
        ):
            raise BadInput(
                f"{place_of(path, header.sheet)}, row {row.number}: a second table starts here, "
                "with other headings. Move it to a sheet of its own, or put all the headings in "
                f"row {header.row}."
            )
    rows = leave_out(row_kinds.comments_in(rows), "comments", "put \\ in front of it")
    for row in rows:
        row_kinds.unescape(row)
    if len(rows) > 1 and row_kinds.is_units(rows[0], rows[1:], name):
        rows = leave_out(rows[:1], "units", "give it a name")
    rows = leave_out(row_kinds.sections_in(rows, gaps), "section titles", "fill another cell")
    totals = row_kinds.totals_in(rows, name)
    if totals and totals == rows[-1:] and len(totals[0].filled) < len(labels):
        rows.pop()
    elif totals:
        rows = leave_out(totals, "totals", "give it another name")
    elif rows and row_kinds.is_called_total(rows[-1], name):
        notices.append(
            f"{file}, row {rows[-1].number} is read as a card. If it holds totals, delete it."
        )
    return rows


def _about_the_guess(table: Table, rows: list[Row], guess: str) -> Iterator[str]:
    header = Row(table.header_row, table.labels, {}, {})
    affected = [
        (row, column, cell)
        for row in (*rows, header)
        for column, cell in row.cells.items()
        if not cell.isascii()
    ]
    for row, column, cell in affected:
        if any(map(str.isascii, cell)) and (meant := ungarbled(as_western(cell, guess))):
            why = f"{meant[:40]!r} is UTF-8, but other rows are damaged or are not. {SAVE_AGAIN}"
            raise table.refusal(row, column, why)
    if found := telling_words([cell for *_, cell in affected], guess):
        row, column, _ = affected[found[0]]
        yield (
            f'{table.where(row, column)}: {found[1]} To be sure, save the file as "CSV UTF-8". '
            f'Or add `encoding="{guess}"` to `read_cards`, with the right name if that is wrong.'
        )
