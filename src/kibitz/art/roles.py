"""Which of a sheet's columns goes where on the default face. It is settled once for the deck."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from kibitz.art.card_texts import CardTexts, texts_for
from kibitz.art.colours import PALETTE, is_colour
from kibitz.art.designs import PATTERNS, PLAIN, with_breaks
from kibitz.folder.designs.settings import Columns
from kibitz.folder.loading import GameFolder
from kibitz.sheets.cards import Entry
from kibitz.sheets.cells import guess_type, is_empty, number_in
from kibitz.sheets.formats.image_files import names_a_picture
from kibitz.sheets.headings import NAME, heading, is_numbering
from kibitz.sheets.tables import Table

Cells = Mapping[str, str]

HIDING = "_"  # In front of a heading, it keeps the column off the card.
MOST_VALUES, MOST_PARAGRAPHS = 16, 8  # On one card.

_PICTURES = ("image", "art", "picture", "artwork", "illustration", "img", "photo")
_KINDS = ("type", "kind", "card_type", "category", "class", "suit", "faction")
_COSTS = ("cost", "price", "mana", "mana_cost")
_WORTHS = ("value", "rank", "number", "level", "power", "strength", "points", "vp")
_TEXTS = (
    "text",
    "card_text",
    "rules_text",
    "rule",
    "rules",
    "effect",
    "description",
    "ability",
    "effet",
    "effekt",
    "efecto",
    "effetto",
    "efeito",
    "texte",
    "texto",
    "beschreibung",
)
_IN_A_SERIES = re.compile(r"(|.*_)(?:[a-f]|\d)")  # As are "A" to "D", or "Clue 1" to "Clue 3".
_FLAVOUR = re.compile(r"flavou?r(_?text)?|lore|quote")
_WORD = re.compile(r"(?<![{\w])[^\W\d]{4}")
_SENTENCE = re.compile(r"(?s).* .*[a-z}]{2}[.!?]|.*。")
_CREDITS = ("artist", "illustrator", "credit", "copyright", "version")
_LONGEST_NUMBER, _LONGEST_TILE_LABEL, _LONGEST_FACT = 5, 12, 24
# Text is sized for the deck's longest, in steps, so that most edits change no other card.
_LOADS = (30, 50, 75, 100, 130, 170, 220, 280, 350, 450, 600, 800, 1000)
_LOAD_OF_A_BREAK = 22


class Slots(NamedTuple):
    """Each column keeps its own place, unless most places would be empty.

    `letters` is the width of the widest label or value.
    """

    columns: list[str]
    size: int
    letters: int

    def on(self, cells: Cells) -> list[str]:
        return [c for c in self.columns if cells[c] or self.size == len(self.columns)]


@dataclass(frozen=True)
class Roles:
    """A role that no column has is "". `kinds` and `colours` list those columns' cells in order."""

    labels: Mapping[str, str]
    title: str
    picture: str
    icon: str
    colour: str
    colours: list[str]
    pattern: str
    corner: str
    subtitle: str
    kind: str
    kinds: list[str]
    numbers: Slots
    facts: Slots
    prose: list[str]
    flavour: list[str]
    load: int
    small_print: list[str]
    hidden: list[str]
    crowded_out: list[str]

    def label_for(self, column: str) -> str:
        """A heading such as "Type" or "Text" says nothing that its cell does not."""
        if column in ("subtitle", "corner", NAME, *self.flavour):
            return ""
        if column == self.subtitle and column in _KINDS:
            return ""
        is_the_text = column == "text" or (column in _TEXTS and len(self.prose) == 1)
        return "" if is_the_text else self.labels[column]


def roles_of(entry: Entry, folder: GameFolder) -> Roles:
    texts = texts_for(entry.card, folder)
    return _roles_in(entry.table, entry.count_column, texts, folder.design.columns)


@lru_cache(maxsize=64)
def _roles_in(table: Table, count: str | None, texts: CardTexts, chosen: Columns) -> Roles:
    labels = {column: label for column, label in table.labels.items() if column != count}
    rows = [texts.cells(row.shown, table.labels) for row in table.rows]
    return assign(texts.labels(labels), rows, table.name_column, chosen)


