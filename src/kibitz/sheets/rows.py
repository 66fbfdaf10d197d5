"""A sheet's rows, and which of them are no cards: comments, sections, units and totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from kibitz.sheets.cells import is_empty, number_in
from kibitz.sheets.headings import QUANTITY, heading

_UNTOUCHED = ("", "false", "0")  # As under a column of tick boxes, or of formulas.
_FENCE = re.compile(r"```\w*")  # It comes along when cards are pasted from Markdown.
_RULE = re.compile(r"[-=_*:~\N{EM DASH}]{3,}")
_TOTALS = "(grand |sub-?)?total(s|e)?|sum|summe|gesamt|suma|razem|totaal|итого|всего|合計|总计|합계"
_TOTAL = re.compile(rf"(?i)({_TOTALS})( cards)?:?")
_SUBTOTAL = re.compile(rf"(?i)({_TOTALS})\b.*|.* ({_TOTALS}):?")
_STATISTIC = re.compile(r"(?i)(average|avg|mean|median|min|max)\b.*")
_FOOTNOTE = re.compile(rf"(?i)(to ?do|notes?|nb|{_TOTALS})( \w+)?: .+")
# Not "#1 Fan", a colour's code or an error.
_COMMENT = re.compile(r"//|#(?!\d|[0-9a-fA-F]{6}$|[a-fA-F]\d\w$)")
_DECORATED = re.compile(r"([-=*~_>\N{EM DASH}]{2,}|\N{EM DASH}).*|\[.*\]|<.*>|.*:")
_PLURAL = re.compile(r"(?i).*([^siuo']s|\bdeck|\bsection)")
_UNIT = re.compile(r"(?i)\(.*\)|\[.*\]|units?|text|str(ing)?")


@dataclass(frozen=True)
class Row:
    """`cells` is what the rules read, and `numbers` how a workbook shows those that are numbers.

    `spoilt` says, by column, what is wrong with cells that have lost their value.
    """

    number: int
    cells: dict[str, str]
    numbers: dict[str, str]
    spoilt: dict[str, str]

    @property
    def shown(self) -> dict[str, str]:
        """As typed, or as the spreadsheet shows it."""
        return self.cells | self.numbers

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells.values() if cell]


def is_padding(row: Row, labels: dict[str, str], name: str | None) -> bool:
    """Nobody would take it for a card, so it is left out with no note."""
    filled = row.filled
    if row.spoilt:
        return False
    if not filled:
        return True
    is_nameless = not row.cells[name] if name else len(row.cells) > 1
    if is_nameless and all(cell.lower() in _UNTOUCHED for cell in filled):
        return True
    if len(filled) == 1 and _FENCE.fullmatch(filled[0]):
        return True
    repeats_header = all(
        cell.lower() == labels[at].lower() or heading(cell) == at for at, cell in row.cells.items()
    )
    return repeats_header or all(map(_RULE.fullmatch, filled))


def is_called_total(row: Row, name: str | None) -> bool:
    return _TOTAL.fullmatch(row.cells[name] if name else "".join(row.filled[:1])) is not None


def totals_in(rows: Sequence[Row], name: str | None) -> list[Row]:
    """A card may be called Total, so a row must add up the cards above it, or a run of them."""
    totals: list[Row] = []
    cards: list[Row] = []
    run = 0
    for row in rows:
        title = row.cells[name] if name else "".join(row.filled[:1])
        is_last, is_sparse = row is rows[-1], len(row.filled) < len(row.cells)
        if (is_last and _TOTAL.fullmatch(title)) or (is_sparse and _SUBTOTAL.fullmatch(title)):
            is_total = _adds_up(row, cards) or _adds_up(row, cards[run:])
        elif is_last and name and not title:
            is_total = len(cards) > 1 and _adds_up(row, cards)
        else:
            is_total = bool(totals and run == len(cards) and is_sparse and _STATISTIC.match(title))
        if is_total:
            totals.append(row)
            run = len(cards)
        else:
            cards.append(row)
    return totals


def _adds_up(row: Row, above: Sequence[Row]) -> bool:
    """A count of copies is never anything but a sum, while other columns may be averaged."""
    return any(
        abs(sum(_amount(each, column) for each in above) - total) < 1e-6
        for column in ([QUANTITY] if row.cells.get(QUANTITY) else row.cells)
        if (total := number_in(row.cells[column]))
    )


def _amount(row: Row, column: str) -> float:
    return number_in(row.cells[column]) or 0


def is_second_header(row: Row, labels: dict[str, str], name: str | None) -> bool:
    """It starts another table, with other columns. A repeat of the first is only padding."""
    return (
        name is not None
        and row.cells[name].lower() == labels[name].lower()
        and len(row.filled) > 1
        and all(number_in(cell) is None for cell in row.filled)
    )


def is_remark(cell: object) -> bool:
    """A comment that was typed as a line of its own, commas and all."""
    return isinstance(cell, str) and cell.startswith(("# ", "// "))


def unescape(row: Row) -> None:
    """A backslash keeps a card's first cell from starting a comment."""
    column, cell = next(iter(row.cells.items()))
    if cell.startswith(("\\#", "\\//")):
        row.cells[column] = cell[1:]


