"""The decks of a design: one for each sheet or tab, or for each word in a `deck` column."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput
from kibitz.engine.components.cards import Card
from kibitz.sheets.cards import CardsRead, cards_from
from kibitz.sheets.cells import is_empty
from kibitz.sheets.formats.files import is_sheet, open_sheets, twins_of
from kibitz.sheets.formats.image_files import names_a_picture
from kibitz.sheets.headers import find_header
from kibitz.sheets.headings import NAME
from kibitz.sheets.rows import Row
from kibitz.sheets.tables import Table, table_under
from kibitz.sheets.usage import CardUsage

DECK, BACK = "deck", "back"
MOST_SHEETS, MOST_DECKS = 50, 40
_NO_NAMES = ("sheet", "tabelle", "feuil", "hoja", "foglio")  # As programs name a new tab.


class SheetCard(Card):
    """Its other cells only change how it looks, so editing them leaves every game as it was."""


class Deck(NamedTuple):
    """`table` is all of the sheet or tab that it is part of. `back` may name a picture.

    `cells` are those that put a row of the table in this deck.
    """

    name: str
    cards: list[Card]
    table: Table
    tab: str
    back: str
    cells: list[str]


def sheets_in(source: Path) -> list[Path]:
    """Of two that differ only in their endings, the one that was saved last."""
    if source.is_file():
        return [source]
    files = [file for file in sorted(source.iterdir()) if is_sheet(file) and file.is_file()]
    if len(files) > MOST_SHEETS:
        raise BadInput(
            f"{source} holds over {MOST_SHEETS} spreadsheets. Name the one with the cards."
        )

    def newest(file: Path) -> Path:
        alike = [file, *(twin for twin in twins_of(file) if twin in files)]
        return max(alike, key=lambda each: (each.stat().st_mtime, each.name))

    return [file for file in files if newest(file) == file]


def decks_in(source: Path, read: CardsRead) -> list[Deck]:
    lists = [each for file in sheets_in(source) for each in _lists_in(file, read.notices)]
    if not lists:
        raise BadInput(
            f"{source} has no cards. Give it a column headed 'name', and a row for each."
        )
    has_names, decks = any(table.name_column for table, _ in lists), list[Deck]()
    for table, tab in lists:
        if has_names and not table.name_column:
            read.notices.append(
                f"{table.place} is left out, since it has no column of names. "
                "If it lists cards, head one column 'name'."
            )
        else:
            decks += _split(table, tab, read)
    if len({deck.name for deck in decks}) > MOST_DECKS:
        raise BadInput(
            f"{source} has over {MOST_DECKS} decks. Give fewer names in its deck column."
        )
    if not any(deck.cards for deck in decks):
        raise BadInput(f"Every card in {source} has a quantity of 0. Give one at least 1.")
    return [deck for deck in decks if deck.cards]


def _lists_in(file: Path, notices: list[str]) -> Iterator[tuple[Table, str]]:
    """Each with its tab's title. A tab that is no list of anything is passed over."""
    sheets = open_sheets(file)
    tabs = [each for each in sheets if each.title and not each.hidden and next(each.rows(), None)]
    if len(tabs) < 2:
        header = find_header(tabs or sheets, [NAME], None, file)
        yield table_under(header, [NAME], file, []), header.sheet.title
        return
    for tab in tabs:
        try:
            header = find_header([tab], [NAME], None, file)
        except BadInput as error:
            if "there is no row of headings" not in str(error):
                raise
            notices.append(
                f"{file.name}, sheet {tab.title!r} is left out, since it has no headings."
            )
        else:
            if (table := table_under(header, [NAME], file, [])).rows:
                yield table, tab.title


def usual_name(table: Table, tab: str) -> str:
    is_nameless = tab.lower().rstrip("0123456789 ") in ("", *_NO_NAMES)
    return table.path.stem if is_nameless else tab


def splitting_column(table: Table) -> str | None:
    return next((column for column in (DECK, BACK) if column in table.labels), None)


def deck_name(cell: str, usual: str) -> str:
    return usual if is_empty(cell) else Path(cell).stem if names_a_picture(cell) else cell


def _split(table: Table, tab: str, read: CardsRead) -> Iterator[Deck]:
    """Each deck is read as a sheet of its own, so that its cards have only its own columns."""
    column, usual = splitting_column(table), usual_name(table, tab)
    groups, spellings = defaultdict[str, list[Row]](list), dict[str, str]()
    for row in table.rows:
        name = deck_name(row.shown[column], usual) if column else usual
        groups[spellings.setdefault(name.casefold(), name)].append(row)
    for name, rows in groups.items() or [(usual, [])]:
        part = replace(
            table,
            rows=rows,
            notices=table.notices if not groups or name == next(iter(groups)) else [],
        )
        cards = cards_from(part, SheetCard, CardUsage(table.path), read)
        backs = [row.cells[BACK] for row in rows if names_a_picture(row.cells.get(BACK, ""))]
        yield Deck(
            name,
            [*cards],
            table,
            tab,
            backs[0] if backs else "",
            sorted({row.cells[column] for row in rows}) if column else [],
        )
