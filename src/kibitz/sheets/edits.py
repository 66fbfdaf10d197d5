"""Changes to single cells, which are made as a sheet is read. The file is left alone."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import CARD_LIMIT
from kibitz.engine.components.notation import LARGEST_AMOUNT, Notation
from kibitz.sheets.cells import whole_number
from kibitz.sheets.readers import Column
from kibitz.sheets.rows import Row
from kibitz.sheets.tables import Table

COPIES = "copies"


class Edit(NamedTuple):
    """It is for every row with this `key`. With no `column`, it sets the number of copies.

    With a `figure`, it sets only that number of a price or an effect.
    """

    setting: str
    key: tuple[str, ...]
    column: str | None
    text: str
    figure: str = ""


def key_of(table: Table, row: Row, count: str | None) -> tuple[str, ...]:
    """Rows that differ only in their counts are one card."""
    return table.place, *(cell for column, cell in row.shown.items() if column != count)


def edited(
    table: Table,
    copies: list[int],
    count: str | None,
    columns: Mapping[str, Column],
    edits: Sequence[Edit],
) -> tuple[Table, list[int]]:
    """Each column keeps the type that it has without the edits."""
    rows, copies, readers = table.rows[:], copies[:], {c.name: c for c in columns.values()}
    keys = [key_of(table, row, count) for row in rows] if edits else []
    for setting, key, column, text, figure in edits:
        for nth, at in enumerate(at for at, each in enumerate(keys) if each == key):
            if column is None:
                copies[at] = 0 if nth else _count(setting, text)
                rows[at] = _with(rows[at], count, str(copies[at])) if count else rows[at]
                continue
            cell = (
                _refigured(readers[column].value(rows[at]), figure, setting, text)
                if figure
                else text
            )
            rows[at] = _with(rows[at], column, cell)
            if column in readers and not readers[column].accepts(rows[at]):
                raise BadInput(f"{setting} must be {readers[column].kind}, not {text!r}.")
    return (replace(table, rows=rows) if edits else table), copies


def _refigured(cell: Notation, figure: str, setting: str, text: str) -> str:
    if figure not in cell.figures:
        raise BadInput(f"{setting} cannot be set, since its whole cell has been changed too.")
    least = -LARGEST_AMOUNT if cell.is_signed(figure) else 0
    with suppress(ValueError):
        if least <= (value := whole_number(text)) <= LARGEST_AMOUNT:
            return cell.with_figure(figure, value)
    raise BadInput(
        f"{setting} must be a whole number from {least:,} to {LARGEST_AMOUNT:,}, not {text!r}."
    )


def _with(row: Row, column: str, text: str) -> Row:
    numbers, spoilt = (
        {c: v for c, v in d.items() if c != column} for d in (row.numbers, row.spoilt)
    )
    return Row(row.number, row.cells | {column: text}, numbers, spoilt)


def _count(setting: str, text: str) -> int:
    try:
        if 0 <= (count := whole_number(text)) <= CARD_LIMIT:
            return count
    except ValueError:
        pass
    raise BadInput(f"{setting} must be a whole number from 0 to {CARD_LIMIT:,}, not {text!r}.")
