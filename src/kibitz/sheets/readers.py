"""How each of a card's attributes is read from its column."""

import re
from collections.abc import Callable
from typing import Any, get_type_hints

from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import Card
from kibitz.sheets import cells
from kibitz.sheets.headings import NAME, heading, is_numbering
from kibitz.sheets.rows import Row
from kibitz.sheets.tables import Table
from kibitz.sheets.usage import CardUsage

_DECIMAL_COMMA = re.compile(r"[+-]?\d+,(\d\d?|\d{4,})")
_MILLIONS = re.compile(r"\D?\d{1,3}(,\d{3}){2,}")  # Here a comma can only group thousands.
_MOST_STRAYS = 0.25  # With more words than this, as among ranks, a column is text.


class Column:
    """One attribute. An empty cell gives nothing where the class has a default."""

    def __init__(self, table: Table, column: str, hint: Any, has_default: bool) -> None:
        self._table, self.name, self._has_default = table, column, has_default
        self._read = cells.reader_for(column, hint)
        self.kind = cells.kind_in_words(hint)
        self._takes_dashes = cells.takes_dashes(hint)
        texts = (row.cells[column] for row in table.rows)
        self._groups = not self._takes_dashes and any(map(_MILLIONS.fullmatch, texts))
        self._doubts = _doubts(table, column) if hint in (float, float | None) else None

    def has_value(self, row: Row) -> bool:
        return bool(self._text(row)) or self.name in row.spoilt or not self._has_default

    def value(self, row: Row) -> Any:
        if self.name in row.spoilt:
            raise self._table.refusal(row, self.name, row.spoilt[self.name])
        try:
            if self._doubts and self._doubts(row):
                cells.refuse_two_meanings(self._text(row), ".")
            return self._read(self._text(row))
        except ValueError as error:
            hint = " If this row is no card, put # in front." if len(row.filled) == 1 else ""
            raise self._table.refusal(row, self.name, f"{error}{hint}") from None

    def accepts(self, row: Row) -> bool:
        try:
            if self.has_value(row):
                self._read(self._text(row))
        except ValueError:
            return False
        return True

    def _text(self, row: Row) -> str:
        text = row.cells[self.name]
        if self._groups and cells.has_two_meanings(text, ","):
            return text.replace(",", "")
        return "" if not self._takes_dashes and cells.is_empty(text) else text


def columns_for(
    table: Table, kind: type[Card], count: str | None, usage: CardUsage
) -> dict[str, Column]:
    """By attribute, apart from the name."""
    if kind is Card:
        return {
            column: Column(table, column, _guessed(table, column, usage), has_default=False)
            for column, label in table.labels.items()
            if column not in (NAME, count) and (heading(label) or not is_numbering(column))
        }
    found, hints = {}, get_type_hints(kind)
    for name in kind._columns[1:]:
        if (column := heading(name)) in table.labels:
            found[name] = Column(table, column, hints[name], hasattr(kind, name))
        elif not hasattr(kind, name):
            raise BadInput(
                f"{table.place}, row {table.header_row}: there is no column {column!r}, which a "
                f"{kind.__name__} needs. Add it, or rename one of: {', '.join(table.columns)}."
            )
    return found


def _guessed(table: Table, column: str, usage: CardUsage) -> Any:
    """One slip must not turn a column of numbers into text, where "9" beats "10"."""
    texts = {row.cells[column] for row in table.rows}
    dashes = {text for text in texts if text and cells.is_empty(text)}
    guess = cells.guess_type(texts - dashes)
    if not usage.reads(column) and any(
        abs(cells.number_in(t) or 0) >= cells.LARGEST for t in texts
    ):
        return str
    if guess is not str:
        return str if any(map(usage.quotes, dashes)) and usage.reads(column) else guess
    words = {text for text in texts if not cells.is_empty(text) and cells.number_in(text) is None}
    filled = [row for row in table.rows if not cells.is_empty(row.cells[column])]
    strays = [row for row in filled if row.cells[column] in words]
    is_few = len(strays) <= _MOST_STRAYS * len(filled) or (len(strays) == 1 and len(filled) > 2)
    if not is_few or is_numbering(column) or column == table.name_column:
        return str
    if stray := next((row for row in strays if not usage.quotes(row.cells[column])), None):
        if column in stray.spoilt:
            return str  # It is refused for that.
        why = f"{stray.cells[column][:40]!r} is not a number, as the column's other cells are."
        if usage.reads(column):
            fix = (
                f"Write a number, or to read the column as text declare `{column}: str` in a class."
            )
            raise table.refusal(stray, column, f"{why} {fix}")
        table.notices.append(f"{table.where(stray, column)}: {why} So the rules get them as text.")
    return str


def _doubts(table: Table, column: str) -> Callable[[Row], bool]:
    """Where a point might group thousands. A workbook's numbers are numbers, and mean one thing."""
    texts = {row.cells[column] for row in table.rows}
    near = texts if table.separator else {text for row in table.rows for text in row.filled}
    has_commas = table.separator == ";" or any(map(_DECIMAL_COMMA.fullmatch, near))
    others = [
        number
        for text in texts
        if not cells.has_two_meanings(text, ".") and (number := cells.number_in(text)) is not None
    ]
    among_whole = bool(others) and all(map(float.is_integer, others))
    always = has_commas or (among_whole and (not table.separator or max(others) >= 100))
    return lambda row: (
        column not in row.numbers and (always or (among_whole and row.cells[column].endswith("0")))
    )