def assign(
    labels: Mapping[str, str], rows: Sequence[Cells], name: str | None, chosen: Columns
) -> Roles:
    """The `chosen` columns go where they are put, and the rest where they fit."""
    cells = {column: [row[column] for row in rows if row[column]] for column in labels}
    hidden = [c for c in labels if labels[c].startswith(HIDING) and cells[c] and c != name]
    free = [column for column in labels if cells[column] and column not in hidden]

    def take_all(test: Callable[[str], object], among: Sequence[str] = free) -> list[str]:
        taken = [column for column in among if column in free and test(column)]
        free[:] = [column for column in free if column not in taken]
        return taken

    def take(among: Sequence[str], test: Callable[[str], object] = bool) -> str:
        first = next((column for column in among if column in free and test(column)), "")
        take_all(first.__eq__)
        return first

    def named(*headings: str) -> list[str]:
        found = (c for h in headings for c in labels if h and (labels[c] == h or c == heading(h)))
        return [column for column in found if cells[column]]

    def placed(*headings: str) -> list[str]:
        columns = named(*headings)
        take_all(columns.__contains__)
        return columns

    def every(test: Callable[[str], object]) -> Callable[[str], bool]:
        return lambda column: all(test(cell) or is_empty(cell) for cell in cells[column])

    def has_pictures(column: str) -> bool:
        return column == "image" or 2 * sum(map(names_a_picture, cells[column])) >= len(
            cells[column]
        )

    def is_short(column: str, most: int = _LONGEST_FACT) -> bool:
        return every(lambda cell: width(cell) <= most and "\n" not in with_breaks(cell))(column)

    def is_number(column: str) -> bool:
        numbers = [cell for cell in cells[column] if number_in(cell) is not None]
        is_padded = any(re.match(r"0\d", cell) for cell in numbers)
        return 2 * len(numbers) > len(cells[column]) and is_short(column, 4) and not is_padded

    def is_kind(column: str) -> bool:
        kinds = _distinct(cells[column])
        is_few = 1 < len(kinds) < len(cells[column]) and len(kinds) <= len(PALETTE)
        are_words = guess_type(kinds) is str and all(number_in(kind) is None for kind in kinds)
        is_common = 3 * len(cells[column]) >= 2 * len(rows)
        return (
            is_short(column)
            and are_words
            and not any(map(_SENTENCE.fullmatch, kinds))
            and (column in _KINDS or (is_few and is_common))
        )

    placed(*chosen.hide)
    own_title, own_corner, own_type, own_picture, own_icon = (
        next(iter(placed(each)), "")
        for each in (chosen.title, chosen.corner, chosen.type, chosen.picture, chosen.icon)
    )
    stats, own_texts, own_flavour = (
        placed(*chosen.stats),
        placed(*chosen.text),
        placed(*chosen.flavour),
    )
    title = own_title or take(["title", name or ""])
    picture = own_picture or take([*_PICTURES, *free], has_pictures)
    icon = own_icon or take(["icon", "emoji"], every(_is_sign))
    colour = take(["colour", "color"], lambda column: any(map(is_colour, cells[column])))
    if colour and not every(is_colour)(colour):  # Then it says more than paint can.
        free[:] = [column for column in labels if column in (*free, colour)]
    pattern = take(["pattern"], every(lambda cell: cell.lower() in (*PATTERNS, *PLAIN)))
    is_known_by_name = name in free and not any(re.search(r"[\d_]", cell) for cell in cells[name])
    subtitle = (
        own_type
        or take(["subtitle"])
        or take([name or ""], lambda c: is_known_by_name and is_short(c))
    )
    small_print = take_all(lambda c: (c in (name, *_CREDITS) or is_numbering(c)) and is_short(c))
    flavour = own_flavour + take_all(
        lambda c: _FLAVOUR.fullmatch(c) and not is_short(c, _LONGEST_TILE_LABEL)
    )
    texts = own_texts + take_all(_TEXTS[:3].__contains__)
    stems = {c: found[1] for c in free if (found := _IN_A_SERIES.fullmatch(c))}
    series = [column for column in stems if [*stems.values()].count(stems[column]) > 2]
    alone = [column for column in free if column not in series]
    corner = (
        own_corner
        or take(["corner"])
        or take([*_COSTS, *_WORTHS], is_number)
        or take(
            alone, lambda c: is_number(c) and len(cells[c]) == len(rows) and not _runs(cells[c])
        )
    )
    kinds = (
        c for c in (*_KINDS, *free) if c in free and c not in (*_TEXTS, *series, colour, "answer")
    )
    kind = own_type or next(filter(is_kind, kinds), "")
    title = title or take([kind])
    subtitle = subtitle or take([kind])
    if painted := named(chosen.colour_by):
        kind, colour = (kind, colour) if painted == [colour] else (painted[0], "")
    texts += take_all(lambda c: width(labels[c]) > _LONGEST_FACT or not is_short(c))
    texts += take_all(lambda c: c in _TEXTS and not is_short(c, _LONGEST_TILE_LABEL))
    texts += take_all(lambda c: any(map(_SENTENCE.fullmatch, cells[c])))
    if any(column in texts for column in series):
        texts += take_all(series.__contains__)
    if not texts and len(free) == 1:  # With the card to itself, it need not be small.
        texts += take_all(lambda c: c != colour and any(map(_WORD.search, cells[c])))
    values, too_many = _as_many_as_fit([*stats, *free], rows, MOST_VALUES)
    # A paragraph with no heading would seem to belong to the one before it.
    texts = sorted((c for c in labels if c in texts), key=lambda column: column != "text")
    prose, too_long = _as_many_as_fit(texts, rows, MOST_PARAGRAPHS)
    numbers = [
        column
        for column in values
        if column in stats
        or (
            is_short(column, _LONGEST_NUMBER)
            and not any(map(_WORD.search, cells[column]))
            and width(labels[column]) <= _LONGEST_TILE_LABEL
        )
    ]
    if series and not all(c in numbers and every(_is_numeric)(c) for c in series):
        numbers = [column for column in numbers if column not in series]
    facts = [column for column in values if column not in numbers]
    longest = {column: max(map(width, cells[column])) for column in values}
    return Roles(
        labels,
        title,
        picture,
        icon,
        colour,
        _distinct(cells.get(colour, ())),
        pattern,
        corner,
        subtitle,
        kind,
        _distinct(cells.get(kind, ())),
        _slots(numbers, rows, lambda c: max(width(labels[c]), 2 * longest[c])),
        _slots(facts, rows, lambda c: width(labels[c]) + longest[c]),
        prose,
        flavour,
        _load([*prose, *flavour], labels, rows),
        small_print,
        hidden,
        too_many + too_long,
    )


