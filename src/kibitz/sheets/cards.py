"""Reading a sheet of cards."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, overload

from kibitz.engine.base.errors import BadInput, RulesError
from kibitz.engine.base.watchdog import pulse
from kibitz.engine.components.cards import Card, face_of, reprint
from kibitz.sheets.counts import copies_in, count_column
from kibitz.sheets.edits import Edit, edited
from kibitz.sheets.headings import QUANTITY, heading
from kibitz.sheets.names import names_in, with_a_name_column
from kibitz.sheets.readers import columns_for
from kibitz.sheets.rows import Row
from kibitz.sheets.spoilage import ungarbled
from kibitz.sheets.tables import Table, read_table
from kibitz.sheets.usage import CardUsage

C = TypeVar("C", bound=Card)


class Entry(NamedTuple):
    """A card with the row that it came from."""

    card: Card
    table: Table
    row: Row
    count_column: str | None


@dataclass
class CardsRead:
    """`entries` has each printing's row, in the sheets' order."""

    cards: list[Card] = field(default_factory=list)
    entries: dict[str, Entry] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    edits: Sequence[Edit] = ()


_cards_read: ContextVar[CardsRead | None] = ContextVar("cards_read", default=None)


@contextmanager
def noting_cards(edits: Sequence[Edit] = ()) -> Iterator[CardsRead]:
    """Collects every card that is read within the block."""
    noted = CardsRead(edits=edits)
    token = _cards_read.set(noted)
    try:
        yield noted
    finally:
        _cards_read.reset(token)


def cards_read() -> CardsRead:
    return _cards_read.get() or CardsRead()


@overload
def read_cards(
    file: str, *, sheet: str | None = ..., encoding: str | None = ...
) -> tuple[Any, ...]: ...
@overload
def read_cards(
    file: str, kind: type[C], *, sheet: str | None = ..., encoding: str | None = ...
) -> tuple[C, ...]: ...
def read_cards(
    file: str, kind: type[Card] = Card, *, sheet: str | None = None, encoding: str | None = None
) -> tuple[Any, ...]:
    """The cards in a spreadsheet beside the caller: one a row, or as many as its `quantity` says.

    `kind` names the columns to read and their types. Without it, every column is read.
    `sheet` chooses among the worksheets of an xlsx file.
    `encoding` is that of a CSV file, such as "windows-1252", for when the guess is wrong.
    """
    if pulse.match is not None:
        raise RulesError("Read cards once, near the top of rules.py, and not during the game.")
    if not (isinstance(kind, type) and issubclass(kind, Card)) or not isinstance(sheet, str | None):
        raise RulesError(
            'Write `read_cards("cards.csv", Spell)`, after `class Spell(Card):`. '
            'To choose a worksheet, add `sheet="Spells"`.'
        )
    if not isinstance(encoding, str | None):
        raise RulesError('Name an encoding in quotes, as in `encoding="windows-1252"`.')
    home = Path(sys._getframe(1).f_code.co_filename).parent
    table = read_table(home / file, [heading(name) for name in kind._columns], sheet, encoding)
    return tuple(cards_from(table, kind, CardUsage(home), cards_read()))


def cards_from(table: Table, kind: type[C], usage: CardUsage, noted: CardsRead) -> list[C]:
    wanted = [heading(name) for name in kind._columns]
    count = count_column(table, usage.reads if kind is Card else wanted.__contains__)
    if not table.rows:
        raise BadInput(f"{table.place} has headings but no cards. Add a row for each card.")
    table = with_a_name_column(table, count)
    columns = columns_for(table, kind, count, usage)
    printings = _Printings(noted.entries)
    cards: list[C] = []
    names = names_in(table, count)
    table, counts = edited(table, copies_in(table, count), count, columns, noted.edits)
    for row, name, copies in zip(table.rows, names, counts, strict=True):
        pulse.beats += 1  # A long sheet is not a loop in the rules.
        values = {at: column.value(row) for at, column in columns.items() if column.has_value(row)}
        card = kind(name=name, **values)
        printings.note(Entry(card, table, row, count))
        cards += [card] * copies
    noted.cards += cards
    noted.files.append(table.path)
    noted.notices += [*table.notices, *_doubts(table, wanted, count)]
    return cards


class _Printings:
    """Rows that the rules cannot tell apart are still two cards, if any other cell differs."""

    def __init__(self, entries: dict[str, Entry]) -> None:
        self._entries = entries
        self._known = {self._key(entry): printing for printing, entry in entries.items()}
        self._count = Counter(face_of(entry.card) for entry in entries.values())

    def note(self, entry: Entry) -> None:
        face, key = face_of(entry.card), self._key(entry)
        if key not in self._known:
            self._known[key] = f"{face}{self._count[face] or ''}"
            self._count[face] += 1
            self._entries[self._known[key]] = entry
        reprint(entry.card, self._known[key])

    @staticmethod
    def _key(entry: Entry) -> tuple[object, ...]:
        cells = (pair for pair in entry.row.shown.items() if pair[0] != entry.count_column)
        return face_of(entry.card), *cells


def _doubts(table: Table, wanted: list[str], count: str | None) -> Iterator[str]:
    """What does not stop the game, but is unlikely to be what was meant."""
    file = table.path.name
    unread = [column for column in table.columns if column not in (*wanted, count)]
    for column in unread:
        if row := next((row for row in table.rows if column in row.spoilt), None):
            yield f"{table.where(row, column)}: {row.spoilt[column]}"
    for row in table.rows:
        if meant := next(filter(None, map(ungarbled, row.cells.values())), None):
            yield f"{file}, row {row.number}: {meant!r} is garbled. Open the original as UTF-8."
            break
    for missing in wanted[1:] if count else (*wanted[1:], QUANTITY):
        if missing not in table.labels and (
            alike := get_close_matches(missing, unread, cutoff=0.8)
        ):
            yield f"{file} has no column {missing!r}. If {alike[0]!r} is meant for it, rename that."
