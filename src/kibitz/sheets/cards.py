"""Reading a sheet of cards."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_type_hints, overload

from kibitz.engine.cards import Card, face_of
from kibitz.engine.errors import BadInput, RulesError
from kibitz.engine.minting import CARD_LIMIT
from kibitz.engine.watchdog import pulse
from kibitz.sheets.cells import Reader, guess_type, reader_for, refuse_two_meanings, whole_number
from kibitz.sheets.headers import KEY_COLUMN, QUANTITY, heading
from kibitz.sheets.spoilage import ungarbled
from kibitz.sheets.tables import Row, Table, read_table

C = TypeVar("C", bound=Card)

_LIKE_QUANTITY = ("count", "amount", "number_of_cards", "how_many")
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,(\d\d?|\d{4,})")


@dataclass
class CardsRead:
    """`rows` has every cell of each face's first row, those that the rules ignore included."""

    cards: list[Card] = field(default_factory=list)
    rows: dict[str, dict[str, str]] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


_cards_read: ContextVar[CardsRead | None] = ContextVar("cards_read", default=None)


@contextmanager
def noting_cards() -> Iterator[CardsRead]:
    """Collects every card that is read within the block."""
    noted = CardsRead()
    token = _cards_read.set(noted)
    try:
        yield noted
    finally:
        _cards_read.reset(token)


def cards_read() -> CardsRead:
    return _cards_read.get() or CardsRead()


@overload
def read_cards(file: str, *, sheet: str | None = ...) -> tuple[Any, ...]: ...
@overload
def read_cards(file: str, kind: type[C], *, sheet: str | None = ...) -> tuple[C, ...]: ...
def read_cards(file: str, kind: type[Card] = Card, *, sheet: str | None = None) -> tuple[Any, ...]:
    """The cards in a spreadsheet beside the caller: one a row, or as many as its `quantity` says.

    `kind` names the columns to read and their types. Without it, every column is read.
    `sheet` chooses among the worksheets of an xlsx file.
    """
    if pulse.match is not None:
        raise RulesError("Read cards once, near the top of rules.py, and not during the game.")
    if not (isinstance(kind, type) and issubclass(kind, Card)) or not isinstance(sheet, str | None):
        raise RulesError(
            'Write `read_cards("cards.csv", Spell)`, after `class Spell(Card):`. '
            'To choose a worksheet, add `sheet="Spells"`.'
        )
    path = Path(sys._getframe(1).f_code.co_filename).parent / file
    table = read_table(path, [heading(name) for name in kind._columns], sheet)
    return tuple(_cards_from(table, kind, cards_read()))


def _cards_from(table: Table, kind: type[C], noted: CardsRead) -> list[C]:
    readers = _readers(table, kind)
    if not table.rows:
        raise BadInput(f"{table.place} has headings but no cards. Add a row for each card.")
    counts = _counts(table)
    cards: list[C] = []
    for row, count in zip(table.rows, counts, strict=True):
        pulse.beats += 1  # A long sheet is not a loop in the rules.
        values: dict[str, Any] = {
            name: _cell(table, row, column, read)
            for name, (column, read) in readers.items()
            if row.cells[column] or column in row.spoilt or not hasattr(kind, name)
        }
        cards += [card := kind(**values)] * count
        noted.rows.setdefault(face_of(card), row.cells)
    noted.cards += cards
    noted.files.append(table.path)
    noted.notices += [*table.notices, *_doubts(table, kind)]
    return cards


def _readers(table: Table, kind: type[Card]) -> dict[str, tuple[str, Reader]]:
    """For each of a card's attributes, its column and how to read that."""
    if kind is Card:
        columns = {column: column for column in table.columns if column != QUANTITY}
        hints = {name: guess_type({row.cells[name] for row in table.rows}) for name in columns}
    else:
        columns, hints = {name: heading(name) for name in kind._columns}, get_type_hints(kind)
    readers = {}
    for name, column in columns.items():
        if column in table.columns:
            read = _name if column == KEY_COLUMN else reader_for(name, hints[name])
            if hints[name] in (float, float | None) and _has_decimal_commas(table, column):
                read = _doubting_points(read)
            readers[name] = column, read
        elif not hasattr(kind, name):
            raise BadInput(
                f"{table.place}, row {table.header_row}: there is no column {column!r}, which a "
                f"{kind.__name__} needs. Add it, or rename one of: {', '.join(table.columns)}."
            )
    return readers


def _has_decimal_commas(table: Table, column: str) -> bool:
    if table.separator in ("", ";"):  # A workbook's numbers are numbers, and mean one thing.
        return bool(table.separator)
    return any(_DECIMAL_COMMA.fullmatch(row.cells[column]) for row in table.rows)


def _doubting_points(read: Reader) -> Reader:
    def doubting(text: str) -> Any:
        refuse_two_meanings(text, ".")
        return read(text)

    return doubting


def _counts(table: Table) -> list[int]:
    counts, total = [], 0
    for row in table.rows:
        counts.append(_cell(table, row, QUANTITY, _quantity) if QUANTITY in row.cells else 1)
        if (total := total + counts[-1]) > CARD_LIMIT:
            raise _refusal(
                table, row, QUANTITY, f"that makes over {CARD_LIMIT:,} cards. Use fewer."
            )
    return counts


def _doubts(table: Table, kind: type[Card]) -> Iterator[str]:
    """What does not stop the game, but is unlikely to be what was meant."""
    file, wanted = table.path.name, [heading(name) for name in kind._columns]
    unread = [column for column in table.columns if column not in (*wanted, QUANTITY)]
    for column in unread:
        if row := next((row for row in table.rows if column in row.spoilt), None):
            yield f"{file}, row {row.number}, column {column!r}: {row.spoilt[column]}"
    for row in table.rows:
        if meant := next(filter(None, map(ungarbled, row.cells.values())), None):
            yield f"{file}, row {row.number}: {meant!r} is garbled. Open the original as UTF-8."
            break
    for missing in (column for column in (*wanted, QUANTITY) if column not in table.columns):
        alike = get_close_matches(missing, unread, cutoff=0.8)
        alike += [column for column in unread if missing == QUANTITY and column in _LIKE_QUANTITY]
        if alike:
            yield f"{file} has no column {missing!r}. If {alike[0]!r} is meant for it, rename that."


def _cell(table: Table, row: Row, column: str, read: Reader) -> Any:
    if column in row.spoilt:
        raise _refusal(table, row, column, row.spoilt[column])
    try:
        return read(row.cells[column])
    except ValueError as error:
        raise _refusal(table, row, column, str(error)) from None


def _refusal(table: Table, row: Row, column: str, why: str) -> BadInput:
    return BadInput(f"{table.place}, row {row.number}, column {column!r}: {why}")


def _name(text: str) -> str:
    if not text:
        raise ValueError("every card needs a name. Write one, or delete a row that is no card.")
    return text


def _quantity(text: str) -> int:
    count = whole_number(text) if text else 1
    if count < 0:
        raise ValueError(f"a quantity cannot be {count}. Write 0 to leave the card out.")
    return count
