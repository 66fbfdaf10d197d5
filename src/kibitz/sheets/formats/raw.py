"""What a file's reader gives, before any row is known to be the header."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

MOST_BYTES = 20_000_000

_INVISIBLE = str.maketrans({"\xa0": " ", "\u202f": " ", "\u200b": None, "\ufeff": None, "\r": "\n"})


class ShownNumber(NamedTuple):
    """A workbook's number: in digits for the rules, and as its cell's format shows it."""

    text: str
    shown: str


class Spoilt(NamedTuple):
    """A cell that has lost what was meant. `why` ends with the fix."""

    text: str
    why: str


Cell = str | ShownNumber | Spoilt


class RawRow(NamedTuple):
    """Rows count from 1 and columns from 0. Empty rows and cells are left out."""

    number: int
    cells: dict[int, Cell]
    width: int = 0  # In a text file, how many cells the line has, empty ones included.


class Merge(NamedTuple):
    rows: range
    columns: range


@dataclass(frozen=True)
class RawSheet:
    """A worksheet, or a text file split at one separator."""

    rows: Callable[[], Iterator[RawRow]]
    title: str = ""
    separator: str = ""
    hidden: bool = False
    filled_rows: int = 0  # If that can be told without reading them.
    merges: list[Merge] = field(default_factory=list)  # Known once every row has been read.
    has_pictures: bool = False
    guess: str = ""  # The encoding, if it had to be guessed.


def shown_in(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell
    return cell.shown if isinstance(cell, ShownNumber) else cell.text


def cleaned(text: str) -> str:
    if not text.isascii() or "\r" in text:
        text = unicodedata.normalize("NFC", text.replace("\r\n", "\n").translate(_INVISIBLE))
    return text.strip()
