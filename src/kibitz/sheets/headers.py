"""Finding the cards in a file: which worksheet or separator, and which row is the header."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from kibitz.engine.base.errors import BadInput, unknown
from kibitz.sheets.cells import number_in
from kibitz.sheets.formats.delimited import OddQuote
from kibitz.sheets.formats.raw import RawRow, RawSheet, cleaned, shown_in
from kibitz.sheets.headings import LONGEST_HEADING, NAME, NAMING, QUANTITY, column_names

MOST_COLUMNS = 200
_ALSO_QUANTITY = ("qty", "copies")
_HEADER_WITHIN = 50
_LONGEST_GUESSED = 40  # With no `name` to go by, anything longer is a card's text.


class Header(NamedTuple):
    """`columns` has each column's name by its position, and `labels` its heading as typed."""

    sheet: RawSheet
    row: int
    columns: dict[int, str]
    labels: dict[int, str]
    passed_over: tuple[int, ...] = ()  # Rows above it that might be cards.

    @property
    def labels_by_name(self) -> dict[str, str]:
        return {column: self.labels[at] for at, column in self.columns.items()}

    @property
    def name_column(self) -> str | None:
        return next((name for name in NAMING if name in self.columns.values()), None)


def place_of(path: Path, sheet: RawSheet) -> str:
    return f"{path}, sheet {sheet.title!r}" if sheet.title else str(path)


def column_letters(at: int) -> str:
    before, letter = divmod(at, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def find_header(
    sheets: list[RawSheet], wanted: Collection[str], title: str | None, path: Path
) -> Header:
    """A row with a `name` cell if there is one, or else one that looks like headings."""

    def fit(header: Header) -> tuple[int, bool]:
        return len({*wanted} & {*header.columns.values()}), len(header.columns) > 1

    sheets = _sheets_to_search(sheets, title, path)
    tops = [list(_top(sheet)) for sheet in sheets]
    for choose in (_with_name, _with_a_word_for_name, _like_headings):
        candidates = ([r for r in choose(top) if not _is_a_card(r, top, wanted)] for top in tops)
        if found := [max(rows, key=fit) for rows in candidates if rows]:
            break
    else:
        raise _no_header(sheets, [row for top in tops for row in top if row.columns], path)
    best = [header for header in found if fit(header) == max(map(fit, found))]
    if len(best) > 1 and best[0].sheet.title:
        titles = [header.sheet.title for header in best]
        raise BadInput(
            f"{path} has cards on several sheets: {', '.join(titles)}. "
            f'Choose one in `read_cards`, by adding `sheet="{titles[0]}"`.'
        )
    header = max(best, key=lambda header: len(header.columns))
    if not header.sheet.title and len(header.columns) == 1 and header.name_column is None:
        _refuse_a_wider_split(tops, path)
    [top] = [top for top in tops if header in top]
    header = header._replace(passed_over=tuple(row.row for row in _run_above(header, top)))
    return _checked(_with_subheadings(header, top), wanted, path)


def _run_above(row: Header, top: list[Header]) -> list[Header]:
    """The rows right above this one that are filled just as it is."""
    run: list[Header] = []
    for above in reversed(top[: top.index(row)]):
        is_alike = above.labels.keys() == row.labels.keys()
        if not is_alike or above.row != row.row - len(run) - 1:
            break
        run.insert(0, above)
    return run


def _is_a_card(row: Header, top: list[Header], wanted: Collection[str]) -> bool:
    """In the midst of a list of words, one may happen to be "name" or "card"."""
    run, below = _run_above(row, top), top[top.index(row) + 1 :]
    texts = [text for each in (*run, *below) for text in each.labels.values()]
    return (
        len(run) > (1 if len(row.labels) > 1 else 2)
        and not {*wanted, QUANTITY}.intersection(row.columns.values()) - {NAME}
        and not any(text.endswith(":") or number_in(text) is not None for text in texts)
    )


def _with_subheadings(header: Header, top: list[Header]) -> Header:
    """Under "Cost", merged over two columns, "Wood" and "Stone" give "Cost Wood" and so on."""
    under = next((row.labels for row in top if row.row == header.row + 1), {})
    spans = [at for at in under if at not in header.labels and at - 1 in under]
    if not spans or min(header.labels) in under or any(map(number_in, under.values())):
        return header
    labels = dict(header.labels)
    for at, word in under.items():
        over = max((left for left in header.labels if left <= at), default=None)
        labels[at] = word if over not in under else f"{header.labels[over]} {word}"
    labels = dict(sorted(labels.items()))
    return header._replace(row=header.row + 1, columns=column_names(labels), labels=labels)


def _with_name(top: list[Header]) -> list[Header]:
    """A title such as "Name: | Spells" gives way to a wider header under it."""
    headers = _with_a_word_for_name(top)
    return [
        row
        for row in top
        if NAME in row.columns.values()
        and not (
            row.labels_by_name[NAME].endswith(":")
            and any(len(other.columns) > len(row.columns) for other in headers)
        )
    ]


def _with_a_word_for_name(top: list[Header]) -> list[Header]:
    """The first row is passed over if it has a number, as a title may have a year."""
    rows = _above_the_cards(top) or _above_the_cards(top[1:])
    return [row for row in rows if row.name_column]


def _like_headings(top: list[Header]) -> list[Header]:
    """A row that stands apart from the next is a title, if that one will do."""
    rows = [
        row
        for row in _above_the_cards(top)
        if row is not top[-1] and max(map(len, row.labels.values())) <= _LONGEST_GUESSED
    ]
    filled = {row.row for row in top}
    joined = next((row for row in rows[:2] if row.row + 1 in filled), None)
    return [joined] if joined else rows[:1]


def _above_the_cards(top: list[Header]) -> list[Header]:
    """The full rows of words, up to the first that has a number and another row right under it."""
    rows, filled = [], {row.row for row in top}
    for at, row in enumerate(top):
        if row.columns and len(row.labels) >= median_low(len(each.labels) for each in top[at:]):
            if all(number_in(text) is None for text in row.labels.values()):
                rows.append(row)
            elif row.row + 1 in filled:
                break
    return rows


def _refuse_a_wider_split(tops: list[list[Header]], path: Path) -> None:
    """At the wrong separator, any file is one column of words."""
    if wider := [top[0] for top in tops if top and all(len(row.labels) > 1 for row in top)]:
        raise _no_header([], wider, path)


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
    texts = {at: cleaned(shown_in(cell).strip()[:LONGEST_HEADING]) for at, cell in cells}
    labels = {at: text for at, text in texts.items() if text}
    return Header(sheet, row.number, column_names(labels), labels)


def _no_header(sheets: list[RawSheet], rows: list[Header], path: Path) -> BadInput:
    if not rows:
        for sheet in sheets:
            next(sheet.rows(), None)  # Raises, if an odd quote is why.
        return BadInput(
            f"{path} is empty. Give it a column headed 'name', and a row for each card."
        )
    widest = max(rows, key=lambda header: len(header.columns))
    return BadInput(
        f"{place_of(path, widest.sheet)}, row {widest.row}: there is no row of headings with cards "
        f"under it, only {', '.join(widest.labels.values())[:200]}. Put a heading over each "
        "column, and 'name' over the cards' names."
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
