"""Finding the cards in a file: which worksheet or separator, and which row is the header."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kibitz.engine.errors import BadInput, unknown
from kibitz.sheets.delimited import OddQuote
from kibitz.sheets.raw import RawRow, RawSheet, Spoilt

KEY_COLUMN, QUANTITY = "name", "quantity"
MOST_COLUMNS = 200
_ALSO_QUANTITY = ("qty", "copies")
_HEADER_WITHIN = 50
_LONGEST_HEADING = 500  # Any cell near the top is tried as one, however long.


class Header(NamedTuple):
    sheet: RawSheet
    row: int
    columns: dict[int, str]


def heading(cell: str | Spoilt) -> str:
    text = (cell if isinstance(cell, str) else cell.text).strip()[:_LONGEST_HEADING]
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", text).lower()).strip("_")


def place_of(path: Path, sheet: RawSheet) -> str:
    return f"{path}, sheet {sheet.title!r}" if sheet.title else str(path)


def column_letters(at: int) -> str:
    before, letter = divmod(at, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def find_header(
    sheets: list[RawSheet], wanted: Collection[str], title: str | None, path: Path
) -> Header:
    """Of the rows with a `name` cell, the first with the most of the `wanted` headings."""

    def fit(header: Header) -> tuple[int, bool]:
        return len({*wanted} & {*header.columns.values()}), len(header.columns) > 1

    sheets = _sheets_to_search(sheets, title, path)
    tops = [list(_top(sheet)) for sheet in sheets]
    found = [
        max(headers, key=fit)
        for top in tops
        if (headers := [each for each in top if KEY_COLUMN in each.columns.values()])
    ]
    if not found:
        raise _no_header(sheets, [row for top in tops for row in top if row.columns], path)
    best = [header for header in found if fit(header) == max(map(fit, found))]
    if len(best) > 1 and best[0].sheet.title:
        titles = [header.sheet.title for header in best]
        raise BadInput(
            f"{path} has cards on several sheets: {', '.join(titles)}. "
            f'Choose one in `read_cards`, by adding `sheet="{titles[0]}"`.'
        )
    return _checked(max(best, key=lambda header: len(header.columns)), wanted, path)


def _sheets_to_search(sheets: list[RawSheet], title: str | None, path: Path) -> list[RawSheet]:
    if title is None:
        return [sheet for sheet in sheets if not sheet.hidden]
    if not any(sheet.title for sheet in sheets):
        raise BadInput(f"{path} has no worksheets. Leave `sheet=` out, or save it as .xlsx.")
    for sheet in sheets:
        if sheet.title.strip().lower() == title.strip().lower():
            return [sheet]
    raise BadInput(f"In {path}: {unknown('sheet', title, [sheet.title for sheet in sheets])}")


def _top(sheet: RawSheet) -> Iterator[Header]:
    with suppress(OddQuote):
        yield from (_as_header(sheet, row) for row in islice(sheet.rows(), _HEADER_WITHIN))


def _as_header(sheet: RawSheet, row: RawRow) -> Header:
    cells = islice(row.cells.items(), MOST_COLUMNS + 1)
    return Header(sheet, row.number, {at: name for at, cell in cells if (name := heading(cell))})


def _no_header(sheets: list[RawSheet], rows: list[Header], path: Path) -> BadInput:
    if not rows:
        for sheet in sheets:
            next(sheet.rows(), None)  # Raises, if an odd quote is why.
        return BadInput(
            f"{path} is empty. Give it a column headed 'name', and a row for each card."
        )
    widest = max(rows, key=lambda header: len(header.columns))
    return BadInput(
        f"{place_of(path, widest.sheet)}, row {widest.row}: there is no column headed 'name', only "
        f"{', '.join(widest.columns.values())[:200]}. Put that heading over the cards' names."
    )


def _checked(header: Header, wanted: Collection[str], path: Path) -> Header:
    place = f"{place_of(path, header.sheet)}, row {header.row}"
    if len(header.columns) > MOST_COLUMNS:
        raise BadInput(f"{place}: there are over {MOST_COLUMNS} columns. Delete some.")
    has_quantity = QUANTITY in header.columns.values()
    first_at: dict[str, int] = {}
    for at, name in header.columns.items():
        if name in _ALSO_QUANTITY and name not in wanted and not has_quantity:
            name = QUANTITY
        if first_at.setdefault(name, at) != at:
            raise BadInput(
                f"{place}: two columns are headed {name!r}, "
                f"{column_letters(first_at[name])} and {column_letters(at)}. Rename one."
            )
    return header._replace(columns={at: name for name, at in first_at.items()})