def width(text: str) -> int:
    """In Latin letters. A picture within a line is as wide as two."""
    if names_a_picture(text):
        return 2
    if text.isascii() and "{" not in text:
        return len(text)
    text = re.sub(r"\{[\w -]+\}", "WW", text)
    signs = [sign for sign in text if unicodedata.category(sign) not in ("Mn", "Cf")]
    return len(signs) + sum(unicodedata.east_asian_width(sign) in "WF" for sign in signs)


def _is_numeric(cell: str) -> bool:
    return number_in(cell) is not None


def _is_sign(cell: str) -> bool:
    letters = sum(map(str.isalnum, cell))
    return (letters <= 3 and width(cell) <= 8) or (cell[0], cell[-1]) == ("{", "}")


def _distinct(cells: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(cell.lower() for cell in cells if not is_empty(cell)))


def _runs(cells: Sequence[str]) -> bool:
    """Whether it counts the rows, as an id does under any heading."""
    first = number_in(cells[0]) or 0
    return len(cells) > 2 and all(number_in(cell) == first + n for n, cell in enumerate(cells))


def _as_many_as_fit(
    columns: Sequence[str], rows: Sequence[Cells], most: int
) -> tuple[list[str], list[str]]:
    end = len(columns)
    for row in rows if end > most else ():
        filled = [at for at, column in enumerate(columns) if row[column]]
        end = min([end, *filled[most:]])
    return list(columns[:end]), list(columns[end:])


def _slots(columns: list[str], rows: Sequence[Cells], letters: Callable[[str], int]) -> Slots:
    most = max(sum(bool(row[column]) for column in columns) for row in rows)
    size = len(columns) if len(columns) <= min(max(2 * most, 4), MOST_VALUES) else most
    return Slots(columns, size, max(map(letters, columns), default=0))


def _load(columns: Sequence[str], labels: Mapping[str, str], rows: Sequence[Cells]) -> int:
    def load_of(column: str, cell: str) -> int:
        lines = with_breaks(cell).count("\n") + (1 if len(columns) > 1 and column != "text" else 0)
        return (
            width(cell)
            + _LOAD_OF_A_BREAK * lines
            + (width(labels[column]) if len(columns) > 1 else 0)
        )

    most = max(sum(load_of(c, row[c]) for c in columns if row[c]) for row in rows)
    return next((load for load in _LOADS if load >= most), _LOADS[-1]) if most else 0
