"""A name for each card, from its other cells if the sheet gives it none."""

from dataclasses import replace
from textwrap import shorten

from kibitz.sheets.cells import number_in
from kibitz.sheets.formats.image_files import names_a_picture
from kibitz.sheets.headings import NAME, is_numbering
from kibitz.sheets.rows import Row, lone_cells
from kibitz.sheets.tables import Table, listed

_LONGEST, _MOST_CELLS = 40, 3
_NARROW = 3  # In a wider sheet, a lone cell is more likely a remark than a card.


def with_a_name_column(table: Table, count: str | None) -> Table:
    """A first column of short words, mostly different, holds the names whatever its heading."""
    if table.name_column:
        return table
    first = next(iter(_telling(table, count)), None)
    cells = [row.cells[first] for row in table.rows] if first else []
    are_names = 3 * len(set(cells)) > 2 * len(cells) and all(
        0 < len(cell) <= _LONGEST and number_in(cell) is None for cell in cells
    )
    source = f"the column {table.labels[first]!r}" if first and are_names else "their first cells"
    table.notices.append(
        f"{table.path.name}, row {table.header_row} is read as the headings. None of them is "
        f"'name', so the cards are named from {source}."
    )
    return replace(table, name_column=first) if are_names else table


def names_in(table: Table, count: str | None) -> list[str]:
    column, telling = table.name_column, _telling(table, count)
    names, nameless = [], []
    for row in table.rows:
        if column and column in row.spoilt:
            raise table.refusal(row, column, row.spoilt[column])
        if not (name := row.cells[column] if column else ""):
            name = _made_up(row, telling)
            if not name or (column and len(row.filled) == 1 and len(table.labels) > _NARROW):
                why = "every card needs a name. Write one, or delete a row that is no card."
                raise table.refusal(row, column or NAME, why)
            nameless.append(row)
        names.append(name)
    if column and nameless:
        table.notices.append(
            f"{table.path.name}, {listed(nameless)}, column {column!r}: this is empty, so the card "
            "is named from its other cells. If it is no card, put # in front."
        )
    bare = [row for row in lone_cells(table.rows) if column and row.cells[column]]
    if bare and len(telling) > _NARROW:
        table.notices.append(
            f"{table.path.name}, {listed(bare)}: {bare[0].filled[0][:40]!r} has only a name, and "
            "is read as a card. If it is a section's title, put # in front."
        )
    return names


def _telling(table: Table, count: str | None) -> list[str]:
    """The columns that say what a card is. Ids and pictures come last."""

    def is_dull(column: str) -> bool:
        return is_numbering(column) or names_a_picture(table.rows[0].cells[column])

    return sorted((column for column in table.columns if column != count), key=is_dull)


def _made_up(row: Row, columns: list[str]) -> str:
    shown = row.shown
    first, *rest = [shown[column] for column in columns if shown[column]][:_MOST_CELLS] or [""]
    for cell in rest:
        if len(first) + len(cell) < _LONGEST:
            first += f" {cell}"
    short = shorten(first[: 2 * _LONGEST], _LONGEST, placeholder="…")
    return short if len(short) > 1 else first[:_LONGEST]