def comments_in(rows: Sequence[Row]) -> list[Row]:
    """Where most cards begin with the sign, it is part of their names."""
    marked = [
        row
        for row in rows
        for column, cell in list(row.cells.items())[:1]
        if column not in row.spoilt
        and (_COMMENT.match(cell) or (len(row.filled) == 1 and _FOOTNOTE.fullmatch(cell)))
    ]
    full = [row for row in rows if len(row.filled) > 1] or rows
    numbers = {row.number for row in marked}
    if all(row.number in numbers for row in full) or (
        len(full) > 5 and 3 * sum(row.number in numbers for row in full) > 2 * len(full)
    ):
        return []
    return marked


def is_units(first: Row, below: Sequence[Row], name: str | None) -> bool:
    """It has words, such as "kg", over columns of numbers, and nothing like a card's name."""
    over_numbers = [
        cell
        for column, cell in first.cells.items()
        if cell
        and (under := [row.cells[column] for row in below if not is_empty(row.cells[column])])
        and all(number_in(each) is not None for each in under)
    ]
    if first.spoilt or not over_numbers or any(number_in(c) is not None for c in over_numbers):
        return False
    rest = [first.cells[name]] if name else [c for c in first.filled if c not in over_numbers]
    return all(is_empty(cell) or _UNIT.fullmatch(cell) for cell in rest)


def lone_cells(rows: Sequence[Row]) -> list[Row]:
    """Rows with one filled cell, in a sheet whose cards mostly have more."""
    lone = [row for row in rows if len(row.filled) == 1 and not row.spoilt]
    return lone if 2 * len(lone) <= len(rows) else []


def sections_in(rows: Sequence[Row], gaps: set[int]) -> list[Row]:
    """A lone cell may as well be a card, such as Joker, so it takes more to make it a section.

    `gaps` has the rows that follow the header or an empty row.
    """
    lone = {row.number for row in lone_cells(rows)}
    cards = [row for row in rows if row.number not in lone]
    shouts = any(row.filled[0].isupper() for row in cards if row.filled and len(row.filled[0]) > 2)
    sure, likely = [], []
    for row, under in zip_longest(rows, rows[1:]):
        if row.number not in lone or number_in(text := row.filled[0]) is not None:
            continue
        if _DECORATED.fullmatch(text):
            sure.append(row)
        elif under and under.number not in lone:
            signs = [text.isupper() and not shouts, _PLURAL.fullmatch(text), row.number in gaps]
            if sum(map(bool, signs)) > 1 or (any(signs) and _names_the_kind(text, under)):
                sure.append(row)
            elif any(signs[:2]):
                likely.append(row)
    return sure + likely if sure else []


def _names_the_kind(text: str, under: Row) -> bool:
    """As "Spells" does over a card whose type is spell."""
    kind = text.lower().removesuffix(" cards")
    return any(cell.lower() in (kind, kind.removesuffix("s")) for cell in under.filled[1:])
